//! The route search: a graph of states, grown through the real step function.
//!
//! States of one class count as the same, so the search ends; and so it can miss a route, which is
//! why it never says that there is none. `explore`, `traps`, `tour` and `fastest` are the questions
//! that are asked. `graph` is what they extend, and `line` is how.

mod approach;
mod budget;
mod contact;
mod difficulty;
mod explore;
mod fastest;
mod findings;
mod frontier;
mod graph;
pub(crate) mod grid;
mod guide;
#[cfg(feature = "window")]
mod heading;
mod line;
mod medals;
mod packed;
mod scout;
mod seen;
mod survey;
mod tidy;
mod timing;
mod tour;
mod traps;

pub(crate) use budget::Monitor;
pub(crate) use difficulty::Grade;
pub use difficulty::{Difficulty, Moment, Skill};
pub use findings::{Findings, Trap, TrapReport, Verdict};
pub(crate) use guide::Visit;
#[cfg(feature = "window")]
pub(crate) use heading::headings;
pub(crate) use medals::MedalRoutes;

use crate::sim::{Inputs, Simulation, State};
use budget::Budget;
use difficulty::Manner;
use explore::{Exploration, Scope};
use graph::Growth;
use survey::Survey;

/// A tidier route may take this many ticks longer for each press that it does without.
const GRACE: usize = 6;
/// Whoever is listening hears after this many ticks that nothing has been found so far.
const PATIENCE: u64 = 500_000;

/// How hard a search tries, and what it looks for.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    budget: u64,
    scope: Scope,
    wanted: Wanted,
    is_rated: bool,
}

/// Which route to give.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Wanted {
    Any,
    Fastest,
    MostForgiving,
    /// The fastest, and the others that medals are set by.
    Medals,
}

/// The answers come in this order, each as soon as it is known.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Answered {
    /// There is a route, or there is none so far.
    Route,
    Difficulty,
    /// All that can be reached has been.
    Reach,
    Traps,
    /// The search itself returns these.
    #[cfg(feature = "window")]
    All,
}

/// What a search in the window has besides its level.
pub(crate) struct Listener<'a> {
    pub monitor: &'a Monitor,
    /// The route of the level as it was before an edit, which is tried first.
    pub last_route: Option<&'a Inputs>,
    pub tell: Option<&'a dyn Fn(Findings, Answered)>,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            budget: Self::DEFAULT_BUDGET,
            scope: Scope::Pickups,
            wanted: Wanted::Any,
            is_rated: false,
        }
    }
}

impl Search {
    pub(crate) const DEFAULT_BUDGET: u64 = 60_000_000;

    /// Gives up after about as much work as this many ordinary ticks.
    pub fn with_budget(self, ticks: u64) -> Self {
        Self {
            budget: ticks,
            ..self
        }
    }

    /// Explores the whole level too, for a [`TrapReport`].
    pub fn with_traps(self) -> Self {
        Self {
            scope: Scope::Everywhere,
            ..self
        }
    }

    /// Goes on making the route quicker, until it cannot or the budget runs out.
    pub fn with_fastest(self) -> Self {
        Self {
            wanted: Wanted::Fastest,
            ..self
        }
    }

    /// Looks for the route that a careful person would take, and gives its [`Difficulty`]. Together
    /// with [`Self::with_fastest`], it rates the fastest route instead.
    pub fn with_difficulty(self) -> Self {
        let wanted = if self.wanted == Wanted::Any {
            Wanted::MostForgiving
        } else {
            self.wanted
        };
        Self {
            wanted,
            is_rated: true,
            ..self
        }
    }

    /// Gives the fastest route, and the [`MedalRoutes`].
    pub(crate) fn with_medals(self) -> Self {
        Self {
            wanted: Wanted::Medals,
            ..self
        }
    }

    #[cfg(feature = "window")]
    pub(crate) fn for_the_goal_alone(self) -> Self {
        Self {
            scope: Scope::Goal,
            ..self
        }
    }

    /// Looks for a route to the goal, and for each star and checkpoint. The result is the same on
    /// every run and every machine.
    pub fn run(&self, rules: &Simulation) -> Findings {
        self.run_from(rules, &rules.start())
    }

