//! A map as any reader gives it: shapes in its own pixels, with y down, and all that is said of them.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::mark::{Mark, Marks};
use super::measures::Measures;
use super::role::Role;
use super::rules::Verdict;
use super::shape::{Shape, bounds_of, box_from_origin};
use crate::file::Error;
use crate::geometry::{Bounds, Vector, vector};
use crate::level::tiles::{LONGEST_SIDE, MOST_CELLS, Tiles};

const MOST_PARTS: usize = 100_000;
/// In characters. The rest of a name is dropped.
pub const LONGEST_NAME: usize = 200;

#[derive(Default)]
pub struct Drawing {
    pub name: String,
    pub tile_size: Vector,
    /// `None` for a map with no edges.
    pub frame: Option<Bounds>,
    /// It is rows of symbols, and has no pixels.
    pub is_plain_grid: bool,
    pub layers: Vec<Rc<Layer>>,
    /// In the order of their layers.
    pub parts: Vec<Part>,
    pub grids: Vec<Grid>,
    /// The map's own properties, none of which we use.
    pub marks: Marks,
    /// What it has that is only a picture.
    pub images: Vec<String>,
    /// Its name in its LDtk project, and those of all the levels, unless the user chose it.
    pub level_among: Option<(String, Vec<String>)>,
    pub measures: Measures,
}

#[derive(Default)]
pub struct Layer {
    pub index: usize,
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
    pub index: usize,
    pub layer: Rc<Layer>,
    pub form: Form,
    /// The nearest first: a collision shape's, an object's, its template's, its tile's.
    pub marks: Vec<Marks>,
    /// What its role may be guessed from.
    pub names: Vec<String>,
    /// What else a flag may call it. The first is the most telling.
    pub aliases: Vec<String>,
    /// It is a picture, which may be only that, and not a bare shape.
    pub is_art: bool,
    /// It is a further collision shape of the same tile as the part before it.
    pub is_continuation: bool,
    /// Its tile has collision shapes.
    pub has_shapes: bool,
    /// A property has cut its box to a slope.
    pub is_sloped: bool,
    /// What a symbol usually stands for.
    pub usual_role: Option<Role>,
    pub is_hidden: bool,
    pub count: usize,
    /// Its shapes at each place where it is, unless it is on a [`Grid`].
    pub placings: Vec<Vec<Shape>>,
    /// The points that it is sent to or along.
    pub path: Option<Rc<Shape>>,
    /// It is another part's path.
    pub is_path: bool,
    pub verdict: Verdict,
}

/// Is given the column, the row and the value of each cell that is not empty.
pub type CellVisitor<'a> = &'a mut dyn FnMut([i64; 2], u32);

/// A layer of cells, which stays packed unless something in it is wanted.
pub struct Grid {
    pub each_cell: Box<dyn Fn(CellVisitor)>,
    pub origin: Vector,
    pub cell_size: Vector,
    pub stamps: Stamps,
}

/// For each value of a grid, the indices of its parts, and their shapes in the first cell.
pub type Stamps = FxHashMap<u32, Vec<(usize, Vec<Shape>)>>;

pub fn shortened(name: &str) -> String {
    name.chars().take(LONGEST_NAME).collect()
}

/// `width` and `height` are in tiles.
pub fn check_size(width: f64, height: f64) -> Result<(), Error> {
    if !Tiles::fits_limits(width as usize, height as usize) {
        return Err(oversized(width, height));
    }
    Ok(())
}

pub fn oversized(width: f64, height: f64) -> Error {
    let message = format!("the map is too large, at {width:.0} × {height:.0} tiles");
    let help = format!(
        "a level may be {LONGEST_SIDE} tiles a side and {MOST_CELLS} cells in all: \
         crop the map, or split it"
    );
    Error::new(message, help)
}

impl Drawing {
    /// Gives its index.
    pub fn add(&mut self, part: Part) -> Result<usize, Error> {
        let index = self.parts.len();
        if index == MOST_PARTS {
            let message = format!("a map may have {MOST_PARTS} objects and kinds of tile at most");
            return Err(Error::new(message, "split the map"));
        }
        self.parts.push(Part { index, ..part });
        Ok(index)
    }

    /// Each of the `cells` is its number, counted along the rows, and its value.
    pub fn add_grid(
        &mut self,
        cells: Vec<(u32, u32)>,
        columns: u32,
        cell_size: Vector,
        stamps: Stamps,
    ) {
        let each_cell = Box::new(move |visit: CellVisitor| {
            for (number, value) in &cells {
                visit([number % columns, number / columns].map(i64::from), *value);
            }
        });
        self.grids.push(Grid {
            each_cell,
            origin: Vector::zeros(),
            cell_size,
            stamps,
        });
    }

    pub fn parts_by_layer(&self) -> impl Iterator<Item = &[Part]> {
        self.parts.chunk_by(|a, b| a.layer.index == b.layer.index)
    }

    /// Visits each placing of the parts that are wanted: its shapes, and how far they are moved.
    pub fn each_placing(
        &self,
        is_wanted: impl Fn(&Part) -> bool,
        mut visit: impl FnMut(&Part, &[Shape], Vector),
    ) {
        for grid in &self.grids {
            let mut stamps = grid.stamps.values().flatten();
            if !stamps.any(|(part, _)| is_wanted(&self.parts[*part])) {
                continue;
            }
            let cell = [Shape::Box(box_from_origin(grid.cell_size))];
            (grid.each_cell)(&mut |[x, y], value| {
                let offset =
                    grid.origin + vector(x as f64, y as f64).component_mul(&grid.cell_size);
                for (part, shapes) in grid.stamps.get(&value).into_iter().flatten() {
                    let part = &self.parts[*part];
                    if is_wanted(part) {
                        let shapes = if part.is(Role::WholeCell) {
                            &cell[..]
                        } else {
                            shapes
                        };
                        visit(part, shapes, offset);
                    }
                }
            });
        }
        for part in self.parts.iter().filter(|part| is_wanted(part)) {
            for shapes in &part.placings {
                let cell = [Shape::Box(bounds_of(shapes))];
                let shapes = if part.is(Role::WholeCell) {
                    &cell[..]
                } else {
                    shapes
                };
                visit(part, shapes, Vector::zeros());
            }
        }
    }
}

impl Layer {
    pub fn names(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.names.iter().map(Rc::as_ref)
    }

    /// As `group/layer`.
    pub fn path(&self) -> String {
        Vec::from_iter(self.names().rev()).join("/")
    }
}

impl Part {
    pub fn is(&self, role: Role) -> bool {
        self.verdict.role == Some(role)
    }

    pub fn own_marks(&self) -> impl Iterator<Item = &Mark> {
        self.marks.iter().flat_map(Rc::as_ref)
    }

    /// Its own, and then its layer's, which say how it moves if it does not.
    pub fn own_and_layer_marks(&self) -> impl Iterator<Item = &Mark> {
        self.marks
            .iter()
            .chain(self.layer.marks.first())
            .flat_map(Rc::as_ref)
    }

    /// Its names, and then its classes and tags.
    pub fn called(&self) -> impl Iterator<Item = &str> {
        let classes = self.own_marks().filter(|mark| !mark.is_property());
        self.names
            .iter()
            .chain(classes.map(|mark| &mark.name))
            .map(String::as_str)
    }

    /// Its shape, if it is placed with just one.
    pub fn only_shape(&self) -> Option<&Shape> {
        match self.placings.first()?.as_slice() {
            [shape] => Some(shape),
            _ => None,
        }
    }
}
