//! Maps from Tiled and LDtk.
//!
//! A reader turns its format into a [`Drawing`]. [`roles`] decides what each part of that is, and
//! [`raster`] sets it down as tiles where it can and as polygons where it cannot.

mod ldtk;
mod marks;
mod raster;
mod roles;
mod sheet;
pub mod stage;
mod tmx;
mod tmx_files;

use std::path::{Path, PathBuf};

pub use raster::position;
use roles::Role;

use crate::file::{Error, Source, ending};
use crate::geometry::{Bounds, Point, Vector};

/// What the command line says about a map, where inference is not enough.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    /// The layers or IntGrid values that are ground.
    pub solid: Vec<String>,
    /// An object's name, or `X,Y` in tiles.
    pub start: Option<String>,
    /// An LDtk level's name or number.
    pub level: Option<String>,
    /// Pixels to a tile.
    pub scale: Option<f64>,
}

pub struct Imported {
    /// The text of a level file.
    pub text: String,
    /// What was inferred and what was skipped, a line each.
    pub notes: Vec<String>,
}

/// A map in its own pixels, with y pointing down.
struct Drawing {
    name: String,
    /// The size of one of its tiles.
    grid: Vector,
    /// `None` for a map with no edges.
    frame: Option<Bounds>,
    batches: Vec<Batch>,
    notes: Vec<String>,
}

/// Shapes in one layer that are all marked alike.
#[derive(Default)]
struct Batch {
    /// The layer's name, after those of the groups that it is in.
    layers: Vec<String>,
    layer_role: Option<Role>,
    /// How the report calls them: "tiles with collides = true".
    label: String,
    /// What else `--solid` and `--start` may call them.
    names: Vec<String>,
    /// What their own marks say that they are.
    role: Option<Role>,
    is_grid: bool,
    shapes: Vec<Shape>,
}

#[derive(Clone)]
enum Shape {
    Box(Bounds),
    Polygon(Vec<Point>),
    Line(Vec<Point>),
    Text(Bounds, String),
}

impl Shape {
    fn bounds(&self) -> Bounds {
        match self {
            Self::Box(bounds) | Self::Text(bounds, _) => *bounds,
            Self::Polygon(points) | Self::Line(points) => Bounds::of(points.iter().copied()),
        }
    }

    /// The shape with each point moved. A box stays one if it stays upright.
    fn mapped(&self, to: impl Fn(Point) -> Point) -> Self {
        let all = |points: &[Point]| points.iter().map(|at| to(*at)).collect::<Vec<_>>();
        match self {
            Self::Box(bounds) => {
                let corners = bounds.corners().map(&to);
                let is_upright = (corners[1] - corners[0]).amin() < 1e-6
                    && (corners[3] - corners[0]).amin() < 1e-6;
                if is_upright {
                    Self::Box(Bounds::of(corners))
                } else {
                    Self::Polygon(corners.into())
                }
            }
            Self::Polygon(points) => Self::Polygon(all(points)),
            Self::Line(points) => Self::Line(all(points)),
            Self::Text(bounds, text) => {
                Self::Text(Bounds::of(bounds.corners().map(&to)), text.clone())
            }
        }
    }
}

/// A line of the report, with its `topic` in a column of its own.
fn remark(topic: &str, text: impl std::fmt::Display) -> String {
    format!("{topic:<16}{text}")
}

/// Whether the file is another editor's, going by its name.
pub fn is_map(path: &Path) -> bool {
    ["tmx", "ldtk", "ldtkl", "tmj", "json", "tsx", "world"].contains(&ending(path).as_str())
}

/// Whether a file that [`is_map`] is only a tileset, or one level of a project.
#[cfg(feature = "window")]
pub fn is_part_of_a_map(path: &Path) -> bool {
    ["ldtkl", "tsx", "world", "json"].contains(&ending(path).as_str())
}

/// Converts the map at `path`. Every file that it tries to read is added to `files`.
pub fn import(path: &Path, choices: &Choices, files: &mut Vec<PathBuf>) -> Result<Imported, Error> {
    files.push(path.to_owned());
    convert(&Source::read(path)?, choices, files)
}

pub fn convert(
    source: &Source,
    choices: &Choices,
    files: &mut Vec<PathBuf>,
) -> Result<Imported, Error> {
    let (path, text) = (Path::new(&source.name), source.text.trim_start());
    let is_tiled_json =
        text.starts_with('{') && text.contains("\"tilesets\"") && text.contains("\"orientation\"");
    let drawing = match ending(path).as_str() {
        _ if is_tiled_json => Err(Error::new(
            "this is Tiled's JSON format",
            "in Tiled, use File > Save As and save it as .tmx",
        )),
        "ldtkl" => Err(Error::new(
            "this is one level of an LDtk project",
            "name the project's .ldtk file, and the level with --level",
        )),
        "tsx" | "world" => {
            Err(Error::new("this is a Tiled tileset or world, not a map", "name a .tmx file"))
        }
        "tmx" if choices.level.is_some() => {
            Err(Error::new("a Tiled map holds one level", "leave out --level"))
        }
        "tmx" => tmx::read(source, files),
        "ldtk" | "json" => ldtk::read(source, choices.level.as_deref(), files),
        _ => Err(Error::new(
            "this is not a map that can be imported",
            "name a Tiled .tmx file or an LDtk .ldtk file",
        )),
    };
    let imported = drawing.and_then(|mut drawing| {
        roles::assign(&mut drawing, choices)?;
        let blueprint = raster::set_down(&mut drawing, choices)?;
        Ok(Imported { text: blueprint.to_toml(), notes: drawing.notes })
    });
    imported.map_err(|error| error.in_file(&source.name))
}
