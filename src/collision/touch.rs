//! Sweeps against things that are touched but stop nothing: hazards, stars and flags.

use parry2d::math::Pose;
use parry2d::query::details::cast_shapes_ball_ball;
use parry2d::query::{ShapeCastOptions, cast_shapes};
use parry2d::shape::{Ball, Cuboid, Shape, Triangle};

use super::to_parry;
use crate::geometry::{Bounds, Point, Vector};

/// An ellipse moving in a straight line. Its queries give the share of the way at first touch.
pub struct Sensor {
    pub centre: Point,
    pub motion: Vector,
    pub radii: Vector,
}

impl Sensor {
    pub fn touches_box(&self, target: &Bounds) -> Option<f64> {
        let (enter, leave) = target.grown(self.radii).passage(self.centre, self.motion)?;
        let round = |offset: Vector| to_parry(offset.component_div(&self.radii));
        // Only the part of the box within reach is cast against, however large it is.
        let from = self.centre + self.motion * enter;
        let to = self.centre + self.motion * leave;
        let reach = Bounds::between(from, to).grown(self.radii * 2.0);
        let part = Bounds {
            min: target.min.sup(&reach.min),
            max: target.max.inf(&reach.max),
        };
        let cuboid = Cuboid::new(round(part.size() / 2.0));
        Some(enter + (leave - enter) * self.cast(from - part.centre(), to - from, &cuboid)?)
    }

    pub fn touches_triangle(&self, corners: &[Point; 3]) -> Option<f64> {
        let (enter, leave) = Bounds::of(*corners)
            .grown(self.radii)
            .passage(self.centre, self.motion)?;
        let from = self.centre + self.motion * enter;
        let [a, b, c] = corners.map(|at| to_parry((at - from).component_div(&self.radii)));
        let share = self.cast(
            Vector::zeros(),
            self.motion * (leave - enter),
            &Triangle::new(a, b, c),
        )?;
        Some(enter + (leave - enter) * share)
    }

    /// Against a `target` in round space, from that offset.
    fn cast(&self, from: Vector, motion: Vector, target: &dyn Shape) -> Option<f64> {
        let round = |offset: Vector| to_parry(offset.component_div(&self.radii));
        let (ball, start) = (Ball::new(1.0), Pose::from_translation(round(from)));
        // A cast of no length finds nothing, even in overlap.
        if parry2d::query::intersection_test(&start, &ball, &Pose::IDENTITY, target)
            .ok()?
            .intersecting
        {
            return Some(0.0);
        }
        let still = parry2d::math::Vector::ZERO;
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let hit = cast_shapes(
            &start,
            round(motion),
            &ball,
            &Pose::IDENTITY,
            still,
            target,
            options,
        );
        Some(f64::from(hit.ok()??.time_of_impact))
    }

    pub fn touches_disc(&self, centre: Point, radius: f64) -> Option<f64> {
        let radii = self.radii.add_scalar(radius);
        let (enter, leave) = Bounds::around(centre, radii).passage(self.centre, self.motion)?;
        let round = |offset: Vector| to_parry(offset.component_div(&radii));
        let hit = cast_shapes_ball_ball(
            &Pose::from_translation(round(self.centre + self.motion * enter - centre)),
            round(self.motion * (leave - enter)),
            &Ball::new(0.0),
            &Ball::new(1.0),
            ShapeCastOptions::with_max_time_of_impact(1.0),
        )?;
        Some(enter + (leave - enter) * f64::from(hit.time_of_impact))
    }
}
