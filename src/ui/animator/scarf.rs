//! The hero's scarf: a short Verlet chain in a breeze.

use super::clips::{BOB, STRETCH};
use crate::geometry::{Point, vector};
use crate::sketch::pose::{Figure, NECK, SCARF_LINK, SCARF_POINTS};

/// How far behind the hero's middle the knot is.
const KNOT_BACK_TILES: f64 = 0.24;
/// The share of its velocity that a point keeps from one tick to the next.
const VELOCITY_KEPT: f64 = 0.62;
/// Accelerations, in tiles a tick squared: backwards, downwards, and up and down in a wave.
const BREEZE: f64 = 0.016;
const GRAVITY: f64 = 0.008;
const FLUTTER: f64 = 0.012;
/// How fast that wave swings, and how far each point lags behind the one before.
const FLUTTER_RADIANS_PER_SECOND: f64 = 11.0;
const FLUTTER_RADIANS_PER_LINK: f64 = 1.1;

/// Moves the figure's scarf on by a tick. `older` is where its points were a tick before they were
/// where they are, which gives their velocity.
pub fn trail_scarf(figure: &mut Figure, older: &[Point; SCARF_POINTS], seconds: f64) {
    let knot_height = NECK * figure.pose[STRETCH] + figure.pose[BOB];
    let scarf = &mut figure.scarf;
    scarf[0] = figure.feet + vector(-KNOT_BACK_TILES * figure.facing, knot_height);
    for index in 1..SCARF_POINTS {
        let phase = seconds * FLUTTER_RADIANS_PER_SECOND - index as f64 * FLUTTER_RADIANS_PER_LINK;
        let acceleration = vector(-BREEZE * figure.facing, phase.sin() * FLUTTER - GRAVITY);
        let velocity = (scarf[index] - older[index]) * VELOCITY_KEPT;
        let unconstrained = scarf[index] + velocity + acceleration;
        let direction = (unconstrained - scarf[index - 1])
            .try_normalize(1e-9)
            .unwrap_or(vector(0.0, -1.0));
        scarf[index] = scarf[index - 1] + direction * SCARF_LINK;
    }
}
