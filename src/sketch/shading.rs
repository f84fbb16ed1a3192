//! Hatching inside the ground, which fades away from its edge.

use super::freehand::noise_offset;
use super::paper::Hatching;
use super::{Canvas, noise};
use crate::geometry::{Bounds, Point, heading, point, vector};

/// Tiles between two samples of the distance field.
const SAMPLE_SPACING: f64 = 0.25;
/// Tiles between two points of a stroke.
const POINT_SPACING: f64 = 0.3;
/// Strokes are worked out this far beyond the view, so that none ends at its border.
const OVERLAP: f64 = 0.8;

/// A signed distance field: how deep each place is in the ground, as far as shading reaches.
struct DistanceField {
    origin: Point,
    columns: usize,
    /// Negative in the air, and not a number where no edge is near.
    samples: Vec<f64>,
}

impl DistanceField {
    /// Each edge has the ground on its left.
    fn new(area: Bounds, edges: &[[Point; 2]], reach: f64) -> Self {
        let origin = area
            .min
            .map(|side| (side / SAMPLE_SPACING).floor() * SAMPLE_SPACING);
        let last = (area.max - origin).map(|side| (side / SAMPLE_SPACING) as usize + 1);
        let columns = last.x + 1;
        // The squared distance to the nearest edge, and the signed distance to that edge's line.
        let mut nearest = vec![(reach * reach, f64::NAN); columns * (last.y + 1)];
        for &[from, to] in edges {
            let length = (to - from).norm();
            let direction = (to - from) / length;
            let near = Bounds::between(from, to).padded(reach);
            let [low, high] = [near.min, near.max]
                .map(|at| (at - origin).map(|side| (side / SAMPLE_SPACING) as usize));
            for row in low.y..=high.y.min(last.y) {
                for column in low.x..=high.x.min(last.x) {
                    let offset = origin + vector(column as f64, row as f64) * SAMPLE_SPACING - from;
                    let along = direction.dot(&offset);
                    let side = direction.perp(&offset);
                    let squared = (along - along.clamp(0.0, length)).powi(2) + side * side;
                    let index = row * columns + column;
                    let (best_squared, best_side) = nearest[index];
                    // Beyond a corner, two edges are equally near. The one whose line is further
                    // away faces the sample, and so has the right sign.
                    let wins_a_tie = squared < best_squared + 1e-9 && side.abs() > best_side.abs();
                    if squared < best_squared - 1e-9 || wins_a_tie {
                        nearest[index] = (squared, side);
                    }
                }
            }
        }
        let signed = |(squared, side): (f64, f64)| squared.sqrt() * side.signum();
        Self {
            origin,
            columns,
            samples: nearest.into_iter().map(signed).collect(),
        }
    }

    /// The depth at `place`, by bilinear interpolation.
    fn at(&self, place: Point) -> f64 {
        let cell = (place - self.origin) / SAMPLE_SPACING;
        let (column, row) = (cell.x as usize, cell.y as usize);
        let (across, up) = (cell.x - column as f64, cell.y - row as f64);
        let along_row = |row: usize| {
            let pair = &self.samples[row * self.columns + column..];
            pair[0] + (pair[1] - pair[0]) * across
        };
        along_row(row) * (1.0 - up) + along_row(row + 1) * up
    }
}

/// How far from the view an edge can be and still shade it.
pub fn reach(canvas: &dyn Canvas) -> f64 {
    let layers = canvas.paper().shading.iter();
    layers.map(|layer| layer.reach).fold(0.0, f64::max) + OVERLAP
}

pub fn shade(canvas: &mut dyn Canvas, edges: &[[Point; 2]]) {
    let near_edges = Bounds::of(edges.iter().flatten().copied()).padded(reach(canvas));
    let Some(area) = canvas.view().padded(OVERLAP).intersection(&near_edges) else {
        return;
    };
    let depths = DistanceField::new(area.padded(SAMPLE_SPACING), edges, reach(canvas));
    for layer in &canvas.paper().shading {
        hatch(canvas, layer, &depths, area);
    }
}

/// Walks along parallel lines across `area`, and inks the parts whose depth is in the layer's range.
fn hatch(canvas: &mut dyn Canvas, layer: &Hatching, depths: &DistanceField, area: Bounds) {
    let along = heading(layer.angle.to_radians());
    let across = vector(-along.y, along.x);
    // The area's extent, with x along the strokes and y across them.
    let turned = area
        .corners()
        .map(|at| point(at.coords.dot(&along), at.coords.dot(&across)));
    let extent = Bounds::of(turned);
    let wobble = canvas.paper().medium.wobble;
    // A broad stroke stops short, so that its round end stays inside the outline.
    let shallowest = layer.width * 0.42;

    let lines = (extent.min.y / layer.spacing) as i64..=(extent.max.y / layer.spacing) as i64;
    for line in lines.map(|line| line as f64) {
        let offset = (line + 0.45 * layer.ragged * noise(line, 1.0)) * layer.spacing;
        let deepest = layer.reach * (1.0 - layer.ragged * noise(line, 2.0).abs());
        let inked = |at: Point, depth: f64| {
            let width = layer.width * (1.0 - layer.taper * depth / deepest);
            (
                at + noise_offset(at, line) * wobble * depth.min(1.0) * 1.5,
                width,
            )
        };
        let steps = (extent.min.x / POINT_SPACING) as i64..=(extent.max.x / POINT_SPACING) as i64;
        let places =
            steps.map(|step| Point::from(across * offset + along * step as f64 * POINT_SPACING));
        let mut stroke = Vec::new();
        let mut last_place = Point::origin();
        let mut last_depth = f64::NAN;
        for at in places.filter(|at| area.contains(*at)) {
            let depth = depths.at(at);
            let [was_inked, is_inked] =
                [last_depth, depth].map(|depth| (shallowest..deepest).contains(&depth));
            // A stroke starts or ends between these two points, where the depth crosses its limit.
            if was_inked != is_inked && !(last_depth + depth).is_nan() {
                let outside = if was_inked { depth } else { last_depth };
                let limit = outside.clamp(shallowest, deepest.max(shallowest));
                let share = (limit - last_depth) / (depth - last_depth);
                stroke.push(inked(last_place.lerp(&at, share), limit));
            }
            if is_inked {
                stroke.push(inked(at, depth));
            } else if was_inked {
                canvas.stroke(&stroke, layer.colour);
                stroke.clear();
            }
            last_place = at;
            last_depth = depth;
        }
        canvas.stroke(&stroke, layer.colour);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::sides;

    #[test]
    fn depth_is_positive_inside_and_negative_beyond_a_sharp_corner() {
        let wedge = [point(0.0, 0.0), point(8.0, 0.0), point(0.0, 2.0)];
        let edges: Vec<_> = sides(&wedge).collect();
        let depths = DistanceField::new(Bounds::of(wedge).padded(6.0), &edges, 2.0);
        assert!((depths.at(point(2.0, 0.5)) - 0.5).abs() < 1e-9);
        for y in [-0.75, 0.0, 0.75] {
            assert!((depths.at(point(9.0, y)) + y.hypot(1.0)).abs() < 1e-9);
        }
        assert!(depths.at(point(4.0, 6.0)).is_nan());
    }
}
