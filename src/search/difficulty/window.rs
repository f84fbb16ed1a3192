//! On how many ticks in a row can a step be taken, and still lead onward?

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::rehearsal::{Attempt, Outcome, REACTION, Rehearsal};
use super::script::{Change, Cue, Step};
use super::times::{POSTPONED, Times};
use crate::sim::Buttons;

/// A window this wide is as good as any.
pub const COMFORTABLE: u32 = 30;
/// How far from its cue a step is tried, in ticks, to make up for a mistake before it.
const CORRECTIONS: [i32; 10] = [-1, 1, -3, 3, -6, 6, -10, 10, -15, 15];
/// Or the steering is changed in the air for so many ticks, once the mistake has been noticed.
const NUDGES: [u32; 3] = [4, 9, 18];
/// How many of the steps after a mistake may be the one that makes up for it.
const MOST_CORRECTED: usize = 3;
/// A window is looked for this many ticks either side of a cue.
const REACH: i32 = 30;

/// The ticks on which a step leads onward, and what comes of the tick before and the tick after.
/// That is `None` if the step cannot be taken then, or if the window was not followed so far.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub first: u32,
    pub last: u32,
    pub early: Option<Outcome>,
    pub late: Option<Outcome>,
}

impl Window {
    pub fn width(&self) -> u32 {
        self.last - self.first + 1
    }

    pub fn middle(&self) -> f64 {
        f64::from(self.first + self.last) / 2.0
    }
}

/// One step being tried at many times.
pub struct Trial<'a> {
    rehearsal: &'a Rehearsal<'a>,
    times: Times<'a>,
    index: usize,
    /// The attempt on each tick, for as long as the step is put off.
    waiting: Vec<Attempt>,
    is_corrected: bool,
    outcomes: FxHashMap<u32, Option<Outcome>>,
}

impl<'a> Trial<'a> {
    /// No time before `earliest` will be tried.
    pub fn new(
        rehearsal: &'a Rehearsal<'a>,
        from: &Attempt,
        times: Times<'a>,
        (index, earliest): (usize, u32),
    ) -> Self {
        let (mut attempt, postponed) = (from.clone(), times.with(index, POSTPONED));
        rehearsal.take_steps(&mut attempt, &postponed, |_| ());
        while attempt.tick < earliest && attempt.state.core.is_alive() {
            rehearsal.tick(&mut attempt);
            rehearsal.take_steps(&mut attempt, &postponed, |_| ());
        }
        let (waiting, outcomes) = (vec![attempt], FxHashMap::default());
        Self {
            rehearsal,
            times,
            index,
            waiting,
            is_corrected: true,
            outcomes,
        }
    }

    /// Later steps are to go by their cues, whatever has gone before, which is far quicker.
    pub fn uncorrected(self) -> Self {
        Self {
            is_corrected: false,
            ..self
        }
    }

    /// The attempt at `time` or at its end, or `None` if the step cannot be taken then.
    fn waiting_until(&mut self, time: u32) -> Option<&Attempt> {
        let ticks = time.checked_sub(self.waiting[0].tick)? as usize;
        let postponed = self.times.with(self.index, POSTPONED);
        while let Some(last) = self.waiting.last().filter(|it| it.state.core.is_alive())
            && last.tick < time
        {
            let mut next = last.clone();
            self.rehearsal.tick(&mut next);
            self.rehearsal.take_steps(&mut next, &postponed, |_| ());
            self.waiting.push(next);
        }
        let attempt = &self.waiting[ticks.min(self.waiting.len() - 1)];
        let (script, wants_jump) = (
            self.rehearsal.script,
            attempt.state.core.player.wants_jump_held(),
        );
        let Step { change, tick, .. } = script.steps[self.index];
        // Once a jump is over, it is all one when it is let go.
        if change == Change::Release
            && !wants_jump
            && script.course.frame(tick).core.player.wants_jump_held()
        {
            return None;
        }
        (!attempt.state.core.is_alive() || self.rehearsal.can_take(attempt, self.index))
            .then_some(attempt)
    }

    /// With every later step left to its cue, which is quick.
    pub fn plain_outcome(&mut self, time: u32) -> Option<Outcome> {
        let (rehearsal, times) = (self.rehearsal, self.times.with(self.index, time));
        let attempt = self.waiting_until(time)?;
        let play = || rehearsal.play(&mut attempt.clone(), &times, |_, _| ());
        Some(rehearsal.end_of(attempt).unwrap_or_else(play))
    }

