//! The lab's side panel: the profile, and its tabs.

use egui::{self, Button, RichText, Ui};

use super::{Lab, rating, sliders};
use crate::analysis::measure::FIGURES;
use crate::level::campaign::CAMPAIGN;
use crate::profile::Profile;
use crate::search::Verdict;
use crate::sketch::colour::{GREEN, INK, PENCIL, RED, VIOLET};
use crate::tick::seconds;
use crate::ui::panels::{ink, keyed, pencil, title};
use crate::ui::screen::{Context, Go};

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Tune,
    Numbers,
    Levels,
    Files,
}

impl Lab {
    pub(super) fn side_panel(&mut self, egui: &egui::Context, cx: &mut Context) {
        egui::SidePanel::right("tuning").resizable(false).exact_width(330.0).show(egui, |ui| {
            ui.add_space(5.0);
            self.profile_rows(ui, cx);
            rating::side_by_side(ui, &self.figures.rated[0], &self.figures.rated[1]);
            ui.separator();
            let found = self.figures.routes.iter().filter(|(_, ticks)| ticks.is_some()).count();
            let levels = format!(
                "Levels {found}/{}{}",
                CAMPAIGN.len(),
                if self.figures.routes.len() < CAMPAIGN.len() { "…" } else { "" }
            );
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
            egui::ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false).show(
                ui,
                |ui| match self.tab {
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
                    Tab::Levels => self.levels(ui),
                    Tab::Files => self.files(ui, cx),
                },
            );
        });
    }

    fn profile_rows(&mut self, ui: &mut Ui, cx: &mut Context) {
        let tuning = &mut self.tuning;
        let mut wants_out = false;
        ui.horizontal(|ui| {
            ui.label(title("Jump lab"));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                wants_out = ui.add(keyed("Leave", "Esc")).clicked();
                if ui.add(keyed("Save", "Ctrl+S")).clicked() {
                    tuning.save(cx);
                }
            });
        });
        ui.horizontal(|ui| {
            if let Some(preset) =
                choose_preset(ui, "own", RichText::new(tuning.label(tuning.profile())))
            {
                tuning.take_preset(&preset, cx);
            }
            let history = &mut tuning.document.history;
            if ui
                .add_enabled(history.can_undo(), Button::new("Undo"))
                .on_hover_text("Ctrl+Z")
                .clicked()
            {
                history.undo();
            }
            if ui
                .add_enabled(history.can_redo(), Button::new("Redo"))
                .on_hover_text("Ctrl+Y")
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
            if let Some(preset) =
                choose_preset(ui, "pinned", RichText::new(pinned).color(ink(VIOLET)))
            {
                tuning.pinned = Some(preset);
            }
            if ui
                .add(keyed("Pin", "C"))
                .on_hover_text("Pin this jump as it is now, to compare with")
                .clicked()
            {
                tuning.pinned = Some(tuning.profile().clone());
            }
            if ui.add_enabled(tuning.pinned.is_some(), keyed("Swap", "X")).clicked() {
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
        egui::Grid::new("numbers").striped(true).min_col_width(44.0).show(ui, |ui| {
            for figure in &FIGURES {
                ui.label(figure.label);
                for (measured, colour) in [(&self.figures.own, INK), (&self.figures.pinned, VIOLET)]
                {
                    ui.colored_label(
                        ink(colour),
                        measured.get().map(|jump| figure.shown(jump)).unwrap_or_default(),
                    );
                }
                ui.label(pencil(figure.unit));
                ui.end_row();
            }
        });
        ui.label(pencil(
            "Each is measured by running the simulation. \
             The gap and the ledge include the assists.",
        ));
    }

    fn levels(&mut self, ui: &mut Ui) {
        ui.label(pencil(
            "Which levels have a route with this jump in place of their own. \
             Click one to play it so.",
        ));
        egui::Grid::new("levels").striped(true).show(ui, |ui| {
            for (index, entry) in CAMPAIGN.iter().enumerate() {
                if ui.add(Button::new(entry.title()).frame(false)).clicked() {
                    self.play_level(index);
                }
                let (text, colour) = match self.figures.routes.get(index) {
                    None => ("…".into(), PENCIL),
                    Some((_, Some(ticks))) => (format!("✓ {:.1} s", seconds(*ticks)), GREEN),
                    Some((Verdict::OutOfBudget, _)) => ("? gave up".into(), RED),
                    Some(_) => ("✗ none found".into(), RED),
                };
                ui.colored_label(ink(colour), text);
                ui.end_row();
            }
        });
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
             --jump and a level's `jump` key take the result.",
        ));
        ui.add_space(10.0);
        ui.label(title("Run"));
        ui.add(egui::TextEdit::singleline(&mut self.clock.path).desired_width(f32::INFINITY));
        ui.horizontal(|ui| {
            if ui
                .button(if self.clock.is_recording() { "■ Stop and save" } else { "● Record" })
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
        ui.label(pencil("Both begin at the level's start. `jumpnote run` takes the same file."));
    }
}

fn choose_preset(ui: &mut Ui, id: &str, shown: RichText) -> Option<Profile> {
    let list = egui::ComboBox::from_id_salt(id).selected_text(shown).width(140.0).truncate();
    let chosen = |ui: &mut Ui| {
        Profile::presets()
            .iter()
            .filter(|preset| ui.selectable_label(false, &preset.name).clicked())
            .last()
            .cloned()
    };
    ui.allocate_ui(egui::vec2(146.0, 20.0), |ui| list.show_ui(ui, chosen).inner.flatten()).inner
}
