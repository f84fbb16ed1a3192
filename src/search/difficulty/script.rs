//! A route as a person would remember it: each change of buttons, and what prompts it.
//!
//! A recording that is shifted by a tick goes wrong from there on. A script does not, as it says
//! "jump at that spot" and "let go so long after", so it can be played from a state a little off.

use std::sync::Arc;

use super::course::{Course, Frame};
use crate::level::Level;
use crate::search::contact::{Contact, Hop};
use crate::sim::state::{Core, Phase};
use crate::sim::{Buttons, Event, Simulation};
use crate::tick::DT;

/// A pause needs this many ticks of safe ground, to stop in and to get back to speed.
const PAUSE_ROOM: u32 = 7;
const PAUSE_SPARE: usize = 14;
/// A machine that is further ahead than this many ticks is waited for nearer to it.
const NEAR_MACHINE: u32 = 75;
/// A press this many ticks before its jump has been buffered.
const BUFFERED: u32 = 12;
/// Slower than this, in tiles a second, a body goes by time and not by place.
const SLOWEST_CUE: f64 = 2.0;

/// Each is worked by its own finger, so the order of steps counts only within one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finger {
    Climb,
    Jump,
    Steer,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Climb(Buttons),
    /// A full jump has no release, as any time after it stops rising will do.
    Press {
        is_full: bool,
    },
    Release,
    Steer(Buttons),
    /// Letting go before a machine, which costs nothing if the steering is taken up at once.
    Pause,
    /// Steering on after that.
    Resume(Buttons),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// `delay` ticks after its anchor.
    Time,
    /// On passing `x` in this direction, measured from a platform if it is on one or bound for one.
    Place {
        x: f64,
        heading: f64,
        platform: Option<u16>,
    },
    /// When the machines are where they were. A platform that is ridden has this period.
    Clock(Option<f64>),
    /// Setting off from a safe place, where one can wait for any time at all.
    Leave,
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub tick: u32,
    pub change: Change,
    /// The touch that has to have been reached.
    pub gate: usize,
    /// The finger whose step before this one it follows, or else it follows the touch.
    pub anchor: Option<Finger>,
    pub delay: u32,
    pub cue: Cue,
}

/// Each change, with its tick in the course.
pub type Changes = Vec<(u32, Change)>;

pub struct Script {
    pub course: Arc<Course>,
    pub steps: Vec<Step>,
    /// When the route took each.
    pub times: Vec<u32>,
    /// The indices of each finger's steps.
    pub fingers: [Vec<usize>; 3],
    /// Whether a jump that is under way at the start is a full one.
    pub starts_full: bool,
    /// For each touch, whether being able to stop there is to have got onward.
    pub havens: Vec<bool>,
    /// For each tick, whether a machine comes before the next chance to wait.
    pub is_timed: Vec<bool>,
}

impl Change {
    pub fn finger(self) -> Finger {
        match self {
            Self::Climb(_) => Finger::Climb,
            Self::Press { .. } | Self::Release => Finger::Jump,
            Self::Steer(_) | Self::Pause | Self::Resume(_) => Finger::Steer,
        }
    }

    pub fn is_press(self) -> bool {
        matches!(self, Self::Press { .. })
    }
}

pub fn x_from(platform: Option<u16>, core: &Core, level: &Level) -> f64 {
    let top = |index: u16| {
        level.platforms[usize::from(index)]
            .top_at(core.clock.into())
            .x
    };
    core.player.feet.x - platform.map_or(0.0, top)
}

impl Frame {
    fn is_still(&self) -> bool {
        self.core.player.footing().is_some() && self.core.player.run == 0.0
    }

    /// Holding jump through a spring's throw does what a press would.
    fn is_thrown_with_no_press(&self) -> bool {
        self.events.contains(Event::Spring) && self.core.player.press.is_none()
    }

    pub fn is_safe(&self, course: &Course) -> bool {
        self.core.player.footing().is_some()
            && self.core.last_rubbing.is_none()
            && !self.is_exposed
            && matches!(course.touches[self.touch].contact, Some(Contact::Floor(_)))
    }
}

impl Course {
    pub fn has_machine_near(&self, tick: u32) -> bool {
        (tick..tick + NEAR_MACHINE).any(|tick| self.frame(tick).is_exposed)
    }

    /// Where a jump that is held from `press` needs a release of its own, if it does.
    fn release_of(&self, press: usize) -> Option<usize> {
        let frames = &self.frames[press..];
        let is_over = |(tick, frame): (usize, &Frame)| {
            !frame.buttons.holds(Buttons::JUMP) || (tick > 0 && frame.is_thrown_with_no_press())
        };
        let end = frames.iter().enumerate().position(is_over)?;
        let is_heeded = |it: &Frame| it.core.player.wants_jump_held();
        let idle = (1..=end).find(|tick| !is_heeded(&frames[*tick]));
        let is_full = match idle {
            Some(idle) => !frames[idle..end].iter().any(is_heeded),
            // It is let go only to be pressed again.
            None => frames
                .get(end + 1)
                .is_some_and(|it| it.buttons.holds(Buttons::JUMP)),
        };
        (!is_full || end == 0).then_some(press + end)
    }

