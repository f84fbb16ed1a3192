//! Many players of one skill, each with luck of their own, on all cores.

use rayon::prelude::*;

use super::Playtesters;
use super::dodging::Hazards;
use super::hands::{Hands, Skill};
use super::player::{Allowance, Attempt, Ending, Played, Player};
use super::policy::Policy;
use crate::search::budget::Budget;
use crate::sim::Inputs;

/// A player gives up after dying this often between two checkpoints; in practice, sooner.
const MOST_DEATHS: usize = 50;
const MOST_PRACTICE_DEATHS: usize = 12;
/// The budget is looked at after every so many players, so that it ends alike on any number of cores.
const BATCH: usize = 25;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Finding where the table is wrong.
    Practice,
    /// The same without the hazards that move, which is much quicker.
    QuietPractice,
    Test,
    /// They stop at their first death.
    CleanRuns,
    /// The same, with hands that all but do what is meant.
    SteadyRuns,
}

pub struct Group<'a> {
    pub testers: &'a Playtesters<'a>,
    pub skill: Skill,
    pub purpose: Purpose,
    /// Each round has other luck.
    pub round: usize,
}

impl Group<'_> {
    /// It gives fewer than `count` if the budget runs out, but never none.
    pub fn play(&self, count: usize, budget: Budget) -> Vec<Played> {
        let Playtesters {
            problem,
            start,
            seed,
            table,
            values,
            ..
        } = self.testers;
        let is_quiet = self.purpose == Purpose::QuietPractice;
        let hazards = Hazards {
            level: problem.rules.level,
            hurt_radii: problem.hurt_radii,
        };
        let player = Player {
            rules: if is_quiet {
                &table.rules
            } else {
                &problem.rules
            },
            policy: &Policy::new(table, values),
            hazards: (!is_quiet).then_some(&hazards),
            hands: &match self.purpose {
                Purpose::SteadyRuns => Hands::steady(),
                _ => Hands::of(self.skill),
            },
            most_deaths: match self.purpose {
                Purpose::Practice | Purpose::QuietPractice => MOST_PRACTICE_DEATHS,
                Purpose::Test => MOST_DEATHS,
                Purpose::CleanRuns | Purpose::SteadyRuns => 1,
            },
            keeps_strays: !matches!(self.purpose, Purpose::CleanRuns | Purpose::SteadyRuns),
        };

        let group = (self.round as u64) << 16 | (self.purpose as u64) << 8 | self.skill as u64;
        let mut luck = fastrand::Rng::with_seed(seed ^ group << 32);
        let seeds: Vec<_> = (0..count).map(|_| luck.u64(..)).collect();
        let mut all = Vec::new();
        for batch in seeds.chunks(BATCH) {
            let work_each = budget.left() / batch.len() as u64;
            let each = batch.par_iter().with_max_len(1);
            let played: Vec<_> = each
                .map(|seed| {
                    player.play(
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
            all.extend(played);
            if budget.is_spent() {
                break;
            }
        }
        all
    }

    /// The inputs of those who finish.
    pub fn finishes(&self, count: usize, budget: Budget) -> Vec<Inputs> {
        let all = attempts(self.play(count, budget)).into_iter();
        all.filter(|attempt| attempt.ending == Ending::Finished)
            .map(|attempt| attempt.inputs)
            .collect()
    }
}

pub fn attempts(played: Vec<Played>) -> Vec<Attempt> {
    played.into_iter().map(|played| played.attempt).collect()
}
