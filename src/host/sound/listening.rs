//! Tests of what can be measured in the sound: clipping, clicks, loudness and key.

use std::f32::consts::TAU;

use super::library::{SCORES, SOUNDS};
use super::synth::{Cue, Synth};
use super::voice::SAMPLE_RATE;
use crate::sim::Event;

fn render(cues: impl IntoIterator<Item = Cue>, seconds: f32) -> Vec<f32> {
    let mut synth = Synth::new();
    for cue in cues {
        let is_volume = matches!(cue, Cue::Volumes(_));
        synth.cue(cue);
        if is_volume {
            // It takes a moment to get there.
            synth.fill(&mut [0.0; 8192]);
        }
    }
    let mut samples = vec![0.0; (seconds * SAMPLE_RATE) as usize];
    for chunk in samples.chunks_mut(512) {
        synth.fill(chunk);
    }
    samples
}

fn effect(name: &'static str) -> Vec<f32> {
    render([Cue::Volumes([1.0, 0.0]), Cue::Effect(name)], 2.5)
}

fn music(name: &'static str, seconds: f32) -> Vec<f32> {
    render([Cue::Volumes([0.0, 1.0]), Cue::Music(name)], seconds)
}

/// A second of running at each speed in turn.
fn scratch(speeds: &[f32]) -> Vec<f32> {
    let mut synth = Synth::new();
    synth.cue(Cue::Volumes([1.0, 0.0]));
    let mut samples = vec![0.0; speeds.len() * SAMPLE_RATE as usize];
    for (tick, chunk) in samples.chunks_mut(SAMPLE_RATE as usize / 60).enumerate() {
        synth.cue(Cue::Scratch(speeds[tick / 60]));
        synth.fill(chunk);
    }
    samples
}

fn peak(samples: &[f32]) -> f32 {
    samples
        .iter()
        .fold(0.0, |most, sample| sample.abs().max(most))
}

/// The root mean square, in decibels from full scale.
fn loudness(samples: &[f32]) -> f32 {
    10.0 * (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32)
        .log10()
}

/// The power at one pitch, by Goertzel's algorithm.
fn power_at(samples: &[f32], hz: f32) -> f32 {
    let coefficient = 2.0 * (TAU * hz / SAMPLE_RATE).cos();
    let (last, before) = samples.iter().fold((0.0, 0.0), |(last, before), sample| {
        (sample + coefficient * last - before, last)
    });
    last * last + before * before - coefficient * last * before
}

#[test]
fn every_effect_is_heard_and_starts_and_ends_in_silence() {
    for (_, name) in Event::NAMED {
        assert!(SOUNDS.effects.contains_key(name), "{name}");
    }
    for name in SOUNDS.effects.keys() {
        let samples = effect(name);
        let last_heard = samples.iter().rposition(|sample| *sample != 0.0).unwrap();
        assert!(
            (0.015..0.7).contains(&peak(&samples)),
            "{name}: {}",
            peak(&samples)
        );
        assert!(
            peak(&samples[..4]) < 0.005 && peak(&samples[last_heard - 20..]) < 0.001,
            "{name}"
        );
    }
}

#[test]
fn a_pile_of_sounds_does_not_clip() {
    let cues = std::iter::repeat_with(|| Cue::Effect("die")).take(60);
    let pile = render([Cue::Volumes([1.0, 1.0])].into_iter().chain(cues), 1.0);
    assert!((0.8..0.96).contains(&peak(&pile)));
}

#[test]
fn the_scratch_rises_with_speed_and_stops_with_the_feet() {
    let samples = scratch(&[4.0, 20.0, 0.0]);
    let [slow, fast, still] =
        [0, 1, 2].map(|second| &samples[second * 44_100 + 22_050..][..22_050]);
    let crossings = |samples: &[f32]| {
        samples
            .windows(2)
            .filter(|pair| pair[0] * pair[1] < 0.0)
            .count()
    };
    assert!(crossings(fast) as f64 > 1.5 * crossings(slow) as f64);
    assert_eq!(peak(still), 0.0);
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn each_piece_is_in_its_key_about_as_loud_as_the_others_and_free_of_clicks() {
    for (name, score) in SCORES.iter() {
        let samples = music(name, 36.0);
        assert!(peak(&samples) < 0.75, "{name}: {}", peak(&samples));
        assert!(
            (-24.0..-17.0).contains(&loudness(&samples)),
            "{name}: {}",
            loudness(&samples)
        );
        // A click is a step from one sample to the next that no note or brush makes.
        let steps: Vec<_> = samples
            .windows(3)
            .map(|three| three[0] - 2.0 * three[1] + three[2])
            .collect();
        assert!(peak(&steps) < 0.08, "{name}: {}", peak(&steps));

        let power_of = |hz: f32| {
            samples[1_000_000..]
                .chunks(8192)
                .map(|part| power_at(part, hz))
                .sum::<f32>()
        };
        let in_key: f32 = (0..14).map(|degree| power_of(score.pitch(degree))).sum();
        let all: f32 = (0..24)
            .map(|semitone| power_of(score.pitch(0) * (semitone as f32 / 12.0).exp2()))
            .sum();
        assert!(in_key / all > 0.95, "{name}: {}", in_key / all);
    }
}

#[test]
#[ignore = "writes every sound to target/sounds, to listen to"]
fn write_every_sound_to_a_file() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("target/sounds");
    std::fs::create_dir_all(&folder).unwrap();
    let whole = |(name, score): (&'static String, &super::music::Score)| {
        (
            format!("music-{name}"),
            music(name, score.steps().iter().map(|step| step.seconds).sum()),
        )
    };
    let effects = SOUNDS
        .effects
        .keys()
        .map(|name| (name.clone(), effect(name)));
    let running = ("scratch".to_owned(), scratch(&[3.0, 9.0, 15.0, 24.0, 0.0]));
    for (name, samples) in SCORES.iter().map(whole).chain(effects).chain([running]) {
        let format = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE as u32,
            bits_per_sample: 32,
            sample_format: hound::SampleFormat::Float,
        };
        let mut file =
            hound::WavWriter::create(folder.join(format!("{name}.wav")), format).unwrap();
        for sample in &samples {
            file.write_sample(*sample).unwrap();
        }
        file.finalize().unwrap();
        println!(
            "{name:<14}peak {:.2}, {:.1} dB",
            peak(&samples),
            loudness(&samples)
        );
        assert!(peak(&samples) < 0.8, "{name}");
    }
}
