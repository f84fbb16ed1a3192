//! The panel at the lab's foot: the time controls, the timeline of presses, and the two plots.

use egui::{self, Align2, FontId, Rect, Stroke, Ui, pos2};
use egui_plot::{
    AxisHints, GridInput, GridMark, Line, LineStyle, Plot, PlotPoints, PlotUi, Points,
};

use super::Lab;
use super::clock::SPEEDS;
use crate::lab::timeline::{Outcome, presses};
use crate::sim::{Buttons, Event};
use crate::sketch::colour::{GREEN, INK, PENCIL, RED, SCARF, VIOLET, WHITE, YELLOW};
use crate::sketch::figures::round_step;
use crate::tick::TICK_RATE;
use crate::ui::panels::{ink, keyed, pencil};
use crate::ui::rewind::Frame;
use crate::ui::screen::Context;

const TIMELINE_TICKS: usize = 200;

impl Lab {
    pub(super) fn chart_panel(&mut self, egui: &mut egui::Ui, cx: &mut Context) {
        egui::Panel::bottom("charts")
            .exact_size(236.0)
            .show(egui, |ui| {
                ui.add_space(4.0);
                self.time_controls(ui, cx);
                let past = self.field.rewind.past();
                timeline(
                    ui,
                    &past
                        .clone()
                        .skip(past.len().saturating_sub(TIMELINE_TICKS))
                        .collect::<Vec<_>>(),
                );
                let last_jump = self.last_jump();
                let (mut handles, mut dragged) = (std::mem::take(&mut self.handles), None);
                let shape = self.shape();
                ui.columns(2, |columns| {
                    self.plot(
                    &mut columns[0],
                    "Height in tiles, by tick. Drag the yellow dots. Small dots: your last jump.",
                    &last_jump,
                    &|heights| heights.to_vec(),
                    &mut |plot| dragged = shape.and_then(|shape| handles.show(plot, shape)),
                );
                    let speeds = |heights: &[f64]| {
                        heights
                            .windows(2)
                            .map(|pair| (pair[1] - pair[0]) * f64::from(TICK_RATE))
                            .collect()
                    };
                    self.plot(
                        &mut columns[1],
                        "Vertical speed in tiles/s, by tick. Dashes: a tap.",
                        &last_jump,
                        &speeds,
                        &mut |_| (),
                    );
                });
                self.handles = handles;
                if let Some(shape) = dragged {
                    self.tuning.set(&shape.given_to(self.tuning.profile()), cx);
                }
            });
    }

    fn time_controls(&mut self, ui: &mut Ui, cx: &mut Context) {
        ui.horizontal(|ui| {
            let is_paused = self.clock.is_paused();
            if ui.add(keyed("Pause", "P").selected(is_paused)).clicked() {
                if is_paused {
                    self.clock.resume()
                } else {
                    self.clock.pause()
                }
            }
            if ui.add(keyed("◀ tick", ",")).clicked() {
                self.seek(-1);
            }
            if ui.add(keyed("tick ▶", ".")).clicked() {
                self.step_forward(cx);
            }
            if ui.add(keyed(SPEEDS[self.clock.speed].1, "M")).clicked() {
                self.clock.speed = (self.clock.speed + 1) % SPEEDS.len();
            }
            let (before, after) = self.field.rewind.extent();
            let mut present = before;
            ui.label(pencil("Backspace rewinds"));
            ui.spacing_mut().slider_width = (ui.available_width() - 110.0).max(30.0);
            if ui
                .add(egui::Slider::new(&mut present, 0..=(before + after).max(1)).show_value(false))
                .changed()
            {
                self.seek(present as isize - before as isize);
            }
            let mark = if self.clock.is_recording() {
                "● "
            } else {
                ""
            };
            ui.colored_label(
                ink(if self.clock.is_recording() { RED } else { INK }),
                format!("{mark}tick {}", self.field.state().ticks()),
            );
        });
    }

    /// The heights of the last jump that was really made, over its take-off.
    fn last_jump(&self) -> Vec<f64> {
        let past = self.field.rewind.past();
        let Some(take_off) = past
            .clone()
            .rposition(|frame| frame.events.contains(Event::Jump))
            .filter(|at| *at > 0)
        else {
            return Vec::new();
        };
        let frames: Vec<_> = past.skip(take_off - 1).take(300).collect();
        let ends = |frame: &&Frame| {
            [Event::Land, Event::Die, Event::Rope]
                .into_iter()
                .any(|event| frame.events.contains(event))
        };
        let length = frames[1..]
            .iter()
            .position(ends)
            .map_or(frames.len(), |last| last + 2);
        frames[..length]
            .iter()
            .map(|frame| frame.state.feet().y - frames[0].state.feet().y)
            .collect()
    }

