//! The states that have been reached, and the ways between them. Each question extends one.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::budget::Budget;

use super::closed::{Arrival, ClosedSet, TIERS, Tier, WaitSlack};
use super::expand::{Expander, Expansion};
use super::frontier::{Entry, Frontier, Order, Stage};
use super::heuristic::Visit;
use super::packed::Packed;
use super::problem::Problem;
use super::rollout::{Ending, Rollout, Waypoint};
use super::timing::{Boarding, LOOK_AHEAD};
use crate::sim::state::{Core, Stars};
use crate::sim::{Buttons, Inputs, State};

pub type NodeId = u32;

/// At about 700 bytes each, with their places in the tables.
const MOST_NODES: usize = 4_000_000;
/// A button going down or up costs as much as this many ticks, so that calm routes come first.
const CHANGE_COST: u32 = 5;
/// The work of filing a node.
const NODE_WORK: u64 = 60;
/// Smaller batches are done sooner than another thread wakes.
const LEAST_SHARED_BATCH: usize = 8;

pub struct Node {
    pub state: Packed,
    /// `None` at a root.
    pub link: Option<Link>,
    /// The ticks that the way to it takes, and a penalty for each change of buttons.
    pub cost: u32,
    pub slack: WaitSlack,

    /// The choice that has been tried already, by the rollout that made it.
    pub went_on_with: Option<Buttons>,
}

/// The last stretch of the way to a node.
#[derive(Clone, Copy)]
pub struct Link {
    pub parent: NodeId,
    pub hold: Hold,
    /// The whole way is taken this much later, by waiting at an earlier node.
    pub wait: Option<Wait>,
    /// Whether any of its ticks went by the clock.
    pub is_timed: bool,
}

#[derive(Clone, Copy)]
pub struct Hold {
    pub buttons: Buttons,
    pub ticks: u32,
    /// Jump is let go once it does nothing, which is after this many.
    pub jump_ticks: u32,
}

impl Hold {
    pub fn stretches(self) -> [(Buttons, u32); 2] {
        let rest = self.buttons.without(Buttons::JUMP);
        [
            (self.buttons, self.jump_ticks),
            (rest, self.ticks - self.jump_ticks),
        ]
    }
}

#[derive(Clone, Copy)]
pub struct Wait {
    pub at: NodeId,
    pub ticks: u32,
}

/// Something that the question may want to act on.
pub enum Discovery {
    Goal(NodeId),
    /// The node holds these stars, of which some are news. It is in no frontier yet.
    Stars(NodeId, Box<Stars>),
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Progress {
    Growing,
    /// Every state that it tells apart has been tried.
    Exhausted,
    OutOfBudget,
}

pub struct Graph<'a> {
    pub problem: &'a Problem<'a>,
    pub tiers: &'static [Tier],
    pub nodes: Vec<Node>,
    pub closed: ClosedSet,
    pub boardings: FxHashMap<u64, Boarding>,
    /// The first node to touch each, with each jump.
    pub checkpoints: Vec<Vec<NodeId>>,
    pub discoveries: Vec<Discovery>,
    /// Whether any way has ended in a death.
    pub has_died: bool,
    /// The latest time at which machines have been looked at.
    horizon: u32,
    /// What a node has lately cost to try.
    node_work: u64,
}

