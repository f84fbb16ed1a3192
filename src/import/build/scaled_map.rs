//! A drawing as the level sees it: in tiles, with y up.

use super::outlines::coordinate;
use crate::file::Error;
use crate::geometry::{Bounds, Point, Vector, point};
use crate::import::drawing::{Drawing, Part, check_size};
use crate::import::role::Role;
use crate::import::shape::{Shape, bounds_of};
use crate::level::tiles::Tiles;

/// In tiles. A coordinate this close to a whole tile was meant to be on it.
pub const SNAP: f64 = 0.04;
/// In tiles. The level grows down to hold what is this far under the map's bottom edge.
const DEEPEST: f64 = 16.0;
/// In tiles, above the contents of a map with no edges.
const HEADROOM: f64 = 2.0;

pub struct ScaledMap<'a> {
    pub drawing: &'a Drawing,
    /// The pixel at the level's bottom left corner.
    pub origin: Point,
    /// Pixels to a tile.
    pub scale: Vector,
}

fn snapped(value: f64) -> f64 {
    let is_near = (value - value.round()).abs() < SNAP;
    coordinate(if is_near { value.round() } else { value })
}

/// The part of the drawing that becomes the level, in pixels.
fn frame(drawing: &Drawing, tile_height: f64) -> Bounds {
    let deepest = drawing
        .frame
        .map_or(f64::MAX, |frame| frame.max.y + DEEPEST * tile_height);
    let mut content = Bounds::of([]);
    let mut lowest_top = f64::MIN;
    drawing.each_placing(
        |part| part.verdict.is_used(),
        |_, shapes, offset| {
            for shape in shapes.iter().filter(|shape| shape.is_finite()) {
                let Bounds { min, max } = shape.bounds();
                content.min = content.min.inf(&(min + offset));
                content.max = content.max.sup(&(max + offset));
                if min.y + offset.y < deepest {
                    lowest_top = lowest_top.max(min.y + offset.y);
                }
            }
        },
    );
    content.min.y -= HEADROOM * tile_height;
    let mut frame = drawing.frame.unwrap_or(content);
    // Ground that starts at the bottom edge or under it would be out of sight, or a fatal fall away.
    if lowest_top > frame.max.y - SNAP * tile_height {
        frame.max.y = lowest_top + tile_height;
    }
    frame
}

impl<'a> ScaledMap<'a> {
    /// Also gives empty tiles of the size that holds it.
    pub fn fit(drawing: &'a Drawing, scale: Vector) -> Result<(Self, Tiles), Error> {
        if scale.iter().any(|side| !side.is_finite() || *side <= 0.0) {
            return Err(Error::new(
                "the map's tiles have no size",
                "give one in pixels with --scale",
            ));
        }
        let frame = frame(drawing, scale.y);
        let min = frame
            .min
            .coords
            .zip_map(&scale, |pixel, tile| (pixel / tile + SNAP).floor());
        let max = frame
            .max
            .coords
            .zip_map(&scale, |pixel, tile| (pixel / tile - SNAP).ceil());
        let size = max - min;
        if !(size.x >= 1.0 && size.y >= 1.0) {
            return Err(Error::new(
                "the map is empty",
                "draw some ground in it, or lower --scale",
            ));
        }
        check_size(size.x, size.y)?;
        let origin = point(min.x * scale.x, max.y * scale.y);
        let tiles = Tiles::new(size.x as usize, size.y as usize);
        Ok((
            Self {
                drawing,
                origin,
                scale,
            },
            tiles,
        ))
    }

    pub fn to_tiles(&self, pixel: Point) -> Point {
        let x = (pixel.x - self.origin.x) / self.scale.x;
        let y = (self.origin.y - pixel.y) / self.scale.y;
        point(snapped(x), snapped(y))
    }

    /// The box round shapes that are in pixels, in tiles.
    pub fn box_round(&self, shapes: &[Shape]) -> Bounds {
        let Bounds { min, max } = bounds_of(shapes);
        Bounds::of([self.to_tiles(min), self.to_tiles(max)])
    }

    /// Visits each shape with this role, in tiles.
    pub fn each_shape(&self, role: Role, mut visit: impl FnMut(&Part, Shape)) {
        self.drawing.each_placing(
            |part| part.is(role),
            |part, shapes, offset| {
                for shape in shapes.iter().filter(|shape| shape.is_finite()) {
                    visit(part, shape.mapped(|at| self.to_tiles(at + offset)));
                }
            },
        );
    }

    /// Visits each thing's shapes, in pixels. A tile with several collision shapes is one thing.
    pub fn each_thing(&self, role: Role, mut visit: impl FnMut(&Part, &[Shape])) {
        let mut finish = |last_part: usize, thing: &mut Vec<Shape>| {
            if !thing.is_empty() && thing.iter().all(Shape::is_finite) {
                visit(&self.drawing.parts[last_part], thing);
            }
            thing.clear();
        };
        let mut thing = Vec::new();
        let mut last_part = 0;
        self.drawing.each_placing(
            |part| part.is(role),
            |part, shapes, offset| {
                if !(part.is_continuation && part.index == last_part + 1) {
                    finish(last_part, &mut thing);
                }
                thing.extend(shapes.iter().map(|shape| shape.mapped(|at| at + offset)));
                last_part = part.index;
            },
        );
        finish(last_part, &mut thing);
    }

    /// The box round each thing, in tiles.
    pub fn boxes(&self, role: Role) -> Vec<Bounds> {
        let mut boxes = Vec::new();
        self.each_thing(role, |_, shapes| boxes.push(self.box_round(shapes)));
        boxes
    }
}
