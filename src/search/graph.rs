//! The states that have been reached, and the ways between them. Each question extends one.

use rustc_hash::FxHashMap;

use super::boarding::Boarding;
use super::budget::Budget;
use super::closed::{Arrival, ClosedSet, TIERS, Tier, WaitSlack};
use super::frontier::Frontier;
use super::heuristic::Visit;
use super::node::{Node, NodeId};
use super::packed::Packed;
use super::problem::Problem;
use super::rollout::WaypointKind;
use crate::sim::state::{Core, Stars};
use crate::sim::{Buttons, Inputs, State};

/// The work of adding a node to the graph.
pub const NODE_WORK: u64 = 60;

/// A node that reached the goal or a new star, for the caller of [`Graph::extend`] to act on.
pub enum Discovery {
    Goal(NodeId),
    /// The node holds these stars, of which at least one is new. It is not queued: the caller
    /// chooses its frontier.
    Stars(NodeId, Box<Stars>),
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Progress {
    /// There may be more to try.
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
    /// What has come of trying to land on platforms, by `boarding_key`.
    pub boardings: FxHashMap<u64, Boarding>,
    /// For each checkpoint, the first node to touch it with each of the level's jumps.
    pub checkpoints: Vec<Vec<NodeId>>,
    pub discoveries: Vec<Discovery>,
    /// Whether any way has ended in a death.
    pub has_died: bool,
    /// The latest clock time to which machines have been simulated. Going past it is charged for.
    pub horizon: u32,
    /// The mean work of expanding a node in the last batch, to size the next to the budget.
    pub node_work: u64,
}

impl<'a> Graph<'a> {
    pub fn new(problem: &'a Problem<'a>) -> Self {
        Self {
            problem,
            tiers: &TIERS,
            nodes: Vec::new(),
            closed: ClosedSet::new(problem.reopen_ticks),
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

    /// Whether `core` is the first to have its checkpoint with the jump that it would respawn with.
    pub fn is_new_respawn(&self, core: &Core) -> bool {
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
            already_tried: None,
        });
        let id = self.nodes.len() as NodeId - 1;
        frontier.note_visit(state.feet(), Visit::Passed);
        self.enqueue(frontier, id);
        id
    }

    /// The coarsest tier, up to `finest`, at which the state improves on the closed set. `None` if
    /// it does not even at `finest`.
    pub fn coarsest_new_tier(
        &self,
        core: &Core,
        slack: WaitSlack,
        salt: u64,
        finest: usize,
    ) -> Option<usize> {
        let rules = &self.problem.rules;
        let is_new = |tier: &usize| {
            self.closed
                .is_improved_by(Arrival::of(rules, self.tiers[*tier], core, slack, salt))
        };
        is_new(&finest).then(|| (0..finest).find(is_new).unwrap_or(finest))
    }

    /// Adds the state to the closed set, and gives the coarsest tier at which it was new, if any.
    pub fn close(
        &mut self,
        core: &Core,
        slack: WaitSlack,
        salt: u64,
        finest: usize,
    ) -> Option<usize> {
        let coarsest = self.coarsest_new_tier(core, slack, salt, finest)?;
        for tier in &self.tiers[coarsest..=finest] {
            self.closed
                .add(Arrival::of(&self.problem.rules, *tier, core, slack, salt));
        }
        Some(coarsest)
    }

    /// Queues a node of the graph in `frontier`, unless that has already had one as good of its
    /// class.
    pub fn enqueue(&mut self, frontier: &mut Frontier, id: NodeId) {
        let core = self.node(id).state.core.clone();
        let slack = self.node(id).slack;
        let salt = WaypointKind::Choice.salted(frontier.salt);
        let finest = self.tiers.len() - 1;
        if core.is_alive()
            && let Some(tier) = self.close(&core, slack, salt, finest)
        {
            frontier.add(self.problem, id, self.node(id), tier);
        }
    }

    /// Queues every node that lies in the frontier's area, with all of its choices still to try.
    pub fn enqueue_all_within(&mut self, frontier: &mut Frontier, budget: Budget) {
        budget.charge(self.nodes.len() as u64);
        for id in 0..self.nodes.len() as NodeId {
            let node = &mut self.nodes[id as usize];
            if frontier.area.contains(node.state.feet()) {
                node.already_tried = None;
                frontier.note_visit(node.state.feet(), Visit::of(node.state.player()));
                self.enqueue(frontier, id);
                budget.charge(NODE_WORK);
            }
        }
    }

    /// Frees the nodes from the index `first` on, which no frontier may still hold. Those up to a
    /// checkpoint's are kept.
    pub fn forget_nodes_from(&mut self, first: usize) {
        let touches = self.checkpoints.iter().flatten();
        let needed = touches.max().map_or(0, |id| *id as usize + 1);
        self.nodes.truncate(first.max(needed));
    }

    /// The nodes from `last` back to its root.
    pub fn way_back(&self, last: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(last), |id| Some(self.node(*id).link?.parent))
    }

    /// The inputs that lead from the root to `last`, with each wait inserted where it belongs.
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
            for (held, ticks) in wait.into_iter().chain(link.hold.stretches()) {
                if ticks > 0 {
                    inputs.hold(held, ticks);
                }
            }
        }
        inputs
    }
}
