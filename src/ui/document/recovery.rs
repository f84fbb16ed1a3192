//! Copies of unsaved work, kept against a crash.
//!
//! Each open document has a numbered copy of its own, and locks it. So a copy that can be locked
//! was left by a program that has stopped.

use std::fs::{self, File};
use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::file::{Source, ending, files_in, resolve, write_making_folder};

/// The least time between two writes of a copy.
const WRITE_INTERVAL: Duration = Duration::from_millis(500);
const MOST_COPIES: usize = 32;

/// A copy's path, and the lock on it.
pub struct Slot {
    path: PathBuf,
    _lock: File,
}

impl Slot {
    fn claim(path: PathBuf) -> Option<Self> {
        fs::create_dir_all(path.parent()?).ok()?;
        let lock = File::create(path.with_extension("lock")).ok()?;
        // On a file system with no locks, a copy is still better than none.
        let is_taken = matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock));
        (!is_taken).then(|| Self { path, _lock: lock })
    }

    /// Deletes the copy.
    pub fn discard(self) {
        let _ = fs::remove_file(&self.path);
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

/// The start of the name of every copy of the file at this absolute path: its stem and a hash of
/// the path, as in `cave-1a2b3c4d`. Each copy adds a number.
pub fn copy_name(file: &Path) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(file.as_os_str().as_encoded_bytes());
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    format!(
        "{}-{:08x}",
        &stem[..stem.floor_char_boundary(200)],
        hasher.finish() as u32
    )
}

fn copy_paths(folder: &Path, file: &Path) -> Vec<PathBuf> {
    let name = copy_name(&resolve(file));
    (1..=MOST_COPIES)
        .map(|number| folder.join(format!("{name}-{number}.toml")))
        .collect()
}

/// Where a copy of `file` may have been left.
fn possible_copies(folder: &Path, file: &Path) -> Vec<PathBuf> {
    let mut paths = copy_paths(folder, file);
    // Release 1.0 had one copy with no number, named after the path as it was typed.
    let spellings = [resolve(file), std::path::absolute(file).unwrap_or_default()];
    paths.extend(spellings.map(|path| folder.join(copy_name(&path) + ".toml")));
    paths
}

/// A copy that a crash has left. Its name holds only a hash of its file's path.
#[derive(Clone)]
pub struct Orphan {
    path: PathBuf,
    pub source: Source,
}

impl Orphan {
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let copies = files_in(folder)
            .into_iter()
            .filter(|path| ending(path) == "toml");
        let read = |slot: Slot| {
            Some(Self {
                source: Source::read(&slot.path).ok()?,
                path: slot.path.clone(),
            })
        };
        copies.filter_map(Slot::claim).filter_map(read).collect()
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// What its file was called, without the ending.
    pub fn stem(&self) -> String {
        let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
        // The name is `stem-hash-number`, or `stem-hash` from release 1.0. The hash has 8 digits,
        // and the number fewer.
        let mut parts: Vec<_> = name.split('-').collect();
        parts.pop_if(|last| last.len() < 8);
        parts.pop();
        parts.join("-")
    }

    pub fn is_of(&self, file: &Path) -> bool {
        possible_copies(self.folder(), file).contains(&self.path)
    }

    /// Makes it a copy of `file`, so that it is offered when that is opened.
    pub fn give_to(&self, file: &Path) -> std::io::Result<()> {
        let mut paths = copy_paths(self.folder(), file).into_iter();
        match paths.find(|path| !path.exists()) {
            Some(free) if !self.is_of(file) => fs::rename(&self.path, free),
            _ => Ok(()),
        }
    }
}

/// The copies of `file` that crashes left in `folder`, newest first, each with its text.
pub fn left_behind(folder: &Path, file: &Path) -> impl Iterator<Item = (Slot, String)> + use<> {
    let mut paths = possible_copies(folder, file);
    paths.retain(|path| path.exists());
    paths.sort_by_key(|path| fs::metadata(path).and_then(|about| about.modified()).ok());
    paths
        .into_iter()
        .rev()
        .filter_map(Slot::claim)
        .filter_map(|slot| {
            let text = Source::read(&slot.path).ok()?.text;
            Some((slot, text))
        })
}

/// Writes one document's copy on a thread. Dropping it waits for the last write.
pub struct Recovery {
    /// The unsaved text, or `None` once there is none.
    texts: Option<Sender<Option<String>>>,
    writer: Option<JoinHandle<()>>,
}

impl Recovery {
    /// `slot` is a recovered copy to carry on with.
    pub fn start(folder: &Path, file: &Path, slot: Option<Slot>) -> Self {
        let (texts, received) = mpsc::channel();
        let paths = copy_paths(folder, file);
        let writer = std::thread::spawn(move || write_copies(&paths, slot, &received));
        Self {
            texts: Some(texts),
            writer: Some(writer),
        }
    }

    /// Sets the text of the copy. `None` deletes the copy.
    pub fn keep(&self, unsaved: Option<String>) {
        if let Some(texts) = &self.texts {
            let _ = texts.send(unsaved);
        }
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        // Closing the channel ends the thread's loop.
        self.texts = None;
        if let Some(writer) = self.writer.take() {
            let _ = writer.join();
        }
    }
}

fn write_copies(paths: &[PathBuf], mut slot: Option<Slot>, texts: &Receiver<Option<String>>) {
    let mut due = Instant::now();
    while let Ok(mut latest) = texts.recv() {
        while let Ok(later) = texts.recv_timeout(due.saturating_duration_since(Instant::now())) {
            latest = later;
        }
        let Some(text) = latest else {
            if let Some(slot) = slot.take() {
                slot.discard();
            }
            continue;
        };
        let free = || {
            paths
                .iter()
                .filter(|path| !path.exists())
                .cloned()
                .find_map(Slot::claim)
        };
        slot = slot.or_else(free);
        if let Some(slot) = &slot {
            let _ = write_making_folder(&slot.path, text.as_bytes());
        }
        due = Instant::now() + WRITE_INTERVAL;
    }
}
