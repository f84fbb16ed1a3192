//! Which way the goal lies from a place, by the rough distance that guides the search.

use super::budget::{Budget, CancelToken};
use super::grid::Grid;
use super::heuristic::{Heuristic, Visit};
use crate::geometry::{Point, vector};
use crate::sim::Simulation;

/// Finding distances over more cells than this would hold up a frame, so straight lines are used.
const MOST_CELLS: f64 = 40_000.0;

/// For each of the `places`, -1 for left and 1 for right.
pub fn headings(rules: &Simulation, places: &[Point]) -> Vec<f64> {
    let level = rules.level;
    let token = CancelToken::default();
    let budget = Budget::new(&token, u64::MAX);
    let field = (level.blueprint.tiles.size().product() < MOST_CELLS).then(|| {
        Heuristic::new(rules, budget).towards(
            &level.goals,
            &Grid::over(level, Visit::Never),
            budget,
        )
    });
    let distance = |at: Point| match &field {
        Some(field) => field.distance(at),
        None => level
            .goals
            .iter()
            .map(|goal| (goal - at).norm())
            .fold(f64::MAX, f64::min),
    };
    let heading = |at: &Point| {
        let [left, right] = [-1.0, 1.0].map(|side| distance(at + vector(side, 0.0)));
        if left < right { -1.0 } else { 1.0 }
    };
    places.iter().map(heading).collect()
}
