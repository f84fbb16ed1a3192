//! Telling which editor a file is from, and saying what to do about one that we do not read.

use std::path::Path;

use serde::de::IgnoredAny;

use super::files::parse_json;
use crate::file::{Error, Source, ending};
use crate::profile::is_profile;

/// Those that only a map has.
pub const MAP_ENDINGS: [&str; 3] = ["tmx", "tmj", "ldtk"];
#[cfg(feature = "window")]
pub const GRID_ENDINGS: [&str; 2] = ["csv", "txt"];

pub enum Format {
    Tiled,
    Ldtk,
    Grid,
}

/// What it is, and what to do.
type Refusal = (&'static str, &'static str);

const OGMO: Refusal = (
    "this is from Ogmo, and only Tiled, LDtk and plain grids are read",
    "save its tile layer's numbers as a .csv, or open the project in LDtk, which imports Ogmo's",
);
const PART_OF_A_MAP: Refusal = (
    "this is a tileset, a template or a world, not a map",
    "name the map that uses it",
);
const OUR_OWN: Refusal = (
    "this is one of Jumpnote's own files",
    "end its name in .toml, and play it as it is",
);
const UNKNOWN: Refusal = (
    "this is not a map that can be imported",
    "name a Tiled .tmx, .tmj or .json file, an LDtk .ldtk file, or a grid in a .txt or .csv file",
);
const SIMPLE_EXPORT: Refusal = (
    "this is LDtk's Super Simple Export, which has no names for its values",
    "name the project's .ldtk file, or an IntGrid's .csv from this folder",
);

/// For a file with this ending, if it is another editor's that we do not read.
fn refusal_for(ending: &str) -> Option<Refusal> {
    Some(match ending {
        "oel" | "oep" | "ogmo" => OGMO,
        "tsx" | "tsj" | "tx" | "tj" | "world" => PART_OF_A_MAP,
        "ldtkl" => (
            "this is one level of an LDtk project",
            "name the project's .ldtk file, and the level with --level",
        ),
        "tscn" | "scn" | "tres" => (
            "this is a Godot scene, and only Tiled, LDtk and plain grids are read",
            "import the map that it was made from, or have a script write its TileMap's cells as a .csv",
        ),
        "lua" => (
            "this is Lua, such as Tiled exports, which is not read",
            "name the .tmx that it was exported from, or in Tiled export it as JSON",
        ),
        _ => return None,
    })
}

/// A level or a profile may have been saved as `.txt`.
fn is_ours(text: &str) -> bool {
    let is_key = |line: &str| {
        line.split_once('=')
            .is_some_and(|(key, _)| ["map", "format", "name"].contains(&key.trim()))
    };
    text.lines().any(is_key) || (text.contains(char::is_alphabetic) && is_profile(text))
}

/// Whether the file is another editor's, and so is for the importer to read or to refuse.
pub fn is_map(path: &Path) -> bool {
    match ending(path).as_str() {
        "txt" => Source::read(path).is_ok_and(|source| !is_ours(&source.text)),
        "json" | "csv" => true,
        ending => MAP_ENDINGS.contains(&ending) || refusal_for(ending).is_some(),
    }
}

/// Whether it is a map to list among levels, and not a tileset or a read-me.
#[cfg(feature = "window")]
pub fn is_whole_map(path: &Path) -> bool {
    match ending(path).as_str() {
        "json" => Source::read(path).is_ok_and(|source| source.text.contains("\"layers\"")),
        "txt" | "csv" => super::roles_file::beside(path).is_file() && is_map(path),
        ending => MAP_ENDINGS.contains(&ending),
    }
}

impl Format {
    pub fn of(source: &Source) -> Result<Self, Error> {
        let (what, cure) = match ending(source.name.as_ref()).as_str() {
            "ldtk" => return Ok(Self::Ldtk),
            "tmx" | "tmj" => return Ok(Self::Tiled),
            "txt" if is_ours(&source.text) => OUR_OWN,
            "txt" | "csv" => return Ok(Self::Grid),
            "json" => match parse_json::<JsonKeys>(source, "Tiled or LDtk")? {
                JsonKeys { ogmo: Some(_), .. } => OGMO,
                JsonKeys {
                    simple_export: Some(_),
                    ..
                } => SIMPLE_EXPORT,
                JsonKeys { defs: Some(_), .. } => return Ok(Self::Ldtk),
                JsonKeys {
                    layers: Some(_), ..
                } => return Ok(Self::Tiled),
                _ => PART_OF_A_MAP,
            },
            ending => refusal_for(ending).unwrap_or(UNKNOWN),
        };
        Err(Error::new(what, cure))
    }
}

/// The keys that tell one editor's JSON from another's.
#[derive(serde::Deserialize)]
struct JsonKeys {
    #[serde(rename = "ogmoVersion")]
    ogmo: Option<IgnoredAny>,
    /// LDtk spells it so.
    #[serde(rename = "uniqueIdentifer")]
    simple_export: Option<IgnoredAny>,
    defs: Option<IgnoredAny>,
    layers: Option<IgnoredAny>,
}
