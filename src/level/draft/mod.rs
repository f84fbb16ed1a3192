//! A level file being edited. The text is the truth: each edit changes as few bytes of it as it
//! can, and the blueprint is read back from the result.

mod edits;
mod region;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use edits::Edit;
pub use region::{Clipping, Region};

use super::blueprint::{Blueprint, Layout};
use crate::file::{Error, Report, Source, Splice, quoted};

#[derive(Clone)]
struct Version {
    source: Source,
    blueprint: Blueprint,
    layout: Layout,
}

impl Version {
    /// Only faults of reading are refused. A level with no start, say, is just unfinished.
    fn read(source: Source) -> Result<Self, Error> {
        let report = Report::new(&source);
        let (blueprint, layout) = Blueprint::read(&report)?;
        report.finish()?;
        Ok(Self { source, blueprint, layout })
    }

    fn spliced(&self, splices: impl IntoIterator<Item = Splice>) -> Result<Self, Error> {
        let mut splices: Vec<_> = splices.into_iter().collect();
        // From the end back, so that each finds its place unmoved.
        splices.sort_by_key(|splice| std::cmp::Reverse(splice.span.start));
        let mut source = self.source.clone();
        splices.iter().for_each(|splice| _ = splice.apply(&mut source.text));
        Self::read(source)
    }
}

pub struct Draft {
    now: Version,
    /// How it stood before the edits that the next [`Draft::commit`] makes into one step.
    uncommitted: Option<Version>,
    undo: Vec<Splice>,
    redo: Vec<Splice>,
    revision: u64,
}

impl Draft {
    pub fn new(source: Source) -> Result<Self, Error> {
        Ok(Self {
            now: Version::read(source)?,
            uncommitted: None,
            undo: Vec::new(),
            redo: Vec::new(),
            revision: 0,
        })
    }

    /// A path that does not exist yet starts a small playable level.
    pub fn open(path: &Path) -> Result<Self, Error> {
        if path.exists() {
            return Self::new(Source::read(path)?);
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy().replace(['-', '_'], " ");
        let text =
            include_str!("../../../assets/new-level.toml").replace("\"Untitled\"", &quoted(&name));
        Self::new(Source::new(path.display().to_string(), text))
    }

    pub fn blueprint(&self) -> &Blueprint {
        &self.now.blueprint
    }

    pub fn source(&self) -> &Source {
        &self.now.source
    }

    /// Goes up with every change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Makes all of the edits or, if one of them would spoil the file, none.
    pub fn apply(&mut self, edits: impl IntoIterator<Item = Edit>) -> Result<(), Error> {
        let mut edited: Option<Version> = None;
        for edit in edits {
            edited = Some(edit.made_to(edited.as_ref().unwrap_or(&self.now))?);
        }
        edited.into_iter().for_each(|version| self.advance_to(version));
        Ok(())
    }

    /// Takes on another text, as one more step that can be undone.
    pub fn replace(&mut self, source: Source) -> Result<(), Error> {
        self.commit();
        self.advance_to(Version::read(source)?);
        self.commit();
        Ok(())
    }

    fn advance_to(&mut self, version: Version) {
        if version.source != self.now.source {
            let before = std::mem::replace(&mut self.now, version);
            self.uncommitted.get_or_insert(before);
            self.revision += 1;
        }
    }

    /// Takes back the edits since the last commit, as a drag does before it tries a new place.
    pub fn roll_back(&mut self) {
        if let Some(before) = self.uncommitted.take() {
            self.now = before;
            self.revision += 1;
        }
    }

    pub fn commit(&mut self) {
        if let Some(before) =
            self.uncommitted.take().filter(|before| before.source.text != self.now.source.text)
        {
            self.undo.push(Splice::between(&self.now.source.text, &before.source.text));
            self.redo.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty() || self.uncommitted.is_some()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty() && self.uncommitted.is_none()
    }

    pub fn undo(&mut self) {
        self.commit();
        let inverse = self.undo.pop().map(|step| self.take_step(&step));
        self.redo.extend(inverse);
    }

    pub fn redo(&mut self) {
        self.commit();
        let inverse = self.redo.pop().map(|step| self.take_step(&step));
        self.undo.extend(inverse);
    }

    fn take_step(&mut self, step: &Splice) -> Splice {
        let mut source = self.now.source.clone();
        let inverse = step.apply(&mut source.text);
        self.now = Version::read(source).expect("every text in the history was read before");
        self.revision += 1;
        inverse
    }
}
