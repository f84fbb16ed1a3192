//! Rectangles of a level, to move, copy and paste.

use super::{Edit, Flip};
use crate::geometry::Bounds;
use crate::level::blueprint::Blueprint;
use crate::level::machines::pen;
use crate::level::piece::{Kind, Piece, Value};
use crate::level::tiles::{Cell, Tile, Tiles, cell_at, corner_of, middle_of};

/// The cells from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub min: Cell,
    pub max: Cell,
    /// False for a star or a flag that is picked up on its own.
    holds_pieces: bool,
}

/// What was in a region, from its bottom left. Empty cells are left out, so a paste does not erase.
#[derive(Clone, Debug)]
pub struct Clipping {
    /// The top right cell, where the bottom left is (0, 0).
    max: Cell,
    tiles: Vec<(Cell, Tile)>,
    /// The last in the level comes first, as in [`Region::pieces`].
    pieces: Vec<Piece>,
}

fn shifted((x, y): Cell, (right, up): Cell) -> Cell {
    (x + right, y + up)
}

/// What is pasted or moved never covers the start, as the level could not then be played.
fn is_start(blueprint: &Blueprint, cell: Cell) -> bool {
    blueprint.tiles.get(cell) == Tile::Start
}

impl Region {
    pub fn between(a: Cell, b: Cell) -> Self {
        Self {
            min: (a.0.min(b.0), a.1.min(b.1)),
            max: (a.0.max(b.0), a.1.max(b.1)),
            holds_pieces: true,
        }
    }

    pub fn of_tile(cell: Cell) -> Self {
        Self {
            holds_pieces: false,
            ..Self::between(cell, cell)
        }
    }

    pub fn whole(tiles: &Tiles) -> Self {
        Self::between((0, 0), (tiles.width - 1, tiles.height - 1))
    }

    pub fn bounds(&self) -> Bounds {
        Bounds {
            min: corner_of(self.min),
            max: corner_of(shifted(self.max, (1, 1))),
        }
    }

    pub fn moved(&self, by: Cell) -> Self {
        Self {
            min: shifted(self.min, by),
            max: shifted(self.max, by),
            ..*self
        }
    }

    /// Paints every cell of it that is on the map. A start or a marker is painted only once.
    pub fn fill_edit(&self, blueprint: &Blueprint, tile: Tile) -> Edit {
        let columns = self.min.0.max(0)..=self.max.0.min(blueprint.tiles.width);
        let rows = self.min.1.max(0)..=self.max.1.min(blueprint.tiles.height);
        let cells = rows.flat_map(|y| columns.clone().map(move |x| ((x, y), tile)));
        let most = if tile.is_unique() { 1 } else { usize::MAX };
        Edit::Paint(cells.take(most).collect())
    }

    fn tiles<'a>(&self, blueprint: &'a Blueprint) -> impl Iterator<Item = (Cell, Tile)> + use<'a> {
        blueprint
            .tiles
            .runs(&self.bounds().padded(-0.5))
            .flat_map(|run| run.cells().map(move |cell| (cell, run.tile)))
    }

    /// The pieces whose points are all inside it, last first so that removing one moves no other.
    fn pieces<'a>(
        &self,
        blueprint: &'a Blueprint,
    ) -> impl Iterator<Item = (usize, &'a Piece)> + use<'a> {
        let region = *self;
        let is_inside = move |at: &_| region.bounds().contains(*at);
        let pieces = blueprint.pieces.iter().enumerate().rev();
        pieces.filter(move |(_, piece)| region.holds_pieces && piece.points.iter().all(is_inside))
    }

    pub fn copy(&self, blueprint: &Blueprint) -> Clipping {
        let to_origin = (-self.min.0, -self.min.1);
        let tiles = self
            .tiles(blueprint)
            .map(|(cell, tile)| (shifted(cell, to_origin), tile));
        let pieces = self
            .pieces(blueprint)
            .map(|(_, piece)| piece.moved(-corner_of(self.min).coords));
        Clipping {
            max: shifted(self.max, to_origin),
            tiles: tiles.collect(),
            pieces: pieces.collect(),
        }
    }

    pub fn clear_edits(&self, blueprint: &Blueprint) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (index, _) in self.pieces(blueprint) {
            edits.push(Edit::Remove(index));
        }
        edits.push(self.fill_edit(blueprint, Tile::Empty));
        edits
    }

    /// The edits that move what it holds, so that its bottom left is at `corner`. `clipping` is a
    /// copy of what it holds, which may have been flipped. Pieces keep their places in the file.
    pub fn move_edits(
        &self,
        blueprint: &Blueprint,
        clipping: &Clipping,
        corner: Cell,
    ) -> Vec<Edit> {
        let mut cells = Vec::new();
        for (cell, _) in self.tiles(blueprint) {
            cells.push((cell, Tile::Empty));
        }
        for (cell, tile) in clipping.tiles_at(corner) {
            if self.bounds().contains(middle_of(cell)) || !is_start(blueprint, cell) {
                cells.push((cell, tile));
            }
        }
        let mut edits = vec![Edit::Paint(cells)];
        for ((index, old), new) in self.pieces(blueprint).zip(&clipping.pieces) {
            edits.extend(old.edits_to(index, new.moved(corner_of(corner).coords)));
        }
        edits
    }
}

