//! A level in small: its ground and its hazards, on a scrap of its paper.

use super::colour::BLACK;
use super::paper::{PAPERS, Paper};
use super::{Canvas, ground};
use crate::geometry::{Bounds, Point, Vector, triangulate, vector};
use crate::level::Level;
use crate::level::piece::Kind;
use crate::level::triggers::Effect;

/// A long level is drawn up to this many times taller than true, so that it is more than a sliver.
const MOST_STRETCH: f64 = 2.0;
/// Of a very intricate level, only so many shapes of each kind are drawn.
const MOST_SHAPES: usize = 4000;

pub struct Thumbnail {
    pub paper: &'static Paper,
    pub frame: Bounds,
    /// Where the level's origin is in the picture, and the size of a tile there.
    origin: Point,
    tile: Vector,
    solids: Vec<Vec<Point>>,
    edges: Vec<[Point; 2]>,
    hazards: Vec<Point>,
}

impl Thumbnail {
    pub fn new(level: &Level, frame: Bounds) -> Self {
        let blueprint = &level.blueprint;
        let bounds = level.bounds();
        let room = frame.size().component_div(&bounds.size());
        let tile = vector(room.min(), room.y.min(room.x * MOST_STRETCH));
        let mut solids = Vec::new();
        blueprint.tiles.each_solid(&bounds, |shape| {
            if solids.len() < MOST_SHAPES {
                solids.push(shape.to_vec());
            }
        });
        let triangles = blueprint
            .pieces_of(Kind::Polygon)
            .flat_map(|piece| triangulate(&piece.outline()));
        solids.extend(triangles.map(Vec::from));
        let is_intricate = solids.len() >= MOST_SHAPES;
        let hazards = level
            .triggers
            .iter()
            .filter(|trigger| trigger.effect == Effect::Kill);
        Self {
            paper: &PAPERS[blueprint.paper],
            frame,
            origin: frame.min + vector((frame.size().x - bounds.size().x * tile.x) / 2.0, 0.0),
            tile,
            solids,
            edges: if is_intricate {
                Vec::new()
            } else {
                ground::edges_near(level, &bounds)
            },
            hazards: hazards
                .take(MOST_SHAPES)
                .map(|trigger| trigger.bounds.centre())
                .collect(),
        }
    }

    /// Where a point of the level is in the picture.
    pub fn place(&self, at: Point) -> Point {
        (self.origin + at.coords.component_mul(&self.tile))
            .sup(&self.frame.min)
            .inf(&self.frame.max)
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) {
        let inks = &self.paper.inks;
        let pixel = 1.0 / canvas.scale();
        canvas.fill_box(self.frame, inks.paper);
        for solid in &self.solids {
            let placed: Vec<_> = solid.iter().map(|at| self.place(*at)).collect();
            canvas.fill_convex(&placed, inks.ground.mixed(inks.line, 0.15));
        }
        for hazard in &self.hazards {
            canvas.dot(self.place(*hazard), 0.6 * pixel, inks.danger.faded(0.6));
        }
        for edge in &self.edges {
            canvas.line(&edge.map(|at| self.place(at)), inks.line.pen(pixel));
        }
        canvas.outline(&self.frame.corners(), BLACK.faded(0.3).pen(pixel));
    }
}
