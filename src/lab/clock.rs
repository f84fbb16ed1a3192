//! The lab's time: pause, step, slow motion and rewind; and recording and playing back.

use std::collections::VecDeque;
use std::path::PathBuf;

use super::Lab;
use crate::file::{Error, write_making_folder};
use crate::host::Key;
use crate::host::job::Job;
use crate::save::{Folder, Store};
use crate::sim::{Buttons, Inputs};
use crate::ui::ghost::Ghost;
use crate::ui::screen::Context;

pub const SPEEDS: [(f64, &str); 4] = [(1.0, "1×"), (0.5, "½×"), (0.25, "¼×"), (0.1, "⅒×")];

/// How saving went, and the recording, which is kept if it failed.
type Saved = (Result<(), Error>, Vec<Buttons>);

pub struct Clock {
    is_paused: bool,
    /// An index into [`SPEEDS`].
    pub speed: usize,
    /// The buttons of each tick since the level's start, while recording.
    recording: Option<Vec<Buttons>>,
    playback: VecDeque<Buttons>,
    /// The input file, as typed.
    pub path: String,
    offered_path: String,
    saving: Option<Job<Saved>>,
}

fn fresh_path(store: &Store) -> String {
    store
        .fresh_path(Folder::Runs, "my-run", "inputs")
        .display()
        .to_string()
}

impl Clock {
    pub fn new(store: &Store) -> Self {
        let (path, offered_path) = (fresh_path(store), fresh_path(store));
        Self {
            is_paused: false,
            speed: 0,
            recording: None,
            playback: VecDeque::new(),
            path,
            offered_path,
            saving: None,
        }
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    pub fn pause(&mut self) {
        self.is_paused = true;
    }

    pub fn resume(&mut self) {
        self.is_paused = false;
    }

    /// The hero has been moved, so a playback no longer fits.
    pub fn interrupt(&mut self) {
        self.playback.clear();
    }
}

impl Lab {
    pub(super) fn run_clock(&mut self, cx: &mut Context) {
        let input = &cx.input;
        self.clock.is_paused = (self.clock.is_paused ^ input.shortcut(Key::P))
            || (input.has_lost_focus && !self.field.state().is_grounded());
        self.clock.speed = (self.clock.speed + usize::from(input.shortcut(Key::M))) % SPEEDS.len();
        let count = |key: Key| {
            input
                .presses
                .iter()
                .filter(|press| press.symbol == Some(key) && input.control_for(press).is_none())
                .count()
        };
        let back = count(Key::Comma);
        let forward = count(Key::Period);
        let is_rewinding = input.is_held(Key::Backspace);
        (0..back).for_each(|_| self.seek(-1));
        (0..forward).for_each(|_| self.step_forward(cx));

        for _ in 0..self
            .field
            .pacer
            .advance(cx.seconds * SPEEDS[self.clock.speed].0)
        {
            if is_rewinding {
                self.seek(-2);
            } else if !self.clock.is_paused {
                let live = cx.input.latch.take();
                self.play(live, cx);
            }
        }
        if self.clock.is_paused {
            cx.input.latch.settle();
        }
        match Job::take_if_done(&mut self.clock.saving) {
            Some((Ok(()), _)) => cx.toast(format!("Recorded to {}", self.clock.path)),
            Some((Err(error), recording)) => {
                // It carries on, so that another path can be tried.
                self.clock.recording = Some(recording);
                cx.closing = None;
                cx.toast(format!("Not recorded: {}", error.summary()));
            }
            None => {}
        }
    }

    fn play(&mut self, live: Buttons, cx: &mut Context) {
        let buttons = self.clock.playback.pop_front().unwrap_or(live);
        if let Some(recording) = &mut self.clock.recording {
            // What has been rewound is recorded over.
            recording.truncate(self.field.state().ticks() as usize);
            recording.push(buttons);
        }
        self.tick(buttons, cx);
    }

    /// One tick with the keys that are held; or with none held, as it went before it was rewound.
    pub(super) fn step_forward(&mut self, cx: &mut Context) {
        let held = cx.input.latch.take();
        let buttons = self
            .field
            .rewind
            .next_buttons()
            .filter(|_| held == Buttons::NONE)
            .unwrap_or(held);
        self.play(buttons, cx);
        self.clock.pause();
    }

    pub(super) fn seek(&mut self, ticks: isize) {
        // A playback goes on from wherever it is wound to.
        if !self.clock.playback.is_empty() {
            let undone = self
                .field
                .rewind
                .past()
                .skip(1)
                .rev()
                .take((-ticks).max(0) as usize);
            undone.for_each(|frame| self.clock.playback.push_front(frame.buttons));
            self.clock
                .playback
                .drain(..(ticks.max(0) as usize).min(self.clock.playback.len()));
        }
        self.field.seek(ticks);
        self.ghost = Ghost::new(self.field.state().clone());
        self.clock.pause();
    }

    /// A recording starts from the level's start, so that `jumpnote run` can repeat it.
    pub(super) fn start_recording(&mut self, store: &Store) {
        // Only a path that was typed is recorded over.
        if self.clock.path == self.clock.offered_path {
            self.clock.offered_path = fresh_path(store);
            self.clock.path.clone_from(&self.clock.offered_path);
        }
        self.start_from(self.field.rules().start());
        self.clock.resume();
        self.clock.recording = Some(Vec::new());
    }

    /// Saves the recording, if one is being made. Returns whether nothing is left to save.
    pub(super) fn stop_recording(&mut self) -> bool {
        if let Some(recording) = self.clock.recording.take() {
            let inputs: Inputs = recording
                .iter()
                .copied()
                .take(self.field.state().ticks() as usize)
                .collect();
            let path = PathBuf::from(self.clock.path.trim());
            self.clock.saving = Some(Job::spawn(move |_| {
                // Whatever is there has to be an input file.
                let old = path.exists().then(|| Inputs::load(&path)).transpose();
                (
                    old.and_then(|_| write_making_folder(&path, inputs.to_string().as_bytes())),
                    recording,
                )
            }));
        }
        self.clock.saving.is_none()
    }

    pub(super) fn play_back(&mut self, cx: &mut Context) {
        match Inputs::load(self.clock.path.trim()) {
            Ok(inputs) => {
                self.start_from(self.field.rules().start());
                self.clock.playback = inputs.iter().collect();
                self.clock.recording = None;
                self.clock.is_paused = false;
            }
            Err(error) => cx.toast(error.summary()),
        }
    }
}
