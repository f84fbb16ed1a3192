//! Seeing a finding happen: a recorded run that starts just before it.

use crate::analysis::trace::replay;
use crate::editor::preview::Preview;
use crate::geometry::Point;
use crate::search::Skill;
use crate::sim::{Event, Inputs};
use crate::tick::TICK_RATE;
use crate::ui::screen::TryOutPlan;

/// So many ticks before the moment are shown.
const RUN_UP: u32 = 3 * TICK_RATE;
/// A run that passes a place is shown for so many ticks after it.
const RUN_OUT: u32 = 3 * TICK_RATE / 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Evidence {
    /// The way into the nearest trap, or else the route, all from the start.
    TrapOrRoute,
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
        let rules = preview.rules();
        let findings = preview.search.findings();
        let way_in = |near| {
            let traps = findings?.trap_report()?.traps().iter();
            nearest(traps.map(|trap| (trap.at, trap.way_in())), near)
        };
        let mut plan = TryOutPlan::new(preview.playfield());
        let mut show = |inputs: &Inputs, moment: u32, ticks_after: u32| {
            plan.lead_in = inputs
                .iter()
                .take((moment + ticks_after) as usize)
                .collect();
            plan.skipped_ticks = moment.saturating_sub(RUN_UP);
        };
        match self {
            Self::TrapOrRoute => plan.lead_in = way_in(cursor).or(preview.route())?.clone(),
            Self::WayIn(at) => {
                let inputs = way_in(at)?;
                show(inputs, inputs.ticks(), 0);
            }
            Self::RunPast(at) => {
                let route = preview.route()?;
                let mut steps = Vec::new();
                replay(&rules, rules.start(), route, |state, _| {
                    steps.push((state.feet(), state.ticks()))
                });
                show(route, nearest(steps.into_iter(), at)?, RUN_OUT);
            }
            Self::Death(at) => {
                let novices = &findings?.playtest.as_ref()?.attempts[Skill::Novice as usize];
                let deaths = novices.iter().flat_map(|attempt| {
                    attempt
                        .deaths
                        .iter()
                        .map(move |death| (death.feet, attempt))
                });
                let inputs = &nearest(deaths, at)?.inputs;
                let mut deaths = Vec::new();
                replay(&rules, rules.start(), inputs, |state, events| {
                    if events.contains(Event::Die) {
                        deaths.push((state.feet(), state.ticks()));
                    }
                });
                show(inputs, nearest(deaths.into_iter(), at)?, 0);
            }
            Self::TryFrom(at) => plan.at = Some(preview.standing_place(at)),
        }
        Some(plan)
    }
}
