//! Each kind of edit, as changes to the text.

use super::{Draft, tables};
use crate::file::{Error, Splice, edit_toml, line_end, quoted, set_value, to_places};
use crate::geometry::{Point, Vector};
use crate::level::piece::{Markers, Piece, Value, point_toml};
use crate::level::tiles::{Cell, LONGEST_SIDE, MOST_CELLS, Tile, Tiles, corner_of};

impl Tile {
    /// Whether a map should hold no more than one.
    pub fn is_unique(self) -> bool {
        matches!(self, Self::Start | Self::Marker(_))
    }
}

/// Pieces are named by their index in the blueprint.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Painting a start or a marker moves it, as there may be only one.
    Paint(Vec<(Cell, Tile)>),
    /// Adds so many columns or rows at the left, bottom, right and top; or takes them away.
    Resize([i32; 4]),
    Add(Piece),
    Remove(usize),
    Reshape(usize, Vec<Point>),
    /// Sets a piece's value for the key at that index.
    Set(usize, usize, Value),
    /// Sets `name`, `jump` or `paper`.
    SetText(&'static str, String),
}

impl Edit {
    pub(super) fn apply_to(self, old: &Draft) -> Result<Draft, Error> {
        let pieces = &old.blueprint.pieces;
        // A table is known to the file by its kind, and its number among those of that kind.
        let table = |index: usize| {
            let kind = pieces[index].kind;
            let earlier = pieces[..index].iter().filter(|piece| piece.kind == kind);
            (kind.name(), earlier.count())
        };
        let set = |index: usize, key: &str, value: &str| {
            old.with_toml(|document| set_value(tables::table(document, table(index)), key, value))
        };
        match self {
            Self::Paint(strokes) => {
                old.with_tiles(&painted(&old.blueprint.tiles, &strokes), Vector::zeros())
            }
            Self::Resize(sides @ [left, bottom, ..]) => {
                let tiles = resized(&old.blueprint.tiles, sides)?;
                old.with_tiles(&tiles, corner_of((left, bottom)).coords)
            }
            Self::Add(piece) => {
                old.with_toml(|document| tables::add(document, piece.kind.name(), &piece.entries()))
            }
            Self::Remove(index) => old.with_toml(|document| tables::remove(document, table(index))),
            // Only the points that moved are rewritten, so the others and any comments stay as
            // typed.
            Self::Reshape(index, points) if points.len() == pieces[index].points.len() => {
                let mut splices = Vec::new();
                for (point, span) in old.layout.points[index].iter().enumerate() {
                    if points[point] != pieces[index].points[point] {
                        splices.push(Splice {
                            span: span.clone(),
                            with: point_toml(points[point]),
                        });
                    }
                }
                old.spliced(splices)
            }
            Self::Reshape(index, points) => {
                let piece = Piece {
                    points,
                    ..pieces[index].clone()
                };
                let (key, list) = &piece.place_toml()[0];
                set(index, key, list)
            }
            Self::Set(index, key, value) => {
                set(index, pieces[index].kind.keys()[key].name, &value.to_toml())
            }
            Self::SetText(key, value) => {
                old.with_toml(|document| set_value(document.as_table_mut(), key, &quoted(&value)))
            }
        }
    }
}

fn painted(old: &Tiles, strokes: &[(Cell, Tile)]) -> Tiles {
    let mut tiles = old.clone();
    for &(cell, tile) in strokes.iter().filter(|(cell, _)| old.holds(*cell)) {
        if tile.is_unique() {
            for other in tiles.find(tile) {
                tiles.set(other, Tile::Empty);
            }
        }
        tiles.set(cell, tile);
    }
    tiles
}

fn resized(old: &Tiles, [left, bottom, right, top]: [i32; 4]) -> Result<Tiles, Error> {
    let (width, height) = (old.width + left + right, old.height + bottom + top);
    if width < 1 || height < 1 || !Tiles::fits_limits(width as usize, height as usize) {
        return Err(Error::new(
            "the map cannot be that size",
            format!("keep it from 1 to {LONGEST_SIDE} tiles a side, and to {MOST_CELLS} cells"),
        ));
    }
    let mut tiles = Tiles::new(width as usize, height as usize);
    for run in old.runs(&old.bounds()) {
        for (x, y) in run.cells() {
            tiles.set((x + left, y + bottom), run.tile);
        }
    }
    Ok(tiles)
}

