//! One straight sweep of the body, and the first thing that it meets.
//!
//! When the body hits an edge, and with what normal, is parry2d's answer (see `circle.rs`). This
//! file chooses the edges to ask about, and says what each hit means to the game.

use super::circle::{Face, Impact, MovingCircle};
use super::edge::Corner;
use super::{
    EPSILON, EXTENT, Edge, EdgeKind, LEAST_GROUND_NORMAL, LEDGE_GRIP, Obstacles, RADII,
    ROUND_RADIUS, centre_of, to_round, to_world,
};
use crate::geometry::{Bounds, Point, Vector, vector};

/// A path that dips no deeper than this into the skin, in radii, only grazes. So flush joints
/// between separate bodies, such as a platform and a floor, cannot be felt.
const GRAZE: f64 = 5e-7;
/// A one-way floor still holds a body that starts this far into it, in radii.
const ONE_WAY_TOLERANCE: f64 = 4.0 * EPSILON;
/// A motion shorter than this on both axes, in tiles, hits nothing.
const LEAST_MOTION: f64 = 1e-12;
/// A push that hits something within this share of its motion began in contact with it. The share
/// is not exactly 0 when the last push stopped at a corner, because of rounding.
const ALREADY_TOUCHING: f64 = 1e-9;
/// A move that closes on an edge by less than this, in radii, runs along it.
const LEAST_APPROACH: f64 = 1e-10;

/// Whose edge it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Terrain,
    Platform(u16),
    Spring(u16),
    Pencil(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Ground,
    Wall,
    Ceiling,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// The share of the motion that is free, from 0 to 1.
    pub time: f64,
    pub contact: Point,
    /// The unit normal in world space, not in round space.
    pub normal: Vector,
    pub surface: Surface,
    pub owner: Owner,
    pub(super) feature: Feature,
}

/// Which part of an edge was hit. Of hits at the same moment, the earliest variant wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Feature {
    Face,
    Corner,
    Lip,
    /// The part of a lip past the ledge's grip.
    LipTip,
}

impl Hit {
    /// The gradient of the sliding plane.
    pub(super) fn slope(&self) -> f64 {
        -self.normal.x / self.normal.y
    }

    /// Whether this hit comes before `other` on a sweep of that `length`. If they are at the same
    /// moment, ground comes before a wall, and a real face before a lip.
    fn precedes(&self, other: &Self, length: f64) -> bool {
        let rank = |hit: &Self| (hit.surface != Surface::Ground, hit.feature);
        let lead = (other.time - self.time) * length;
        lead > GRAZE || (lead > -GRAZE && rank(self) < rank(other))
    }
}

/// The body's ellipse moving in a straight line.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    pub feet: Point,
    pub motion: Vector,
    pub(super) purpose: Purpose,
}

/// What a sweep is for, which decides what it can meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    /// Meets each lip as far as its ledge's grip.
    Move,
    /// Meets lips out to the body's full width, which carries it over stairs and cracks.
    FollowGround,
    /// Gets out of an overlap. It meets no lips, and nothing that the body is touching already.
    PushOut,
}

/// A sweep in round space, with the body's centre as the origin.
struct RoundSweep {
    centre: Point,
    body: MovingCircle,
    /// A circle smaller by [`GRAZE`]. What it misses, the body only grazes.
    inner: MovingCircle,
    purpose: Purpose,
}

impl Sweep {
    pub fn new(feet: Point, motion: Vector) -> Self {
        Self {
            feet,
            motion,
            purpose: Purpose::Move,
        }
    }

    #[inline(always)]
    pub fn first_hit(&self, world: &impl Obstacles) -> Option<Hit> {
        if self.motion.x.abs() < LEAST_MOTION && self.motion.y.abs() < LEAST_MOTION {
            return None;
        }
        let round = RoundSweep::of(self);
        let way = Bounds::between(round.centre, round.centre + self.motion);
        let area = way.grown(EXTENT).padded(EPSILON);
        let mut first: Option<Hit> = None;
        let mut keep_if_first = |hit: Hit| {
            let is_being_left = self.purpose == Purpose::PushOut && hit.time < ALREADY_TOUCHING;
            if !is_being_left
                && first.is_none_or(|first| hit.precedes(&first, round.body.motion.norm()))
            {
                first = Some(hit);
            }
        };
        world.each_edge(&area, |edge, owner| {
            if let Some(hit) = round.against_face(edge, owner) {
                keep_if_first(hit);
            }
            if let Some(corner) = &edge.corner
                && let Some(hit) = round.against_corner(edge.from, corner, owner)
            {
                keep_if_first(hit);
            }
        });
        world.log_sweep(self, first.as_ref());
        first
    }
}

