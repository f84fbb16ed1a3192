//! The first questions: is there a route, and which stars and checkpoints can be reached?

use super::budget::Budget;
use super::findings::{Findings, Verdict};
use super::frontier::Frontier;
use super::graph::{Graph, Growth, NodeId, Sighting};
use super::survey::Survey;
use crate::geometry::{Point, point};
use crate::sim::state::{Phase, Player, Stars};
use crate::sim::{Inputs, State};

/// On the way to the goal, a state that is reached this many ticks sooner is tried afresh.
const MUCH_SOONER: f32 = 200.0;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Scope {
    Goal,
    /// The goal, each star and each checkpoint.
    Pickups,
    /// All those, and every place that the player can get to.
    Everywhere,
}

pub struct Exploration<'a> {
    pub graph: Graph<'a>,
    pub frontier: Frontier,
    start: State,
    /// The node at the goal, and the way there.
    pub route: Option<(NodeId, Inputs)>,
    /// The first node to touch each.
    pub stars: Vec<Option<NodeId>>,
    /// The work done when the frontier was last aimed, and how many things were then to find.
    aimed: Option<(u64, usize)>,
}

impl<'a> Exploration<'a> {
    pub fn new(survey: &'a Survey<'a>, start: &State, keeps_hops: bool) -> Self {
        let (mut graph, mut frontier) = (Graph::new(survey), Frontier::new(survey));
        graph.hops = keeps_hops.then(Vec::new);
        frontier.known = Stars::default();
        graph.add_root(&mut frontier, start);
        let stars = vec![None; survey.rules.level.stars.len()];
        Self {
            graph,
            frontier,
            start: start.clone(),
            route: None,
            stars,
            aimed: None,
        }
    }

    /// Tries these inputs first.
    pub fn follow(&mut self, inputs: &Inputs, budget: Budget) {
        self.graph.follow(&mut self.frontier, 0, inputs, budget);
    }

    /// Gives [`Growth::Growing`] if it stopped because all in `scope` has been found.
    pub fn run(&mut self, scope: Scope, budget: Budget) -> Growth {
        self.aimed = None;
        loop {
            self.heed_sightings(budget);
            let missing = self.missing(scope);
            if missing == 0 && scope != Scope::Everywhere {
                return Growth::Growing;
            }
            self.aim(missing, budget);
            let growth = self.graph.extend(&mut self.frontier, budget);
            if growth != Growth::Growing {
                return growth;
            }
        }
    }

    fn heed_sightings(&mut self, budget: Budget) {
        for sighting in std::mem::take(&mut self.graph.sightings) {
            let (Sighting::Goal(node) | Sighting::Stars(node, _)) = sighting;
            if let Sighting::Stars(_, stars) = sighting {
                for index in stars.iter() {
                    self.stars[index].get_or_insert(node);
                    self.frontier.known.add(index);
                }
                self.graph.admit(&mut self.frontier, node);
            }
            if self.route.is_none() && self.graph.node(node).state.core.is_finished() {
                let inputs = self.graph.inputs_to(node);
                let is_real = self
                    .graph
                    .survey
                    .end_of(&self.start, &inputs, budget)
                    .is_finished();
                self.route = is_real.then_some((node, inputs));
                self.frontier.wants_goal = !is_real;
            }
        }
    }

    fn lacks_route(&self) -> bool {
        self.route.is_none() && !self.graph.survey.rules.level.goals.is_empty()
    }

    fn missed_pickups(&self) -> impl Iterator<Item = Point> {
        let level = self.graph.survey.rules.level;
        let stars = level
            .stars
            .iter()
            .zip(self.stars.iter().map(Option::is_none));
        let checkpoints = level
            .checkpoints
            .iter()
            .zip(self.graph.checkpoints.iter().map(Vec::is_empty));
        stars
            .chain(checkpoints)
            .filter(|(_, is_missed)| *is_missed)
            .map(|(at, _)| *at)
    }

    fn missing(&self, scope: Scope) -> usize {
        match scope {
            _ if self.lacks_route() => usize::MAX,
            Scope::Goal => 0,
            _ => self.missed_pickups().count(),
        }
    }

