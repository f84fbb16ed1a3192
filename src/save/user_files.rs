//! Lists the levels, packs and jumps in the player's folders, and copies a jump to a level's
//! folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::file::{
    Error, Report, Source, edit_toml, ending, files_in, numbered, parse_toml, quoted, resolve,
    set_value, write_making_folder,
};
use crate::import::is_whole_map;
use crate::level::campaign::Entry;
use crate::pack::{MANIFEST, Pack, is_pack};
use crate::profile::{Profile, is_profile};
use crate::stage::{Stage, StageFile};

pub enum FolderEntry {
    Level(StageFile),
    Pack(Arc<Pack>),
    Unreadable(PathBuf, Error),
}

/// Where a level on offer comes from.
#[derive(Clone)]
pub enum LevelSource {
    BuiltIn(&'static Entry),
    File(StageFile),
}

impl LevelSource {
    pub fn load(&self) -> Result<Stage, Error> {
        match self {
            Self::BuiltIn(entry) => Stage::of(entry.level()),
            Self::File(file) => file.load(),
        }
    }
}

/// A preset, or a profile and its file.
#[derive(Clone, PartialEq)]
pub struct OfferedJump {
    pub profile: Profile,
    pub file: Option<PathBuf>,
}

/// All in a folder that is, or was meant to be, a level or a pack.
pub fn levels_in(folder: &Path) -> Vec<FolderEntry> {
    let entry_for = |path: PathBuf| {
        let refusal = |message, help| Err(Error::new(message, help));
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let found = match ending(&path).as_str() {
            // A folder may hold only a level's jumps, or a map's tilesets.
            _ if path.is_dir()
                && Pack::open(&path).is_ok_and(|pack| !holds_levels_or_maps(&pack)) =>
            {
                return None;
            }
            _ if is_pack(&path) => {
                Pack::open_to_play(&path).map(|pack| FolderEntry::Pack(pack.into()))
            }
            "toml" if name == MANIFEST => {
                refusal("this names a pack", "give the pack a folder of its own")
            }
            "toml" if Source::read(&path).is_ok_and(|source| is_profile(&source.text)) => {
                return None;
            }
            "toml" => Ok(FolderEntry::Level(StageFile::new(&path))),
            _ if is_whole_map(&path) => Ok(FolderEntry::Level(StageFile::new(&path))),
            "rar" | "7z" | "tar" | "gz" | "tgz" => {
                refusal("only a zip can be read", "unpack it here")
            }
            _ if name.ends_with(".toml.txt") => {
                refusal("it was saved as .txt", "end its name in .toml")
            }
            _ => return None,
        };
        Some(found.unwrap_or_else(|error| FolderEntry::Unreadable(path, error)))
    };
    files_in(folder).into_iter().filter_map(entry_for).collect()
}

fn holds_levels_or_maps(pack: &Pack) -> bool {
    let mut others = pack.others.iter().map(|name| pack.root.join(name));
    !pack.levels.is_empty() || others.any(|path| is_whole_map(&path) || ending(&path) == "zip")
}

/// The valid profiles in a folder.
pub fn jumps_in(folder: &Path) -> Vec<OfferedJump> {
    let files = files_in(folder)
        .into_iter()
        .filter(|path| ending(path) == "toml" && path.is_file());
    let read = |path: PathBuf| {
        let source = Source::read(&path)
            .ok()
            .filter(|source| is_profile(&source.text))?;
        Some(OfferedJump {
            profile: Profile::read_file(&source).ok()?,
            file: Some(path),
        })
    };
    files.filter_map(read).collect()
}

impl OfferedJump {
    /// What a list calls it: its file's name if it has one, as two files may hold profiles of one
    /// name.
    pub fn label(&self) -> String {
        let name = self.file.as_ref().and_then(|file| file.file_name());
        name.map_or(self.profile.name.clone(), |name| name.display().to_string())
    }

    /// The value that the `level`'s `jump` key needs to use this jump: a preset's name, or a
    /// relative path. A file is first copied to the level's folder, if it is not there.
    pub fn install_for(&self, level: &Path) -> Result<String, Error> {
        self.file
            .as_ref()
            .map_or(Ok(self.profile.name.clone()), |file| {
                copy_jump_to_level(file, level)
            })
    }

    /// Edits the `level`'s file to use this jump, and returns the new value of its `jump` key.
    pub fn give_to(&self, level: &Path) -> Result<String, Error> {
        let source = Source::read(level)?;
        parse_toml(&Report::new(&source))?;
        let key = self.install_for(level)?;
        let text = edit_toml(&source.text, |document| {
            set_value(document.as_table_mut(), "jump", &quoted(&key))
        });
        write_making_folder(level, text.as_bytes()).map(|()| key)
    }
}

/// The path from a level to a `jump` that is kept with it: beside it, or in `jumps` beside it.
pub fn path_from_level(jump: &Path, level: &Path) -> Option<String> {
    let jump = resolve(jump);
    let inside = jump.strip_prefix(resolve(level).with_file_name("")).ok()?;
    let parts: Vec<_> = inside.iter().map(|part| part.to_string_lossy()).collect();
    (inside.starts_with("jumps") || parts.len() == 1).then(|| parts.join("/"))
}

/// Copies `jump` into the level's `jumps` folder, unless it is kept with the level already, and
/// returns its path from the level. That way the level's folder can be shared whole. If a different
/// file has the name, the copy gets a number.
pub fn copy_jump_to_level(jump: &Path, level: &Path) -> Result<String, Error> {
    if let Some(path) = path_from_level(jump, level) {
        return Ok(path);
    }
    let folder = resolve(level).with_file_name("");
    let text = Source::read(jump)?.text;
    let stem = jump.file_stem().unwrap_or_default().display();
    let fits = |name: &String| {
        let path = folder.join(name);
        !path.exists() || Source::read(&path).is_ok_and(|source| source.text == text)
    };
    let name = numbered(&format!("jumps/{stem}"), "toml")
        .find(fits)
        .unwrap_or_default();
    write_making_folder(&folder.join(&name), text.as_bytes()).map(|()| name)
}
