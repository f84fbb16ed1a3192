//! A level's unmoving ground.

use super::chunks::{Chunks, Shapes};
use super::join::join;
use super::{Edge, EdgeKind, Obstacles, Owner, SpatialIndex};
use crate::geometry::{Bounds, Point, Vector, point};

/// Further than any jump goes, so the map's sides are walls of endless height.
const ENDLESS: f64 = 1e9;

/// Ground of more shapes than this is joined only where it is needed.
const MOST_JOINED: usize = 50_000;

#[derive(Clone)]
pub struct Terrain {
    /// Every edge. If there are `chunks`, the solid edges are in those, and only the one-way floors
    /// here.
    edges: SpatialIndex<Edge>,
    chunks: Option<Chunks>,
    side_walls: [Edge; 2],
    size: Vector,
}

impl Terrain {
    /// Joins the `count` solids, which may wind either way and overlap.
    pub fn new(
        size: Vector,
        solids: Shapes,
        count: usize,
        one_way_floors: impl IntoIterator<Item = Edge>,
    ) -> Self {
        let (outlines, chunks) = if count <= MOST_JOINED {
            (join(solids(&Bounds::EVERYWHERE)), None)
        } else {
            (Vec::new(), Some(Chunks::new(size, solids)))
        };
        let edges = outlines
            .iter()
            .flat_map(|outline| Edge::around(outline))
            .chain(one_way_floors);
        Self {
            edges: SpatialIndex::new(edges.collect(), size, Edge::bounds),
            chunks,
            side_walls: [
                Edge::solid(point(0.0, -ENDLESS), point(0.0, ENDLESS)),
                Edge::solid(point(size.x, ENDLESS), point(size.x, -ENDLESS)),
            ],
            size,
        }
    }

    /// Visits each set of edges that may reach into `area`.
    #[inline]
    pub fn each_part<'a>(&'a self, area: &Bounds, mut visit: impl FnMut(&'a SpatialIndex<Edge>)) {
        visit(&self.edges);
        if let Some(chunks) = &self.chunks {
            chunks.each_near(area, &mut visit);
        }
    }

    pub fn each_near(&self, area: &Bounds, mut visit: impl FnMut(&Edge)) {
        self.each_part(area, |edges| edges.each_near(area, |_, edge| visit(edge)));
    }

    pub fn all_edges(&self) -> impl Iterator<Item = Edge> {
        self.edges
            .iter()
            .copied()
            .chain(self.chunks.iter().flat_map(Chunks::all_edges))
    }

    /// The map's unseen sides, if `area` reaches one.
    #[inline]
    pub fn sides_near(&self, area: &Bounds) -> &[Edge] {
        if area.min.x <= 0.0 || area.max.x >= self.size.x {
            &self.side_walls
        } else {
            &[]
        }
    }

    /// Whether a point is inside the ground, or beyond the map's sides.
    pub fn contains(&self, at: Point) -> bool {
        if at.x <= 0.0 || at.x >= self.size.x {
            return true;
        }
        if let Some(chunks) = &self.chunks {
            return chunks.contains(at);
        }
        // The winding number, by a ray straight up: from inside, the ray leaves the ground once
        // more than it enters it.
        let mut depth = 0;
        self.edges
            .each_near(&Bounds::between(at, point(at.x, ENDLESS)), |_, edge| {
                let crosses = (edge.from.x > at.x) != (edge.to.x > at.x);
                let faces_up = edge.to.x < edge.from.x;
                let is_behind = (edge.to - edge.from).perp(&(at - edge.from)) > 0.0;
                if edge.kind == EdgeKind::Solid && crosses && faces_up == is_behind {
                    depth += if faces_up { 1 } else { -1 };
                }
            });
        depth > 0
    }
}

impl Obstacles for Terrain {
    #[inline]
    fn each_edge(&self, area: &Bounds, mut visit: impl FnMut(&Edge, Owner)) {
        self.each_near(area, |edge| visit(edge, Owner::Terrain));
        for wall in self.sides_near(area) {
            visit(wall, Owner::Terrain);
        }
    }
}
