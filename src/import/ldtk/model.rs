//! An LDtk project: all of it that moves or marks a shape.

use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
pub struct Project {
    pub defs: Definitions,
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct World {
    pub identifier: String,
    pub levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<Tileset>,
    pub entities: Vec<EntityDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    pub int_grid_values: Vec<GridValue>,
    pub int_grid_values_groups: Vec<GridValue>,
    pub parallax_factor_x: f64,
    pub parallax_factor_y: f64,
    pub tile_pivot_x: f64,
    pub tile_pivot_y: f64,
}

/// Or a group of them, which has a `uid`. Before 0.8 values were numbered by their order.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct GridValue {
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub group_uid: i64,
    pub uid: i64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Tileset {
    pub uid: i64,
    pub tile_grid_size: f64,
    pub enum_tags: Vec<EnumTag>,
    pub custom_data: Vec<CustomData>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: i64,
    pub data: String,
}

/// Old versions give an entity's size and pivot only here.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EntityDefinition {
    pub uid: i64,
    pub width: f64,
    pub height: f64,
    pub pivot_x: f64,
    pub pivot_y: f64,
    pub tags: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    #[serde(default)]
    pub iid: String,
    pub px_wid: f64,
    pub px_hei: f64,
    pub bg_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    pub layer_instances: Option<Vec<Layer>>,
    pub external_rel_path: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__cWid")]
    pub columns: usize,
    #[serde(rename = "__gridSize")]
    pub grid_size: f64,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub override_tileset_uid: Option<i64>,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    pub int_grid_csv: Vec<u32>,
    /// What there was before the CSV.
    pub int_grid: Option<Vec<OldCell>>,
    pub grid_tiles: Vec<PlacedTile>,
    pub auto_layer_tiles: Vec<PlacedTile>,
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OldCell {
    pub coord_id: u32,
    /// Counted from 0, where the CSV counts from 1.
    pub v: i64,
}

#[derive(Deserialize)]
pub struct PlacedTile {
    pub px: [f64; 2],
    #[serde(default)]
    pub t: i64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__pivot")]
    pub pivot: Option<[f64; 2]>,
    #[serde(rename = "__tags")]
    pub tags: Option<Vec<String>>,
    pub iid: String,
    pub def_uid: i64,
    pub px: [f64; 2],
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub field_instances: Vec<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__value")]
    pub value: Value,
}
