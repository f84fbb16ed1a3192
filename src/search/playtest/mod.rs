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
mod first_look;
mod floor;
mod group;
mod hands;
mod player;
mod policy;
mod practice;
mod recording;
mod report;
mod runs;
mod table;
mod values;
mod windows;

pub use hands::Skill;
pub use player::{Attempt, Ending};
pub use report::{
    DeadlyPlace, Difficulty, Grade, Moment, NoRating, Playtest, Results, format_deaths,
};

use std::ops::RangeInclusive;

use super::budget::Budget;
use super::packed::Packed;
use super::problem::Problem;
use crate::level::solids::ActiveMachines;
use crate::sim::{Inputs, State};
use blind::blind_take_offs;
use group::{Group, Purpose};
use policy::Policy;
use practice::{GROUND_ROUNDS, MOST_ROUNDS, Practice, Round, tolerance};
use recording::Recording;
use runs::{LEAST_RUNS, RunChooser, at_rank, clean_runs};
use table::Table;
use values::{Pace, ValueFunction};

/// The fewest and the most of each skill who play in the final test. More than the fewest play
/// while the standard error of their deaths is over this share of the [`tolerance`].
const TEST_PLAYERS: RangeInclusive<usize> = 100..=300;
const SAMPLING_SHARE: f64 = 0.15;
/// How many play in a round of practice.
const PRACTISING_PLAYERS: usize = 50;
/// How many play while the table is still rough, or when there will be no figure.
const FEW_PLAYERS: usize = 12;
/// So many more experts play, so that there are enough runs to choose the typical one from.
const EXTRA_EXPERTS: usize = 50;
/// How many try for a run with no death, to set a medal's time.
const MEDAL_PLAYERS: usize = 200;
/// The table is seeded with the route's state at every so many ticks.
const SEED_EVERY: usize = 4;
/// The nodes that the table has for each tick of the route. With a quarter fewer, a rating is a
/// second quicker, but the players miss safe ways and die more often.
const NODES_PER_TICK: usize = 44;
/// The same if most experts cannot finish with that many.
const MOST_NODES_PER_TICK: usize = 64;
/// A route that is shorter than this many ticks gets as many nodes as one of this length.
const SHORTEST_ROUTE: usize = 900;
/// With a larger share of players stuck in the end, the rest say little about the level.
const MOST_STUCK: f64 = 0.1;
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
    pub practice: Practice,
    /// The values of the best round so far.
    best_values: Option<ValueFunction>,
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
        let level = problem.rules.level;
        let pace = if level.is_a_chase() {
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
            practice: Practice::new(!level.pendulums.is_empty() || !level.erasers.is_empty()),
            best_values: None,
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
            round: self.practice.rounds.len(),
        }
    }

    /// One round: the table grows and is solved, and players try it out. After the last, they go
    /// back to the best.
    pub fn practise(&mut self, budget: Budget) -> Playtest {
        let (playtest, misjudged_share) = if self.practice.rounds.is_empty() {
            self.explore(budget)
        } else {
            self.table.refine(&self.misjudged, budget);
            self.try_table(PRACTISING_PLAYERS, budget)
        };
        let round = Round::of(&playtest, misjudged_share);
        self.practice.rounds.push(round);
        if self.practice.rounds_since_best() == Some(0) {
            self.best_values = Some(self.values.clone());
        }
        if self.practice.is_over()
            && let Some(best) = self.best_values.take()
        {
            self.table.unlink_from(best.node_count());
            self.values = best;
        }
        playtest
    }

    /// The first round, in which the table grows breadth first.
    fn explore(&mut self, budget: Budget) -> (Playtest, f64) {
        self.table
            .explore_to(NODES_PER_TICK * self.route_ticks, budget);
        let (playtest, misjudged_share) = self.try_table(FEW_PLAYERS, budget);
        if playtest.do_most_experts_finish() {
            return (playtest, misjudged_share);
        }
        self.table
            .explore_to(MOST_NODES_PER_TICK * self.route_ticks, budget);
        self.try_table(FEW_PLAYERS, budget)
    }

    /// Solves the table, has `count` of each skill play by it, and keeps the states that it
    /// misjudged. Also gives what share of their choices those were.
    fn try_table(&mut self, count: usize, budget: Budget) -> (Playtest, f64) {
        self.solve(budget);
        let purpose = if self.practice.rounds.len() < GROUND_ROUNDS {
            Purpose::PracticeWithoutHazards
        } else {
            Purpose::Practice
        };
        // Each skill finds errors in the table that the others do not.
        let mut games = Skill::ALL.map(|skill| self.group(skill, purpose).play(count, budget));
        let decisions: usize = games.iter().map(|games| games.decisions).sum();
        self.misjudged.clear();
        for games in &mut games {
            self.misjudged.append(&mut games.misjudged);
        }
        let attempts = games.map(|games| games.attempts);
        let playtest = Playtest::new(attempts, Err(NoRating::StillLearning));
        (playtest, self.misjudged.len() as f64 / decisions as f64)
    }

    /// Plays every skill. Also gives the run that the windows are of: `given`, or else a typical
    /// one.
    pub fn test(&self, given: Option<&Inputs>, budget: Budget) -> (Playtest, Option<Inputs>) {
        let is_enough = |attempts: &[Attempt]| {
            let results = Results::of(attempts);
            attempts.len() >= *TEST_PLAYERS.start()
                && results.error <= SAMPLING_SHARE * tolerance(results.mean_deaths)
        };
        let most = if self.practice.is_settled() {
            *TEST_PLAYERS.end()
        } else {
            FEW_PLAYERS
        };
        let attempts = Skill::ALL.map(|skill| {
            let group = self.group(skill, Purpose::Test);
            group.play_until(most, is_enough, budget).attempts
        });
        let mut playtest = Playtest::new(attempts, Err(NoRating::TooHard));
        if let Some(reason) = self.reason_for_no_rating(&playtest, budget) {
            playtest.rating = Err(reason);
            return (playtest, None);
        }
        let policy = Policy::new(&self.table, &self.values);
        let run = given
            .cloned()
            .or_else(|| self.typical_run(&playtest, &policy, budget));
        let Some(run) = run else {
            return (playtest, None);
        };
        let recording = Recording::new(&self.problem.rules, self.start, &run, budget);
        playtest.rating = Ok(Difficulty {
            moments: recording.moments(&policy, budget),
            results: Skill::ALL.map(|skill| playtest.results(skill)),
            blind: blind_take_offs(&self.table.rules, &recording, budget),
        });
        if budget.is_cancelled() {
            // Some moments may be missing.
            playtest.rating = Err(NoRating::OutOfBudget);
        }
        (playtest, Some(run))
    }

    fn reason_for_no_rating(&self, playtest: &Playtest, budget: Budget) -> Option<NoRating> {
        if budget.is_spent() {
            Some(NoRating::OutOfBudget)
        } else if playtest.stuck_share() > MOST_STUCK {
            playtest.stuck_place().map(NoRating::Stuck)
        } else if !playtest.do_most_experts_finish() {
            Some(NoRating::TooHard)
        } else if !self.practice.is_settled() || playtest.do_experts_die_more_than_novices() {
            Some(NoRating::Unsettled)
        } else {
            None
        }
    }

    /// An expert's run with no death, to measure the windows of.
    fn typical_run(&self, playtest: &Playtest, policy: &Policy, budget: Budget) -> Option<Inputs> {
        let mut runs = clean_runs(&playtest.attempts[Skill::Expert as usize]);
        let more = self.group(Skill::Expert, Purpose::CleanRuns);
        runs.extend(clean_runs(&more.play(EXTRA_EXPERTS, budget).attempts));
        if runs.len() < LEAST_RUNS {
            let steady = self.group(Skill::Expert, Purpose::SteadyRuns);
            runs.extend(clean_runs(&steady.play(3 * LEAST_RUNS, budget).attempts));
        }
        let chooser = RunChooser {
            rules: &self.problem.rules,
            start: self.start,
            policy,
            budget,
        };
        chooser.choose(runs)
    }

    /// A regular's usual run with no death.
    pub fn steady_run(&self, budget: Budget) -> Option<Inputs> {
        self.run_at_rank(Skill::Regular, 0.5, budget)
    }

    /// A good run by an expert: a careful one or, if it is quicker, one who has watched `par` and
    /// is racing the clock.
    pub fn gold_run(mut self, par: &Inputs, budget: Budget) -> Option<Inputs> {
        if self.practice.is_hopeless() {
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
            let games = group.play(2 * PRACTISING_PLAYERS, budget);
            self.table.refine(&games.misjudged, budget);
            self.solve(budget);
        }
        let racing = self.run_at_rank(Skill::Expert, GOLD_RANK, budget);
        careful.into_iter().chain(racing).min_by_key(Inputs::ticks)
    }

    /// Of that skill's runs with no death, the one that this `share` of them are quicker than.
    fn run_at_rank(&self, skill: Skill, share: f64, budget: Budget) -> Option<Inputs> {
        let group = self.group(skill, Purpose::CleanRuns);
        let mut runs = clean_runs(&group.play(MEDAL_PLAYERS, budget).attempts);
        runs.sort_by_key(Inputs::ticks);
        at_rank(runs, share)
    }
}
