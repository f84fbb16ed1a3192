//! The tables of a level file: polygons, machines and notes. Each kind lists its keys once, for
//! the reader, the editor and the docs.

use super::machines::{pendulum, platform, rope, spring};
use super::tiles::{Cell, Tile, Tiles, foot_of};
use crate::file::{Fields, Limits, Span, decimal, quoted};
use crate::geometry::{Bounds, Point, point, vector};

/// Points may lie this far outside the largest map, and no further.
pub const COORDINATES: Limits = Limits::new(-1000.0, 5096.0);
pub const MOST_POINTS: usize = 20_000;
const LONGEST_TEXT: usize = 1000;

/// From one line of a note to the next, in letter heights.
pub const LINE_SPACING: f64 = 1.4;
pub const NOTE_TEXT: Key =
    Key { name: "text", default: Default::Text, help: "What the note says." };
pub const NOTE_SIZE: Key =
    Key::number("size", 0.5, (0.2, 4.0), "The height of its letters, in tiles.");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Polygon,
    Platform,
    Spring,
    Rope,
    Pendulum,
    Note,
}

impl Kind {
    pub const ALL: [Self; 6] =
        [Self::Polygon, Self::Platform, Self::Spring, Self::Rope, Self::Pendulum, Self::Note];

    /// The name of its table.
    pub fn name(self) -> &'static str {
        match self {
            Self::Polygon => "polygon",
            Self::Platform => "platform",
            Self::Spring => "spring",
            Self::Rope => "rope",
            Self::Pendulum => "pendulum",
            Self::Note => "note",
        }
    }

    /// The key that places it: a list of points for the first two, one point for the others.
    pub fn place_key(self) -> &'static str {
        match self {
            Self::Polygon => "points",
            Self::Platform => "path",
            Self::Spring | Self::Rope | Self::Pendulum | Self::Note => "at",
        }
    }

    pub fn has_many_points(self) -> bool {
        self.place_key() != "at"
    }

    pub fn fewest_points(self) -> usize {
        if self == Self::Polygon { 3 } else { 1 }
    }

    pub fn keys(self) -> &'static [Key] {
        match self {
            Self::Polygon => &[],
            Self::Platform => platform::KEYS,
            Self::Spring => spring::KEYS,
            Self::Rope => rope::KEYS,
            Self::Pendulum => pendulum::KEYS,
            Self::Note => &[NOTE_TEXT, NOTE_SIZE],
        }
    }

    /// How many a level may hold.
    pub fn most(self) -> usize {
        match self {
            Self::Polygon => MOST_POINTS / 3,
            _ => 1024,
        }
    }
}

pub struct Key {
    pub name: &'static str,
    pub default: Default,
    pub help: &'static str,
}

/// A key's type, and its value when it is left out.
pub enum Default {
    Number(f64, Limits),
    False,
    /// Text has to be given.
    Text,
}

impl Key {
    pub const fn number(
        name: &'static str,
        default: f64,
        limits: (f64, f64),
        help: &'static str,
    ) -> Self {
        Self { name, default: Default::Number(default, Limits::new(limits.0, limits.1)), help }
    }

    pub const fn flag(name: &'static str, help: &'static str) -> Self {
        Self { name, default: Default::False, help }
    }

    pub fn default_value(&self) -> Value {
        match self.default {
            Default::Number(default, _) => Value::Number(default),
            Default::False => Value::Flag(false),
            Default::Text => Value::Text(String::new()),
        }
    }

    fn read(&self, fields: &Fields) -> Value {
        let value = match self.default {
            Default::Number(_, limits) => fields.number(self.name, limits).map(Value::Number),
            Default::False => fields.flag(self.name).map(Value::Flag),
            Default::Text => {
                require(fields, self.name, "\"Mind the gap\"");
                short_text(fields, self.name).map(Value::Text)
            }
        };
        value.unwrap_or_else(|| self.default_value())
    }
}

