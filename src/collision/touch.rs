//! Sweeps against things that are touched but stop nothing: hazards, stars and flags.

use super::circle::{Face, MovingCircle};
use super::edge::normal_of;
use crate::geometry::{Bounds, Point, Vector, encloses, sides, signed_area};

/// An ellipse moving in a straight line. Its queries give the share of the way at first touch.
pub struct Sensor {
    pub centre: Point,
    pub motion: Vector,
    pub radii: Vector,
}

impl Sensor {
    pub fn touches_box(&self, target: &Bounds) -> Option<f64> {
        self.touches_polygon(&target.corners())
    }

    /// The corners may run either way round.
    pub fn touches_polygon(&self, corners: &[Point]) -> Option<f64> {
        let way = Bounds::between(self.centre, self.centre + self.motion).grown(self.radii);
        if !way.overlaps(&Bounds::of(corners.iter().copied())) {
            return None;
        }
        if encloses(corners, self.centre) {
            return Some(0.0);
        }
        let to_round = |offset: Vector| offset.component_div(&self.radii);
        let circle = MovingCircle {
            radius: 1.0,
            motion: to_round(self.motion),
        };
        let winding = signed_area(corners).signum();
        let mut first: Option<f64> = None;
        for [from, to] in sides(corners) {
            let along = to_round(to - from);
            let face = Face {
                from: to_round(from - self.centre),
                along,
                normal: normal_of(along) * winding,
            };
            let on_face = circle
                .cast_at_line(&face)
                .filter(|impact| face.distance_to_origin() >= 0.0 && face.spans(impact.contact));
            let on_corner = circle.cast_at_point(face.from);
            for impact in [on_face, on_corner].into_iter().flatten() {
                first = Some(first.map_or(impact.time, |time| time.min(impact.time)));
            }
        }
        first
    }

    pub fn touches_disc(&self, centre: Point, radius: f64) -> Option<f64> {
        let radii = self.radii.add_scalar(radius);
        let circle = MovingCircle {
            radius: 1.0,
            motion: self.motion.component_div(&radii),
        };
        let impact = circle.cast_at_point((centre - self.centre).component_div(&radii))?;
        Some(impact.time)
    }
}
