//! Is there one run that takes these stars and then finishes?

use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::findings::{Findings, Verdict};
use super::frontier::{Frontier, Order, Way};
use super::graph::{Discovery, Graph, Progress};
use super::node::NodeId;
use super::problem::Problem;
use crate::analysis::trace::replay;
use crate::level::meter::TICK_WORK;
use crate::sim::State;
use crate::sim::state::Stars;

/// A run that takes them all answers for each, so that is tried first, for this many ticks a star.
const FIRST_TRY_TICKS: u64 = 4_000_000;
/// A star taken too early can leave no way back to another. So a frontier that has had this much
/// work counts as a star further behind, and again each time that its work grows fourfold.
const PATIENCE: u64 = 400_000 * TICK_WORK;

/// For each star, whether a run can take it and finish; and whether one run can take them all.
/// `None` is an answer that the budget cut short.
pub fn try_stars(
    problem: &Problem,
    start: &State,
    findings: &Findings,
    budget: Budget,
) -> (Vec<Option<bool>>, Option<bool>) {
    let reached = &findings.stars;
    // What was not reached is a "no" only if the search had the budget to try everything.
    let if_unreached = (!findings.is_cut_short).then_some(false);
    if findings.verdict != Verdict::Found {
        return (vec![if_unreached; reached.len()], if_unreached);
    }
    let order = order_along_route(problem, start, findings);
    // It is kept, so that a second try goes on from where the first stopped.
    let mut whole_tour = None;
    let mut try_all = |budget| {
        if reached.contains(&false) {
            if_unreached
        } else if order.is_empty() {
            Some(true)
        } else {
            let tour = whole_tour.get_or_insert_with(|| Tour::new(problem, start, order.clone()));
            answer(&tour.run(budget))
        }
    };
    let first_try = try_all(
        budget
            .part(0.5)
            .at_most(FIRST_TRY_TICKS * order.len() as u64),
    );
    if first_try == Some(true) {
        return (vec![first_try; reached.len()], first_try);
    }

    let mut answers: Vec<_> = reached
        .iter()
        .map(|is_reached| if_unreached.filter(|_| !is_reached))
        .collect();
    for (done, &star) in order.iter().enumerate() {
        if answers[star].is_none() && !budget.is_spent() {
            let share = budget.part(1.0 / (order.len() - done) as f64);
            let end = Tour::new(problem, start, vec![star]).run(share);
            answers[star] = answer(&end);
            for taken in end.iter().flat_map(|end| end.stars.iter()) {
                answers[taken] = Some(true);
            }
        }
    }
    let all_stars = if answers.contains(&Some(false)) {
        Some(false)
    } else {
        first_try.or_else(|| try_all(budget))
    };
    (answers, all_stars)
}

fn answer(end: &Result<State, Progress>) -> Option<bool> {
    match end {
        Ok(_) => Some(true),
        Err(progress) => (*progress == Progress::Exhausted).then_some(false),
    }
}

/// The stars that were reached, in the order in which the route comes nearest to them.
fn order_along_route(problem: &Problem, start: &State, findings: &Findings) -> Vec<usize> {
    let mut path = vec![start.feet()];
    if let Some(route) = findings.route() {
        replay(&problem.rules, start.clone(), route, |state, _| {
            path.push(state.feet())
        });
    }
    let mut order: Vec<_> = (0..findings.stars.len())
        .filter(|star| findings.stars[*star])
        .collect();
    order.sort_by_cached_key(|star| {
        let distance =
            |tick: &usize| (path[*tick] - problem.rules.level.stars[*star]).norm_squared();
        (0..path.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    });
    order
}

/// The search of the runs that hold one set of stars.
struct Branch {
    frontier: Frontier,
    /// How many of the wanted stars it lacks, and how many come at or after the first of those.
    lacking: usize,
    still_ahead: usize,
    work: u64,
    is_exhausted: bool,
}

impl Branch {
    /// The lowest is searched next.
    fn rank(&self) -> (usize, usize) {
        let setback = (self.work / PATIENCE)
            .checked_ilog(4)
            .map_or(0, |log| log + 1);
        (self.still_ahead + setback as usize, self.lacking)
    }
}

/// The same ground has to be searched again with each set of stars, so each set has a branch.
struct Tour<'a> {
    graph: Graph<'a>,
    start: &'a State,
    /// In the order in which they are first tried.
    wanted: Vec<usize>,
    branches: Vec<Branch>,
    index_of: FxHashMap<Stars, usize>,
}

impl<'a> Tour<'a> {
    fn new(problem: &'a Problem<'a>, start: &'a State, wanted: Vec<usize>) -> Self {
        let unwanted = Stars::ALL.without(&wanted);
        let mut tour = Self {
            graph: Graph::new(problem),
            start,
            wanted,
            branches: Vec::new(),
            index_of: FxHashMap::default(),
        };
        let first = tour.branch_for(unwanted);
        tour.graph
            .add_root(&mut tour.branches[first].frontier, start);
        tour
    }

