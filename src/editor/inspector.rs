//! The panel that edits the selected piece's values, or the level's own if no piece is selected.

use std::path::Path;

use egui::{DragValue, TextEdit, TextureHandle, Ui};

use super::draft::Edit;
use super::palette::paper_picture;
use super::selection::Selection;
use super::widgets::name_field;
use super::workspace::Workspace;
use crate::file::Limits;
use crate::geometry::vector;
use crate::level::blueprint::{self, Blueprint};
use crate::level::piece::{
    Accepts, COORDINATES, Key, Kind, LONGEST_TEXT, NOTE_TEXT, Piece, Placing, Purpose, Value,
};
use crate::level::tiles::{LONGEST_SIDE, Tiles};
use crate::sketch::paper::PAPERS;
use crate::ui::panels::{self, keyed, pencil, picture_button, texture_of, title};
use crate::ui::screen::Context;

/// The egui id of a piece's text field.
const TEXT_FIELD: &str = "text of the piece";

#[derive(Default)]
pub struct Inspector {
    /// A picture of each paper.
    papers: Vec<TextureHandle>,
    /// The index of the piece that was shown on the last frame with no click under way.
    shown: Option<usize>,
}

/// One frame of the panel, and the edits that it asks for.
struct Form<'a> {
    level_path: &'a Path,
    cx: &'a mut Context,
    edits: Vec<Edit>,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, work: &mut Workspace, cx: &mut Context) {
        if self.papers.is_empty() {
            for paper in PAPERS.iter() {
                self.papers.push(texture_of(ui, &paper_picture(paper)));
            }
        }
        let mut form = Form {
            level_path: work.document.path(),
            cx,
            edits: Vec::new(),
        };
        ui.add_space(4.0);
        let mut deletes = false;
        if let Selection::Piece(index, point) = work.selection() {
            let piece = &work.blueprint().pieces[index];
            self.focus_blank_note(ui, index, piece);
            form.piece(ui, index, piece, point.unwrap_or(0));
            let label = if point.is_some() && piece.has_spare_point() {
                "Delete the point"
            } else {
                "Delete"
            };
            deletes = ui.add(keyed(label, "Del")).clicked();
        } else {
            self.shown = None;
            form.level(ui, work.blueprint(), &self.papers);
        }
        let edits = form.edits;
        work.edit(edits);
        if deletes {
            work.delete_point_or_selection();
        }
    }

    /// Gives the keyboard to a note that has just been selected and has no text. It waits until the
    /// click is over, as a click outside the field would take the keyboard away again.
    fn focus_blank_note(&mut self, ui: &Ui, index: usize, piece: &Piece) {
        let is_clicking =
            ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
        if is_clicking || self.shown == Some(index) {
            return;
        }
        self.shown = Some(index);
        if piece.kind == Kind::Note && piece.text(&NOTE_TEXT).is_empty() {
            ui.memory_mut(|memory| memory.request_focus(egui::Id::unique(TEXT_FIELD)));
        }
    }
}

/// Returns whether it was changed.
fn number(ui: &mut Ui, value: &mut f64, limits: Limits) -> bool {
    // A point of dragging changes it by 1%, or by a small share of its range if that is more.
    let speed = (value.abs() * 0.01).max((limits.most - limits.least).min(10.0) / 200.0);
    let field = DragValue::new(value)
        .range(limits.least..=limits.most)
        .speed(speed)
        .max_decimals(4)
        .update_while_editing(false);
    ui.add(field.clamp_existing_to_range(false)).changed() && !value.is_nan()
}

/// A row of numbers after a label. Returns whether any was changed.
fn numbers(ui: &mut Ui, label: &str, values: &mut [f64], limits: Limits) -> bool {
    let mut is_changed = false;
    ui.horizontal(|ui| {
        ui.label(label.replace('_', " "));
        for value in values {
            is_changed |= number(ui, value, limits);
        }
    });
    is_changed
}

