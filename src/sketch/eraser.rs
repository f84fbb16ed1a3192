//! Drawing an eraser: its deadly block, the rubber that scrubs at it, and its wake, in which the
//! level is painted over with bare paper.

use super::colour::{Colour, hex};
use super::freehand::thing_width;
use super::marks::crumb;
use super::page::Snapshot;
use super::workings::each_block;
use super::{Canvas, LEAST_DETAILED_SCALE, noise, sheet};
use crate::geometry::{Bounds, Point, Vector, heading, point, sides, vector};
use crate::level::Level;
use crate::level::machines::Eraser;

/// How fast a small eraser trembles, and how fast a large one's rubber scrubs to and fro.
const TREMBLE_RADIANS_PER_SECOND: f64 = 24.0;
const SCRUB_RADIANS_PER_SECOND: f64 = 6.5;
/// How many times a second the teeth and the scribbles take a new shape.
const TEETH_REDRAW_HZ: f64 = 12.0;
const SCRIBBLE_REDRAW_HZ: f64 = 4.0;
/// How many times a second each crumb is thrown.
const CRUMB_HZ: f64 = 1.6;

/// A wake is drawn in slices. Each is the area that the block swept in one stretch of the past.
struct Wake {
    slices: u32,
    ticks_per_slice: f64,
    /// The opacity of the newest slice.
    opacity: f64,
}

/// A patrol passes over ground that is still in use, so the drawing soon comes back.
const PATROL: Wake = Wake {
    slices: 10,
    ticks_per_slice: 6.0,
    opacity: 0.6,
};
const CHASE: Wake = Wake {
    slices: 60,
    ticks_per_slice: 30.0,
    opacity: 0.94,
};
/// A block up to this many tiles long is drawn as a rubber itself. A larger one is drawn as a
/// smudge, with a rubber of the size `SCRUBBING_RUBBER` at its leading side.
const LARGEST_RUBBER: f64 = 7.0;
const SCRUBBING_RUBBER: Vector = vector(9.0, 5.0);
const PINK: Colour = hex(0xf58fa0);
const RUBBER_LINE: Colour = hex(0x4a1620);

pub fn draw(canvas: &mut dyn Canvas, level: &Level, eraser: &Eraser, snapshot: &Snapshot) {
    let block_at = |time: f64| eraser.block_at(time, snapshot.chase());
    let block = block_at(snapshot.clock());
    let page = Bounds::between(
        Point::origin(),
        point(level.blueprint.tiles.size().x, f64::MAX),
    );
    if let Some(view) = canvas.view().intersection(&page) {
        draw_wake(
            canvas,
            &block_at,
            snapshot,
            eraser.chases(level.start),
            view,
        );
    }
    let Some(shown) = block.intersection(&canvas.view().padded(4.0)) else {
        return;
    };
    if !block.padded(2.0).overlaps(&canvas.view()) {
        return;
    }
    draw_scrub_marks(canvas, &block, shown, snapshot.idle_time);

    let motion = block_at(snapshot.clock() + 1.0).min - block.min;
    if eraser.size.max() <= LARGEST_RUBBER {
        draw_small_rubber(canvas, eraser, &block, motion, snapshot.idle_time);
    } else {
        draw_scrubbing_rubber(canvas, eraser, &block, shown, motion, snapshot.idle_time);
    }
}

/// A rubber that fills its block, lies along the block's longer side, and jiggles.
fn draw_small_rubber(
    canvas: &mut dyn Canvas,
    eraser: &Eraser,
    block: &Bounds,
    motion: Vector,
    time: f64,
) {
    let is_upright = eraser.size.y > eraser.size.x;
    let axis = if is_upright {
        -Vector::y()
    } else {
        Vector::x()
    };
    let size = vector(eraser.size.max(), eraser.size.min()) * 0.86;
    let centre = block.centre() + axis * (time * TREMBLE_RADIANS_PER_SECOND).sin() * 0.05;
    let facing = axis * axis.dot(&motion).signum();
    draw_wedge(canvas, centre, facing, size, time);
}

/// A rubber that scrubs to and fro along a large block's leading side, in the part that is `shown`.
fn draw_scrubbing_rubber(
    canvas: &mut dyn Canvas,
    eraser: &Eraser,
    block: &Bounds,
    shown: Bounds,
    motion: Vector,
    time: f64,
) {
    let is_upright = eraser.size.y > eraser.size.x;
    let (across, along) = if is_upright {
        (Vector::x(), Vector::y())
    } else {
        (Vector::y(), Vector::x())
    };
    let forward = across * across.dot(&motion).signum();
    let phase = time * SCRUB_RADIANS_PER_SECOND;
    let front = (block.centre() + forward * eraser.size.min() / 2.0)
        .coords
        .dot(&across);
    let middle = shown.centre().coords.dot(&along);
    let swing = (shown.size().dot(&along) * 0.22).min(5.5) * phase.sin();
    let tip = Point::from(across * front + along * (middle + swing));
    let facing = (forward + along * 0.22 * phase.cos()).normalize();
    let centre = tip - facing * (SCRUBBING_RUBBER.x / 2.0 + 0.35);
    draw_sleeved_rubber(canvas, centre, facing, SCRUBBING_RUBBER, time);
}