impl RoundSweep {
    fn of(sweep: &Sweep) -> Self {
        let motion = to_round(sweep.motion);
        let circle = |radius| MovingCircle { radius, motion };
        Self {
            centre: centre_of(sweep.feet),
            body: circle(ROUND_RADIUS),
            inner: circle(ROUND_RADIUS - GRAZE),
            purpose: sweep.purpose,
        }
    }

    /// Whether the body moves towards whatever faces it with that normal.
    fn approaches(&self, normal: Vector) -> bool {
        self.body.motion.dot(&normal) < -LEAST_APPROACH
    }

    fn against_face(&self, edge: &Edge, owner: Owner) -> Option<Hit> {
        if !self.approaches(edge.normal) {
            return None;
        }
        let face = edge.face_from(self.centre);
        let least_distance = match edge.kind {
            EdgeKind::Solid => 0.0,
            EdgeKind::OneWay | EdgeKind::Lip => ROUND_RADIUS - ONE_WAY_TOLERANCE,
        };
        if face.distance_to_origin() < least_distance {
            return None;
        }

        let impact = self.cast_at_face(&face)?;
        let contact = edge.from + to_world(impact.contact);
        let is_within_grip = (contact.x - edge.from.x).abs() <= LEDGE_GRIP + EPSILON;
        let feature = match (edge.kind, self.purpose) {
            (EdgeKind::Solid | EdgeKind::OneWay, _) => Feature::Face,
            (EdgeKind::Lip, Purpose::PushOut) => return None,
            (EdgeKind::Lip, _) if is_within_grip => Feature::Lip,
            (EdgeKind::Lip, Purpose::FollowGround) => Feature::LipTip,
            (EdgeKind::Lip, Purpose::Move) => return None,
        };
        let normal = world_normal(impact.normal);
        Some(Hit {
            time: impact.time,
            contact,
            normal,
            surface: surface_of(normal),
            owner,
            feature,
        })
    }

    fn cast_at_face(&self, face: &Face) -> Option<Impact> {
        let inner_impact = self.inner.cast_at_line(face)?;
        let body_impact = self.body.cast_at_line(face)?;
        // On a path almost parallel to the face, the body may touch the line before the face
        // begins, and still dig into the face further on. Then the smaller circle's impact is the
        // one on it.
        [body_impact, inner_impact]
            .into_iter()
            .find(|impact| face.spans(impact.contact))
    }

    fn against_corner(&self, contact: Point, corner: &Corner, owner: Owner) -> Option<Hit> {
        let offset = to_round(contact - self.centre);
        if !self.approaches(-offset) {
            return None;
        }
        // If the smaller circle misses, this is only a graze.
        self.inner.cast_at_point(offset)?;
        let impact = self.body.cast_at_point(offset)?;

        // A corner is ground only on a side where its face is: past a ledge, the lip takes over.
        let normal = world_normal(impact.normal);
        let face_is_ground = if normal.x > 0.0 {
            corner.ground_right
        } else {
            corner.ground_left
        };
        let surface = match surface_of(normal) {
            Surface::Ground if !face_is_ground => Surface::Wall,
            surface => surface,
        };
        Some(Hit {
            time: impact.time,
            contact,
            normal,
            surface,
            owner,
            feature: Feature::Corner,
        })
    }
}

fn world_normal(round: Vector) -> Vector {
    vector(round.x * RADII.y, round.y * RADII.x).normalize()
}

fn surface_of(normal: Vector) -> Surface {
    match normal.y {
        y if y >= LEAST_GROUND_NORMAL => Surface::Ground,
        y if y <= -LEAST_GROUND_NORMAL => Surface::Ceiling,
        _ => Surface::Wall,
    }
}
