//! The open document, which is the editor's level or the lab's jump: undo, saving, following
//! outside edits, recovery, and asking before anything is lost.

mod disk;
mod history;
mod questions;
pub mod recovery;

use std::path::{Path, PathBuf};

use disk::{OnDisk, Saved};
pub use history::History;
use questions::Question;
use recovery::Recovery;

use super::screen::Context;
use crate::file::{Error, Source};
use crate::host::COMMAND;
use crate::host::job::Job;
use crate::host::reload::reloading;
use crate::save::{Folder, Store};

/// A file's text, with what it reads as.
pub trait Content: Clone {
    /// What a prompt calls it, such as "level".
    const NOUN: &str;

    fn read(source: Source) -> Result<Self, Error>;

    fn source(&self) -> &Source;
}

pub struct Document<T> {
    pub history: History<T>,
    /// What the prompt on closing calls it, as in "This level has unsaved changes."
    pub title: String,
    path: PathBuf,
    /// The text that needs no saving: the file's, or what a new document began as.
    baseline: Option<String>,
    /// What a save may replace without asking.
    on_disk: OnDisk,
    /// An outside edit that could not be loaded, and why not.
    outside_error: Option<(OnDisk, Error)>,
    watcher: Job<OnDisk>,
    /// The text that is being saved, and the job that writes it.
    saving: Option<(String, Job<Saved>)>,
    question: Option<Question<T>>,
    /// The answer on closing was not to save.
    is_discarded: bool,
    recovery_folder: PathBuf,
    recovery: Recovery,
    /// The revision that the recovery copy was last given.
    copied_revision: Option<u64>,
}

fn watch(path: &Path) -> Job<OnDisk> {
    let path = path.to_owned();
    reloading(move |files| {
        files.push(path.clone());
        OnDisk::at(&path)
    })
}

impl<T: Content> Document<T> {
    /// `content` is what the file holds or, if there is none, how it begins.
    pub fn open(path: PathBuf, content: T, store: &Store) -> Self {
        let mut document = Self::start(path, content, store);
        document.offer_recovery();
        document
    }

    /// Like [`Self::open`], but does not offer to recover a copy left by a crash.
    pub fn start(path: PathBuf, content: T, store: &Store) -> Self {
        let text = &content.source().text;
        let recovery_folder = store.folder(Folder::Recovery);
        Self {
            title: format!("This {}", T::NOUN),
            baseline: Some(text.clone()),
            on_disk: if path.exists() {
                OnDisk::Text(text.clone())
            } else {
                OnDisk::Nothing
            },
            outside_error: None,
            watcher: watch(&path),
            saving: None,
            question: None,
            is_discarded: false,
            recovery: Recovery::start(&recovery_folder, &path, None),
            recovery_folder,
            copied_revision: None,
            history: History::new(content),
            path,
        }
    }

    /// Work that is in no file yet.
    pub fn unsaved(path: PathBuf, content: T, store: &Store) -> Self {
        Self {
            baseline: None,
            ..Self::start(path, content, store)
        }
    }

    /// Asks about the newest copy left by a crash that can be loaded. Copies that match the text
    /// are deleted unasked. Those that cannot be loaded are left, as they could be mended by hand.
    fn offer_recovery(&mut self) {
        for (slot, text) in recovery::left_behind(&self.recovery_folder, &self.path) {
            if text == self.text() {
                slot.discard();
            } else if let Ok(copy) = self.read(text) {
                self.question = Some(Question::Recover(slot, copy));
                return;
            }
        }
    }

    pub fn content(&self) -> &T {
        self.history.content()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_saving(&self) -> bool {
        self.saving.is_some()
    }

    /// Whether it is saving, or waiting for an answer.
    pub fn is_busy(&self) -> bool {
        self.is_saving() || self.question.is_some()
    }

    pub fn has_file(&self) -> bool {
        self.on_disk != OnDisk::Nothing
    }

    /// The text as it was last saved or loaded.
    pub fn baseline(&self) -> &str {
        self.baseline.as_deref().unwrap_or(self.text())
    }

    fn text(&self) -> &str {
        &self.content().source().text
    }

    fn read(&self, text: String) -> Result<T, Error> {
        T::read(Source {
            name: self.path.display().to_string(),
            text,
        })
    }

    pub fn is_changed(&self) -> bool {
        self.baseline.as_deref() != Some(self.text())
    }

    /// Notes that a new document holds only what is kept elsewhere, and so needs no saving.
    pub fn mark_unchanged(&mut self) {
        if !self.has_file() && self.baseline.is_some() {
            self.baseline = Some(self.text().to_owned());
        }
    }

    pub fn status(&self) -> &'static str {
        match (self.is_changed(), self.has_file()) {
            _ if self.outside_error.is_some() => "changed outside, with an error",
            (true, _) => "unsaved changes",
            (false, true) => "saved",
            (false, false) => "not saved yet",
        }
    }

