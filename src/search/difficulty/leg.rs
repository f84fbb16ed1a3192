//! The most forgiving way from one haven to the next.

use std::sync::Arc;

use rayon::prelude::*;

use super::blind::blind_moments;
use super::course::Course;
use super::haven::Haven;
use super::manner::Manner;
use super::plan::Plan;
use super::rating;
use super::script::Script;
use super::variants::{full_jump, variants};
use super::way::{Score, Way};
use super::window::COMFORTABLE;
use crate::level::meter::TICK_WORK;
use crate::search::budget::{Budget, Monitor};
use crate::search::contact::{Contact, Hop};
use crate::search::frontier::{Frontier, Order};
use crate::search::graph::{Graph, Growth, NodeId};
use crate::search::seen::{TIERS, Tier};
use crate::search::survey::Survey;
use crate::search::{GRACE, tidy};
use crate::sim::{Buttons, State};

/// The search is run at each of these grains, as each finds another way. The coarser, the fewer
/// quick changes of buttons there can be in it.
static GRAINS: [[Tier; 2]; 4] = [grain(1.0, 8), grain(1.6, 14), grain(1.3, 11), grain(0.8, 6)];
/// The ticks that it is given at each, and at every tier if none of those finds a way.
const EFFORT: (u64, u64) = (30_000, 3_000_000);
/// The same for a race, which tries every way that is no slower.
const RACE_EFFORT: u64 = 600_000;
/// A hop is varied, and the best of that varied again, so many times while it is tighter than this.
const MOST_VARIED: usize = 3;
const WORTH_MORE_VARIETY: u32 = 18;
const WORTH_RATING: u32 = 22;
/// How often a leg is searched again from the middle, where its script has stopped fitting.
const MOST_REPAIRS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Care {
    Plain,
    /// Each hop is tried in other ways too.
    Thorough,
}

const fn grain(cell: f64, ticks: u32) -> [Tier; 2] {
    [Tier::new(cell, ticks, false), Tier::new(cell, ticks, true)]
}

#[derive(Clone, Copy)]
pub struct Legs<'a> {
    pub survey: &'a Survey<'a>,
    pub budget: Budget<'a>,
    /// No more is tried for a leg whose windows are all this wide.
    pub good_enough: u32,
    pub manner: Manner<'a>,
}

impl<'a> Legs<'a> {
    /// Goes on to one of the havens `ahead`, the first if it can, and says which.
    pub fn best(&self, from: &Way, ahead: &[Haven], closed: &[Hop]) -> Option<(Way, usize)> {
        let (inputs, reached) = self.any(&from.state, ahead, closed)?;
        let (target, since) = (&ahead[reached..=reached], from.moments.len());
        let first = self.timed(from, &inputs, target, Care::Plain);
        let is_brisk = self.manner.is_brisk();
        if first.tightest(since) >= self.good_enough && first.blind == from.blind && !is_brisk {
            return Some((first, reached));
        }
        let run_up = self.run_up(from, target[0].feet);
        let ready = [
            self.backed_up(from, &inputs),
            self.near_the_end(from, &run_up),
        ];
        let starts = [from].into_iter().chain(ready.iter().flatten());
        let tries: Vec<_> = starts
            .flat_map(|start| GRAINS.iter().map(move |it| (start, it)))
            .collect();
        let mut found = self.each(&tries[1..], |legs, &(start, tiers)| {
            let (inputs, _) = legs.search(&start.state, target, (closed, tiers), EFFORT.0)?;
            Some((start, inputs))
        });
        if let Manner::Brisk { deadlines, .. } = self.manner {
            found.extend(self.each(&GRAINS.each_ref(), |legs, tiers| {
                let (order, tiers) = (
                    Order::Racing {
                        deadlines: deadlines.clone(),
                    },
                    &tiers[..1],
                );
                let way = legs.search_in(
                    Some(order),
                    &from.state,
                    target,
                    (closed, tiers),
                    RACE_EFFORT,
                );
                Some((from, way?.0))
            }));
        }
        found.retain(|(start, other)| !std::ptr::eq(*start, from) || *other != inputs);
        found.dedup_by(|a, b| std::ptr::eq(a.0, b.0) && a.1 == b.1);
        found.extend(
            self.best_leap(from, &run_up, &target[0])
                .map(|inputs| (from, inputs)),
        );
        let mut ways = vec![first];
        ways.extend(self.each(&found, |legs, (start, it)| {
            Some(legs.timed(start, it, target, Care::Plain))
        }));

        let mut finalists = Vec::from_iter(Way::take_best(&mut ways, since));
        if finalists[0].tightest(since) < self.good_enough || is_brisk {
            ways.retain(|it| it.buttons != finalists[0].buttons);
            finalists.extend(Way::take_best(&mut ways, since));
            finalists = self.each(&finalists, |legs, way| legs.polished(from, way, target));
        }
        if is_brisk {
            // Timing a way afresh can cost it the speed that it was chosen for.
            finalists.extend(self.each(&found, |legs, (start, it)| {
                Some(legs.rated(from, &start.then(legs.survey, it, legs.budget)))
            }));
        }
        Some((Way::take_best(&mut finalists, since)?, reached))
    }

