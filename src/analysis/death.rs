//! What a body died of.

use crate::collision::{EXTENT, centre_of};
use crate::geometry::Bounds;
use crate::sim::{Simulation, State};
use crate::tick::DT;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    Fall,
    Spikes,
    Pendulum,
    Eraser,
    Crushed,
}

impl Cause {
    /// What killed a body that has just died, inferred from what is near it.
    pub fn of(rules: &Simulation, state: &State) -> Self {
        let level = rules.level;
        let core = &state.core;
        let feet = state.feet();
        // It died somewhere along the last tick's move.
        let before = feet - core.player.velocity * DT;
        let body = Bounds::between(centre_of(before), centre_of(feet)).grown(EXTENT);
        let near = body.padded(0.3);
        let mut tips = level
            .pendulums
            .iter()
            .map(|pendulum| Bounds::of([pendulum.tip_at(core.clock)]).padded(pendulum.radius));
        let mut erasers = level
            .erasers
            .iter()
            .map(|eraser| eraser.block_at(core.clock.into(), core.chase));
        if feet.y < -1.0 {
            Self::Fall
        } else if tips.any(|tip| tip.overlaps(&near)) {
            Self::Pendulum
        } else if erasers.any(|block| block.overlaps(&near)) {
            Self::Eraser
        } else if level.is_deadly(&body) {
            Self::Spikes
        } else {
            Self::Crushed
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Fall => "fall",
            Self::Spikes => "spikes",
            Self::Pendulum => "pendulum",
            Self::Eraser => "eraser",
            Self::Crushed => "crushed",
        }
    }
}
