//! Is there one run that takes these stars and then finishes?

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::frontier::Frontier;
use super::graph::{Graph, Growth, NodeId, Sighting};
use super::survey::Survey;
use crate::sim::state::Stars;
use crate::sim::{Inputs, State};

/// The same ground has to be searched again with each set of stars, so each has a frontier.
struct Tour<'a> {
    graph: Graph<'a>,
    /// In the order in which they are first tried.
    wanted: &'a [usize],
    frontiers: Vec<Frontier>,
    index_of: FxHashMap<Stars, usize>,
    /// The frontiers with states to try, each after the number of stars that it lacks.
    open: BTreeSet<(usize, usize)>,
}

/// The state at the end of such a run, or else why none was found. `lead_in` is tried first.
pub fn tour<'a>(
    survey: &'a Survey<'a>,
    start: &State,
    wanted: &'a [usize],
    lead_in: &Inputs,
    budget: Budget,
) -> Result<State, Growth> {
    let (frontiers, index_of, open) = Default::default();
    let mut tour = Tour { graph: Graph::new(survey), wanted, frontiers, index_of, open };
    let first = tour.frontier_for(Stars::ALL.without(wanted), budget);
    let root = tour.graph.add_root(&mut tour.frontiers[first], start);
    tour.graph.follow(&mut tour.frontiers[first], root, lead_in, budget);

    let mut aimed: Option<usize> = None;
    while let Some(&(lacking, index)) = tour.open.first() {
        if aimed != Some(index) {
            aimed.replace(index).inspect(|last| tour.frontiers[*last].suspend());
            tour.aim(index, budget);
        }
        match tour.graph.extend(&mut tour.frontiers[index], budget) {
            Growth::Growing => {}
            Growth::Exhausted => _ = tour.open.remove(&(lacking, index)),
            Growth::OutOfBudget => return Err(Growth::OutOfBudget),
        }
        for sighting in std::mem::take(&mut tour.graph.sightings) {
            let Some(finish) = tour.heed(sighting, budget) else { continue };
            let end = survey.end_of(start, &tour.graph.inputs_to(finish), budget);
            if end.is_finished() && wanted.iter().all(|star| end.stars.contains(*star)) {
                return Ok(end);
            }
        }
    }
    Err(Growth::Exhausted)
}

impl Tour<'_> {
    fn lacking<'s>(&'s self, stars: &'s Stars) -> impl Iterator<Item = usize> + 's {
        self.wanted.iter().copied().filter(|star| !stars.contains(*star))
    }

    fn frontier_for(&mut self, stars: Stars, budget: Budget) -> usize {
        let (lacking, next) = (self.lacking(&stars).count(), self.frontiers.len());
        let index = *self.index_of.entry(stars).or_insert(next);
        if index == next {
            let mut frontier = Frontier::new(self.graph.survey);
            (frontier.known, frontier.wants_goal, frontier.salt) =
                (stars, lacking == 0, 2 * next as u64);
            budget.charge(10 * frontier.visits.len() as u64);
            self.frontiers.push(frontier);
        }
        self.open.insert((lacking, index));
        index
    }

    fn aim(&mut self, index: usize, budget: Budget) {
        let (survey, level) = (self.graph.survey, self.graph.survey.rules.level);
        let next = self.lacking(&self.frontiers[index].known).next();
        let targets = next.map_or_else(|| level.goals.clone(), |star| vec![level.stars[star]]);
        self.frontiers[index].aim(survey, &self.graph.nodes, targets, 0.125, budget);
    }

    /// Gives the node if it finishes the tour.
    fn heed(&mut self, sighting: Sighting, budget: Budget) -> Option<NodeId> {
        match sighting {
            Sighting::Goal(node) => Some(node),
            Sighting::Stars(node, stars) if self.graph.node(node).state.core.is_finished() => {
                self.lacking(&stars).next().is_none().then_some(node)
            }
            Sighting::Stars(node, stars) => {
                let index = self.frontier_for(*stars, budget);
                self.graph.admit(&mut self.frontiers[index], node);
                None
            }
        }
    }
}
