//! Mirroring tiles and pieces.

use crate::geometry::{Point, Vector, vector};
use crate::level::machines::{eraser, field, pendulum};
use crate::level::piece::{Kind, Piece, Value};
use crate::level::tiles::Tile;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flip {
    LeftRight,
    UpDown,
}

impl Flip {
    /// `at`, mirrored about `middle`.
    pub fn point(self, at: Point, middle: Point) -> Point {
        super::edits::tidied(middle + self.vector(at - middle))
    }

    fn vector(self, it: Vector) -> Vector {
        // Adding zero keeps a minus sign off it.
        match self {
            Self::LeftRight => vector(-it.x + 0.0, it.y),
            Self::UpDown => vector(it.x, -it.y + 0.0),
        }
    }

    /// Spikes, and whether a slope is a floor or a ceiling, follow the ground round them.
    pub fn tile(self, tile: Tile) -> Tile {
        match tile {
            Tile::SlopeUp => Tile::SlopeDown,
            Tile::SlopeDown => Tile::SlopeUp,
            tile => tile,
        }
    }

    /// What cannot be turned over, as a rope or a note cannot, goes to where its mirror image would be.
    pub fn piece(self, piece: &Piece, middle: Point) -> Piece {
        let size = piece.bounds().size();
        let shift = match (piece.kind, self) {
            (Kind::Note, Self::LeftRight) => vector(-size.x, 0.0),
            (Kind::Spring | Kind::Pen, Self::UpDown) => vector(0.0, -size.y),
            (Kind::Rope, Self::UpDown) => vector(0.0, size.y),
            (Kind::Eraser, Self::UpDown) => vector(0.0, -piece.pair(&eraser::SIZE).y),
            _ => Vector::zeros(),
        };
        let points = piece.points.iter().map(|at| self.point(*at, middle)).collect();
        let flipped = Piece { points, ..piece.clone() }.moved(shift);
        match (piece.kind, self) {
            (Kind::Field, _) => flipped
                .with(&field::PUSH, Value::Pair(self.vector(piece.pair(&field::PUSH)).into())),
            (Kind::Pendulum, Self::LeftRight) => [pendulum::UPPER_ANGLE, pendulum::LOWER_ANGLE]
                .iter()
                .fold(flipped, |it, key| it.with(key, Value::Number(-piece.number(key) + 0.0))),
            _ => flipped,
        }
    }
}
