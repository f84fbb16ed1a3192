//! The states that wait to be tried, and in what order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::budget::Budget;
use super::class::swinging_pad;
use super::graph::{Node, NodeId};
use super::grid::Grid;
use super::heuristic::{DistanceField, Visit};
use super::problem::Problem;
use crate::collision::Owner;
use crate::geometry::{Bounds, Point};
use crate::sim::state::{Core, Phase, Stars};
use crate::tick::DT;

// What holds a state back on the way to a target, in ticks.
/// For each tick that is left to go, and each by which its way is longer than the best to its cell.
const TO_GO: f64 = 2.0;
const DETOUR: f64 = 0.6;
const LONGEST_DETOUR: f64 = 240.0;
/// For each state already queued in its cell. So where the heuristic misleads, the search spreads out.
const CROWD: f64 = 30.0;
const IN_THE_AIR: f64 = 100.0;
const ASIDE: f64 = 150.0;
const FINER_TIER: f64 = 1000.0;

/// With nothing left to head for, a foothold is nearly missed from within this many tiles.
const NEAR_MISS: f64 = 2.5;
const LARGEST_BATCH: usize = 256;

/// Which of a node's choices to try.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// At the coarsest tier, those that steer this way, towards the target; and then the others.
    Onward(i8),
    Aside(i8),
    /// All of them, at this tier.
    Whole(u8),
}

