//! Finding the most forgiving route, leg by leg along the havens of any route.
//!
//! If a leg is tight at best, its tightest hop is closed and the search is asked for a way round.
//! At the end the same is asked of the whole level, for the tightest hop of all.

use super::course::Course;
use super::haven::Haven;
use super::leg::Legs;
use super::manner::Manner;
use super::way::Way;
use crate::search::budget::Budget;
use crate::search::contact::Hop;
use crate::search::explore::{Exploration, Scope};
use crate::search::seen::TIERS;
use crate::search::survey::Survey;
use crate::sim::{Buttons, Inputs, State};

/// A way round is looked for if a window is narrower than this, until so many ticks have been spent.
const WORTH_AVOIDING: [(u32, u64); 3] = [(24, 1_500_000), (15, 4_000_000), (10, 20_000_000)];
/// A checkpoint that is passed within these many tiles, across and up, may be meant to be used.
const IN_SIGHT: (f64, f64) = (20.0, 2.0);
/// How many ways round are tried, for one leg and for the level.
const MOST_DETOURS: usize = 3;
/// The ticks that the search is given for one round the level.
const LEVEL_EFFORT: u64 = 600_000;

struct Careful<'a> {
    survey: &'a Survey<'a>,
    budget: Budget<'a>,
    efforts: [(u32, Budget<'a>); 3],
    manner: Manner<'a>,
}

/// A way as far as a haven.
#[derive(Clone)]
struct Stage {
    way: Way,
    /// `None` at the start.
    haven: Option<Haven>,
}

/// `route` is any that reaches the goal. `None` if the budget runs out.
pub fn best_way(
    survey: &Survey,
    start: &State,
    route: &Inputs,
    manner: Manner,
    budget: Budget,
) -> Option<Inputs> {
    let efforts = WORTH_AVOIDING.map(|(width, ticks)| (width, budget.part(0.5).at_most(ticks)));
    let careful = Careful {
        survey,
        budget,
        efforts,
        manner,
    };
    let route: Vec<_> = route.iter().collect();
    let first = vec![Stage {
        way: Way::at(start),
        haven: None,
    }];
    let Some(mut best) = careful.walk(first, careful.havens(start, &route), &[], true) else {
        return (!budget.is_spent()).then(|| route.into_iter().collect());
    };
    let mut closed = Vec::new();
    for _ in 0..MOST_DETOURS {
        let Some(hop) = end(&best)
            .tightest_hop(0, WORTH_AVOIDING[0].0)
            .filter(|it| !closed.contains(it))
        else {
            break;
        };
        closed.push(hop);
        let Some(other) = careful.another_route(&best, &closed) else {
            break;
        };
        closed.extend(
            end(&other)
                .tightest_hop(0, end(&best).tightest(0) + 1)
                .filter(|it| !closed.contains(it)),
        );
        if end(&other).is_better_than(end(&best), 0) {
            best = other;
        } else {
            break;
        }
    }
    let best: Inputs = end(&best).buttons.iter().copied().collect();
    let finishes = survey.end_of(start, &best, budget).is_finished();
    Some(if finishes {
        best
    } else {
        route.into_iter().collect()
    })
}

fn end(stages: &[Stage]) -> &Way {
    &stages[stages.len() - 1].way
}

impl Careful<'_> {
    fn havens(&self, start: &State, route: &[Buttons]) -> Vec<Haven> {
        Course::new(self.survey, start, route, self.budget).havens(&self.survey.rules)
    }

    fn worth_avoiding(&self) -> u32 {
        self.efforts
            .iter()
            .find(|(_, budget)| !budget.is_spent())
            .map_or(0, |(width, _)| *width)
    }

    /// The more has been spent, the less is asked of each.
    fn legs(&self) -> Legs<'_> {
        let Self {
            survey,
            budget,
            manner,
            ..
        } = *self;
        Legs {
            survey,
            budget,
            good_enough: self.worth_avoiding() + 6,
            manner,
        }
    }

    fn is_at(&self, stage: &Stage, haven: &Haven) -> bool {
        stage
            .haven
            .is_some_and(|it| it.is_like(haven, &self.survey.rules))
    }

    /// Goes on from the last of the `stages` to the last of the havens `ahead`, by any of the others.
    fn walk(
        &self,
        mut stages: Vec<Stage>,
        mut ahead: Vec<Haven>,
        closed: &[Hop],
        looks_round: bool,
    ) -> Option<Vec<Stage>> {
        let (first, mut has_skipped) = (stages.len(), false);
        while !ahead.is_empty() {
            let from = end(&stages);
            let Some((way, reached)) = self.legs().best(from, &ahead, closed) else {
                // The way on needed something that was lost by stopping here.
                (stages.len() > first && !self.budget.is_spent()).then(|| stages.pop())?;
                continue;
            };
            let mut next = vec![Stage {
                way,
                haven: Some(ahead[reached]),
            }];
            if looks_round {
                next = self.best_way_round(&stages, next, &ahead, closed);
            }
            let reached = ahead
                .iter()
                .position(|it| self.is_at(&next[next.len() - 1], it));
            ahead.drain(
                ..=reached
                    .filter(|_| !end(&next).state.is_finished())
                    .unwrap_or(ahead.len() - 1),
            );
            stages.extend(next);
            has_skipped =
                stages.len() > first + 1 && !has_skipped && self.skips_a_stop(&mut stages, closed);
        }
        Some(stages)
    }

    /// The haven before the last may be out of the way, or cost speed that was needed.
    fn skips_a_stop(&self, stages: &mut Vec<Stage>, closed: &[Hop]) -> bool {
        let [
            from,
            _,
            Stage {
                way,
                haven: Some(haven),
            },
        ] = &stages[stages.len() - 3..]
        else {
            return false;
        };
        let since = from.way.moments.len();
        let legs = Legs {
            budget: self.budget.at_most(LEVEL_EFFORT),
            ..self.legs()
        };
        if way.tightest(since) < self.worth_avoiding().min(WORTH_AVOIDING[1].0)
            && let Some((direct, _)) = legs.best(&from.way, &[*haven], closed)
            && direct.is_better_than(way, since)
        {
            let stage = Stage {
                way: direct,
                haven: Some(*haven),
            };
            stages.splice(stages.len() - 2.., [stage]);
            return true;
        }
        false
    }

    /// The stages that follow the `past`: the `best` so far, or a more forgiving way to somewhere `ahead`.
    fn best_way_round(
        &self,
        past: &[Stage],
        mut best: Vec<Stage>,
        ahead: &[Haven],
        closed: &[Hop],
    ) -> Vec<Stage> {
        let (here, mut closed) = (&past[past.len() - 1], closed.to_vec());
        let since = here.way.moments.len();
        if end(&best).tightest(since) < self.worth_avoiding()
            && let Some(other) = self.by_checkpoints(past, &best[best.len() - 1], ahead)
            && end(&other).is_better_than(end(&best), since)
        {
            best = other;
        }
        let mut hop = end(&best).tightest_hop(since, self.worth_avoiding());
        for _ in 0..MOST_DETOURS {
            let Some(tightest) = hop.filter(|it| !closed.contains(it)) else {
                break;
            };
            closed.push(tightest);
            let Some((inputs, reached)) = self.legs().any(&here.way.state, ahead, &closed) else {
                break;
            };
            let mut havens = self.havens(&here.way.state, &inputs);
            havens.retain(|it| !it.is_like(&ahead[reached], &self.survey.rules));
            havens.push(ahead[reached]);
            if havens
                .iter()
                .any(|haven| past.iter().any(|stage| self.is_at(stage, haven)))
            {
                break;
            }
            let Some(mut other) = self.walk(vec![here.clone()], havens, &closed, false) else {
                break;
            };
            other.remove(0);
            hop = end(&other).tightest_hop(since, self.worth_avoiding());

            // They are compared at the further of their two ends.
            let index = |stages: &[Stage]| {
                ahead
                    .iter()
                    .position(|it| self.is_at(&stages[stages.len() - 1], it))
            };
            let meeting = index(&best).max(index(&other)).unwrap_or(reached);
            let on = |stages: &Vec<Stage>| {
                let from = index(stages).map_or(meeting, |it| it + 1);
                self.walk(stages.clone(), ahead[from..=meeting].into(), &[], false)
            };
            if let (Some(ours), Some(theirs)) = (on(&best), on(&other))
                && end(&theirs).is_better_than(end(&ours), since)
            {
                best = other;
            }
        }
        best
    }

    /// The way from the `past` to where `next` ends, by the checkpoints that it has flown past.
    fn by_checkpoints(&self, past: &[Stage], next: &Stage, ahead: &[Haven]) -> Option<Vec<Stage>> {
        let (here, rules) = (&past[past.len() - 1], &self.survey.rules);
        let buttons = &next.way.buttons[here.way.buttons.len()..];
        let course = Course::new(self.survey, &here.way.state, buttons, self.budget);
        let passed = |index: usize| {
            let feet = rules.level.checkpoints[index];
            let distances = course
                .frames
                .iter()
                .map(|it| (it.core.player.feet - feet).abs())
                .enumerate();
            let (tick, distance) =
                distances.min_by(|a, b| a.1.y.total_cmp(&b.1.y).then(a.1.x.total_cmp(&b.1.x)))?;
            let spawn = rules.start_at_checkpoint(index as u16, course.frames[tick].core.pen);
            let haven = Haven::under(self.survey, &spawn)?;
            let is_known = past.iter().any(|it| self.is_at(it, &haven))
                || ahead.iter().any(|it| it.is_like(&haven, rules));
            (distance.y < IN_SIGHT.1 && distance.x < IN_SIGHT.0 && !is_known)
                .then_some((tick, haven))
        };
        let mut passed: Vec<_> = (0..rules.level.checkpoints.len())
            .filter_map(passed)
            .collect();
        passed.sort_by_key(|it| it.0);
        let havens = passed
            .iter()
            .map(|it| it.1)
            .chain([next.haven.filter(|_| !passed.is_empty())?]);
        Some(
            self.walk(vec![here.clone()], havens.collect(), &[], false)?
                .split_off(1),
        )
    }

    /// A whole route that makes none of the `closed` hops, and starts as `best` does if it can.
    fn another_route(&self, best: &[Stage], closed: &[Hop]) -> Option<Vec<Stage>> {
        let (start, budget) = (&best[0].way.state, self.efforts[2].1.at_most(LEVEL_EFFORT));
        let mut exploration = Exploration::new(self.survey, start, false);
        (exploration.graph.closed, exploration.graph.tiers) = (closed.into(), &TIERS[..2]);
        exploration.follow(&end(best).buttons.iter().copied().collect(), budget);
        exploration.run(Scope::Goal, budget);
        let mut havens = self.havens(start, &exploration.route?.1.iter().collect::<Vec<_>>());
        let is_shared = |(stage, haven): &(&Stage, &Haven)| {
            self.is_at(stage, haven) && !stage.way.makes_any(closed)
        };
        let shared = best[1..].iter().zip(&havens).take_while(is_shared).count();
        havens.drain(..shared);
        self.walk(best[..=shared].into(), havens, closed, true)
    }
}
