//! Depenetration: pushing the body out of a platform that has moved into it, or out of the ground
//! when it starts too low.

use arrayvec::ArrayVec;
use parry2d_f64::query::PointQuery;
use parry2d_f64::shape::Segment;

use super::cast::Purpose;
use super::{
    Body, EPSILON, EXTENT, Edge, EdgeKind, LEDGE_GRIP, Obstacles, Owner, ROUND_RADIUS, Sweep,
    centre_of, from_parry, to_parry, to_world,
};
use crate::geometry::{Bounds, Point, Vector, vector};

/// The longest single push, in radii. A corner is treated as its tangent plane, which is a good
/// approximation only nearby.
const LONGEST_PUSH: f64 = 0.3;
const MOST_PUSHES: usize = 32;
/// Shallower overlaps, in radii, are rounding.
const TOLERANCE: f64 = 4.0 * EPSILON;
/// Two planes whose angle has a smaller sine than this count as parallel.
const LEAST_SINE: f64 = 1e-4;

/// A constraint: the push must go at least `depth` along `normal`, in round space.
#[derive(Clone, Copy)]
struct Plane {
    normal: Vector,
    depth: f64,
}

type Planes = ArrayVec<Plane, 12>;

impl<W: Obstacles> Body<'_, W> {
    /// Pushes the body clear by the shortest way. If there is no room, it stays put and returns
    /// false.
    pub fn depenetrate(&mut self) -> bool {
        self.depenetrate_onto_floors(|_| false)
    }

    /// Like [`Self::depenetrate`], but also lifts the body back onto any one-way floor whose owner
    /// `was_under_feet` before it moved.
    pub fn depenetrate_onto_floors(&mut self, was_under_feet: impl Fn(Owner) -> bool) -> bool {
        let start = self.save_point();
        for _ in 0..MOST_PUSHES {
            let planes = self.planes(&was_under_feet);
            if planes.iter().all(|plane| plane.depth <= 0.0) {
                return true;
            }
            let Some(push) = shortest_push(&planes) else {
                break;
            };
            // The push is swept. What it runs into is one more plane in the next round.
            let push = to_world(push.cap_magnitude(LONGEST_PUSH));
            let sweep = Sweep {
                purpose: Purpose::PushOut,
                ..Sweep::new(self.feet, push)
            };
            let hit = sweep.first_hit(&self.world);
            self.shift(push * hit.map_or(1.0, |hit| hit.time));
        }
        self.restore(start);
        false
    }

    /// The deepest of the faces and corners that the body is in or is touching.
    fn planes(&self, was_under_feet: impl Fn(Owner) -> bool) -> Planes {
        let centre = centre_of(self.feet);
        let area = Bounds::around(centre, EXTENT).padded(TOLERANCE);
        let mut planes = Planes::new();
        self.world.each_edge(&area, |edge, owner| {
            let Some(mut plane) = Plane::of(edge, centre) else {
                return;
            };
            let is_in_it = plane.depth > TOLERANCE;
            let constrains = match edge.kind {
                EdgeKind::Solid => true,
                EdgeKind::OneWay => !is_in_it || was_under_feet(owner),
                // A lip lifts the body, but does not stop it from being pushed off the ledge.
                EdgeKind::Lip => {
                    let is_in_grip = (centre.x - edge.from.x).abs() <= LEDGE_GRIP;
                    is_in_it && is_in_grip && was_under_feet(owner)
                }
            };
            if !is_in_it {
                plane.depth = plane.depth.min(0.0);
            }
            if constrains && plane.depth > -TOLERANCE {
                keep_deepest(&mut planes, plane);
            }
        });
        planes
    }
}

impl Plane {
    /// `None` unless the edge's face or its corner is turned towards the body.
    fn of(edge: &Edge, centre: Point) -> Option<Self> {
        let face = edge.face_from(centre);
        let faces_body = face.spans(-face.from) && face.distance_to_origin() > 0.0;
        let corner_faces_body = edge.corner.is_some_and(|corner| {
            face.from.dot(&face.along) > 0.0 && corner.normal_before.perp(&-face.from) > 0.0
        });
        if !faces_body && !corner_faces_body {
            return None;
        }
        let segment = Segment::new(to_parry(face.from), to_parry(face.from + face.along));
        let nearest = segment.project_local_point(to_parry(Vector::zeros()), false);
        let away = -from_parry(nearest.point);
        let normal = if faces_body {
            edge.normal
        } else {
            away.try_normalize(0.0).unwrap_or(edge.normal)
        };
        let depth = ROUND_RADIUS - away.dot(&normal);
        Some(Self { normal, depth })
    }
}

/// Adds `plane`, in place of the shallowest if there is no room for it.
fn keep_deepest(planes: &mut Planes, plane: Plane) {
    if !planes.is_full() {
        planes.push(plane);
    } else if let Some(shallowest) = planes.iter_mut().min_by(|a, b| a.depth.total_cmp(&b.depth))
        && shallowest.depth < plane.depth
    {
        *shallowest = plane;
    }
}

/// The shortest push that satisfies every plane. In two dimensions it lies on one plane or where
/// two cross, so those are all the candidates.
fn shortest_push(planes: &[Plane]) -> Option<Vector> {
    let singles = planes.iter().map(|plane| plane.normal * plane.depth);
    let pairs = planes.iter().enumerate().flat_map(|(i, a)| {
        planes[..i].iter().filter_map(move |b| {
            let sine = a.normal.perp(&b.normal);
            let x = a.depth * b.normal.y - b.depth * a.normal.y;
            let y = b.depth * a.normal.x - a.depth * b.normal.x;
            (sine.abs() > LEAST_SINE).then(|| vector(x, y) / sine)
        })
    });
    singles
        .chain(pairs)
        .filter(|push| {
            planes
                .iter()
                .all(|plane| push.dot(&plane.normal) >= plane.depth - 1e-11)
        })
        .min_by(|a, b| a.norm_squared().total_cmp(&b.norm_squared()))
}
