//! Rectangles of a level, to move, copy and paste.

use super::edits::tidied;
use super::{Edit, Flip};
use crate::geometry::{Bounds, Point, Vector};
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
    size: Cell,
    tiles: Vec<(Cell, Tile)>,
    pieces: Vec<Piece>,
}

/// What is pasted or moved never covers the start, as the level could not then be played.
fn is_start(blueprint: &Blueprint, cell: Cell) -> bool {
    blueprint.tiles.get(cell) == Tile::Start
}

impl Piece {
    pub fn moved(&self, by: Vector) -> Self {
        Self {
            points: self.points.iter().map(|at| tidied(at + by)).collect(),
            ..self.clone()
        }
    }

    /// A sharp corner of a smooth outline is a point given twice, so the two move as one.
    pub fn with_point_moved(&self, index: usize, to: Point) -> Self {
        let mut piece = self.clone();
        let count = self.points.len();
        for other in [index + count - 1, index, index + 1].map(|other| other % count) {
            if other == index || (self.kind.is_closed() && self.points[other] == self.points[index])
            {
                piece.points[other] = to;
            }
        }
        piece
    }

    /// The edits that make it, at that index, into `new`.
    pub fn changed_to(&self, index: usize, new: Self) -> Vec<Edit> {
        let values = new
            .values
            .into_iter()
            .enumerate()
            .filter(|(key, value)| self.values[*key] != *value);
        values
            .map(|(key, value)| Edit::Set(index, key, value))
            .chain([Edit::Reshape(index, new.points)])
            .collect()
    }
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
            max: corner_of((self.max.0 + 1, self.max.1 + 1)),
        }
    }

    pub fn moved(&self, (dx, dy): Cell) -> Self {
        Self {
            min: (self.min.0 + dx, self.min.1 + dy),
            max: (self.max.0 + dx, self.max.1 + dy),
            ..*self
        }
    }

    /// Paints every cell of it that is on the map.
    pub fn filled(&self, blueprint: &Blueprint, tile: Tile) -> Edit {
        let columns = self.min.0.max(0)..=self.max.0.min(blueprint.tiles.width);
        let rows = self.min.1.max(0)..=self.max.1.min(blueprint.tiles.height);
        let cells = rows.flat_map(|y| columns.clone().map(move |x| ((x, y), tile)));
        Edit::Paint(
            cells
                .take(if tile.is_unique() { 1 } else { usize::MAX })
                .collect(),
        )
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
        let (bounds, holds_pieces) = (self.bounds(), self.holds_pieces);
        blueprint
            .pieces
            .iter()
            .enumerate()
            .rev()
            .filter(move |(_, piece)| {
                holds_pieces && piece.points.iter().all(|at| bounds.contains(*at))
            })
    }

    pub fn copy(&self, blueprint: &Blueprint) -> Clipping {
        let (x, y) = self.min;
        Clipping {
            size: (self.max.0 - x, self.max.1 - y),
            tiles: self
                .tiles(blueprint)
                .map(|(cell, tile)| ((cell.0 - x, cell.1 - y), tile))
                .collect(),
            pieces: self
                .pieces(blueprint)
                .map(|(_, piece)| piece.moved(-corner_of(self.min).coords))
                .collect(),
        }
    }

    pub fn cleared(&self, blueprint: &Blueprint) -> Vec<Edit> {
        self.pieces(blueprint)
            .map(|(index, _)| Edit::Remove(index))
            .chain([self.filled(blueprint, Tile::Empty)])
            .collect()
    }

    /// The edits that take up what it holds, and lay that down again as `clipping` at `(x, y)`.
    pub fn relaid(&self, blueprint: &Blueprint, clipping: &Clipping, (x, y): Cell) -> Vec<Edit> {
        let lifted = self.tiles(blueprint).map(|(cell, _)| (cell, Tile::Empty));
        let laid = clipping
            .tiles
            .iter()
            .map(|&(cell, tile)| ((cell.0 + x, cell.1 + y), tile))
            .filter(|&(cell, _)| {
                self.bounds().contains(middle_of(cell)) || !is_start(blueprint, cell)
            });
        let pieces = self.pieces(blueprint).zip(&clipping.pieces);
        let pieces = pieces.flat_map(|((index, old), new)| {
            old.changed_to(index, new.moved(corner_of((x, y)).coords))
        });
        [Edit::Paint(lifted.chain(laid).collect())]
            .into_iter()
            .chain(pieces)
            .collect()
    }
}

