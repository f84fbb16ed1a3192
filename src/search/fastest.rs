//! How quickly can it be done?
//!
//! Each race tries states in the order of their time, so the first to the goal is the quickest that
//! its resolution allows. One goes over the whole level, to find the best line. The others
//! keep near to the best route so far, and drop whatever falls behind it.

use super::budget::Budget;
use super::closed::Tier;
use super::explore::Exploration;
use super::frontier::{Frontier, Order, Way};
use super::graph::{Discovery, Graph, Progress};
use super::grid::{Grid, around};
use super::node::NodeId;
use super::problem::Problem;
use super::simplify::simplify;
use super::waits::with_shorter_waits;
use crate::analysis::trace::replay;
use crate::sim::{Inputs, State};

struct Race {
    /// An array, as a graph takes a slice of tiers.
    tier: [Tier; 1],
    /// `None` for a race over the whole level.
    corridor: Option<Corridor>,
}

/// How near to the best route so far a race has to keep.
#[derive(Clone, Copy)]
struct Corridor {
    tiles: i32,
    ticks_behind: u32,
}

enum Winner {
    Finished(Inputs),
    /// The budget ran out, and this way was the furthest ahead.
    Leading(Inputs),
}

const fn race(cell: f64, ticks: u32, corridor: Option<Corridor>) -> Race {
    Race {
        tier: [Tier::new(cell, ticks, false)],
        corridor,
    }
}

const fn within(tiles: i32, ticks_behind: u32) -> Option<Corridor> {
    Some(Corridor {
        tiles,
        ticks_behind,
    })
}

/// These are run once each, on these shares of the budget. The first is quick if it gains at all.
/// Only the second can find another line, or catch a lift a whole trip earlier.
static OPENING: [(Race, f64); 2] = [
    (race(1.0, 8, within(2, 30)), 0.15),
    (race(1.0, 8, None), 0.6),
];
/// Then these are run over and over, while any of them gains.
static ROUNDS: [Race; 4] = [
    race(0.7, 4, within(1, 6)),
    race(1.0, 4, within(4, 24)),
    race(0.4, 2, within(1, 3)),
    race(0.15, 1, within(0, 0)),
];

/// A race that is cut short is worth completing if it leads by this many ticks.
const LEAST_LEAD: u32 = 30;

/// The ticks at a route's end that are raced again on their own, and then the fewer that follow.
const HOME_STRETCHES: [usize; 2] = [600, 300];

/// On a long level of machines, the races may spend their budget before any comes to the goal. So
/// part of it is kept for the home stretch, where a gain cannot upset the timing of anything later.
pub fn fastest(problem: &Problem, start: &State, route: Inputs, budget: Budget) -> Inputs {
    let route = with_shorter_waits(problem, start, route, budget.part(0.1));
    let route = shortened(problem, start, route, budget.part(0.8));
    let [long, short] = HOME_STRETCHES;
    let route = with_end_shortened(problem, start, route, long, budget.part(0.6));
    with_end_shortened(problem, start, route, short, budget)
}

fn with_end_shortened(
    problem: &Problem,
    start: &State,
    route: Inputs,
    end_ticks: usize,
    budget: Budget,
) -> Inputs {
    let lead_in_ticks = (route.ticks() as usize).saturating_sub(end_ticks);
    if lead_in_ticks == 0 {
        return route;
    }
    let lead_in: Inputs = route.iter().take(lead_in_ticks).collect();
    let stretch = route.iter().skip(lead_in_ticks).collect();
    let stretch_start = problem.end_of(start, &lead_in, budget);
    let stretch = shortened(problem, &stretch_start, stretch, budget);
    lead_in.iter().chain(stretch.iter()).collect()
}

fn shortened(problem: &Problem, start: &State, route: Inputs, budget: Budget) -> Inputs {
    let mut best = route;
    for (race, share) in &OPENING {
        if let Some(quicker) = race.improve(problem, start, &best, budget, *share) {
            best = quicker;
        }
    }
    // It is done when each round in turn has failed.
    let mut failures = 0;
    for race in ROUNDS.iter().cycle() {
        match race.improve(problem, start, &best, budget, 0.7) {
            Some(quicker) => {
                best = quicker;
                failures = 0;
            }
            None => failures += 1,
        }
        if failures == ROUNDS.len() || budget.is_spent() {
            break;
        }
    }
    best
}

