//! Where each move leads from each of many states: the level as a Markov decision process.
//!
//! A node is a real state. Any other state is taken for the nearest node in its cell. The table
//! grows breadth first from a route, one node to a cell, and gets more nodes where players go.

use std::collections::VecDeque;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::cell::{Location, Offset, forget_history};
use super::hands::{LONGEST_HOLD, Move};
use crate::search::budget::{Budget, step};
use crate::search::packed::Packed;
use crate::sim::state::Phase;
use crate::sim::{Buttons, Simulation, State};

/// While a move is held, the state is sampled every so many ticks.
pub const SAMPLE_TICKS: usize = 3;
pub const SAMPLES: usize = LONGEST_HOLD / SAMPLE_TICKS;
/// The work of finding a state's location, and of looking that up.
pub const LOOKUP_WORK: u64 = 20;
/// States within this distance of each other share a node. It is in 256ths of a cell.
const SAME_STATE_DISTANCE: u32 = 12;
/// So many nodes are expanded at once, on all cores.
const BATCH: usize = 512;

pub type NodeId = u32;
type CellId = u32;
/// A node, and where it lies in its cell.
type Resident = (Offset, NodeId);

/// The two terminal nodes. They come first, and each has a cell to itself. A move into a cell that
/// has no node yet is taken to lead to death.
pub const DEATH: NodeId = 0;
pub const GOAL: NodeId = 1;

#[derive(Clone, Copy)]
struct Sample {
    cell: CellId,
    offset: Offset,
}

#[derive(Clone, Copy)]
enum Outcome {
    /// Most are looked up on all cores, while the node is expanded.
    Known(Sample),
    /// In a cell that no move had led to by then.
    New(Location),
}

/// One move, held from one node.
pub struct Edge {
    pub held: Move,
    pub can_tap: bool,
    /// The nearest node to each sample.
    pub targets: [NodeId; SAMPLES],
}

pub struct Node {
    first_edge: u32,
    edge_count: u8,
}

/// A state in a cell with no node, kept as the way to it.
#[derive(Clone, Copy)]
struct Unexplored {
    cell: CellId,
    from: NodeId,
    held: Move,
    ticks: u8,
}

struct Expansion {
    state: Packed,
    location: Location,
    holds: Vec<(Move, [Outcome; SAMPLES])>,
    work: u64,
}

pub struct Table<'a> {
    /// The level without its pendulums and erasers.
    pub rules: Simulation<'a>,
    pub nodes: Vec<Node>,
    /// The state of each node. They are large, and are kept apart so as not to fill the cache while
    /// solving.
    states: Vec<Packed>,
    edges: Vec<Edge>,
    /// The samples of each edge.
    samples: Vec<[Sample; SAMPLES]>,
    cell_ids: FxHashMap<u64, CellId>,
    /// The nodes in each cell, oldest first.
    cells: Vec<SmallVec<[Resident; 2]>>,
    /// Edges and players know only so many nodes: those that there were at the last [`Self::link`].
    linked_nodes: NodeId,
    /// The open list of the breadth-first search.
    unexplored: VecDeque<Unexplored>,
}

impl<'a> Table<'a> {
    pub fn new(rules: Simulation<'a>, start: &State) -> Self {
        let ends = [DEATH, GOAL];
        let end = |_| Node {
            first_edge: 0,
            edge_count: 0,
        };
        Self {
            rules,
            nodes: ends.map(end).into(),
            states: vec![Packed::of(start); ends.len()],
            edges: Vec::new(),
            samples: Vec::new(),
            cell_ids: FxHashMap::default(),
            cells: ends
                .map(|id| SmallVec::from_elem((Offset::default(), id), 1))
                .into(),
            linked_nodes: 0,
            unexplored: VecDeque::new(),
        }
    }

    pub fn edges_of(&self, id: NodeId) -> &[Edge] {
        let node = &self.nodes[id as usize];
        &self.edges[node.first_edge as usize..][..node.edge_count.into()]
    }

    /// The nearest linked node in the same cell, and whether it is so near that they are as good as
    /// one.
    pub fn nearest(&self, location: Location) -> Option<(NodeId, bool)> {
        self.nearest_before(self.linked_nodes, location)
    }

    fn nearest_before(&self, end: NodeId, location: Location) -> Option<(NodeId, bool)> {
        let cell = *self.cell_ids.get(&location.cell)?;
        let (older, _) = split_at_node(&self.cells[cell as usize], end);
        let (offset, id) = nearest_in(older, location.offset)?;
        Some((id, can_share_node(offset, location.offset)))
    }

