//! The graph that the questions share, and the first of them: is there a route?

use super::budget::Budget;
use super::findings::{Findings, Verdict};
use super::frontier::{Frontier, Way};
use super::graph::{Discovery, Graph, Progress};
use super::node::NodeId;
use super::problem::Problem;
use crate::geometry::{Point, point};
use crate::sim::state::{Phase, Player, Stars};
use crate::sim::{Inputs, State};

/// On the way to the goal, a class is reopened for a state that comes this many ticks earlier.
const ROUTE_REOPEN_TICKS: f32 = 200.0;

pub struct Exploration<'a> {
    pub graph: Graph<'a>,
    /// The main frontier, which covers the whole level.
    pub frontier: Frontier,
    pub start: &'a State,
    pub route: Option<Inputs>,
    /// The stars that any node has touched.
    pub stars: Stars,
}

impl<'a> Exploration<'a> {
    pub fn new(problem: &'a Problem<'a>, start: &'a State) -> Self {
        let mut graph = Graph::new(problem);
        let mut frontier = Frontier::new(problem);
        frontier.known_stars = Stars::default();
        graph.add_root(&mut frontier, start);
        Self {
            graph,
            frontier,
            start,
            route: None,
            stars: Stars::default(),
        }
    }

    /// For a question that the stars do not matter to.
    pub fn without_stars(mut self) -> Self {
        self.stars = Stars::ALL;
        self.frontier.known_stars = Stars::ALL;
        self
    }

    /// Tries these inputs first.
    pub fn follow(&mut self, inputs: &Inputs, budget: Budget) {
        // Ignore stars meanwhile, as a discovery would cut the chain of nodes short.
        self.frontier.known_stars = Stars::ALL;
        self.graph.follow(&mut self.frontier, 0, inputs, budget);
        self.frontier.known_stars = self.stars;
    }

    /// Gives [`Progress::Growing`] if there is a route, or no goal to look for.
    pub fn find_route(&mut self, way: Way, budget: Budget) -> Progress {
        self.handle_discoveries(None, budget);
        if !self.lacks_route() {
            return Progress::Growing;
        }
        self.head_for_goal(way, budget, |this| this.route.is_some())
    }

    /// Looks for a way to the goal. Gives [`Progress::Growing`] once it `is_done`.
    pub fn head_for_goal(
        &mut self,
        way: Way,
        budget: Budget,
        is_done: impl Fn(&Self) -> bool,
    ) -> Progress {
        let problem = self.graph.problem;
        self.graph.closed.reopen_ticks = problem.reopen_ticks.min(ROUTE_REOPEN_TICKS);
        self.frontier
            .aim_at_goal(problem, &self.graph.nodes, way, budget);
        let progress = self.grow_until(budget, is_done);
        self.graph.closed.reopen_ticks = problem.reopen_ticks;
        progress
    }

    /// Tries every coarse state.
    pub fn go_everywhere(&mut self, budget: Budget) {
        self.head_for(Vec::new(), budget);
        self.grow_until(budget, |this| !this.frontier.is_on_first_tier());
    }

    pub fn head_for(&mut self, targets: Vec<Point>, budget: Budget) {
        self.frontier
            .aim(self.graph.problem, &self.graph.nodes, targets, budget);
    }

    pub fn grow_until(&mut self, budget: Budget, is_done: impl Fn(&Self) -> bool) -> Progress {
        while !is_done(self) {
            let progress = self.graph.extend(&mut self.frontier, budget);
            if progress != Progress::Growing {
                return progress;
            }
            self.handle_discoveries(None, budget);
        }
        Progress::Growing
    }

