//! A level's machines, in motion.

use std::f64::consts::PI;

use super::colour::{GREEN, INK, PALE_GREEN, PALE_RED, PENCIL, RED, WHITE};
use super::hero::Costume;
use super::page::Snapshot;
use super::things::{DETAIL, FINE, GROUND_PEN, one_way_floor};
use super::{Canvas, ellipse, stationery};
use crate::geometry::{Bounds, Point, heading, vector};
use crate::level::Level;
use crate::level::machines::rope::LINKS;
use crate::level::machines::{Machine, Pendulum, Platform, Rope, Spring};
use crate::sim::Simulation;

/// How many ticks of its past a pendulum's trail shows.
const TRAIL_TICKS: u32 = 110;

pub fn draw_machines(canvas: &mut dyn Canvas, level: &Level, snapshot: &Snapshot) {
    let view = canvas.view().padded(1.0);
    level.fields.each_near(&view, |_, it| {
        stationery::field(canvas, it, snapshot.idle_time)
    });
    level.pencil.each_near(&view, |index, block| {
        let age = snapshot.now.rubbings.age_of(index as u16);
        stationery::pencil_block(
            canvas,
            block,
            age.map(|age| f64::from(age) + snapshot.machine_blend()),
        );
    });
    let rules = Simulation::new(level, snapshot.starting_jump);
    level.pens.each_near(&view, |index, it| {
        let is_held = rules.jump_of(snapshot.now.core.pen).moves_like(&it.profile);
        let costume = Costume::of(&rules, Some(index as u16));
        stationery::pen(canvas, it, costume, is_held, snapshot.idle_time);
    });
    level
        .platforms
        .each_near(&view, |_, it| platform(canvas, it, snapshot.clock()));
    level.springs.each_near(&view, |index, it| {
        let pad = snapshot.now.core.pads.get(index as u16);
        spring(
            canvas,
            it,
            pad.offset_before + (pad.offset - pad.offset_before) * snapshot.machine_blend(),
        );
    });
    level
        .ropes
        .each_near(&view, |index, it| rope(canvas, it, index as u16, snapshot));
    level
        .pendulums
        .each_near(&view, |_, it| pendulum(canvas, it, snapshot.clock()));
}

fn platform(canvas: &mut dyn Canvas, platform: &Platform, clock: f64) {
    let below = vector(0.0, if platform.one_way { 0.0 } else { 0.25 });
    for leg in platform.track.legs() {
        canvas.dashed(
            [leg[0] - below, leg[1] - below],
            0.2,
            GREEN.faded(0.45).pen(0.035),
        );
        leg.iter()
            .for_each(|stop| canvas.dot(stop - below, 0.08, GREEN.faded(0.45)));
    }
    let (top, moves) = (platform.top_at(clock), platform.track.pace > 0.0);
    let ink = if moves { GREEN } else { INK };
    if platform.one_way {
        return one_way_floor(
            canvas,
            top - vector(platform.width / 2.0, 0.0),
            platform.width,
            ink,
        );
    }
    let slab = platform.slab(top).corners();
    if moves {
        canvas.shape(&slab, PALE_GREEN, ink.pen(0.08));
        canvas.bead(top - below, 0.08, WHITE, GREEN.pen(0.045));
    } else {
        canvas.ground(&slab);
        canvas.outline(&slab, GROUND_PEN);
    }
}

pub fn spring(canvas: &mut dyn Canvas, spring: &Spring, offset: f64) {
    let (top, half) = (spring.top(offset), spring.width / 2.0);
    let pad = Bounds::between(top - vector(half, 0.26), top + vector(half, 0.0));
    let turns = (spring.height * 2.6).round() as usize * 2;
    let length = (pad.min.y - spring.base.y).max(0.0);
    let coil = (0..=turns + 1).map(|bend| {
        let side = if bend == 0 || bend > turns {
            0.0
        } else {
            (bend % 2) as f64 * 2.0 - 1.0
        };
        let share = ((bend as f64 - 0.5) / turns as f64).clamp(0.0, 1.0);
        spring.base + vector(side * (half * 0.45).min(0.5), length * share)
    });
    canvas.line(&coil.collect::<Vec<_>>(), GREEN.pen(0.065));
    canvas.shape(&pad.corners(), PALE_GREEN, GREEN.pen(0.075));
}

fn rope(canvas: &mut dyn Canvas, rope: &Rope, index: u16, snapshot: &Snapshot) {
    let chain = snapshot
        .now
        .ropes
        .get(index)
        .copied()
        .unwrap_or_else(|| rope.at_rest());
    let points: [Point; LINKS + 1] = std::array::from_fn(|at| {
        chain.before[at].lerp(&chain.points[at], snapshot.machine_blend())
    });
    canvas.line(&points, GREEN.pen(0.065));
    if canvas.scale() >= DETAIL {
        points[1..]
            .iter()
            .for_each(|&at| canvas.bead(at, 0.085, WHITE, GREEN.pen(0.045)));
    }
    canvas.bead(rope.anchor, 0.15, PALE_GREEN, GREEN.pen(0.065));
}

fn pendulum(canvas: &mut dyn Canvas, pendulum: &Pendulum, clock: f64) {
    let (tick, blend) = (clock as u32, clock.fract());
    let [before, after] = [tick, tick.saturating_add(1)].map(|tick| pendulum.joints_at(tick));
    let [elbow, tip] = [0, 1].map(|joint| before[joint].lerp(&after[joint], blend));

    // The furthest that the tip can go, so that the safe ground can be told at a glance.
    let reach = pendulum.range().size() / 2.0;
    let rim = ellipse(pendulum.pivot, reach, 200.0);
    rim.chunks_exact(2)
        .for_each(|dash| canvas.line(dash, PENCIL.faded(0.22).pen(0.03)));

    let trail: Vec<_> = (tick.saturating_sub(TRAIL_TICKS)..=tick)
        .map(|tick| pendulum.tip_at(tick))
        .collect();
    for (age, at) in trail
        .into_iter()
        .rev()
        .enumerate()
        .filter(|(age, _)| (tick as usize - age).is_multiple_of(2))
    {
        canvas.dot(
            at,
            0.04,
            RED.faded(0.65 * (1.0 - age as f64 / f64::from(TRAIL_TICKS))),
        );
    }
    canvas.line(&[pendulum.pivot, elbow, tip], INK.pen(0.07));
    canvas.bead(pendulum.pivot, 0.13, WHITE, INK.pen(FINE));
    canvas.dot(elbow, 0.13, INK);
    // Toothed, so that its shape says what its colour does.
    let spin = (tip - elbow).y.atan2((tip - elbow).x);
    let teeth: [Point; 20] = std::array::from_fn(|index| {
        let reach = pendulum.radius * if index % 2 == 0 { 1.15 } else { 0.8 };
        tip + heading(spin + PI * index as f64 / 10.0) * reach
    });
    canvas.shape(&teeth, PALE_RED, RED.pen(FINE));
}
