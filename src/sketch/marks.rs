//! What the analyses pencil over a level: trails, arcs, reach and sweeps.

use super::colour::{Colour, GREEN, INK, RED, VIOLET, YELLOW};
use super::{Canvas, ellipse};
use crate::collision::{Hit, RADII, Surface, Sweep, centre_of};
use crate::geometry::{Bounds, Point, Vector, point, vector};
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

pub fn arrow(canvas: &mut dyn Canvas, from: Point, along: Vector, colour: Colour) {
    let (tip, back) = (from + along, -along.cap_magnitude(0.16));
    let barb = vector(-back.y, back.x) * 0.55;
    canvas.line(&[from, tip], colour.pen(0.04));
    canvas.line(&[tip + back + barb, tip, tip + back - barb], colour.pen(0.04));
}

/// The body's ellipse, each sweep of the last tick with what it met, and the ground found below.
pub fn sweeps(
    canvas: &mut dyn Canvas,
    feet: Point,
    log: &[(Sweep, Option<Hit>)],
    ground: Option<Hit>,
) {
    let body = |canvas: &dyn Canvas, feet: Point| ellipse(centre_of(feet), RADII, canvas.scale());
    for (sweep, hit) in log {
        let stop = sweep.feet + sweep.motion * hit.map_or(1.0, |hit| hit.time);
        canvas.outline(&body(canvas, stop), VIOLET.faded(0.45).pen(0.025));
        arrow(canvas, centre_of(sweep.feet), sweep.motion, VIOLET);
        if let Some(hit) = hit {
            let colour = if hit.surface == Surface::Ground { GREEN } else { RED };
            canvas.dot(hit.contact, 0.07, colour);
            arrow(canvas, hit.contact, hit.normal * 1.3, colour);
        }
    }
    canvas.outline(&body(canvas, feet), INK.pen(0.03));
    if let Some(ground) = ground {
        let height = ground.contact.y;
        canvas.dashed([feet, point(feet.x, height)], 0.12, GREEN.pen(0.03));
        canvas.line(&[point(feet.x - 0.8, height), point(feet.x + 0.8, height)], GREEN.pen(0.05));
        canvas.text(
            &format!("ground {height:.3}"),
            point(feet.x + 0.95, height + 0.12),
            GREEN.letters(0.36),
        );
    }
}
