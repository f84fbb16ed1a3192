//! A level file in; a [`Level`] or diagnostics out.

pub(crate) mod blueprint;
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
use std::sync::Arc;

use blueprint::Blueprint;
use machines::{Eraser, Field, Machine, Pen, Pendulum, Platform, Rope, Spring};
use piece::Kind;
use tiles::{Tile, cell_at, foot_of, middle_of};
use triggers::Trigger;

use crate::collision::{EXTENT, Edge, Placed, Shapes, Terrain};
use crate::file::{Diagnostic, Error, Report, Source, Span};
use crate::geometry::{Bounds, Point, Vector, point, triangulate, vector};
use crate::profile::Profile;

/// The campaign, its routes and the lab's course.
pub(crate) static BUILT_IN: include_dir::Dir =
    include_dir::include_dir!("$CARGO_MANIFEST_DIR/levels");

/// The most stars that a level may have, and checkpoints and goals likewise.
pub(crate) const MOST_OF_A_TILE: usize = 1024;

pub(crate) const MOST_PENCIL: usize = 20_000;

/// A level, ready to play. It never changes: all that does is in a [`State`](crate::State).
///
/// `docs/level-format.md` describes the file.
#[derive(Clone)]
pub struct Level {
    pub(crate) blueprint: Blueprint,
    pub(crate) terrain: Terrain,
    pub(crate) triggers: Placed<Trigger>,
    /// The triangles that the hazards which are not tiles are cut into.
    pub(crate) hazards: Vec<[Point; 3]>,
    pub(crate) platforms: Placed<Platform>,
    pub(crate) springs: Placed<Spring>,
    pub(crate) ropes: Placed<Rope>,
    pub(crate) pendulums: Placed<Pendulum>,
    pub(crate) pens: Placed<Pen>,
    pub(crate) fields: Placed<Field>,
    pub(crate) erasers: Placed<Eraser>,
    /// Which of those have a leash.
    pub(crate) leashed_erasers: Vec<usize>,
    /// Each cell of pencil ground.
    pub(crate) pencil: Placed<Bounds>,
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
    /// What `jump` names. That it is missing matters only if no other profile is chosen.
    jump: Result<Jump, Error>,
    warnings: Vec<Diagnostic>,
}

#[derive(Clone)]
pub(crate) enum Jump {
    /// A preset, or a file that is read each time that it is asked for.
    Named(PathBuf),
    Packed(Box<Profile>),
}

