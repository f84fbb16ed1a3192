//! The things in a level that move: their keys, and the laws that they move by.

pub mod pendulum;
pub mod platform;
pub mod rope;
pub mod spring;

pub use pendulum::Pendulum;
pub use platform::Platform;
pub use rope::Rope;
pub use spring::Spring;

use nalgebra::SVector;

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
