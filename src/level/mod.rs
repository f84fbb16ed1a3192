//! A level file in; a [`Level`] or diagnostics out.
//!
//! The file is read into a [`Blueprint`]: a map of tiles, and a *piece* for each TOML table. That
//! is checked, and then built into collision geometry and *machines* (platforms, springs and so on).

pub(crate) mod blueprint;
mod build;
#[cfg(feature = "window")]
pub(crate) mod campaign;
pub(crate) mod checks;
pub(crate) mod machines;
pub(crate) mod map_text;
pub(crate) mod meter;
pub(crate) mod piece;
pub(crate) mod solids;
pub(crate) mod tiles;
pub(crate) mod triggers;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use blueprint::Blueprint;
use machines::{Eraser, Field, Machine, Pen, Pendulum, Platform, Rope, Spring};
use piece::Kind;
use tiles::cell_at;
use triggers::Trigger;

use crate::collision::{SpatialIndex, Terrain};
use crate::file::{Diagnostic, Error, Report, Source, Span};
use crate::geometry::{Bounds, Point, point};
use crate::profile::Profile;

/// The campaign, its routes and the lab's course.
pub(crate) static BUILT_IN: include_dir::Dir =
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/levels");

/// The most stars that a level may have, and checkpoints and goals likewise.
pub(crate) const MOST_OF_A_TILE: usize = 1024;

/// The most cells of pencil ground that a level may have.
pub(crate) const MOST_PENCIL: usize = 20_000;

/// A level, ready to play. It never changes: all that does is in a [`State`](crate::State).
///
/// `docs/level-format.md` describes the file.
#[derive(Clone)]
pub struct Level {
    pub(crate) blueprint: Blueprint,
    pub(crate) terrain: Terrain,
    pub(crate) triggers: SpatialIndex<Trigger>,
    /// The `[[hazard]]` polygons, cut into triangles.
    pub(crate) hazards: Vec<[Point; 3]>,
    pub(crate) platforms: SpatialIndex<Platform>,
    pub(crate) springs: SpatialIndex<Spring>,
    pub(crate) ropes: SpatialIndex<Rope>,
    pub(crate) pendulums: SpatialIndex<Pendulum>,
    pub(crate) pens: SpatialIndex<Pen>,
    pub(crate) fields: SpatialIndex<Field>,
    pub(crate) erasers: SpatialIndex<Eraser>,
    /// The indices of the erasers that have a leash.
    pub(crate) leashed_erasers: Vec<usize>,
    /// Each cell of pencil ground.
    pub(crate) pencil: SpatialIndex<Bounds>,
    /// The fastest platform's pace, in tiles a tick.
    pub(crate) fastest_pace: f64,
    /// Where the feet go at the start and at each checkpoint, and where each goal's flag stands.
    pub(crate) start: Point,
    pub(crate) checkpoints: Vec<Point>,
    pub(crate) goals: Vec<Point>,
    /// The middle of each star.
    pub(crate) stars: Vec<Point>,
    /// The file, and where in it the start and each checkpoint are, for warnings about them.
    pub(crate) spawn_marks: Option<(Source, Vec<Span>)>,
    /// The profile that `jump` names. An error is kept for later, as it does not matter if the
    /// player chooses another profile.
    jump: Result<ProfileSource, Error>,
    warnings: Vec<Diagnostic>,
}

/// Where a profile that the level names comes from.
#[derive(Clone)]
pub(crate) enum ProfileSource {
    /// A preset, or a file that is read each time that it is asked for.
    Named(PathBuf),
    /// Already read from the level's pack.
    Packed(Box<Profile>),
}

impl ProfileSource {
    fn load(&self) -> Result<Profile, Error> {
        match self {
            Self::Named(name) => Profile::load(name),
            Self::Packed(profile) => Ok(Profile::clone(profile)),
        }
    }
}

impl Level {
    /// Reads the text of a level file. Messages call it `file_name`, and a path in its `jump` is
    /// relative to that.
    pub fn parse(file_name: &str, text: &str) -> Result<Self, Error> {
        Self::read(&Source::new(file_name, text))
    }

    pub(crate) fn read(source: &Source) -> Result<Self, Error> {
        Self::read_tracking_files(source, &mut Vec::new())
    }

    /// Adds to `files` each profile file that it looks for, even if the result is an error.
    pub(crate) fn read_tracking_files(
        source: &Source,
        files: &mut Vec<PathBuf>,
    ) -> Result<Self, Error> {
        Self::read_with(source, &mut |jump, span| {
            files.push(jump_path(Path::new(&source.name), jump));
            jump_on_disk(source, jump, span)
        })
    }

