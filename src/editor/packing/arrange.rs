//! A pack's name, its author, and its levels as pictures to drag into order.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use egui::{Button, Label, Sense, Stroke, TextEdit, TextureHandle, Ui};

use crate::editor::draft::Draft;
use crate::geometry::{Bounds, Point, point};
use crate::level::Level;
use crate::pack::Pack;
use crate::sketch::bitmap::Bitmap;
use crate::sketch::colour::{INK, YELLOW};
use crate::sketch::thumbnail::Thumbnail;
use crate::ui::document::Content;
use crate::ui::panels::{ink, pencil, texture_of, title};

const PICTURE: egui::Vec2 = egui::vec2(120.0, 48.0);

pub struct Arrangement {
    pub pack: Pack,
    /// By file name. One is drawn on each frame, so that a large pack holds nothing up.
    cards: HashMap<String, Card>,
}

struct Card {
    name: String,
    /// `None` if the level cannot be read.
    picture: Option<TextureHandle>,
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

impl Card {
    fn of(egui: &egui::Context, pack: &Pack, file: &str) -> Self {
        let Ok(draft) = pack.source(file).and_then(Draft::read) else {
            return Self {
                name: file.into(),
                picture: None,
            };
        };
        let level = Level::build(draft.blueprint);
        let frame = Bounds::between(Point::origin(), point(PICTURE.x.into(), PICTURE.y.into()));
        let thumbnail = Thumbnail::new(&level, frame);
        let mut bitmap = Bitmap::new(frame, 2 * PICTURE.x as u32, thumbnail.paper);
        thumbnail.draw(&mut bitmap);
        Self {
            name: level.name().into(),
            picture: Some(texture_of(egui, &bitmap)),
        }
    }
}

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
                .insert(file.clone(), Card::of(ui, &self.pack, file));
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
