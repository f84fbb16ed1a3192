//! How will the level play for a person? Simulated players learn it, and then really play it.
//!
//! The `table` records where each move leads, and `values` says what each place is worth. A
//! `player` follows that `policy` with imperfect `hands`. Wherever practice shows the table to be
//! wrong it is refined, until the results settle. The table only advises: its errors make worse
//! players, never a false finish.

mod backward;
mod blind;
mod cell;
mod dodging;
mod floor;
mod group;
mod hands;
mod player;
mod policy;
mod report;
mod table;
mod values;
mod windows;

pub use hands::Skill;
pub use player::{Attempt, Ending};
pub use report::{
    DeadlyPlace, Difficulty, Grade, Moment, NoRating, Playtest, Results, format_deaths,
};

use rayon::prelude::*;

use super::budget::Budget;
use super::packed::Packed;
use super::problem::Problem;
use crate::level::solids::ActiveMachines;
use crate::sim::{Inputs, State};
use group::{Group, Purpose};
use policy::Policy;
use table::Table;
use values::{Pace, ValueFunction};
use windows::Recording;

/// How many of each skill play in the final test.
const PLAYERS: usize = 200;
/// How many play in a round of practice.
const PRACTISING_PLAYERS: usize = 50;
/// How many play while the table is still rough, and to see whether a full test is worth it.
const FEW_PLAYERS: usize = 12;
/// In the first round, each skill gets the work of only this many ticks, for a quick picture.
const FIRST_LOOK_TICKS: u64 = 300_000;
/// The table is seeded with the route's state at every so many ticks.
const SEED_EVERY: usize = 4;
/// The nodes that are explored before each of the first rounds, for each tick of the route.
const EXPLORED_PER_TICK: [usize; 2] = [4, 40];
/// A route that is shorter than this many ticks gets as many nodes as one of this length.
const SHORTEST_ROUTE: usize = 700;
/// After the first round and until this many have been played, pendulums and erasers are left out,
/// while the players learn the ground.
const GROUND_ROUNDS: usize = 3;
/// The fewest and the most rounds of practice.
const LEAST_ROUNDS: usize = 4;
const MOST_ROUNDS: usize = 14;
/// Practice goes on while the table misjudges at least this share of the states where players
/// choose. On ropes it may never do better, so this is not required of the last round.
const MOST_MISJUDGED: f64 = 0.125;
/// The results have settled when fewer than this share of the players get stuck, and they die about
/// as often as in the round before.
const MOST_STUCK_IN_PRACTICE: f64 = 0.02;
/// Practice is given up if, after this many rounds, less than this share of the experts finish.
const ROUNDS_TO_FINISH_IN: usize = 6;
const LEAST_FINISHED: f64 = 0.3;
/// With a larger share of players stuck in the end, the rest say little about the level.
const MOST_STUCK: f64 = 0.1;
/// If the final test suggests an error in the table, that is refined and the test repeated, up to
/// this often.
const MOST_RETESTS: usize = 3;
/// Windows are measured on this many runs, and the one with the median tightest window is given.
const MEASURED_RUNS: usize = 15;
/// For the gold run, an expert practises racing the clock for this many rounds.
const RACING_ROUNDS: usize = 3;
/// This share of the expert's runs are quicker than the gold one.
const GOLD_RANK: f64 = 0.1;

pub struct Playtesters<'a> {
    problem: &'a Problem<'a>,
    start: &'a State,
    seed: u64,
    table: Table<'a>,
    values: ValueFunction,
    route_ticks: usize,
    /// The states of the last round that the table was wrong about.
    misjudged: Vec<Packed>,
    /// The mean deaths in each round of practice.
    deaths_by_round: Vec<f64>,
    is_settled: bool,
    /// Whether the experts have had practice enough, and still hardly any finish.
    is_hopeless: bool,
}

impl<'a> Playtesters<'a> {
    /// `route` is any that reaches the goal.
    pub fn new(
        problem: &'a Problem<'a>,
        start: &'a State,
        route: &Inputs,
        seed: u64,
        budget: Budget,
    ) -> Self {
        let pace = if problem.rules.level.is_a_chase() {
            Pace::Hurried
        } else {
            Pace::Careful
        };
        let mut testers = Self {
            problem,
            start,
            seed,
            table: Table::new(
                problem.rules.with_clockwork(ActiveMachines::Platforms),
                start,
            ),
            values: ValueFunction::new(Skill::Novice, pace),
            route_ticks: (route.ticks() as usize).max(SHORTEST_ROUTE),
            misjudged: Vec::new(),
            deaths_by_round: Vec::new(),
            is_settled: false,
            is_hopeless: false,
        };
        testers.add_route(route, budget);
        testers
    }

    /// Adds the states along a route to the table.
    fn add_route(&mut self, route: &Inputs, budget: Budget) {
        let recording = Recording::new(&self.problem.rules, self.start, route, budget);
        let states = recording.states.into_iter().step_by(SEED_EVERY);
        let alive: Vec<_> = states.filter(|state| state.core.is_alive()).collect();
        self.table.add_states(&alive, budget);
    }

