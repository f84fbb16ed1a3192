//! Dots, arrows, blots, crumbs and highlighter strokes.

use std::f64::consts::TAU;

use super::colour::{Colour, YELLOW};
use super::{Canvas, noise};
use crate::geometry::{Point, Vector, heading, vector};

/// A dot at each point of `path`, except where it would crowd the dot before.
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
        YELLOW.faded(0.7).pen(thickness),
    );
}

pub fn arrow(canvas: &mut dyn Canvas, from: Point, along: Vector, colour: Colour) {
    let tip = from + along;
    let back = -along.cap_magnitude(0.2);
    let barb = vector(-back.y, back.x) * 0.55;
    canvas.line(&[from, tip], colour.pen(0.045));
    canvas.line(
        &[tip + back + barb, tip, tip + back - barb],
        colour.pen(0.045),
    );
}

/// A splash of ink, whose shape depends on where it lies.
pub fn blot(canvas: &mut dyn Canvas, centre: Point, radius: f64, colour: Colour) {
    const LOBES: u32 = 7;
    const POINTS_A_LOBE: u32 = 5;
    let rim = (0..LOBES * POINTS_A_LOBE).map(|index| {
        let turn = f64::from(index) / f64::from(LOBES * POINTS_A_LOBE);
        let swell = (turn * TAU * f64::from(LOBES) / 2.0).sin().powi(2);
        let lobe = noise(centre.x, (index / POINTS_A_LOBE).into()).abs();
        centre + heading(turn * TAU + centre.x) * radius * (0.68 + 0.6 * lobe * swell)
    });
    canvas.fill(&rim.collect::<Vec<_>>(), colour);
    for drop in (0..5).map(f64::from) {
        let flung = heading(drop * 2.4 + centre.x) * (1.55 + 0.35 * noise(drop, centre.y));
        canvas.dot(
            centre + flung * radius,
            radius * (0.12 + 0.06 * noise(centre.x, drop)),
            colour,
        );
    }
}

/// A curl of rubber, turned by `angle`.
pub fn crumb(canvas: &mut dyn Canvas, at: Point, angle: f64, colour: Colour) {
    let half = heading(angle) * 0.08;
    canvas.stroke(&[(at - half, 0.07), (at + half, 0.04)], colour);
}
