//! The editor's File menu: going from one level to another, and saving under a new name.

use std::path::{Path, PathBuf};

use super::draft::{Draft, Edit};
use super::packing::Packing;
use super::{Command, Editor};
use crate::file::{
    Error, Source, ending, file_stem_for, fresh_path, numbered, resolve, write_making_folder,
};
use crate::import::is_map;
use crate::level::jump_path;
use crate::level::machines::pen;
use crate::level::piece::{Kind, Value};
use crate::pack::Pack;
use crate::profile::Profile;
use crate::save::shelf::bring_jump;
use crate::save::{Folder, Store};
use crate::stage::StageFile;
use crate::ui::document::Content;
use crate::ui::file_chooser::{FileChooser, Outcome};
use crate::ui::panels::{Answer, ask};
use crate::ui::screen::{Closing, Context, LevelToEdit};

const MOST_RECENT: usize = 8;

/// What lies over the editor.
pub enum Dialog {
    Open(FileChooser),
    SaveAs(FileChooser),
    /// Saving there would replace another file.
    Replace(PathBuf),
    Pack(Box<Packing>),
}

impl LevelToEdit {
    /// What cannot be written to is opened as a copy, among the player's own levels.
    pub(super) fn read(self, store: &Store) -> Result<(Draft, StageFile), Error> {
        let fresh = |stem: &str| StageFile::new(&store.fresh_path(Folder::Levels, stem, "toml"));
        let copy = |Source { name, text }| {
            let stem = Path::new(&name)
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy();
            let file = fresh(&format!("{stem}-copy"));
            Ok((
                Draft::read(Source {
                    name: file.path.display().to_string(),
                    text,
                })?,
                file,
            ))
        };
        let open = |file: StageFile| Ok::<_, Error>((Draft::open(&file.path)?, file));
        match self {
            Self::New => open(fresh("my-level")),
            Self::File(StageFile {
                in_pack: Some((zip, name)),
                ..
            }) if !zip.is_dir() => open(unzipped(&Pack::open(&zip)?, &name, store)?),
            Self::File(file) if ending(&file.path) == "zip" => {
                let pack = Pack::open_to_play(&file.path)?;
                open(unzipped(&pack, &pack.levels[0], store)?)
            }
            Self::File(file) if is_map(&file.path) => copy(file.source(&mut Vec::new())?.0),
            Self::File(file) => open(file),
            Self::CopyOf(source) => copy(source),
        }
    }
}

/// The level in a folder that is a copy of the pack: a new one, unless an earlier one is unchanged.
fn unzipped(pack: &Pack, level: &str, store: &Store) -> Result<StageFile, Error> {
    let files = pack.texts();
    let is_copy = |folder: &Path| {
        files
            .iter()
            .all(|(name, text)| Source::read(&folder.join(name)).is_ok_and(|it| it.text == *text))
    };
    let stem = file_stem_for(&pack.name) + "-copy";
    let mut folders = numbered(&stem, "").map(|name| store.folder(Folder::Levels).join(name));
    let folder = folders
        .find(|it| !it.exists() || is_copy(it))
        .unwrap_or_default();
    if !folder.exists() {
        let name = format!("{} (copy)", pack.name);
        Pack {
            root: folder.clone(),
            name,
            ..pack.clone()
        }
        .save_manifest()?;
        files.iter().try_for_each(|(name, text)| {
            write_making_folder(&folder.join(name), text.as_bytes())
        })?;
    }
    Ok(StageFile::new(&folder.join(level)))
}

/// What a `jump` of the level at `from` has to say in a level at `to`.
pub fn moved_jump(jump: &str, from: &Path, to: &Path) -> Result<String, Error> {
    let file = jump_path(from, jump);
    if Profile::preset(jump).is_some() || !file.is_file() {
        Ok(jump.into())
    } else {
        bring_jump(&file, to)
    }
}

impl Draft {
    /// The level as it has to be at another path, with its jumps brought there.
    pub fn moved(&self, from: &Path, to: &Path) -> Result<Self, Error> {
        let mut edits = Vec::new();
        if let Some(jump) = &self.blueprint.jump {
            edits.push(Edit::SetText("jump", moved_jump(jump, from, to)?));
        }
        for (index, piece) in self.blueprint.pieces.iter().enumerate() {
            if piece.kind == Kind::Pen {
                let jump = moved_jump(piece.text(&pen::JUMP), from, to)?;
                edits.push(Edit::Set(
                    index,
                    piece.index_of(&pen::JUMP),
                    Value::Text(jump),
                ));
            }
        }
        let edited = self.edited(edits)?;
        let text = if edited.blueprint == self.blueprint {
            self
        } else {
            &edited
        }
        .source()
        .text
        .clone();
        Self::read(Source {
            name: to.display().to_string(),
            text,
        })
    }
}

