//! The times to beat, and the routes that they come from.

use super::budget::Budget;
use super::difficulty::{self, Difficulty, Manner, Moment};
use super::fastest::{corridor, fastest};
use super::survey::Survey;
use crate::sim::{Inputs, State};
use crate::tick::TICK_RATE;

/// No window of the route that sets gold is narrower than this.
const GOLD_WINDOW: u32 = 4;
/// Each leg is rated alone, and may be tighter in the whole. So more is asked of each try at it.
const TRIES: [u32; 3] = [GOLD_WINDOW, 6, 9];
/// How many tiles from par that route may stray, at first and if none is found so.
const LEASHES: [i32; 2] = [4, 8];

#[derive(Clone, Debug, PartialEq)]
pub struct MedalRoutes {
    /// The fastest found.
    pub par: Inputs,
    /// The fastest found that a person can play, or else the steady one.
    pub gold: Inputs,
    /// The most forgiving.
    pub steady: Inputs,
}

impl From<[Inputs; 3]> for MedalRoutes {
    fn from([par, gold, steady]: [Inputs; 3]) -> Self {
        Self { par, gold, steady }
    }
}

impl MedalRoutes {
    /// `route` is any that reaches the goal.
    pub(super) fn find(survey: &Survey, start: &State, route: &Inputs, budget: Budget) -> Self {
        let at = |manner: Manner, route: &Inputs, share| {
            difficulty::best_way(survey, start, route, manner, budget.part(share))
        };
        let quicker = |a: &Inputs, b: &Inputs| if b.ticks() < a.ticks() { b } else { a }.clone();
        let steady = at(Manner::Careful, route, 1.0).unwrap_or_else(|| route.clone());
        let par = fastest(survey, start, quicker(route, &steady), budget.part(0.5));

        let is_playable = |it: &Inputs| {
            let rated = Difficulty::of(survey, start, it, budget);
            rated
                .tightest()
                .map(Moment::window)
                .is_none_or(|it| it >= GOLD_WINDOW)
        };
        let corridors = LEASHES.map(|leash| corridor(survey, start, &par, leash, |_| u32::MAX));
        let tries = corridors.iter().flat_map(|it| {
            TRIES.map(|ample| Manner::Brisk {
                ample,
                deadlines: it,
            })
        });
        let brisk = tries.filter_map(|manner| at(manner, &par, 0.7));
        let mut quickest_first = [par.clone()].into_iter().chain(brisk);
        let gold = quickest_first.find(|it| it.ticks() < steady.ticks() && is_playable(it));
        let gold = gold.unwrap_or_else(|| steady.clone());
        Self {
            par: quicker(&par, &gold),
            gold,
            steady,
        }
    }

    /// The most ticks that gold, silver and bronze may take, each a whole number of tenths of a second.
    pub fn times(&self) -> [u32; 3] {
        let tenth = TICK_RATE / 10;
        let [par, gold, steady] = [&self.par, &self.gold, &self.steady].map(Inputs::ticks);
        // A window says that a slip is survived, and not that it costs no time.
        let gold = (gold + gold / 50).max(par.midpoint(steady).min(2 * par));
        [gold, steady + steady / 5, steady * 2].map(|it| it.next_multiple_of(tenth))
    }
}
