//! What a level's author has while playing it: live reload, and what the search knows.

use std::sync::Arc;

use crate::file::Error;
use crate::host::job::Job;
use crate::host::reload::reloading;
use crate::profile::Profile;
use crate::search::Findings;
use crate::sim::Simulation;
use crate::sketch::colour::{Colour, PENCIL, RED};
use crate::sketch::hero::Costume;
use crate::sketch::{Canvas, marks};
use crate::stage::StageFile;
use crate::tick::seconds;
use crate::ui::crowd::LEGEND;
use crate::ui::ghost::ReplayGhost;
use crate::ui::level_page::LevelPage;
use crate::ui::live_search::LiveSearch;
use crate::ui::paint::Painter;
use crate::ui::playfield::Playfield;

pub struct Reloaded {
    pub level_page: Arc<LevelPage>,
    pub profile: Profile,
}

#[derive(Default)]
pub struct AuthorTools {
    /// What is wrong with the last save.
    pub error: Option<Error>,
    reloads: Option<Job<Result<Reloaded, Error>>>,
    search: LiveSearch,
    pub shows_reach: bool,
    pub shows_route: bool,
    /// The ticks for which the crowd has been shown, if it is.
    crowd_ticks: Option<u32>,
    ghost: Option<ReplayGhost>,
}

impl AuthorTools {
    pub fn new(file: Option<&StageFile>) -> Self {
        let reloads = file.cloned().map(|file| {
            reloading(move |files| {
                let stage = file.load_tracking_files(files)?;
                Ok(Reloaded {
                    level_page: LevelPage::new(stage.level),
                    profile: stage.profile,
                })
            })
        });
        Self {
            reloads,
            ..Self::default()
        }
    }

    /// The level or the jump has changed, so what was found no longer holds.
    pub fn cancel_search(&mut self) {
        self.search.cancel();
        self.ghost = None;
    }

    pub fn restart_replays(&mut self) {
        self.ghost = None;
        if let Some(ticks) = &mut self.crowd_ticks {
            *ticks = 0;
        }
    }

    pub fn toggle_crowd(&mut self) {
        self.crowd_ticks = match self.crowd_ticks {
            Some(_) => None,
            None => Some(0),
        };
    }

    /// Keeps the search and the route's ghost going. Returns the reloaded level if its file has
    /// been saved.
    pub fn update(&mut self, field: &Playfield, seconds: f64) -> Option<Reloaded> {
        if self.wants_search() {
            self.search.follow(&field.level_page, &field.profile);
        }
        self.search.update(seconds);
        // The ghost goes round again when it has finished.
        self.ghost
            .take_if(|ghost| !self.shows_route || ghost.ghost.state.is_finished());
        if self.shows_route
            && self.ghost.is_none()
            && let Some(route) = self.search.findings().and_then(Findings::route)
        {
            self.ghost = ReplayGhost::new(&Simulation::new(field.level(), &field.profile), route);
        }

        let reloaded = self.reloads.as_ref()?.poll()?;
        self.error = reloaded.as_ref().err().cloned();
        reloaded.ok()
    }

    fn wants_search(&self) -> bool {
        self.shows_reach || self.shows_route || self.crowd_ticks.is_some()
    }

    pub fn tick(&mut self, field: &Playfield) {
        if let Some(ticks) = &mut self.crowd_ticks
            && self.search.crowd().is_some()
        {
            *ticks += 1;
        }
        if let Some(ghost) = &mut self.ghost {
            ghost.tick(&Simulation::new(field.level(), &field.profile));
        }
    }

    pub fn draw(&self, painter: &mut Painter, blend: f64) {
        let inks = painter.inks();
        if self.shows_reach {
            self.search.draw(painter);
        }
        if let Some((crowd, ticks)) = self.search.crowd().zip(self.crowd_ticks) {
            crowd.draw(painter, seconds(ticks));
        }
        if let Some(ghost) = &self.ghost {
            marks::dots(
                painter,
                ghost.path.iter().copied().step_by(2),
                0.045,
                inks.pencil.faded(0.5),
            );
            ghost
                .ghost
                .draw(painter, blend, Costume::ghost(inks, inks.pencil));
        }
    }

    pub fn remarks(&self, field: &Playfield) -> Vec<(String, Colour)> {
        let warnings = field.level().warnings().iter().take(3).map(|warning| {
            let line = warning.position().map_or(0, |(line, _)| line);
            (format!("line {line}: {}", warning.message()), RED)
        });
        warnings
            .chain(self.wants_search().then(|| self.search.status()))
            .chain(self.crowd_ticks.map(|_| (LEGEND.into(), PENCIL)))
            .collect()
    }
}
