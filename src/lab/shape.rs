//! Working back from the jump that is wanted to the settings that give it.

use crate::file::to_places;
use crate::profile::{Curve, Profile, SETTINGS};
use crate::sim::jump::SINE_RISE_SHARE;
use crate::tick::{DT, TICK_RATE};

/// As fine as a setting needs to be, and still short in a file.
pub fn four_decimals(value: f64) -> f64 {
    to_places(value, 4)
}

/// The profile with its curve set to peak `apex` tiles up after `rise_ticks`, as far as the
/// settings' limits allow. For the impulse curve that changes the fall too, as they share
/// `gravity`.
pub fn shaped(profile: &Profile, apex: f64, rise_ticks: u32) -> Profile {
    let mut shaped = profile.clone();
    let (jump, n) = (&mut shaped.jump, f64::from(rise_ticks.max(1)));
    // A little short of the tick, so that rounding cannot push the peak to the next one.
    let time = (n - 0.1) * DT;
    let takes_n_ticks = |time: f64| (time / DT - 1e-9).ceil() == n;
    match jump.curve {
        Curve::Sine if takes_n_ticks(jump.animation * SINE_RISE_SHARE + 1e-6) => jump.height = apex,
        Curve::Parabola if takes_n_ticks(jump.time_to_apex) => jump.height = apex,
        Curve::Sine => {
            (jump.height, jump.animation) = (apex, four_decimals(time / SINE_RISE_SHARE))
        }
        Curve::Parabola => (jump.height, jump.time_to_apex) = (apex, four_decimals(time)),
        Curve::Impulse => {
            // After k ticks the lift has lost growth × k(k+1)/2. Let it run out halfway through
            // tick n+1.
            let lift_in_growths = (n + 1.0) * (n + 1.0) / 2.0;
            let growth = apex / (n * lift_in_growths - n * (n + 1.0) * (n + 2.0) / 6.0);
            jump.impulse = growth * lift_in_growths;
            jump.gravity = 2.0 * growth * f64::from(TICK_RATE * TICK_RATE);
        }
    }
    for setting in SETTINGS
        .iter()
        .filter(|setting| !setting.limits.allow((setting.get)(&shaped)))
        .collect::<Vec<_>>()
    {
        let allowed = (setting.get)(&shaped).clamp(setting.limits.least, setting.limits.most);
        (setting.set)(&mut shaped, allowed);
    }
    shaped
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Measurements;

    #[test]
    fn every_curve_gives_the_apex_and_rise_time_asked_for() {
        for curve in Curve::ALL {
            for (apex, rise_ticks) in [(0.5, 3), (3.0, 20), (4.25, 33), (12.0, 90)] {
                let mut profile = Profile::default();
                profile.jump.curve = curve;
                let measured = Measurements::of(&shaped(&profile, apex, rise_ticks)).unwrap();
                assert_eq!((measured.apex, measured.rise_ticks), (apex, rise_ticks), "{curve:?}");
            }
        }
    }
}
