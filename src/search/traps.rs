//! Where can the player get stuck, and what still leads to the goal?
//!
//! The hops of a whole exploration clear most places. Each place that is left gets a search of its
//! own, down to the finest tier, and is a trap only if that runs out of states.

use rustc_hash::{FxHashMap, FxHashSet};

use super::budget::Budget;
use super::explore::Exploration;
use super::findings::{Trap, TrapReport};
use super::frontier::Frontier;
use super::graph::{Graph, Growth, NodeId, Place};
use super::grid::Grid;
use super::guide::Visit;
use super::survey::Survey;
use super::tidy::tidy;
use super::tour::try_stars;
use crate::geometry::{Bounds, Point};
use crate::sim::State;

/// A place with fewer coarse states than this is searched finely all over.
const SMALL_PLACE: usize = 2000;

/// The places from which hops lead to any of some ends.
struct Leads {
    comes_from: FxHashMap<Place, Vec<Place>>,
    places: FxHashSet<Place>,
}

impl Leads {
    fn to(ends: &[Place], hops: &[(Place, Place)]) -> Self {
        let mut leads = Self {
            comes_from: FxHashMap::default(),
            places: FxHashSet::default(),
        };
        for &(from, to) in hops.iter().filter(|(from, _)| *from != Place::Nowhere) {
            leads.comes_from.entry(to).or_default().push(from);
        }
        ends.iter().for_each(|end| leads.add(*end));
        leads
    }

    fn add(&mut self, place: Place) {
        let mut waiting = vec![place];
        while let Some(place) = waiting.pop() {
            if self.places.insert(place) {
                waiting.extend(self.comes_from.remove(&place).unwrap_or_default());
            }
        }
    }
}

enum Escape {
    Made,
    /// With all the places that were reached, and the cells.
    Impossible(Vec<Place>, Grid<Visit>),
    Unknown,
}

struct Inspection<'i, 'a> {
    survey: &'a Survey<'a>,
    exploration: &'i Exploration<'a>,
    start: &'i State,
    budget: Budget<'i>,
    report: TrapReport,
}

/// `is_explored` says whether `exploration` ran to its end. `tell` gets the traps ahead of the rest.
pub fn inspect(
    exploration: &mut Exploration,
    is_explored: bool,
    start: &State,
    budget: Budget,
    tell: &mut dyn FnMut(&TrapReport),
) -> TrapReport {
    let (survey, level) = (
        exploration.graph.survey,
        exploration.graph.survey.rules.level,
    );
    let report = TrapReport {
        traps: Vec::new(),
        area: Grid::over(level, false),
        is_complete: is_explored,
        stars: vec![None; level.stars.len()],
        checkpoints: vec![None; level.checkpoints.len()],
        all_stars: None,
    };
    let mut inspection = Inspection {
        survey,
        exploration,
        start,
        budget,
        report,
    };
    inspection.try_resting_places();
    inspection.try_checkpoints(is_explored);
    tell(&inspection.report);
    let mut report = inspection.report;
    let Exploration {
        graph,
        route,
        stars,
        ..
    } = exploration;
    (report.stars, report.all_stars) = match route {
        Some((goal, _)) => try_stars(graph, start, stars, *goal, is_explored, budget),
        None => (
            vec![is_explored.then_some(false); stars.len()],
            is_explored.then_some(false),
        ),
    };
    let answers = report
        .stars
        .iter()
        .chain(&report.checkpoints)
        .chain([&report.all_stars]);
    report.is_complete &= !answers.into_iter().any(Option::is_none);
    report
}

impl Inspection<'_, '_> {
    fn hops(&self) -> &[(Place, Place)] {
        self.exploration.graph.hops.as_deref().unwrap_or_default()
    }

    fn state_of(&self, node: NodeId) -> State {
        let mut state = self.start.clone();
        self.exploration
            .graph
            .node(node)
            .state
            .unpack_into(&mut state);
        state
    }

