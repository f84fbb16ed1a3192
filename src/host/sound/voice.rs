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
    /// It glides from the one pitch to the other.
    pub hz: [f32; 2],
    pub length: f32,
    pub gain: f32,
}

/// White noise through a state-variable band-pass filter, which may be retuned as it plays.
#[derive(Default)]
pub struct Hiss {
    low: f32,
    band: f32,
    /// What is left of the last crackle, from 0 to 1.
    burst: f32,
}

impl Hiss {
    pub fn sample(&mut self, instrument: &Instrument, hz: f32, random: &mut fastrand::Rng) -> f32 {
        /// Fibres break this often a second, and each is heard for about this share of a second.
        const CRACKLES: f32 = 260.0;
        const BURST: f32 = 0.0018;
        let is_crackle = random.f32() < CRACKLES / SAMPLE_RATE;
        self.burst = if is_crackle {
            random.f32()
        } else {
            self.burst * (1.0 - 1.0 / (BURST * SAMPLE_RATE))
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

pub struct Voice {
    note: Note,
    age: f32,
    /// Of each partial: its phase in turns, its loudness, and the share of that left after a sample.
    partials: ArrayVec<[f32; 3], MOST_PARTIALS>,
    hz: f32,
    glide: f32,
    hiss: Hiss,
}

impl Voice {
    pub fn new(note: Note) -> Self {
        let instrument = note.instrument;
        let partial = |&[ratio, gain]: &[f32; 2]| {
            let is_audible = ratio * note.hz[0].max(note.hz[1]) < SAMPLE_RATE * 0.4;
            let decay = (-instrument.damping * (ratio - 1.0).max(0.0) / SAMPLE_RATE).exp();
            [0.0, if is_audible { gain } else { 0.0 }, decay]
        };
        Self {
            note,
            age: -note.delay,
            partials: instrument.partials.iter().map(partial).collect(),
            hz: note.hz[0],
            glide: (note.hz[1] / note.hz[0]).powf(1.0 / (note.length * SAMPLE_RATE)),
            hiss: Hiss::default(),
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
        for ([phase, level, decay], [ratio, _]) in
            self.partials.iter_mut().zip(&instrument.partials)
        {
            *phase += self.hz * ratio / SAMPLE_RATE;
            *phase -= f32::from(*phase >= 1.0);
            // A loudness that shrank for ever would become subnormal, which is slow.
            *level = if *level > 1e-5 { *level * *decay } else { 0.0 };
            sound += (TAU * *phase).sin() * *level;
        }
        if instrument.noise > 0.0 {
            sound += instrument.noise * self.hiss.sample(instrument, self.hz, random);
        }
        // Every note fades in from nothing and out to nothing, so none clicks.
        let rising = (self.age / instrument.attack).min(1.0);
        let envelope = rising
            * rising
            * (3.0 - 2.0 * rising)
            * (1.0 - self.age / length).powf(instrument.fade);
        sound * envelope * gain
    }
}
