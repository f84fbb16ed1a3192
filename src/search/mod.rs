//! Questions about a level, answered by playing it through the real step function.
//!
//! The route search is a hybrid A*: its nodes are exact states, but it keeps only the best few of
//! each class of similar ones. That makes it finish, but also means that it can miss a route, so it
//! never claims that there is none.
//!
//! - `questions` asks everything in turn. Start reading there.
//! - The questions are `explore` (a route, and each pickup), `traps`, `checkpoints`, `tour` (the
//!   stars), `fastest`, `medals` and `playtest`.
//! - The A* itself is a `graph` of `node`s, an open list (`frontier`), a `closed` set of `class`es,
//!   and a `heuristic`. `grow` is its main loop.
//! - To `expand` a node is to play a `rollout` for each of its `actions`. `timing`, `approach` and
//!   `boarding` retry a rollout at other times, to get past or onto a machine.
//!
//! Two words are used throughout. *Work* is the unit of the `budget`. A tick is *timed* if its
//! outcome could depend on the clock, as the body is within the range of a moving machine.

mod actions;
mod approach;
mod boarding;
mod budget;
mod checkpoints;
mod class;
mod closed;
mod dijkstra;
mod expand;
mod explore;
mod fastest;
mod findings;
mod frontier;
mod graph;
pub(crate) mod grid;
mod grow;
#[cfg(feature = "window")]
mod heading;
mod heuristic;
mod medals;
mod node;
mod packed;
mod play_rollout;
pub(crate) mod playtest;
mod problem;
mod questions;
mod rollout;
mod simplify;
mod timing;
mod tour;
mod traps;
mod waits;

pub(crate) use budget::CancelToken;
pub use findings::{Findings, Trap, TrapReport, Verdict};
#[cfg(feature = "window")]
pub(crate) use heading::headings;
pub(crate) use heuristic::Visit;
pub(crate) use medals::MedalRoutes;
pub use playtest::{Difficulty, Moment, Skill};
#[cfg(feature = "window")]
pub(crate) use questions::Answered;
pub(crate) use questions::Listener;

use crate::sim::{Simulation, State};

/// How hard a search tries, and what it looks for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Search {
    budget: Option<u64>,
    seed: u64,
    skips_pickups: bool,
    wants_traps: bool,
    wants_star_runs: bool,
    wants_reach: bool,
    wants_fastest: bool,
    wants_medals: bool,
    wants_difficulty: bool,
}

impl Search {
    /// Gives up after about as much work as this many ordinary ticks.
    pub fn with_budget(self, ticks: u64) -> Self {
        Self {
            budget: Some(ticks),
            ..self
        }
    }

    /// Also looks for places where a player is stuck and stars that lead nowhere, for a
    /// [`TrapReport`].
    pub fn with_traps(self) -> Self {
        Self {
            wants_star_runs: true,
            ..self.with_traps_but_no_star_runs()
        }
    }

    /// Leaves the report's answers about the stars open, as they take the longest.
    pub(crate) fn with_traps_but_no_star_runs(self) -> Self {
        Self {
            wants_traps: true,
            ..self
        }
    }

    /// Goes on making the route quicker, until it cannot or the budget runs out.
    pub fn with_fastest(self) -> Self {
        Self {
            wants_fastest: true,
            ..self
        }
    }

    /// Has simulated players play the level, for its [`Difficulty`]. The route is then a typical
    /// run of theirs. Together with [`Self::with_fastest`] it is the fastest, and the moments are
    /// its own.
    pub fn with_difficulty(self) -> Self {
        Self {
            wants_difficulty: true,
            ..self
        }
    }

    /// Gives the simulated players other luck.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives the fastest route, and the [`MedalRoutes`].
    pub(crate) fn with_medals(self) -> Self {
        Self {
            wants_medals: true,
            ..self
        }
    }

    /// Goes everywhere that the body can, for a picture of that.
    pub(crate) fn with_reach(self) -> Self {
        Self {
            wants_reach: true,
            ..self
        }
    }

    #[cfg(feature = "window")]
    pub(crate) fn for_the_goal_alone(self) -> Self {
        Self {
            skips_pickups: true,
            ..self
        }
    }

    /// Looks for a route to the goal, and for each star and checkpoint. The result is the same on
    /// every run and every machine.
    pub fn run(&self, rules: &Simulation) -> Findings {
        self.run_from(rules, &rules.start())
    }

    /// The same from any state of the level, such as [`Simulation::start_at`] gives.
    pub fn run_from(&self, rules: &Simulation, start: &State) -> Findings {
        let mut start = start.clone();
        rules.reset_if_foreign(&mut start);
        self.run_watched(rules, &start, &CancelToken::default())
    }

    pub(crate) fn run_watched(
        &self,
        rules: &Simulation,
        start: &State,
        token: &CancelToken,
    ) -> Findings {
        self.run_for(rules, start, &Listener::waiting(token))
    }

    pub(crate) fn run_for(
        &self,
        rules: &Simulation,
        start: &State,
        listener: &Listener,
    ) -> Findings {
        questions::answer(self, rules, start, listener)
    }
}
