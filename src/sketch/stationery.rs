//! Pens, pencil ground, erasers and the arrows of a field.

use super::colour::{GREEN, INK, PALE_RED, PENCIL, RED, WHITE, hex};
use super::hero::Costume;
use super::marks::arrow;
use super::page::Snapshot;
use super::things::{DETAIL, FINE};
use super::{Canvas, scatter};
use crate::geometry::{Bounds, Point, heading, point, sides, vector};
use crate::level::machines::{Eraser, Field, Pen};
use crate::sim::pencil::{REDRAWN, RUBBED_OUT};

/// Pencil ground is redrawn over this many ticks, the last before it is back.
const REDRAWING: u8 = 24;

/// A fountain pen in its jump's ink. It is faint while the hero has that jump already.
pub fn pen(canvas: &mut dyn Canvas, pen: &Pen, costume: Costume, is_held: bool, time: f64) {
    let centre = pen.centre + vector(0.0, (time * 2.0 + pen.centre.x).sin() * 0.06);
    let (up, opacity) = (heading(1.1), if is_held { 0.35 } else { 1.0 });
    let at = |(across, along): (f64, f64)| centre + up * along + vector(up.y, -up.x) * across;
    let line = costume.line.faded(opacity).pen(FINE);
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
    canvas.shape(&nib.map(at), WHITE, line);
    canvas.line(&[(0.0, -0.68), (0.0, -0.4)].map(at), line);
    canvas.line(&[(-0.16, 0.2), (0.16, 0.2)].map(at), line);
}

/// `age` is the ticks since it was touched.
pub fn pencil_block(canvas: &mut dyn Canvas, block: &Bounds, age: Option<f64>) {
    let (gone, back) = (f64::from(RUBBED_OUT), f64::from(REDRAWN));
    let shake = age
        .filter(|age| *age < gone)
        .map_or(0.0, |age| (age * 1.9).sin() * 0.035);
    let corners = block
        .padded(-0.04)
        .corners()
        .map(|at| at + vector(shake, 0.0));
    if let Some(age) = age.filter(|age| *age >= gone) {
        sides(&corners).for_each(|side| canvas.dashed(side, 0.1, PENCIL.faded(0.25).pen(0.03)));
        crumbs(canvas, block.centre(), (age - gone) / 26.0);
        let drawn = 4.0 * (1.0 - (back - age) / f64::from(REDRAWING));
        for (index, [from, to]) in (0..)
            .zip(sides(&corners))
            .filter(|(it, _)| f64::from(*it) < drawn)
        {
            canvas.line(
                &[from, from.lerp(&to, (drawn - f64::from(index)).min(1.0))],
                PENCIL.pen(0.05),
            );
        }
        return;
    }
    let left = 1.0 - age.unwrap_or(0.0) / gone * 0.75;
    canvas.shape(
        &corners,
        PENCIL.faded(0.16 * left),
        PENCIL.faded(left).pen(0.06),
    );
    if canvas.scale() >= DETAIL {
        let scribble = (0..(8.0 * left) as u32).map(|turn| {
            let (along, wobble) = (
                0.14 + 0.103 * f64::from(turn),
                scatter(block.min.x, turn.into()) * 0.04,
            );
            corners[0]
                + vector(
                    along - 0.04,
                    if turn % 2 == 0 { 0.14 } else { 0.78 } + wobble,
                )
        });
        canvas.line(
            &scribble.collect::<Vec<_>>(),
            PENCIL.faded(0.6 * left).pen(0.035),
        );
    }
}

/// What an eraser leaves, falling. `life` runs from 0 to 1.
fn crumbs(canvas: &mut dyn Canvas, from: Point, life: f64) {
    for crumb in (0..5).map(f64::from).filter(|_| life < 1.0) {
        let spread = vector(scatter(crumb, from.x) * 0.45, scatter(from.y, crumb) * 0.3);
        let at = from + spread * (1.0 + life * 0.4) - vector(0.0, life * life * 1.2);
        let half = heading(crumb * 2.0 + life * 4.0) * 0.07;
        canvas.line(
            &[at - half, at + half],
            PENCIL.faded(0.8 * (1.0 - life)).pen(0.06),
        );
    }
}

