//! The editor's file: saving it, following outside edits, and asking before anything is lost.

use std::path::PathBuf;

use egui_macroquad::egui;

use super::recovery::Recovery;
use crate::app::job::Job;
use crate::app::panels::{Answer, SAVE_OR_NOT, ask};
use crate::app::reload::reloading;
use crate::app::shell::Context;
use crate::app::store::Store;
use crate::file::{Error, Source, write_making_folder};
use crate::level::draft::Draft;

enum Question {
    /// There is a copy of work that was never saved.
    Recover(Source),
    /// The file changed outside while there was unsaved work here.
    Conflict(Source),
    /// Saving would replace an outside edit that could not be read, for this fault.
    Overwrite(String),
    Close,
}

impl Question {
    fn wording(&self) -> (String, &'static [(&'static str, Answer)]) {
        match self {
            Self::Recover(_) => (
                "Jumpnote stopped before the last changes to this level were saved.".into(),
                &[("Recover them", Answer::Yes), ("Throw them away", Answer::No)],
            ),
            Self::Conflict(_) => (
                "The file has been changed outside, and there are unsaved changes here too.".into(),
                &[("Load the file", Answer::Yes), ("Keep mine", Answer::No)],
            ),
            Self::Overwrite(fault) => (
                format!(
                    "The file was changed outside, and could not be loaded ({fault}). \
                     Saving would replace that change."
                ),
                &[("Cancel", Answer::Cancel), ("Save over it", Answer::Yes)],
            ),
            Self::Close => ("This level has unsaved changes.".into(), &SAVE_OR_NOT),
        }
    }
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

impl Document {
    pub fn new(path: PathBuf, draft: &Draft, store: &Store) -> Self {
        let (recovery, left_behind) = Recovery::open(&path, store);
        let recovered = left_behind.filter(|copy| copy.text != draft.source().text);
        let watched = path.clone();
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
            recovery,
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
        if let Some(fault) = &self.outside_error {
            self.question = Some(Question::Overwrite(fault.clone()));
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
            self.recovery.follow(self.is_changed(draft).then_some(draft), cx.clock);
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

    pub fn ask(&mut self, egui: &egui::Context, draft: &mut Draft, cx: &mut Context) {
        let Some(question) = &self.question else { return };
        let (wording, answers) = question.wording();
        let Some(answer) = ask(egui, cx, &wording, answers) else { return };
        match (self.question.take(), answer) {
            (Some(Question::Recover(copy)), Answer::Yes) => {
                if let Err(error) = draft.replace(copy) {
                    cx.say(error.summary());
                }
            }
            (Some(Question::Conflict(source)), Answer::Yes) => self.take_theirs(source, draft, cx),
            (Some(Question::Conflict(source)), _) => self.saved = source.text,
            (Some(Question::Overwrite(_)), Answer::Yes) => {
                self.outside_error = None;
                self.save(draft);
            }
            (Some(Question::Close), Answer::Yes) => {
                self.save(draft);
                self.is_leaving = true;
            }
            (Some(Question::Close), Answer::No) => {
                self.saved.clone_from(&draft.source().text);
                self.is_leaving = true;
            }
            _ => (self.is_leaving, cx.is_closing) = (false, false),
        }
    }
}
