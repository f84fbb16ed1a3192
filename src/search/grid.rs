//! A value for each cell of a level and of the sky above it, or of a part of that.

use std::ops::{Index, IndexMut, Range};

use crate::collision::centre_of;
use crate::geometry::{Bounds, Point};
use crate::level::Level;
use crate::level::tiles::{Cell, cell_at};

/// A grid has this many rows above the map. Anything higher counts as in the top row.
const SKY: i32 = 12;

#[derive(Clone, Debug)]
pub struct Grid<T> {
    /// The bottom-left cell.
    origin: Cell,
    pub width: i32,
    pub height: i32,
    values: Vec<T>,
}

impl<T: Clone> Grid<T> {
    pub fn over(level: &Level, value: T) -> Self {
        let tiles = &level.blueprint.tiles;
        Self::between((0, 0), (tiles.width - 1, tiles.height + SKY - 1), value)
    }

    fn between(origin: Cell, (right, top): Cell, value: T) -> Self {
        let width = right - origin.0 + 1;
        let height = top - origin.1 + 1;
        Self {
            origin,
            width,
            height,
            values: vec![value; (width * height) as usize],
        }
    }
}

impl<T> Grid<T> {
    /// A new grid over those of this one's cells that lie in `area`.
    pub fn part<U: Clone>(&self, area: Bounds, value: U) -> Grid<U> {
        Grid::between(self.cell_of(area.min), self.cell_of(area.max), value)
    }

    /// How many cells [`Self::part`] would have.
    pub fn count_in(&self, area: Bounds) -> usize {
        let (left, bottom) = self.cell_of(area.min);
        let (right, top) = self.cell_of(area.max);
        ((right - left + 1) * (top - bottom + 1)) as usize
    }

    fn columns(&self) -> Range<i32> {
        self.origin.0..self.origin.0 + self.width
    }

    fn rows(&self) -> Range<i32> {
        self.origin.1..self.origin.1 + self.height
    }

    fn index_of(&self, (x, y): Cell) -> usize {
        ((y - self.origin.1) * self.width + x - self.origin.0) as usize
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn contains(&self, (x, y): Cell) -> bool {
        self.columns().contains(&x) && self.rows().contains(&y)
    }

    pub fn get(&self, cell: Cell) -> Option<&T> {
        self.contains(cell).then(|| &self[cell])
    }

    /// The cell of the grid that is nearest to `cell`.
    pub fn clamped(&self, (x, y): Cell) -> Cell {
        let clamp = |value: i32, range: Range<i32>| value.clamp(range.start, range.end - 1);
        (clamp(x, self.columns()), clamp(y, self.rows()))
    }

    /// The cell that counts as holding a body with its feet there.
    pub fn cell_of(&self, feet: Point) -> Cell {
        self.clamped(cell_at(centre_of(feet)))
    }

    pub fn at(&self, feet: Point) -> &T {
        &self[self.cell_of(feet)]
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<T> {
        let columns = self.columns();
        self.rows()
            .flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }

    /// Those of its cells that have a neighbour outside it and inside `whole`.
    pub fn border_within<U>(&self, whole: &Grid<U>) -> impl Iterator<Item = Cell> {
        let is_beyond = move |cell| !self.contains(cell) && whole.contains(cell);
        self.cells().filter(move |&(x, y)| {
            [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
                .into_iter()
                .any(is_beyond)
        })
    }

    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        let values = self.values.iter().map(change).collect();
        Grid {
            origin: self.origin,
            width: self.width,
            height: self.height,
            values,
        }
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.index_of(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let index = self.index_of(cell);
        &mut self.values[index]
    }
}

/// The cells that are at most `radius` from `cell` along each axis.
pub fn around((x, y): Cell, radius: i32) -> impl Iterator<Item = Cell> {
    (y - radius..=y + radius).flat_map(move |y| (x - radius..=x + radius).map(move |x| (x, y)))
}
