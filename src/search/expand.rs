//! Trying the choices of one node. An expander only reads the graph, so many can work at once.

use super::actions::actions;
use super::boarding::Boarding;
use super::closed::Arrival;
use super::frontier::{Frontier, Order, Stage};
use super::graph::Graph;
use super::node::NodeId;
use super::rollout::Rollout;
use crate::sim::State;

pub struct Expander<'a> {
    pub graph: &'a Graph<'a>,
    pub frontier: &'a Frontier,
    /// Where moves are played out.
    pub state: State,
    /// The tier of the node that is being expanded.
    pub tier: usize,
    /// The work done on that node so far.
    pub work: u64,
    allowance: u64,
    pub expansion: Expansion,
}

/// All that came of expanding one node.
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
            expansion: Expansion::default(),
        }
    }

    pub fn can_afford_more(&self) -> bool {
        self.work < self.allowance
    }

    /// Plays a rollout for each of the node's actions that belongs to `stage`.
    pub fn expand(&mut self, id: NodeId, stage: Stage) -> Expansion {
        let graph = self.graph;
        let node = graph.node(id);
        let rules = &graph.problem.rules;
        let player = node.state.player();
        self.tier = stage.tier();
        let is_racing = matches!(self.frontier.order, Order::EarliestFirst { .. });
        let arrival = || Arrival::of(rules, graph.tiers[0], &node.state.core, node.slack, 0);
        if is_racing && graph.closed.is_overtaken(arrival()) {
            return self.take_expansion();
        }

        let is_thorough = self.tier > 0 || is_racing;
        for buttons in actions(&rules.with_pen(node.state.core.pen), player, is_thorough) {
            let is_due = match stage {
                Stage::Toward(heading) => buttons.steering() == f64::from(heading),
                Stage::OtherWays(heading) => buttons.steering() != f64::from(heading),
                Stage::All(_) => true,
            };
            if is_due && (self.tier > 0 || node.already_tried != Some(buttons)) {
                let rollout = self.play(rules, id, &node.state, buttons);
                self.try_other_times(&rollout);
                self.keep_rollout(rollout);
            }
        }
        self.take_expansion()
    }

    pub fn keep_rollout(&mut self, rollout: Rollout) {
        let rides = rollout
            .rides
            .iter()
            .map(|&(key, clock)| (key, Boarding::made_at(clock)));
        self.expansion.boardings.extend(rides);
        self.expansion.rollouts.push(rollout);
    }

    pub fn take_expansion(&mut self) -> Expansion {
        Expansion {
            work: std::mem::take(&mut self.work),
            ..std::mem::take(&mut self.expansion)
        }
    }
}
