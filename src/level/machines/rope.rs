//! Ropes: chains of points moved by Verlet's method, x' = 2x − x₋ + a·dt².

use super::{Foothold, Machine, Timetable};
use crate::geometry::{Bounds, Point, Vector, point, vector};
use crate::level::piece::{Description, Key, Piece, Placing, Purpose};
use crate::tick::DT;

pub const LINKS: usize = 10;
/// The share of its speed that a point keeps each tick. A rope is light, so the air soon stills it.
const KEPT_SPEED: f64 = 0.975;
/// No link is ever left longer than this many times its length.
pub const MOST_STRETCH: f64 = 1.008;
/// A rope whose points are all this close to hanging straight, and as slow, is at rest.
const STILLNESS: f64 = 0.04;

pub const LENGTH: Key = Key::number("length", 5.0, (1.5, 24.0), "Its length, in tiles.");

pub const PIECE: Description = Description {
    name: "rope",
    placing: Placing::Points(&["at"]),
    keys: &[LENGTH],
    purpose: Purpose::Machine,
    extent: |piece| Bounds::between(point(-0.25, -piece.number(&LENGTH)), point(0.25, 0.0)),
};

#[derive(Clone)]
pub struct Rope {
    pub anchor: Point,
    pub length: f64,
}

/// The points of a rope, from the anchor down, on this tick and the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chain {
    pub points: [Point; LINKS + 1],
    pub before: [Point; LINKS + 1],
}

/// A hand on a rope, so far along it from the anchor.
#[derive(Clone, Copy)]
pub struct Hand {
    pub at: Point,
    pub along: f64,
}

/// The point nearest to `at` that is within `length` of `post`.
pub fn tethered(at: Point, post: Point, length: f64) -> Point {
    let distance_squared = (at - post).norm_squared();
    if distance_squared <= length * length {
        at
    } else {
        post + (at - post) * (length / distance_squared.sqrt())
    }
}

impl Machine for Rope {
    fn new(piece: &Piece) -> Self {
        Self {
            anchor: piece.points[0],
            length: piece.number(&LENGTH),
        }
    }

    fn range(&self) -> Bounds {
        Bounds::around(self.anchor, Vector::repeat(self.length))
    }

    fn footholds(&self) -> Vec<Foothold> {
        let bottom = self.anchor - vector(0.0, self.length);
        let swing = |side: f64| Foothold {
            ends: [bottom, bottom + vector(side * 0.7, 0.3) * self.length],
            boost: 1.0,
        };
        let climb = Foothold {
            ends: [self.anchor - vector(0.0, 1.0), bottom],
            boost: 0.0,
        };
        vec![climb, swing(-1.0), swing(1.0)]
    }

    fn timetable(&self) -> Option<&dyn Timetable> {
        None
    }
}

impl Rope {
    /// How far along the rope a point of its chain is.
    pub fn along(&self, index: usize) -> f64 {
        self.length * index as f64 / LINKS as f64
    }

    pub fn at_rest(&self) -> Chain {
        let points = std::array::from_fn(|index| self.anchor - vector(0.0, self.along(index)));
        Chain {
            points,
            before: points,
        }
    }

    pub fn is_at_rest(&self, chain: &Chain) -> bool {
        let is_straight = |points: &[Point]| {
            points
                .iter()
                .rev()
                .all(|at| (at.x - self.anchor.x).abs() < STILLNESS)
                && points[LINKS].y < self.anchor.y - self.length + STILLNESS
        };
        is_straight(&chain.points) && is_straight(&chain.before)
    }

    /// Moves the chain on a tick. The rope is light: it follows a hand, and does not pull on it.
    pub fn advance(&self, chain: &mut Chain, gravity: f64, hand: Option<Hand>) {
        let Chain { points, before } = chain;
        for (at, before) in points.iter_mut().zip(before).skip(1) {
            let next = *at + (*at - *before) * KEPT_SPEED - vector(0.0, gravity * DT * DT);
            *before = std::mem::replace(at, next);
        }

        // The constraints. A rope that is not held hangs from its anchor as if from a hand.
        let link = self.along(1);
        let (post, held) = hand.map_or((self.anchor, 0.0), |hand| (hand.at, hand.along));
        let first_below = ((held / link) as usize + 1).min(LINKS + 1);
        // One pass of distance constraints. The even links go first and then the odd ones, so that
        // no link depends on the one just before it and the processor can overlap them.
        for index in (2..=LINKS).step_by(2).chain((3..=LINKS).step_by(2)) {
            let excess = (points[index] - tethered(points[index], points[index - 1], link)) / 2.0;
            points[index - 1] += excess;
            points[index] -= excess;
        }
        // Long-range attachments: each point below the hand is tied straight to it. Links alone
        // would need many passes to carry the rope's weight.
        for (index, at) in points.iter_mut().enumerate().skip(first_below) {
            *at = tethered(*at, post, self.along(index) - held);
        }
        // Remove the stretch that is left: first above the hand, and then below it.
        for index in 1..first_below {
            let rest = held - self.along(index);
            points[index] = within_both(points[index], (points[index - 1], link), (post, rest));
        }
        for index in first_below + 1..=LINKS {
            points[index] = tethered(points[index], points[index - 1], link * MOST_STRETCH);
        }
    }
}

/// A point near `at` that is within reach of two posts, or as nearly so as can be.
fn within_both(at: Point, (a, reach_a): (Point, f64), (b, reach_b): (Point, f64)) -> Point {
    // `taut` is on the straight line between the posts, and so within reach of both if any point
    // is. Go from there towards `at`, as far as both circles allow.
    let taut = a + (b - a) * (reach_a / (reach_a + reach_b));
    let room = |post: Point, reach: f64| {
        // The share of the way at which the ray leaves the circle, by the quadratic formula.
        let out = at - taut;
        let from = taut - post;
        let half_b = out.dot(&from);
        let c = (from.norm_squared() - reach * reach).min(0.0);
        ((half_b * half_b - out.norm_squared() * c).sqrt() - half_b) / out.norm_squared().max(1e-18)
    };
    taut + (at - taut) * room(a, reach_a).min(room(b, reach_b)).clamp(0.0, 1.0)
}
