//! What workers find out about the present tuning: its numbers, and how hard the open level is.

use std::sync::Arc;

use super::rating::Rated;
use super::tuning::Tuning;
use crate::analysis::measure::Measurements;
use crate::file::Error;
use crate::host::job::Job;
use crate::profile::Profile;
use crate::ui::level_page::LevelPage;

/// The numbers for one profile. While a slider is dragged they are a moment behind it.
#[derive(Default)]
pub struct Measured {
    pub latest: Option<Result<Measurements, Error>>,
    of: Option<Profile>,
    job: Option<Job<Result<Measurements, Error>>>,
}

impl Measured {
    fn follow(&mut self, profile: Option<&Profile>) {
        self.latest = Job::take_if_done(&mut self.job)
            .or(self.latest.take())
            .filter(|_| profile.is_some());
        if self.job.is_none() && self.of.as_ref() != profile {
            self.of = profile.cloned();
            self.job = profile
                .cloned()
                .map(|profile| Job::spawn(move |_| Measurements::of(&profile)));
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
    /// The checkpoint that it is rated from, if not its start.
    pub rated_from: Option<u16>,
}

impl Figures {
    pub fn update(&mut self, tuning: &Tuning, page: &Arc<LevelPage>, clock: f64) {
        self.own.follow(Some(tuning.profile()));
        self.pinned.follow(tuning.pinned.as_ref());
        self.rated[0].follow(page, self.rated_from, Some(tuning.profile()), clock);
        self.rated[1].follow(page, self.rated_from, tuning.pinned.as_ref(), clock);
    }
}
