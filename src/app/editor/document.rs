//! The editor's file: saving it, following outside edits, and keeping a copy against a crash.

use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use egui_macroquad::egui;

use crate::app::job::Job;
use crate::app::panels::ask;
use crate::app::reload::reloading;
use crate::app::shell::Context;
use crate::app::store::Store;
use crate::file::{Error, Source, write_making_folder};
use crate::level::draft::Draft;

/// Unsaved work is copied for recovery at most this many seconds after it is done.
const RECOVERY_SECONDS: f64 = 1.0;

enum Question {
    /// There is a copy of work that was never saved.
    Recover(Source),
    /// The file changed outside while there was unsaved work here.
    Conflict(Source),
    /// Saving would replace an outside edit that could not be read.
    Overwrite,
    Close,
}

pub struct Document {
    pub path: PathBuf,
    /// The text as the file has it, or as a new level began.
    saved: String,
    is_on_disk: bool,
    /// Where the error is in an outside edit that could not be read.
    outside_error: Option<String>,
    saving: Option<(String, Job<Result<(), Error>>)>,
    outside: Job<Result<Source, Error>>,
    question: Option<Question>,
    /// It closes as soon as there is nothing left to save.
    is_leaving: bool,
    recovery: Recovery,
}

struct Recovery {
    /// `None` once the editor has closed, so that a late copy is not left behind.
    path: Arc<Mutex<Option<PathBuf>>>,
    /// The revision that was last copied, and when.
    last: Option<(u64, f64)>,
}

impl Recovery {
    fn path_for(level: &Path, store: &Store) -> PathBuf {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(std::path::absolute(level).unwrap_or_default().as_os_str().as_encoded_bytes());
        let stem = level.file_stem().unwrap_or_default().to_string_lossy();
        store.folder("recovery").join(format!("{stem}-{:08x}.toml", hasher.finish() as u32))
    }

    /// Writes the copy, or with `None` removes it.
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

    fn end(&self) {
        if let Some(path) = self.path.lock().unwrap_or_else(PoisonError::into_inner).take() {
            let _ = std::fs::remove_file(path);
        }
    }
}

impl Document {
    pub fn new(path: PathBuf, draft: &Draft, store: &Store) -> Self {
        let (recovery, watched) = (Recovery::path_for(&path, store), path.clone());
        let recovered =
            Source::read(&recovery).ok().filter(|copy| copy.text != draft.source().text);
        Self {
            saved: draft.source().text.clone(),
            is_on_disk: path.exists(),
            outside_error: None,
            saving: None,
            outside: reloading(move |files| {
                files.push(watched.clone());
                Source::read(&watched)
            }),
            question: recovered.map(|mut copy| {
                copy.name.clone_from(&draft.source().name);
                Question::Recover(copy)
            }),
            is_leaving: false,
            recovery: Recovery { path: Arc::new(Mutex::new(Some(recovery))), last: None },
            path,
        }
    }

    fn is_changed(&self, draft: &Draft) -> bool {
        draft.source().text != self.saved
    }