    /// Adds a node for each of `states` that has none near it.
    pub fn add_states(&mut self, states: &[Packed], budget: Budget) {
        for batch in states.chunks(BATCH).take_while(|_| !budget.is_spent()) {
            let mut chosen = Vec::<(Location, &Packed)>::new();
            for packed in batch {
                let location = Location::of(&self.rules, &packed.unpacked());
                let is_twin = |(other, _): &(Location, _)| {
                    other.cell == location.cell && can_share_node(other.offset, location.offset)
                };
                let nearest = self.nearest_before(NodeId::MAX, location);
                let is_known = matches!(nearest, Some((_, true)));
                if !is_known && !chosen.iter().any(is_twin) {
                    chosen.push((location, packed));
                }
            }
            let expansions = chosen
                .par_iter()
                .map(|(_, packed)| self.expand(packed.unpacked()))
                .collect();
            self.add(expansions, budget);
        }
    }

    /// Adds `states`, and then about as many nodes again in the empty cells that they lead to.
    pub fn refine(&mut self, states: &[Packed], budget: Budget) {
        let waiting = std::mem::take(&mut self.unexplored);
        self.add_states(states, budget);
        self.explore_to(self.nodes.len() + states.len(), budget);
        self.unexplored.extend(waiting);
    }

    /// Goes on with the breadth-first search, until there are `limit` nodes.
    pub fn explore_to(&mut self, limit: usize, budget: Budget) {
        while self.nodes.len() < limit && !self.unexplored.is_empty() && !budget.is_spent() {
            let mut batch = Vec::<Unexplored>::new();
            let mut taken = FxHashSet::default();
            while batch.len() < BATCH
                && let Some(next) = self.unexplored.pop_front()
            {
                if self.cells[next.cell as usize].is_empty() && taken.insert(next.cell) {
                    batch.push(next);
                }
            }
            let expansions = batch
                .par_iter()
                .map(|way| self.expand(self.state_after(*way)))
                .collect();
            self.add(expansions, budget);
        }
    }

    /// Points each edge at the nodes that are now nearest to its samples.
    pub fn link(&mut self) {
        let cells = &self.cells;
        let first_new = self.linked_nodes;
        let each = self.edges.par_iter_mut().zip(&self.samples);
        each.with_min_len(1024).for_each(|(edge, samples)| {
            for (target, sample) in edge.targets.iter_mut().zip(samples) {
                *target = relinked(
                    &cells[sample.cell as usize],
                    sample.offset,
                    *target,
                    first_new,
                );
            }
        });
        self.linked_nodes = self.nodes.len() as NodeId;
    }

    /// Makes it as if the last link had been before the node `first` was added.
    pub fn unlink_from(&mut self, first: NodeId) {
        for (edge, samples) in self.edges.iter_mut().zip(&self.samples) {
            let each = edge.targets.iter_mut().zip(samples);
            for (target, sample) in each.filter(|(target, _)| **target >= first) {
                let (older, _) = split_at_node(&self.cells[sample.cell as usize], first);
                *target = nearest_in(older, sample.offset).map_or(DEATH, |(_, id)| id);
            }
        }
        self.linked_nodes = first;
    }

    fn state_after(&self, way: Unexplored) -> State {
        let mut state = self.states[way.from as usize].unpacked();
        for _ in 0..way.ticks {
            step(&self.rules, &mut state, way.held.buttons(), &mut 0);
        }
        state
    }

    fn expand(&self, mut from: State) -> Expansion {
        let location = Location::of(&self.rules, &from);
        forget_history(&self.rules, &mut from);
        let mut expansion = Expansion {
            state: Packed::of(&from),
            location,
            holds: Vec::with_capacity(Move::COUNT),
            work: 0,
        };
        let mut state = from.clone();
        for held in Move::all().filter(|held| self.is_of_use(*held, &from)) {
            expansion.state.unpack_into(&mut state);
            let outcomes = self.hold(&mut state, held, &mut expansion.work);
            expansion.holds.push((held, outcomes));
        }
        expansion
    }

    /// Up is for ropes, Down for ropes and the air, and Down with jump for thin floors. Elsewhere
    /// such a move has no edge, and so is worthless. It cannot borrow the edge of the move without
    /// that button, which may come to matter a few ticks later.
    fn is_of_use(&self, held: Move, state: &State) -> bool {
        let player = &state.core.player;
        let buttons = held.buttons();
        if buttons.holds(Buttons::UP) {
            matches!(player.phase, Phase::OnRope(_))
        } else if !buttons.holds(Buttons::DOWN) {
            true
        } else if buttons.holds(Buttons::JUMP) {
            self.rules.is_on_thin_floor(player)
        } else {
            !state.is_grounded()
        }
    }

    fn hold(&self, state: &mut State, held: Move, work: &mut u64) -> [Outcome; SAMPLES] {
        std::array::from_fn(|_| {
            for _ in 0..SAMPLE_TICKS {
                if state.core.is_alive() {
                    step(&self.rules, state, held.buttons(), work);
                }
            }
            if !state.core.is_alive() {
                return Outcome::Known(Sample {
                    cell: if state.is_finished() { GOAL } else { DEATH },
                    offset: Offset::default(),
                });
            }
            *work += LOOKUP_WORK;
            let location = Location::of(&self.rules, state);
            match self.cell_ids.get(&location.cell) {
                Some(&cell) => Outcome::Known(Sample {
                    cell,
                    offset: location.offset,
                }),
                None => Outcome::New(location),
            }
        })
    }

