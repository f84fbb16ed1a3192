//! What each node of the table is worth, by value iteration.
//!
//! A value is the chance of finishing without a death, discounted for the time that it takes.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::hands::{Hands, LONGEST_AIM, LONGEST_HOLD, Move, SHORTEST_AIM, SHORTEST_TAP, Skill};
use super::table::{DEATH, GOAL, NodeId, SAMPLE_TICKS, SAMPLES, Table};
use crate::search::budget::Budget;
use crate::tick::DT;

/// A value for each move that the player may already be bound to. The last lane is padding, so that
/// they fill whole SIMD registers.
pub type Values = [f32; 12];

pub const WORTHLESS: Values = [0.0; 12];
/// Only ratios matter. This leaves room in an `f32` for the tiny chances of a long level.
const FINISHED: Values = [1e30; 12];
/// Anything less counts as 0, as subnormal numbers are very slow.
const LEAST_VALUE: f32 = 1e-25;
const LEAST_ODDS: f32 = 1e-6;
/// Moving a finger is as bad as losing this many ticks, so that nobody fidgets.
const CHANGE_TICKS: f64 = 3.0;
/// The lengths of hold that the table considers. A player considers every one.
const AIMS: [usize; 4] = [SHORTEST_TAP + 1, SHORTEST_AIM, 12, LONGEST_AIM];
/// It is solved when a sweep raises all but one value in `UNSETTLED` by less than this factor.
const TOLERANCE: f32 = 1.04;
const UNSETTLED: usize = 50;
/// Nodes that were worthless are looked at only in one sweep of so many.
const FULL_SWEEP_EVERY: usize = 4;
const MOST_SWEEPS: usize = 80;
/// A sweep is done in this many blocks, each on all cores from the values before it.
const BLOCKS: usize = 256;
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

pub struct ValueFunction {
    pub pace: Pace,
    values: Vec<Values>,
    /// For each of the `AIMS`, the discounted odds of ending at each sample.
    weights: [[f32; SAMPLES]; AIMS.len()],
    /// What is left of a value after going from each move to each other.
    pub change_factors: [Values; Move::COUNT],
}

pub fn best_of(values: &Values) -> f32 {
    values
        .iter()
        .fold(0.0, |best, &value| if value > best { value } else { best })
}

/// The sum of `along`, each by its weight.
#[inline(always)]
pub fn weighted<'a>(weights: &[f32], along: impl IntoIterator<Item = &'a Values>) -> Values {
    let mut sum = WORTHLESS;
    for (weight, values) in weights.iter().zip(along) {
        for (total, value) in sum.iter_mut().zip(values) {
            *total += weight * value;
        }
    }
    sum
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
        Self {
            pace,
            values: vec![WORTHLESS, FINISHED],
            weights,
            change_factors,
        }
    }

    pub fn of(&self, node: NodeId) -> &Values {
        &self.values[node as usize]
    }

    /// Gauss-Seidel value iteration, from zero. Starting from the last solution would be quicker, but
    /// a value that has become too high sinks only slowly, and until then it lures players in.
    pub fn solve(&mut self, table: &Table, budget: Budget) {
        // The old values only say in what order to go.
        let (known, count) = (self.values.len() as NodeId, table.nodes.len() as NodeId);
        self.values.resize(count as usize, WORTHLESS);
        self.sweep(table, &Vec::from_iter((known..count).rev()), budget);
        let mut order = Vec::from_iter((GOAL + 1..count).rev());
        let mut hopeful = self.sort(&mut order);
        self.values[GOAL as usize + 1..].fill(WORTHLESS);

        let mut is_nearly_solved = false;
        for number in 1..=MOST_SWEEPS {
            let is_full =
                is_nearly_solved || number % FULL_SWEEP_EVERY == 0 || hopeful < order.len() / 4;
            let raised = self.sweep(
                table,
                if is_full { &order } else { &order[..hopeful] },
                budget,
            );
            is_nearly_solved = raised <= hopeful / UNSETTLED;
            if (is_full && is_nearly_solved) || budget.is_spent() {
                return;
            }
            if is_full {
                hopeful = hopeful.max(self.sort(&mut order));
            }
        }
    }

    /// Nearest to the goal first, so that a sweep carries values all the way back. Gives how many
    /// have any value.
    fn sort(&self, order: &mut [NodeId]) -> usize {
        order.sort_by_cached_key(|id| Reverse(best_of(self.of(*id)).to_bits()));
        order.partition_point(|id| best_of(self.of(*id)) > 0.0)
    }

    /// Gives how many values it raised by more than the tolerance.
    fn sweep(&mut self, table: &Table, order: &[NodeId], budget: Budget) -> usize {
        let mut updated = Vec::new();
        let mut raised = 0;
        for block in order.chunks(order.len() / BLOCKS + 1) {
            let each = block.par_iter().with_min_len(64);
            each.map(|id| self.bellman_update(table, *id))
                .collect_into_vec(&mut updated);
            for (id, values) in block.iter().zip(&updated) {
                raised += usize::from(best_of(values) > best_of(self.of(*id)) * TOLERANCE);
                self.values[*id as usize] = *values;
            }
        }
        budget.charge(order.len() as u64 * UPDATE_WORK);
        raised
    }

    /// What the table itself would do from a node: how long to hold, and which move to make next.
    pub fn advice(&self, table: &Table, id: NodeId, held: Move) -> Option<(usize, Move)> {
        let node = &table.nodes[id as usize];
        let edge = table
            .edges_of(node)
            .get(usize::from(node.edge_for[held.index()]))?;
        let along = edge.targets.map(|target| self.of(target));
        let mut best = (0.0, None);
        for (aim, weights) in AIMS
            .into_iter()
            .zip(&self.weights)
            .filter(|(aim, _)| *aim >= held.shortest_aim())
        {
            let values = weighted(weights, along);
            for next in Move::all() {
                let value = values[next.index()] * self.change_factors[held.index()][next.index()];
                if value > best.0 {
                    best = (value, Some((aim, next)));
                }
            }
        }
        best.1
    }

    fn bellman_update(&self, table: &Table, id: NodeId) -> Values {
        let node = &table.nodes[id as usize];
        let mut edge_values = WORTHLESS;
        for (value, edge) in edge_values.iter_mut().zip(table.edges_of(node)) {
            if edge.targets[0] == DEATH && edge.targets[1] == DEATH {
                continue;
            }
            let along = edge.targets.map(|target| self.of(target));
            let skipped = usize::from(edge.held.shortest_aim() > AIMS[0]);
            let mut by_next_move = WORTHLESS;
            for weights in &self.weights[skipped..] {
                for (best, value) in by_next_move.iter_mut().zip(weighted(weights, along)) {
                    *best = if value > *best { value } else { *best };
                }
            }
            for (value, factor) in by_next_move
                .iter_mut()
                .zip(self.change_factors[edge.held.index()])
            {
                *value *= factor;
            }
            let best = best_of(&by_next_move);
            *value = if best < LEAST_VALUE { 0.0 } else { best };
        }
        let mut values = WORTHLESS;
        for (value, edge) in values.iter_mut().zip(node.edge_for) {
            *value = edge_values[usize::from(edge)];
        }
        values
    }
}
