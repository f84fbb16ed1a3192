//! The lab's side panel: the profile, and its tabs.

use egui::{self, Button, RichText, Ui};

use super::{Lab, rating, sliders};
use crate::analysis::export::Engine;
use crate::analysis::figures::FIGURES;
use crate::file::{file_stem_for, write_making_folder};
use crate::host::COMMAND;
use crate::save::Folder;
use crate::save::shelf::OfferedJump;
use crate::sketch::colour::{INK, RED, VIOLET};
use crate::tick::TICK_RATE;
use crate::ui::panels::{choose_jump, ink, keyed, pencil, title};
use crate::ui::screen::{Context, Go};

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Tune,
    Numbers,
    Levels,
    Files,
}

impl Lab {
    pub(super) fn side_panel(&mut self, egui: &mut egui::Ui, cx: &mut Context) {
        egui::Panel::right("tuning")
            .resizable(false)
            .exact_size(330.0)
            .show(egui, |ui| {
                ui.add_space(5.0);
                self.profile_rows(ui, cx);
                rating::side_by_side(ui, &self.figures.rated[0], &self.figures.rated[1]);
                ui.separator();
                let levels = self.levels.label();
                ui.horizontal(|ui| {
                    for (tab, label) in [
                        (Tab::Tune, "Tune"),
                        (Tab::Numbers, "Numbers"),
                        (Tab::Files, "Files"),
                        (Tab::Levels, &levels),
                    ] {
                        ui.selectable_value(&mut self.tab, tab, label);
                    }
                });
                ui.separator();
                egui::ScrollArea::vertical()
                    .id_salt(self.tab as u8)
                    .auto_shrink(false)
                    .show(ui, |ui| match self.tab {
                        Tab::Tune => {
                            let mut profile = self.tuning.profile().clone();
                            sliders::settings(
                                ui,
                                &mut profile,
                                &self.tuning.origin,
                                self.figures.own.get(),
                            );
                            self.tuning.set(&profile, cx);
                        }
                        Tab::Numbers => self.numbers(ui),
                        Tab::Levels => self.levels_tab(ui, cx),
                        Tab::Files => self.files(ui, cx),
                    });
            });
    }

