//! Whether the body is sliding, gliding or sprinting, as animation and sound need to know. The
//! simulation has no such states.

use crate::profile::Profile;
use crate::sim::Buttons;
use crate::sim::state::{Phase, Player};

/// A profile counts as a glider if its top fall speed, or its average speed over the first third of
/// a second of a fall, is below this. In tiles a second.
const FASTEST_GLIDE: f64 = 6.0;

impl Player {
    pub fn is_sliding(&self, profile: &Profile) -> bool {
        let is_falling = matches!(self.phase, Phase::Falling(_));
        is_falling && profile.wall.slide_speed > 0.0 && self.leans_on_wall(self.held)
    }

    /// It goes on gliding while a field lifts it.
    pub fn is_gliding(&self, profile: &Profile) -> bool {
        let can_glide = profile.jump.max_fall_speed.min(profile.jump.gravity / 6.0) < FASTEST_GLIDE;
        let is_adrift = match self.phase {
            Phase::Falling(_) => true,
            Phase::Launched(speed) => speed > self.velocity.y - 0.2,
            _ => false,
        };
        can_glide && is_adrift && !self.held.holds(Buttons::DOWN) && !self.is_sliding(profile)
    }

    /// How far above its run speed it is, as a share of that speed: 0.5 at half as fast again.
    pub fn excess_speed(&self, profile: &Profile) -> f64 {
        let has_momentum = profile.run.has_momentum();
        if has_momentum {
            (self.run.abs() / profile.run.speed - 1.0).max(0.0)
        } else {
            0.0
        }
    }
}
