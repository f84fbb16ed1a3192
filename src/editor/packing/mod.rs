//! The editor's dialog for a pack: starting one, arranging its levels, and exporting it.

mod arrange;
mod card;
mod export;
mod picker;

use std::path::{Path, PathBuf};

use arrange::{Arrangement, Choice};
use export::Export;
use picker::{Pick, Picker};

use super::draft::Draft;
use super::files::save_as;
use super::widgets::{button_row, name_field};
use crate::file::{Error, Source, file_stem_for, fresh_path, resolve, write_making_folder};
use crate::pack::{MANIFEST, Pack};
use crate::save::{Folder, Store};
use crate::ui::document::{Content, Document};
use crate::ui::file_chooser::{FileChooser, Outcome};
use crate::ui::panels::{Answer, modal, title};
use crate::ui::screen::Context;

const DEFAULT_NAME: &str = "My pack";
/// How many folders deep in its pack a level may lie.
const DEEPEST_LEVEL: usize = 3;

pub enum PackDialog {
    /// The level is in no pack yet. This is the name for one.
    Naming(String),
    /// The open level is being saved into the pack.
    Saving,
    Arranging(Arrangement),
    Picking(Pack, Picker),
    Adding(Pack, FileChooser),
    ChoosingZipPath(Pack, FileChooser),
    Exporting(Export),
}

/// What follows a frame of the dialog.
pub enum Next {
    Stay,
    Open(PathBuf),
    NewLevel,
    Close,
}

/// The nearest folder above a level that has a manifest, or that lies in the player's levels.
pub fn pack_folder(level: &Path, store: &Store) -> Option<PathBuf> {
    let level = resolve(level);
    let own_levels = resolve(&store.folder(Folder::Levels));
    let mut folders = level
        .ancestors()
        .skip(1)
        .take_while(|folder| *folder != own_levels)
        .take(DEEPEST_LEVEL);
    let is_pack =
        |folder: &&Path| folder.join(MANIFEST).is_file() || folder.parent() == Some(&own_levels);
    folders.find(is_pack).map(Into::into)
}

impl PackDialog {
    pub fn open(document: &mut Document<Draft>, store: &Store) -> Result<Self, Error> {
        match pack_folder(document.path(), store) {
            None => Ok(Self::Naming(String::new())),
            // A new level has to be in the pack's folder before it can be arranged.
            Some(_) if !document.has_file() => {
                document.save();
                Ok(Self::Saving)
            }
            Some(folder) => Ok(Self::arranging(Pack::open(&folder)?)),
        }
    }

    fn arranging(pack: Pack) -> Self {
        Self::Arranging(Arrangement::new(pack))
    }

    pub fn show(
        &mut self,
        egui: &egui::Context,
        document: &mut Document<Draft>,
        cx: &mut Context,
    ) -> Result<Next, Error> {
        match self {
            Self::Naming(name) => match ask_for_name(name, egui, cx) {
                Some(Answer::Yes) => {
                    start_pack(name, document, &cx.store)?;
                    *self = Self::Saving;
                }
                Some(_) => return Ok(Next::Close),
                None => {}
            },
            Self::Saving if document.is_busy() => {}
            Self::Saving if !document.has_file() => return Ok(Next::Close),
            Self::Saving => *self = Self::open(document, &cx.store)?,
            Self::Arranging(arrangement) => {
                if let Some(choice) = arrange(arrangement, egui, document.path(), cx)? {
                    let pack = arrangement.pack.clone();
                    return self.choose(choice, pack, document, cx);
                }
            }
            Self::Picking(pack, picker) => {
                let mut pick = None;
                let keys = modal(egui, cx, |ui| pick = picker.show(ui));
                match pick.or(keys.escape.then_some(Pick::Done)) {
                    Some(Pick::Level(path)) => *pack = with_copy_of(&path, pack)?,
                    Some(Pick::AnotherFile) => {
                        // The chooser starts in the folder of this path, with a blank name typed.
                        let near = cx.store.folder(Folder::Levels).join(" ");
                        let chooser =
                            FileChooser::new(["Add a copy of a level", "Add"], &["toml"], &near);
                        *self = Self::Adding(pack.clone(), chooser);
                    }
                    Some(Pick::Done) => *self = Self::arranging(pack.clone()),
                    None => {}
                }
            }
            Self::Adding(pack, chooser) => match chooser.show(egui, cx) {
                Some(Outcome::Chosen(path)) => *self = Self::arranging(with_copy_of(&path, pack)?),
                Some(Outcome::Cancelled) => *self = Self::arranging(pack.clone()),
                None => {}
            },
            Self::ChoosingZipPath(pack, chooser) => match chooser.show(egui, cx) {
                Some(Outcome::Chosen(to)) => {
                    *self = Self::Exporting(Export::start(Pack::open(&pack.path)?, to))
                }
                Some(Outcome::Cancelled) => *self = Self::arranging(pack.clone()),
                None => {}
            },
            Self::Exporting(export) => match export.show(egui, cx) {
                Some(Answer::Yes) => {
                    export.pack.export(&export.to)?;
                    cx.toast(format!(
                        "Wrote {}. A friend can put it in their levels folder.",
                        export.to.display()
                    ));
                    return Ok(Next::Close);
                }
                Some(_) => *self = Self::arranging(export.pack.clone()),
                None => {}
            },
        }
        Ok(Next::Stay)
    }

