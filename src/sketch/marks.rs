//! What the analyses pencil over a level: trails, arcs and reach.

use super::colour::{Colour, RED, YELLOW};
use super::{Canvas, ellipse};
use crate::collision::centre_of;
use crate::geometry::{Bounds, Point, vector};
use crate::level::Level;
use crate::level::tiles::{cell_at, corner_of};
use crate::search::Findings;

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
    canvas.line(&[0.0, 0.25, 0.5, 0.75, 1.0].map(sag), YELLOW.faded(0.8).pen(thickness));
}

/// Shades the cells that the search got to.
pub fn reach(canvas: &mut dyn Canvas, findings: &Findings, colour: Colour) {
    let (view, reach) = (canvas.view(), &findings.reach);
    let ((left, bottom), (right, top)) = (cell_at(view.min), cell_at(view.max));
    let (left, right) = (left.max(0), right.min(reach.width));
    for y in bottom.max(0)..=top.min(reach.height) {
        let mut start = None;
        for x in left..=right + 1 {
            match (start, x <= right && reach.contains((x, y))) {
                (None, true) => start = Some(x),
                (Some(from), false) => {
                    canvas
                        .wash(Bounds::between(corner_of((from, y)), corner_of((x, y + 1))), colour);
                    start = None;
                }
                _ => {}
            }
        }
    }
}

/// Rings what the search did not get to, and marks how near it came to the goal.
pub fn out_of_reach(canvas: &mut dyn Canvas, level: &Level, findings: &Findings) {
    let missed_goals =
        level.goals.iter().filter(|_| findings.route.is_none()).map(|foot| foot + vector(0.3, 1.0));
    let missed = findings
        .missed(level)
        .map(|(kind, at)| if kind == "star" { at } else { at + vector(0.2, 0.7) });
    let view = canvas.view().padded(2.0);
    let lettering = RED.letters(0.4).italic().centred();
    for centre in missed.chain(missed_goals).filter(|centre| view.contains(*centre)) {
        canvas.outline(&ellipse(centre, vector(1.1, 1.15), canvas.scale()), RED.pen(0.06));
        canvas.text("not reached", centre + vector(0.0, 1.4), lettering);
    }
    if findings.route.is_none() && !level.goals.is_empty() {
        let centre = centre_of(findings.closest.0);
        for arm in [vector(0.25, 0.25), vector(0.25, -0.25)] {
            canvas.line(&[centre - arm, centre + arm], RED.pen(0.08));
        }
        canvas.text("closest", centre - vector(0.0, 0.8), lettering);
    }
}
