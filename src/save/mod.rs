//! The player's settings and progress, and the folders that their files live in.

pub mod bindings;
pub mod file;
pub mod progress;
pub mod settings;
pub mod user_files;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use file::Stored;
use progress::Progress;
use settings::Settings;
use user_files::OfferedJump;

use crate::file::fresh_path;
use crate::host::folders::Folders;
use crate::profile::Profile;

pub struct Store {
    pub settings: AutoSaved<Settings>,
    pub progress: AutoSaved<Progress>,
    /// Problems with saving, to tell the player of.
    pub reports: Receiver<String>,
    data: PathBuf,
}

/// The folders that the player's own files go in.
#[derive(Clone, Copy)]
pub enum Folder {
    Levels,
    Jumps,
    Runs,
    /// Zips of packs, and jumps for other engines.
    Exports,
    /// The routes that set the medals of the player's own levels.
    Par,
    /// Copies of unsaved work.
    Recovery,
}

/// A value that a thread saves whenever it changes. Dropping it waits for the last save.
pub struct AutoSaved<T> {
    value: T,
    changes: Option<Sender<T>>,
    saver: Option<JoinHandle<()>>,
}

impl<T: Stored + Send + 'static> AutoSaved<T> {
    fn open(path: PathBuf, reports: Sender<String>) -> Self {
        // The same problem is told once, not at every save.
        let mut told = Vec::new();
        let mut report = move |message: String| {
            if !told.contains(&message) {
                told.push(message.clone());
                let _ = reports.send(message);
            }
        };
        let value: T = file::load(&path, &mut report).unwrap_or_default();
        let (changes, changed) = mpsc::channel::<T>();
        let mut saved = value.clone();
        let saver = std::thread::spawn(move || {
            while let Ok(first) = changed.recv() {
                let latest = changed.try_iter().last().unwrap_or(first);
                if file::save(&path, &latest, &saved, &mut report) {
                    saved = latest;
                }
            }
        });
        Self {
            value,
            changes: Some(changes),
            saver: Some(saver),
        }
    }

    pub fn change(&mut self, change: impl FnOnce(&mut T)) {
        change(&mut self.value);
        if let Some(changes) = &self.changes {
            let _ = changes.send(self.value.clone());
        }
    }
}

impl<T> Drop for AutoSaved<T> {
    fn drop(&mut self) {
        // Closing the channel ends the thread's loop.
        self.changes = None;
        if let Some(saver) = self.saver.take() {
            let _ = saver.join();
        }
    }
}

impl<T> std::ops::Deref for AutoSaved<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl Store {
    pub fn open(Folders { config, data }: Folders) -> Self {
        let (report, reports) = mpsc::channel();
        Self {
            settings: AutoSaved::open(config.join("settings.toml"), report.clone()),
            progress: AutoSaved::open(data.join("progress.toml"), report),
            reports,
            data,
        }
    }

    pub fn folder(&self, folder: Folder) -> PathBuf {
        self.data.join(match folder {
            Folder::Levels => "levels",
            Folder::Jumps => "jumps",
            Folder::Runs => "runs",
            Folder::Exports => "exports",
            Folder::Par => "par",
            Folder::Recovery => "recovery",
        })
    }

    /// A path in that folder that is not taken yet.
    pub fn fresh_path(&self, folder: Folder, stem: &str, ending: &str) -> PathBuf {
        fresh_path(&self.folder(folder), stem, ending)
    }

    /// The jumps kept beside the `level` or in `jumps` beside it, and then [`Self::jumps`]. One of
    /// the player's own is left out if the level has an identical copy.
    pub fn jumps_for(&self, level: &Path) -> Vec<OfferedJump> {
        let folders = [level.with_file_name("."), level.with_file_name("jumps")];
        let beside: Vec<_> = folders
            .iter()
            .flat_map(|folder| user_files::jumps_in(folder))
            .collect();
        let mut jumps = self.jumps();
        jumps.retain(|jump| {
            jump.file.is_none() || beside.iter().all(|copy| copy.profile != jump.profile)
        });
        [beside, jumps].concat()
    }

    /// The presets, and then the player's own.
    pub fn jumps(&self) -> Vec<OfferedJump> {
        let presets = Profile::presets().iter().map(|preset| OfferedJump {
            profile: preset.clone(),
            file: None,
        });
        presets
            .chain(user_files::jumps_in(&self.folder(Folder::Jumps)))
            .collect()
    }
}