    /// Acts on what was chosen while arranging the `pack`.
    fn choose(
        &mut self,
        choice: Choice,
        pack: Pack,
        document: &mut Document<Draft>,
        cx: &mut Context,
    ) -> Result<Next, Error> {
        let own_levels = cx.store.folder(Folder::Levels);
        *self = match choice {
            Choice::Close => return Ok(Next::Close),
            Choice::Open(path) => return Ok(Next::Open(path)),
            Choice::New => {
                // Listing the present levels puts the new one after them, whatever it is called.
                pack.save_manifest()?;
                return Ok(Next::NewLevel);
            }
            Choice::Add => {
                let picker = Picker::new(&own_levels, &pack);
                Self::Picking(pack, picker)
            }
            Choice::Export => {
                if document.is_changed() {
                    document.save();
                }
                let name = file_stem_for(&pack.name) + ".zip";
                let to = cx.store.folder(Folder::Exports).join(name);
                let chooser = FileChooser::new(["Export the pack to", "Export"], &["zip"], &to);
                Self::ChoosingZipPath(pack, chooser)
            }
            Choice::TakeOut(path) => {
                let to = copy_into(&own_levels, &path)?;
                if let Err(cause) = std::fs::remove_file(&path) {
                    let message = format!("it is copied, but cannot be removed: {cause}");
                    return Err(Error::new(message, "delete it yourself"));
                }
                cx.toast(format!("It is now {}", to.display()));
                let pack = Pack::open(&pack.path)?;
                pack.save_manifest()?;
                Self::arranging(pack)
            }
        };
        Ok(Next::Stay)
    }
}

/// Returns whether to start the pack, once that is decided.
fn ask_for_name(name: &mut String, egui: &egui::Context, cx: &mut Context) -> Option<Answer> {
    let mut clicked = None;
    let keys = modal(egui, cx, |ui| {
        ui.label(title("Start a pack"));
        ui.label("A pack is a folder of levels, which can be given away as one zip. A copy of this level will be its first.");
        let field = ui.add(name_field(name, DEFAULT_NAME));
        if !field.has_focus() && !field.lost_focus() {
            field.request_focus();
        }
        clicked = button_row(ui, [("Start", Answer::Yes), ("Cancel", Answer::Cancel)]);
    });
    match clicked {
        _ if keys.escape => Some(Answer::Cancel),
        None if keys.enter => Some(Answer::Yes),
        _ => clicked,
    }
}

/// Makes the pack's folder, and begins to save the open level into it.
fn start_pack(name: &str, document: &mut Document<Draft>, store: &Store) -> Result<(), Error> {
    let name = match name.trim() {
        "" => DEFAULT_NAME,
        name => name,
    };
    let folder = store.fresh_path(Folder::Levels, &file_stem_for(name), "");
    Pack::start(&folder, name)?;
    let path = folder.join(document.path().file_name().unwrap_or_default());
    save_as(document, path)
}

/// Shows the arrangement, and saves the manifest as soon as it changes. `open` is the editor's
/// level.
fn arrange(
    arrangement: &mut Arrangement,
    egui: &egui::Context,
    open: &Path,
    cx: &mut Context,
) -> Result<Option<Choice>, Error> {
    let manifest_of = |pack: &Pack| (pack.name.clone(), pack.author.clone(), pack.levels.clone());
    let before = manifest_of(&arrangement.pack);
    let mut choice = None;
    let keys = modal(egui, cx, |ui| choice = arrangement.show(ui, &resolve(open)));
    if manifest_of(&arrangement.pack) != before {
        arrangement.pack.save_manifest()?;
    }
    Ok(choice.or(keys.escape.then_some(Choice::Close)))
}

/// Copies the level into the pack's folder, and returns the pack as it then is.
fn with_copy_of(level: &Path, pack: &Pack) -> Result<Pack, Error> {
    // Listing the present levels puts the new one after them, whatever it is called.
    pack.save_manifest()?;
    copy_into(&pack.root, level)?;
    Pack::open(&pack.path)
}

fn copy_into(folder: &Path, level: &Path) -> Result<PathBuf, Error> {
    let draft = Draft::read(Source::read(level)?)?;
    let stem = level.file_stem().unwrap_or_default().to_string_lossy();
    let to = fresh_path(folder, &stem, "toml");
    let moved = draft.moved(level, &to)?;
    write_making_folder(&to, moved.source().text.as_bytes())?;
    Ok(to)
}
