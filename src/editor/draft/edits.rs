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
    pub(super) fn made_to(self, old: &Draft) -> Result<Draft, Error> {
        let pieces = &old.blueprint.pieces;
        // A table is known to the file by its kind, and its number among those of that kind.
        let table = |index: usize| {
            (
                pieces[index].kind.name(),
                pieces[..index]
                    .iter()
                    .filter(|piece| piece.kind == pieces[index].kind)
                    .count(),
            )
        };
        let set = |index: usize, key: &str, value: &str| {
            old.with_toml(|document| set_value(tables::table(document, table(index)), key, value))
        };
        match self {
            Self::Paint(strokes) => {
                old.with_tiles(&painted(&old.blueprint.tiles, &strokes), Vector::zeros())
            }
            Self::Resize(sides) => old.with_tiles(
                &resized(&old.blueprint.tiles, sides)?,
                corner_of((sides[0], sides[1])).coords,
            ),
            Self::Add(piece) => {
                old.with_toml(|document| tables::add(document, piece.kind.name(), &piece.entries()))
            }
            Self::Remove(index) => old.with_toml(|document| tables::remove(document, table(index))),
            // Points that stay keep their spelling, and the comments among them.
            Self::Reshape(index, points) if points.len() == pieces[index].points.len() => {
                let all = points
                    .iter()
                    .zip(&pieces[index].points)
                    .zip(&old.layout.points[index]);
                let moved = all.filter(|((new, old), _)| new != old);
                old.spliced(moved.map(|((new, _), span)| Splice {
                    span: span.clone(),
                    with: point_toml(*new),
                }))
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
            tiles
                .find(tile)
                .into_iter()
                .for_each(|other| tiles.set(other, Tile::Empty));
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
        run.cells()
            .for_each(|(x, y)| tiles.set((x + left, y + bottom), run.tile));
    }
    Ok(tiles)
}

impl Draft {
    fn with_toml(&self, edit: impl FnOnce(&mut toml_edit::DocumentMut)) -> Result<Self, Error> {
        self.with_text(edit_toml(&self.source.text, edit))
    }

    fn spliced(&self, splices: impl IntoIterator<Item = Splice>) -> Result<Self, Error> {
        let mut splices: Vec<_> = splices.into_iter().collect();
        // From the end back, so that each finds its place unmoved.
        splices.sort_by_key(|splice| std::cmp::Reverse(splice.span.start));
        let mut text = self.source.text.clone();
        splices
            .iter()
            .for_each(|splice| _ = splice.apply(&mut text));
        self.with_text(text)
    }

    /// The level with another map, in which everything has moved by `shift`.
    fn with_tiles(&self, tiles: &Tiles, shift: Vector) -> Result<Self, Error> {
        let with_points = |map: Vec<Splice>| {
            self.spliced(map.into_iter().chain(self.following_points(tiles, shift)))
        };
        let is_same_size = tiles.size() == self.blueprint.tiles.size() && shift == Vector::zeros();
        // A map in an odd form, such as on one line, may not take a change in place.
        let in_place = is_same_size
            .then(|| with_points(self.changed_rows(tiles)).ok())
            .flatten();
        in_place
            .filter(|draft| draft.blueprint.tiles == *tiles)
            .map_or_else(|| with_points(vec![self.whole_map(tiles)]), Ok)
    }

    fn changed_rows(&self, tiles: &Tiles) -> Vec<Splice> {
        let (text, map, old) = (&self.source.text, &self.layout.map, &self.blueprint.tiles);
        let changed = |(y, row): (i32, &std::ops::Range<usize>)| {
            let last = (0..tiles.width).rfind(|&x| tiles.get((x, y)) != old.get((x, y)))?;
            let typed = &text.as_bytes()[row.clone()];
            let glyph = |x: i32| match typed.get(x as usize) {
                Some(&typed) if tiles.get((x, y)) == old.get((x, y)) => char::from(typed),
                _ => tiles.get((x, y)).glyph(),
            };
            // A blank line has not even the indent of the others.
            let indent = " ".repeat(if row.is_empty() { map.indent } else { 0 });
            let span = row.start..row.end.min(row.start + last as usize + 1);
            Some(Splice {
                span,
                with: indent.chars().chain((0..=last).map(glyph)).collect(),
            })
        };
        (0..)
            .zip(map.rows.iter().rev())
            .filter_map(changed)
            .collect()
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

    /// Moves the points that are given as numbers, and gives numbers to those whose marker has
    /// gone.
    fn following_points(&self, tiles: &Tiles, shift: Vector) -> Vec<Splice> {
        let markers = std::cell::LazyCell::new(|| Markers::of(tiles));
        let points = self
            .blueprint
            .pieces
            .iter()
            .flat_map(|piece| &piece.points)
            .zip(self.layout.points.iter().flatten());
        let rewritten = points.filter(|(_, span)| {
            match self.source.text[(*span).clone()]
                .trim_matches(['"', '\''])
                .as_bytes()
            {
                [digit @ b'1'..=b'9'] => markers.cells(digit - b'0').len() != 1,
                _ => shift != Vector::zeros(),
            }
        });
        rewritten
            .map(|(at, span)| Splice {
                span: span.clone(),
                with: point_toml(tidied(at + shift)),
            })
            .collect()
    }
}

/// Without the stray last digits that adding leaves.
pub fn tidied(at: Point) -> Point {
    at.map(|side| to_places(side, 6))
}
