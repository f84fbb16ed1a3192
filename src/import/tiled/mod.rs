//! A Tiled map, in XML or JSON, as a drawing.

mod cells;
mod files;
mod model;
mod shapes;
mod xml;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use files::{Library, beside};
use model::{Chunk, Map, Object, Tileset};
use rustc_hash::FxHashMap;
use shapes::{ID_BITS, TileKind, inherit, marks};

use super::drawing::{Cells, Drawing, Form, Grid, Layer, Part, Shape, oversized};
use super::mark::{Content, Marks};
use super::measures::Measures;
use super::{Files, stem};
use crate::file::{Error, Source};
use crate::geometry::{Bounds, Point, Vector, vector};
use crate::level::tiles::{MOST_CELLS, Tiles};

const MOST_GROUPS: usize = 32;
/// In all of a map's layers, and in all of its objects and kinds of tile.
const MOST_LAYER_CELLS: f64 = 50e6;
const MOST_CORNERS: usize = 2_000_000;

struct Reader<'a, 'b> {
    path: PathBuf,
    library: Library<'a, 'b>,
    tilesets: Vec<Rc<Tileset>>,
    /// By the tileset's address, and the tile's id in it.
    kinds: HashMap<(*const Tileset, u32), Rc<TileKind>>,
    template_marks: HashMap<PathBuf, Marks>,
    drawing: Drawing,
    cells: f64,
    corners: usize,
}

pub fn read(source: &Source, measures: Measures, files: &mut Files) -> Result<Drawing, Error> {
    let map: Map = files::parse(source, "map", |root| root.map())?;
    if let Some(other) = map
        .orientation
        .filter(|orientation| orientation != "orthogonal")
    {
        let help =
            "a platformer needs a side view: in Tiled, set the map's orientation to orthogonal";
        return Err(Error::new(format!("the map is {other}"), help));
    }
    let (size, grid) = (
        vector(map.width, map.height),
        vector(map.tilewidth, map.tileheight),
    );
    if !map.infinite && (size.max() > 1e6 || !Tiles::fits_limits(size.x as usize, size.y as usize))
    {
        return Err(oversized(size.x, size.y));
    }
    let frame =
        (!map.infinite).then(|| Bounds::between(Point::origin(), size.component_mul(&grid).into()));
    let mut tilesets: Vec<_> = map.tilesets.into_iter().map(Rc::new).collect();
    tilesets.sort_by_key(|tileset| tileset.firstgid);
    let mut reader = Reader {
        path: source.name.clone().into(),
        library: Library {
            files,
            tilesets: HashMap::new(),
            templates: HashMap::new(),
        },
        // An id from no tileset is a plain tile.
        tilesets: [Rc::default()].into_iter().chain(tilesets).collect(),
        kinds: HashMap::new(),
        template_marks: HashMap::new(),
        drawing: Drawing {
            name: stem(&source.name),
            grid,
            frame,
            marks: marks(["", ""], Content::Class, &map.properties)?,
            measures,
            ..Drawing::default()
        },
        cells: 0.0,
        corners: 0,
    };
    for layer in map.layers {
        reader.layer(layer, &Layer::default(), Vector::zeros(), size)?;
    }
    Ok(reader.drawing)
}

