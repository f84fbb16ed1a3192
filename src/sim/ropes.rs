//! The body on a rope: catching, swinging, climbing and letting go.

use arrayvec::ArrayVec;

use super::state::{Fall, Phase, Swinging};
use super::state::{Grip, Ropes};
use super::tick::Tick;
use super::{Buttons, Event, Simulation};
use crate::collision::{Stop, centre_of};
use crate::geometry::{Bounds, Point, Vector, distance_to_segment, vector};
use crate::level::machines::rope::{Hand, MOST_STRETCH, tethered};
use crate::level::meter::Meter;

/// A flying body catches a rope that comes this close to its centre.
const CATCH_RADIUS: f64 = 0.45;
/// How long a rope that was let go cannot be caught again.
const REGRAB_TICKS: u8 = 30;
/// In tiles a second.
const CLIMB_SPEED: f64 = 4.0;
/// The highest grip, as a distance from the anchor.
const HIGHEST_GRIP: f64 = 0.75;
/// The sideways acceleration that steering gives a swing, as a share of gravity.
const PUMP: f64 = 0.2;
/// Steering drives a swing only while the cosine of its angle from straight down is above this
/// (within 63°), so that the body cannot loop over the anchor.
const PUMP_LIMIT: f64 = 0.45;
/// A hand that has slid along ground lands the body if that ground is within this many tiles.
const LANDING_GAP: f64 = 0.001;
/// What the [`Meter`] is charged for moving one chain by one tick.
const CHAIN_WORK: u32 = 40;

impl Ropes {
    /// Lets a rope swing free until `clock`, and forgets it if it comes to rest.
    fn swing_until(&mut self, index: u16, clock: u32, rules: &Simulation, meter: &Meter) {
        let rope = &rules.level.ropes[usize::from(index)];
        self.0.retain(|swinging| {
            while swinging.rope == index && swinging.clock < clock {
                rope.advance(&mut swinging.chain, rules.profile.jump.launch_gravity, None);
                meter.charge(CHAIN_WORK);
                swinging.clock += 1;
                if rope.is_at_rest(&swinging.chain) {
                    return false;
                }
            }
            true
        });
    }

    /// Makes a rope the newest of those that swing, as the body catches it.
    fn wake(&mut self, index: u16, clock: u32, rules: &Simulation, meter: &Meter) {
        let chain = self.get(index).copied();
        self.0.retain(|swinging| swinging.rope != index);
        // The oldest makes room, unless the other has come to rest by now.
        if let [_, newer] = &self.0[..] {
            self.swing_until(newer.rope, clock, rules, meter);
        }
        if self.0.is_full() {
            self.0.remove(0);
        }
        let chain = chain.unwrap_or_else(|| rules.level.ropes[usize::from(index)].at_rest());
        self.0.push(Swinging {
            rope: index,
            chain,
            clock,
        });
    }
}

