//! Choosing one run with no death out of many, to stand for them.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::blind::blind_take_offs;
use super::player::Attempt;
use super::policy::Policy;
use super::recording::Recording;
use super::report::Moment;
use super::windows::AMPLE_WINDOW;
use crate::geometry::Point;
use crate::search::budget::Budget;
use crate::sim::{Inputs, Simulation, State};

/// A run is chosen from at least this many.
pub const LEAST_RUNS: usize = 15;
/// The run that is chosen comes this far down, from the least tight. Most runs have some tight press
/// that the level does not ask for, after a stumble or for a short cut, and how many depends on the
/// players' habits. What it does ask shows in the least tight, but one run alone may be a fluke.
const RANK: usize = 2;
/// So many runs are measured at once, on all cores.
const BATCH: usize = 12;
/// Two presses within this many tiles of each other are likely to be for one jump.
const SAME_JUMP_TILES: f64 = 3.0;

/// Finds the run whose windows and blind moments are given as the level's.
pub struct RunChooser<'a> {
    pub rules: &'a Simulation<'a>,
    pub start: &'a State,
    pub policy: &'a Policy<'a>,
    pub budget: Budget<'a>,
}

impl RunChooser<'_> {
    pub fn choose(&self, mut runs: Vec<Inputs>) -> Option<Inputs> {
        runs.sort_by_key(Inputs::ticks);
        let usual_blind_moments = self.usual_blind_moments(&runs)?;
        // The least tight runs so far, with their windows, the widest first.
        let mut widest = Vec::<(u32, &Inputs)>::new();
        let mut tight_places = Vec::new();
        for batch in runs.chunks(BATCH) {
            let to_beat = widest.get(RANK - 1).map_or(0, |(window, _)| *window);
            if to_beat == AMPLE_WINDOW as u32 {
                break;
            }
            let measure = |run| {
                let recording = self.record(run);
                let tightest = self.tightest_moment(&recording, to_beat, &tight_places);
                let window = tightest.map_or(AMPLE_WINDOW as u32, |moment| moment.window);
                let is_better =
                    window > to_beat && self.blind_moments(&recording) <= usual_blind_moments;
                (tightest, is_better.then_some((window, run)))
            };
            let measured: Vec<_> = batch.par_iter().with_max_len(1).map(measure).collect();
            for (tightest, candidate) in measured {
                tight_places.extend(tightest.map(|moment| moment.feet));
                widest.extend(candidate);
            }
            widest.sort_by_key(|(window, _)| Reverse(*window));
            widest.truncate(RANK);
        }
        // The sort is stable, so the first with that window is the quickest.
        let (window, _) = *widest.last()?;
        let (_, run) = widest.iter().find(|(other, _)| *other == window)?;
        Some((*run).clone())
    }

    fn record(&self, run: &Inputs) -> Recording {
        Recording::new(self.rules, self.start, run, self.budget)
    }

    fn blind_moments(&self, recording: &Recording) -> usize {
        blind_take_offs(&self.policy.table.rules, recording, self.budget).len()
    }

    /// A blind moment that most runs do not have is the player's fault, and not the level's.
    fn usual_blind_moments(&self, runs: &[Inputs]) -> Option<usize> {
        let sample = runs.par_iter().step_by((runs.len() / LEAST_RUNS).max(1));
        let counts = sample.map(|run| self.blind_moments(&self.record(run)));
        let mut counts: Vec<_> = counts.collect();
        counts.sort_unstable();
        at_rank(counts, 0.5)
    }

    /// The run's tightest moment, or the first that is no wider than `to_beat`. Most runs have such
    /// a one where the others had theirs, so those presses are measured first.
    fn tightest_moment(
        &self,
        recording: &Recording,
        to_beat: u32,
        tight_places: &[Point],
    ) -> Option<Moment> {
        let mut presses: Vec<_> = recording.presses().collect();
        presses.sort_by_cached_key(|press| {
            let feet = recording.states[*press].feet();
            let is_here = |place: &&Point| (**place - feet).norm() < SAME_JUMP_TILES;
            Reverse(tight_places.iter().filter(is_here).count())
        });
        let mut tightest = None;
        let mut limit = AMPLE_WINDOW;
        for press in presses {
            if let Some(moment) = recording.moment_below(limit, press, self.policy, self.budget) {
                tightest = Some(moment);
                limit = moment.window as usize;
                if moment.window <= to_beat {
                    break;
                }
            }
        }
        tightest
    }
}

/// The one that this `share` of the others come before.
pub fn at_rank<T>(sorted: Vec<T>, share: f64) -> Option<T> {
    let index = (sorted.len() as f64 * share) as usize;
    sorted.into_iter().nth(index)
}

/// The inputs of those who finished with no death.
pub fn clean_runs(attempts: &[Attempt]) -> Vec<Inputs> {
    attempts
        .iter()
        .filter(|attempt| attempt.is_clean())
        .map(|attempt| attempt.inputs.clone())
        .collect()
}
