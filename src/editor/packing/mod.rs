//! The editor's dialog for a pack: starting one, arranging its levels, and exporting it.

mod arrange;
mod card;
mod export;
mod picker;

use std::path::{Path, PathBuf};

use arrange::{Arrangement, Choice};
use egui::TextEdit;
use export::Export;
use picker::{Pick, Picker};

use super::draft::Draft;
use super::files::save_as;
use crate::file::{Error, Source, file_stem_for, fresh_path, resolve, write_making_folder};
use crate::pack::{MANIFEST, Pack};
use crate::save::{Folder, Store};
use crate::ui::document::{Content, Document};
use crate::ui::file_chooser::{FileChooser, Outcome};
use crate::ui::panels::{Answer, modal, title};
use crate::ui::screen::Context;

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
    Show(Box<PackDialog>),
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
        .take(3);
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
        self: Box<Self>,
        egui: &egui::Context,
        document: &mut Document<Draft>,
        cx: &mut Context,
    ) -> Result<Next, Error> {
        let dialog = match *self {
            Self::Naming(name) => return name_pack(name, egui, document, cx),
            Self::Saving if document.is_busy() => Self::Saving,
            Self::Saving if !document.has_file() => return Ok(Next::Close),
            Self::Saving => Self::open(document, &cx.store)?,
            Self::Arranging(arrangement) => return arrange(arrangement, egui, document, cx),
            Self::Picking(pack, mut picker) => {
                let mut pick = None;
                let keys = modal(egui, cx, |ui| pick = picker.show(ui));
                match pick.or(keys.escape.then_some(Pick::Done)) {
                    None => Self::Picking(pack, picker),
                    Some(Pick::Level(path)) => Self::Picking(with_copy_of(&path, &pack)?, picker),
                    Some(Pick::AnotherFile) => {
                        let near = cx.store.folder(Folder::Levels).join(" ");
                        let words = ["Add a copy of a level", "Add"];
                        Self::Adding(pack, FileChooser::new(words, &["toml"], &near))
                    }
                    Some(Pick::Done) => Self::arranging(pack),
                }
            }
            Self::Adding(pack, mut chooser) => match chooser.show(egui, cx) {
                Some(Outcome::Chosen(path)) => Self::arranging(with_copy_of(&path, &pack)?),
                Some(Outcome::Cancelled) => Self::arranging(pack),
                None => Self::Adding(pack, chooser),
            },
            Self::ChoosingZipPath(pack, mut chooser) => match chooser.show(egui, cx) {
                Some(Outcome::Chosen(to)) => {
                    Self::Exporting(Export::start(Pack::open(&pack.path)?, to))
                }
                Some(Outcome::Cancelled) => Self::arranging(pack),
                None => Self::ChoosingZipPath(pack, chooser),
            },
            Self::Exporting(mut export) => match export.show(egui, cx) {
                Some(Answer::Yes) => {
                    export.pack.export(&export.to)?;
                    cx.toast(format!(
                        "Wrote {}. A friend can put it in their levels folder.",
                        export.to.display()
                    ));
                    return Ok(Next::Close);
                }
                Some(_) => Self::arranging(export.pack),
                None => Self::Exporting(export),
            },
        };
        Ok(Next::Show(dialog.into()))
    }
}

fn name_pack(
    mut name: String,
    egui: &egui::Context,
    document: &mut Document<Draft>,
    cx: &mut Context,
) -> Result<Next, Error> {
    const USUAL_NAME: &str = "My pack";
    let (mut starts, mut is_cancelled) = (false, false);
    let keys = modal(egui, cx, |ui| {
        ui.label(title("Start a pack"));
        ui.label("A pack is a folder of levels, which can be given away as one zip. A copy of this level will be its first.");
        let field = ui.add(
            TextEdit::singleline(&mut name)
                .hint_text(USUAL_NAME)
                .char_limit(200),
        );
        if !field.has_focus() && !field.lost_focus() {
            field.request_focus();
        }
        ui.horizontal(|ui| {
            starts = ui.button("Start").clicked();
            is_cancelled = ui.button("Cancel").clicked();
        });
    });
    if is_cancelled || keys.escape {
        return Ok(Next::Close);
    }
    if !starts && !keys.enter {
        return Ok(Next::Show(PackDialog::Naming(name).into()));
    }
    let name = if name.trim().is_empty() {
        USUAL_NAME
    } else {
        name.trim()
    };
    let folder = cx
        .store
        .fresh_path(Folder::Levels, &file_stem_for(name), "");
    Pack::start(&folder, name)?;
    save_as(
        document,
        folder.join(document.path().file_name().unwrap_or_default()),
    )?;
    Ok(Next::Show(PackDialog::Saving.into()))
}

fn arrange(
    mut arrangement: Arrangement,
    egui: &egui::Context,
    document: &mut Document<Draft>,
    cx: &mut Context,
) -> Result<Next, Error> {
    let manifest_of = |pack: &Pack| (pack.name.clone(), pack.author.clone(), pack.levels.clone());
    let before = manifest_of(&arrangement.pack);
    let open = resolve(document.path());
    let mut choice = None;
    let keys = modal(egui, cx, |ui| choice = arrangement.show(ui, &open));
    if manifest_of(&arrangement.pack) != before {
        arrangement.pack.save_manifest()?;
    }
    let Some(choice) = choice.or(keys.escape.then_some(Choice::Close)) else {
        return Ok(Next::Show(PackDialog::Arranging(arrangement).into()));
    };
    let pack = arrangement.pack;
    let own_levels = cx.store.folder(Folder::Levels);
    let dialog = match choice {
        Choice::Close => return Ok(Next::Close),
        Choice::Open(path) => return Ok(Next::Open(path)),
        Choice::New => {
            // A new level then comes after these, whatever it is called.
            pack.save_manifest()?;
            return Ok(Next::NewLevel);
        }
        Choice::Add => {
            let picker = Picker::new(&own_levels, &pack);
            PackDialog::Picking(pack, picker)
        }
        Choice::Export => {
            if document.is_changed() {
                document.save();
            }
            let to = cx
                .store
                .folder(Folder::Exports)
                .join(file_stem_for(&pack.name) + ".zip");
            PackDialog::ChoosingZipPath(
                pack,
                FileChooser::new(["Export the pack to", "Export"], &["zip"], &to),
            )
        }
        Choice::TakeOut(path) => {
            let to = copy_into(&own_levels, &path)?;
            std::fs::remove_file(&path).map_err(|cause| {
                Error::new(
                    format!("it is copied, but cannot be removed: {cause}"),
                    "delete it yourself",
                )
            })?;
            cx.toast(format!("It is now {}", to.display()));
            let pack = Pack::open(&pack.path)?;
            pack.save_manifest()?;
            PackDialog::arranging(pack)
        }
    };
    Ok(Next::Show(dialog.into()))
}

fn with_copy_of(level: &Path, pack: &Pack) -> Result<Pack, Error> {
    // The new level then comes after those that are listed, whatever it is called.
    pack.save_manifest()?;
    copy_into(&pack.root, level)?;
    Pack::open(&pack.path)
}

fn copy_into(folder: &Path, level: &Path) -> Result<PathBuf, Error> {
    let draft = Draft::read(Source::read(level)?)?;
    let to = fresh_path(
        folder,
        &level.file_stem().unwrap_or_default().to_string_lossy(),
        "toml",
    );
    write_making_folder(&to, draft.moved(level, &to)?.source().text.as_bytes())?;
    Ok(to)
}
