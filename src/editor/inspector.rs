//! The panel at the right: the selected piece's values, or else the level's own.

use std::path::Path;

use egui::{self, DragValue, RichText, Ui};

use super::selection::Selection;
use super::{Command, Editor};
use crate::editor::draft::Edit;
use crate::file::Limits;
use crate::geometry::vector;
use crate::level::blueprint::{Blueprint, PAPERS};
use crate::level::piece::{Accepts, COORDINATES, Kind, LONGEST_TEXT, Piece, Placing, Value};
use crate::level::tiles::LONGEST_SIDE;
use crate::save::shelf::jumps_in;
use crate::sketch::colour::RED;
use crate::ui::panels::{self, ink, keyed, pencil, title};
use crate::ui::screen::Context;

const NOTE_FIELD: &str = "note";

impl Editor {
    pub(super) fn inspector(&mut self, egui: &mut egui::Ui, cx: &mut Context) {
        let mut edits = Vec::new();
        // Not until the click is over, as a click elsewhere takes the keyboard away again.
        if !egui.input(|input| input.pointer.any_down() || input.pointer.any_released())
            && std::mem::take(&mut self.is_note_new)
        {
            egui.memory_mut(|memory| memory.request_focus(egui::Id::unique(NOTE_FIELD)));
        }
        egui::Panel::right("inspector")
            .resizable(false)
            .exact_size(206.0)
            .show(egui, |ui| {
                egui::ScrollArea::vertical().show(ui, |ui| {
                    ui.add_space(4.0);
                    let jumps = &mut (self.document.path(), &mut *cx);
                    match self.selection {
                        Selection::Piece(index, point) => {
                            piece_values(
                                ui,
                                index,
                                &self.blueprint().pieces[index],
                                point,
                                jumps,
                                &mut edits,
                            );
                            let what = if point.is_some()
                                && self.blueprint().pieces[index].kind.has_many_points()
                            {
                                "Delete the point"
                            } else {
                                "Delete"
                            };
                            if ui.add(keyed(what, "Del")).clicked() {
                                self.commands.push(Command::Delete);
                            }
                        }
                        _ => level_values(ui, self.blueprint(), jumps, &mut edits),
                    }
                    ui.separator();
                    ui.label(self.document.status());
                    ui.label(pencil(self.document.path().display().to_string()));
                    for diagnostic in self.preview.diagnostics.iter().take(8) {
                        ui.separator();
                        ui.label(RichText::new(diagnostic.message()).color(ink(RED)));
                        ui.label(pencil(diagnostic.help()));
                    }
                });
            });
        self.edit(edits, cx);
    }
}

/// Returns whether it was changed.
fn number(ui: &mut Ui, value: &mut f64, limits: Limits) -> bool {
    let speed = (value.abs() * 0.01).max((limits.most - limits.least).min(10.0) / 200.0);
    let field = DragValue::new(value)
        .range(limits.least..=limits.most)
        .speed(speed)
        .max_decimals(4)
        .update_while_editing(false);
    ui.add(field.clamp_existing_to_range(false)).changed() && !value.is_nan()
}

/// The open level's path, and where its jumps come from and its errors go.
type Jumps<'a> = (&'a Path, &'a mut Context);

/// Returns whether it was changed.
fn choose_jump(ui: &mut Ui, jump: &mut String, (level, cx): &mut Jumps) -> bool {
    let offered = || {
        let mut jumps = cx.store.jumps();
        let beside = [level.with_file_name("."), level.with_file_name("jumps")];
        let beside: Vec<_> = beside.iter().flat_map(|folder| jumps_in(folder)).collect();
        jumps.extend(
            beside
                .into_iter()
                .filter(|it| jumps.iter().all(|other| other.profile != it.profile))
                .collect::<Vec<_>>(),
        );
        jumps
    };
    let list =
        egui::ComboBox::from_label("jump").selected_text(jump.rsplit('/').next().unwrap_or(jump));
    let chosen = ui.allocate_ui(egui::vec2(150.0, 20.0), |ui| {
        panels::choose_jump(ui, list, offered)
    });
    let key = chosen.inner.map(|chosen| chosen.key_for(level));
    key.is_some_and(|key| {
        key.map(|key| *jump = key)
            .inspect_err(|it| cx.toast(it.summary()))
            .is_ok()
    })
}

