//! Corner correction and ledge assist: small moves that get the body round a corner that it has
//! only just hit. Walking uses them too, to climb steps.

use std::ops::Range;

use super::cast::Feature;
use super::{
    Body, EPSILON, EXTENT, Edge, EdgeKind, Hit, LEAST_GROUND_NORMAL, LEDGE_GRIP, Obstacles,
    STEEPEST_GROUND, Surface, Sweep,
};
use crate::geometry::{Bounds, Point, point, vector};

/// The furthest that a ledge can be from the middle of a body that its wall has stopped.
const LEDGE_SEARCH: f64 = 0.65;
/// Corner correction tries sidesteps about this many tiles apart, shortest first.
const CORNER_NUDGE_STEP: f64 = 0.05;
/// A body this far past a sharp point slides down its far side.
const PAST_A_PEAK: f64 = 0.01;
/// A body that catches a ledge is put this many tiles inside the furthest point that would hold it.
const GRIP_MARGIN: f64 = 0.02;

impl<W: Obstacles> Body<'_, W> {
    /// Gets onto a ledge on that `side` whose top is within `heights`, far enough to be held.
    pub fn catch_ledge(&mut self, side: f64, heights: Range<f64>) -> bool {
        self.mount_ledge(side, heights, LEDGE_GRIP - GRIP_MARGIN)
    }

    /// Whether a body at the height of `target` could move sideways to it, from where this one is.
    /// Ground that slopes up on the way is no hindrance.
    pub fn can_cross_to(&self, target: Point) -> bool {
        let from = point(self.feet.x, target.y);
        let hit = Sweep::new(from, target - from).first_hit(&self.world);
        hit.is_none_or(|hit| hit.surface == Surface::Ground && hit.feature == Feature::Face)
    }

    /// Moves onto the lowest ledge on that `side` whose top is within `heights`, until the body's
    /// centre is `within` that distance of the corner.
    pub(super) fn mount_ledge(&mut self, side: f64, heights: Range<f64>, within: f64) -> bool {
        let is_ledge = |edge: &Edge| edge.kind == EdgeKind::Lip && edge.outward() == -side;
        self.lowest_corner(side, heights, is_ledge)
            .is_some_and(|ledge| self.mount(ledge, side, within))
    }

    /// The lowest sharp point on that `side` within `heights`. It has no top to step onto.
    pub(super) fn lowest_peak(&self, side: f64, heights: Range<f64>) -> Option<Point> {
        self.lowest_corner(side, heights, |edge| {
            edge.corner
                .is_some_and(|corner| corner.normal_before.x > 0.0 && edge.normal.x < 0.0)
        })
    }

    /// Gets just past `peak`; or else stays put.
    pub(super) fn cross_peak(&mut self, peak: Point, side: f64) -> bool {
        self.climb_over(peak, side) || self.glance_over(peak, side)
    }

    /// Rises to the height of `peak` and moves across it, following any slope that lies beyond.
    fn climb_over(&mut self, peak: Point, side: f64) -> bool {
        let start = self.save_point();
        let across = ((peak.x - self.feet.x) * side + PAST_A_PEAK + EPSILON).max(0.0);
        let crossed = self.move_to_height(peak.y) && !self.slide_across(across * side, 0.0).blocked;
        if !crossed {
            self.restore(start);
        }
        crossed
    }

    /// Moves straight up or down, and says whether it got there.
    fn move_to_height(&mut self, height: f64) -> bool {
        let hit = self.advance(vector(0.0, height - self.feet.y));
        hit.is_none_or(|hit| hit.time > 1.0 - EPSILON)
    }

    /// Crosses `peak` along the tangent at it, for where there is no room to rise first.
    fn glance_over(&mut self, peak: Point, side: f64) -> bool {
        let across = peak.x - self.feet.x + side * PAST_A_PEAK;
        let is_gentle = |hit: &Hit| hit.contact == peak && hit.normal.y >= LEAST_GROUND_NORMAL;
        let Some(hit) = self.probe(vector(across, 0.0)).filter(is_gentle) else {
            return false;
        };
        let motion = vector(across, across * hit.slope());
        self.probe(motion).is_none() && self.advance(motion).is_none()
    }

    /// Moves to the height of `ledge`, then across until `within` of it; or else stays put.
    fn mount(&mut self, ledge: Point, side: f64, within: f64) -> bool {
        let start = self.save_point();
        let across = ((ledge.x - self.feet.x) * side - within + EPSILON).max(0.0);
        let mounted =
            self.move_to_height(ledge.y) && self.advance(vector(across * side, 0.0)).is_none();
        if !mounted {
            self.restore(start);
        }
        mounted
    }

    /// The lowest corner close by on that `side` and within `heights`, of the edges that pass
    /// `is_wanted`.
    fn lowest_corner(
        &self,
        side: f64,
        heights: Range<f64>,
        is_wanted: impl Fn(&Edge) -> bool,
    ) -> Option<Point> {
        let near = point(self.feet.x, heights.start);
        let area = Bounds::between(near, point(near.x + side * LEDGE_SEARCH, heights.end));
        let mut lowest: Option<Point> = None;
        self.world.each_edge(&area, |edge, _| {
            if is_wanted(edge)
                && heights.contains(&edge.from.y)
                && area.contains(edge.from)
                && lowest.is_none_or(|lowest| edge.from.y < lowest.y)
            {
                lowest = Some(edge.from);
            }
        });
        lowest
    }

    /// Steps up to `reach` aside to clear the ceiling overhead, but never against `steering`.
    pub fn dodge_corner(&mut self, reach: f64, steering: f64) -> bool {
        let start = self.save_point();
        let steps = (reach / CORNER_NUDGE_STEP - EPSILON).ceil();
        for step in 1..=steps as usize {
            let distance = reach * step as f64 / steps;
            // This is more room than the same sidestep would gain under a sloping ceiling, so only
            // a real corner is dodged.
            let headroom = vector(0.0, EXTENT.y + distance * STEEPEST_GROUND);
            for side in [1.0, -1.0]
                .into_iter()
                .filter(|side| side * steering >= 0.0)
            {
                if self.advance(vector(side * distance, 0.0)).is_none()
                    && self.probe(headroom).is_none()
                {
                    return true;
                }
                self.restore(start);
            }
        }
        false
    }
}
