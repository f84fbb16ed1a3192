//! Pencil traces of the last few seconds of play: arcs of jumps, glides, springs and ropes.
//!
//! They are thin and faint, and lie under the level's own things, so that none looks solid or deadly.

use super::marks::arrow;
use super::{Canvas, Lettering};
use crate::collision::centre_of;
use crate::geometry::{Point, point, vector};
use crate::level::Level;
use crate::sim::State;
use crate::sim::state::Phase;

/// Traces fade away over this many ticks.
pub const TICKS: usize = 150;
/// Ticks between two marks on a jump's rise.
const TICKS_PER_MARK: u32 = 3;
/// Ticks in one step of a glide's staircase.
const EULER_STEP: u32 = 10;
/// A rope is shown as it was this many ticks ago.
const ROPE_AGES: [usize; 3] = [5, 10, 15];
/// A jump's height is written down once its apex is older than this many ticks, if it is higher
/// than this many tiles.
const HEIGHT_LABEL_DELAY: usize = 6;
const LOWEST_LABELLED_JUMP: f64 = 1.5;
/// A spring's arrow shows the greatest force of this many ticks, as the peak is too brief to see.
const FORCE_HOLD_TICKS: usize = 30;
/// A spring's wave is drawn this many tiles along for each tick.
const WAVE_TILES_PER_TICK: f64 = 0.032;

/// `past` runs back in time from the present state. `is_gliding` says whether a state is.
pub fn draw(
    canvas: &mut dyn Canvas,
    level: &Level,
    past: &[&State],
    is_gliding: &dyn Fn(&State) -> bool,
) {
    let is_flying = |state: &State| !state.core.player.is_supported() && state.core.is_alive();
    let kind = |state: &State| (is_flying(state), is_gliding(state));
    let mut age = 0;
    for stretch in past.chunk_by(|a, b| kind(a) == kind(b)) {
        match kind(stretch[0]) {
            (true, true) => draw_glide(canvas, stretch, age),
            (true, false) => draw_flight(canvas, stretch, age),
            (false, _) => {}
        }
        age += stretch.len();
    }
    draw_springs(canvas, level, past);
    draw_ropes(canvas, past);
}

/// How strongly a trace that is `age` ticks old shows: 1 at first, and 0 at `TICKS`.
fn freshness(age: usize) -> f64 {
    (1.6 * (1.0 - age as f64 / TICKS as f64)).min(1.0)
}

/// The curve of a jump, with a mark across it at even times on the way up, and its height.
fn draw_flight(canvas: &mut dyn Canvas, flight: &[&State], age: usize) {
    let pencil = canvas.inks().pencil;
    let place = |state: &State| centre_of(state.feet());
    // The newest state is still ahead of the hero, who is drawn between two ticks.
    let ages = (age..).zip(flight).skip(usize::from(age == 0));
    let curve: Vec<_> = ages
        .clone()
        .map(|(age, state)| (place(state), 0.035 * freshness(age)))
        .collect();
    canvas.stroke(&curve, pencil.faded(0.6));
    for (age, state) in ages.filter(|(_, state)| state.ticks() % TICKS_PER_MARK == 0) {
        let player = &state.core.player;
        let colour = pencil.faded(0.7 * freshness(age));
        if let (Phase::Rising(_), Some(way)) = (player.phase, player.velocity.try_normalize(1e-6)) {
            let half = vector(-way.y, way.x) * 0.09;
            canvas.line(
                &[place(state) - half, place(state) + half],
                colour.pen(0.03),
            );
        }
    }

    draw_height_label(canvas, flight, age);
}

