//! The panel at the lab's foot, and its plots of height and of speed.

use egui::Ui;
use egui_plot::{
    AxisHints, GridInput, GridMark, Line, LineStyle, Plot, PlotPoints, PlotUi, Points,
};

use super::{Lab, timeline};
use crate::sim::Event;
use crate::sketch::colour::{INK, SCARF, VIOLET};
use crate::sketch::figures::round_step;
use crate::tick::TICK_RATE;
use crate::ui::panels::{ink, pencil};
use crate::ui::screen::Context;

const HEIGHT_LABEL: &str =
    "Height in tiles, by tick. Drag the yellow dots. Small dots: your last jump.";
const SPEED_LABEL: &str = "Vertical speed in tiles/s, by tick. Dashes: a tap.";
/// The player's last jump is plotted for at most this many ticks.
const LONGEST_JUMP: usize = 300;
/// A longer curve is thinned out to this many points.
const MOST_POINTS: usize = 400;

impl Lab {
    pub(super) fn chart_panel(&mut self, root: &mut Ui, cx: &mut Context) {
        egui::Panel::bottom("charts")
            .exact_size(236.0)
            .show(root, |ui| {
                ui.add_space(4.0);
                ui.horizontal(|ui| self.time_controls(ui, cx));
                timeline::show(ui, &self.field.rewind);
                let mut dragged = None;
                ui.columns(2, |columns| {
                    show_plot(&mut columns[0], HEIGHT_LABEL, |plot| {
                        self.plot_jumps(plot, <[f64]>::to_vec);
                        if let Some(shape) = self.shape() {
                            dragged = self.handles.show(plot, shape);
                        }
                    });
                    show_plot(&mut columns[1], SPEED_LABEL, |plot| {
                        self.plot_jumps(plot, speeds)
                    });
                });
                if let Some(shape) = dragged {
                    self.tuning
                        .set(&shape.applied_to(self.tuning.profile()), cx);
                }
            });
    }

    /// The height on each tick of the player's last jump, measured from where it took off.
    fn last_jump(&self) -> Vec<f64> {
        let rewind = &self.field.rewind;
        let take_off = rewind
            .past()
            .rposition(|frame| frame.events.contains(Event::Jump));
        let Some(take_off @ 1..) = take_off else {
            return Vec::new();
        };
        let frames: Vec<_> = rewind
            .past()
            .skip(take_off - 1)
            .take(LONGEST_JUMP)
            .collect();
        let mut heights = vec![0.0];
        for frame in &frames[1..] {
            heights.push(frame.state.feet().y - frames[0].state.feet().y);
            let ends = [Event::Land, Event::Die, Event::Rope];
            if ends.iter().any(|event| frame.events.contains(*event)) {
                break;
            }
        }
        heights
    }

    /// Draws the standing jumps of both profiles as lines, and the player's last jump as dots.
    /// `values_of` turns a jump's heights into what is plotted.
    fn plot_jumps(&self, plot: &mut PlotUi, values_of: fn(&[f64]) -> Vec<f64>) {
        let points = |heights: &[f64]| -> PlotPoints {
            let values = values_of(heights);
            let first_tick = heights.len() - values.len();
            let stride = values.len() / MOST_POINTS + 1;
            let by_tick = (first_tick..).zip(values).step_by(stride);
            by_tick.map(|(tick, value)| [tick as f64, value]).collect()
        };
        for (figures, colour) in [(&self.current_figures, INK), (&self.pinned_figures, VIOLET)] {
            let Some(jump) = figures.measurements() else {
                continue;
            };
            let tapped = Line::new("", points(&jump.tap_heights)).style(LineStyle::dashed_dense());
            plot.line(tapped.color(ink(colour.faded(0.6))));
            let held = Line::new("", points(&jump.heights)).width(1.8_f32);
            plot.line(held.color(ink(colour)));
        }
        let dots = Points::new("", points(&self.last_jump())).radius(1.8_f32);
        plot.points(dots.color(ink(SCARF)));
    }
}

/// In tiles a second, from the height on each tick.
fn speeds(heights: &[f64]) -> Vec<f64> {
    heights
        .windows(2)
        .map(|pair| (pair[1] - pair[0]) * f64::from(TICK_RATE))
        .collect()
}

fn show_plot(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut PlotUi)) {
    let x_axis = AxisHints::new_x().label_spacing(24.0..=30.0);
    let y_axis = AxisHints::new_y().label_spacing(12.0..=14.0);
    ui.label(pencil(label));
    Plot::new(label)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .show_x(false)
        .show_y(false)
        .include_y(0.0)
        .custom_x_axes(vec![x_axis])
        .custom_y_axes(vec![y_axis.min_thickness(24.0)])
        .x_grid_spacer(round_steps(10.0))
        .y_grid_spacer(round_steps(6.0))
        .grid_spacing(8.0..=1500.0)
        .set_margin_fraction(egui::vec2(0.08, 0.3))
        .show(ui, contents);
}

/// Divides an axis into at most so many round steps.
fn round_steps(most: f64) -> Box<dyn Fn(GridInput) -> Vec<GridMark>> {
    egui_plot::uniform_grid_spacer(move |input| {
        let (least, greatest) = input.bounds;
        [round_step((greatest - least).max(1e-5), most); 3]
    })
}