    /// What comes of taking the step at `time`, if one later step may make up for it.
    pub fn outcome(&mut self, time: u32) -> Option<Outcome> {
        if let Some(known) = self.outcomes.get(&time) {
            return *known;
        }
        let outcome = if self.is_corrected {
            self.corrected(time)
        } else {
            self.plain_outcome(time)
        };
        *self.outcomes.entry(time).or_insert(outcome)
    }

    fn corrected(&mut self, time: u32) -> Option<Outcome> {
        let index = self.index;
        let (rehearsal, times) = (self.rehearsal, self.times.with(self.index, time));
        let from = self.waiting_until(time)?;
        if let Some(outcome) = rehearsal.end_of(from) {
            return Some(outcome);
        }
        let (outcome, cues) = follow(rehearsal, from, &times);
        let is_saved_by = |&(index, cue): &(usize, u32)| {
            let earliest = cue.saturating_add_signed(-15);
            let mut trial = Trial::new(rehearsal, from, times.clone(), (index, earliest));
            let others = CORRECTIONS
                .iter()
                .filter_map(|by| cue.checked_add_signed(*by));
            others
                .into_iter()
                .any(|time| trial.plain_outcome(time) == Some(Outcome::Onward))
        };
        let is_saved_by_nudge = |(steering, ticks): (Buttons, u32)| {
            let mut nudged = from.clone();
            nudged.nudge = Some((time + REACTION..time + REACTION + ticks, steering));
            rehearsal.play(&mut nudged, &times, |_, _| ()) == Outcome::Onward
        };
        let mut nudges = NUDGES
            .into_iter()
            .flat_map(|ticks| [Buttons::NONE, Buttons::LEFT, Buttons::RIGHT].map(|it| (it, ticks)));
        let is_saved_by_rhythm = || {
            let by = time as i32 - rehearsal.script.times[index] as i32;
            let times = times
                .clone()
                .with_the_rest_shifted(&rehearsal.script.times, by);
            rehearsal.play(&mut from.clone(), &times, |_, _| ()) == Outcome::Onward
        };
        let is_saved = outcome == Outcome::Onward
            || cues.iter().take(MOST_CORRECTED).any(is_saved_by)
            || is_saved_by_rhythm()
            || nudges.any(is_saved_by_nudge);
        Some(if is_saved { Outcome::Onward } else { outcome })
    }

    /// The first time at which the step can be taken, if that is no later than a while after `cue`.
    pub fn earliest(&mut self, cue: u32) -> Option<u32> {
        (self.waiting[0].tick..=cue + REACH as u32).find(|time| self.waiting_until(*time).is_some())
    }

    /// The route has shown that this time works.
    pub fn vouch_for(&mut self, time: u32) {
        self.outcomes.insert(time, Some(Outcome::Onward));
    }

    pub fn leads_on(&mut self, time: u32) -> bool {
        self.outcome(time) == Some(Outcome::Onward)
    }

    /// The time nearest to `cue` that leads onward.
    pub fn nearest(&mut self, cue: u32) -> Option<u32> {
        let distances = [0, 1].into_iter().chain((2..=REACH).step_by(2));
        let times = distances
            .flat_map(|by| [-by, by])
            .filter_map(|by| cue.checked_add_signed(by));
        times.into_iter().find(|time| self.leads_on(*time))
    }

    /// The window round `time`, which leads onward, as far as `reach` ticks to either side.
    pub fn window(&mut self, time: u32, reach: u32) -> Window {
        let [(first, early), (last, late)] = [-1, 1].map(|side| self.edge(time, side, reach));
        Window {
            first,
            last,
            early,
            late,
        }
    }

    /// Strides grow with the distance, so a tick that fails by itself in a wide window is missed.
    fn edge(&mut self, time: u32, side: i32, reach: u32) -> (u32, Option<Outcome>) {
        let at = |distance: u32| time.saturating_add_signed(side * distance as i32);
        let (mut good, reach) = (0, if side < 0 { reach.min(time) } else { reach });
        while good < reach {
            let mut bad = reach.min(good + (3 + good / 4).min(12));
            if self.leads_on(at(bad)) {
                good = bad;
                continue;
            }
            while bad > good + 1 {
                let middle = good.midpoint(bad);
                *if self.leads_on(at(middle)) {
                    &mut good
                } else {
                    &mut bad
                } = middle;
            }
            return (at(good), self.outcome(at(bad)));
        }
        (at(good), None)
    }

