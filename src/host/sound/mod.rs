//! Sound. With no device the game runs silent, and reports no error. A thread watches for a device
//! that appears, stops or is replaced, and opens it again.

#[cfg_attr(target_os = "linux", path = "maudio.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod device;
mod library;
#[cfg(test)]
mod listening;
mod music;
mod reverb;
mod synth;
mod voice;

use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub use synth::Cue;
use synth::Synth;

/// How often the device is looked at.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// How many checks a new device is given to start playing, as a wireless one is slow to. With no
/// device, this is also the number of checks between attempts to open one.
const CHECKS_TO_START: i32 = 3;

pub struct Sound(SyncSender<Cue>);

/// What a device draws its samples from. It outlives each device.
#[derive(Clone)]
struct Mixer(Arc<Mutex<Mixing>>);

struct Mixing {
    synth: Synth,
    cues: Receiver<Cue>,
    /// Whether a device has asked for samples since the last check.
    is_heard: bool,
    /// False once the game has dropped its `Sound`.
    is_connected: bool,
}

impl Mixing {
    fn take_cues(&mut self) {
        loop {
            match self.cues.try_recv() {
                // With no device playing, effects are dropped, or they would all sound when one starts.
                Ok(Cue::Effect(_) | Cue::Scratch(_)) if !self.is_heard => {}
                Ok(cue) => self.synth.cue(cue),
                Err(error) => {
                    self.is_connected = error == TryRecvError::Empty;
                    return;
                }
            }
        }
    }
}

impl Mixer {
    fn new(cues: Receiver<Cue>) -> Self {
        let mixing = Mixing {
            synth: Synth::new(),
            cues,
            is_heard: false,
            is_connected: true,
        };
        Self(Arc::new(Mutex::new(mixing)))
    }

    fn fill(&self, samples: &mut [f32]) {
        if let Ok(mut mixing) = self.0.lock() {
            mixing.is_heard = true;
            mixing.take_cues();
            mixing.synth.fill(samples);
        }
    }

    /// Takes the waiting cues, and clears `is_heard`. Returns what that was, or `None` once the game
    /// has ended.
    fn take_heard(&self) -> Option<bool> {
        let mut mixing = self.0.lock().ok()?;
        mixing.take_cues();
        let was_heard = std::mem::take(&mut mixing.is_heard);
        mixing.is_connected.then_some(was_heard)
    }

    /// Opens a device whenever there is none, or it has stopped, or it is no longer the default.
    fn keep_playing<D>(
        &self,
        open: impl Fn(Self) -> Option<D>,
        is_default_device: fn(&D) -> bool,
        mut wait: impl FnMut(),
    ) {
        let mut device = None;
        let mut checks_left = 0;
        while let Some(was_heard) = self.take_heard() {
            checks_left = if was_heard { 0 } else { checks_left - 1 };
            if checks_left <= 0 && !(was_heard && device.as_ref().is_some_and(is_default_device)) {
                // The old device is closed before the new one is opened.
                drop(device.take());
                device = open(self.clone());
                checks_left = CHECKS_TO_START;
            }
            wait();
        }
    }
}

impl Sound {
    /// Opening a device can take long, so it is done on a thread.
    pub fn start() -> Self {
        let (cues, receiver) = mpsc::sync_channel(256);
        std::thread::spawn(move || {
            Mixer::new(receiver).keep_playing(device::open, device::is_default_device, || {
                std::thread::sleep(CHECK_INTERVAL)
            })
        });
        Self(cues)
    }

    #[cfg(test)]
    pub fn silent() -> Self {
        Self(mpsc::sync_channel(0).0)
    }

    pub fn cue(&self, cue: Cue) {
        let _ = self.0.try_send(cue);
    }

    pub fn effect(&self, name: &'static str) {
        self.cue(Cue::Effect(name));
    }
}

#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};

    use super::*;

    #[test]
    fn a_device_is_opened_again_when_it_is_missing_stops_or_is_replaced() {
        let (cues, heard) = mpsc::sync_channel(4);
        let (mixer, mut cues) = (Mixer::new(heard), Some(cues));
        let (second, openings) = (Cell::new(0), RefCell::new(Vec::new()));
        // There is none at first, and then a slow one. It stops in second 6, and is replaced in 9.
        let open = |_| {
            openings.borrow_mut().push(second.get());
            (second.get() > 0).then_some((second.get(), &second))
        };
        let wait = || {
            if ![0, 1, 2, 3, 6].contains(&second.get()) {
                mixer.fill(&mut [0.0; 8]);
            }
            second.set(second.get() + 1);
            cues.take_if(|_| second.get() == 12);
        };
        mixer.keep_playing(open, |(opened, now)| (*opened < 9) == (now.get() < 9), wait);
        assert_eq!(openings.take(), [0, 3, 7, 9]);
    }
}
