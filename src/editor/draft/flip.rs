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

    fn vector(self, offset: Vector) -> Vector {
        // Adding zero keeps a minus sign off it.
        match self {
            Self::LeftRight => vector(-offset.x + 0.0, offset.y),
            Self::UpDown => vector(offset.x, -offset.y + 0.0),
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

    pub fn piece_in_place(self, piece: &Piece) -> Piece {
        let middle = piece.bounds().centre();
        let flipped = self.piece(piece, middle);
        let drift = flipped.bounds().centre() - middle;
        flipped.moved(-drift)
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
        let points = piece
            .points
            .iter()
            .map(|at| self.point(*at, middle))
            .collect();
        let flipped = Piece {
            points,
            ..piece.clone()
        }
        .moved(shift);
        match (piece.kind, self) {
            (Kind::Field, _) => flipped.with(
                &field::PUSH,
                Value::Pair(self.vector(piece.pair(&field::PUSH)).into()),
            ),
            (Kind::Pendulum, Self::LeftRight) => [pendulum::UPPER_ANGLE, pendulum::LOWER_ANGLE]
                .iter()
                .fold(flipped, |flipped, key| {
                    flipped.with(key, Value::Number(-piece.number(key) + 0.0))
                }),
            _ => flipped,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::point;

    #[test]
    fn a_piece_flipped_alone_stays_where_it_is() {
        for (kind, flip) in Kind::ALL
            .into_iter()
            .flat_map(|piece| [(piece, Flip::LeftRight), (piece, Flip::UpDown)])
        {
            let count = if matches!(kind, Kind::Platform | Kind::Eraser | Kind::Polygon) {
                3
            } else {
                1
            };
            let piece = Piece::new(
                kind,
                [point(4.0, 9.0), point(9.0, 9.0), point(9.0, 12.0)][..count].into(),
            );
            let drift = flip.piece_in_place(&piece).bounds().centre() - piece.bounds().centre();
            assert!(drift.norm() < 0.01, "{kind:?} {flip:?} {drift}");
        }
    }
}
