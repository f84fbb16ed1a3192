//! The instruments, the effects and the music, as `assets/sounds.toml` and `assets/music.toml` have them.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::music::Score;
use super::voice::{Instrument, Note};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sounds {
    pub instruments: HashMap<String, Instrument>,
    pub effects: BTreeMap<String, Vec<EffectNote>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EffectNote {
    on: String,
    at: f32,
    hz: f32,
    to: Option<f32>,
    degree: Option<usize>,
    length: f32,
    gain: f32,
}

pub static SOUNDS: LazyLock<Sounds> =
    LazyLock::new(|| parse(include_str!("../../../assets/sounds.toml")));
pub static SCORES: LazyLock<BTreeMap<String, Score>> =
    LazyLock::new(|| parse(include_str!("../../../assets/music.toml")));

fn parse<T: DeserializeOwned>(text: &str) -> T {
    toml_edit::de::from_str(text).expect("the sounds are tested to be valid")
}

pub fn instrument(name: &str) -> &'static Instrument {
    &SOUNDS.instruments[name]
}

impl EffectNote {
    /// The note to play while `score` is the music. One that is given by `degree` takes its key.
    pub fn over(&self, score: &Score) -> Note {
        let hz = self.degree.map_or(self.hz, |degree| score.pitch(degree));
        Note {
            instrument: instrument(&self.on),
            delay: self.at,
            hz: [hz, self.to.unwrap_or(hz)],
            length: self.length,
            gain: self.gain,
        }
    }
}
