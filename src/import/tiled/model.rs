//! A Tiled map, tileset or template: all of each that moves or marks a shape. Serde reads the JSON
//! form into it, and `tmx` the XML form.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use serde::Deserialize;
use serde::de::{self, Deserializer};
use serde_json::Value;

use crate::import::drawing::LONGEST_NAME;
use crate::import::mark::Content;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Map {
    pub orientation: Option<String>,
    pub width: f64,
    pub height: f64,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub infinite: bool,
    pub properties: Properties,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    pub r#type: String,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub visible: Option<bool>,
    /// In tiles. Only old versions could move a layer so.
    pub x: f64,
    pub y: f64,
    pub offsetx: f64,
    pub offsety: f64,
    pub parallaxx: Option<f64>,
    pub parallaxy: Option<f64>,
    pub width: f64,
    pub height: f64,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub struct Chunk {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub data: Data,
}

pub enum Data {
    Ids(Vec<u32>),
    Base64(String),
}

/// What a template's instance leaves out is `None`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub id: u32,
    pub name: Option<String>,
    pub r#type: String,
    pub class: String,
    pub properties: Properties,
    pub template: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub visible: Option<bool>,
    pub point: bool,
    pub ellipse: bool,
    pub capsule: bool,
    pub polygon: Option<Vec<Pair>>,
    pub polyline: Option<Vec<Pair>>,
    pub text: Option<Text>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Pair {
    pub x: f64,
    pub y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Text {
    pub text: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub tileoffset: Pair,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub fillmode: String,
    pub tiles: Tiles,
    /// Before 1.2, the tiles' properties were apart from them.
    pub tileproperties: BTreeMap<u32, Properties>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    pub r#type: String,
    pub class: String,
    pub properties: Properties,
    pub image: String,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    /// The part of its image that it uses.
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub objectgroup: Option<Layer>,
}

#[derive(Deserialize)]
pub struct Template {
    pub tileset: Option<Rc<Tileset>>,
    pub object: Object,
}

/// By id. They are a list, or before 1.2 a table.
#[derive(Default)]
pub struct Tiles(pub BTreeMap<u32, Tile>);

/// A member of a class is among them as `owner.member`, and each item of a list under the list's name.
#[derive(Default, Deserialize)]
#[serde(from = "Value")]
pub struct Properties(pub Vec<(String, Content)>);

/// The name of a member, whose owner's may be empty.
pub fn member_name(owner: &str, member: &str) -> String {
    if owner.is_empty() {
        member.into()
    } else {
        format!("{owner:.LONGEST_NAME$}.{member}")
    }
}

impl Properties {
    pub fn push(&mut self, name: &str, content: Content) {
        self.0.push((name.into(), content));
    }

    /// `typed` has the value under `value`, and its type under `type`.
    fn add_typed(&mut self, name: &str, typed: &Value) {
        match &typed["value"] {
            Value::Number(id) if typed["type"] == "object" => {
                self.push(name, Content::Link(id.to_string()))
            }
            value => self.add(name, value),
        }
    }

    fn add(&mut self, name: &str, value: &Value) {
        match value {
            Value::Object(members) => {
                for (member, value) in members {
                    self.add(&member_name(name, member), value);
                }
            }
            Value::Array(items) => {
                for item in items {
                    match item.get("value") {
                        Some(_) => self.add_typed(name, item),
                        None => self.add(name, item),
                    }
                }
            }
            Value::String(text) => self.push(name, Content::Value(text.clone())),
            _ => self.push(name, Content::Value(value.to_string())),
        }
    }
}

impl From<Value> for Properties {
    fn from(json: Value) -> Self {
        let mut properties = Self::default();
        // Before 1.2 they were a table.
        if json.is_object() {
            properties.add("", &json);
        }
        for typed in json.as_array().into_iter().flatten() {
            properties.add_typed(typed["name"].as_str().unwrap_or_default(), typed);
        }
        properties
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> de::Visitor<'de> for Either {
            type Value = Data;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a list of tile ids, or base64 text")
            }

            fn visit_str<E>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Base64(text.into()))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, ids: A) -> Result<Data, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(ids)).map(Data::Ids)
            }
        }
        deserializer.deserialize_any(Either)
    }
}

impl<'de> Deserialize<'de> for Tiles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> de::Visitor<'de> for Either {
            type Value = Tiles;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a list or a table of tiles")
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<Tiles, A::Error> {
                let mut tiles = BTreeMap::new();
                while let Some(tile) = list.next_element::<Tile>()? {
                    tiles.insert(tile.id, tile);
                }
                Ok(Tiles(tiles))
            }

            fn visit_map<A: de::MapAccess<'de>>(self, table: A) -> Result<Tiles, A::Error> {
                BTreeMap::deserialize(de::value::MapAccessDeserializer::new(table)).map(Tiles)
            }
        }
        deserializer.deserialize_any(Either)
    }
}
