//! The things that a map's glyphs stand for, and the pen strokes that they share.

use std::f64::consts::{FRAC_PI_2, PI};

use super::colour::{Colour, INK, PALE_RED, PENCIL, RED, YELLOW};
use super::{Canvas, Pen, scatter};
use crate::geometry::{Bounds, Point, Vector, heading, sides, signed_area, vector};
use crate::level::triggers::SPIKE_HEIGHT;

pub const GROUND_PEN: Pen = INK.pen(0.09);
pub const FINE: f64 = 0.055;
/// Below this many pixels to a tile, fine detail is left out.
pub const DETAIL: f64 = 9.0;
const WOBBLE: f64 = 0.022;

/// A line as a hand draws it. It wobbles the same way in every frame, and not at its ends.
pub fn freehand(canvas: &mut dyn Canvas, [from, to]: [Point; 2], pen: Pen) {
    let length = (to - from).norm();
    if length < 1.2 || canvas.scale() < DETAIL {
        return canvas.line(&[from, to], pen);
    }
    let steps = (length * 2.0).ceil().min(128.0);
    let across = vector(from.y - to.y, to.x - from.x) / length;
    let (slow, quick) = (scatter(from.x, from.y) * PI, scatter(to.y, to.x) * PI);
    let wobbled = |step: usize| {
        let along = length * step as f64 / steps;
        let wave = (along * 1.1 + slow).sin() * 0.65 + (along * 2.3 + quick).sin() * 0.35;
        from.lerp(&to, step as f64 / steps)
            + across * wave * WOBBLE * along.min(length - along).min(1.0)
    };
    canvas.line(&(0..=steps as usize).map(wobbled).collect::<Vec<_>>(), pen);
}

pub fn one_way_floor(canvas: &mut dyn Canvas, left: Point, width: f64, colour: Colour) {
    one_way_line(canvas, [left, left + vector(width, 0.0)], colour);
}

/// A line with ticks under it, as an engineer marks a support.
pub fn one_way_line(canvas: &mut dyn Canvas, [from, to]: [Point; 2], colour: Colour) {
    canvas.line(&[from, to], colour.pen(GROUND_PEN.width));
    let (ticks, view) = (
        ((to - from).norm() * 2.0).round().max(1.0),
        canvas.view().padded(1.0),
    );
    let slant = vector(
        if (to.y - from.y) * (to.x - from.x) > 0.0 {
            -0.16
        } else {
            0.16
        },
        0.27,
    );
    if canvas.scale() >= DETAIL {
        let tops = (0..ticks as usize).map(|tick| from.lerp(&to, (tick as f64 + 0.6) / ticks));
        tops.filter(|top| view.contains(*top))
            .for_each(|top| canvas.line(&[top, top - slant], colour.pen(0.04)));
    }
}

/// Toothed on its inside, so that its shape says what its colour does.
pub fn hazard_outline(canvas: &mut dyn Canvas, outline: &[Point]) {
    canvas.outline(outline, RED.pen(FINE));
    let (area, view) = (signed_area(outline), canvas.view().padded(1.0));
    let depth = (area / sides(outline).map(|[a, b]| (b - a).norm()).sum::<f64>()).clamp(-0.2, 0.2);
    for [from, to] in sides(outline).filter(|_| depth.abs() > 0.01) {
        let teeth = if canvas.scale() < DETAIL {
            0.0
        } else {
            ((to - from).norm() / 0.34).floor()
        };
        let inward = vector(from.y - to.y, to.x - from.x).normalize() * depth;
        let at = |tooth: f64| from.lerp(&to, tooth / teeth);
        for tooth in (0..teeth as u32)
            .map(f64::from)
            .filter(|it| view.contains(at(*it)))
        {
            canvas.fill(
                &[at(tooth + 0.1), at(tooth + 0.9), at(tooth + 0.5) + inward],
                RED,
            );
        }
    }
}

/// Two spikes that point `up`, in the cell whose middle is `middle`.
pub fn spikes(canvas: &mut dyn Canvas, middle: Point, up: Vector) {
    let (base, across) = (middle - up * 0.47, vector(up.y, -up.x));
    let spike = |from: f64, to: f64| {
        [
            base + across * from,
            base + across * to,
            base + across * (from + to) / 2.0 + up * SPIKE_HEIGHT,
        ]
    };
    if canvas.scale() < DETAIL {
        return canvas.fill(&spike(-0.5, 0.5), RED);
    }
    canvas.shape(&spike(-0.48, 0.0), PALE_RED, RED.pen(FINE));
    canvas.shape(&spike(0.0, 0.48), PALE_RED, RED.pen(FINE));
}

pub fn star_points(centre: Point, radius: f64, tilt: f64) -> [Point; 10] {
    std::array::from_fn(|index| {
        let reach = if index % 2 == 0 {
            radius
        } else {
            radius * 0.47
        };
        centre + heading(FRAC_PI_2 + tilt + PI * index as f64 / 5.0) * reach
    })
}

/// `time` is in seconds, and only makes it sway.
pub fn star(canvas: &mut dyn Canvas, middle: Point, time: f64) {
    let beat = time * 2.0 + middle.x;
    let centre = middle + vector(0.0, beat.sin() * 0.05);
    canvas.dot(centre, 0.52 + (beat * 1.3).sin() * 0.03, YELLOW.faded(0.3));
    canvas.shape(
        &star_points(centre, 0.38, (beat * 0.7).sin() * 0.12),
        YELLOW,
        INK.pen(FINE),
    );
}

/// A flag whose pole is as tall as the `reach` in which the goal is touched.
pub fn goal(canvas: &mut dyn Canvas, reach: &Bounds, time: f64) {
    let [foot, top] = [reach.min.y, reach.max.y].map(|y| Point::new(reach.centre().x, y));
    let hem = |along: f64, side: f64| {
        let ripple = (time * 5.0 - along * 4.0).sin() * 0.06 * along;
        top + vector(along * 1.1, ripple - 0.4 + side * 0.4 * (1.0 - along))
    };
    let upper = (0..6).map(|step| hem(f64::from(step) / 6.0, 1.0));
    let lower = (0..=6).rev().map(|step| hem(f64::from(step) / 6.0, -1.0));
    canvas.shape(
        &upper.chain(lower).collect::<Vec<_>>(),
        YELLOW,
        INK.pen(0.065),
    );
    canvas.line(&[foot, top], INK.pen(0.075));
}

/// A bookmark on a stick: in pencil, and then inked in with a tick once it is the player's.
pub fn checkpoint(canvas: &mut dyn Canvas, foot: Point, is_held: bool) {
    let at = |x: f64, y: f64| foot + vector(x, y);
    let flag = [
        at(0.0, 1.3),
        at(0.75, 1.3),
        at(0.58, 1.04),
        at(0.75, 0.78),
        at(0.0, 0.78),
    ];
    let pen = if is_held {
        INK.pen(0.06)
    } else {
        PENCIL.pen(0.05)
    };
    canvas.shape(&flag, YELLOW.faded(if is_held { 1.0 } else { 0.18 }), pen);
    canvas.line(&[foot, at(0.0, 1.3)], pen);
    if is_held {
        canvas.line(&[at(0.14, 1.05), at(0.25, 0.92), at(0.44, 1.18)], pen);
    }
}
