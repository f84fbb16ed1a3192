//! A level's IntGrids, tiles and entities.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use serde_json::Value;

use super::model::{
    self, Definitions, Entity, EntityDefinition, Field, LayerDefinition, Level, PlacedTile, Tileset,
};
use crate::file::Error;
use crate::geometry::{Bounds, Point, Vector, vector};
use crate::import::drawing::{Drawing, Form, Layer, Part, Stamps, shortened};
use crate::import::mark::{Content, Mark, within_limit};
use crate::import::role::Role;
use crate::import::shape::{Shape, bounds_of, box_from_origin};

const MOST_LAYERS: usize = 1000;
/// In pixels, for a level with no layers.
const USUAL_GRID_SIZE: f64 = 16.0;
/// In bytes. A tile's custom data that is as long as this is more than a word or two.
const LONG_CUSTOM_DATA: usize = 30;

/// One layer being read.
struct Reader<'a> {
    drawing: &'a mut Drawing,
    layer: Rc<Layer>,
    instance: &'a model::Layer,
    definition: &'a LayerDefinition,
}

impl Level {
    fn layers(&self) -> &[model::Layer] {
        self.layer_instances.as_deref().unwrap_or_default()
    }

    pub fn entities(&self) -> impl Iterator<Item = &Entity> {
        self.layers()
            .iter()
            .flat_map(|layer| &layer.entity_instances)
    }

    /// That of an IntGrid, by preference one that is named as ground, or else of the first layer.
    fn grid_size(&self) -> f64 {
        let has_values = |layer: &&model::Layer| {
            !layer.int_grid_csv.is_empty() || layer.int_grid.iter().flatten().count() > 0
        };
        let grids = self.layers().iter().filter(has_values);
        let main = grids.max_by_key(|layer| Role::of_name(&layer.identifier) == Some(Role::Ground));
        main.or(self.layers().first())
            .map_or(USUAL_GRID_SIZE, |layer| layer.grid_size)
    }
}

pub fn draw(level: &Level, defs: &Definitions) -> Result<Drawing, Error> {
    if level.layers().len() > MOST_LAYERS {
        let message = format!("a level may have {MOST_LAYERS} layers at most");
        return Err(Error::new(message, "merge some"));
    }
    let fields = level.field_instances.iter();
    let mut drawing = Drawing {
        name: level.identifier.replace('_', " "),
        tile_size: Vector::repeat(level.grid_size()),
        frame: Some(box_from_origin(vector(level.px_wid, level.px_hei))),
        marks: within_limit(fields.filter_map(|field| mark_of(field, |_| None)))?,
        ..Drawing::default()
    };
    if level.bg_rel_path.is_some() {
        drawing.images.push("the background".into());
    }
    let by_iid = level
        .entities()
        .map(|entity| (entity.iid.as_str(), entity))
        .collect();
    let kinds: HashMap<_, _> = defs.entities.iter().map(|kind| (kind.uid, kind)).collect();
    // These stand in for definitions that are missing.
    let no_layer = LayerDefinition::default();
    let no_tileset = Tileset::default();
    let no_kind = &EntityDefinition::default();
    for (index, instance) in level.layers().iter().enumerate() {
        let definition = defs
            .layers
            .iter()
            .find(|layer| layer.uid == instance.layer_def_uid)
            .unwrap_or(&no_layer);
        let layer = Rc::new(Layer {
            index,
            names: vec![shortened(&instance.identifier).into()],
            marks: Vec::new(),
            is_hidden: instance.visible == Some(false),
            has_parallax: definition.parallax_factor_x != 0.0
                || definition.parallax_factor_y != 0.0,
        });
        drawing.layers.push(Rc::clone(&layer));
        let mut reader = Reader {
            drawing: &mut drawing,
            layer,
            instance,
            definition,
        };
        reader.add_int_grid()?;
        for entity in &instance.entity_instances {
            reader.add_entity(
                entity,
                kinds.get(&entity.def_uid).unwrap_or(&no_kind),
                &by_iid,
            )?;
        }
        let uid = instance.override_tileset_uid.or(instance.tileset);
        let tileset = defs
            .tilesets
            .iter()
            .find(|tileset| Some(tileset.uid) == uid)
            .unwrap_or(&no_tileset);
        reader.add_tiles(&instance.grid_tiles, Form::Tile, tileset)?;
        reader.add_tiles(&instance.auto_layer_tiles, Form::AutoTile, tileset)?;
    }
    Ok(drawing)
}