impl<'a> Graph<'a> {
    pub fn new(problem: &'a Problem<'a>) -> Self {
        Self {
            problem,
            tiers: &TIERS,
            nodes: Vec::new(),
            closed: ClosedSet::new(problem.sooner),
            boardings: FxHashMap::default(),
            checkpoints: vec![Vec::new(); problem.rules.level.checkpoints.len()],
            discoveries: Vec::new(),
            has_died: false,
            horizon: 0,
            node_work: u64::MAX,
        }
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    /// Whether no node yet would respawn as this state would.
    pub fn is_new_home(&self, core: &Core) -> bool {
        let jump = |core: &Core| self.problem.rules.jump_of(core.home.pen);
        let is_alike = |id: &NodeId| jump(&self.node(*id).state.core).moves_like(jump(core));
        core.checkpoint
            .is_some_and(|index| !self.checkpoints[usize::from(index)].iter().any(is_alike))
    }

    pub fn add_root(&mut self, frontier: &mut Frontier, state: &State) -> NodeId {
        let is_at_rest = state.core.is_at_rest(self.problem.rules.level);
        self.horizon = self.horizon.max(state.core.clock);
        self.nodes.push(Node {
            state: Packed::of(state),
            link: None,
            cost: 0,
            slack: if is_at_rest {
                WaitSlack::default()
            } else {
                WaitSlack::NONE
            },

            went_on_with: None,
        });
        let id = self.nodes.len() as NodeId - 1;
        frontier.note_visit(state.feet(), Visit::Passed);
        self.admit(frontier, id);
        id
    }

    /// The coarsest tier, up to `finest`, at which the state is worth having.
    pub fn novelty(
        &self,
        core: &Core,
        slack: WaitSlack,
        salt: u64,
        finest: usize,
    ) -> Option<usize> {
        let rules = &self.problem.rules;
        let is_new = |tier: &usize| {
            self.closed
                .admits(Arrival::of(rules, self.tiers[*tier], core, slack, salt))
        };
        is_new(&finest).then(|| (0..finest).find(is_new).unwrap_or(finest))
    }

    /// Marks the state as seen, and gives its tier if it is worth having.
    fn see(&mut self, core: &Core, slack: WaitSlack, salt: u64, finest: usize) -> Option<usize> {
        let coarsest = self.novelty(core, slack, salt, finest)?;
        for tier in &self.tiers[coarsest..=finest] {
            self.closed
                .add(Arrival::of(&self.problem.rules, *tier, core, slack, salt));
        }
        Some(coarsest)
    }

    /// Queues a node of the graph in `frontier`, unless that has seen its like.
    pub fn admit(&mut self, frontier: &mut Frontier, id: NodeId) {
        let (core, slack) = (self.node(id).state.core.clone(), self.node(id).slack);
        if core.is_alive()
            && let Some(tier) = self.see(
                &core,
                slack,
                Ending::Choice.salted(frontier.salt),
                self.tiers.len() - 1,
            )
        {
            frontier.add(self.problem, id, self.node(id), tier);
        }
    }

    /// Queues every node that lies in the frontier's area, with all of its choices still to try.
    pub fn admit_all_within(&mut self, frontier: &mut Frontier, budget: Budget) {
        budget.charge(self.nodes.len() as u64);
        for id in 0..self.nodes.len() as NodeId {
            let node = &mut self.nodes[id as usize];
            if frontier.area.contains(node.state.feet()) {
                node.went_on_with = None;
                frontier.note_visit(node.state.feet(), Visit::of(node.state.player()));
                self.admit(frontier, id);
                budget.charge(NODE_WORK);
            }
        }
    }

    /// Tries the best few nodes of `frontier`.
    pub fn extend(&mut self, frontier: &mut Frontier, budget: Budget) -> Progress {
        if budget.is_spent() || self.nodes.len() >= MOST_NODES {
            return if frontier.len() == 0 {
                Progress::Exhausted
            } else {
                Progress::OutOfBudget
            };
        }
        frontier.review(self.problem, &self.nodes, budget);
        let batch = self.take_batch(frontier, budget);
        if batch.is_empty() {
            return Progress::Exhausted;
        }
        let (graph, shared, allowance) = (&*self, &*frontier, budget.left());
        let expander = || Expander::new(graph, shared, allowance);
        let reports: Vec<Expansion> =
            if batch.len() < LEAST_SHARED_BATCH || rayon::current_num_threads() == 1 {
                let mut expander = expander();
                batch
                    .iter()
                    .map(|entry| expander.expand(entry.node, entry.stage))
                    .collect()
            } else {
                let each = batch.par_iter();
                each.map_init(expander, |expander, entry| {
                    expander.expand(entry.node, entry.stage)
                })
                .collect()
            };
        self.node_work = reports.iter().map(|report| report.work).sum::<u64>() / batch.len() as u64;
        reports
            .into_iter()
            .for_each(|report| _ = self.file(frontier, report, budget));
        Progress::Growing
    }

    fn take_batch(&self, frontier: &mut Frontier, budget: Budget) -> Vec<Entry> {
        let affordable = (budget.left() / self.node_work.max(1)).max(1);
        let size = frontier
            .batch_size()
            .min(affordable.try_into().unwrap_or(usize::MAX));
        let (mut batch, mut later) = (Vec::with_capacity(size), Vec::new());
        while batch.len() < size
            && let Some(entry) = frontier.pop(&self.nodes)
        {
            let (node, tier) = (self.node(entry.node), entry.stage.tier());
            if tier > 0 {
                // The focus is judged by what the coarse states have reached, so they go first.
                if batch
                    .last()
                    .is_some_and(|last: &Entry| last.stage.tier() == 0)
                    && matches!(frontier.order, Order::Spreading)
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
            let differs = |tier: &usize| !self.tiers[*tier].is_timed || node.slack.rigidity() > 0;
            let stage = match entry.stage {
                Stage::Onward(heading) => Some(Stage::Aside(heading)),
                _ => (tier + 1..self.tiers.len())
                    .find(differs)
                    .map(|tier| Stage::Whole(tier as u8)),
            };
            later.extend(stage.map(|stage| entry.at(stage)));
        }
        later
            .into_iter()
            .for_each(|entry| frontier.push(self.problem, self.node(entry.node), entry));
        batch
    }

    /// Takes in what an expander found. Others of its batch may have found some of it first.
    pub fn file(
        &mut self,
        frontier: &mut Frontier,
        report: Expansion,
        budget: Budget,
    ) -> Option<NodeId> {
        let (count, horizon) = (self.nodes.len(), self.horizon);
        for (key, boarding) in report.boardings {
            self.boardings.entry(key).or_default().merge(boarding);
        }
        self.has_died |= report.has_died;
        let mut last = None;
        report
            .rollouts
            .into_iter()
            .for_each(|rollout| last = Some(self.file_rollout(frontier, rollout)));
        let filed = (self.nodes.len() - count) as u64;
        let followed = u64::from(self.horizon - horizon) * self.problem.work_ahead;
        budget.charge(report.work + filed * NODE_WORK + followed);
        last
    }

    /// Gives the last node of the rollout.
    fn file_rollout(&mut self, frontier: &mut Frontier, rollout: Rollout) -> NodeId {
        rollout
            .visits
            .iter()
            .for_each(|&(feet, visit)| frontier.note_visit(feet, visit));
        rollout
            .arcs
            .into_iter()
            .for_each(|arc| self.closed.add(arc));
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
        for stop in rollout.stops {
            link.hold.ticks += stop.ticks;
            link.hold.jump_ticks += stop.jump_ticks;
            link.is_timed |= stop.is_timed;
            if let Some(parent) = self.file_stop(frontier, stop, link) {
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

    fn file_stop(&mut self, frontier: &mut Frontier, stop: Waypoint, link: Link) -> Option<NodeId> {
        let Waypoint {
            state,
            slack,
            went_on_with,
            ending,
            finest,
            ..
        } = stop;
        let id = self.nodes.len() as NodeId;
        let salt = ending.salted(frontier.salt);
        let mut tier = None;
        match ending {
            Ending::Choice | Ending::LastChance => {
                tier = Some(self.see(&state.core, slack, salt, finest)?);
            }
            Ending::Given => tier = self.see(&state.core, slack, salt, finest),
            Ending::News(stars) => {
                if let Some(index) = state
                    .core
                    .checkpoint
                    .filter(|_| self.is_new_home(&state.core))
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
        let waited = link.wait.map_or(0, |wait| wait.ticks / 8);
        let cost = parent
            .cost
            .saturating_add(link.hold.ticks + changes * CHANGE_COST + waited);
        let node = Node {
            state,
            link: Some(link),
            cost,
            slack,
            went_on_with,
        };
        if let Some(tier) = tier {
            frontier.add(self.problem, id, &node, tier);
        }
        self.nodes.push(node);
        Some(id)
    }

    /// The nodes from `last` back to its root.
    pub fn way_back(&self, last: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(last), |id| Some(self.node(*id).link?.parent))
    }

    pub fn inputs_to(&self, last: NodeId) -> Inputs {
        let links: Vec<_> = self
            .way_back(last)
            .filter_map(|id| self.node(id).link)
            .collect();
        let mut waits = FxHashMap::<NodeId, u32>::default();
        for wait in links.iter().filter_map(|link| link.wait) {
            *waits.entry(wait.at).or_default() += wait.ticks;
        }
        let mut inputs = Inputs::default();
        for link in links.iter().rev() {
            let wait = waits.get(&link.parent).map(|ticks| (Buttons::NONE, *ticks));
            let stretches = wait.into_iter().chain(link.hold.stretches());
            stretches
                .filter(|(_, ticks)| *ticks > 0)
                .for_each(|(held, ticks)| inputs.hold(held, ticks));
        }
        inputs
    }
}
