//! Small physics diagrams that decorate pages and menus: three for each chapter.

use std::f64::consts::{PI, TAU};

use super::Canvas;
use super::colour::Colour;
use crate::geometry::{Point, Vector, vector};

/// Half the width and half the height of a doodle.
pub const DOODLE_SIZE: Vector = vector(2.4, 1.4);

pub const VARIANTS: usize = 3;

/// A doodle's curves and dots, in tiles from its middle, and its caption.
#[derive(Default)]
struct Doodle {
    curves: Vec<Vec<Vector>>,
    dots: Vec<Vector>,
    caption: &'static str,
}

/// Samples `at` from 0 to 1, in that many `steps`.
fn curve(steps: u32, at: impl Fn(f64) -> (f64, f64)) -> Vec<Vector> {
    (0..=steps)
        .map(|step| at(f64::from(step) / f64::from(steps)))
        .map(|(x, y)| vector(x, y))
        .collect()
}

fn path(points: &[(f64, f64)]) -> Vec<Vector> {
    points.iter().map(|&(x, y)| vector(x, y)).collect()
}

fn axes(height: f64) -> [Vec<Vector>; 2] {
    [
        path(&[(-2.0, -1.0), (-2.0, 1.3)]),
        path(&[(-2.0, height), (2.3, height)]),
    ]
}

/// A graph of `line`, with its x axis at that `height`.
fn plot(height: f64, caption: &'static str, line: Vec<Vector>) -> Doodle {
    Doodle {
        curves: axes(height).into_iter().chain([line]).collect(),
        caption,
        ..Doodle::default()
    }
}

fn doodle(chapter: usize, variant: usize) -> Doodle {
    match (chapter, variant) {
        (0, 0) => sine_wave(),
        (0, 2) => jump_arcs(),
        (0, _) => unit_circle(),
        (1, 0) => damped_wave(),
        (1, 2) => phase_spiral(),
        (1, _) => mass_on_spring(),
        (2, 0) => euler_steps(),
        (2, 2) => paper_dart(),
        (2, _) => slope_field(),
        (3, 0) => catenary(),
        (3, 2) => trefoil_knot(),
        (3, _) => swinging_bob(),
        (_, 0) => lorenz_attractor(),
        (_, 2) => bifurcation_diagram(),
        _ => diverging_waves(),
    }
}

fn sine_wave() -> Doodle {
    plot(
        0.15,
        "y = sin x",
        curve(48, |t| (4.0 * t - 2.0, 0.15 + 0.9 * (t * TAU * 1.5).sin())),
    )
}

fn jump_arcs() -> Doodle {
    let arc = |height: f64| {
        curve(24, move |t| {
            ((1.6 + height) * t - 1.9, height * (t * PI).sin() - 1.0)
        })
    };
    let mut doodle = plot(-1.0, "tap, press, hold", arc(2.1));
    doodle.curves.extend([0.5, 1.2].map(arc));
    doodle
}

fn unit_circle() -> Doodle {
    let tip = (0.8_f64.cos() * 1.1, 0.2 + 0.8_f64.sin() * 1.1);
    let circle = curve(48, |t| (1.1 * (t * TAU).cos(), 0.2 + 1.1 * (t * TAU).sin()));
    let curves = vec![
        circle,
        path(&[(-1.5, 0.2), (1.5, 0.2)]),
        path(&[(0.0, 0.2), tip, (tip.0, 0.2)]),
    ];
    Doodle {
        curves,
        dots: path(&[tip]),
        caption: "sin θ",
    }
}

fn damped_wave() -> Doodle {
    plot(
        0.15,
        "x(t)",
        curve(90, |t| {
            (
                4.0 * t - 2.0,
                0.15 + (-2.2 * t).exp() * (t * TAU * 4.0).cos(),
            )
        }),
    )
}

fn phase_spiral() -> Doodle {
    let spiral = curve(110, |t| {
        let (radius, angle) = ((-1.9 * t).exp(), t * TAU * 3.5);
        (
            1.9 * radius * angle.cos(),
            0.15 - 1.1 * radius * angle.sin(),
        )
    });
    let curves = vec![
        path(&[(-2.1, 0.15), (2.2, 0.15)]),
        path(&[(0.0, -1.0), (0.0, 1.3)]),
        spiral,
    ];
    Doodle {
        curves,
        caption: "v against x",
        ..Doodle::default()
    }
}

fn mass_on_spring() -> Doodle {
    let coil = curve(120, |t| {
        (
            2.8 * t - 1.75 - 0.25 * (t * TAU * 7.0).cos(),
            0.2 + 0.45 * (t * TAU * 7.0).sin(),
        )
    });
    let block = path(&[(0.8, -0.4), (0.8, 0.8), (2.0, 0.8), (2.0, -0.4)]);
    let curves = vec![path(&[(-2.0, 1.2), (-2.0, -0.4), (2.3, -0.4)]), coil, block];
    Doodle {
        curves,
        caption: "ut tensio, sic vis",
        ..Doodle::default()
    }
}

