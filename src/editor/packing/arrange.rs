//! A pack's name, its author, and its levels as pictures to drag into order.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use egui::{Button, Label, Sense, Stroke, Ui};

use super::card::{Card, PICTURE, card_list};
use crate::editor::widgets::{button_row, name_field};
use crate::pack::Pack;
use crate::sketch::colour::{INK, YELLOW};
use crate::ui::panels::{ink, pencil, title};

pub struct Arrangement {
    pub pack: Pack,
    /// By file name. Only one is made on each frame, so that a large pack does not freeze the
    /// window.
    cards: HashMap<String, Card>,
}

pub enum Choice {
    Open(PathBuf),
    New,
    Add,
    TakeOut(PathBuf),
    Export,
    Close,
}

/// The index of the level that is being dragged.
struct Dragged(usize);

impl Arrangement {
    pub fn new(pack: Pack) -> Self {
        Self {
            pack,
            cards: HashMap::new(),
        }
    }

    /// `open` is the level that is in the editor.
    pub fn show(&mut self, ui: &mut Ui, open: &Path) -> Option<Choice> {
        let levels = &self.pack.levels;
        if let Some(file) = levels.iter().find(|file| !self.cards.contains_key(*file)) {
            let card = Card::of(ui, file, self.pack.source(file));
            self.cards.insert(file.clone(), card);
        }
        ui.label(title("Pack"));
        let mut author = self.pack.author.clone().unwrap_or_default();
        ui.add(name_field(&mut self.pack.name, "its name").desired_width(f32::INFINITY));
        ui.add(name_field(&mut author, "its author").desired_width(f32::INFINITY));
        self.pack.author = Some(author).filter(|author| !author.is_empty());
        ui.label(pencil("Drag a level to move it. Click it to edit it."));

        let mut choice = None;
        card_list().show(ui, |ui| {
            for index in 0..self.pack.levels.len() {
                if let Some(chosen) = self.row(ui, index, open) {
                    choice = Some(chosen);
                }
            }
        });
        ui.separator();
        let buttons = [
            ("New level", Choice::New),
            ("Add a level…", Choice::Add),
            ("Export zip…", Choice::Export),
            ("Close", Choice::Close),
        ];
        button_row(ui, buttons).or(choice)
    }

    fn row(&mut self, ui: &mut Ui, index: usize, open: &Path) -> Option<Choice> {
        let file = &self.pack.levels[index];
        let path = self.pack.root.join(file);
        let card = self.cards.get(file);
        let size = egui::vec2(ui.available_width(), PICTURE.y + 4.0);
        let (area, row) = ui.allocate_exact_size(size, Sense::click_and_drag());
        let is_chosen = path == open || row.dragged();
        if is_chosen || row.hovered() {
            let strength = if is_chosen { 0.6 } else { 0.25 };
            ui.painter()
                .rect_filled(area, 2.0, ink(YELLOW.faded(strength)));
        }
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        let mut inside = ui.new_child(
            egui::UiBuilder::new()
                .max_rect(area.shrink(2.0))
                .layout(layout),
        );
        let takes_out = inside
            .add_enabled(path != open, Button::new("×"))
            .on_hover_text("Move it out, to your own levels")
            .clicked();
        if let Some(picture) = card.and_then(|card| card.picture.as_ref()) {
            inside.image((picture.id(), PICTURE));
        }
        let name = card.map_or(file, |card| &card.name);
        inside.add(Label::new(format!("{}. {name}", index + 1)).truncate());

        row.dnd_set_drag_payload(Dragged(index));
        if let Some(dragged) = row.dnd_hover_payload::<Dragged>()
            && dragged.0 != index
        {
            let edge = if dragged.0 < index {
                area.bottom()
            } else {
                area.top()
            };
            ui.painter()
                .hline(area.x_range(), edge, Stroke::new(3.0, ink(INK)));
        }
        if let Some(dragged) = row.dnd_release_payload::<Dragged>() {
            let moved = self.pack.levels.remove(dragged.0);
            self.pack.levels.insert(index, moved);
        }
        if takes_out {
            Some(Choice::TakeOut(path))
        } else {
            row.clicked().then_some(Choice::Open(path))
        }
    }
}
