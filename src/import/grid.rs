//! A plain grid: rows of characters, or of tile numbers with separators between them.

use std::borrow::Cow;
use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::drawing::{Drawing, Form, Grid, Layer, Part, Shape, oversized};
use super::measures::Measures;
use super::role::Role;
use super::stem;
use crate::file::{Error, Report, Source, ending};
use crate::geometry::{Bounds, Point, point, vector};
use crate::level::tiles::{Tile, Tiles};

/// In the order in which they are looked for, as numbers may have spaces after their commas.
const SEPARATORS: [char; 4] = ['\t', ';', ',', ' '];
const NO_TILE: &str = "-1";

/// However it is spelt: NumPy writes 12 as `1.2e+01`, and a spreadsheet may write `12.0` or `−1`.
fn whole_number(field: &str) -> Option<i64> {
    let number: f64 = field.replace('−', "-").parse().ok()?;
    (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
}

fn symbol_of(cell: &str) -> Cow<'_, str> {
    let is_plain = !cell.contains(['.', 'e', 'E', '−']);
    let number = if is_plain { None } else { whole_number(cell) };
    number.map_or(cell.into(), |number| number.to_string().into())
}

fn fields(row: &str, separator: char) -> impl Iterator<Item = &str> {
    let fields = row.trim_end_matches([separator, ' ']).split(separator);
    let fields = fields.map(|field| field.trim().trim_matches('"').trim());
    // Spaces line numbers up, so several are one separator.
    fields.filter(move |field| separator != ' ' || !field.is_empty())
}

/// `None` for rows of characters, in which a comma or a space is a cell like any other.
fn separator_of(rows: &[&str], is_csv: bool) -> Option<char> {
    let is_number = |field: &str| whole_number(field).is_some();
    let filled: Vec<_> = rows.iter().filter(|row| !row.trim().is_empty()).collect();
    SEPARATORS.into_iter().find(|&separator| {
        let all_fields = || filled.iter().flat_map(|row| fields(row, separator));
        let widths = || filled.iter().map(|row| fields(row, separator).count());
        let rows_with_it = widths().filter(|width| *width > 1).count();
        match separator {
            _ if rows_with_it == 0 => false,
            // Digits with gaps between them are characters, unless they stand in even columns.
            ' ' => widths().min() == widths().max() && all_fields().all(is_number),
            _ if is_csv => true,
            _ => {
                2 * rows_with_it >= filled.len()
                    && all_fields().all(|field| is_number(field) || field.chars().count() <= 1)
            }
        }
    })
}

/// By our own glyphs. Where nothing is −1, a 0 is no tile.
fn usual_role(symbol: &str, has_minus_one: bool) -> Option<Role> {
    if symbol == "0" && !has_minus_one {
        return Some(Role::Ignore);
    }
    Some(match Tile::from_glyph(symbol.parse().ok()?)? {
        Tile::Empty => Role::Ignore,
        Tile::Solid | Tile::SlopeUp | Tile::SlopeDown => Role::Ground,
        Tile::OneWay => Role::OneWay,
        Tile::Spikes => Role::Hazard,
        Tile::Start => Role::Start,
        Tile::Goal => Role::Goal,
        Tile::Checkpoint => Role::Checkpoint,
        Tile::Star => Role::Star,
        Tile::Pencil | Tile::Marker(_) => return None,
    })
}

pub fn read(source: &Source, measures: Measures) -> Result<Drawing, Error> {
    let text: String = source
        .text
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .nfc()
        .collect();
    let is_blank = |row: &&str| row.trim_matches(' ').is_empty();
    // A spreadsheet may name its separator in a first line.
    let mut rows: Vec<_> = text
        .lines()
        .skip_while(|row| is_blank(row) || row.starts_with("sep="))
        .collect();
    while rows.pop_if(|row| is_blank(row)).is_some() {}
    if !Tiles::fits_limits(1, rows.len()) {
        return Err(oversized(1.0, rows.len() as f64));
    }
    let separator = separator_of(&rows, ending(source.name.as_ref()) == "csv");
    if let Some(at) = source.text.find('\t').filter(|_| separator.is_none()) {
        let help =
            "editors disagree on a tab's width: use spaces, or put a tab between all of the cells";
        return Err(Report::new(source).fatal(
            at..at + 1,
            "there is a tab among rows of characters",
            help,
        ));
    }
    let cells_of = |row| -> Box<dyn Iterator<Item = &str>> {
        match separator {
            Some(separator) => Box::new(fields(row, separator)),
            None => Box::new(row.trim_end().split_inclusive(|_| true).map(str::trim)),
        }
    };
    let width = rows
        .iter()
        .map(|row| cells_of(row).count())
        .max()
        .unwrap_or(0);
    if !Tiles::fits_limits(width, rows.len()) {
        return Err(oversized(width as f64, rows.len() as f64));
    }

    let mut drawing = Drawing {
        name: stem(&source.name),
        grid: vector(1.0, 1.0),
        frame: Some(Bounds::between(
            Point::origin(),
            point(width as f64, rows.len() as f64),
        )),
        layers: vec![Layer {
            names: vec!["grid".into()],
            ..Layer::default()
        }],
        measures,
        ..Drawing::default()
    };
    let has_minus_one = rows
        .iter()
        .any(|row| cells_of(row).any(|cell| symbol_of(cell) == NO_TILE));
    let (mut parts, mut cells) = (HashMap::new(), Vec::new());
    for (y, row) in (0..).zip(&rows) {
        for (x, symbol) in (0..).zip(cells_of(row).map(symbol_of)) {
            if symbol.is_empty() || symbol == NO_TILE {
                continue;
            }
            if !parts.contains_key(&symbol) {
                let part = Part {
                    form: Form::Symbol,
                    aliases: vec![symbol.to_string()],
                    // A word in a spreadsheet's cell is a name like any other.
                    names: Vec::from_iter(
                        (symbol.chars().count() > 1).then(|| symbol.chars().take(200).collect()),
                    ),
                    usual_role: usual_role(&symbol, has_minus_one),
                    ..Part::default()
                };
                parts.insert(symbol.clone(), drawing.add(part)?);
            }
            drawing.parts[parts[&symbol]].count += 1;
            cells.push(([x, y], parts[&symbol] as u32));
        }
    }
    if cells.len() == width * rows.len() {
        guess_background(&mut drawing.parts);
    }
    let stamp =
        |(symbol, part): (Cow<str>, usize)| (part as u32, vec![(part, vec![shape_of(&symbol)])]);
    drawing.grids.push(Grid {
        stamps: parts.into_iter().map(stamp).collect(),
        cells: Box::new(move |visit| {
            for (cell, part) in &cells {
                visit(*cell, *part);
            }
            Ok(())
        }),
        origin: vector(0.0, 0.0),
        cell_size: drawing.grid,
    });
    Ok(drawing)
}

/// A grid with no blank has a symbol for the air, which is likely to be its commonest.
fn guess_background(parts: &mut [Part]) {
    if parts
        .iter()
        .all(|part| part.usual_role != Some(Role::Ignore))
        && let Some(commonest) = parts
            .iter_mut()
            .filter(|part| part.usual_role.is_none())
            .max_by_key(|part| part.count)
    {
        commonest.usual_role = Some(Role::Ignore);
    }
}

fn shape_of(symbol: &str) -> Shape {
    let cell = Bounds::between(Point::origin(), point(1.0, 1.0));
    match symbol {
        "/" | "\\" => Shape::slope(cell, symbol == "/"),
        _ => Shape::Box(cell),
    }
}
