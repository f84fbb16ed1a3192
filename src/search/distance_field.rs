//! Rough distances to some targets, as the heuristic gives them.

use super::grid::Grid;
use crate::collision::centre_of;
use crate::geometry::{Point, vector};
use crate::level::tiles::{cell_at, middle_of};

/// Distances are whole numbers, with this many to a tile of open ground.
pub const TILE: u32 = 10;

/// The distance from each cell to the nearest of some targets.
#[derive(Clone)]
pub struct DistanceField(pub Grid<u32>);

impl DistanceField {
    /// About how many tiles of running it is to the nearest target.
    pub fn distance(&self, feet: Point) -> f64 {
        let centre = centre_of(feet);
        let (x, y) = cell_at(centre - vector(0.5, 0.5));
        let through = |cell| {
            let cell = self.0.clamped(cell);
            let offset = middle_of(cell) - centre;
            f64::from(self.0[cell]) / f64::from(TILE) + offset.x.abs() + offset.y.abs() * 0.7
        };
        [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
            .map(through)
            .into_iter()
            .fold(f64::MAX, f64::min)
    }

    /// Which way along x the targets lie: 1, -1, or 0 if that is not clear.
    pub fn heading(&self, feet: Point) -> i8 {
        let (x, y) = self.0.cell_of(feet);
        let gain = |side: i32| {
            self.0
                .get((x + side, y))
                .is_some_and(|distance| *distance < self.0[(x, y)])
        };
        i8::from(gain(1)) - i8::from(gain(-1))
    }
}
