//! What happened to the players, in figures.

use std::collections::BTreeMap;

use super::hands::Skill;
use super::player::{Attempt, Death, Ending};
use crate::analysis::death::Cause;
use crate::geometry::{Point, Vector};
use crate::level::tiles::cell_at;
use crate::tick::seconds;

/// Deaths within this many tiles of one another, from one cause, are at one place.
const PLACE_RADIUS: f64 = 3.0;

/// What came of a playtest, so far or in the end.
#[derive(Clone, Debug)]
pub struct Playtest {
    /// For each skill.
    pub attempts: [Vec<Attempt>; 3],
    /// The novices' deaths, the worst place first.
    pub places: Vec<DeadlyPlace>,
    pub rating: Result<Difficulty, NoRating>,
}

/// How a level went for simulated players. `docs/playtesters.md` says how they play.
#[derive(Clone, Debug)]
pub struct Difficulty {
    pub(crate) moments: Vec<Moment>,
    pub(crate) results: [Results; 3],
    pub(crate) blind: Vec<Point>,
}

/// A press of jump whose timing matters.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub(crate) tick: u32,
    pub(crate) feet: Point,
    pub(crate) window: u32,
}

/// Of all the players of one skill.
#[derive(Clone, Copy, Debug)]
pub struct Results {
    pub players: usize,
    pub mean_deaths: f64,
    /// The standard error of that mean.
    pub error: f64,
    /// The 10th and 90th percentiles of a player's deaths.
    pub usual_deaths: [usize; 2],
    pub finished_share: f64,
    /// Of those who finish, deaths included.
    pub median_ticks: Option<u32>,
}

/// Why there is no figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoRating {
    StillLearning,
    OutOfBudget,
    /// More practice kept changing the result, or left the experts worse than the novices.
    Unsettled,
    /// Players come to here, and neither get further nor die.
    Stuck(Point),
    /// Even the experts give up.
    TooHard,
}

/// Where players die of one cause.
#[derive(Clone, Copy, Debug)]
pub struct DeadlyPlace {
    pub at: Point,
    pub cause: Cause,
    /// The mean, for each player.
    pub deaths: f64,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Grade {
    Easy,
    Fair,
    Tight,
    Hard,
    Brutal,
}

impl Grade {
    pub fn name(self) -> &'static str {
        ["easy", "fair", "tight", "hard", "brutal"][self as usize]
    }
}

impl Playtest {
    pub fn new(attempts: [Vec<Attempt>; 3], rating: Result<Difficulty, NoRating>) -> Self {
        Self {
            places: deadly_places(&attempts[Skill::Novice as usize]),
            attempts,
            rating,
        }
    }

    /// Those where at least one novice in fifty dies.
    pub fn worst_places(&self) -> impl Iterator<Item = DeadlyPlace> {
        self.places
            .iter()
            .copied()
            .take_while(|place| place.deaths >= 0.02)
    }

    pub fn results(&self, skill: Skill) -> Results {
        Results::of(&self.attempts[skill as usize])
    }

    pub fn do_most_experts_finish(&self) -> bool {
        self.results(Skill::Expert).finished_share >= 0.5
    }

    /// Whether they do so by more than luck would explain. It is then bad advice that kills them,
    /// and not the level.
    pub fn do_experts_die_more_than_novices(&self) -> bool {
        let novices = self.results(Skill::Novice);
        let experts = self.results(Skill::Expert);
        let luck = 2.0 * libm::hypot(novices.error, experts.error);
        experts.mean_deaths > novices.mean_deaths + luck
    }

    fn stuck_places(&self) -> impl Iterator<Item = Point> {
        self.attempts
            .iter()
            .flatten()
            .filter_map(|attempt| match attempt.ending {
                Ending::Stuck(at) => Some(at),
                Ending::Finished | Ending::GaveUp => None,
            })
    }

    pub fn stuck_share(&self) -> f64 {
        self.stuck_places().count() as f64 / self.attempts.iter().flatten().count() as f64
    }

    /// The middle one, from left to right.
    pub fn stuck_place(&self) -> Option<Point> {
        let mut places: Vec<_> = self.stuck_places().collect();
        places.sort_by(|a, b| a.x.total_cmp(&b.x));
        places.get(places.len() / 2).copied()
    }
}

impl NoRating {
    pub fn code(self) -> &'static str {
        match self {
            Self::StillLearning | Self::OutOfBudget => "out_of_budget",
            Self::Unsettled => "unsettled",
            Self::Stuck(_) => "stuck",
            Self::TooHard => "too_hard",
        }
    }

    pub fn reason(self) -> String {
        match self {
            Self::StillLearning => "the players are still learning the level".into(),
            Self::OutOfBudget => {
                "the budget ran out before the players had learnt the level".into()
            }
            Self::Unsettled => "the players' results had not settled".into(),
            Self::Stuck(at) => format!("the players get stuck near {:.0}, {:.0}", at.x, at.y),
            Self::TooHard => "most of the simulated experts give up".into(),
        }
    }
}

