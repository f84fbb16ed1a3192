//! The two points of the height plot that can be dragged: the apex and the landing.

use egui_plot::{MarkerShape, PlotBounds, PlotPoint, PlotUi, Points};

use super::shape::Shape;
use crate::file::to_places;
use crate::sketch::colour::{INK, YELLOW};
use crate::tick::DT;
use crate::ui::panels::ink;

/// How near a press has to be, in the panel's points.
const PICK_RADIUS: f32 = 14.0;
/// A drag cannot make the rise or the fall shorter than this, or the rise longer.
const LEAST_SECONDS: f64 = 2.0 * DT;
const MOST_SECONDS: f64 = 10.0;

#[derive(Clone, Copy, PartialEq)]
enum Handle {
    Apex,
    Landing,
}

#[derive(Default)]
pub struct Handles {
    /// The handle being dragged, with the shape and the plot's bounds as they were at the press.
    /// The bounds are frozen, as a plot that rescaled to fit would move the handle from under the
    /// mouse.
    held: Option<(Handle, Shape, PlotBounds)>,
}

impl Handles {
    /// Draws the handles, and returns the shape that a drag asks for.
    pub fn show(&mut self, plot: &mut PlotUi, shape: Shape) -> Option<Shape> {
        let apex = PlotPoint::new(shape.rise / DT, shape.apex);
        let landing = PlotPoint::new((shape.rise + shape.fall()) / DT, 0.0);
        for (colour, radius) in [(INK, 6.0_f32), (YELLOW, 4.5)] {
            let points = Points::new("", vec![[apex.x, apex.y], [landing.x, landing.y]]);
            plot.points(
                points
                    .shape(MarkerShape::Circle)
                    .color(ink(colour))
                    .radius(radius),
            );
        }
        let pointer = plot.ctx().input(|input| input.pointer.clone());
        let at = pointer.latest_pos()?;
        if pointer.primary_pressed() && plot.response().contains_pointer() {
            let places = [(Handle::Apex, apex), (Handle::Landing, landing)];
            let near = places
                .iter()
                .find(|(_, place)| plot.screen_from_plot(*place).distance(at) < PICK_RADIUS);
            self.held = near.map(|(handle, _)| (*handle, shape, plot.plot_bounds()));
        }
        let (handle, mut shape, bounds) = self.held?;
        if !pointer.primary_down() {
            self.held = None;
            plot.set_auto_bounds(true);
            return None;
        }
        plot.set_plot_bounds(bounds);
        if !pointer.is_decidedly_dragging() {
            return None;
        }
        let to = plot.plot_from_screen(at);
        match handle {
            Handle::Apex => {
                shape.apex = to_places(to.y.max(0.1), 2);
                shape.rise = (to.x.round() * DT).clamp(LEAST_SECONDS, MOST_SECONDS);
            }
            Handle::Landing => {
                let fall = (to.x * DT - shape.rise).max(LEAST_SECONDS);
                shape.fall_ratio = to_places(shape.rise / fall, 2).max(0.02);
            }
        }
        Some(shape)
    }
}
