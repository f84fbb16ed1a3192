//! Ground too intricate to join all at once, joined a square at a time as it is needed.

use std::panic::RefUnwindSafe;
use std::sync::{Arc, OnceLock};

use super::{Edge, EdgeKind, SpatialIndex, join};
use crate::geometry::{Bounds, Point, Vector, encloses, point};

/// The side of a chunk, in tiles.
const SIDE: f64 = 32.0;
/// The borders lie off the grid, so that no tile's side runs along one.
const SHIFT: f64 = 0.5 + 1.0 / 1024.0;
/// A chunk is joined with this many tiles of its surroundings, so that cutting the shapes off makes
/// no false edges or corners inside it.
const MARGIN: f64 = 2.0;

/// Further from the origin, in tiles, than anything that a level can hold.
const FAR: f64 = 1e4;

/// Gives the shapes that reach into a box. They may be cut off outside it.
pub type Shapes = Arc<dyn Fn(&Bounds) -> Vec<Vec<Point>> + Send + Sync + RefUnwindSafe>;

#[derive(Clone)]
pub struct Chunks {
    shapes: Shapes,
    /// How many columns and rows of chunks there are.
    counts: [usize; 2],
    joined: Vec<OnceLock<SpatialIndex<Edge>>>,
}

impl Chunks {
    pub fn new(size: Vector, shapes: Shapes) -> Self {
        let counts = [size.x, size.y].map(|side| (side / SIDE) as usize + 1);
        Self {
            shapes,
            counts,
            joined: vec![OnceLock::new(); counts[0] * counts[1]],
        }
    }

    /// The outermost squares stretch past all that a level can hold.
    fn bounds(&self, index: usize) -> Bounds {
        let cell = [index % self.counts[0], index / self.counts[0]];
        let border = |axis: usize, at: usize| match at {
            0 => -FAR,
            _ if at == self.counts[axis] => FAR,
            _ => at as f64 * SIDE + SHIFT,
        };
        let corner = |step| point(border(0, cell[0] + step), border(1, cell[1] + step));
        Bounds {
            min: corner(0),
            max: corner(1),
        }
    }

    /// Each edge is cut to the square, but a lip goes whole with its corner.
    fn edges(&self, index: usize) -> Vec<Edge> {
        let square = self.bounds(index);
        let within = |edge: Edge| {
            if edge.kind == EdgeKind::Lip {
                return square.contains(edge.from).then_some(edge);
            }
            let along = edge.to - edge.from;
            let (enter, leave) = square
                .clip_segment(edge.from, along)
                .filter(|(a, b)| a < b)?;
            let to = if leave < 1.0 {
                edge.from + along * leave
            } else {
                edge.to
            };
            let corner = edge.corner.filter(|_| enter == 0.0);
            Some(Edge {
                from: edge.from + along * enter,
                to,
                corner,
                ..edge
            })
        };
        let outlines = join((self.shapes)(&square.padded(MARGIN)));
        outlines
            .iter()
            .flat_map(|outline| Edge::around(outline))
            .filter_map(within)
            .collect()
    }

    pub fn all_edges(&self) -> impl Iterator<Item = Edge> {
        (0..self.joined.len()).flat_map(|index| self.edges(index))
    }

    #[inline(never)]
    pub fn each_near<'a>(&'a self, area: &Bounds, visit: &mut dyn FnMut(&'a SpatialIndex<Edge>)) {
        let reach = area.padded(0.5);
        let [columns, rows] = [0, 1].map(|axis| {
            let cell =
                |at: Point| (((at[axis] - SHIFT) / SIDE) as usize).min(self.counts[axis] - 1);
            cell(reach.min)..=cell(reach.max)
        });
        for row in rows {
            for column in columns.clone() {
                let index = row * self.counts[0] + column;
                visit(self.joined[index].get_or_init(|| self.build(index)));
            }
        }
    }

    fn build(&self, index: usize) -> SpatialIndex<Edge> {
        let origin = self.bounds(index).min.sup(&Point::origin());
        let square = Bounds::between(origin, origin + Vector::repeat(SIDE));
        let boxed = self
            .edges(index)
            .into_iter()
            .map(|edge| (edge, edge.bounds()));
        SpatialIndex::within(boxed, square)
    }

    pub fn contains(&self, at: Point) -> bool {
        (self.shapes)(&Bounds::of([at]))
            .iter()
            .any(|shape| encloses(shape, at))
    }
}
