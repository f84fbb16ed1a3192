//! A*'s open list: the nodes that wait to be expanded, and their order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::budget::Budget;
use super::class::swinging_pad;
use super::grid::Grid;
use super::heuristic::{DistanceField, Visit};
use super::node::{Node, NodeId};
use super::problem::Problem;
use crate::collision::Owner;
use crate::geometry::{Bounds, Point};
use crate::sim::state::{Core, Phase, Stars};
use crate::tick::DT;

// The terms of a guided search's priority, in ticks. The lowest priority is expanded first.
/// The weight of the heuristic, as in weighted A*.
const HEURISTIC_WEIGHT: f64 = 2.0;
/// The weight of each tick by which a node costs more than the cheapest in its cell, up to a limit.
const DETOUR_WEIGHT: f64 = 0.6;
const LONGEST_DETOUR: f64 = 240.0;
/// For each node queued in its cell before it, so that the search spreads out where the heuristic
/// misleads.
const CROWD_PENALTY: f64 = 30.0;
const AIRBORNE_PENALTY: f64 = 100.0;
/// For the choices that do not steer towards the target.
const OTHER_WAYS_PENALTY: f64 = 150.0;
/// For each tier finer than the first.
const TIER_PENALTY: f64 = 1000.0;
/// The weight of the cost so far, where any way will do. Where it should be short, it is 1.
const GREEDY_COST_WEIGHT: f64 = 0.1;

/// In a search with no targets, coming within this many tiles of a foothold counts as a near miss.
const NEAR_MISS: f64 = 2.5;
const LARGEST_BATCH: usize = 256;

/// Which of a node's actions to try. A node is queued once for each stage in turn, so that its
/// unlikely actions are put off (partial expansion).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// At the coarsest tier, those that steer this way: -1 or 1. It is 0 until [`Frontier::pop`]
    /// sets it.
    Toward(i8),
    /// At the coarsest tier, those that do not steer this way.
    OtherWays(i8),
    /// All of them, at this tier.
    All(u8),
}

