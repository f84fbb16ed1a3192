//! How hard is it for a person?
//!
//! A route's `course` is turned into a `script`, which a `rehearsal` can play with steps early or
//! late. That gives each step a `window`. `rating`, `deaths` and `blind` say from those what a route
//! asks of a player. `careful` finds the route that asks least, `leg` by leg from `haven` to haven.

mod blind;
mod careful;
mod course;
mod deaths;
mod haven;
mod leg;
mod manner;
mod plan;
mod rating;
mod rehearsal;
mod run_up;
mod script;
mod times;
mod variants;
mod way;
mod window;

pub use careful::best_way;
pub use deaths::Skill;
pub use manner::Manner;

use super::budget::{Budget, Monitor};
use super::survey::Survey;
use crate::geometry::Point;
use crate::sim::{Buttons, Event, Inputs, Simulation, State};
use course::Course;
use deaths::Odds;
use rating::Rating;
use script::{Change, Script};

/// What a route asks of a person. `docs/route-search.md` gives the model.
#[derive(Clone, Debug)]
pub struct Difficulty {
    pub(crate) moments: Vec<Moment>,
    deaths: [f64; 3],
    pub(crate) blind: Vec<Point>,
}

/// A press, a release or a turn whose timing matters.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub(crate) tick: u32,
    pub(crate) feet: Point,
    pub(crate) window: u32,
    /// What is done then, in a word or two.
    pub(crate) action: &'static str,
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

impl Difficulty {
    /// Of `route` just as it is.
    pub(crate) fn of(survey: &Survey, start: &State, route: &Inputs, budget: Budget) -> Self {
        let course = Course::new(survey, start, &route.iter().collect::<Vec<_>>(), budget);
        let script = Script::of(course, &survey.rules);
        let ratings = rating::rate(survey, &script, budget);
        let rated = || {
            script
                .steps
                .iter()
                .zip(&ratings)
                .filter_map(|(step, it)| Some((step, it.as_ref()?)))
        };
        let moments = rated().map(|(step, rating)| Moment {
            tick: step.tick + 1,
            feet: script.course.frame(step.tick).core.player.feet,
            window: rating.window,
            action: step.change.name(),
        });
        Self {
            moments: moments.collect(),
            deaths: Skill::ALL.map(|skill| expected_deaths(&script, &ratings, skill)),
            blind: blind::blind_moments(survey, &script.course, budget),
        }
    }

    /// The same from the level's start, whatever that costs.
    pub(crate) fn of_route(rules: &Simulation, route: &Inputs) -> Self {
        let monitor = Monitor::default();
        let budget = Budget::new(&monitor, u64::MAX);
        Self::of(&Survey::new(rules, budget), &rules.start(), route, budget)
    }

    /// In the order of the route.
    pub fn moments(&self) -> &[Moment] {
        &self.moments
    }

    /// The first of those with the narrowest window. `None` if nothing needs timing.
    pub fn tightest(&self) -> Option<&Moment> {
        self.moments.iter().min_by_key(|moment| moment.window)
    }

    /// How many times a player of that skill can expect to die before finishing.
    pub fn deaths(&self, skill: Skill) -> f64 {
        self.deaths[skill as usize]
    }

    /// To two figures or so.
    pub(crate) fn deaths_in_short(&self, skill: Skill) -> String {
        let deaths = self.deaths(skill);
        let places = if !(0.005..9.95).contains(&deaths) {
            0
        } else if deaths < 0.995 {
            2
        } else {
            1
        };
        if deaths > 999.0 {
            ">999".into()
        } else {
            format!("{deaths:.places$}")
        }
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

impl Change {
    fn name(self) -> &'static str {
        match self {
            Self::Press { .. } => "jump",
            Self::Release => "release",
            Self::Pause | Self::Steer(Buttons::NONE) | Self::Climb(Buttons::NONE) => "let go",
            Self::Steer(_) | Self::Resume(_) => "steer",
            Self::Climb(Buttons::UP) => "climb",
            Self::Climb(_) => "dive",
        }
    }
}

/// Each stretch between checkpoints is tried until it is survived, and each hop until it is made
/// or kills.
fn expected_deaths(script: &Script, ratings: &[Option<Rating>], skill: Skill) -> f64 {
    let flags = (0..)
        .zip(&script.course.frames)
        .filter(|(_, it)| it.events.contains(Event::Checkpoint));
    let flags: Vec<u32> = flags.map(|(tick, _)| tick).collect();
    let mut survival = vec![1.0; flags.len() + 1];
    let steps: Vec<_> = script.steps.iter().zip(ratings).collect();
    for hop in steps.chunk_by(|a, b| a.0.gate == b.0.gate) {
        let odds = hop
            .iter()
            .filter_map(|(_, it)| Some(it.as_ref()?.odds[skill as usize]));
        let stretch = flags.partition_point(|tick| *tick < hop[hop.len() - 1].0.tick);
        survival[stretch] *= odds.fold(Odds::CERTAIN, Odds::then).survival();
    }
    survival
        .into_iter()
        .map(|chance| 1.0 / chance.max(1e-9) - 1.0)
        .sum()
}
