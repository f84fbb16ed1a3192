//! Many players of one skill, each with luck of their own, on all cores.

use rayon::prelude::*;

use super::dodging::Hazards;
use super::hands::{Hands, Skill};
use super::player::{Allowance, Attempt, Bot};
use super::policy::Policy;
use super::table::Table;
use super::values::ValueFunction;
use crate::search::budget::Budget;
use crate::search::packed::Packed;
use crate::search::problem::Problem;
use crate::sim::State;

/// A player gives up after dying this often between two checkpoints; in practice, sooner.
const MOST_DEATHS: usize = 50;
const MOST_PRACTICE_DEATHS: usize = 12;
/// The budget is looked at after every so many players, so that it ends alike on any number of
/// cores.
const BATCH: usize = 25;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Finding where the table is wrong.
    Practice,
    /// The same without the hazards that move, which is much quicker.
    PracticeWithoutHazards,
    Test,
    /// Collecting runs with no death: each player stops at their first.
    CleanRuns,
    /// The same, with almost no error in their timing.
    SteadyRuns,
}

pub struct Group<'a> {
    pub problem: &'a Problem<'a>,
    pub start: &'a State,
    pub seed: u64,
    pub table: &'a Table<'a>,
    pub values: &'a ValueFunction,
    pub skill: Skill,
    pub purpose: Purpose,
    /// Goes into the seed, so that each round has different luck.
    pub round: usize,
}

/// What came of a group's play.
#[derive(Default)]
pub struct Games {
    pub attempts: Vec<Attempt>,
    /// In practice, the states that the table was wrong about.
    pub misjudged: Vec<Packed>,
    /// How many moves were chosen in all.
    pub decisions: usize,
}

impl Group<'_> {
    /// It gives fewer than `count` if the budget runs out, but never none.
    pub fn play(&self, count: usize, budget: Budget) -> Games {
        self.play_until(count, |_| false, budget)
    }

    /// The same, but it also stops once the attempts so far are enough.
    pub fn play_until(
        &self,
        count: usize,
        is_enough: impl Fn(&[Attempt]) -> bool,
        budget: Budget,
    ) -> Games {
        let Self {
            problem,
            start,
            seed,
            table,
            values,
            ..
        } = *self;
        let skips_hazards = self.purpose == Purpose::PracticeWithoutHazards;
        let hazards = Hazards {
            level: problem.rules.level,
            hurt_radii: problem.hurt_radii,
        };
        let bot = Bot {
            rules: if skips_hazards {
                &table.rules
            } else {
                &problem.rules
            },
            policy: &Policy::new(table, values),
            hazards: (!skips_hazards).then_some(&hazards),
            hands: &match self.purpose {
                Purpose::SteadyRuns => Hands::steady(),
                _ => Hands::of(self.skill),
            },
            most_deaths: match self.purpose {
                Purpose::Practice | Purpose::PracticeWithoutHazards => MOST_PRACTICE_DEATHS,
                Purpose::Test => MOST_DEATHS,
                Purpose::CleanRuns | Purpose::SteadyRuns => 1,
            },
            keeps_misjudged: matches!(
                self.purpose,
                Purpose::Practice | Purpose::PracticeWithoutHazards
            ),
        };

        let group = (self.round as u64) << 16 | (self.purpose as u64) << 8 | self.skill as u64;
        let mut luck = fastrand::Rng::with_seed(seed ^ group << 32);
        let seeds: Vec<_> = (0..count).map(|_| luck.u64(..)).collect();
        let mut games = Games::default();
        for batch in seeds.chunks(BATCH) {
            let work_each = budget.left() / batch.len() as u64;
            let each = batch.par_iter().with_max_len(1);
            let played: Vec<_> = each
                .map(|seed| {
                    bot.play(
                        start,
                        *seed,
                        Allowance {
                            budget,
                            work: work_each,
                        },
                    )
                })
                .collect();
            budget.charge(played.iter().map(|played| played.work).sum());
            if played.iter().any(|played| played.work >= work_each) {
                // That player was stopped short, so nothing may be concluded from the group.
                budget.charge(budget.left());
            }
            for played in played {
                games.attempts.push(played.attempt);
                games.misjudged.extend(played.misjudged);
                games.decisions += played.decisions;
            }
            if budget.is_spent() || is_enough(&games.attempts) {
                break;
            }
        }
        games
    }
}
