//! Every numeric setting, described once for the file reader, the lab's panel and the docs.

use super::{Curve, Profile};
use crate::file::Limits;

#[cfg_attr(
    not(feature = "window"),
    expect(dead_code, reason = "some fields are for sliders")
)]
pub struct Setting {
    /// The table that holds it: `jump`, `run`, `wall` or `assist`.
    pub section: &'static str,
    pub key: &'static str,
    pub unit: Unit,
    /// In tiles and seconds.
    pub limits: Limits,
    /// The part of the limits that the lab's slider covers.
    pub usual: (f64, f64),
    /// The value that turns it off.
    pub off: Option<f64>,
    /// At this value the setting is left out of the hash that ties a best time to its level and
    /// profile. For a new setting it must be the default, or every stored time would stop matching.
    pub unversioned: Option<f64>,
    /// The curves that read it.
    pub curves: &'static [Curve],
    /// False while the move that it tunes is off.
    pub applies: fn(&Profile) -> bool,
    #[cfg_attr(
        all(feature = "window", not(test)),
        expect(dead_code, reason = "a test holds the docs to it")
    )]
    pub help: &'static str,
    /// What the lab multiplies it by to show it, and what it says of it there.
    pub shown_scale: f64,
    pub shown_help: &'static str,
    pub get: fn(&Profile) -> f64,
    pub set: fn(&mut Profile, f64),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Tiles,
    TilesATick,
    Speed,
    Acceleration,
    Seconds,
    Rate,
    Share,
    Count,
}

impl Unit {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Tiles => "tiles",
            Self::TilesATick => "tiles/tick",
            Self::Speed => "tiles/s",
            Self::Acceleration => "tiles/s²",
            Self::Seconds => "s",
            Self::Rate => "1/s",
            Self::Share => "share",
            Self::Count => "count",
        }
    }

    /// What a value is multiplied by in a file that has so many units to a tile.
    pub fn scale(self, units_per_tile: f64) -> f64 {
        match self {
            Self::Tiles | Self::TilesATick | Self::Speed | Self::Acceleration => units_per_tile,
            Self::Seconds | Self::Rate | Self::Share | Self::Count => 1.0,
        }
    }
}

#[cfg(feature = "window")]
impl Profile {
    /// With every setting brought within its limits.
    pub(crate) fn within_limits(mut self) -> Self {
        for setting in &SETTINGS {
            let value = (setting.get)(&self);
            if !setting.limits.allow(value) {
                (setting.set)(
                    &mut self,
                    value.clamp(setting.limits.least, setting.limits.most),
                );
            }
        }
        self
    }
}

impl Setting {
    const fn off_at(self, off: f64) -> Self {
        Self {
            off: Some(off),
            unversioned: Some(off),
            limits: Limits {
                allows_infinity: off.is_infinite(),
                ..self.limits
            },
            ..self
        }
    }

    const fn unversioned_at(self, value: f64) -> Self {
        Self {
            unversioned: Some(value),
            ..self
        }
    }

    /// Also allows `inf`, for a limit that can be lifted altogether.
    const fn or_inf(self) -> Self {
        Self {
            limits: Limits {
                allows_infinity: true,
                ..self.limits
            },
            ..self
        }
    }

    const fn shown_as(self, shown_scale: f64, shown_help: &'static str) -> Self {
        Self {
            shown_scale,
            shown_help,
            ..self
        }
    }

    const fn only_if(self, applies: fn(&Profile) -> bool) -> Self {
        Self { applies, ..self }
    }

    const fn only_for(self, curves: &'static [Curve]) -> Self {
        Self { curves, ..self }
    }
}

/// `section.key in unit, limits, usual range, help`
macro_rules! setting {
    ($section:ident.$key:ident in $unit:ident, $limits:expr, $usual:expr, $help:literal) => {
        Setting {
            section: stringify!($section),
            key: stringify!($key),
            unit: Unit::$unit,
            limits: Limits::new(*$limits.start(), *$limits.end()),
            usual: (*$usual.start(), *$usual.end()),
            off: None,
            unversioned: None,
            curves: &Curve::ALL,
            applies: |_| true,
            help: $help,
            shown_scale: 1.0,
            shown_help: $help,
            get: |profile| profile.$section.$key,
            set: |profile, value| profile.$section.$key = value,
        }
    };
}

