//! Playing a script with some of its steps early or late, to see whether it still leads onward.

use std::cell::Cell;
use std::ops::Range;

use super::course::Toucher;
use super::haven::can_stop;
use super::script::{Change, Cue, Finger, Script, Step, x_from};
use super::times::{LEFT_OUT, Times};
use crate::search::budget::{Budget, step};
use crate::search::contact::Contact;
use crate::search::survey::Survey;
use crate::sim::{Buttons, Event, State};

/// A person takes this many ticks to notice that something is wrong.
pub const REACTION: u32 = 12;
/// An attempt that is back on the route this many ticks before its next step has put itself right.
const SETTLED: u32 = 16;
/// It is given up when the next touch is this many ticks overdue.
const PATIENCE: u32 = 75;
/// A jump may carry it past this many touches.
const MOST_SKIPPED: usize = 2;
/// A mistake is followed for this many touches, and for this many ticks.
const HORIZON: (usize, u32) = (2, 90);
/// A wall that is met this many tiles too low is not on the way up.
const TOO_LOW: f64 = 2.0;
/// One who could wait is put this many ticks before the time to leave, so as to have a choice.
const WAIT: u32 = 16;
/// The work of a tick's cues and of keeping its state.
const CUE_WORK: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Onward,
    Death,
    AnotherTry,
}

/// Someone part of the way through a script.
#[derive(Clone)]
pub struct Attempt {
    pub state: State,
    pub tick: u32,
    held: Buttons,
    holds_full_jump: bool,
    /// Jump has to come up for a tick before it can go down.
    lets_go_first: bool,
    /// For each finger, how many steps it has taken and when it took the last.
    taken: [(usize, u32); 3],
    /// The latest tick of the script whose step has been taken.
    latest: u32,
    pub touch: usize,
    touched_at: u32,
    toucher: Toucher,
    /// The ticks spent on ground that is not the route's, if it is on such ground.
    astray: Option<u32>,
    /// Whether that is where it set out from.
    is_back: bool,
    /// The step that it is waiting for a machine to take.
    waits_for: Option<usize>,
    /// Steering that takes the place of the script's for some ticks in the air.
    pub nudge: Option<(Range<u32>, Buttons)>,
}

pub struct Rehearsal<'a> {
    pub survey: &'a Survey<'a>,
    pub script: &'a Script,
    budget: Budget<'a>,
    work: Cell<u64>,
}

impl Drop for Rehearsal<'_> {
    fn drop(&mut self) {
        self.budget.charge(self.work.get());
    }
}

impl Attempt {
    pub fn new(survey: &Survey, script: &Script) -> Self {
        let start = &script.course.start;
        Self {
            state: start.clone(),
            tick: 0,
            held: start.core.player.held,
            holds_full_jump: script.starts_full,
            lets_go_first: false,
            taken: [(0, 0); 3],
            latest: 0,
            touch: 0,
            touched_at: 0,
            toucher: Toucher::new(survey.floors(), &start.core),
            astray: None,
            is_back: false,
            waits_for: None,
            nudge: None,
        }
    }

    /// A guess at when a step whose cue never came should have been taken.
    pub fn time_for(&self, step: &Step) -> u32 {
        (self.anchored_at(step.anchor) + step.delay).min(self.tick.saturating_sub(1))
    }

    fn anchored_at(&self, anchor: Option<Finger>) -> u32 {
        anchor.map_or(self.touched_at, |finger| self.taken[finger as usize].1)
    }

    fn make(&mut self, change: Change) {
        let (keys, now) = match change {
            Change::Climb(now) => (Buttons::CLIMBING, now),
            Change::Steer(now) | Change::Resume(now) => (Buttons::STEERING, now),
            Change::Pause => (Buttons::STEERING, Buttons::NONE),
            Change::Release => (Buttons::JUMP, Buttons::NONE),
            Change::Press { is_full } => {
                self.lets_go_first = self.state.core.player.held.holds(Buttons::JUMP);
                self.holds_full_jump = is_full;
                (Buttons::JUMP, Buttons::JUMP)
            }
        };
        self.held = self.held.without(keys) | now;
    }

