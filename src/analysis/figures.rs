//! The rows in which `measure` and the lab show a jump's measurements.

use super::measure::Measurements;

/// One row of a table of measurements.
pub(crate) struct Figure {
    pub label: &'static str,
    pub unit: &'static str,
    decimals: usize,
    value: fn(&Measurements) -> Option<f64>,
    /// Whether it is of a move that may be off.
    is_optional: bool,
}

impl Figure {
    pub fn shown(&self, jump: &Measurements) -> String {
        let missing = if self.is_optional { "off" } else { "too far" };
        (self.value)(jump).map_or(missing.into(), |value| format!("{value:.*}", self.decimals))
    }

    pub fn applies_to(&self, jump: &Measurements) -> bool {
        !self.is_optional || (self.value)(jump).is_some()
    }

    const fn optional(self) -> Self {
        Self {
            is_optional: true,
            ..self
        }
    }
}

const fn figure(
    label: &'static str,
    unit: &'static str,
    decimals: usize,
    value: fn(&Measurements) -> Option<f64>,
) -> Figure {
    Figure {
        label,
        unit,
        decimals,
        value,
        is_optional: false,
    }
}

pub(crate) const FIGURES: [Figure; 14] = [
    figure("apex", "tiles", 3, |it| Some(it.apex)),
    figure("rise", "ticks", 0, |it| Some(it.rise_ticks.into())),
    figure("fall", "ticks", 0, |it| Some(it.fall_ticks.into())),
    figure("in the air", "ticks", 0, |it| Some(it.air_ticks.into())),
    figure("tap height", "tiles", 3, |it| Some(it.tap_height)),
    figure("landing speed", "tiles/s", 2, |it| Some(it.landing_speed)),
    figure("true gravity", "tiles/s²", 2, |it| Some(it.true_gravity)),
    figure("widest gap", "tiles", 2, |it| it.widest_gap),
    figure("highest ledge", "tiles", 2, |it| it.highest_ledge),
    figure("time to full speed", "s", 3, |it| it.time_to_full_speed),
    figure("stopping distance", "tiles", 3, |it| it.stopping_distance),
    figure("hill speed", "tiles/s", 2, |it| it.hill_speed).optional(),
    figure("widest shaft", "tiles", 2, |it| it.widest_shaft).optional(),
    figure("with air jumps", "tiles", 3, |it| it.air_jump_apex).optional(),
];
