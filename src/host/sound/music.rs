//! Each chapter's music, as the notes that start on each step. `assets/music.toml` has the scores.

use std::collections::HashMap;

use serde::Deserialize;

use super::synth::Note;

#[derive(Deserialize)]
struct Scores {
    piece: Vec<Score>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Score {
    hz: f32,
    scale: [f32; 7],
    beats_a_minute: f32,
    swing: f32,
    lead: Lead,
    drums: String,
    bass: String,
    pluck: String,
    form: String,
    parts: HashMap<String, Part>,
}

#[derive(Deserialize)]
struct Lead {
    ring: f32,
    bright: f32,
}

#[derive(Deserialize)]
struct Part {
    chords: Vec<usize>,
    melody: String,
}

/// What starts together, and the seconds until the next.
#[derive(PartialEq)]
pub struct Step {
    pub notes: Vec<Note>,
    pub seconds: f32,
}

/// One for each chapter.
pub fn pieces() -> Vec<Vec<Step>> {
    scores().iter().map(Score::steps).collect()
}

fn scores() -> Vec<Score> {
    let scores = toml_edit::de::from_str::<Scores>(include_str!("../../../assets/music.toml"));
    scores.expect("the scores are tested to be valid").piece
}

fn degrees(line: &str) -> Vec<Option<usize>> {
    line.split_whitespace()
        .map(|step| step.parse().ok())
        .collect()
}

fn drum(name: &str) -> Option<Note> {
    let (hz, to, length, gain, noise) = match name {
        "k" => (130.0, 48.0, 0.2, 0.3, 0.0),
        "s" => (1900.0, 900.0, 0.14, 0.1, 0.9),
        "h" => (7000.0, 7000.0, 0.05, 0.035, 1.0),
        _ => return None,
    };
    Some(Note {
        hz,
        to: Some(to),
        length,
        gain,
        noise,
        ..Note::default()
    })
}

impl Score {
    fn note(&self, degree: usize, octave: f32, length: f32, gain: f32, bright: f32) -> Note {
        let octaves = (degree / 7) as f32 + self.scale[degree % 7] / 12.0 + octave;
        Note {
            hz: self.hz * octaves.exp2(),
            length,
            gain,
            bright,
            ..Note::default()
        }
    }

    fn steps(&self) -> Vec<Step> {
        let sections = self
            .form
            .split_whitespace()
            .filter_map(|it| it.split_once(':'));
        sections
            .flat_map(|(part, players)| self.section(&self.parts[part], players))
            .collect()
    }

    fn section(&self, part: &Part, players: &str) -> Vec<Step> {
        let drums: Vec<_> = self.drums.split_whitespace().map(drum).collect();
        let (bass, pluck, Lead { ring, bright }) =
            (degrees(&self.bass), degrees(&self.pluck), &self.lead);
        let step = |(index, melody): (usize, Option<usize>)| {
            let (beat, chord) = (index % drums.len(), part.chords[index / drums.len()]);
            // High chords are played an octave down, so that the bass keeps to one register.
            let low = if chord > 3 { -1.0 } else { 0.0 };
            let play = |player| match player {
                'd' => drums[beat],
                'b' => Some(self.note(chord + bass[beat]?, low - 1.0, 0.55, 0.2, 0.55)),
                'p' => Some(self.note(chord + pluck[beat]?, low, 0.35, 0.07, 0.3)),
                'M' => Some(self.note(melody?, -1.0, *ring, 0.19, bright + 0.3)),
                _ => Some(self.note(melody?, 0.0, *ring, 0.19, *bright)),
            };
            let swing = if beat % 2 == 0 {
                self.swing
            } else {
                -self.swing
            };
            let seconds = (1.0 + swing) * 30.0 / self.beats_a_minute;
            Step {
                notes: players.chars().filter_map(play).collect(),
                seconds,
            }
        };
        degrees(&part.melody)
            .into_iter()
            .enumerate()
            .map(step)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bar_is_whole_and_each_piece_takes_three_minutes_to_come_round() {
        assert_eq!(scores().len(), crate::level::campaign::CHAPTERS.len());
        for score in scores() {
            let bar = degrees(&score.drums).len();
            assert_eq!(
                [&score.bass, &score.pluck].map(|it| degrees(it).len()),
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
            assert!(seconds > 180.0, "{}: {seconds}", score.form);
        }
    }
}
