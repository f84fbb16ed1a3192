//! Pencil dots, arrows and highlighter strokes.

use super::Canvas;
use super::colour::{Colour, YELLOW};
use crate::geometry::{Point, Vector, vector};

/// A dot where the feet were on each tick.
pub fn dots(
    canvas: &mut dyn Canvas,
    path: impl IntoIterator<Item = Point>,
    radius: f64,
    colour: Colour,
) {
    let view = canvas.view().padded(radius);
    let radius = radius.max(0.7 / canvas.scale());
    let mut last: Option<Point> = None;
    for at in path.into_iter().filter(|at| view.contains(*at)) {
        if last.is_none_or(|last| (at - last).norm() > radius * 1.5) {
            canvas.dot(at, radius, colour);
            last = Some(at);
        }
    }
}

/// A stroke of highlighter pen.
pub fn highlight(canvas: &mut dyn Canvas, left: Point, width: f64, thickness: f64) {
    let sag =
        |share: f64| left + vector(width * share, -0.025 * (share * std::f64::consts::PI).sin());
    canvas.line(
        &[0.0, 0.25, 0.5, 0.75, 1.0].map(sag),
        YELLOW.faded(0.8).pen(thickness),
    );
}

pub fn arrow(canvas: &mut dyn Canvas, from: Point, along: Vector, colour: Colour) {
    let (tip, back) = (from + along, -along.cap_magnitude(0.2));
    let barb = vector(-back.y, back.x) * 0.55;
    canvas.line(&[from, tip], colour.pen(0.045));
    canvas.line(
        &[tip + back + barb, tip, tip + back - barb],
        colour.pen(0.045),
    );
}