    /// `find_file` resolves each `jump` that is not a preset, given its text and its span in the
    /// file.
    pub(crate) fn read_with(
        source: &Source,
        find_file: &mut dyn FnMut(&str, Span) -> Result<ProfileSource, Error>,
    ) -> Result<Self, Error> {
        let mut find_jump = |jump: &str, span| match Profile::preset(jump) {
            Some(_) => Ok(ProfileSource::Named(jump.into())),
            None => find_file(jump, span),
        };
        let report = Report::new(source);
        let (blueprint, layout) = Blueprint::read(&report)?;
        checks::before_building(&blueprint, &layout, &report);
        report.finish()?;
        let mut level = Self::build(blueprint);
        checks::after_building(&level, &layout, &report);
        level.warnings = report.finish()?;
        let spawns = [level.start]
            .into_iter()
            .chain(level.checkpoints.iter().copied());
        let spans = spawns
            .map(|foot| layout.map.span_of(cell_at(foot)))
            .collect();
        level.spawn_marks = Some((source.clone(), spans));
        if let Some(jump) = &level.blueprint.jump {
            level.jump = find_jump(jump, layout.jump);
        }
        let mut loaded = HashMap::new();
        for (pen, span) in level.pens.iter_mut().zip(layout.pen_jumps) {
            if !loaded.contains_key(&pen.jump) {
                loaded.insert(pen.jump.clone(), find_jump(&pen.jump, span)?.load()?);
            }
            pen.profile.clone_from(&loaded[&pen.jump]);
        }
        Ok(level)
    }

    /// The level's `name`, or else its file's.
    pub fn name(&self) -> &str {
        &self.blueprint.name
    }

    /// What is odd about the level but does not stop it from being played.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Loads the profile that the level's `jump` names, which by default is `standard`.
    pub fn profile(&self) -> Result<Profile, Error> {
        self.jump.as_ref().map_err(Error::clone)?.load()
    }

    /// The preset's name or the path that [`Self::profile`] loads.
    #[cfg(feature = "window")]
    pub(crate) fn jump(&self) -> Option<&Path> {
        if let Ok(ProfileSource::Named(name)) = &self.jump {
            Some(name)
        } else {
            None
        }
    }

    pub(crate) fn machines(&self) -> Vec<&dyn Machine> {
        fn all<T: Machine>(machines: &[T]) -> Vec<&dyn Machine> {
            machines.iter().map(|machine| machine as _).collect()
        }
        let of_kind = |kind| match kind {
            Kind::Platform => all(&self.platforms),
            Kind::Spring => all(&self.springs),
            Kind::Rope => all(&self.ropes),
            Kind::Pendulum => all(&self.pendulums),
            Kind::Pen => all(&self.pens),
            Kind::Field => all(&self.fields),
            Kind::Eraser => all(&self.erasers),
            Kind::Polygon | Kind::Hazard | Kind::OneWay => Vec::new(),
            Kind::Note | Kind::Line | Kind::Demo | Kind::Secret | Kind::Unwritten => Vec::new(),
        };
        Kind::ALL.into_iter().flat_map(of_kind).collect()
    }

    /// Whether an eraser will run over a player who waits at the start or at a checkpoint.
    pub(crate) fn is_a_chase(&self) -> bool {
        self.erasers.iter().any(|eraser| eraser.chases(self.start))
    }

    /// The map, and whatever stands above it.
    pub(crate) fn bounds(&self) -> Bounds {
        let map = self.blueprint.tiles.bounds();
        let tops = self
            .blueprint
            .pieces
            .iter()
            .map(|piece| piece.bounds().max.y);
        Bounds {
            max: point(map.max.x, tops.fold(map.max.y, f64::max)),
            ..map
        }
    }
}

fn jump_on_disk(source: &Source, jump: &str, span: Span) -> Result<ProfileSource, Error> {
    let beside = jump_path(Path::new(&source.name), jump);
    if !beside.is_file() {
        let message = format!(
            "there is no preset called `{jump}`, and no file at {}",
            beside.display()
        );
        return Err(Report::new(source).fatal(span, message, Profile::help_for_unknown(jump)));
    }
    // A leading dot keeps a file's name from being read as a preset's.
    Ok(ProfileSource::Named(
        Path::new(".").join(beside).components().collect(),
    ))
}

/// The file that a level's `jump` names, with either kind of slash.
pub(crate) fn jump_path(level: &Path, jump: &str) -> PathBuf {
    level.with_file_name(jump.replace('\\', "/"))
}
