//! The sound device on Windows and macOS.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{DeviceId, Stream};

use super::Mixer;
use super::voice::SAMPLE_RATE;

/// It plays at the device's own rate, as asking for ours would change that for every program on a Mac.
pub fn open(mixer: Mixer) -> Option<(Stream, Option<DeviceId>)> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let (channels, step) = (
        usize::from(config.channels).max(1),
        SAMPLE_RATE / config.sample_rate as f32,
    );
    let (mut block, mut at) = ([0.0; 129], 128.0);
    let fill = move |samples: &mut [f32], _: &_| {
        for frame in samples.chunks_mut(channels) {
            if at >= 128.0 {
                block[0] = block[128];
                at = at - 128.0;
                mixer.fill(&mut block[1..]);
            }
            let (before, after) = (block[at as usize], block[at as usize + 1]);
            frame.fill(before + (after - before) * f32::fract(at));
            at += step;
        }
    };
    let stream = device
        .build_output_stream(config, fill, |_| (), None)
        .ok()?;
    stream.play().ok()?;
    Some((stream, device.id().ok()))
}

pub fn is_default_device((_, id): &(Stream, Option<DeviceId>)) -> bool {
    cpal::default_host()
        .default_output_device()
        .and_then(|device| device.id().ok())
        == *id
}
