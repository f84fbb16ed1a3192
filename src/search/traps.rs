//! Where can the player get stuck?
//!
//! A body is put down on every surface, with every jump, and tries to finish or die. Nearly always
//! a few steps take it to a place that is known to be free. Only where a whole search fails is it
//! asked whether a player can get there, so the work is small for a level with no traps.

use rustc_hash::FxHashSet;

use super::budget::{Budget, step};
use super::checkpoints;
use super::explore::Exploration;
use super::findings::{Findings, Trap, TrapReport};
use super::frontier::Frontier;
use super::graph::{Graph, Progress};
use super::grid::Grid;
use super::heuristic::Visit;
use super::node::NodeId;
use super::problem::Problem;
use super::simplify::{GRACE, simplify};
use super::spots::{SPACING, Spot, places_to_try};
use crate::geometry::Point;
use crate::sim::state::Core;
use crate::sim::{Buttons, State};

/// Before a search, running and jumping to each side are each tried for up to this many ticks.
const PLAIN_TRY_TICKS: u32 = 240;
/// A place with fewer coarse states than this is searched finely all over.
const SMALL_PLACE: usize = 2000;
/// A body that has come into a trap is left alone for up to this many ticks, to lose its bounce.
const SETTLING_TICKS: u32 = 600;

/// All that a body can reach from a place where it is stuck.
struct Region<'a> {
    /// Where it may be, standing or not.
    spots: FxHashSet<Spot<'a>>,
    /// Where bodies were put down that could not leave.
    stuck: FxHashSet<Spot<'a>>,
    /// Where to head for, to find a way in.
    targets: Vec<Point>,
    visits: Grid<Visit>,
}

enum Escape<'a> {
    Made,
    Impossible(Region<'a>),
    Unknown,
}

struct TrapSearch<'s, 'a> {
    problem: &'a Problem<'a>,
    exploration: &'s mut Exploration<'a>,
    budget: Budget<'s>,
    /// From these, a body at rest can finish or die.
    free: FxHashSet<Spot<'a>>,
    report: TrapReport,
}

/// Finds the traps, and tries each checkpoint. The report's answers about the stars are left open.
pub fn find(exploration: &mut Exploration, findings: &Findings, budget: Budget) -> TrapReport {
    let problem = exploration.graph.problem;
    let level = problem.rules.level;
    let report = TrapReport {
        traps: Vec::new(),
        area: Grid::over(level, false),
        is_complete: true,
        stars: vec![None; level.stars.len()],
        checkpoints: vec![None; level.checkpoints.len()],
        all_stars: None,
    };
    let mut search = TrapSearch {
        problem,
        exploration,
        budget,
        free: FxHashSet::default(),
        report,
    };
    for region in search.stuck_regions() {
        search.look_for_a_way_in(&region);
    }
    let mut report = search.report;
    checkpoints::try_each(exploration, findings, &mut report, budget);
    report
}

