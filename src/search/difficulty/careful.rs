//! Finding the most forgiving route, hop by hop from the start.
//!
//! Each hop is tried in several ways. If the best is still tight, that hop is closed and the search
//! is asked for a way round, which is compared up to where the two routes meet again.

use std::cmp::Ordering;
use std::sync::Arc;

use rayon::prelude::*;

use super::course::Course;
use super::plan::Plan;
use super::script::Script;
use super::variants::variants;
use super::window::COMFORTABLE;
use crate::search::budget::Budget;
use crate::search::contact::Hop;
use crate::search::explore::{Exploration, Scope};
use crate::search::seen::TIERS;
use crate::search::survey::Survey;
use crate::search::{GRACE, tidy};
use crate::sim::{Buttons, Inputs, State};

/// A way round is looked for if a window is narrower than this.
const WORTH_AVOIDING: u32 = 25;
/// The ticks that are spent looking for one: round the tightest hop so far, and round any other.
const DETOUR_EFFORT: (u64, u64) = (1_200_000, 120_000);
/// How many ways round one hop are tried.
const MOST_DETOURS: usize = 3;
/// Rounding moves a window by a tick, so from this width up that is no difference.
const NOISY: u32 = 8;

pub struct Careful<'a> {
    pub survey: &'a Survey<'a>,
    pub start: &'a State,
    pub budget: Budget<'a>,
    /// When this is spent, no more ways round are looked for.
    pub detours: Budget<'a>,
}

/// How a stretch of a route plays.
struct Score {
    /// Those that are not comfortable, narrowest first.
    windows: Vec<u32>,
    ticks: usize,
}

impl Score {
    fn new(plan: &Plan, since: usize, ticks: usize) -> Self {
        let recent = plan.windows.iter().filter(|(tick, _)| *tick >= since);
        let mut windows: Vec<_> = recent.map(|it| it.1).filter(|it| *it < COMFORTABLE).collect();
        windows.sort_unstable();
        Self { windows, ticks }
    }

    /// By the narrowest window, then by the next, and only among equals by time.
    fn is_better_than(&self, other: &Self) -> bool {
        let nth = |score: &Self, index| score.windows.get(index).copied().unwrap_or(COMFORTABLE);
        let pairs = (0..self.windows.len().max(other.windows.len()))
            .map(|it| (nth(self, it), nth(other, it)));
        let differs = |&(a, b): &(u32, u32)| a.abs_diff(b) > u32::from(a.min(b) >= NOISY);
        let order = pairs
            .into_iter()
            .find(differs)
            .map_or(other.ticks.cmp(&self.ticks), |(a, b)| a.cmp(&b));
        order == Ordering::Greater
    }
}

