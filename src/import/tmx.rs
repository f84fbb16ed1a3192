//! Tiled's layers, tiles and objects, as a drawing.

use std::collections::HashMap;
use std::f64::consts::TAU;
use std::path::{Path, PathBuf};

use nalgebra::Rotation2;
use tiled::{
    Layer, LayerTile, LayerType, Object, ObjectAlignment, ObjectData, ObjectShape, Properties,
    PropertyValue, TileLayer, Tileset,
};

use super::tmx_files::{guarded, load};
use super::{Batch, Drawing, Role, Shape, remark};
use crate::file::{Error, Source};
use crate::geometry::{Bounds, Point, Vector, heading, point, vector};

/// A role, and the mark that gave it.
type Marked = Option<(Role, String)>;

pub fn read(source: &Source, files: &mut Vec<PathBuf>) -> Result<Drawing, Error> {
    let map = load(source, files)?;
    if map.orientation != tiled::Orientation::Orthogonal {
        let help =
            "a platformer needs a side view: in Tiled, set the map's orientation to orthogonal";
        return Err(Error::new(format!("the map is {}", map.orientation), help));
    }
    let grid = pair(map.tile_width, map.tile_height);
    let mut drawing = Drawing {
        name: Path::new(&source.name)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned(),
        grid,
        frame: (!map.infinite())
            .then(|| from_origin(pair(map.width, map.height).component_mul(&grid))),
        batches: Vec::new(),
        notes: Vec::new(),
    };
    guarded(|| map.layers().for_each(|layer| read_layer(layer, &Nest::default(), &mut drawing)))?;
    Ok(drawing)
}

fn pair<T: Into<f64>>(x: T, y: T) -> Vector {
    vector(x.into(), y.into())
}

fn from_origin(size: Vector) -> Bounds {
    Bounds::between(Point::origin(), size.into())
}

/// What a layer inherits from the groups that it is in.
#[derive(Clone, Default)]
struct Nest {
    names: Vec<String>,
    offset: Vector,
    role: Option<Role>,
}

impl Nest {
    fn batch<'a>(
        &self,
        batches: &'a mut Vec<Batch>,
        label: String,
        role: Option<Role>,
    ) -> &'a mut Batch {
        let own = batches.iter().rev().take_while(|batch| batch.layers == self.names).take(64);
        let found = own.enumerate().find(|(_, batch)| batch.label == label && batch.role == role);
        let from_end = found.map(|(from_end, _)| from_end).unwrap_or_else(|| {
            batches.push(Batch {
                layers: self.names.clone(),
                layer_role: self.role,
                label,
                role,
                ..Batch::default()
            });
            0
        });
        let index = batches.len() - 1 - from_end;
        &mut batches[index]
    }
}

fn read_layer(layer: Layer, outer: &Nest, drawing: &mut Drawing) {
    let nest = Nest {
        names: [outer.names.clone(), vec![layer.name.clone()]].concat(),
        offset: outer.offset + pair(layer.offset_x, layer.offset_y),
        role: marked(&layer.user_type, &layer.properties).map(|(role, _)| role).or(outer.role),
    };
    match layer.layer_type() {
        LayerType::Group(group) => {
            group.layers().for_each(|inner| read_layer(inner, &nest, drawing))
        }
        LayerType::Objects(objects) => {
            objects.objects().for_each(|object| read_object(&object, &nest, drawing))
        }
        LayerType::Tiles(tiles) => read_tiles(&tiles, &nest, drawing),
        LayerType::Image(_) => {
            drawing.notes.push(remark("skipped", format!("layer \"{}\": an image", layer.name)))
        }
    }
}

fn marked(class: &str, properties: &Properties) -> Marked {
    let by_property = properties.iter().filter_map(|(name, value)| {
        let value = match value {
            PropertyValue::BoolValue(flag) => flag.to_string(),
            PropertyValue::IntValue(number) => number.to_string(),
            PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => text.clone(),
            _ => return None,
        };
        Role::of_property(name, &value)
            .map(|(role, sureness)| (sureness, format!("{name} = {value}"), role))
    });
    let by_class = Role::of_name(class)
        .map(|role| (if role == Role::Ground { 0 } else { 3 }, format!("class \"{class}\""), role));
    by_property
        .chain(by_class)
        .max_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)))
        .map(|(_, mark, role)| (role, mark))
}

