//! The route search: best-first over button presses, through the real step function.
//!
//! States that fall in one cell of a grid count as the same, so the search ends; and so it can
//! miss a route, which is why it never says that there is none. It tries a coarse grid first.

mod field;
mod findings;
mod frontier;
mod grain;
mod moves;
mod pass;
mod tidy;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

pub use findings::{Findings, Verdict};

use crate::analysis::trace::replay;
use crate::sim::Simulation;
use grain::{CLUMSY, GRAINS, Grain};
use pass::Pass;

/// How hard a search tries, and what it looks for.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    budget: u64,
    scope: Scope,
    grains: &'static [Grain],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scope {
    Goal,
    /// The goal, each star and each checkpoint.
    Everything,
    /// All those, and every place that the player can get to.
    Everywhere,
}

/// A running search's link to another thread, which can watch it and stop it.
#[derive(Default)]
pub(crate) struct Monitor {
    pub spent: AtomicU64,
    cancelled: AtomicBool,
}

impl Monitor {
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

impl Default for Search {
    fn default() -> Self {
        Self { budget: Self::DEFAULT_BUDGET, scope: Scope::Everything, grains: &GRAINS }
    }
}

impl Search {
    pub(crate) const DEFAULT_BUDGET: u64 = 60_000_000;

    /// Gives up after simulating about this many ticks.
    pub fn with_budget(self, ticks: u64) -> Self {
        Self { budget: ticks, ..self }
    }

    pub(crate) fn with_scope(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    /// Only the first pass, for a quick answer.
    pub(crate) fn coarsely(self) -> Self {
        Self { grains: &GRAINS[..1], ..self }
    }

    /// Changing buttons only on every sixth tick, to show that a level needs no finer timing.
    pub(crate) fn clumsily(self) -> Self {
        Self { grains: &CLUMSY, ..self }
    }

    /// Looks for a route to the goal, and for each star and checkpoint. The result is the same on
    /// every run and every machine.
    pub fn run(&self, rules: &Simulation) -> Findings {
        self.run_watched(rules, &Monitor::default())
    }

    pub(crate) fn run_watched(&self, rules: &Simulation, monitor: &Monitor) -> Findings {
        let mut findings = Findings::new(rules.level);
        let guide = field::Guide::new(rules);
        let mut ran_out_of_states = true;
        for (index, grain) in self.grains.iter().enumerate() {
            // Only the first pass has to go everywhere. The finer ones look for what it missed.
            let scope = if index > 0 && self.scope == Scope::Everywhere {
                Scope::Everything
            } else {
                self.scope
            };
            if scope != Scope::Everywhere && findings.wanted(rules.level, scope).is_empty() {
                break;
            }
            ran_out_of_states =
                Pass::new(rules, grain, &guide, &mut findings).run(scope, self.budget, monitor);
            if !ran_out_of_states {
                break;
            }
        }
        let route = findings
            .route
            .take()
            .filter(|_| !monitor.is_cancelled())
            .map(|route| tidy::tidy(rules, &route));
        findings.route =
            route.filter(|route| replay(rules, rules.start(), route, |_, _| {}).is_finished());
        findings.verdict = match findings.route {
            Some(_) => Verdict::Found,
            None if rules.level.goals.is_empty() => Verdict::NoGoal,
            None if ran_out_of_states => Verdict::OutOfStates,
            None => Verdict::OutOfBudget,
        };
        findings.is_cut_short = !ran_out_of_states;
        findings
    }
}