impl Careful<'_> {
    /// `route` is any that reaches the goal. `None` if the budget runs out.
    pub fn route(&self, route: &Inputs) -> Option<Inputs> {
        // The plan before each hop.
        let mut plans = vec![self.plan(&route.iter().collect::<Vec<_>>(), 0, None)];
        let (mut tried, mut dead_ends) = (Vec::new(), Vec::new());
        while !self.budget.is_spent() {
            let plan = &plans[plans.len() - 1];
            let is_done = plan.gate().is_none();
            if is_done && let Some(buttons) = plan.buttons_to(self.survey, usize::MAX, self.budget)
            {
                return Some(buttons.into_iter().collect());
            }
            match (!is_done).then(|| self.best_hop(plan)).flatten() {
                Some(next) => {
                    plans.push(next);
                    self.try_ways_round(&mut plans, &mut tried);
                }
                None => self.find_way_on(&mut plans, &mut dead_ends)?,
            }
        }
        None
    }

    /// A plan to play `route` from the tick `from`, with the windows of the plan `before` that.
    fn plan(&self, route: &[Buttons], from: usize, before: Option<&Plan>) -> Plan {
        let (past, rest) = route.split_at(from);
        let state = self.survey.end_of(self.start, &past.iter().copied().collect(), self.budget);
        let course = Course::new(self.survey, &state, rest, self.budget);
        let mut plan =
            Plan::new(self.survey, Script::of(course, self.survey.rules.level), past.into());
        plan.windows.extend(before.iter().flat_map(|it| &it.windows));
        plan
    }

    /// The plan with its next hop made in the way that is best for that hop and the one after.
    fn best_hop(&self, plan: &Plan) -> Option<Plan> {
        let Self { survey, budget, .. } = *self;
        let touch = plan.gate()? + 2;
        let judge = |plan: &Plan| {
            let next = plan.with_hop(survey, budget)?;
            let is_followed = next.gate().is_some_and(|gate| gate < touch);
            let ahead =
                if is_followed { next.with_hop(survey, budget) } else { Some(next.clone()) };
            let score = ahead.and_then(|ahead| {
                let ticks = ahead.buttons_to(survey, touch, budget)?.len();
                let since = Plan { windows: ahead.windows[plan.windows.len()..].into(), ..ahead };
                Some(Score::new(&since, 0, ticks))
            });
            Some((next, score.unwrap_or(Score { windows: vec![0], ticks: 0 })))
        };
        let own = judge(plan);
        if own.as_ref().is_some_and(|(_, score)| score.windows.is_empty()) {
            return own.map(|it| it.0);
        }
        let others = variants(&plan.script, plan.times.len()).into_par_iter().map(|changes| {
            let script =
                Script::with(Arc::clone(&plan.script.course), &changes, survey.rules.level);
            judge(&Plan { script: Arc::new(script), ..plan.clone() })
        });
        let all = own.into_iter().chain(others.collect::<Vec<_>>().into_iter().flatten());
        all.reduce(|best, it| if it.1.is_better_than(&best.1) { it } else { best }).map(|it| it.0)
    }

    /// Asks the search for a route that branches off from `way` and makes none of the `closed` hops.
    /// Gives a plan for it, and how many of the `plans` come before that.
    fn branch(
        &self,
        plans: &[Plan],
        way: &[Buttons],
        closed: &[Hop],
        budget: Budget,
    ) -> Option<(usize, Plan)> {
        let mut exploration = Exploration::new(self.survey, self.start, false);
        if !closed.is_empty() {
            (exploration.graph.closed, exploration.graph.tiers) = (closed.into(), &TIERS[..2]);
        }
        exploration.follow(&way.iter().copied().collect(), budget);
        exploration.run(Scope::Goal, budget);
        let found: Vec<_> = exploration.route?.1.iter().collect();
        let shared = way.iter().zip(&found).take_while(|(a, b)| a == b).count();
        let kept = plans.iter().rposition(|plan| plan.end() <= shared.min(found.len() - 1))?;
        let (past, rest) = found.split_at(plans[kept].end());
        let state = self.survey.end_of(self.start, &past.iter().copied().collect(), self.budget);
        let rest = rest.iter().copied().collect();
        let rest = tidy::tidy(self.survey, &state, &rest, &State::is_finished, GRACE, self.budget);
        let route: Vec<_> = past.iter().copied().chain(rest.iter()).collect();
        Some((kept, self.plan(&route, past.len(), Some(&plans[kept]))))
    }

    /// The last plan has come to a state that its script does not fit. If it has come to that
    /// before, the search's own timing is kept for a hop more each time.
    fn find_way_on(&self, plans: &mut Vec<Plan>, dead_ends: &mut Vec<usize>) -> Option<()> {
        let Self { survey, budget, .. } = *self;
        let last = &plans[plans.len() - 1];
        let (kept, mut plan) =
            self.branch(plans, &last.buttons_so_far(survey, budget), &[], budget)?;
        let repeats = dead_ends.iter().filter(|end| **end >= plan.end()).count();
        dead_ends.push(last.end());
        plans.truncate(kept);
        for _ in 0..repeats {
            let next = plan.with_hop_unchanged(survey, budget);
            plans.push(std::mem::replace(&mut plan, next));
        }
        plans.push(plan);
        Some(())
    }

    /// The last of the `plans` has just made a hop.
    fn try_ways_round(&self, plans: &mut Vec<Plan>, tried: &mut Vec<Hop>) {
        let Some((width, hop)) = tightest_hop(&plans[plans.len() - 2..]) else { return };
        if width >= WORTH_AVOIDING || tried.contains(&hop) {
            return;
        }
        tried.push(hop);
        let [before, last] = [2, 1].map(|back| &plans[plans.len() - back]);
        let is_tightest = before.windows.iter().all(|it| it.1 > width);
        let effort = if is_tightest { DETOUR_EFFORT.0 } else { DETOUR_EFFORT.1 };
        let Some(gate) = before.gate() else { return };
        let Some(way) = last.buttons_to(self.survey, gate, self.budget) else { return };
        let (mut closed, settled) = (vec![hop], plans[..plans.len() - 1].to_vec());
        let mut meet_after = way.len();
        for _ in 0..MOST_DETOURS {
            let budget = self.detours.at_most(effort);
            let Some((kept, plan)) = self.branch(&settled, &way, &closed, budget) else { return };
            let mut other: Vec<_> = settled[..kept].iter().cloned().chain([plan]).collect();
            let is_better = self.compare(plans, &mut other, &mut meet_after);
            let worst = tightest_hop(&other[kept..]);
            if is_better {
                *plans = other;
            }
            match worst {
                Some((width, hop)) if width < WORTH_AVOIDING && !closed.contains(&hop) => {
                    closed.push(hop)
                }
                _ => return,
            }
        }
    }

    /// Takes both on to the first ground that they share from here on. Is the `other` better?
    fn compare(&self, own: &[Plan], other: &mut Vec<Plan>, _after: &mut usize) -> bool {
        let (last, fork) = (&own[own.len() - 1], other[other.len() - 1].clone());
        let made = last.script.steps[last.times.len() - 1].gate;
        let (touches, others) = (&last.script.course.touches, &fork.script.course.touches);
        let shared = |touch: usize| {
            let contact = touches[touch].contact.filter(|it| !it.is_wall())?;
            let is_near = |it: &usize| others[*it].contact == Some(contact);
            Some((touch, (1..others.len()).find(is_near)?))
        };
        let Some((touch, other_touch)) = (made + 1..touches.len()).find_map(shared) else {
            return false;
        };
        let score = |plans: &mut Vec<Plan>, touch: usize| {
            while let Some(last) =
                plans.last().filter(|it| it.gate().is_some_and(|gate| gate < touch))
            {
                plans.push(self.best_hop(last)?);
            }
            // How it lands there matters too.
            let last = plans.last()?;
            let ahead =
                if last.gate() == Some(touch) { self.best_hop(last)? } else { last.clone() };
            let ticks = ahead.buttons_to(self.survey, touch + 1, self.budget)?.len();
            Some(Score::new(&ahead, 0, ticks))
        };
        let Some(theirs) = score(other, other_touch) else { return false };
        score(&mut vec![last.clone()], touch).is_none_or(|ours| theirs.is_better_than(&ours))
    }
}

/// Of the hops from each plan to the next, the one with the narrowest window, and that window.
fn tightest_hop(plans: &[Plan]) -> Option<(u32, Hop)> {
    let hops = plans.windows(2).filter_map(|pair| {
        let (touches, gate) = (&pair[1].script.course.touches, pair[0].gate()?);
        let hop = Hop { from: touches[gate].left_as?, to: touches.get(gate + 1)?.contact? };
        let width = pair[1].windows[pair[0].windows.len()..].iter().map(|it| it.1).min()?;
        (hop.from.contact != hop.to).then_some((width, hop))
    });
    hops.min_by_key(|it| it.0)
}