    /// The standing jumps of both profiles as lines, and the last real jump as dots.
    fn plot(
        &self,
        ui: &mut Ui,
        label: &str,
        last_jump: &[f64],
        values_of: &dyn Fn(&[f64]) -> Vec<f64>,
        on_top: &mut dyn FnMut(&mut PlotUi),
    ) {
        let points = |heights: &[f64]| -> PlotPoints {
            let values = values_of(heights);
            let (first_tick, stride) = (heights.len() - values.len(), values.len() / 400 + 1);
            values
                .into_iter()
                .enumerate()
                .step_by(stride)
                .map(|(tick, value)| [(tick + first_tick) as f64, value])
                .collect()
        };
        let plot = Plot::new(label)
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .show_x(false)
            .show_y(false)
            .include_y(0.0)
            .custom_y_axes(vec![
                AxisHints::new_y()
                    .label_spacing(12.0..=14.0)
                    .min_thickness(24.0),
            ]);
        let plot = plot
            .x_grid_spacer(round_steps(10.0))
            .y_grid_spacer(round_steps(6.0))
            .grid_spacing(8.0..=1500.0)
            .custom_x_axes(vec![AxisHints::new_x().label_spacing(24.0..=30.0)])
            .set_margin_fraction(egui::vec2(0.08, 0.3));
        ui.label(pencil(label));
        plot.show(ui, |plot| {
            for (jump, colour) in [
                (self.own_figures.measurements(), INK),
                (self.pinned_figures.measurements(), VIOLET),
            ] {
                let Some(jump) = jump else { continue };
                plot.line(
                    Line::new("", points(&jump.tap_heights))
                        .color(ink(colour.faded(0.6)))
                        .style(LineStyle::dashed_dense()),
                );
                plot.line(
                    Line::new("", points(&jump.heights))
                        .color(ink(colour))
                        .width(1.8_f32),
                );
            }
            plot.points(
                Points::new("", points(last_jump))
                    .color(ink(SCARF))
                    .radius(1.8_f32),
            );
            on_top(plot);
        });
    }
}

/// Divides an axis into at most so many round steps.
fn round_steps(most: f64) -> Box<dyn Fn(GridInput) -> Vec<GridMark>> {
    egui_plot::uniform_grid_spacer(
        move |GridInput {
                  bounds: (least, greatest),
                  ..
              }| { [round_step((greatest - least).max(1e-5), most); 3] },
    )
}

/// The button's holds over the time on the ground, with each take-off, landing and near miss.
fn timeline(ui: &mut Ui, frames: &[&Frame]) {
    let (area, _) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), 46.0), egui::Sense::hover());
    let (painter, font) = (ui.painter_at(area), FontId::proportional(11.0));
    let (left, top) = (area.left() + 50.0, area.top());
    let width = (area.right() - left - 4.0) / TIMELINE_TICKS as f32;
    let now = frames.last().map_or(0, |frame| frame.state.ticks());
    let x_of = |tick: u32| area.right() - 4.0 - (now.saturating_sub(tick) + 1) as f32 * width;
    painter.rect_filled(area, 2.0, ink(WHITE));

    let is_held: fn(&Frame) -> bool = |frame| frame.buttons.holds(Buttons::JUMP);
    let is_grounded: fn(&Frame) -> bool = |frame| frame.state.is_grounded();
    for (name, y, colour, is_on) in [
        ("button", 16.0, YELLOW, is_held),
        ("ground", 32.0, crate::ui::panels::BORDER, is_grounded),
    ] {
        painter.text(
            pos2(area.left() + 4.0, top + y - 1.0),
            Align2::LEFT_TOP,
            name,
            font.clone(),
            ink(PENCIL),
        );
        for run in frames
            .chunk_by(|a, b| is_on(a) == is_on(b))
            .filter(|run| is_on(run[0]))
        {
            let from = x_of(run[0].state.ticks());
            painter.rect_filled(
                Rect::from_min_size(
                    pos2(from, top + y),
                    egui::vec2(run.len() as f32 * width, 11.0),
                ),
                1.0,
                ink(colour),
            );
        }
    }
    for frame in frames {
        for (_, mark) in [(Event::Jump, "▲"), (Event::Land, "▼")]
            .into_iter()
            .filter(|(event, _)| frame.events.contains(*event))
        {
            painter.text(
                pos2(x_of(frame.state.ticks()), top + 37.0),
                Align2::CENTER_CENTER,
                mark,
                font.clone(),
                ink(INK),
            );
        }
    }
    for (tick, outcome) in presses(frames) {
        let colour = ink(match outcome {
            Outcome::TooEarly(_) | Outcome::TooLate(_) => RED,
            Outcome::SavedByBuffer(_) | Outcome::SavedByCoyote(_) => GREEN,
            Outcome::Jumped | Outcome::Unused => INK,
        });
        painter.vline(
            x_of(tick),
            top + 13.0..=top + 29.0,
            Stroke::new(1.5_f32, colour),
        );
        painter.text(
            pos2(x_of(tick), top + 1.0),
            Align2::LEFT_TOP,
            outcome.describe().unwrap_or_default(),
            font.clone(),
            colour,
        );
    }
}
