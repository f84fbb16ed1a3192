//! What a search is asked for.

/// How hard a search tries, and what it looks for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Search {
    pub(super) budget: Option<u64>,
    pub(super) seed: u64,
    pub(super) skips_pickups: bool,
    pub(super) wants_traps: bool,
    pub(super) wants_star_runs: bool,
    pub(super) wants_reach: bool,
    pub(super) wants_fastest: bool,
    pub(super) wants_medals: bool,
    pub(super) wants_difficulty: bool,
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
    /// [`TrapReport`](super::TrapReport).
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

    /// Has simulated players play the level, for its [`Difficulty`](super::Difficulty). The route
    /// is then a typical run of theirs. Together with [`Self::with_fastest`] it is the fastest, and
    /// the moments are its own.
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

    /// Gives the fastest route, and the routes for the medals.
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
}