impl Jump {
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
        Self::read_noting(source, &mut Vec::new())
    }

    /// Adds to `files` each profile file that it looks for, even if the result is an error.
    pub(crate) fn read_noting(source: &Source, files: &mut Vec<PathBuf>) -> Result<Self, Error> {
        Self::read_with(source, &mut |jump, span| {
            files.push(jump_path(Path::new(&source.name), jump));
            jump_on_disk(source, jump, span)
        })
    }

    /// `find_file` is given each `jump` that is no preset, and where it stands.
    pub(crate) fn read_with(
        source: &Source,
        find_file: &mut dyn FnMut(&str, Span) -> Result<Jump, Error>,
    ) -> Result<Self, Error> {
        let mut find_jump = |jump: &str, span| match Profile::preset(jump) {
            Some(_) => Ok(Jump::Named(jump.into())),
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

    /// Builds the geometry, with no checks. A blueprint with no start gets one at its top left.
    pub(crate) fn build(blueprint: Blueprint) -> Self {
        let (tiles, size) = (&blueprint.tiles, blueprint.tiles.size());
        let one_way_floors = tiles
            .runs(&tiles.bounds())
            .filter(|run| run.tile == Tile::OneWay)
            .map(|run| {
                let bounds = run.bounds();
                Edge::one_way(point(bounds.min.x, bounds.max.y), bounds.size().x)
            });
        let slopes = blueprint
            .pieces_of(Kind::OneWay)
            .flat_map(|piece| Edge::one_way_along(&piece.outline()));
        let terrain = Terrain::new(size, solids_of(&blueprint), one_way_floors.chain(slopes));
        let hazards: Vec<_> = blueprint
            .pieces_of(Kind::Hazard)
            .flat_map(|piece| triangulate(&piece.outline()))
            .collect();

        let platforms = place::<Platform>(&blueprint, Kind::Platform);
        let feet = |tile| {
            tiles
                .find(tile)
                .into_iter()
                .map(foot_of)
                .collect::<Vec<_>>()
        };
        let checkpoints = feet(Tile::Checkpoint);
        let mut erasers = place::<Eraser>(&blueprint, Kind::Eraser);
        erasers
            .iter_mut()
            .for_each(|eraser| eraser.note_checkpoints(&checkpoints));
        let pencil = tiles.find(Tile::Pencil).into_iter().take(MOST_PENCIL);
        let pencil = pencil
            .map(|cell| Bounds::around(middle_of(cell), Vector::repeat(0.5)))
            .collect();
        Self {
            pencil: Placed::new(pencil, size, |block| block.grown(vector(EXTENT.x, 0.0))),
            pens: place(&blueprint, Kind::Pen),
            fields: place(&blueprint, Kind::Field),
            leashed_erasers: (0..erasers.len())
                .filter(|index| erasers[*index].leash.is_some())
                .collect(),
            erasers,
            triggers: Placed::new(
                triggers::triggers(tiles, &terrain, &hazards),
                size,
                |trigger| trigger.bounds,
            ),
            terrain,
            hazards,
            fastest_pace: platforms
                .iter()
                .map(|platform| platform.track.pace)
                .fold(0.0, f64::max),
            platforms,
            springs: place(&blueprint, Kind::Spring),
            ropes: place(&blueprint, Kind::Rope),
            pendulums: place(&blueprint, Kind::Pendulum),
            start: feet(Tile::Start)
                .first()
                .copied()
                .unwrap_or(point(0.5, size.y)),
            checkpoints,
            goals: feet(Tile::Goal),
            stars: tiles.find(Tile::Star).into_iter().map(middle_of).collect(),
            spawn_marks: None,
            jump: Ok(Jump::Named("standard".into())),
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
        self.jump.as_ref().map_err(Error::clone)?.load()
    }

    /// The preset's name or the path that [`Self::profile`] loads.
    #[cfg(feature = "window")]
    pub(crate) fn jump(&self) -> Option<&Path> {
        if let Ok(Jump::Named(name)) = &self.jump {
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

    /// Whether a player who waits is run down.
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

fn jump_on_disk(source: &Source, jump: &str, span: Span) -> Result<Jump, Error> {
    let beside = jump_path(Path::new(&source.name), jump);
    if !beside.is_file() {
        let message = format!(
            "there is no preset called `{jump}`, and no file at {}",
            beside.display()
        );
        return Err(Report::new(source).fatal(span, message, Profile::cure_for_unknown(jump)));
    }
    // A leading dot keeps a file's name from being read as a preset's.
    Ok(Jump::Named(
        Path::new(".").join(beside).components().collect(),
    ))
}

/// The file that a level's `jump` names, with either kind of slash.
pub(crate) fn jump_path(level: &Path, jump: &str) -> PathBuf {
    level.with_file_name(jump.replace('\\', "/"))
}

/// The polygons and the tiles that are ground, and how many shapes they make.
fn solids_of(blueprint: &Blueprint) -> (Shapes, usize) {
    let polygons: Vec<_> = blueprint
        .pieces_of(Kind::Polygon)
        .map(|piece| (piece.bounds(), piece.outline()))
        .collect();
    let (tiles, mut count) = (blueprint.tiles.clone(), 0);
    tiles.each_solid(&tiles.bounds(), |_| count += 1);
    let shapes = move |area: &Bounds| {
        let mut near: Vec<_> = polygons
            .iter()
            .filter(|hazard| hazard.0.overlaps(area))
            .map(|hazard| hazard.1.clone())
            .collect();
        tiles.each_solid(area, |shape| near.push(shape.to_vec()));
        near
    };
    (Arc::new(shapes), count)
}

fn place<T: Machine>(blueprint: &Blueprint, kind: Kind) -> Placed<T> {
    Placed::new(
        blueprint.pieces_of(kind).map(T::new).collect(),
        blueprint.tiles.size(),
        T::range,
    )
}
