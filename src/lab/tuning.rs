//! The lab's open jumps: the current one, the pinned one, and earlier ones with unsaved changes.

use std::path::{Path, PathBuf};

use super::profile_file::ProfileFile;
use crate::file::{Error, resolve};
use crate::host::{COMMAND, Key};
use crate::profile::Profile;
use crate::save::bindings::Control;
use crate::save::user_files::{OfferedJump, path_from_level};
use crate::save::{Folder, Store};
use crate::ui::document::{Content, Document};
use crate::ui::screen::Context;

pub struct Tuning {
    pub document: Document<ProfileFile>,
    pub pinned: Option<Profile>,
    /// What it started as, which each setting's reset goes back to.
    pub original: Profile,
    /// Where Save writes, as typed.
    pub path: String,
    /// Earlier jumps with unsaved changes. Leaving the lab asks about each.
    set_aside: Vec<Document<ProfileFile>>,
    /// Jumps that have been in a file, so that leaving need not ask about them.
    saved: Vec<Profile>,
    /// The level whose jump this is, if the editor has it open.
    level: Option<PathBuf>,
}

/// Where a jump that has no file yet is saved: among the player's jumps, or beside a `level`.
fn fresh_path(level: Option<&Path>, store: &Store) -> PathBuf {
    let Some(level) = level else {
        return store.fresh_path(Folder::Jumps, "my-jump", "toml");
    };
    let stem = format!("{}-jump", level.file_stem().unwrap_or_default().display());
    crate::file::fresh_path(&level.with_file_name("jumps"), &stem, "toml")
}

fn named_after(file: &Path, profile: &Profile) -> Profile {
    Profile {
        name: file.file_stem().unwrap_or_default().display().to_string(),
        ..profile.clone()
    }
}

impl Tuning {
    pub fn open(
        profile: &Profile,
        file: Option<PathBuf>,
        level: Option<PathBuf>,
        store: &Store,
    ) -> Result<Self, Error> {
        let content = match &file {
            Some(path) => ProfileFile::open(path)?,
            None => ProfileFile::of(profile),
        };
        let path = file.unwrap_or_else(|| fresh_path(level.as_deref(), store));
        Ok(Self {
            path: path.display().to_string(),
            original: content.profile.clone(),
            saved: vec![content.profile.clone()],
            document: Document::open(path, content, store),
            pinned: None,
            set_aside: Vec::new(),
            level,
        })
    }

    fn fresh_path(&self, store: &Store) -> PathBuf {
        fresh_path(self.level.as_deref(), store)
    }

    pub fn profile(&self) -> &Profile {
        &self.document.content().profile
    }

    /// Its name, with a star if it has been changed.
    pub fn label(&self, profile: &Profile) -> String {
        let star = if self.is_saved(profile) { "" } else { "*" };
        format!("{}{star}", profile.name)
    }

    fn is_saved(&self, profile: &Profile) -> bool {
        Profile::presets()
            .iter()
            .chain(&self.saved)
            .any(|saved| saved.moves_like(profile))
    }

    pub fn set(&mut self, profile: &Profile, cx: &mut Context) {
        if profile != self.profile() {
            match ProfileFile::written_over(self.document.baseline(), profile) {
                Ok(content) => self.document.history.set(content),
                Err(error) => cx.toast(error.summary()),
            }
        }
    }

    /// Makes `next` the current jump. It inherits the undo history, so that Undo brings the last
    /// one back.
    fn switch_to(&mut self, mut next: Document<ProfileFile>, cx: &mut Context) {
        let content = next.content().clone();
        let is_unsaved = self.document.is_changed() && !self.is_saved(self.profile());
        let undo = if is_unsaved {
            &format!(". {COMMAND}+Z brings your tuning back.")
        } else {
            ""
        };
        cx.toast(format!("Jump: {}{undo}", content.profile.name));
        self.original = content.profile.clone();
        self.saved.push(content.profile.clone());
        self.path = next.path().display().to_string();

        next.history = self.document.history.clone();
        next.history.replace(content);
        let mut last = std::mem::replace(&mut self.document, next);
        if is_unsaved {
            last.title = "Your earlier jump".into();
            self.set_aside.push(last);
        } else {
            last.discard();
        }
    }