    /// The window that taking this step at `time` leaves to a later one, its `partner`, as far as
    /// `enough` ticks. `None` if it does not come down to that step.
    pub fn window_left(&mut self, time: u32, partner: usize, enough: u32) -> Option<Window> {
        let (rehearsal, times) = (self.rehearsal, self.times.with(self.index, time));
        let from = self
            .waiting_until(time)
            .filter(|it| it.state.core.is_alive())?;
        let (outcome, cues) = follow(rehearsal, from, &times);
        let cue = cues.iter().find(|it| it.0 == partner);
        let &(index, cue) = cue.or(cues.first().filter(|_| outcome != Outcome::Onward))?;
        let first = self.waiting[0].tick;
        let from = &self.waiting[(time.saturating_sub(enough).max(first) - first) as usize];
        let earliest = cue.saturating_sub(enough + REACH as u32);
        let mut trial = Trial::new(rehearsal, from, times, (index, earliest)).uncorrected();
        trial.nearest(cue).map(|time| trial.window(time, enough))
    }

    /// The part of `window` that leaves the `partner` a window as wide, or else nearly as wide as
    /// the route's own `aim` does. So steps that are each easy only after a perfect one before are not easy.
    pub fn shared(&mut self, window: Window, aim: u32, partner: usize) -> Window {
        let enough = window.width().min(COMFORTABLE);
        let mut left_at = |time| {
            self.window_left(time, partner, enough)
                .map_or(enough, |it| it.width().min(enough))
        };
        let ends = [window.first, window.last].map(&mut left_at);
        if ends == [enough; 2] {
            return window;
        }
        let stride = (window.width() / 8).max(1);
        let mut left = vec![ends[0]];
        for from in (window.first..window.last).step_by(stride as usize) {
            let (ticks, before) = (stride.min(window.last - from), left[left.len() - 1]);
            let now = if from + ticks == window.last {
                ends[1]
            } else {
                left_at(from + ticks)
            };
            left.extend(
                (1..=ticks).map(|tick| (before * (ticks - tick) + now * tick + ticks / 2) / ticks),
            );
        }
        let usual = left[(aim - window.first) as usize];
        let most_needed = if usual == enough {
            enough
        } else {
            usual - (usual / 4).max(1)
        }
        .max(1);
        let part = |needed: u32| {
            let (start, length) = longest_run(&left, needed);
            let width = if needed == most_needed {
                length
            } else {
                length.min(needed)
            };
            (width, needed, start + (length - width) / 2)
        };
        let (width, _, start) = (1..=most_needed).map(part).max().unwrap_or_default();
        let first = window.first + start;
        let last = first + width - 1;
        let edge = |is_kept, outcome| {
            if is_kept {
                outcome
            } else {
                Some(Outcome::AnotherTry)
            }
        };
        Window {
            first,
            last,
            early: edge(first == window.first, window.early),
            late: edge(last == window.last, window.late),
        }
    }
}

/// Plays on, and gives the first few steps that went by their cues, or would have next, and when.
fn follow(
    rehearsal: &Rehearsal,
    from: &Attempt,
    times: &Times,
) -> (Outcome, ArrayVec<(usize, u32), 4>) {
    let (mut attempt, mut cues, steps) = (from.clone(), ArrayVec::new(), &rehearsal.script.steps);
    let mut note = |index: usize, time| {
        if times.of(index).is_none() && steps[index].change != Change::Pause {
            _ = cues.try_push((index, time));
        }
    };
    let outcome = rehearsal.play(&mut attempt, times, &mut note);
    let missed = rehearsal
        .pending(&attempt)
        .min()
        .filter(|_| outcome != Outcome::Onward);
    if let Some(index) =
        missed.filter(|it| steps[*it].gate <= attempt.touch && steps[*it].cue != Cue::Leave)
    {
        note(index, attempt.time_for(&steps[index]));
    }
    (outcome, cues)
}

/// Where the longest run of values that are `least` or more starts, and its length.
fn longest_run(values: &[u32], least: u32) -> (u32, u32) {
    let (mut longest, mut length) = ((0, 0), 0);
    for (index, value) in (1..).zip(values) {
        length = if *value >= least { length + 1 } else { 0 };
        if length > longest.1 {
            longest = (index - length, length);
        }
    }
    longest
}
