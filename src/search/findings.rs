//! What a search found.

use super::Scope;
use crate::collision::centre_of;
use crate::geometry::Point;
use crate::level::Level;
use crate::level::tiles::{Cell, cell_at};
use crate::sim::{Inputs, State};

/// The rows of sky above a map that the search tells apart.
pub const SKY: i32 = 12;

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
    /// Where the feet were when the body came nearest to a goal, and how near that was.
    pub(crate) closest: (Point, f64),
    pub(crate) reach: Reach,
    /// Ticks simulated.
    pub(crate) spent: u64,
    /// The budget ran out, so what was not reached may just not have been tried.
    pub(crate) is_cut_short: bool,
}

/// The cells that the body's centre has been in.
#[derive(Clone, Debug)]
pub struct Reach {
    pub width: i32,
    pub height: i32,
    cells: Vec<bool>,
}

impl Reach {
    pub(super) fn index(&self, (x, y): Cell) -> Option<usize> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y))
            .then(|| (y * self.width + x) as usize)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| self.cells[index])
    }

    pub(super) fn add(&mut self, feet: Point) {
        if let Some(index) = self.index(cell_at(centre_of(feet))) {
            self.cells[index] = true;
        }
    }
}

impl Findings {
    pub(super) fn new(level: &Level) -> Self {
        let width = level.blueprint.tiles.width;
        let height = level.blueprint.tiles.height + SKY;
        Self {
            verdict: Verdict::OutOfStates,
            route: None,
            stars: vec![false; level.stars.len()],
            checkpoints: vec![false; level.checkpoints.len()],
            closest: (level.start, f64::INFINITY),
            reach: Reach { width, height, cells: vec![false; (width * height) as usize] },
            spent: 0,
            is_cut_short: false,
        }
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

    /// The stars and checkpoints that were not reached, each with its kind.
    pub(crate) fn missed<'a>(
        &'a self,
        level: &'a Level,
    ) -> impl Iterator<Item = (&'static str, Point)> + 'a {
        let missed = |kind, places: &'a [Point], reached: &'a [bool]| {
            places
                .iter()
                .zip(reached)
                .filter(|(_, reached)| !**reached)
                .map(move |(at, _)| (kind, *at))
        };
        missed("star", &level.stars, &self.stars).chain(missed(
            "checkpoint",
            &level.checkpoints,
            &self.checkpoints,
        ))
    }

    /// Where the search should head next: the goal first, and then whatever else is missing.
    pub(super) fn wanted(&self, level: &Level, scope: Scope) -> Vec<Point> {
        if self.route.is_none() && !level.goals.is_empty() {
            level.goals.clone()
        } else if scope == Scope::Goal {
            Vec::new()
        } else {
            self.missed(level).map(|(_, at)| at).collect()
        }
    }

    /// Notes what `state` holds, and says whether any of it is new.
    pub(super) fn note_pickups(&mut self, state: &State) -> bool {
        let checkpoint =
            state.core.checkpoint.map(|index| &mut self.checkpoints[usize::from(index)]);
        let stars =
            self.stars.iter_mut().enumerate().filter(|(index, _)| state.stars.contains(*index));
        let flags = stars.map(|(_, reached)| reached).chain(checkpoint);
        let mut is_new = false;
        flags.for_each(|reached| is_new |= !std::mem::replace(reached, true));
        is_new
    }

    pub(super) fn note_distance(&mut self, feet: Point, goals: &[Point]) {
        let distance = goals
            .iter()
            .map(|goal| (goal - feet).norm_squared())
            .fold(f64::INFINITY, f64::min)
            .sqrt();
        if distance < self.closest.1 {
            self.closest = (feet, distance);
        }
    }
}
