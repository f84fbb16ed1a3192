//! Recording the buttons of a run to an input file, and playing one back.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use crate::file::{Error, write_making_folder};
use crate::host::job::Job;
use crate::save::{Folder, Store};
use crate::sim::{Buttons, Inputs};
use crate::ui::rewind::RewindBuffer;
use crate::ui::screen::Context;

/// How saving went, and the recording, which is kept if it failed.
type Saved = (Result<(), Error>, Vec<Buttons>);

#[derive(Default)]
pub struct Recorder {
    /// The buttons of each tick since the level's start, while recording.
    recording: Option<Vec<Buttons>>,
    /// The buttons that are still to be played back.
    pub playback: VecDeque<Buttons>,
    /// The input file, as typed.
    pub path: String,
    /// What `path` is unless another has been typed.
    default_path: String,
    saving: Option<Job<Saved>>,
}

impl Recorder {
    pub fn new(store: &Store) -> Self {
        let mut recorder = Self::default();
        recorder.choose_fresh_path(store);
        recorder
    }

    fn choose_fresh_path(&mut self, store: &Store) {
        let path = store.fresh_path(Folder::Runs, "my-run", "inputs");
        self.path = path.display().to_string();
        self.default_path.clone_from(&self.path);
    }

    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    pub fn is_saving(&self) -> bool {
        self.saving.is_some()
    }

    pub fn start(&mut self, store: &Store) {
        // An earlier recording is written over only if its path was typed.
        if self.path == self.default_path {
            self.choose_fresh_path(store);
        }
        self.recording = Some(Vec::new());
    }

    /// Records over any later ticks, which have been rewound.
    pub fn record(&mut self, tick: u32, buttons: Buttons) {
        if let Some(recording) = &mut self.recording {
            recording.truncate(tick as usize);
            recording.push(buttons);
        }
    }

    /// Begins to save the recording as far as `tick`, if one is being made.
    pub fn stop(&mut self, tick: u32) {
        if let Some(recording) = self.recording.take() {
            let inputs = recording.iter().copied().take(tick as usize).collect();
            let path = PathBuf::from(self.path.trim());
            self.saving = Some(Job::spawn(move |_| (save(&path, &inputs), recording)));
        }
    }

    pub fn finish_saving(&mut self, cx: &mut Context) {
        match Job::take_if_done(&mut self.saving) {
            Some((Ok(()), _)) => cx.toast(format!("Recorded to {}", self.path)),
            Some((Err(error), recording)) => {
                // Recording carries on, so that another path can be tried.
                self.recording = Some(recording);
                cx.closing = None;
                cx.toast(format!("Not recorded: {}", error.summary()));
            }
            None => {}
        }
    }

    pub fn play_back(&mut self, inputs: &Inputs) {
        self.playback = inputs.iter().collect();
        self.recording = None;
    }

    /// Keeps a playback in step with `rewind`, which is about to move by `ticks`.
    pub fn seek(&mut self, rewind: &RewindBuffer, ticks: isize) {
        if self.playback.is_empty() {
            return;
        }
        let count = ticks.unsigned_abs();
        if ticks < 0 {
            for frame in rewind.past().skip(1).rev().take(count) {
                self.playback.push_front(frame.buttons);
            }
        } else {
            self.playback.drain(..count.min(self.playback.len()));
        }
    }
}

/// Refuses to replace anything but an input file.
fn save(path: &Path, inputs: &Inputs) -> Result<(), Error> {
    if path.exists() {
        Inputs::load(path)?;
    }
    write_making_folder(path, inputs.to_string().as_bytes())
}