    /// The state at the end of such a run, or else why none was found.
    fn run(&mut self, budget: Budget) -> Result<State, Progress> {
        while let Some(index) = self.next_branch() {
            if matches!(self.branches[index].frontier.order, Order::CheapestFirst) {
                self.aim(index, budget);
            }
            let branch = &mut self.branches[index];
            let spent_before = budget.spent();
            match self.graph.extend(&mut branch.frontier, budget) {
                Progress::Growing => branch.work += budget.spent() - spent_before,
                Progress::Exhausted => branch.is_exhausted = true,
                Progress::OutOfBudget => return Err(Progress::OutOfBudget),
            }
            for discovery in std::mem::take(&mut self.graph.discoveries) {
                let Some(finish) = self.handle_discovery(discovery, budget) else {
                    continue;
                };
                let inputs = self.graph.inputs_to(finish);
                let end = self.graph.problem.end_of(self.start, &inputs, budget);
                if end.is_finished() && self.lacking(&end.stars).next().is_none() {
                    return Ok(end);
                }
            }
        }
        Err(Progress::Exhausted)
    }

    fn next_branch(&self) -> Option<usize> {
        let open = (0..self.branches.len()).filter(|index| !self.branches[*index].is_exhausted);
        open.min_by_key(|index| self.branches[*index].rank())
    }

    fn lacking(&self, stars: &Stars) -> impl Iterator<Item = usize> {
        self.wanted
            .iter()
            .copied()
            .filter(|star| !stars.contains(*star))
    }

    /// The index of the branch for runs that hold `stars`, which is made if need be, and opened.
    fn branch_for(&mut self, stars: Stars) -> usize {
        let lacking = self.lacking(&stars).count();
        let next = self.branches.len();
        let index = *self.index_of.entry(stars).or_insert(next);
        if index == next {
            let mut frontier = Frontier::new(self.graph.problem);
            frontier.known_stars = stars;
            frontier.wants_goal = lacking == 0;
            frontier.salt = next as u64;
            let from_first_lacking = self.wanted.iter().skip_while(|star| stars.contains(**star));
            self.branches.push(Branch {
                frontier,
                lacking,
                still_ahead: from_first_lacking.count(),
                work: 0,
                is_exhausted: false,
            });
        }
        self.branches[index].is_exhausted = false;
        index
    }

    /// Heads for the next star that the branch lacks, or else for the goal.
    fn aim(&mut self, index: usize, budget: Budget) {
        let Graph { problem, nodes, .. } = &self.graph;
        let next = self
            .lacking(&self.branches[index].frontier.known_stars)
            .next();
        let frontier = &mut self.branches[index].frontier;
        match next {
            Some(star) => frontier.aim(
                problem,
                nodes,
                vec![problem.rules.level.stars[star]],
                budget,
            ),
            None => frontier.aim_at_goal(problem, nodes, Way::Any, budget),
        }
    }

    /// Queues a node with a new star in the branch for its stars. Gives a node that finishes the
    /// tour.
    fn handle_discovery(&mut self, discovery: Discovery, budget: Budget) -> Option<NodeId> {
        match discovery {
            Discovery::Goal(node) => Some(node),
            Discovery::Stars(node, stars) if self.graph.node(node).state.core.is_finished() => {
                self.lacking(&stars).next().is_none().then_some(node)
            }
            Discovery::Stars(node, stars) => {
                let is_new = !self.index_of.contains_key(&stars);
                let index = self.branch_for(*stars);
                let frontier = &mut self.branches[index].frontier;
                if is_new {
                    // Charged for its memory too, so that the budget bounds that.
                    budget.charge(100 * frontier.visits.len() as u64);
                }
                self.graph.enqueue(frontier, node);
                None
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::CancelToken;
    use crate::{Level, Profile, Simulation};

    #[test]
    fn a_star_taken_out_of_turn_is_no_progress_and_a_long_search_loses_its_place() {
        let level = Level::parse("", "map = '''\nP.o.o.o.G\n#########'''").unwrap();
        let profile = Profile::default();
        let rules = Simulation::new(&level, &profile);
        let token = CancelToken::default();
        let problem = Problem::new(&rules, Budget::new(&token, u64::MAX));
        let start = rules.start();
        let mut tour = Tour::new(&problem, &start, vec![0, 1, 2]);
        let in_turn = tour.branch_for(Stars::ALL.without(&[1, 2]));
        let out_of_turn = tour.branch_for(Stars::ALL.without(&[0]));
        assert_eq!(tour.next_branch(), Some(in_turn));
        tour.branches[in_turn].work = 4 * PATIENCE;
        assert_eq!(tour.next_branch(), Some(out_of_turn));
    }
}