impl Clipping {
    pub fn of_piece(piece: &Piece) -> Self {
        let bounds = Bounds::of(piece.points.iter().copied());
        let corner = bounds.min.map(f64::floor);
        let size = (bounds.max - corner).map(|side| (side.ceil() - 1.0).max(0.0) as i32);
        Self {
            size: (size.x, size.y),
            tiles: Vec::new(),
            pieces: vec![piece.moved(-corner.coords)],
        }
    }

    /// The edits that paste it with its bottom left at `(x, y)`.
    pub fn pasted(&self, blueprint: &Blueprint, (x, y): Cell) -> Vec<Edit> {
        // A pasted start or marker would take the place of the one that there is.
        let is_welcome =
            |(_, tile): &&(Cell, Tile)| !tile.is_unique() || blueprint.tiles.find(*tile).is_empty();
        let tiles = self
            .tiles
            .iter()
            .filter(is_welcome)
            .map(|&(cell, tile)| ((cell.0 + x, cell.1 + y), tile))
            .filter(|&(cell, _)| !is_start(blueprint, cell));
        let pieces = self
            .pieces
            .iter()
            .rev()
            .map(|piece| Edit::Add(piece.moved(corner_of((x, y)).coords)));
        [Edit::Paint(tiles.collect())]
            .into_iter()
            .chain(pieces)
            .collect()
    }

    pub fn flipped(&self, flip: Flip) -> Self {
        let middle = self.region_at((0, 0)).bounds().centre();
        let tile = |&(cell, tile): &(Cell, Tile)| {
            (
                cell_at(flip.point(middle_of(cell), middle)),
                flip.tile(tile),
            )
        };
        let pieces = self
            .pieces
            .iter()
            .map(|piece| flip.piece(piece, middle))
            .collect();
        Self {
            size: self.size,
            tiles: self.tiles.iter().map(tile).collect(),
            pieces,
        }
    }

    /// It goes on the clipboard as a small level.
    pub fn to_toml(&self) -> String {
        let mut tiles = Tiles::new(self.size.0 as usize + 1, self.size.1 as usize + 1);
        self.tiles
            .iter()
            .for_each(|&(cell, tile)| tiles.set(cell, tile));
        let pieces = self.pieces.iter().rev().cloned().collect();
        Blueprint {
            paper: 0,
            name: "a clipping".into(),
            jump: None,
            tiles,
            pieces,
        }
        .to_toml()
    }

    pub fn of_level(blueprint: &Blueprint) -> Self {
        Self {
            pieces: blueprint.pieces.iter().rev().cloned().collect(),
            ..Region::whole(&blueprint.tiles).copy(blueprint)
        }
    }

    /// The `jump` of each of its pens.
    pub fn jumps(&mut self) -> impl Iterator<Item = &mut String> {
        let pens = self
            .pieces
            .iter_mut()
            .filter(|piece| piece.kind == Kind::Pen);
        pens.filter_map(|piece| {
            let index = piece.index_of(&pen::JUMP);
            if let Value::Text(jump) = &mut piece.values[index] {
                Some(jump)
            } else {
                None
            }
        })
    }

    pub fn region_at(&self, corner: Cell) -> Region {
        Region::between((0, 0), self.size).moved(corner)
    }

    pub fn tiles_off_the_map(&self, blueprint: &Blueprint, (x, y): Cell) -> usize {
        self.tiles
            .iter()
            .filter(|(at, _)| !blueprint.tiles.holds((at.0 + x, at.1 + y)))
            .count()
    }
}
