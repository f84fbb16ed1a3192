//! Sprung pads, which obey Hooke's law with damping: F = −kx − cv, on a unit mass.

use nalgebra::{Matrix2, Vector2};

use super::{Foothold, Machine, Timetable, integrate};
use crate::collision::{Edge, LEDGE_GRIP};
use crate::geometry::{Bounds, Point, point, vector};
use crate::level::piece::{Description, Key, Piece, Placing, Purpose};
use crate::tick::DT;

/// The pad's height when it is pressed flat.
const FLAT_HEIGHT: f64 = 0.15;
/// The Runge-Kutta steps that one tick's matrix is worked out in.
const STEPS_A_TICK: u32 = 64;

pub const WIDTH: Key = Key::number("width", 2.0, (0.5, 16.0), "The pad's width, in tiles.");
pub const HEIGHT: Key = Key::number(
    "height",
    1.5,
    (0.5, 8.0),
    "The pad's height at rest, which limits how far it sinks.",
);
const STIFFNESS: Key = Key::number(
    "stiffness",
    400.0,
    (10.0, 3000.0),
    "k, in 1/s². A stiffer pad sinks less and rebounds sooner.",
);
const DAMPING: Key = Key::number(
    "damping",
    1.5,
    (0.0, 100.0),
    "c, in 1/s. More of it gives a weaker throw.",
);

pub const PIECE: Description = Description {
    name: "spring",
    placing: Placing::Points(&["at"]),
    keys: &[WIDTH, HEIGHT, STIFFNESS, DAMPING],
    purpose: Purpose::Machine,
    extent: |piece| {
        let half_width = piece.number(&WIDTH) / 2.0;
        Bounds::between(
            point(-half_width, 0.0),
            point(half_width, piece.number(&HEIGHT)),
        )
    },
};

#[derive(Clone)]
pub struct Spring {
    pub base: Point,
    pub width: f64,
    pub height: f64,
    pub stiffness: f64,
    /// The law is linear, so one tick of it is one matrix, which is stable at any stiffness.
    one_tick: Matrix2<f64>,
}

impl Machine for Spring {
    fn new(piece: &Piece) -> Self {
        let k = piece.number(&STIFFNESS);
        let c = piece.number(&DAMPING);
        let hooke = |state: Vector2<f64>| {
            let (x, v) = (state[0], state[1]);
            Vector2::new(v, -k * x - c * v)
        };
        let columns =
            [Vector2::x(), Vector2::y()].map(|unit| integrate(unit, DT, STEPS_A_TICK, hooke));
        Self {
            base: piece.points[0],
            width: piece.number(&WIDTH),
            height: piece.number(&HEIGHT),
            stiffness: k,
            one_tick: Matrix2::from_columns(&columns),
        }
    }

    fn range(&self) -> Bounds {
        Bounds::around(
            self.top(0.0),
            vector(self.width / 2.0 + LEDGE_GRIP, self.height),
        )
    }

    fn footholds(&self) -> Vec<Foothold> {
        vec![Foothold {
            ends: [self.top(0.0); 2],
            boost: 4.0,
        }]
    }

    fn timetable(&self) -> Option<&dyn Timetable> {
        None
    }
}

impl Spring {
    /// The pad's offset from rest and its speed, one tick on.
    pub fn advance(&self, offset: f64, speed: f64) -> (f64, f64) {
        let next = self.one_tick * Vector2::new(offset, speed);
        (next[0], next[1])
    }

    /// How far the pad can sink.
    pub fn travel(&self) -> f64 {
        self.height - FLAT_HEIGHT
    }

    pub fn top(&self, offset: f64) -> Point {
        self.base + vector(0.0, self.height + offset)
    }

    /// Whether feet at `x` are over the pad, as far as it holds them.
    pub fn holds(&self, x: f64) -> bool {
        (x - self.base.x).abs() <= self.width / 2.0 + LEDGE_GRIP
    }

    /// The pad is a one-way floor.
    pub fn edge(&self, offset: f64) -> Edge {
        Edge::one_way(self.top(offset) - vector(self.width / 2.0, 0.0), self.width)
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;
    use crate::level::piece::{Kind, Value};

    /// The offset at each tick after a strike at one tile a second.
    fn ringing(k: f64, c: f64, ticks: usize) -> Vec<f64> {
        let piece = Piece::new(Kind::Spring, vec![Point::origin()]);
        let spring = Spring::new(
            &piece
                .with(&STIFFNESS, Value::Number(k))
                .with(&DAMPING, Value::Number(c)),
        );
        let states = std::iter::successors(Some((0.0, 1.0)), |&(x, v)| Some(spring.advance(x, v)));
        states.map(|(x, _)| x).take(ticks).collect()
    }

    #[test]
    fn period_and_decay_match_the_closed_form() {
        for (k, c) in [
            (10.0, 0.5),
            (100.0, 2.0),
            (400.0, 1.5),
            (3000.0, 1.0),
            (3000.0, 6.0),
        ] {
            let x = ringing(k, c, 1200);
            // Each upward crossing of zero: when, and how fast.
            let crossings: Vec<(f64, f64)> = (2..x.len())
                .filter(|&n| x[n - 1] < 0.0 && x[n] >= 0.0)
                .map(|n| ((n as f64 - x[n] / (x[n] - x[n - 1])) * DT, x[n] - x[n - 1]))
                .collect();
            let (first, last) = (crossings[0], crossings[crossings.len() - 1]);
            let period = (last.0 - first.0) / (crossings.len() - 1) as f64;
            let decay = (first.1 / last.1).ln() / (last.0 - first.0);
            assert!(
                (period / (TAU / (k - c * c / 4.0).sqrt()) - 1.0).abs() < 0.002,
                "{k}: {period}"
            );
            assert!((decay / (c / 2.0) - 1.0).abs() < 0.02, "{k}: {decay}");
        }
    }

    #[test]
    fn no_allowed_setting_gains_energy() {
        for k in [10.0, 55.0, 400.0, 1500.0, 3000.0] {
            for c in [0.0, 1.5, 100.0] {
                let furthest = ringing(k, c, 36_000)
                    .into_iter()
                    .fold(0.0, |most, x| x.abs().max(most));
                assert!(
                    furthest > 0.0 && furthest <= 1.000_001 / k.sqrt(),
                    "{k}, {c}: {furthest}"
                );
            }
        }
    }
}
