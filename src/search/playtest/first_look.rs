//! A rough map of deaths, for an author who is waiting.
//!
//! A table that can be made in a moment is too thin to get anyone through a level: players who began
//! at the start would all fail at its first hard jump, and say nothing of the rest. So each one
//! follows the route to a place of their own, and plays one life from there.

use super::Playtesters;
use super::group::{Group, Purpose};
use super::hands::Skill;
use super::player::Attempt;
use super::recording::Recording;
use super::report::{NoRating, Playtest};
use crate::search::budget::Budget;
use crate::sim::Inputs;

/// The nodes that the table has for each tick of the route. Twice as many take twice as long, and
/// make the map hardly any truer.
const NODES_PER_TICK: usize = 2;
const NOVICES: usize = 200;
/// Each gets the work of this many ticks, which is enough to play for about a quarter of a minute.
const TICKS_EACH: u64 = 4500;

impl Playtesters<'_> {
    /// Only novices play. It changes no later result.
    pub fn first_look(&mut self, route: &Inputs, budget: Budget) -> Playtest {
        self.table
            .explore_to(NODES_PER_TICK * self.route_ticks, budget);
        self.solve(budget);

        let route = Recording::new(&self.problem.rules, self.start, route, budget);
        let can_take_over =
            |tick: &usize| *tick == 0 || route.states[*tick].player().footing().is_some();
        let ticks: Vec<_> = (0..route.states.len()).filter(can_take_over).collect();
        let mut luck = fastrand::Rng::with_seed(self.seed);
        let mut novices = Vec::new();
        for player in 0..NOVICES {
            let tick = ticks[luck.usize(..ticks.len())];
            novices.push(self.take_over(&route, tick, player, budget));
        }
        let attempts = [novices, Vec::new(), Vec::new()];
        Playtest::new(attempts, Err(NoRating::StillLearning))
    }

    /// One life, from that tick of the route on. Its inputs begin with the route's, so that it can
    /// be replayed from the start like any other attempt.
    fn take_over(&self, route: &Recording, tick: usize, player: usize, budget: Budget) -> Attempt {
        let group = Group {
            start: &route.states[tick].unpacked(),
            round: player,
            ..self.group(Skill::Novice, Purpose::CleanRuns)
        };
        let attempt = group.play(1, budget.at_most(TICKS_EACH)).attempts.remove(0);
        let way_there = route.buttons[..tick].iter().copied();
        Attempt {
            inputs: way_there.chain(attempt.inputs.iter()).collect(),
            ..attempt
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::problem::Problem;
    use crate::search::{CancelToken, Listener};
    use crate::{Level, Profile, Search, Simulation};

    #[test]
    fn it_finds_deaths_all_along_a_level_and_each_can_be_replayed() {
        let floor = "######.....".repeat(30) + "####";
        let air = ".".repeat(floor.len() - 2);
        let level = Level::parse("", &format!("map = '''\nP{air}G\n{floor}'''")).unwrap();
        let profile = Profile::default();
        let rules = Simulation::new(&level, &profile);
        let route = Search::default().run(&rules).route.unwrap();
        let token = CancelToken::default();
        let budget = Budget::new(&token, u64::MAX);
        let problem = Problem::new(&rules, budget);
        let start = rules.start();
        let playtest =
            Playtesters::new(&problem, &start, &route, 0, budget).first_look(&route, budget);

        let mut has_deaths_by_quarter = [false; 4];
        for attempt in playtest.attempts.iter().flatten() {
            let mut state = rules.start();
            let mut replayed = Vec::new();
            for held in attempt.inputs.iter() {
                if rules.step(&mut state, held).contains(crate::Event::Die) {
                    replayed.push(state.feet().x);
                }
            }
            let deaths: Vec<_> = attempt.deaths.iter().map(|death| death.feet.x).collect();
            assert_eq!(replayed, deaths);
            for x in deaths {
                has_deaths_by_quarter[(4 * x as usize / floor.len()).min(3)] = true;
            }
        }
        assert_eq!(has_deaths_by_quarter, [true; 4]);
    }

    /// The editor has a first look and `check` has none, and they must agree.
    #[test]
    fn it_changes_no_later_result() {
        let level = Level::parse("", "map = '''\nP.............G\n####......#####'''").unwrap();
        let profile = Profile::default();
        let rules = Simulation::new(&level, &profile);
        let search = Search::default().with_difficulty();
        let token = CancelToken::default();
        let listener = Listener {
            tell: Some(&|_, _| {}),
            ..Listener::waiting(&token)
        };
        let watched = search.run_for(&rules, &rules.start(), &listener);
        let unwatched = search.run(&rules);
        let [a, b] = [watched, unwatched].map(|found| format!("{:?}", found.difficulty().unwrap()));
        assert_eq!(a, b);
    }
}