/// A rubber in a paper sleeve. Its edge is toothed, so that its shape says what its colour does.
pub fn eraser(canvas: &mut dyn Canvas, eraser: &Eraser, snapshot: &Snapshot) {
    let block = eraser.block_at(snapshot.clock(), snapshot.now.core.respawned_at);
    let view = canvas.view().padded(1.0);
    if eraser.size.amax() < 4.0 {
        let lift = vector(0.0, eraser.size.y / 2.0);
        let legs = eraser.track.legs().map(|leg| leg.map(|stop| stop + lift));
        legs.for_each(|leg| canvas.dashed(leg, 0.2, RED.faded(0.3).pen(0.035)));
    }
    if !block.overlaps(&view) {
        return;
    }
    let shown = |it: Bounds| Bounds {
        min: it.min.sup(&view.min),
        max: it.max.inf(&view.max),
    };
    let tooth = (eraser.size.min() / 3.0)
        .clamp(0.1, 0.6)
        .max(3.0 / canvas.scale());
    canvas.fill(&shown(block).corners(), PALE_RED);
    for [from, to] in sides(&block.corners()) {
        let (count, along) = (
            ((to - from).norm() / tooth).round().max(1.0) * 2.0,
            (to - from).normalize(),
        );
        let Some((first, last)) = view.passage(from, to - from) else {
            continue;
        };
        let bend = |index: u32| {
            let out = if index % 2 == 1 { tooth * 0.4 } else { 0.0 };
            from.lerp(&to, f64::from(index) / count) + vector(along.y, -along.x) * out
        };
        let edge: Vec<_> = ((first * count) as u32 & !1..=(last * count) as u32)
            .map(bend)
            .collect();
        edge.windows(3)
            .step_by(2)
            .for_each(|tooth| canvas.fill(tooth, PALE_RED));
        canvas.line(&edge, RED.pen(0.07));
    }
    // The sleeve wraps its longer side, and has a maker's bands round it.
    let (axis, size) = (usize::from(eraser.size.y > eraser.size.x), eraser.size);
    let band = |from: f64, to: f64| {
        let mut band = block.padded(-(size.min() * 0.06).min(0.12));
        (band.min[axis], band.max[axis]) = (
            block.min[axis] + size[axis] * from,
            block.min[axis] + size[axis] * to,
        );
        band.overlaps(&view).then(|| shown(band).corners())
    };
    band(0.3, 0.72).inspect(|sleeve| canvas.shape(sleeve, hex(0xfdf0ec), RED.pen(FINE)));
    for stripe in [band(0.34, 0.4), band(0.42, 0.435), band(0.62, 0.68)]
        .iter()
        .flatten()
    {
        canvas.fill(stripe, INK.faded(0.55));
    }
    let beat = snapshot.clock() / 20.0;
    crumbs(
        canvas,
        point(block.centre().x, block.min.y.max(view.min.y)),
        beat.fract(),
    );
}

/// Arrows that drift along the field, and are longer for a harder push.
pub fn field(canvas: &mut dyn Canvas, field: &Field, time: f64) {
    let (area, view) = (field.area, canvas.view().padded(1.0));
    let shown = Bounds {
        min: area.min.sup(&view.min),
        max: area.max.inf(&view.max),
    };
    canvas.wash(shown, GREEN.faded(0.07));
    sides(&area.corners()).for_each(|side| canvas.dashed(side, 0.18, GREEN.faded(0.4).pen(0.035)));
    let Some(along) = field.push.try_normalize(1e-9) else {
        return;
    };
    let length = (0.25 + field.push.norm().ln_1p() * 0.14).min(1.1);
    let wanted = (14.0 / canvas.scale()).max(1.5);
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
                GREEN.faded(opacity),
            );
        }
    }
}
