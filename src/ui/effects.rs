//! Dust, ink splats and flourishes. Each is a function of its age, so none needs updating.

use std::f64::consts::TAU;

use crate::collision::centre_of;
use crate::geometry::{Point, heading, vector};
use crate::sim::{Event, Events};
use crate::sketch::colour::{Colour, GREEN, INK, PENCIL, RED, SCARF, WHITE, YELLOW};
use crate::sketch::things::star_points;
use crate::sketch::{Canvas, scatter};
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
        Event::WallJump | Event::AirJump | Event::Pen | Event::RubOut => continue,
        Event::Die => 5.0,
        Event::Goal => 1.6,
        Event::Star | Event::Checkpoint => 0.6,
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
        for event in events.iter().take(MOST_EFFECTS - self.0.len()) {
            let feet = if matches!(event, Event::Jump | Event::Spring) { before } else { after };
            self.0.push(Effect { event, feet, age: 0.0 });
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
                Event::WallJump | Event::AirJump | Event::Pen | Event::RubOut => continue,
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
                Event::Star => flourish(canvas, centre, life),
                Event::Goal => confetti(canvas, centre, age, life),
            }
        }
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
    for (index, colour) in [YELLOW, SCARF, GREEN, RED, INK].into_iter().cycle().take(35).enumerate()
    {
        let seed = index as f64;
        let thrown = vector(scatter(seed, 1.0) * 4.0, 4.0 + scatter(seed, 2.0) * 2.0)
            * (1.0 - (-4.0 * age).exp());
        let at = centre + thrown - vector(0.0, 1.6 * age * age);
        let half = heading(seed + age * 7.0) * 0.1;
        canvas.line(&[at - half, at + half], colour.faded(3.0 * (1.0 - life)).pen(0.09));
    }
}