    /// Makes it the document of another path, where a save asks before it replaces anything.
    pub fn move_to(&mut self, path: PathBuf) {
        if self.saving.is_some() || path == self.path {
            return;
        }
        self.drop_recovery_copy();
        self.recovery = Recovery::start(&self.recovery_folder, &path, None);
        if self.has_file() {
            self.baseline = None;
        }
        self.on_disk = OnDisk::Nothing;
        self.outside_error = None;
        // Nothing is watched until the first save at the new path.
        self.watcher = Job::stream(|_, _| {});
        self.path = path;
    }

    /// Saves it at another path, in place of whatever is there.
    pub fn save_over(&mut self, path: PathBuf) {
        self.move_to(path);
        self.on_disk = OnDisk::at(&self.path);
        self.save();
    }

    pub fn save(&mut self) {
        if self.saving.is_none() {
            let path = self.path.clone();
            let text = self.text().to_owned();
            let on_disk = self.on_disk.clone();
            self.saving = Some((
                text.clone(),
                Job::spawn(move |_| on_disk.replace(&path, &text)),
            ));
        }
    }

    /// See [`Screen::try_close`](super::screen::Screen::try_close).
    pub fn try_close(&mut self) -> bool {
        match self.question {
            _ if self.saving.is_some() => false,
            // Closing with this question open leaves the copy for next time.
            Some(Question::Recover(..)) => true,
            _ if self.is_discarded || !self.is_changed() => {
                self.drop_recovery_copy();
                true
            }
            _ => {
                self.question.get_or_insert(Question::Close);
                false
            }
        }
    }

    /// Closes it with no question, as its work is safe elsewhere.
    pub fn discard(mut self) {
        self.drop_recovery_copy();
    }

    fn drop_recovery_copy(&mut self) {
        if self.copied_revision.take().is_some() {
            self.recovery.keep(None);
        }
    }

    /// Returns whether a save has just been completed.
    pub fn update(&mut self, cx: &mut Context) -> bool {
        self.is_discarded &= cx.closing.is_some();
        let has_saved = self.finish_saving(cx);
        if self.saving.is_none()
            && self.question.is_none()
            && let Some(found) = std::iter::from_fn(|| self.watcher.poll()).last()
        {
            self.handle_outside_change(found, cx);
        }
        let revision = Some(self.history.revision());
        if !self.is_changed() || self.is_discarded {
            self.drop_recovery_copy();
        } else if self.copied_revision != revision {
            self.copied_revision = revision;
            self.recovery.keep(Some(self.text().to_owned()));
        }
        has_saved
    }

    fn finish_saving(&mut self, cx: &mut Context) -> bool {
        let Some(outcome) = self.saving.as_ref().and_then(|(_, job)| job.poll()) else {
            // A save that has panicked must not be waited for.
            self.saving.take_if(|(_, job)| job.has_ended());
            return false;
        };
        let text = self.saving.take().map(|(text, _)| text).unwrap_or_default();
        match outcome {
            Saved::Done => {
                self.on_disk = OnDisk::Text(text.clone());
                self.baseline = Some(text);
                // What the old watcher saw may be from before the save.
                self.watcher = watch(&self.path);
                self.outside_error = None;
                cx.toast(format!("Saved {}", self.path.display()));
                return true;
            }
            Saved::Refused(found) => self.question = Some(Question::Overwrite(found)),
            Saved::Failed(error) => {
                cx.closing = None;
                cx.toast(format!("Not saved: {}", error.summary()));
            }
        }
        false
    }

    /// Acts on what has been found at the path.
    fn handle_outside_change(&mut self, found: OnDisk, cx: &mut Context) {
        let already_reported = self.outside_error.take().map(|(seen, _)| seen);
        let theirs = match &found {
            _ if found == self.on_disk => return,
            // What is here is now the only copy, so it counts as unsaved.
            OnDisk::Nothing => {
                self.on_disk = found;
                self.baseline = None;
                return cx.toast(format!(
                    "The file has gone, but your {} is still here.",
                    T::NOUN
                ));
            }
            OnDisk::Text(text) => self.read(text.clone()),
            OnDisk::Unreadable(error) => Err(error.clone()),
        };
        match theirs {
            Ok(theirs) if theirs.source().text == self.text() => self.accept(&theirs),
            Ok(theirs) if self.is_changed() => self.question = Some(Question::Conflict(theirs)),
            Ok(theirs) => self.load(theirs, cx),
            Err(error) => {
                if already_reported.as_ref() != Some(&found) {
                    let fault = error.first_fault();
                    cx.toast(format!(
                        "The file was changed outside, and cannot be loaded: {fault}"
                    ));
                }
                self.outside_error = Some((found, error));
            }
        }
    }

    /// Notes that the file holds `theirs`.
    fn accept(&mut self, theirs: &T) {
        let text = &theirs.source().text;
        self.on_disk = OnDisk::Text(text.clone());
        self.baseline = Some(text.clone());
    }

    fn load(&mut self, theirs: T, cx: &mut Context) {
        self.accept(&theirs);
        self.history.replace(theirs);
        cx.toast(format!(
            "Reloaded, as the file was changed outside. {COMMAND}+Z goes back."
        ));
    }
}
