//! The states that have been reached, and the ways between them. Each question extends one.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::contact::Hop;
use super::frontier::{Entry, Frontier, Order, Stage};
use super::guide::Visit;
use super::line::{Ending, Line, Stop};
use super::packed::Packed;
use super::scout::{Report, Scout};
use super::seen::{Arrival, Leeway, Seen, TIERS, Tier};
use super::survey::Survey;
use super::timing::{Boarding, LOOK_AHEAD};
use crate::sim::state::{Core, Stars};
use crate::sim::{Buttons, Inputs, State};

pub type NodeId = u32;

/// At about 500 bytes each.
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
    pub leeway: Leeway,
    /// The class of the ground that the way last stood on.
    pub ground: Place,
    /// The choice that has been tried already, by the line that made it.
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

/// Where a hop starts or ends.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    /// A coarse class of standing states.
    Ground(u64),
    Nowhere,
    Goal,
    Death,
}

/// Something that the question may want to act on.
pub enum Sighting {
    Goal(NodeId),
    /// The node holds these stars, of which some are news. It is in no frontier yet.
    Stars(NodeId, Box<Stars>),
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Growth {
    Growing,
    /// Every state that it tells apart has been tried.
    Exhausted,
    OutOfBudget,
}

pub struct Graph<'a> {
    pub survey: &'a Survey<'a>,
    pub tiers: &'static [Tier],
    pub nodes: Vec<Node>,
    pub seen: Seen,
    pub boardings: FxHashMap<u64, Boarding>,
    /// The first node to touch each, with each jump.
    pub checkpoints: Vec<Vec<NodeId>>,
    pub sightings: Vec<Sighting>,
    /// Every flight or run that has really been made, if they are being kept. Flights through the
    /// same air are not joined up, as that would find ways out of pits that have none.
    pub hops: Option<Vec<(Place, Place)>>,
    /// Hops that no way may make.
    pub closed: Vec<Hop>,
    /// The latest time at which machines have been looked at.
    horizon: u32,
    /// What a node has lately cost to try.
    node_work: u64,
}

impl<'a> Graph<'a> {
    pub fn new(survey: &'a Survey<'a>) -> Self {
        Self {
            survey,
            tiers: &TIERS,
            nodes: Vec::new(),
            seen: Seen::new(survey.sooner),
            boardings: FxHashMap::default(),
            checkpoints: vec![Vec::new(); survey.rules.level.checkpoints.len()],
            sightings: Vec::new(),
            hops: None,
            closed: Vec::new(),
            horizon: 0,
            node_work: u64::MAX,
        }
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    /// Makes ready for another question. The nodes stay, as ways to set out from.
    pub fn forget_classes(&mut self) {
        (self.seen, self.boardings, self.hops) =
            (Seen::new(self.survey.sooner), FxHashMap::default(), None);
        self.sightings.clear();
    }

    /// Whether no node yet would respawn as this state would.
    pub fn is_new_home(&self, core: &Core) -> bool {
        let jump = |core: &Core| self.survey.rules.jump_of(core.home.pen);
        let is_alike = |id: &NodeId| jump(&self.node(*id).state.core).moves_like(jump(core));
        core.checkpoint
            .is_some_and(|index| !self.checkpoints[usize::from(index)].iter().any(is_alike))
    }

    pub fn place_of(&self, core: &Core) -> Option<Place> {
        let class = || Arrival::of(&self.survey.rules, TIERS[0], core, Leeway::default(), 0);
        let is_standing =
            core.player.footing().is_some() && !core.is_bouncing(self.survey.rules.level);
        is_standing.then(|| Place::Ground(class().key))
    }

    pub fn add_root(&mut self, frontier: &mut Frontier, state: &State) -> NodeId {
        let is_at_rest = state.core.is_at_rest(self.survey.rules.level);
        self.horizon = self.horizon.max(state.core.clock);
        self.nodes.push(Node {
            state: Packed::of(state),
            link: None,
            cost: 0,
            leeway: if is_at_rest {
                Leeway::default()
            } else {
                Leeway::NONE
            },
            ground: self.place_of(&state.core).unwrap_or(Place::Nowhere),
            went_on_with: None,
        });
        let id = self.nodes.len() as NodeId - 1;
        frontier.note_visit(state.feet(), Visit::Passed);
        self.admit(frontier, id);
        id
    }

    /// The coarsest tier, up to `finest`, at which the state is worth having.
    pub fn novelty(&self, core: &Core, leeway: Leeway, salt: u64, finest: usize) -> Option<usize> {
        let rules = &self.survey.rules;
        let is_new = |tier: &usize| {
            self.seen
                .admits(Arrival::of(rules, self.tiers[*tier], core, leeway, salt))
        };
        is_new(&finest).then(|| (0..finest).find(is_new).unwrap_or(finest))
    }

    /// Marks the state as seen, and gives its tier if it is worth having.
    fn see(&mut self, core: &Core, leeway: Leeway, salt: u64, finest: usize) -> Option<usize> {
        let coarsest = self.novelty(core, leeway, salt, finest)?;
        for tier in &self.tiers[coarsest..=finest] {
            self.seen
                .add(Arrival::of(&self.survey.rules, *tier, core, leeway, salt));
        }
        Some(coarsest)
    }

    /// Queues a node of the graph in `frontier`, unless that has seen its like.
    pub fn admit(&mut self, frontier: &mut Frontier, id: NodeId) {
        let (core, leeway) = (self.node(id).state.core.clone(), self.node(id).leeway);
        if core.is_alive()
            && let Some(tier) = self.see(
                &core,
                leeway,
                Ending::Choice.salted(frontier.salt),
                self.tiers.len() - 1,
            )
        {
            frontier.add(self.survey, id, self.node(id), tier);
        }
    }

    /// Tries the best few nodes of `frontier`.
    pub fn extend(&mut self, frontier: &mut Frontier, budget: Budget) -> Growth {
        if budget.is_spent() || self.nodes.len() >= MOST_NODES {
            return if frontier.len() == 0 {
                Growth::Exhausted
            } else {
                Growth::OutOfBudget
            };
        }
        frontier.review(self.survey, &self.nodes, budget);
        let batch = self.take_batch(frontier, budget);
        if batch.is_empty() {
            return Growth::Exhausted;
        }
        let (graph, shared, allowance) = (&*self, &*frontier, budget.left());
        let scout = || Scout::new(graph, shared, allowance);
        let reports: Vec<Report> =
            if batch.len() < LEAST_SHARED_BATCH || rayon::current_num_threads() == 1 {
                let mut scout = scout();
                batch
                    .iter()
                    .map(|entry| scout.try_node(entry.node, entry.stage))
                    .collect()
            } else {
                let each = batch.par_iter();
                each.map_init(scout, |scout, entry| {
                    scout.try_node(entry.node, entry.stage)
                })
                .collect()
            };
        self.node_work = reports.iter().map(|it| it.work).sum::<u64>() / batch.len() as u64;
        reports
            .into_iter()
            .for_each(|report| _ = self.file(frontier, report, budget));
        Growth::Growing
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
                frontier.refocus(self.survey, budget);
                if !frontier.is_in_focus(node.state.feet()) {
                    continue;
                }
            }
            batch.push(entry);
            let differs = |tier: &usize| !self.tiers[*tier].is_timed || node.leeway.stiffness() > 0;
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
            .for_each(|entry| frontier.push(self.survey, self.node(entry.node), entry));
        batch
    }

