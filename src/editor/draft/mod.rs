//! A level file being edited. The text is the truth: each edit changes as little of it as it can,
//! and the blueprint is read back from the result.

mod edits;
mod flip;
mod pieces;
mod region;
mod tables;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

pub use edits::Edit;
pub use flip::Flip;
pub use region::{Clipping, Region};

use crate::file::{Error, Report, Source, quoted};
use crate::geometry::Point;
use crate::level::blueprint::{Blueprint, Layout};
use crate::level::tiles::middle_of;
use crate::ui::document::Content;

#[derive(Clone)]
pub struct Draft {
    pub blueprint: Blueprint,
    source: Source,
    layout: Layout,
}

impl Content for Draft {
    const NOUN: &str = "level";

    /// Fails only if the text cannot be parsed. An unfinished level, such as one with no start, is
    /// read.
    fn read(source: Source) -> Result<Self, Error> {
        let report = Report::new(&source);
        let (blueprint, layout) = Blueprint::read(&report)?;
        report.finish()?;
        Ok(Self {
            source,
            blueprint,
            layout,
        })
    }

    fn source(&self) -> &Source {
        &self.source
    }
}

impl Draft {
    /// A path that does not exist yet starts a small playable level.
    pub fn open(path: &Path) -> Result<Self, Error> {
        if path.exists() {
            return Self::read(Source::read(path)?);
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = stem.replace(['-', '_'], " ");
        let text =
            include_str!("../../../assets/new-level.toml").replace("\"Untitled\"", &quoted(&name));
        Self::read(Source::new(path.display().to_string(), text))
    }

    /// The level with all of the edits. It is an error if one of them would spoil the file.
    pub fn edited(&self, edits: impl IntoIterator<Item = Edit>) -> Result<Self, Error> {
        let mut draft = Cow::Borrowed(self);
        for edit in edits {
            draft = Cow::Owned(edit.apply_to(&draft)?);
        }
        Ok(draft.into_owned())
    }

    /// Every point of every piece, with the bytes of the text that give it.
    fn points(&self) -> impl Iterator<Item = (&Point, &Range<usize>)> {
        let points = self.blueprint.pieces.iter().flat_map(|piece| &piece.points);
        points.zip(self.layout.points.iter().flatten())
    }

    /// Where on the page the text at that line and column is, both counted from 1.
    pub fn place_of(&self, (line, column): (usize, usize)) -> Option<Point> {
        let mut lines = self.source.text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(line - 1).map(str::len).sum();
        let on_line = start..start + lines.next()?.len();
        for (y, row) in (0..).zip(self.layout.map.rows.iter().rev()) {
            if on_line.contains(&row.start) {
                let x = (start + column - 1).saturating_sub(row.start);
                return Some(middle_of((x as i32, y)));
            }
        }
        for (at, span) in self.points() {
            if on_line.contains(&span.start) && span.end >= start + column {
                return Some(*at);
            }
        }
        None
    }

    fn with_text(&self, text: String) -> Result<Self, Error> {
        Self::read(Source {
            name: self.source.name.clone(),
            text,
        })
    }
}
