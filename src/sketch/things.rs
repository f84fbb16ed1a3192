//! One-way floors, hazards, spikes, stars, the goal and checkpoints.
//!
//! So that colour is not the only sign of danger, whatever kills has teeth, and nothing else does.

use std::f64::consts::{FRAC_PI_2, PI};

use super::colour::Colour;
use super::freehand::{freehand, freehand_outline, ground_pen, thing_width};
use super::{Canvas, LEAST_DETAILED_SCALE, noise};
use crate::geometry::{Bounds, Point, Vector, heading, sides, signed_area, vector};
use crate::level::triggers::SPIKE_HEIGHT;

/// The points in `view` about `spacing` apart along a line, each with the line's direction there.
fn marks_along(line: &[Point], spacing: f64, view: Bounds) -> Vec<(Point, Vector)> {
    let length: f64 = line.windows(2).map(|side| (side[1] - side[0]).norm()).sum();
    let spacing = length / (length / spacing).round().max(1.0);
    let mut marks = Vec::new();
    let mut next = spacing / 2.0;
    for side in line.windows(2) {
        let along = side[1] - side[0];
        while next < along.norm() {
            let at = side[0] + along.normalize() * next;
            if view.contains(at) {
                marks.push((at, along.normalize()));
            }
            next += spacing;
        }
        next -= along.norm();
    }
    marks
}

/// A line with ticks under it, as an engineer marks a support.
pub fn one_way_line(canvas: &mut dyn Canvas, line: &[Point], colour: Colour) {
    canvas.line(line, colour.pen(ground_pen(canvas).width.max(0.09)));
    if canvas.scale() >= LEAST_DETAILED_SCALE {
        let width = thing_width(canvas);
        for (top, direction) in marks_along(line, 1.0 / 3.0, canvas.view().padded(1.0)) {
            let slant = vector(
                if direction.x * direction.y > 0.3 {
                    -0.16
                } else {
                    0.16
                },
                0.3,
            );
            canvas.stroke(&[(top, width), (top - slant, width * 0.4)], colour);
        }
    }
}

pub fn dashed_line(canvas: &mut dyn Canvas, line: &[Point], colour: Colour) {
    let spacing = (8.0 / canvas.scale()).max(0.4);
    for (middle, direction) in marks_along(line, spacing, canvas.view().padded(1.0)) {
        let half = direction * spacing / 4.0;
        canvas.line(&[middle - half, middle + half], colour.pen(0.04));
    }
}

/// A hazard's outline, with teeth that straddle it and point outwards.
pub fn hazard_outline(canvas: &mut dyn Canvas, outline: &[Point]) {
    let danger = canvas.inks().danger;
    let pen = danger.pen(thing_width(canvas));
    freehand_outline(canvas, outline, pen.colour.pen(pen.width * 0.6));
    let perimeter: f64 = sides(outline).map(|[from, to]| (to - from).norm()).sum();
    // Area over perimeter is small for a thin shape, which so gets shallow teeth. Its sign says which
    // side of the outline is the inside.
    let depth = (signed_area(outline) / perimeter).clamp(-0.26, 0.26);
    if canvas.scale() < LEAST_DETAILED_SCALE || depth.abs() < 0.01 {
        return;
    }
    let closed = [outline, &outline[..1]].concat();
    for (at, direction) in marks_along(&closed, 0.34, canvas.view().padded(1.0)) {
        let inwards = vector(-direction.y, direction.x) * depth.signum();
        let root = at + inwards * depth.abs() * 0.45;
        let tooth = [
            root - direction * 0.17,
            root + direction * 0.17,
            at - inwards * 0.2,
        ];
        canvas.fill(&tooth, danger);
    }
}

