//! The hero: the ellipse itself, with legs and a scarf.

use nalgebra::Rotation2;

use super::colour::{Colour, SCARF, hex};
use super::paper::Inks;
use super::pose::{Expression, Figure, SCARF_POINTS};
use super::{Canvas, ellipse};
use crate::geometry::{Point, Vector, vector};
use crate::profile::Curve;
use crate::sim::Simulation;

/// The drawn body is a little shorter than the ellipse, to leave room for the legs.
const BODY: Vector = vector(0.34, 0.39);
const LEG_ROOM: f64 = 0.17;
/// Scarf colours for a level that has several jumps with the same curve.
const SPARE_SCARVES: [u32; 3] = [0xe8408c, 0x7fb81e, 0xc98a2b];
/// From the shoulder to the hand, as a share of the body's radius.
const ARM: f64 = 0.72;

#[derive(Clone, Copy)]
pub struct Costume {
    pub line: Colour,
    pub body: Colour,
    pub scarf: Colour,
}

impl Costume {
    pub fn hero(inks: &Inks) -> Self {
        Self {
            line: inks.line,
            body: inks.blank,
            scarf: SCARF,
        }
    }

    /// Pale inks of one `colour`. They are opaque, so that overlapping strokes do not show.
    #[cfg(feature = "window")]
    pub fn ghost(inks: &Inks, colour: Colour) -> Self {
        Self {
            line: inks.paper.mixed(colour, 0.7),
            body: inks.blank.faded(0.4),
            scarf: inks.paper.mixed(colour, 0.3),
        }
    }

    /// The hero with the jump that `pen` gives, or with the starting jump for `None`. The scarf's
    /// colour shows the jump's curve. If an earlier jump in the level has that curve too, the colour
    /// is one of `SPARE_SCARVES`.
    pub fn of(rules: &Simulation, pen: Option<u16>, inks: &Inks) -> Self {
        let jumps = rules.jumps();
        let own = rules.jump_of(pen);
        let repeats_a_curve = |index: &usize| {
            jumps[..*index]
                .iter()
                .any(|other| other.jump.curve == jumps[*index].jump.curve)
        };
        let index = jumps
            .iter()
            .position(|jump| jump.moves_like(own))
            .unwrap_or(0);
        let scarf = match own.jump.curve {
            _ if repeats_a_curve(&index) => {
                hex(SPARE_SCARVES[(0..index).filter(repeats_a_curve).count() % SPARE_SCARVES.len()])
            }
            Curve::Sine => SCARF,
            Curve::Impulse => hex(0x45c1e3),
            Curve::Parabola => hex(0xc583e8),
        };
        Self {
            scarf,
            ..Self::hero(inks)
        }
    }
}

pub fn draw_hero(canvas: &mut dyn Canvas, figure: &Figure, costume: Costume) {
    if figure.size < 0.05 {
        return;
    }
    let [
        stretch,
        lean,
        bob,
        front_x,
        front_y,
        back_x,
        back_y,
        front_arm,
        back_arm,
    ] = figure.pose.into();
    let Figure { facing, size, .. } = *figure;
    let pen = costume.line.pen(0.062 * size);
    let pivot = vector(0.0, 0.45);
    // From an offset from the feet to a point in the level, with the figure's tilt and size.
    let placed = |offset: Vector| {
        figure.feet + pivot + Rotation2::new(figure.tilt) * (offset - pivot) * size
    };

    let radii = vector(BODY.x / stretch.sqrt(), BODY.y * stretch);
    let leaning = Rotation2::new(-lean.to_radians() * facing);
    // From the body's own frame, in which it is a unit circle, to a point in the level.
    let on_body = |x: f64, y: f64| {
        placed(vector(0.0, LEG_ROOM + bob) + leaning * vector(x * radii.x, (y + 1.0) * radii.y))
    };

    if figure.canopy > 0.05 {
        draw_canopy(canvas, figure.canopy, costume, on_body);
    }
    draw_scarf_tail(canvas, figure, costume);
    for (hip, foot) in [
        (-0.3, vector(back_x, back_y)),
        (0.3, vector(front_x, front_y)),
    ] {
        let ankle = vector(foot.x * facing, foot.y + 0.035);
        canvas.line(
            &[
                on_body(hip * facing, -0.8),
                placed(ankle),
                placed(ankle + vector(0.1 * facing, 0.0)),
            ],
            pen,
        );
    }
    for (shoulder, degrees) in [(-0.8, back_arm), (0.8, front_arm)] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let hand = on_body((shoulder + sin * ARM) * facing, -0.1 - cos * ARM);
        canvas.line(&[on_body(shoulder * facing, -0.1), hand], pen);
    }
    let tuft = [(0.0, 0.98), (0.0, 1.18), (-0.1, 1.31), (-0.28, 1.36)];
    canvas.line(&tuft.map(|(x, y)| on_body(x * facing, y)), pen);

    let rim: Vec<_> = ellipse(Point::origin(), Vector::repeat(1.0), canvas.scale() * 0.45)
        .iter()
        .map(|at| on_body(at.x, at.y))
        .collect();
    canvas.fill(&rim, costume.body);
    draw_scarf_band(canvas, figure, costume, radii.y, on_body);
    canvas.outline(&rim, pen);

    draw_face(canvas, figure, costume, on_body);
}

