//! A level file in; a [`Level`] or diagnostics out.

pub(crate) mod blueprint;
#[cfg(feature = "window")]
pub(crate) mod campaign;
mod checks;
pub(crate) mod machines;
pub(crate) mod map_text;
pub(crate) mod meter;
pub(crate) mod piece;
pub(crate) mod solids;
pub(crate) mod tiles;
pub(crate) mod triggers;

use std::path::{Path, PathBuf};

use blueprint::Blueprint;
use machines::{Machine, Pendulum, Platform, Rope, Spring};
use piece::Kind;
use tiles::{Tile, cell_at, foot_of, middle_of};
use triggers::Trigger;

use crate::collision::{Edge, Placed, Terrain};
use crate::file::{Diagnostic, Error, Report, Source, Span};
use crate::geometry::{Bounds, Point, point};
use crate::profile::Profile;

/// The campaign, its routes and the lab's course.
pub(crate) static BUILT_IN: include_dir::Dir =
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/levels");

/// The most stars that a level may have, and checkpoints and goals likewise.
pub(crate) const MOST_OF_A_TILE: usize = 1024;

/// A level, ready to play. It never changes: all that does is in a [`State`](crate::State).
///
/// `docs/level-format.md` describes the file.
#[derive(Clone)]
pub struct Level {
    pub(crate) blueprint: Blueprint,
    pub(crate) terrain: Terrain,
    pub(crate) triggers: Placed<Trigger>,
    pub(crate) platforms: Placed<Platform>,
    pub(crate) springs: Placed<Spring>,
    pub(crate) ropes: Placed<Rope>,
    pub(crate) pendulums: Placed<Pendulum>,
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
    jump: JumpChoice,
    warnings: Vec<Diagnostic>,
}

/// What a level's `jump` key asks for.
#[derive(Clone)]
enum JumpChoice {
    /// A preset's name, or the path of a file that exists.
    Found(PathBuf),
    /// This matters only if no other profile is chosen.
    Missing(Error),
}

impl Level {
    /// Reads the text of a level file. Messages call it `file_name`, and a path in its `jump` is
    /// relative to that.
    pub fn parse(file_name: &str, text: &str) -> Result<Self, Error> {
        Self::read(&Source::new(file_name, text))
    }

    pub(crate) fn read(source: &Source) -> Result<Self, Error> {
        let report = Report::new(source);
        let (blueprint, layout) = Blueprint::read(&report)?;
        checks::before_building(&blueprint, &layout, &report);
        report.finish()?;
        let mut level = Self::build(blueprint);
        checks::after_building(&level, &layout, &report);
        level.warnings = report.finish()?;
        let spawns = [level.start].into_iter().chain(level.checkpoints.iter().copied());
        let spans = spawns.map(|foot| layout.map.span_of(cell_at(foot))).collect();
        level.spawn_marks = Some((source.clone(), spans));
        if let Some(jump) = &level.blueprint.jump {
            let beside = jump_path(Path::new(&source.name), jump);
            level.jump = match Profile::preset(jump) {
                Some(_) => JumpChoice::Found(jump.into()),
                // A leading dot keeps a file's name from being read as a preset's.
                None if beside.is_file() => {
                    JumpChoice::Found(Path::new(".").join(beside).components().collect())
                }
                None => JumpChoice::Missing(Report::new(source).fatal(
                    layout.jump,
                    format!(
                        "there is no preset called `{jump}`, and no file at {}",
                        beside.display()
                    ),
                    Profile::cure_for_unknown(jump),
                )),
            };
        }
        Ok(level)
    }

    /// Builds the geometry, with no checks. A blueprint with no start gets one at its top left.
    pub(crate) fn build(blueprint: Blueprint) -> Self {
        let (tiles, size) = (&blueprint.tiles, blueprint.tiles.size());
        let mut solids: Vec<_> =
            blueprint.pieces_of(Kind::Polygon).map(|piece| piece.points.clone()).collect();
        tiles.each_solid(&tiles.bounds(), |shape| solids.push(shape.to_vec()));
        let one_way_floors =
            tiles.runs(&tiles.bounds()).filter(|run| run.tile == Tile::OneWay).map(|run| {
                let bounds = run.bounds();
                Edge::one_way(point(bounds.min.x, bounds.max.y), bounds.size().x)
            });
        let terrain = Terrain::new(size, solids, one_way_floors);

        let platforms = place::<Platform>(&blueprint, Kind::Platform);
        let feet = |tile| tiles.find(tile).into_iter().map(foot_of).collect::<Vec<_>>();
        Self {
            triggers: Placed::new(triggers::triggers(tiles, &terrain), size, |trigger| {
                trigger.bounds
            }),
            terrain,
            fastest_pace: platforms.iter().map(|platform| platform.pace).fold(0.0, f64::max),
            platforms,
            springs: place(&blueprint, Kind::Spring),
            ropes: place(&blueprint, Kind::Rope),
            pendulums: place(&blueprint, Kind::Pendulum),
            start: feet(Tile::Start).first().copied().unwrap_or(point(0.5, size.y)),
            checkpoints: feet(Tile::Checkpoint),
            goals: feet(Tile::Goal),
            stars: tiles.find(Tile::Star).into_iter().map(middle_of).collect(),
            spawn_marks: None,
            jump: JumpChoice::Found("standard".into()),
            warnings: Vec::new(),
            blueprint,
        }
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
        Profile::load(self.jump()?)
    }

    /// The preset's name or the path that [`Self::profile`] loads.
    pub(crate) fn jump(&self) -> Result<&Path, Error> {
        match &self.jump {
            JumpChoice::Found(jump) => Ok(jump),
            JumpChoice::Missing(error) => Err(error.clone()),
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
            Kind::Polygon | Kind::Note => Vec::new(),
        };
        Kind::ALL.into_iter().flat_map(of_kind).collect()
    }

    /// The map, and whatever stands above it.
    pub(crate) fn bounds(&self) -> Bounds {
        let map = self.blueprint.tiles.bounds();
        let tops = self.blueprint.pieces.iter().map(|piece| piece.bounds().max.y);
        Bounds { max: point(map.max.x, tops.fold(map.max.y, f64::max)), ..map }
    }
}

/// The file that a level's `jump` names, with either kind of slash.
pub(crate) fn jump_path(level: &Path, jump: &str) -> PathBuf {
    level.with_file_name(jump.replace('\\', "/"))
}

fn place<T: Machine>(blueprint: &Blueprint, kind: Kind) -> Placed<T> {
    Placed::new(blueprint.pieces_of(kind).map(T::new).collect(), blueprint.tiles.size(), T::range)
}
