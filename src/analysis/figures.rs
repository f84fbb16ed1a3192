//! The rows in which `measure` and the lab show a jump's measurements.

use super::measure::Measurements;

/// One row of a table of measurements.
pub(crate) struct Figure {
    pub label: &'static str,
    pub unit: &'static str,
    decimals: usize,
    value: fn(&Measurements) -> Option<f64>,
    /// Whether it measures a move that a profile may turn off, such as wall jumps.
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
    figure("apex", "tiles", 3, |jump| Some(jump.apex)),
    figure("rise", "ticks", 0, |jump| Some(jump.rise_ticks.into())),
    figure("fall", "ticks", 0, |jump| Some(jump.fall_ticks.into())),
    figure("in the air", "ticks", 0, |jump| Some(jump.air_ticks.into())),
    figure("tap height", "tiles", 3, |jump| Some(jump.tap_height)),
    figure("landing speed", "tiles/s", 2, |jump| {
        Some(jump.landing_speed)
    }),
    figure("true gravity", "tiles/s²", 2, |jump| {
        Some(jump.true_gravity)
    }),
    figure("widest gap", "tiles", 2, |jump| jump.widest_gap),
    figure("highest ledge", "tiles", 2, |jump| jump.highest_ledge),
    figure("time to full speed", "s", 3, |jump| jump.time_to_full_speed),
    figure("stopping distance", "tiles", 3, |jump| {
        jump.stopping_distance
    }),
    figure("hill speed", "tiles/s", 2, |jump| jump.hill_speed).optional(),
    figure("widest shaft", "tiles", 2, |jump| jump.widest_shaft).optional(),
    figure("with air jumps", "tiles", 3, |jump| jump.air_jump_apex).optional(),
];
