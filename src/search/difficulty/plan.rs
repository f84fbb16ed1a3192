//! Going through a script as a careful person would: each step in the middle of its window.

use std::sync::Arc;

use super::manner::Manner;
use super::rehearsal::{Attempt, Outcome, REACTION, Rehearsal};
use super::script::{Change, Cue, Finger, Script, Step};
use super::times::{LEFT_OUT, Times};
use super::window::{COMFORTABLE, Trial, Window};
use crate::search::budget::Budget;
use crate::search::contact::Hop;
use crate::search::survey::Survey;
use crate::sim::Buttons;

/// A step may be moved this many ticks before its cue.
const LOOK_BACK: u32 = 64;
/// However slow the machines, one waits no more than this many ticks for an opening.
const LONGEST_WAIT: f64 = 3600.0;

/// A script, and the times that have been chosen for its first steps.
#[derive(Clone)]
pub struct Plan<'a> {
    pub manner: Manner<'a>,
    pub script: Arc<Script>,
    pub times: Vec<u32>,
    /// An attempt that has gone by those times, up to a while before the last, and its buttons.
    pub base: Attempt,
    pub buttons: Vec<Buttons>,
    /// The window of each of those steps, and the hop that it is a part of.
    pub moments: Vec<(u32, Option<Hop>)>,
}

impl<'a> Plan<'a> {
    pub fn new(survey: &Survey, script: Script, manner: Manner<'a>) -> Self {
        let (base, script) = (Attempt::new(survey, &script), Arc::new(script));
        Self {
            manner,
            script,
            times: Vec::new(),
            base,
            buttons: Vec::new(),
            moments: Vec::new(),
        }
    }

    /// The touch that the next step sets out from.
    pub fn gate(&self) -> Option<usize> {
        self.script
            .steps
            .get(self.times.len())
            .map(|step| step.gate)
    }

    fn last_time(&self) -> u32 {
        self.times
            .iter()
            .copied()
            .filter(|time| *time != LEFT_OUT)
            .max()
            .unwrap_or(0)
    }

    /// Up to the last step that has been timed.
    pub fn buttons_so_far(&self, survey: &Survey, budget: Budget) -> Vec<Buttons> {
        self.play_until(survey, budget, |_, attempt| {
            attempt.tick > self.last_time() + 1
        })
        .1
    }

    /// Until the body makes that touch, or can stop on the last, if it does.
    pub fn buttons_to(
        &self,
        survey: &Survey,
        touch: usize,
        budget: Budget,
    ) -> Option<Vec<Buttons>> {
        let is_there = |rehearsal: &Rehearsal, attempt: &Attempt| {
            attempt.touch >= touch
                || (attempt.tick > self.last_time() && rehearsal.is_in_haven(attempt))
        };
        let (has_arrived, buttons) = self.play_until(survey, budget, is_there);
        has_arrived.then_some(buttons)
    }

    fn play_until(
        &self,
        survey: &Survey,
        budget: Budget,
        is_there: impl Fn(&Rehearsal, &Attempt) -> bool,
    ) -> (bool, Vec<Buttons>) {
        let rehearsal = Rehearsal::new(survey, &self.script, budget);
        let (mut attempt, mut buttons) = (self.base.clone(), self.buttons.clone());
        let deadline = self.last_time() + self.script.course.frames.len() as u32 + 100;
        while attempt.state.core.is_alive() && attempt.tick < deadline {
            if is_there(&rehearsal, &attempt) {
                return (true, buttons);
            }
            rehearsal.take_steps(&mut attempt, &Times::new(&self.times), |_| ());
            buttons.push(rehearsal.tick(&mut attempt));
        }
        (attempt.state.is_finished(), buttons)
    }

    /// Times the steps of the next hop. `None` if one of them has no time that leads onward.
    pub fn with_hop(&self, survey: &Survey, budget: Budget) -> Option<Self> {
        let (mut plan, rehearsal) = (self.clone(), Rehearsal::new(survey, &self.script, budget));
        while plan.gate().is_some() && plan.gate() == self.gate() {
            let (time, width) = plan.choose(&rehearsal)?;
            plan.settle(&rehearsal, time, width);
        }
        Some(plan)
    }

