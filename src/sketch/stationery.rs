//! Pens, pencil ground and the arrows of a field.

use super::freehand::thing_width;
use super::hero::Costume;
use super::marks::{arrow, crumb};
use super::{Canvas, LEAST_DETAILED_SCALE, noise};
use crate::geometry::{Bounds, Point, heading, sides, vector};
use crate::level::machines::{Field, Pen};
use crate::sim::state::{CRUMBLE_TICKS, RESTORE_TICKS};

/// A pencil block's outline is redrawn during this many ticks, just before it is solid again.
const REDRAWING_TICKS: u8 = 24;
/// A block's crumbs fall for this many ticks.
const CRUMB_TICKS: f64 = 26.0;
/// How far and how fast a block shakes from side to side while it crumbles.
const SHAKE_TILES: f64 = 0.035;
const SHAKE_RADIANS_PER_TICK: f64 = 1.9;
/// Where the pencil turns as it shades a block.
const SCRIBBLE: [(f64, f64); 9] = [
    (0.1, 0.55),
    (0.3, 0.82),
    (0.1, 0.28),
    (0.55, 0.82),
    (0.16, 0.1),
    (0.8, 0.78),
    (0.42, 0.1),
    (0.82, 0.48),
    (0.68, 0.1),
];

/// A fountain pen in its jump's ink. It is faint while the hero has that jump already.
pub fn pen(canvas: &mut dyn Canvas, pen: &Pen, costume: Costume, is_held: bool, time: f64) {
    let centre = pen.centre + vector(0.0, (time * 2.0 + pen.centre.x).sin() * 0.06);
    let up = heading(1.1);
    let opacity = if is_held { 0.35 } else { 1.0 };
    let at = |(across, along): (f64, f64)| centre + up * along + vector(up.y, -up.x) * across;
    let line = costume.line.faded(opacity).pen(thing_width(canvas) * 0.85);
    canvas.dot(centre, 0.72, costume.scarf.faded(0.22 * opacity));
    let barrel = [
        (-0.15, -0.2),
        (0.15, -0.2),
        (0.17, 0.62),
        (0.0, 0.74),
        (-0.17, 0.62),
    ];
    let nib = [
        (0.0, -0.72),
        (0.16, -0.36),
        (0.1, -0.2),
        (-0.1, -0.2),
        (-0.16, -0.36),
    ];
    canvas.shape(&barrel.map(at), costume.scarf.faded(opacity), line);
    canvas.shape(&nib.map(at), costume.body, line);
    canvas.line(&[(0.0, -0.68), (0.0, -0.4)].map(at), line);
    canvas.line(&[(-0.16, 0.2), (0.16, 0.2)].map(at), line);
}

/// A crumbling block. `age` is the ticks since it was touched, if it has been.
pub fn pencil_block(canvas: &mut dyn Canvas, block: &Bounds, age: Option<f64>) {
    let pencil = canvas.inks().pencil;
    let gone = f64::from(CRUMBLE_TICKS);
    let shake = age.filter(|age| *age < gone).map_or(0.0, |age| {
        (age * SHAKE_RADIANS_PER_TICK).sin() * SHAKE_TILES
    });
    let corners = block
        .padded(-0.04)
        .corners()
        .map(|at| at + vector(shake, 0.0));
    if let Some(age) = age.filter(|age| *age >= gone) {
        rubbed_out_block(canvas, block, &corners, age);
        return;
    }
    // The share of its pencil that is left.
    let left = 1.0 - age.unwrap_or(0.0) / gone * 0.75;
    canvas.fill_convex(&corners, pencil.faded(0.2 * left));
    // Its sides overshoot and do not quite meet, as in a first rough sketch.
    for [from, to] in sides(&corners) {
        let slip = vector(noise(from.x, to.y), noise(from.y, to.x)) * 0.035;
        let ends = [
            (from.lerp(&to, -0.07) + slip, 0.075),
            (from.lerp(&to, 1.05) - slip, 0.04),
        ];
        canvas.stroke(&ends, pencil.faded(left));
    }
    if canvas.scale() >= LEAST_DETAILED_SCALE {
        // One quick scribble from corner to corner, which is rubbed away from its end.
        let turns = SCRIBBLE
            .iter()
            .take((SCRIBBLE.len() as f64 * left).ceil() as usize);
        let scribble: Vec<_> = turns
            .map(|&(x, y)| corners[0] + vector(x + 0.06 * noise(block.min.x, y), y))
            .collect();
        canvas.line(&scribble, pencil.faded(0.65 * left).pen(0.035));
    }
}

