//! Other ways to make the same hop. The search's way works, but is seldom the one that a person
//! would choose.

use super::script::{Change, Changes, Script};
use crate::search::contact::Contact;
use crate::sim::Buttons;

/// Steering is let go about this many ticks before a landing, so as to come down on the spot.
const EASE_OFF: u32 = 5;
const SHORT_HOP: u32 = 9;
const BRIEF: u32 = 20;

/// The hop that is varied, whose first step is at `first`.
struct Varied<'a> {
    script: &'a Script,
    first: usize,
    /// The tick on which it ends.
    landing: u32,
}

/// The changes of the whole script, for each other way to make the hop that begins at step `first`.
pub fn variants(script: &Script, first: usize) -> Vec<Changes> {
    let Some(touch) = script.course.touches.get(script.steps[first].gate + 1) else {
        return Vec::new();
    };
    let (hop, own) = (
        Varied {
            script,
            first,
            landing: touch.tick,
        },
        script.changes(),
    );
    let (full, straight) = (hop.full_jump(&own), hop.without_steering(&own));
    let lands = matches!(
        touch.contact,
        Some(Contact::Floor(_) | Contact::Platform(_) | Contact::Spring(_))
    );
    let walked = hop.without_jumping(straight.as_ref().unwrap_or(&own));
    let plain = straight.as_ref().and_then(|it| hop.full_jump(it));
    let eased = [
        Some(&own),
        plain.as_ref().or(full.as_ref()).or(straight.as_ref()),
    ]
    .map(|it| hop.easing_off(it.filter(|_| lands)?));
    [
        full,
        straight,
        plain,
        hop.short_hop(&own),
        walked,
        hop.leaning(&own),
    ]
    .into_iter()
    .chain(eased)
    .flatten()
    .chain(hop.without_one(&own))
    .collect()
}

/// The same for the first way that anyone would try, if that is not the script's own.
pub fn full_jump(script: &Script, first: usize) -> Option<Changes> {
    let landing = script
        .course
        .touches
        .get(script.steps[first].gate + 1)?
        .tick;
    Varied {
        script,
        first,
        landing,
    }
    .full_jump(&script.changes())
}

