//! What a search found.

use std::sync::Arc;

use super::grid::Grid;
use super::heuristic::Visit;
use super::medals::MedalRoutes;
use super::playtest::{Difficulty, Moment, Playtest, Skill, format_deaths};
use crate::geometry::Point;
use crate::level::Level;
use crate::sim::Inputs;
use crate::tick::{milliseconds, seconds};

/// How a search for the goal ended. None of these says that a level is impossible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// A route was found, and replayed to the goal.
    Found,
    /// Every state that the search tells apart was tried.
    OutOfStates,
    /// The budget ran out first.
    OutOfBudget,
    /// The level has no goal.
    NoGoal,
}

/// The result of a [`Search`](super::Search).
#[derive(Clone, Debug)]
pub struct Findings {
    pub(crate) verdict: Verdict,
    pub(crate) route: Option<Inputs>,
    /// For each of the level's stars and checkpoints, whether it was reached.
    pub(crate) stars: Vec<bool>,
    pub(crate) checkpoints: Vec<bool>,
    /// With no route, the furthest place along the level that the feet got to.
    pub(crate) blocked: Option<Point>,
    pub(crate) visits: Grid<Visit>,
    pub(crate) traps: Option<TrapReport>,
    pub(crate) playtest: Option<Arc<Playtest>>,
    pub(crate) medals: Option<MedalRoutes>,
    /// The work done, in ordinary ticks.
    pub(crate) spent: u64,
    /// The budget ran out, so what was not reached may just not have been tried.
    pub(crate) is_cut_short: bool,
}

/// Where a player can get stuck, and what still leads to the goal. An answer is `None` if the
/// budget ran out before it was known.
#[derive(Clone, Debug)]
pub struct TrapReport {
    pub(crate) traps: Vec<Trap>,
    /// The cells that can be reached from a trap.
    pub(crate) area: Grid<bool>,
    pub(crate) is_complete: bool,
    pub(crate) stars: Vec<Option<bool>>,
    pub(crate) checkpoints: Vec<Option<bool>>,
    pub(crate) all_stars: Option<bool>,
}

/// A place from which the body can neither finish nor die, or a checkpoint from which the goal
/// cannot be reached.
#[derive(Clone, Debug)]
pub struct Trap {
    pub(crate) at: Point,
    pub(crate) way_in: Inputs,
}

impl Findings {
    /// The headings of the figures that [`Self::format_deaths`] gives.
    pub(crate) const SUMMARY_HEADINGS: [&str; 5] = ["route", "time", "tightest", "deaths", "stars"];

    /// The main figures as text, for a table that compares jumps or levels.
    pub(crate) fn summary(&self) -> [String; 5] {
        let route = match self.verdict {
            Verdict::Found => "found",
            Verdict::OutOfStates => "none found",
            Verdict::OutOfBudget => "gave up",
            Verdict::NoGoal => "no goal",
        };
        let time = self
            .route()
            .map(|route| format!("{:.2} s", seconds(route.ticks())));
        let window = |moment: &Moment| format!("{} ms", milliseconds(moment.window()));
        let tightest = self
            .difficulty()
            .map(|difficulty| difficulty.tightest().map_or("no timing".into(), window));
        let deaths = self.difficulty().map(|rated| {
            Skill::ALL
                .map(|skill| format_deaths(rated.deaths(skill)))
                .join(" / ")
        });
        let reached = self.stars.iter().filter(|is_reached| **is_reached).count();
        let stars = self
            .stars
            .first()
            .map(|_| format!("{reached} of {}", self.stars.len()));
        [Some(route.into()), time, tightest, deaths, stars].map(|cell| cell.unwrap_or("–".into()))
    }

    /// How the search for the goal ended.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Inputs that reach the goal from the start without dying.
    pub fn route(&self) -> Option<&Inputs> {
        self.route.as_ref()
    }

    /// For each star, from left to right, whether the search reached it.
    pub fn stars_reached(&self) -> &[bool] {
        &self.stars
    }

    /// The same for each checkpoint.
    pub fn checkpoints_reached(&self) -> &[bool] {
        &self.checkpoints
    }

    /// With no route, where the way to the goal stops, measured along the level.
    pub fn blocked(&self) -> Option<[f64; 2]> {
        self.blocked.map(Into::into)
    }

    /// `None` unless the search was made [`with_traps`](super::Search::with_traps).
    pub fn trap_report(&self) -> Option<&TrapReport> {
        self.traps.as_ref()
    }

    /// `None` unless the search was made [`with_difficulty`](super::Search::with_difficulty), found
    /// a route, and its players' results settled within the budget.
    pub fn difficulty(&self) -> Option<&Difficulty> {
        self.playtest.as_ref()?.rating.as_ref().ok()
    }

    /// The stars and checkpoints that were not reached, each with its kind.
    pub(crate) fn missed<'a>(
        &'a self,
        level: &'a Level,
    ) -> impl Iterator<Item = (&'static str, Point)> + 'a {
        let reached = self.stars.iter().chain(&self.checkpoints);
        pickups(level)
            .zip(reached)
            .filter(|(_, reached)| !**reached)
            .map(|(pickup, _)| pickup)
    }

    /// The stars and checkpoints that were reached, but from which the goal cannot be.
    pub(crate) fn dead_ends<'a>(
        &'a self,
        level: &'a Level,
    ) -> impl Iterator<Item = (&'static str, Point)> + 'a {
        let then_goal = self
            .traps
            .iter()
            .flat_map(|onward| onward.stars.iter().chain(&onward.checkpoints));
        let answers = self.stars.iter().chain(&self.checkpoints).zip(then_goal);
        pickups(level)
            .zip(answers)
            .filter(|(_, answers)| *answers == (&true, &Some(false)))
            .map(|(pickup, _)| pickup)
    }
}

fn pickups(level: &Level) -> impl Iterator<Item = (&'static str, Point)> {
    let stars = level.stars.iter().map(|at| ("star", *at));
    stars.chain(level.checkpoints.iter().map(|at| ("checkpoint", *at)))
}

impl TrapReport {
    /// Each has been confirmed by a fine search of its own.
    pub fn traps(&self) -> &[Trap] {
        &self.traps
    }

    /// False if the budget ran out first, so that there may be more traps.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// For each star, from left to right, whether a run can take it and finish without dying.
    pub fn stars_then_goal(&self) -> &[Option<bool>] {
        &self.stars
    }

    /// For each checkpoint, whether it can be reached and the goal reached after a respawn there.
    pub fn checkpoints_then_goal(&self) -> &[Option<bool>] {
        &self.checkpoints
    }

    /// Whether each star can be had on the way to the goal, but not all in one run.
    #[cfg(feature = "window")]
    pub(crate) fn stars_exclude_each_other(&self) -> bool {
        self.all_stars == Some(false) && !self.stars.contains(&Some(false))
    }

    /// Whether one run can take every star and finish without dying.
    pub fn all_stars(&self) -> Option<bool> {
        self.all_stars
    }
}

impl Trap {
    /// Where the feet are.
    pub fn position(&self) -> [f64; 2] {
        self.at.into()
    }

    /// Inputs that lead there from the start.
    pub fn way_in(&self) -> &Inputs {
        &self.way_in
    }
}
