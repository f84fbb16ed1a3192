//! The body on a sprung pad: it sinks with the pad, and is thrown as the pad comes back to rest.

use std::ops::Deref;

use arrayvec::ArrayVec;

use super::platforms::LONGEST_HOP;
use super::state::{Core, Phase};
use super::tick::Tick;
use super::{Buttons, Event};
use crate::collision::{EPSILON, Footing, LEDGE_GRIP, Owner};
use crate::geometry::{Bounds, vector};
use crate::level::Level;
use crate::level::machines::Spring;

/// A pad that passes its rest slower than this, in tiles a second, does not throw.
pub const WEAKEST_THROW: f64 = 5.0;
/// The share of a throw's speed that stays in the pad. The body was nearly all of the mass.
const LEFT_IN_PAD: f64 = 0.15;
/// A pad that swings less than this, in tiles, is at rest.
const STILLNESS: f64 = 0.004;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pad {
    pub spring: u16,
    /// How far it is above its rest, now and on the tick before.
    pub offset: f64,
    pub offset_before: f64,
    pub speed: f64,
}

/// The pads lately struck, oldest first. All others are at rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pads(ArrayVec<Pad, 2>);

impl Pad {
    /// The speed at which it would pass its rest if nothing damped it.
    pub fn top_speed(&self, spring: &Spring) -> f64 {
        (self.speed * self.speed + spring.stiffness * self.offset * self.offset).sqrt()
    }

    /// The speed at which it will throw a body that stays on it, or 0 if it is too slow to.
    pub fn coming_throw(mut self, spring: &Spring) -> f64 {
        while self.top_speed(spring) > WEAKEST_THROW {
            let was_down = self.offset < 0.0;
            (self.offset, self.speed) = spring.advance(self.offset, self.speed);
            if was_down && self.offset >= 0.0 {
                return self.top_speed(spring);
            }
        }
        0.0
    }

    /// Whether it will throw a body that stands on it. One that a roof holds down never does.
    pub fn will_throw(&self, spring: &Spring) -> bool {
        let is_pinned = self.speed == 0.0 && (self.offset - self.offset_before).abs() < EPSILON;
        self.top_speed(spring) > WEAKEST_THROW && !is_pinned
    }
}

impl Pads {
    pub fn get(&self, spring: u16) -> Pad {
        self.iter()
            .find(|pad| pad.spring == spring)
            .copied()
            .unwrap_or(Pad {
                spring,
                ..Pad::default()
            })
    }

    fn put(&mut self, pad: Pad) {
        self.0.retain(|other| other.spring != pad.spring);
        if self.0.is_full() {
            self.0.remove(0);
        }
        self.0.push(pad);
    }
}

impl Deref for Pads {
    type Target = [Pad];

    fn deref(&self) -> &[Pad] {
        &self.0
    }
}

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

    /// While a pad is about to throw the body, a press waits for it, and so gains its full speed.
    pub fn awaits_rebound(&self) -> bool {
        self.pad_underfoot()
            .is_some_and(|(pad, spring)| pad.will_throw(spring))
    }

    /// The pad takes the speed of the body that lands on it, less what would press it past flat.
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
        let (Some(only), feet) = (self.body.world.only_pad, self.body.feet()) else {
            return footing;
        };
        let (springs, pad) = (&self.rules.level.springs, self.body.world.pads.get(only));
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
            next = next
                .or((is_level && joins && spring.holds(feet.x + dx))
                    .then_some((index as u16, offset)));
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

    /// A platform has left the body no room. Sinks the pad that is under it, if that makes some.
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
        // With the pad flat the body finds what room there is, and the pad comes back up to it.
        self.body.world.only_pad = Some(pad.spring);
        self.body.world.pads.put(Pad {
            offset: -spring.travel(),
            ..pad
        });
        let has_room = self.body.squeeze_out();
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

    pub fn move_springs(&mut self) {
        if self.body.world.pads.is_empty() {
            return;
        }
        let springs = &self.rules.level.springs;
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
            return self.be_lifted_by_pads();
        };
        let bounce = pad.top_speed(spring);
        self.body.world.only_pad = (bounce > WEAKEST_THROW).then_some(pad.spring);
        if pad.offset_before < 0.0 && pad.offset >= 0.0 && bounce > WEAKEST_THROW {
            return self.be_thrown(pad, bounce);
        }
        self.body
            .advance(vector(0.0, (pad.offset - pad.offset_before).min(0.0)));
        self.be_lifted_by_pads();
    }

    /// The pad underfoot is back at its rest, and the body goes on at that `speed`.
    fn be_thrown(&mut self, pad: Pad, speed: f64) {
        let at_rest = Pad {
            offset: 0.0,
            speed: speed * LEFT_IN_PAD,
            ..pad
        };
        self.body.world.pads.put(at_rest);
        self.be_lifted_by_pads();
        let is_held_down = self.body.world.pads.get(pad.spring) != at_rest;
        if is_held_down {
            return;
        }
        self.player.phase = Phase::Launched(speed);
        self.player.coyote = Some(0);
        // Holding jump is as good as pressing it in time.
        if self.buttons.holds(Buttons::JUMP) {
            self.player.press = Some(0);
        }
        self.events.add(Event::Spring);
    }

    /// A pad that rises under the feet takes them with it. Under a roof, the body holds it down.
    fn be_lifted_by_pads(&mut self) {
        for mut pad in self.body.world.pads.0.clone() {
            let spring = &self.rules.level.springs[usize::from(pad.spring)];
            let feet = self.body.feet();
            let lift = spring.top(pad.offset).y - feet.y;
            let was_over = self
                .body
                .world
                .solids
                .began_over_pad(spring.top(pad.offset_before).y);
            let is_there = self
                .body
                .world
                .only_pad
                .is_none_or(|only| only == pad.spring);
            if lift <= 0.0 || !was_over || !is_there || !spring.holds(feet.x) {
                continue;
            }
            let is_under_a_roof = self.body.slide_vertically(lift).is_some();
            if self.player.footing().is_none() {
                self.lifted += self.body.feet().y - feet.y;
            }
            if is_under_a_roof {
                pad.offset = self.body.feet().y - spring.top(0.0).y;
                pad.speed = 0.0;
                self.body.world.pads.put(pad);
            }
        }
    }
}
