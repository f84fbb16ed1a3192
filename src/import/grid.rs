//! A plain grid: rows of characters, or of tile numbers with separators between them.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

use unicode_normalization::UnicodeNormalization;

use super::drawing::{Drawing, Form, Layer, Part, Stamps, check_size, shortened};
use super::files::stem;
use super::role::Role;
use super::shape::{Shape, box_from_origin};
use crate::file::{Error, Report, Source, ending};
use crate::geometry::{Vector, vector};
use crate::level::tiles::Tile;

/// In the order in which they are looked for, as numbers may have spaces after their commas.
const SEPARATORS: [char; 4] = ['\t', ';', ',', ' '];
const NO_TILE: &str = "-1";
const CELL_SIZE: Vector = vector(1.0, 1.0);
/// A float holds every whole number up to this exactly.
const LARGEST_NUMBER: f64 = 1e15;

/// However it is spelt: NumPy writes 12 as `1.2e+01`, and a spreadsheet may write `12.0` or `−1`.
fn whole_number(field: &str) -> Option<i64> {
    let number: f64 = field.replace('−', "-").parse().ok()?;
    (number.fract() == 0.0 && number.abs() < LARGEST_NUMBER).then_some(number as i64)
}

fn symbol_of(cell: &str) -> Cow<'_, str> {
    if cell.contains(['.', 'e', 'E', '−'])
        && let Some(number) = whole_number(cell)
    {
        return number.to_string().into();
    }
    cell.into()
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

/// The symbols of a row, with an empty one for each blank.
fn symbols(row: &str, separator: Option<char>) -> Box<dyn Iterator<Item = Cow<'_, str>> + '_> {
    match separator {
        Some(separator) => Box::new(fields(row, separator).map(symbol_of)),
        None => Box::new(
            row.trim_end()
                .matches(|_| true)
                .map(|cell| cell.trim().into()),
        ),
    }
}

pub fn read(source: &Source) -> Result<Drawing, Error> {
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
    check_size(1.0, rows.len() as f64)?;
    let separator = separator_of(&rows, ending(source.name.as_ref()) == "csv");
    if separator.is_none()
        && let Some(at) = source.text.find('\t')
    {
        let message = "there is a tab among rows of characters";
        let help =
            "editors disagree on a tab's width: use spaces, or put a tab between all of the cells";
        return Err(Report::new(source).fatal(at..at + 1, message, help));
    }
    draw(stem(&source.name), &rows, separator)
}

fn draw(name: String, rows: &[&str], separator: Option<char>) -> Result<Drawing, Error> {
    let widths = rows.iter().map(|row| symbols(row, separator).count());
    let width = widths.max().unwrap_or(0);
    let size = vector(width as f64, rows.len() as f64);
    check_size(size.x, size.y)?;
    let layer = Rc::new(Layer {
        names: vec!["grid".into()],
        ..Layer::default()
    });
    let mut drawing = Drawing {
        name,
        tile_size: CELL_SIZE,
        frame: Some(box_from_origin(size)),
        is_plain_grid: true,
        layers: vec![Rc::clone(&layer)],
        ..Drawing::default()
    };
    let mut indices = HashMap::new();
    let mut stamps = Stamps::default();
    let mut cells = Vec::new();
    let mut has_minus_one = false;
    for (y, row) in rows.iter().enumerate() {
        for (x, symbol) in symbols(row, separator).enumerate() {
            has_minus_one |= symbol == NO_TILE;
            if symbol.is_empty() || symbol == NO_TILE {
                continue;
            }
            if !indices.contains_key(&symbol) {
                let index = drawing.add(part_of(&symbol, &layer))?;
                stamps.insert(index as u32, vec![(index, vec![shape_of(&symbol)])]);
                indices.insert(symbol.clone(), index);
            }
            let index = indices[&symbol];
            drawing.parts[index].count += 1;
            cells.push(((y * width + x) as u32, index as u32));
        }
    }
    for part in &mut drawing.parts {
        part.usual_role = usual_role(&part.aliases[0], has_minus_one);
    }
    if cells.len() == width * rows.len() {
        guess_background(&mut drawing.parts);
    }
    drawing.add_grid(cells, width as u32, CELL_SIZE, stamps);
    Ok(drawing)
}

fn part_of(symbol: &str, layer: &Rc<Layer>) -> Part {
    // A word in a spreadsheet's cell is a name like any other.
    let is_word = symbol.chars().count() > 1;
    Part {
        layer: Rc::clone(layer),
        form: Form::Symbol,
        aliases: vec![symbol.into()],
        names: Vec::from_iter(is_word.then(|| shortened(symbol))),
        ..Part::default()
    }
}

fn shape_of(symbol: &str) -> Shape {
    let cell = box_from_origin(CELL_SIZE);
    match symbol {
        "/" | "\\" => Shape::slope(cell, symbol == "/"),
        _ => Shape::Box(cell),
    }
}

/// A grid with no blank has a symbol for the air, which is likely to be its commonest.
fn guess_background(parts: &mut [Part]) {
    let has_air = parts
        .iter()
        .any(|part| part.usual_role == Some(Role::Ignore));
    let unknown = parts.iter_mut().filter(|part| part.usual_role.is_none());
    if !has_air && let Some(commonest) = unknown.max_by_key(|part| part.count) {
        commonest.usual_role = Some(Role::Ignore);
    }
}