    /// Aiming costs in step with the level's size, so a like amount is searched between two aims.
    /// It is done again now and then, as the guide learns from where the search has been.
    fn aim(&mut self, missing: usize, budget: Budget) {
        let cost = 10 * (self.frontier.visits.len() + self.frontier.len()) as u64;
        let is_due = |(since, missed)| missed != missing && budget.spent() > since + cost / 8;
        if self.aimed.is_none_or(is_due) {
            let survey = self.graph.survey;
            let targets = match self.lacks_route() {
                true => survey.rules.level.goals.clone(),
                false => self.missed_pickups().collect(),
            };
            let is_shown = self.lacks_route();
            self.graph.seen.sooner = if is_shown {
                survey.sooner.min(MUCH_SOONER)
            } else {
                survey.sooner
            };
            self.frontier
                .aim(survey, &self.graph.nodes, targets, is_shown, budget);
            self.aimed = Some((budget.spent(), missing));
        }
    }

    /// `route` is a better one than was first found.
    pub fn findings(&self, route: Option<Inputs>, growth: Growth, budget: Budget) -> Findings {
        let (survey, goals) = (self.graph.survey, &self.graph.survey.rules.level.goals);
        let verdict = match growth {
            _ if self.route.is_some() => Verdict::Found,
            _ if goals.is_empty() => Verdict::NoGoal,
            Growth::OutOfBudget => Verdict::OutOfBudget,
            _ => Verdict::OutOfStates,
        };
        let as_the_crow_flies = |&Player { feet, .. }: &Player| {
            goals
                .iter()
                .map(|goal| (goal - feet).norm_squared())
                .fold(f64::MAX, f64::min)
                .sqrt()
        };
        let along_the_level = || {
            let field = survey.guide.on_foot(goals, &self.frontier.visits, budget);
            let distance = |&Player { feet, phase, .. }: &Player| match phase {
                Phase::Grounded(_) => field.distance(feet),
                // Being high on a rope, or in the air, is being no further on.
                Phase::OnRope(grip) => {
                    let rope = &survey.rules.level.ropes[usize::from(grip.rope)];
                    field.distance(point(feet.x, rope.anchor.y - rope.length))
                }
                _ => field.distance(feet) + 1e6,
            };
            self.nearest(distance).0
        };
        Findings {
            verdict,
            route: route.or_else(|| Some(self.route.clone()?.1)),
            stars: self.stars.iter().map(Option::is_some).collect(),
            checkpoints: self
                .graph
                .checkpoints
                .iter()
                .map(|touches| !touches.is_empty())
                .collect(),
            closest: self.lacks_route().then(|| self.nearest(as_the_crow_flies)),
            blocked: self.lacks_route().then(along_the_level),
            visits: self.frontier.visits.clone(),
            traps: None,
            difficulty: None,
            medals: None,
            spent: 0,
            is_cut_short: growth == Growth::OutOfBudget,
        }
    }

    /// Of all the places reached, the one at the least `distance`, and that distance.
    fn nearest(&self, distance: impl Fn(&Player) -> f64) -> (Point, f64) {
        let places = self.graph.nodes.iter().map(|node| node.state.player());
        let nearest = places
            .map(|it| (it.feet, distance(it)))
            .min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.expect("the start is a node")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Monitor;
    use crate::{Level, Simulation};

    /// One node that is a tick out spoils every route that passes through it.
    #[test]
    fn each_node_is_the_state_that_its_inputs_lead_to() {
        let text = "jump = 'inertia'
            map = '''\nP.................\n##%%%..%%....##...\n..................'''
            rope = { at = [11, 8] }
            spring = { at = [6, 0] }
            platform = { path = [[16, 1], [16, 4]] }";
        let level = Level::parse("", text).unwrap();
        let (profile, monitor) = (level.profile().unwrap(), Monitor::default());
        let rules = Simulation::new(&level, &profile);
        let (budget, start) = (Budget::new(&monitor, 300_000), rules.start());
        let survey = Survey::new(&rules, budget);
        let mut exploration = Exploration::new(&survey, &start, false);
        exploration.run(Scope::Everywhere, budget);
        let graph = &exploration.graph;
        assert!(graph.nodes.len() > 1000);
        for (id, node) in (0..).zip(&graph.nodes) {
            let mut state = start.clone();
            graph
                .inputs_to(id)
                .iter()
                .for_each(|buttons| _ = rules.step(&mut state, buttons));
            let mut kept = state.clone();
            node.state.unpack_into(&mut kept);
            // A rope that has been let go is brought up to date only when it is needed.
            assert_eq!(
                (kept.core, kept.rubbings),
                (state.core, state.rubbings),
                "{id}"
            );
        }
    }
}
