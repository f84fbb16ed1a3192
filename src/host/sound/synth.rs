//! A small synthesiser. It makes each sample as the device asks for it, on the device's own thread.

use std::collections::HashMap;
use std::f32::consts::TAU;

use arrayvec::ArrayVec;
use serde::Deserialize;

use super::music::{Step, pieces};

pub const SAMPLE_RATE: f32 = 44_100.0;
/// Every note fades in over this many seconds, and out to exactly nothing, so none clicks.
const ATTACK: f32 = 0.005;
/// The share of the way to a new volume that is gone in one sample.
const VOLUME_GLIDE: f32 = 0.001;

/// `assets/sounds.toml` says what these are.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Note {
    pub at: f32,
    pub hz: f32,
    pub to: Option<f32>,
    pub length: f32,
    pub gain: f32,
    pub bright: f32,
    pub noise: f32,
}

#[derive(Deserialize)]
struct Recipes {
    effects: HashMap<String, Vec<Note>>,
}

pub enum Cue {
    Effect(&'static str),
    Chapter(usize),
    /// Of the effects and of the music, from 0 to 1.
    Volumes([f32; 2]),
}

struct Voice {
    note: Note,
    /// Which volume it is under.
    bus: usize,
    seconds: f32,
    phase: f32,
    hiss: f32,
}

pub struct Synth {
    recipes: Recipes,
    pieces: Vec<Vec<Step>>,
    voices: ArrayVec<Voice, 48>,
    chapter: usize,
    /// The next half beat, and the seconds until it.
    step: usize,
    until_step: f32,
    volumes: [f32; 2],
    wanted_volumes: [f32; 2],
    noise: u32,
}

impl Voice {
    fn sample(&mut self, white: f32) -> f32 {
        self.seconds += 1.0 / SAMPLE_RATE;
        let (note, age) = (&self.note, self.seconds - self.note.at);
        let share = age / note.length;
        if !(0.0..1.0).contains(&share) {
            return 0.0;
        }
        let hz = note
            .to
            .map_or(note.hz, |to| note.hz * (to / note.hz).powf(share));
        self.phase = (self.phase + hz / SAMPLE_RATE).fract();
        self.hiss += (white - self.hiss) * (TAU * hz / SAMPLE_RATE).min(0.6);
        let (sin, cos) = (TAU * self.phase).sin_cos();
        let harmonics = sin * cos + sin * (1.0 - 4.0 / 3.0 * sin * sin);
        let tone = sin + note.bright * (1.0 - share) * harmonics;
        let envelope = (age / ATTACK).min(1.0) * (1.0 - share).powi(3);
        (tone + (self.hiss * 2.0 - tone) * note.noise) * envelope * note.gain
    }
}

impl Synth {
    pub fn new() -> Self {
        let recipes: Recipes = toml_edit::de::from_str(include_str!("../../../assets/sounds.toml"))
            .expect("the recipes are tested to be valid");
        Self {
            recipes,
            pieces: pieces(),
            voices: ArrayVec::new(),
            chapter: 0,
            step: 0,
            until_step: 1.0,
            volumes: [0.0; 2],
            wanted_volumes: [0.0; 2],
            noise: 1,
        }
    }

    pub fn cue(&mut self, cue: Cue) {
        match cue {
            Cue::Effect(name) => {
                let notes = self.recipes.effects.get(name).into_iter().flatten();
                notes.for_each(|note| start(&mut self.voices, *note, 0));
            }
            Cue::Chapter(chapter) if chapter == self.chapter => {}
            Cue::Chapter(chapter) => (self.chapter, self.step, self.until_step) = (chapter, 0, 0.6),
            // Loudness is heard roughly as the root of amplitude.
            Cue::Volumes(volumes) => self.wanted_volumes = volumes.map(|volume| volume * volume),
        }
    }