    fn changes(&self) -> Changes {
        let (mut all, mut before) = (Changes::new(), self.start.core.player.held);
        let (mut release, mut is_held) = (self.release_of(0), before.holds(Buttons::JUMP));
        release = release.filter(|_| is_held);
        for (tick, frame) in self.frames.iter().enumerate() {
            let now = frame.buttons;
            let mut add = |change| all.push((tick as u32, change));
            if now.only(Buttons::CLIMBING) != before.only(Buttons::CLIMBING) {
                add(Change::Climb(now.only(Buttons::CLIMBING)));
            }
            // A turn goes with the kick that it follows, but from rest it is the run that starts first.
            let steers = now.only(Buttons::STEERING) != before.only(Buttons::STEERING);
            let steer = Some(Change::Steer(now.only(Buttons::STEERING))).filter(|_| steers);
            steer.filter(|_| frame.is_still()).map(&mut add);
            if release == Some(tick) {
                add(Change::Release);
            } else if now.holds(Buttons::JUMP) && (!is_held || frame.is_thrown_with_no_press()) {
                release = self.release_of(tick);
                add(Change::Press {
                    is_full: release.is_none(),
                });
            }
            steer.filter(|_| !frame.is_still()).map(add);
            (before, is_held) = (now, now.holds(Buttons::JUMP));
        }
        all
    }

    /// Offers a pause on the last safe ground before each machine that the route runs straight at.
    /// That is before a hill and not on it, where a stop would cost the hill's speed.
    fn add_pauses(&self, changes: &mut Changes) {
        let has_room = |at: &u32| {
            let is_calm = |it: &Frame| {
                it.is_safe(self) && !it.is_hurtling && it.buttons == self.frame(*at).buttons
            };
            (*at..at + PAUSE_ROOM).all(|tick| is_calm(self.frame(tick)))
        };
        let mut clear_since = 0;
        for (tick, _) in (0..)
            .zip(&self.frames)
            .filter(|(_, frame)| frame.is_exposed)
        {
            let clear = std::mem::replace(&mut clear_since, tick + 1)..tick;
            let Some(latest) = clear.clone().rev().find(has_room) else {
                continue;
            };
            let near = clear.start.max(latest.saturating_sub(NEAR_MACHINE))..tick;
            if near.into_iter().any(|tick| self.frame(tick).is_still()) {
                continue;
            }
            // It is made a little before the last moment.
            let sooner = (clear.start..latest)
                .rev()
                .take(PAUSE_SPARE)
                .take_while(has_room);
            let at = sooner.last().unwrap_or(latest);
            let steering = self.frame(at).buttons.only(Buttons::STEERING);
            let index = changes.partition_point(|(tick, _)| *tick <= at);
            changes.splice(
                index..index,
                [(at, Change::Pause), (at, Change::Resume(steering))],
            );
        }
    }

    /// A press that has to let go first starts a tick sooner than it is played.
    fn time_of(&self, before: &[Step], tick: u32, change: Change) -> u32 {
        let was_held = tick > 0 && self.frame(tick - 1).core.player.held.holds(Buttons::JUMP);
        let mut just_now = before.iter().rev().take_while(|it| it.tick + 1 >= tick);
        tick - u32::from(
            change.is_press() && was_held && !just_now.any(|it| it.change == Change::Release),
        )
    }

    /// A buffered press belongs to the touch that it jumps from.
    fn gate_of(&self, tick: u32, change: Change) -> usize {
        let jump = (tick..tick + BUFFERED).find(|it| self.frame(*it).events.contains(Event::Jump));
        self.frame(jump.filter(|_| change.is_press()).unwrap_or(tick))
            .touch
    }

    /// The step that a `change` on `tick` is, after the steps `before` it.
    fn step(&self, level: &Level, before: &[Step], tick: u32, change: Change) -> Step {
        let frame = self.frame(tick);
        let is_on_rope = matches!(frame.core.player.phase, Phase::OnRope(_));
        let press = before.iter().rfind(|it| it.change.is_press());
        if let (Change::Release, Some(press)) = (change, press) {
            let (anchor, delay) = (Some(Finger::Jump), tick - press.tick);
            return Step {
                tick,
                change,
                gate: press.gate,
                anchor,
                delay,
                cue: Cue::Time,
            };
        }
        let gate = self
            .gate_of(tick, change)
            .max(before.last().map_or(0, |it| it.gate));
        let touch = &self.touches[gate];
        let is_against = frame.core.player.wall.is_some() || touch.tick > tick;
        let rebounds =
            |it: Contact| (it.is_wall() && is_against) || matches!(it, Contact::Spring(_));
        let is_rebound = change.is_press() && touch.contact.is_some_and(rebounds);
        let since_touch = before
            .iter()
            .rev()
            .take_while(|it| it.gate == gate && !is_rebound);
        let mut has_ended = [false; 3];
        let anchor = since_touch.into_iter().find(|it| {
            let is_an_end = matches!(it.change, Change::Release | Change::Climb(Buttons::NONE));
            let has_ended = &mut has_ended[it.change.finger() as usize];
            *has_ended |= is_an_end && !is_on_rope;
            !*has_ended
        });
        let since = anchor.map_or(touch.tick, |it| it.tick).min(tick);
        let is_first_move = anchor.is_none_or(|it| it.tick < tick);
        let cue = match touch.contact {
            _ if matches!(change, Change::Resume(_)) => Cue::Leave,
            _ if is_on_rope || is_rebound || touch.tick > tick || !is_first_move => Cue::Time,
            Some(Contact::Platform(index)) if frame.is_still() => Cue::Clock(Some(
                level.platforms[usize::from(index)]
                    .track
                    .round_trip()
                    .max(1.0),
            )),
            _ if frame.is_still() && frame.is_exposed => Cue::Clock(None),
            _ if frame.is_still() && self.sets_off_past_machine(tick) => Cue::Leave,
            _ => self
                .place_cue(level, gate, since..tick)
                .unwrap_or(Cue::Time),
        };
        let anchor = anchor.map(|it| it.change.finger());
        Step {
            tick,
            change,
            gate,
            anchor,
            delay: tick - since,
            cue,
        }
    }

