//! The profile being tuned: its history, the one pinned beside it, and its file.

use std::path::{Path, PathBuf};

use egui_macroquad::egui;

use crate::app::controls::Control;
use crate::app::job::Job;
use crate::app::panels::{Answer, SAVE_OR_NOT, ask};
use crate::app::reload::reloading_profile;
use crate::app::shell::Context;
use crate::app::store::{Folder, Store};
use crate::file::Error;
use crate::profile::Profile;

pub struct Tuning {
    pub profile: Profile,
    pub pinned: Option<Profile>,
    /// What it started as, which each setting's reset goes back to.
    pub origin: Profile,
    /// Where Save writes, as typed.
    pub path: String,
    /// What the file holds, and what follows its outside edits.
    file: Option<(Profile, Job<Result<Profile, Error>>)>,
    /// What has been in a file, and so is not asked about.
    saved_before: Vec<Profile>,
    /// The profile at the end of each step, and the index of the present one.
    history: Vec<Profile>,
    step: usize,
    saving: Option<Job<Result<Profile, Error>>>,
    /// Where the pinned jump goes, if it has to be saved on leaving.
    spare_path: PathBuf,
    is_leaving: bool,
    /// The last unsaved tuning that another jump took the place of, and where it was to be saved.
    replaced: Option<(Profile, PathBuf)>,
    /// The unsaved jumps that have been asked about on the way out.
    answered_for: Vec<Profile>,
}

fn fresh_path(store: &Store) -> PathBuf {
    store.fresh_path(Folder::Jumps, "my-jump", "toml")
}

impl Tuning {
    pub fn new(profile: Profile, file: Option<PathBuf>, store: &Store) -> Self {
        Self {
            path: file.clone().unwrap_or_else(|| fresh_path(store)).display().to_string(),
            file: file.map(|path| (profile.clone(), reloading_profile(path))),
            origin: profile.clone(),
            history: vec![profile.clone()],
            profile,
            pinned: None,
            step: 0,
            saving: None,
            spare_path: store.fresh_path(Folder::Jumps, "pinned-jump", "toml"),
            answered_for: Vec::new(),
            replaced: None,
            saved_before: Vec::new(),
            is_leaving: false,
        }
    }

    /// Its name, with a star if it has been changed.
    pub fn label(&self, profile: &Profile) -> String {
        format!("{}{}", profile.name, if self.is_kept(profile) { "" } else { "*" })
    }

    fn is_kept(&self, profile: &Profile) -> bool {
        let is_saved = self.file.as_ref().is_some_and(|(saved, _)| saved.moves_like(profile));
        is_saved
            || profile.moves_like(&self.origin)
            || Profile::presets()
                .iter()
                .chain(&self.saved_before)
                .any(|kept| kept.moves_like(profile))
    }

    /// Makes what has changed into one step to undo, unless a drag or typing is still going on.
    pub fn close_step(&mut self, is_still_changing: bool) {
        if !is_still_changing && self.history[self.step] != self.profile {
            self.step += 1;
            self.history.truncate(self.step);
            self.history.push(self.profile.clone());
        }
    }

    pub fn can_step(&self, by: isize) -> bool {
        self.step.checked_add_signed(by).is_some_and(|step| step < self.history.len())
    }

    /// Undoes with -1, and redoes with 1.
    pub fn step(&mut self, by: isize) {
        self.close_step(false);
        if self.can_step(by) {
            self.step = self.step.saturating_add_signed(by);
            self.profile = self.history[self.step].clone();
        }
    }

    fn start_over_from(&mut self, profile: Profile, cx: &mut Context) {
        let mut undo = "";
        if !self.is_kept(&self.profile) {
            self.replaced = Some((self.profile.clone(), self.path.trim().into()));
            undo = ". Ctrl+Z brings your tuning back.";
        }
        cx.say(format!("Jump: {}{undo}", profile.name));
        (self.origin, self.profile) = (profile.clone(), profile);
    }

    /// A preset is a fresh start, so Save no longer aims at the file that was open.
    pub fn take_preset(&mut self, preset: Profile, cx: &mut Context) {
        self.start_over_from(preset, cx);
        if let Some((saved, _)) = self.file.take() {
            self.saved_before.push(saved);
            self.path = fresh_path(&cx.store).display().to_string();
        }
    }

    pub fn toggle_pin(&mut self) {
        self.pinned = if self.pinned.as_ref() == Some(&self.profile) {
            None
        } else {
            Some(self.profile.clone())
        };
    }

