//! The editor's File menu: going from one level to another, and saving under a new name.

use std::path::{Path, PathBuf};

use super::command::FileCommand;
use super::draft::Draft;
use super::files::{Opened, new_level_path, save_as};
use super::packing::{self, PackDialog, pack_folder};
use crate::file::{Error, Source, fresh_path, resolve};
use crate::import::{GRID_ENDINGS, MAP_ENDINGS};
use crate::stage::StageFile;
use crate::ui::document::Document;
use crate::ui::file_chooser::{FileChooser, Outcome};
use crate::ui::panels::{Answer, ask_to_replace};
use crate::ui::screen::{Closing, Context, LevelToEdit};

#[derive(Default)]
pub struct Dialogs {
    open: Option<Dialog>,
    /// The level to open once this one has closed.
    next_level: Option<Opened>,
}

enum Dialog {
    Open(FileChooser),
    SaveAs(FileChooser),
    /// Saving there would replace another file.
    Replace(PathBuf),
    Pack(Box<PackDialog>),
}

impl Dialogs {
    pub fn run(&mut self, command: FileCommand, document: &mut Document<Draft>, cx: &mut Context) {
        let path = document.path();
        match command {
            FileCommand::Save => document.save(),
            FileCommand::New => {
                let fresh = match pack_folder(path, &cx.store) {
                    Some(_) => fresh_beside(path),
                    None => new_level_path(&cx.store),
                };
                self.go_to(Opened::untitled(&fresh), cx);
            }
            FileCommand::Open => {
                let endings = [&["toml", "zip", "json"][..], &MAP_ENDINGS, &GRID_ENDINGS].concat();
                let chooser = FileChooser::new(["Open a level", "Open"], &endings, path);
                self.open = Some(Dialog::Open(chooser));
            }
            FileCommand::SaveAs => {
                let chooser = FileChooser::new(["Save the level as", "Save"], &["toml"], path);
                self.open = Some(Dialog::SaveAs(chooser));
            }
            FileCommand::Recent(index) => {
                if let Some(recent) = cx.store.settings.recent_levels.get(index).cloned() {
                    self.open_file(recent.as_ref(), document, cx);
                }
            }
            FileCommand::Pack => match PackDialog::open(document, &cx.store) {
                Ok(dialog) => self.open = Some(Dialog::Pack(dialog.into())),
                Err(error) => cx.toast(format!("pack.toml, {}", error.first_fault())),
            },
        }
    }

    fn open_file(&mut self, path: &Path, document: &Document<Draft>, cx: &mut Context) {
        match Source::open(path) {
            Ok(_) if resolve(path) == resolve(document.path()) => {}
            Ok(_) => {
                let level = LevelToEdit::File(StageFile::new(path));
                self.go_to(Opened::read(level, &cx.store), cx);
            }
            Err(error) => cx.toast(error.summary()),
        }
    }

    /// Starts to close the open level, which may ask about unsaved changes. `level` opens after
    /// that.
    fn go_to(&mut self, level: Result<Opened, Error>, cx: &mut Context) {
        match level {
            Ok(next) => {
                self.next_level = Some(next);
                cx.closing = Some(Closing::TopScreen);
            }
            Err(error) => cx.toast(format!("Not opened: {}", error.first_fault())),
        }
    }

    /// The level to open now that `closed` has closed. There is none if the window is closing.
    pub fn take_next_level(&mut self, closed: &Document<Draft>, cx: &Context) -> Option<Opened> {
        let mut next = self.next_level.take()?;
        if cx.closing != Some(Closing::TopScreen) {
            return None;
        }
        // The last level may have just been saved under the name that a new one was to have.
        if resolve(&next.file.path) == resolve(closed.path()) && next.file.path.exists() {
            next.file.path = fresh_beside(&next.file.path);
        }
        Some(next)
    }

    /// The question on closing may have been answered with Cancel.
    pub fn forget_next_level_unless_closing(&mut self, cx: &Context) {
        if cx.closing.is_none() {
            self.next_level = None;
        }
    }

    pub fn show(&mut self, egui: &egui::Context, document: &mut Document<Draft>, cx: &mut Context) {
        let save_to = |path, document: &mut _, cx: &mut Context| {
            if let Err(error) = save_as(document, path) {
                cx.toast(format!("Not saved: {}", error.summary()));
            }
        };
        match self.open.take() {
            None => {}
            Some(Dialog::Open(mut chooser)) => match chooser.show(egui, cx) {
                Some(Outcome::Chosen(path)) => self.open_file(&path, document, cx),
                Some(Outcome::Cancelled) => {}
                None => self.open = Some(Dialog::Open(chooser)),
            },
            Some(Dialog::SaveAs(mut chooser)) => match chooser.show(egui, cx) {
                Some(Outcome::Chosen(path)) if resolve(&path) == resolve(document.path()) => {
                    document.save()
                }
                Some(Outcome::Chosen(path)) if path.exists() => {
                    self.open = Some(Dialog::Replace(path))
                }
                Some(Outcome::Chosen(path)) => save_to(path, document, cx),
                Some(Outcome::Cancelled) => {}
                None => self.open = Some(Dialog::SaveAs(chooser)),
            },
            Some(Dialog::Replace(path)) => match ask_to_replace(egui, cx, &path) {
                Some(Answer::Yes) => save_to(path, document, cx),
                Some(_) => {}
                None => self.open = Some(Dialog::Replace(path)),
            },
            Some(Dialog::Pack(mut dialog)) => match dialog.show(egui, document, cx) {
                Ok(packing::Next::Stay) => self.open = Some(Dialog::Pack(dialog)),
                Ok(packing::Next::Open(path)) => self.open_file(&path, document, cx),
                Ok(packing::Next::NewLevel) => self.run(FileCommand::New, document, cx),
                Ok(packing::Next::Close) => {}
                Err(error) => cx.toast(error.summary()),
            },
        }
    }
}

fn fresh_beside(level: &Path) -> PathBuf {
    fresh_path(level.parent().unwrap_or(level), "level", "toml")
}
