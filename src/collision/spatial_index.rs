//! The broad phase: a spatial index that finds the things near a place.

use std::ops::Deref;

use parry2d_f64::bounding_volume::Aabb;
use parry2d_f64::partitioning::{Bvh, BvhBuildStrategy};

use super::to_parry;
use crate::geometry::{Bounds, Point, Vector, point, vector};

/// An area up to this size, as a tick's sweeps are, is answered from one cell.
const SMALL_AREA: Vector = vector(2.0, 2.5);
/// A level is divided into about this many cells for each thing in it.
const CELLS_A_THING: f64 = 16.0;
/// The least side of a cell, in tiles.
const SMALLEST_CELL: f64 = 2.0;

/// Things with a box each, in a BVH.
///
/// The BVH's answers for small areas are stored cell by cell when it is built, so that a tick
/// costs the same in a level of any size.
#[derive(Clone)]
pub struct SpatialIndex<T> {
    things: Vec<T>,
    boxes: Vec<Bounds>,
    tree: Bvh,
    cells: Cells,
}

/// A uniform grid. Each cell lists the things that a small area can overlap if its bottom-left
/// corner is in that cell.
#[derive(Clone, Default)]
struct Cells {
    origin: Point,
    per_tile: f64,
    columns: usize,
    rows: usize,
    /// Where each cell's list starts in `lists`, and last where the lists end.
    starts: Vec<u32>,
    lists: Vec<u32>,
}

fn aabb(bounds: &Bounds) -> Aabb {
    Aabb::new(to_parry(bounds.min.coords), to_parry(bounds.max.coords))
}

impl<T> SpatialIndex<T> {
    /// `size` is that of the level. Things outside it are found too.
    pub fn new(things: Vec<T>, size: Vector, bounds: impl Fn(&T) -> Bounds) -> Self {
        let boxes: Vec<_> = things.iter().map(bounds).collect();
        Self::with_boxes(things.into_iter().zip(boxes), size)
    }

    pub fn with_boxes(boxed: impl Iterator<Item = (T, Bounds)>, size: Vector) -> Self {
        Self::within(
            boxed,
            Bounds {
                min: Point::origin(),
                max: size.into(),
            },
        )
    }

    /// For things that mostly lie in one `part` of the level.
    pub fn within(boxed: impl Iterator<Item = (T, Bounds)>, part: Bounds) -> Self {
        let (things, boxes): (Vec<_>, Vec<_>) = boxed.unzip();
        let leaves: Vec<_> = boxes.iter().map(aabb).collect();
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves);
        let cells = if things.is_empty() {
            Cells::default()
        } else {
            Cells::new(&tree, part, things.len())
        };
        Self {
            things,
            boxes,
            tree,
            cells,
        }
    }

    /// Whether the box of any of them overlaps `area`.
    pub fn any_near(&self, area: &Bounds) -> bool {
        let mut is_found = false;
        self.each_near(area, |_, _| is_found = true);
        is_found
    }

    /// The caller must not move or resize them, as the index is not rebuilt.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.things.iter_mut()
    }

    /// Visits the things whose boxes overlap `area`, with the index of each.
    #[inline]
    pub fn each_near<'a>(&'a self, area: &Bounds, visit: impl FnMut(usize, &'a T)) {
        self.count_near(area, visit);
    }

    /// Like [`Self::each_near`], and returns about how many boxes it had to test.
    #[inline]
    pub fn count_near<'a>(&'a self, area: &Bounds, mut visit: impl FnMut(usize, &'a T)) -> u32 {
        if self.things.is_empty() {
            return 0;
        }
        let mut consider = |index: u32| {
            if self.boxes[index as usize].overlaps(area) {
                visit(index as usize, &self.things[index as usize]);
            }
        };
        match self.cells.list_for(area) {
            Some(list) => {
                for &index in list {
                    consider(index);
                }
                list.len() as u32
            }
            None => {
                search(&self.tree, area, &mut consider);
                4 * (self.things.len().ilog2() + 1)
            }
        }
    }
}

#[inline(never)]
fn search(tree: &Bvh, area: &Bounds, visit: &mut dyn FnMut(u32)) {
    for index in tree.intersect_aabb(&aabb(area)) {
        visit(index);
    }
}

impl<T> Deref for SpatialIndex<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.things
    }
}

impl Cells {
    fn new(tree: &Bvh, part: Bounds, things: usize) -> Self {
        let origin = part.min;
        let size = part.size();
        let side = (size.x * size.y / (things as f64 * CELLS_A_THING))
            .sqrt()
            .max(SMALLEST_CELL);
        let (columns, rows) = ((size.x / side) as usize + 1, (size.y / side) as usize + 1);
        let mut cells = Self {
            origin,
            per_tile: 1.0 / side,
            columns,
            rows,
            starts: vec![0],
            lists: Vec::new(),
        };
        // The outermost cells stretch on for ever.
        let border = |index: usize, count: usize| match index {
            0 => -1e12,
            _ if index == count => 1e12,
            _ => index as f64 * side,
        };
        for row in 0..rows {
            for column in 0..columns {
                let min = point(border(column, columns), border(row, rows)) + origin.coords;
                let max = point(border(column + 1, columns), border(row + 1, rows))
                    + origin.coords
                    + SMALL_AREA;
                search(tree, &Bounds { min, max }, &mut |index| {
                    cells.lists.push(index)
                });
                cells.starts.push(cells.lists.len() as u32);
            }
        }
        cells
    }

    /// The list for the cell that holds the area's bottom-left corner, if the area is small.
    #[inline(always)]
    fn list_for(&self, area: &Bounds) -> Option<&[u32]> {
        let size = area.size();
        if size.x > SMALL_AREA.x || size.y > SMALL_AREA.y {
            return None;
        }
        let from = area.min - self.origin;
        let column = ((from.x * self.per_tile) as u32 as usize).min(self.columns - 1);
        let row = ((from.y * self.per_tile) as u32 as usize).min(self.rows - 1);
        let cell = row * self.columns + column;
        Some(&self.lists[self.starts[cell] as usize..self.starts[cell + 1] as usize])
    }
}
