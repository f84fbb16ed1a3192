//! How the hero looks at one instant.

use nalgebra::SVector;

use crate::geometry::{Point, vector};

pub const SCARF_POINTS: usize = 6;
/// The distance between two of the scarf's points, in tiles.
pub const SCARF_LINK: f64 = 0.14;
/// The height of the scarf's knot above the feet.
pub const NECK: f64 = 0.42;

/// Stretch, lean, bob, the two feet and the two arms, as `assets/clips.toml` describes them.
pub type Pose = SVector<f64, 9>;

pub const AT_REST: [f64; 9] = [1.0, 0.0, 0.0, 0.13, 0.0, -0.13, 0.0, 28.0, -28.0];

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(
    not(feature = "window"),
    expect(dead_code, reason = "in an SVG the hero only stands")
)]
pub enum Expression {
    Calm,
    Blinking,
    Eager,
    Happy,
    Struck,
}

#[derive(Clone, Copy)]
pub struct Figure {
    pub feet: Point,
    pub pose: Pose,
    /// From -1 for left to 1 for right; in between while it turns.
    pub facing: f64,
    /// Radians anticlockwise, about its middle, as when it hangs from a rope.
    pub tilt: f64,
    pub expression: Expression,
    /// Its scale: 1 normally, and 0 while it is dead.
    pub size: f64,
    /// How far its glider is open, from 0 to 1.
    pub canopy: f64,
    pub scarf: [Point; SCARF_POINTS],
}

impl Figure {
    pub fn standing(feet: Point, facing: f64) -> Self {
        let knot = feet + vector(-0.26 * facing, NECK);
        let scarf = std::array::from_fn(|index| {
            knot + vector(-facing * 0.9, -0.4) * SCARF_LINK * index as f64
        });
        Self {
            feet,
            pose: AT_REST.into(),
            facing,
            tilt: 0.0,
            expression: Expression::Calm,
            size: 1.0,
            canopy: 0.0,
            scarf,
        }
    }
}
