//! The search's main loop: take a batch from the frontier, expand it, and add the results.

use rayon::prelude::*;

use super::budget::Budget;
use super::expand::{Expander, Expansion};
use super::frontier::{Entry, Frontier, Order, Stage};
use super::graph::{Discovery, Graph, NODE_WORK, Progress};
use super::node::{Hold, Link, Node, NodeId};
use super::problem::LOOK_AHEAD;
use super::rollout::{Rollout, Waypoint, WaypointKind};
use crate::sim::Inputs;

/// The search stops at this many nodes, which take about 700 bytes each with their table entries.
const MOST_NODES: usize = 4_000_000;
/// A press or a release costs as much as this many ticks, so that routes with fewer come first.
const CHANGE_COST: u32 = 5;
/// A wait for a machine costs one tick for every so many that it lasts.
const WAITED_TICKS_PER_COST: u32 = 8;
/// A batch of fewer nodes is expanded on this thread, which is quicker than waking another.
const LEAST_SHARED_BATCH: usize = 8;

impl Graph<'_> {
    /// One step of the search: expands a batch of the best nodes of `frontier`, in parallel, and
    /// adds the results in the batch's order.
    pub fn extend(&mut self, frontier: &mut Frontier, budget: Budget) -> Progress {
        if budget.is_spent() || self.nodes.len() >= MOST_NODES {
            return if frontier.len() == 0 {
                Progress::Exhausted
            } else {
                Progress::OutOfBudget
            };
        }
        frontier.update_heuristic(self.problem, budget);
        let batch = self.take_batch(frontier, budget);
        if batch.is_empty() {
            return Progress::Exhausted;
        }
        let expansions = self.expand_batch(frontier, &batch, budget.left());
        let work: u64 = expansions.iter().map(|expansion| expansion.work).sum();
        self.node_work = work / batch.len() as u64;
        for expansion in expansions {
            self.add_expansion(frontier, expansion, budget);
        }
        Progress::Growing
    }

    fn expand_batch(&self, frontier: &Frontier, batch: &[Entry], allowance: u64) -> Vec<Expansion> {
        let new_expander = || Expander::new(self, frontier, allowance);
        if batch.len() < LEAST_SHARED_BATCH || rayon::current_num_threads() == 1 {
            let mut expander = new_expander();
            batch
                .iter()
                .map(|entry| expander.expand(entry.node, entry.stage))
                .collect()
        } else {
            batch
                .par_iter()
                .map_init(new_expander, |expander, entry| {
                    expander.expand(entry.node, entry.stage)
                })
                .collect()
        }
    }

    /// Pops the entries to expand next. Each node is queued again for its next stage, if it has
    /// one.
    fn take_batch(&self, frontier: &mut Frontier, budget: Budget) -> Vec<Entry> {
        let affordable = (budget.left() / self.node_work.max(1)).max(1);
        let size = frontier
            .batch_size()
            .min(affordable.try_into().unwrap_or(usize::MAX));
        let mut batch = Vec::with_capacity(size);
        let mut later = Vec::new();
        while batch.len() < size
            && let Some(entry) = frontier.pop(&self.nodes)
        {
            let node = self.node(entry.node);
            let tier = entry.stage.tier();
            if tier > 0 {
                // Where to search finely depends on what the coarse states reach, so the batch
                // ends here if it has any.
                if batch
                    .last()
                    .is_some_and(|last: &Entry| last.stage.tier() == 0)
                    && matches!(frontier.order, Order::CheapestFirst)
                {
                    later.push(entry);
                    break;
                }
                frontier.refocus(self.problem, budget);
                if !frontier.is_in_focus(node.state.feet()) {
                    continue;
                }
            }
            batch.push(entry);
            // A timed tier adds nothing for a state that can freely be retimed.
            let differs =
                |tier: &usize| !self.tiers[*tier].is_timed || node.slack.retiming_cost() > 0;
            let stage = match entry.stage {
                Stage::Toward(heading) => Some(Stage::OtherWays(heading)),
                _ => (tier + 1..self.tiers.len())
                    .find(differs)
                    .map(|tier| Stage::All(tier as u8)),
            };
            if let Some(stage) = stage {
                later.push(entry.at(stage));
            }
        }
        for entry in later {
            frontier.push(self.problem, self.node(entry.node), entry);
        }
        batch
    }

    /// Adds what an expander found to the graph, and gives the last node of its last rollout. Each
    /// state is checked against the closed set again, as another of the batch may have got there
    /// first.
    fn add_expansion(
        &mut self,
        frontier: &mut Frontier,
        expansion: Expansion,
        budget: Budget,
    ) -> Option<NodeId> {
        let nodes_before = self.nodes.len();
        let horizon_before = self.horizon;
        for (key, boarding) in expansion.boardings {
            self.boardings.entry(key).or_default().merge(boarding);
        }
        self.has_died |= expansion.has_died;
        let mut last = None;
        for rollout in expansion.rollouts {
            last = Some(self.add_rollout(frontier, rollout));
        }
        let new_nodes = (self.nodes.len() - nodes_before) as u64;
        let machine_work = u64::from(self.horizon - horizon_before) * self.problem.work_per_tick;
        budget.charge(expansion.work + new_nodes * NODE_WORK + machine_work);
        last
    }

    /// Adds a chain of nodes for the rollout's waypoints, and gives the last.
    fn add_rollout(&mut self, frontier: &mut Frontier, rollout: Rollout) -> NodeId {
        for (feet, visit) in rollout.visits {
            frontier.note_visit(feet, visit);
        }
        for arc in rollout.arcs {
            self.closed.add(arc);
        }
        self.has_died |= rollout.has_died;
        if let Some(step) = rollout.timed_steps.last() {
            self.horizon = self.horizon.max(step.clock.saturating_add(LOOK_AHEAD));
        }
        let mut link = Link {
            parent: rollout.origin,
            hold: Hold {
                buttons: rollout.buttons,
                ticks: 0,
                jump_ticks: 0,
            },
            wait: rollout.wait,
            is_timed: false,
        };
        for waypoint in rollout.waypoints {
            link.hold.ticks += waypoint.ticks;
            link.hold.jump_ticks += waypoint.jump_ticks;
            link.is_timed |= waypoint.is_timed;
            if let Some(parent) = self.add_waypoint(frontier, waypoint, link) {
                let hold = Hold {
                    ticks: 0,
                    jump_ticks: 0,
                    ..link.hold
                };
                link = Link {
                    parent,
                    hold,
                    wait: None,
                    is_timed: false,
                };
            }
        }
        link.parent
    }

    /// Adds a node for the waypoint, unless its class has been closed since it was found.
    fn add_waypoint(
        &mut self,
        frontier: &mut Frontier,
        waypoint: Waypoint,
        link: Link,
    ) -> Option<NodeId> {
        let Waypoint {
            state,
            slack,
            already_tried,
            kind,
            finest,
            ..
        } = waypoint;
        let id = self.nodes.len() as NodeId;
        let salt = kind.salted(frontier.salt);
        let mut tier = None;
        match kind {
            WaypointKind::Choice | WaypointKind::LastChance => {
                tier = Some(self.close(&state.core, slack, salt, finest)?);
            }
            WaypointKind::Given => tier = self.close(&state.core, slack, salt, finest),
            WaypointKind::Discovery(stars) => {
                if let Some(index) = state.core.checkpoint
                    && self.is_new_respawn(&state.core)
                {
                    self.checkpoints[usize::from(index)].push(id);
                }
                match stars {
                    Some(stars) => self.discoveries.push(Discovery::Stars(id, stars)),
                    None if state.core.is_finished() => self.discoveries.push(Discovery::Goal(id)),
                    None if state.core.is_alive() => tier = Some(0),
                    None => {}
                }
            }
        }
        let parent = self.node(link.parent);
        let changes = parent.state.player().held.changes_to(state.player().held);
        let waited = link
            .wait
            .map_or(0, |wait| wait.ticks / WAITED_TICKS_PER_COST);
        let cost = parent
            .cost
            .saturating_add(link.hold.ticks + changes * CHANGE_COST + waited);
        let node = Node {
            state,
            link: Some(link),
            cost,
            slack,
            already_tried,
        };
        if let Some(tier) = tier {
            frontier.add(self.problem, id, &node, tier);
        }
        self.nodes.push(node);
        Some(id)
    }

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
        for (mut ticks, buttons) in inputs.stretches() {
            while ticks > 0 {
                let mut expander = Expander::new(self, frontier, u64::MAX);
                let rollout =
                    expander.play_given(last, buttons, ticks.min(self.tiers[0].resolution.ticks));
                let played = rollout
                    .waypoints
                    .first()
                    .filter(|waypoint| waypoint.state.core.is_alive())
                    .map(|waypoint| waypoint.ticks);
                expander.keep_rollout(rollout);
                let expansion = expander.take_expansion();
                last = self
                    .add_expansion(frontier, expansion, budget)
                    .unwrap_or(last);
                match played {
                    Some(played) if !budget.is_spent() => ticks -= played,
                    _ => return,
                }
            }
        }
    }
}