    pub fn fill(&mut self, samples: &mut [f32]) {
        for sample in samples {
            self.keep_time();
            self.noise = self
                .noise
                .wrapping_mul(1_664_525)
                .wrapping_add(1_013_904_223);
            let white = self.noise as f32 / u32::MAX as f32 * 2.0 - 1.0;
            for (volume, wanted) in self.volumes.iter_mut().zip(self.wanted_volumes) {
                *volume += (wanted - *volume) * VOLUME_GLIDE;
            }
            let mix: f32 = self
                .voices
                .iter_mut()
                .map(|voice| voice.sample(white) * self.volumes[voice.bus])
                .sum();
            // However much plays at once, this bends it short of clipping.
            *sample = mix.tanh() * 0.95;
        }
        self.voices
            .retain(|voice| voice.seconds < voice.note.at + voice.note.length);
    }

    fn keep_time(&mut self) {
        self.until_step -= 1.0 / SAMPLE_RATE;
        if self.until_step > 0.0 {
            return;
        }
        let piece = &self.pieces[self.chapter];
        piece[self.step]
            .notes
            .iter()
            .for_each(|note| start(&mut self.voices, *note, 1));
        self.until_step += piece[self.step].seconds;
        self.step = (self.step + 1) % piece.len();
    }
}

/// When every voice is busy the new note is dropped, as cutting an old one off would click.
fn start(voices: &mut ArrayVec<Voice, 48>, note: Note, bus: usize) {
    let _ = voices.try_push(Voice {
        note,
        bus,
        seconds: 0.0,
        phase: 0.0,
        hiss: 0.0,
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Event;

    fn render(cues: impl IntoIterator<Item = Cue>, seconds: f32) -> Vec<f32> {
        let mut synth = Synth::new();
        cues.into_iter().for_each(|cue| synth.cue(cue));
        let mut samples = vec![0.0; (seconds * SAMPLE_RATE) as usize];
        samples.chunks_mut(512).for_each(|chunk| synth.fill(chunk));
        samples
    }

    fn peak(samples: &[f32]) -> f32 {
        samples
            .iter()
            .fold(0.0, |most, sample| sample.abs().max(most))
    }

    #[test]
    fn every_event_has_a_sound_that_starts_and_ends_in_silence() {
        for name in Event::NAMED.map(|(_, name)| name).into_iter().chain([
            "select", "choose", "page", "slide", "glide", "rush", "wind", "eraser",
        ]) {
            let samples = render([Cue::Volumes([1.0, 0.0]), Cue::Effect(name)], 2.0);
            let last_heard = samples.iter().rposition(|sample| *sample != 0.0).unwrap();
            assert!(peak(&samples) > 0.02, "{name}");
            assert!(
                peak(&samples[..4]) < 0.005 && peak(&samples[last_heard - 20..]) < 0.001,
                "{name}"
            );
        }
    }

    #[test]
    fn a_pile_of_sounds_does_not_clip() {
        let cues = std::iter::repeat_with(|| Cue::Effect("die"))
            .take(60)
            .chain([Cue::Volumes([1.0, 1.0])]);
        assert!((0.8..0.96).contains(&peak(&render(cues, 1.0))));
    }

    #[test]
    fn each_chapters_music_is_its_own_and_has_a_pulse() {
        let tunes: Vec<_> = (0..5)
            .map(|chapter| render([Cue::Volumes([0.0, 1.0]), Cue::Chapter(chapter)], 40.0))
            .collect();
        for (chapter, tune) in tunes.iter().enumerate() {
            assert!(
                (0.3..0.75).contains(&peak(tune)),
                "{chapter}: {}",
                peak(tune)
            );
            assert!(!tunes[..chapter].contains(tune));
            // A beat is a twentieth of a second that is much louder than the one before.
            let loudness: Vec<_> = tune.chunks(SAMPLE_RATE as usize / 20).map(peak).collect();
            let beats = loudness.windows(2).filter(|it| it[1] > 1.5 * it[0]).count();
            assert!(beats > 40, "{chapter}: {beats}");
        }
    }
}
