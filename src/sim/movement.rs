//! Running, rising, falling and landing.

use super::jump::{Gain, Progress, drop_growth};
use super::state::{Fall, Phase, Rise};
use super::tick::Tick;
use super::{Buttons, Event, Simulation};
use crate::collision::{EPSILON, Footing, Owner};
use crate::geometry::approach;
use crate::profile::Profile;

/// Holding Down brings a fall up to its fast speed in this many seconds.
pub const FAST_FALL_RAMP: f64 = 0.12;
/// The room that a one-tile opening leaves over the body's head.
const OPENING_SLACK: f64 = 0.1;
/// A fall out of the map stops this far below it, however fast it is.
const LOWEST_FEET_HEIGHT: f64 = -3.0;
/// In an updraught, a ceiling counts as a bump only if it is met faster than this, in tiles a second.
const SOFTEST_BUMP: f64 = 2.0;
/// After walking off a ledge, the body catches only ledges at least this many tiles lower.
const LEAST_LEDGE_DROP: f64 = 0.01;

impl Rise {
    /// A jump from rest, by the `profile` that `pen` gives.
    pub fn new(profile: &Profile, pen: Option<u16>) -> Self {
        Self {
            progress: Progress::start(&profile.jump),
            strength: 1.0,
            boost: 0.0,
            lift: 0.0,
            pen,
        }
    }

    /// The height that its curve has yet to give with the button held, and in how many ticks.
    fn rest_of_curve(mut self, rules: &Simulation) -> (f64, u32) {
        let mut height = 0.0;
        let mut ticks = 0;
        loop {
            let gain = self.advance(rules.jump_of(self.pen), rules.dt, true);
            height += gain.height;
            ticks += 1;
            if gain.is_last {
                return (height, ticks);
            }
        }
    }

    /// About how much higher it will get, if nothing is in its way and jump stays held.
    pub fn height_left(self, rules: &Simulation) -> f64 {
        let (curve, _) = self.rest_of_curve(rules);
        let speed = (self.boost + self.lift).max(0.0);
        curve + speed * speed / (2.0 * rules.profile.jump.launch_gravity)
    }

    /// One tick along its curve. Once the button has been let go, the rise dies away.
    fn advance(&mut self, profile: &Profile, dt: f64, is_held: bool) -> Gain {
        if self.strength < 1.0 || !is_held {
            self.strength = (self.strength - profile.assist.release_cut * dt).max(0.0);
        }
        let gain = self.progress.advance(&profile.jump, dt);
        Gain {
            height: gain.height * self.strength,
            is_last: gain.is_last || self.strength == 0.0,
        }
    }
}

