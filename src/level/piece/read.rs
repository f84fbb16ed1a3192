//! A table in, a piece or diagnostics out.

use super::{Accepts, COORDINATES, Key, Kind, LONGEST_TEXT, Piece, Placing, Value};
use crate::file::{Fields, Limits, Span};
use crate::geometry::{Point, point};
use crate::inputs::Inputs;
use crate::level::tiles::{Cell, Tile, Tiles, foot_of};

/// The keys of a level file that belong above its first table.
pub const TOP_KEYS: [&str; 5] = ["format", "name", "jump", "paper", "map"];

impl Piece {
    /// Reads one table, and gives the span of each of its points with it.
    pub fn read(kind: Kind, fields: &Fields, markers: &Markers) -> Option<(Self, Vec<Span>)> {
        let mut names = match kind.placing() {
            Placing::Points(keys) => keys.to_vec(),
            Placing::List(key, _) => vec![key],
        };
        names.extend(kind.keys().iter().map(|key| key.name));
        fields.allow_only(&names, |key| {
            let above = || format!("move `{key}` to the top of the file, above the first table");
            TOP_KEYS.contains(&key).then(above)
        });
        let values = kind.keys().iter().map(|key| key.read(fields)).collect();

        let listed = listed_points(kind.placing(), fields)?;
        let spans: Vec<_> = listed
            .iter()
            .map(|value| value.span().unwrap_or_default())
            .collect();
        let mut points = Vec::with_capacity(listed.len());
        for (value, span) in listed.iter().zip(&spans) {
            match read_point(value, markers) {
                Ok(point) => points.push(point),
                Err((message, help)) => fields.report.error(span.clone(), message, help),
            }
        }
        let is_complete = points.len() == listed.len();
        let piece = Self {
            kind,
            points,
            values,
        };
        is_complete.then_some((piece, spans))
    }
}

fn listed_points<'a>(placing: Placing, fields: &Fields<'a>) -> Option<Vec<&'a toml_edit::Value>> {
    match placing {
        Placing::Points(keys) => {
            for key in keys {
                require(fields, key, "[4, 2]");
            }
            keys.iter().map(|key| fields.value(key)).collect()
        }
        Placing::List(key, fewest) => {
            let example = if fewest > 2 {
                "[[2, 1], [6, 1], [6, 3]]"
            } else {
                "[[2, 4], [8, 4]]"
            };
            require(fields, key, example);
            let list = fields
                .value(key)?
                .as_array()
                .filter(|list| list.len() >= fewest);
            if list.is_none() {
                let message = format!("`{key}` needs a list of {fewest} or more points");
                fields.report.error(
                    fields.span_of(key),
                    message,
                    format!("write it as {example}"),
                );
            }
            Some(list?.iter().collect())
        }
    }
}

fn read_pair(fields: &Fields, key: &Key, limits: Limits) -> Option<[f64; 2]> {
    let value = fields.value(key.name)?;
    // One number makes sense as a size, but not as a direction.
    if limits.least > 0.0 && !value.is_array() {
        return fields.number(key.name, limits).map(|both| [both; 2]);
    }
    let pair = Fields::pair(value).filter(|pair| pair.iter().all(|number| limits.allow(*number)));
    if pair.is_none() {
        let message = format!("`{}` needs two numbers from {limits}", key.name);
        let help = format!("write it as {}", key.default_value().to_toml());
        fields.report.error(fields.span_of(key.name), message, help);
    }
    pair
}

fn read_inputs(fields: &Fields, key: &Key) -> Option<String> {
    let text = short_text(fields, key.name)?;
    if let Err(error) = Inputs::from_words(&text) {
        let fault = &error.diagnostics()[0];
        fields
            .report
            .error(fields.span_of(key.name), fault.message(), fault.help());
    }
    Some(text)
}

impl Key {
    fn read(&self, fields: &Fields) -> Value {
        let value = match self.accepts {
            Accepts::Number(_, limits) => fields.number(self.name, limits).map(Value::Number),
            Accepts::Pair(_, limits) => read_pair(fields, self, limits).map(Value::Pair),
            Accepts::Profile => {
                require(fields, self.name, &self.default_value().to_toml());
                short_text(fields, self.name).map(Value::Text)
            }
            Accepts::Inputs => {
                require(fields, self.name, &self.default_value().to_toml());
                read_inputs(fields, self).map(Value::Text)
            }
            Accepts::Flag => fields.flag(self.name).map(Value::Flag),
            Accepts::Text => {
                require(fields, self.name, "\"Mind the gap\"");
                short_text(fields, self.name).map(Value::Text)
            }
        };
        value.unwrap_or_else(|| self.default_value())
    }
}

/// Reads text of at most [`LONGEST_TEXT`] characters, and turns its CRLFs into LFs.
pub fn short_text(fields: &Fields, key: &str) -> Option<String> {
    let text = fields.text(key)?;
    if text.chars().count() > LONGEST_TEXT {
        let help = format!("keep it to {LONGEST_TEXT} characters");
        fields
            .report
            .error(fields.span_of(key), format!("`{key}` is too long"), help);
        return None;
    }
    Some(text.replace("\r\n", "\n"))
}

fn require(fields: &Fields, key: &str, example: &str) {
    if !fields.has(key) {
        let help = format!("add a line such as {key} = {example}");
        fields.report.error(
            fields.span.clone(),
            format!("this table has no `{key}`"),
            help,
        );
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

/// Reads `[x, y]`, or a marker's digit such as `"1"`. An error is a message and its help.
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
