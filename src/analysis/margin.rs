//! A weaker jump, to show that a level has slack.

use super::measure::{apex_of, bisect};
use crate::level::Level;
use crate::profile::{Curve, Profile};

/// The profile with its measured apex lower and its run slower, each by the share `margin`.
pub fn weakened(profile: &Profile, margin: f64) -> Profile {
    let mut weak = profile.clone();
    weak.run.speed *= 1.0 - margin;
    match profile.jump.curve {
        _ if margin == 0.0 => {}
        Curve::Sine | Curve::Parabola => weak.jump.height *= 1.0 - margin,
        Curve::Impulse => {
            // This curve has no height setting, so the impulse for the lower apex is searched for.
            let apex = apex_of(profile) * (1.0 - margin);
            let impulse = profile.jump.impulse;
            weak.jump.impulse = bisect(0.0, impulse, impulse * 1e-9, |impulse| {
                let mut trial = profile.clone();
                trial.jump.impulse = impulse;
                apex_of(&trial) <= apex
            });
        }
    }
    weak
}

/// Weakens the jump that each pen gives.
pub fn weaken_pens(level: &mut Level, margin: f64) {
    for pen in level.pens.iter_mut() {
        pen.profile = weakened(&pen.profile, margin);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_margin_lowers_the_measured_apex_of_every_preset() {
        for profile in Profile::preset_names().map(|name| Profile::preset(name).unwrap()) {
            let weak = weakened(&profile, 0.1);
            assert!(
                (apex_of(&weak) / apex_of(&profile) - 0.9).abs() < 1e-6,
                "{}",
                profile.name
            );
            assert_eq!(weak.run.speed, profile.run.speed * 0.9);
        }
    }
}
