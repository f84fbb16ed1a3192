//! The body in a vector field, by Euler's method: each tick adds push × dt to its velocity.

use super::Buttons;
use super::state::Phase;
use super::tick::Tick;
use crate::collision::centre_of;
use crate::geometry::{Bounds, Vector};

/// A field speeds nothing up past this, in tiles a second.
const TOP_SPEED: f64 = 40.0;
/// The ground takes this share of a wind's speed from the body each second.
const GROUND_DRAG: f64 = 4.0;
/// A downdraught raises the top falling speed by its acceleration times this many seconds.
const DOWNDRAUGHT_TIME: f64 = 0.25;

/// An updraught too weak to lift the body leaves a launch at least this share of its gravity.
const LEAST_GRAVITY_SHARE: f64 = 0.25;

/// Adds `by` to `speed`, up to [`TOP_SPEED`]. A speed that is already above that is not cut back.
fn accelerated(speed: f64, by: f64) -> f64 {
    (speed + by).clamp(speed.min(-TOP_SPEED), speed.max(TOP_SPEED))
}

impl Tick<'_> {
    pub fn apply_fields(&mut self) {
        let fields = &self.rules.level.fields;
        if fields.is_empty() {
            return;
        }
        let centre = Bounds::of([centre_of(self.body.feet())]);
        let mut push = Vector::zeros();
        self.meter()
            .each_near(fields, &centre, |_, field| push += field.push);
        self.field_push = push;
        self.blow_sideways();
    }

    /// The wind's speed is kept apart from the body's own, or steering would cancel it.
    fn blow_sideways(&mut self) {
        let push = self.field_push.x;
        let dt = self.rules.dt;
        let player = &mut *self.player;
        match player.phase {
            // Out of the wind, what it gave is the runner's own speed, to keep or to brake.
            Phase::Grounded(_) if push == 0.0 => player.set_run(player.run + player.drift),
            Phase::Grounded(_) => {
                player.drift = accelerated(player.drift, (push - GROUND_DRAG * player.drift) * dt);
            }
            // A swing feels the wind along with gravity.
            Phase::OnRope(_) => {}
            _ => player.drift = accelerated(player.drift, push * dt),
        }
    }

    /// Whether the fields push up harder than gravity pulls, and Down is not held. Gravity is the
    /// profile's, so one updraught may lift a floaty jump and not a heavy one.
    pub fn is_lifted_by_field(&self) -> bool {
        self.field_push.y > self.rules.profile.jump.fall_gravity()
            && !self.buttons.holds(Buttons::DOWN)
    }

    pub fn lift_off_in_updraught(&mut self) {
        if self.is_lifted_by_field() && self.player.footing().is_some() {
            self.player.phase = Phase::Launched(0.0);
            self.player.coyote = Some(0);
        }
    }

    /// The upward `speed` of a launched body one tick later, under gravity and the fields.
    pub fn next_launch_speed(&self, speed: f64) -> f64 {
        let gravity = self.rules.profile.jump.launch_gravity;
        match self.field_push.y {
            0.0 => speed - gravity * self.rules.dt,
            push if self.is_lifted_by_field() => accelerated(
                speed,
                (push - self.rules.profile.jump.fall_gravity()) * self.rules.dt,
            ),
            push => speed - (gravity - push).max(gravity * LEAST_GRAVITY_SHARE) * self.rules.dt,
        }
    }

    /// A jump's extra upward `speed`, after one tick of the fields' push.
    pub fn with_field_lift(&self, speed: f64) -> f64 {
        accelerated(speed, self.field_push.y * self.rules.dt)
    }

    pub fn fastest_fall(&self) -> f64 {
        self.rules.profile.jump.max_fall_speed - self.field_push.y.min(0.0) * DOWNDRAUGHT_TIME
    }
}
