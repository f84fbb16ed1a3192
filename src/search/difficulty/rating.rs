//! The window of each step of a route, and the odds that a person makes it.

use rayon::prelude::*;

use super::deaths::{Odds, Skill};
use super::rehearsal::{Attempt, Outcome, Rehearsal};
use super::script::{Change, Cue, Finger, Script};
use super::times::Times;
use super::window::{COMFORTABLE, Trial, Window};
use crate::search::budget::Budget;
use crate::search::survey::Survey;

/// A window is followed this many ticks to either side.
const REACH: u32 = 180;
/// A step with a window this wide, that cannot be missed on one side, needs no timing.
const FREE: u32 = 60;
/// A step shares its slack with the tightest of this many after it.
const NEIGHBOURS: usize = 3;
/// No one errs by more than this many ticks, and so no one misses a window twice as wide.
const WORST_ERROR: u32 = 18;
/// An attempt is kept every so many ticks, to set out from.
const KEPT_EVERY: u32 = 32;

pub struct Rating {
    pub window: u32,
    pub odds: [Odds; 3],
    /// For a short hop, its release and the widest window that any press leaves that.
    release: Option<(usize, u32)>,
}

struct Rater<'a> {
    survey: &'a Survey<'a>,
    script: &'a Script,
    budget: Budget<'a>,
    times: &'a [u32],
    attempts: Vec<Attempt>,
    has_odds: bool,
}

/// For each step of the script, `None` if its timing does not matter.
pub fn rate(survey: &Survey, script: &Script, budget: Budget) -> Vec<Option<Rating>> {
    ratings(survey, script, true, budget)
}

/// The same without the odds, which is quicker.
pub fn windows(survey: &Survey, script: &Script, budget: Budget) -> Vec<Option<u32>> {
    ratings(survey, script, false, budget)
        .into_iter()
        .map(|it| Some(it?.window))
        .collect()
}

fn ratings(
    survey: &Survey,
    script: &Script,
    has_odds: bool,
    budget: Budget,
) -> Vec<Option<Rating>> {
    let times = &script.times;
    let (rehearsal, mut attempt) = (
        Rehearsal::new(survey, script, budget),
        Attempt::new(survey, script),
    );
    let mut attempts = Vec::new();
    while (attempt.tick as usize) < script.course.frames.len() {
        if attempt.tick.is_multiple_of(KEPT_EVERY) {
            attempts.push(attempt.clone());
        }
        rehearsal.take_steps(&mut attempt, &Times::new(times), |_| ());
        rehearsal.tick(&mut attempt);
    }

    let rater = Rater {
        survey,
        script,
        budget,
        times,
        attempts,
        has_odds,
    };
    let each = || (0..script.steps.len()).into_par_iter().with_max_len(1);
    let alone: Vec<_> = each().map(|index| rater.alone(index)).collect();
    let mut ratings: Vec<_> = each()
        .map(|index| rater.with_neighbours(index, &alone))
        .collect();
    let releases: Vec<_> = ratings
        .iter()
        .flatten()
        .filter_map(|it| it.release)
        .collect();
    for (index, widest) in releases {
        ratings[index]
            .iter_mut()
            .for_each(|it| it.window = it.window.max(widest));
    }
    // Buttons that change together are timed as one, by the tightest.
    for index in (1..ratings.len()).filter(|it| script.steps[*it].tick == script.steps[it - 1].tick)
    {
        let chord = [ratings[index - 1].take(), ratings[index].take()];
        ratings[index] = chord.into_iter().rev().flatten().min_by_key(|it| it.window);
    }
    ratings
}