impl Tick<'_> {
    fn hand(&self) -> Point {
        centre_of(self.body.feet())
    }

    /// The body is one more Verlet point, tethered to the anchor and swept like any other move.
    pub fn swing(&mut self, mut grip: Grip) {
        let rope = &self.rules.level.ropes[usize::from(grip.rope)];
        let dt = self.rules.dt;
        let gravity = self.rules.profile.jump.launch_gravity;
        let hand = self.hand();
        let is_low = rope.anchor.y - hand.y > grip.along * PUMP_LIMIT;
        let pump = if is_low {
            self.buttons.steering() * PUMP
        } else {
            0.0
        };
        let free = hand
            + grip.velocity * dt
            + vector(pump, -1.0) * gravity * dt * dt
            + self.field_push * dt * dt;
        let swung = tethered(free, rope.anchor, grip.along);
        if self.sweep_hand(swung) {
            return;
        }
        // A wall that deflects the body can lengthen its move, which must not add to its speed.
        let moved = (self.hand() - hand).cap_magnitude((swung - hand).norm());
        grip.velocity = moved / dt;

        // Climbing moves the grip, and leaves the swing's speed alone.
        grip.slide = (grip.slide - gravity * dt).max(0.0);
        let climb = self.climb_speed(grip) * dt;
        let hanging = self.hand() - rope.anchor;
        let along = (grip.along - climb).max(HIGHEST_GRIP);
        if climb != 0.0 && self.sweep_hand(rope.anchor + hanging * (along / grip.along)) {
            return;
        }
        // A body that a wall holds back slips down the rope, rather than stretch it.
        let distance = (self.hand() - rope.anchor).norm();
        grip.along = if distance > along * MOST_STRETCH {
            distance
        } else {
            along
        };

        self.player.phase = Phase::OnRope(grip);
        if grip.along > rope.length {
            // Slipping off the end is like walking off a ledge.
            self.player.coyote = Some(0);
            let speed = self.let_go(grip).y;
            self.player.phase = if speed > 0.0 {
                Phase::Launched(speed)
            } else {
                Phase::Falling(Fall {
                    drop: -speed * dt,
                    ..Fall::default()
                })
            };
        }
    }

    /// How fast the hands go up the rope.
    fn climb_speed(&self, grip: Grip) -> f64 {
        match (
            self.buttons.holds(Buttons::UP),
            self.player.down.is_deliberate(),
        ) {
            (true, false) => grip.slide.max(CLIMB_SPEED),
            (false, true) => -CLIMB_SPEED,
            _ => grip.slide,
        }
    }

    /// Sweeps the hand towards `target`. Returns whether the body landed on the way.
    fn sweep_hand(&mut self, target: Point) -> bool {
        let motion = target - self.hand();
        let met_ground = self.body.fly_across(motion.x).met_ground;
        let footing = match self.body.slide_vertically(motion.y) {
            Some(stop @ Stop::Met(_)) if motion.y < 0.0 => Some(stop.into()),
            _ if met_ground => self.body.fall(0.0, LANDING_GAP),
            _ => None,
        };
        if let Some(footing) = footing {
            self.player.run = motion.x / self.rules.dt;
            self.land(footing, motion.y.min(0.0) / self.rules.dt);
        }
        footing.is_some()
    }

    /// Gives the swing's sideways speed to the body, and returns its whole velocity.
    pub fn let_go(&mut self, grip: Grip) -> Vector {
        self.player.set_run(grip.velocity.x);
        self.player.is_flung = true;
        self.player.released_rope = Some((grip.rope, REGRAB_TICKS));
        grip.velocity + vector(0.0, grip.slide)
    }

    pub fn move_ropes(&mut self) {
        let ropes = &self.rules.level.ropes;
        if ropes.is_empty() {
            return;
        }
        self.catch_rope();
        if let Phase::OnRope(grip) = self.player.phase
            && let Some(held) = self
                .ropes
                .0
                .iter_mut()
                .find(|swinging| swinging.rope == grip.rope)
        {
            let hand = Hand {
                at: centre_of(self.body.feet()),
                along: grip.along,
            };
            let gravity = self.rules.profile.jump.launch_gravity;
            ropes[usize::from(grip.rope)].advance(&mut held.chain, gravity, Some(hand));
            held.clock = self.clock.saturating_add(1);
            self.meter().charge(CHAIN_WORK);
        }
        if self.rules.swings_free_ropes {
            self.swing_free_ropes();
        }
    }

    /// Moves every rope that is not held up to the end of this tick.
    pub fn swing_free_ropes(&mut self) {
        let next = self.clock.saturating_add(1);
        let meter = &self.body.world.solids.meter;
        let swinging: ArrayVec<_, 2> = self.ropes.0.iter().map(|swinging| swinging.rope).collect();
        for rope in swinging {
            self.ropes.swing_until(rope, next, self.rules, meter);
        }
    }

    fn catch_rope(&mut self) {
        let released = self
            .player
            .released_rope
            .take()
            .filter(|(_, ticks)| *ticks > 0);
        self.player.released_rope = released.map(|(rope, ticks)| (rope, ticks - 1));
        if self.player.is_supported() || self.player.down.is_deliberate() {
            return;
        }
        let hand = self.hand();
        let meter = &self.body.world.solids.meter;
        let mut caught = None;
        meter.each_near(
            &self.rules.level.ropes,
            &Bounds::of([hand]),
            |index, rope| {
                let index = index as u16;
                let along = (hand - rope.anchor).norm();
                if along > rope.length || released.is_some_and(|(released, _)| released == index) {
                    return;
                }
                self.ropes.swing_until(index, self.clock, self.rules, meter);
                let is_close = |ends| distance_to_segment(ends, hand) < CATCH_RADIUS;
                let touches = match self.ropes.get(index) {
                    Some(chain) => chain
                        .points
                        .windows(2)
                        .any(|link| is_close([link[0], link[1]])),
                    None => is_close([rope.anchor, rope.anchor - vector(0.0, rope.length)]),
                };
                if touches {
                    caught = Some((index, along.max(HIGHEST_GRIP)));
                }
            },
        );
        let Some((index, along)) = caught else { return };
        // Sideways and downward speed become swing, and a rise slides on up the rope.
        let flight = self.player.velocity;
        let grip = Grip {
            rope: index,
            along,
            velocity: vector(flight.x, flight.y.min(0.0)),
            slide: flight.y.max(0.0),
        };
        self.ropes.wake(index, self.clock, self.rules, meter);
        self.player.end_flight(Phase::OnRope(grip));
        // Only a press that is made on the rope lets go of it.
        self.player.buffered_jump = None;
        self.events.add(Event::Rope);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Inputs, Level, Profile};

    #[test]
    fn a_rope_stretches_under_two_percent_and_comes_to_rest_when_left() {
        let play = "20\n".to_owned()
            + &"50,R\n50,L\n".repeat(6)
            + "40,U,R\n30,L\n30,D,R\n45,L\n20,J\n1200,D";
        for length in [1.5, 6.0, 24.0] {
            let map = format!(
                "map = '''\nP\n{}'''\nrope = {{ at = [50, 40], length = {length} }}",
                "#".repeat(100)
            );
            let level = Level::parse("", &map).unwrap();
            let profile = Profile::default();
            let rules = Simulation::new(&level, &profile);
            let mut held_ticks = 0;
            let mut state = rules.start_at([50.0, 39.8 - length]).unwrap();
            for buttons in Inputs::parse("", &play).unwrap().iter() {
                rules.step(&mut state, buttons);
                held_ticks += u32::from(matches!(state.core.player.phase, Phase::OnRope(_)));
                for link in state
                    .ropes
                    .get(0)
                    .iter()
                    .flat_map(|chain| chain.points.windows(2))
                {
                    assert!(
                        (link[1] - link[0]).norm() < length / 10.0 * 1.02,
                        "{length}, tick {}",
                        state.ticks()
                    );
                }
            }
            assert!(
                held_ticks > 600 && state.ropes.is_empty(),
                "{length}: {held_ticks}"
            );
        }
    }
}
