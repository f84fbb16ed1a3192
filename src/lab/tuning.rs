//! The jump in hand, the one pinned beside it, and those set aside with unsaved changes.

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
    pub origin: Profile,
    /// Where Save writes, as typed.
    pub path: String,
    /// Unsaved jumps that are not in hand. Each is asked about on leaving.
    set_aside: Vec<Document<ProfileFile>>,
    /// Jumps that have been in a file, and so are not asked about.
    saved: Vec<Profile>,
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

impl Tuning {
    /// `level` is the one whose jump this is, if the editor has it open.
    pub fn open(
        profile: &Profile,
        file: Option<PathBuf>,
        level: Option<PathBuf>,
        store: &Store,
    ) -> Result<Self, Error> {
        let content = file
            .as_deref()
            .map_or_else(|| Ok(ProfileFile::of(profile)), ProfileFile::open)?;
        let path = file.unwrap_or_else(|| fresh_path(level.as_deref(), store));
        Ok(Self {
            path: path.display().to_string(),
            origin: content.profile.clone(),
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
        format!(
            "{}{}",
            profile.name,
            if self.is_saved(profile) { "" } else { "*" }
        )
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

    /// Takes up another document. Undo leads back through the one before.
    fn switch_to(&mut self, mut next: Document<ProfileFile>, cx: &mut Context) {
        let content = next.content().clone();
        let is_unsaved = self.document.is_changed() && !self.is_saved(self.profile());
        let undo = if is_unsaved {
            &format!(". {COMMAND}+Z brings your tuning back.")
        } else {
            ""
        };
        cx.toast(format!("Jump: {}{undo}", content.profile.name));
        self.origin = content.profile.clone();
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

    /// A preset is a fresh start, so Save no longer aims at the file that was open.
    fn take_preset(&mut self, preset: &Profile, cx: &mut Context) {
        let typed = self.typed_path();
        let path = if typed.exists() {
            self.fresh_path(&cx.store)
        } else {
            typed
        };
        self.switch_to(
            Document::start(path, ProfileFile::of(preset), &cx.store),
            cx,
        );
    }

    pub fn take(&mut self, jump: OfferedJump, cx: &mut Context) {
        let Some(path) = jump.file else {
            return self.take_preset(&jump.profile, cx);
        };
        match ProfileFile::open(&path) {
            Ok(content) => self.switch_to(Document::open(path, content, &cx.store), cx),
            Err(error) => cx.toast(error.summary()),
        }
    }

    /// Pins a jump that is kept elsewhere.
    pub fn pin(&mut self, profile: Profile) {
        self.saved.push(profile.clone());
        self.pinned = Some(profile);
    }

    /// The jump in hand, if a level could name it as it is.
    pub fn on_offer(&self) -> Option<OfferedJump> {
        let (document, profile) = (&self.document, self.profile().clone());
        if document.has_file() && !document.is_changed() {
            return Some(OfferedJump {
                profile,
                file: Some(document.path().into()),
            });
        }
        let preset = Profile::presets()
            .iter()
            .find(|preset| preset.moves_like(&profile))?;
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
                self.take_preset(&preset, cx);
            }
            (None, Err(error)) => cx.toast(error.summary()),
        }
    }

    pub fn toggle_pin(&mut self) {
        self.pinned = Some(self.profile().clone()).filter(|now| self.pinned.as_ref() != Some(now));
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

    /// A level keeps its jump in its own folder. So that the lab and the level go on sharing one
    /// file, the jump in hand moves there, unless it is there already or is a preset.
    pub fn save_for(&mut self, level: &Path, cx: &mut Context) {
        let is_in_place = |jump: OfferedJump| {
            jump.file
                .is_none_or(|file| path_from_level(&file, level).is_some())
        };
        if !self.on_offer().is_some_and(is_in_place) {
            self.path = fresh_path(Some(level), &cx.store).display().to_string();
            self.save(cx);
        }
    }

    /// Takes up a jump that is in no file, as a fresh start.
    pub fn take_new(&mut self, profile: &Profile, cx: &mut Context) {
        let path = self.fresh_path(&cx.store);
        let name = path.file_stem().unwrap_or_default().display().to_string();
        let content = ProfileFile::of(&Profile {
            name,
            ..profile.clone()
        });
        self.switch_to(Document::unsaved(path, content, &cx.store), cx);
        // It is in no file, so it is still to be asked about.
        self.saved.pop();
    }

    /// A file that is there already has to be a profile, and keeps its comments and units.
    fn follow_typed_path(&mut self) -> Result<(), Error> {
        let path = self.typed_path();
        if resolve(&path) == resolve(self.document.path()) {
            return Ok(());
        }
        if path.exists() {
            let old = ProfileFile::open(&path)?;
            self.document.history.set(ProfileFile::written_over(
                &old.source().text,
                self.profile(),
            )?);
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
            self.take(
                jumps.swap_remove(last.map_or(0, |index| index + 1) % jumps.len()),
                cx,
            );
        }
        let input = &cx.input;
        match (
            input.command(Key::Z).map(|press| press.is_shifted),
            input.command(Key::Y),
        ) {
            (Some(false), _) => self.document.history.undo(),
            (Some(true), _) | (_, Some(_)) => self.document.history.redo(),
            _ if input.command(Key::S).is_some() => self.save(cx),
            _ if input.shortcut(Key::C) => self.toggle_pin(),
            _ if input.shortcut(Key::X) => self.swap(cx),
            _ => {}
        }
    }

    /// Returns whether a save has just been completed.
    pub fn update(&mut self, cx: &mut Context) -> bool {
        let has_saved = self.document.update(cx);
        if has_saved {
            let path = self.document.path().to_owned();
            self.take_name_of(&path, cx);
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
        // The others stay as they were left, whatever happens to their files, until they are saved.
        for document in self
            .set_aside
            .iter_mut()
            .filter(|document| document.is_saving())
        {
            document.update(cx);
        }
        has_saved
    }

    fn take_name_of(&mut self, path: &Path, cx: &mut Context) {
        let name = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        if !self.document.is_changed() {
            self.set(
                &Profile {
                    name,
                    ..self.profile().clone()
                },
                cx,
            );
        }
    }

    pub fn may_close(&mut self, store: &Store) -> bool {
        if !self.document.has_file() && !self.typed_path().exists() {
            self.document.move_to(self.typed_path());
        }
        if !self.document.may_close() {
            return false;
        }
        let is_aside = |other: &Profile| {
            self.set_aside
                .iter()
                .any(|aside| aside.content().profile.moves_like(other))
        };
        if let Some(pinned) = self
            .pinned
            .as_ref()
            .filter(|other| !self.is_saved(other) && !is_aside(other))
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
            if !aside.may_close() {
                self.set_aside.push(aside);
                return false;
            }
            self.pinned.take_if(|pinned| pinned.moves_like(&profile));
        }
        true
    }

    pub fn ask(&mut self, egui: &egui::Context, cx: &mut Context) {
        // One question at a time.
        let _ = [&mut self.document]
            .into_iter()
            .chain(&mut self.set_aside)
            .any(|recovery| recovery.ask(egui, cx));
    }
}
