//! Edges, and the ellipse that is swept against them. Only this folder names parry2d.
//!
//! The body's position is always that of its *feet*, the lowest point of the ellipse and its skin.
//! Casts are made in *round space* (Fauerby's "ellipsoid space"): the world divided by the body's
//! radii, where it is a unit circle.
//!
//! From the bottom up: `circle` asks parry2d, `cast` finds a sweep's first hit, `body` slides along
//! what it hits, and `walk`, `nudge` and `overlap` build the body's moves from that.

mod body;
mod cast;
mod chunks;
mod circle;
mod edge;
mod join;
mod nudge;
mod overlap;
mod spatial_index;
mod terrain;
mod touch;
mod walk;

pub use body::{Body, Obstacles, Path, Stop, Waypoint};
pub use cast::{Hit, Owner, Surface, Sweep};
pub use chunks::Shapes;
pub use edge::{Edge, EdgeKind};
pub use join::join;
pub use spatial_index::SpatialIndex;
pub use terrain::Terrain;
pub use touch::Sensor;
pub use walk::Footing;

use crate::geometry::{Point, Vector, vector};

const HALF_WIDTH: f64 = 0.35;
const HALF_HEIGHT: f64 = 0.45;
/// The radii of the body's ellipse, in tiles.
pub const RADII: Vector = vector(HALF_WIDTH, HALF_HEIGHT);
/// The gap that the body keeps from everything, in radii. A cast that started in exact contact
/// could miss.
const SKIN: f64 = 0.001;
/// The body's radius in round space, skin and all.
const ROUND_RADIUS: f64 = 1.0 + SKIN;
/// The body's half width and half height, skin and all.
pub const EXTENT: Vector = vector(HALF_WIDTH * ROUND_RADIUS, HALF_HEIGHT * ROUND_RADIUS);
/// The tallest step that the body walks up and down.
pub const STEP_HEIGHT: f64 = 0.5;
/// How far past a ledge the body's centre is held level.
pub const LEDGE_GRIP: f64 = 0.25;
/// The cosine of 50°, the steepest ground, less a little so that a face typed as 50° counts.
const LEAST_GROUND_NORMAL: f64 = 0.6423;
/// The gradient of the steepest ground.
pub const STEEPEST_GROUND: f64 = 1.2;
/// Lengths closer than this are the same length.
pub const EPSILON: f64 = 1e-6;

/// Whether a floor that runs in the direction `along` is gentle enough to be ground.
pub fn is_walkable(along: Vector) -> bool {
    along.x.abs() >= LEAST_GROUND_NORMAL * along.norm()
}

pub fn centre_of(feet: Point) -> Point {
    feet + vector(0.0, EXTENT.y)
}

fn to_round(world: Vector) -> Vector {
    vector(world.x * (1.0 / HALF_WIDTH), world.y * (1.0 / HALF_HEIGHT))
}

fn to_world(round: Vector) -> Vector {
    round.component_mul(&RADII)
}

fn to_parry(ours: Vector) -> parry2d_f64::math::Vector {
    parry2d_f64::math::Vector::new(ours.x, ours.y)
}

fn from_parry(theirs: parry2d_f64::math::Vector) -> Vector {
    vector(theirs.x, theirs.y)
}
