//! The mixer. It makes each sample as the device asks for it, on the device's own thread.

use std::collections::HashMap;

use arrayvec::ArrayVec;

use super::library::{SCORES, SOUNDS, instrument};
use super::music::Step;
use super::reverb::Reverb;
use super::voice::{FilteredNoise, Instrument, Note, SAMPLE_RATE, Voice};

/// The share of the way to a new volume or speed that is gone in one sample.
const SMOOTHING: f32 = 0.001;
/// How loud the music's echo is, beside the music itself.
const REVERB_GAIN: f32 = 0.3;
/// The seconds of silence before a new piece.
const PAUSE_SECONDS: f32 = 0.6;
/// The scratch stops unless it is cued again within this many seconds, as when the game is paused.
const SCRATCH_HOLD_SECONDS: f32 = 0.08;

pub enum Cue {
    Effect(&'static str),
    Music(&'static str),
    /// The pen is moving over the paper at this many tiles a second.
    Scratch(f32),
    /// The volume of the effects and that of the music, from 0 to 1.
    Volumes([f32; 2]),
}

/// Voices under one volume.
#[derive(Default)]
struct Bus {
    voices: ArrayVec<Voice, 32>,
    volume: f32,
    wanted_volume: f32,
}

impl Bus {
    /// When every voice is busy the new note is dropped, as cutting an old one off would click.
    fn start(&mut self, note: Note) {
        let _ = self.voices.try_push(Voice::new(note));
    }

    fn sample(&mut self, random: &mut fastrand::Rng) -> f32 {
        self.volume += (self.wanted_volume - self.volume) * SMOOTHING;
        self.voices
            .iter_mut()
            .map(|voice| voice.sample(random))
            .sum()
    }
}

/// The sound of the hero's feet, as of a pen, whose pitch follows their speed.
struct Scratch {
    instrument: &'static Instrument,
    noise: FilteredNoise,
    speed: f32,
    wanted_speed: f32,
    seconds_left: f32,
}

impl Scratch {
    fn sample(&mut self, random: &mut fastrand::Rng) -> f32 {
        self.seconds_left -= 1.0 / SAMPLE_RATE;
        let wanted = if self.seconds_left > 0.0 {
            self.wanted_speed
        } else {
            0.0
        };
        self.speed += (wanted - self.speed) * SMOOTHING;
        if wanted == 0.0 && self.speed < 0.001 {
            self.speed = 0.0;
            return 0.0;
        }
        let hz = 700.0 + 150.0 * self.speed;
        let gain = 0.05 * self.speed / (self.speed + 6.0);
        self.noise.sample(self.instrument, hz, random) * gain
    }
}

pub struct Synth {
    pieces: HashMap<&'static str, Vec<Step>>,
    piece: &'static str,
    /// The index of the piece's next step, which is half a beat, and the seconds until it.
    step: usize,
    until_step: f32,
    effects: Bus,
    music: Bus,
    scratch: Scratch,
    reverb: Reverb,
    random: fastrand::Rng,
}

impl Synth {
    pub fn new() -> Self {
        Self {
            pieces: SCORES
                .iter()
                .map(|(name, score)| (name.as_str(), score.steps()))
                .collect(),
            piece: "sine",
            step: 0,
            until_step: PAUSE_SECONDS,
            effects: Bus::default(),
            music: Bus::default(),
            scratch: Scratch {
                instrument: instrument("nib"),
                noise: FilteredNoise::default(),
                speed: 0.0,
                wanted_speed: 0.0,
                seconds_left: 0.0,
            },
            reverb: Reverb::new(),
            random: fastrand::Rng::with_seed(1),
        }
    }

    pub fn cue(&mut self, cue: Cue) {
        match cue {
            Cue::Effect(name) => {
                for note in SOUNDS.effects.get(name).into_iter().flatten() {
                    self.effects.start(note.over(&SCORES[self.piece]));
                }
            }
            Cue::Music(piece) if piece == self.piece => {}
            Cue::Music(piece) => {
                self.piece = piece;
                self.step = 0;
                self.until_step = PAUSE_SECONDS;
            }
            Cue::Scratch(speed) => {
                self.scratch.wanted_speed = speed;
                self.scratch.seconds_left = SCRATCH_HOLD_SECONDS;
            }
            // Loudness is heard roughly as the root of amplitude.
            Cue::Volumes([effects, music]) => {
                self.effects.wanted_volume = effects * effects;
                self.music.wanted_volume = music * music;
            }
        }
    }

    pub fn fill(&mut self, samples: &mut [f32]) {
        for sample in samples {
            self.advance_music();
            let effects =
                self.effects.sample(&mut self.random) + self.scratch.sample(&mut self.random);
            let dry = self.music.sample(&mut self.random);
            let music = dry + REVERB_GAIN * self.reverb.sample(dry);
            // tanh is a soft clipper: however much plays at once, the sum stays in range.
            *sample = (effects * self.effects.volume + music * self.music.volume).tanh() * 0.95;
        }
        self.effects.voices.retain(|voice| !voice.is_over());
        self.music.voices.retain(|voice| !voice.is_over());
    }

    /// Moves the piece on by one sample, and starts the notes of a step that is due.
    fn advance_music(&mut self) {
        self.until_step -= 1.0 / SAMPLE_RATE;
        if self.until_step > 0.0 {
            return;
        }
        let piece = &self.pieces[self.piece];
        if self.music.wanted_volume > 0.0 {
            for note in &piece[self.step].notes {
                self.music.start(*note);
            }
        }
        self.until_step += piece[self.step].seconds;
        self.step = (self.step + 1) % piece.len();
    }
}