impl Editor {
    pub(super) fn use_files(&mut self, command: Command, cx: &mut Context) {
        let path = self.document.path();
        let folder = path.parent().unwrap_or(path);
        match command {
            Command::New if Packing::holds(path, &cx.store) => {
                self.go_to(StageFile::new(&fresh_path(folder, "level", "toml")), cx)
            }
            Command::New => self.go_to(
                StageFile::new(&cx.store.fresh_path(Folder::Levels, "my-level", "toml")),
                cx,
            ),
            Command::Open => {
                let endings = &["toml", "zip", "tmx", "tmj", "json", "ldtk"];
                self.dialog = Some(Dialog::Open(FileChooser::new(
                    ["Open a level", "Open"],
                    endings,
                    path,
                )));
            }
            Command::SaveAs => {
                self.dialog = Some(Dialog::SaveAs(FileChooser::new(
                    ["Save the level as", "Save"],
                    &["toml"],
                    path,
                )));
            }
            Command::Recent(index) => {
                let recent = cx
                    .store
                    .settings
                    .recent_levels
                    .get(index)
                    .map(PathBuf::from);
                recent.inspect(|path| self.open_file(path, cx));
            }
            Command::Pack => match Packing::open(path, &cx.store) {
                Ok(packing) => self.dialog = Some(Dialog::Pack(packing.into())),
                Err(error) => cx.toast(format!("pack.toml, {}", error.first_fault())),
            },
            _ => {}
        }
    }

    pub(super) fn open_file(&mut self, path: &Path, cx: &mut Context) {
        match Source::open(path) {
            Ok(_) if resolve(path) == resolve(self.document.path()) => {}
            Ok(_) => self.go_to(StageFile::new(path), cx),
            Err(error) => cx.toast(error.summary()),
        }
    }

    /// It happens once the open level has agreed to close.
    fn go_to(&mut self, file: StageFile, cx: &mut Context) {
        match LevelToEdit::File(file).read(&cx.store) {
            Ok(next) => (self.next, cx.closing) = (Some(next), Some(Closing::TopScreen)),
            Err(error) => cx.toast(format!("Not opened: {}", error.first_fault())),
        }
    }

    /// Returns whether there was a level to go on to.
    pub(super) fn go_to_next(&mut self, cx: &mut Context) -> bool {
        let Some((mut draft, mut file)) = self
            .next
            .take()
            .filter(|_| cx.closing == Some(Closing::TopScreen))
        else {
            return false;
        };
        // The last level may have just been saved under the name that a new one was to have.
        if resolve(&file.path) == resolve(self.document.path()) && file.path.exists() {
            file.path = fresh_path(file.path.parent().unwrap_or(&file.path), "level", "toml");
            draft = Draft::open(&file.path).unwrap_or(draft);
        }
        let (tool, tile, clipping) = (self.tool, self.tile, self.clipping.take());
        *self = Self {
            tool,
            tile,
            clipping,
            ..Self::of(draft, file, None, &cx.store)
        };
        self.note_recent(cx);
        cx.closing = None;
        true
    }

    pub(super) fn save_as(&mut self, path: PathBuf, cx: &mut Context) {
        match self.document.content().moved(self.document.path(), &path) {
            Ok(draft) => {
                self.document.history.replace(draft);
                self.document.save_over(path);
            }
            Err(error) => cx.toast(format!("Not saved: {}", error.summary())),
        }
    }

    pub(super) fn note_recent(&self, cx: &mut Context) {
        let path = std::path::absolute(self.document.path())
            .unwrap_or_default()
            .display()
            .to_string();
        if self.document.has_file() && cx.store.settings.recent_levels.first() != Some(&path) {
            cx.store.settings.change(|settings| {
                settings.recent_levels.retain(|other| *other != path);
                settings.recent_levels.insert(0, path);
                settings.recent_levels.truncate(MOST_RECENT);
            });
        }
    }

    pub(super) fn show_dialog(&mut self, egui: &egui::Context, cx: &mut Context) {
        self.dialog = match self.dialog.take() {
            Some(Dialog::Pack(packing)) => self.show_packing(packing, egui, cx).map(Dialog::Pack),
            Some(Dialog::Open(mut chooser)) => match chooser.show(egui, cx) {
                Some(Outcome::Chosen(path)) => return self.open_file(&path, cx),
                outcome => outcome.is_none().then_some(Dialog::Open(chooser)),
            },
            Some(Dialog::SaveAs(mut chooser)) => match chooser.show(egui, cx) {
                Some(Outcome::Chosen(path)) if resolve(&path) == resolve(self.document.path()) => {
                    return self.document.save();
                }
                Some(Outcome::Chosen(path)) if path.exists() => Some(Dialog::Replace(path)),
                Some(Outcome::Chosen(path)) => return self.save_as(path, cx),
                outcome => outcome.is_none().then_some(Dialog::SaveAs(chooser)),
            },
            Some(Dialog::Replace(path)) => {
                let question = format!(
                    "{} exists already. Saving would replace what it holds.",
                    path.display()
                );
                match ask(
                    egui,
                    cx,
                    &question,
                    &[("Cancel", Answer::Cancel), ("Save over it", Answer::Yes)],
                ) {
                    Some(Answer::Yes) => return self.save_as(path, cx),
                    answer => answer.is_none().then_some(Dialog::Replace(path)),
                }
            }
            None => None,
        };
    }
}
