//! Vector fields: boxes of air that push.

use super::{Foothold, Machine, Timetable};
use crate::geometry::{Bounds, Vector, point};
use crate::level::piece::{Description, Key, Piece, Placing, Purpose, no_extent};

pub const PUSH: Key = Key::pair(
    "push",
    [0.0, 30.0],
    (-5000.0, 5000.0),
    "Its push along x and y, in tiles/s².",
);

pub const PIECE: Description = Description {
    name: "field",
    placing: Placing::Points(&["from", "to"]),
    keys: &[PUSH],
    purpose: Purpose::Machine,
    extent: no_extent,
};

#[derive(Clone)]
pub struct Field {
    pub area: Bounds,
    pub push: Vector,
}

impl Machine for Field {
    fn new(piece: &Piece) -> Self {
        Self {
            area: Bounds::between(piece.points[0], piece.points[1]),
            push: piece.pair(&PUSH),
        }
    }

    fn range(&self) -> Bounds {
        self.area
    }

    /// One that blows upward may carry the body to its top, as a ladder would.
    fn footholds(&self) -> Vec<Foothold> {
        if self.push.y <= 0.0 {
            return Vec::new();
        }
        let Bounds { min, max } = self.area;
        let ends = [min.y, max.y - 1.0].map(|y| point(self.area.centre().x, y));
        vec![Foothold { ends, boost: 0.0 }]
    }

    fn timetable(&self) -> Option<&dyn Timetable> {
        None
    }
}
