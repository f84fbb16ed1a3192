//! The most forgiving way from one haven to the next.

use std::sync::Arc;

use rayon::prelude::*;

use super::course::Course;
use super::haven::{Haven, can_stop};
use super::plan::Plan;
use super::script::Script;
use super::variants::variants;
use super::way::{Score, Way};
use super::window::COMFORTABLE;
use crate::search::budget::{Budget, step};
use crate::search::contact::{Contact, Hop};
use crate::search::frontier::Frontier;
use crate::search::graph::{Graph, Growth, NodeId};
use crate::search::seen::TIERS;
use crate::search::survey::Survey;
use crate::search::{GRACE, tidy};
use crate::sim::{Buttons, Event, State};

/// The ticks that the search is given for a leg: from where the last one ended, and from a run-up.
const EFFORT: (u64, u64) = (3_000_000, 100_000);
/// A take-off sooner than this many ticks after a landing may be better for a run-up.
const RUN_UP: usize = 20;
/// Nobody backs up to within this many ticks of falling off.
const ROOM_BEHIND: usize = 6;
/// How often a leg is searched again from the middle, where its script has stopped fitting.
const MOST_REPAIRS: usize = 3;

pub struct Legs<'a> {
    pub survey: &'a Survey<'a>,
    pub budget: Budget<'a>,
}

