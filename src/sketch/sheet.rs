//! The sheet itself: its ruling, stains, margins and binding, and the desk under it.

use std::f64::consts::{PI, TAU};

use super::colour::{BLACK, WHITE, hex};
use super::freehand::smooth_noise;
use super::paper::Pattern;
use super::workings::{each_block, find_room};
use super::{Canvas, LEAST_DETAILED_SCALE, ellipse, noise};
use crate::geometry::{Bounds, Point, Vector, heading, point, vector};

/// How far the sheet reaches beyond the map at the binding, and at the outer edge.
const GUTTER: f64 = 2.1;
const FORE_EDGE: f64 = 0.9;
/// How many more sheets show under it, and how many tiles further out each one is.
const SHEETS_BELOW: u32 = 3;
const SHEET_STEP: f64 = 0.09;
/// The page is divided into blocks of this size, each of which may have one stain.
const STAIN_BLOCK: Vector = vector(17.0, 12.0);

/// Prints the paper's ruling over `area`. From far away, only every fourth line is left.
pub fn draw_ruling(canvas: &mut dyn Canvas, area: Bounds) {
    let ruling = &canvas.paper().ruling;
    let scale = canvas.scale();
    let mut every = 1;
    while ruling.spacing * every as f64 * scale < LEAST_DETAILED_SCALE {
        every *= 4;
    }
    let spacing = ruling.spacing * every as f64;
    let colour = canvas.inks().grid;
    let lines = |from: f64, to: f64| {
        ((from / spacing).ceil() as i64..=(to / spacing).floor() as i64).map(move |line| {
            let opacity = if line * every % ruling.darker_every == 0 {
                1.0
            } else {
                0.45
            };
            (
                line as f64 * spacing,
                colour.faded(opacity).pen((1.0 / scale).max(0.025)),
            )
        })
    };
    for (y, pen) in lines(area.min.y, area.max.y) {
        if ruling.pattern == Pattern::Dots {
            for (x, _) in lines(area.min.x, area.max.x) {
                canvas.dot(point(x, y), 0.04, colour);
            }
        } else {
            canvas.rule([point(area.min.x, y), point(area.max.x, y)], pen);
        }
    }
    if ruling.pattern == Pattern::Squares {
        for (x, pen) in lines(area.min.x, area.max.x) {
            canvas.rule([point(x, area.min.y), point(x, area.max.y)], pen);
        }
    }
}

/// The rings that a mug has left.
pub fn draw_stains(canvas: &mut dyn Canvas) {
    let stains = canvas.paper().stains;
    let coffee = hex(0x7a4416);
    each_block(canvas.view(), STAIN_BLOCK, |block, _| {
        let chance = noise(block.min.x, block.min.y + 0.5);
        let Some(centre) = find_room(block, vector(3.2, 3.2), |_| chance.abs() < stains) else {
            return;
        };
        for (shift, sweep) in [(vector(0.0, 0.0), TAU), (vector(0.35, chance), 0.6 * TAU)] {
            let rim = |step: u32| {
                let share = f64::from(step) / 60.0;
                let at = centre + shift + heading(chance * 20.0 + share * sweep) * 2.5;
                (
                    at,
                    (0.16 + 0.12 * smooth_noise(at, 0.0)) * (share * PI).sin().sqrt(),
                )
            };
            canvas.stroke(&(1..60).map(rim).collect::<Vec<_>>(), coffee.faded(0.17));
        }
    });
}

