//! The simulation stops at the goal, even in mid-air, so the drawn hero drops to the ground by
//! itself.

use crate::level::Level;
use crate::sim::State;
use crate::tick::DT;

/// Over a longer drop than this, the hero stays in the air.
const LONGEST_DROP_TILES: f64 = 6.0;
/// In tiles a second squared.
const GRAVITY: f64 = 45.0;

#[derive(Clone, Copy)]
pub struct FinishDrop {
    /// How far the hero has come down, in tiles.
    pub dropped: f64,
    /// How far there is to come down in all.
    height: f64,
    /// In tiles a second.
    speed: f64,
}

impl FinishDrop {
    pub fn new(level: &Level, state: &State) -> Self {
        let feet = state.feet();
        // A hit's time is a share of the sweep, which ends one tile below the page.
        let sweep_length = feet.y.max(0.0) + 1.0;
        let height = level
            .ground_below(feet, state.core.clock)
            .map(|ground| ground.time * sweep_length)
            .filter(|height| *height < LONGEST_DROP_TILES)
            .unwrap_or(0.0);
        Self {
            dropped: 0.0,
            height,
            speed: 0.0,
        }
    }

    pub fn tick(&mut self) {
        self.speed += GRAVITY * DT;
        self.dropped = (self.dropped + self.speed * DT).min(self.height);
    }
}