    /// Whether jump has gone down, but has yet to be played.
    fn is_pressing(&self) -> bool {
        self.held.holds(Buttons::JUMP)
            && (self.lets_go_first || !self.state.core.player.held.holds(Buttons::JUMP))
    }

    fn is_still(&self) -> bool {
        self.state.is_grounded() && self.state.core.player.run == 0.0
    }
}

impl<'a> Rehearsal<'a> {
    pub fn new(survey: &'a Survey<'a>, script: &'a Script, budget: Budget<'a>) -> Self {
        Self {
            survey,
            script,
            budget,
            work: Cell::new(0),
        }
    }

    fn next(&self, attempt: &Attempt, finger: Finger) -> Option<usize> {
        self.script.fingers[finger as usize]
            .get(attempt.taken[finger as usize].0)
            .copied()
    }

    /// The next step of each finger.
    pub fn pending(&self, attempt: &Attempt) -> impl Iterator<Item = usize> + use<> {
        let fingers = [Finger::Climb, Finger::Jump, Finger::Steer];
        fingers
            .map(|finger| self.next(attempt, finger))
            .into_iter()
            .flatten()
    }

    /// Whether that step's finger is free to take it now.
    pub fn can_take(&self, attempt: &Attempt, index: usize) -> bool {
        let finger = self.script.steps[index].change.finger();
        self.next(attempt, finger) == Some(index)
            && !(finger == Finger::Jump && attempt.is_pressing())
    }

    fn is_cued(&self, attempt: &mut Attempt, index: usize, times: &Times) -> bool {
        let Step {
            tick,
            gate,
            anchor,
            delay,
            cue,
            change,
        } = self.script.steps[index];
        // A release that is put off holds nothing up.
        let has_taken = |finger| {
            let is_past =
                |next: usize| next >= index || self.script.steps[next].change == Change::Release;
            self.next(attempt, finger).is_none_or(is_past)
        };
        let is_placed = matches!(cue, Cue::Place { .. });
        let is_anchored = anchor.is_none_or(has_taken) && (!is_placed || has_taken(Finger::Steer));
        if attempt.touch < gate || !is_anchored {
            return false;
        }
        let since = attempt.anchored_at(anchor);
        let (waited, then) = (
            attempt.tick - since,
            self.script.course.frame(tick).core.clock,
        );
        let (is_still, core) = (attempt.is_still(), &mut attempt.state.core);
        match cue {
            _ if attempt.touch > gate && change != Change::Release => true,
            Cue::Time => waited >= delay,
            Cue::Place {
                x,
                heading,
                platform,
            } => {
                let is_blocked = core.player.velocity.x == 0.0 && waited >= delay;
                is_blocked || (x_from(platform, core, self.survey.rules.level) - x) * heading >= 0.0
            }
            Cue::Clock(period) => {
                let late = f64::from(core.clock + delay) - f64::from(then + waited);
                let every = period.unwrap_or(if late.abs() < 45.0 { f64::MAX } else { 1.0 });
                f64::from(core.clock) >= f64::from(then) + (late / every).round() * every
            }
            Cue::Leave if index <= times.settled.len() => core.clock >= then,
            // Waiting is free, so after the step on trial it is not played out.
            Cue::Leave => {
                let stops = !matches!(change, Change::Resume(_));
                if attempt.waits_for != Some(index) && (is_still || !stops) {
                    attempt.waits_for = Some(index);
                    core.clock = then.saturating_sub(if stops { WAIT } else { 0 });
                }
                attempt.waits_for == Some(index) && core.clock >= then
            }
        }
    }

