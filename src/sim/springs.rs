//! The body on a sprung pad: it sinks with the pad, and is thrown as the pad comes back to rest.

use super::platforms::LONGEST_HOP;
use super::state::{Core, Phase};
use super::state::{Pad, WEAKEST_THROW};
use super::tick::Tick;
use super::{Buttons, Event};
use crate::collision::{EPSILON, Footing, LEDGE_GRIP, Owner};
use crate::geometry::{Bounds, vector};
use crate::level::Level;
use crate::level::machines::Spring;

/// The share of a throw's speed that the pad keeps. It is small, as the body was nearly all of the
/// moving mass.
const LEFT_IN_PAD: f64 = 0.15;
/// A pad that swings less than this, in tiles, is at rest.
const STILLNESS: f64 = 0.004;

impl Core {
    /// Whether the body is on a pad that is about to throw it.
    pub fn is_bouncing(&self, level: &Level) -> bool {
        let Some(Owner::Spring(index)) = self.player.footing().map(|footing| footing.owner) else {
            return false;
        };
        self.pads
            .get(index)
            .will_throw(&level.springs[usize::from(index)])
    }
}

impl Tick<'_> {
    fn pad_underfoot(&self) -> Option<(Pad, &Spring)> {
        let Owner::Spring(index) = self.player.footing()?.owner else {
            return None;
        };
        Some((
            self.body.world.pads.get(index),
            &self.rules.level.springs[usize::from(index)],
        ))
    }

    /// Whether the pad underfoot is about to throw the body. A press of jump waits for the throw,
    /// so that the jump adds to the pad's full speed.
    pub fn awaits_rebound(&self) -> bool {
        self.pad_underfoot()
            .is_some_and(|(pad, spring)| pad.will_throw(spring))
    }

    /// Gives the pad the `speed` of the body that lands on it, limited so that it sinks no further
    /// than flat.
    pub fn strike_spring(&mut self, index: u16, speed: f64) {
        let spring = &self.rules.level.springs[usize::from(index)];
        let pad = self.body.world.pads.get(index);
        let room = (spring.travel() * spring.travel() - pad.offset * pad.offset).max(0.0);
        self.body.world.pads.put(Pad {
            speed: speed.max(-(spring.stiffness * room).sqrt()),
            ..pad
        });
    }

    /// A body that runs along a row of pads takes its bounce with it, from each to the next.
    pub fn pass_to_next_pad(&mut self, footing: Footing, dx: f64) -> Footing {
        let Some(only) = self.body.world.only_pad else {
            return footing;
        };
        let feet = self.body.feet();
        let springs = &self.rules.level.springs;
        let pad = self.body.world.pads.get(only);
        // A wall or a low roof may stop the body before it gets to the next pad.
        let dx = dx * self.body.probe(vector(dx, 0.0)).map_or(1.0, |hit| hit.time);
        if springs[usize::from(only)].holds(feet.x + dx) {
            return footing;
        }
        let mut next = None;
        springs.each_near(&Bounds::of([feet + vector(dx, 0.0)]), |index, spring| {
            let offset = feet.y - spring.top(0.0).y;
            let is_level = (-spring.travel()..=EPSILON).contains(&offset);
            let joins =
                (spring.base.x - feet.x).abs() - spring.width / 2.0 <= LEDGE_GRIP + dx.abs();
            if next.is_none() && is_level && joins && spring.holds(feet.x + dx) {
                next = Some((index as u16, offset));
            }
        });
        let Some((spring, offset)) = next else {
            return footing;
        };
        self.body.world.pads.put(Pad {
            spring,
            offset,
            offset_before: offset,
            speed: 0.0,
        });
        self.strike_spring(spring, pad.speed);
        self.body.world.only_pad = Some(spring);
        Footing::level(Owner::Spring(spring))
    }

    /// Saves a body that a platform is about to crush by sinking the pad under it. Returns whether
    /// that made enough room.
    pub fn press_pad(&mut self) -> bool {
        let feet = self.body.feet();
        let mut under = None;
        self.rules
            .level
            .springs
            .each_near(&Bounds::of([feet]), |index, spring| {
                let pad = self.body.world.pads.get(index as u16);
                let gap = feet.y - spring.top(pad.offset).y;
                if under.is_none() && (-EPSILON..LONGEST_HOP).contains(&gap) && spring.holds(feet.x)
                {
                    under = Some((pad, spring));
                }
            });
        let Some((pad, spring)) = under else {
            return false;
        };
        // Flatten the pad, push the body clear, and then raise the pad back up to its feet.
        self.body.world.only_pad = Some(pad.spring);
        self.body.world.pads.put(Pad {
            offset: -spring.travel(),
            ..pad
        });
        let has_room = self.body.depenetrate();
        let offset = pad.offset.min(self.body.feet().y - spring.top(0.0).y);
        self.body.world.pads.put(Pad {
            offset,
            speed: 0.0,
            ..pad
        });
        if offset < pad.offset {
            let footing = Footing::level(Owner::Spring(pad.spring));
            if self.player.footing().is_none() {
                self.events.add(Event::Land);
            }
            self.player.end_flight(Phase::Grounded(footing));
        }
        has_room
    }

    /// Moves each pad on by a tick, and the body with the pad that it stands on.
    pub fn move_springs(&mut self) {
        if self.body.world.pads.is_empty() {
            return;
        }
        let springs = &self.rules.level.springs;
        // A pad is forgotten one tick after it comes to rest, once `offset_before` is 0 too.
        self.body.world.pads.0.retain(|pad| {
            let spring = &springs[usize::from(pad.spring)];
            let was_moving = pad.offset != 0.0 || pad.speed != 0.0;
            pad.offset_before = pad.offset;
            (pad.offset, pad.speed) = spring.advance(pad.offset, pad.speed);
            if pad.offset.abs() < STILLNESS
                && pad.top_speed(spring) < STILLNESS * spring.stiffness.sqrt()
            {
                pad.offset = 0.0;
                pad.speed = 0.0;
            }
            was_moving
        });

        let Some((pad, spring)) = self.pad_underfoot() else {
            return self.lift_body_with_pads();
        };
        let bounce = pad.top_speed(spring);
        self.body.world.only_pad = (bounce > WEAKEST_THROW).then_some(pad.spring);
        if pad.offset_before < 0.0 && pad.offset >= 0.0 && bounce > WEAKEST_THROW {
            return self.throw_body(pad, bounce);
        }
        self.body
            .advance(vector(0.0, (pad.offset - pad.offset_before).min(0.0)));
        self.lift_body_with_pads();
    }

    /// Launches the body upward at `speed`, as the pad underfoot gets back to its rest height.
    fn throw_body(&mut self, pad: Pad, speed: f64) {
        let at_rest = Pad {
            offset: 0.0,
            speed: speed * LEFT_IN_PAD,
            ..pad
        };
        self.body.world.pads.put(at_rest);
        self.lift_body_with_pads();
        let is_held_down = self.body.world.pads.get(pad.spring) != at_rest;
        if is_held_down {
            return;
        }
        self.player.phase = Phase::Launched(speed);
        self.player.coyote = Some(0);
        // Holding jump is as good as pressing it in time.
        if self.buttons.holds(Buttons::JUMP) {
            self.player.buffered_jump = Some(0);
        }
        self.events.add(Event::Spring);
    }

    /// A pad that rises under the feet takes them with it. Under a roof, the body holds it down.
    fn lift_body_with_pads(&mut self) {
        let pads = &self.body.world.pads;
        let x = self.body.feet().x;
        let is_in_line = |pad: &Pad| self.rules.level.springs[usize::from(pad.spring)].holds(x);
        if !pads.iter().any(is_in_line) {
            return;
        }
        for mut pad in pads.0.clone() {
            let spring = &self.rules.level.springs[usize::from(pad.spring)];
            let feet = self.body.feet();
            let lift = spring.top(pad.offset).y - feet.y;
            let was_over = self
                .body
                .world
                .solids
                .began_over_pad(spring.top(pad.offset_before).y);
            let is_solid = self
                .body
                .world
                .only_pad
                .is_none_or(|only| only == pad.spring);
            if lift <= 0.0 || !was_over || !is_solid || !spring.holds(feet.x) {
                continue;
            }
            let is_under_a_roof = self.body.slide_vertically(lift).is_some();
            if self.player.footing().is_none() {
                self.floor_lift += self.body.feet().y - feet.y;
            }
            if is_under_a_roof {
                pad.offset = self.body.feet().y - spring.top(0.0).y;
                pad.speed = 0.0;
                self.body.world.pads.put(pad);
            }
        }
    }
}
