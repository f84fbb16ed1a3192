//! Lines and fills as triangles, each edge fading out over one pixel.

use super::{Painter, vertex};
use crate::host::draw_list::{Material, Vec2, Vertex, vec2};
use crate::sketch::colour::Colour;

/// A line is cut, and given round ends, where it turns more sharply than this cosine.
const SHARP_TURN_COSINE: f32 = 0.6;
const MOST_RIBS_PER_STRIP: usize = 1000;

/// A vertex that is `offset` from the middle of a stroke of that `width`, in pixels. The shader fades
/// the ink out by that distance, which makes smooth sides and round ends from a few triangles.
fn inked(at: Vec2, offset: Vec2, width: f32, colour: Colour) -> Vertex {
    Vertex {
        normal: offset.extend(reach(width)).extend(0.0),
        // A line thinner than a pixel is a fainter line of one pixel.
        ..vertex(at, colour.faded(width.into()))
    }
}

/// How far from its middle the last of a stroke's ink lies.
fn reach(width: f32) -> f32 {
    width.max(1.0) / 2.0 + 0.5
}

/// A stroke is a triangle strip, and a rib is one pair of its vertices: one on each side. `beyond`
/// is 0 on the line itself, and -1 or 1 for the extra ribs that carry the round caps at its start
/// and end.
fn rib((middle, width): (Vec2, f32), across: Vec2, beyond: f32, colour: Colour) -> [Vertex; 2] {
    [-1.0, 1.0].map(|side| {
        let offset = vec2(side, beyond) * reach(width);
        inked(
            middle + across * offset.x - across.perp() * offset.y,
            offset,
            width,
            colour,
        )
    })
}

impl Painter {
    /// Each point has the stroke's width there.
    pub(super) fn stroke_pixels(
        &mut self,
        mut points: impl Iterator<Item = (Vec2, f32)>,
        colour: Colour,
    ) {
        let Some(mut from) = points.next() else {
            return;
        };
        let mut ribs = Vec::with_capacity(points.size_hint().0 + 3);
        let mut heading: Option<Vec2> = None;
        for to in points {
            let ((start, _), (end, _)) = (from, to);
            let Some(along) = (end - start).try_normalize() else {
                continue;
            };
            match heading {
                Some(before)
                    if before.dot(along) >= SHARP_TURN_COSINE
                        && ribs.len() < MOST_RIBS_PER_STRIP =>
                {
                    let mitre = (before + along).perp() / (1.0 + before.dot(along));
                    ribs.push(rib(from, mitre, 0.0, colour));
                }
                _ => {
                    self.finish_strip(&mut ribs, from, heading, colour);
                    ribs.extend([-1.0, 0.0].map(|beyond| rib(from, along.perp(), beyond, colour)));
                }
            }
            from = to;
            heading = Some(along);
        }
        self.finish_strip(&mut ribs, from, heading, colour);
    }

    fn finish_strip(
        &mut self,
        ribs: &mut Vec<[Vertex; 2]>,
        end: (Vec2, f32),
        heading: Option<Vec2>,
        colour: Colour,
    ) {
        let Some(along) = heading else { return };
        ribs.extend([0.0, 1.0].map(|beyond| rib(end, along.perp(), beyond, colour)));
        let (batch, first) = self.batch(Material::Ink, ribs.len() * 2);
        for at in (1..ribs.len() as u16).map(|rib| first + rib * 2) {
            batch
                .indices
                .extend([at - 2, at - 1, at, at, at - 1, at + 1]);
        }
        batch.vertices.extend(ribs.drain(..).flatten());
    }

    pub(super) fn disc(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        let corner = |(x, y)| {
            let offset = vec2(x, y) * reach(2.0 * radius);
            inked(centre + offset, offset, 2.0 * radius, colour)
        };
        self.fan(
            Material::Ink,
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                .map(corner)
                .into_iter(),
        );
    }

    /// Fills a polygon as a fan round its centroid, with a border one pixel wide that fades to
    /// nothing.
    pub(super) fn feathered_fill(&mut self, points: &[Vec2], colour: Colour) {
        let count = points.len();
        let middle = points.iter().sum::<Vec2>() / count as f32;
        // Its sign says which way the points wind, and so which side of an edge is the outside.
        let turning: f32 = (0..count)
            .map(|at| (points[at] - middle).perp_dot(points[(at + 1) % count] - middle))
            .sum();
        let outward = |at: usize| {
            (points[(at + 1) % count] - points[at])
                .normalize_or_zero()
                .perp()
                * -turning.signum()
        };
        let (batch, first) = self.batch(Material::Ink, count * 2 + 1);
        batch.vertices.push(vertex(middle, colour));
        for (index, point) in points.iter().enumerate() {
            let (before, after) = (outward((index + count - 1) % count), outward(index));
            let out = (before + after) / (1.0 + before.dot(after)).max(0.4) * 0.5;
            batch.vertices.extend([
                vertex(*point - out, colour),
                vertex(*point + out, colour.faded(0.0)),
            ]);
            let [this, next] = [index, (index + 1) % count].map(|at| first + 1 + at as u16 * 2);
            batch.indices.extend([
                first,
                this,
                next,
                this,
                this + 1,
                next,
                next,
                this + 1,
                next + 1,
            ]);
        }
    }
}