    /// The best that can be made of `way` by varying its hops, with its true windows if it is tight.
    fn polished(&self, from: &Way, way: &Way, target: &[Haven]) -> Option<Way> {
        let (since, mut all) = (from.moments.len(), vec![way.clone()]);
        for _ in 0..2 {
            let last = &all[all.len() - 1];
            let again = self.timed(
                from,
                &last.buttons[from.buttons.len()..],
                target,
                Care::Thorough,
            );
            let goes_on =
                again.tightest(since) < WORTH_MORE_VARIETY && again.is_better_than(last, since);
            all.push(again);
            if !goes_on {
                break;
            }
        }
        all.dedup_by(|a, b| a.buttons == b.buttons);
        let best = [(); 2].map(|_| Way::take_best(&mut all, since));
        match best {
            [Some(best), _] if best.tightest(since) >= WORTH_RATING && !self.manner.is_brisk() => {
                Some(best)
            }
            _ => Way::take_best(
                &mut best
                    .iter()
                    .flatten()
                    .map(|it| self.rated(from, it))
                    .collect(),
                since,
            ),
        }
    }

    /// A plan's windows allow for no corrections, so they are only a guide.
    fn rated(&self, from: &Way, way: &Way) -> Way {
        let Self { survey, budget, .. } = *self;
        let course = Course::new(
            survey,
            &from.state,
            &way.buttons[from.buttons.len()..],
            budget,
        );
        let script = Script::of_leg(course, survey.rules.level);
        let windows = rating::windows(survey, &script, budget)
            .into_iter()
            .enumerate();
        let moments = windows.map(|(index, window)| {
            (
                self.manner.worth(window.unwrap_or(COMFORTABLE)),
                script.hop(index),
            )
        });
        Way {
            moments: from.moments.iter().copied().chain(moments).collect(),
            ..way.clone()
        }
    }

    /// Does `work` on each at once. Each counts its own ticks, so none depends on another's pace.
    fn each<T: Sync, U: Send>(
        &self,
        all: &[T],
        work: impl Fn(Legs, &T) -> Option<U> + Sync,
    ) -> Vec<U> {
        let left = self.budget.left() / TICK_WORK;
        let one = |it| {
            let monitor = Monitor::default();
            let budget = Budget::new(&monitor, left);
            let way = work(Legs { budget, ..*self }, it);
            self.budget.charge(budget.spent());
            way
        };
        all.par_iter().with_max_len(1).filter_map(one).collect()
    }

    /// Tries harder if no hop is closed, as there is then known to be a way.
    pub fn any(
        &self,
        start: &State,
        ahead: &[Haven],
        closed: &[Hop],
    ) -> Option<(Vec<Buttons>, usize)> {
        match closed {
            [] => self.search(start, ahead, (closed, &TIERS), EFFORT.1),
            _ => self.search(start, ahead, (closed, &GRAINS[0]), 2 * EFFORT.0),
        }
    }

