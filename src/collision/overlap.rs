//! Getting out of what the body overlaps: a platform that has moved in, or a start set too low.

use arrayvec::ArrayVec;
use parry2d::query::PointQuery;
use parry2d::shape::Segment;

use super::{
    Body, EXTENT, EdgeKind, HAIR, Obstacles, REACH, centre_of, to_parry, to_round, to_world,
};
use crate::geometry::{Bounds, Vector, vector};

/// The longest push in one round, in radii: too short to carry the centre across any edge.
const LONGEST_PUSH: f64 = 0.3;
const MOST_ROUNDS: usize = 32;
/// Shallower overlaps, in radii, are rounding.
const TOLERANCE: f64 = 4.0 * HAIR;

/// A demand that a push should go at least `depth` along `normal`, in round space.
#[derive(Clone, Copy)]
struct Plane {
    normal: Vector,
    depth: f64,
}

type Planes = ArrayVec<Plane, 12>;

impl<W: Obstacles> Body<'_, W> {
    /// Pushes the body clear by the shortest way. If there is no room, it stays put and says so.
    pub fn squeeze_out(&mut self) -> bool {
        let start = self.mark();
        for _ in 0..MOST_ROUNDS {
            let planes = self.planes();
            if planes.iter().all(|plane| plane.depth <= TOLERANCE) {
                return true;
            }
            let Some(push) = shortest_push(&planes) else {
                break;
            };
            self.shift(to_world(push.cap_magnitude(LONGEST_PUSH)));
        }
        self.go_back(start);
        false
    }

    /// The deepest of the faces and corners that the body is in, or could be pushed into.
    fn planes(&self) -> Planes {
        let centre = centre_of(self.feet);
        let mut planes = Planes::new();
        self.world.each_edge(
            &Bounds::around(centre, EXTENT * (1.0 + LONGEST_PUSH)),
            |edge, _| {
                let (from, along) = (to_round(edge.from - centre), to_round(edge.to - edge.from));
                let share = -from.dot(&along) / along.norm_squared();
                let faces_body = (0.0..=1.0).contains(&share) && from.dot(&edge.normal) < 0.0;
                let corner_faces_body = edge
                    .corner
                    .is_some_and(|corner| share < 0.0 && corner.normal_before.perp(&-from) > 0.0);
                if edge.kind == EdgeKind::Lip || !(faces_body || corner_faces_body) {
                    return;
                }
                // Cut to a short piece about the nearest point, which f32 holds well.
                let nearest = from + along * share.max(0.0);
                let piece = Segment::new(to_parry(nearest), to_parry(nearest + along.normalize()));
                let found = piece
                    .project_local_point(parry2d::math::Vector::ZERO, false)
                    .point;
                let away = -vector(f64::from(found.x), f64::from(found.y));
                let normal = if faces_body {
                    edge.normal
                } else {
                    away.try_normalize(0.0).unwrap_or(edge.normal)
                };
                let plane = Plane {
                    normal,
                    depth: REACH - away.norm(),
                };
                // A one-way floor bears a push from above, but has no hold on a body that is in it.
                if plane.depth > -LONGEST_PUSH
                    && (edge.kind == EdgeKind::Solid || plane.depth <= TOLERANCE)
                    && planes.try_push(plane).is_err()
                    && let Some(shallowest) =
                        planes.iter_mut().min_by(|a, b| a.depth.total_cmp(&b.depth))
                    && shallowest.depth < plane.depth
                {
                    *shallowest = plane;
                }
            },
        );
        planes
    }
}

/// The shortest push that meets every demand. It lies on one plane, or where two cross.
fn shortest_push(planes: &[Plane]) -> Option<Vector> {
    let singles = planes.iter().map(|plane| plane.normal * plane.depth);
    let pairs = planes.iter().enumerate().flat_map(|(i, a)| {
        planes[..i].iter().filter_map(move |b| {
            let sine = a.normal.perp(&b.normal);
            let x = a.depth * b.normal.y - b.depth * a.normal.y;
            let y = b.depth * a.normal.x - a.depth * b.normal.x;
            (sine.abs() > 1e-4).then(|| vector(x, y) / sine)
        })
    });
    singles
        .chain(pairs)
        .filter(|push| {
            planes
                .iter()
                .all(|plane| push.dot(&plane.normal) >= plane.depth - HAIR)
        })
        .min_by(|a, b| a.norm_squared().total_cmp(&b.norm_squared()))
}