impl Clipping {
    pub fn of_piece(piece: &Piece) -> Self {
        let bounds = Bounds::of(piece.points.iter().copied());
        let corner = bounds.min.map(f64::floor);
        let max = (bounds.max - corner).map(|side| (side.ceil() - 1.0).max(0.0) as i32);
        Self {
            max: (max.x, max.y),
            tiles: Vec::new(),
            pieces: vec![piece.moved(-corner.coords)],
        }
    }

    /// Its tiles, with its bottom left at `corner`.
    fn tiles_at(&self, corner: Cell) -> impl Iterator<Item = (Cell, Tile)> {
        self.tiles
            .iter()
            .map(move |&(cell, tile)| (shifted(cell, corner), tile))
    }

    /// The edits that paste it with its bottom left at `corner`.
    pub fn paste_edits(&self, blueprint: &Blueprint, corner: Cell) -> Vec<Edit> {
        let mut cells = Vec::new();
        for (cell, tile) in self.tiles_at(corner) {
            // Painting a second start or marker would remove the level's own.
            let is_second = tile.is_unique() && !blueprint.tiles.find(tile).is_empty();
            if !is_second && !is_start(blueprint, cell) {
                cells.push((cell, tile));
            }
        }
        let mut edits = vec![Edit::Paint(cells)];
        for piece in self.pieces.iter().rev() {
            edits.push(Edit::Add(piece.moved(corner_of(corner).coords)));
        }
        edits
    }

    pub fn flip(&mut self, flip: Flip) {
        let middle = self.region_at((0, 0)).bounds().centre();
        for (cell, tile) in &mut self.tiles {
            *cell = cell_at(flip.point(middle_of(*cell), middle));
            *tile = flip.tile(*tile);
        }
        for piece in &mut self.pieces {
            *piece = flip.piece(piece, middle);
        }
    }

    /// The text for the system's clipboard, which is a small level.
    pub fn to_toml(&self) -> String {
        let mut tiles = Tiles::new(self.max.0 as usize + 1, self.max.1 as usize + 1);
        for &(cell, tile) in &self.tiles {
            tiles.set(cell, tile);
        }
        let level = Blueprint {
            paper: 0,
            name: "a clipping".into(),
            jump: None,
            tiles,
            pieces: self.pieces.iter().rev().cloned().collect(),
        };
        level.to_toml()
    }

    pub fn of_level(blueprint: &Blueprint) -> Self {
        Self {
            pieces: blueprint.pieces.iter().rev().cloned().collect(),
            ..Region::whole(&blueprint.tiles).copy(blueprint)
        }
    }

    /// The `jump` of each of its pens.
    pub fn jumps(&mut self) -> Vec<&mut String> {
        let mut jumps = Vec::new();
        for piece in &mut self.pieces {
            if piece.kind == Kind::Pen
                && let key = piece.index_of(&pen::JUMP)
                && let Value::Text(jump) = &mut piece.values[key]
            {
                jumps.push(jump);
            }
        }
        jumps
    }

    pub fn region_at(&self, corner: Cell) -> Region {
        Region::between((0, 0), self.max).moved(corner)
    }

    pub fn tiles_off_the_map(&self, blueprint: &Blueprint, corner: Cell) -> usize {
        self.tiles_at(corner)
            .filter(|(cell, _)| !blueprint.tiles.holds(*cell))
            .count()
    }
}
