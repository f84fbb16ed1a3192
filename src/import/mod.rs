//! Maps from Tiled and LDtk.
//!
//! A reader turns its format into a [`Drawing`]. [`roles`] and [`flags`] decide what each part of that
//! is, and [`raster`] sets it down as tiles where it can and as pieces where it cannot.

mod drawing;
mod flags;
mod ldtk;
mod markers;
mod motion;
mod raster;
mod report;
mod roles;
mod sheet;
mod things;
mod tiled;
mod vocabulary;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use drawing::Drawing;
pub use flags::role_flag;
pub use raster::position;
use serde::de::{DeserializeOwned, IgnoredAny};
use vocabulary::Mark;
pub use vocabulary::Role;

use crate::file::{Error, Report, Source, ending};

const MOST_MARKS: usize = 256;
/// Those that only a map has.
pub const MAP_ENDINGS: [&str; 3] = ["tmx", "tmj", "ldtk"];

/// What the command line says about a map, where inference is not enough.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    /// The layers or IntGrid values that are ground.
    pub solid: Vec<String>,
    /// Any name in the map, and the role that it is to have.
    pub roles: Vec<(String, Role)>,
    /// An object's name, or `X,Y` in tiles.
    pub start: Option<String>,
    /// An LDtk level's name or number.
    pub level: Option<String>,
    /// Pixels to a tile.
    pub scale: Option<f64>,
}

pub struct Imported {
    /// The text of a level file.
    pub text: String,
    /// What was inferred and what was skipped, a line each.
    pub notes: Vec<String>,
}

/// The other files that a map names.
struct Files<'a> {
    tried: &'a mut Vec<PathBuf>,
    bytes: usize,
}

impl Files<'_> {
    /// `need` begins the message for one that is missing.
    fn read(&mut self, path: &Path, need: &str, help: &str) -> Result<Source, Error> {
        if self.tried.len() > 2000 || self.bytes > 64 << 20 {
            return Err(Error::new(
                "a map may name 2000 files, of 64 MiB in all",
                "split it, or choose a level with --level",
            ));
        }
        self.tried.push(path.to_owned());
        if !path.is_file() {
            return Err(Error::new(
                format!("{need} {}, which is missing", path.display()),
                help,
            ));
        }
        Source::read(path).inspect(|source| self.bytes += source.text.len())
    }
}

fn parse_json<T: DeserializeOwned>(source: &Source, editor: &str) -> Result<T, Error> {
    serde_json::from_str(&source.text).map_err(|fault| {
        let lines = source
            .text
            .split_inclusive('\n')
            .take(fault.line().saturating_sub(1));
        let at = lines.map(str::len).sum::<usize>() + fault.column().saturating_sub(1);
        let help = format!("open it in {editor} and save it again, or mend it at this place");
        Report::new(source).fatal(
            at..at + 1,
            format!("cannot read this {editor} file: {fault}"),
            help,
        )
    })
}

fn marks_within_limit(marks: impl Iterator<Item = Mark>) -> Result<Rc<[Mark]>, Error> {
    let marks: Rc<[Mark]> = marks.take(MOST_MARKS + 1).collect();
    let message = format!("one thing in a map may have {MOST_MARKS} properties and tags at most");
    if marks.len() > MOST_MARKS {
        Err(Error::new(message, "remove some"))
    } else {
        Ok(marks)
    }
}

/// A line of the report, with its `topic` in a column of its own.
fn remark(topic: &str, text: impl std::fmt::Display) -> String {
    format!("{topic:<15} {text}").replace(char::is_control, " ")
}

/// Whether the file is another editor's, going by its name.
pub fn is_map(path: &Path) -> bool {
    let (ending, others) = (
        ending(path),
        ["json", "ldtkl", "tsx", "tsj", "tx", "tj", "world"],
    );
    MAP_ENDINGS.iter().chain(&others).any(|it| *it == ending)
}

/// Whether it is a map to play, and not only a tileset or one level of a project.
#[cfg(feature = "window")]
pub fn is_whole_map(path: &Path) -> bool {
    match ending(path).as_str() {
        "json" => Source::read(path).is_ok_and(|it| it.text.contains("\"layers\"")),
        ending => MAP_ENDINGS.contains(&ending),
    }
}

/// Converts the map at `path`. Every file that it tries to read is added to `files`.
pub fn import(path: &Path, choices: &Choices, files: &mut Vec<PathBuf>) -> Result<Imported, Error> {
    files.push(path.to_owned());
    convert(&Source::read(path)?, choices, files)
}

pub fn convert(
    source: &Source,
    choices: &Choices,
    files: &mut Vec<PathBuf>,
) -> Result<Imported, Error> {
    let converted = read(
        source,
        choices,
        &mut Files {
            tried: files,
            bytes: 0,
        },
    )
    .and_then(|mut drawing| {
        roles::infer(&mut drawing);
        flags::apply(&mut drawing, choices)?;
        if !roles::fall_back(&mut drawing) {
            let help = format!(
                "name it with --role NAME=ground; {}",
                flags::layer_names(&drawing)
            );
            return Err(Error::new(
                "nothing in this map says which of it is ground",
                help,
            ));
        }
        let (blueprint, size, remarks) = raster::set_down(&drawing, choices)?;
        let (lines, flags) = report::describe(&drawing);
        let notes = [
            vec![size],
            drawing.notes,
            lines,
            remarks,
            Vec::from_iter(flags),
        ]
        .concat();
        Ok(Imported {
            text: blueprint.to_toml(),
            notes,
        })
    });
    converted.map_err(|error| error.in_file(&source.name))
}

fn read(source: &Source, choices: &Choices, files: &mut Files) -> Result<Drawing, Error> {
    /// Which editor a `.json` file is from.
    #[derive(serde::Deserialize)]
    struct Keys {
        defs: Option<IgnoredAny>,
        layers: Option<IgnoredAny>,
    }

    let not_a_map = || {
        Error::new(
            "this is a tileset, a template or a world, not a map",
            "name the map that uses it",
        )
    };
    let is_ldtk = match ending(source.name.as_ref()).as_str() {
        "ldtk" => true,
        "tmx" | "tmj" => false,
        "json" => match parse_json(source, "Tiled or LDtk")? {
            Keys {
                defs: None,
                layers: None,
            } => return Err(not_a_map()),
            keys => keys.defs.is_some(),
        },
        "ldtkl" => {
            let help = "name the project's .ldtk file, and the level with --level";
            return Err(Error::new("this is one level of an LDtk project", help));
        }
        _ if is_map(source.name.as_ref()) => return Err(not_a_map()),
        _ => {
            let help = "name a Tiled .tmx, .tmj or .json file, or an LDtk .ldtk file";
            return Err(Error::new("this is not a map that can be imported", help));
        }
    };
    match &choices.level {
        level if is_ldtk => ldtk::read(source, level.as_deref(), files),
        None => tiled::read(source, files),
        Some(_) => Err(Error::new(
            "a Tiled map holds one level",
            "leave out --level",
        )),
    }
}