    /// A preset is a fresh start, so Save must not write over the file that was open.
    fn load_preset(&mut self, preset: &Profile, cx: &mut Context) {
        let typed = self.typed_path();
        let path = if typed.exists() {
            self.fresh_path(&cx.store)
        } else {
            typed
        };
        let document = Document::start(path, ProfileFile::of(preset), &cx.store);
        self.switch_to(document, cx);
    }

    pub fn load(&mut self, jump: OfferedJump, cx: &mut Context) {
        let Some(path) = jump.file else {
            return self.load_preset(&jump.profile, cx);
        };
        match ProfileFile::open(&path) {
            Ok(content) => self.switch_to(Document::open(path, content, &cx.store), cx),
            Err(error) => cx.toast(error.summary()),
        }
    }

    /// Pins a preset, or a jump from a file.
    pub fn pin(&mut self, profile: Profile) {
        self.saved.push(profile.clone());
        self.pinned = Some(profile);
    }

    /// The current jump as a level would name it: its file if it is saved, or else a preset that
    /// moves the same way. An unsaved jump has neither.
    pub fn as_offered_jump(&self) -> Option<OfferedJump> {
        if self.document.has_file() && !self.document.is_changed() {
            return Some(OfferedJump {
                profile: self.profile().clone(),
                file: Some(self.document.path().into()),
            });
        }
        let preset = Profile::presets()
            .iter()
            .find(|preset| preset.moves_like(self.profile()))?;
        Some(OfferedJump {
            profile: preset.clone(),
            file: None,
        })
    }

    fn typed_path(&self) -> PathBuf {
        self.path.trim().into()
    }

    pub fn open_typed_path(&mut self, cx: &mut Context) {
        let path = self.typed_path();
        match (Profile::preset(self.path.trim()), ProfileFile::open(&path)) {
            (_, Ok(content)) => self.switch_to(Document::open(path, content, &cx.store), cx),
            (Some(preset), _) => {
                self.path = self.fresh_path(&cx.store).display().to_string();
                self.load_preset(&preset, cx);
            }
            (None, Err(error)) => cx.toast(error.summary()),
        }
    }

    /// Whether the current jump is also the pinned one.
    pub fn is_pinned(&self) -> bool {
        self.pinned.as_ref() == Some(self.profile())
    }

    pub fn toggle_pin(&mut self) {
        if self.is_pinned() {
            self.pinned = None;
        } else {
            self.pinned = Some(self.profile().clone());
        }
    }

    pub fn swap(&mut self, cx: &mut Context) {
        if let Some(pinned) = self.pinned.take() {
            self.pinned = Some(self.profile().clone());
            self.set(&pinned, cx);
        }
    }

    pub fn save(&mut self, cx: &mut Context) {
        match self.follow_typed_path() {
            Ok(()) => self.document.save(),
            Err(error) => cx.toast(format!("Not saved: {}", error.summary())),
        }
    }

    /// Saves the current jump in the `level`'s folder, unless it is there already or is a preset. A
    /// level keeps its jump beside it, and this way later tuning reaches the level too.
    pub fn save_for(&mut self, level: &Path, cx: &mut Context) {
        let is_in_place = |jump: OfferedJump| {
            jump.file
                .is_none_or(|file| path_from_level(&file, level).is_some())
        };
        if !self.as_offered_jump().is_some_and(is_in_place) {
            self.path = fresh_path(Some(level), &cx.store).display().to_string();
            self.save(cx);
        }
    }

    /// Switches to a jump that is in no file yet.
    pub fn load_unsaved(&mut self, profile: &Profile, cx: &mut Context) {
        let path = self.fresh_path(&cx.store);
        let content = ProfileFile::of(&named_after(&path, profile));
        self.switch_to(Document::unsaved(path, content, &cx.store), cx);
        // `switch_to` has counted it as saved, but leaving has to ask about it.
        self.saved.pop();
    }