impl Reader<'_> {
    /// A box at a `corner` in the layer.
    fn boxed(&self, corner: Vector, size: Vector) -> Vec<Shape> {
        let min = Point::from(vector(self.instance.offset_x, self.instance.offset_y) + corner);
        vec![Shape::Box(Bounds::between(min, min + size))]
    }

    fn add_int_grid(&mut self) -> Result<(), Error> {
        let Self {
            instance,
            definition,
            ..
        } = *self;
        let mut cells: Vec<_> = (0..).zip(instance.int_grid_csv.iter().copied()).collect();
        if cells.is_empty() {
            for cell in instance.int_grid.iter().flatten() {
                cells.push((
                    cell.coord_id,
                    u32::try_from(cell.v.saturating_add(1)).unwrap_or(0),
                ));
            }
        }
        cells.retain(|(_, value)| *value != 0);
        let mut counts = BTreeMap::<u32, usize>::new();
        for (_, value) in &cells {
            *counts.entry(*value).or_default() += 1;
        }
        let values = (1..).zip(&definition.int_grid_values);
        let values: HashMap<_, _> = values
            .map(|(nth, own)| (own.value.unwrap_or(nth), own))
            .collect();
        let groups = definition.int_grid_values_groups.iter();
        let groups: HashMap<_, _> = groups.map(|group| (group.uid, group)).collect();

        let cell_size = Vector::repeat(instance.grid_size);
        let mut stamps = Stamps::default();
        for (value, count) in counts {
            let own = values.get(&value);
            let group = own.and_then(|own| groups.get(&own.group_uid));
            let names = own
                .into_iter()
                .chain(group)
                .flat_map(|named| &named.identifier);
            let index = self.drawing.add(Part {
                layer: Rc::clone(&self.layer),
                form: Form::GridValue,
                marks: names
                    .map(|name| [Mark::new(name, Content::Class)].into())
                    .collect(),
                aliases: vec![value.to_string()],
                count,
                ..Part::default()
            })?;
            stamps.insert(value, vec![(index, self.boxed(Vector::zeros(), cell_size))]);
        }
        let columns = instance.columns.clamp(1, u32::MAX as usize) as u32;
        self.drawing.add_grid(cells, columns, cell_size, stamps);
        Ok(())
    }

    fn add_tiles(
        &mut self,
        tiles: &[PlacedTile],
        form: Form,
        tileset: &Tileset,
    ) -> Result<(), Error> {
        if tiles.is_empty() {
            return Ok(());
        }
        let grid = self.instance.grid_size;
        let size = if tileset.tile_grid_size > 0.0 {
            tileset.tile_grid_size
        } else {
            grid
        };
        let pivot =
            vector(self.definition.tile_pivot_x, self.definition.tile_pivot_y) * (grid - size);
        let mut by_id = BTreeMap::<_, (Vec<_>, Vec<_>)>::new();
        for tile in tiles {
            let (placings, _) = by_id.entry(tile.t).or_default();
            placings.push(self.boxed(Vector::from(tile.px) + pivot, Vector::repeat(size)));
        }
        for tag in &tileset.enum_tags {
            for id in &tag.tile_ids {
                if let Some((_, marks)) = by_id.get_mut(id) {
                    marks.push(Mark::new(&tag.enum_value_id, Content::Tag));
                }
            }
        }
        for custom in &tileset.custom_data {
            if let Some((_, marks)) = by_id.get_mut(&custom.tile_id) {
                marks.push(mark_of_custom_data(custom.data.trim()));
            }
        }
        for (id, (placings, marks)) in by_id {
            let auto = (form == Form::AutoTile).then(|| "auto".into());
            self.drawing.add(Part {
                layer: Rc::clone(&self.layer),
                form,
                marks: vec![within_limit(marks.into_iter())?],
                aliases: auto.into_iter().chain([format!("tile:{id}")]).collect(),
                is_art: true,
                count: placings.len(),
                placings,
                ..Part::default()
            })?;
        }
        Ok(())
    }

    fn add_entity(
        &mut self,
        entity: &Entity,
        kind: &EntityDefinition,
        by_iid: &HashMap<&str, &Entity>,
    ) -> Result<usize, Error> {
        let place = Vector::from(entity.px);
        let size = vector(
            entity.width.unwrap_or(kind.width),
            entity.height.unwrap_or(kind.height),
        );
        let pivot = size.component_mul(&Vector::from(
            entity.pivot.unwrap_or([kind.pivot_x, kind.pivot_y]),
        ));
        let shapes = self.boxed(place - pivot, size);
        let middle = bounds_of(&shapes).centre();

        // A pivot on its edge may be on the line between two cells, so look half a pixel inside it.
        let inside = place - (pivot - size / 2.0).map(|pixels| pixels.clamp(-0.5, 0.5));
        let grid = self.instance.grid_size;
        let own_cell = (inside / grid).map(f64::floor);
        // A point is a cell, and the entity keeps its place in that as it has in its own.
        let middle_at = |value: &Value| match (value["cx"].as_f64(), value["cy"].as_f64()) {
            (Some(x), Some(y)) => Some(middle + (vector(x, y) - own_cell) * grid),
            _ => {
                Some(middle + (Vector::from(by_iid.get(value["entityIid"].as_str()?)?.px) - place))
            }
        };
        let tags = entity.tags.as_ref().unwrap_or(&kind.tags);
        let tags = tags.iter().map(|tag| Mark::new(tag, Content::Tag));
        let class = Mark::new(&entity.identifier, Content::Class);
        let fields = entity
            .field_instances
            .iter()
            .filter_map(|field| mark_of(field, middle_at));
        self.drawing.add(Part {
            layer: Rc::clone(&self.layer),
            // Of marks that are equally strong, the last counts.
            marks: vec![within_limit(tags.chain([class]).chain(fields))?],
            names: vec![shortened(&entity.identifier)],
            aliases: vec![format!("object:{}", entity.iid)],
            count: 1,
            placings: vec![shapes],
            ..Part::default()
        })
    }
}

/// It is free text, which says what a tile is only if it is a bare word or two.
fn mark_of_custom_data(text: &str) -> Mark {
    if text.len() < LONG_CUSTOM_DATA && !text.contains([':', '=']) {
        Mark::new(text, Content::Tag)
    } else {
        Mark::new("custom data", Content::Value(text.into()))
    }
}

/// `None` for a field that is not set. `middle_at` gives where a point or an entity would put its owner.
fn mark_of(field: &Field, middle_at: impl Fn(&Value) -> Option<Point>) -> Option<Mark> {
    let value = &field.value;
    let items = value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice);
    let first = items.iter().find(|item| !item.is_null())?;
    let places: Vec<_> = items.iter().filter_map(middle_at).collect();
    let content = match value {
        Value::String(text) => Content::Value(text.clone()),
        _ if places.is_empty() => Content::Value(value.to_string()),
        _ if first.get("cx").is_some() => Content::Points(places),
        _ => Content::Entities(places),
    };
    let mut mark = Mark::new(&field.identifier, content);
    // A list, as of what a chest holds, does not say what its owner is.
    if value.is_array() || value.is_object() {
        mark.claim = None;
    }
    Some(mark)
}