/// A block that has crumbled: a dashed outline and falling crumbs, and at last its sides redrawn.
fn rubbed_out_block(canvas: &mut dyn Canvas, block: &Bounds, corners: &[Point; 4], age: f64) {
    let pencil = canvas.inks().pencil;
    for side in sides(corners) {
        canvas.dashed(side, 0.1, pencil.faded(0.25).pen(0.03));
    }
    let life = (age - f64::from(CRUMBLE_TICKS)) / CRUMB_TICKS;
    if life < 1.0 {
        crumbs(canvas, block.centre(), life);
    }
    let sides_drawn = 4.0 * (1.0 - (f64::from(RESTORE_TICKS) - age) / f64::from(REDRAWING_TICKS));
    for (index, [from, to]) in (0..4).map(f64::from).zip(sides(corners)) {
        if index < sides_drawn {
            let end = from.lerp(&to, (sides_drawn - index).min(1.0));
            canvas.line(&[from, end], pencil.pen(0.05));
        }
    }
}

/// What is left of a block, falling. `life` runs from 0 to 1.
fn crumbs(canvas: &mut dyn Canvas, from: Point, life: f64) {
    let colour = canvas.inks().pencil.faded(0.8 * (1.0 - life));
    for index in (0..5).map(f64::from) {
        let spread = vector(noise(index, from.x) * 0.45, noise(from.y, index) * 0.3);
        let at = from + spread * (1.0 + life * 0.4) - vector(0.0, life * life * 1.2);
        crumb(canvas, at, index * 2.0 + life * 4.0, colour);
    }
}

/// Arrows that drift along the field, and are longer for a harder push.
pub fn field(canvas: &mut dyn Canvas, field: &Field, time: f64) {
    let area = field.area;
    let colour = canvas.inks().mover;
    let shown = area.intersection(&canvas.view().padded(1.0));
    let Some((shown, along)) = shown.zip(field.push.try_normalize(1e-9)) else {
        return;
    };
    let length = (0.25 + field.push.norm().ln_1p() * 0.14).min(1.1);
    let wanted = (14.0 / canvas.scale()).max(2.0);
    let spacing = area
        .size()
        .map(|side| side / (side / wanted).round().max(1.0));
    let [first, last] = [shown.min, shown.max].map(|at| (at - area.min).component_div(&spacing));
    for row in first.y as u32..last.y.ceil() as u32 {
        for column in first.x as u32..last.x.ceil() as u32 {
            let cell = vector(f64::from(column), f64::from(row));
            let life = (time * length * 1.3 + 0.5 + (cell.x + cell.y) % 2.0 * 0.25).fract();
            let middle = area.min
                + cell.add_scalar(0.5).component_mul(&spacing)
                + along * (life - 0.5) * 0.7;
            let opacity = (life.min(1.0 - life) * 5.0).min(1.0) * 0.7;
            arrow(
                canvas,
                middle - along * length / 2.0,
                along * length,
                colour.faded(opacity),
            );
        }
    }
}

/// The author's own pen, life size, with its tip `at` that point.
#[cfg(feature = "window")]
pub fn writing_pen(canvas: &mut dyn Canvas, at: Point) {
    use super::colour::{BLACK, WHITE, hex};
    let ink = canvas.inks().line;
    // A stretch of the pen, `from` one distance from the tip `to` another, with a half width at each.
    let part = |angle: f64, [from, to]: [f64; 2], [near, far]: [f64; 2]| {
        let (along, across) = (heading(angle), heading(angle + std::f64::consts::FRAC_PI_2));
        [(from, -near), (to, -far), (to, far), (from, near)]
            .map(|(up, side)| at + along * up + across * side)
    };
    // Its shadow.
    for width in [0.3, 0.5] {
        canvas.fill(
            &part(0.62, [0.1, 26.0], [0.05, 2.4 * width]),
            BLACK.faded(0.05),
        );
    }
    let outline = BLACK.faded(0.65).pen(0.04);
    let tilt = 1.02;
    canvas.shape(
        &part(tilt, [0.0, 0.7], [0.04, 0.17]),
        hex(0xd8b25a),
        outline,
    );
    canvas.shape(
        &part(tilt, [0.7, 2.0], [0.19, 0.44]),
        hex(0xe8dcc0),
        outline,
    );
    canvas.shape(
        &part(tilt, [2.0, 26.0], [0.46, 0.5]),
        hex(0xe6eef4),
        outline,
    );
    canvas.fill(&part(tilt, [2.0, 26.0], [0.12, 0.12]), ink);
    let shine = part(tilt, [2.3, 26.0], [0.32, 0.35]);
    canvas.line(&shine[2..], WHITE.pen(0.09));
}