    /// Takes each step that is due, and tells `note` of those that do something.
    pub fn take_steps(&self, attempt: &mut Attempt, times: &Times, mut note: impl FnMut(usize)) {
        loop {
            let mut pending = self.pending(attempt);
            let is_due = |index: &usize| {
                let is_free = self.can_take(attempt, *index);
                match times.of(*index) {
                    Some(LEFT_OUT) => true,
                    Some(time) if self.script.steps[*index].cue != Cue::Leave => {
                        is_free && attempt.tick >= time
                    }
                    time => {
                        let is_cued = self.is_cued(attempt, *index, times);
                        is_free && time.map_or(is_cued, |time| attempt.tick >= time)
                    }
                }
            };
            let Some(index) = pending.find(is_due) else {
                return;
            };
            let step = &self.script.steps[index];
            let is_needless = match times.of(index) {
                None => {
                    step.change.is_press() && attempt.touch > step.gate + self.kicks_at_once(step)
                }
                Some(time) => time == LEFT_OUT,
            };
            if !is_needless {
                attempt.make(step.change);
                note(index);
            }
            let taken = &mut attempt.taken[step.change.finger() as usize];
            (*taken, attempt.latest) = ((taken.0 + 1, attempt.tick), attempt.latest.max(step.tick));
        }
    }

    /// 1 if that press is itself what touches the next wall.
    fn kicks_at_once(&self, step: &Step) -> usize {
        let next = self.script.course.touches.get(step.gate + 1);
        next.is_some_and(|it| it.tick == step.tick + 1 && it.contact.is_some_and(Contact::is_wall))
            .into()
    }

    /// Plays a tick, and gives the buttons that it was played with.
    pub fn tick(&self, attempt: &mut Attempt) -> Buttons {
        let is_spent = attempt.holds_full_jump && !attempt.state.core.player.wants_jump_held();
        if is_spent && !attempt.is_pressing() {
            attempt.held = attempt.held.without(Buttons::JUMP);
        }
        let buttons = match std::mem::take(&mut attempt.lets_go_first) {
            true => attempt.held.without(Buttons::JUMP),
            false => attempt.held,
        };
        let buttons = match &attempt.nudge {
            Some((ticks, steering))
                if ticks.contains(&attempt.tick) && !attempt.state.core.player.is_supported() =>
            {
                buttons.without(Buttons::STEERING) | *steering
            }
            _ => buttons,
        };
        let mut work = self.work.get() + CUE_WORK;
        let (events, _) = step(&self.survey.rules, &mut attempt.state, buttons, &mut work);
        self.work.set(work);
        attempt.tick += 1;

        let (core, touches) = (&attempt.state.core, &self.script.course.touches);
        let kicked = core
            .player
            .kick
            .filter(|_| events.contains(Event::WallJump));
        let side = kicked
            .map(|it| it.is_from_left)
            .or(core.player.wall.map(|it| it.is_on_left));
        let wall = side.map(|is_on_left| Contact::wall(is_on_left, core.player.feet));
        let mut reached = touches
            .get(attempt.touch + 1)
            .filter(|it| wall.is_some() && it.contact == wall)
            .map(|_| 1);
        if let Some(fresh) = attempt.toucher.fresh(self.survey.floors(), core, events) {
            let is_back = touches[attempt.touch].contact == Some(fresh);
            let mut ahead = touches[attempt.touch + 1..].iter().take(if is_back {
                1
            } else {
                1 + MOST_SKIPPED
            });
            reached = ahead
                .position(|it| it.contact == Some(fresh))
                .map(|skipped| skipped + 1);
            (attempt.astray, attempt.is_back) = (attempt.astray.or(Some(0)), is_back);
        }
        if let Some(count) = reached {
            (attempt.touch, attempt.touched_at) = (attempt.touch + count, attempt.tick);
            attempt.astray = None;
        }
        attempt.astray = attempt
            .astray
            .map(|ticks| ticks + u32::from(core.player.is_supported()));
        buttons
    }

    /// The touch that has to be reached for a mistake at that step not to have mattered.
    fn horizon(&self, index: usize) -> usize {
        let (step, touches) = (&self.script.steps[index], &self.script.course.touches);
        let is_far = |touch: &usize| touches[*touch].tick >= step.tick + HORIZON.1;
        (step.gate + HORIZON.0..touches.len())
            .find(is_far)
            .unwrap_or(usize::MAX)
    }

