//! The draft, built and searched on workers so that painting never waits.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::editor::draft::Draft;
use crate::file::{Diagnostic, Source};
use crate::geometry::{Point, vector};
use crate::host::job::Job;
use crate::host::reload::reloading;
use crate::level::Level;
use crate::level::blueprint::Blueprint;
use crate::profile::Profile;
use crate::sim::{Simulation, State};
use crate::stage::StageFile;
use crate::ui::document::{Content, Document, History};
use crate::ui::level_page::LevelPage;
use crate::ui::live_search::LiveSearch;

/// After a build comes a pause of this many seconds for each cell of the map, before the next build
/// or the search, so that a long stroke leaves time for frames.
const PAUSE_PER_CELL: f64 = 1e-6;

struct Built {
    level_page: Arc<LevelPage>,
    profile: Profile,
    diagnostics: Vec<Diagnostic>,
    jump_files: Vec<PathBuf>,
}

pub struct Preview {
    /// The last revision that was built, which may be a little behind the draft.
    pub level_page: Arc<LevelPage>,
    pub profile: Profile,
    pub start: State,
    pub diagnostics: Vec<Diagnostic>,
    pub search: LiveSearch,
    /// `None` once one of its jumps has been saved.
    revision: Option<u64>,
    built_at: f64,
    building: Option<(u64, Job<Built>)>,
    jump: Option<PathBuf>,
    /// The files of its own jump and its pens', and what tells of their saves.
    jump_files: (Vec<PathBuf>, Option<Job<()>>),
}

/// An unfinished level is built all the same, so that it can be seen and played.
fn build(source: &Source, blueprint: Blueprint, jump: Option<&PathBuf>) -> Built {
    let mut jump_files = Vec::from_iter(jump.cloned());
    let (level, mut diagnostics) = match Level::read_noting(source, &mut jump_files) {
        Ok(level) => (level, Vec::new()),
        Err(error) => (Level::build(blueprint), error.diagnostics().to_vec()),
    };
    let profile = jump
        .map_or_else(|| level.profile(), Profile::load)
        .unwrap_or_else(|error| {
            diagnostics.extend_from_slice(error.diagnostics());
            Profile::default()
        });
    diagnostics.extend(Simulation::new(&level, &profile).warnings());
    Built {
        level_page: LevelPage::new(level),
        profile,
        diagnostics,
        jump_files,
    }
}

fn watching(files: Vec<PathBuf>) -> (Vec<PathBuf>, Option<Job<()>>) {
    let watched = files.clone();
    let saves = (!files.is_empty()).then(|| reloading(move |files| files.clone_from(&watched)));
    (files, saves)
}

impl Preview {
    pub fn new(history: &History<Draft>, jump: Option<PathBuf>) -> Self {
        let Built {
            level_page,
            profile,
            diagnostics,
            jump_files,
        } = build(
            history.content().source(),
            history.content().blueprint.clone(),
            jump.as_ref(),
        );
        let start = Simulation::new(&level_page.level, &profile).start();
        Self {
            level_page,
            profile,
            start,
            diagnostics,
            search: LiveSearch::default(),
            revision: Some(history.revision()),
            built_at: 0.0,
            building: None,
            jump,
            jump_files: watching(jump_files),
        }
    }

    pub fn rules(&self) -> Simulation<'_> {
        Simulation::new(&self.level_page.level, &self.profile)
    }

    pub fn file(&self, path: &Path) -> StageFile {
        StageFile {
            jump: self.jump.clone(),
            ..StageFile::new(path)
        }
    }

    pub fn is_current(&self, history: &History<Draft>) -> bool {
        self.revision == Some(history.revision())
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub fn update(&mut self, document: &Document<Draft>, clock: f64) {
        let history = &document.history;
        if let Some((revision, built)) = self
            .building
            .as_ref()
            .and_then(|(revision, job)| Some((*revision, job.poll()?)))
        {
            self.level_page = built.level_page;
            self.profile = built.profile;
            self.diagnostics = built.diagnostics;
            self.start = self.rules().start();
            self.revision = Some(revision);
            self.built_at = clock;
            self.building = None;
            if built.jump_files != self.jump_files.0 {
                self.jump_files = watching(built.jump_files);
            }
        }
        if self.jump_files.1.as_ref().and_then(Job::poll).is_some() {
            (self.revision, self.building) = (None, None);
        }
        let cells = history.content().blueprint.tiles.size().product();
        let has_paused = clock + 0.01 >= self.built_at + cells * PAUSE_PER_CELL;
        if !self.is_current(history) {
            self.search.cancel();
            // One build runs at a time and is not cancelled, so the picture keeps up with a long
            // stroke.
            if self.building.is_none() && has_paused {
                // An undo can bring back the name that it had before a Save as.
                let name = document.path().display().to_string();
                let source = Source {
                    name,
                    text: history.content().source().text.clone(),
                };
                let blueprint = history.content().blueprint.clone();
                let jump = self.jump.clone();
                self.building = Some((
                    history.revision(),
                    Job::spawn(move |_| build(&source, blueprint, jump.as_ref())),
                ));
            }
        } else if self.search.is_idle() && !self.has_errors() && has_paused {
            self.search
                .start(Arc::clone(&self.level_page), self.profile.clone());
        }
        self.search.poll();
    }

    /// Where a hero held at the cursor has its feet: on the ground, if that is near below.
    pub fn standing_place(&self, cursor: Point) -> Point {
        const SNAP: f64 = 1.5;
        let level = &self.level_page.level;
        let held = cursor - vector(0.0, 0.2);
        let feet = level.room_at(held, 0).unwrap_or(held);
        let drop = level
            .ground_below(feet, 0)
            .map(|ground| ground.time * (feet.y.max(0.0) + 1.0));
        feet - vector(0.0, drop.filter(|drop| *drop < SNAP).unwrap_or(0.0))
    }
}
