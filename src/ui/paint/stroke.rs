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

impl Rib {
    /// A line thinner than a pixel is a fainter line of one pixel.
    fn new((middle, width): (Vec2, f32), across: Vec2) -> Self {
        Self {
            middle,
            across,
            half: (width.max(1.0) - 1.0) / 2.0,
            opacity: width,
        }
    }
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
        let mut ribs = Vec::with_capacity(points.size_hint().0 + 8);
        let mut heading: Option<Vec2> = None;
        for to in points {
            let Some(along) = (to.0 - from.0).try_normalize() else {
                continue;
            };
            match heading {
                Some(before) if before.dot(along) >= SHARP_TURN && ribs.len() < LONGEST_STRIP => {
                    ribs.push(Rib::new(
                        from,
                        (before + along).perp() / (1.0 + before.dot(along)),
                    ));
                }
                _ => {
                    self.finish_strip(&mut ribs, from, heading, colour);
                    ribs.extend(cap(from, along, -1.0).rev());
                }
            }
            from = to;
            heading = Some(along);
        }
        self.finish_strip(&mut ribs, from, heading, colour);
    }

    fn finish_strip(
        &mut self,
        ribs: &mut Vec<Rib>,
        end: (Vec2, f32),
        heading: Option<Vec2>,
        colour: Colour,
    ) {
        let Some(along) = heading else { return };
        ribs.extend(cap(end, along, 1.0));
        let has_core = ribs.iter().any(|rib| rib.half > 0.0);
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
            for lane in (0..3).filter(|&lane| index > 0 && (lane != 1 || has_core)) {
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
fn cap(end: (Vec2, f32), along: Vec2, way: f32) -> impl DoubleEndedIterator<Item = Rib> {
    let Rib {
        middle,
        across,
        half,
        opacity,
    } = Rib::new(end, along.perp());
    let angles: &[f32] = match half {
        ..0.9 => &[0.0],
        ..2.5 => &[0.0, 1.1],
        _ => &[0.0, 0.45, 0.9, 1.35],
    };
    let rib = move |out: f32, half: f32, opacity: f32| Rib {
        middle: middle + along * way * out,
        across,
        half,
        opacity,
    };
    let rounding = angles
        .iter()
        .map(move |angle| rib(half * angle.sin(), half * angle.cos(), opacity));
    rounding.chain([rib(half + 1.0, 0.0, 0.0)])
}
