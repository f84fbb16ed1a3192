//! A*'s open list: the nodes that wait to be expanded, and their order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::budget::Budget;
use super::crowds::Crowds;
use super::grid::Grid;
use super::guide::Guide;
use super::heuristic::Visit;
use super::node::{Node, NodeId};
use super::problem::Problem;
use crate::geometry::{Bounds, Point};
use crate::sim::state::{Phase, Stars};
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

/// In a search with no targets, coming within this many tiles of a foothold counts as a near miss.
const NEAR_MISS: f64 = 2.5;
const LARGEST_BATCH: usize = 256;
/// The work of finding an entry's priority again.
const RESCORE_WORK: u64 = 8;
/// An entry's place is rounded to this many tiles, so that entries can be compared.
const FINE_STEP: f64 = 1.0 / 1024.0;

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
    /// The part of its priority that is not the heuristic's.
    handicap: u32,
    /// Where the node is, in [`FINE_STEP`]s. It is kept here too, as the nodes are too large to
    /// look through each time that the heuristic changes.
    place: [i32; 2],
}

impl Entry {
    pub fn at(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }

    fn feet(&self) -> Point {
        self.place.map(|steps| f64::from(steps) * FINE_STEP).into()
    }
}

/// What kind of way a guided search is after.
#[derive(Clone, Copy)]
pub enum Way {
    /// Each time the level winds, this goes back over all that came before for a shorter way, so
    /// its work can grow with the square of the level's length.
    Short,
    /// Any will do, so the search is nearly greedy.
    Any,
}

impl Way {
    /// The weight of the cost so far in a node's priority.
    fn cost_weight(self) -> f64 {
        match self {
            Self::Short => 1.0,
            Self::Any => 0.1,
        }
    }
}

