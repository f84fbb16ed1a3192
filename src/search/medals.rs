//! The times to beat, and the routes that they come from.

use super::budget::Budget;
use super::fastest::fastest;
use super::playtest::Playtesters;
use super::problem::Problem;
use crate::sim::{Inputs, State};
use crate::tick::TICK_RATE;

#[derive(Clone, Debug, PartialEq)]
pub struct MedalRoutes {
    /// The fastest found.
    pub par: Inputs,
    /// A good run by a simulated expert.
    pub gold: Inputs,
    /// A simulated regular's usual run with no death.
    pub steady: Inputs,
}

impl From<[Inputs; 3]> for MedalRoutes {
    fn from([par, gold, steady]: [Inputs; 3]) -> Self {
        Self { par, gold, steady }
    }
}

impl MedalRoutes {
    /// `route` is any that reaches the goal, and stands in for a run that the players cannot make.
    /// The search for par gets at most `par_ticks` of the budget.
    pub(super) fn find(
        problem: &Problem,
        start: &State,
        route: Inputs,
        testers: Playtesters,
        budget: Budget,
        par_ticks: u64,
    ) -> Self {
        let quicker = |a: &Inputs, b: &Inputs| if b.ticks() < a.ticks() { b } else { a }.clone();
        let steady = testers.steady_run(budget).unwrap_or_else(|| route.clone());
        let shortened = |route: Inputs| {
            let budget = budget.part(0.5).at_most(par_ticks);
            fastest(problem, start, route, budget)
        };
        let mut par = shortened(quicker(&route, &steady));
        let gold = match testers.gold_run(&par, budget) {
            Some(gold) => quicker(&steady, &gold),
            None => steady.clone(),
        };
        if gold.ticks() <= par.ticks() {
            // The experts have found a better way than the search had.
            par = shortened(gold.clone());
        }
        Self { par, gold, steady }
    }

    /// The most ticks that gold, silver and bronze may take, each a whole number of tenths of a
    /// second.
    pub fn times(&self) -> [u32; 3] {
        let tenth = TICK_RATE / 10;
        let [par, gold, steady] = [&self.par, &self.gold, &self.steady].map(Inputs::ticks);
        // Gold is never so near to par that only a flawless run would win it.
        let gold = (gold + gold / 50).max(par.midpoint(steady).min(2 * par));
        [gold, steady + steady / 5, steady * 2].map(|ticks| ticks.next_multiple_of(tenth))
    }
}