    fn add(&mut self, expansions: Vec<Expansion>, budget: Budget) {
        for expansion in expansions {
            budget.charge(expansion.work);
            let id = self.nodes.len() as NodeId;
            let (cell, _) = self.cell_id(expansion.location.cell);
            self.cells[cell as usize].push((expansion.location.offset, id));
            self.states.push(expansion.state);
            self.nodes.push(Node {
                first_edge: self.edges.len() as u32,
                edge_count: expansion.holds.len() as u8,
            });
            for (held, outcomes) in expansion.holds {
                self.add_edge(id, held, outcomes);
            }
        }
    }

    fn add_edge(&mut self, from: NodeId, held: Move, outcomes: [Outcome; SAMPLES]) {
        let player = self.states[from as usize].player();
        let is_waiting = held == Move::IDLE && player.footing().is_some();
        let can_tap = held.presses_jump(player.held);
        let samples = std::array::from_fn(|index| match outcomes[index] {
            Outcome::Known(sample) => sample,
            Outcome::New(Location { cell, offset }) => {
                let (cell, is_new) = self.cell_id(cell);
                if is_new {
                    let ticks = ((index + 1) * SAMPLE_TICKS) as u8;
                    let way = Unexplored {
                        cell,
                        from,
                        held,
                        ticks,
                    };
                    // Waiting on the spot goes to the front of the queue. Otherwise the search
                    // would run out of nodes before it saw a platform that is slow to come.
                    if is_waiting {
                        self.unexplored.push_front(way);
                    } else {
                        self.unexplored.push_back(way);
                    }
                }
                Sample { cell, offset }
            }
        });
        self.samples.push(samples);
        self.edges.push(Edge {
            held,
            can_tap,
            targets: [DEATH; SAMPLES],
        });
    }

    /// Also says whether the cell is new.
    fn cell_id(&mut self, cell: u64) -> (CellId, bool) {
        let next = self.cells.len() as CellId;
        let id = *self.cell_ids.entry(cell).or_insert(next);
        if id == next {
            self.cells.push(SmallVec::new());
        }
        (id, id == next)
    }
}

/// Whether two states in one cell are near enough to share a node.
fn can_share_node(a: Offset, b: Offset) -> bool {
    a.squared_distance_to(b) <= SAME_STATE_DISTANCE * SAME_STATE_DISTANCE
}

/// The nearest node of `cell` to `to`, given that `old` was the nearest of those before
/// `first_new`. A cell where players often go has thousands, so only the new ones are compared.
fn relinked(cell: &[Resident], to: Offset, old: NodeId, first_new: NodeId) -> NodeId {
    if old == DEATH {
        return nearest_in(cell, to).map_or(DEATH, |(_, id)| id);
    }
    let (older, newer) = split_at_node(cell, first_new);
    let Some((new_offset, new)) = nearest_in(newer, to) else {
        return old;
    };
    let (old_offset, _) = older[older.partition_point(|(_, id)| *id < old)];
    if new_offset.squared_distance_to(to) < old_offset.squared_distance_to(to) {
        new
    } else {
        old
    }
}

/// The nodes of `cell` that were added before `node`, and the rest.
fn split_at_node(cell: &[Resident], node: NodeId) -> (&[Resident], &[Resident]) {
    cell.split_at(cell.partition_point(|(_, id)| *id < node))
}

fn nearest_in(cell: &[Resident], to: Offset) -> Option<Resident> {
    cell.iter()
        .copied()
        .min_by_key(|(offset, _)| offset.squared_distance_to(to))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::CancelToken;
    use crate::{Level, Profile};

    #[test]
    fn unlinking_new_nodes_gives_the_old_edges_back_and_linking_the_new() {
        let level = Level::parse("", "map = '''\nP.......G\n###...###'''").unwrap();
        let profile = Profile::default();
        let rules = Simulation::new(&level, &profile);
        let token = CancelToken::default();
        let budget = Budget::new(&token, u64::MAX);
        let targets = |table: &Table| table.edges.iter().map(|edge| edge.targets).collect();
        let mut table = Table::new(rules, &rules.start());
        table.add_states(&[Packed::of(&rules.start())], budget);
        table.explore_to(100, budget);
        table.link();
        let old: Vec<_> = targets(&table);
        let first_new = table.nodes.len() as NodeId;

        let late = rules.start_at([1.7, 1.0]).unwrap();
        table.refine(&[Packed::of(&late)], budget);
        table.link();
        let new: Vec<_> = targets(&table);
        assert_ne!(new[..old.len()], old);
        let at = Location::of(&rules, &late);
        assert_eq!(table.nearest(at), Some((first_new, true)));

        table.unlink_from(first_new);
        assert_eq!(targets(&table)[..old.len()], old);
        assert!(table.nearest(at).is_some_and(|(id, _)| id < first_new));
        table.link();
        assert_eq!(targets(&table), new);
    }
}
