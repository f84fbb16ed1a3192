//! What platforms do to the body: carry it, push it, lift it and crush it.

use super::tick::Tick;
use crate::collision::{EPSILON, EXTENT, Footing, Owner, Surface, centre_of};
use crate::geometry::{Bounds, Vector, vector};

/// A tick's platform motion is cut into substeps, or hops, of at most this many tiles. That is too
/// short to get past the body's centre, so the body is always pushed out on the right side.
pub const LONGEST_HOP: f64 = 0.1;

/// A hop also ends where a platform turns, for up to this many turns in a tick.
const MOST_TURNS: u32 = 16;

/// Platforms that come within this many tiles of the body, beyond one tick's travel, are moved in hops.
const NEAR_MARGIN: f64 = 0.25;

/// A platform has left the body no room.
pub struct Crushed;

impl Tick<'_> {
    pub fn move_platforms(&mut self) -> Result<(), Crushed> {
        let start = f64::from(self.clock);
        let body = Bounds::around(centre_of(self.body.feet()), EXTENT);
        let near = body.padded(self.rules.level.fastest_pace + NEAR_MARGIN);
        let (pace, mut next_turn) = self.fastest_pace_and_next_turn(&near);
        if pace == 0.0 {
            self.body.world.solids.time = start + 1.0;
            return Ok(());
        }

        let mut ridden = match self.player.footing().map(|footing| footing.owner) {
            Some(Owner::Platform(index)) => Some(index),
            _ => None,
        };
        let height_before = self.body.feet().y;
        let hops = (pace / LONGEST_HOP) as u32 + 1;
        let mut turns = 0;
        for hop in 1..=hops {
            let hop_end = start + f64::from(hop) / f64::from(hops);
            // Cutting the corner would leave a lift short of the floor that it comes down to.
            while next_turn < hop_end && turns < MOST_TURNS {
                self.hop_to(next_turn, ridden)?;
                (_, next_turn) = self.fastest_pace_and_next_turn(&near);
                turns += 1;
            }
            self.hop_to(hop_end, ridden)?;
            // A roof can scrape a rider off the end of a platform, which then goes on alone.
            ridden = ridden.filter(|index| !self.has_risen_past_feet(*index));
        }
        self.carrier_velocity = ridden.map(|index| self.platform_velocity(index));
        if self.player.footing().is_none() && self.body.feet().y > height_before {
            self.handle_platform_lift(self.body.feet().y - height_before);
        }
        Ok(())
    }

    /// Of the platforms that can reach into `area` within a tick: the tiles a tick of the fastest,
    /// and the time at which one next stops, sets off or turns.
    fn fastest_pace_and_next_turn(&self, area: &Bounds) -> (f64, f64) {
        let solids = &self.body.world.solids;
        // A little later, so that the turn that has just been made is not found again.
        let soon = solids.time + 1e-9;
        let mut pace: f64 = 0.0;
        let mut next_turn = f64::INFINITY;
        solids.each_platform(area, |_, platform| {
            let reach = platform
                .extent(platform.top_at(solids.time))
                .padded(platform.track.tiles_per_tick);
            if reach.overlaps(area) {
                pace = pace.max(platform.track.tiles_per_tick);
                next_turn = next_turn.min(soon + platform.track.ticks_to_next_turn(soon));
            }
        });
        (pace, next_turn)
    }

    /// Moves the platforms on to the time `now`, and the body with them or out of their way.
    fn hop_to(&mut self, now: f64, ridden: Option<u16>) -> Result<(), Crushed> {
        let platforms = &self.rules.level.platforms;
        let top_of = |index: u16, time: f64| platforms[usize::from(index)].top_at(time);
        let before = std::mem::replace(&mut self.body.world.solids.time, now);
        let feet_before = self.body.feet();
        if let Some(index) = ridden {
            self.carry(
                Owner::Platform(index),
                top_of(index, now) - top_of(index, before),
            );
        }
        let was_under_feet = |owner| match owner {
            Owner::Platform(index) => top_of(index, before).y <= feet_before.y + 2.0 * EPSILON,
            _ => false,
        };
        // Where a solid platform would crush the body, a one-way floor leaves it behind.
        let has_room = self.body.depenetrate_onto_floors(was_under_feet)
            || self.body.depenetrate()
            || self.press_pad();
        if has_room { Ok(()) } else { Err(Crushed) }
    }

    fn has_risen_past_feet(&self, index: u16) -> bool {
        let platform = &self.rules.level.platforms[usize::from(index)];
        platform.top_at(self.body.world.solids.time).y > self.body.feet().y + LONGEST_HOP
    }

    /// A platform's mean velocity over this tick, in tiles a second.
    pub fn platform_velocity(&self, index: u16) -> Vector {
        let platform = &self.rules.level.platforms[usize::from(index)];
        let from = f64::from(self.clock);
        (platform.top_at(from + 1.0) - platform.top_at(from)) / self.rules.dt
    }

    /// Moves the body with what it stands on, as far as everything else lets it.
    fn carry(&mut self, by: Owner, motion: Vector) {
        // The carrier has moved already, so a rising one overlaps the body. Ignore it on the way
        // up.
        self.body.world.solids.except = Some(by);
        let is_stopped = self.body.slide_vertically(motion.y.max(0.0)).is_some();
        self.body.world.solids.except = None;
        if is_stopped {
            // The body is still in the carrier, so nothing would stop it sliding down a roof.
            self.body.advance(vector(motion.x, 0.0));
            return;
        }
        // The carrier is solid again for the rest, or a sloping roof would press the body through
        // it.
        let height = self.body.feet().y;
        self.body.fly_across(motion.x);
        let pressed_down = (height - self.body.feet().y).max(0.0);
        self.body
            .advance(vector(0.0, (motion.y + pressed_down).min(0.0)));
    }

    /// A platform has pushed a flying body up by `height`. A solid one that is rising faster than
    /// the body lands it. A one-way one only counts towards its rise.
    fn handle_platform_lift(&mut self, height: f64) {
        let Some(hit) = self.body.probe(vector(0.0, -0.001)) else {
            return;
        };
        let (Surface::Ground, Owner::Platform(index)) = (hit.surface, hit.owner) else {
            return;
        };
        if self.rules.level.platforms[usize::from(index)].one_way {
            self.floor_lift += height;
        } else if self.platform_velocity(index).y > self.player.velocity.y {
            self.land(Footing::level(hit.owner), 0.0);
        }
    }
}
