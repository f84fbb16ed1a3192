//! Dust, ink splats and flourishes. Each is a function of its age, so none needs updating.

use std::f64::consts::TAU;

use crate::collision::centre_of;
use crate::geometry::{Point, Vector, heading, vector};
use crate::sim::{Event, Events};
use crate::sketch::colour::{Colour, GREEN, INK, PENCIL, RED, SCARF, WHITE, YELLOW};
use crate::sketch::things::star_points;
use crate::sketch::{Canvas, ellipse, scatter};
use crate::tick::DT;

const MOST_EFFECTS: usize = 48;

struct Effect {
    event: Event,
    feet: Point,
    /// In seconds.
    age: f64,
}

#[derive(Default)]
pub struct Effects(Vec<Effect>);

/// How many seconds an event's effect lasts.
fn lifetime(event: Event) -> f64 {
    match event {
        Event::Die => 5.0,
        Event::Goal => 1.6,
        Event::Star | Event::Checkpoint | Event::Pen => 0.6,
        _ => 0.32,
    }
}

impl Effects {
    /// `before` and `after` are the feet on either side of the tick.
    pub fn tick(&mut self, events: Events, before: Point, after: Point) {
        self.0.retain_mut(|effect| {
            effect.age += DT;
            effect.age < lifetime(effect.event)
        });
        // A jump from a wall or from the air raises no dust from the ground.
        let is_aloft = events.contains(Event::WallJump) || events.contains(Event::AirJump);
        let shown = events
            .iter()
            .filter(|event| !(*event == Event::Jump && is_aloft));
        for event in shown.take(MOST_EFFECTS - self.0.len()) {
            let feet = match event {
                Event::WallJump => before - vector(0.35_f64.copysign(after.x - before.x), 0.0),
                Event::Jump | Event::Spring | Event::AirJump => before,
                _ => after,
            };
            self.0.push(Effect {
                event,
                feet,
                age: 0.0,
            });
        }
    }

    /// With `is_calm`, only what stays still is drawn.
    pub fn draw(&self, canvas: &mut dyn Canvas, blend: f64, is_calm: bool) {
        for effect in &self.0 {
            let age = effect.age + blend * DT;
            let feet = effect.feet;
            let centre = centre_of(effect.feet);
            let life = (age / lifetime(effect.event)).min(1.0);
            match effect.event {
                Event::Die => splat(
                    canvas,
                    Point::new(centre.x, centre.y.max(0.2)),
                    if is_calm { 1.0 } else { age },
                    life,
                ),
                _ if is_calm => {}
                Event::Jump => dust(canvas, feet, life, 0.5),
                Event::Land => dust(canvas, feet, life, 0.9),
                Event::Bump => rays(canvas, centre + vector(0.0, 0.45), life, 0.5, PENCIL),
                Event::Spring | Event::Rope => rays(canvas, centre, life, 0.9, GREEN),
                Event::Respawn | Event::Checkpoint => rays(canvas, centre, life, 1.2, INK),
                Event::WallJump => rays(canvas, centre, life, 0.6, PENCIL),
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

/// Streaks behind a body that is going faster than a run, by that share.
pub fn speed_lines(canvas: &mut dyn Canvas, centre: Point, velocity: Vector, spare_speed: f64) {
    let Some(along) = velocity.try_normalize(1.0).filter(|_| spare_speed > 0.15) else {
        return;
    };
    let strength = (spare_speed - 0.15).min(1.0);
    for (side, gap) in [(-0.26, 0.7), (0.02, 1.05), (0.3, 0.55)] {
        let head = centre + vector(-along.y, along.x) * side - along * gap;
        let pen = PENCIL.faded(0.2 + 0.45 * strength).pen(0.04);
        canvas.line(&[head, head - along * strength * 1.7], pen);
    }
}

fn eased(life: f64) -> f64 {
    1.0 - (1.0 - life).powi(3)
}

fn dust(canvas: &mut dyn Canvas, feet: Point, life: f64, spread: f64) {
    for puff in [-3.0, -2.0, -1.0, 1.0, 2.0, 3.0] {
        let drift = vector(puff / 3.0 * spread, 0.16 + scatter(feet.x, puff) * 0.1) * eased(life);
        let radius = (0.13 - puff.abs() * 0.02) * (1.0 - life * life);
        let centre = feet + vector(0.1 * puff.signum(), 0.07) + drift;
        canvas.bead(
            centre,
            radius,
            WHITE.faded(0.7 * (1.0 - life)),
            PENCIL.faded(0.8 * (1.0 - life)).pen(0.03),
        );
    }
}

fn rays(canvas: &mut dyn Canvas, centre: Point, life: f64, reach: f64, colour: Colour) {
    for ray in (0..8).map(|ray| heading(TAU * (f64::from(ray) + 0.5) / 8.0)) {
        let [inner, outer] =
            [life, eased(life)].map(|share| centre + ray * reach * (0.45 + 0.55 * share));
        canvas.line(&[inner, outer], colour.faded(1.0 - life * life).pen(0.05));
    }
}

fn ring(canvas: &mut dyn Canvas, centre: Point, radii: Vector, life: f64) {
    let rim = ellipse(centre, radii * (0.3 + 0.7 * eased(life)), canvas.scale());
    canvas.outline(&rim, INK.faded(0.8 * (1.0 - life)).pen(0.06));
}

fn flourish(canvas: &mut dyn Canvas, centre: Point, life: f64) {
    rays(canvas, centre, life, 1.1, SCARF);
    for spark in (0..5).map(|spark| TAU * f64::from(spark) / 5.0 + life * 1.5) {
        let points = star_points(
            centre + heading(spark) * 1.5 * eased(life),
            0.22 * (1.0 - life * life),
            spark,
        );
        canvas.shape(&points, YELLOW, INK.faded(1.0 - life * life).pen(0.03));
    }
}

fn splat(canvas: &mut dyn Canvas, centre: Point, age: f64, life: f64) {
    let grown = eased((age / 0.14).min(1.0));
    let ink = INK.faded(0.85 * (1.0 - life).powi(2));
    let lobe = |index: u32| 0.5 + scatter(centre.x, f64::from(index % 9)) * 0.22;
    let blot = (0..72).map(|step| {
        let swell = (TAU * f64::from(step) / 16.0).sin().powi(2);
        centre
            + heading(TAU * f64::from(step) / 72.0)
                * (0.33 + (lobe(step / 8) - 0.2) * swell)
                * grown
    });
    canvas.fill(&blot.collect::<Vec<_>>(), ink);
    for drop in (0..11).map(f64::from) {
        let flung =
            heading(drop * 2.4 + centre.x) * (1.05 + scatter(drop, centre.y) * 0.35) * grown;
        canvas.dot(centre + flung, 0.07 + scatter(centre.x, drop) * 0.04, ink);
    }
}

fn confetti(canvas: &mut dyn Canvas, centre: Point, age: f64, life: f64) {
    for (index, colour) in [YELLOW, SCARF, GREEN, RED, INK]
        .into_iter()
        .cycle()
        .take(35)
        .enumerate()
    {
        let seed = index as f64;
        let thrown = vector(scatter(seed, 1.0) * 4.0, 4.0 + scatter(seed, 2.0) * 2.0)
            * (1.0 - (-4.0 * age).exp());
        let at = centre + thrown - vector(0.0, 1.6 * age * age);
        let half = heading(seed + age * 7.0) * 0.1;
        canvas.line(
            &[at - half, at + half],
            colour.faded(3.0 * (1.0 - life)).pen(0.09),
        );
    }
}
