//! The draft, built and searched on workers so that painting never waits.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::draft::Draft;
use crate::file::{Diagnostic, Source};
use crate::geometry::{Point, vector};
use crate::host::job::Job;
use crate::host::latest::{Latest, Question};
use crate::host::reload::reloading;
use crate::level::Level;
use crate::profile::Profile;
use crate::search::CancelToken;
use crate::sim::{Inputs, Simulation};
use crate::stage::StageFile;
use crate::ui::document::{Content, Document};
use crate::ui::level_page::LevelPage;
use crate::ui::live_search::LiveSearch;
use crate::ui::playfield::Playfield;

/// A small level is built within this time, so waiting for it starts its search a frame sooner.
const BUILD_WAIT: Duration = Duration::from_millis(4);
/// The cursor holds the hero this many tiles above its feet.
const CURSOR_OVER_FEET: f64 = 0.2;
/// A hero held less than this many tiles over the ground is put down on it.
const GROUND_SNAP: f64 = 1.5;

#[derive(Clone)]
struct Build {
    draft: Arc<Draft>,
    path: PathBuf,
    /// From `--jump`, in place of the level's own.
    jump: Option<PathBuf>,
    version: u64,
    /// Seconds without an edit to wait for before building.
    pause: f64,
}

#[derive(Clone)]
pub struct Built {
    pub level_page: Arc<LevelPage>,
    pub profile: Profile,
    /// Each with its place on the page, if it has one.
    pub diagnostics: Vec<(Diagnostic, Option<Point>)>,
    /// The files of its own jump and its pens'.
    jump_files: Vec<PathBuf>,
    version: u64,
}

impl PartialEq for Build {
    fn eq(&self, other: &Self) -> bool {
        self.version == other.version
    }
}

impl Question for Build {
    type Answer = Built;

    const IS_INTERRUPTED: bool = false;

    fn delay(&self) -> f64 {
        self.pause
    }

    fn answer(self, _: &CancelToken, send: &dyn Fn(Built)) {
        send(self.run());
    }
}

impl Build {
    fn new(document: &Document<Draft>, jump: Option<PathBuf>, version: u64, pause: f64) -> Self {
        Self {
            draft: document.content().clone().into(),
            path: document.path().into(),
            jump,
            version,
            pause,
        }
    }

    /// An unfinished level is built all the same, so that it can be seen and played.
    fn run(&self) -> Built {
        // An undo can bring back the name that the text had before a Save as.
        let source = Source::new(self.path.display().to_string(), &self.draft.source().text);
        let mut jump_files = Vec::from_iter(self.jump.clone());
        let (level, mut diagnostics) = match Level::read_tracking_files(&source, &mut jump_files) {
            Ok(level) => (level, Vec::new()),
            Err(error) => (
                Level::build(self.draft.blueprint.clone()),
                error.diagnostics().to_vec(),
            ),
        };
        let loaded = match &self.jump {
            Some(path) => Profile::load(path),
            None => level.profile(),
        };
        let mut profile = Profile::default();
        match loaded {
            Ok(loaded) => profile = loaded,
            Err(error) => diagnostics.extend_from_slice(error.diagnostics()),
        }
        diagnostics.extend(Simulation::new(&level, &profile).warnings());
        let with_place = |diagnostic: Diagnostic| {
            let place = match diagnostic.position() {
                Some(position) if diagnostic.file() == Some(&source.name) => {
                    self.draft.place_of(position)
                }
                _ => None,
            };
            (diagnostic, place)
        };
        Built {
            level_page: LevelPage::new(level),
            profile,
            diagnostics: diagnostics.into_iter().map(with_place).collect(),
            jump_files,
            version: self.version,
        }
    }
}

pub struct Preview {
    /// The last build, which may be a little behind the draft.
    pub built: Built,
    pub search: LiveSearch,
    building: Latest<Build>,
    /// Counts the builds that have been asked for.
    version: u64,
    /// The document's revision when the last build was asked for.
    revision: u64,
    jump: Option<PathBuf>,
    /// The jump files that `jump_watcher` reports each save of.
    watched: Vec<PathBuf>,
    jump_watcher: Option<Job<()>>,
}

