//! parry2d's shape casts for a moving circle. Every sweep in the game ends in one of these two.
//!
//! A face is cast against as a half-plane, and a corner as a ball of no size. parry2d solves both
//! in closed form. Its cast against a whole segment or box is an iterative search (GJK), which is
//! slower and can give up on a path that does hit.

use parry2d_f64::math::Pose;
use parry2d_f64::query::details::{cast_shapes_ball_ball, cast_shapes_halfspace_support_map};
use parry2d_f64::query::{ShapeCastHit, ShapeCastOptions};
use parry2d_f64::shape::{Ball, HalfSpace};

use super::{from_parry, to_parry};
use crate::geometry::Vector;

/// Faces are taken to be this much longer, so that rounding opens no gap between two.
const FACE_OVERLAP: f64 = 1e-5;

/// A circle that starts at the origin and moves in a straight line.
#[derive(Clone, Copy)]
pub struct MovingCircle {
    pub radius: f64,
    pub motion: Vector,
}

/// One side of a shape. It can be hit only from the front.
#[derive(Clone, Copy)]
pub struct Face {
    pub from: Vector,
    /// From its start to its end.
    pub along: Vector,
    /// Of length 1, pointing out of the shape.
    pub normal: Vector,
}

/// parry2d's answer.
#[derive(Clone, Copy)]
pub struct Impact {
    /// The share of the motion that is free. It is 0 for a circle that starts in overlap.
    pub time: f64,
    pub normal: Vector,
    /// Where the circle touches, measured from the face's start or from the corner.
    pub contact: Vector,
}

impl From<ShapeCastHit> for Impact {
    fn from(hit: ShapeCastHit) -> Self {
        Self {
            time: hit.time_of_impact,
            normal: from_parry(hit.normal1),
            contact: from_parry(hit.witness1),
        }
    }
}

impl Face {
    /// How far in front of the face's line the circle's centre starts.
    pub fn distance_to_origin(&self) -> f64 {
        -self.from.dot(&self.normal)
    }

    /// Whether a point, measured from the face's start, is level with some part of the face.
    pub fn spans(&self, offset: Vector) -> bool {
        let reached = offset.dot(&self.along);
        let overlap = FACE_OVERLAP * self.along.abs().sum();
        (-overlap..=self.along.norm_squared() + overlap).contains(&reached)
    }
}

impl MovingCircle {
    /// Casts against the endless line that `face` lies on.
    #[inline]
    pub fn cast_at_line(&self, face: &Face) -> Option<Impact> {
        let hit = cast_shapes_halfspace_support_map(
            &Pose::from_translation(to_parry(-face.from)),
            to_parry(self.motion),
            &HalfSpace::new(to_parry(face.normal)),
            &Ball::new(self.radius),
            ShapeCastOptions::with_max_time_of_impact(1.0),
        );
        hit.map(Impact::from)
    }

    #[inline]
    pub fn cast_at_point(&self, point: Vector) -> Option<Impact> {
        let hit = cast_shapes_ball_ball(
            &Pose::from_translation(to_parry(-point)),
            to_parry(self.motion),
            &Ball::new(0.0),
            &Ball::new(self.radius),
            ShapeCastOptions::with_max_time_of_impact(1.0),
        );
        hit.map(Impact::from)
    }
}
