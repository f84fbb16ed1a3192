//! A pack's name, its author, and its levels as pictures to drag into order.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use egui::{Button, Label, Sense, Stroke, TextEdit, Ui};

use super::card::{Card, PICTURE};
use crate::pack::Pack;
use crate::sketch::colour::{INK, YELLOW};
use crate::ui::panels::{ink, pencil, title};

pub struct Arrangement {
    pub pack: Pack,
    /// By file name. One is drawn on each frame, so that a large pack holds nothing up.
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
        if let Some(file) = self
            .pack
            .levels
            .iter()
            .find(|file| !self.cards.contains_key(*file))
        {
            self.cards
                .insert(file.clone(), Card::of(ui, file, self.pack.source(file)));
        }
        ui.label(title("Pack"));
        let mut author = self.pack.author.clone().unwrap_or_default();
        for (text, hint) in [
            (&mut self.pack.name, "its name"),
            (&mut author, "its author"),
        ] {
            ui.add(
                TextEdit::singleline(text)
                    .hint_text(hint)
                    .char_limit(200)
                    .desired_width(f32::INFINITY),
            );
        }
        self.pack.author = Some(author).filter(|author| !author.is_empty());
        ui.label(pencil("Drag a level to move it. Click it to edit it."));

        let mut choice = None;
        let list = egui::ScrollArea::vertical()
            .min_scrolled_height(330.0)
            .max_height(330.0)
            .auto_shrink(false);
        list.show(ui, |ui| {
            for index in 0..self.pack.levels.len() {
                choice = self.row(ui, index, open).or(choice.take());
            }
        });
        ui.separator();
        ui.horizontal(|ui| {
            let buttons = [
                ("New level", Choice::New),
                ("Add a level…", Choice::Add),
                ("Export zip…", Choice::Export),
                ("Close", Choice::Close),
            ];
            for (label, meaning) in buttons {
                if ui.button(label).clicked() {
                    choice = Some(meaning);
                }
            }
        });
        choice
    }

    fn row(&mut self, ui: &mut Ui, index: usize, open: &Path) -> Option<Choice> {
        let file = &self.pack.levels[index];
        let path = self.pack.root.join(file);
        let card = self.cards.get(file);
        let size = egui::vec2(ui.available_width(), PICTURE.y + 4.0);
        let (area, row) = ui.allocate_exact_size(size, Sense::click_and_drag());
        if path == open || row.dragged() || row.hovered() {
            let strength = if path == open || row.dragged() {
                0.6
            } else {
                0.25
            };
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
        if let Some(dragged) = row
            .dnd_hover_payload::<Dragged>()
            .filter(|dragged| dragged.0 != index)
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
