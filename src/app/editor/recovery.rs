//! A copy of the editor's unsaved work, kept against a crash.

use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::app::store::{Folder, Store};
use crate::file::{Source, write_making_folder};
use crate::level::draft::Draft;

/// Unsaved work is copied at most this many seconds after it is done.
const RECOVERY_SECONDS: f64 = 1.0;

pub struct Recovery {
    /// `None` once the editor has closed, so that a late copy is not left behind.
    path: Arc<Mutex<Option<PathBuf>>>,
    /// The revision that was last copied, and when.
    last: Option<(u64, f64)>,
}

impl Recovery {
    /// With it comes the copy that an earlier run left for this `level`, if there is one.
    pub fn open(level: &Path, store: &Store) -> (Self, Option<Source>) {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(std::path::absolute(level).unwrap_or_default().as_os_str().as_encoded_bytes());
        let stem = level.file_stem().unwrap_or_default().to_string_lossy();
        let name = format!("{stem}-{:08x}.toml", hasher.finish() as u32);
        let path = store.folder(Folder::Recovery).join(name);
        let left_behind = Source::read(&path).ok();
        (Self { path: Arc::new(Mutex::new(Some(path))), last: None }, left_behind)
    }

    /// Keeps the copy up with the `unsaved` work, and removes it when there is none.
    pub fn follow(&mut self, unsaved: Option<&Draft>, clock: f64) {
        let Some(draft) = unsaved else {
            if self.last.take().is_some() {
                self.keep(None);
            }
            return;
        };
        let is_due = |(revision, when): (u64, f64)| {
            revision != draft.revision() && clock > when + RECOVERY_SECONDS
        };
        if self.last.is_none_or(is_due) {
            self.last = Some((draft.revision(), clock));
            self.keep(Some(draft.source().clone()));
        }
    }

    fn keep(&self, source: Option<Source>) {
        let path = Arc::clone(&self.path);
        std::thread::spawn(move || {
            let path = path.lock().unwrap_or_else(PoisonError::into_inner);
            match (path.as_ref(), source) {
                (Some(path), Some(source)) => _ = write_making_folder(path, &source.to_bytes()),
                (Some(path), None) => _ = std::fs::remove_file(path),
                (None, _) => {}
            }
        });
    }

    pub fn end(&self) {
        if let Some(path) = self.path.lock().unwrap_or_else(PoisonError::into_inner).take() {
            let _ = std::fs::remove_file(path);
        }
    }
}