impl Varied<'_> {
    fn press(&self, changes: &Changes) -> Option<usize> {
        let hop = (self.first..changes.len()).take_while(|it| changes[*it].0 < self.landing);
        hop.into_iter().find(|it| changes[*it].1.is_press())
    }

    fn with(&self, mut changes: Changes, tick: u32, change: Change) -> Changes {
        let index = changes.partition_point(|it| it.0 <= tick).max(self.first);
        let tick = index
            .checked_sub(1)
            .map_or(tick, |before| tick.max(changes[before].0));
        changes.insert(index, (tick, change));
        changes
    }

    fn full_jump(&self, changes: &Changes) -> Option<Changes> {
        let press = self
            .press(changes)
            .filter(|it| changes[*it].1 == Change::Press { is_full: false })?;
        let release = (press..changes.len()).find(|it| changes[*it].1 == Change::Release)?;
        let mut changes = changes.clone();
        changes[press].1 = Change::Press { is_full: true };
        changes.remove(release);
        Some(changes)
    }

    /// Makes a full jump at a wall, and pushes at it until the kick, so as to slide.
    fn leaning(&self, changes: &Changes) -> Option<Changes> {
        let (course, gate) = (&self.script.course, self.script.steps[self.first].gate);
        let Some(Contact::Wall { is_on_left, .. }) = course.touches[gate + 1].contact else {
            return None;
        };
        let mut changes = self.full_jump(changes).unwrap_or_else(|| changes.clone());
        let press = changes[self.press(&changes)?].0;
        let kick = changes
            .iter()
            .find(|it| it.1.is_press() && it.0 + 1 >= self.landing && it.0 > press)?
            .0;
        changes.retain(|(tick, change)| {
            !((press..=kick).contains(tick) && matches!(change, Change::Steer(_)))
        });
        let towards = if is_on_left {
            Buttons::LEFT
        } else {
            Buttons::RIGHT
        };
        let changes = self.with(changes, press, Change::Steer(towards));
        Some(self.with(
            changes,
            kick,
            Change::Steer(course.frame(kick).buttons.only(Buttons::STEERING)),
        ))
    }

    fn without_jumping(&self, changes: &Changes) -> Option<Changes> {
        let mut changes = self.full_jump(changes).unwrap_or_else(|| changes.clone());
        changes.remove(self.press(&changes)?);
        Some(changes)
    }

    fn short_hop(&self, changes: &Changes) -> Option<Changes> {
        let press = self
            .press(changes)
            .filter(|it| changes[*it].1 == Change::Press { is_full: true })?;
        let (mut changes, release) = (changes.clone(), changes[press].0 + SHORT_HOP);
        changes[press].1 = Change::Press { is_full: false };
        (release < self.landing).then(|| self.with(changes, release, Change::Release))
    }

    /// Holds the buttons of the take-off until the landing.
    fn without_steering(&self, changes: &Changes) -> Option<Changes> {
        let (press, mut kept) = (changes[self.press(changes)?].0, changes.clone());
        kept.retain(|(tick, change)| {
            !((press + 1..self.landing).contains(tick)
                && matches!(change, Change::Steer(_) | Change::Climb(_)))
        });
        if kept.len() == changes.len() {
            return None;
        }
        let [before, after] =
            [press, self.landing - 1].map(|it| self.script.course.frame(it).buttons);
        for (keys, change) in [
            (Buttons::STEERING, Change::Steer as fn(_) -> _),
            (Buttons::CLIMBING, Change::Climb),
        ] {
            if before.only(keys) != after.only(keys) {
                let index = kept.partition_point(|it| it.0 < self.landing);
                kept.insert(index, (self.landing, change(after.only(keys))));
            }
        }
        Some(kept)
    }

    /// Each leaves out one brief change of steering, in this hop or the next.
    fn without_one(&self, changes: &Changes) -> Vec<Changes> {
        let (steps, end) = (&self.script.steps, self.script.course.frames.len() as u32);
        let near = (self.first..steps.len())
            .take_while(|it| steps[*it].gate <= steps[self.first].gate + 1);
        let without = |index: usize| {
            let (tick, change) = changes[index];
            let next = changes[index + 1..]
                .iter()
                .find(|it| it.1.finger() == change.finger());
            let is_brief = next.map_or(end, |it| it.0) < tick + BRIEF;
            let can_go = is_brief && matches!(change, Change::Steer(_) | Change::Climb(_));
            can_go.then(|| [&changes[..index], &changes[index + 1..]].concat())
        };
        near.filter_map(without).take(4).collect()
    }

    fn easing_off(&self, changes: &Changes) -> Option<Changes> {
        let (course, tick) = (&self.script.course, self.landing.checked_sub(EASE_OFF)?);
        let tick = Some(tick).filter(|tick| *tick > self.script.steps[self.first].tick)?;
        let steering_at = |tick| course.frame(tick).buttons.only(Buttons::STEERING);
        let (steering, landed) = (steering_at(tick), course.frame(self.landing));
        let is_steady = (tick..self.landing).all(|it| steering_at(it) == steering);
        if steering == Buttons::NONE || !is_steady || course.frame(tick).core.player.is_supported()
        {
            return None;
        }
        let mut changes = self.with(changes.clone(), tick, Change::Steer(Buttons::NONE));
        if (self.landing..self.landing + EASE_OFF).all(|it| steering_at(it) == steering) {
            let can_wait = landed.is_safe(course) && course.has_machine_near(self.landing);
            let change = if can_wait {
                Change::Resume
            } else {
                Change::Steer
            };
            let index = changes.partition_point(|it| it.0 < self.landing);
            changes.insert(index, (self.landing, change(steering)));
        }
        Some(changes)
    }
}
