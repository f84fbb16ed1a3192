//! What each node of the table is worth, by value iteration.
//!
//! A value is the chance of finishing without a death, discounted for the time that it takes.

use wide::f32x4;

use super::backward::BackwardGraph;
use super::hands::{Hands, LONGEST_AIM, LONGEST_HOLD, Move, SHORTEST_AIM, SHORTEST_TAP, Skill};
use super::table::{DEATH, GOAL, NodeId, SAMPLE_TICKS, SAMPLES, Table};
use crate::search::budget::Budget;
use crate::tick::DT;

/// A state's value for each move that the player may already have chosen to make from it. The
/// twelfth is padding, so that they fill whole SIMD registers.
pub type Values = [f32; 12];

pub const WORTHLESS: Values = [0.0; 12];
/// The goal's value. Only ratios matter, and a large one leaves room in an `f32` for the tiny
/// chances of a long level.
const FINISHED: Values = [1e30; 12];
/// A value below this counts as 0, as subnormal numbers are very slow.
const LEAST_VALUE: f32 = 1e-25;
/// So do the odds of a length of hold, below this.
pub const LEAST_ODDS: f32 = 1e-6;
/// Each press or release is as bad as losing this many ticks, so that players make no needless
/// ones.
const CHANGE_TICKS: f64 = 3.0;
/// The lengths of hold that the table considers, of which the first is a tap. A player considers
/// every one.
const AIMS: [usize; 4] = [SHORTEST_TAP + 1, SHORTEST_AIM, 12, LONGEST_AIM];
/// A node is updated again once the nodes that it leads to have gained, in all, this share of its
/// value.
const TOLERANCE: f32 = 0.6;
/// So many sweeps follow each layer's joining. With one, the values behind the front lag, and have
/// to be raised again later, which is no less work.
const SWEEPS_A_LAYER: usize = 2;
/// After the last layer has joined, there are at most this many more sweeps.
const MOST_LAST_SWEEPS: usize = 40;
/// The work of updating one node.
const UPDATE_WORK: u64 = 100;

/// How a player weighs time against risk.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    Careful,
    Hurried,
}

impl Pace {
    /// The share of a value that is left after that many ticks. A careful player would rather lose
    /// 0.3 s than run a risk of 1%, and a hurried one 0.03 s.
    pub fn discount(self, ticks: f64) -> f32 {
        let patience_seconds = match self {
            Self::Careful => 30.0,
            Self::Hurried => 3.0,
        };
        libm::exp(-ticks * DT / patience_seconds) as f32
    }
}

#[derive(Clone)]
pub struct ValueFunction {
    pub skill: Skill,
    pub pace: Pace,
    values: Vec<Values>,
    /// For each of the `AIMS`, the discounted odds of ending at each sample.
    weights: [[f32; SAMPLES]; AIMS.len()],
    /// What is left of a value after going from each move to each other.
    pub change_factors: [Values; Move::COUNT],
    /// 1 for each move that can follow a tap, and 0 for the rest.
    after_tap: Values,
}

/// Which nodes are due for an update.
struct Backlog<'a> {
    graph: &'a BackwardGraph,
    /// For each node, how much more its successors may gain before it is due. Negative once it is
    /// due.
    slack: Vec<f32>,
    /// The nodes that are due, by layer.
    due: Vec<Vec<NodeId>>,
}

impl<'a> Backlog<'a> {
    fn new(graph: &'a BackwardGraph) -> Self {
        Self {
            graph,
            slack: vec![0.0; graph.layer_of.len()],
            due: vec![Vec::new(); graph.layer_count],
        }
    }

    /// Takes `gain` off the slack of each predecessor of `node`, and queues those that this makes
    /// due.
    fn pass_on(&mut self, node: NodeId, gain: f32) {
        for &earlier in self.graph.predecessors(node) {
            let slack = &mut self.slack[earlier as usize];
            if (0.0..gain).contains(slack) {
                self.due[self.graph.layer_of[earlier as usize] as usize].push(earlier);
            }
            *slack -= gain;
        }
    }

    fn take_due(&mut self, layer: usize) -> Vec<NodeId> {
        let mut due = std::mem::take(&mut self.due[layer]);
        // In the order in which they lie in memory.
        due.sort_unstable();
        due
    }
}

pub fn best_of(values: &Values) -> f32 {
    values
        .iter()
        .fold(0.0, |best, &value| if value > best { value } else { best })
}

/// The same values, for SIMD. The compiler does not find this form by itself.
type Lanes = [f32x4; 3];

#[inline(always)]
fn lanes(values: &Values) -> Lanes {
    bytemuck::cast(*values)
}

#[inline(always)]
fn weighted_lanes<'a>(weights: &[f32], along: impl IntoIterator<Item = &'a Values>) -> Lanes {
    let mut sum = lanes(&WORTHLESS);
    for (weight, values) in weights.iter().zip(along) {
        for (total, values) in sum.iter_mut().zip(lanes(values)) {
            *total += f32x4::splat(*weight) * values;
        }
    }
    sum
}

#[inline(always)]
fn product(values: Lanes, factors: &Values) -> Lanes {
    let factors = lanes(factors);
    std::array::from_fn(|lane| values[lane] * factors[lane])
}

/// The sum of `along`, each by its weight.
pub fn weighted<'a>(weights: &[f32], along: impl IntoIterator<Item = &'a Values>) -> Values {
    bytemuck::cast(weighted_lanes(weights, along))
}

