//! A Tiled map, in XML or JSON, as a drawing.

mod cells;
mod library;
mod model;
mod object;
mod tile;
mod tmx;
mod xml;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::rc::Rc;

use cells::PackedLayer;
use library::Library;
use model::{Chunk, Object, Tileset};
use object::inherit;
use rustc_hash::FxHashMap;
use tile::{ID_BITS, TileKind};

use super::drawing::{Drawing, Form, Grid, Layer, Part, Stamps, check_size, oversized, shortened};
use super::files::{Files, beside, stem};
use super::mark::Content;
use super::measures::Measures;
use super::shape::{Shape, all_mapped, box_from_origin};
use crate::file::{Error, Source};
use crate::geometry::{Vector, vector};
use crate::level::tiles::MOST_CELLS;

const MOST_GROUPS: usize = 32;
const MOST_LAYERS: usize = 10_000;
/// In all of a map's layers.
const MOST_LAYER_CELLS: f64 = 50e6;
/// In all of a map's objects and kinds of tile.
const MOST_CORNERS: usize = 2_000_000;
/// So much text takes the memory of a corner, and counts as one.
const BYTES_IN_A_CORNER: usize = 16;

struct Reader<'a> {
    path: &'a Path,
    /// The map's, in tiles.
    size: Vector,
    measures: &'a Measures,
    library: Library<'a>,
    /// In the order of their first ids.
    tilesets: Vec<Rc<Tileset>>,
    /// By the tileset's address, and the tile's id in it.
    kinds: HashMap<(*const Tileset, u32), Rc<TileKind>>,
    drawing: Drawing,
    cells: f64,
    corners: usize,
}

pub fn read<'a>(
    source: &'a Source,
    measures: &'a Measures,
    files: Files<'a>,
) -> Result<Drawing, Error> {
    let map = library::parse(source, "map", tmx::map)?;
    if let Some(orientation) = map.orientation
        && orientation != "orthogonal"
    {
        let help =
            "a platformer needs a side view: in Tiled, set the map's orientation to orthogonal";
        return Err(Error::new(format!("the map is {orientation}"), help));
    }
    let size = vector(map.width, map.height);
    let mut drawing = Drawing {
        name: stem(&source.name),
        tile_size: vector(map.tilewidth, map.tileheight),
        marks: map.properties.marks(&[], Content::Class)?,
        ..Drawing::default()
    };
    if !map.infinite {
        check_size(size.x, size.y)?;
        drawing.frame = Some(box_from_origin(size.component_mul(&drawing.tile_size)));
    }
    // An id from no tileset is a plain tile, of this blank one.
    let mut tilesets = vec![Rc::<Tileset>::default()];
    tilesets.extend(map.tilesets.into_iter().map(Rc::new));
    tilesets.sort_by_key(|tileset| tileset.firstgid);
    let mut reader = Reader {
        path: source.name.as_ref(),
        size,
        measures,
        library: Library {
            files,
            tilesets: HashMap::new(),
            templates: HashMap::new(),
        },
        tilesets,
        kinds: HashMap::new(),
        drawing,
        cells: 0.0,
        corners: 0,
    };
    for layer in map.layers {
        reader.add_layer(layer, &Layer::default(), Vector::zeros())?;
    }
    Ok(reader.drawing)
}

