//! A table in, a piece or diagnostics out.

use super::{Accepts, COORDINATES, Key, Kind, Piece, Value};
use crate::file::{Fields, Span};
use crate::geometry::{Point, point};
use crate::level::blueprint::TOP_KEYS;
use crate::level::tiles::{Cell, Tile, Tiles, foot_of};

const LONGEST_TEXT: usize = 1000;

impl Piece {
    /// Reads one table, and gives the span of each of its points with it.
    pub fn read(kind: Kind, fields: &Fields, markers: &Markers) -> Option<(Self, Vec<Span>)> {
        let place_key = kind.place_key();
        let names: Vec<_> =
            std::iter::once(place_key).chain(kind.keys().iter().map(|key| key.name)).collect();
        fields.allow_only(&names, |key| {
            let above = || format!("move `{key}` to the top of the file, above the first table");
            TOP_KEYS.contains(&key).then(above)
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

impl Key {
    fn read(&self, fields: &Fields) -> Value {
        let value = match self.accepts {
            Accepts::Number(_, limits) => fields.number(self.name, limits).map(Value::Number),
            Accepts::Flag => fields.flag(self.name).map(Value::Flag),
            Accepts::Text => {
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
