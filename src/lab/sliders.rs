//! A slider for every setting.

use egui::{DragValue, Slider, Ui};

use super::shape::four_decimals;
use crate::file::decimal;
use crate::profile::settings::{Setting, Unit};
use crate::profile::{Curve, Profile, SETTINGS};
use crate::ui::panels::{pencil, title};

const SECTIONS: [(&str, &str); 4] = [
    ("jump", "Jump"),
    ("assist", "Assists"),
    ("run", "Run"),
    ("wall", "Walls"),
];

/// `original` is what each reset goes back to.
pub fn settings(ui: &mut Ui, profile: &mut Profile, original: &Profile) {
    for (section, heading) in SECTIONS {
        egui::CollapsingHeader::new(title(heading))
            .default_open(true)
            .show_unindented(ui, |ui| {
                if section == "jump" {
                    curve(ui, profile);
                }
                for setting in SETTINGS.iter().filter(|setting| setting.section == section) {
                    if setting.curves.contains(&profile.jump.curve) && (setting.applies)(profile) {
                        slider(ui, setting, profile, original);
                    }
                }
            });
    }
}

fn curve(ui: &mut Ui, profile: &mut Profile) {
    ui.horizontal(|ui| {
        ui.label("curve");
        for curve in Curve::ALL {
            ui.selectable_value(&mut profile.jump.curve, curve, curve.name());
        }
    });
}

/// Returns the setting's new value. Turning it off remembers `value`, and turning it on brings that
/// back.
fn toggle(ui: &Ui, setting: &Setting, value: f64, original: &Profile) -> f64 {
    let memory = egui::Id::unique((setting.section, setting.key));
    if let Some(off) = setting.off
        && off != value
    {
        ui.data_mut(|data| data.insert_temp(memory, value));
        return off;
    }
    let last = ui.data(|data| data.get_temp(memory));
    last.unwrap_or_else(|| first_value(setting, original))
}

/// A value for a setting that is turned on for the first time: the original jump's, a preset's, or
/// else one a quarter of the way along the slider.
fn first_value(setting: &Setting, original: &Profile) -> f64 {
    let examples = [original].into_iter().chain(Profile::presets());
    let mut values = examples.map(setting.get);
    let (least, most) = setting.usual;
    values
        .find(|value| Some(*value) != setting.off)
        .unwrap_or(least + (most - least) / 4.0)
}

fn slider(ui: &mut Ui, setting: &Setting, profile: &mut Profile, original: &Profile) {
    let mut value = (setting.get)(profile);
    let original_value = (setting.get)(original);
    let (least, most) = setting.usual;
    ui.horizontal(|ui| {
        ui.label(setting.key.replace('_', " "));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let before = value;
            let reset = ui.add_enabled(before != original_value, egui::Button::new("↺").small());
            let hint = format!("Back to {}", decimal(original_value * setting.shown_scale));
            if reset.on_hover_text(hint).clicked() {
                value = original_value;
            }
            if let Some(off) = setting.off {
                let label = if before == off { "turn on" } else { "turn off" };
                let switch = ui.selectable_label(before == off, pencil(label));
                if switch
                    .on_hover_text(format!("Off is {}", decimal(off)))
                    .clicked()
                {
                    value = toggle(ui, setting, before, original);
                }
            }
            ui.label(pencil(setting.unit.symbol()));
            // A typed value may go past the slider's ends, as far as the setting's limits.
            let mut typed = value * setting.shown_scale;
            let field = DragValue::new(&mut typed)
                .speed((most - least) / 300.0)
                .update_while_editing(false)
                .custom_formatter(|value, _| decimal(four_decimals(value)));
            if ui.add(field).changed() && !typed.is_nan() {
                value = typed / setting.shown_scale;
                if !setting.limits.allow(value) {
                    value = value.clamp(setting.limits.least, setting.limits.most);
                }
            }
        });
    });
    ui.spacing_mut().slider_width = ui.available_width() - 4.0;
    let mut slid = value.clamp(least, most);
    let slider = Slider::new(&mut slid, least..=most).show_value(false);
    if ui.add(slider).changed() {
        value = four_decimals(slid);
    }
    ui.label(pencil(setting.shown_help));
    ui.add_space(3.0);
    if setting.unit == Unit::Count {
        value = value.round();
    }
    (setting.set)(profile, value);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turning_a_setting_on_gives_its_last_value_or_else_a_modest_one() {
        let original = Profile::default();
        egui::__run_test_ui(|ui| {
            for setting in SETTINGS.iter() {
                let Some(off) = setting.off else { continue };
                let first = toggle(ui, setting, off, &original);
                assert!(first != off && first < setting.usual.1, "{}", setting.key);
                assert_eq!(toggle(ui, setting, 0.25, &original), off);
                assert_eq!(toggle(ui, setting, off, &original), 0.25);
            }
        });
    }
}