impl Preview {
    pub fn new(document: &Document<Draft>, jump: Option<PathBuf>) -> Self {
        let mut preview = Self {
            built: Build::new(document, jump.clone(), 0, 0.0).run(),
            search: LiveSearch::default(),
            building: Latest::default(),
            version: 0,
            revision: 0,
            jump,
            watched: Vec::new(),
            jump_watcher: None,
        };
        preview.watch_and_search();
        preview
    }

    fn watch_and_search(&mut self) {
        if self.built.jump_files != self.watched {
            self.watched.clone_from(&self.built.jump_files);
            let watched = self.watched.clone();
            self.jump_watcher = Some(reloading(move |files| files.clone_from(&watched)));
        }
        if self.has_errors() {
            self.search.cancel();
        } else if self.built.version == self.version {
            self.search
                .follow(&self.built.level_page, &self.built.profile);
        }
    }

    pub fn update(&mut self, document: &Document<Draft>, seconds: f64) {
        let has_saved_jump = self.jump_watcher.as_ref().and_then(Job::poll).is_some();
        let pause = self.built.level_page.pause_between_builds();
        if has_saved_jump || self.revision != document.history.revision() {
            self.revision = document.history.revision();
            self.version += 1;
            let build = Build::new(document, self.jump.clone(), self.version, pause);
            self.building.ask(build);
            let blueprint = &document.content().blueprint;
            if !blueprint.plays_like(&self.level().blueprint) {
                self.search.cancel();
            }
        }
        let wait = if pause > 0.0 {
            Duration::ZERO
        } else {
            BUILD_WAIT
        };
        if let Some(built) = self.building.update_waiting(seconds, wait) {
            self.built = built.clone();
            self.watch_and_search();
        }
        self.search.update(seconds);
    }

    pub fn is_current(&self, document: &Document<Draft>) -> bool {
        self.built.version == self.version && self.revision == document.history.revision()
    }

    pub fn level(&self) -> &Level {
        &self.built.level_page.level
    }

    pub fn rules(&self) -> Simulation<'_> {
        Simulation::new(self.level(), &self.built.profile)
    }

    pub fn playfield(&self) -> Playfield {
        Playfield::of(
            Arc::clone(&self.built.level_page),
            self.built.profile.clone(),
        )
    }

    pub fn route(&self) -> Option<&Inputs> {
        self.search.findings()?.route()
    }

    pub fn file(&self, path: &Path) -> StageFile {
        StageFile {
            jump: self.jump.clone(),
            ..StageFile::new(path)
        }
    }

    pub fn first_error(&self) -> Option<&Diagnostic> {
        let mut diagnostics = self
            .built
            .diagnostics
            .iter()
            .map(|(diagnostic, _)| diagnostic);
        diagnostics.find(|diagnostic| diagnostic.is_error())
    }

    pub fn has_errors(&self) -> bool {
        self.first_error().is_some()
    }

    /// The height of the ground below `at`. Inside the ground it is `at.y`, and over a pit it is 0.
    pub fn floor_under(&self, at: Point) -> f64 {
        let Some(feet) = self.level().room_at(at, 0) else {
            return at.y;
        };
        self.level()
            .ground_below(feet, 0)
            .map_or(at.y.min(0.0), |ground| ground.contact.y)
    }

    /// Where a hero held at the cursor has its feet: on the ground, if that is near below.
    pub fn standing_place(&self, cursor: Point) -> Point {
        let held = cursor - vector(0.0, CURSOR_OVER_FEET);
        let mut feet = self.level().room_at(held, 0).unwrap_or(held);
        if let Some(ground) = self.level().ground_below(feet, 0) {
            // `time` is a share of a sweep that ends one tile below the map.
            let drop = ground.time * (feet.y.max(0.0) + 1.0);
            if drop < GROUND_SNAP {
                feet.y -= drop;
            }
        }
        feet
    }
}
