//! A small room for the music: a Schroeder reverberator.

/// The lengths of its delays, in samples. They share no factor, so that their echoes do not line up.
const COMBS: [usize; 4] = [1423, 1619, 1783, 1951];
const ALL_PASSES: [usize; 2] = [347, 113];
/// The share of an echo that comes round again, and the share of its treble that is lost each time.
const FEEDBACK: f32 = 0.78;
const DAMPING: f32 = 0.45;

/// A ring buffer of the latest samples.
struct DelayLine {
    samples: Vec<f32>,
    at: usize,
    /// The state of a comb's low-pass filter. The all-pass filters do not use it.
    low_passed: f32,
}

impl DelayLine {
    fn new(length: usize) -> Self {
        Self {
            samples: vec![0.0; length],
            at: 0,
            low_passed: 0.0,
        }
    }

    fn oldest(&self) -> f32 {
        self.samples[self.at]
    }

    fn push(&mut self, sample: f32) {
        // An echo that shrank for ever would become subnormal, which is slow.
        self.samples[self.at] = if sample.abs() < 1e-12 { 0.0 } else { sample };
        self.at = (self.at + 1) % self.samples.len();
    }
}

pub struct Reverb {
    combs: [DelayLine; 4],
    all_passes: [DelayLine; 2],
}

impl Reverb {
    pub fn new() -> Self {
        Self {
            combs: COMBS.map(DelayLine::new),
            all_passes: ALL_PASSES.map(DelayLine::new),
        }
    }

    /// Takes one `dry` sample, and returns only the echoes, for the caller to mix in.
    pub fn sample(&mut self, dry: f32) -> f32 {
        let mut wet = 0.0;
        for comb in &mut self.combs {
            let echo = comb.oldest();
            comb.low_passed = echo * (1.0 - DAMPING) + comb.low_passed * DAMPING;
            comb.push(dry + comb.low_passed * FEEDBACK);
            wet += echo / COMBS.len() as f32;
        }
        for all_pass in &mut self.all_passes {
            let echo = all_pass.oldest();
            let fed = wet + 0.5 * echo;
            all_pass.push(fed);
            wet = echo - 0.5 * fed;
        }
        wet
    }
}
