//! Momentum: hills speed the body up and slow it down, and speed above the running speed fades
//! slowly. A profile turns all of this on by setting `slope_pull` above 0.

use super::state::Ramp;
use super::tick::Tick;
use crate::collision::{Footing, Owner};
use crate::profile::Run;

/// Nothing here takes the body past this many times its running speed.
pub const TOP_SPEED: f64 = 3.0;
/// Uphill, the running speed is lowered by the slope's deceleration times this many seconds.
pub const UPHILL_TOLL: f64 = 0.15;
/// A hill never lowers the running speed below this share of itself.
pub const SLOWEST_CLIMB: f64 = 0.6;
/// Speed above a run decays exponentially, which alone would never end. So this many tiles a second
/// are added to the excess when its decay is worked out.
pub const FADE_FLOOR: f64 = 0.6;
/// At running speed, a jump off a ramp keeps this share of the ramp's upward speed. The share is
/// proportional to speed, so a stroll up a hill gains little and a dash a lot.
pub const RAMP_SHARE: f64 = 0.45;
/// The upper limit of that share.
pub const MOST_RAMP_SHARE: f64 = 0.8;
/// A ramp is remembered for coyote time plus this many seconds, because the body crosses the level
/// lip at the ramp's end before it leaves the ground.
pub const RAMP_MEMORY: f64 = 0.07;
/// Ground that lifts the body at less than this share of a fresh ramp's speed does not replace it.
const LEAST_REPLACING_SHARE: f64 = 0.9;

impl Run {
    pub fn has_momentum(&self) -> bool {
        self.slope_pull > 0.0
    }

    /// The deceleration, in tiles/s², that brings `speed` back down to the running speed.
    fn fading(&self, speed: f64) -> f64 {
        if speed > self.speed {
            self.fade * (speed - self.speed + FADE_FLOOR)
        } else {
            0.0
        }
    }

    /// Limits `wanted` to the top speed, or to the speed `now` if the body is already faster.
    fn capped(&self, wanted: f64, now: f64) -> f64 {
        let top = (TOP_SPEED * self.speed).max(now.abs());
        wanted.clamp(-top, top)
    }
}

impl Tick<'_> {
    /// Whether the body is going faster than a run with no direction key held.
    pub fn is_coasting(&self) -> bool {
        let run = &self.rules.profile.run;
        run.has_momentum() && self.buttons.steering() == 0.0 && self.player.run.abs() > run.speed
    }

    /// Which way the player means to go: the way of the key, or of the body while it coasts.
    pub fn heading(&self) -> f64 {
        if self.is_coasting() {
            self.player.run.signum()
        } else {
            self.buttons.steering()
        }
    }

    /// The deceleration of a coasting body. It is never less than with the key held, so letting go
    /// of the key is never the faster way.
    pub fn coast_braking(&self) -> f64 {
        let run = &self.rules.profile.run;
        let with_key_held = self.slope_drag(self.heading()) + run.fading(self.player.run.abs());
        run.coast_braking.max(with_key_held)
    }

    /// The deceleration along x that the slope underfoot gives a body going towards `heading`. It
    /// is negative downhill.
    fn slope_drag(&self, heading: f64) -> f64 {
        let footing = self.player.footing();
        let slope = footing.map_or(0.0, |footing| footing.slope * heading);
        self.rules.profile.run.slope_pull * slope / (1.0 + slope * slope)
    }

    /// Updates the run by the rules of momentum, for a player who steers the way that the body is
    /// already going. Returns false, having changed nothing, if ordinary acceleration applies.
    pub fn keep_momentum(&mut self, steering: f64) -> bool {
        let run = &self.rules.profile.run;
        let speed = self.player.run * steering;
        if !run.has_momentum() || speed <= 0.0 {
            return false;
        }
        let drag = self.slope_drag(steering);
        let cruise = (run.speed - drag.max(0.0) * UPHILL_TOLL).max(run.speed * SLOWEST_CLIMB);
        if speed < cruise && drag <= 0.0 {
            return false;
        }
        let next = if speed < cruise {
            (speed + run.acceleration * self.rules.dt).min(cruise)
        } else {
            let change = -drag - run.fading(speed);
            (speed + change * self.rules.dt).max(cruise)
        };
        self.player.run = run.capped(next, speed) * steering;
        true
    }

    /// Records how fast the slope underfoot is lifting the body, for a jump or a launch off its
    /// end.
    pub fn remember_ramp(&mut self, footing: Footing) {
        let speed = self.player.run * footing.slope;
        // The body rolls over a ramp's corner before it leaves, which must not count as a gentler hill.
        let is_gentler = self
            .fresh_ramp_speed()
            .is_some_and(|before| speed < LEAST_REPLACING_SHARE * before);
        if self.rules.profile.run.has_momentum() && speed > 0.0 && !is_gentler {
            let share = RAMP_SHARE * self.player.run.abs() / self.rules.profile.run.speed;
            self.player.ramp = Some(Ramp {
                speed,
                lift: speed * share.min(MOST_RAMP_SHARE),
                age: 0,
            });
        }
    }

    pub fn age_ramp(&mut self) {
        if let Some(ramp) = self.player.ramp {
            let memory = self
                .rules
                .ticks(self.rules.profile.assist.coyote + RAMP_MEMORY);
            self.player.ramp = (ramp.age < memory).then_some(Ramp {
                age: ramp.age + 1,
                ..ramp
            });
        }
    }

    /// The upward speed from a ramp that the body is on or has only just left.
    pub fn fresh_ramp_speed(&self) -> Option<f64> {
        let is_fresh = |ramp: &Ramp| ramp.age <= self.rules.ticks(RAMP_MEMORY);
        self.player.ramp.filter(is_fresh).map(|ramp| ramp.speed)
    }

    /// Sets the run on landing. Drift, from a platform or a wind, becomes part of it, and a
    /// downhill slope turns some of the fall into speed along the ground.
    pub fn land_running(&mut self, footing: Footing, fall_speed: f64) {
        let run = &self.rules.profile.run;
        let before = self.player.run;
        if !run.has_momentum() {
            return;
        }
        let mut speed = before;
        if self.player.drift != 0.0 {
            speed += self.player.drift;
            if let Owner::Platform(index) = footing.owner {
                speed -= self.platform_velocity(index).x * self.rules.profile.assist.platform_carry;
            }
        }
        let heading = self.heading();
        let downhill = -footing.slope * heading;
        if downhill > 0.0 && speed * heading >= 0.0 {
            let along = (speed.abs() + fall_speed * downhill) / (1.0 + downhill * downhill);
            speed = along.max(speed.abs()) * heading;
        }
        self.player.run = run.capped(speed, before);
    }
}