impl Form<'_> {
    /// Returns whether it was changed.
    fn jump(&mut self, ui: &mut Ui, jump: &mut String) -> bool {
        let list = egui::ComboBox::from_label("jump")
            .selected_text(jump.rsplit('/').next().unwrap_or(jump));
        let offered = || self.cx.store.jumps_for(self.level_path);
        let chosen = ui.allocate_ui(egui::vec2(170.0, 20.0), |ui| {
            panels::choose_jump(ui, list, offered)
        });
        let Some(chosen) = chosen.inner else {
            return false;
        };
        match chosen.install_for(self.level_path) {
            Ok(key) => {
                *jump = key;
                true
            }
            Err(error) => {
                self.cx.toast(error.summary());
                false
            }
        }
    }

    /// Returns whether it was changed.
    fn value(&mut self, ui: &mut Ui, key: &Key, value: &mut Value) -> bool {
        match (value, &key.accepts) {
            (Value::Number(value), Accepts::Number(_, limits)) => {
                numbers(ui, key.name, std::slice::from_mut(value), *limits)
            }
            (Value::Pair(pair), Accepts::Pair(_, limits)) => numbers(ui, key.name, pair, *limits),
            (Value::Text(jump), Accepts::Profile) => self.jump(ui, jump),
            (Value::Flag(flag), _) => ui.checkbox(flag, key.name.replace('_', " ")).changed(),
            (Value::Text(text), _) => {
                let field = TextEdit::multiline(text)
                    .id(egui::Id::unique(TEXT_FIELD))
                    .hint_text("type the note")
                    .desired_rows(3)
                    .char_limit(LONGEST_TEXT);
                ui.add(field).changed()
            }
            _ => false,
        }
    }

    fn piece(&mut self, ui: &mut Ui, index: usize, piece: &Piece, point: usize) {
        ui.label(title(piece.kind.name().replace('_', " ")));
        let label = match piece.kind.placing() {
            Placing::Points(keys) => keys[point].into(),
            Placing::List(..) => format!("point {}", point + 1),
        };
        let mut place: [f64; 2] = piece.points[point].into();
        if numbers(ui, &label, &mut place, COORDINATES) {
            let moved = piece.with_point_moved(point, place.into());
            self.edits.push(Edit::Reshape(index, moved.points));
        }
        if piece.kind.has_many_points() {
            ui.label(pencil("Drag the dot on a side to add a point there."));
            if piece.kind.purpose() == Purpose::Machine
                && ui.button("Add a point at the end").clicked()
            {
                let mut points = piece.points.clone();
                points.push(points[points.len() - 1] + vector(0.0, 3.0));
                self.edits.push(Edit::Reshape(index, points));
            }
        }
        for (key_index, key) in piece.kind.keys().iter().enumerate() {
            let mut value = piece.values[key_index].clone();
            if self.value(ui, key, &mut value) {
                self.edits.push(Edit::Set(index, key_index, value));
            }
            ui.label(pencil(key.help));
        }
    }

    fn level(&mut self, ui: &mut Ui, level: &Blueprint, papers: &[TextureHandle]) {
        ui.label(title("Level"));
        let mut name = level.name.clone();
        if ui.add(name_field(&mut name, "its name")).changed() {
            self.edits.push(Edit::SetText("name", name));
        }
        let mut jump = level.jump.clone().unwrap_or("standard".into());
        if self.jump(ui, &mut jump) {
            self.edits.push(Edit::SetText("jump", jump));
        }
        ui.label(pencil("Paper, and its music"));
        ui.horizontal(|ui| {
            for (index, (picture, name)) in papers.iter().zip(blueprint::PAPERS).enumerate() {
                let button = picture_button(ui, picture, 34.0, index == level.paper);
                if button.on_hover_text(name).clicked() {
                    self.edits.push(Edit::SetText("paper", name.into()));
                }
            }
        });
        ui.add_space(2.0);
        self.size(ui, &level.tiles);
    }

    fn size(&mut self, ui: &mut Ui, tiles: &Tiles) {
        let (mut width, mut height) = (tiles.width, tiles.height);
        ui.horizontal(|ui| {
            let side = |value| {
                DragValue::new(value)
                    .range(1..=LONGEST_SIDE)
                    .speed(0.2)
                    .update_while_editing(false)
            };
            ui.label("size");
            ui.add(side(&mut width));
            ui.label("×");
            ui.add(side(&mut height));
        });
        let sides = [0, 0, width - tiles.width, height - tiles.height];
        if sides != [0; 4] {
            self.edits.push(Edit::Resize(sides));
        }
        ui.collapsing("Move an edge", |ui| {
            egui::Grid::new("sides").min_col_width(20.0).show(ui, |ui| {
                for (side, name) in [(3, "top"), (1, "bottom"), (0, "left"), (2, "right")] {
                    ui.label(name);
                    for (label, by) in [("−1", -1), ("+1", 1), ("+8", 8)] {
                        if ui.button(label).clicked() {
                            let mut sides = [0; 4];
                            sides[side] = by;
                            self.edits.push(Edit::Resize(sides));
                        }
                    }
                    ui.end_row();
                }
            });
        });
    }
}
