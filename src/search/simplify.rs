//! Turning what the search found into a route that a person might play.

use std::ops::Range;

use super::budget::{Budget, step};
use super::packed::Packed;
use super::problem::Problem;
use crate::sim::{Buttons, Inputs, Simulation, State};

/// A tidier route may take this many ticks longer for each press that it does without.
pub const GRACE: usize = 6;
/// A trial that has strayed this many tiles from the route is not coming back.
const STRAYED: f64 = 4.0;
/// In the first sweep, each trial may play this many ticks past its change, to rejoin the route.
const HORIZON: usize = 120;
/// All other ticks of all trials come out of this many, so that the work grows only in step with
/// the route's length.
const ALLOWANCE: usize = 70_000;
/// The work of packing and comparing a tick's state.
const PACK_WORK: u64 = 12;

struct Route<'a> {
    rules: &'a Simulation<'a>,
    has_arrived: &'a dyn Fn(&State) -> bool,
    grace: usize,
    budget: Budget<'a>,
    buttons: Vec<Buttons>,
    /// The state before each tick.
    states: Vec<Packed>,
    scratch: State,
    allowance: usize,
    is_first_sweep: bool,
}

/// Drops each press and each release that the way does as well without, if that costs no more than
/// `grace` ticks.
pub fn simplify(
    problem: &Problem,
    start: &State,
    found: &Inputs,
    has_arrived: &dyn Fn(&State) -> bool,
    grace: usize,
    budget: Budget,
) -> Inputs {
    let mut route = Route {
        rules: &problem.rules,
        has_arrived,
        grace,
        budget,
        buttons: found.iter().collect(),
        states: vec![Packed::of(start)],
        scratch: start.clone(),
        allowance: usize::MAX,
        is_first_sweep: true,
    };
    // An empty change plays the route through, which fills in its states.
    if !route.try_replace(0..0, Vec::new()) {
        return found.clone();
    }
    route.allowance = ALLOWANCE;
    while route.sweep() && route.allowance > 0 {
        route.is_first_sweep = false;
    }
    route.buttons.into_iter().collect()
}

impl Route<'_> {
    /// Tries every simplification once, from the start to the end. Returns whether any worked.
    fn sweep(&mut self) -> bool {
        let mut tick = 0;
        let mut has_changed = false;
        while tick < self.buttons.len() && !self.budget.is_spent() {
            let before = if tick == 0 {
                Buttons::NONE
            } else {
                self.buttons[tick - 1]
            };
            if before != self.buttons[tick] && self.simplify_at(tick, before) {
                has_changed = true;
            } else {
                tick += 1;
            }
        }
        has_changed
    }

    /// Tries to do without a change of buttons on `tick`, when `before` were held until then.
    fn simplify_at(&mut self, tick: usize, before: Buttons) -> bool {
        let now = self.buttons[tick];
        let until = |buttons: &[Buttons], is_same: &dyn Fn(Buttons) -> bool| {
            tick..tick
                + buttons[tick..]
                    .iter()
                    .take_while(|&&held| is_same(held))
                    .count()
        };
        // Undo the press or release of one button, until that button next changes.
        for (_, key) in Buttons::LETTERS
            .into_iter()
            .filter(|(_, key)| now.holds(*key) != before.holds(*key))
        {
            let span = until(&self.buttons, &|held| held.holds(key) == now.holds(key));
            let is_final_release = !now.holds(key) && span.end == self.buttons.len();
            let flip = |held: &Buttons| {
                if now.holds(key) {
                    held.without(key)
                } else {
                    *held | key
                }
            };
            let flipped: Vec<_> = self.buttons[span.clone()].iter().map(flip).collect();
            let is_sensible = flipped
                .iter()
                .all(|held| !(held.holds(Buttons::LEFT) && held.holds(Buttons::RIGHT)));
            if is_sensible && !is_final_release && self.try_replace(span, flipped) {
                return true;
            }
        }
        // Or leave the stretch out, or play it as its neighbour on either side does.
        let span = until(&self.buttons, &|held| held == now);
        let after = self.buttons.get(span.end).copied();
        let alike = |neighbour: Buttons| vec![neighbour; span.len()];
        let candidates = [
            after.map(|_| Vec::new()),
            after.map(alike),
            (tick > 0).then(|| alike(before)),
        ];
        candidates
            .into_iter()
            .flatten()
            .any(|with| self.try_replace(span.clone(), with))
    }

    /// Puts `with` in place of the ticks in `span`, if the route then still arrives in time.
    fn try_replace(&mut self, span: Range<usize>, with: Vec<Buttons>) -> bool {
        let rest = &self.buttons[span.end..];
        let last = rest.last().or(with.last()).copied().unwrap_or_default();
        let trial = with
            .iter()
            .chain(rest)
            .copied()
            .chain(std::iter::repeat_n(last, self.grace));
        let mut buttons = Vec::new();
        let mut states = Vec::<Packed>::new();
        self.states[span.start].unpack_into(&mut self.scratch);
        for held in trial {
            if !self.is_first_sweep || buttons.len() > with.len() + HORIZON {
                let Some(left) = self.allowance.checked_sub(1) else {
                    break;
                };
                self.allowance = left;
            }
            let mut work = PACK_WORK;
            step(self.rules, &mut self.scratch, held, &mut work);
            self.budget.charge(work);
            buttons.push(held);
            states.push(
                states
                    .last()
                    .unwrap_or(&self.states[span.start])
                    .next(&self.scratch),
            );

            // The old route's state at the same point of its inputs.
            let old_tick = (span.end + buttons.len()).checked_sub(with.len());
            let old = old_tick
                .and_then(|tick| self.states.get(tick))
                .filter(|_| buttons.len() >= with.len());
            let has_rejoined = old.is_some() && old == states.last();
            if (self.has_arrived)(&self.scratch) || has_rejoined {
                let end = if has_rejoined {
                    span.start + buttons.len()
                } else {
                    self.buttons.len()
                };
                self.buttons.splice(span.start..end, buttons);
                self.states
                    .splice(span.start + 1..self.states.len().min(end + 1), states);
                return true;
            }
            let has_strayed = old
                .is_some_and(|old| (old.core.player.feet - self.scratch.feet()).amax() > STRAYED);
            if !self.scratch.core.is_alive() || has_strayed {
                break;
            }
        }
        false
    }
}