    /// Notes new stars and routes. Nodes with new stars go back into the frontier that found them:
    /// `local`, or else the main one.
    pub fn handle_discoveries(&mut self, mut local: Option<&mut Frontier>, budget: Budget) {
        for discovery in std::mem::take(&mut self.graph.discoveries) {
            let (Discovery::Goal(node) | Discovery::Stars(node, _)) = discovery;
            if let Discovery::Stars(_, stars) = discovery {
                for index in stars.iter() {
                    self.stars.add(index);
                }
                self.frontier.known_stars = self.stars;
                let frontier = local.as_deref_mut().unwrap_or(&mut self.frontier);
                frontier.known_stars = self.stars;
                self.graph.enqueue(frontier, node);
            }
            if self.route.is_none() && self.graph.node(node).state.core.is_finished() {
                self.try_route(node, budget);
            }
        }
    }

    fn try_route(&mut self, goal: NodeId, budget: Budget) {
        let inputs = self.graph.inputs_to(goal);
        if self
            .graph
            .problem
            .end_of(self.start, &inputs, budget)
            .is_finished()
        {
            self.route = Some(inputs);
            self.frontier.wants_goal = false;
        }
    }

    fn lacks_route(&self) -> bool {
        self.route.is_none() && !self.graph.problem.rules.level.goals.is_empty()
    }

    /// `progress` is how the search for the route ended.
    pub fn findings(&self, progress: Progress, budget: Budget) -> Findings {
        let problem = self.graph.problem;
        let goals = &problem.rules.level.goals;
        let verdict = match progress {
            _ if self.route.is_some() => Verdict::Found,
            _ if goals.is_empty() => Verdict::NoGoal,
            Progress::OutOfBudget => Verdict::OutOfBudget,
            _ => Verdict::OutOfStates,
        };
        let blocked_at = || {
            let field = problem
                .heuristic
                .on_foot(goals, &self.frontier.visits, budget);
            let distance = |&Player { feet, phase, .. }: &Player| match phase {
                Phase::Grounded(_) => field.distance(feet),
                // Height on a rope is no progress, so measure from its lower end.
                Phase::OnRope(grip) => {
                    let rope = &problem.rules.level.ropes[usize::from(grip.rope)];
                    field.distance(point(feet.x, rope.anchor.y - rope.length))
                }
                // A place in the air is chosen only if there is no other.
                _ => field.distance(feet) + 1e6,
            };
            self.nearest(distance)
        };
        let mut findings = Findings {
            verdict,
            route: self.route.clone(),
            stars: Vec::new(),
            checkpoints: Vec::new(),
            blocked: self.lacks_route().then(blocked_at),
            visits: self.frontier.visits.clone(),
            traps: None,
            playtest: None,
            medals: None,
            spent: 0,
            is_cut_short: progress == Progress::OutOfBudget,
        };
        self.report_pickups(&mut findings);
        findings
    }

    /// Of all the places reached, the one at the least `distance`.
    fn nearest(&self, distance: impl Fn(&Player) -> f64) -> Point {
        let players = self.graph.nodes.iter().map(|node| node.state.player());
        let (feet, _) = players
            .map(|player| (player.feet, distance(player)))
            .min_by(|(_, a), (_, b)| a.total_cmp(b))
            .expect("the start is a node");
        feet
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::CancelToken;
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
        let profile = level.profile().unwrap();
        let rules = Simulation::new(&level, &profile);
        let start = rules.start();
        let token = CancelToken::default();
        let budget = Budget::new(&token, 300_000);
        let problem = Problem::new(&rules, budget);
        let mut exploration = Exploration::new(&problem, &start);
        exploration.go_everywhere(budget);
        let graph = &exploration.graph;
        assert!(graph.nodes.len() > 1000);
        for (id, node) in (0..).zip(&graph.nodes) {
            let mut state = start.clone();
            for buttons in graph.inputs_to(id).iter() {
                rules.step(&mut state, buttons);
            }
            let mut kept = state.clone();
            node.state.unpack_into(&mut kept);
            // A rope that has been let go is brought up to date only when it is needed.
            assert_eq!(
                (kept.core, kept.crumbling_blocks),
                (state.core, state.crumbling_blocks),
                "{id}"
            );
        }
    }
}