impl Race {
    /// Runs the race on a `share` of the budget, and gives a simplified route if it beats `best`.
    fn improve(
        &'static self,
        problem: &Problem,
        start: &State,
        best: &Inputs,
        budget: Budget,
        share: f64,
    ) -> Option<Inputs> {
        let route = match self.run(problem, start, best, budget.part(share))? {
            Winner::Finished(route) => route,
            Winner::Leading(way) => completed(problem, start, &way, budget.part(share))?,
        };
        let route = simplify(problem, start, &route, &State::is_finished, 0, budget);
        (route.ticks() < best.ticks()).then_some(route)
    }

    /// `None` if nothing beats `best`.
    fn run(
        &'static self,
        problem: &Problem,
        start: &State,
        best: &Inputs,
        budget: Budget,
    ) -> Option<Winner> {
        let mut graph = Graph::new(problem);
        let mut frontier = Frontier::new(problem);
        graph.tiers = &self.tier;
        graph.closed.reopen_ticks = self.tier[0].resolution.ticks as f32 / 4.0;
        frontier.order = Order::EarliestFirst {
            deadlines: self.deadlines(problem, start, best),
        };
        let root = graph.add_root(&mut frontier, start);
        // Branch off from every point of the best route, so that a gain late in it counts even if
        // this resolution could not match the part before.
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
        if quickest.is_none() && budget.is_spent() {
            return leader(&graph, start, best).map(|id| Winner::Leading(graph.inputs_to(id)));
        }
        quickest.map(Winner::Finished)
    }

    /// For each cell, the latest clock at which the body may be in it. It is 0 outside the
    /// corridor.
    fn deadlines(&self, problem: &Problem, start: &State, best: &Inputs) -> Grid<u32> {
        let finish = start.core.clock + best.ticks();
        let Some(corridor) = self.corridor else {
            return Grid::over(problem.rules.level, finish);
        };
        let mut deadlines = Grid::over(problem.rules.level, 0);
        replay(&problem.rules, start.clone(), best, |state, _| {
            for cell in around(deadlines.cell_of(state.feet()), corridor.tiles) {
                let cell = deadlines.clamped(cell);
                deadlines[cell] = finish.min(state.core.clock + corridor.ticks_behind);
            }
        });
        deadlines
    }
}

/// The node that stands somewhere on the route `best`, the longest before that comes there.
fn leader(graph: &Graph, start: &State, best: &Inputs) -> Option<NodeId> {
    let rules = &graph.problem.rules;
    let mut arrivals = Grid::over(rules.level, None);
    replay(rules, start.clone(), best, |state, _| {
        let cell = arrivals.cell_of(state.feet());
        arrivals[cell].get_or_insert(state.core.clock);
    });
    let leads = (0..).zip(&graph.nodes).filter_map(|(id, node)| {
        let core = &node.state.core;
        let lead = arrivals
            .at(core.player.feet)
            .as_ref()?
            .checked_sub(core.clock)?;
        (core.is_alive() && core.player.footing().is_some()).then_some((lead, id))
    });
    let (lead, id) = leads.max()?;
    (lead >= LEAST_LEAD).then_some(id)
}

/// `way`, and then a route from where it ends.
fn completed(problem: &Problem, start: &State, way: &Inputs, budget: Budget) -> Option<Inputs> {
    let end = problem.end_of(start, way, budget);
    let mut onward = Exploration::new(problem, &end).without_stars();
    onward.find_route(Way::Short, budget);
    Some(way.iter().chain(onward.route?.iter()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::CancelToken;
    use crate::{Buttons, Level, Profile, Simulation};

    #[test]
    fn a_race_that_is_cut_short_keeps_its_lead() {
        let text = format!("map = '''\nP{}G\n{}'''", ".".repeat(300), "#".repeat(302));
        let level = Level::parse("", &text).unwrap();
        let profile = Profile::default();
        let rules = Simulation::new(&level, &profile);
        let start = rules.start();
        let mut dawdling = Inputs::default();
        dawdling.hold(Buttons::NONE, 200);
        dawdling.hold(Buttons::RIGHT, 5000);
        let token = CancelToken::default();
        let budget = || Budget::new(&token, 200_000);
        let problem = Problem::new(&rules, budget());
        let ticks = problem.end_of(&start, &dawdling, budget()).core.clock;
        let dawdling: Inputs = dawdling.iter().take(ticks as usize).collect();

        let (race, _) = &OPENING[0];
        let winner = race.run(&problem, &start, &dawdling, budget().part(0.5));
        assert!(matches!(winner, Some(Winner::Leading(_))));
        let quicker = race.improve(&problem, &start, &dawdling, budget(), 0.5);
        let quicker = quicker.unwrap();
        assert!(quicker.ticks() < ticks - 150);
        assert!(problem.end_of(&start, &quicker, budget()).is_finished());
    }
}
