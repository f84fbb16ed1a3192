//! A jump from the figures that another engine's character script holds.

use egui::{DragValue, Ui};

use super::shape::{Shape, four_decimals};
use crate::analysis::engines::USUAL_PIXELS_PER_TILE;
use crate::file::{decimal, to_places};
use crate::profile::{Curve, Profile, SETTINGS};
use crate::tick::DT;
use crate::ui::panels::{pencil, title};

/// Lengths are in pixels or in metres, and times in seconds.
#[derive(Clone, Copy, PartialEq)]
pub struct EngineFigures {
    is_in_pixels: bool,
    units_per_tile: f64,
    gravity: f64,
    jump_speed: f64,
    run_speed: f64,
    /// `None` for a run that starts and stops at once.
    acceleration: Option<f64>,
    fall_cap: Option<f64>,
    /// Whether the script applies gravity after the jump's speed is set, in that same tick.
    has_gravity_on_take_off: bool,
}

/// The script that Godot 4 offers for a new CharacterBody2D, with the project's default gravity.
const GODOT: EngineFigures = EngineFigures {
    is_in_pixels: true,
    units_per_tile: USUAL_PIXELS_PER_TILE,
    gravity: 980.0,
    jump_speed: 400.0,
    run_speed: 300.0,
    acceleration: None,
    fall_cap: None,
    has_gravity_on_take_off: false,
};

/// The example in Unity's manual for CharacterController.Move, which jumps a metre.
const UNITY: EngineFigures = EngineFigures {
    is_in_pixels: false,
    units_per_tile: 0.5,
    gravity: 9.81,
    jump_speed: 4.43,
    run_speed: 2.0,
    acceleration: None,
    fall_cap: None,
    has_gravity_on_take_off: true,
};

impl Default for EngineFigures {
    fn default() -> Self {
        GODOT
    }
}

impl EngineFigures {
    pub fn pixels_per_tile(&self) -> f64 {
        if self.is_in_pixels {
            self.units_per_tile
        } else {
            USUAL_PIXELS_PER_TILE
        }
    }

