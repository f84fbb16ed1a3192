//! Trying the choices of one node. An expander only reads the graph, so many can work at once.

use super::actions::actions;
use super::budget::Budget;
use super::closed::Arrival;
use super::frontier::{Frontier, Order, Stage};
use super::graph::{Graph, NodeId};
use super::rollout::Rollout;
use super::timing::Boarding;
use crate::sim::{Inputs, State};

pub struct Expander<'a> {
    pub graph: &'a Graph<'a>,
    pub frontier: &'a Frontier,
    /// Where moves are played out.
    pub state: State,
    pub tier: usize,
    pub work: u64,
    allowance: u64,
    pub report: Expansion,
}

#[derive(Default)]
pub struct Expansion {
    pub rollouts: Vec<Rollout>,
    pub boardings: Vec<(u64, Boarding)>,
    /// Whether the body died while it waited for a better time.
    pub has_died: bool,
    pub work: u64,
}

impl<'a> Expander<'a> {
    /// `allowance` is the most work that one node may take.
    pub fn new(graph: &'a Graph<'a>, frontier: &'a Frontier, allowance: u64) -> Self {
        let core = graph.node(0).state.core.clone();
        let state = State::of(core);
        Self {
            graph,
            frontier,
            state,
            tier: 0,
            work: 0,
            allowance,
            report: Expansion::default(),
        }
    }

    pub fn can_afford_more(&self) -> bool {
        self.work < self.allowance
    }

    pub fn expand(&mut self, id: NodeId, stage: Stage) -> Expansion {
        let (graph, node) = (self.graph, self.graph.node(id));
        let (rules, player) = (&graph.problem.rules, node.state.player());
        self.tier = stage.tier();
        let is_racing = matches!(self.frontier.order, Order::Racing { .. });
        let arrival = || Arrival::of(rules, graph.tiers[0], &node.state.core, node.slack, 0);
        if is_racing && graph.closed.is_overtaken(arrival()) {
            return self.report();
        }

        let is_thorough = self.tier > 0 || is_racing;
        for buttons in actions(&rules.with_pen(node.state.core.pen), player, is_thorough) {
            let is_due = match stage {
                Stage::Onward(heading) => buttons.steering() == f64::from(heading),
                Stage::Aside(heading) => buttons.steering() != f64::from(heading),
                Stage::Whole(_) => true,
            };
            if is_due && (self.tier > 0 || node.went_on_with != Some(buttons)) {
                let rollout = self.play(rules, id, &node.state, buttons);
                self.try_other_times(&rollout);
                self.keep_rollout(rollout);
            }
        }
        self.report()
    }

    pub fn keep_rollout(&mut self, rollout: Rollout) {
        let rides = rollout
            .rides
            .iter()
            .map(|&(key, clock)| (key, Boarding::made_at(clock)));
        self.report.boardings.extend(rides);
        self.report.rollouts.push(rollout);
    }

    fn report(&mut self) -> Expansion {
        Expansion {
            work: std::mem::take(&mut self.work),
            ..std::mem::take(&mut self.report)
        }
    }
}

impl Graph<'_> {
    /// Adds the states along `inputs` from `root`, as far as the body lives, so that a way known
    /// from before is tried first.
    pub fn follow(
        &mut self,
        frontier: &mut Frontier,
        root: NodeId,
        inputs: &Inputs,
        budget: Budget,
    ) {
        let mut last = root;
        'way: for (mut ticks, buttons) in inputs.stretches() {
            while ticks > 0 {
                let mut expander = Expander::new(self, frontier, u64::MAX);
                let rollout =
                    expander.play_given(last, buttons, ticks.min(self.tiers[0].resolution.ticks));
                let played = rollout
                    .stops
                    .first()
                    .filter(|stop| stop.state.core.is_alive())
                    .map(|stop| stop.ticks);
                expander.keep_rollout(rollout);
                let report = expander.report();
                last = self.file(frontier, report, budget).unwrap_or(last);
                let Some(played) = played.filter(|_| !budget.is_spent()) else {
                    break 'way;
                };
                ticks -= played;
            }
        }
    }
}