/// Two spikes that point `up`, in the cell whose middle is `middle`.
pub fn spikes(canvas: &mut dyn Canvas, middle: Point, up: Vector) {
    let inks = canvas.inks();
    let base = middle - up * 0.46;
    let across = vector(up.y, -up.x);
    let spike = |from: f64, to: f64| {
        let lean = noise(middle.x + from, middle.y) * canvas.paper().medium.wobble * 1.5;
        let tip = base + across * ((from + to) / 2.0 + lean) + up * (SPIKE_HEIGHT + lean.abs());
        [base + across * from, tip, base + across * to]
    };
    if canvas.scale() < LEAST_DETAILED_SCALE {
        return canvas.fill(&spike(-0.5, 0.5), inks.danger);
    }
    let pen = inks.danger.pen(thing_width(canvas));
    for [left, tip, right] in [spike(-0.48, 0.0), spike(0.0, 0.48)] {
        canvas.fill(&[left, tip, right], inks.danger_fill);
        canvas.fill(
            &[left.lerp(&right, 0.62), tip, right],
            inks.danger.faded(0.75),
        );
        freehand(canvas, &[left, tip, right], pen);
    }
}

pub fn star_points(centre: Point, radius: f64, tilt: f64) -> [Point; 10] {
    std::array::from_fn(|index| {
        let reach = if index % 2 == 0 {
            radius
        } else {
            radius * 0.52
        };
        centre + heading(FRAC_PI_2 + tilt + PI * index as f64 / 5.0) * reach
    })
}

/// A star in a round halo. `time` is in seconds, and only makes it sway.
pub fn star(canvas: &mut dyn Canvas, middle: Point, time: f64) {
    let inks = canvas.inks();
    let phase = time * 2.0 + middle.x;
    let centre = middle + vector(0.0, phase.sin() * 0.05);
    canvas.dot(
        centre,
        0.58 + (phase * 1.3).sin() * 0.03,
        inks.prize.faded(0.3),
    );
    let points = star_points(centre, 0.4, (phase * 0.7).sin() * 0.12);
    canvas.shape(
        &points,
        inks.prize,
        inks.line.pen(thing_width(canvas) * 0.85),
    );
}

/// A flag whose pole is as tall as the `reach` in which the goal is touched.
pub fn goal(canvas: &mut dyn Canvas, reach: &Bounds, time: f64) {
    let inks = canvas.inks();
    let [foot, top] = [reach.min.y, reach.max.y].map(|y| Point::new(reach.centre().x, y));
    let height = reach.size().y.min(1.9) / 2.0;
    let on_cloth = |along: f64, down: f64| {
        let ripple = (time * 5.0 - along * 4.0).sin() * 0.08 * along;
        top + vector(along * 1.5, ripple - down) * height
    };
    // It is chequered, as at the end of a race.
    for (column, row) in (0..4).flat_map(|column| (0..3).map(move |row| (column, row))) {
        let corner = |(right, down): (i32, i32)| {
            on_cloth(f64::from(column + right) / 4.0, f64::from(row + down) / 3.0)
        };
        let colour = if (column + row) % 2 == 0 {
            inks.prize
        } else {
            inks.blank
        };
        canvas.fill_convex(&[(0, 0), (1, 0), (1, 1), (0, 1)].map(corner), colour);
    }
    let upper = (0..=4).map(|step| on_cloth(f64::from(step) / 4.0, 0.0));
    let lower = (0..=4)
        .rev()
        .map(|step| on_cloth(f64::from(step) / 4.0, 1.0));
    let pen = inks.line.pen(thing_width(canvas));
    canvas.line(&upper.chain(lower).collect::<Vec<_>>(), pen);
    canvas.line(&[foot, top], inks.line.pen(pen.width * 1.3));
    canvas.outlined_circle(top + vector(0.0, 0.1), 0.11, inks.prize, pen);
}

/// A bookmark on a stick: in pencil, and then inked in with a tick once it is the player's.
pub fn checkpoint(canvas: &mut dyn Canvas, foot: Point, is_held: bool) {
    let inks = canvas.inks();
    let at = |(x, y): (f64, f64)| foot + vector(x, y);
    let flag = [
        (0.0, 1.4),
        (0.85, 1.4),
        (0.66, 1.11),
        (0.85, 0.82),
        (0.0, 0.82),
    ]
    .map(at);
    let pen = if is_held { inks.line } else { inks.pencil }.pen(thing_width(canvas));
    canvas.shape(&flag, if is_held { inks.prize } else { inks.blank }, pen);
    canvas.line(&[foot, flag[0]], pen);
    if is_held {
        canvas.line(
            &[(0.16, 1.12), (0.28, 0.97), (0.5, 1.27)].map(at),
            super::colour::INK.pen(0.06),
        );
    }
}