    pub fn status(&self, draft: &Draft) -> &'static str {
        match (self.is_changed(draft), self.is_on_disk) {
            _ if self.outside_error.is_some() => "changed outside, with an error",
            (true, _) => "unsaved changes",
            (false, true) => "saved",
            (false, false) => "not saved yet",
        }
    }

    pub fn save(&mut self, draft: &Draft) {
        if self.outside_error.is_some() {
            self.question = Some(Question::Overwrite);
        } else if self.saving.is_none() {
            let (path, source) = (self.path.clone(), draft.source().clone());
            self.saving = Some((
                source.text.clone(),
                Job::spawn(move |_| write_making_folder(&path, &source.to_bytes())),
            ));
        }
    }

    pub fn may_close(&mut self, draft: &Draft) -> bool {
        match &self.question {
            _ if self.saving.is_some() => self.is_leaving = true,
            // Closing with the question open leaves the copy for next time.
            Some(Question::Recover(_)) => return true,
            _ if !self.is_changed(draft) => {
                self.recovery.end();
                return true;
            }
            Some(_) => {}
            None => self.question = Some(Question::Close),
        }
        false
    }

    /// Returns whether the editor should now close.
    pub fn update(&mut self, draft: &mut Draft, cx: &mut Context) -> bool {
        if let Some(outcome) = self.saving.as_ref().and_then(|(_, job)| job.poll()) {
            let text = self.saving.take().map(|(text, _)| text).unwrap_or_default();
            match outcome {
                Ok(()) => {
                    (self.saved, self.is_on_disk) = (text, true);
                    cx.say(format!("Saved {}", self.path.display()));
                }
                Err(error) => {
                    (self.is_leaving, cx.is_closing) = (false, false);
                    cx.say(format!("Not saved: {}", error.summary()));
                }
            }
        }
        if self.saving.is_none() && self.question.is_none() {
            self.follow_outside(draft, cx);
            self.copy_for_recovery(draft, cx.clock);
        }
        self.saving.is_none()
            && self.question.is_none()
            && std::mem::take(&mut self.is_leaving)
            && self.may_close(draft)
    }

    fn follow_outside(&mut self, draft: &mut Draft, cx: &mut Context) {
        let Some(outside) = self.outside.poll() else { return };
        self.outside_error = None;
        match outside {
            Ok(source) if source.text == self.saved => self.is_on_disk = true,
            Ok(source) if self.is_changed(draft) && source.text != draft.source().text => {
                self.question = Some(Question::Conflict(source))
            }
            Ok(source) => self.take_theirs(source, draft, cx),
            // What is here is now the only copy, so it counts as unsaved.
            Err(error) if std::mem::take(&mut self.is_on_disk) => {
                self.saved.clear();
                cx.say(format!(
                    "The file has gone, but your level is still here: {}",
                    error.diagnostics()[0].message()
                ));
            }
            _ => {}
        }
    }

    fn take_theirs(&mut self, source: Source, draft: &mut Draft, cx: &mut Context) {
        let text = source.text.clone();
        match draft.replace(source) {
            Ok(()) => {
                (self.saved, self.is_on_disk) = (text, true);
                cx.say("Reloaded, as the file was changed outside. Ctrl+Z goes back.");
            }
            Err(error) => {
                let first = &error.diagnostics()[0];
                let fault = format!(
                    "line {}: {}",
                    first.position().map_or(1, |(line, _)| line),
                    first.message()
                );
                cx.say(format!("The file was changed outside, and has an error on {fault}"));
                self.outside_error = Some(fault);
            }
        }
    }

    fn copy_for_recovery(&mut self, draft: &Draft, clock: f64) {
        let is_due = |(revision, when): (u64, f64)| {
            revision != draft.revision() && clock > when + RECOVERY_SECONDS
        };
        if !self.is_changed(draft) {
            self.recovery.last.take().inspect(|_| self.recovery.keep(None));
        } else if self.recovery.last.is_none_or(is_due) {
            self.recovery.last = Some((draft.revision(), clock));
            self.recovery.keep(Some(draft.source().clone()));
        }
    }

    pub fn ask(&mut self, egui: &egui::Context, draft: &mut Draft, cx: &mut Context) {
        let overwrite = self.outside_error.as_ref().map(|fault| format!("The file was changed outside, and could not be loaded ({fault}). Saving would replace that change."));
        let (question, answers): (_, &[&str]) = match &self.question {
            None => return,
            Some(Question::Overwrite) => {
                (overwrite.as_deref().unwrap_or_default(), &["Cancel", "Save over it"])
            }
            Some(Question::Recover(_)) => (
                "Jumpnote stopped before the last changes to this level were saved.",
                &["Recover them", "Throw them away"],
            ),
            Some(Question::Conflict(_)) => (
                "The file has been changed outside, and there are unsaved changes here too.",
                &["Load the file", "Keep mine"],
            ),
            Some(Question::Close) => {
                ("This level has unsaved changes.", &["Save", "Don't save", "Cancel"])
            }
        };
        let Some(answer) = ask(egui, cx, question, answers) else { return };
        match (self.question.take(), answer) {
            (Some(Question::Recover(copy)), 0) => {
                _ = draft.replace(copy).inspect_err(|error| cx.say(error.summary()))
            }
            (Some(Question::Conflict(source)), 0) => self.take_theirs(source, draft, cx),
            (Some(Question::Conflict(source)), _) => self.saved = source.text,
            (Some(Question::Overwrite), 1) => {
                self.outside_error = None;
                self.save(draft);
            }
            (Some(Question::Close), 0) => {
                self.save(draft);
                self.is_leaving = true;
            }
            (Some(Question::Close), 1) => {
                (self.saved, self.is_leaving) = (draft.source().text.clone(), true)
            }
            _ => (self.is_leaving, cx.is_closing) = (false, false),
        }
    }
}
