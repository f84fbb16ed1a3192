//! Reads what is at a document's path, and saves without overwriting an outside change.

use std::path::Path;

use crate::file::{Error, Source, write_making_folder};

#[derive(Clone, PartialEq)]
pub enum OnDisk {
    Nothing,
    Text(String),
    /// Something is there, but it cannot be read as text.
    Unreadable(Error),
}

pub enum Saved {
    Done,
    /// Someone else's change was in the way.
    Refused(OnDisk),
    Failed(Error),
}

impl OnDisk {
    pub fn at(path: &Path) -> Self {
        match Source::read(path) {
            Ok(source) => Self::Text(source.text),
            Err(_) if path.try_exists().is_ok_and(|exists| !exists) => Self::Nothing,
            Err(error) => Self::Unreadable(error),
        }
    }

    /// Writes `text`, unless the file now holds something other than `self` or `text`.
    pub fn replace(&self, path: &Path, text: &str) -> Saved {
        let found = Self::at(path);
        if found != *self && found != Self::Nothing && found != Self::Text(text.into()) {
            return Saved::Refused(found);
        }
        write_making_folder(path, text.as_bytes()).map_or_else(Saved::Failed, |()| Saved::Done)
    }
}