impl Reader<'_, '_> {
    fn layer(
        &mut self,
        mut own: model::Layer,
        outer: &Layer,
        offset: Vector,
        map: Vector,
    ) -> Result<(), Error> {
        if outer.names.len() > MOST_GROUPS {
            return Err(Error::new(
                format!("groups may be {MOST_GROUPS} deep at most"),
                "flatten them",
            ));
        }
        if self.drawing.layers.len() == 10_000 {
            return Err(Error::new(
                "a map may have 10000 layers at most",
                "merge some, or split the map",
            ));
        }
        let layer = Layer {
            names: [
                &[own.name.chars().take(200).collect::<String>().into()],
                &outer.names[..],
            ]
            .concat(),
            marks: [
                &[marks([&own.class, ""], Content::Class, &own.properties)?],
                &outer.marks[..],
            ]
            .concat(),
            is_hidden: outer.is_hidden || own.visible == Some(false),
            has_parallax: outer.has_parallax
                || [own.parallaxx, own.parallaxy]
                    .iter()
                    .flatten()
                    .any(|factor| *factor != 1.0),
        };
        let (offset, index) = (
            offset + vector(own.offsetx, own.offsety),
            self.drawing.layers.len(),
        );
        self.drawing.layers.push(layer.clone());
        if own.kind == "imagelayer" {
            self.drawing
                .images
                .push(format!("layer \"{}\"", layer.path()));
        }
        let [width, height] = [(own.width, map.x), (own.height, map.y)]
            .map(|(own, map)| if own > 0.0 { own } else { map });
        own.chunks.extend(own.data.take().map(|data| Chunk {
            x: 0.0,
            y: 0.0,
            width,
            height,
            data,
        }));
        if !own.chunks.is_empty() {
            let origin = offset + vector(own.x, own.y).component_mul(&self.drawing.grid);
            self.tiles(own.chunks, (layer.path(), own.compression), index, origin)?;
        }
        own.objects
            .iter()
            .try_for_each(|object| self.object(object, index, offset))?;
        own.layers
            .into_iter()
            .try_for_each(|inner| self.layer(inner, &layer, offset, map))
    }

    fn count_corners(&mut self, shapes: &[Shape]) -> Result<(), Error> {
        let size = |shape: &Shape| {
            if let Shape::Text(_, text) = shape {
                text.len() / 16
            } else {
                shape.corners()
            }
        };
        self.corners += shapes.iter().map(size).sum::<usize>();
        let refusal = || {
            Error::new(
                format!("a map's shapes may have {MOST_CORNERS} corners at most"),
                "split the map",
            )
        };
        if self.corners > MOST_CORNERS {
            Err(refusal())
        } else {
            Ok(())
        }
    }

    /// `of_template` is the tileset that a template's id is in, and that template's path.
    fn kind(
        &mut self,
        gid: u32,
        of_template: Option<(&Rc<Tileset>, &Path)>,
    ) -> Result<Rc<TileKind>, Error> {
        let gid = gid & ID_BITS;
        let listed = &self.tilesets[self
            .tilesets
            .partition_point(|tileset| tileset.firstgid <= gid)
            - 1];
        let (entry, user) = of_template.unwrap_or((listed, &self.path));
        let (id, tileset) = (
            gid.saturating_sub(entry.firstgid),
            self.library.tileset(entry, user)?,
        );
        let key = (Rc::as_ptr(&tileset), id);
        if !self.kinds.contains_key(&key) {
            let kind = TileKind::new(
                tileset,
                id,
                of_template.is_none().then_some(gid),
                self.drawing.grid,
                &self.drawing.measures,
            )?;
            self.kinds.insert(key, kind.into());
        }
        Ok(Rc::clone(&self.kinds[&key]))
    }

