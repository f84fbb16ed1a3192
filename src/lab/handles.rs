//! The two points of the height plot that can be dragged: the apex and the landing.

use egui_plot::{MarkerShape, PlotBounds, PlotPoint, PlotUi, Points};

use super::shape::Shape;
use crate::file::to_places;
use crate::sketch::colour::{INK, YELLOW};
use crate::tick::DT;
use crate::ui::panels::ink;

/// How near a press has to be, in the panel's points.
const GRASP: f32 = 14.0;

#[derive(Clone, Copy, PartialEq)]
enum Handle {
    Apex,
    Landing,
}

#[derive(Default)]
pub struct Handles {
    /// With the shape and the view as they were, since a view that followed the jump would run away.
    held: Option<(Handle, Shape, PlotBounds)>,
}

impl Handles {
    /// Draws them, and gives the shape that a drag asks for.
    pub fn show(&mut self, plot: &mut PlotUi, shape: Shape) -> Option<Shape> {
        let places = [
            (Handle::Apex, PlotPoint::new(shape.rise / DT, shape.apex)),
            (
                Handle::Landing,
                PlotPoint::new((shape.rise + shape.fall()) / DT, 0.0),
            ),
        ];
        for (colour, radius) in [(INK, 6.0_f32), (YELLOW, 4.5)] {
            let points = Points::new("", Vec::from(places.map(|(_, at)| [at.x, at.y])));
            plot.points(
                points
                    .shape(MarkerShape::Circle)
                    .color(ink(colour))
                    .radius(radius),
            );
        }
        let pointer = plot.ctx().input(|input| input.pointer.clone());
        let at = pointer.latest_pos()?;
        let near = places
            .iter()
            .find(|handle| plot.screen_from_plot(handle.1).distance(at) < GRASP);
        if pointer.primary_pressed() && plot.response().contains_pointer() {
            self.held = near.map(|handle| (handle.0, shape, plot.plot_bounds()));
        }
        if self.held.take_if(|_| !pointer.primary_down()).is_some() {
            plot.set_auto_bounds(true);
        }
        let (handle, before, view) = self.held?;
        plot.set_plot_bounds(view);
        let to = plot.plot_from_screen(at);
        let time = (to.x.round() * DT).clamp(2.0 * DT, 10.0);
        pointer.is_decidedly_dragging().then(|| match handle {
            Handle::Apex => Shape {
                apex: to_places(to.y.max(0.1), 2),
                rise: time,
                ..before
            },
            Handle::Landing => {
                let fall = (to.x * DT - before.rise).max(2.0 * DT);
                Shape {
                    fall_ratio: to_places(before.rise / fall, 2).max(0.02),
                    ..before
                }
            }
        })
    }
}
