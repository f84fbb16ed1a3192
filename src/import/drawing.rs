//! A map as either reader gives it: shapes in its own pixels, with y down, and all that is said of them.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::vocabulary::{Mark, Role};
use crate::file::Error;
use crate::geometry::{Bounds, Point, Vector, vector};
use crate::level::tiles::{LONGEST_SIDE, MOST_CELLS};

const MOST_PARTS: usize = 100_000;

#[derive(Default)]
pub struct Drawing {
    pub name: String,
    /// The size of one of its tiles.
    pub grid: Vector,
    /// `None` for a map with no edges.
    pub frame: Option<Bounds>,
    pub layers: Vec<Layer>,
    pub parts: Vec<Part>,
    pub grids: Vec<Grid>,
    pub notes: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Layer {
    /// Its name and its marks, and then those of each group round it.
    pub names: Vec<Rc<str>>,
    pub marks: Vec<Rc<[Mark]>>,
    pub is_hidden: bool,
    pub has_parallax: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Form {
    #[default]
    Object,
    Tile,
    /// Art that LDtk lays by rule.
    AutoTile,
    GridValue,
}

/// One object, or all of one tile or value in a layer.
#[derive(Clone, Default)]
pub struct Part {
    pub layer: usize,
    pub form: Form,
    /// The nearest first: a collision shape's, an object's, its template's, its tile's.
    pub marks: Vec<Rc<[Mark]>>,
    /// What its role may be guessed from.
    pub names: Vec<String>,
    /// What else a flag may call it. The first is the most telling.
    pub aliases: Vec<String>,
    /// Its layer's own, which say how it moves if it does not.
    pub layer_marks: Rc<[Mark]>,
    /// It is a picture, which may be only that, and not a bare shape.
    pub is_art: bool,
    /// It is a further collision shape of the tile that the part before it is of.
    pub is_continuation: bool,
    /// Its tile has collision shapes.
    pub has_shapes: bool,
    pub is_hidden: bool,
    pub count: usize,
    /// Each placing of it, unless it is on a grid.
    pub placings: Vec<Vec<Shape>>,
    /// The points that it is sent to or along.
    pub path: Option<Rc<Shape>>,
    /// It is another part's path.
    pub is_path: bool,
    pub verdict: Verdict,
}

#[derive(Clone, Default, PartialEq)]
pub struct Verdict {
    pub role: Option<Role>,
    /// The mark that says so, as a report quotes it.
    pub mark: Option<String>,
    /// Why else: "a guess from its name".
    pub reason: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Box(Bounds),
    Polygon(Vec<Point>),
    Line(Vec<Point>),
    Text(Bounds, String),
}

/// Hands each cell that is not empty, and its value, to a visitor.
pub type Cells = Box<dyn Fn(&mut dyn FnMut([i64; 2], u32)) -> Result<(), Error>>;

/// A layer of cells, which stays packed unless something in it is wanted.
pub struct Grid {
    pub cells: Cells,
    pub origin: Vector,
    pub cell_size: Vector,
    /// For each value, its parts and their shapes in the first cell.
    pub stamps: FxHashMap<u32, Vec<(usize, Vec<Shape>)>>,
}

pub fn oversized(width: f64, height: f64) -> Error {
    let help = format!(
        "a level may be {LONGEST_SIDE} tiles a side and {MOST_CELLS} cells in all: \
         crop the map, or split it"
    );
    Error::new(
        format!("the map is too large, at {width:.0} × {height:.0} tiles"),
        help,
    )
}

impl Drawing {
    /// Gives its index.
    pub fn add(&mut self, part: Part) -> Result<usize, Error> {
        if self.parts.len() == MOST_PARTS {
            let message = format!("a map may have {MOST_PARTS} objects and kinds of tile at most");
            return Err(Error::new(message, "split the map"));
        }
        let layer_marks = self.layers[part.layer]
            .marks
            .first()
            .cloned()
            .unwrap_or_default();
        self.parts.push(Part {
            layer_marks,
            ..part
        });
        Ok(self.parts.len() - 1)
    }

    /// Visits each placing of the parts that are wanted: its shapes, and how far they are moved.
    pub fn each_placing(
        &self,
        is_wanted: impl Fn(&Part) -> bool,
        mut visit: impl FnMut(usize, &[Shape], Vector),
    ) -> Result<(), Error> {
        let wanted: Vec<_> = self.parts.iter().map(is_wanted).collect();
        for grid in self
            .grids
            .iter()
            .filter(|it| it.stamps.values().flatten().any(|it| wanted[it.0]))
        {
            (grid.cells)(&mut |[x, y], value| {
                let offset =
                    grid.origin + vector(x as f64, y as f64).component_mul(&grid.cell_size);
                let stamps = grid.stamps.get(&value).into_iter().flatten();
                stamps
                    .filter(|it| wanted[it.0])
                    .for_each(|(part, shapes)| visit(*part, shapes, offset));
            })?;
        }
        for (index, part) in self.parts.iter().enumerate().filter(|it| wanted[it.0]) {
            part.placings
                .iter()
                .for_each(|shapes| visit(index, shapes, Vector::zeros()));
        }
        Ok(())
    }
}

impl Verdict {
    pub fn is_guess(&self) -> bool {
        self.reason.starts_with("a guess")
    }
}

impl Layer {
    /// As `group/layer`.
    pub fn path(&self) -> String {
        self.names
            .iter()
            .rev()
            .cloned()
            .collect::<Vec<_>>()
            .join("/")
    }
}

impl Part {
    pub fn all_marks(&self) -> impl Iterator<Item = &Mark> + Clone {
        self.marks.iter().flat_map(|marks| marks.iter())
    }

    pub fn is_used(&self) -> bool {
        self.verdict.role.is_some_and(|role| role != Role::Ignore)
    }

    /// Its names, and then its classes.
    pub fn called(&self) -> impl Iterator<Item = &String> + Clone {
        let classes = self
            .all_marks()
            .filter(|mark| mark.value.is_none())
            .map(|mark| &mark.name);
        self.names.iter().chain(classes)
    }

    /// The first of those properties that it has, whatever their case and underscores.
    pub fn number(&self, names: &[&str]) -> Option<f64> {
        let is_named =
            |mark: &&Mark| names.contains(&mark.name.to_lowercase().replace('_', "").as_str());
        self.all_marks()
            .chain(&*self.layer_marks)
            .find(is_named)?
            .value
            .as_ref()?
            .parse()
            .ok()
            .filter(|it: &f64| it.is_finite())
    }
}

impl Shape {
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Box(bounds) | Self::Text(bounds, _) => *bounds,
            Self::Polygon(points) | Self::Line(points) => Bounds::of(points.iter().copied()),
        }
    }

    /// Its bounds alone would not show a NaN.
    pub fn is_finite(&self) -> bool {
        let is_finite = |it: &Vector| it.iter().all(|part| part.is_finite());
        let points = match self {
            Self::Polygon(points) | Self::Line(points) => &points[..],
            Self::Box(_) | Self::Text(..) => &[],
        };
        is_finite(&self.bounds().size()) && points.iter().all(|it| is_finite(&it.coords))
    }

    pub fn bounds_of(shapes: &[Self]) -> Bounds {
        Bounds::of(
            shapes
                .iter()
                .map(Self::bounds)
                .flat_map(|it| [it.min, it.max]),
        )
    }

    pub fn is_open_line(&self) -> bool {
        matches!(self, Self::Line(points) if points.len() < 4 || points.first() != points.last())
    }

    pub fn corners(&self) -> usize {
        if let Self::Polygon(points) | Self::Line(points) = self {
            points.len()
        } else {
            1
        }
    }

    /// The shape with each point moved. A box stays one if it stays upright.
    pub fn mapped(&self, to: impl Fn(Point) -> Point) -> Self {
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
