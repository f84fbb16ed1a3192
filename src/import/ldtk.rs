//! An LDtk project's IntGrids, tile layers and entities, as a drawing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Batch, Drawing, Role, Shape, remark};
use crate::file::{Error, Report, Source};
use crate::geometry::{Bounds, Point, Vector, point, vector};

#[derive(Deserialize)]
struct Project {
    defs: Definitions,
    #[serde(default)]
    levels: Vec<Level>,
    #[serde(default)]
    worlds: Vec<World>,
}

#[derive(Deserialize)]
struct World {
    levels: Vec<Level>,
}

#[derive(Deserialize)]
struct Definitions {
    layers: Vec<LayerDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerDefinition {
    uid: i64,
    int_grid_values: Vec<GridValue>,
}

#[derive(Deserialize)]
struct GridValue {
    value: i64,
    identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Level {
    identifier: String,
    px_wid: f64,
    px_hei: f64,
    layer_instances: Option<Vec<Layer>>,
    external_rel_path: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    identifier: String,
    #[serde(rename = "__cWid")]
    columns: usize,
    #[serde(rename = "__gridSize")]
    grid_size: f64,
    #[serde(rename = "__pxTotalOffsetX")]
    offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    offset_y: f64,
    layer_def_uid: i64,
    int_grid_csv: Vec<i64>,
    grid_tiles: Vec<PlacedTile>,
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
struct PlacedTile {
    px: [f64; 2],
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entity {
    #[serde(rename = "__identifier")]
    identifier: String,
    #[serde(rename = "__pivot")]
    pivot: [f64; 2],
    #[serde(rename = "__tags")]
    tags: Vec<String>,
    px: [f64; 2],
    width: f64,
    height: f64,
}

fn parse<T: DeserializeOwned>(source: &Source) -> Result<T, Error> {
    serde_json::from_str(&source.text).map_err(|fault| {
        let line_start: usize = source
            .text
            .split_inclusive('\n')
            .take(fault.line().saturating_sub(1))
            .map(str::len)
            .sum();
        let at = line_start + fault.column().saturating_sub(1);
        Report::new(source).fatal(
            at..at + 1,
            format!("cannot read this LDtk file: {fault}"),
            "open it in LDtk and save it again",
        )
    })
}

pub fn read(
    source: &Source,
    wanted: Option<&str>,
    files: &mut Vec<PathBuf>,
) -> Result<Drawing, Error> {
    let Project { defs, levels, worlds } = parse(source)?;
    let mut levels: Vec<_> =
        levels.into_iter().chain(worlds.into_iter().flat_map(|world| world.levels)).collect();
    let names = levels.iter().map(|level| level.identifier.as_str()).collect::<Vec<_>>().join(", ");
    let has_start = |level: &Level| {
        let mut entities =
            level.layer_instances.iter().flatten().flat_map(|layer| &layer.entity_instances);
        entities.any(|entity| entity.role() == Some(Role::Start))
    };
    let index = match wanted {
        _ if levels.is_empty() => {
            return Err(Error::new("the project has no levels", "add one in LDtk"));
        }
        None => levels.iter().position(has_start).unwrap_or(0),
        Some(name) => levels
            .iter()
            .position(|level| level.identifier.eq_ignore_ascii_case(name))
            .or_else(|| name.parse().ok().filter(|index| *index < levels.len()))
            .ok_or_else(|| {
                Error::new(
                    format!("the project has no level `{name}`"),
                    format!("use a number from 0, or one of {names}"),
                )
            })?,
    };

    let mut notes = Vec::new();
    if levels.len() > 1 && wanted.is_none() {
        let chosen = &levels[index].identifier;
        notes.push(remark("level", format!("{chosen}; --level chooses among {names}")));
    }
    let mut level = levels.swap_remove(index);
    if let (None, Some(relative)) = (&level.layer_instances, &level.external_rel_path) {
        let path = Path::new(&source.name).with_file_name(relative);
        files.push(path.clone());
        if !path.is_file() {
            let help =
                "put it back, or in LDtk's project settings stop saving levels to separate files";
            return Err(Error::new(
                format!("the level is saved in {}, which is missing", path.display()),
                help,
            ));
        }
        level = parse(&Source::read(&path)?)?;
    }

    let layers = level.layer_instances.unwrap_or_default();
    let main_grid = layers
        .iter()
        .filter(|layer| !layer.int_grid_csv.is_empty())
        .max_by_key(|layer| Role::of_name(&layer.identifier) == Some(Role::Ground));
    Ok(Drawing {
        name: level.identifier.replace('_', " "),
        grid: Vector::repeat(main_grid.or(layers.first()).map_or(16.0, |layer| layer.grid_size)),
        frame: Some(Bounds::between(Point::origin(), point(level.px_wid, level.px_hei))),
        batches: layers.iter().flat_map(|layer| layer.batches(&defs)).collect(),
        notes,
    })
}

impl Entity {
    fn role(&self) -> Option<Role> {
        self.tags
            .iter()
            .chain([&self.identifier])
            .filter_map(|name| Role::of_name(name))
            .next_back()
    }
}

impl Layer {
    fn batches(&self, definitions: &Definitions) -> Vec<Batch> {
        let batch = |label: String, names: Vec<String>, role, is_grid| Batch {
            layers: vec![self.identifier.clone()],
            label,
            names,
            role,
            is_grid,
            ..Batch::default()
        };
        let shape = |corner: Vector, size: Vector| {
            let min = point(self.offset_x, self.offset_y) + corner;
            Shape::Box(Bounds::between(min, min + size))
        };
        let cell = Vector::repeat(self.grid_size);
        let known = definitions
            .layers
            .iter()
            .filter(|layer| layer.uid == self.layer_def_uid)
            .flat_map(|layer| &layer.int_grid_values);
        let names: BTreeMap<_, _> =
            known.filter_map(|known| Some((known.value, known.identifier.as_ref()?))).collect();

        let mut values = BTreeMap::new();
        for (index, &value) in
            self.int_grid_csv.iter().enumerate().filter(|(_, value)| **value != 0)
        {
            let name = names.get(&value).copied();
            let batch = values.entry(value).or_insert_with(|| {
                let label = format!(
                    "IntGrid value {value}{}",
                    name.map_or(String::new(), |name| format!(" \"{name}\""))
                );
                batch(
                    label,
                    name.cloned().into_iter().chain([value.to_string()]).collect(),
                    name.and_then(|name| Role::of_name(name)),
                    true,
                )
            });
            let columns = self.columns.max(1);
            batch.shapes.push(shape(
                vector((index % columns) as f64, (index / columns) as f64) * self.grid_size,
                cell,
            ));
        }

        let mut entities = BTreeMap::new();
        for entity in &self.entity_instances {
            let (name, size) = (&entity.identifier, vector(entity.width, entity.height));
            let batch = entities.entry(name).or_insert_with(|| {
                batch(format!("\"{name}\" entities"), vec![name.clone()], entity.role(), false)
            });
            batch.shapes.push(shape(
                Vector::from(entity.px) - size.component_mul(&Vector::from(entity.pivot)),
                size,
            ));
        }

        let shapes = self.grid_tiles.iter().map(|tile| shape(tile.px.into(), cell)).collect();
        let tiles = Batch { shapes, ..batch("tiles".into(), Vec::new(), None, true) };
        values.into_values().chain(entities.into_values()).chain([tiles]).collect()
    }
}
