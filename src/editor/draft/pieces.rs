//! What the editor needs of a piece, beyond what the game does.

use super::Edit;
use super::edits::rounded;
use crate::geometry::{Point, Vector, sides};
use crate::level::piece::{Kind, Piece, Placing};

impl Kind {
    /// Whether points can be added to it and taken away.
    pub fn has_many_points(self) -> bool {
        matches!(self.placing(), Placing::List(..))
    }

    pub fn fewest_points(self) -> usize {
        match self.placing() {
            Placing::Points(keys) => keys.len(),
            Placing::List(_, fewest) => fewest,
        }
    }
}

impl Piece {
    pub fn has_spare_point(&self) -> bool {
        self.points.len() > self.kind.fewest_points()
    }

    /// The lines between the points of a path or an outline. A polygon's last leads back to its
    /// start.
    pub fn segments(&self) -> impl Iterator<Item = [Point; 2]> {
        let count = match self.kind {
            kind if kind.is_closed() => self.points.len(),
            kind if kind.has_many_points() => self.points.len() - 1,
            _ => 0,
        };
        sides(&self.points).take(count)
    }

    pub fn moved(&self, by: Vector) -> Self {
        Self {
            points: self.points.iter().map(|at| rounded(at + by)).collect(),
            ..self.clone()
        }
    }

    /// A sharp corner of a smooth outline is a point given twice, so the two move as one.
    pub fn with_point_moved(&self, index: usize, to: Point) -> Self {
        let mut piece = self.clone();
        piece.points[index] = to;
        let count = self.points.len();
        for neighbour in [(index + count - 1) % count, (index + 1) % count] {
            if self.kind.is_closed() && self.points[neighbour] == self.points[index] {
                piece.points[neighbour] = to;
            }
        }
        piece
    }

    /// The edits that turn this piece, which is at `index` in the level, into `new`.
    pub fn edits_to(&self, index: usize, new: Self) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (key, value) in new.values.into_iter().enumerate() {
            if self.values[key] != value {
                edits.push(Edit::Set(index, key, value));
            }
        }
        edits.push(Edit::Reshape(index, new.points));
        edits
    }
}
