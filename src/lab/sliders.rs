//! A slider for every setting.

use egui::{self, DragValue, Ui};

use crate::analysis::measure::Measurements;
use crate::file::decimal;
use crate::lab::shape::{four_decimals, shaped};
use crate::profile::settings::{Setting, Unit};
use crate::profile::{Curve, Profile, SETTINGS};
use crate::tick::{TICK_RATE, seconds};
use crate::ui::panels::{pencil, title};

/// `origin` is what each reset goes back to.
pub fn settings(
    ui: &mut Ui,
    profile: &mut Profile,
    origin: &Profile,
    measured: Option<&Measurements>,
) {
    for (section, heading) in
        [("jump", "Jump"), ("run", "Run"), ("wall", "Walls"), ("assist", "Assists")]
    {
        egui::CollapsingHeader::new(title(heading)).default_open(true).show_unindented(ui, |ui| {
            if section == "jump" {
                curve(ui, profile, measured);
            }
            let curve = profile.jump.curve;
            for setting in SETTINGS
                .iter()
                .filter(|setting| setting.section == section && setting.curves.contains(&curve))
            {
                if (setting.applies)(profile) {
                    slider(ui, setting, profile, origin);
                }
            }
        });
    }
}

fn curve(ui: &mut Ui, profile: &mut Profile, measured: Option<&Measurements>) {
    ui.horizontal(|ui| {
        ui.label("curve");
        for curve in Curve::ALL {
            ui.selectable_value(&mut profile.jump.curve, curve, curve.name());
        }
    });
    let Some(measured) = measured else { return };
    let (mut apex, mut rise) = (measured.apex, seconds(measured.rise_ticks));
    ui.horizontal(|ui| {
        ui.label("apex");
        let apex_field = DragValue::new(&mut apex)
            .range(0.05..=200.0)
            .speed(0.02)
            .max_decimals(3)
            .suffix(" tiles");
        let is_higher =
            ui.add(apex_field.update_while_editing(false).clamp_existing_to_range(false)).changed();
        ui.label("after");
        let rise_field =
            DragValue::new(&mut rise).range(0.01..=10.0).speed(0.01).max_decimals(3).suffix(" s");
        let is_later =
            ui.add(rise_field.update_while_editing(false).clamp_existing_to_range(false)).changed();
        if (is_higher || is_later) && apex.is_finite() {
            *profile = shaped(profile, apex, (rise * f64::from(TICK_RATE)).round() as u32);
        }
    });
    ui.label(pencil("Type the jump that you want, and the settings below are worked out."));
    ui.add_space(4.0);
}

fn slider(ui: &mut Ui, setting: &Setting, profile: &mut Profile, origin: &Profile) {
    let (before, first) = ((setting.get)(profile), (setting.get)(origin));
    let mut value = before;
    ui.horizontal(|ui| {
        ui.label(setting.key.replace('_', " "));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let reset = ui.add_enabled(before != first, egui::Button::new("↺").small());
            if reset.on_hover_text(format!("Back to {}", decimal(first))).clicked() {
                value = first;
            }
            if let Some(off) = setting.off
                && ui
                    .selectable_label(before == off, pencil("off"))
                    .on_hover_text(format!("Off is {}", decimal(off)))
                    .clicked()
            {
                let usual = [first, (setting.get)(&Profile::default())]
                    .into_iter()
                    .find(|value| *value != off);
                value = if before == off { usual.unwrap_or(setting.usual.1) } else { off };
            }
            ui.label(pencil(setting.unit.symbol()));
            // A typed value may go past the slider's ends, as far as the setting's limits.
            let mut typed = value;
            let field = DragValue::new(&mut typed)
                .speed((setting.usual.1 - setting.usual.0) / 300.0)
                .update_while_editing(false);
            if ui.add(field.custom_formatter(|value, _| decimal(four_decimals(value)))).changed()
                && !typed.is_nan()
            {
                value = if setting.limits.allow(typed) {
                    typed
                } else {
                    typed.clamp(setting.limits.least, setting.limits.most)
                };
            }
        });
    });
    ui.spacing_mut().slider_width = ui.available_width() - 4.0;
    let mut slid = value.clamp(setting.usual.0, setting.usual.1);
    if ui
        .add(egui::Slider::new(&mut slid, setting.usual.0..=setting.usual.1).show_value(false))
        .changed()
    {
        value = four_decimals(slid);
    }
    ui.label(pencil(setting.help));
    ui.add_space(3.0);
    (setting.set)(profile, if setting.unit == Unit::Count { value.round() } else { value });
}
