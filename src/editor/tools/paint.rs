//! The tools that work cell by cell: the brush, the rectangle and the eraser.

use super::{Pointer, Tool};
use crate::editor::draft::{Edit, Region};
use crate::editor::hit_test::{object_at, piece_at};
use crate::editor::selection::draw_frame;
use crate::editor::workspace::Workspace;
use crate::geometry::Point;
use crate::level::tiles::{Cell, Tile, cell_at, middle_of};
use crate::sketch::colour::{RED, YELLOW};
use crate::ui::paint::Painter;

/// A line of cells, one cell thick, so that a quick stroke leaves no gaps.
fn cells_between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (from, to) = (middle_of(from), middle_of(to));
    let steps = (to - from).amax().max(1.0);
    (0..=steps as usize).map(move |step| cell_at(from.lerp(&to, step as f64 / steps)))
}

/// Grows the map to hold both cells, unless `tile` is empty. Returns their coordinates on the new
/// map.
fn grow_map_for(cells: [Cell; 2], tile: Tile, work: &mut Workspace) -> [Cell; 2] {
    if tile == Tile::Empty {
        return cells;
    }
    let (right, up) = work.grow_to_hold(Region::between(cells[0], cells[1]));
    cells.map(|(x, y)| (x + right, y + up))
}

pub struct Brush {
    tile: Tile,
    /// What the stroke paints, and its last cell.
    stroke: Option<(Tile, Cell)>,
}

impl Brush {
    pub fn new(tile: Tile) -> Self {
        Self { tile, stroke: None }
    }

    fn paint(&mut self, tile: Tile, ends: [Cell; 2], work: &mut Workspace) {
        let [from, to] = grow_map_for(ends, tile, work);
        let cells = cells_between(from, to).map(|cell| (cell, tile));
        work.edit([Edit::Paint(cells.collect())]);
        self.stroke = Some((tile, to));
    }
}

impl Tool for Brush {
    fn press(&mut self, pointer: &Pointer, work: &mut Workspace) {
        self.paint(self.tile, [pointer.cell(); 2], work);
    }

    fn press_right(&mut self, pointer: &Pointer, work: &mut Workspace) -> bool {
        self.paint(Tile::Empty, [pointer.cell(); 2], work);
        true
    }

    fn drag(&mut self, pointer: &Pointer, work: &mut Workspace) {
        if let Some((tile, last)) = self.stroke
            && last != pointer.cell()
        {
            self.paint(tile, [last, pointer.cell()], work);
        }
    }

    fn release(&mut self, _: &Pointer, _: &mut Workspace) {
        self.stroke = None;
    }

    fn preview(&self, painter: &mut Painter, pointer: &Pointer, _: &Workspace) {
        draw_frame(painter, Region::of_tile(pointer.cell()).bounds(), YELLOW);
    }

    fn is_busy(&self) -> bool {
        self.stroke.is_some()
    }
}

pub struct Fill {
    tile: Tile,
    /// What the rectangle is filled with, and its first corner.
    begun: Option<(Tile, Cell)>,
}

impl Fill {
    pub fn new(tile: Tile) -> Self {
        Self { tile, begun: None }
    }
}

impl Tool for Fill {
    fn press(&mut self, pointer: &Pointer, _: &mut Workspace) {
        self.begun = Some((self.tile, pointer.cell()));
    }

    fn press_right(&mut self, pointer: &Pointer, _: &mut Workspace) -> bool {
        self.begun = Some((Tile::Empty, pointer.cell()));
        true
    }

    fn release(&mut self, pointer: &Pointer, work: &mut Workspace) {
        if let Some((tile, corner)) = self.begun.take() {
            let [from, to] = grow_map_for([corner, pointer.cell()], tile, work);
            work.edit([Region::between(from, to).fill_edit(work.blueprint(), tile)]);
        }
    }

    fn preview(&self, painter: &mut Painter, pointer: &Pointer, _: &Workspace) {
        let corner = self.begun.map_or(pointer.cell(), |(_, corner)| corner);
        let region = Region::between(corner, pointer.cell());
        draw_frame(painter, region.bounds(), YELLOW);
    }

    fn is_busy(&self) -> bool {
        self.begun.is_some()
    }
}

/// A stroke that begins on a tile takes only tiles, so that one can dig inside a field or a secret.
/// Any other also takes the pieces that it crosses.
#[derive(Default)]
pub struct Erase {
    last: Option<Point>,
    takes_pieces: bool,
}

/// The cell whose tile is drawn at `at`, if any is.
fn tile_at(at: Point, work: &Workspace) -> Option<Cell> {
    let is_filled = work.blueprint().tiles.get(cell_at(at)) != Tile::Empty;
    object_at(work.blueprint(), at).or(is_filled.then(|| cell_at(at)))
}

impl Erase {
    fn erase(&mut self, from: Point, pointer: &Pointer, work: &mut Workspace) {
        let cells = cells_between(cell_at(from), pointer.cell()).chain(tile_at(pointer.at, work));
        work.edit([Edit::Paint(cells.map(|cell| (cell, Tile::Empty)).collect())]);
        if self.takes_pieces {
            let steps = ((pointer.at - from).norm() / pointer.pick_radius)
                .ceil()
                .max(1.0);
            for step in 1..=steps as usize {
                let at = from.lerp(&pointer.at, step as f64 / steps);
                if let Some(index) = piece_at(work.blueprint(), at, pointer.pick_radius) {
                    work.edit([Edit::Remove(index)]);
                }
            }
        }
        self.last = Some(pointer.at);
    }
}

impl Tool for Erase {
    fn press(&mut self, pointer: &Pointer, work: &mut Workspace) {
        self.takes_pieces = tile_at(pointer.at, work).is_none();
        self.erase(pointer.at, pointer, work);
    }

    fn drag(&mut self, pointer: &Pointer, work: &mut Workspace) {
        if let Some(last) = self.last
            && (last - pointer.at).norm() > pointer.pick_radius / 2.0
        {
            self.erase(last, pointer, work);
        }
    }

    fn release(&mut self, _: &Pointer, _: &mut Workspace) {
        self.last = None;
    }

    fn preview(&self, painter: &mut Painter, pointer: &Pointer, work: &Workspace) {
        let blueprint = work.blueprint();
        let cell = tile_at(pointer.at, work);
        let area = match piece_at(blueprint, pointer.at, pointer.pick_radius) {
            Some(index) if cell.is_none() && !self.is_busy() => {
                blueprint.pieces[index].bounds().padded(0.15)
            }
            _ => Region::of_tile(cell.unwrap_or(pointer.cell())).bounds(),
        };
        draw_frame(painter, area, RED);
    }

    fn is_busy(&self) -> bool {
        self.last.is_some()
    }
}
