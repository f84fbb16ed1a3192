//! A level's machines: their fixtures, and their moving parts.

use std::f64::consts::PI;

use super::freehand::{freehand_outline, ground_pen, thing_width};
use super::hero::Costume;
use super::page::Snapshot;
use super::things::one_way_line;
use super::{Canvas, LEAST_DETAILED_SCALE, ellipse, stationery};
use crate::geometry::{Bounds, Point, heading, sides, vector};
use crate::level::Level;
use crate::level::machines::rope::LINKS;
use crate::level::machines::{Machine, Pendulum, Platform, Rope, Spring};
use crate::sim::Simulation;

/// A pendulum's trace shows this many ticks of its past.
const TRACE_TICKS: u32 = 150;
/// Ticks between two points of that trace.
const TRACE_STEP: u32 = 3;

/// The parts that never move: tracks, the reach of each pendulum, and the box of each field.
pub fn draw_fixtures(canvas: &mut dyn Canvas, level: &Level) {
    let view = canvas.view().padded(1.0);
    let inks = canvas.inks();
    level.fields.each_near(&view, |_, field| {
        canvas.fill_box(field.area, inks.mover.faded(0.05));
        for side in sides(&field.area.corners()) {
            canvas.dashed(side, 0.18, inks.mover.faded(0.45).pen(0.035));
        }
    });
    level.platforms.each_near(&view, |_, platform| {
        let below = vector(0.0, if platform.one_way { 0.0 } else { 0.25 });
        for leg in platform
            .track
            .legs()
            .map(|leg| leg.map(|stop| stop - below))
        {
            canvas.dashed(leg, 0.2, inks.mover.faded(0.5).pen(0.035));
            for stop in leg {
                canvas.dot(stop, 0.08, inks.mover.faded(0.5));
            }
        }
    });
    level.erasers.each_near(&view, |_, eraser| {
        let lift = vector(0.0, eraser.size.y / 2.0);
        for leg in eraser.track.legs().filter(|_| eraser.size.amax() < 4.0) {
            canvas.dashed(
                leg.map(|stop| stop + lift),
                0.2,
                inks.danger.faded(0.35).pen(0.035),
            );
        }
    });
    // The furthest that a tip can go, so that the safe ground can be told at a glance.
    level.pendulums.each_near(&view, |_, pendulum| {
        let rim = ellipse(pendulum.pivot, pendulum.range().size() / 2.0, 300.0);
        for dash in rim.chunks_exact(2) {
            canvas.line(dash, inks.pencil.faded(0.45).pen(0.03));
        }
    });
}

/// The moving parts of every machine that reaches into `area`, except for the erasers.
pub fn draw_machines(canvas: &mut dyn Canvas, level: &Level, snapshot: &Snapshot, area: &Bounds) {
    let state = snapshot.now;
    let blend = snapshot.machine_blend();
    level.fields.each_near(area, |_, field| {
        stationery::field(canvas, field, snapshot.idle_time)
    });
    level.pencil.each_near(area, |index, block| {
        let age = state.crumbling_blocks.age_of(index as u16);
        stationery::pencil_block(canvas, block, age.map(|age| f64::from(age) + blend));
    });
    let rules = Simulation::new(level, snapshot.starting_jump);
    level.pens.each_near(area, |index, pen| {
        let is_held = rules.jump_of(state.core.pen).moves_like(&pen.profile);
        let costume = Costume::of(&rules, Some(index as u16), canvas.inks());
        stationery::pen(canvas, pen, costume, is_held, snapshot.idle_time);
    });
    draw_movers(canvas, level, snapshot, area);
}

/// Platforms, springs, ropes and pendulums: the part of [`draw_machines`] that a demo shows too.
pub fn draw_movers(canvas: &mut dyn Canvas, level: &Level, snapshot: &Snapshot, area: &Bounds) {
    let state = snapshot.now;
    let blend = snapshot.machine_blend();
    level.platforms.each_near(area, |_, machine| {
        platform(canvas, machine, snapshot.clock())
    });
    level.springs.each_near(area, |index, machine| {
        let pad = state.core.pads.get(index as u16);
        spring(
            canvas,
            machine,
            pad.offset_before + (pad.offset - pad.offset_before) * blend,
        );
    });
    level.ropes.each_near(area, |index, machine| {
        rope(canvas, machine, index as u16, snapshot)
    });
    level.pendulums.each_near(area, |_, machine| {
        pendulum(canvas, machine, snapshot.clock())
    });
}

fn platform(canvas: &mut dyn Canvas, platform: &Platform, clock: f64) {
    let inks = canvas.inks();
    let top = platform.top_at(clock);
    let moves = platform.track.moves();
    let slab = platform.slab(top);
    if platform.one_way {
        let half = vector(platform.width / 2.0, 0.0);
        one_way_line(
            canvas,
            &[top - half, top + half],
            if moves { inks.mover } else { inks.line },
        );
    } else if moves {
        canvas.shape(
            &slab.corners(),
            inks.mover_fill,
            inks.mover.pen(thing_width(canvas) * 1.35),
        );
        canvas.outlined_circle(slab.centre(), 0.09, inks.blank, inks.mover.pen(0.045));
    } else {
        canvas.fill_box(slab, inks.ground);
        let pen = ground_pen(canvas);
        freehand_outline(canvas, &slab.corners(), pen);
    }
}

