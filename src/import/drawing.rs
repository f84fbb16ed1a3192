//! A map as any reader gives it: shapes in its own pixels, with y down, and all that is said of them.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::mark::{Mark, Marks};
use super::measures::Measures;
use super::role::Role;
use super::rules::Verdict;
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
    /// The map's own properties, none of which we use.
    pub marks: Marks,
    /// What it has that is only a picture.
    pub images: Vec<String>,
    pub measures: Measures,
}

#[derive(Clone, Default)]
pub struct Layer {
    /// Its name and its marks, and then those of each group round it.
    pub names: Vec<Rc<str>>,
    pub marks: Vec<Marks>,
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
    /// A character or a number in a plain grid.
    Symbol,
}

/// One object, or all of one tile or value in a layer.
#[derive(Clone, Default)]
pub struct Part {
    pub layer: usize,
    pub form: Form,
    /// The nearest first: a collision shape's, an object's, its template's, its tile's.
    pub marks: Vec<Marks>,
    /// What its role may be guessed from.
    pub names: Vec<String>,
    /// What else a flag may call it. The first is the most telling.
    pub aliases: Vec<String>,
    /// Its layer's own, which say how it moves if it does not.
    pub layer_marks: Marks,
    /// It is a picture, which may be only that, and not a bare shape.
    pub is_art: bool,
    /// It is a further collision shape of the tile that the part before it is of.
    pub is_continuation: bool,
    /// Its tile has collision shapes.
    pub has_shapes: bool,
    /// A property has cut its box to a slope.
    pub is_sloped: bool,
    /// What a symbol usually stands for.
    pub usual_role: Option<Role>,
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
    pub fn add(&mut self, mut part: Part) -> Result<usize, Error> {
        if self.parts.len() == MOST_PARTS {
            let message = format!("a map may have {MOST_PARTS} objects and kinds of tile at most");
            return Err(Error::new(message, "split the map"));
        }
        part.layer_marks = self.layers[part.layer]
            .marks
            .first()
            .cloned()
            .unwrap_or_default();
        if let Some(rises) = self.measures.slope(&part) {
            for shape in part.placings.iter_mut().flatten() {
                if let Shape::Box(bounds) = shape {
                    *shape = Shape::slope(*bounds, rises);
                    part.is_sloped = true;
                }
            }
        }
        self.parts.push(part);
        Ok(self.parts.len() - 1)
    }

    /// Visits each placing of the parts that are wanted: its shapes, and how far they are moved.
    pub fn each_placing(
        &self,
        is_wanted: impl Fn(&Part) -> bool,
        mut visit: impl FnMut(usize, &[Shape], Vector),
    ) -> Result<(), Error> {
        let wanted: Vec<_> = self.parts.iter().map(is_wanted).collect();
        let fills_cell = |part: usize| self.parts[part].verdict.role == Some(Role::WholeCell);
        for grid in &self.grids {
            if !grid
                .stamps
                .values()
                .flatten()
                .any(|(part, _)| wanted[*part])
            {
                continue;
            }
            let cell = [Shape::Box(Bounds::between(
                Point::origin(),
                grid.cell_size.into(),
            ))];
            (grid.cells)(&mut |[x, y], value| {
                let offset =
                    grid.origin + vector(x as f64, y as f64).component_mul(&grid.cell_size);
                for (part, shapes) in grid.stamps.get(&value).into_iter().flatten() {
                    if wanted[*part] {
                        visit(
                            *part,
                            if fills_cell(*part) { &cell } else { shapes },
                            offset,
                        );
                    }
                }
            })?;
        }
        for index in (0..self.parts.len()).filter(|index| wanted[*index]) {
            for shapes in &self.parts[index].placings {
                match fills_cell(index) {
                    true => visit(
                        index,
                        &[Shape::Box(Shape::bounds_of(shapes))],
                        Vector::zeros(),
                    ),
                    false => visit(index, shapes, Vector::zeros()),
                }
            }
        }
        Ok(())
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

    /// Its names, and then its classes and tags.
    pub fn called(&self) -> impl Iterator<Item = &String> + Clone {
        let classes = self.all_marks().filter(|mark| !mark.is_property());
        self.names.iter().chain(classes.map(|mark| &mark.name))
    }

    /// Its shape, if it is placed with just one.
    pub fn only_shape(&self) -> Option<&Shape> {
        match self.placings.first()?.as_slice() {
            [shape] => Some(shape),
            _ => None,
        }
    }
}

impl Shape {
    /// The lower half of a box, with its top corner at the right if it `rises`.
    pub fn slope(bounds: Bounds, rises: bool) -> Self {
        // With y down, the first two corners are at the top.
        let [top_left, top_right, bottom_right, bottom_left] = bounds.corners();
        Self::Polygon(vec![
            bottom_left,
            bottom_right,
            if rises { top_right } else { top_left },
        ])
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Box(bounds) | Self::Text(bounds, _) => *bounds,
            Self::Polygon(points) | Self::Line(points) => Bounds::of(points.iter().copied()),
        }
    }

    /// Its bounds alone would not show a NaN.
    pub fn is_finite(&self) -> bool {
        let is_finite = |vector: &Vector| vector.iter().all(|part| part.is_finite());
        let points = match self {
            Self::Polygon(points) | Self::Line(points) => &points[..],
            Self::Box(_) | Self::Text(..) => &[],
        };
        is_finite(&self.bounds().size()) && points.iter().all(|point| is_finite(&point.coords))
    }

    pub fn bounds_of(shapes: &[Self]) -> Bounds {
        Bounds::of(
            shapes
                .iter()
                .map(Self::bounds)
                .flat_map(|bounds| [bounds.min, bounds.max]),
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