    fn try_resting_places(&mut self) {
        let (graph, level) = (&self.exploration.graph, self.survey.rules.level);
        let mut free = Leads::to(&[Place::Goal, Place::Death], self.hops());
        let mut stuck = FxHashSet::default();
        for (id, node) in (0..).zip(&graph.nodes) {
            let core = &node.state.core;
            let Some(place) = graph
                .place_of(core)
                .filter(|_| core.is_alive() && core.is_at_rest(level))
            else {
                continue;
            };
            if free.places.contains(&place) || stuck.contains(&place) {
                continue;
            }
            match self.escape(&self.state_of(id), &free, true) {
                Escape::Made => free.add(place),
                Escape::Unknown => return self.report.is_complete = false,
                Escape::Impossible(places, visits) => {
                    // What drains into a known trap is a part of it.
                    if !places.iter().any(|place| stuck.contains(place)) {
                        let feet = node.state.feet();
                        self.add_trap(feet, id, &|state| {
                            state.core.is_at_rest(level) && (state.feet() - feet).amax() < 0.5
                        });
                    }
                    stuck.extend(places.into_iter().chain([place]));
                    visits
                        .cells()
                        .for_each(|cell| self.report.area[cell] |= visits[cell] != Visit::Never);
                }
            }
        }
    }

    fn add_trap(&mut self, at: Point, node: NodeId, is_there: &dyn Fn(&State) -> bool) {
        let found = self.exploration.graph.inputs_to(node);
        let way_in = tidy(
            self.survey,
            self.start,
            &found,
            is_there,
            super::GRACE,
            self.budget,
        );
        self.report.traps.push(Trap { at, way_in });
    }

    /// Searches from `state` for a hop onto any of `leads`.
    fn escape(&self, state: &State, leads: &Leads, death_will_do: bool) -> Escape {
        let (mut graph, mut frontier) = (Graph::new(self.survey), Frontier::new(self.survey));
        let level = self.survey.rules.level;
        graph.hops = Some(Vec::new());
        (frontier.wants_goal, frontier.wants_death) = (false, death_will_do);
        frontier.targets = level.goals.clone();
        graph.add_root(&mut frontier, state);
        if !death_will_do && level.is_a_chase() {
            frontier.aim(
                self.survey,
                &graph.nodes,
                level.goals.clone(),
                true,
                self.budget,
            );
        }
        let mut places = Vec::new();
        loop {
            if frontier.is_on_first_tier() {
                frontier.fine_area =
                    (graph.nodes.len() < SMALL_PLACE).then_some(Bounds::EVERYWHERE);
            }
            let growth = graph.extend(&mut frontier, self.budget);
            for (_, to) in graph.hops.iter_mut().flat_map(|hops| hops.drain(..)) {
                if leads.places.contains(&to) {
                    return Escape::Made;
                }
                places.push(to);
            }
            match growth {
                Growth::Growing => {}
                Growth::Exhausted => return Escape::Impossible(places, frontier.visits),
                Growth::OutOfBudget => return Escape::Unknown,
            }
        }
    }

    fn try_checkpoints(&mut self, is_explored: bool) {
        let (rules, graph) = (&self.survey.rules, &self.exploration.graph);
        // In a chase, that a place led onward at one time says nothing of another.
        let onward = Leads::to(
            &[Place::Goal],
            if rules.level.is_a_chase() {
                &[]
            } else {
                self.hops()
            },
        );
        for (index, touches) in (0..).zip(&graph.checkpoints) {
            let foot = rules.level.checkpoints[usize::from(index)];
            let is_in_a_trap = *self.report.area.at(foot);
            let mut then_goal = if touches.is_empty() {
                is_explored.then_some(false)
            } else {
                Some(!is_in_a_trap)
            };
            for &touch in touches.iter().filter(|_| !is_in_a_trap) {
                let home = graph.node(touch).state.core.home;
                match self.escape(&rules.start_at_checkpoint(index, home.pen), &onward, false) {
                    Escape::Made => continue,
                    Escape::Unknown => then_goal = None,
                    Escape::Impossible(..) => {
                        then_goal = Some(false);
                        self.add_trap(foot, touch, &|state| state.core.home == home);
                    }
                }
                break;
            }
            self.report.checkpoints[usize::from(index)] = then_goal;
        }
    }
}
