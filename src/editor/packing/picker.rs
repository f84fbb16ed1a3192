//! The author's levels that are in no pack, as pictures to add to one.

use std::path::{Path, PathBuf};

use egui::{Button, Image, Ui};

use super::card::{Card, PICTURE};
use crate::file::{Source, ending};
use crate::pack::Pack;
use crate::save::user_files::{FolderEntry, levels_in};
use crate::ui::panels::{pencil, title};

pub struct Picker {
    paths: Vec<PathBuf>,
    /// One is drawn on each frame, so that many levels hold nothing up.
    cards: Vec<Card>,
}

pub enum Pick {
    Level(PathBuf),
    AnotherFile,
    Done,
}

impl Picker {
    /// It leaves out those that the `pack` has a file of the same name for.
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
        let list = egui::ScrollArea::vertical()
            .min_scrolled_height(330.0)
            .max_height(330.0);
        list.auto_shrink(false).show(ui, |ui| {
            for (index, card) in self.cards.iter().enumerate() {
                let picture = card
                    .picture
                    .as_ref()
                    .map(|picture| Image::new((picture.id(), PICTURE)));
                let button = match picture {
                    Some(picture) => Button::new((picture, card.name.as_str())),
                    None => Button::new(&card.name),
                };
                let width = egui::vec2(ui.available_width(), 0.0);
                if ui
                    .add(button.right_text("add").truncate().min_size(width))
                    .clicked()
                {
                    clicked = Some(index);
                }
            }
        });
        ui.separator();
        let mut pick = None;
        ui.horizontal(|ui| {
            for (label, meaning) in [("Another file…", Pick::AnotherFile), ("Done", Pick::Done)] {
                if ui.button(label).clicked() {
                    pick = Some(meaning);
                }
            }
        });
        if let Some(index) = clicked {
            self.cards.remove(index);
            return Some(Pick::Level(self.paths.remove(index)));
        }
        pick
    }
}
