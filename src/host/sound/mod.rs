//! Sound. Only this file names maudio. With no device the game runs silent, and says nothing.

mod music;
mod synth;

use std::sync::mpsc::{self, Receiver, SyncSender};

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

pub use synth::Cue;
use synth::Synth;

pub struct Sound(SyncSender<Cue>);

impl Sound {
    /// Opening a device can take long, so it is done on a thread, which then keeps it open.
    pub fn start() -> Self {
        let (cues, heard) = mpsc::sync_channel(256);
        std::thread::spawn(move || play_for_ever(heard));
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

fn play_for_ever(cues: Receiver<Cue>) -> maudio::MaResult<()> {
    // With no sound card ALSA prints dozens of lines, so it is tried only where there is one.
    let has_card = std::fs::read_dir("/dev/snd").is_ok_and(|mut files| {
        files.any(|file| {
            file.is_ok_and(|file| file.file_name().to_string_lossy().starts_with("pcm"))
        })
    });
    let backends = [Backend::Wasapi, Backend::DSound, Backend::CoreAudio, Backend::PulseAudio];
    let context = ContextBuilder::new()
        .preferred_backends(backends.into_iter().chain(has_card.then_some(Backend::Alsa)))
        .build()?;
    let mut synth = Synth::new();
    let mut device = DeviceBuilder::playback()
        .f32()
        .playback_channels(1)
        .sample_rate(SampleRate::Sr44100)
        .context(&context)
        .with_callback(move |_, samples| {
            cues.try_iter().for_each(|cue| synth.cue(cue));
            synth.fill(samples);
        })?;
    device.device_start()?;
    loop {
        std::thread::park();
    }
}
