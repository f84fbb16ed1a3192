//! A level's IntGrids, tiles and entities.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use super::fields;
use super::model::{
    self, Definitions, Entity, EntityDefinition, LayerDefinition, Level, PlacedTile, Tileset,
};
use crate::file::Error;
use crate::geometry::{Bounds, Point, Vector, point, vector};
use crate::import::drawing::{Drawing, Form, Grid, Layer, Part, Shape};
use crate::import::mark::{self, Content, Mark, Marks};
use crate::import::measures::Measures;
use crate::import::role::Role;

/// One layer being read.
struct Reader<'a> {
    layer: &'a model::Layer,
    index: usize,
    definition: &'a LayerDefinition,
    offset: Vector,
}

pub fn draw(level: &Level, defs: &Definitions, measures: Measures) -> Result<Drawing, Error> {
    let layers = level.layer_instances.as_deref().unwrap_or_default();
    if layers.len() > 1000 {
        return Err(Error::new(
            "a level may have 1000 layers at most",
            "merge some",
        ));
    }
    let grids = layers.iter().filter(|layer| {
        !layer.int_grid_csv.is_empty() || layer.int_grid.iter().any(|row| !row.is_empty())
    });
    let main = grids.max_by_key(|layer| Role::of_name(&layer.identifier) == Some(Role::Ground));
    let mut drawing = Drawing {
        name: level.identifier.replace('_', " "),
        grid: Vector::repeat(
            main.or(layers.first())
                .map_or(16.0, |layer| layer.grid_size),
        ),
        frame: Some(Bounds::between(
            Point::origin(),
            point(level.px_wid, level.px_hei),
        )),
        marks: mark::within_limit(
            level
                .field_instances
                .iter()
                .filter_map(|field| fields::mark(field, |_| None)),
        )?,
        images: Vec::from_iter(level.bg_rel_path.as_ref().map(|_| "the background".into())),
        measures,
        ..Drawing::default()
    };
    let entities = layers.iter().flat_map(|layer| &layer.entity_instances);
    let places: HashMap<_, _> = entities
        .map(|entity| (entity.iid.as_str(), Point::from(entity.px)))
        .collect();
    let kinds: HashMap<_, _> = defs.entities.iter().map(|kind| (kind.uid, kind)).collect();
    let (no_layer, no_tileset, no_kind) = Default::default();
    for (index, layer) in layers.iter().enumerate() {
        let definition = defs
            .layers
            .iter()
            .find(|definition| definition.uid == layer.layer_def_uid)
            .unwrap_or(&no_layer);
        drawing.layers.push(Layer {
            names: vec![
                layer
                    .identifier
                    .chars()
                    .take(200)
                    .collect::<String>()
                    .into(),
            ],
            marks: Vec::new(),
            is_hidden: layer.visible == Some(false),
            has_parallax: definition.parallax_factor_x != 0.0
                || definition.parallax_factor_y != 0.0,
        });
        let reader = Reader {
            layer,
            index,
            definition,
            offset: vector(layer.offset_x, layer.offset_y),
        };
        reader.values(&mut drawing)?;
        for entity in &layer.entity_instances {
            drawing.add(reader.entity(
                entity,
                kinds.get(&entity.def_uid).unwrap_or(&&no_kind),
                &places,
            )?)?;
        }
        let uid = layer.override_tileset_uid.or(layer.tileset);
        let tileset = defs
            .tilesets
            .iter()
            .find(|tileset| Some(tileset.uid) == uid)
            .unwrap_or(&no_tileset);
        reader.tiles(&layer.grid_tiles, Form::Tile, tileset, &mut drawing)?;
        reader.tiles(
            &layer.auto_layer_tiles,
            Form::AutoTile,
            tileset,
            &mut drawing,
        )?;
    }
    Ok(drawing)
}

fn class(name: &str) -> Marks {
    [Mark::new(name, Content::Class)].into()
}