/// All that lies left of x = 0, right of `width`, or below y = 0. It covers what was drawn there.
pub fn draw_margins(canvas: &mut dyn Canvas, width: f64) {
    let view = canvas.view().padded(0.5);
    let inks = canvas.inks();
    let top = view.max.y;
    let strip = |left: f64, right: f64, bottom: f64, top: f64| {
        Bounds {
            min: point(left, bottom),
            max: point(right, top),
        }
        .intersection(&view)
        .filter(|_| left < right && bottom < top)
    };
    let outside = [
        strip(view.min.x, 0.0, view.min.y, top),
        strip(width, view.max.x, view.min.y, top),
        strip(0.0, width, view.min.y, 0.0),
    ];
    for area in outside.into_iter().flatten() {
        draw_desk(canvas, area);
    }

    // Each sheet below is the same shape as the page, a little further out. The last is their shadow.
    for below in (0..=SHEETS_BELOW + 1).rev() {
        let out = f64::from(below) * SHEET_STEP;
        let parts = [
            strip(-GUTTER, 0.0, -out, top),
            strip(width, width + FORE_EDGE + out, -out, top),
            strip(0.0, width, -out, 0.0),
        ];
        for part in parts.into_iter().flatten() {
            match below {
                0 => {
                    canvas.fill_box(part, inks.paper);
                    draw_ruling(canvas, part);
                }
                1..=SHEETS_BELOW => canvas.fill_box(
                    part,
                    inks.paper
                        .mixed(BLACK, if below % 2 == 1 { 0.22 } else { 0.06 }),
                ),
                _ => canvas.fill_box(part, BLACK.faded(0.35)),
            }
        }
    }
    let bottom = view.min.y.max(0.0);
    if bottom < top {
        for rule in &canvas.paper().margin.rules {
            for x in [-rule, width + rule] {
                canvas.rule([point(x, bottom), point(x, top)], inks.margin.pen(0.05));
            }
        }
    }
    if view.min.x < 0.0 && canvas.scale() >= LEAST_DETAILED_SCALE / 2.0 {
        draw_binding(canvas, bottom, top);
    }
}

fn draw_desk(canvas: &mut dyn Canvas, area: Bounds) {
    /// Tiles between two lines of the wood's grain.
    const GRAIN: f64 = 0.35;
    let desk = canvas.inks().desk;
    canvas.fill_box(area, desk);
    if canvas.scale() < LEAST_DETAILED_SCALE {
        return;
    }
    for line in (area.min.y / GRAIN).ceil() as i64..(area.max.y / GRAIN).floor() as i64 {
        let chance = noise(line as f64, 3.0);
        let y = (line as f64 + 0.5 + 0.4 * chance) * GRAIN;
        let pen = BLACK
            .faded(0.1 * noise(line as f64, 4.0).abs())
            .pen(0.07 + 0.04 * chance);
        canvas.rule([point(area.min.x, y), point(area.max.x, y)], pen);
    }
}

/// The holes in the gutter from `bottom` to `top`, with their wire or their numbers.
fn draw_binding(canvas: &mut dyn Canvas, bottom: f64, top: f64) {
    let margin = &canvas.paper().margin;
    let inks = canvas.inks();
    let holes = (bottom / margin.pitch - 1.0).max(0.0) as i64..=(top / margin.pitch) as i64;
    for hole in holes {
        let centre = point(
            -GUTTER + 0.4 + margin.hole[0],
            (hole as f64 + 0.5) * margin.pitch,
        );
        let rim = ellipse(centre, margin.hole.into(), canvas.scale());
        canvas.shape(
            &rim,
            inks.desk.mixed(BLACK, 0.45),
            BLACK.faded(0.25).pen(0.04),
        );
        if let Some(wire) = margin.wire {
            let turn = |offset: f64| -> Vec<Point> {
                let at = |angle: f64| {
                    centre
                        + vector(
                            0.62 * (angle.cos() - 1.0),
                            0.2 * angle.sin() - 0.07 * angle + offset,
                        )
                };
                (0..=12).map(|step| at(f64::from(step) * 0.33)).collect()
            };
            canvas.line(&turn(-0.09), BLACK.faded(0.22).pen(0.14));
            canvas.line(&turn(0.0), wire.mixed(BLACK, 0.4).pen(0.15));
            canvas.line(&turn(0.01), wire.pen(0.1));
            canvas.line(&turn(0.025)[2..8], wire.mixed(WHITE, 0.7).pen(0.035));
        }
    }
    if !margin.is_numbered {
        return;
    }
    for row in (bottom / 2.0) as i64..=(top / 2.0) as i64 {
        let y = row as f64 * 2.0;
        canvas.rule([point(-0.75, y), point(0.0, y)], inks.margin.pen(0.03));
        canvas.text(
            &(row + 1).to_string(),
            point(-0.38, y + 0.85),
            inks.margin.letters(0.42).centred(),
        );
    }
}