impl Rater<'_> {
    fn try_out<T>(&self, index: usize, test: impl FnOnce(&mut Trial) -> T) -> Option<T> {
        let (rehearsal, time) = (
            Rehearsal::new(self.survey, self.script, self.budget),
            self.times[index],
        );
        let earliest = time.saturating_sub(REACH);
        let from = &self.attempts[(earliest / KEPT_EVERY) as usize];
        let mut trial = Trial::new(
            &rehearsal,
            from,
            Times::new(&self.times[..index]),
            (index, earliest),
        );
        trial.vouch_for(time);
        (!self.budget.is_cancelled()).then(|| test(&mut trial))
    }

    /// The step's window if the steps after it may be played perfectly.
    fn alone(&self, index: usize) -> Option<Window> {
        // A key can be down before the level starts.
        let is_held_early =
            |it: &Window| it.first == 0 && self.script.steps[index].change.finger() != Finger::Jump;
        let is_free = |it: &Window| {
            (it.width() >= FREE && (it.early.is_none() || it.late.is_none())) || is_held_early(it)
        };
        let test = |trial: &mut Trial| {
            let near = trial.window(self.times[index], FREE);
            let is_open = near.early.is_none() && near.first + FREE > self.times[index];
            if is_open || !self.has_odds {
                near
            } else {
                trial.window(self.times[index], REACH)
            }
        };
        let is_a_step = self.script.steps[index].change != Change::Pause;
        is_a_step
            .then(|| self.try_out(index, test))
            .flatten()
            .filter(|it| !is_free(it))
    }

    fn with_neighbours(&self, index: usize, alone: &[Option<Window>]) -> Option<Rating> {
        let (window, steps) = (alone[index]?, &self.script.steps);
        let later = (index + 1..steps.len()).take_while(|it| steps[*it].cue != Cue::Leave);
        let widths = later
            .take(NEIGHBOURS)
            .filter_map(|it| Some((alone[it]?.width(), it)));
        let partner = widths.min().map(|(_, it)| it);
        self.try_out(index, |trial| {
            let shared = partner.map_or(window, |partner| {
                trial.shared(window, self.times[index], partner)
            });
            let odds = self.odds(trial, window, shared, partner);
            // A press and its release are one gesture, and each is rated at the other's best.
            let is_gesture =
                |it: &usize| steps[index].change.is_press() && steps[*it].change == Change::Release;
            let Some(release) = partner.filter(is_gesture) else {
                return Rating {
                    window: shared.width(),
                    odds,
                    release: None,
                };
            };
            let presses = (window.first..=window.last)
                .rev()
                .step_by((window.width() as usize / 8).max(1));
            let left = presses.filter_map(|time| trial.window_left(time, release, COMFORTABLE));
            let release = left.map(|it| (release, it.width())).max();
            Rating {
                window: window.width(),
                odds,
                release,
            }
        })
    }

    /// One aims at the middle of the `shared` window, and errs by each number of ticks in turn.
    /// A step that works, but leaves its partner less than a perfect one would, pays for that.
    fn odds(
        &self,
        trial: &mut Trial,
        window: Window,
        shared: Window,
        partner: Option<usize>,
    ) -> [Odds; 3] {
        let (aim, mut odds) = (shared.middle(), [Odds::CERTAIN; 3]);
        if !self.has_odds || shared.width() > 2 * WORST_ERROR {
            return odds;
        }
        let mut left_by = |time| trial.window_left(time, partner?, COMFORTABLE);
        let (best_time, reach) = (aim as u32, WORST_ERROR.min(shared.width() / 2 + 12));
        let best = left_by(best_time);
        // A release is played by feel, so it cannot make up for the press.
        let is_by_feel = partner.is_some_and(|it| self.script.steps[it].change == Change::Release);
        let times =
            window.first.max(best_time.saturating_sub(reach))..=window.last.min(best_time + reach);
        // What is narrow by itself in the middle of the shared window has been saved in another way.
        let least = best
            .map_or(COMFORTABLE, |it| it.width())
            .min(shared.width())
            * 3
            / 4;
        let is_real = |time, it: &Window| {
            it.width() >= least || !(shared.first..=shared.last).contains(&time)
        };
        let left: Vec<_> = times
            .map(|time| (time, left_by(time).filter(|it| is_real(time, it))))
            .collect();
        let mut misses = |edge: u32, side: i32, outcome: Option<Outcome>| -> Vec<_> {
            let beyond = (0..5).filter_map(|it| edge.checked_add_signed(side * (1 + 3 * it)));
            let outcomes = beyond
                .filter(|_| outcome.is_some())
                .map(|time| (time, trial.plain_outcome(time)));
            outcomes
                .map_while(|(time, it)| Some((time, side, it?)))
                .collect()
        };
        let misses = [
            misses(window.first, -1, window.early),
            misses(window.last, 1, window.late),
        ];

        for (odds, skill) in odds.iter_mut().zip(Skill::ALL) {
            let share = |from: f64, to: f64| skill.chance(from - 0.5 - aim, to + 0.5 - aim);
            for side in &misses {
                for (index, &(time, side_sign, outcome)) in side.iter().enumerate() {
                    let span = if index + 1 == side.len() {
                        f64::INFINITY
                    } else {
                        2.0
                    };
                    let (near, far) = (
                        f64::from(time),
                        f64::from(time) + f64::from(side_sign) * span,
                    );
                    odds.add(outcome, share(near.min(far), near.max(far)));
                }
            }
            let perfect = best.map_or(Odds::CERTAIN, |it| Odds::of(it, it.middle(), skill));
            for &(time, left) in &left {
                let Some(left) = left else { continue };
                let felt = best
                    .filter(|_| is_by_feel)
                    .map(|it| it.middle() + f64::from(time) - f64::from(best_time));
                let then = Odds::of(left, felt.unwrap_or(left.middle()), skill);
                odds.add_difference(then, perfect, share(time.into(), time.into()));
            }
        }
        odds
    }
}
