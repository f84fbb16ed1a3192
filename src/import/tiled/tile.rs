//! One tile of a tileset: its parts, and where they are when it is placed.

use std::rc::Rc;

use super::model::{Layer, Object, Tile, Tileset};
use crate::file::Error;
use crate::geometry::{Point, Vector, vector};
use crate::import::drawing::Part;
use crate::import::files::stem;
use crate::import::mark::{Content, Mark};
use crate::import::measures::Measures;
use crate::import::shape::{Shape, box_from_origin};

/// An id's top four bits are flags. The last of them turns hexagons, and means nothing here.
pub const ID_BITS: u32 = u32::MAX >> 4;
const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;

pub struct TileKind {
    tileset: Rc<Tileset>,
    size: Vector,
    /// It is several parts if its collision shapes say different things. Each has them in a unit square.
    pub parts: Vec<(Part, Vec<Shape>)>,
}

impl TileKind {
    /// `alias` is what a flag calls it by number, and `grid` the size of the map's tiles.
    pub fn new(
        tileset: Rc<Tileset>,
        id: u32,
        alias: String,
        grid: Vector,
        measures: &Measures,
    ) -> Result<Self, Error> {
        let blank = Tile::default();
        let tile = tileset.tiles.0.get(&id).unwrap_or(&blank);
        let first_positive =
            |sides: [Option<f64>; 3]| sides.into_iter().flatten().find(|side| *side > 0.0);
        let width = first_positive([tile.width, tile.imagewidth, Some(tileset.tilewidth)]);
        let height = first_positive([tile.height, tile.imageheight, Some(tileset.tileheight)]);
        let size = vector(width.unwrap_or(grid.x), height.unwrap_or(grid.y));

        let no_shapes = Layer::default();
        let collision = tile.objectgroup.as_ref().unwrap_or(&no_shapes);
        let mut whole = Part {
            marks: vec![
                collision
                    .properties
                    .marks(&[&collision.class], Content::Tag)?,
                tile.properties
                    .marks(&[&tile.r#type, &tile.class], Content::Class)?,
            ],
            aliases: vec![alias, stem(&tile.image), tileset.name.clone()],
            is_art: true,
            ..Part::default()
        };
        if let Some(old) = tileset.tileproperties.get(&id) {
            whole.marks.push(old.marks(&[], Content::Class)?);
        }
        whole
            .marks
            .push(tileset.properties.marks(&[&tileset.class], Content::Tag)?);
        whole.marks.retain(|marks| !marks.is_empty());
        whole.aliases.retain(|alias| !alias.is_empty());

        let mut parts = collision_parts(&whole, &collision.objects, size)?;
        if parts.is_empty() {
            // The slope is cut here, so that it is flipped with its tile.
            let square = box_from_origin(vector(1.0, 1.0));
            let rises = measures.slope(&whole);
            whole.is_sloped = rises.is_some();
            let shape = rises.map_or(Shape::Box(square), |rises| Shape::slope(square, rises));
            parts.push((whole, vec![shape]));
        }
        Ok(Self {
            tileset,
            size,
            parts,
        })
    }

    /// Takes its unit square to a box of that size at the origin, flipped as `gid` says.
    fn drawn(&self, gid: u32, size: Vector) -> impl Fn(Point) -> Point {
        let mut scale = size.component_div(&self.size);
        if self.tileset.fillmode == "preserve-aspect-fit" {
            scale.fill(scale.min());
        }
        let offset =
            vector(self.tileset.tileoffset.x, self.tileset.tileoffset.y).component_mul(&scale);
        let turned = move |pair: Vector| {
            if gid & FLIPPED_DIAGONALLY == 0 {
                pair
            } else {
                pair.yx()
            }
        };
        let flipped =
            move |flag: u32, share: f64| if gid & flag == 0 { share } else { 1.0 - share };
        let picture = turned(self.size.component_mul(&scale));
        let room = turned(size);
        move |unit| {
            let unit = turned(unit.coords);
            let unit = vector(
                flipped(FLIPPED_ACROSS, unit.x),
                flipped(FLIPPED_DOWN, unit.y),
            );
            let centred = unit.component_mul(&picture) + (room - picture) / 2.0;
            Point::from(centred + offset + vector(0.0, size.y - room.y))
        }
    }

    /// In a layer, it stands on its cell's bottom left corner, whatever its size.
    pub fn in_cell(&self, gid: u32, grid: Vector) -> impl Fn(Point) -> Point {
        let size = if self.tileset.tilerendersize == "grid" {
            grid
        } else {
            self.size
        };
        let drawn = self.drawn(gid, size);
        move |unit| drawn(unit) + vector(0.0, grid.y - size.y)
    }

    pub fn as_object(&self, gid: u32, object: &Object) -> impl Fn(Point) -> Point {
        let size = object
            .size()
            .zip_map(&self.size, |own, tile| if own > 0.0 { own } else { tile });
        let anchor = match self.tileset.objectalignment.as_str() {
            "topleft" => [0.0, 0.0],
            "top" => [0.5, 0.0],
            "topright" => [1.0, 0.0],
            "left" => [0.0, 0.5],
            "center" => [0.5, 0.5],
            "right" => [1.0, 0.5],
            "bottom" => [0.5, 1.0],
            "bottomright" => [1.0, 1.0],
            _ => [0.0, 1.0],
        };
        let drawn = self.drawn(gid, size);
        move |unit| object.place(drawn(unit) - size.component_mul(&Vector::from(anchor)))
    }
}

/// The shapes that say nothing of themselves are one part, which is first. Each other is its own.
fn collision_parts(
    whole: &Part,
    objects: &[Object],
    size: Vector,
) -> Result<Vec<(Part, Vec<Shape>)>, Error> {
    let with_shapes = Part {
        has_shapes: true,
        ..whole.clone()
    };
    let mut unmarked = Vec::new();
    let mut parts = Vec::new();
    for object in objects {
        let outline = object.outline(None);
        // A point among them marks a spot, and stops nothing.
        let has_extent = outline.bounds().size().amax() > 0.0;
        if !has_extent {
            continue;
        }
        let shape = outline.mapped(|at| at.coords.component_div(&size).into());
        let mut marks = object.marks(Content::Tag)?;
        let name = Mark::new(object.name.as_deref().unwrap_or_default(), Content::Tag);
        if marks.is_empty() && name.claim.is_some() {
            marks = [name].into();
        }
        if marks.is_empty() {
            unmarked.push(shape);
        } else {
            let mut part = with_shapes.clone();
            part.marks.insert(0, marks);
            parts.push((part, vec![shape]));
        }
    }
    if !unmarked.is_empty() {
        parts.insert(0, (with_shapes, unmarked));
    }
    Ok(parts)
}
