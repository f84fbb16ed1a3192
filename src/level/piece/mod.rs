//! The tables of a level file: polygons, machines and notes. Each kind lists its keys once, for
//! the reader, the editor and the docs.

mod curve;
mod key;
mod read;

pub use key::{Accepts, Key, Value};
pub use read::{Markers, short_text};

use super::machines::{eraser, field, pen, pendulum, platform, rope, spring};
use crate::file::{Limits, decimal};
use crate::geometry::{Bounds, Point, Vector, vector};

/// Points may lie this far outside the largest map, and no further.
pub const COORDINATES: Limits = Limits::new(-1000.0, 5096.0);
pub const MOST_POINTS: usize = 20_000;
/// The most characters in a name or a note.
pub const LONGEST_TEXT: usize = 1000;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Polygon,
    Hazard,
    OneWay,
    Platform,
    Spring,
    Rope,
    Pendulum,
    Pen,
    Field,
    Eraser,
    Note,
    Line,
    Demo,
    Secret,
    Unwritten,
}

/// The keys that place a kind.
#[derive(Clone, Copy, PartialEq)]
pub enum Placing {
    /// Each key gives one point.
    Points(&'static [&'static str]),
    /// The key gives a list of at least so many.
    List(&'static str, usize),
}

impl Kind {
    pub const ALL: [Self; 15] = [
        Self::Polygon,
        Self::Hazard,
        Self::OneWay,
        Self::Platform,
        Self::Spring,
        Self::Rope,
        Self::Pendulum,
        Self::Pen,
        Self::Field,
        Self::Eraser,
        Self::Note,
        Self::Line,
        Self::Demo,
        Self::Secret,
        Self::Unwritten,
    ];

    /// The name of its table.
    pub fn name(self) -> &'static str {
        match self {
            Self::Polygon => "polygon",
            Self::Hazard => "hazard",
            Self::OneWay => "one_way",
            Self::Platform => "platform",
            Self::Spring => "spring",
            Self::Rope => "rope",
            Self::Pendulum => "pendulum",
            Self::Pen => "pen",
            Self::Field => "field",
            Self::Eraser => "eraser",
            Self::Note => "note",
            Self::Line => "line",
            Self::Demo => "demo",
            Self::Secret => "secret",
            Self::Unwritten => "unwritten",
        }
    }

    pub fn placing(self) -> Placing {
        match self {
            Self::Polygon | Self::Hazard => Placing::List("points", 3),
            Self::OneWay | Self::Line => Placing::List("points", 2),
            Self::Platform | Self::Eraser => Placing::List("path", 1),
            Self::Field | Self::Secret | Self::Unwritten => Placing::Points(&["from", "to"]),
            Self::Spring | Self::Rope | Self::Pendulum | Self::Pen | Self::Note | Self::Demo => {
                Placing::Points(&["at"])
            }
        }
    }

    pub fn keys(self) -> &'static [Key] {
        match self {
            Self::Polygon | Self::Hazard | Self::OneWay => &[SMOOTH],
            Self::Platform => platform::KEYS,
            Self::Spring => spring::KEYS,
            Self::Rope => rope::KEYS,
            Self::Pendulum => pendulum::KEYS,
            Self::Pen => pen::KEYS,
            Self::Field => field::KEYS,
            Self::Eraser => eraser::KEYS,
            Self::Note => &[NOTE_TEXT, NOTE_SIZE],
            Self::Line => &[SMOOTH, DASHED],
            Self::Demo => &[DEMO_INPUTS],
            Self::Secret | Self::Unwritten => &[],
        }
    }

    /// Whether its last point leads back to its first.
    pub fn is_closed(self) -> bool {
        matches!(self, Self::Polygon | Self::Hazard)
    }

    /// Whether it is only there to be looked at.
    #[cfg(feature = "window")]
    pub fn is_decoration(self) -> bool {
        matches!(
            self,
            Self::Note | Self::Line | Self::Demo | Self::Secret | Self::Unwritten
        )
    }

    /// How many a level may hold.
    pub fn most(self) -> usize {
        match self {
            Self::Polygon | Self::Hazard | Self::OneWay => MOST_POINTS / 3,
            _ => 1024,
        }
    }
}

/// One table, read but not yet built.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub kind: Kind,
    pub points: Vec<Point>,
    /// One for each of the kind's keys.
    pub values: Vec<Value>,
}

impl Piece {
    pub fn new(kind: Kind, points: Vec<Point>) -> Self {
        Self {
            kind,
            points,
            values: kind.keys().iter().map(Key::default_value).collect(),
        }
    }

    pub fn with(mut self, key: &Key, value: Value) -> Self {
        let index = self.index_of(key);
        self.values[index] = value;
        self
    }

    pub fn index_of(&self, key: &Key) -> usize {
        let index = self
            .kind
            .keys()
            .iter()
            .position(|known| known.name == key.name);
        index.expect("each kind asks only for its own keys")
    }

    pub fn number(&self, key: &Key) -> f64 {
        if let Value::Number(number) = self.values[self.index_of(key)] {
            number
        } else {
            0.0
        }
    }

    pub fn pair(&self, key: &Key) -> Vector {
        if let Value::Pair(pair) = self.values[self.index_of(key)] {
            pair.into()
        } else {
            Vector::zeros()
        }
    }

