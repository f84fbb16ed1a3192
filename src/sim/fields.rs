//! The body in a vector field, by Euler's method: each tick adds push × dt to its velocity.

use super::state::Phase;
use super::tick::Tick;
use crate::collision::centre_of;
use crate::geometry::{Bounds, Vector};
use crate::sim::Buttons;

/// A field speeds nothing up past this, in tiles a second.
const TOP_SPEED: f64 = 40.0;
/// The ground takes this share of a wind's speed from the body each second.
const GROUND_DRAG: f64 = 4.0;
/// A downdraught raises the fastest fall by what it gives in this many seconds.
const DOWNDRAUGHT: f64 = 0.25;

fn hastened(speed: f64, by: f64) -> f64 {
    (speed + by).clamp(speed.min(-TOP_SPEED), speed.max(TOP_SPEED))
}

impl Tick<'_> {
    pub fn feel_fields(&mut self) {
        let (fields, mut push) = (&self.rules.level.fields, Vector::zeros());
        if !fields.is_empty() {
            let centre = Bounds::of([centre_of(self.body.feet())]);
            self.meter()
                .each_near(fields, &centre, |_, field| push += field.push);
            self.push = push;
            self.blow_sideways();
        }
    }

    /// The wind's speed is kept apart from the body's own, or steering would cancel it.
    fn blow_sideways(&mut self) {
        let (push, dt) = (self.push.x, self.rules.dt);
        let player = &mut *self.player;
        match player.phase {
            // Out of the wind, what it gave is the runner's own speed, to keep or to brake.
            Phase::Grounded(_) if push == 0.0 => player.set_run(player.run + player.drift),
            Phase::Grounded(_) => {
                player.drift = hastened(player.drift, (push - GROUND_DRAG * player.drift) * dt);
            }
            // A swing feels the wind along with gravity.
            Phase::OnRope(_) => {}
            _ => player.drift = hastened(player.drift, push * dt),
        }
    }

    /// Whether the field outweighs the body. So one updraught may lift a glider and no other.
    pub fn is_lifted(&self) -> bool {
        self.push.y > self.rules.profile.jump.fall_gravity() && !self.buttons.holds(Buttons::DOWN)
    }

    pub fn lift_off(&mut self) {
        if self.is_lifted() && self.player.footing().is_some() {
            self.player.phase = Phase::Launched(0.0);
            self.player.coyote = Some(0);
        }
    }

    /// What becomes in a tick of an upward `speed` that no jump's curve governs.
    pub fn coasted(&self, speed: f64) -> f64 {
        let gravity = self.rules.profile.jump.launch_gravity;
        match self.push.y {
            0.0 => speed - gravity * self.rules.dt,
            push if self.is_lifted() => hastened(
                speed,
                (push - self.rules.profile.jump.fall_gravity()) * self.rules.dt,
            ),
            push => speed - (gravity - push).max(gravity / 4.0) * self.rules.dt,
        }
    }

    /// What a field adds in a tick to the upward speed of a jump.
    pub fn blown_up(&self, speed: f64) -> f64 {
        hastened(speed, self.push.y * self.rules.dt)
    }

    pub fn fastest_fall(&self) -> f64 {
        self.rules.profile.jump.max_fall_speed - self.push.y.min(0.0) * DOWNDRAUGHT
    }
}
