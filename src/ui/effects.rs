//! Dust, ink splats and flourishes. Each is drawn from its age alone, so there are no particles to
//! simulate. `life` is always the share of an effect's lifetime that has passed, from 0 to 1.

use std::f64::consts::TAU;

use crate::collision::centre_of;
use crate::geometry::{Point, Vector, heading, vector};
use crate::sim::{Event, Events, State};
use crate::sketch::colour::{Colour, SCARF};
use crate::sketch::marks::blot;
use crate::sketch::things::star_points;
use crate::sketch::{Canvas, ellipse, noise};
use crate::tick::DT;

const MOST_EFFECTS: usize = 48;
/// A skid raises a puff of dust once in so many ticks.
const SKID_DUST_TICKS: u32 = 2;
/// Speed lines show above this `Player::excess_speed`.
const SPEED_LINES_FROM: f64 = 0.15;
/// A death's blot spreads to this radius, in this time.
const SPLAT_RADIUS_TILES: f64 = 0.75;
const SPLAT_SPREAD_SECONDS: f64 = 0.24;
const CONFETTI_PIECES: usize = 35;
/// The speed that confetti is thrown with decays exponentially, at this rate a second.
const CONFETTI_DRAG: f64 = 4.0;
/// In tiles a second squared.
const CONFETTI_GRAVITY: f64 = 3.2;
const CONFETTI_RADIANS_PER_SECOND: f64 = 7.0;

struct Effect {
    event: Event,
    feet: Point,
    /// In seconds.
    age: f64,
}

#[derive(Default)]
pub struct Effects {
    active: Vec<Effect>,
}

/// How many seconds an event's effect lasts.
fn lifetime(event: Event) -> f64 {
    match event {
        Event::Die => 1.2,
        Event::Goal => 1.6,
        Event::Star | Event::Checkpoint | Event::Pen => 0.6,
        _ => 0.32,
    }
}

impl Effects {
    /// `before` is where the feet were, and `state` is after the tick.
    pub fn tick(&mut self, mut events: Events, before: Point, state: &State, is_skidding: bool) {
        let after = state.feet();
        // A skid raises the same dust as a jump.
        if is_skidding && state.ticks().is_multiple_of(SKID_DUST_TICKS) {
            events.add(Event::Jump);
        }
        for effect in &mut self.active {
            effect.age += DT;
        }
        self.active
            .retain(|effect| effect.age < lifetime(effect.event));
        // A jump from a wall or from the air raises no dust from the ground.
        let is_aloft = events.contains(Event::WallJump) || events.contains(Event::AirJump);
        let shown = events
            .iter()
            .filter(|event| !(*event == Event::Jump && is_aloft));
        for event in shown.take(MOST_EFFECTS - self.active.len()) {
            let feet = match event {
                Event::WallJump => before - vector(0.35_f64.copysign(after.x - before.x), 0.0),
                Event::Jump | Event::Spring | Event::AirJump => before,
                _ => after,
            };
            self.active.push(Effect {
                event,
                feet,
                age: 0.0,
            });
        }
    }

    /// Only what stays still, for those who want less motion.
    pub fn draw_still(&self, canvas: &mut dyn Canvas) {
        for effect in self
            .active
            .iter()
            .filter(|effect| effect.event == Event::Die)
        {
            splat(canvas, effect.feet, 1.0, effect.age / lifetime(Event::Die));
        }
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, blend: f64) {
        let inks = canvas.inks();
        for effect in &self.active {
            let age = effect.age + blend * DT;
            let feet = effect.feet;
            let centre = centre_of(effect.feet);
            let life = (age / lifetime(effect.event)).min(1.0);
            match effect.event {
                Event::Die => splat(canvas, feet, age, life),
                Event::Jump => dust(canvas, feet, life, 0.5),
                Event::Land => dust(canvas, feet, life, 0.9),
                Event::Bump => rays(canvas, centre + vector(0.0, 0.45), life, 0.5, inks.pencil),
                Event::Spring | Event::Rope => rays(canvas, centre, life, 0.9, inks.mover),
                Event::Respawn | Event::Checkpoint => rays(canvas, centre, life, 1.2, inks.line),
                Event::WallJump => rays(canvas, centre, life, 0.6, inks.pencil),
                Event::AirJump => ring(canvas, feet, vector(0.8, 0.2), life),
                Event::Pen => ring(canvas, centre, vector(1.8, 1.8), life),
                // The block itself crumbles.
                Event::RubOut => {}
                Event::Star => flourish(canvas, centre, life),
                Event::Goal => confetti(canvas, centre, age, life),
            }
        }
    }
}