/// Covers with bare paper what the block's trailing sides have lately passed over.
fn draw_wake(
    canvas: &mut dyn Canvas,
    block_at: &dyn Fn(f64) -> Bounds,
    snapshot: &Snapshot,
    is_chase: bool,
    view: Bounds,
) {
    let inks = canvas.inks();
    let mut wake = if is_chase { CHASE } else { PATROL };
    let blocks: Vec<_> = (0..=wake.slices)
        .map(|age| block_at(snapshot.clock() - f64::from(age) * wake.ticks_per_slice))
        .collect();
    // A living hero can be in the wake, as when hazards are turned off. The wake is then made
    // faint, so that the player can still see the ground.
    let hides_the_hero = |[newer, older]: &[Bounds; 2]| {
        Bounds::of([newer.min, newer.max, older.min, older.max]).contains(snapshot.now.feet())
    };
    if !snapshot.now.is_dead() && blocks.array_windows().any(hides_the_hero) {
        wake.opacity = PATROL.opacity;
    }
    for (slice, [newer, older]) in (0..wake.slices).map(f64::from).zip(blocks.array_windows()) {
        let motion = newer.min - older.min;
        let fading = if is_chase {
            1.0
        } else {
            1.0 - slice / f64::from(wake.slices)
        };
        let is_trailing = |[from, to]: &[Point; 2]| (to - from).perp(&motion) > 0.0;
        for [from, to] in sides(&older.corners()).filter(is_trailing) {
            let swept = [from, to, to + motion, from + motion];
            let Some(shown) = Bounds::of(swept).intersection(&view) else {
                continue;
            };
            // `cover` takes only boxes, and a diagonal move sweeps a parallelogram.
            if motion.x != 0.0 && motion.y != 0.0 {
                canvas.fill_convex(&swept, inks.paper.faded(wake.opacity * fading));
                continue;
            }
            canvas.cover(shown, wake.opacity * fading);
            if is_chase {
                // The ruling is printed, so it stays.
                sheet::draw_ruling(canvas, shown);
                draw_fallen_crumbs(canvas, shown);
            }
        }
    }
}

/// The crumbs that are left lying in `area`.
fn draw_fallen_crumbs(canvas: &mut dyn Canvas, area: Bounds) {
    let colour = canvas.inks().pencil.faded(0.6);
    each_block(area, vector(2.0, 1.7), |block, _| {
        let at = block.centre()
            + vector(
                noise(block.min.x, block.min.y),
                noise(block.min.y, block.min.x),
            ) * 0.8;
        if area.contains(at) && canvas.scale() >= LEAST_DETAILED_SCALE {
            crumb(canvas, at, at.x * 9.0, colour);
        }
    });
}

/// The deadly block itself, a smudge with teeth that shiver.
fn draw_scrub_marks(canvas: &mut dyn Canvas, block: &Bounds, shown: Bounds, time: f64) {
    let inks = canvas.inks();
    let is_large = block.size().max() > LARGEST_RUBBER;
    let tooth = (block.size().min() / 4.0)
        .clamp(0.1, 0.7)
        .max(3.0 / canvas.scale());
    canvas.fill_box(shown, inks.paper.mixed(inks.line, 0.2));
    if is_large {
        draw_scribbles(canvas, block, shown, time);
    }
    for [from, to] in sides(&block.corners()) {
        let Some((first, last)) = shown.padded(0.1).clip_segment(from, to - from) else {
            continue;
        };
        // The edge is a zigzag: even bends lie on the side, and odd ones are the teeth's tips.
        let bends = ((to - from).norm() / tooth).round().max(1.0) * 2.0;
        let along = (to - from).normalize();
        let bend = |index: u32| {
            let shiver = 1.0 + 0.3 * noise(index.into(), (time * TEETH_REDRAW_HZ).floor());
            let out = if index % 2 == 1 {
                tooth * 0.6 * shiver
            } else {
                0.0
            };
            from.lerp(&to, f64::from(index) / bends) + vector(along.y, -along.x) * out
        };
        let first_valley = (first * bends) as u32 / 2 * 2;
        let edge: Vec<_> = (first_valley..=(last * bends) as u32).map(bend).collect();
        for triangle in edge.windows(3).step_by(2) {
            canvas.fill_convex(triangle, inks.danger);
        }
        canvas.line(&edge, inks.danger.pen(thing_width(canvas) * 0.6));
    }
}

/// The ink that the rubber scrubs to and fro across a large block, where it is `shown`.
fn draw_scribbles(canvas: &mut dyn Canvas, block: &Bounds, shown: Bounds, time: f64) {
    const STROKES: u32 = 26;
    let colour = canvas.inks().line.faded(0.13);
    let is_upright = block.size().y > block.size().x;
    let pass = (time * SCRIBBLE_REDRAW_HZ).floor();
    for scribble in (0..3).map(f64::from) {
        let turn = |index: u32| {
            let chance = noise(f64::from(index) + scribble / 3.0, pass);
            let side = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
            let across = side * (0.3 + 0.15 * chance);
            let along = (f64::from(index) + chance) / f64::from(STROKES) - 0.5;
            let share = if is_upright {
                vector(across, along)
            } else {
                vector(along, across)
            };
            shown.centre() + share.component_mul(&shown.size())
        };
        let turns: Vec<_> = (0..=STROKES).map(turn).collect();
        for [from, to] in turns.array_windows() {
            let middle = from.lerp(to, 0.5);
            canvas.stroke(&[(*from, 0.05), (middle, 0.35), (*to, 0.05)], colour);
        }
    }
}