impl<'a> TrapSearch<'_, 'a> {
    fn stuck_regions(&mut self) -> Vec<Region<'a>> {
        let rules = &self.problem.rules;
        let places = places_to_try(self.problem, self.exploration.start.feet(), self.budget);

        // One pen for each different jump.
        let mut pens = vec![None];
        for pen in (0..rules.level.pens.len() as u16).map(Some) {
            if pens
                .iter()
                .all(|other| rules.jump_name(*other) != rules.jump_name(pen))
            {
                pens.push(pen);
            }
        }
        let mut regions = Vec::<Region>::new();
        let mut tried = FxHashSet::default();
        for feet in places {
            for &pen in &pens {
                let mut state = rules.start_from(feet);
                state.core.pen = pen;
                if tried.insert(Spot::at(rules, &state.core))
                    && !self.try_place(&state, &mut regions)
                {
                    self.report.is_complete = false;
                    return regions;
                }
            }
        }
        regions
    }

    /// Notes the place as free, or in one of the `regions`. False if the budget ran out.
    fn try_place(&mut self, state: &State, regions: &mut Vec<Region<'a>>) -> bool {
        let rules = &self.problem.rules;
        let spot = Spot::at(rules, &state.core);
        if let Some(region) = regions
            .iter_mut()
            .find(|region| region.spots.contains(&spot))
        {
            region.stuck.insert(spot);
            return true;
        }
        match self.escape(state) {
            Escape::Made => self.free.extend(Spot::standing(rules, &state.core)),
            Escape::Unknown => return false,
            Escape::Impossible(mut region) => {
                // What drains into a known trap is a part of it.
                for other in regions
                    .extract_if(.., |other| !other.spots.is_disjoint(&region.spots))
                    .collect::<Vec<_>>()
                {
                    region.merge(other);
                }
                regions.push(region);
            }
        }
        true
    }

    /// Whether the body has died, finished, or stands where it is known to be free.
    fn is_out(&self, core: &Core) -> bool {
        !core.is_alive()
            || Spot::standing(&self.problem.rules, core)
                .is_some_and(|spot| self.free.contains(&spot))
    }

    /// Whether just running left or right, with or without jump held, gets the body out.
    fn try_running_out(&self, from: &State) -> bool {
        let mut work = 0;
        let ways = [Buttons::NONE, Buttons::JUMP]
            .map(|jump| [Buttons::RIGHT | jump, Buttons::LEFT | jump]);
        for held in ways.into_iter().flatten() {
            let mut state = from.clone();
            for _ in 0..PLAIN_TRY_TICKS {
                let before = state.feet();
                step(&self.problem.rules, &mut state, held, &mut work);
                if self.is_out(&state.core) || state.feet() == before {
                    break;
                }
            }
            if self.is_out(&state.core) {
                self.budget.charge(work);
                return true;
            }
        }
        self.budget.charge(work);
        false
    }

    /// Searches from `state` for the goal, a death or free ground.
    fn escape(&self, state: &State) -> Escape<'a> {
        if self.budget.is_spent() {
            return Escape::Unknown;
        }
        if self.try_running_out(state) {
            return Escape::Made;
        }
        let rules = &self.problem.rules;
        let mut graph = Graph::new(self.problem);
        // The machines have been simulated that far already, and are not paid for again.
        graph.horizon = self.exploration.graph.horizon;
        let mut frontier = Frontier::new(self.problem);
        frontier.wants_death = true;
        frontier.targets.clone_from(&rules.level.goals);
        graph.add_root(&mut frontier, state);
        loop {
            if frontier.is_on_first_tier() {
                frontier.is_fine_everywhere = graph.nodes.len() < SMALL_PLACE;
            }
            let known = graph.nodes.len();
            let progress = graph.extend(&mut frontier, self.budget);
            if graph.has_died
                || graph.nodes[known..]
                    .iter()
                    .any(|node| self.is_out(&node.state.core))
            {
                return Escape::Made;
            }
            match progress {
                Progress::Growing => {}
                Progress::OutOfBudget => return Escape::Unknown,
                Progress::Exhausted => break,
            }
        }
        Escape::Impossible(Region {
            spots: graph
                .nodes
                .iter()
                .map(|node| Spot::at(rules, &node.state.core))
                .collect(),
            stuck: FxHashSet::from_iter([Spot::at(rules, &state.core)]),
            targets: vec![state.feet()],
            visits: frontier.visits,
        })
    }

    /// Adds a trap if a player can come into the region and be stuck there.
    fn look_for_a_way_in(&mut self, region: &Region<'a>) {
        let rules = &self.problem.rules;
        self.exploration
            .head_for(region.targets.clone(), self.budget);
        // Where bodies have come to rest that could leave after all.
        let mut tried = FxHashSet::default();
        let mut next = 0;
        loop {
            let progress = self
                .exploration
                .grow_until(self.budget, |this| this.graph.nodes.len() > next);
            if progress != Progress::Growing {
                self.report.is_complete &= progress == Progress::Exhausted;
                return;
            }
            let node = &self.exploration.graph.nodes[next];
            next += 1;
            if !node.state.core.is_alive()
                || !region.stuck.contains(&Spot::at(rules, &node.state.core))
            {
                continue;
            }
            let (state, waited) = self.settled(node.state.unpacked());
            let spot = Spot::at(rules, &state.core);
            if !state.core.is_alive() || !region.spots.contains(&spot) || !tried.insert(spot) {
                continue;
            }
            // At rest on a stuck spot, it is known to be stuck. Any other state needs its own
            // search.
            let is_known_stuck = state.core.is_at_rest(rules.level) && region.stuck.contains(&spot);
            if !is_known_stuck {
                match self.escape(&state) {
                    Escape::Made => continue,
                    Escape::Impossible(_) => {}
                    Escape::Unknown => {
                        self.report.is_complete = false;
                        return;
                    }
                }
            }
            let mut way_in = self.exploration.graph.inputs_to(next as NodeId - 1);
            way_in.hold(Buttons::NONE, waited);
            let at = state.feet();
            let is_there = |state: &State| {
                state.core.is_at_rest(rules.level) && (state.feet() - at).amax() < SPACING
            };
            let way_in = simplify(
                self.problem,
                self.exploration.start,
                &way_in,
                &is_there,
                GRACE,
                self.budget,
            );
            self.report.traps.push(Trap { at, way_in });
            for cell in region.visits.cells() {
                self.report.area[cell] |= region.visits[cell] != Visit::Never;
            }
            return;
        }
    }

    /// The state once it has been left to come to rest, and the ticks that that took.
    fn settled(&self, mut state: State) -> (State, u32) {
        let mut ticks = 0;
        let mut work = 0;
        while ticks < SETTLING_TICKS
            && state.core.is_alive()
            && !state.core.is_at_rest(self.problem.rules.level)
        {
            step(&self.problem.rules, &mut state, Buttons::NONE, &mut work);
            ticks += 1;
        }
        self.budget.charge(work);
        (state, ticks)
    }
}

impl Region<'_> {
    fn merge(&mut self, other: Self) {
        self.spots.extend(other.spots);
        self.stuck.extend(other.stuck);
        self.targets.extend(other.targets);
        for cell in other
            .visits
            .cells()
            .filter(|cell| other.visits[*cell] != Visit::Never)
        {
            self.visits[cell] = other.visits[cell];
        }
    }
}