/// The part of the scarf that is wrapped round the body, whose radius is `half_height`.
fn draw_scarf_band(
    canvas: &mut dyn Canvas,
    figure: &Figure,
    costume: Costume,
    half_height: f64,
    on_body: impl Fn(f64, f64) -> Point,
) {
    // Nine points from one side of the body to the other, sagging in the middle.
    let hem = |height: f64| -> Vec<Point> {
        let half_width = (1.0 - height * height).sqrt();
        (-4..=4)
            .map(|step| f64::from(step) / 4.0)
            .map(|x| on_body(x * half_width, height - 0.16 * (1.0 - x * x)))
            .collect()
    };
    let [upper, lower] = [-0.14, -0.5].map(hem);
    let middle: Vec<_> = upper
        .iter()
        .zip(&lower)
        .map(|(a, b)| a.lerp(b, 0.5))
        .collect();
    // The band is not convex, so it is filled as a thick line with a patch at each end.
    canvas.line(
        &middle[1..8],
        costume.scarf.pen(0.36 * half_height * figure.size),
    );
    canvas.fill(&[upper[0], upper[2], lower[2], lower[0]], costume.scarf);
    canvas.fill(&[upper[6], upper[8], lower[8], lower[6]], costume.scarf);
    for hem in [upper, lower] {
        canvas.line(&hem, costume.line.pen(0.036 * figure.size));
    }
}

fn draw_face(
    canvas: &mut dyn Canvas,
    figure: &Figure,
    costume: Costume,
    on_body: impl Fn(f64, f64) -> Point,
) {
    // The strokes of one eye, about its middle.
    let eye: &[&[(f64, f64)]] = match figure.expression {
        Expression::Calm => &[&[(0.0, -0.11), (0.0, 0.11)]],
        Expression::Blinking => &[&[(-0.07, 0.0), (0.07, 0.0)]],
        Expression::Eager => &[&[(0.0, -0.09), (0.0, 0.03)], &[(-0.13, 0.2), (0.11, 0.09)]],
        Expression::Happy => &[&[(-0.12, -0.05), (0.0, 0.12), (0.12, -0.05)]],
        Expression::Struck => &[
            &[(-0.12, -0.12), (0.12, 0.12)],
            &[(-0.12, 0.12), (0.12, -0.12)],
        ],
    };
    let is_one_dash = eye.len() == 1 && eye[0].len() == 2;
    let width = if is_one_dash { 0.066 } else { 0.045 };
    let pen = costume.line.pen(width * figure.size);
    for middle in [0.36 * figure.facing - 0.22, 0.36 * figure.facing + 0.22] {
        for stroke in eye {
            let points: Vec<_> = stroke
                .iter()
                .map(|(x, y)| on_body(middle + x * figure.facing, 0.3 + y))
                .collect();
            canvas.line(&points, pen);
        }
    }
}

/// A glider's sheet of paper, held overhead. `open` runs from 0 to 1.
fn draw_canopy(
    canvas: &mut dyn Canvas,
    open: f64,
    costume: Costume,
    on_body: impl Fn(f64, f64) -> Point,
) {
    let along = |step: i32, arch: f64| {
        let x = f64::from(step) / 5.0;
        on_body(x * 1.9 * open, 0.9 + open * (1.0 + arch * (1.0 - x * x)))
    };
    let string = costume.line.pen(0.03);
    canvas.line(&[along(-5, 0.0), on_body(0.0, 0.2), along(5, 0.0)], string);
    let outline: Vec<_> = (-5..=5)
        .map(|step| along(step, 0.95))
        .chain((-4..=4).rev().map(|step| along(step, 0.12)))
        .collect();
    canvas.shape(&outline, costume.scarf, costume.line.pen(0.05));
}

fn draw_scarf_tail(canvas: &mut dyn Canvas, figure: &Figure, costume: Costume) {
    let scarf = figure.scarf.map(|at| figure.feet.lerp(&at, figure.size));
    let hem = |index: usize, side: f64| {
        let along = scarf[(index + 1).min(SCARF_POINTS - 1)] - scarf[index.saturating_sub(1)];
        let across = vector(-along.y, along.x)
            .try_normalize(1e-9)
            .unwrap_or_default();
        scarf[index] + across * side * (0.055 + 0.011 * index as f64) * figure.size
    };
    let [left, right] = [1.0, -1.0].map(|side| {
        (0..SCARF_POINTS)
            .map(|index| hem(index, side))
            .collect::<Vec<_>>()
    });
    canvas.line(
        &scarf[..SCARF_POINTS - 1],
        costume.scarf.pen(0.12 * figure.size),
    );
    for index in 1..SCARF_POINTS {
        canvas.fill(
            &[left[index - 1], left[index], right[index], right[index - 1]],
            costume.scarf,
        );
    }
    canvas.line(
        &left
            .into_iter()
            .chain(right.into_iter().rev())
            .collect::<Vec<_>>(),
        costume.line.pen(0.038 * figure.size),
    );
}