    /// The same from any state of the level, such as [`Simulation::start_at`] gives.
    pub fn run_from(&self, rules: &Simulation, start: &State) -> Findings {
        let mut start = start.clone();
        rules.make_fit(&mut start);
        self.run_watched(rules, &start, &Monitor::default())
    }

    pub(crate) fn run_watched(
        &self,
        rules: &Simulation,
        start: &State,
        monitor: &Monitor,
    ) -> Findings {
        self.run_for(
            rules,
            start,
            &Listener {
                monitor,
                last_route: None,
                tell: None,
            },
        )
    }

    pub(crate) fn run_for(
        &self,
        rules: &Simulation,
        start: &State,
        listener: &Listener,
    ) -> Findings {
        let (budget, before) = (
            Budget::new(listener.monitor, self.budget),
            listener.monitor.ticks(),
        );
        let survey = Survey::new(rules, budget);
        let mut exploration = Exploration::new(&survey, start, self.scope == Scope::Everywhere);
        let tell = |findings: &dyn Fn() -> Findings, answered| {
            listener.tell.inspect(|tell| tell(findings(), answered));
        };
        listener
            .last_route
            .inspect(|route| exploration.follow(route, budget));

        let soon = budget.part((PATIENCE as f64 / self.budget as f64).min(1.0));
        let mut growth = exploration.run(Scope::Goal, soon);
        tell(
            &|| exploration.findings(None, growth, budget),
            Answered::Route,
        );
        if growth == Growth::OutOfBudget {
            growth = exploration.run(Scope::Goal, budget);
        }
        let mut route = exploration
            .route
            .as_ref()
            .map(|(_, found)| match listener.last_route {
                Some(last) if last == found => found.clone(),
                _ => tidy::tidy(&survey, start, found, &State::is_finished, GRACE, budget),
            });
        if route.is_some() {
            tell(
                &|| exploration.findings(route.clone(), growth, budget),
                Answered::Route,
            );
        }
        let rate = |route: &Inputs| Difficulty::of(&survey, start, route, budget);
        let mut difficulty = None;
        if let Some(any) = route
            .as_ref()
            .filter(|_| self.wanted == Wanted::MostForgiving)
            && let Some(careful) =
                difficulty::best_way(&survey, start, any, Manner::Careful, budget)
        {
            (difficulty, route) = (Some(rate(&careful)), Some(careful));
            let findings = || Findings {
                difficulty: difficulty.clone(),
                ..exploration.findings(route.clone(), growth, budget)
            };
            tell(&findings, Answered::Difficulty);
        }

        let is_fastest = matches!(self.wanted, Wanted::Fastest | Wanted::Medals);
        if growth == Growth::Growing {
            // Some of the budget is kept for the questions that follow.
            let share = match self.scope {
                Scope::Everywhere => 0.8,
                _ if is_fastest => 0.1,
                _ => 1.0,
            };
            growth = exploration.run(self.scope, budget.part(share));
        }
        let mut findings = Findings {
            difficulty,
            ..exploration.findings(route.take(), growth, budget)
        };
        if self.scope == Scope::Everywhere {
            tell(&|| findings.clone(), Answered::Reach);
            let mut tell_traps = |traps: &TrapReport| {
                tell(
                    &|| Findings {
                        traps: Some(traps.clone()),
                        ..findings.clone()
                    },
                    Answered::Traps,
                );
            };
            let is_explored = growth == Growth::Exhausted;
            findings.traps = Some(traps::inspect(
                &mut exploration,
                is_explored,
                start,
                budget,
                &mut tell_traps,
            ));
        }
        drop(exploration);
        if is_fastest {
            findings.route = findings.route.map(|route| match self.wanted {
                Wanted::Medals => findings
                    .medals
                    .insert(MedalRoutes::find(&survey, start, &route, budget))
                    .par
                    .clone(),
                _ => fastest::fastest(&survey, start, route, budget),
            });
            findings.difficulty = findings.route.as_ref().filter(|_| self.is_rated).map(rate);
        }
        findings.spent = listener.monitor.ticks() - before;
        findings
    }
}
