//! Double pendulums: two rods with an equal mass at the end of each, and a deadly tip.

use std::sync::{Arc, PoisonError, RwLock};

use nalgebra::Vector4;

use super::{Foothold, Machine, Step, Timetable, integrate};
use crate::collision::{Sensor, centre_of};
use crate::geometry::{Bounds, Point, Vector, vector};
use crate::level::meter::TICK_WORK;
use crate::level::piece::{Description, Key, Piece, Placing, Purpose, Value, no_extent};
use crate::tick::{DT, TICK_RATE};

/// After ten minutes with no respawn a pendulum retraces its path, so that its record is bounded.
const HORIZON: u32 = 600 * TICK_RATE;

/// How much further round the upper rod of a [`Pendulum::twin_of`] starts.
const TWIN_DEGREES: f64 = 1.0;
/// About the most radians that a rod may turn in one step of the integration.
const MOST_TURN_A_STEP: f64 = 0.018;

pub const UPPER: Key = Key::number(
    "upper",
    1.5,
    (0.5, 8.0),
    "The upper rod's length, in tiles.",
);
pub const LOWER: Key = Key::number(
    "lower",
    1.5,
    (0.5, 8.0),
    "The lower rod's length, in tiles.",
);
pub const UPPER_ANGLE: Key = Key::number(
    "upper_angle",
    120.0,
    (-360.0, 360.0),
    "Where the upper rod starts, in degrees anticlockwise from straight down.",
);
pub const LOWER_ANGLE: Key = Key::number(
    "lower_angle",
    150.0,
    (-360.0, 360.0),
    "The same for the lower rod.",
);
const GRAVITY: Key = Key::number(
    "gravity",
    6.0,
    (0.5, 40.0),
    "Its own gravity, in tiles/s². Less is slower, and easier to read.",
);
const RADIUS: Key = Key::number(
    "radius",
    0.35,
    (0.1, 2.0),
    "The deadly tip's radius, in tiles.",
);

pub const PIECE: Description = Description {
    name: "pendulum",
    placing: Placing::Points(&["at"]),
    keys: &[UPPER, LOWER, UPPER_ANGLE, LOWER_ANGLE, GRAVITY, RADIUS],
    purpose: Purpose::Machine,
    extent: |piece| no_extent(piece).padded(piece.number(&UPPER) + piece.number(&LOWER)),
};

/// The two rods' angles, then their rates of turn.
type Swing = Vector4<f64>;

#[derive(Clone)]
pub struct Pendulum {
    pub pivot: Point,
    pub radius: f64,
    rods: Rods,
    /// Chaos has no formula, so the path is integrated once, as far as it is asked for, and kept.
    record: Arc<RwLock<Record>>,
}

#[derive(Clone, Copy)]
struct Rods {
    upper: f64,
    lower: f64,
    gravity: f64,
}

struct Record {
    /// The elbow and the tip at each tick, from the pivot.
    joints: Vec<[[f32; 2]; 2]>,
    next: Swing,
}

impl Rods {
    /// Lagrange's equations for the double pendulum.
    fn rate(&self, swing: Swing) -> Swing {
        let [a, b, a_rate, b_rate] = swing.into();
        let (sin, cos) = libm::sincos(a - b);
        let pull_a = -self.lower * b_rate * b_rate * sin - 2.0 * self.gravity * libm::sin(a);
        let pull_b = self.upper * a_rate * a_rate * sin - self.gravity * libm::sin(b);
        let inertia = 2.0 - cos * cos;
        Swing::new(
            a_rate,
            b_rate,
            (pull_a - cos * pull_b) / (inertia * self.upper),
            (2.0 * pull_b - cos * pull_a) / (inertia * self.lower),
        )
    }

    /// How many Runge-Kutta steps a tick needs, judged by how fast the shorter rod could turn.
    fn steps(&self) -> u32 {
        let top_speed = (self.gravity * (2.0 * self.upper + self.lower)).sqrt();
        (top_speed / self.upper.min(self.lower) * DT / MOST_TURN_A_STEP).ceil() as u32
    }

    fn advance(&self, swing: Swing) -> Swing {
        integrate(swing, DT, self.steps(), |swing| self.rate(swing))
    }

    fn joints(&self, swing: &Swing) -> [Vector; 2] {
        let rod = |angle: f64, length: f64| vector(libm::sin(angle), -libm::cos(angle)) * length;
        let elbow = rod(swing[0], self.upper);
        [elbow, elbow + rod(swing[1], self.lower)]
    }
}

impl Machine for Pendulum {
    fn new(piece: &Piece) -> Self {
        let [a, b] = [UPPER_ANGLE, LOWER_ANGLE].map(|key| piece.number(&key).to_radians());
        // Reserved now so that no tick allocates. The memory is not touched until it is used.
        let joints = Vec::with_capacity(HORIZON as usize + 1);
        Self {
            pivot: piece.points[0],
            radius: piece.number(&RADIUS),
            rods: Rods {
                upper: piece.number(&UPPER),
                lower: piece.number(&LOWER),
                gravity: piece.number(&GRAVITY),
            },
            record: Arc::new(RwLock::new(Record {
                joints,
                next: Swing::new(a, b, 0.0, 0.0),
            })),
        }
    }

