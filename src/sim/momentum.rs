//! Speed above a run: what hills give and take, and how it lasts. All of it needs `slope_pull`.

use super::tick::Tick;
use crate::collision::{Footing, Owner};
use crate::profile::Run;

/// Nothing here takes the body past this many times its running speed.
pub const TOP_SPEED: f64 = 3.0;
/// A run uphill settles as far below its speed as the hill takes in this many seconds...
pub const UPHILL_TOLL: f64 = 0.15;
/// ...but never below this share of it.
pub const SLOWEST_CLIMB: f64 = 0.6;
/// Spare speed fades as if there were this much more of it, so that it comes to an end.
pub const FADE_FLOOR: f64 = 0.6;
/// At a run, a jump off a ramp keeps this share of the ramp's upward speed...
pub const RAMP_SHARE: f64 = 0.45;
/// ...and more in step with speed, up to this. So a stroll up a hill gains little and a dash a lot.
pub const MOST_RAMP_SHARE: f64 = 0.8;
/// A ramp is remembered for coyote time and this many seconds, as its lip is level.
pub const RAMP_MEMORY: f64 = 0.07;

/// How fast a hill was lately lifting the body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ramp {
    speed: f64,
    /// What a jump off it keeps.
    pub lift: f64,
    age: u16,
}

impl Run {
    pub fn has_momentum(&self) -> bool {
        self.slope_pull > 0.0
    }

    /// How hard that speed fades, in tiles/s².
    fn fading(&self, speed: f64) -> f64 {
        if speed > self.speed {
            self.fade * (speed - self.speed + FADE_FLOOR)
        } else {
            0.0
        }
    }

    /// `wanted` as far as the top speed allows. What is faster already loses nothing.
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

    /// How hard a coasting body slows. It is never less than with the key held.
    pub fn coast_braking(&self) -> f64 {
        let run = &self.rules.profile.run;
        let with_key_held = self.slope_drag(self.heading()) + run.fading(self.player.run.abs());
        run.coast_braking.max(with_key_held)
    }

    /// The part of gravity that acts against a body going that way along the ground, along x.
    fn slope_drag(&self, heading: f64) -> f64 {
        let footing = self.player.footing();
        let slope = footing.map_or(0.0, |footing| footing.slope * heading);
        self.rules.profile.run.slope_pull * slope / (1.0 + slope * slope)
    }

    /// Steers on the way that the body is going. False if it is not up to speed, and so has to
    /// accelerate as ever.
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
        let change = if speed < cruise {
            run.acceleration
        } else {
            -drag - run.fading(speed)
        };
        let next = speed + change * self.rules.dt;
        let next = if speed < cruise {
            next.min(cruise)
        } else {
            next.max(cruise)
        };
        self.player.run = run.capped(next, speed) * steering;
        true
    }

    /// Keeps track of the ground that the body has just walked along.
    pub fn note_ramp(&mut self, footing: Footing) {
        let speed = self.player.run * footing.slope;
        // The body rolls over a ramp's corner before it leaves, which must not count as a gentler hill.
        let is_less = self.fresh_ramp().is_some_and(|before| speed < 0.9 * before);
        if self.rules.profile.run.has_momentum() && speed > 0.0 && !is_less {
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

    /// The upward speed of a body that is only just past a ramp.
    pub fn fresh_ramp(&self) -> Option<f64> {
        let is_fresh = |ramp: &Ramp| ramp.age <= self.rules.ticks(RAMP_MEMORY);
        self.player.ramp.filter(is_fresh).map(|ramp| ramp.speed)
    }

    /// What a platform gave stays in the run, and so does the part of a fall that a downhill turns.
    pub fn land_running(&mut self, footing: Footing, fall_speed: f64) {
        let (run, before) = (&self.rules.profile.run, self.player.run);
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