const INF: f64 = f64::INFINITY;

#[rustfmt::skip]
pub static SETTINGS: [Setting; 31] = [
    setting!(jump.height in Tiles, 0.01..=1000.0, 0.5..=10.0,
        "How high a held jump goes.").only_for(&[Curve::Sine, Curve::Parabola]),
    setting!(jump.animation in Seconds, 0.01..=20.0, 0.1..=2.0,
        "The length of the jump clip. The sine rise lasts 0.55 of it."),
    setting!(jump.impulse in TilesATick, 0.0001..=1000.0, 0.05..=0.8,
        "The lift that a jump starts with. Gravity wears it away.").only_for(&[Curve::Impulse]),
    setting!(jump.time_to_apex in Seconds, 0.01..=20.0, 0.1..=1.2,
        "How long the rise lasts.").only_for(&[Curve::Parabola]),
    setting!(jump.gravity in Acceleration, 0.01..=1e9, 2.0..=600.0,
        "The memo's constant for the fall. The true acceleration is half of it.")
        .shown_as(0.5, "The true acceleration of a fall. A file holds the memo's constant, which is twice this."),
    setting!(jump.safe_height in Tiles, 0.0..=10.0, 0.0..=1.0,
        "A falling body this close to the ground lands at once.").off_at(0.0),
    setting!(jump.max_fall_speed in Speed, 0.01..=1e6, 1.0..=60.0,
        "The fastest that the body falls.").off_at(INF),
    setting!(jump.launch_gravity in Acceleration, 1.0..=1e5, 10.0..=200.0,
        "The true gravity on a rope, and on speed given by a spring, a rope or a lift."),
    setting!(jump.air_jumps in Count, 0.0..=100.0, 0.0..=4.0,
        "How many more jumps can be made before landing.").off_at(0.0),

    setting!(run.speed in Speed, 0.001..=6000.0, 1.0..=25.0,
        "Top speed along x, on the ground and in the air."),
    setting!(run.acceleration in Acceleration, 0.01..=1e9, 5.0..=400.0,
        "How hard the body speeds up on the ground.").off_at(INF),
    setting!(run.braking in Acceleration, 0.0..=1e9, 0.0..=400.0,
        "How hard it slows on the ground with no key held.").off_at(INF),
    setting!(run.turning in Acceleration, 0.01..=1e9, 5.0..=400.0,
        "How hard it slows on the ground with the opposite key held.").off_at(INF),
    setting!(run.air_acceleration in Acceleration, 0.0..=1e9, 0.0..=400.0,
        "How hard it speeds up in the air.").off_at(INF),
    setting!(run.air_braking in Acceleration, 0.0..=1e9, 0.0..=400.0,
        "How hard it slows in the air with no key held.").off_at(INF),
    setting!(run.air_turning in Acceleration, 0.0..=1e9, 0.0..=400.0,
        "How hard it slows in the air with the opposite key held.").off_at(INF),
    setting!(run.slope_pull in Acceleration, 0.0..=1e5, 0.0..=80.0,
        "The gravity by which hills give and take speed. It turns momentum on.").off_at(0.0),
    setting!(run.fade in Rate, 0.0..=50.0, 0.0..=3.0,
        "With momentum, how fast speed above a run dies away.").only_if(|profile| profile.run.slope_pull > 0.0),
    setting!(run.coast_braking in Acceleration, 0.0..=1e9, 0.0..=100.0,
        "With momentum, how hard speed above a run slows with no key held.")
        .off_at(INF).unversioned_at(12.0).only_if(|profile| profile.run.slope_pull > 0.0),

    setting!(wall.slide_speed in Speed, 0.0..=1e6, 0.0..=20.0,
        "The fastest that the body falls while it pushes at a wall.").off_at(0.0).or_inf(),
    setting!(wall.kick_speed in Speed, 0.0..=6000.0, 0.0..=25.0,
        "The speed away from a wall that a jump from it gives.").off_at(0.0),

    setting!(assist.coyote in Seconds, 0.0..=2.0, 0.0..=0.3,
        "How long after walking off a ledge a press still jumps.").off_at(0.0),
    setting!(assist.buffer in Seconds, 0.0..=2.0, 0.0..=0.3,
        "How long a press waits for the body to land.").off_at(0.0),
    setting!(assist.release_cut in Rate, 0.0..=1000.0, 0.0..=60.0,
        "How fast the rise dies away once the button is let go. At 10 it takes 0.1 s.").off_at(0.0),
    setting!(assist.apex_hang in Seconds, 0.0..=2.0, 0.0..=0.4,
        "How long gravity stays weak after the peak, while the button is held.").off_at(0.0),
    setting!(assist.apex_gravity in Share, 0.0..=1.0, 0.0..=1.0,
        "How much of gravity acts during that hang.").off_at(1.0),
    setting!(assist.fast_fall_speed in Speed, 0.0..=1e6, 0.0..=60.0,
        "The speed that holding Down brings a fall to.").off_at(0.0),
    setting!(assist.corner_nudge in Tiles, 0.0..=1.0, 0.0..=0.7,
        "How far a rising body is moved aside to clear a ceiling's corner.").off_at(0.0),
    setting!(assist.ledge_nudge in Tiles, 0.0..=1.0, 0.0..=0.7,
        "How far a jump that just misses a ledge or an opening is moved onto it.").off_at(0.0),
    setting!(assist.platform_carry in Share, 0.0..=2.0, 0.0..=2.0,
        "How much of a platform's speed a jump takes with it.").off_at(0.0),
    setting!(assist.hazard_margin in Share, 0.0..=0.5, 0.0..=0.5,
        "How much smaller the body is to spikes, pendulums and erasers.").off_at(0.0),
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Buttons, Level, Measurements, Simulation};

    #[test]
    fn standard_sets_every_setting_and_the_docs_list_it() {
        for Setting {
            key,
            limits,
            help,
            get,
            ..
        } in &SETTINGS
        {
            assert!(
                crate::profile::PRESETS[0]
                    .1
                    .contains(&format!("\n{key} = ")),
                "{key}"
            );
            let row = include_str!("../../docs/profiles.md")
                .lines()
                .find(|row| row.starts_with(&format!("| `{key}` |")))
                .unwrap();
            let range = Limits {
                allows_infinity: false,
                ..*limits
            };
            assert!(
                row.contains(&format!("| {} | {range} |", get(&Profile::default())))
                    && row.contains(help),
                "{key}"
            );
        }
    }

    #[test]
    #[ignore = "takes seconds; .ci/run runs it"]
    fn no_end_of_any_range_panics_hangs_or_puts_the_body_in_a_wall() {
        let course = Level::parse("", include_str!("../../levels/lab/course.toml")).unwrap();
        for (setting, curve) in SETTINGS
            .iter()
            .flat_map(|setting| setting.curves.iter().map(move |curve| (setting, *curve)))
        {
            for value in [
                setting.limits.least,
                setting.usual.0,
                setting.usual.1,
                setting.limits.most,
            ]
            .into_iter()
            .chain(setting.off)
            {
                let mut profile = Profile::default();
                profile.jump.curve = curve;
                (setting.set)(&mut profile, value);
                assert!(setting.limits.allow(value), "{}", setting.key);
                assert!(Measurements::of(&profile).map_or(true, |jump| jump.apex.is_finite()));
                let rules = Simulation::new(&course, &profile);
                for mut state in course
                    .checkpoints
                    .iter()
                    .map(|feet| rules.start_from(*feet))
                {
                    for tick in 0..150 {
                        rules.step(
                            &mut state,
                            if tick % 40 < 25 {
                                Buttons::RIGHT | Buttons::JUMP
                            } else {
                                Buttons::RIGHT
                            },
                        );
                        let room = course.room_at(state.feet(), state.core.clock);
                        assert!(
                            state.is_dead() || room == Some(state.feet()),
                            "{} = {value}",
                            setting.key
                        );
                    }
                }
            }
        }
    }
}
