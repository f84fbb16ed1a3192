//! One straight sweep of the body, and the first thing that it meets.
//!
//! A face is cast against as a half-plane and a corner as a point. parry2d solves both in closed
//! form, which is quicker and more exact than its search against a whole segment.

use std::cell::LazyCell;

use parry2d::math::Pose;
use parry2d::query::details::{cast_shapes_ball_ball, cast_shapes_halfspace_support_map};
use parry2d::query::{ShapeCastHit, ShapeCastOptions};
use parry2d::shape::{Ball, HalfSpace};

use super::edge::Corner;
use super::{
    EXTENT, Edge, EdgeKind, HAIR, LEAST_GROUND_NORMAL, LEDGE_GRIP, Obstacles, RADII, REACH,
    centre_of, to_parry, to_round,
};
use crate::geometry::{Bounds, Point, Vector, vector};

/// A path that dips no deeper than this into the skin, in radii, only grazes. So flush joints
/// between separate bodies, such as a platform and a floor, cannot be felt.
const GRAZE: f64 = 5e-7;
/// Faces are taken to be this much longer, in radii, so that rounding opens no gap between two.
const FACE_OVERLAP: f64 = 1e-5;
/// A cast is cut to this many radii before the contact, as f32 is too coarse for long ones.
const RUN_UP: f64 = 2.0;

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
    /// The world's unit normal, which is not that of round space.
    pub normal: Vector,
    pub surface: Surface,
    pub owner: Owner,
    pub(super) feature: Feature,
}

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

    /// Of two contacts at one moment, ground counts before a wall and a real face before a lip.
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
    /// Whether lips count out to the body's full width, as they do on stairs and over cracks.
    pub(super) on_lip_tips: bool,
}

/// A sweep in round space, with the body's centre as the origin.
struct Round {
    centre: Point,
    direction: Vector,
    length: f64,
}

impl Sweep {
    pub fn new(feet: Point, motion: Vector) -> Self {
        Self {
            feet,
            motion,
            on_lip_tips: false,
        }
    }

    pub fn first_hit(&self, world: &impl Obstacles) -> Option<Hit> {
        if self.motion.amax() < 1e-12 {
            return None;
        }
        let centre = centre_of(self.feet);
        let area = Bounds::between(centre, centre + self.motion)
            .grown(EXTENT)
            .padded(HAIR);
        // Most sweeps in the air come near nothing, and need none of this.
        let round = LazyCell::new(|| {
            let motion = to_round(self.motion);
            let length = motion.norm();
            Round {
                centre,
                direction: motion * (1.0 / length),
                length,
            }
        });
        let mut first: Option<Hit> = None;
        world.each_edge(&area, |edge, owner| {
            let mut keep = |hit: Option<Hit>| {
                if hit
                    .is_some_and(|hit| first.is_none_or(|first| hit.precedes(&first, round.length)))
                {
                    first = hit;
                }
            };
            keep(self.against_face(&round, edge, owner));
            if let Some(corner) = &edge.corner {
                keep(round.against_corner(edge.from, corner, owner));
            }
        });
        world.log_sweep(self, first.as_ref());
        first
    }