/// A pad on its coils. They are drawn as loops, since a zigzag would look like a hazard's teeth.
pub fn spring(canvas: &mut dyn Canvas, spring: &Spring, offset: f64) {
    const POINTS_A_TURN: u32 = 12;
    let inks = canvas.inks();
    let width = thing_width(canvas);
    let top = spring.top(offset);
    let half = spring.width / 2.0;
    let pad = Bounds::between(top - vector(half, 0.26), top + vector(half, 0.0));
    let length = (pad.min.y - spring.base.y).max(0.0);
    let points = (spring.height * 2.4).round().max(2.0) as u32 * POINTS_A_TURN;
    let coils = (spring.width / 2.5).round().max(1.0);
    for coil in 0..coils as u32 {
        let foot =
            spring.base + vector(((f64::from(coil) + 0.5) / coils - 0.5) * spring.width, 0.0);
        let wire = (0..=points).map(|index| {
            let around = heading(2.0 * PI * f64::from(index) / f64::from(POINTS_A_TURN));
            let height = length * f64::from(index) / f64::from(points) + 0.13 * (1.0 - around.x);
            foot + vector(around.y * (half * 0.45).min(0.45), height.min(length))
        });
        canvas.line(&wire.collect::<Vec<_>>(), inks.mover.pen(width));
    }
    canvas.shape(
        &pad.corners(),
        inks.mover_fill,
        inks.mover.pen(width * 1.25),
    );
}

fn rope(canvas: &mut dyn Canvas, rope: &Rope, index: u16, snapshot: &Snapshot) {
    let inks = canvas.inks();
    let chain = snapshot
        .now
        .ropes
        .get(index)
        .copied()
        .unwrap_or_else(|| rope.at_rest());
    let points: [Point; LINKS + 1] = std::array::from_fn(|link| {
        chain.before[link].lerp(&chain.points[link], snapshot.machine_blend())
    });
    canvas.line(&points, inks.mover.pen(thing_width(canvas) * 1.15));
    if canvas.scale() >= LEAST_DETAILED_SCALE {
        for link in &points[1..] {
            canvas.dot(*link, 0.105, inks.mover);
        }
    }
    canvas.outlined_circle(rope.anchor, 0.17, inks.mover_fill, inks.mover.pen(0.065));
}

/// The elbow and the tip between two ticks.
fn joints(pendulum: &Pendulum, clock: f64) -> [Point; 2] {
    let tick = clock as u32;
    let [before, after] = [tick, tick.saturating_add(1)].map(|tick| pendulum.joints_at(tick));
    [0, 1].map(|joint| before[joint].lerp(&after[joint], clock.fract()))
}

fn pendulum(canvas: &mut dyn Canvas, pendulum: &Pendulum, clock: f64) {
    let inks = canvas.inks();
    let width = thing_width(canvas);
    let [elbow, tip] = joints(pendulum, clock);
    canvas.line(&[pendulum.pivot, elbow, tip], inks.line.pen(width));
    canvas.outlined_circle(pendulum.pivot, 0.14, inks.blank, inks.line.pen(width));
    canvas.dot(elbow, 0.13, inks.line);
    let spin = (tip - elbow).y.atan2((tip - elbow).x);
    let teeth: [Point; 18] = std::array::from_fn(|index| {
        let reach = pendulum.radius * if index % 2 == 0 { 1.25 } else { 0.78 };
        tip + heading(spin + PI * index as f64 / 9.0) * reach
    });
    canvas.fill(&teeth, inks.danger);
    canvas.dot(tip, pendulum.radius * 0.42, inks.danger_fill);
}

/// Where its tip has lately been, beside the trace of a twin that began almost the same.
///
/// The twin has no rods and no teeth, so that it cannot be taken for a second danger.
pub fn pendulum_traces(canvas: &mut dyn Canvas, pendulum: &Pendulum, twin: &Pendulum, clock: f64) {
    let inks = canvas.inks();
    let now = clock as u32;
    for (machine, colour) in [
        (twin, inks.compare.faded(0.4)),
        (pendulum, inks.pencil.faded(0.6)),
    ] {
        let first = now.saturating_sub(TRACE_TICKS).next_multiple_of(TRACE_STEP);
        let width_at =
            |tick: u32| 0.055 * (1.0 - (clock - f64::from(tick)) / f64::from(TRACE_TICKS));
        let past = (first..=now)
            .step_by(TRACE_STEP as usize)
            .map(|tick| (machine.tip_at(tick), width_at(tick)));
        let trace: Vec<_> = past
            .chain([(joints(machine, clock)[1], width_at(now))])
            .collect();
        canvas.stroke(&trace, colour);
    }
    canvas.dot(joints(twin, clock)[1], 0.07, inks.compare.faded(0.5));
}