impl Tick<'_> {
    /// Accelerates, brakes or turns the run, by the direction key held.
    pub fn steer(&mut self) {
        let steering = self.buttons.steering();
        if self.is_kicking(steering) {
            return;
        }
        if steering != 0.0 {
            self.player.faces_left = steering < 0.0;
        }
        let run = &self.rules.profile.run;
        let [acceleration, braking, turning] = match self.player.phase {
            Phase::Grounded(_) => [run.acceleration, run.braking, run.turning],
            _ => [run.air_acceleration, run.air_braking, run.air_turning],
        };
        if !self.keep_momentum(steering) {
            let rate = if self.player.run * steering < 0.0 {
                turning
            } else if steering != 0.0 && self.player.run.abs() < run.speed {
                acceleration
            } else if self.player.is_flung {
                0.0
            } else if self.is_coasting() {
                braking.min(self.coast_braking())
            } else {
                braking
            };
            let target = steering * run.speed;
            self.player.run = approach(self.player.run, target, rate * self.rules.dt);
        }
        if self.player.drift * steering < 0.0 && self.field_push.x == 0.0 {
            self.player.drift = approach(self.player.drift, 0.0, braking * self.rules.dt);
        }
        self.keep_away_from_kicked_wall();
    }

    pub fn walk(&mut self, footing: Footing) {
        let dx = (self.player.run + self.player.drift) * self.rules.dt;
        let footing = self.pass_to_next_pad(footing, dx);
        let walk = self.body.walk(dx, footing);
        if walk.blocked {
            self.player.set_run(0.0);
        }
        if let Some(footing) = walk.footing {
            self.player.phase = Phase::Grounded(footing);
            return self.remember_ramp(footing);
        }
        self.player.coyote = Some(0);
        match self.fresh_ramp_speed() {
            Some(speed) => self.player.phase = Phase::Launched(speed),
            None => self.descend(Fall {
                walked_off: Some(self.player.feet.y),
                ..Fall::default()
            }),
        }
    }

    pub fn rise(&mut self, mut rise: Rise) {
        let profile = self.rules.jump_of(rise.pen);
        let dt = self.rules.dt;
        let is_held = self.buttons.holds(Buttons::JUMP) || self.events.contains(Event::Jump);
        let gain = rise.advance(profile, dt, is_held);
        let mut height = gain.height;
        if self.carrier_velocity.is_none() {
            let slowed = rise.boost - self.rules.profile.jump.launch_gravity * dt;
            height += self.integrate_rise(&mut rise.boost, slowed);
        }
        if self.field_push.y != 0.0 || rise.lift != 0.0 {
            rise.lift = self.with_field_lift(rise.lift);
            height += rise.lift * dt;
        }
        let is_over = gain.is_last || height < 0.0;
        let speed_left = rise.boost + rise.lift;
        self.player.phase = if !is_over {
            Phase::Rising(rise)
        } else if speed_left > 0.0 {
            Phase::Launched(speed_left)
        } else {
            self.fall_from_peak()
        };
        self.ascend(height.max(0.0));
    }

    /// About how much higher the body will get, if nothing is in its way and jump stays held.
    pub fn rise_left(&self) -> f64 {
        match self.player.phase {
            Phase::Launched(speed) => {
                speed * speed / (2.0 * self.rules.profile.jump.launch_gravity)
            }
            Phase::Rising(rise) => rise.height_left(self.rules),
            Phase::Grounded(_) | Phase::Falling(_) | Phase::OnRope(_) => 0.0,
        }
    }

    /// How much higher the last jump would get had it been held, if it would still be rising.
    pub fn rise_left_if_never_let_go(&self) -> Option<f64> {
        let start = self.player.last_jump?;
        let (height, ticks) = Rise::new(self.rules.profile, *self.pen).rest_of_curve(self.rules);
        let rise = start.height + height - self.body.feet().y;
        (u32::from(start.age) < ticks && rise > 0.0).then_some(rise)
    }

    pub fn fly_launched(&mut self, mut speed: f64) {
        let next = self.next_launch_speed(speed);
        let gain = self.integrate_rise(&mut speed, next);
        self.player.phase = if speed > 0.0 {
            Phase::Launched(speed)
        } else {
            self.fall_from_peak()
        };
        self.ascend(gain);
    }

    /// Sets an upward `speed` to `next`, but not below 0, and returns the height gained during the
    /// tick, by the trapezoid rule.
    fn integrate_rise(&self, speed: &mut f64, next: f64) -> f64 {
        let before = std::mem::replace(speed, next.max(0.0));
        (before + *speed) / 2.0 * self.rules.dt
    }

    /// The fall that follows a rise. It starts with the apex hang.
    fn fall_from_peak(&self) -> Phase {
        let hang = self.rules.ticks(self.rules.profile.assist.apex_hang);
        Phase::Falling(Fall {
            hang,
            ..Fall::default()
        })
    }

    /// Moves across, and then up until the body is `gain` higher than it was.
    fn ascend(&mut self, gain: f64) {
        let start = self.body.feet().y - self.floor_lift;
        let target = start + gain;
        let met_ground = self.fly_across(None) || self.floor_lift > 0.0;
        let slope_gain = (self.body.feet().y - start).max(0.0);
        if met_ground && slope_gain >= gain {
            // A slope or a rising floor has caught up with the arc.
            if let Some(footing) = self.body.fall(0.0, slope_gain + EPSILON) {
                self.land(footing, 0.0);
            }
            return;
        }
        if self.body.slide_vertically(gain - slope_gain).is_none() {
            return;
        }
        // The head hit a ceiling. Step round its corner if that is near, or else start to fall.
        let reach = self.rules.profile.assist.corner_nudge;
        let steering = self.buttons.steering();
        let left = (target - self.body.feet().y).clamp(0.0, gain);
        if !self.body.dodge_corner(reach, steering) || self.body.slide_vertically(left).is_some() {
            self.player.phase = Phase::Falling(Fall::default());
            // A body that a field holds to a ceiling is not bumping it over and over.
            if self.field_push.y <= 0.0 || self.player.velocity.y > SOFTEST_BUMP {
                self.events.add(Event::Bump);
            }
        }
    }

    pub fn fall(&mut self, fall: Fall) {
        self.fly_across(Some(&fall));
        self.descend(fall);
    }

    /// Sets how far `fall` drops in this tick: the memo's gravity, changed by the apex hang, fields,
    /// a dive and a wall slide.
    fn accelerate_fall(&self, fall: &mut Fall) {
        let jump = &self.rules.profile.jump;
        let assist = &self.rules.profile.assist;
        let dt = self.rules.dt;
        let hangs = fall.hang > 0 && self.buttons.holds(Buttons::JUMP);
        fall.hang = if hangs { fall.hang - 1 } else { 0 };
        let growth = drop_growth(jump, dt) * if hangs { assist.apex_gravity } else { 1.0 };
        let growth = growth - self.field_push.y * dt * dt;
        let drop_before = fall.drop;
        let plain = (fall.drop + growth).min(self.fastest_fall() * dt);
        let fast = if self.buttons.holds(Buttons::DOWN) {
            assist.fast_fall_speed * dt
        } else {
            0.0
        };
        fall.drop = plain.max((fall.drop + growth + fast * dt / FAST_FALL_RAMP).min(fast));
        let slide_limit = self.slide_limit();
        if fall.drop > slide_limit {
            // Gravity's own gain is left out, as the body did not fall far enough to earn it.
            let lost = fall.drop.powi(2) - slide_limit.powi(2) - (fall.drop - drop_before).powi(2);
            fall.lost_to_wall += lost.max(0.0) / (dt * dt);
            fall.drop = slide_limit;
        }
    }

    /// The vertical part of a fall, and the landing if there is one.
    fn descend(&mut self, mut fall: Fall) {
        let dt = self.rules.dt;
        let drop_before = fall.drop;
        self.accelerate_fall(&mut fall);
        if fall.drop < 0.0 {
            self.player.phase = if self.is_lifted_by_field() {
                Phase::Launched(-fall.drop / dt)
            } else {
                self.fall_from_peak()
            };
            return;
        }

        self.player.phase = Phase::Falling(fall);
        let from = self.body.feet();
        let drop = fall.drop.min(from.y - LOWEST_FEET_HEIGHT);
        let mut footing = self.body.fall(drop, self.rules.profile.jump.safe_height);
        let aside = self.body.feet().x - from.x;
        let fallen = from.y - self.body.feet().y;
        // If a corner pushed the body aside, it has only just missed that ledge.
        if footing.is_none() && aside != 0.0 && self.catch_ledge(&fall, -aside.signum(), fallen) {
            footing = self.body.fall(0.0, EPSILON);
        }
        if let Some(footing) = footing {
            // Only the part of the tick that it fell for adds to its speed, or a spring would gain
            // on each bounce.
            let share = if fallen < fall.drop {
                fallen / fall.drop
            } else {
                1.0
            };
            self.land(
                footing,
                -(drop_before + (fall.drop - drop_before) * share) / dt,
            );
        }
    }

    /// The sideways pass in the air. Returns whether it slid along ground.
    fn fly_across(&mut self, falling: Option<&Fall>) -> bool {
        let drift = if self.carrier_velocity.is_none() {
            self.player.drift
        } else {
            0.0
        };
        let dx = (self.player.run + drift) * self.rules.dt;
        let across = self.body.fly_across(dx);
        let is_stopped =
            across.blocked && !falling.is_some_and(|fall| self.catch_ledge(fall, dx.signum(), 0.0));
        if is_stopped {
            self.player.set_run(0.0);
        }
        self.update_wall_touch(is_stopped.then_some(dx.signum()));
        across.met_ground
    }

    /// Moves the body onto a ledge on that `side`, if the player is heading for it and its top is
    /// near the feet, or was before they had `fallen` so far. Returns whether it did.
    fn catch_ledge(&mut self, fall: &Fall, side: f64, fallen: f64) -> bool {
        let reach = self.rules.profile.assist.ledge_nudge;
        let feet = self.body.feet().y;
        // One who walks into a shaft means to drop in, so its far side is not caught.
        let highest = fall
            .walked_off
            .map_or(f64::INFINITY, |height| height - LEAST_LEDGE_DROP);
        let heights = feet - reach - OPENING_SLACK..(feet + fallen + reach).min(highest);
        reach > 0.0 && self.heading() == side && self.body.catch_ledge(side, heights)
    }

    /// Puts the body on the ground. `speed` is its upward speed on arrival, so negative for a fall.
    pub fn land(&mut self, footing: Footing, speed: f64) {
        let strike_speed = self.speed_without_walls(speed);
        self.land_running(footing, -speed);
        self.player.end_flight(Phase::Grounded(footing));
        self.player.released_rope = None;
        self.events.add(Event::Land);
        if let Owner::Spring(index) = footing.owner {
            self.strike_spring(index, strike_speed);
        }
    }
}