    fn range(&self) -> Bounds {
        Bounds::around(
            self.pivot,
            Vector::repeat(self.rods.upper + self.rods.lower + self.radius),
        )
    }

    fn footholds(&self) -> Vec<Foothold> {
        Vec::new()
    }

    fn timetable(&self) -> Option<&dyn Timetable> {
        Some(self)
    }
}

impl Timetable for Pendulum {
    fn period(&self) -> Option<f64> {
        None
    }

    fn meets(&self, step: Step, hurt_radii: Vector) -> bool {
        self.strikes(step, hurt_radii).is_some()
    }

    fn work_per_tick(&self) -> u64 {
        u64::from(self.rods.steps()) * TICK_WORK
    }
}

impl Pendulum {
    /// The same pendulum, started at a slightly different angle, to show how soon the two diverge.
    pub fn twin_of(piece: &Piece) -> Self {
        let angle = piece.number(&UPPER_ANGLE) + TWIN_DEGREES;
        Self::new(&piece.clone().with(&UPPER_ANGLE, Value::Number(angle)))
    }

    /// The elbow and the tip, `tick` ticks after a respawn.
    pub fn joints_at(&self, tick: u32) -> [Point; 2] {
        let lap = tick % (2 * HORIZON);
        let index = lap.min(2 * HORIZON - lap) as usize;
        let known = self
            .record
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .joints
            .get(index)
            .copied();
        let joints = known.unwrap_or_else(|| {
            let mut record = self.record.write().unwrap_or_else(PoisonError::into_inner);
            while record.joints.len() <= index {
                let joints = self
                    .rods
                    .joints(&record.next)
                    .map(|joint| joint.cast().into());
                record.joints.push(joints);
                record.next = self.rods.advance(record.next);
            }
            record.joints[index]
        });
        joints.map(|[x, y]| self.pivot + vector(f64::from(x), f64::from(y)))
    }

    pub fn tip_at(&self, tick: u32) -> Point {
        self.joints_at(tick)[1]
    }

    /// The share of `step` after which the tip touches the body, by one sweep of the body relative
    /// to the tip.
    pub fn strikes(&self, step: Step, radii: Vector) -> Option<f64> {
        let (from, to) = (centre_of(step.from), centre_of(step.to));
        let [before, now] =
            [step.clock, step.clock.saturating_add(1)].map(|tick| self.tip_at(tick));
        let sensor = Sensor {
            centre: from,
            motion: (to - from) - (now - before),
            radii,
        };
        sensor.touches_disc(before, self.radius)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::piece::Kind;

    fn starting_at(degrees: f64) -> Pendulum {
        let piece = Piece::new(Kind::Pendulum, vec![Point::origin()]);
        Pendulum::new(&piece.with(&UPPER_ANGLE, Value::Number(degrees)))
    }

    /// Kinetic and potential energy, with none when it hangs still.
    fn energy(rods: &Rods, swing: &Swing) -> f64 {
        let [a, b, a_rate, b_rate] = (*swing).into();
        let elbow = vector(a.cos(), a.sin()) * rods.upper * a_rate;
        let tip = elbow + vector(b.cos(), b.sin()) * rods.lower * b_rate;
        let raised = 2.0 * rods.upper * (1.0 - a.cos()) + rods.lower * (1.0 - b.cos());
        (elbow.norm_squared() + tip.norm_squared()) / 2.0 + rods.gravity * raised
    }

    #[test]
    fn energy_drifts_under_one_percent_in_ten_minutes() {
        for (upper, lower, gravity) in [
            (1.5, 1.5, 6.0),
            (0.5, 0.5, 40.0),
            (8.0, 0.5, 40.0),
            (0.5, 8.0, 40.0),
        ] {
            let rods = Rods {
                upper,
                lower,
                gravity,
            };
            let start = Swing::new(3.0, 3.1, 0.0, 0.0);
            let end = (0..HORIZON).fold(start, |swing, _| rods.advance(swing));
            let drift = energy(&rods, &end) / energy(&rods, &start) - 1.0;
            assert!(drift.abs() < 0.01, "{upper}, {lower}, {gravity}: {drift}");
        }
    }

    #[test]
    fn starts_a_millionth_apart_diverge() {
        let (a, b) = (starting_at(120.0), starting_at(120.000_001));
        let apart = |tick| (a.tip_at(tick) - b.tip_at(tick)).norm();
        assert!(apart(60) < 1e-4);
        assert!((0..3600).any(|tick| apart(tick) > 2.0));
    }

    #[test]
    fn the_same_start_gives_the_same_bits_in_whatever_order_it_is_asked() {
        let (forward, backward) = (starting_at(120.0), starting_at(120.0));
        let mut asked_backward: Vec<_> =
            (0..2000).rev().map(|tick| backward.tip_at(tick)).collect();
        asked_backward.reverse();
        assert_eq!(
            (0..2000)
                .map(|tick| forward.tip_at(tick))
                .collect::<Vec<_>>(),
            asked_backward
        );
    }

    #[test]
    fn past_its_horizon_it_retraces_its_path() {
        let pendulum = starting_at(120.0);
        assert_eq!(pendulum.tip_at(HORIZON + 7), pendulum.tip_at(HORIZON - 7));
    }
}
