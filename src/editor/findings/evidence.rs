//! Seeing a finding happen: a recorded run that starts just before it.

use crate::analysis::trace::replay;
use crate::editor::preview::Preview;
use crate::geometry::Point;
use crate::search::Skill;
use crate::sim::{Event, Events, Inputs};
use crate::tick::TICK_RATE;
use crate::ui::screen::TryOutPlan;

/// A replay starts this many ticks before the moment that it is to show.
const TICKS_BEFORE: u32 = 3 * TICK_RATE;
/// A run that passes a place is shown for this many ticks more.
const TICKS_AFTER: u32 = 3 * TICK_RATE / 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Evidence {
    /// The way into the nearest trap, or else the route, all from the start.
    TrapOrRoute,
    /// The way into the trap that is nearest to there.
    WayIn(Point),
    /// The route, as it passes nearest to there.
    RunPast(Point),
    /// The simulated novice who dies nearest to there.
    Death(Point),
    /// No run shows it, so the author is put there.
    TryFrom(Point),
}

fn nearest<T>(things: impl Iterator<Item = (Point, T)>, to: Point) -> Option<T> {
    let distance = |(at, _): &(Point, T)| (at - to).norm();
    things
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .map(|(_, thing)| thing)
}

impl Evidence {
    pub fn label(self) -> &'static str {
        match self {
            Self::TryFrom(_) => "▶ Play from there",
            _ => "▶ Watch it",
        }
    }

    /// `cursor` decides which trap is the nearest.
    pub fn plan(self, preview: &Preview, cursor: Point) -> Option<TryOutPlan> {
        let mut plan = TryOutPlan::new(preview.playfield());
        match self {
            Self::TrapOrRoute => {
                plan.lead_in = way_into_trap(preview, cursor).or(preview.route())?.clone()
            }
            Self::WayIn(at) => {
                let inputs = way_into_trap(preview, at)?;
                show_moment(&mut plan, inputs, inputs.ticks(), 0);
            }
            Self::RunPast(at) => {
                let route = preview.route()?;
                let tick = nearest_tick(preview, route, at, |_| true)?;
                show_moment(&mut plan, route, tick, TICKS_AFTER);
            }
            Self::Death(at) => {
                let inputs = novice_who_dies_nearest(preview, at)?;
                let tick = nearest_tick(preview, inputs, at, |events| events.contains(Event::Die))?;
                show_moment(&mut plan, inputs, tick, 0);
            }
            Self::TryFrom(at) => plan.at = Some(preview.standing_place(at)),
        }
        Some(plan)
    }
}

fn show_moment(plan: &mut TryOutPlan, inputs: &Inputs, tick: u32, ticks_after: u32) {
    plan.lead_in = inputs.iter().take((tick + ticks_after) as usize).collect();
    plan.skipped_ticks = tick.saturating_sub(TICKS_BEFORE);
}

fn way_into_trap(preview: &Preview, near: Point) -> Option<&Inputs> {
    let traps = preview.search.findings()?.trap_report()?.traps();
    nearest(traps.iter().map(|trap| (trap.at, trap.way_in())), near)
}

fn novice_who_dies_nearest(preview: &Preview, to: Point) -> Option<&Inputs> {
    let playtest = preview.search.findings()?.playtest.as_ref()?;
    let mut deaths = Vec::new();
    for attempt in &playtest.attempts[Skill::Novice as usize] {
        for death in &attempt.deaths {
            deaths.push((death.feet, &attempt.inputs));
        }
    }
    nearest(deaths.into_iter(), to)
}

/// Of the run's ticks whose events are wanted, the one on which the hero is nearest to `to`.
fn nearest_tick(
    preview: &Preview,
    inputs: &Inputs,
    to: Point,
    is_wanted: fn(Events) -> bool,
) -> Option<u32> {
    let rules = preview.rules();
    let mut ticks = Vec::new();
    replay(&rules, rules.start(), inputs, |state, events| {
        if is_wanted(events) {
            ticks.push((state.feet(), state.ticks()));
        }
    });
    nearest(ticks.into_iter(), to)
}
