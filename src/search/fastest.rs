//! How quickly can it be done?
//!
//! Each race tries states in the order of their time, so the first to the goal is the quickest that
//! its resolution allows. One goes over the whole level, to find the best line. The others
//! keep near to the best route so far, and drop whatever falls behind it.

use super::budget::Budget;
use super::closed::Tier;
use super::frontier::{Frontier, Order};
use super::graph::{Discovery, Graph, Progress};
use super::grid::{Grid, around};
use super::problem::Problem;
use super::simplify::simplify;
use crate::analysis::trace::replay;
use crate::sim::{Inputs, State};

struct Race {
    tier: [Tier; 1],
    /// How many tiles from the route it may stray, and how many ticks behind it fall.
    leash: Option<(i32, u32)>,
}

const fn race(cell: f64, ticks: u32, leash: Option<(i32, u32)>) -> Race {
    Race {
        tier: [Tier::new(cell, ticks, false)],
        leash,
    }
}

static OPENING: [Race; 2] = [race(1.0, 8, Some((2, 30))), race(1.0, 8, None)];
static ROUNDS: [Race; 4] = [
    race(0.7, 4, Some((1, 6))),
    race(1.0, 4, Some((4, 24))),
    race(0.4, 2, Some((1, 3))),
    race(0.15, 1, Some((0, 0))),
];

/// The ticks at a route's end that are raced again on their own.
const HOME_STRETCH: usize = 600;

/// On a long level of machines, the races may spend their budget before any comes to the goal. So
/// part of it is kept for the home stretch, where a gain cannot upset the timing of anything later.
pub fn fastest(problem: &Problem, start: &State, route: Inputs, budget: Budget) -> Inputs {
    let route = shortened(problem, start, route, budget.part(0.8));
    let lead_in_ticks = (route.ticks() as usize).saturating_sub(HOME_STRETCH);
    if lead_in_ticks == 0 {
        return route;
    }
    let lead_in: Inputs = route.iter().take(lead_in_ticks).collect();
    let stretch = route.iter().skip(lead_in_ticks).collect();
    let turn = problem.end_of(start, &lead_in, budget);
    let stretch = shortened(problem, &turn, stretch, budget);
    lead_in.iter().chain(stretch.iter()).collect()
}

fn shortened(problem: &Problem, start: &State, route: Inputs, budget: Budget) -> Inputs {
    let mut best = route;
    let mut improves = |race: &'static Race, share: f64| {
        let quicker = race.run(problem, start, &best, budget.part(share));
        let tidied =
            quicker.map(|route| simplify(problem, start, &route, &State::is_finished, 0, budget));
        tidied.map(|quicker| best = quicker).is_some()
    };
    OPENING.iter().for_each(|race| _ = improves(race, 0.5));
    // It is done when each round in turn has failed.
    let mut failures = 0;
    for race in ROUNDS.iter().cycle() {
        failures = if improves(race, 0.7) { 0 } else { failures + 1 };
        if failures == ROUNDS.len() || budget.is_spent() {
            break;
        }
    }
    best
}

impl Race {
    /// A route that beats `best`.
    fn run(
        &'static self,
        problem: &Problem,
        start: &State,
        best: &Inputs,
        budget: Budget,
    ) -> Option<Inputs> {
        let (mut graph, mut frontier) = (Graph::new(problem), Frontier::new(problem));
        graph.tiers = &self.tier;
        graph.closed.sooner = self.tier[0].resolution.ticks as f32 / 4.0;
        frontier.order = Order::Racing {
            deadlines: self.deadlines(problem, start, best),
        };
        let root = graph.add_root(&mut frontier, start);
        // A gain anywhere counts, though the resolution may lose more than that elsewhere.
        graph.follow(&mut frontier, root, best, budget);
        let mut quickest: Option<Inputs> = None;
        while graph.extend(&mut frontier, budget) == Progress::Growing {
            for discovery in std::mem::take(&mut graph.discoveries) {
                let Discovery::Goal(node) = discovery else {
                    continue;
                };
                let ticks = graph.node(node).state.core.clock - start.core.clock;
                if ticks < quickest.as_ref().unwrap_or(best).ticks() {
                    let inputs = graph.inputs_to(node);
                    if problem.end_of(start, &inputs, budget).is_finished() {
                        quickest = Some(inputs);
                    }
                }
            }
        }
        quickest
    }

    fn deadlines(&self, problem: &Problem, start: &State, best: &Inputs) -> Grid<u32> {
        let (level, finish) = (problem.rules.level, start.core.clock + best.ticks());
        let Some((tiles, slack)) = self.leash else {
            return Grid::over(level, finish);
        };
        corridor(problem, start, best, tiles, |clock| {
            finish.min(clock + slack)
        })
    }
}

/// Deadlines that keep a race within so many `tiles` of a route. Each follows from when that was there.
fn corridor(
    problem: &Problem,
    start: &State,
    route: &Inputs,
    tiles: i32,
    deadline: impl Fn(u32) -> u32,
) -> Grid<u32> {
    let mut deadlines = Grid::over(problem.rules.level, 0);
    replay(&problem.rules, start.clone(), route, |state, _| {
        for cell in around(deadlines.cell_of(state.feet()), tiles) {
            let cell = deadlines.clamped(cell);
            deadlines[cell] = deadline(state.core.clock);
        }
    });
    deadlines
}