impl Stage {
    pub fn tier(self) -> usize {
        if let Self::All(tier) = self {
            tier.into()
        } else {
            0
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    priority: u32,
    pub node: NodeId,
    pub stage: Stage,
    /// How many nodes had been queued in its cell before it.
    crowd: u16,
}

impl Entry {
    pub fn at(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }
}

/// Which nodes are expanded first.
pub enum Order {
    /// The cheapest first, and every coarse state before any fine one.
    CheapestFirst,
    /// Those nearest to the targets first. `cost_weight` is the weight of the cost so far.
    Guided {
        field: DistanceField,
        cost_weight: f64,
    },
    /// The earliest first, and none that is in a cell after its deadline.
    EarliestFirst { deadlines: Grid<u32> },
}

pub struct Frontier {
    queue: BinaryHeap<Reverse<Entry>>,
    pub order: Order,
    pub targets: Vec<Point>,
    /// Touching any other star is a discovery.
    pub known_stars: Stars,
    pub wants_goal: bool,
    pub wants_death: bool,
    /// Ways that leave this are dropped.
    pub area: Bounds,
    /// Whether the finer tiers are tried all over, and not only round near misses.
    pub is_fine_everywhere: bool,
    /// Hashed into each class, so that frontiers which share a graph do not close each other's
    /// classes.
    pub salt: u64,
    pub visits: Grid<Visit>,
    /// How many nodes have been queued in each cell. The second count is for those near a swinging
    /// pad, which are rare and would be lost among the others.
    crowds: Grid<[u16; 2]>,
    /// For each cell, the greatest speed so far in each direction of [`speeds_of`].
    top_speeds: Grid<[u8; 4]>,
    /// The least cost of any state in each cell.
    cheapest: Grid<u32>,
    /// The cells where the finer tiers are worth trying, and the budget spent when they were found.
    focus: Option<(Grid<bool>, u64)>,
    /// Whether `visits` has changed since then.
    has_new_visits: bool,
    /// The work done when the queue was last put in order.
    ordered_at: u64,
    /// Whether the body has stood in a new cell since then.
    has_stood_anew: bool,
    /// The least distance to a target so far, in tiles.
    nearest: f64,
    /// How many entries have been popped since that last fell.
    stall: usize,
}

impl Frontier {
    pub fn new(problem: &Problem) -> Self {
        Self::within(problem, Bounds::EVERYWHERE)
    }

    /// One for that `area` alone. Its work does not depend on the size of the level.
    pub fn within(problem: &Problem, area: Bounds) -> Self {
        let visits = problem.heuristic.unvisited(area);
        Self {
            queue: BinaryHeap::new(),
            order: Order::CheapestFirst,
            targets: Vec::new(),
            known_stars: Stars::ALL,
            wants_goal: true,
            wants_death: false,
            area,
            is_fine_everywhere: false,
            salt: 0,
            crowds: visits.map(|_| [0; 2]),
            top_speeds: visits.map(|_| [0; 4]),
            cheapest: visits.map(|_| u32::MAX),
            visits,
            focus: None,
            has_new_visits: false,
            ordered_at: 0,
            has_stood_anew: false,
            nearest: f64::INFINITY,
            stall: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.queue.len()
    }

    /// Reorders the queue to head for `targets`, or cheapest first if there are none. Unless the
    /// way `must_be_short`, the search is nearly greedy.
    pub fn aim(
        &mut self,
        problem: &Problem,
        nodes: &[Node],
        targets: Vec<Point>,
        must_be_short: bool,
        budget: Budget,
    ) {
        let cost_weight = if must_be_short {
            1.0
        } else {
            GREEDY_COST_WEIGHT
        };
        self.order = match targets[..] {
            [] => Order::CheapestFirst,
            _ => Order::Guided {
                field: problem.heuristic.towards(&targets, &self.visits, budget),
                cost_weight,
            },
        };
        self.targets = targets;
        self.reorder(problem, nodes, budget);
    }

    /// Recomputes the heuristic to lead away from ground already covered. That is costly, so it
    /// waits until the search has done four times as much work since the last time.
    pub fn update_heuristic(&mut self, problem: &Problem, nodes: &[Node], budget: Budget) {
        let cost = 20 * self.visits.len() as u64 + 8 * self.len() as u64;
        if let Order::Guided { field, .. } = &mut self.order
            && self.has_stood_anew
            && budget.spent() > self.ordered_at + 4 * cost
        {
            *field = problem
                .heuristic
                .towards_new_ground(&self.targets, &self.visits, budget);
            self.reorder(problem, nodes, budget);
        }
    }

    fn reorder(&mut self, problem: &Problem, nodes: &[Node], budget: Budget) {
        self.nearest = f64::INFINITY;
        self.stall = 0;
        self.ordered_at = budget.spent();
        self.has_stood_anew = false;
        let mut entries = std::mem::take(&mut self.queue).into_vec();
        budget.charge(entries.len() as u64 * 8);
        for Reverse(entry) in &mut entries {
            entry.priority = self.score(problem, &nodes[entry.node as usize], entry);
        }
        self.queue = entries.into();
    }

    /// Works out the entry's priority, and notes if it is the nearest to a target so far.
    fn score(&mut self, problem: &Problem, node: &Node, entry: &Entry) -> u32 {
        let tier = entry.stage.tier() as u32;
        let cost = f64::from(node.cost);
        let retiming_cost = f64::from(node.slack.retiming_cost());
        match &self.order {
            Order::CheapestFirst => {
                // The tier goes in the high bits, above any cost.
                (tier << 28) + ((cost + retiming_cost / 2.0) as u32).min(1 << 27)
            }
            Order::EarliestFirst { .. } => node.state.core.clock,
            Order::Guided { field, cost_weight } => {
                let tiles = field.distance(node.state.feet());
                if tiles < self.nearest - 0.5 {
                    self.nearest = tiles;
                    self.stall = 0;
                }
                let detour = cost - f64::from(*self.cheapest.at(node.state.feet()));
                let terms = [
                    cost * cost_weight,
                    HEURISTIC_WEIGHT * tiles / (problem.rules.profile.run.speed * DT),
                    DETOUR_WEIGHT * detour.min(LONGEST_DETOUR),
                    CROWD_PENALTY * f64::from(entry.crowd),
                    retiming_cost / 10.0,
                    if node.state.player().is_supported() {
                        0.0
                    } else {
                        AIRBORNE_PENALTY
                    },
                    if matches!(entry.stage, Stage::OtherWays(_)) {
                        OTHER_WAYS_PENALTY
                    } else {
                        0.0
                    },
                    TIER_PENALTY * f64::from(tier),
                ];
                terms.into_iter().sum::<f64>() as u32
            }
        }
    }

    /// Queues a new node, which belongs to `tier`.
    pub fn add(&mut self, problem: &Problem, id: NodeId, node: &Node, tier: usize) {
        let cell = self.crowds.cell_of(node.state.feet());
        let has_left_a_pad = swinging_pad(&problem.rules, &node.state.core).is_some();
        let count = &mut self.crowds[cell][usize::from(has_left_a_pad)];
        let mut crowd = std::mem::replace(count, count.saturating_add(1));
        // A state that sets a speed record for its cell is novel, so it has no crowd penalty.
        for (record, speed) in self.top_speeds[cell]
            .iter_mut()
            .zip(speeds_of(problem, &node.state.core))
        {
            if speed > *record {
                *record = speed;
                crowd = 0;
            }
        }
        self.cheapest[cell] = self.cheapest[cell].min(node.cost);
        let stage = match self.order {
            Order::Guided { .. } if tier == 0 => Stage::Toward(0),
            _ => Stage::All(tier as u8),
        };
        self.push(
            problem,
            node,
            Entry {
                priority: 0,
                node: id,
                stage,
                crowd,
            },
        );
    }

    pub fn push(&mut self, problem: &Problem, node: &Node, mut entry: Entry) {
        entry.priority = self.score(problem, node, &entry);
        self.queue.push(Reverse(entry));
    }

    pub fn pop(&mut self, nodes: &[Node]) -> Option<Entry> {
        let Reverse(entry) = self.queue.pop()?;
        self.stall += 1;
        if !matches!(entry.stage, Stage::Toward(_)) {
            return Some(entry);
        }
        let player = nodes[entry.node as usize].state.player();
        let heading = match &self.order {
            // On a rope there is no best way, as a swing is built up by steering both ways.
            Order::Guided { field, .. } if !matches!(player.phase, Phase::OnRope(_)) => {
                field.heading(player.feet)
            }
            _ => 0,
        };
        let stage = if heading == 0 {
            Stage::All(0)
        } else {
            Stage::Toward(heading)
        };
        Some(entry.at(stage))
    }

    /// How many nodes to expand at once. A guided search that is getting nearer takes one at a
    /// time, as others would be wasted, and more the longer it stalls. The size does not depend on
    /// the number of threads, so neither do the results.
    pub fn batch_size(&self) -> usize {
        let size = match self.order {
            Order::Guided { .. } => self.stall / 3,
            _ => self.len() / 4,
        };
        size.clamp(1, LARGEST_BATCH)
    }

    pub fn note_visit(&mut self, feet: Point, visit: Visit) {
        let cell = self.visits.cell_of(feet);
        if self.visits[cell] < visit {
            self.visits[cell] = visit;
            self.has_new_visits = true;
            self.has_stood_anew |= visit == Visit::Stood;
        }
    }

    pub fn is_on_first_tier(&self) -> bool {
        self.queue
            .peek()
            .is_some_and(|Reverse(entry)| entry.stage.tier() == 0)
    }

    pub fn is_out_of_bounds(&self, feet: Point, clock: u32) -> bool {
        let is_late = |deadlines: &Grid<u32>| clock > *deadlines.at(feet);
        !self.area.contains(feet)
            || matches!(&self.order, Order::EarliestFirst { deadlines } if is_late(deadlines))
    }

    /// Whether the finer tiers are tried there.
    pub fn is_in_focus(&self, feet: Point) -> bool {
        self.is_fine_everywhere
            || self
                .focus
                .as_ref()
                .is_some_and(|(focus, _)| *focus.at(feet))
    }

    /// Finds anew where the finer tiers are worth trying. That costs in step with the level's size,
    /// so it waits until the search has done several times as much work since the last time.
    pub fn refocus(&mut self, problem: &Problem, budget: Budget) {
        let is_due = |since: u64| budget.spent() > since + 100 * self.visits.len() as u64;
        if !self.is_fine_everywhere
            && self
                .focus
                .as_ref()
                .is_none_or(|(_, since)| self.has_new_visits && is_due(*since))
        {
            let near = if self.targets.is_empty() {
                NEAR_MISS
            } else {
                2.0 * problem.heuristic.leap + 4.0
            };
            let focus = problem
                .heuristic
                .near_misses(&self.targets, near, &self.visits, budget);
            self.focus = Some((focus, budget.spent()));
            self.has_new_visits = false;
        }
    }
}

/// Leftward, rightward, upward and downward, in whole tiles a second. A pad's bounce counts as
/// upward.
fn speeds_of(problem: &Problem, core: &Core) -> [u8; 4] {
    let velocity = core.player.velocity;
    let upward = match core.player.footing().map(|footing| footing.owner) {
        Some(Owner::Spring(index)) => core
            .pads
            .get(index)
            .top_speed(&problem.rules.level.springs[usize::from(index)]),
        _ => velocity.y,
    };
    [-velocity.x, velocity.x, upward, -velocity.y].map(|speed| speed as u8)
}
