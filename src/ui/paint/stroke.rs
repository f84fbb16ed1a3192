//! Lines and fills as triangles, each edge fading out over one pixel.

use super::{Painter, vertex};
use crate::host::draw_list::{Material, Vec2};
use crate::sketch::colour::Colour;

/// A line is cut, and given round ends, where it turns more sharply than this cosine.
const SHARP_TURN: f32 = 0.75;
const LONGEST_STRIP: usize = 1000;

/// A cut across a stroke: its middle, the way across, and how far the solid part reaches.
struct Rib {
    middle: Vec2,
    across: Vec2,
    half: f32,
    opacity: f32,
}

impl Painter {
    pub(super) fn stroke(&mut self, points: &[Vec2], width: f32, colour: Colour) {
        // A line thinner than a pixel is a fainter line of one pixel.
        let (half, colour) = ((width.max(1.0) - 1.0) / 2.0, colour.faded(f64::from(width)));
        let mut ribs = Vec::with_capacity(points.len() + 6);
        let mut last: Option<(Vec2, Vec2)> = None;
        for pair in points.windows(2) {
            let Some(along) = (pair[1] - pair[0]).try_normalize() else {
                continue;
            };
            match last {
                Some((_, before))
                    if before.dot(along) >= SHARP_TURN && ribs.len() < LONGEST_STRIP =>
                {
                    let across = (before + along).perp() / (1.0 + before.dot(along));
                    ribs.push(Rib {
                        middle: pair[0],
                        across,
                        half,
                        opacity: 1.0,
                    });
                }
                _ => {
                    self.finish_strip(&mut ribs, last, half, colour);
                    ribs.extend(cap(pair[0], along, half, -1.0).rev());
                }
            }
            last = Some((pair[1], along));
        }
        self.finish_strip(&mut ribs, last, half, colour);
    }

    fn finish_strip(
        &mut self,
        ribs: &mut Vec<Rib>,
        end: Option<(Vec2, Vec2)>,
        half: f32,
        colour: Colour,
    ) {
        let Some((end, along)) = end else { return };
        ribs.extend(cap(end, along, half, 1.0));
        let (batch, first) = self.batch(Material::Ink, ribs.len() * 4);
        for (index, rib) in ribs.drain(..).enumerate() {
            let (solid, clear) = (colour.faded(f64::from(rib.opacity)), colour.faded(0.0));
            let lanes = [
                (-rib.half - 1.0, clear),
                (-rib.half, solid),
                (rib.half, solid),
                (rib.half + 1.0, clear),
            ];
            batch.vertices.extend(
                lanes.map(|(offset, colour)| vertex(rib.middle + rib.across * offset, colour)),
            );
            for lane in (0..3).filter(|&lane| index > 0 && (lane != 1 || half > 0.0)) {
                let at = first + index as u16 * 4 + lane;
                batch
                    .indices
                    .extend([at - 4, at - 3, at, at, at - 3, at + 1]);
            }
        }
    }

    pub(super) fn feathered_fill(&mut self, points: &[Vec2], colour: Colour) {
        let count = points.len();
        let middle = points.iter().sum::<Vec2>() / count as f32;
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

/// The ribs of a round end, from the line outwards. `way` is 1 at its end and -1 at its start.
fn cap(end: Vec2, along: Vec2, half: f32, way: f32) -> impl DoubleEndedIterator<Item = Rib> {
    let angles: &[f32] = match half {
        ..0.45 => &[0.0],
        ..2.5 => &[0.0, 1.1],
        _ => &[0.0, 0.45, 0.9, 1.35],
    };
    let rib = move |out: f32, half: f32, opacity: f32| Rib {
        middle: end + along * way * out,
        across: along.perp(),
        half,
        opacity,
    };
    angles
        .iter()
        .map(move |angle| rib(half * angle.sin(), half * angle.cos(), 1.0))
        .chain([rib(half + 1.0, 0.0, 0.0)])
}