/// The perpendicular to `facing` that points up, so that a rubber facing left is not upside down.
fn upper_side(facing: Vector) -> Vector {
    vector(-facing.y, facing.x) * if facing.x < 0.0 { -1.0 } else { 1.0 }
}

/// A rubber with slanted ends, pink towards `facing` and blue behind.
fn draw_wedge(canvas: &mut dyn Canvas, centre: Point, facing: Vector, size: Vector, time: f64) {
    let side = upper_side(facing);
    let slant = (size.y / size.x * 0.35).min(0.25);
    let at = |(along, across): (f64, f64)| {
        let along = along * (1.0 - slant) - across * slant;
        centre + facing * along * size.x / 2.0 + side * across * size.y / 2.0
    };
    let part = |from: f64, to: f64| [(from, -1.0), (to, -1.0), (to, 1.0), (from, 1.0)].map(at);
    canvas.fill(&part(-0.2, 1.0), PINK);
    canvas.fill(&part(-1.0, -0.2), hex(0x5b8fe0));
    canvas.fill(&part(-0.26, -0.16), hex(0xfffaf0));
    canvas.outline(&part(-1.0, 1.0), RUBBER_LINE.pen(0.06));
    draw_flying_crumbs(canvas, [at((1.0, -1.0)), at((1.0, 1.0))], time);
}

/// A pink rubber in a card sleeve, with its worn end towards `facing`. `size` is along and across it.
fn draw_sleeved_rubber(
    canvas: &mut dyn Canvas,
    centre: Point,
    facing: Vector,
    size: Vector,
    time: f64,
) {
    const RUBBER: [(f64, f64); 9] = [
        (-1.0, -0.9),
        (0.62, -0.94),
        (0.86, -0.8),
        (0.98, -0.42),
        (1.0, 0.1),
        (0.93, 0.6),
        (0.78, 0.88),
        (0.55, 0.94),
        (-1.0, 0.9),
    ];
    const SMUDGE: [(f64, f64); 6] = [
        (0.86, -0.8),
        (0.98, -0.42),
        (1.0, 0.1),
        (0.93, 0.6),
        (0.78, 0.88),
        (0.8, 0.0),
    ];
    let side = upper_side(facing);
    let at = |(along, across): (f64, f64)| {
        centre + facing * along * size.x / 2.0 + side * across * size.y / 2.0
    };
    let band = |[from, to]: [f64; 2], [low, high]: [f64; 2]| {
        [(from, low), (to, low), (to, high), (from, high)].map(at)
    };
    let outline = RUBBER_LINE.pen(0.1);

    canvas.fill(&RUBBER.map(at), PINK);
    canvas.fill_convex(&band([-1.0, 0.62], [-0.9, -0.5]), hex(0xd9647c));
    canvas.fill(&SMUDGE.map(at), hex(0x5c4a52).faded(0.55));
    canvas.outline(&RUBBER.map(at), outline);
    let sleeve = [-0.82, 0.22];
    canvas.fill_convex(&band(sleeve, [-1.0, 1.0]), hex(0xfffaf0));
    for stripe in [[-0.8, -0.62], [0.62, 0.8]] {
        canvas.fill_convex(&band(sleeve, stripe), hex(0x2f62b8));
    }
    canvas.outline(&band(sleeve, [-1.0, 1.0]), outline);
    if facing.x.abs() > 0.5 && size.y * canvas.scale() > 60.0 {
        let lettering = super::Lettering {
            slope: facing.y / facing.x,
            ..hex(0x2f62b8).letters(size.y * 0.2).bold().centred()
        };
        canvas.text("ERRATA", at((-0.3, -0.15)), lettering);
    }
    draw_flying_crumbs(canvas, [at((0.85, -1.0)), at((0.85, 1.0))], time);
}

/// Crumbs fly from the worn end, which runs `from` one corner `to` the other, and fall.
fn draw_flying_crumbs(canvas: &mut dyn Canvas, [from, to]: [Point; 2], time: f64) {
    let width = (to - from).norm();
    for index in (0..6 + 3 * width as u32).map(f64::from) {
        let life = (time * CRUMB_HZ + index * 0.37).fract();
        let flung = heading(index * 2.4) * (0.3 + 0.35 * width) * life;
        let fallen = vector(0.0, life * life * (0.6 + 0.4 * width));
        let place = from.lerp(&to, 0.5 + noise(index, 1.0) / 2.0) + flung - fallen;
        let colour = hex(0xc9607a).faded(2.0 * (1.0 - life));
        crumb(canvas, place, index + life * 5.0, colour);
    }
}