    fn tiles(
        &mut self,
        chunks: Vec<Chunk>,
        (name, compression): (String, String),
        layer: usize,
        origin: Vector,
    ) -> Result<(), Error> {
        for Chunk { width, height, .. } in &chunks {
            if !(0.0..=MOST_CELLS as f64).contains(&(width.abs().max(1.0) * height.abs().max(1.0)))
                || width.is_nan()
                || height.is_nan()
            {
                return Err(oversized(*width, *height));
            }
            self.cells += (width * height).abs();
        }
        if self.cells > MOST_LAYER_CELLS {
            return Err(Error::new(
                "a map's layers may have 50 million cells in all",
                "remove some layers, or split the map",
            ));
        }
        let cells: Cells = Box::new(move |visit| {
            chunks
                .iter()
                .try_for_each(|chunk| cells::each_cell(chunk, (&name, &compression), visit))
        });
        let mut counts = FxHashMap::<u32, usize>::default();
        cells(&mut |_, gid| *counts.entry(gid).or_default() += 1)?;

        let (grid, mut stamps, mut firsts) =
            (self.drawing.grid, FxHashMap::default(), HashMap::new());
        for (gid, count) in BTreeMap::from_iter(counts)
            .into_iter()
            .filter(|placed| placed.0 & ID_BITS != 0)
        {
            let kind = self.kind(gid, None)?;
            let first = *firsts
                .entry(gid & ID_BITS)
                .or_insert(self.drawing.parts.len());
            let mut stamp = Vec::new();
            for (index, (part, shapes)) in (first..).zip(&kind.parts) {
                if index == self.drawing.parts.len() {
                    self.drawing.add(Part {
                        layer,
                        form: Form::Tile,
                        is_continuation: index > first,
                        ..part.clone()
                    })?;
                }
                self.drawing.parts[index].count += count;
                self.count_corners(shapes)?;
                stamp.push((
                    index,
                    shapes
                        .iter()
                        .map(|shape| shape.mapped(kind.in_cell(gid, grid)))
                        .collect(),
                ));
            }
            stamps.insert(gid, stamp);
        }
        self.drawing.grids.push(Grid {
            cells,
            origin,
            cell_size: grid,
            stamps,
        });
        Ok(())
    }

    fn object(&mut self, own: &Object, layer: usize, offset: Vector) -> Result<(), Error> {
        let path = own.template.as_ref().map(|name| beside(&self.path, name));
        let template = path
            .as_ref()
            .map(|path| self.library.template(path))
            .transpose()?;
        let blank = Object::default();
        let base = template
            .as_ref()
            .map_or(&blank, |template| &template.object);
        let object = own.over(base);
        let mut said = vec![marks(
            [&own.kind, &own.class],
            Content::Class,
            &own.properties,
        )?];
        if let Some(path) = &path {
            if !self.template_marks.contains_key(path) {
                self.template_marks.insert(
                    path.clone(),
                    marks([&base.kind, &base.class], Content::Class, &base.properties)?,
                );
            }
            inherit(&mut said, &self.template_marks[path]);
        }

        let tileset = template
            .as_ref()
            .and_then(|template| template.tileset.as_ref())
            .zip(path.as_deref());
        let tile = own
            .gid
            .map(|gid| (gid, None))
            .or(base.gid.map(|gid| (gid, tileset)));
        let placed = match tile.filter(|placed| placed.0 & ID_BITS != 0) {
            None => vec![(Part::default(), vec![object.outline()])],
            Some((gid, tileset)) => {
                let kind = self.kind(gid, tileset)?;
                let placed = |shapes: &[Shape]| {
                    shapes
                        .iter()
                        .map(|shape| shape.mapped(kind.as_object(gid, &object)))
                        .collect()
                };
                kind.parts
                    .iter()
                    .map(|(part, shapes)| (part.clone(), placed(shapes)))
                    .collect()
            }
        };
        let names = object
            .name
            .iter()
            .map(|text| text.chars().take(200).collect())
            .chain(own.template.as_deref().map(stem));
        let names: Vec<String> = names.filter(|name: &String| !name.is_empty()).collect();
        for (nth, (part, shapes)) in placed.into_iter().enumerate() {
            self.count_corners(&shapes)?;
            let mut marks = said.clone();
            for of_tile in &part.marks {
                inherit(&mut marks, of_tile);
            }
            self.drawing.add(Part {
                layer,
                marks,
                names: names.clone(),
                aliases: [vec![format!("object:{}", own.id)], part.aliases].concat(),
                is_hidden: object.visible == Some(false),
                count: 1,
                placings: vec![
                    shapes
                        .iter()
                        .map(|shape| shape.mapped(|at| at + offset))
                        .collect(),
                ],
                is_continuation: nth > 0,
                ..part
            })?;
        }
        Ok(())
    }
}