    fn profile_rows(&mut self, ui: &mut Ui, cx: &mut Context) {
        let tuning = &mut self.tuning;
        let mut wants_out = false;
        ui.horizontal(|ui| {
            ui.label(title("Jump lab"));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                wants_out = ui.add(keyed("Leave", "Esc")).clicked();
                if ui.add(keyed("Save", &format!("{COMMAND}+S"))).clicked() {
                    tuning.save(cx);
                }
            });
        });
        ui.horizontal(|ui| {
            if let Some(jump) = choose(ui, "own", RichText::new(tuning.label(tuning.profile())), cx)
            {
                tuning.take(jump, cx);
            }
            let history = &mut tuning.document.history;
            if ui
                .add_enabled(history.can_undo(), Button::new("Undo"))
                .on_hover_text(format!("{COMMAND}+Z"))
                .clicked()
            {
                history.undo();
            }
            if ui
                .add_enabled(history.can_redo(), Button::new("Redo"))
                .on_hover_text(format!("{COMMAND}+Y"))
                .clicked()
            {
                history.redo();
            }
        });
        ui.horizontal(|ui| {
            let pinned = tuning
                .pinned
                .as_ref()
                .map_or("compare with…".into(), |pinned| tuning.label(pinned));
            if let Some(jump) = choose(ui, "pinned", RichText::new(pinned).color(ink(VIOLET)), cx) {
                tuning.pin(jump.profile);
            }
            if ui
                .add(keyed("Pin", "C").selected(tuning.pinned.as_ref() == Some(tuning.profile())))
                .on_hover_text("Pin this jump as it is now, to compare with")
                .clicked()
            {
                tuning.toggle_pin();
            }
            if ui
                .add_enabled(tuning.pinned.is_some(), keyed("Swap", "X"))
                .clicked()
            {
                tuning.swap(cx);
            }
            if ui
                .add_enabled(tuning.pinned.is_some(), Button::new("×"))
                .on_hover_text("Unpin")
                .clicked()
            {
                tuning.pinned = None;
            }
        });
        if wants_out {
            self.go = Some(Go::Back);
        }
    }

    fn numbers(&self, ui: &mut Ui) {
        if let Some(Err(error)) = &self.figures.own.latest {
            ui.colored_label(ink(RED), error.summary());
        }
        egui::Grid::new("numbers")
            .striped(true)
            .min_col_width(44.0)
            .show(ui, |ui| {
                for figure in &FIGURES {
                    ui.label(figure.label);
                    for (measured, colour) in
                        [(&self.figures.own, INK), (&self.figures.pinned, VIOLET)]
                    {
                        ui.colored_label(
                            ink(colour),
                            measured
                                .get()
                                .map(|jump| figure.shown(jump))
                                .unwrap_or_default(),
                        );
                    }
                    ui.label(pencil(figure.unit));
                    ui.end_row();
                }
            });
        ui.label(pencil(
            "Each is measured by running the simulation. \
             The gap and the ledge include the assists and any air jumps.",
        ));
    }

    fn files(&mut self, ui: &mut Ui, cx: &mut Context) {
        ui.label(title("Profile"));
        ui.add(egui::TextEdit::singleline(&mut self.tuning.path).desired_width(f32::INFINITY));
        ui.horizontal(|ui| {
            if ui.button("Save").clicked() {
                self.tuning.save(cx);
            }
            if ui.button("Open").clicked() {
                self.tuning.open_typed_path(cx);
            }
        });
        ui.label(pencil(
            "Saving over a file keeps its comments and units. \
             A jump in your jumps folder is offered beside the presets.",
        ));
        ui.add_space(10.0);
        ui.label(title("For your engine"));
        ui.horizontal(|ui| {
            for (engine, label) in Engine::ALL.into_iter().zip(["Write GDScript", "Write C#"]) {
                if ui.button(label).clicked() {
                    let profile = self.tuning.profile();
                    let path = cx.store.fresh_path(
                        Folder::Exports,
                        &file_stem_for(&profile.name),
                        engine.ending(),
                    );
                    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                    let class = engine.class(profile, f64::from(TICK_RATE), &stem);
                    let written = write_making_folder(&path, class.as_bytes());
                    cx.toast(
                        written.map_or_else(
                            |it| it.summary(),
                            |()| format!("Wrote {}", path.display()),
                        ),
                    );
                }
            }
        });
        ui.label(pencil(
            "A small class that plays this jump. Its opening comment shows how to call it.",
        ));
        ui.add_space(10.0);
        ui.label(title("Run"));
        ui.add(egui::TextEdit::singleline(&mut self.clock.path).desired_width(f32::INFINITY));
        ui.horizontal(|ui| {
            if ui
                .button(if self.clock.is_recording() {
                    "■ Stop and save"
                } else {
                    "● Record"
                })
                .clicked()
            {
                if self.clock.is_recording() {
                    _ = self.stop_recording()
                } else {
                    self.start_recording(&cx.store)
                }
            }
            if ui.button("▶ Play back").clicked() {
                self.play_back(cx);
            }
        });
        ui.label(pencil(
            "Both begin at the level's start. `jumpnote run` takes the same file.",
        ));
    }
}

fn choose(ui: &mut Ui, id: &str, shown: RichText, cx: &Context) -> Option<OfferedJump> {
    let list = egui::ComboBox::from_id_salt(id)
        .selected_text(shown)
        .width(140.0);
    ui.allocate_ui(egui::vec2(146.0, 20.0), |ui| {
        choose_jump(ui, list, || cx.store.jumps())
    })
    .inner
}