impl Legs<'_> {
    /// Goes on to one of the havens `ahead`, the first if it can, and says which.
    pub fn best(&self, from: &Way, ahead: &[Haven], closed: &[Hop]) -> Option<(Way, usize)> {
        let effort = if closed.is_empty() { EFFORT.0 } else { EFFORT.1 * 3 };
        let (inputs, reached) = self.search(&from.state, ahead, closed, self.budget.at_most(effort))?;
        let (target, since) = (&ahead[reached..=reached], from.moments.len());
        let direct = self.timed(from, &inputs, target, MOST_REPAIRS);
        let run_up = || {
            let from = self.backed_up(from, &inputs)?;
            let (inputs, _) = self.search(&from.state, target, closed, self.budget.at_most(EFFORT.1))?;
            Some(self.timed(&from, &inputs, target, 1))
        };
        let other = (direct.tightest(since) < COMFORTABLE).then(run_up).flatten();
        Some((other.filter(|it| it.is_better_than(&direct, since)).unwrap_or(direct), reached))
    }

    /// Any inputs that get to one of the havens `ahead` without a `closed` hop, and to which.
    pub fn search(&self, start: &State, ahead: &[Haven], closed: &[Hop], budget: Budget) -> Option<(Vec<Buttons>, usize)> {
        let Self { survey, .. } = *self;
        let (mut graph, mut frontier) = (Graph::new(survey), Frontier::new(survey));
        if !closed.is_empty() {
            (graph.closed, graph.tiers) = (closed.into(), &TIERS[..2]);
        }
        graph.add_root(&mut frontier, start);
        let next = ahead.iter().take(if closed.is_empty() { 1 } else { 2 });
        frontier.aim(survey, &graph.nodes, next.map(|it| it.feet).collect(), true, budget);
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
                let Some(index) = ahead.iter().position(is_there).or(is_goal.then(|| ahead.len() - 1)) else { continue };
                node.state.unpack_into(&mut state);
                let has_arrived = |state: &State| holds(&ahead[index], state);
                let inputs = has_arrived(&state).then(|| graph.inputs_to(id as NodeId));
                if let Some(inputs) = inputs.filter(|it| has_arrived(&survey.end_of(start, it, self.budget))) {
                    let tidied = tidy::tidy(survey, start, &inputs, &has_arrived, GRACE, self.budget);
                    /*DBG*/ if std::env::var("JV").is_ok() { eprintln!("SEARCH {:.1?} to {index} {:.1?} closed {} at {}", start.feet(), ahead[index].feet, closed.len(), budget.spent() / 48000); } /*END*/
                    return Some((tidied.iter().collect(), index));
                }
            }
        }
        /*DBG*/ if std::env::var("JV").is_ok() { eprintln!("SEARCH {:.1?} FAILED closed {} at {}", start.feet(), closed.len(), budget.spent() / 48000); } /*END*/
        None
    }

    /// If `inputs` leave the ground at once, the way to a stop further back.
    fn backed_up(&self, from: &Way, inputs: &[Buttons]) -> Option<Way> {
        let (&Self { survey, budget }, mut work) = (self, 0);
        let mut state = from.state.clone();
        let mut leaves = |buttons: &Buttons| {
            step(&survey.rules, &mut state, *buttons, &mut work).0.contains(Event::Jump)
        };
        let lead = inputs.iter().take(RUN_UP).position(&mut leaves)?;
        let heading = inputs[lead..].iter().map(|it| it.only(Buttons::STEERING)).find(|it| *it != Buttons::NONE)?;
        let back = Buttons::STEERING.without(heading);
        let ground = survey.floors().under(&from.state.core);
        let has_room = |ticks: &usize| {
            let further = from.then(survey, &vec![back; ticks + ROOM_BEHIND], budget).state;
            *ticks == 0 || (survey.floors().under(&further.core) == ground && can_stop(survey, &further, &mut work))
        };
        let ticks = (0..=RUN_UP + 4 - lead).rev().step_by(2).find(has_room).unwrap_or(0);
        budget.charge(work);
        let way = from.then(survey, &[vec![back; ticks], vec![Buttons::NONE; 6]].concat(), budget);
        way.state.core.is_alive().then_some(way)
    }

    /// Plays `inputs` as a careful person would. At worst they stay as they are, and count as tight.
    fn timed(&self, from: &Way, inputs: &[Buttons], target: &[Haven], repairs: usize) -> Way {
        let Self { survey, budget } = *self;
        let course = Course::new(survey, &from.state, inputs, budget);
        let mut plan = Plan::new(survey, Script::of_leg(course, survey.rules.level));
        let unchanged = plan.hop();
        while let Some(next) = plan.gate().and_then(|_| self.best_hop(&plan)) {
            plan = next;
        }
        let way_by = |buttons: &[Buttons]| {
            let mut way = from.then(survey, buttons, budget);
            way.moments.extend(&plan.moments);
            way
        };
        if let Some(buttons) = plan.gate().is_none().then(|| plan.buttons_to(survey, usize::MAX, budget)).flatten() {
            return way_by(&buttons);
        }
        /*DBG*/ if std::env::var("JV").is_ok() { eprintln!("DEAD END at step {} of {:?}", plan.times.len(), plan.script.changes()); } /*END*/
        let repaired = || {
            let part = way_by(&plan.buttons_so_far(survey, budget));
            let (inputs, _) = self.search(&part.state, target, &[], budget.at_most(EFFORT.1))?;
            Some(self.timed(&part, &inputs, target, repairs - 1))
        };
        (repairs > 0 && !plan.times.is_empty()).then(repaired).flatten().unwrap_or_else(|| {
            let mut way = from.then(survey, inputs, budget);
            way.moments.push((1, plan.hop().or(unchanged)));
            way
        })
    }

    /// The plan with its next hop made in the way that is best for that hop and the one after.
    fn best_hop(&self, plan: &Plan) -> Option<Plan> {
        let Self { survey, budget } = *self;
        let touch = plan.gate().filter(|_| !budget.is_spent())? + 2;
        let judge = |plan: &Plan| {
            let next = plan.with_hop(survey, budget)?;
            let is_followed = next.gate().is_some_and(|gate| gate < touch);
            let ahead = if is_followed { next.with_hop(survey, budget) } else { Some(next.clone()) };
            let score = ahead.and_then(|ahead| {
                let ticks = ahead.buttons_to(survey, touch, budget)?.len();
                Some(Score::new(&ahead.moments[plan.moments.len()..], ticks))
            });
            Some((next, score.unwrap_or(Score { windows: vec![0], ticks: 0 })))
        };
        let own = judge(plan);
        let is_comfortable = own.as_ref().is_some_and(|(_, score)| score.windows.is_empty());
        let variants = if is_comfortable { Vec::new() } else { variants(&plan.script, plan.times.len()) };
        let others = variants.into_par_iter().map(|changes| {
            judge(&Plan { script: Arc::new(plan.script.with(&changes, survey.rules.level)), ..plan.clone() })
        });
        let all = own.into_iter().chain(others.collect::<Vec<_>>().into_iter().flatten());
        /*DBG*/ let all = all.inspect(|it| if std::env::var("JV").is_ok() { eprintln!("  hop {:.1?} {}k: {:?} {} {:?}", plan.script.course.touches[touch - 2].feet, budget.spent() / 48000, it.1.windows, it.1.ticks, it.0.script.steps[plan.times.len()..it.0.times.len()].iter().zip(&it.0.moments[plan.moments.len()..]).map(|(s, w)| format!("{}:{}", s.change.name(), w.0)).collect::<Vec<_>>().join(" ")) }); /*END*/
        all.reduce(|best, it| if it.1.is_better_than(&best.1) { it } else { best }).map(|it| it.0)
    }
}
