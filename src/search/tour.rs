//! Is there one run that takes these stars and then finishes?

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::frontier::{Frontier, Order};
use super::graph::{Graph, Growth, NodeId, Sighting};
use crate::geometry::{Bounds, Vector};
use crate::sim::State;
use crate::sim::state::Stars;

/// Ways to take a star are tried finely within this many tiles of it.
const CLOSE: f64 = 4.0;

/// The same ground has to be searched again with each set of stars, so each has a frontier.
pub struct Tour<'t, 'a> {
    graph: &'t mut Graph<'a>,
    /// The nodes that the graph came with. It is left with these.
    nodes: usize,
    /// In the order in which they are first tried.
    wanted: Vec<usize>,
    frontiers: Vec<Frontier>,
    index_of: FxHashMap<Stars, usize>,
    /// The frontiers with states to try, each after the number of stars that it lacks.
    open: BTreeSet<(usize, usize)>,
    budget: Budget<'t>,
}

impl<'t, 'a> Tour<'t, 'a> {
    fn new(graph: &'t mut Graph<'a>, wanted: Vec<usize>, budget: Budget<'t>) -> Self {
        let (frontiers, index_of, open) = Default::default();
        let (stars, nodes) = (Stars::ALL.without(&wanted), graph.nodes.len());
        let mut tour = Self {
            graph,
            nodes,
            wanted,
            frontiers,
            index_of,
            open,
            budget,
        };
        tour.frontier_for(stars);
        tour
    }

    /// From the graph's root.
    pub fn of_all(graph: &'t mut Graph<'a>, wanted: Vec<usize>, budget: Budget<'t>) -> Self {
        let mut tour = Self::new(graph, wanted, budget);
        tour.graph.admit(&mut tour.frontiers[0], 0);
        tour
    }

    /// From every state that the graph has near the star, so it should have been everywhere.
    pub fn of_one(graph: &'t mut Graph<'a>, star: usize, budget: Budget<'t>) -> Self {
        let survey = graph.survey;
        let around = |tiles| Bounds::around(survey.rules.level.stars[star], Vector::repeat(tiles));
        let (mut tour, area) = (
            Self::new(graph, vec![star], budget),
            around(survey.guide.leap + 2.0),
        );
        tour.frontiers[0].confine(area, around(CLOSE));
        budget.charge(tour.nodes as u64);
        for id in 0..tour.nodes as NodeId {
            if area.contains(tour.graph.node(id).state.feet()) {
                tour.graph.nodes[id as usize].went_on_with = None;
                tour.graph.admit(&mut tour.frontiers[0], id);
            }
        }
        tour
    }

    /// The state at the end of such a run from `start`, or else why none was found.
    pub fn run(mut self, start: &State) -> Result<State, Growth> {
        let end = self.search(start);
        self.graph.nodes.truncate(self.nodes);
        self.graph.forget_classes();
        end
    }

    fn search(&mut self, start: &State) -> Result<State, Growth> {
        while let Some(&(lacking, index)) = self.open.first() {
            if matches!(self.frontiers[index].order, Order::Spreading) {
                self.aim(index);
            }
            match self.graph.extend(&mut self.frontiers[index], self.budget) {
                Growth::Growing => {}
                Growth::Exhausted => _ = self.open.remove(&(lacking, index)),
                Growth::OutOfBudget => return Err(Growth::OutOfBudget),
            }
            for sighting in std::mem::take(&mut self.graph.sightings) {
                let Some(finish) = self.heed(sighting) else {
                    continue;
                };
                let inputs = self.graph.inputs_to(finish);
                let end = self.graph.survey.end_of(start, &inputs, self.budget);
                if end.is_finished() && self.lacking(&end.stars).next().is_none() {
                    return Ok(end);
                }
            }
        }
        Err(Growth::Exhausted)
    }

    fn lacking(&self, stars: &Stars) -> impl Iterator<Item = usize> {
        self.wanted
            .iter()
            .copied()
            .filter(|star| !stars.contains(*star))
    }

    fn frontier_for(&mut self, stars: Stars) -> usize {
        let (lacking, next) = (self.lacking(&stars).count(), self.frontiers.len());
        let index = *self.index_of.entry(stars).or_insert(next);
        if index == next {
            let mut frontier = Frontier::new(self.graph.survey);
            (frontier.known, frontier.wants_goal) = (stars, lacking == 0);
            frontier.salt = next as u64;
            // Charged for its memory too, so that the budget bounds that.
            self.budget.charge(100 * frontier.visits.len() as u64);
            self.frontiers.push(frontier);
        }
        self.open.insert((lacking, index));
        index
    }

    fn aim(&mut self, index: usize) {
        let (survey, level) = (self.graph.survey, self.graph.survey.rules.level);
        let next = self.lacking(&self.frontiers[index].known).next();
        let targets = next.map_or_else(|| level.goals.clone(), |star| vec![level.stars[star]]);
        self.frontiers[index].aim(survey, &self.graph.nodes, targets, false, self.budget);
    }

    /// Gives the node if it finishes the tour.
    fn heed(&mut self, sighting: Sighting) -> Option<NodeId> {
        match sighting {
            Sighting::Goal(node) => Some(node),
            Sighting::Stars(node, stars) if self.graph.node(node).state.core.is_finished() => {
                self.lacking(&stars).next().is_none().then_some(node)
            }
            Sighting::Stars(node, stars) => {
                let index = self.frontier_for(*stars);
                self.graph.admit(&mut self.frontiers[index], node);
                None
            }
        }
    }
}

/// For each star, whether a run can take it and finish; and whether one run can take them all.
/// `touches` has the first node to touch each, and `goal` is the node at the end of the route.
pub fn try_stars(
    graph: &mut Graph,
    start: &State,
    touches: &[Option<NodeId>],
    goal: NodeId,
    is_explored: bool,
    budget: Budget,
) -> (Vec<Option<bool>>, Option<bool>) {
    // They are tried in the order in which the ways to them leave the route.
    let on_route: BTreeSet<_> = graph.way_back(goal).collect();
    let mut order: Vec<_> = (0..touches.len())
        .filter(|star| touches[*star].is_some())
        .collect();
    order.sort_by_cached_key(|star| {
        let fork = |node| graph.way_back(node).find(|id| on_route.contains(id));
        touches[*star].map(|node| (fork(node), graph.node(node).state.core.clock))
    });
    graph.forget_classes();

    let answer = |end: &Result<State, Growth>| match end {
        Ok(_) => Some(true),
        Err(growth) => (*growth == Growth::Exhausted && is_explored).then_some(false),
    };
    let all = |graph: &mut Graph, budget| match order.len() == touches.len() {
        true => answer(&Tour::of_all(graph, order.clone(), budget).run(start)),
        false => is_explored.then_some(false),
    };
    // A run that takes them all answers for each, and is most often found at once.
    let first_try = all(graph, budget.part(0.02));
    if first_try == Some(true) {
        return (vec![first_try; touches.len()], first_try);
    }
    let unreached = |touch: &Option<_>| (touch.is_none() && is_explored).then_some(false);
    let mut answers: Vec<_> = touches.iter().map(unreached).collect();
    for &star in &order {
        if answers[star].is_none() && !budget.is_spent() {
            let end = Tour::of_one(graph, star, budget).run(start);
            answers[star] = answer(&end);
            end.iter()
                .flat_map(|end| end.stars.iter())
                .for_each(|star| answers[star] = Some(true));
        }
    }
    let all_stars = answers
        .contains(&Some(false))
        .then_some(false)
        .or(first_try);
    (answers, all_stars.or_else(|| all(graph, budget)))
}