fn euler_steps() -> Doodle {
    let steps = curve(5, |t| (3.8 * t - 2.0, 0.3 * 1.42_f64.powf(5.0 * t) - 1.0));
    let mut doodle = plot(
        -1.0,
        "one step at a time",
        curve(30, |t| (3.6 * t - 2.0, 0.3 * (2.0 * t).exp() - 1.0)),
    );
    doodle.curves.push(steps.clone());
    Doodle {
        dots: steps,
        ..doodle
    }
}

fn paper_dart() -> Doodle {
    let dart = path(&[
        (2.0, 0.7),
        (-0.2, 1.2),
        (0.4, 0.6),
        (2.0, 0.7),
        (0.1, 0.0),
        (0.4, 0.6),
    ]);
    let wake = curve(9, |t| {
        (1.9 * t - 2.1, 1.2 * t * t - 0.8 + 0.25 * (t * TAU).sin())
    });
    Doodle {
        curves: vec![dart],
        dots: wake,
        caption: "terminal velocity",
    }
}

fn slope_field() -> Doodle {
    let arrow = |index: u32| {
        let at = vector(
            f64::from(index % 7) * 0.65 - 1.95,
            f64::from(index / 7) * 0.6 - 0.7,
        );
        let along = vector(1.0, -0.7 * at.x).normalize() * 0.2;
        vec![at - along, at + along]
    };
    Doodle {
        curves: (0..28).map(arrow).collect(),
        caption: "dy/dx = −x",
        ..Doodle::default()
    }
}

fn catenary() -> Doodle {
    let chain = curve(10, |t| (4.0 * t - 2.0, 0.8 * (3.6 * t - 1.8).cosh() - 1.4));
    Doodle {
        curves: vec![chain.clone()],
        dots: chain,
        caption: "y = a cosh(x/a)",
    }
}

fn trefoil_knot() -> Doodle {
    let knot = curve(90, |t| {
        let angle = t * TAU;
        (
            0.42 * (angle.sin() + 2.0 * (2.0 * angle).sin()),
            0.3 + 0.42 * (angle.cos() - 2.0 * (2.0 * angle).cos()),
        )
    });
    Doodle {
        curves: vec![knot],
        caption: "not a theory, a knot",
        ..Doodle::default()
    }
}

fn swinging_bob() -> Doodle {
    let bob = |t: f64| {
        (
            2.0 * (1.5 * t - 0.75).sin(),
            1.3 - 2.0 * (1.5 * t - 0.75).cos(),
        )
    };
    let strings = [0.0, 0.5, 1.0].map(|t| path(&[(0.0, 1.3), bob(t)]));
    let curves = strings.into_iter().chain([curve(20, bob)]).collect();
    Doodle {
        curves,
        dots: curve(2, bob),
        caption: "then, now, next",
    }
}

fn lorenz_attractor() -> Doodle {
    let lorenz = |&(x, y, z): &(f64, f64, f64)| {
        Some((
            x + 0.1 * (y - x),
            y + 0.01 * (x * (28.0 - z) - y),
            z + 0.01 * (x * y - 2.667 * z),
        ))
    };
    let orbit = std::iter::successors(Some((-6.0, -8.0, 21.0)), lorenz).take(700);
    let curves = vec![
        orbit
            .map(|(x, _, z)| vector(x / 10.0, z / 19.0 - 1.2))
            .collect(),
    ];
    Doodle {
        curves,
        caption: "a butterfly",
        ..Doodle::default()
    }
}

fn bifurcation_diagram() -> Doodle {
    let orbit = |column: u32| {
        let rate = 2.8 + f64::from(column) * 0.03;
        let values = std::iter::successors(Some(0.4), move |x| Some(rate * x * (1.0 - x)));
        values
            .skip(200)
            .take(8)
            .map(move |x| vector(f64::from(column) * 0.1 - 2.0, 2.2 * x - 1.0))
    };
    let specks = (0..40)
        .flat_map(orbit)
        .map(|at| vec![at, at + vector(0.07, 0.0)]);
    Doodle {
        curves: specks.collect(),
        caption: "period doubling",
        ..Doodle::default()
    }
}

fn diverging_waves() -> Doodle {
    let trace = |split: f64| {
        curve(70, move |t| {
            (
                4.0 * t - 2.0,
                0.15 + 0.9 * (t * 5.0 * PI + split * t.powi(4) * 6.0).sin() * (0.4 + 0.6 * t),
            )
        })
    };
    let mut doodle = plot(0.15, "a millionth apart", trace(0.0));
    doodle.curves.push(trace(1.0));
    doodle
}

pub fn draw(
    canvas: &mut dyn Canvas,
    chapter: usize,
    variant: usize,
    middle: Point,
    size: f64,
    colour: Colour,
) {
    let Doodle {
        curves,
        dots,
        caption,
    } = doodle(chapter, variant);
    for curve in curves {
        canvas.line(
            &curve
                .iter()
                .map(|offset| middle + offset * size)
                .collect::<Vec<_>>(),
            colour.pen(0.04),
        );
    }
    for offset in dots {
        canvas.dot(middle + offset * size, 0.08 * size, colour);
    }
    if size >= 0.9 {
        let lettering = colour.letters(0.4 * size).centred();
        canvas.text(caption, middle - vector(0.0, 1.45 * size), lettering);
    }
}