fn read_tiles(layer: &TileLayer, nest: &Nest, drawing: &mut Drawing) {
    let cells: Vec<(i32, i32)> = match layer {
        TileLayer::Finite(layer) => {
            let frame = drawing
                .frame
                .map_or(Vector::zeros(), |frame| frame.size().component_div(&drawing.grid));
            let width = layer.width().min(frame.x as u32) as i32;
            let height = layer.height().min(frame.y as u32) as i32;
            (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).collect()
        }
        TileLayer::Infinite(layer) => {
            let mut chunks: Vec<_> = layer.chunks().map(|(at, _)| at).collect();
            chunks.sort_unstable();
            chunks
                .into_iter()
                .flat_map(|(x, y)| {
                    (0..256).map(move |cell| (x * 16 + cell % 16, y * 16 + cell / 16))
                })
                .collect()
        }
    };
    let mut kinds = HashMap::new();
    for ((x, y), tile) in
        cells.into_iter().filter_map(|(x, y)| Some(((x, y), layer.get_tile(x, y)?)))
    {
        let (label, role, shapes) =
            kinds.entry((tile.tileset_index(), tile.id())).or_insert_with(|| kind_of_tile(&tile));
        // A tile stands on its cell's bottom left corner, whatever its size.
        let size = tile_size(tile.get_tileset(), tile.get_tile().as_ref());
        let size = if tile.flip_d { size.yx() } else { size };
        let bottom_left = Point::from(pair(x, y + 1).component_mul(&drawing.grid))
            + nest.offset
            + draw_offset(tile.get_tileset());
        let place = |unit: Point| {
            let unit =
                flipped(if tile.flip_d { unit.yx() } else { unit }, tile.flip_h, tile.flip_v);
            bottom_left + vector(unit.x * size.x, (unit.y - 1.0) * size.y)
        };
        let batch = nest.batch(&mut drawing.batches, label.clone(), *role);
        batch.is_grid = true;
        batch.shapes.extend(shapes.iter().map(|shape| shape.mapped(place)));
    }
}

fn kind_of_tile(tile: &LayerTile) -> (String, Option<Role>, Vec<Shape>) {
    let (mark, shapes) = tile_marks(tile.get_tileset(), tile.get_tile());
    let label = mark.as_ref().map_or("tiles".into(), |(_, mark)| format!("tiles with {mark}"));
    (label, mark.map(|(role, _)| role), shapes)
}

/// A tile's mark, and its shapes within a unit square.
fn tile_marks(tileset: &Tileset, tile: Option<tiled::Tile>) -> (Marked, Vec<Shape>) {
    let size = tile_size(tileset, tile.as_ref());
    let drawn = tile.iter().flat_map(|tile| &tile.collision).flat_map(|layer| layer.object_data());
    let shapes: Vec<_> = drawn
        .map(|object| outline(object).mapped(|at| at.coords.component_div(&size).into()))
        .collect();
    let mark = tile.as_ref().and_then(|tile| marked(&tile.user_type, &tile.properties));
    match shapes.is_empty() {
        true => (mark, vec![Shape::Box(from_origin(vector(1.0, 1.0)))]),
        false => (mark.or(Some((Role::Ground, "collision shapes".into()))), shapes),
    }
}

fn tile_size(tileset: &Tileset, tile: Option<&tiled::Tile>) -> Vector {
    let own =
        tile.and_then(|tile| tile.image.as_ref().map(|image| pair(image.width, image.height)));
    own.unwrap_or(pair(tileset.tile_width, tileset.tile_height)).map(|side| side.max(1.0))
}

fn draw_offset(tileset: &Tileset) -> Vector {
    pair(tileset.offset_x, tileset.offset_y)
}

fn flipped(unit: Point, across: bool, down: bool) -> Point {
    point(if across { 1.0 - unit.x } else { unit.x }, if down { 1.0 - unit.y } else { unit.y })
}

/// From an object's own frame to its layer's.
fn placing(object: &ObjectData) -> impl Fn(Point) -> Point {
    let origin = pair(object.x, object.y);
    let turn = Rotation2::new(f64::from(object.rotation).to_radians());
    move |at| turn * at + origin
}

