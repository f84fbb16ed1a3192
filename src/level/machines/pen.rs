//! Pens: touching one changes the player's jump.

use super::{Foothold, Machine, Timetable};
use crate::geometry::{Bounds, Point, point, vector};
use crate::level::piece::{Description, Key, Piece, Placing, Purpose};
use crate::profile::Profile;

pub const JUMP: Key = Key::profile("jump", "The preset, or the profile file, that it gives.");

pub const PIECE: Description = Description {
    name: "pen",
    placing: Placing::Points(&["at"]),
    keys: &[JUMP],
    purpose: Purpose::Machine,
    extent: |_| Bounds::between(point(-RADIUS, 0.0), point(RADIUS, HEIGHT)),
};

pub const HEIGHT: f64 = 1.4;
pub const RADIUS: f64 = 0.65;

#[derive(Clone)]
pub struct Pen {
    pub centre: Point,
    /// What the level calls its profile.
    pub jump: String,
    pub profile: Profile,
}

impl Machine for Pen {
    /// If `jump` names a file, `profile` is the default until `Level::read_with` has loaded it.
    fn new(piece: &Piece) -> Self {
        let jump = piece.text(&JUMP).to_owned();
        let profile = Profile::preset(&jump).unwrap_or_default();
        Self {
            centre: piece.points[0] + vector(0.0, HEIGHT / 2.0),
            jump,
            profile,
        }
    }

    fn range(&self) -> Bounds {
        Bounds::of([self.centre]).padded(RADIUS)
    }

    fn footholds(&self) -> Vec<Foothold> {
        Vec::new()
    }

    fn timetable(&self) -> Option<&dyn Timetable> {
        None
    }
}
