//! Notes that write themselves as the hero comes near.

use crate::geometry::{Bounds, Point, Vector, vector};
use crate::level::piece::NOTE_TEXT;
use crate::sketch::page::Page;
use crate::tick::DT;

/// A note is begun when the hero is this near to it.
const NEAR_TILES: Vector = vector(11.0, 8.0);
const CHARACTERS_PER_SECOND: f64 = 42.0;
/// However long it is, it is finished in this many seconds, so that a runner sees all of it.
const LONGEST_SECONDS: f64 = 1.3;

#[derive(Default)]
pub struct NoteWriter {
    /// How many characters of each note have been written. It is infinite once they all have.
    pub written: Vec<f64>,
    /// The notes that have been begun and not finished.
    writing: Vec<usize>,
}

impl NoteWriter {
    pub fn tick(&mut self, page: &Page, hero: Point) {
        self.written.resize(page.notes.len(), 0.0);
        let near = Bounds::around(hero, NEAR_TILES);
        page.notes.each_near(&near, |index, note| {
            // A note in a secret that is still closed has no text.
            let has_text = !note.text(&NOTE_TEXT).is_empty();
            if self.written[index] == 0.0 && has_text && note.bounds().overlaps(&near) {
                self.writing.push(index);
            }
        });
        self.writing.retain(|&index| {
            let Some(note) = page.notes.get(index) else {
                return false;
            };
            let length = note.text(&NOTE_TEXT).chars().count() as f64;
            let written = &mut self.written[index];
            *written += CHARACTERS_PER_SECOND.max(length / LONGEST_SECONDS) * DT;
            if *written >= length {
                *written = f64::INFINITY;
            }
            written.is_finite()
        });
    }

    pub fn is_writing(&self) -> bool {
        !self.writing.is_empty()
    }
}