fn outline(object: &ObjectData) -> Shape {
    let points = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| pair(x, y).into()).collect();
    let shape = match &object.shape {
        ObjectShape::Rect { width, height } => Shape::Box(from_origin(pair(*width, *height))),
        ObjectShape::Ellipse { width, height } => {
            rounded(pair(*width, *height), pair(*width, *height) / 2.0)
        }
        ObjectShape::Capsule { width, height } => {
            rounded(pair(*width, *height), Vector::repeat(f64::from(width.min(*height)) / 2.0))
        }
        ObjectShape::Polygon { points: corners } => Shape::Polygon(points(corners)),
        ObjectShape::Polyline { points: corners } => Shape::Line(points(corners)),
        ObjectShape::Point(..) => Shape::Box(from_origin(Vector::zeros())),
        ObjectShape::Text { width, height, text, .. } => {
            Shape::Text(from_origin(pair(*width, *height)), text.clone())
        }
    };
    shape.mapped(placing(object))
}

/// A box of this `size` with corners of these `radii`.
fn rounded(size: Vector, radii: Vector) -> Shape {
    let corner = |index: u32| {
        let (quarter, step) = (f64::from(index / 5), f64::from(index % 5));
        let side = heading(TAU * (quarter + 0.5) / 4.0).map(f64::signum);
        let centre = size / 2.0 + (size / 2.0 - radii).component_mul(&side);
        Point::from(centre + heading(TAU * (quarter + step / 4.0) / 4.0).component_mul(&radii))
    };
    Shape::Polygon((0..20).map(corner).collect())
}

fn read_object(object: &Object, nest: &Nest, drawing: &mut Drawing) {
    let mut mark = marked(&object.user_type, &object.properties);
    let mut shapes = vec![outline(object)];
    // A name says what a thing is, but only a mark or its layer makes it solid.
    let by_name = Role::of_name(&object.name).filter(|role| *role != Role::Ground);
    mark = mark.or(by_name.map(|role| (role, String::new())));
    if let (Some(tile), ObjectShape::Rect { width, height }) = (object.get_tile(), &object.shape) {
        let (tile_mark, unit_shapes) = tile_marks(tile.get_tileset(), tile.get_tile());
        let size = if *width > 0.0 {
            pair(*width, *height)
        } else {
            tile_size(tile.get_tileset(), tile.get_tile().as_ref())
        };
        let anchor = anchor_of(tile.get_tileset().object_alignment);
        let place = placing(object);
        let to_layer = |unit| {
            place(
                ((flipped(unit, tile.flip_h, tile.flip_v) - anchor).component_mul(&size)
                    + draw_offset(tile.get_tileset()))
                .into(),
            )
        };
        shapes = unit_shapes.iter().map(|shape| shape.mapped(to_layer)).collect();
        mark = mark.or(tile_mark);
    }

    // Where a "platform" is a bare line, or lies among other collision shapes, it is a one-way
    // floor.
    let is_platform =
        [&object.user_type, &object.name].iter().any(|name| name.eq_ignore_ascii_case("platform"));
    let is_among_collisions =
        nest.names.iter().any(|name| name.to_lowercase().contains("collision"));
    if is_platform && (matches!(object.shape, ObjectShape::Polyline { .. }) || is_among_collisions)
    {
        mark = Some((Role::OneWay, "class or name \"platform\"".into()));
    }
    let called = [&object.name, &object.user_type].into_iter().find(|name| !name.is_empty());
    let label = match (called, &mark) {
        _ if matches!(shapes[..], [Shape::Text(..)]) => "text".into(),
        (Some(name), Some((_, mark))) if !mark.is_empty() && !mark.contains(name.as_str()) => {
            format!("\"{name}\" objects with {mark}")
        }
        (None, Some((_, mark))) => format!("objects with {mark}"),
        (Some(name), _) => format!("\"{name}\" objects"),
        (None, None) => "objects".into(),
    };
    let batch = nest.batch(&mut drawing.batches, label, mark.map(|(role, _)| role));
    if batch.names.is_empty() {
        batch.names = [&object.name, &object.user_type]
            .into_iter()
            .filter(|name| !name.is_empty())
            .cloned()
            .collect();
    }
    batch.shapes.extend(shapes.iter().map(|shape| shape.mapped(|at| at + nest.offset)));
}

/// The point of a tile object that its position gives, within a unit square.
fn anchor_of(alignment: ObjectAlignment) -> Point {
    use ObjectAlignment::*;
    let x = match alignment {
        Top | Center | Bottom => 0.5,
        TopRight | Right | BottomRight => 1.0,
        _ => 0.0,
    };
    let y = match alignment {
        TopLeft | Top | TopRight => 0.0,
        Left | Center | Right => 0.5,
        _ => 1.0,
    };
    point(x, y)
}
