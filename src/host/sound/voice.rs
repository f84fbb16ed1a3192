//! One sounding note: additive synthesis, with band-passed noise.

use std::f32::consts::{PI, TAU};

use arrayvec::ArrayVec;
use serde::Deserialize;

pub const SAMPLE_RATE: f32 = 44_100.0;
const MOST_PARTIALS: usize = 6;

/// `assets/sounds.toml` says what these are.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Instrument {
    partials: ArrayVec<[f32; 2], MOST_PARTIALS>,
    damping: f32,
    attack: f32,
    fade: f32,
    noise: f32,
    resonance: f32,
    crackle: f32,
}

#[derive(Clone, Copy)]
pub struct Note {
    pub instrument: &'static Instrument,
    /// Seconds until it starts.
    pub delay: f32,
    /// Its pitch at the start and at the end. It glides between them.
    pub hz: [f32; 2],
    /// In seconds.
    pub length: f32,
    pub gain: f32,
}

/// White noise through a state-variable band-pass filter, which may be retuned as it plays.
#[derive(Default)]
pub struct FilteredNoise {
    low: f32,
    band: f32,
    /// What is left of the last crackle, from 0 to 1.
    burst: f32,
}

impl FilteredNoise {
    pub fn sample(&mut self, instrument: &Instrument, hz: f32, random: &mut fastrand::Rng) -> f32 {
        // A crackle is a short burst of louder noise, as when a fibre of the paper breaks.
        const CRACKLES_A_SECOND: f32 = 260.0;
        const BURST_SECONDS: f32 = 0.0018;
        let is_crackle = random.f32() < CRACKLES_A_SECOND / SAMPLE_RATE;
        self.burst = if is_crackle {
            random.f32()
        } else {
            self.burst * (1.0 - 1.0 / (BURST_SECONDS * SAMPLE_RATE))
        };
        let level = 1.0 + instrument.crackle * (3.0 * self.burst - 1.0);
        let white = (random.f32() * 2.0 - 1.0) * level;

        let tuning = 2.0 * (PI * hz.min(6000.0) / SAMPLE_RATE).sin();
        let width = 1.0 / instrument.resonance.max(0.8);
        self.low += tuning * self.band;
        self.band += tuning * (white - self.low - width * self.band);
        // A narrow band lets less through, so it is turned up to match.
        self.band * (width / tuning).sqrt()
    }
}

/// One sine wave of a voice.
struct Partial {
    /// Its frequency, as a multiple of the note's.
    ratio: f32,
    /// In turns, from 0 to 1.
    phase: f32,
    level: f32,
    /// The share of `level` that is left after one sample.
    decay: f32,
}

pub struct Voice {
    note: Note,
    /// Seconds since the note started; negative during its delay.
    age: f32,
    partials: ArrayVec<Partial, MOST_PARTIALS>,
    hz: f32,
    /// What `hz` is multiplied by on each sample.
    glide: f32,
    noise: FilteredNoise,
}

impl Voice {
    pub fn new(note: Note) -> Self {
        let instrument = note.instrument;
        let [first_hz, last_hz] = note.hz;
        let partial = |&[ratio, gain]: &[f32; 2]| {
            // A partial near or above half the sample rate would alias, so it is silenced.
            let is_audible = ratio * first_hz.max(last_hz) < SAMPLE_RATE * 0.4;
            let decay = (-instrument.damping * (ratio - 1.0).max(0.0) / SAMPLE_RATE).exp();
            Partial {
                ratio,
                phase: 0.0,
                level: if is_audible { gain } else { 0.0 },
                decay,
            }
        };
        Self {
            note,
            age: -note.delay,
            partials: instrument.partials.iter().map(partial).collect(),
            hz: first_hz,
            glide: (last_hz / first_hz).powf(1.0 / (note.length * SAMPLE_RATE)),
            noise: FilteredNoise::default(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.age >= self.note.length
    }

    pub fn sample(&mut self, random: &mut fastrand::Rng) -> f32 {
        self.age += 1.0 / SAMPLE_RATE;
        if self.age < 0.0 || self.is_over() {
            return 0.0;
        }
        let Note {
            instrument,
            length,
            gain,
            ..
        } = self.note;
        self.hz *= self.glide;
        let mut sound = 0.0;
        for partial in &mut self.partials {
            partial.phase += self.hz * partial.ratio / SAMPLE_RATE;
            if partial.phase >= 1.0 {
                partial.phase -= 1.0;
            }
            // A level that shrank for ever would become a subnormal float, which is slow.
            partial.level = if partial.level > 1e-5 {
                partial.level * partial.decay
            } else {
                0.0
            };
            sound += (TAU * partial.phase).sin() * partial.level;
        }
        if instrument.noise > 0.0 {
            sound += instrument.noise * self.noise.sample(instrument, self.hz, random);
        }
        // Every note fades in from nothing and out to nothing, so none clicks.
        let rising = (self.age / instrument.attack).min(1.0);
        let smoothstep = rising * rising * (3.0 - 2.0 * rising);
        let envelope = smoothstep * (1.0 - self.age / length).powf(instrument.fade);
        sound * envelope * gain
    }
}
