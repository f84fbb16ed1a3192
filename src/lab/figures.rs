//! What workers find out about the present tuning: its numbers, and which levels it can finish.

use std::sync::Arc;

use super::rating::Rated;
use super::tuning::Tuning;
use crate::analysis::measure::Measurements;
use crate::file::Error;
use crate::host::job::Job;
use crate::level::campaign::CAMPAIGN;
use crate::profile::Profile;
use crate::search::{Search, Verdict};
use crate::sim::Simulation;
use crate::ui::playfield::LevelPage;

/// The campaign is searched once the tuning has been left alone for this many seconds.
const SEARCH_DELAY: f64 = 0.4;
const SEARCH_BUDGET: u64 = 8_000_000;

/// The numbers for one profile. While a slider is dragged they are a moment behind it.
#[derive(Default)]
pub struct Measured {
    pub latest: Option<Result<Measurements, Error>>,
    of: Option<Profile>,
    job: Option<Job<Result<Measurements, Error>>>,
}

impl Measured {
    fn follow(&mut self, profile: Option<&Profile>) {
        self.latest =
            Job::take_if_done(&mut self.job).or(self.latest.take()).filter(|_| profile.is_some());
        if self.job.is_none() && self.of.as_ref() != profile {
            self.of = profile.cloned();
            self.job =
                profile.cloned().map(|profile| Job::spawn(move |_| Measurements::of(&profile)));
        }
    }

    pub fn get(&self) -> Option<&Measurements> {
        self.latest.as_ref()?.as_ref().ok()
    }
}

#[derive(Default)]
pub struct Figures {
    pub own: Measured,
    pub pinned: Measured,
    /// The open level with each of those two jumps.
    pub rated: [Rated; 2],
    /// For each level searched so far, how that ended and the route's ticks.
    pub routes: Vec<(Verdict, Option<u32>)>,
    /// The tuning that those are for, and since when it has been so.
    tuning: Option<(Profile, f64)>,
    search: Option<Job<(Verdict, Option<u32>)>>,
}

impl Figures {
    pub fn update(&mut self, tuning: &Tuning, page: &Arc<LevelPage>, clock: f64) {
        self.own.follow(Some(tuning.profile()));
        self.pinned.follow(tuning.pinned.as_ref());
        self.rated[0].follow(page, Some(tuning.profile()), clock);
        self.rated[1].follow(page, tuning.pinned.as_ref(), clock);
        let is_free = !self.rated.iter().any(Rated::is_busy);
        match &self.tuning {
            Some((profile, since)) if profile.moves_like(tuning.profile()) => {
                if self.search.is_none() && is_free && clock > since + SEARCH_DELAY {
                    self.search = Some(search_campaign(profile.clone()));
                }
                self.routes.extend(self.search.as_ref().and_then(Job::poll));
            }
            _ => {
                self.tuning = Some((tuning.profile().clone(), clock));
                self.search = None;
                self.routes = Vec::new();
            }
        }
    }
}

fn search_campaign(profile: Profile) -> Job<(Verdict, Option<u32>)> {
    Job::stream(move |monitor, send| {
        for entry in CAMPAIGN.iter().take_while(|_| !monitor.is_cancelled()) {
            let search = Search::default().for_the_goal_alone().with_budget(SEARCH_BUDGET);
            let level = entry.level();
            let rules = Simulation::new(&level, &profile);
            let findings = search.run_watched(&rules, &rules.start(), monitor);
            send((findings.verdict(), findings.route().map(|route| route.ticks())));
        }
    })
}