fn draw_height_label(canvas: &mut dyn Canvas, flight: &[&State], age: usize) {
    let highest = flight
        .iter()
        .enumerate()
        .max_by(|(_, a), (_, b)| a.feet().y.total_cmp(&b.feet().y));
    let Some((since_top, top)) = highest else {
        return;
    };
    let Some(jump) = top.core.player.last_jump else {
        return;
    };
    let height = top.feet().y - jump.height;
    let is_labelled = age + since_top > HEIGHT_LABEL_DELAY && height > LOWEST_LABELLED_JUMP;
    if !is_labelled {
        return;
    }
    // It fades sooner than the curve, since it may lie over a note.
    let colour = canvas
        .inks()
        .pencil
        .faded(0.75 * freshness(3 * (age + since_top)));
    let label = Lettering::centred(colour.letters(0.36));
    canvas.text(
        &format!("h = {height:.1}"),
        centre_of(top.feet()) + vector(0.0, 0.25),
        label,
    );
}

/// A glide as Euler's method would step it: along, and then down.
fn draw_glide(canvas: &mut dyn Canvas, glide: &[&State], age: usize) {
    let pencil = canvas.inks().pencil;
    let steps = (age..)
        .zip(glide)
        .filter(|(age, state)| *age > 0 && state.ticks() % EULER_STEP == 0);
    let steps: Vec<_> = steps
        .map(|(age, state)| (age, centre_of(state.feet())))
        .collect();
    for &[(_, to), (age, from)] in steps.array_windows() {
        let colour = pencil.faded(0.6 * freshness(age));
        canvas.line(&[from, point(to.x, from.y), to], colour.pen(0.03));
        canvas.dot(to, 0.06, colour);
    }
}

/// For each pad that is moving: the force in it, and its height against time.
fn draw_springs(canvas: &mut dyn Canvas, level: &Level, past: &[&State]) {
    let inks = canvas.inks();
    for pad in past[0].core.pads.iter() {
        let spring = &level.springs[usize::from(pad.spring)];
        let rest = spring.top(0.0) - vector(spring.width / 2.0 + 0.15, 0.13);
        let offsets = past
            .iter()
            .map(|state| state.core.pads.get(pad.spring).offset);
        let moving_ticks = offsets
            .clone()
            .rposition(|offset| offset.abs() > 0.02)
            .map_or(0, |age| age + 2);
        let on_graph = |(age, offset): (usize, f64)| {
            (
                rest + vector(-WAVE_TILES_PER_TICK * age as f64, offset),
                0.035 * freshness(age * 3 / 2).max(0.0),
            )
        };
        let wave: Vec<_> = offsets
            .take(moving_ticks.min(TICKS * 2 / 3))
            .enumerate()
            .map(on_graph)
            .collect();
        canvas.stroke(&wave, inks.pencil.faded(0.65));

        let forces = past.iter().take(FORCE_HOLD_TICKS).enumerate();
        let forces = forces.map(|(age, state)| {
            -state.core.pads.get(pad.spring).offset
                * (1.0 - (age as f64 / FORCE_HOLD_TICKS as f64).powi(3))
        });
        let force = forces.fold(0.0, f64::max);
        if force > 0.15 {
            let foot = spring.top(0.0) + vector(spring.width / 2.0 + 0.3, -0.13);
            let colour = inks.mover.faded((force * 2.0).min(0.85));
            arrow(canvas, foot, vector(0.0, force * 1.8), colour);
            canvas.text(
                "F = −kx",
                foot + vector(0.2, force * 0.9),
                colour.letters(0.38),
            );
        }
    }
}

/// Each moving rope at a few earlier ticks, to illustrate Verlet integration, which keeps past
/// positions in place of velocities.
fn draw_ropes(canvas: &mut dyn Canvas, past: &[&State]) {
    let pencil = canvas.inks().pencil;
    for (rank, state) in ROPE_AGES
        .iter()
        .filter_map(|age| past.get(*age))
        .enumerate()
    {
        for (rope, chain) in state.ropes.iter() {
            let end = |points: &[Point]| points[points.len() - 1];
            let moved = past[0]
                .ropes
                .get(rope)
                .map_or(0.0, |now| (end(&now.points) - end(&chain.points)).norm());
            let colour = pencil.faded(moved.min(1.0) * (0.5 - 0.13 * rank as f64));
            canvas.line(&chain.points, colour.pen(0.025));
            for link in &chain.points[1..] {
                canvas.dot(*link, 0.05, colour);
            }
        }
    }
}