    fn against_face(&self, round: &Round, edge: &Edge, owner: Owner) -> Option<Hit> {
        let closing = -round.direction.dot(&edge.normal);
        if closing * round.length < 1e-10 {
            return None;
        }
        let from = to_round(edge.from - round.centre);
        let gap = -from.dot(&edge.normal) - REACH;
        let deepest_start = if edge.kind == EdgeKind::Solid {
            -REACH
        } else {
            -4.0 * HAIR
        };
        if gap < deepest_start || gap - closing * round.length > -GRAZE {
            return None;
        }

        let skipped = (gap / closing - RUN_UP).max(0.0);
        let hit = cast_shapes_halfspace_support_map(
            &Pose::translation(0.0, (REACH + gap - closing * skipped) as f32),
            to_parry(vector(edge.normal.perp(&round.direction), -closing)),
            &HalfSpace::new(parry2d::math::Vector::Y),
            &Ball::new(REACH as f32),
            options(round.length - skipped),
        )?;
        let mut travel = round.polish(skipped, &hit, |travel| (gap - closing * travel, closing));

        let along = to_round(edge.to - edge.from);
        let reached = (round.direction * travel - from).dot(&along);
        let whole = along.norm_squared();
        let on_face = reached.clamp(0.0, whole);
        if (on_face - reached).abs() > FACE_OVERLAP * along.abs().sum() {
            // A path nearly along the face may only graze its end, and meets it from there on.
            let further = (on_face - reached) / round.direction.dot(&along);
            travel += further;
            if further < 0.0 || travel > round.length || gap - closing * travel < -2.0 * GRAZE {
                return None;
            }
        }
        let contact = edge.from.lerp(&edge.to, on_face / whole);
        let feature = match edge.kind {
            EdgeKind::Lip if (contact.x - edge.from.x).abs() <= LEDGE_GRIP + HAIR => Feature::Lip,
            EdgeKind::Lip if self.on_lip_tips => Feature::LipTip,
            EdgeKind::Lip => return None,
            EdgeKind::Solid | EdgeKind::OneWay => Feature::Face,
        };
        let normal = world_normal(edge.normal);
        Some(Hit {
            time: travel / round.length,
            contact,
            normal,
            surface: facing(normal),
            owner,
            feature,
        })
    }
}

impl Round {
    fn against_corner(&self, contact: Point, corner: &Corner, owner: Owner) -> Option<Hit> {
        let offset = to_round(contact - self.centre);
        let ahead = offset.dot(&self.direction);
        let closest = offset - self.direction * ahead.min(self.length);
        if ahead < 1e-9 || closest.norm_squared() > (REACH - GRAZE) * (REACH - GRAZE) {
            return None;
        }

        let skipped = (ahead - RUN_UP).max(0.0);
        let hit = cast_shapes_ball_ball(
            &Pose::from_translation(to_parry(self.direction * skipped - offset)),
            to_parry(self.direction),
            &Ball::new(0.0),
            &Ball::new(REACH as f32),
            options(self.length - skipped),
        )?;
        let away = |travel: f64| self.direction * travel - offset;
        let travel = self.polish(skipped, &hit, |travel| {
            (
                away(travel).norm() - REACH,
                -away(travel).dot(&self.direction) / REACH,
            )
        });

        // A corner is ground only on a side where its face is: past a ledge, the lip takes over.
        let normal = world_normal(away(travel));
        let face_is_ground = if normal.x > 0.0 {
            corner.ground_right
        } else {
            corner.ground_left
        };
        let surface = match facing(normal) {
            Surface::Ground if !face_is_ground => Surface::Wall,
            surface => surface,
        };
        Some(Hit {
            time: travel / self.length,
            contact,
            normal,
            surface,
            owner,
            feature: Feature::Corner,
        })
    }

    /// Restores the skin to f64 accuracy with one Newton step from parry2d's f32 answer.
    /// `gap_and_closing` gives the clearance after some travel, and the rate at which it shrinks.
    fn polish(
        &self,
        skipped: f64,
        hit: &ShapeCastHit,
        gap_and_closing: impl Fn(f64) -> (f64, f64),
    ) -> f64 {
        let travel = skipped + f64::from(hit.time_of_impact);
        let (gap, closing) = gap_and_closing(travel);
        let correction = if closing > 0.01 { gap / closing } else { 0.0 };
        (travel + correction).clamp(0.0, self.length)
    }
}

fn options(length: f64) -> ShapeCastOptions {
    // The margin keeps a contact at the very end from being rounded away.
    ShapeCastOptions::with_max_time_of_impact(length as f32 + 1e-5)
}

fn world_normal(round: Vector) -> Vector {
    vector(round.x * RADII.y, round.y * RADII.x).normalize()
}

fn facing(normal: Vector) -> Surface {
    match normal.y {
        y if y >= LEAST_GROUND_NORMAL => Surface::Ground,
        y if y <= -LEAST_GROUND_NORMAL => Surface::Ceiling,
        _ => Surface::Wall,
    }
}
