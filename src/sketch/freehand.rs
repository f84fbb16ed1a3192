//! Lines as a hand draws them, with the paper's own pen.
//!
//! The wobble is noise that depends only on the position on the page. So a line looks the same in
//! every frame, and the parts of a line that is drawn piece by piece meet exactly.

use super::{Canvas, LEAST_DETAILED_SCALE, Pen};
use crate::geometry::{Point, Vector, heading, vector};

/// The longest distance between two points of a wobbly line, in tiles.
const STEP: f64 = 0.45;
/// A broad nib is at its thinnest along this angle, in radians.
const NIB_ANGLE: f64 = 0.9;

/// Noise from -1 to 1 that changes smoothly with position. Each `seed` gives a different pattern.
pub fn smooth_noise(at: Point, seed: f64) -> f64 {
    let slow = (at.x * 0.83 + at.y * 1.07 + seed).sin();
    let quick = (at.x * 2.31 - at.y * 1.93 + seed * 2.7).sin();
    0.62 * slow + 0.38 * quick
}

/// Smooth noise in two dimensions. Multiplied by a wobble in tiles, it is the offset of a point.
pub fn noise_offset(at: Point, seed: f64) -> Vector {
    vector(smooth_noise(at, seed), smooth_noise(at, seed + 1.7))
}

/// A line that wobbles, swells and thins. Some papers put a second, looser line under it.
pub fn freehand(canvas: &mut dyn Canvas, points: &[Point], pen: Pen) {
    let medium = &canvas.paper().medium;
    if canvas.scale() < LEAST_DETAILED_SCALE {
        return canvas.line(points, pen);
    }
    let mut steps = Vec::new();
    for side in points.windows(2) {
        let along = side[1] - side[0];
        let thinning = along
            .try_normalize(0.0)
            .map_or(0.0, |way| way.dot(&heading(NIB_ANGLE)).powi(2));
        let width = pen.width * (1.0 - medium.nib * thinning);
        let count = (along.norm() / STEP).ceil().clamp(1.0, 200.0);
        // A side's first point is the last point of the side before.
        let first = u32::from(!steps.is_empty());
        steps.extend(
            (first..=count as u32).map(|step| (side[0] + along * f64::from(step) / count, width)),
        );
    }
    let pass = |seed: f64, wobble: f64, weight: f64| -> Vec<_> {
        let drawn = |&(at, width): &(Point, f64)| {
            let pressure = 1.0 + medium.pressure * smooth_noise(at * 1.4, seed + 4.0);
            (
                at + noise_offset(at, seed) * wobble,
                width * pressure * weight,
            )
        };
        steps.iter().map(drawn).collect()
    };
    if medium.retraced > 0.0 {
        canvas.stroke(
            &pass(2.6, medium.wobble * 3.0, 0.5),
            pen.colour.faded(medium.retraced),
        );
    }
    canvas.stroke(&pass(0.0, medium.wobble, 1.0), pen.colour);
}

/// A closed `freehand` line.
pub fn freehand_outline(canvas: &mut dyn Canvas, points: &[Point], pen: Pen) {
    freehand(canvas, &[points, &points[..1]].concat(), pen);
}

/// The pen that the ground is drawn with.
pub fn ground_pen(canvas: &dyn Canvas) -> Pen {
    canvas.inks().line.pen(canvas.paper().medium.width)
}

/// The line width for things such as spikes, flags and machines. It follows the ground's, more finely.
pub fn thing_width(canvas: &dyn Canvas) -> f64 {
    0.035 + 0.3 * canvas.paper().medium.width
}
