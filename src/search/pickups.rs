//! Which stars and checkpoints can be reached?

use super::budget::Budget;
use super::closed::ClosedSet;
use super::explore::Exploration;
use super::findings::Findings;
use super::frontier::Frontier;
use super::graph::Progress;
use crate::geometry::{Bounds, Point, Vector};

/// Each pickup is first looked for near itself, so that the work grows only in step with the level.
/// These are the tries: how many running jumps from it to search, and for how many ticks. The area
/// widens before the search deepens, as a hard star more often needs a long run-up than fine play.
const LOCAL_TRIES: [(f64, u64); 6] = [
    (1.5, 100_000),
    (3.0, 200_000),
    (6.0, 400_000),
    (12.0, 800_000),
    (3.0, 1_000_000),
    (6.0, 3_000_000),
];
/// A running jump is taken to go at least this many tiles.
const SHORTEST_LEAP: f64 = 4.0;

impl Exploration<'_> {
    /// Gives [`Progress::Growing`] if every star and checkpoint has been reached.
    pub fn find_pickups(&mut self, budget: Budget) -> Progress {
        for at in self.missed_pickups() {
            let known = self.graph.nodes.len();
            for (leaps, ticks) in LOCAL_TRIES {
                self.search_near(at, leaps, budget.at_most(ticks));
            }
            self.graph.forget_nodes_from(known);
        }
        loop {
            let missed = self.missed_pickups();
            let count = missed.len();
            if count == 0 {
                return Progress::Growing;
            }
            self.head_for(missed, budget);
            let progress = self.grow_until(budget, |this| this.missed_pickups().len() < count);
            if progress != Progress::Growing {
                return progress;
            }
        }
    }

    /// Looks for the pickup `at` within so many running jumps of it, from every node that is there.
    fn search_near(&mut self, at: Point, leaps: f64, budget: Budget) {
        if budget.is_spent() || !self.missed_pickups().contains(&at) {
            return;
        }
        let problem = self.graph.problem;
        let reach = leaps * problem.heuristic.leap.max(SHORTEST_LEAP);
        let mut local = Frontier::within(problem, Bounds::around(at, Vector::repeat(reach)));
        local.known_stars = self.stars;
        local.wants_goal = false;

        // The ground there is searched afresh, whatever the main frontier has closed.
        let fresh = ClosedSet::new(problem.reopen_ticks);
        let main_closed = std::mem::replace(&mut self.graph.closed, fresh);
        let main_boardings = std::mem::take(&mut self.graph.boardings);
        self.graph.enqueue_all_within(&mut local, budget);
        local.aim(problem, &self.graph.nodes, vec![at], budget);

        while self.graph.extend(&mut local, budget) == Progress::Growing {
            self.handle_discoveries(Some(&mut local), budget);
            if !self.missed_pickups().contains(&at) {
                break;
            }
        }
        self.graph.closed = main_closed;
        self.graph.boardings = main_boardings;
    }

    fn missed_pickups(&self) -> Vec<Point> {
        let level = self.graph.problem.rules.level;
        let stars =
            (level.stars.iter().enumerate()).filter(|(index, _)| !self.stars.contains(*index));
        let checkpoints = (level.checkpoints.iter().enumerate())
            .filter(|(index, _)| self.graph.checkpoints[*index].is_empty());
        stars.chain(checkpoints).map(|(_, at)| *at).collect()
    }

    pub fn report_pickups(&self, findings: &mut Findings) {
        let stars = 0..self.graph.problem.rules.level.stars.len();
        findings.stars = stars.map(|index| self.stars.contains(index)).collect();
        findings.checkpoints = self
            .graph
            .checkpoints
            .iter()
            .map(|touches| !touches.is_empty())
            .collect();
        findings.visits = self.frontier.visits.clone();
    }
}
