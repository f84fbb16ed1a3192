//! The kinds of piece. A machine is described in its own file, and the plain shapes here.

use super::description::{Description, Placing, Purpose, no_extent};
use super::{Accepts, Key, MOST_POINTS, Piece};
use crate::geometry::{Bounds, point};
use crate::level::machines::{eraser, field, pen, pendulum, platform, rope, spring};

/// From one line of a note to the next, in letter heights.
pub const LINE_SPACING: f64 = 1.4;
pub const NOTE_TEXT: Key = Key {
    name: "text",
    accepts: Accepts::Text,
    help: "What the note says.",
};
pub const NOTE_SIZE: Key = Key::number(
    "size",
    0.5,
    (0.2, 4.0),
    "The height of its letters, in tiles.",
);
pub const SMOOTH: Key = Key::flag(
    "smooth",
    "Curve through the points, instead of going straight.",
);
pub const DASHED: Key = Key::flag("dashed", "Draw it in dashes.");
pub const DEMO_INPUTS: Key = Key {
    name: "inputs",
    accepts: Accepts::Inputs,
    help: "The lines of an input file, with spaces between them.",
};

/// Declares [`Kind`], with the [`Description`] of each.
macro_rules! kinds {
    ($($kind:ident => $description:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Kind {
            $($kind,)*
        }

        impl Kind {
            pub const ALL: [Self; [$(Self::$kind),*].len()] = [$(Self::$kind),*];

            pub(super) fn description(self) -> &'static Description {
                match self {
                    $(Self::$kind => &const { $description },)*
                }
            }
        }
    };
}

// Stored best times are tied to a hash of the pieces in this order, so a new kind goes last.
kinds! {
    Polygon => outline("polygon", 3),
    Hazard => outline("hazard", 3),
    OneWay => outline("one_way", 2),
    Platform => platform::PIECE,
    Spring => spring::PIECE,
    Rope => rope::PIECE,
    Pendulum => pendulum::PIECE,
    Pen => pen::PIECE,
    Field => field::PIECE,
    Eraser => eraser::PIECE,
    Note => NOTE,
    Line => LINE,
    Demo => DEMO,
    Secret => area("secret"),
    Unwritten => area("unwritten"),
}

const fn outline(name: &'static str, fewest_points: usize) -> Description {
    Description {
        name,
        placing: Placing::List("points", fewest_points),
        keys: &[SMOOTH],
        purpose: Purpose::Terrain,
        extent: no_extent,
    }
}

const fn area(name: &'static str) -> Description {
    Description {
        name,
        placing: Placing::Points(&["from", "to"]),
        keys: &[],
        purpose: Purpose::Decoration,
        extent: no_extent,
    }
}

const LINE: Description = Description {
    keys: &[SMOOTH, DASHED],
    purpose: Purpose::Decoration,
    ..outline("line", 2)
};

const DEMO: Description = Description {
    name: "demo",
    placing: Placing::Points(&["at"]),
    keys: &[DEMO_INPUTS],
    purpose: Purpose::Decoration,
    extent: |_| Bounds::between(point(-0.4, 0.0), point(0.4, 1.0)),
};

const NOTE: Description = Description {
    name: "note",
    placing: Placing::Points(&["at"]),
    keys: &[NOTE_TEXT, NOTE_SIZE],
    purpose: Purpose::Decoration,
    extent: note_extent,
};

/// This is a guess, as only the fonts know its width.
fn note_extent(note: &Piece) -> Bounds {
    let text = note.text(&NOTE_TEXT);
    let size = note.number(&NOTE_SIZE);
    let longest_line = text.lines().map(|line| line.chars().count()).max();
    let width = longest_line.unwrap_or(0).max(1) as f64 * 0.55 * size;
    let lines_below = (text.lines().count().max(1) - 1) as f64 * LINE_SPACING + 0.3;
    Bounds::between(point(0.0, -lines_below * size), point(width, size))
}

impl Kind {
    pub fn name(self) -> &'static str {
        self.description().name
    }

    pub fn placing(self) -> Placing {
        self.description().placing
    }

    pub fn keys(self) -> &'static [Key] {
        self.description().keys
    }

    pub fn purpose(self) -> Purpose {
        self.description().purpose
    }

    /// Whether its last point leads back to its first.
    pub fn is_closed(self) -> bool {
        matches!(self, Self::Polygon | Self::Hazard)
    }

    /// How many a level may hold.
    pub fn most(self) -> usize {
        match self.purpose() {
            Purpose::Terrain => MOST_POINTS / 3,
            Purpose::Machine | Purpose::Decoration => 1024,
        }
    }
}