    pub fn flag(&self, key: &Key) -> bool {
        self.values[self.index_of(key)] == Value::Flag(true)
    }

    pub fn text(&self, key: &Key) -> &str {
        if let Value::Text(text) = &self.values[self.index_of(key)] {
            text
        } else {
            ""
        }
    }

    /// The line that is drawn and played on: its points, or the curve through them.
    pub fn outline(&self) -> Vec<Point> {
        self.numbered_outline()
            .into_iter()
            .map(|(at, _)| at)
            .collect()
    }

    /// The same, each with the index of the last of its own points that the line has passed.
    pub fn numbered_outline(&self) -> Vec<(Point, usize)> {
        let may_curve = self.kind.keys().iter().any(|key| key.name == SMOOTH.name);
        if may_curve && self.flag(&SMOOTH) {
            curve::through(&self.points, self.kind.is_closed())
        } else {
            self.points.iter().copied().zip(0..).collect()
        }
    }

    /// A box round it. For a note this is a guess, as only the fonts know its width.
    pub fn bounds(&self) -> Bounds {
        let (at, points) = (self.points[0], Bounds::of(self.points.iter().copied()));
        let spanning = |from: (f64, f64), to: (f64, f64)| Bounds {
            min: points.min + vector(from.0, from.1),
            max: points.max + vector(to.0, to.1),
        };
        match self.kind {
            Kind::Polygon | Kind::Hazard | Kind::OneWay | Kind::Line => points,
            Kind::Field | Kind::Secret | Kind::Unwritten => points,
            Kind::Pen => spanning((-pen::RADIUS, 0.0), (pen::RADIUS, pen::HEIGHT)),
            Kind::Eraser => {
                let size = self.pair(&eraser::SIZE);
                spanning((-size.x / 2.0, 0.0), (size.x / 2.0, size.y))
            }
            Kind::Platform => {
                let half = self.number(&platform::WIDTH) / 2.0;
                spanning((-half, -platform::THICKNESS), (half, 0.0))
            }
            Kind::Spring => {
                let half = self.number(&spring::WIDTH) / 2.0;
                spanning((-half, 0.0), (half, self.number(&spring::HEIGHT)))
            }
            Kind::Demo => spanning((-0.4, 0.0), (0.4, 1.0)),
            Kind::Rope => spanning((-0.25, -self.number(&rope::LENGTH)), (0.25, 0.0)),
            Kind::Pendulum => {
                let reach = [pendulum::UPPER, pendulum::LOWER].map(|key| self.number(&key));
                Bounds::of([at]).padded(reach[0] + reach[1])
            }
            Kind::Note => {
                let (text, size) = (self.text(&NOTE_TEXT), self.number(&NOTE_SIZE));
                let letters = text
                    .lines()
                    .map(|line| line.chars().count())
                    .max()
                    .unwrap_or(0);
                let below = (text.lines().count().max(1) - 1) as f64 * LINE_SPACING + 0.3;
                spanning(
                    (0.0, -below * size),
                    (letters.max(1) as f64 * 0.55 * size, size),
                )
            }
        }
    }

    /// Each key that places it, with its value.
    pub fn place_toml(&self) -> Vec<(&'static str, String)> {
        let points: Vec<_> = self.points.iter().map(|at| point_toml(*at)).collect();
        match self.kind.placing() {
            Placing::Points(keys) => keys.iter().copied().zip(points).collect(),
            Placing::List(key, _) => vec![(key, format!("[{}]", points.join(", ")))],
        }
    }

    /// Its `key = value` lines, but for those that the defaults make needless.
    pub fn entries(&self) -> Vec<String> {
        let is_needed = |(key, value): &(&Key, &Value)| {
            matches!(
                key.accepts,
                Accepts::Text | Accepts::Inputs | Accepts::Profile | Accepts::Pair(..)
            ) || key.default_value() != **value
        };
        let settings = self.kind.keys().iter().zip(&self.values).filter(is_needed);
        let settings = settings.map(|(key, value)| (key.name, value.to_toml()));
        let all = self.place_toml().into_iter().chain(settings);
        all.map(|(key, value)| format!("{key} = {value}")).collect()
    }
}

pub fn point_toml(at: Point) -> String {
    format!("[{}, {}]", decimal(at.x), decimal(at.y))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reference_lists_every_key_with_its_default_and_range() {
        for key in Kind::ALL.iter().flat_map(|kind| kind.keys()) {
            let row = match key.accepts {
                Accepts::Number(default, limits) => {
                    format!("| `{}` | {default} | {limits} | {} |", key.name, key.help)
                }
                Accepts::Flag => format!("| `{}` | false |  | {} |", key.name, key.help),
                Accepts::Pair(default, limits) => {
                    format!(
                        "| `{}` | {} | {limits} | {} |",
                        key.name,
                        Value::Pair(default).to_toml(),
                        key.help
                    )
                }
                Accepts::Text | Accepts::Inputs | Accepts::Profile => format!("`{}`", key.name),
            };
            assert!(
                include_str!("../../../docs/level-format.md").contains(&row),
                "{row}"
            );
        }
    }
}
