//! Choosing one run with no death out of many, to stand for them.

use rayon::prelude::*;

use super::blind::blind_take_offs;
use super::player::Attempt;
use super::policy::Policy;
use super::recording::Recording;
use crate::search::budget::Budget;
use crate::sim::{Inputs, Simulation, State};

/// Windows are measured on this many runs.
pub const MEASURED_RUNS: usize = 15;
/// The run that is given has a wider tightest window than this share of the others. A stumble can
/// force a tight press on a player, but luck cannot spare them one, so the wide end is the steady one.
const WINDOW_RANK: f64 = 0.9;

struct MeasuredRun {
    inputs: Inputs,
    tightest_window: usize,
    blind_moments: usize,
}

/// The one of `runs` whose windows and blind moments are given as the level's.
pub fn typical(
    mut runs: Vec<Inputs>,
    rules: &Simulation,
    start: &State,
    policy: &Policy,
    budget: Budget,
) -> Option<Inputs> {
    // The runs of middling length: neither lucky nor hesitant.
    runs.sort_by_key(Inputs::ticks);
    runs.drain(..runs.len().saturating_sub(MEASURED_RUNS) / 2);
    runs.truncate(MEASURED_RUNS);

    let measure = |run: Inputs| {
        let recording = Recording::new(rules, start, &run, budget);
        MeasuredRun {
            tightest_window: recording.tightest_window(policy, budget),
            blind_moments: blind_take_offs(&policy.table.rules, &recording, budget).len(),
            inputs: run,
        }
    };
    let mut measured: Vec<_> = runs.into_par_iter().with_max_len(1).map(measure).collect();
    // A blind moment that most runs do not have is the player's fault, and not the level's.
    measured.sort_by_key(|run| run.blind_moments);
    let usual_blind_moments = measured.get(measured.len() / 2)?.blind_moments;
    measured.retain(|run| run.blind_moments <= usual_blind_moments);
    measured.sort_by_key(|run| run.tightest_window);
    at_rank(measured, WINDOW_RANK).map(|run| run.inputs)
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
