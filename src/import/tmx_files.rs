//! Loading a Tiled map and the files that it names, safely.

use std::cell::Cell;
use std::io::{self, Cursor};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Once;

use crate::file::{Error, Source};
use crate::level::tiles::{LONGEST_SIDE, MOST_CELLS, Tiles};

const MOST_FILES: usize = 500;
const MOST_TILES_IN_A_SET: usize = 1 << 20;

pub fn oversized(width: f64, height: f64) -> Error {
    let help = format!(
        "a level may be {LONGEST_SIDE} tiles a side and {MOST_CELLS} cells in all: \
         crop the map, or split it"
    );
    Error::new(format!("the map is too large, at {width:.0} × {height:.0} tiles"), help)
}

/// The number that `name="…"` gives in the first tag that starts with `tag`.
fn attribute(text: &str, tag: &str, name: &str) -> Option<usize> {
    let tag = text.split_once(tag)?.1.split('>').next()?;
    tag.split_once(&format!(" {name}=\""))?.1.split('"').next()?.parse().ok()
}

pub fn load(source: &Source, files: &mut Vec<PathBuf>) -> Result<tiled::Map, Error> {
    let side = |name| attribute(&source.text, "<map", name).unwrap_or(0);
    let (width, height) = (side("width"), side("height"));
    if side("infinite") == 0 && !Tiles::fits_limits(width, height) {
        return Err(oversized(width as f64, height as f64));
    }

    let (mut fault, mut read) = (None, Vec::new());
    let reader = |path: &Path| {
        let outcome = read_once(path, source, &mut read);
        outcome.map(|text| Cursor::new(text.into_bytes())).map_err(|error| {
            fault = Some(error);
            io::Error::other("reported separately")
        })
    };
    let map = guarded(|| tiled::Loader::with_reader(Reader(reader)).load_tmx_map(&source.name));
    files.extend(read);
    map?.map_err(|cause| {
        fault.unwrap_or_else(|| {
            Error::new(
                format!("cannot read this Tiled map: {cause}"),
                "open it in Tiled and save it again, with the tile layer format set to CSV",
            )
        })
    })
}

struct Reader<F>(F);

impl<F: FnMut(&Path) -> io::Result<Cursor<Vec<u8>>>> tiled::ResourceReader for Reader<F> {
    type Resource = Cursor<Vec<u8>>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Self::Resource> {
        self.0(path)
    }
}

fn read_once(path: &Path, map: &Source, read: &mut Vec<PathBuf>) -> Result<String, Error> {
    // The loader keeps what it has finished, so a file that is asked for again includes itself.
    if read.iter().filter(|other| other.file_name() == path.file_name()).count() > 16
        || read.len() >= MOST_FILES
    {
        let help =
            "make sure that no template uses itself, or detach the objects from their templates";
        return Err(Error::new("the map's templates and tilesets go on without end", help));
    }
    read.push(path.to_owned());
    let text = match path {
        _ if read.len() == 1 => map.text.clone(),
        _ if path.is_file() => Source::read(path)?.text,
        _ => {
            let help = "put it back, or in Tiled embed the tileset in the map \
                        and detach objects from their templates";
            return Err(Error::new(
                format!(
                    "the map needs the tileset or template {}, which is missing",
                    path.display()
                ),
                help,
            ));
        }
    };
    if text.trim_start().starts_with('{') {
        return Err(Error::new(
            format!("{} is in Tiled's JSON format", path.display()),
            "in Tiled, save it as XML: .tsx for a tileset, .tx for a template",
        ));
    }
    let counts = text
        .match_indices("<tileset")
        .filter_map(|(at, _)| attribute(&text[at..], "<tileset", "tilecount"));
    if counts.fold(0, usize::saturating_add) > MOST_TILES_IN_A_SET {
        return Err(Error::new(
            format!("{} has too many tiles in its tilesets", path.display()),
            format!("keep them to {MOST_TILES_IN_A_SET}"),
        ));
    }
    Ok(text)
}

/// The `tiled` crate panics on some damaged maps, such as one whose layer is cut short.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    thread_local!(static IS_GUARDED: Cell<bool> = const { Cell::new(false) });
    static QUIETEN: Once = Once::new();
    QUIETEN.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_GUARDED.get() {
                report(panic);
            }
        }));
    });
    IS_GUARDED.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(false);
    outcome.map_err(|_| {
        Error::new(
            "this Tiled map is damaged: a layer or a template is cut short",
            "open it in Tiled and save it again",
        )
    })
}