    /// Moves the document to the typed path. A file that is there already has to be a profile, and
    /// keeps its comments and units.
    fn follow_typed_path(&mut self) -> Result<(), Error> {
        let path = self.typed_path();
        if resolve(&path) == resolve(self.document.path()) {
            return Ok(());
        }
        if path.exists() {
            let old = ProfileFile::open(&path)?;
            let new = ProfileFile::written_over(&old.source().text, self.profile())?;
            self.document.history.set(new);
        }
        self.document.move_to(path);
        Ok(())
    }

    pub fn follow_keys(&mut self, cx: &mut Context) {
        if cx.input.pressed(Control::NextJump) {
            let mut jumps = cx.store.jumps();
            let last = jumps
                .iter()
                .rposition(|jump| jump.profile.name == self.profile().name);
            let next = last.map_or(0, |index| index + 1) % jumps.len();
            self.load(jumps.swap_remove(next), cx);
        }
        let input = &cx.input;
        match input.command(Key::Z) {
            Some(press) if press.is_shifted => self.document.history.redo(),
            Some(_) => self.document.history.undo(),
            None if input.command(Key::Y).is_some() => self.document.history.redo(),
            None if input.command(Key::S).is_some() => self.save(cx),
            None if input.shortcut(Key::C) => self.toggle_pin(),
            None if input.shortcut(Key::X) => self.swap(cx),
            None => {}
        }
    }

    /// Returns whether a save has just been completed.
    pub fn update(&mut self, cx: &mut Context) -> bool {
        let has_saved = self.document.update(cx);
        if has_saved && !self.document.is_changed() {
            // A profile is named after its file.
            self.set(&named_after(self.document.path(), self.profile()), cx);
        }
        if self.is_saved(self.profile()) {
            self.document.mark_unchanged();
        } else if !self.document.is_changed() {
            self.saved.push(self.profile().clone());
        }
        // A drag or a typed value is one step to undo.
        if !cx.input.mouse.is_left_held && !cx.input.is_typing {
            self.document.history.commit();
        }
        // A jump that is set aside is updated only to finish a save, so it ignores changes to its
        // file.
        for document in &mut self.set_aside {
            if document.is_saving() {
                document.update(cx);
            }
        }
        has_saved
    }

    /// Raises a question about each unsaved jump in turn. Returns whether none is left.
    pub fn try_close(&mut self, store: &Store) -> bool {
        if !self.document.has_file() && !self.typed_path().exists() {
            self.document.move_to(self.typed_path());
        }
        if !self.document.try_close() {
            return false;
        }
        let is_aside = |other: &Profile| {
            self.set_aside
                .iter()
                .any(|aside| aside.content().profile.moves_like(other))
        };
        if let Some(pinned) = &self.pinned
            && !self.is_saved(pinned)
            && !is_aside(pinned)
        {
            let path = store.fresh_path(Folder::Jumps, "pinned-jump", "toml");
            let mut document = Document::unsaved(path, ProfileFile::of(pinned), store);
            document.title = "The pinned jump".into();
            self.set_aside.push(document);
        }
        while let Some(mut aside) = self.set_aside.pop() {
            let profile = aside.content().profile.clone();
            if self.is_saved(&profile) || profile.moves_like(self.profile()) {
                aside.discard();
                continue;
            }
            if !aside.has_file() && !aside.is_saving() && aside.path().exists() {
                aside.move_to(self.fresh_path(store));
            }
            if !aside.try_close() {
                self.set_aside.push(aside);
                return false;
            }
            self.pinned.take_if(|pinned| pinned.moves_like(&profile));
        }
        true
    }

    /// Shows the question of the first document that has one.
    pub fn ask(&mut self, egui: &egui::Context, cx: &mut Context) {
        for document in [&mut self.document].into_iter().chain(&mut self.set_aside) {
            if document.ask(egui, cx) {
                break;
            }
        }
    }
}