    fn sets_off_past_machine(&self, tick: u32) -> bool {
        let way = self.frames[tick as usize..]
            .iter()
            .skip_while(|it| it.is_still());
        self.frame(tick).is_safe(self)
            && way.take_while(|it| !it.is_still()).any(|it| it.is_exposed)
    }

    /// `None` unless the body gets to where it is at the end of `ticks` only then.
    fn place_cue(&self, level: &Level, gate: usize, ticks: std::ops::Range<u32>) -> Option<Cue> {
        let player = &self.frame(ticks.end).core.player;
        let is_on_it = player.is_supported() || player.coyote.is_some();
        let platform = match self.touches.get(gate + usize::from(!is_on_it))?.contact {
            Some(Contact::Platform(index)) => Some(index),
            _ => None,
        };
        let x_at = |tick: u32| x_from(platform, &self.frame(tick).core, level);
        let pace = x_at(ticks.end) - x_at(ticks.end.checked_sub(1)?);
        let (x, heading) = (x_at(ticks.end) - pace / 2.0, pace.signum());
        let is_first_there = ticks
            .into_iter()
            .all(|tick| (x_at(tick) - x) * heading < 0.0);
        (is_first_there && (pace.abs() / DT).min(player.run.abs()) > SLOWEST_CUE).then_some(
            Cue::Place {
                x,
                heading,
                platform,
            },
        )
    }
}

impl Script {
    /// For a whole route.
    pub fn of(course: Course, rules: &Simulation) -> Self {
        let havens = (0..course.touches.len())
            .map(|it| course.haven(rules, it).is_some())
            .collect();
        Self {
            havens,
            ..Self::of_leg(course, rules.level)
        }
    }

    /// For a course that ends in a haven, and has no other.
    pub fn of_leg(course: Course, level: &Level) -> Self {
        let mut changes = course.changes();
        course.add_pauses(&mut changes);
        Self::new(Arc::new(course), &changes, level)
    }

    /// The same leg played with other changes, which are in order.
    pub fn with(&self, changes: &Changes, level: &Level) -> Self {
        Self::new(Arc::clone(&self.course), changes, level)
    }

    fn new(course: Arc<Course>, changes: &Changes, level: &Level) -> Self {
        let havens = (1..=course.touches.len())
            .map(|count| count == course.touches.len())
            .collect();
        let mut times = Vec::new();
        let (mut steps, mut fingers) = (Vec::new(), [const { Vec::new() }; 3]);
        for &(tick, change) in changes {
            fingers[change.finger() as usize].push(steps.len());
            times.push(course.time_of(&steps, tick, change));
            steps.push(course.step(level, &steps, tick, change));
        }
        let mut is_timed: Vec<_> = course.frames.iter().map(|frame| frame.is_exposed).collect();
        let mut leaves = steps
            .iter()
            .rev()
            .filter(|it| it.cue == Cue::Leave)
            .peekable();
        for tick in (1..is_timed.len()).rev() {
            let can_wait = leaves.next_if(|it| it.tick as usize >= tick).is_some();
            is_timed[tick - 1] |= is_timed[tick] && !can_wait;
        }
        Self {
            starts_full: course.release_of(0).is_none(),
            course,
            steps,
            times,
            fingers,
            havens,
            is_timed,
        }
    }

    /// The hop that a step is a part of, unless that comes down where it set out.
    pub fn hop(&self, index: usize) -> Option<Hop> {
        let touches = &self.course.touches[self.steps.get(index)?.gate..];
        let hop = Hop {
            from: touches[0].left_as?,
            to: touches.get(1)?.contact?,
        };
        (hop.from.contact != hop.to).then_some(hop)
    }

    pub fn changes(&self) -> Changes {
        self.steps
            .iter()
            .map(|step| (step.tick, step.change))
            .collect()
    }
}
