//! A jump's height and times, and solving for the settings that give them.

use crate::analysis::measure::{Measurements, bisect};
use crate::file::to_places;
use crate::profile::{Curve, Profile};
use crate::sim::jump::{SINE_RISE_SHARE, drop_growth, rise_time};
use crate::tick::{DT, TICK_RATE, seconds, ticks_at};

/// A `max_fall_speed` under this many times the fall's mean speed is raised. It would hold for
/// nearly all of the fall, and gravity could then do little to change the fall's time.
const LEAST_CAP_RATIO: f64 = 1.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    /// The height, in tiles.
    pub apex: f64,
    /// Seconds to the apex.
    pub rise: f64,
    /// The rise's time divided by the fall's, which includes any hang at the apex.
    pub fall_ratio: f64,
}

/// As fine as a setting needs to be, and still short in a file.
pub fn four_decimals(value: f64) -> f64 {
    to_places(value, 4)
}

/// The seconds that a held jump takes to come down from `apex`, to a part of a tick.
fn fall_time(profile: &Profile, apex: f64) -> f64 {
    let jump = &profile.jump;
    let hang_ticks = ticks_at(f64::from(TICK_RATE), profile.assist.apex_hang);
    // The impulse curve stays put for a tick before it falls.
    let pause = f64::from(jump.curve == Curve::Impulse);
    let mut height = apex;
    let mut drop = 0.0;
    for tick in 0..u16::MAX {
        let share = if tick < hang_ticks {
            profile.assist.apex_gravity
        } else {
            1.0
        };
        drop = (drop + drop_growth(jump, DT) * share).min(jump.max_fall_speed * DT);
        height -= drop;
        if height <= 0.0 {
            // Take off the part of the last tick that was spent below the ground.
            let ticks = f64::from(tick + 1) + height / drop;
            return (pause + ticks) * DT;
        }
    }
    (pause + f64::from(u16::MAX)) * DT
}

impl Shape {
    /// `measured` lags a moment behind the profile, so it is used only for the impulse curve, whose
    /// settings do not state its height and time.
    pub fn of(profile: &Profile, measured: &Measurements) -> Self {
        let (apex, rise) = match rise_time(&profile.jump) {
            Some(rise) => (profile.jump.height, rise),
            None => (measured.apex, seconds(measured.rise_ticks)),
        };
        Self {
            apex,
            rise,
            fall_ratio: rise / fall_time(profile, apex),
        }
    }

    /// With these seconds up and down.
    pub fn timed(self, rise: f64, fall: f64) -> Self {
        Self {
            rise,
            fall_ratio: rise / fall,
            ..self
        }
    }

    pub fn fall(&self) -> f64 {
        self.rise / self.fall_ratio
    }

    /// The profile with this shape, as far as the settings' limits allow. The impulse curve's rise
    /// and fall share `gravity`, so only its cap can change the fall, and only to a slower one.
    pub fn applied_to(&self, profile: &Profile) -> Profile {
        let mut shaped = profile.clone();
        let jump = &mut shaped.jump;
        // Rounding up could put the peak a tick later.
        let rounded_down = |time: f64| (time * 1e4 + 1e-6).floor() / 1e4;
        match jump.curve {
            Curve::Sine => jump.animation = rounded_down(self.rise / SINE_RISE_SHARE),
            Curve::Parabola => jump.time_to_apex = rounded_down(self.rise),
            Curve::Impulse => {
                // After k ticks the lift has lost growth × k(k+1)/2. Let it run out halfway through
                // tick n+1.
                let n = (self.rise / DT).round().max(1.0);
                let lift_in_growths = (n + 1.0) * (n + 1.0) / 2.0;
                let growth = self.apex / (n * lift_in_growths - n * (n + 1.0) * (n + 2.0) / 6.0);
                jump.impulse = growth * lift_in_growths;
                jump.gravity = 2.0 * growth / (DT * DT);
            }
        }
        let mean_speed = self.apex / self.fall();
        if jump.curve == Curve::Impulse {
            // If no cap in the range makes the fall quick enough, it is left uncapped.
            let cap = self.solve(&shaped, 8.0 * mean_speed, |profile, cap| {
                profile.jump.max_fall_speed = cap
            });
            shaped.jump.max_fall_speed = if cap < 7.9 * mean_speed {
                cap
            } else {
                f64::INFINITY
            };
        } else {
            jump.height = self.apex;
            if jump.max_fall_speed < LEAST_CAP_RATIO * mean_speed {
                jump.max_fall_speed = (2.0 * mean_speed).ceil();
            }
            shaped.jump.gravity = self.solve(&shaped, 1e6, |profile, gravity| {
                profile.jump.gravity = gravity
            });
        }
        shaped.within_limits()
    }

    /// The least value of a setting, up to `most`, with which the fall is quick enough.
    fn solve(&self, profile: &Profile, most: f64, set: fn(&mut Profile, f64)) -> f64 {
        let is_too_slow = |value| {
            let mut trial = profile.clone();
            set(&mut trial, value);
            fall_time(&trial, self.apex) > self.fall()
        };
        four_decimals(bisect(0.01, most, 1e-5, is_too_slow) + 1e-4)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_curve_gives_the_shape_asked_for() {
        for curve in Curve::ALL {
            for (apex, rise_ticks, fall_ticks) in [
                (3.5, 21, 14),
                (3.0, 10, 80),
                (4.25, 33, 12),
                (12.0, 90, 150),
            ] {
                let mut profile = Profile::default();
                profile.jump.curve = curve;
                let fall_ratio = f64::from(rise_ticks) / f64::from(fall_ticks);
                let shaped = Shape {
                    apex,
                    rise: seconds(rise_ticks),
                    fall_ratio,
                }
                .applied_to(&profile);
                let measured = Measurements::of(&shaped).unwrap();
                assert_eq!(
                    (measured.apex, measured.rise_ticks),
                    (apex, rise_ticks),
                    "{curve:?}"
                );
                if curve != Curve::Impulse || fall_ratio < 0.2 {
                    assert_eq!(measured.fall_ticks, fall_ticks, "{curve:?}");
                    assert!((Shape::of(&shaped, &measured).fall_ratio - fall_ratio).abs() < 1e-3);
                }
            }
        }
    }
}
