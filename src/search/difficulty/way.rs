//! A route in the making, and what makes one more forgiving than another.

use super::window::COMFORTABLE;
use crate::search::budget::{Budget, step};
use crate::search::contact::Hop;
use crate::search::survey::Survey;
use crate::sim::{Buttons, Event, State};

/// Rounding moves a window by a tick, so from this width up that is no difference.
const NOISY: u32 = 8;
/// Among equally forgiving ways, a step counts as so many ticks, and a leap of faith as so many.
const STEP_COST: usize = 6;
const BLIND_COST: usize = 200;
/// Nor is a tick more of such a window worth a wait of more than this many.
const WORTH_A_TICK: usize = 240;

#[derive(Clone)]
pub struct Way {
    /// From the start of the level.
    pub buttons: Vec<Buttons>,
    /// Where they lead.
    pub state: State,
    /// The window of each step, and the hop that it is a part of.
    pub moments: Vec<(u32, Option<Hop>)>,
    /// How many of its take-offs are blind.
    pub blind: usize,
}

impl Way {
    pub fn at(start: &State) -> Self {
        Self {
            buttons: Vec::new(),
            state: start.clone(),
            moments: Vec::new(),
            blind: 0,
        }
    }

    pub fn then(&self, survey: &Survey, buttons: &[Buttons], budget: Budget) -> Self {
        let state = survey.end_of(&self.state, &buttons.iter().copied().collect(), budget);
        Self {
            buttons: [&self.buttons, buttons].concat(),
            state,
            moments: self.moments.clone(),
            blind: self.blind,
        }
    }

    /// Leaves out any press that has come to nothing.
    pub fn then_tidily(&self, survey: &Survey, buttons: &[Buttons], budget: Budget) -> Self {
        let (mut state, mut work) = (self.state.clone(), 0);
        let mut ticks: Vec<_> = buttons
            .iter()
            .map(|it| (*it, step(&survey.rules, &mut state, *it, &mut work).0))
            .collect();
        budget.charge(work);
        let holds = ticks.chunk_by_mut(|a, b| a.0.holds(Buttons::JUMP) == b.0.holds(Buttons::JUMP));
        for hold in holds
            .skip(1)
            .filter(|hold| !hold.iter().any(|it| it.1.contains(Event::Jump)))
        {
            hold.iter_mut()
                .for_each(|it| it.0 = it.0.without(Buttons::JUMP));
        }
        let tidy = self.then(
            survey,
            &ticks.iter().map(|it| it.0).collect::<Vec<_>>(),
            budget,
        );
        if tidy.state == state {
            tidy
        } else {
            self.then(survey, buttons, budget)
        }
    }

    pub fn take_best(ways: &mut Vec<Self>, since: usize) -> Option<Self> {
        let better = |a: usize, b: usize| {
            if ways[b].is_better_than(&ways[a], since) {
                b
            } else {
                a
            }
        };
        (0..ways.len()).reduce(better).map(|best| ways.remove(best))
    }

    /// Of the moments after the first so many, as are the methods below.
    pub fn tightest(&self, since: usize) -> u32 {
        self.moments[since..]
            .iter()
            .map(|it| it.0)
            .fold(COMFORTABLE, u32::min)
    }

    pub fn tightest_hop(&self, since: usize, under: u32) -> Option<Hop> {
        let hops = self.moments[since..]
            .iter()
            .filter_map(|(window, hop)| Some((*window, (*hop)?)));
        hops.filter(|it| it.0 < under)
            .min_by_key(|it| it.0)
            .map(|it| it.1)
    }

    pub fn makes_any(&self, hops: &[Hop]) -> bool {
        self.moments
            .iter()
            .any(|(_, hop)| hop.is_some_and(|hop| hops.contains(&hop)))
    }

    pub fn is_better_than(&self, other: &Self, since: usize) -> bool {
        let score = |way: &Self| {
            Score::new(
                &way.moments[since..],
                way.buttons.len() + BLIND_COST * way.blind,
            )
        };
        score(self).is_better_than(&score(other))
    }
}

/// How a stretch of a route plays.
pub struct Score {
    /// Those that are not comfortable, narrowest first.
    pub windows: Vec<u32>,
    pub ticks: usize,
}

impl Score {
    pub fn new(moments: &[(u32, Option<Hop>)], ticks: usize) -> Self {
        let mut windows: Vec<_> = moments
            .iter()
            .map(|it| it.0)
            .filter(|it| *it < COMFORTABLE)
            .collect();
        windows.sort_unstable();
        Self {
            windows,
            ticks: ticks + STEP_COST * moments.len(),
        }
    }

    /// By the narrowest window, then by the next, and only among equals by time.
    pub fn is_better_than(&self, other: &Self) -> bool {
        let nth = |score: &Self, index| score.windows.get(index).copied().unwrap_or(COMFORTABLE);
        let count = self.windows.len().max(other.windows.len());
        let mut pairs = (0..count).map(|index| (nth(self, index), nth(other, index)));
        let slack = 1 + (self.ticks.abs_diff(other.ticks) / WORTH_A_TICK) as u32;
        let difference =
            pairs.find(|(a, b)| a.abs_diff(*b) > if *a.min(b) >= NOISY { slack } else { 0 });
        difference.map_or(self.ticks < other.ticks, |(a, b)| a > b)
    }
}
