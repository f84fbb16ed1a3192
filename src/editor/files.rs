//! Reading a level to edit from wherever it is, and taking it and its jumps to another folder.

use std::path::{Path, PathBuf};

use super::draft::{Draft, Edit};
use super::imported::ImportedMap;
use crate::file::{
    Error, Source, ending, file_stem_for, fresh_path, numbered, write_making_folder,
};
use crate::import::is_map;
use crate::level::jump_path;
use crate::level::machines::pen;
use crate::level::piece::{Kind, Value};
use crate::pack::Pack;
use crate::profile::Profile;
use crate::save::user_files::copy_jump_to_level;
use crate::save::{Folder, Store};
use crate::stage::StageFile;
use crate::ui::document::{Content, Document};
use crate::ui::screen::{Context, LevelToEdit};

/// The length of the list of recent levels.
const MOST_RECENT: usize = 8;

/// A level that is ready for the editor.
pub struct Opened {
    pub draft: Draft,
    pub file: StageFile,
    /// The map that it has been imported from.
    pub map: Option<ImportedMap>,
    /// Whether we chose its file's name, so that the level's own name may replace it.
    pub is_untitled: bool,
}

impl Opened {
    /// A level that cannot be saved where it is, such as one in a zip or a map, is opened as a
    /// copy.
    pub fn read(level: LevelToEdit, store: &Store) -> Result<Self, Error> {
        match level {
            LevelToEdit::New => Self::untitled(&new_level_path(store)),
            LevelToEdit::File(StageFile {
                in_pack: Some((zip, name)),
                ..
            }) if !zip.is_dir() => Self::file(unzip(&Pack::open(&zip)?, &name, store)?),
            LevelToEdit::File(file) if ending(&file.path) == "zip" => {
                let pack = Pack::open_to_play(&file.path)?;
                Self::file(unzip(&pack, &pack.levels[0], store)?)
            }
            LevelToEdit::File(file) if is_map(&file.path) => {
                let map = ImportedMap::open(&file.path, &file.choices)?;
                let mut opened = Self::copy(&file.path, map.level_text(), store)?;
                opened.file.jump = file.jump;
                opened.map = Some(map);
                Ok(opened)
            }
            LevelToEdit::File(file) => Self::file(file),
            LevelToEdit::CopyOf(source) => Self::copy(source.name.as_ref(), &source.text, store),
        }
    }

    fn file(file: StageFile) -> Result<Self, Error> {
        Ok(Self {
            draft: Draft::open(&file.path)?,
            file,
            map: None,
            is_untitled: false,
        })
    }

    pub fn untitled(path: &Path) -> Result<Self, Error> {
        Ok(Self {
            is_untitled: true,
            ..Self::file(StageFile::new(path))?
        })
    }

    /// A new level among the player's own, named after the file at `original`.
    fn copy(original: &Path, text: &str, store: &Store) -> Result<Self, Error> {
        let stem = format!(
            "{}-copy",
            original.file_stem().unwrap_or_default().display()
        );
        let file = StageFile::new(&store.fresh_path(Folder::Levels, &stem, "toml"));
        let draft = Draft::read(Source::new(file.path.display().to_string(), text))?;
        Ok(Self {
            draft,
            file,
            map: None,
            is_untitled: false,
        })
    }
}

pub fn new_level_path(store: &Store) -> PathBuf {
    store.fresh_path(Folder::Levels, "my-level", "toml")
}

/// Copies the pack to a folder among the player's levels, and returns `level` in that folder. An
/// earlier copy is used again if it has not been edited.
fn unzip(pack: &Pack, level: &str, store: &Store) -> Result<StageFile, Error> {
    let files = pack.texts();
    let is_copy = |folder: &Path| {
        files.iter().all(|(name, text)| {
            Source::read(&folder.join(name)).is_ok_and(|source| source.text == *text)
        })
    };
    let stem = file_stem_for(&pack.name) + "-copy";
    let mut folders = numbered(&stem, "").map(|name| store.folder(Folder::Levels).join(name));
    let folder = folders
        .find(|folder| !folder.exists() || is_copy(folder))
        .unwrap_or_default();
    if !folder.exists() {
        let mut copy = pack.clone();
        copy.root.clone_from(&folder);
        copy.name += " (copy)";
        copy.save_manifest()?;
        for (name, text) in &files {
            write_making_folder(&folder.join(name), text.as_bytes())?;
        }
    }
    Ok(StageFile::new(&folder.join(level)))
}

/// The value that a `jump` key of the level at `from` needs in a level at `to`. If it names a file,
/// that file is copied to the new level's folder.
pub fn moved_jump(jump: &str, from: &Path, to: &Path) -> Result<String, Error> {
    let file = jump_path(from, jump);
    if Profile::preset(jump).is_some() || !file.is_file() {
        Ok(jump.into())
    } else {
        copy_jump_to_level(&file, to)
    }
}

impl Draft {
    /// Copies the level's jump files to the folder of `to`, and returns a level that names the
    /// copies.
    pub fn moved(&self, from: &Path, to: &Path) -> Result<Self, Error> {
        let mut edits = Vec::new();
        if let Some(jump) = &self.blueprint.jump {
            edits.push(Edit::SetText("jump", moved_jump(jump, from, to)?));
        }
        for (index, piece) in self.blueprint.pieces.iter().enumerate() {
            if piece.kind == Kind::Pen {
                let jump = moved_jump(piece.text(&pen::JUMP), from, to)?;
                let key = piece.index_of(&pen::JUMP);
                edits.push(Edit::Set(index, key, Value::Text(jump)));
            }
        }
        let edited = self.edited(edits)?;
        // An edit may change a value's quotes, so keep the old text if no value has changed.
        let is_same = edited.blueprint == self.blueprint;
        let draft = if is_same { self } else { &edited };
        Self::read(Source {
            name: to.display().to_string(),
            text: draft.source().text.clone(),
        })
    }
}

pub fn save_as(document: &mut Document<Draft>, path: PathBuf) -> Result<(), Error> {
    if document.is_saving() {
        return Err(Error::new(
            "the last save is still being written",
            "try again in a moment",
        ));
    }
    let moved = document.content().moved(document.path(), &path)?;
    document.history.replace(moved);
    document.save_over(path);
    Ok(())
}

/// Names the file of a level that has never been saved after the level.
pub fn name_file_after_level(document: &mut Document<Draft>) {
    let name = &document.content().blueprint.name;
    if name.trim().is_empty() {
        return;
    }
    let folder = document.path().parent().unwrap_or(Path::new("."));
    document.move_to(fresh_path(folder, &file_stem_for(name), "toml"));
}

pub fn add_to_recent(document: &Document<Draft>, cx: &mut Context) {
    let path = std::path::absolute(document.path()).unwrap_or_default();
    let path = path.display().to_string();
    if document.has_file() && cx.store.settings.recent_levels.first() != Some(&path) {
        cx.store.settings.change(|settings| {
            settings.recent_levels.retain(|other| *other != path);
            settings.recent_levels.insert(0, path);
            settings.recent_levels.truncate(MOST_RECENT);
        });
    }
}
