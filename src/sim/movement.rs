//! Running, rising, falling and landing.

use super::choices::Choices;
use super::class::Class;
use super::jump::drop_growth;
use super::state::{Fall, Momentum, Phase, Rise};
use super::tick::Tick;
use super::{Buttons, Event, Simulation};
use crate::collision::{EPSILON, Footing, Owner};
use crate::geometry::{Bounds, Point, approach, vector};
use crate::tick::DT;

/// Holding Down brings a fall up to its fast speed in this many seconds.
const FAST_FALL_RAMP: f64 = 0.12;
/// The room that a one-tile opening leaves over the body's head.
const OPENING_SLACK: f64 = 0.1;
/// A fall out of the map stops this far below it, however fast it is.
const LOWEST: f64 = -3.0;

impl Rise {
    /// `speed` stands in for the progress, which each curve counts in its own way.
    pub fn classify(&self, speed: f64, class: &mut Class) {
        let Self {
            strength,
            boost,
            lift,
            pen: _,
            progress: _,
        } = self;
        class.note(*strength < 1.0);
        class.measure(speed, class.grain.speed());
        class.note_launch(boost + lift.max(0.0));
    }
}

impl Fall {
    pub fn classify(&self, class: &mut Class) {
        let Self {
            drop,
            hang: _,
            walked_off: _,
        } = self;
        class.measure(
            (drop / DT).min(5.0 * class.grain.speed()),
            class.grain.speed(),
        );
    }
}

impl Class<'_> {
    /// Notes how high an upward `speed` will carry the body.
    pub fn note_launch(&mut self, speed: f64) {
        let gravity = self.rules.profile.jump.launch_gravity;
        self.measure(speed * speed / (2.0 * gravity), self.grain.cell);
    }

    /// Speeds are told apart as finely as they can change from one choice to the next, so that a
    /// slow starter is seen to gain by a run-up.
    pub fn note_run(&mut self, phase: &Phase, run: f64, momentum: Momentum) {
        let settings = &self.rules.profile.run;
        let weakest = settings.acceleration.min(settings.air_acceleration);
        let change = weakest * f64::from(self.grain.ticks) * DT;
        let step = change.clamp(settings.speed * self.grain.cell / 5.0, settings.speed);
        self.note(std::mem::discriminant(&momentum));
        match (phase, momentum) {
            (Phase::OnRope(_), _) => return,
            (Phase::Grounded(_), _) => {
                self.note(run == 0.0);
                if let Momentum::Drift(drift) = momentum {
                    self.measure(drift, self.grain.speed() / 2.0);
                }
                if step < settings.speed / 2.0 {
                    self.vigour += run.abs() / (0.03 * settings.speed);
                }
            }
            (_, Momentum::None) => {}
            (_, Momentum::Drift(drift)) => self.measure(drift, self.grain.speed() / 2.0),
            (_, Momentum::Flung) => return self.measure(run, step.min(self.grain.speed() / 2.0)),
        }
        self.measure(run, step);
    }
}

impl Choices {
    /// A dive changes where a glide can go, and how hard a spring or a hill is struck.
    pub fn add_diving(&mut self, rules: &Simulation, feet: Point) {
        let (jump, fast) = (&rules.profile.jump, rules.profile.assist.fast_fall_speed);
        let glides = fast > 1.5 * jump.max_fall_speed.min(jump.gravity / 4.0);
        let mut matters = glides || self.is_thorough;
        let below = Bounds {
            min: feet - vector(4.0, 16.0),
            max: feet + vector(4.0, 0.0),
        };
        rules.level.springs.each_near(&below, |_, _| matters = true);
        if rules.profile.run.has_momentum() && !matters {
            rules.level.terrain.each_near(&below, |edge| {
                matters |= edge.to.x < edge.from.x && edge.to.y != edge.from.y;
            });
        }
        if matters && fast > 0.0 {
            self.add_steered(Buttons::DOWN);
        }
    }
}