impl Reader<'_> {
    fn add_layer(
        &mut self,
        mut own: model::Layer,
        group: &Layer,
        group_offset: Vector,
    ) -> Result<(), Error> {
        if group.names.len() > MOST_GROUPS {
            let message = format!("groups may be {MOST_GROUPS} deep at most");
            return Err(Error::new(message, "flatten them"));
        }
        if self.drawing.layers.len() == MOST_LAYERS {
            let message = format!("a map may have {MOST_LAYERS} layers at most");
            return Err(Error::new(message, "merge some, or split the map"));
        }
        let marks = own.properties.marks(&[&own.class], Content::Class)?;
        let parallax = [own.parallaxx, own.parallaxy].map(|factor| factor.unwrap_or(1.0));
        let layer = Rc::new(Layer {
            index: self.drawing.layers.len(),
            names: [&[shortened(&own.name).into()], &group.names[..]].concat(),
            marks: [&[marks], &group.marks[..]].concat(),
            is_hidden: group.is_hidden || own.visible == Some(false),
            has_parallax: group.has_parallax || parallax != [1.0; 2],
        });
        self.drawing.layers.push(Rc::clone(&layer));
        if own.r#type == "imagelayer" {
            self.drawing
                .images
                .push(format!("layer \"{}\"", layer.path()));
        }
        if let Some(data) = own.data {
            let width = if own.width > 0.0 {
                own.width
            } else {
                self.size.x
            };
            let height = if own.height > 0.0 {
                own.height
            } else {
                self.size.y
            };
            own.chunks.push(Chunk {
                x: 0.0,
                y: 0.0,
                width,
                height,
                data,
            });
        }
        let offset = group_offset + vector(own.offsetx, own.offsety);
        let origin = offset + vector(own.x, own.y).component_mul(&self.drawing.tile_size);
        let packed = PackedLayer {
            name: layer.path(),
            compression: own.compression,
            chunks: own.chunks,
        };
        self.add_tiles(packed, &layer, origin)?;
        for object in own.objects {
            self.add_object(object, &layer, offset)?;
        }
        for inner in own.layers {
            self.add_layer(inner, &layer, offset)?;
        }
        Ok(())
    }

    fn count_cells(&mut self, chunks: &[Chunk]) -> Result<(), Error> {
        for &Chunk { width, height, .. } in chunks {
            let at_least_one_row = width.abs().max(1.0) * height.abs().max(1.0);
            if at_least_one_row > MOST_CELLS as f64 || width.is_nan() || height.is_nan() {
                return Err(oversized(width, height));
            }
            self.cells += (width * height).abs();
        }
        if self.cells > MOST_LAYER_CELLS {
            let message = "a map's layers may have 50 million cells in all";
            return Err(Error::new(message, "remove some layers, or split the map"));
        }
        Ok(())
    }

    fn count_corners(&mut self, shapes: &[Shape]) -> Result<(), Error> {
        for shape in shapes {
            self.corners += match shape {
                Shape::Text(_, text) => text.len() / BYTES_IN_A_CORNER,
                _ => shape.corner_count(),
            };
        }
        if self.corners > MOST_CORNERS {
            let message = format!("a map's shapes may have {MOST_CORNERS} corners at most");
            return Err(Error::new(message, "split the map"));
        }
        Ok(())
    }

    /// `of_template` is the tileset that a template's id is in, and that template's path.
    fn tile_kind(
        &mut self,
        gid: u32,
        of_template: Option<(&Rc<Tileset>, &Path)>,
    ) -> Result<Rc<TileKind>, Error> {
        let gid = gid & ID_BITS;
        let index = self
            .tilesets
            .partition_point(|tileset| tileset.firstgid <= gid)
            - 1;
        let (entry, user) = of_template.unwrap_or((&self.tilesets[index], self.path));
        let id = gid.saturating_sub(entry.firstgid);
        let tileset = self.library.tileset(entry, user)?;
        let key = (Rc::as_ptr(&tileset), id);
        if !self.kinds.contains_key(&key) {
            let alias = match of_template {
                Some(_) => format!("tile:{}:{id}", tileset.name),
                None => format!("tile:{gid}"),
            };
            let kind = TileKind::new(tileset, id, alias, self.drawing.tile_size, self.measures)?;
            self.kinds.insert(key, kind.into());
        }
        Ok(Rc::clone(&self.kinds[&key]))
    }

    fn add_tiles(
        &mut self,
        packed: PackedLayer,
        layer: &Rc<Layer>,
        origin: Vector,
    ) -> Result<(), Error> {
        self.count_cells(&packed.chunks)?;
        let mut counts = FxHashMap::<u32, usize>::default();
        packed.each_cell(&mut |_, gid| *counts.entry(gid).or_default() += 1)?;
        counts.retain(|gid, _| gid & ID_BITS != 0);

        let cell_size = self.drawing.tile_size;
        let mut stamps = Stamps::default();
        // A tile has the same parts however it is flipped.
        let mut first_parts = HashMap::new();
        for (gid, count) in BTreeMap::from_iter(counts) {
            let kind = self.tile_kind(gid, None)?;
            let first = *first_parts
                .entry(gid & ID_BITS)
                .or_insert(self.drawing.parts.len());
            for (index, (part, shapes)) in (first..).zip(&kind.parts) {
                if index == self.drawing.parts.len() {
                    self.drawing.add(Part {
                        layer: Rc::clone(layer),
                        form: Form::Tile,
                        is_continuation: index > first,
                        ..part.clone()
                    })?;
                }
                self.drawing.parts[index].count += count;
                self.count_corners(shapes)?;
                let shapes = all_mapped(shapes, kind.in_cell(gid, cell_size));
                stamps.entry(gid).or_default().push((index, shapes));
            }
        }
        self.drawing.grids.push(Grid {
            each_cell: Box::new(move |visit| {
                packed
                    .each_cell(visit)
                    .expect("it was unpacked to be counted")
            }),
            origin,
            cell_size,
            stamps,
        });
        Ok(())
    }

    fn add_object(
        &mut self,
        mut object: Object,
        layer: &Rc<Layer>,
        offset: Vector,
    ) -> Result<(), Error> {
        let mut marks = vec![object.marks(Content::Class)?];
        let path = object.template.as_ref().map(|name| beside(self.path, name));
        let template = path
            .as_ref()
            .map(|path| self.library.template(path))
            .transpose()?;
        let mut of_template = None;
        if let Some((template, template_marks)) = &template {
            inherit(&mut marks, template_marks);
            object.fill_from(&template.object);
            if object.gid.is_none() {
                object.gid = template.object.gid;
                of_template = template.tileset.as_ref().zip(path.as_deref());
            }
        }
        let mut names = Vec::from_iter(object.name.as_deref().map(shortened));
        names.extend(object.template.as_deref().map(stem));
        names.retain(|name| !name.is_empty());

        let mut parts = Vec::new();
        if let Some(gid) = object.gid.filter(|gid| gid & ID_BITS != 0) {
            let kind = self.tile_kind(gid, of_template)?;
            for (part, shapes) in &kind.parts {
                parts.push((
                    part.clone(),
                    all_mapped(shapes, kind.as_object(gid, &object)),
                ));
            }
        } else {
            let outline = object.outline(template.as_ref().map(|(template, _)| &template.object));
            parts.push((Part::default(), vec![outline]));
        }
        for (nth, (part, shapes)) in parts.into_iter().enumerate() {
            self.count_corners(&shapes)?;
            let mut marks = marks.clone();
            for of_tile in &part.marks {
                inherit(&mut marks, of_tile);
            }
            self.drawing.add(Part {
                layer: Rc::clone(layer),
                marks,
                names: names.clone(),
                aliases: [vec![format!("object:{}", object.id)], part.aliases].concat(),
                is_hidden: object.visible == Some(false),
                count: 1,
                placings: vec![all_mapped(&shapes, |at| at + offset)],
                is_continuation: nth > 0,
                ..part
            })?;
        }
        Ok(())
    }
}
