//! The author's levels that are in no pack, as pictures to add to one.

use std::path::{Path, PathBuf};

use egui::{Button, Image, Ui};

use super::card::{Card, PICTURE, card_list};
use crate::editor::widgets::button_row;
use crate::file::{Source, ending};
use crate::pack::Pack;
use crate::save::user_files::{FolderEntry, levels_in};
use crate::ui::panels::{pencil, title};

pub struct Picker {
    paths: Vec<PathBuf>,
    /// Only one is made on each frame, so that a long list does not freeze the window.
    cards: Vec<Card>,
}

pub enum Pick {
    Level(PathBuf),
    AnotherFile,
    Done,
}

impl Picker {
    /// Lists the levels in `folder`, except any whose file name is already used in the `pack`.
    pub fn new(folder: &Path, pack: &Pack) -> Self {
        let mut paths = Vec::new();
        for entry in levels_in(folder) {
            if let FolderEntry::Level(file) = entry
                && ending(&file.path) == "toml"
                && !pack
                    .root
                    .join(file.path.file_name().unwrap_or_default())
                    .exists()
            {
                paths.push(file.path);
            }
        }
        Self {
            paths,
            cards: Vec::new(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Pick> {
        if let Some(path) = self.paths.get(self.cards.len()) {
            let file = path.file_name().unwrap_or_default().to_string_lossy();
            self.cards.push(Card::of(ui, &file, Source::read(path)));
        }
        ui.label(title("Add levels"));
        ui.label(pencil(
            "Click one of yours, and the pack gets a copy of it.",
        ));
        let mut clicked = None;
        card_list().show(ui, |ui| {
            for (index, card) in self.cards.iter().enumerate() {
                let button = match &card.picture {
                    Some(picture) => {
                        Button::new((Image::new((picture.id(), PICTURE)), card.name.as_str()))
                    }
                    None => Button::new(&card.name),
                };
                let width = egui::vec2(ui.available_width(), 0.0);
                let button = button.right_text("add").truncate().min_size(width);
                if ui.add(button).clicked() {
                    clicked = Some(index);
                }
            }
        });
        ui.separator();
        let buttons = [("Another file…", Pick::AnotherFile), ("Done", Pick::Done)];
        let pick = button_row(ui, buttons);
        if let Some(index) = clicked {
            self.cards.remove(index);
            return Some(Pick::Level(self.paths.remove(index)));
        }
        pick
    }
}
