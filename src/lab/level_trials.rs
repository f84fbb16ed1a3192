//! The searches behind the Levels tab, which run one after another on a worker.

use std::path::PathBuf;

use crate::file::{Error, resolve};
use crate::host::latest::Question;
use crate::profile::Profile;
use crate::save::user_files::LevelSource;
use crate::search::{CancelToken, Search};
use crate::sim::Simulation;

/// The levels are searched once the tuning has been left alone for this many seconds.
const DELAY: f64 = 0.4;
/// The work that the quick look for a route may do, in ordinary ticks.
const ROUTE_BUDGET: u64 = 8_000_000;

/// One search of one level.
#[derive(Clone, Copy, PartialEq)]
pub enum Trial {
    /// Only whether the current jump has a route, which is quick.
    Route,
    /// Rates the level with the current jump.
    Current,
    /// Rates the level with its own jump.
    Own,
}

#[derive(Clone)]
pub struct Outcome {
    /// The name of the level's own jump, and its file.
    pub own_jump: String,
    pub own_jump_file: Option<PathBuf>,
    pub has_route: bool,
    pub figures: [String; 5],
}

#[derive(Clone)]
pub struct Trials {
    pub current: Profile,
    pub includes_ratings: bool,
    /// The trials that are still to be run, each with the index of its row.
    pub waiting: Vec<(usize, Trial, LevelSource)>,
}

impl PartialEq for Trials {
    /// `waiting` is left out. It gets shorter as trials finish, which is no reason to start again.
    fn eq(&self, other: &Self) -> bool {
        self.current.moves_like(&other.current) && self.includes_ratings == other.includes_ratings
    }
}

impl Question for Trials {
    type Answer = (usize, Trial, Result<Outcome, Error>);

    fn delay(&self) -> f64 {
        DELAY
    }

    fn answer(self, token: &CancelToken, send: &dyn Fn(Self::Answer)) {
        for (row, trial, source) in self.waiting.iter().take_while(|_| !token.is_cancelled()) {
            send((*row, *trial, trial.run(source, &self.current, token)));
        }
    }
}

impl Trial {
    fn run(
        self,
        source: &LevelSource,
        current: &Profile,
        token: &CancelToken,
    ) -> Result<Outcome, Error> {
        let stage = source.load()?;
        let search = match self {
            Self::Route => Search::default()
                .for_the_goal_alone()
                .with_budget(ROUTE_BUDGET),
            Self::Current | Self::Own => Search::default().with_difficulty(),
        };
        let profile = if self == Self::Own {
            &stage.profile
        } else {
            current
        };
        let rules = Simulation::new(&stage.level, profile);
        let findings = search.run_watched(&rules, &rules.start(), token);
        Ok(Outcome {
            own_jump: stage.profile.name.clone(),
            own_jump_file: match source {
                LevelSource::File(file) => {
                    file.profile_file(&stage.level).map(|path| resolve(&path))
                }
                LevelSource::BuiltIn(_) => None,
            },
            has_route: findings.route().is_some(),
            figures: findings.summary(),
        })
    }
}