    /// Takes in what a scout found. Others of its batch may have found some of it first.
    pub fn file(
        &mut self,
        frontier: &mut Frontier,
        report: Report,
        budget: Budget,
    ) -> Option<NodeId> {
        let (count, horizon) = (self.nodes.len(), self.horizon);
        for (key, boarding) in report.boardings {
            self.boardings.entry(key).or_default().merge(boarding);
        }
        if let Some(hops) = &mut self.hops {
            hops.extend(report.deaths.into_iter().map(|from| (from, Place::Death)));
        }
        let mut last = None;
        report
            .lines
            .into_iter()
            .for_each(|line| last = Some(self.file_line(frontier, line)));
        let filed = (self.nodes.len() - count) as u64;
        let followed = u64::from(self.horizon - horizon) * self.survey.work_ahead;
        budget.charge(report.work + filed * NODE_WORK + followed);
        last
    }

    /// Gives the last node of the line.
    fn file_line(&mut self, frontier: &mut Frontier, line: Line) -> NodeId {
        line.visits
            .iter()
            .for_each(|&(feet, visit)| frontier.note_visit(feet, visit));
        line.arcs.into_iter().for_each(|arc| self.seen.add(arc));
        if let Some(hops) = &mut self.hops {
            hops.extend(line.hops);
        }
        if let Some(step) = line.timed_steps.last() {
            self.horizon = self.horizon.max(step.clock.saturating_add(LOOK_AHEAD));
        }
        let mut link = Link {
            parent: line.origin,
            hold: Hold {
                buttons: line.buttons,
                ticks: 0,
                jump_ticks: 0,
            },
            wait: line.wait,
            is_timed: false,
        };
        for stop in line.stops {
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

    fn file_stop(&mut self, frontier: &mut Frontier, stop: Stop, link: Link) -> Option<NodeId> {
        let Stop {
            state,
            leeway,
            ground,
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
                tier = Some(self.see(&state.core, leeway, salt, finest)?);
            }
            Ending::Given => tier = self.see(&state.core, leeway, salt, finest),
            Ending::News(stars) => {
                if let Some(index) = state
                    .core
                    .checkpoint
                    .filter(|_| self.is_new_home(&state.core))
                {
                    self.checkpoints[usize::from(index)].push(id);
                }
                match stars {
                    Some(stars) => self.sightings.push(Sighting::Stars(id, stars)),
                    None if state.core.is_finished() => self.sightings.push(Sighting::Goal(id)),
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
            leeway,
            ground,
            went_on_with,
        };
        if let Some(tier) = tier {
            frontier.add(self.survey, id, &node, tier);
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