/// Text that is going to be drawn, with one kind of line end.
pub fn short_text(fields: &Fields, key: &str) -> Option<String> {
    let text = fields.text(key)?;
    if text.chars().count() > LONGEST_TEXT {
        let help = format!("keep it to {LONGEST_TEXT} characters");
        fields.report.error(fields.span_of(key), format!("`{key}` is too long"), help);
        return None;
    }
    Some(text.replace("\r\n", "\n"))
}

fn require(fields: &Fields, key: &str, example: &str) {
    if !fields.has(key) {
        let help = format!("add a line such as {key} = {example}");
        fields.report.error(fields.span.clone(), format!("this table has no `{key}`"), help);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Flag(bool),
    Text(String),
}

impl Value {
    pub fn to_toml(&self) -> String {
        match self {
            Self::Number(number) => decimal(*number),
            Self::Flag(flag) => flag.to_string(),
            Self::Text(text) => quoted(text),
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
        Self { kind, points, values: kind.keys().iter().map(Key::default_value).collect() }
    }

    pub fn with(mut self, key: &Key, value: Value) -> Self {
        let index = self.index_of(key);
        self.values[index] = value;
        self
    }

    fn index_of(&self, key: &Key) -> usize {
        let index = self.kind.keys().iter().position(|known| known.name == key.name);
        index.expect("each kind asks only for its own keys")
    }

    pub fn number(&self, key: &Key) -> f64 {
        if let Value::Number(number) = self.values[self.index_of(key)] { number } else { 0.0 }
    }

    pub fn flag(&self, key: &Key) -> bool {
        self.values[self.index_of(key)] == Value::Flag(true)
    }

    pub fn text(&self, key: &Key) -> &str {
        if let Value::Text(text) = &self.values[self.index_of(key)] { text } else { "" }
    }

    /// A box round it. For a note this is a guess, as only the fonts know its width.
    pub fn bounds(&self) -> Bounds {
        let (at, points) = (self.points[0], Bounds::of(self.points.iter().copied()));
        let spanning = |from: (f64, f64), to: (f64, f64)| Bounds {
            min: points.min + vector(from.0, from.1),
            max: points.max + vector(to.0, to.1),
        };
        match self.kind {
            Kind::Polygon => points,
            Kind::Platform => {
                let half = self.number(&platform::WIDTH) / 2.0;
                spanning((-half, -platform::THICKNESS), (half, 0.0))
            }
            Kind::Spring => {
                let half = self.number(&spring::WIDTH) / 2.0;
                spanning((-half, 0.0), (half, self.number(&spring::HEIGHT)))
            }
            Kind::Rope => spanning((-0.25, -self.number(&rope::LENGTH)), (0.25, 0.0)),
            Kind::Pendulum => {
                let reach = [pendulum::UPPER, pendulum::LOWER].map(|key| self.number(&key));
                Bounds::of([at]).padded(reach[0] + reach[1])
            }
            Kind::Note => {
                let (text, size) = (self.text(&NOTE_TEXT), self.number(&NOTE_SIZE));
                let letters = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
                let below = (text.lines().count().max(1) - 1) as f64 * LINE_SPACING + 0.3;
                spanning((0.0, -below * size), (letters.max(1) as f64 * 0.55 * size, size))
            }
        }
    }

    /// The value of its place key.
    pub fn place_toml(&self) -> String {
        let points: Vec<_> = self.points.iter().map(|at| point_toml(*at)).collect();
        if self.kind.has_many_points() {
            format!("[{}]", points.join(", "))
        } else {
            points.concat()
        }
    }

    /// Its `key = value` lines, but for those that the defaults make needless.
    pub fn entries(&self) -> Vec<String> {
        let is_needed = |(key, value): &(&Key, &Value)| {
            matches!(key.default, Default::Text) || key.default_value() != **value
        };
        let settings = self.kind.keys().iter().zip(&self.values).filter(is_needed);
        std::iter::once(format!("{} = {}", self.kind.place_key(), self.place_toml()))
            .chain(settings.map(|(key, value)| format!("{} = {}", key.name, value.to_toml())))
            .collect()
    }

    /// Reads one table, and gives the span of each of its points with it.
    pub fn read(kind: Kind, fields: &Fields, markers: &Markers) -> Option<(Self, Vec<Span>)> {
        let place_key = kind.place_key();
        let names: Vec<_> =
            std::iter::once(place_key).chain(kind.keys().iter().map(|key| key.name)).collect();
        fields.allow_only(&names, |key| {
            let above = || format!("move `{key}` to the top of the file, above the first table");
            super::blueprint::TOP_KEYS.contains(&key).then(above)
        });
        let values = kind.keys().iter().map(|key| key.read(fields)).collect();

        let example = match kind {
            Kind::Polygon => "[[2, 1], [6, 1], [6, 3]]",
            Kind::Platform => "[[2, 4], [8, 4]]",
            _ => "[4, 2]",
        };
        require(fields, place_key, example);
        let place = fields.value(place_key)?;
        let listed: Vec<_> = match place.as_array() {
            _ if !kind.has_many_points() => vec![place],
            Some(list) if list.len() >= kind.fewest_points() => list.iter().collect(),
            _ => {
                let message = format!(
                    "`{place_key}` needs a list of {} or more points",
                    kind.fewest_points()
                );
                fields.report.error(
                    fields.span_of(place_key),
                    message,
                    format!("write it as {example}"),
                );
                return None;
            }
        };
        let spans: Vec<_> = listed.iter().map(|value| value.span().unwrap_or_default()).collect();
        let read = listed.iter().zip(&spans).map(|(value, span)| {
            read_point(value, markers)
                .map_err(|(message, help)| fields.report.error(span.clone(), message, help))
                .ok()
        });
        let points = read.collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
        Some((Self { kind, points, values }, spans))
    }
}

pub fn point_toml(at: Point) -> String {
    format!("[{}, {}]", decimal(at.x), decimal(at.y))
}

/// The cells that hold each digit.
pub struct Markers([Vec<Cell>; 9]);

impl Markers {
    pub fn of(tiles: &Tiles) -> Self {
        let mut cells = [const { Vec::new() }; 9];
        for run in tiles.runs(&tiles.bounds()) {
            if let Tile::Marker(digit) = run.tile {
                cells[usize::from(digit) - 1].extend(run.cells());
            }
        }
        Self(cells)
    }

    pub fn cells(&self, digit: u8) -> &[Cell] {
        &self.0[usize::from(digit) - 1]
    }
}

fn read_point(value: &toml_edit::Value, markers: &Markers) -> Result<Point, (String, String)> {
    if let Some([x, y]) = Fields::pair(value) {
        if !(COORDINATES.allow(x) && COORDINATES.allow(y)) {
            return Err((
                "this point is out of range".into(),
                format!("use numbers from {COORDINATES}"),
            ));
        }
        return Ok(point(x, y));
    }
    let Some(&[digit @ b'1'..=b'9']) = value.as_str().map(str::as_bytes) else {
        let help = "write [x, y], or a digit from the map in quotes, such as \"1\"";
        return Err(("this is not a point".into(), help.into()));
    };
    let name = char::from(digit);
    match *markers.cells(digit - b'0') {
        [cell] => Ok(foot_of(cell)),
        [] => Err((
            format!("the map has no `{name}`"),
            format!("put a {name} in the map, or write [x, y]"),
        )),
        _ => Err((
            format!("the map has more than one `{name}`"),
            "give each point its own digit".into(),
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reference_lists_every_key_with_its_default_and_range() {
        for key in Kind::ALL.iter().flat_map(|kind| kind.keys()) {
            let row = match key.default {
                Default::Number(default, limits) => {
                    format!("| `{}` | {default} | {limits} | {} |", key.name, key.help)
                }
                Default::False => format!("| `{}` | false |  | {} |", key.name, key.help),
                Default::Text => format!("`{}`", key.name),
            };
            assert!(include_str!("../../docs/level-format.md").contains(&row), "{row}");
        }
    }
}