impl Reader<'_> {
    fn boxed(&self, corner: Vector, size: Vector) -> Vec<Shape> {
        let min = Point::from(self.offset + corner);
        vec![Shape::Box(Bounds::between(min, min + size))]
    }

    fn values(&self, drawing: &mut Drawing) -> Result<(), Error> {
        let (layer, cell_size) = (self.layer, Vector::repeat(self.layer.grid_size));
        let old = layer
            .int_grid
            .iter()
            .flatten()
            .filter(|_| layer.int_grid_csv.is_empty());
        let old = old
            .filter_map(|cell| Some((cell.coord_id, u32::try_from(cell.v.checked_add(1)?).ok()?)));
        let cells: Vec<_> = (0..)
            .zip(layer.int_grid_csv.iter().copied())
            .chain(old)
            .filter(|cell| cell.1 != 0)
            .collect();
        let mut counts = BTreeMap::<u32, usize>::new();
        cells
            .iter()
            .for_each(|cell| *counts.entry(cell.1).or_default() += 1);
        let known: HashMap<_, _> = (1..)
            .zip(&self.definition.int_grid_values)
            .map(|(at, value)| (value.value.unwrap_or(at), value))
            .collect();
        let groups: HashMap<_, _> = self
            .definition
            .int_grid_values_groups
            .iter()
            .map(|group| (group.uid, group))
            .collect();

        let mut stamps = rustc_hash::FxHashMap::default();
        for (value, count) in counts {
            let own = known.get(&value);
            let names = own
                .into_iter()
                .chain(own.and_then(|value| groups.get(&value.group_uid)));
            let marks = names
                .filter_map(|named| named.identifier.as_deref())
                .map(class)
                .collect();
            let part = Part {
                layer: self.index,
                form: Form::GridValue,
                marks,
                aliases: vec![value.to_string()],
                count,
                ..Part::default()
            };
            stamps.insert(
                value,
                vec![(drawing.add(part)?, self.boxed(Vector::zeros(), cell_size))],
            );
        }
        let columns = layer.columns.clamp(1, u32::MAX as usize) as u32;
        let cells = Box::new(move |visit: &mut dyn FnMut([i64; 2], u32)| {
            cells
                .iter()
                .for_each(|(at, value)| visit([at % columns, at / columns].map(i64::from), *value));
            Ok(())
        });
        drawing.grids.push(Grid {
            cells,
            origin: Vector::zeros(),
            cell_size,
            stamps,
        });
        Ok(())
    }

    fn tiles(
        &self,
        tiles: &[PlacedTile],
        form: Form,
        tileset: &Tileset,
        drawing: &mut Drawing,
    ) -> Result<(), Error> {
        let (grid, definition) = (self.layer.grid_size, self.definition);
        let size = if tileset.tile_grid_size > 0.0 {
            tileset.tile_grid_size
        } else {
            grid
        };
        let pivot = vector(definition.tile_pivot_x, definition.tile_pivot_y) * (grid - size);
        let mut placings = BTreeMap::<_, (Vec<_>, Vec<Mark>)>::new();
        for tile in tiles {
            placings
                .entry(tile.t)
                .or_default()
                .0
                .push(self.boxed(Vector::from(tile.px) + pivot, Vector::repeat(size)));
        }
        for tag in tileset.enum_tags.iter().filter(|_| !tiles.is_empty()) {
            for id in &tag.tile_ids {
                if let Some((_, marks)) = placings.get_mut(id) {
                    marks.push(Mark::new(&tag.enum_value_id, Content::Tag));
                }
            }
        }
        for custom in tileset.custom_data.iter().filter(|_| !tiles.is_empty()) {
            if let Some((_, marks)) = placings.get_mut(&custom.tile_id) {
                // It is free text, which says what a tile is only if it is a bare word or two.
                let text = custom.data.trim();
                marks.push(match text.len() < 30 && !text.contains([':', '=']) {
                    true => Mark::new(text, Content::Tag),
                    false => Mark::new("custom data", Content::Value(text.into())),
                });
            }
        }
        for (id, (placings, tags)) in placings {
            let auto = (form == Form::AutoTile).then(|| "auto".into());
            drawing.add(Part {
                layer: self.index,
                form,
                marks: vec![mark::within_limit(tags.into_iter())?],
                aliases: auto.into_iter().chain([format!("tile:{id}")]).collect(),
                is_art: true,
                count: placings.len(),
                placings,
                ..Part::default()
            })?;
        }
        Ok(())
    }

    fn entity(
        &self,
        entity: &Entity,
        kind: &EntityDefinition,
        places: &HashMap<&str, Point>,
    ) -> Result<Part, Error> {
        let size = vector(
            entity.width.unwrap_or(kind.width),
            entity.height.unwrap_or(kind.height),
        );
        let pivot = size.component_mul(
            &entity
                .pivot
                .map_or(vector(kind.pivot_x, kind.pivot_y), Vector::from),
        );
        let shapes = self.boxed(Vector::from(entity.px) - pivot, size);
        let (middle, grid) = (shapes[0].bounds().centre(), self.layer.grid_size);
        let own_cell =
            Point::from(entity.px) - (pivot - size / 2.0).map(|share| share.clamp(-0.5, 0.5));

        // Points are cells, and it keeps its place in each as it has in its own.
        let shift_to = |value: &Value| match (
            value["cx"].as_f64().zip(value["cy"].as_f64()),
            value["entityIid"].as_str(),
        ) {
            (Some((x, y)), _) => Some(
                (vector(x, y)
                    - own_cell
                        .coords
                        .map(|coordinate| (coordinate / grid).floor()))
                    * grid,
            ),
            (_, iid) => Some(places.get(iid?)? - Point::from(entity.px)),
        };
        let place_of = |value: &Value| Some(middle + shift_to(value)?);
        let fields = entity
            .field_instances
            .iter()
            .filter_map(|field| fields::mark(field, place_of));
        let tags = entity
            .tags
            .as_ref()
            .unwrap_or(&kind.tags)
            .iter()
            .map(|tag| Mark::new(tag, Content::Tag));
        // Of marks that are equally strong, the last counts.
        let marks = tags
            .chain([Mark::new(&entity.identifier, Content::Class)])
            .chain(fields);
        Ok(Part {
            layer: self.index,
            marks: vec![mark::within_limit(marks)?],
            names: vec![entity.identifier.chars().take(200).collect()],
            aliases: vec![format!("object:{}", entity.iid)],
            count: 1,
            placings: vec![shapes],
            ..Part::default()
        })
    }
}