    fn unit(&self) -> &'static str {
        if self.is_in_pixels { "px" } else { "m" }
    }

    /// How much faster than the script's jump speed a true parabola through its positions starts.
    ///
    /// A loop of `v -= g * dt; y += v * dt` lies on a parabola that starts slower by half a tick's
    /// gravity. If the first tick has no gravity, it starts that much faster.
    fn launch_correction(&self, gravity: f64) -> f64 {
        let half_tick = gravity * DT / 2.0;
        if self.has_gravity_on_take_off {
            -half_tick
        } else {
            half_tick
        }
    }

    /// The profile has none of our assists, as such a script has none.
    pub fn profile(&self) -> Profile {
        let mut profile = Profile::default();
        for setting in &SETTINGS {
            if let Some(off) = setting.off {
                (setting.set)(&mut profile, off);
            }
        }
        let in_tiles = |value: f64| four_decimals(value / self.units_per_tile);
        let launch = self.jump_speed + self.launch_correction(self.gravity);
        let jump = &mut profile.jump;
        jump.curve = Curve::Parabola;
        jump.height = in_tiles(launch * launch / (2.0 * self.gravity));
        jump.time_to_apex = four_decimals(launch / self.gravity);
        jump.gravity = 2.0 * in_tiles(self.gravity);
        jump.launch_gravity = in_tiles(self.gravity);
        jump.max_fall_speed = self.fall_cap.map_or(f64::INFINITY, in_tiles);

        let run = &mut profile.run;
        let rate = self.acceleration.map_or(f64::INFINITY, in_tiles);
        run.speed = in_tiles(self.run_speed);
        [run.acceleration, run.braking, run.turning] = [rate; 3];
        [run.air_acceleration, run.air_braking, run.air_turning] = [rate; 3];
        // These two are about our machines and hazards, not about the jump.
        profile.assist.platform_carry = Profile::default().assist.platform_carry;
        profile.assist.hazard_margin = Profile::default().assist.hazard_margin;
        profile.within_limits()
    }

    /// Returns whether "Use this jump" was clicked.
    pub fn show(&mut self, ui: &mut Ui) -> bool {
        let mut is_clicked = false;
        ui.label(title("From my engine"));
        ui.horizontal(|ui| {
            ui.label(pencil("Fill in"));
            for (label, example) in [("Godot's starter", GODOT), ("Unity's starter", UNITY)] {
                if ui.selectable_label(*self == example, label).clicked() {
                    *self = example;
                }
            }
        });
        egui::Grid::new("engine figures")
            .min_col_width(60.0)
            .show(ui, |ui| self.fields(ui));
        ui.checkbox(
            &mut self.has_gravity_on_take_off,
            "gravity acts on the tick of take-off too",
        );
        let jump = self.profile().jump;
        ui.horizontal(|ui| {
            is_clicked = ui.button("Use this jump").clicked();
            ui.label(format!(
                "{:.2} tiles high, {:.2} s up",
                jump.height, jump.time_to_apex
            ));
        });
        ui.label(pencil(
            "It comes with no coyote time or other help, until you add them under More. \
             The body's size is ours, 0.7 by 0.9 tiles, whatever yours is.",
        ));
        is_clicked
    }

    /// Shows the lab's jump in the engine's units, to be typed back into the script.
    pub fn show_in_its_units(&self, ui: &mut Ui, profile: &Profile, shape: Shape) {
        let unit = self.unit();
        let places = if self.is_in_pixels { 0 } else { 2 };
        let rise_gravity = 2.0 * shape.apex / (shape.rise * shape.rise);
        let [jump_speed, up, down, run] = [
            rise_gravity * shape.rise - self.launch_correction(rise_gravity),
            rise_gravity,
            profile.jump.gravity / 2.0,
            profile.run.speed,
        ]
        .map(|tiles| decimal(to_places(tiles * self.units_per_tile, places)));
        ui.label(format!(
            "The lab's jump in those units: jump speed {jump_speed} and run speed {run} {unit}/s, \
             gravity {up} going up and {down} {unit}/s² coming down."
        ));
    }

    fn fields(&mut self, ui: &mut Ui) {
        let unit = self.unit();
        ui.label("one tile is");
        positive_number(ui, &mut self.units_per_tile);
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.is_in_pixels, true, "pixels");
            ui.selectable_value(&mut self.is_in_pixels, false, "metres");
        });
        ui.end_row();
        for (label, value, per) in [
            ("gravity", &mut self.gravity, "s²"),
            ("jump speed", &mut self.jump_speed, "s"),
            ("run speed", &mut self.run_speed, "s"),
        ] {
            ui.label(label);
            positive_number(ui, value);
            ui.label(pencil(format!("{unit}/{per}")));
            ui.end_row();
        }
        let mut optional_row = |label, value: &mut Option<f64>, default, per, without: &str| {
            let mut is_set = value.is_some();
            ui.checkbox(&mut is_set, label);
            *value = is_set.then(|| value.unwrap_or(default));
            match value {
                Some(value) => {
                    positive_number(ui, value);
                    ui.label(pencil(format!("{unit}/{per}")));
                }
                None => _ = ui.label(pencil(without)),
            }
            ui.end_row();
        };
        optional_row(
            "acceleration",
            &mut self.acceleration,
            10.0 * self.run_speed,
            "s²",
            "at once",
        );
        optional_row(
            "fall cap",
            &mut self.fall_cap,
            2.0 * self.jump_speed,
            "s",
            "none",
        );
    }
}

/// It ignores a minus sign, as many scripts give gravity or the jump one, and C#'s closing `f`.
fn positive_number(ui: &mut Ui, value: &mut f64) {
    let speed = *value / 200.0;
    let parse = |typed: &str| {
        let number: f64 = typed.trim().trim_end_matches('f').parse().ok()?;
        (!number.is_nan()).then_some(number.abs())
    };
    ui.add(
        DragValue::new(value)
            .range(0.001..=1e6)
            .speed(speed)
            .custom_parser(parse)
            .update_while_editing(false),
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Measurements;

    #[test]
    fn a_jump_peaks_and_lands_as_it_does_in_its_engines_own_loop() {
        let capped = EngineFigures {
            fall_cap: Some(200.0),
            units_per_tile: 16.0,
            ..GODOT
        };
        for figures in [GODOT, UNITY, capped] {
            let (mut speed, mut heights) = (figures.jump_speed, vec![0.0]);
            while heights[heights.len() - 1] >= 0.0 {
                if heights.len() > 1 || figures.has_gravity_on_take_off {
                    speed =
                        (speed - figures.gravity * DT).max(-figures.fall_cap.unwrap_or(f64::MAX));
                }
                heights.push(heights[heights.len() - 1] + speed * DT / figures.units_per_tile);
            }
            let ours = Measurements::of(&figures.profile()).unwrap();
            assert!((ours.apex - heights.iter().copied().fold(0.0, f64::max)).abs() < 0.005);
            assert!(ours.heights.len().abs_diff(heights.len()) <= 1);
        }
    }
}
