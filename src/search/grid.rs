//! A value for each cell of a level and of the sky above it.

use std::ops::{Index, IndexMut};

use crate::collision::centre_of;
use crate::geometry::Point;
use crate::level::Level;
use crate::level::tiles::{Cell, cell_at};

/// A grid has this many rows above the map. Anything higher counts as in the top row.
const SKY: i32 = 12;

#[derive(Clone, Debug)]
pub struct Grid<T> {
    pub width: i32,
    pub height: i32,
    values: Vec<T>,
}

impl<T: Clone> Grid<T> {
    pub fn over(level: &Level, value: T) -> Self {
        let width = level.blueprint.tiles.width;
        let height = level.blueprint.tiles.height + SKY;
        Self {
            width,
            height,
            values: vec![value; (width * height) as usize],
        }
    }
}

impl<T> Grid<T> {
    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn contains(&self, (x, y): Cell) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.contains(cell).then(|| &self[cell])
    }

    /// The cell of the grid that is nearest to `cell`.
    pub fn clamped(&self, (x, y): Cell) -> Cell {
        (x.clamp(0, self.width - 1), y.clamp(0, self.height - 1))
    }

    /// The cell that counts as holding a body with its feet there.
    pub fn cell_of(&self, feet: Point) -> Cell {
        self.clamped(cell_at(centre_of(feet)))
    }

    pub fn at(&self, feet: Point) -> &T {
        &self[self.cell_of(feet)]
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<T> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        let values = self.values.iter().map(change).collect();
        Grid {
            width: self.width,
            height: self.height,
            values,
        }
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, (x, y): Cell) -> &T {
        &self.values[(y * self.width + x) as usize]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, (x, y): Cell) -> &mut T {
        &mut self.values[(y * self.width + x) as usize]
    }
}

/// The cells that are at most `radius` from `cell` along each axis.
pub fn around((x, y): Cell, radius: i32) -> impl Iterator<Item = Cell> {
    (y - radius..=y + radius).flat_map(move |y| (x - radius..=x + radius).map(move |x| (x, y)))
}