impl Tick<'_> {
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
        if !self.coast_on(steering) {
            let player = &mut *self.player;
            let rate = if player.run * steering < 0.0 {
                turning
            } else if steering != 0.0 && player.run.abs() < run.speed {
                acceleration
            } else if player.momentum == Momentum::Flung {
                0.0
            } else {
                braking
            };
            player.run = approach(player.run, steering * run.speed, rate * self.rules.dt);
        }
        if let Momentum::Drift(drift) = &mut self.player.momentum
            && *drift * steering < 0.0
            && self.push.x == 0.0
        {
            *drift = approach(*drift, 0.0, braking * self.rules.dt);
        }
        self.stand_off_wall();
    }

    pub fn walk(&mut self, footing: Footing) {
        let dx = (self.player.run + self.player.drift()) * self.rules.dt;
        let footing = self.pass_to_next_pad(footing, dx);
        let walk = self.body.walk(dx, footing);
        if walk.blocked {
            (self.player.run, self.player.momentum) = (0.0, Momentum::None);
        }
        if let Some(footing) = walk.footing {
            self.player.phase = Phase::Grounded(footing);
            return self.note_ramp(footing);
        }
        self.player.coyote = Some(0);
        match self.fresh_ramp() {
            Some(speed) => self.player.phase = Phase::Launched(speed),
            None => self.descend(Fall {
                walked_off: Some(self.player.feet.y),
                ..Fall::default()
            }),
        }
    }

    pub fn rise(&mut self, mut rise: Rise) {
        let (profile, dt) = (self.rules.jump_of(rise.pen), self.rules.dt);
        if !self.events.contains(Event::Jump)
            && (rise.strength < 1.0 || !self.buttons.holds(Buttons::JUMP))
        {
            rise.strength = (rise.strength - profile.assist.release_cut * dt).max(0.0);
        }
        let gain = rise.progress.advance(&profile.jump, dt);
        let mut height = gain.height * rise.strength;
        if self.carried_at.is_none() {
            let slowed = rise.boost - self.rules.profile.jump.launch_gravity * dt;
            height += self.coast(&mut rise.boost, slowed);
        }
        if self.push.y != 0.0 || rise.lift != 0.0 {
            rise.lift = self.blown_up(rise.lift);
            height += rise.lift * dt;
        }
        let (is_over, left) = (
            gain.is_last || rise.strength == 0.0 || height < 0.0,
            rise.boost + rise.lift,
        );
        self.player.phase = match (is_over, left > 0.0) {
            (false, _) => Phase::Rising(rise),
            (true, true) => Phase::Launched(left),
            (true, false) => self.peak(),
        };
        self.ascend(height.max(0.0));
    }

    pub fn fly_launched(&mut self, mut speed: f64) {
        let next = self.coasted(speed);
        let gain = self.coast(&mut speed, next);
        self.player.phase = if speed > 0.0 {
            Phase::Launched(speed)
        } else {
            self.peak()
        };
        self.ascend(gain);
    }

    /// Takes an upward `speed` to its `next`, and gives the height gained on the way.
    fn coast(&self, speed: &mut f64, next: f64) -> f64 {
        let before = std::mem::replace(speed, next.max(0.0));
        (before + *speed) / 2.0 * self.rules.dt
    }

    fn peak(&self) -> Phase {
        let hang = self.rules.ticks(self.rules.profile.assist.apex_hang);
        Phase::Falling(Fall {
            hang,
            ..Fall::default()
        })
    }

    /// Moves across, and then up until the body is `gain` higher than it was.
    fn ascend(&mut self, gain: f64) {
        let target = self.body.feet().y + gain;
        let start = self.body.feet().y;
        let met_ground = self.fly_across(None);
        let slope_gain = (self.body.feet().y - start).max(0.0);
        if met_ground && slope_gain >= gain {
            // A slope has caught up with the arc.
            if let Some(footing) = self.body.fall(0.0, slope_gain + EPSILON) {
                self.land(footing, 0.0);
            }
            return;
        }
        if self.body.slide_vertically(gain - slope_gain).is_none() {
            return;
        }
        let reach = self.rules.profile.assist.corner_nudge;
        let steering = self.buttons.steering();
        let left = (target - self.body.feet().y).clamp(0.0, gain);
        if !self.body.dodge_corner(reach, steering) || self.body.slide_vertically(left).is_some() {
            self.player.phase = Phase::Falling(Fall::default());
            // A body that a field holds to a ceiling is not bumping it over and over.
            if self.push.y <= 0.0 || self.player.velocity.y > 2.0 {
                self.events.add(Event::Bump);
            }
        }
    }

    pub fn fall(&mut self, fall: Fall) {
        self.fly_across(Some(&fall));
        self.descend(fall);
    }

    /// The memo's fall, with the assists that bend it.
    fn descend(&mut self, mut fall: Fall) {
        let jump = &self.rules.profile.jump;
        let assist = &self.rules.profile.assist;
        let dt = self.rules.dt;
        let hangs = fall.hang > 0 && self.buttons.holds(Buttons::JUMP);
        fall.hang = if hangs { fall.hang - 1 } else { 0 };
        let growth = drop_growth(jump, dt) * if hangs { assist.apex_gravity } else { 1.0 };
        let growth = growth - self.push.y * dt * dt;
        let drop_before = fall.drop;
        let plain = (fall.drop + growth).min(self.fastest_fall() * dt);
        let fast = if self.buttons.holds(Buttons::DOWN) {
            assist.fast_fall_speed * dt
        } else {
            0.0
        };
        fall.drop = plain.max((fall.drop + growth + fast * dt / FAST_FALL_RAMP).min(fast));
        fall.drop = fall.drop.min(self.slide_limit());
        if fall.drop < 0.0 {
            self.player.phase = if self.is_lifted() {
                Phase::Launched(-fall.drop / dt)
            } else {
                self.peak()
            };
            return;
        }

        self.player.phase = Phase::Falling(fall);
        let from = self.body.feet();
        let mut footing = self
            .body
            .fall(fall.drop.min(from.y - LOWEST), jump.safe_height);
        // A corner that turned the fall aside is a ledge just missed.
        let (aside, fallen) = (self.body.feet().x - from.x, from.y - self.body.feet().y);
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
        let drift = if self.carried_at.is_none() {
            self.player.drift()
        } else {
            0.0
        };
        let dx = (self.player.run + drift) * self.rules.dt;
        let across = self.body.fly_across(dx);
        let is_stopped =
            across.blocked && !falling.is_some_and(|fall| self.catch_ledge(fall, dx.signum(), 0.0));
        if is_stopped {
            (self.player.run, self.player.momentum) = (0.0, Momentum::None);
        }
        self.note_wall(is_stopped.then_some(dx.signum()));
        across.met_ground
    }

    /// Gets onto a ledge on that `side` that is near the feet, or was before they had `fallen`.
    fn catch_ledge(&mut self, fall: &Fall, side: f64, fallen: f64) -> bool {
        let (reach, feet) = (self.rules.profile.assist.ledge_nudge, self.body.feet().y);
        // One who walks into a shaft means to drop in, so its far side is not caught.
        let highest = fall
            .walked_off
            .map_or(f64::INFINITY, |height| height - 0.01);
        let heights = feet - reach - OPENING_SLACK..(feet + fallen + reach).min(highest);
        reach > 0.0 && self.buttons.steering() == side && self.body.catch_ledge(side, heights)
    }

    /// Lands, having moved up at `speed`, which is negative for a fall.
    pub fn land(&mut self, footing: Footing, speed: f64) {
        self.land_running(footing, -speed);
        self.player.end_flight(Phase::Grounded(footing));
        self.player.released_rope = None;
        self.events.add(Event::Land);
        if let Owner::Spring(index) = footing.owner {
            self.strike_spring(index, speed);
        }
    }
}