/// Which nodes are expanded first.
pub enum Order {
    /// The cheapest first, and every coarse state before any fine one.
    CheapestFirst,
    /// Those nearest to the targets first.
    Guided(Guide, Way),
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
    crowds: Crowds,
    /// The cells where the finer tiers are worth trying, and the budget spent when they were found.
    focus: Option<(Grid<bool>, u64)>,
    /// Whether `visits` has changed since then.
    has_new_visits: bool,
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
            crowds: Crowds::over(&visits),
            visits,
            focus: None,
            has_new_visits: false,
            nearest: f64::INFINITY,
            stall: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.queue.len()
    }

    /// Reorders the queue to head for `targets`, or cheapest first if there are none.
    pub fn aim(&mut self, problem: &Problem, nodes: &[Node], targets: Vec<Point>, budget: Budget) {
        self.order = match targets[..] {
            [] => Order::CheapestFirst,
            _ => {
                let distances = problem.heuristic.towards(&targets, &self.visits, budget);
                Order::Guided(Guide::new(distances, budget), Way::Any)
            }
        };
        self.targets = targets;
        self.reorder(problem, nodes, budget);
    }

    /// The same for the goal, in a frontier that covers the whole level.
    pub fn aim_at_goal(&mut self, problem: &Problem, nodes: &[Node], way: Way, budget: Budget) {
        let distances = problem.to_goal(budget).clone();
        self.order = Order::Guided(Guide::new(distances, budget), way);
        self.targets.clone_from(&problem.rules.level.goals);
        self.reorder(problem, nodes, budget);
    }

    /// Lets the guide learn from the ground that has been covered, if that is due.
    pub fn update_heuristic(&mut self, problem: &Problem, budget: Budget) {
        if let Order::Guided(guide, _) = &mut self.order
            && let Some(area) = guide.area_due(&self.visits, self.queue.len(), budget)
        {
            guide.update(
                area,
                &problem.heuristic,
                &self.targets,
                &self.visits,
                budget,
            );
            self.rescore(budget, |this, entry| {
                let is_changed = area.contains(entry.feet());
                is_changed.then(|| this.priority_of(problem, entry))
            });
        }
    }

    /// Works out every entry's priority again, for a new order.
    fn reorder(&mut self, problem: &Problem, nodes: &[Node], budget: Budget) {
        self.rescore(budget, |this, entry| {
            entry.handicap = this.handicap_of(&nodes[entry.node as usize], entry);
            Some(this.priority_of(problem, entry))
        });
    }

    /// Gives each entry its `new_priority`, if it has one.
    fn rescore(
        &mut self,
        budget: Budget,
        new_priority: impl Fn(&mut Self, &mut Entry) -> Option<u32>,
    ) {
        self.nearest = f64::INFINITY;
        self.stall = 0;
        let mut entries = std::mem::take(&mut self.queue).into_vec();
        let mut work = entries.len() as u64;
        for Reverse(entry) in &mut entries {
            if let Some(priority) = new_priority(self, entry) {
                entry.priority = priority;
                work += RESCORE_WORK;
            }
        }
        budget.charge(work);
        self.queue = entries.into();
    }

    /// The entry's handicap and its heuristic. Notes if it is the nearest to a target so far.
    fn priority_of(&mut self, problem: &Problem, entry: &Entry) -> u32 {
        let Order::Guided(guide, _) = &self.order else {
            return entry.handicap;
        };
        let tiles = guide.learnt.distance(entry.feet());
        if tiles < self.nearest - 0.5 {
            self.nearest = tiles;
            self.stall = 0;
        }
        let ticks = tiles / (problem.rules.profile.run.speed * DT);
        (f64::from(entry.handicap) + HEURISTIC_WEIGHT * ticks) as u32
    }

    fn handicap_of(&self, node: &Node, entry: &Entry) -> u32 {
        let tier = entry.stage.tier() as u32;
        let cost = f64::from(node.cost);
        let retiming_cost = f64::from(node.slack.retiming_cost());
        match &self.order {
            Order::CheapestFirst => {
                // The tier goes in the high bits, above any cost.
                (tier << 28) + ((cost + retiming_cost / 2.0) as u32).min(1 << 27)
            }
            Order::EarliestFirst { .. } => node.state.core.clock,
            Order::Guided(_, way) => {
                let detour = f64::from(self.crowds.detour_of(node));
                let terms = [
                    cost * way.cost_weight(),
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
        let crowd = self.crowds.join(&problem.rules, node);
        let feet = node.state.feet();
        let stage = match self.order {
            Order::Guided(..) if tier == 0 => Stage::Toward(0),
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
                handicap: 0,
                place: [feet.x, feet.y].map(|tiles| (tiles / FINE_STEP) as i32),
            },
        );
    }

    pub fn push(&mut self, problem: &Problem, node: &Node, mut entry: Entry) {
        entry.handicap = self.handicap_of(node, &entry);
        entry.priority = self.priority_of(problem, &entry);
        self.queue.push(Reverse(entry));
    }

    pub fn pop(&mut self, nodes: &[Node]) -> Option<Entry> {
        let Reverse(entry) = self.queue.pop()?;
        self.stall += 1;
        let player = nodes[entry.node as usize].state.player();
        if let Order::Guided(guide, _) = &mut self.order {
            guide.note_expansion(player.feet);
        }
        if !matches!(entry.stage, Stage::Toward(_)) {
            return Some(entry);
        }
        let heading = match &self.order {
            // On a rope there is no best way, as a swing is built up by steering both ways.
            Order::Guided(guide, _) if !matches!(player.phase, Phase::OnRope(_)) => {
                guide.learnt.heading(player.feet)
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
            Order::Guided(..) => self.stall / 3,
            _ => self.len() / 4,
        };
        size.clamp(1, LARGEST_BATCH)
    }

    pub fn note_visit(&mut self, feet: Point, visit: Visit) {
        let cell = self.visits.cell_of(feet);
        if self.visits[cell] < visit {
            self.visits[cell] = visit;
            self.has_new_visits = true;
            if let Order::Guided(guide, _) = &mut self.order {
                guide.has_stood_anew |= visit == Visit::Stood;
            }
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