impl Stage {
    pub fn tier(self) -> usize {
        if let Self::Whole(tier) = self {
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
    /// How many states had been queued in its cell.
    crowd: u16,
}

impl Entry {
    pub fn at(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }
}

pub enum Order {
    /// The cheapest first, and every coarse state before any fine one.
    Spreading,
    /// Those nearest to the targets first. `cost_weight` is how much the way come counts.
    Guided {
        field: DistanceField,
        cost_weight: f64,
    },
    /// The earliest first, and none that is in a cell after its deadline.
    Racing { deadlines: Grid<u32> },
}

pub struct Frontier {
    queue: BinaryHeap<Reverse<Entry>>,
    pub order: Order,
    pub targets: Vec<Point>,
    /// The stars that are no news to touch.
    pub known: Stars,
    pub wants_goal: bool,
    pub wants_death: bool,
    /// Ways that leave this are dropped.
    pub area: Bounds,
    /// Whether the finer tiers are tried all over, and not only round near misses.
    pub is_fine_everywhere: bool,

    /// Sets its states apart from those of another frontier in the same graph.
    pub salt: u64,
    pub visits: Grid<Visit>,
    /// The states queued in each cell. Those that have left a pad swinging are rare, and count apart.
    crowds: Grid<[u16; 2]>,
    /// The greatest of each of the [`speeds_of`] any state in each cell.
    records: Grid<[u8; 4]>,
    /// The least cost of any state in each cell.
    cheapest: Grid<u32>,
    /// Where the finer tiers are worth trying, and the work done when that was found.
    focus: Option<(Grid<bool>, u64)>,
    has_new_visits: bool,
    /// The work done when the queue was last put in order.
    ordered_at: u64,
    has_stood_anew: bool,
    /// The least distance to a target so far, and the nodes tried since that last fell.
    nearest: f64,
    stall: usize,
}

impl Frontier {
    pub fn new(problem: &Problem) -> Self {
        Self {
            queue: BinaryHeap::new(),
            order: Order::Spreading,
            targets: Vec::new(),

            known: Stars::ALL,
            wants_goal: true,
            wants_death: false,
            area: Bounds::EVERYWHERE,
            is_fine_everywhere: false,

            salt: 0,
            visits: Grid::over(problem.rules.level, Visit::Never),
            crowds: Grid::over(problem.rules.level, [0; 2]),
            records: Grid::over(problem.rules.level, [0; 4]),
            cheapest: Grid::over(problem.rules.level, u32::MAX),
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

    /// Heads for `targets` from now on, or with none spreads out. A way that `must_be_short` should
    /// be short, and any other only has to be found.
    pub fn aim(
        &mut self,
        problem: &Problem,
        nodes: &[Node],
        targets: Vec<Point>,
        must_be_short: bool,
        budget: Budget,
    ) {
        let cost_weight = if must_be_short { 1.0 } else { 0.1 };
        self.order = match targets[..] {
            [] => Order::Spreading,
            _ => Order::Guided {
                field: problem.heuristic.towards(&targets, &self.visits, budget),
                cost_weight,
            },
        };
        self.targets = targets;
        self.reorder(problem, nodes, budget);
    }

    /// Learns from where the search has been, once it has done enough to pay for that.
    pub fn review(&mut self, problem: &Problem, nodes: &[Node], budget: Budget) {
        let cost = 20 * self.visits.len() as u64 + 8 * self.len() as u64;
        if let Order::Guided { field, .. } = &mut self.order
            && self.has_stood_anew
            && budget.spent() > self.ordered_at + 4 * cost
        {
            *field = problem
                .heuristic
                .onward(&self.targets, &self.visits, budget);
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
            entry.priority = self.priority(problem, &nodes[entry.node as usize], entry);
        }
        self.queue = entries.into();
    }

    fn priority(&mut self, problem: &Problem, node: &Node, entry: &Entry) -> u32 {
        let (tier, cost) = (entry.stage.tier() as u32, f64::from(node.cost));
        let rigidity = f64::from(node.slack.rigidity());
        match &self.order {
            Order::Spreading => (tier << 28) + ((cost + rigidity / 2.0) as u32).min(1 << 27),
            Order::Racing { .. } => node.state.core.clock,
            Order::Guided { field, cost_weight } => {
                let tiles = field.distance(node.state.feet());
                if tiles < self.nearest - 0.5 {
                    self.nearest = tiles;
                    self.stall = 0;
                }
                let detour = cost - f64::from(*self.cheapest.at(node.state.feet()));
                let terms = [
                    cost * cost_weight,
                    TO_GO * tiles / (problem.rules.profile.run.speed * DT),
                    DETOUR * detour.min(LONGEST_DETOUR),
                    CROWD * f64::from(entry.crowd),
                    rigidity / 10.0,
                    if node.state.player().is_supported() {
                        0.0
                    } else {
                        IN_THE_AIR
                    },
                    if matches!(entry.stage, Stage::Aside(_)) {
                        ASIDE
                    } else {
                        0.0
                    },
                    FINER_TIER * f64::from(tier),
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
        // Novelty: a state that is faster in some way than all before it is not lost in the crowd.
        for (record, speed) in self.records[cell]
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
            Order::Guided { .. } if tier == 0 => Stage::Onward(0),
            _ => Stage::Whole(tier as u8),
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
        entry.priority = self.priority(problem, node, &entry);
        self.queue.push(Reverse(entry));
    }

    pub fn pop(&mut self, nodes: &[Node]) -> Option<Entry> {
        let Reverse(entry) = self.queue.pop()?;
        self.stall += 1;
        let player = nodes[entry.node as usize].state.player();
        let heading = match &self.order {
            _ if !matches!(entry.stage, Stage::Onward(_)) => return Some(entry),
            // A swing is built up by steering both ways.
            Order::Guided { field, .. } if !matches!(player.phase, Phase::OnRope(_)) => {
                field.heading(player.feet)
            }
            _ => 0,
        };
        Some(entry.at(if heading == 0 {
            Stage::Whole(0)
        } else {
            Stage::Onward(heading)
        }))
    }

    /// While the best node leads onward, trying others beside it would be waste. The size depends
    /// on nothing but the search itself, so results are the same on any number of threads.
    pub fn batch_size(&self) -> usize {
        let is_guided = matches!(self.order, Order::Guided { .. });
        (if is_guided {
            self.stall / 3
        } else {
            self.len() / 4
        })
        .clamp(1, LARGEST_BATCH)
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
        !self.area.contains(feet)
            || matches!(&self.order, Order::Racing { deadlines } if clock > *deadlines.at(feet))
    }

    pub fn is_in_focus(&self, feet: Point) -> bool {
        self.is_fine_everywhere
            || self
                .focus
                .as_ref()
                .is_some_and(|(focus, _)| *focus.at(feet))
    }

    /// Finding the focus costs in step with the level's size, so more than that is spent between.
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

/// Leftward, rightward, upward and downward, in whole tiles a second. A pad's bounce counts as upward.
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
