//! The lab's first tab: a jump in six figures that a player would know.

use egui::{Align, DragValue, Layout, Slider, Ui};

use super::shape::{Shape, four_decimals};
use crate::file::{decimal, to_places};
use crate::profile::{Curve, Profile, Run};
use crate::ui::panels::pencil;

/// With the most grip, the body takes up or loses its whole speed in one tick.
const FULL_GRIP: f64 = 60.0;

struct Control {
    name: &'static str,
    unit: &'static str,
    /// The slider's ends. A typed value may be up to ten times past either.
    slider_range: (f64, f64),
    help: &'static str,
    get: fn(&Profile, Shape) -> f64,
    set: fn(&Profile, Shape, f64) -> Profile,
}

const CONTROLS: [Control; 6] = [
    Control {
        name: "Height",
        unit: "tiles",
        slider_range: (0.5, 10.0),
        help: "With the button held.",
        get: |_, shape| shape.apex,
        set: |profile, shape, apex| Shape { apex, ..shape }.applied_to(profile),
    },
    Control {
        name: "Time up",
        unit: "s",
        slider_range: (0.1, 1.2),
        help: "Short is snappy, and long is floaty.",
        get: |_, shape| shape.rise,
        set: |profile, shape, rise| shape.timed(rise, shape.fall()).applied_to(profile),
    },
    Control {
        name: "Time down",
        unit: "s",
        slider_range: (0.1, 1.2),
        help: "A little less than the time up feels weighty.",
        get: |_, shape| shape.fall(),
        set: |profile, shape, fall| shape.timed(shape.rise, fall).applied_to(profile),
    },
    Control {
        name: "Distance",
        unit: "tiles",
        slider_range: (1.0, 20.0),
        help: "Of a running jump. It stretches both times, and keeps the speed.",
        get: distance,
        set: |profile, shape, wanted| {
            let rise = shape.rise * wanted / distance(profile, shape);
            Shape { rise, ..shape }.applied_to(profile)
        },
    },
    Control {
        name: "Speed",
        unit: "tiles/s",
        slider_range: (2.0, 25.0),
        help: "Of a run, on the ground and in the air.",
        get: |profile, _| profile.run.speed,
        set: |profile, _, speed| {
            let mut run = with_rates_scaled(profile.run, speed / profile.run.speed);
            run.speed = speed;
            Profile {
                run,
                ..profile.clone()
            }
        },
    },
    Control {
        name: "Grip",
        unit: "",
        slider_range: (0.5, FULL_GRIP),
        help: "How sharply it starts, stops and turns. 1 is ice, and takes a second. 60 is at once.",
        get: |profile, _| grip(profile.run),
        set: |profile, _, wanted| Profile {
            run: with_rates_scaled(profile.run, wanted / grip(profile.run)),
            ..profile.clone()
        },
    },
];

fn distance(profile: &Profile, shape: Shape) -> f64 {
    profile.run.speed * (shape.rise + shape.fall())
}

/// How often in a second the body could go from rest to a run.
fn grip(run: Run) -> f64 {
    (run.acceleration / run.speed).min(FULL_GRIP)
}

/// Multiplies every rate of acceleration by `factor`. An infinite rate counts as taking one tick.
fn with_rates_scaled(mut run: Run, factor: f64) -> Run {
    let instant = FULL_GRIP * run.speed;
    for rate in [
        &mut run.acceleration,
        &mut run.braking,
        &mut run.turning,
        &mut run.air_acceleration,
        &mut run.air_braking,
        &mut run.air_turning,
    ] {
        if !rate.is_finite() {
            *rate = instant;
        }
        *rate = four_decimals(*rate * factor);
    }
    run
}

/// Returns the profile that a change asks for.
pub fn show(ui: &mut Ui, profile: &Profile, shape: Shape) -> Option<Profile> {
    let mut changed = None;
    for control in &CONTROLS {
        let mut value = (control.get)(profile, shape);
        if control.show(ui, &mut value) && value.is_finite() {
            changed = Some((control.set)(profile, shape, value).within_limits());
        }
    }
    if profile.jump.curve == Curve::Impulse {
        ui.label(pencil(
            "This jump's curve cannot fall faster than it rises.",
        ));
    }
    changed
}

impl Control {
    /// Returns whether the value was changed.
    fn show(&self, ui: &mut Ui, value: &mut f64) -> bool {
        let (least, most) = self.slider_range;
        let field = DragValue::new(value)
            .range(least / 10.0..=most * 10.0)
            .clamp_existing_to_range(false)
            .speed((most - least) / 300.0)
            .update_while_editing(false)
            .custom_formatter(|value, _| decimal(to_places(value, 2)));
        let mut is_changed = false;
        ui.horizontal(|ui| {
            ui.label(egui::RichText::new(self.name).size(15.5));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add_sized([40.0, 14.0], egui::Label::new(pencil(self.unit)));
                is_changed = ui.add(field).changed();
            });
        });
        ui.spacing_mut().slider_width = ui.available_width() - 4.0;
        let mut slid = value.clamp(least, most);
        let slider = Slider::new(&mut slid, least..=most).logarithmic(most > 50.0 * least);
        if ui.add(slider.show_value(false)).changed() {
            *value = to_places(slid, 2);
            is_changed = true;
        }
        ui.label(pencil(self.help));
        ui.add_space(6.0);
        is_changed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Measurements;

    fn figures(profile: &Profile) -> (Shape, Vec<f64>) {
        let shape = Shape::of(profile, &Measurements::of(profile).unwrap());
        (
            shape,
            CONTROLS
                .iter()
                .map(|control| (control.get)(profile, shape))
                .collect(),
        )
    }

    #[test]
    fn each_control_gives_what_is_asked_and_moves_only_what_depends_on_it() {
        let followers: [&[usize]; 6] = [&[], &[3], &[3], &[1, 2], &[3], &[]];
        for name in ["standard", "celeste-like", "mario-like"] {
            let profile = Profile::preset(name).unwrap();
            let (shape, before) = figures(&profile);
            for (index, control) in CONTROLS.iter().enumerate() {
                let mut expected = before.clone();
                expected[index] *= 0.8;
                let (_, after) = figures(&(control.set)(&profile, shape, expected[index]));
                for other in (0..6).filter(|other| !followers[index].contains(other)) {
                    let error = after[other] / expected[other] - 1.0;
                    assert!(error.abs() < 0.01, "{name}, {}: {after:?}", control.name);
                }
            }
        }
    }
}