    fn solve(&mut self, budget: Budget) {
        self.table.link();
        self.values.solve(&self.table, budget);
    }

    fn group(&self, skill: Skill, purpose: Purpose) -> Group<'_> {
        Group {
            problem: self.problem,
            start: self.start,
            seed: self.seed,
            table: &self.table,
            values: &self.values,
            skill,
            purpose,
            round: self.deaths_by_round.len(),
        }
    }

    /// Whether the last round was played with the level's pendulums and erasers, if it has any.
    pub fn has_met_the_hazards(&self) -> bool {
        let level = self.problem.rules.level;
        self.deaths_by_round.len() > GROUND_ROUNDS
            || (level.pendulums.is_empty() && level.erasers.is_empty())
    }

    pub fn is_done(&self, budget: Budget) -> bool {
        self.is_settled
            || self.is_hopeless
            || self.deaths_by_round.len() >= MOST_ROUNDS
            || budget.is_spent()
    }

    /// One round: the table grows and is solved, and players try it out.
    pub fn practise(&mut self, budget: Budget) -> Playtest {
        let round = self.deaths_by_round.len();
        match EXPLORED_PER_TICK.get(round) {
            Some(per_tick) => self.table.explore(per_tick * self.route_ticks, budget),
            None => self.table.refine(&self.misjudged, budget),
        }
        self.solve(budget);

        // Each skill finds errors in the table that the others do not. The first round is only for
        // a quick picture, which has to show what the hazards do.
        let count = if round < EXPLORED_PER_TICK.len() {
            FEW_PLAYERS
        } else {
            PRACTISING_PLAYERS
        };
        let purpose = if (1..GROUND_ROUNDS).contains(&round) {
            Purpose::PracticeWithoutHazards
        } else {
            Purpose::Practice
        };
        let ticks_each = if round == 0 {
            FIRST_LOOK_TICKS
        } else {
            u64::MAX
        };
        let (playtest, decisions) = self.play_all(purpose, count, ticks_each, budget);

        let results = Results::of(&playtest.attempts.concat());
        let deaths = results.mean_deaths;
        // 15% and a tenth of a death, beyond two standard errors of luck.
        let tolerance = 0.15 * deaths + 0.1 + 2.0 * results.error;
        let is_as_before = self
            .deaths_by_round
            .last()
            .is_some_and(|before| (before - deaths).abs() <= tolerance);
        self.deaths_by_round.push(deaths);
        let has_more_to_learn = self.misjudged.len() as f64 >= MOST_MISJUDGED * decisions as f64
            && self.deaths_by_round.len() < MOST_ROUNDS;
        self.is_settled = self.deaths_by_round.len() >= LEAST_ROUNDS
            && is_as_before
            && playtest.stuck_share() < MOST_STUCK_IN_PRACTICE
            && !has_more_to_learn;
        let experts = Results::of(&playtest.attempts[Skill::Expert as usize]);
        self.is_hopeless = self.deaths_by_round.len() >= ROUNDS_TO_FINISH_IN
            && experts.finished_share < LEAST_FINISHED;
        playtest
    }

    /// Has `count` of each skill play, and keeps the states that the table misjudged. Also gives
    /// how many moves they chose.
    fn play_all(
        &mut self,
        purpose: Purpose,
        count: usize,
        ticks_each: u64,
        budget: Budget,
    ) -> (Playtest, usize) {
        let mut played = Skill::ALL.map(|skill| {
            self.group(skill, purpose)
                .play(count, budget.at_most(ticks_each))
        });
        let mut decisions = 0;
        self.misjudged.clear();
        for player in played.iter_mut().flatten() {
            decisions += player.decisions;
            self.misjudged.append(&mut player.misjudged);
        }
        let playtest = Playtest::new(played.map(group::attempts), Err(NoRating::StillLearning));
        (playtest, decisions)
    }

    /// The table's errors only ever add deaths, so of several tests the one with the fewest is
    /// kept.
    fn best_test(&mut self, budget: Budget) -> Playtest {
        let (mut best, _) = self.play_all(Purpose::Test, PLAYERS, u64::MAX, budget);
        for _ in 0..MOST_RETESTS {
            if !best.has_deaths_regardless_of_skill() || budget.is_spent() {
                break;
            }
            self.table.refine(&self.misjudged, budget);
            self.solve(budget);
            let (retest, _) = self.play_all(Purpose::Test, PLAYERS, u64::MAX, budget);
            if retest.mean_deaths() < best.mean_deaths() && retest.stuck_share() <= MOST_STUCK {
                best = retest;
            }
        }
        best
    }

    /// Plays every skill. Also gives the run that the windows are of: `given`, or else a typical
    /// one.
    pub fn test(&mut self, given: Option<&Inputs>, budget: Budget) -> (Playtest, Option<Inputs>) {
        // Players who give up are the most work, so try a few before playing them all.
        let can_finish = |playtest: &Playtest| {
            Results::of(&playtest.attempts[Skill::Expert as usize]).finished_share >= 0.5
        };
        let (mut playtest, _) = self.play_all(Purpose::Test, FEW_PLAYERS, u64::MAX, budget);
        let is_worth_it = self.is_settled && can_finish(&playtest);
        if is_worth_it {
            playtest = self.best_test(budget);
        }
        playtest.rating = Err(NoRating::TooHard);

        let mut run = None;
        if budget.is_spent() {
            playtest.rating = Err(NoRating::OutOfBudget);
        } else if playtest.stuck_share() > MOST_STUCK
            && let Some(at) = playtest.stuck_place()
        {
            playtest.rating = Err(NoRating::Stuck(at));
        } else if !can_finish(&playtest) {
            playtest.rating = Err(NoRating::TooHard);
        } else if !is_worth_it {
            playtest.rating = Err(NoRating::Unsettled);
        } else if let Some((inputs, moments)) = self.typical_run(given, budget) {
            let recording = Recording::new(&self.problem.rules, self.start, &inputs, budget);
            playtest.rating = Ok(Difficulty {
                moments,
                results: playtest
                    .attempts
                    .each_ref()
                    .map(|attempts| Results::of(attempts)),
                blind: blind::blind_take_offs(&self.table.rules, &recording, budget),
            });
            run = Some(inputs);
        }
        (playtest, run)
    }

    /// A run with no death, and its moments.
    fn typical_run(&self, given: Option<&Inputs>, budget: Budget) -> Option<(Inputs, Vec<Moment>)> {
        let mut runs = Vec::from_iter(given.cloned());
        for purpose in [Purpose::CleanRuns, Purpose::SteadyRuns] {
            if given.is_none() && runs.len() < MEASURED_RUNS {
                runs.extend(
                    self.group(Skill::Expert, purpose)
                        .finishes(3 * MEASURED_RUNS, budget),
                );
            }
        }
        // The runs of middling length: neither lucky nor hesitant.
        runs.sort_by_key(Inputs::ticks);
        runs.drain(..runs.len().saturating_sub(MEASURED_RUNS) / 2);
        runs.truncate(MEASURED_RUNS);

        let policy = Policy::new(&self.table, &self.values);
        let measure = |run: Inputs| {
            let moments = Recording::new(&self.problem.rules, self.start, &run, budget)
                .moments(&policy, budget);
            (run, moments)
        };
        let mut measured: Vec<_> = runs.into_par_iter().map(measure).collect();
        measured.sort_by_key(|(run, moments)| {
            let tightest = moments.iter().map(Moment::window).min();
            (tightest.unwrap_or(u32::MAX), run.ticks())
        });
        at_rank(measured, 0.5).filter(|_| !budget.is_cancelled())
    }

    /// A regular's usual run with no death.
    pub fn steady_run(&self, budget: Budget) -> Option<Inputs> {
        self.run_at_rank(Skill::Regular, 0.5, budget)
    }

    /// A good run by an expert: a careful one or, if it is quicker, one who has watched `par` and
    /// is racing the clock.
    pub fn gold_run(mut self, par: &Inputs, budget: Budget) -> Option<Inputs> {
        if self.is_hopeless {
            return None;
        }
        let careful = self.run_at_rank(Skill::Expert, GOLD_RANK, budget);
        self.add_route(par, budget);
        self.values = ValueFunction::new(Skill::Expert, Pace::Hurried);
        self.solve(budget);
        for round in 0..RACING_ROUNDS {
            let group = Group {
                round: MOST_ROUNDS + round,
                ..self.group(Skill::Expert, Purpose::PracticeWithoutHazards)
            };
            let played = group.play(2 * PRACTISING_PLAYERS, budget);
            let misjudged: Vec<_> = played
                .into_iter()
                .flat_map(|played| played.misjudged)
                .collect();
            self.table.refine(&misjudged, budget);
            self.solve(budget);
        }
        let racing = self.run_at_rank(Skill::Expert, GOLD_RANK, budget);
        careful.into_iter().chain(racing).min_by_key(Inputs::ticks)
    }

    /// Of that skill's runs with no death, the one that this `share` of them are quicker than.
    fn run_at_rank(&self, skill: Skill, share: f64, budget: Budget) -> Option<Inputs> {
        let mut runs = self
            .group(skill, Purpose::CleanRuns)
            .finishes(PLAYERS, budget);
        runs.sort_by_key(Inputs::ticks);
        at_rank(runs, share)
    }
}

/// The one that this `share` of the others come before.
fn at_rank<T>(sorted: Vec<T>, share: f64) -> Option<T> {
    let index = (sorted.len() as f64 * share) as usize;
    sorted.into_iter().nth(index)
}