fn piece_values(
    ui: &mut Ui,
    index: usize,
    piece: &Piece,
    point: Option<usize>,
    jumps: &mut Jumps,
    edits: &mut Vec<Edit>,
) {
    ui.label(title(piece.kind.name()));
    let (mut points, chosen) = (piece.points.clone(), point.unwrap_or(0));
    ui.horizontal(|ui| {
        ui.label(match piece.kind.placing() {
            Placing::Points(keys) => keys[chosen].into(),
            Placing::List(..) => format!("point {}", chosen + 1),
        });
        if number(ui, &mut points[chosen].x, COORDINATES)
            | number(ui, &mut points[chosen].y, COORDINATES)
        {
            edits.push(Edit::Reshape(index, points.clone()));
        }
    });
    if piece.kind.has_many_points() {
        ui.label(pencil("Drag the dot on a side to add a point there."));
    }
    if matches!(piece.kind, Kind::Platform | Kind::Eraser)
        && ui.button("Add a point at the end").clicked()
    {
        points.push(points[points.len() - 1] + vector(0.0, 3.0));
        edits.push(Edit::Reshape(index, points));
    }
    for (key_index, (key, value)) in piece.kind.keys().iter().zip(&piece.values).enumerate() {
        let mut value = value.clone();
        let is_changed = match (&mut value, &key.accepts) {
            (Value::Number(value), Accepts::Number(_, limits)) => {
                ui.horizontal(|ui| {
                    ui.label(key.name);
                    number(ui, value, *limits)
                })
                .inner
            }
            (Value::Pair([x, y]), Accepts::Pair(_, limits)) => {
                ui.horizontal(|ui| {
                    ui.label(key.name);
                    number(ui, x, *limits) | number(ui, y, *limits)
                })
                .inner
            }
            (Value::Text(jump), Accepts::Profile) => choose_jump(ui, jump, jumps),
            (Value::Flag(flag), _) => ui.checkbox(flag, key.name).changed(),
            (Value::Text(text), _) => ui
                .add(
                    egui::TextEdit::multiline(text)
                        .id(egui::Id::unique(NOTE_FIELD))
                        .hint_text("type the note")
                        .desired_rows(3)
                        .char_limit(LONGEST_TEXT),
                )
                .changed(),
            _ => false,
        };
        ui.label(pencil(key.help));
        if is_changed {
            edits.push(Edit::Set(index, key_index, value));
        }
    }
}

fn level_values(ui: &mut Ui, blueprint: &Blueprint, jumps: &mut Jumps, edits: &mut Vec<Edit>) {
    ui.label(title("Level"));
    let mut name = blueprint.name.clone();
    if ui
        .add(
            egui::TextEdit::singleline(&mut name)
                .hint_text("its name")
                .char_limit(200),
        )
        .changed()
    {
        edits.push(Edit::SetText("name", name));
    }
    let mut jump = blueprint.jump.clone().unwrap_or("standard".into());
    if choose_jump(ui, &mut jump, jumps) {
        edits.push(Edit::SetText("jump", jump));
    }

    egui::ComboBox::from_label("paper")
        .selected_text(PAPERS[blueprint.paper])
        .show_ui(ui, |ui| {
            for paper in PAPERS {
                if ui.selectable_label(false, paper).clicked() {
                    edits.push(Edit::SetText("paper", paper.into()));
                }
            }
        });

    ui.add_space(6.0);
    let (mut width, mut height) = (blueprint.tiles.width, blueprint.tiles.height);
    ui.horizontal(|ui| {
        let side = |value| {
            DragValue::new(value)
                .range(1..=LONGEST_SIDE)
                .speed(0.2)
                .update_while_editing(false)
        };
        ui.label("size");
        let is_wider = ui.add(side(&mut width)).changed();
        ui.label("×");
        if ui.add(side(&mut height)).changed() || is_wider {
            edits.push(Edit::Resize([
                0,
                0,
                width - blueprint.tiles.width,
                height - blueprint.tiles.height,
            ]));
        }
    });
    egui::Grid::new("sides").min_col_width(20.0).show(ui, |ui| {
        for (side, name) in [(3, "top"), (1, "bottom"), (0, "left"), (2, "right")] {
            ui.label(name);
            for (label, by) in [("−1", -1), ("+1", 1), ("+8", 8)] {
                if ui.button(label).clicked() {
                    edits.push(Edit::Resize(std::array::from_fn(|other| {
                        if other == side { by } else { 0 }
                    })));
                }
            }
            ui.end_row();
        }
    });
}