impl ValueFunction {
    /// The values are those for a player of that `skill`.
    pub fn new(skill: Skill, pace: Pace) -> Self {
        let hands = Hands::of(skill);
        let weights = AIMS.map(|aim| {
            let mut weights = [0.0; SAMPLES];
            for (ticks, chance) in (1..=LONGEST_HOLD).zip(hands.odds(aim)) {
                let sample = ((ticks + SAMPLE_TICKS / 2) / SAMPLE_TICKS).clamp(1, SAMPLES);
                weights[sample - 1] += chance * pace.discount((sample * SAMPLE_TICKS) as f64);
            }
            weights.map(|weight| if weight < LEAST_ODDS { 0.0 } else { weight })
        });
        let mut change_factors = [WORTHLESS; Move::COUNT];
        for (from, to) in Move::all().flat_map(|from| Move::all().map(move |to| (from, to))) {
            let changes = from.buttons().changes_to(to.buttons());
            change_factors[from.index()][to.index()] =
                pace.discount(CHANGE_TICKS * f64::from(changes));
        }
        let mut after_tap = WORTHLESS;
        for next in Move::all().filter(|next| next.can_follow(AIMS[0])) {
            after_tap[next.index()] = 1.0;
        }
        Self {
            skill,
            pace,
            values: Vec::new(),
            weights,
            change_factors,
            after_tap,
        }
    }

    /// How many nodes the table had when it was solved.
    pub fn node_count(&self) -> NodeId {
        self.values.len() as NodeId
    }

    pub fn of(&self, node: NodeId) -> &Values {
        &self.values[node as usize]
    }

    /// Backward value iteration. A layer is the nodes that are equally many moves from the goal.
    /// The layers join one at a time. Each sweep starts at the goal, and skips the nodes
    /// that have settled. So the work grows only in step with the level.
    ///
    /// A layer is too little work to share between cores.
    ///
    /// It starts from zero. Starting from the last solution would be quicker, but a value that has
    /// become too high sinks only slowly, and until then it draws players to the wrong place.
    pub fn solve(&mut self, table: &Table, budget: Budget) {
        self.values = vec![WORTHLESS; table.nodes.len()];
        self.values[GOAL as usize] = FINISHED;
        let graph = BackwardGraph::of(table);
        let mut backlog = Backlog::new(&graph);
        backlog.pass_on(GOAL, FINISHED[0]);

        let last_layer = graph.layer_count - 1;
        for sweep in 0..SWEEPS_A_LAYER * last_layer + MOST_LAST_SWEEPS {
            let front = 1 + sweep / SWEEPS_A_LAYER;
            for layer in 1..=front.min(last_layer) {
                let due = backlog.take_due(layer);
                for id in &due {
                    self.update(table, *id, &mut backlog);
                }
                budget.charge(due.len() as u64 * UPDATE_WORK);
            }
            if budget.is_spent() {
                return;
            }
        }
    }

    fn update(&mut self, table: &Table, id: NodeId, backlog: &mut Backlog) {
        let new = self.bellman_update(table, id);
        let old = std::mem::replace(&mut self.values[id as usize], new);
        let gains = std::array::from_fn(|lane| new[lane] - old[lane]);
        backlog.slack[id as usize] = TOLERANCE * best_of(&new);
        backlog.pass_on(id, best_of(&gains));
    }

    /// What the table itself would do from a node: how long to hold, and which move to make next.
    /// If `held` has no edge there, it goes by the most similar move that has.
    pub fn advice(&self, table: &Table, id: NodeId, held: Move) -> Option<(usize, Move)> {
        let edges = table.edges_of(id).iter();
        let edge = edges.min_by_key(|edge| edge.held.buttons().changes_to(held.buttons()))?;
        let along = edge.targets.map(|target| self.of(target));
        let mut best_value = 0.0;
        let mut best = None;
        for (aim, weights) in AIMS
            .into_iter()
            .zip(&self.weights)
            .filter(|(aim, _)| edge.can_tap || *aim >= SHORTEST_AIM)
        {
            let values = weighted(weights, along);
            for next in Move::all().filter(|next| next.can_follow(aim)) {
                let value = values[next.index()] * self.change_factors[held.index()][next.index()];
                if value > best_value {
                    best_value = value;
                    best = Some((aim, next));
                }
            }
        }
        best
    }

    /// For each move from the node, its expected value with the best aim and the best next move.
    fn bellman_update(&self, table: &Table, id: NodeId) -> Values {
        let mut values = WORTHLESS;
        for edge in table.edges_of(id) {
            if edge.targets[0] == DEATH && edge.targets[1] == DEATH {
                continue;
            }
            let along = edge.targets.map(|target| self.of(target));
            let [tap, holds @ ..] = &self.weights;
            let mut by_next_move = if edge.can_tap {
                product(weighted_lanes(tap, along), &self.after_tap)
            } else {
                lanes(&WORTHLESS)
            };
            for weights in holds {
                for (best, values) in by_next_move.iter_mut().zip(weighted_lanes(weights, along)) {
                    *best = best.fast_max(values);
                }
            }
            let [a, b, c] = product(by_next_move, &self.change_factors[edge.held.index()]);
            let [a, b, c, d] = a.fast_max(b).fast_max(c).to_array();
            let best = a.max(b).max(c.max(d));
            values[edge.held.index()] = if best < LEAST_VALUE { 0.0 } else { best };
        }
        values
    }
}
