//! Making boxes, lines and polygons fit for a level file.

use std::cmp::Ordering;

use super::Builder;
use crate::collision::join;
use crate::file::to_places;
use crate::geometry::{Bounds, Point, signed_area, triangulate, vector};
use crate::level::checks::is_simple;
use crate::level::piece::{COORDINATES, Kind, Piece};

/// In tiles: how thick the ground is that a bare line becomes.
const LINE_THICKNESS: f64 = 0.1;
/// In square tiles.
const LEAST_AREA: f64 = 1e-3;
/// In tiles: how far a box has to reach into a cell to fill it.
const LEAST_OVERLAP: f64 = 0.49;

/// As a level file can hold it.
pub fn coordinate(value: f64) -> f64 {
    to_places(value, 3).clamp(COORDINATES.least, COORDINATES.most)
}

/// What is drawn as a point or a bare line is given a tile's size.
pub fn with_size(bounds: Bounds) -> Bounds {
    bounds.grown(
        bounds
            .size()
            .map(|side| if side == 0.0 { 0.5 } else { 0.0 }),
    )
}

/// The box shrunk so that it touches only the cells that it should fill.
pub fn core_of(bounds: Bounds) -> Bounds {
    bounds.grown(-bounds.size().map(|side| LEAST_OVERLAP.min(side / 2.0)))
}

/// Boxes in a row or a column that touch become one.
pub fn merged(mut boxes: Vec<Bounds>) -> Vec<Bounds> {
    for (along, across) in [(0, 1), (1, 0)] {
        let lane = |bounds: &Bounds| (bounds.min[across], bounds.max[across]);
        let order = |bounds: &Bounds| (lane(bounds), bounds.min[along]);
        boxes.sort_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(Ordering::Equal));
        boxes.dedup_by(|next, kept| {
            let joins = lane(next) == lane(kept) && next.min[along] <= kept.max[along];
            if joins {
                kept.max[along] = kept.max[along].max(next.max[along]);
            }
            joins
        });
    }
    boxes
}

impl Builder {
    /// Adds a thin polygon or hazard for each leg of the line.
    pub(super) fn add_line(&mut self, kind: Kind, points: &[Point]) {
        for &[from, to] in points.array_windows().filter(|[from, to]| from != to) {
            let along = (to - from).normalize() * LINE_THICKNESS;
            // It thickens downwards, so that one walks on the line itself.
            let rightwards = if along.x > 0.0 { along } else { -along };
            let below = vector(rightwards.y, -rightwards.x);
            self.add_outline(kind, &[from, to, to + below, from + below]);
        }
    }

    /// Adds a polygon or a hazard.
    pub(super) fn add_outline(&mut self, kind: Kind, points: &[Point]) {
        if !self.has_room_for(kind, points.len()) || self.is_overworked() {
            return self.add(Piece::new(kind, points.into()));
        }
        self.work += points.len() * points.len();
        if self.is_overworked() {
            return;
        }
        // Joining it with itself undoes any crossing. One that still touches itself is cut up.
        let mut outlines = join([points]);
        for at in outlines.iter_mut().flatten() {
            *at = at.map(coordinate);
        }
        outlines.retain(|outline| signed_area(outline) > LEAST_AREA);
        if outlines.is_empty() {
            self.skipped("shapes with no area");
        }
        for outline in outlines {
            if is_simple(&outline) {
                self.add(Piece::new(kind, outline));
                continue;
            }
            for triangle in triangulate(&outline) {
                if is_simple(&triangle) {
                    self.add(Piece::new(kind, triangle.into()));
                }
            }
        }
    }
}
