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
        super::edits::rounded(middle + self.vector(at - middle))
    }

    fn vector(self, offset: Vector) -> Vector {
        // Adding zero turns -0 into 0.
        match self {
            Self::LeftRight => vector(-offset.x + 0.0, offset.y),
            Self::UpDown => vector(offset.x, -offset.y + 0.0),
        }
    }

    /// Either flip swaps the two slopes. The way that spikes point, and whether a slope is a floor
    /// or a ceiling, are not stored: they come from the ground round the tile.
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

    /// The piece, mirrored about `middle`. One that cannot be turned over, such as a rope or a
    /// note, is moved to where its mirror image would be.
    pub fn piece(self, piece: &Piece, middle: Point) -> Piece {
        let size = piece.bounds().size();
        let shift = match (piece.kind, self) {
            (Kind::Note, Self::LeftRight) => vector(-size.x, 0.0),
            (Kind::Spring | Kind::Pen, Self::UpDown) => vector(0.0, -size.y),
            (Kind::Rope, Self::UpDown) => vector(0.0, size.y),
            (Kind::Eraser, Self::UpDown) => vector(0.0, -piece.pair(&eraser::SIZE).y),
            _ => Vector::zeros(),
        };
        let mut flipped = piece.clone();
        for at in &mut flipped.points {
            *at = self.point(*at, middle);
        }
        if piece.kind == Kind::Field {
            let push = self.vector(piece.pair(&field::PUSH));
            flipped = flipped.with(&field::PUSH, Value::Pair(push.into()));
        }
        if piece.kind == Kind::Pendulum && self == Self::LeftRight {
            for angle in &[pendulum::UPPER_ANGLE, pendulum::LOWER_ANGLE] {
                flipped = flipped.with(angle, Value::Number(-piece.number(angle) + 0.0));
            }
        }
        flipped.moved(shift)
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
