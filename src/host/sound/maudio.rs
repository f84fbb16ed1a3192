//! Linux's sound device. maudio loads PulseAudio or ALSA when it runs, so building needs no headers.

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::Mixer;

struct Playing(Device<f32>);

impl Drop for Playing {
    /// Closing a device that is not stopped waits for ever if its sound server has gone.
    fn drop(&mut self) {
        let _ = self.0.device_stop();
    }
}

pub fn open(mixer: Mixer) -> Option<impl Sized> {
    // With no sound card ALSA prints dozens of lines, so it is tried only where there is one.
    let files = std::fs::read_dir("/dev/snd")
        .into_iter()
        .flatten()
        .flatten();
    let has_card = files
        .map(|entry| entry.file_name())
        .any(|name| name.to_string_lossy().starts_with("pcm"));
    let backends = [Backend::PulseAudio]
        .into_iter()
        .chain(has_card.then_some(Backend::Alsa));
    let context = ContextBuilder::new()
        .preferred_backends(backends)
        .build()
        .ok()?;
    let mut device = DeviceBuilder::playback()
        .f32()
        .playback_channels(1)
        .sample_rate(SampleRate::Sr44100)
        .context(&context)
        .with_callback(move |_, samples| mixer.fill(samples))
        .ok()?;
    device.device_start().ok()?;
    // They are dropped in this order.
    Some((Playing(device), context))
}

/// Whether it is still the default device. It always is, as the sound server moves a stream by itself.
pub fn is_default_device<D>(_: &D) -> bool {
    true
}
