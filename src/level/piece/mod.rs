//! The tables of a level file: polygons, machines and notes. Each kind lists its keys once, for
//! the reader and the editor. A test checks the docs against that list.

mod curve;
mod description;
mod key;
mod kind;
mod read;

pub use description::{Description, Placing, Purpose, no_extent};
pub use key::{Accepts, Key, Value};
#[cfg(feature = "window")]
pub use kind::DEMO_INPUTS;
pub use kind::{DASHED, Kind, LINE_SPACING, NOTE_SIZE, NOTE_TEXT, SMOOTH};
pub use read::{Markers, TOP_KEYS, short_text};

use crate::file::{Limits, decimal};
use crate::geometry::{Bounds, Point, Vector};

/// Points may lie this far outside the largest map, and no further.
pub const COORDINATES: Limits = Limits::new(-1000.0, 5096.0);
pub const MOST_POINTS: usize = 20_000;
/// The most characters in a name or a note.
pub const LONGEST_TEXT: usize = 1000;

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

    /// Like [`Self::with`], rounded to three decimals and clamped to the key's limits.
    pub fn with_number(self, key: &Key, value: f64) -> Self {
        self.with(key, Value::Number(key.nearest_allowed(value)))
    }

    pub fn with_pair(self, key: &Key, value: Vector) -> Self {
        self.with(
            key,
            Value::Pair(value.map(|side| key.nearest_allowed(side)).into()),
        )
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

    /// [`Self::outline`], each corner with the index in `points` of the last point that the line
    /// has passed.
    pub fn numbered_outline(&self) -> Vec<(Point, usize)> {
        let may_curve = self.kind.keys().iter().any(|key| key.name == SMOOTH.name);
        if may_curve && self.flag(&SMOOTH) {
            curve::through(&self.points, self.kind.is_closed())
        } else {
            self.points.iter().copied().zip(0..).collect()
        }
    }

    /// The box that it fills round each of its points, with that point at the origin.
    pub fn extent(&self) -> Bounds {
        (self.kind.description().extent)(self)
    }

    pub fn bounds(&self) -> Bounds {
        let points = Bounds::of(self.points.iter().copied());
        let extent = self.extent();
        Bounds {
            min: points.min + extent.min.coords,
            max: points.max + extent.max.coords,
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