    pub fn swap(&mut self) {
        if let Some(pinned) = &mut self.pinned {
            std::mem::swap(pinned, &mut self.profile);
        }
    }

    pub fn save(&mut self) {
        let (profile, path) = (self.profile.clone(), PathBuf::from(self.path.trim()));
        self.saving.get_or_insert_with(|| Job::spawn(move |_| profile.save(&path)));
    }

    pub fn open(&mut self, cx: &mut Context) {
        match Profile::load(self.path.trim()) {
            Ok(profile) => {
                self.file = Some((profile.clone(), reloading_profile(self.path.trim().into())));
                self.start_over_from(profile, cx);
            }
            Err(error) => cx.say(error.summary()),
        }
    }

    pub fn follow_keys(&mut self, cx: &mut Context) {
        if cx.input.pressed(Control::NextJump) {
            let presets = Profile::presets();
            let next = presets
                .iter()
                .position(|preset| preset.name == self.profile.name)
                .map_or(0, |index| index + 1);
            self.take_preset(presets[next % presets.len()].clone(), cx);
        }
        let input = &cx.input;
        match (input.command("Z"), input.command("Y")) {
            (Some(false), _) => self.step(-1),
            (Some(true), _) | (_, Some(_)) => self.step(1),
            _ if input.command("S").is_some() => self.save(),
            _ if input.shortcut("C") => self.toggle_pin(),
            _ if input.shortcut("X") => self.swap(),
            _ => {}
        }
    }

    /// Returns whether the lab should now close.
    pub fn update(&mut self, cx: &mut Context) -> bool {
        match Job::take_if_done(&mut self.saving) {
            Some(Ok(saved)) if self.is_leaving => self.answered_for.push(saved),
            Some(Ok(saved)) => {
                let path = Path::new(self.path.trim());
                cx.say(format!("Saved. Play with it by adding  --jump {}", path.display()));
                self.saved_before.push(saved.clone());
                self.file = Some((saved.clone(), reloading_profile(path.into())));
                self.profile = saved;
            }
            Some(Err(error)) => {
                self.stay(cx);
                cx.say(format!("Not saved: {}", error.summary()));
            }
            None => {}
        }
        if let (None, Some((saved, outside))) = (&self.saving, &mut self.file) {
            match outside.poll() {
                Some(Ok(edited)) if edited != *saved => {
                    (*saved, self.profile) = (edited.clone(), edited);
                    cx.say("Reloaded, as the file was changed outside. Ctrl+Z goes back.");
                }
                Some(Err(error)) => cx.say(error.summary()),
                _ => {}
            }
        }
        self.is_leaving && self.may_close()
    }

    /// The first jump that leaving would lose, and where it would be saved.
    fn unsaved(&self) -> Option<(&Profile, PathBuf)> {
        let pinned = self.pinned.iter().map(|pinned| (pinned, self.spare_path.clone()));
        let replaced = self.replaced.iter().map(|(profile, path)| (profile, path.clone()));
        let own = (&self.profile, PathBuf::from(self.path.trim()));
        let mut all = [own].into_iter().chain(replaced).chain(pinned);
        all.find(|(profile, _)| {
            !self.is_kept(profile)
                && !self.answered_for.iter().any(|other| other.moves_like(profile))
        })
    }

    pub fn may_close(&mut self) -> bool {
        self.is_leaving = true;
        self.saving.is_none() && self.unsaved().is_none()
    }

    pub fn ask(&mut self, egui: &egui::Context, cx: &mut Context) {
        let Some((profile, path)) =
            self.unsaved().filter(|_| self.is_leaving && self.saving.is_none())
        else {
            return;
        };
        let profile = profile.clone();
        let which = match &self.pinned {
            _ if profile == self.profile => "This",
            Some(pinned) if *pinned == profile => "The pinned",
            _ => "Your earlier",
        };
        // An earlier tuning must not go over the file that the present one is saved in.
        let is_taken = which != "This" && path == Path::new(self.path.trim());
        let path = if is_taken { fresh_path(&cx.store) } else { path };
        let question =
            format!("{which} jump has unsaved changes. Save them to {}?", path.display());
        match ask(egui, cx, &question, &SAVE_OR_NOT) {
            Some(Answer::Cancel) => self.stay(cx),
            Some(answer) => {
                self.answered_for.push(profile.clone());
                self.saving =
                    (answer == Answer::Yes).then(|| Job::spawn(move |_| profile.save(&path)));
            }
            None => {}
        }
    }

    fn stay(&mut self, cx: &mut Context) {
        (self.is_leaving, cx.is_closing) = (false, false);
        self.answered_for.clear();
    }
}
