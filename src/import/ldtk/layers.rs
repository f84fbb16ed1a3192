//! A level's IntGrids, tiles and entities.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use serde_json::Value;

use super::model::{
    self, Definitions, Entity, EntityDefinition, LayerDefinition, Level, PlacedTile, Tileset,
};
use crate::file::Error;
use crate::geometry::{Bounds, Point, Vector, point, vector};
use crate::import::drawing::{Drawing, Form, Grid, Layer, Part, Shape};
use crate::import::vocabulary::{Mark, Role, has_path_word};
use crate::import::{marks_within_limit, remark};

/// One layer being read.
struct Reader<'a> {
    layer: &'a model::Layer,
    index: usize,
    definition: &'a LayerDefinition,
    offset: Vector,
}

pub fn draw(level: Level, defs: &Definitions) -> Result<Drawing, Error> {
    let layers = level.layer_instances.unwrap_or_default();
    if layers.len() > 1000 {
        return Err(Error::new(
            "a level may have 1000 layers at most",
            "merge some",
        ));
    }
    let grids = layers
        .iter()
        .filter(|it| !it.int_grid_csv.is_empty() || it.int_grid.iter().any(|it| !it.is_empty()));
    let main = grids.max_by_key(|it| Role::of_name(&it.identifier) == Some(Role::Ground));
    let mut drawing = Drawing {
        name: level.identifier.replace('_', " "),
        grid: Vector::repeat(main.or(layers.first()).map_or(16.0, |it| it.grid_size)),
        frame: Some(Bounds::between(
            Point::origin(),
            point(level.px_wid, level.px_hei),
        )),
        notes: Vec::from_iter(
            level
                .bg_rel_path
                .map(|_| remark("skipped", "the background image")),
        ),
        ..Drawing::default()
    };
    let entities = layers.iter().flat_map(|it| &it.entity_instances);
    let places: HashMap<_, _> = entities
        .map(|it| (it.iid.as_str(), Point::from(it.px)))
        .collect();
    let kinds: HashMap<_, _> = defs.entities.iter().map(|it| (it.uid, it)).collect();
    let (no_layer, no_tileset, no_kind) = Default::default();
    for (index, layer) in layers.iter().enumerate() {
        let definition = defs
            .layers
            .iter()
            .find(|it| it.uid == layer.layer_def_uid)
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
            .find(|it| Some(it.uid) == uid)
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

fn class(name: &str) -> Rc<[Mark]> {
    [Mark::class(name)].into()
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
        let old =
            old.filter_map(|it| Some((it.coord_id, u32::try_from(it.v.checked_add(1)?).ok()?)));
        let cells: Vec<_> = (0..)
            .zip(layer.int_grid_csv.iter().copied())
            .chain(old)
            .filter(|it| it.1 != 0)
            .collect();
        let mut counts = BTreeMap::<u32, usize>::new();
        cells
            .iter()
            .for_each(|it| *counts.entry(it.1).or_default() += 1);
        let known: HashMap<_, _> = (1..)
            .zip(&self.definition.int_grid_values)
            .map(|(at, it)| (it.value.unwrap_or(at), it))
            .collect();
        let groups: HashMap<_, _> = self
            .definition
            .int_grid_values_groups
            .iter()
            .map(|it| (it.uid, it))
            .collect();

        let mut stamps = rustc_hash::FxHashMap::default();
        for (value, count) in counts {
            let own = known.get(&value);
            let names = own
                .into_iter()
                .chain(own.and_then(|it| groups.get(&it.group_uid)));
            let marks = names
                .filter_map(|it| it.identifier.as_deref())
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
        let mut placings = BTreeMap::<_, (Vec<_>, Vec<&str>)>::new();
        for tile in tiles {
            placings
                .entry(tile.t)
                .or_default()
                .0
                .push(self.boxed(Vector::from(tile.px) + pivot, Vector::repeat(size)));
        }
        let tags = tileset.enum_tags.iter().flat_map(|tag| {
            tag.tile_ids
                .iter()
                .map(|id| (*id, tag.enum_value_id.as_str()))
        });
        // Custom data is free text, which counts only if it is a bare word or two.
        let data = tileset
            .custom_data
            .iter()
            .filter(|it| it.data.len() < 30 && !it.data.contains([':', '=']));
        for (id, tag) in tags
            .chain(data.map(|it| (it.tile_id, it.data.trim())))
            .take_while(|_| !tiles.is_empty())
        {
            placings.entry(id).and_modify(|it| it.1.push(tag));
        }
        for (id, (placings, tags)) in placings {
            let auto = (form == Form::AutoTile).then(|| "auto".into());
            drawing.add(Part {
                layer: self.index,
                form,
                marks: vec![marks_within_limit(tags.into_iter().map(Mark::class))?],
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
        let own_cell = Point::from(entity.px) - (pivot - size / 2.0).map(|it| it.clamp(-0.5, 0.5));

        // Points are cells, and it keeps its place in each as it has in its own.
        let shift_to = |value: &Value| match (
            value["cx"].as_f64().zip(value["cy"].as_f64()),
            value["entityIid"].as_str(),
        ) {
            (Some((x, y)), _) => {
                Some((vector(x, y) - own_cell.coords.map(|it| (it / grid).floor())) * grid)
            }
            (_, iid) => Some(places.get(iid?)? - Point::from(entity.px)),
        };
        let (mut stops, mut fields) = (vec![middle], Vec::new());
        for field in &entity.field_instances {
            for value in field
                .value
                .as_array()
                .map_or(std::slice::from_ref(&field.value), |it| it)
            {
                match value {
                    Value::Object(_)
                        if value.get("cx").is_some() || has_path_word(&field.identifier) =>
                    {
                        stops.extend(shift_to(value).map(|it| middle + it))
                    }
                    // A list, as of what a chest holds, does not say what its owner is.
                    _ if field.value.is_array() => {}
                    Value::String(text) => fields.push((&field.identifier, text.clone())),
                    Value::Bool(_) | Value::Number(_) => {
                        fields.push((&field.identifier, value.to_string()))
                    }
                    _ => {}
                }
            }
        }
        let fields = marks_within_limit(
            fields
                .iter()
                .map(|(name, value)| Mark::property(name, value)),
        )?;
        let (ours, others): (Vec<_>, Vec<_>) = fields
            .iter()
            .cloned()
            .partition(|it| it.name.eq_ignore_ascii_case("jumpnote"));
        let tags = marks_within_limit(
            entity
                .tags
                .as_ref()
                .unwrap_or(&kind.tags)
                .iter()
                .map(|it| Mark::class(it)),
        )?;
        Ok(Part {
            layer: self.index,
            marks: vec![
                ours.into(),
                [Mark::class(&entity.identifier)]
                    .into_iter()
                    .chain(others)
                    .collect(),
                tags,
            ],
            aliases: vec![format!("object:{}", entity.iid)],
            count: 1,
            placings: vec![shapes],
            path: (stops.len() > 1).then(|| Shape::Line(stops).into()),
            ..Part::default()
        })
    }
}
