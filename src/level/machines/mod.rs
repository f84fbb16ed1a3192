//! The pieces that act on the body, other than ground and hazards: their keys, and how they move.

pub mod eraser;
pub mod field;
pub mod pen;
pub mod pendulum;
pub mod platform;
pub mod rope;
pub mod spring;
pub mod track;

pub use eraser::{Chase, Eraser};
pub use field::Field;
pub use pen::Pen;
pub use pendulum::Pendulum;
pub use platform::Platform;
pub use rope::Rope;
pub use spring::Spring;

use nalgebra::SVector;

use super::piece::Piece;
use crate::collision::{EXTENT, centre_of};
use crate::geometry::{Bounds, Point, Vector};

/// What the level and the route search need from every machine. No method has a default, so that
/// each is considered for a new machine.
pub trait Machine {
    fn new(piece: &Piece) -> Self
    where
        Self: Sized;

    /// A box round everywhere that it goes.
    fn range(&self) -> Bounds;

    /// Where it can hold the body, for the search's estimate of which places lead to which.
    fn footholds(&self) -> Vec<Foothold>;

    /// `None` unless it moves by the clock.
    fn timetable(&self) -> Option<&dyn Timetable>;
}

/// A line from which the body can gain height, by a jump or by being lifted. The search steers by
/// these, and looks for traps along them.
pub struct Foothold {
    pub ends: [Point; 2],
    /// About how many tiles higher a jump goes from here than from the ground. The search counts
    /// up to 4.
    pub boost: f64,
}

/// A body's move during one tick.
#[derive(Clone, Copy)]
pub struct Step {
    /// The machines' time when the tick begins.
    pub clock: u32,
    pub chase: Chase,
    pub from: Point,
    pub to: Point,
}

impl Step {
    pub fn later(self, delay: u32) -> Self {
        Self {
            clock: self.clock.saturating_add(delay),
            ..self
        }
    }

    /// All that the body covers on the way.
    pub fn area(&self) -> Bounds {
        Bounds::between(centre_of(self.from), centre_of(self.to))
            .grown(EXTENT)
            .padded(0.05)
    }
}

/// A machine that moves by the clock, as the search sees it when choosing a time to pass.
pub trait Timetable: Sync {
    /// The ticks after which it repeats itself, if it does.
    fn period(&self) -> Option<f64>;

    /// Whether it would touch a body that made `step`. A hazard is tested against an ellipse of
    /// `hurt_radii`. It may say yes for a near miss, but never no for a touch.
    fn meets(&self, step: Step, hurt_radii: Vector) -> bool;

    /// The work of simulating it for one more tick. It is 0 if a formula gives its position.
    fn work_per_tick(&self) -> u64;
}

/// Advances `state` by `span` seconds in `steps` steps of the classical Runge-Kutta method.
fn integrate<const N: usize>(
    mut state: SVector<f64, N>,
    span: f64,
    steps: u32,
    rate: impl Fn(SVector<f64, N>) -> SVector<f64, N>,
) -> SVector<f64, N> {
    let h = span / f64::from(steps);
    for _ in 0..steps {
        let k1 = rate(state);
        let k2 = rate(state + k1 * (h / 2.0));
        let k3 = rate(state + k2 * (h / 2.0));
        let k4 = rate(state + k3 * h);
        state += (k1 + (k2 + k3) * 2.0 + k4) * (h / 6.0);
    }
    state
}