    fn has_rejoined(&self, attempt: &Attempt) -> bool {
        let (course, core) = (&self.script.course, &attempt.state.core);
        let next = self
            .pending(attempt)
            .min()
            .map(|index| &self.script.steps[index]);
        let like = course.tick_like(attempt.touch, core);
        like.filter(|_| next.is_some() && attempt.state.is_grounded())
            .is_some_and(|tick| {
                let is_on_time = course.frame(tick).core.clock.abs_diff(core.clock) <= 1;
                attempt.latest < tick
                    && next.is_none_or(|next| next.tick >= tick + SETTLED)
                    && (is_on_time || !self.script.is_timed[tick as usize])
            })
    }

    pub fn is_in_haven(&self, attempt: &Attempt) -> bool {
        let mut work = self.work.get();
        let is_in = self.script.havens[attempt.touch]
            && attempt.astray.is_none()
            && attempt.state.core.player.is_supported()
            && can_stop(self.survey, &attempt.state, &mut work);
        self.work.set(work);
        is_in
    }

    /// Whether a haven at that touch puts right whatever came of the step on trial. One that
    /// is left by it does not, and neither does one that a machine is passed on.
    fn is_absolved_at(&self, touch: usize, trial: usize) -> bool {
        let step = &self.script.steps[trial];
        let is_on_foot = step.change.finger() != Finger::Jump
            && self
                .script
                .course
                .frame(step.tick)
                .core
                .player
                .is_supported();
        let is_untimed = || {
            !matches!(step.cue, Cue::Leave | Cue::Clock(_))
                && !self.script.is_timed[step.tick as usize]
        };
        touch > step.gate || (is_on_foot && is_untimed())
    }

    /// Whether it has died or finished.
    pub fn end_of(&self, attempt: &Attempt) -> Option<Outcome> {
        match attempt.astray {
            _ if attempt.state.is_finished() => Some(Outcome::Onward),
            _ if attempt.state.core.is_alive() => None,
            Some(REACTION..) => Some(Outcome::AnotherTry),
            _ => Some(Outcome::Death),
        }
    }

    /// Plays on until it is clear how the attempt ends. `note` is told of each step and its time.
    pub fn play(
        &self,
        attempt: &mut Attempt,
        times: &Times,
        mut note: impl FnMut(usize, u32),
    ) -> Outcome {
        let (horizon, touches) = (
            self.horizon(times.settled.len()),
            &self.script.course.touches,
        );
        loop {
            let tick = attempt.tick;
            self.take_steps(attempt, times, |index| note(index, tick));
            self.tick(attempt);
            if let Some(outcome) = self.end_of(attempt) {
                return outcome;
            }
            let is_given = |index| {
                times
                    .given(index)
                    .is_some_and(|time| time.saturating_add(PATIENCE) > tick)
            };
            if self.pending(attempt).any(is_given) {
                continue;
            }
            let touch = &touches[attempt.touch];
            let is_past_trial = self
                .pending(attempt)
                .all(|index| index > times.settled.len());
            if is_past_trial && attempt.touch >= horizon {
                let is_wall = touch.contact.is_some_and(Contact::is_wall);
                let is_low = is_wall && attempt.state.feet().y < touch.feet.y - TOO_LOW;
                return if is_low {
                    Outcome::AnotherTry
                } else {
                    Outcome::Onward
                };
            }
            let due = touches.get(attempt.touch + 1).map_or(0, |next| next.tick);
            let last_event = attempt
                .taken
                .iter()
                .map(|it| it.1)
                .fold(attempt.touched_at, u32::max);
            let looks_round = (attempt.tick - last_event) % 8 <= 1
                && self.is_absolved_at(attempt.touch, times.settled.len());
            if is_past_trial
                && attempt.state.core.player.is_supported()
                && (self.has_rejoined(attempt) || (looks_round && self.is_in_haven(attempt)))
            {
                return Outcome::Onward;
            }
            let is_lost = attempt.astray.is_some_and(|ticks| {
                let has_stopped = attempt.is_back || attempt.is_still();
                (has_stopped && ticks >= REACTION)
                    || (attempt.is_back && attempt.state.core.player.velocity.y > 0.0)
            });
            if is_lost
                || tick > last_event + due.saturating_sub(attempt.latest.max(touch.tick)) + PATIENCE
            {
                return Outcome::AnotherTry;
            }
        }
    }
}
