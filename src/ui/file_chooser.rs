//! A box for choosing a file to open or to write.

use std::path::{Path, PathBuf};

use egui::text::{CCursor, CCursorRange};
use egui::{self, Button, Ui};

use super::panels::{modal, pencil, title};
use super::screen::Context;
use crate::file::{ending, files_in};
use crate::save::Folder;

pub struct FileChooser {
    heading: &'static str,
    /// Its button.
    verb: &'static str,
    /// What it lists. A name typed without an ending gets the first. With none, it chooses a folder.
    endings: Vec<&'static str>,
    folder: PathBuf,
    /// Each entry of the folder, and whether it is a folder.
    entries: Vec<(PathBuf, bool)>,
    typed: String,
    is_new: bool,
}

pub enum Outcome {
    Chosen(PathBuf),
    Cancelled,
}

impl FileChooser {
    /// It begins in the folder of `path`, with its name typed.
    pub fn new([heading, verb]: [&'static str; 2], endings: &[&'static str], path: &Path) -> Self {
        let path = std::path::absolute(path).unwrap_or(path.into());
        let typed = path.file_name().unwrap_or_default().display().to_string();
        let (folder, entries) = Default::default();
        let mut chooser = Self {
            heading,
            verb,
            endings: endings.into(),
            folder,
            entries,
            typed,
            is_new: true,
        };
        chooser.enter(path.parent().unwrap_or(&path).into());
        chooser
    }

    fn enter(&mut self, folder: PathBuf) {
        self.entries = files_in(&folder)
            .into_iter()
            .map(|path| (path.clone(), path.is_dir()))
            .collect();
        self.entries.retain(|(path, is_folder)| {
            *is_folder || self.endings.contains(&ending(path).as_str())
        });
        self.entries.sort_by_key(|(_, is_folder)| !is_folder);
        self.folder = folder;
    }

    pub fn show(&mut self, egui: &egui::Context, cx: &mut Context) -> Option<Outcome> {
        let levels = cx.store.folder(Folder::Levels);
        let (mut is_chosen, mut is_cancelled) = (false, false);
        let keys = modal(egui, cx, |ui| {
            ui.label(title(self.heading));
            ui.horizontal(|ui| {
                let up = self.folder.parent().map(Path::to_owned);
                for (name, folder) in [
                    ("↑ Up", up),
                    ("Your levels", Some(levels)),
                    ("Home", std::env::home_dir()),
                ] {
                    if let Some(folder) = folder.filter(|_| ui.button(name).clicked()) {
                        self.enter(folder);
                    }
                }
            });
            ui.label(pencil(self.folder.display().to_string()));
            is_chosen = self.list(ui);
            let field =
                egui::TextEdit::singleline(&mut self.typed).hint_text("a name, or a whole path");
            let mut field = field.desired_width(f32::INFINITY).show(ui);
            if !ui.input(|input| input.pointer.any_down() || input.pointer.any_released())
                && std::mem::take(&mut self.is_new)
            {
                let all =
                    CCursorRange::two(CCursor::new(0), CCursor::new(self.typed.chars().count()));
                field.state.cursor.set_char_range(Some(all));
                field.state.store(ui.ctx(), field.response.id);
                field.response.request_focus();
            }
            ui.horizontal(|ui| {
                is_chosen |= ui.button(self.verb).clicked();
                is_cancelled = ui.button("Cancel").clicked();
            });
        });
        if is_cancelled || keys.escape {
            return Some(Outcome::Cancelled);
        }
        (is_chosen || keys.enter)
            .then(|| self.choose())
            .flatten()
            .map(Outcome::Chosen)
    }

    /// Returns whether a file was double-clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        let mut clicked = None;
        let area = egui::ScrollArea::vertical()
            .min_scrolled_height(240.0)
            .max_height(240.0)
            .auto_shrink(false);
        area.show_rows(ui, 20.0, self.entries.len(), |ui, rows| {
            for (path, is_folder) in &self.entries[rows] {
                let name = path.file_name().unwrap_or_default().display().to_string();
                let label = if *is_folder {
                    format!("{name}/")
                } else {
                    name.clone()
                };
                let row = ui.add(Button::new(label).frame(name == self.typed).truncate());
                if row.clicked() {
                    clicked = Some((path.clone(), name, *is_folder, row.double_clicked()));
                }
            }
        });
        let Some((path, name, is_folder, is_double)) = clicked else {
            return false;
        };
        if is_folder {
            self.enter(path);
            return false;
        }
        std::mem::replace(&mut self.typed, name.clone()) == name && is_double
    }

    fn choose(&mut self) -> Option<PathBuf> {
        // Windows puts quotes round a path that it copies.
        let path = self.folder.join(self.typed.trim().trim_matches('"'));
        if self.endings.is_empty() {
            return Some(path);
        }
        if path.is_dir() || self.typed.trim().is_empty() {
            self.enter(path);
            self.typed.clear();
            self.is_new = true;
            return None;
        }
        let has_ending = self.endings.contains(&ending(&path).as_str());
        Some(if has_ending {
            path
        } else {
            path.with_added_extension(self.endings[0])
        })
    }
}
