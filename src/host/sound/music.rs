//! A piece of music, as the notes that start on each step. `assets/music.toml` has the scores.

use std::collections::HashMap;

use serde::Deserialize;

use super::library::{SOUNDS, instrument};
use super::voice::Note;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Score {
    hz: f32,
    scale: [f32; 7],
    beats_a_minute: f32,
    swing: f32,
    band: Band,
    drums: String,
    bass: String,
    pluck: String,
    form: String,
    parts: HashMap<String, Part>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Band {
    lead: Player,
    pluck: Player,
    chords: Player,
    bass: Player,
}

/// An instrument, how many steps its notes ring for, and their gain.
#[derive(Deserialize)]
struct Player(String, f32, f32);

#[derive(Deserialize)]
struct Part {
    chords: Vec<usize>,
    melody: String,
}

/// Half a beat: the notes that start on it, and the seconds until the next step.
pub struct Step {
    pub notes: Vec<Note>,
    pub seconds: f32,
}

/// The scale degree on each step of a line such as `0 . 4 7`. A rest is `None`.
fn degrees(line: &str) -> Vec<Option<usize>> {
    line.split_whitespace()
        .map(|step| step.parse().ok())
        .collect()
}

impl Score {
    /// The pitch of a degree of its scale, in hertz. Degree 7 is the octave.
    pub fn pitch(&self, degree: usize) -> f32 {
        self.hz * ((degree / 7) as f32 + self.scale[degree % 7] / 12.0).exp2()
    }

    fn step_seconds(&self) -> f32 {
        30.0 / self.beats_a_minute
    }

    fn note(&self, Player(name, steps, gain): &Player, degree: usize, octaves: i32) -> Note {
        Note {
            instrument: instrument(name),
            delay: 0.0,
            hz: [self.pitch(degree) * 2_f32.powi(octaves); 2],
            length: steps * self.step_seconds(),
            gain: *gain,
        }
    }

    pub fn steps(&self) -> Vec<Step> {
        let sections = self
            .form
            .split_whitespace()
            .filter_map(|section| section.split_once(':'));
        sections
            .flat_map(|(part, players)| self.section(&self.parts[part], players))
            .collect()
    }

    /// One part, as played by `players`, who are named by the letters that `assets/music.toml` lists.
    fn section(&self, part: &Part, players: &str) -> Vec<Step> {
        let drums: Vec<_> = self.drums.split_whitespace().collect();
        let steps_a_bar = drums.len();
        let bass = degrees(&self.bass);
        let pluck = degrees(&self.pluck);
        let band = &self.band;
        let mut steps = Vec::new();
        for (index, melody) in degrees(&part.melody).into_iter().enumerate() {
            let beat = index % steps_a_bar;
            let chord = part.chords[index / steps_a_bar];
            // High chords are played an octave down, so that the bass keeps to one register.
            let low = if chord > 3 { -1 } else { 0 };
            let mut notes = Vec::new();
            for player in players.chars() {
                match player {
                    'd' => {
                        let hit = SOUNDS.effects.get(&format!("drum_{}", drums[beat]));
                        notes.extend(hit.into_iter().flatten().map(|note| note.over(self)));
                    }
                    'b' => notes
                        .extend(bass[beat].map(|up| self.note(&band.bass, chord + up, low - 1))),
                    'p' => {
                        notes.extend(pluck[beat].map(|up| self.note(&band.pluck, chord + up, low)))
                    }
                    'c' if beat == 0 => {
                        notes.extend([0, 2, 4].map(|up| self.note(&band.chords, chord + up, low)))
                    }
                    'm' => notes.extend(melody.map(|degree| self.note(&band.lead, degree, 0))),
                    'M' => notes.extend(melody.map(|degree| self.note(&band.lead, degree, -1))),
                    _ => {}
                }
            }
            // A player leans on the first beat of a bar, and goes lightly between the beats.
            let accent = if beat == 0 {
                1.0
            } else {
                0.88 - 0.12 * (beat % 2) as f32
            };
            for note in &mut notes {
                note.gain *= accent;
            }
            let swing = if beat % 2 == 0 {
                self.swing
            } else {
                -self.swing
            };
            steps.push(Step {
                notes,
                seconds: (1.0 + swing) * self.step_seconds(),
            });
        }
        steps
    }
}

#[cfg(test)]
mod tests {
    use super::super::library::SCORES;
    use super::*;

    #[test]
    fn every_bar_is_whole_and_each_piece_takes_over_a_minute_to_come_round() {
        for paper in crate::sketch::paper::PAPERS.iter() {
            assert!(SCORES.contains_key(&paper.music));
        }
        for (name, score) in SCORES.iter() {
            let bar = degrees(&score.drums).len();
            assert_eq!(
                [&score.bass, &score.pluck].map(|line| degrees(line).len()),
                [bar; 2]
            );
            for part in score.parts.values() {
                assert_eq!(
                    degrees(&part.melody).len(),
                    bar * part.chords.len(),
                    "{}",
                    part.melody
                );
            }
            let seconds: f32 = score.steps().iter().map(|step| step.seconds).sum();
            assert!(seconds > 100.0, "{name}: {seconds}");
        }
    }
}
