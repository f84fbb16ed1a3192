//! The one thing that the body collides with: a directed edge, with the solid on its left.

use super::circle::Face;
use super::{EXTENT, LEAST_GROUND_NORMAL, LEDGE_GRIP, to_round};
use crate::geometry::{Bounds, Point, Vector, point, sides, vector};

/// Longer edges are cut, so that a slope's box does not cover half the level.
const LONGEST_EDGE: f64 = 16.0;
/// The legs of a one-way floor overlap by this many tiles, so that rounding opens no gap.
const LEG_OVERLAP: f64 = 1e-4;

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: Point,
    pub to: Point,
    pub kind: EdgeKind,
    /// The face's unit normal in round space.
    pub normal: Vector,
    /// The outer corner at `from`. Inner corners are out of the body's reach.
    pub(super) corner: Option<Corner>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EdgeKind {
    Solid,
    /// A floor that holds only what comes down on it.
    OneWay,
    /// An unseen one-way floor that juts from a ledge at `from`, and stands in for flat feet.
    Lip,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    /// The round-space normal of the face that leads into the corner.
    pub normal_before: Vector,
    /// Whether the faces to its right and to its left are ground.
    pub ground_right: bool,
    pub ground_left: bool,
}

/// The outward unit normal of a side that has the solid on its left.
pub(super) fn normal_of(along: Vector) -> Vector {
    vector(along.y, -along.x).normalize()
}

/// From the feet to where the body touches a face with that normal.
fn contact_offset(normal: Vector) -> Vector {
    vector(0.0, EXTENT.y) - normal.component_mul(&EXTENT)
}

fn is_ground(along: Vector) -> bool {
    normal_of(along).y >= LEAST_GROUND_NORMAL
}

impl Edge {
    pub(super) fn solid(from: Point, to: Point) -> Self {
        Self {
            from,
            to,
            kind: EdgeKind::Solid,
            normal: normal_of(to_round(to - from)),
            corner: None,
        }
    }

    /// A horizontal edge that faces up.
    fn level(kind: EdgeKind, from: Point, to_x: f64) -> Self {
        Self {
            from,
            to: point(to_x, from.y),
            kind,
            normal: vector(0.0, 1.0),
            corner: None,
        }
    }

    /// A one-way floor, which holds the body as far past its ends as a ledge does.
    pub fn one_way(left: Point, width: f64) -> Self {
        let right = point(left.x + width + LEDGE_GRIP, left.y);
        Self::level(EdgeKind::OneWay, right, left.x - LEDGE_GRIP)
    }

    /// A one-way floor that the feet follow through `points`, which may run either way.
    pub fn one_way_along(points: &[Point]) -> Vec<Self> {
        let mut points = points.to_vec();
        points.dedup();
        let beyond =
            |[end, inner]: [Point; 2]| end + vector(LEDGE_GRIP.copysign(end.x - inner.x), 0.0);
        if let [.., inner, end] = points[..] {
            points.push(beyond([end, inner]));
            points.insert(0, beyond([points[0], points[1]]));
        }
        let mut edges = Vec::new();
        for leg in points.windows(2).filter(|leg| leg[0].x != leg[1].x) {
            let along = (leg[1] - leg[0]).normalize();
            let ends = [leg[0] - along * LEG_OVERLAP, leg[1] + along * LEG_OVERLAP];
            let [left, right] = if along.x > 0.0 {
                ends
            } else {
                [ends[1], ends[0]]
            };
            let normal = normal_of(to_round(left - right));
            let pieces = ((right - left).norm() / LONGEST_EDGE).ceil();
            let at =
                |piece: usize| left.lerp(&right, piece as f64 / pieces) + contact_offset(normal);
            let edge = |piece| Self {
                from: at(piece + 1),
                to: at(piece),
                kind: EdgeKind::OneWay,
                normal,
                corner: None,
            };
            edges.extend((0..pieces as usize).map(edge));
        }
        edges
    }

    /// How high the feet are when they stand at `x` on this floor, or on its line.
    pub fn rest_height(&self, x: f64) -> f64 {
        if self.from.y == self.to.y {
            return self.from.y;
        }
        let from = self.from - contact_offset(self.normal);
        let along = self.to - self.from;
        from.y + (x - from.x) * along.y / along.x
    }

    /// The edges round an outline that has the solid on its left, and a lip for each ledge.
    pub fn around(outline: &[Point]) -> Vec<Self> {
        let mut edges = Vec::with_capacity(outline.len() + 2);
        let mut before = outline[0] - outline[outline.len() - 1];
        for [from, to] in sides(outline) {
            let along = to - from;
            // A left turn is an outer corner. It is a ledge if just one of its faces is ground.
            let corner = (before.perp(&along) >= 0.0).then(|| Corner {
                normal_before: normal_of(to_round(before)),
                ground_right: is_ground(before),
                ground_left: is_ground(along),
            });
            if let Some(ledge) = corner.filter(|corner| corner.ground_left != corner.ground_right) {
                let outward = if ledge.ground_left {
                    EXTENT.x
                } else {
                    -EXTENT.x
                };
                edges.push(Self::level(EdgeKind::Lip, from, from.x + outward));
            }
            let whole = Self::solid(from, to);
            let pieces = (along.norm() / LONGEST_EDGE).ceil();
            edges.extend((0..pieces as usize).map(|piece| Self {
                from: from + along * (piece as f64 / pieces),
                to: from + along * ((piece + 1) as f64 / pieces),
                corner: corner.filter(|_| piece == 0),
                ..whole
            }));
            before = along;
        }
        edges
    }

    pub fn moved(&self, by: Vector) -> Self {
        Self {
            from: self.from + by,
            to: self.to + by,
            ..*self
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::between(self.from, self.to)
    }

    /// Its face in round space, with `centre` as the origin.
    pub(super) fn face_from(&self, centre: Point) -> Face {
        Face {
            from: to_round(self.from - centre),
            along: to_round(self.to - self.from),
            normal: self.normal,
        }
    }

    /// Which way a lip juts: 1 to the right, -1 to the left.
    pub(super) fn outward(&self) -> f64 {
        (self.to.x - self.from.x).signum()
    }
}