/// Streaks behind a body that is faster than its run speed. `excess_speed` is 0.5 at half as fast
/// again.
pub fn speed_lines(canvas: &mut dyn Canvas, centre: Point, velocity: Vector, excess_speed: f64) {
    let Some(along) = velocity
        .try_normalize(1.0)
        .filter(|_| excess_speed > SPEED_LINES_FROM)
    else {
        return;
    };
    let strength = (excess_speed - SPEED_LINES_FROM).min(1.0);
    for (side, gap) in [(-0.26, 0.7), (0.02, 1.05), (0.3, 0.55)] {
        let head = centre + vector(-along.y, along.x) * side - along * gap;
        let pen = canvas.inks().pencil.faded(0.2 + 0.45 * strength).pen(0.04);
        canvas.line(&[head, head - along * strength * 1.7], pen);
    }
}

/// Starts fast and slows down (a cubic ease-out).
fn ease_out(life: f64) -> f64 {
    1.0 - (1.0 - life).powi(3)
}

fn dust(canvas: &mut dyn Canvas, feet: Point, life: f64, spread: f64) {
    for puff in [-3.0, -2.0, -1.0, 1.0, 2.0, 3.0] {
        let drift = vector(puff / 3.0 * spread, 0.16 + noise(feet.x, puff) * 0.1) * ease_out(life);
        let radius = (0.13 - puff.abs() * 0.02) * (1.0 - life * life);
        let centre = feet + vector(0.1 * puff.signum(), 0.07) + drift;
        canvas.outlined_circle(
            centre,
            radius,
            canvas.inks().blank.faded(0.7 * (1.0 - life)),
            canvas.inks().pencil.faded(0.8 * (1.0 - life)).pen(0.03),
        );
    }
}

fn rays(canvas: &mut dyn Canvas, centre: Point, life: f64, reach: f64, colour: Colour) {
    for ray in (0..8).map(|ray| heading(TAU * (f64::from(ray) + 0.5) / 8.0)) {
        let [inner, outer] =
            [life, ease_out(life)].map(|share| centre + ray * reach * (0.45 + 0.55 * share));
        canvas.line(&[inner, outer], colour.faded(1.0 - life * life).pen(0.05));
    }
}

fn ring(canvas: &mut dyn Canvas, centre: Point, radii: Vector, life: f64) {
    let rim = ellipse(centre, radii * (0.3 + 0.7 * ease_out(life)), canvas.scale());
    canvas.outline(&rim, canvas.inks().line.faded(0.8 * (1.0 - life)).pen(0.06));
}

fn flourish(canvas: &mut dyn Canvas, centre: Point, life: f64) {
    rays(canvas, centre, life, 1.1, SCARF);
    for spark in (0..5).map(|spark| TAU * f64::from(spark) / 5.0 + life * 1.5) {
        let points = star_points(
            centre + heading(spark) * 1.5 * ease_out(life),
            0.22 * (1.0 - life * life),
            spark,
        );
        canvas.shape(
            &points,
            canvas.inks().prize,
            canvas.inks().line.faded(1.0 - life * life).pen(0.03),
        );
    }
}

/// Where the blot of a death lies. One who falls off the page leaves it at the edge.
pub fn blot_place(feet: Point) -> Point {
    let centre = centre_of(feet);
    Point::new(centre.x, centre.y.max(0.3))
}

fn splat(canvas: &mut dyn Canvas, feet: Point, age: f64, life: f64) {
    let grown = ease_out((age / SPLAT_SPREAD_SECONDS).min(1.0));
    let colour = canvas.inks().line.faded(1.8 * (1.0 - life));
    blot(canvas, blot_place(feet), SPLAT_RADIUS_TILES * grown, colour);
}

fn confetti(canvas: &mut dyn Canvas, centre: Point, age: f64, life: f64) {
    let inks = canvas.inks();
    let colours = [inks.prize, SCARF, inks.mover, inks.compare, inks.line];
    for (index, colour) in colours
        .into_iter()
        .cycle()
        .take(CONFETTI_PIECES)
        .enumerate()
    {
        let seed = index as f64;
        let thrown = vector(noise(seed, 1.0) * 4.0, 4.0 + noise(seed, 2.0) * 2.0)
            * (1.0 - (-CONFETTI_DRAG * age).exp());
        let at = centre + thrown - vector(0.0, 0.5 * CONFETTI_GRAVITY * age * age);
        let half = heading(seed + age * CONFETTI_RADIANS_PER_SECOND) * 0.1;
        canvas.line(
            &[at - half, at + half],
            colour.faded(3.0 * (1.0 - life)).pen(0.09),
        );
    }
}