    /// Any inputs that get to one of the havens `ahead` without a `closed` hop, and to which.
    fn search(
        &self,
        start: &State,
        ahead: &[Haven],
        means: (&[Hop], &'static [Tier]),
        effort: u64,
    ) -> Option<(Vec<Buttons>, usize)> {
        self.search_in(None, start, ahead, means, effort)
    }

    /// The same in an `order`, if it is not to head for the havens.
    fn search_in(
        &self,
        order: Option<Order>,
        start: &State,
        ahead: &[Haven],
        (closed, tiers): (&[Hop], &'static [Tier]),
        effort: u64,
    ) -> Option<(Vec<Buttons>, usize)> {
        let (survey, budget) = (self.survey, self.budget.at_most(effort));
        let (mut graph, mut frontier) = (Graph::new(survey), Frontier::new(survey));
        (graph.closed, graph.tiers) = (closed.into(), tiers);
        graph.add_root(&mut frontier, start);
        let next = ahead.iter().take(if closed.is_empty() { 1 } else { 2 });
        match order {
            Some(order) => frontier.order = order,
            None => frontier.aim(
                survey,
                &graph.nodes,
                next.map(|it| it.feet).collect(),
                true,
                budget,
            ),
        }
        let holds = |haven: &Haven, state: &State| {
            let mut work = 0;
            let holds = haven.holds(survey, state, &mut work);
            self.budget.charge(work);
            holds
        };
        let (mut state, mut seen) = (start.clone(), 1);
        while graph.extend(&mut frontier, budget) == Growth::Growing {
            for id in std::mem::replace(&mut seen, graph.nodes.len())..seen {
                let node = &graph.nodes[id];
                let contact = survey.floors().under(&node.state.core);
                let is_there = |it: &Haven| contact == Some(it.contact);
                let is_goal = contact == Some(Contact::Goal);
                let Some(index) = ahead
                    .iter()
                    .position(is_there)
                    .or(is_goal.then(|| ahead.len() - 1))
                else {
                    continue;
                };
                node.state.unpack_into(&mut state);
                let has_arrived = |state: &State| holds(&ahead[index], state);
                let inputs = has_arrived(&state).then(|| graph.inputs_to(id as NodeId));
                if let Some(inputs) =
                    inputs.filter(|it| has_arrived(&survey.end_of(start, it, self.budget)))
                {
                    let tidied =
                        tidy::tidy(survey, start, &inputs, &has_arrived, GRACE, self.budget);
                    return Some((tidied.iter().collect(), index));
                }
            }
        }
        None
    }

    /// Plays `inputs` as a careful person would. At worst they stay as they are, and count as tight.
    fn timed(&self, from: &Way, inputs: &[Buttons], target: &[Haven], care: Care) -> Way {
        let Self { survey, budget, .. } = *self;
        let (mut way, mut inputs) = (from.clone(), inputs.to_vec());
        for repairs in 0.. {
            let course = Course::new(survey, &way.state, &inputs, budget);
            let mut plan = Plan::new(
                survey,
                Script::of_leg(course, survey.rules.level),
                self.manner,
            );
            while let Some(next) = plan.gate().and_then(|_| self.best_hop(&plan, care)) {
                plan = next;
            }
            let way_by = |buttons: &[Buttons]| {
                let mut way = way.then_tidily(survey, buttons, budget);
                way.moments.extend(&plan.moments);
                way
            };
            let is_timed = plan.gate().is_none();
            if let Some(buttons) = is_timed
                .then(|| plan.buttons_to(survey, usize::MAX, budget))
                .flatten()
            {
                let mut way = way_by(&buttons);
                let course = Course::new(
                    survey,
                    &from.state,
                    &way.buttons[from.buttons.len()..],
                    budget,
                );
                way.blind += blind_moments(survey, &course, budget).len();
                return way;
            }
            let part = way_by(&plan.buttons_so_far(survey, budget));
            let can_go_on = repairs < MOST_REPAIRS && !plan.times.is_empty();
            match can_go_on
                .then(|| self.search(&part.state, target, (&[], &GRAINS[0]), EFFORT.0))
                .flatten()
            {
                Some((rest, _)) => (way, inputs) = (part, rest),
                None => {
                    way.moments.push((1, plan.script.hop(plan.times.len())));
                    break;
                }
            }
        }
        way.then(survey, &inputs, budget)
    }

    /// The plan with its next hop made in the way that is best for that hop and the one after.
    fn best_hop(&self, plan: &Plan<'a>, care: Care) -> Option<Plan<'a>> {
        let Self { survey, budget, .. } = *self;
        let touch = plan.gate().filter(|_| !budget.is_spent())? + 2;
        let varied = |changes| Plan {
            script: Arc::new(plan.script.with(&changes, survey.rules.level)),
            ..plan.clone()
        };
        let is_comfortable = |it: &Plan| {
            it.moments[plan.moments.len()..]
                .iter()
                .all(|it| it.0 >= COMFORTABLE)
        };
        let full = full_jump(&plan.script, plan.times.len())
            .and_then(|it| varied(it).with_hop(survey, budget));
        if full.as_ref().is_some_and(is_comfortable) && !self.manner.is_brisk() {
            return full;
        }
        if care == Care::Plain {
            let score = |it: &Plan| Score::new(&it.moments[plan.moments.len()..], 0);
            let both = full.into_iter().chain(plan.with_hop(survey, budget));
            return both.reduce(|full, own| {
                if score(&own).is_better_than(&score(&full)) {
                    own
                } else {
                    full
                }
            });
        }
        let judge = |plan: &Plan<'a>| {
            let next = plan.with_hop(survey, budget)?;
            let is_followed = next.gate().is_some_and(|gate| gate < touch);
            let ahead = if is_followed {
                next.with_hop(survey, budget)
            } else {
                Some(next.clone())
            };
            let score = ahead.and_then(|ahead| {
                let ticks = ahead.buttons_to(survey, touch, budget)?.len();
                Some(Score::new(&ahead.moments[plan.moments.len()..], ticks))
            });
            Some((
                next,
                score.unwrap_or(Score {
                    windows: vec![0],
                    ticks: 0,
                }),
            ))
        };
        let mut best = judge(plan);
        for round in 0..MOST_VARIED {
            let (script, tightest) = match &best {
                Some((best, score)) => (&best.script, score.windows.first().copied()),
                None => (&plan.script, Some(0)),
            };
            if tightest.is_none_or(|it| round > 0 && it >= WORTH_MORE_VARIETY)
                || script.steps.len() <= plan.times.len()
            {
                break;
            }
            let others = variants(script, plan.times.len())
                .into_iter()
                .filter_map(|it| judge(&varied(it)));
            let other = others.reduce(|best, it| {
                if it.1.is_better_than(&best.1) {
                    it
                } else {
                    best
                }
            });
            match other.filter(|other| {
                best.as_ref()
                    .is_none_or(|best| other.1.is_better_than(&best.1))
            }) {
                Some(better) => best = Some(better),
                None => break,
            }
        }
        best.map(|it| it.0)
    }
}