    fn settle(&mut self, rehearsal: &Rehearsal, time: u32, width: u32) {
        self.moments
            .push((self.manner.worth(width), self.script.hop(self.times.len())));
        self.times.push(time);
        if time == LEFT_OUT {
            return;
        }
        let rest = Times::new(&self.times).with_the_rest_postponed();
        while self.base.tick + LOOK_BACK < time && self.base.state.core.is_alive() {
            rehearsal.take_steps(&mut self.base, &rest, |_| ());
            self.buttons.push(rehearsal.tick(&mut self.base));
        }
    }

    /// The time for the next step, and its window.
    fn choose(&self, rehearsal: &Rehearsal) -> Option<(u32, u32)> {
        let (index, times) = (self.times.len(), Times::new(&self.times));
        let (step, mut attempt, mut cue) = (&self.script.steps[index], self.base.clone(), None);
        let outcome = rehearsal.play(&mut attempt, &times, |it, time| {
            cue = cue.or((it == index).then_some(time))
        });
        if cue.is_none() && (outcome == Outcome::Onward || attempt.touch > step.gate) {
            return Some((LEFT_OUT, COMFORTABLE));
        }
        if step.change == Change::Pause {
            return Some((cue?, COMFORTABLE));
        }
        let cue = cue.unwrap_or(attempt.time_for(step));
        let earliest = if step.cue == Cue::Leave {
            0
        } else {
            cue.saturating_sub(LOOK_BACK)
        };
        let mut trial = Trial::new(rehearsal, &self.base, times, (index, earliest)).uncorrected();
        let (window, cue) = match step.cue {
            Cue::Leave => (self.best_opening(&mut trial, cue)?, 0),
            _ => {
                let time = trial.nearest(cue)?;
                (trial.window(time, COMFORTABLE), cue)
            }
        };
        let is_held =
            window.first == 0 && step.change.finger() != Finger::Jump && step.cue != Cue::Leave;
        let time = if is_held {
            0
        } else {
            let (ample, opening) = self.manner.ample();
            aim(
                window,
                cue,
                if step.cue == Cue::Leave {
                    opening
                } else {
                    ample
                },
            )
        };
        let time = Some(time)
            .filter(|it| trial.leads_on(*it))
            .or_else(|| trial.nearest(time))?;
        Some((
            time,
            if is_held {
                COMFORTABLE
            } else {
                window.width() + self.time_to_correct(rehearsal, step, time)
            },
        ))
    }

    /// Steering in the air can be put right until the landing, which widens its window by about this.
    fn time_to_correct(&self, rehearsal: &Rehearsal, step: &Step, time: u32) -> u32 {
        if !matches!(step.change, Change::Steer(_)) {
            return 0;
        }
        let (mut attempt, times) = (
            self.base.clone(),
            Times::new(&self.times).with(self.times.len(), time),
        );
        let is_flying = |it: &Attempt| {
            !it.state.core.player.is_supported() && it.state.core.player.wall.is_none()
        };
        while attempt.state.core.is_alive()
            && (attempt.tick < time || (is_flying(&attempt) && attempt.tick < time + 2 * REACTION))
        {
            rehearsal.take_steps(&mut attempt, &times, |_| ());
            rehearsal.tick(&mut attempt);
        }
        attempt.tick.saturating_sub(time + REACTION)
    }

    /// The first good opening that the machines give, or else the widest.
    fn best_opening(&self, trial: &mut Trial, cue: u32) -> Option<Window> {
        let wait = self.script.course.longest_period.min(LONGEST_WAIT) as u32;
        let (first, stride) = (trial.earliest(cue)?, (wait / 100).max(4));
        let (mut best, mut time, good) = (None::<Window>, first, self.manner.ample().1);
        while time < first + wait && best.is_none_or(|it| it.width() < good) {
            let is_cue = (time..time + stride).contains(&cue);
            let found = [time, if is_cue { cue } else { time }]
                .into_iter()
                .find(|it| trial.leads_on(*it));
            if let Some(window) = found.map(|found| trial.window(found, good)) {
                time = time.max(window.last);
                best = best
                    .filter(|best| best.width() >= window.width())
                    .or(Some(window));
            }
            time += stride;
        }
        best
    }
}

/// The middle of a narrow window, and in a wide one the nearest to `cue` that has room to spare.
fn aim(window: Window, cue: u32, wide: u32) -> u32 {
    let room = (window.width() - 1).min(wide) / 2;
    let can_be_early = window.early.is_some() || window.width() < COMFORTABLE;
    cue.clamp(
        window.first + if can_be_early { room } else { 0 },
        window.last - room,
    )
}