impl Draft {
    fn with_toml(&self, edit: impl FnOnce(&mut toml_edit::DocumentMut)) -> Result<Self, Error> {
        self.with_text(edit_toml(&self.source.text, edit))
    }

    fn spliced(&self, mut splices: Vec<Splice>) -> Result<Self, Error> {
        // They are applied from the end of the text back, so that none shifts the span of the next.
        splices.sort_by_key(|splice| std::cmp::Reverse(splice.span.start));
        let mut text = self.source.text.clone();
        for splice in splices {
            splice.apply(&mut text);
        }
        self.with_text(text)
    }

    /// The level with another map, in which everything has moved by `shift`.
    fn with_tiles(&self, tiles: &Tiles, shift: Vector) -> Result<Self, Error> {
        let with_map = |mut splices: Vec<Splice>| {
            splices.extend(self.rewritten_points(tiles, shift));
            self.spliced(splices)
        };
        let is_same_size = tiles.size() == self.blueprint.tiles.size() && shift == Vector::zeros();
        // Changing only some rows can fail for a map in an odd form, such as on one line. The whole
        // map is then written anew.
        if is_same_size
            && let Ok(draft) = with_map(self.changed_rows(tiles))
            && draft.blueprint.tiles == *tiles
        {
            return Ok(draft);
        }
        with_map(vec![self.whole_map(tiles)])
    }

    /// Rewrites each row as far as its last changed cell. Unchanged cells keep the character typed.
    fn changed_rows(&self, tiles: &Tiles) -> Vec<Splice> {
        let map = &self.layout.map;
        let mut splices = Vec::new();
        for (y, row) in (0..).zip(map.rows.iter().rev()) {
            let is_changed = |x| tiles.get((x, y)) != self.blueprint.tiles.get((x, y));
            let Some(last) = (0..tiles.width).rfind(|&x| is_changed(x)) else {
                continue;
            };
            let typed = &self.source.text.as_bytes()[row.clone()];
            // A blank line has not even the indent of the others.
            let mut with = " ".repeat(if row.is_empty() { map.indent } else { 0 });
            for x in 0..=last {
                with.push(match typed.get(x as usize) {
                    Some(&typed) if !is_changed(x) => char::from(typed),
                    _ => tiles.get((x, y)).glyph(),
                });
            }
            let span = row.start..row.end.min(row.start + last as usize + 1);
            splices.push(Splice { span, with });
        }
        splices
    }

    fn whole_map(&self, tiles: &Tiles) -> Splice {
        let line_end = line_end(&self.source.text);
        let indent = " ".repeat(self.layout.map.indent);
        let rows: String = (0..tiles.height)
            .rev()
            .map(|y| format!("{indent}{}{line_end}", tiles.row_text(y)))
            .collect();
        Splice {
            span: self.layout.map.value.clone(),
            with: format!("'''{line_end}{rows}'''"),
        }
    }

    /// Shifts the points that are written as coordinates. A point that is written as a marker's
    /// digit moves with the map, and is given coordinates only if `tiles` has lost that marker.
    fn rewritten_points(&self, tiles: &Tiles, shift: Vector) -> Vec<Splice> {
        let markers = std::cell::LazyCell::new(|| Markers::of(tiles));
        let mut splices = Vec::new();
        for (at, span) in self.points() {
            let typed = self.source.text[span.clone()].trim_matches(['"', '\'']);
            let is_stale = match typed.as_bytes() {
                [digit @ b'1'..=b'9'] => markers.cells(digit - b'0').len() != 1,
                _ => shift != Vector::zeros(),
            };
            if is_stale {
                splices.push(Splice {
                    span: span.clone(),
                    with: point_toml(rounded(at + shift)),
                });
            }
        }
        splices
    }
}

/// Rounds away floating-point error, so that the file gets 0.3 and not 0.30000000000000004.
pub fn rounded(at: Point) -> Point {
    at.map(|side| to_places(side, 6))
}
