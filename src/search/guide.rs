//! A heuristic that learns: it leads a search to new ground, and so out of a dead end that only
//! seems near to a target.
//!
//! As in local search space LRTA*, it is worked out again only round where the search is busy. A
//! level twice as long has twice the dead ends, so working out the whole would take four times as
//! long.

use super::budget::Budget;
use super::dijkstra::dijkstra;
use super::distance_field::DistanceField;
use super::grid::Grid;
use super::heuristic::{Heuristic, Visit};
use crate::geometry::{Bounds, Point};
use crate::level::tiles::{Cell, cell_at};

/// Distance over ground that the search has already covered counts this many times over.
const COVERED_GROUND: u32 = 6;
/// An update takes in this many tiles all round where the search has been busy.
const MARGIN: f64 = 64.0;
/// About the work of updating one cell.
const CELL_WORK: usize = 20;
/// Between two updates, the search does this many times the work of one.
const WORK_BETWEEN: u64 = 4;

pub struct Guide {
    /// The distances to the targets.
    plain: DistanceField,
    /// The same, but as far as the first foothold not yet stood on they count [`COVERED_GROUND`]
    /// times over.
    pub learnt: DistanceField,
    /// Round every node expanded since the search last got nearer. In a dead end it only grows,
    /// until it holds the way out.
    busy: Option<Bounds>,
    /// The least plain distance of any node expanded, and what that was at the last update.
    nearest: f64,
    nearest_before: f64,
    /// The budget spent by the last update, and how many cells it took in.
    updated_at: u64,
    updated_cells: usize,
    /// Whether the body has stood in a new cell since then.
    pub has_stood_anew: bool,
}

impl Guide {
    pub fn new(plain: DistanceField, budget: Budget) -> Self {
        Self {
            updated_at: budget.spent(),
            updated_cells: plain.0.len(),
            has_stood_anew: false,
            learnt: plain.clone(),
            plain,
            busy: None,
            nearest: f64::INFINITY,
            nearest_before: f64::INFINITY,
        }
    }

    pub fn note_expansion(&mut self, feet: Point) {
        let corners = self.busy.iter().flat_map(|busy| [busy.min, busy.max]);
        self.busy = Some(Bounds::of(corners.chain([feet])));
        self.nearest = self.nearest.min(self.plain.distance(feet));
    }

    /// The area to update, if there is something to learn and the search has worked long enough to
    /// pay for it. An update also has to look through all `queued` entries.
    pub fn area_due(&self, visits: &Grid<Visit>, queued: usize, budget: Budget) -> Option<Bounds> {
        let area = self.busy?.padded(MARGIN);
        let cells = visits.count_in(area);
        let has_news = self.has_stood_anew || cells > self.updated_cells;
        let cost = (CELL_WORK * cells + queued) as u64;
        let is_paid_for = budget.spent() > self.updated_at + WORK_BETWEEN * cost;
        (has_news && is_paid_for).then_some(area)
    }

    pub fn update(
        &mut self,
        area: Bounds,
        heuristic: &Heuristic,
        targets: &[Point],
        visits: &Grid<Visit>,
        budget: Budget,
    ) {
        let part = visits.part(area, ());
        // The cells of the border keep their distances, and so stand for all that lies outside.
        let border: Vec<_> = part.border_within(visits).collect();
        let redo = |field: &mut DistanceField, mut sources: Vec<(Cell, u32)>, weight: u32| {
            sources.retain(|(cell, _)| part.contains(*cell));
            sources.extend(border.iter().map(|cell| (*cell, field.0[*cell])));
            let cost = |to, from, (_, dy)| Some(weight * heuristic.step_cost(visits, to, from, dy));
            let distances = dijkstra(&part, &sources, u32::MAX, budget, cost);
            for cell in part.cells() {
                field.0[cell] = distances[cell];
            }
        };
        let ends = targets.iter().map(|at| (visits.clamped(cell_at(*at)), 0));
        redo(&mut self.plain, ends.collect(), 1);
        let new_ground = heuristic.still_to_reach(targets, visits);
        let new_ground = new_ground.map(|cell| (cell, self.plain.0[cell]));
        redo(&mut self.learnt, new_ground.collect(), COVERED_GROUND);

        if self.nearest < self.nearest_before {
            self.busy = None;
        }
        self.nearest_before = self.nearest;
        self.updated_at = budget.spent();
        self.updated_cells = part.len();
        self.has_stood_anew = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::point;
    use crate::search::CancelToken;
    use crate::search::problem::Problem;
    use crate::{Level, Profile, Simulation};

    /// On a floor of that length, of which the first 20 tiles have been stood on: the work of an
    /// update, and how much further the start then seems than the first new ground.
    fn update_on_floor(length: usize) -> (u64, f64) {
        let text = format!(
            "map = '''\nP{}G\n#{}#'''",
            ".".repeat(length),
            "#".repeat(length)
        );
        let level = Level::parse("", &text).unwrap();
        let profile = Profile::default();
        let token = CancelToken::default();
        let budget = Budget::new(&token, u64::MAX);
        let problem = Problem::new(&Simulation::new(&level, &profile), budget);
        let mut guide = Guide::new(problem.to_goal(budget).clone(), budget);
        let mut visits = Grid::over(&level, Visit::Never);
        for x in 0..20 {
            visits[(x, 1)] = Visit::Stood;
        }
        guide.note_expansion(level.start);
        guide.has_stood_anew = true;
        budget.charge(1_000_000_000);

        let area = guide.area_due(&visits, 0, budget).unwrap();
        let before = budget.spent();
        guide.update(area, &problem.heuristic, &level.goals, &visits, budget);
        let [start, new_ground] = [0.5, 21.5].map(|x| guide.learnt.distance(point(x, 1.0)));
        (budget.spent() - before, start - new_ground)
    }

    #[test]
    fn learning_that_ground_is_covered_costs_the_same_in_a_level_of_any_length() {
        let [(short_work, short_gain), (long_work, long_gain)] = [100, 4000].map(update_on_floor);
        assert_eq!(short_work, long_work);
        for gain in [short_gain, long_gain] {
            // Measured from between two cells, the start may seem a tile nearer.
            let tiles = gain / f64::from(COVERED_GROUND);
            assert!((20.0..=21.0).contains(&tiles), "{tiles}");
        }
    }
}
