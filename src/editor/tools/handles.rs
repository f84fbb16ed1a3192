//! The square handles that set a piece's lengths, angles and pushes on the page.

use super::{GRID_STEP, Pointer};
use crate::editor::palette::{PaletteItem, entries};
use crate::geometry::{Bounds, Point, Vector, heading, vector};
use crate::level::piece::{Key, Kind, Piece};
use crate::sketch::Canvas;
use crate::sketch::colour::YELLOW;
use crate::ui::paint::Painter;

/// A push's arrow is this many tiles long for each tile/s².
const PUSH_SCALE: f64 = 0.06;
/// A dragged push snaps to steps of this many tiles/s².
const PUSH_STEP: f64 = 5.0;
/// A dragged angle snaps to steps of this many degrees.
const ANGLE_STEP: f64 = 5.0;

/// Each is measured from the piece's first point, and sets the keys that it holds.
pub enum Handle {
    /// To both sides.
    Width(&'static Key),
    Height(&'static Key),
    /// Downwards.
    Length(&'static Key),
    /// A width and a height.
    Size(&'static Key),
    /// An arrow from the piece's middle.
    Push(&'static Key),
    /// The end of a rod, whose angle is in degrees anticlockwise from straight down.
    Rod {
        length: &'static Key,
        angle: &'static Key,
        hangs_from: Option<&'static Handle>,
    },
}

pub fn handles_of(kind: Kind) -> &'static [Handle] {
    let entry = entries().find(|entry| entry.item == PaletteItem::Piece(kind));
    entry.map_or(&[], |entry| entry.handles)
}

impl Handle {
    fn origin(&self, piece: &Piece) -> Point {
        match self {
            Self::Push(_) => piece.bounds().centre(),
            Self::Rod {
                hangs_from: Some(upper),
                ..
            } => upper.position(piece),
            _ => piece.points[0],
        }
    }

    pub fn position(&self, piece: &Piece) -> Point {
        let offset = match *self {
            Self::Width(key) => vector(piece.number(key) / 2.0, piece.extent().centre().y),
            Self::Height(key) => vector(0.0, piece.number(key)),
            Self::Length(key) => vector(0.0, -piece.number(key)),
            Self::Size(key) => piece.pair(key).component_mul(&vector(0.5, 1.0)),
            Self::Push(key) => piece.pair(key) * PUSH_SCALE,
            Self::Rod { length, angle, .. } => {
                heading((piece.number(angle) - 90.0).to_radians()) * piece.number(length)
            }
        };
        self.origin(piece) + offset
    }

    /// The piece with this handle moved to the pointer.
    pub fn dragged(&self, piece: &Piece, pointer: &Pointer) -> Piece {
        let offset = pointer.at - self.origin(piece);
        let tiles = |value: f64| pointer.round(value, GRID_STEP);
        let piece = piece.clone();
        match *self {
            Self::Width(key) => piece.with_number(key, tiles(2.0 * offset.x.abs())),
            Self::Height(key) => piece.with_number(key, tiles(offset.y)),
            Self::Length(key) => piece.with_number(key, tiles(-offset.y)),
            Self::Size(key) => {
                piece.with_pair(key, vector(2.0 * offset.x.abs(), offset.y).map(tiles))
            }
            Self::Push(key) => {
                let push = offset.map(|side| pointer.round(side / PUSH_SCALE, PUSH_STEP));
                piece.with_pair(key, push)
            }
            Self::Rod { length, angle, .. } => {
                let degrees = offset.x.atan2(-offset.y).to_degrees();
                piece
                    .with_number(length, tiles(offset.norm()))
                    .with_number(angle, pointer.round(degrees, ANGLE_STEP))
            }
        }
    }

    pub fn draw(&self, painter: &mut Painter, piece: &Piece, radius: f64) {
        let at = self.position(piece);
        let pen = painter.inks().compare.pen(radius * 0.35);
        if matches!(self, Self::Push(_)) {
            painter.line(&[self.origin(piece), at], pen);
        }
        let square = Bounds::around(at, Vector::repeat(radius * 0.9));
        painter.shape(&square.corners(), YELLOW, pen);
    }
}
