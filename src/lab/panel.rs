//! The lab's side panel: the profile, and its tabs.

use egui::{Button, RichText, Ui};

use super::levels::Request;
use super::shape::Shape;
use super::{Lab, feel, figures, sliders};
use crate::host::COMMAND;
use crate::save::user_files::OfferedJump;
use crate::sim::Inputs;
use crate::sketch::colour::VIOLET;
use crate::ui::panels::{choose_jump, ink, keyed, pencil, title};
use crate::ui::playfield::Playfield;
use crate::ui::screen::{Context, Destination, Go, LabLevel, TryOutPlan};

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Feel,
    More,
    Numbers,
    Engine,
    Files,
    Levels,
}

impl Lab {
    pub(super) fn side_panel(&mut self, root: &mut Ui, cx: &mut Context) {
        egui::Panel::right("tuning").resizable(false).exact_size(384.0).show(root, |ui| {
            ui.add_space(5.0);
            self.profile_rows(ui, cx);
            if matches!(self.level, LabLevel::InEditor(..)) {
                ui.label(pencil("This is the level's jump. What you save or choose here goes back with you."));
            }
            figures::show_ratings(ui, &self.current_figures, &self.pinned_figures);
            ui.separator();
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                ui.spacing_mut().button_padding.x = 4.0;
                for (tab, label) in [
                    (Tab::Feel, "Feel"),
                    (Tab::More, "More"),
                    (Tab::Numbers, "Numbers"),
                    (Tab::Engine, "Engine"),
                    (Tab::Files, "Files"),
                    (Tab::Levels, &self.levels.label()),
                ] {
                    ui.selectable_value(&mut self.tab, tab, label);
                }
            });
            ui.separator();
            let area = egui::ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false);
            area.show(ui, |ui| self.open_tab(ui, cx));
        });
    }

    pub(super) fn shape(&self) -> Option<Shape> {
        let measured = self.current_figures.measurements()?;
        Some(Shape::of(self.tuning.profile(), measured))
    }

    fn open_tab(&mut self, ui: &mut Ui, cx: &mut Context) {
        match self.tab {
            Tab::Feel => self.feel_tab(ui, cx),
            Tab::More => {
                let mut profile = self.tuning.profile().clone();
                sliders::settings(ui, &mut profile, &self.tuning.original);
                self.tuning.set(&profile, cx);
            }
            Tab::Numbers => figures::show_numbers(ui, &self.current_figures, &self.pinned_figures),
            Tab::Engine => self.engine_tab(ui, cx),
            Tab::Files => self.files_tab(ui, cx),
            Tab::Levels => self.levels_tab(ui, cx),
        }
    }

    fn feel_tab(&mut self, ui: &mut Ui, cx: &mut Context) {
        let Some(shape) = self.shape() else {
            ui.label(pencil("This jump has no measurements. Numbers says why."));
            return;
        };
        if let Some(profile) = feel::show(ui, self.tuning.profile(), shape) {
            self.tuning.set(&profile, cx);
        }
        ui.label(pencil(
            "Coyote time, walls and every other setting are under More.",
        ));
    }

    fn engine_tab(&mut self, ui: &mut Ui, cx: &mut Context) {
        if self.engine_figures.show(ui) {
            self.tuning.load_unsaved(&self.engine_figures.profile(), cx);
            self.tab = Tab::Feel;
        }
        let profile = self.tuning.profile();
        if let Some(shape) = self.shape() {
            self.engine_figures.show_in_its_units(ui, profile, shape);
        }
        ui.separator();
        self.exporter.show_buttons(ui, profile, &cx.store);
    }

    fn levels_tab(&mut self, ui: &mut Ui, cx: &mut Context) {
        match self.levels.show(ui, self.tuning.document.path()) {
            None => {}
            Some(Request::Give(level)) => {
                self.tuning.save_for(&level, cx);
                self.giving_to = Some(level);
            }
            Some(Request::Play(source)) => match source.load() {
                Ok(stage) => {
                    let field = Playfield::new(stage.level, self.tuning.profile().clone());
                    self.go = Some(Go::visit(Destination::TryOut(TryOutPlan::new(field))));
                }
                Err(error) => cx.toast(error.summary()),
            },
        }
    }

    fn profile_rows(&mut self, ui: &mut Ui, cx: &mut Context) {
        let tuning = &mut self.tuning;

        ui.horizontal(|ui| {
            ui.label(title("Jump lab"));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if ui.add(keyed("Leave", "Esc")).clicked() {
                    self.go = Some(Go::Back);
                }
                if ui.add(keyed("Save", &format!("{COMMAND}+S"))).clicked() {
                    tuning.save(cx);
                }
            });
        });
        ui.horizontal(|ui| {
            let label = RichText::new(tuning.label(tuning.profile()));
            if let Some(jump) = choose(ui, "own", label, cx) {
                tuning.load(jump, cx);
            }
            let history = &mut tuning.document.history;
            let undo = ui.add_enabled(history.can_undo(), Button::new("Undo"));
            if undo.on_hover_text(format!("{COMMAND}+Z")).clicked() {
                history.undo();
            }
            let redo = ui.add_enabled(history.can_redo(), Button::new("Redo"));
            if redo.on_hover_text(format!("{COMMAND}+Y")).clicked() {
                history.redo();
            }
        });
        ui.horizontal(|ui| {
            let label = match &tuning.pinned {
                Some(pinned) => tuning.label(pinned),
                None => "compare with…".into(),
            };
            if let Some(jump) = choose(ui, "pinned", RichText::new(label).color(ink(VIOLET)), cx) {
                tuning.pin(jump.profile);
            }
            let pin = ui.add(keyed("Pin", "C").selected(tuning.is_pinned()));
            if pin
                .on_hover_text("Pin this jump as it is now, to compare with")
                .clicked()
            {
                tuning.toggle_pin();
            }
            let swap = ui.add_enabled(tuning.pinned.is_some(), keyed("Swap", "X"));
            if swap.clicked() {
                tuning.swap(cx);
            }
            let unpin = ui.add_enabled(tuning.pinned.is_some(), Button::new("×"));
            if unpin.on_hover_text("Unpin").clicked() {
                tuning.pinned = None;
            }
        });
    }

    fn files_tab(&mut self, ui: &mut Ui, cx: &mut Context) {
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
        ui.label(title("Run"));
        ui.add(egui::TextEdit::singleline(&mut self.recorder.path).desired_width(f32::INFINITY));
        ui.horizontal(|ui| {
            if self.recorder.is_recording() {
                if ui.button("■ Stop and save").clicked() {
                    self.recorder.stop(self.field.state().ticks());
                }
            } else if ui.button("● Record").clicked() {
                // A recording begins at the level's start, so that `jumpnote run` can repeat it.
                self.restart();
                self.recorder.start(&cx.store);
            }
            if ui.button("▶ Play back").clicked() {
                match Inputs::load(self.recorder.path.trim()) {
                    Ok(inputs) => {
                        self.restart();
                        self.recorder.play_back(&inputs);
                    }
                    Err(error) => cx.toast(error.summary()),
                }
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