impl Results {
    pub fn of(attempts: &[Attempt]) -> Self {
        let players = attempts.len();
        let mut deaths: Vec<_> = attempts
            .iter()
            .map(|attempt| attempt.deaths.len())
            .collect();
        deaths.sort_unstable();
        let mean_deaths = deaths.iter().sum::<usize>() as f64 / players as f64;
        let squares: f64 = deaths
            .iter()
            .map(|count| (*count as f64 - mean_deaths).powi(2))
            .sum();

        let finished = attempts
            .iter()
            .filter(|attempt| attempt.ending == Ending::Finished);
        let mut times: Vec<_> = finished.map(|attempt| attempt.inputs.ticks()).collect();
        times.sort_unstable();
        Self {
            players,
            mean_deaths,
            error: squares.sqrt() / players as f64,
            usual_deaths: [deaths[players / 10], deaths[players - 1 - players / 10]],
            finished_share: times.len() as f64 / players as f64,
            median_ticks: times.get(times.len() / 2).copied(),
        }
    }
}

/// The worst first.
fn deadly_places(attempts: &[Attempt]) -> Vec<DeadlyPlace> {
    let mut by_tile = BTreeMap::<_, (Vector, usize)>::new();
    for &Death { feet, cause } in attempts.iter().flat_map(|attempt| &attempt.deaths) {
        let (sum, count) = by_tile.entry((cause, cell_at(feet))).or_default();
        *sum += feet.coords;
        *count += 1;
    }
    let mut tiles: Vec<_> = by_tile
        .into_iter()
        .map(|((cause, _), (sum, count))| DeadlyPlace {
            at: Point::from(sum / count as f64),
            cause,
            deaths: count as f64 / attempts.len() as f64,
        })
        .collect();
    tiles.sort_by(|a, b| b.deaths.total_cmp(&a.deaths));

    // Each tile joins the first worse one that is near.
    let mut places = Vec::<DeadlyPlace>::new();
    for tile in tiles {
        let is_near = |place: &&mut DeadlyPlace| {
            place.cause == tile.cause && (place.at - tile.at).norm() <= PLACE_RADIUS
        };
        match places.iter_mut().find(is_near) {
            Some(place) => place.deaths += tile.deaths,
            None => places.push(tile),
        }
    }
    places.sort_by(|a, b| b.deaths.total_cmp(&a.deaths));
    places
}

/// A number of deaths, to about two significant figures.
pub fn format_deaths(deaths: f64) -> String {
    let places = match deaths {
        0.005..0.995 => 2,
        0.995..9.95 => 1,
        _ => 0,
    };
    format!("{deaths:.places$}")
}

impl Difficulty {
    /// In the order of the route.
    pub fn moments(&self) -> &[Moment] {
        &self.moments
    }

    /// The first of those with the narrowest window. `None` if nothing needs timing.
    pub fn tightest(&self) -> Option<&Moment> {
        self.moments.iter().min_by_key(|moment| moment.window)
    }

    /// How often players of that skill died, on average.
    pub fn deaths(&self, skill: Skill) -> f64 {
        self.results[skill as usize].mean_deaths
    }

    /// The standard error of [`Self::deaths`]: about how much another seed would move it.
    pub fn deaths_error(&self, skill: Skill) -> f64 {
        self.results[skill as usize].error
    }

    /// The share of them who finished, from 0 to 1.
    pub fn finished(&self, skill: Skill) -> f64 {
        self.results[skill as usize].finished_share
    }

    /// The median time of those who finished, deaths included.
    pub fn seconds(&self, skill: Skill) -> Option<f64> {
        self.results[skill as usize].median_ticks.map(seconds)
    }

    /// Where the body is committed before the camera shows the landing, or a hazard on it.
    pub fn blind_moments(&self) -> impl Iterator<Item = [f64; 2]> {
        self.blind.iter().map(|at| (*at).into())
    }
}

impl Moment {
    /// The tick of the route that it takes effect on, counted from 1 as in a trace.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Where the feet are.
    pub fn position(&self) -> [f64; 2] {
        self.feet.into()
    }

    /// On how many ticks in a row it can happen, and still lead onward.
    pub fn window(&self) -> u32 {
        self.window
    }

    /// What a person would call such a window.
    pub(crate) fn grade(&self) -> Grade {
        match self.window {
            0..3 => Grade::Brutal,
            3..8 => Grade::Hard,
            8..14 => Grade::Tight,
            14..24 => Grade::Fair,
            _ => Grade::Easy,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Inputs;

    /// A hundred players, of whom so many die once.
    fn players(dying: usize) -> Vec<Attempt> {
        let death = Death {
            feet: Point::origin(),
            cause: Cause::Spikes,
        };
        let attempt = |index| Attempt {
            inputs: Inputs::default(),
            deaths: vec![death; usize::from(index < dying)],
            ending: Ending::Finished,
        };
        (0..100).map(attempt).collect()
    }

    #[test]
    fn experts_die_more_than_novices_only_beyond_luck() {
        for (experts, is_more) in [(5, false), (25, false), (40, true)] {
            let attempts = [20, 20, experts].map(players);
            let playtest = Playtest::new(attempts, Err(NoRating::StillLearning));
            assert_eq!(playtest.do_experts_die_more_than_novices(), is_more);
        }
    }
}
