//! The ground's outline and shading.

use rustc_hash::{FxHashMap, FxHashSet};

use super::freehand::{freehand, ground_pen};
use super::{Canvas, LEAST_DETAILED_SCALE, noise, shading};
use crate::collision::EdgeKind;
use crate::geometry::{Bounds, Point};
use crate::level::Level;

/// A picture with more edges than this goes without shading, which would make it enormous.
const MOST_SHADED_EDGES: usize = 20_000;
/// Lines overshoot only at a sharp corner: one where the cosine of the turn is no more than this.
const SHARP_CORNER_COSINE: f64 = 0.6;
/// A side shorter than this many tiles does not overshoot.
const SHORTEST_OVERSHOT: f64 = 0.9;

/// The edges that reach into `area`, but for those at the map's border, where the ground runs on.
pub fn edges_near(level: &Level, area: &Bounds) -> Vec<[Point; 2]> {
    let width = level.blueprint.tiles.size().x;
    let mut edges = Vec::new();
    level.terrain.each_near(area, |edge| {
        let Bounds { min, max } = edge.bounds();
        if edge.kind == EdgeKind::Solid && max.x > 0.0 && min.x < width && max.y > 0.0 {
            edges.push([edge.from, edge.to]);
        }
    });
    edges
}

pub fn draw_edges(canvas: &mut dyn Canvas, level: &Level) {
    let edges = edges_near(level, &canvas.view().padded(shading::reach(canvas)));
    let is_detailed = canvas.scale() >= LEAST_DETAILED_SCALE && edges.len() <= MOST_SHADED_EDGES;
    if is_detailed {
        shading::shade(canvas, &edges);
    }
    let pen = ground_pen(canvas);
    for chain in chained(&edges_near(level, &canvas.view().padded(1.0))) {
        if is_detailed {
            overshoot_corners(canvas, &chain);
            freehand(canvas, &chain, pen);
        } else {
            canvas.line(&chain, pen);
        }
    }
}

/// Joins edges end to end. A closed chain ends with its first point.
fn chained(edges: &[[Point; 2]]) -> Vec<Vec<Point>> {
    let key = |at: Point| [at.x, at.y].map(|side| (side * 1e4).round() as i64);
    let starting_at: FxHashMap<_, _> = edges
        .iter()
        .enumerate()
        .map(|(index, edge)| (key(edge[0]), index))
        .collect();
    let ends: FxHashSet<_> = edges.iter().map(|edge| key(edge[1])).collect();
    // Open chains are followed from their heads. What is left over goes round in loops.
    let heads = (0..edges.len()).filter(|index| !ends.contains(&key(edges[*index][0])));
    let mut is_used = vec![false; edges.len()];
    let mut chains = Vec::new();
    for first in heads.chain(0..edges.len()) {
        let mut chain = vec![edges[first][0]];
        let mut next = Some(first);
        while let Some(index) = next.filter(|index| !is_used[*index]) {
            is_used[index] = true;
            chain.push(edges[index][1]);
            next = starting_at.get(&key(edges[index][1])).copied();
        }
        if chain.len() > 1 {
            chains.push(chain);
        }
    }
    chains
}

/// Faint lines that run on past the outer corners, as a draughtsman leaves them.
fn overshoot_corners(canvas: &mut dyn Canvas, chain: &[Point]) {
    let overshoot = canvas.paper().medium.overshoot;
    if overshoot <= 0.0 {
        return;
    }
    let pen = ground_pen(canvas);
    let mut points = chain.to_vec();
    let is_closed = chain.len() > 2 && (chain[0] - chain[chain.len() - 1]).norm() < 1e-3;
    if is_closed {
        // The point where it closes is a corner too.
        points.push(chain[1]);
    }
    for &[before, corner, after] in points.array_windows() {
        let [arriving, leaving] = [corner - before, after - corner];
        let is_inner_corner = arriving.perp(&leaving) <= 0.0;
        if is_inner_corner || arriving.normalize().dot(&leaving.normalize()) > SHARP_CORNER_COSINE {
            continue;
        }
        for side in [arriving, -leaving]
            .into_iter()
            .filter(|side| side.norm() >= SHORTEST_OVERSHOT)
        {
            let direction = side.normalize();
            let length = overshoot * (0.8 + 0.3 * noise(corner.x + direction.x, corner.y));
            let stroke = [
                (corner, pen.width * 0.55),
                (corner + direction * length, pen.width * 0.15),
            ];
            canvas.stroke(&stroke, pen.colour.faded(0.6));
        }
    }
}
