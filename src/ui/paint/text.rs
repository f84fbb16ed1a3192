//! Lines of writing, letter by letter from the atlas.

use unicode_normalization::UnicodeNormalization;

use super::Painter;
use super::atlas::Sprite;
use crate::geometry::Point;
use crate::host::draw_list::vec2;
use crate::sketch::handwriting::{Letter, pen_width, variant_at};
use crate::sketch::{Align, Canvas, Face, Lettering};

/// Text that is too wide shrinks to this share of its size at the least, and is then cut short.
const SMALLEST_SHARE: f64 = 0.72;
const MOST_FITTED_CHARACTERS: usize = 160;

/// The strokes of a character, or `None` if it is drawn from a font: it has none, or the face is
/// monospace.
fn handwritten(character: char, face: Face) -> Option<&'static Letter> {
    Letter::of(character).filter(|_| face != Face::Monospace)
}

/// The characters to draw: accents are composed with their letters, and control characters become
/// spaces.
fn characters(text: &str) -> impl Iterator<Item = char> {
    text.nfc().map(|character| {
        if character.is_control() {
            ' '
        } else {
            character
        }
    })
}

impl Painter {
    /// In pixels.
    fn em(&self, lettering: Lettering) -> u16 {
        (lettering.size * self.scale()).round().clamp(1.0, 500.0) as u16
    }

    /// In pixels.
    fn advance(&mut self, character: char, lettering: Lettering) -> f32 {
        let em = self.em(lettering);
        match handwritten(character, lettering.face) {
            Some(letter) => letter.advance as f32 * f32::from(em),
            None => self.atlas.printed(character, lettering.face, em).advance,
        }
    }

    pub fn width_of(&mut self, text: &str, lettering: Lettering) -> f64 {
        let pixels: f32 = characters(text)
            .map(|character| self.advance(character, lettering))
            .sum();
        f64::from(pixels) / self.scale()
    }

    /// Writes `text` no wider than `room`, and gives its width.
    pub fn text_fitted(
        &mut self,
        text: &str,
        at: Point,
        mut lettering: Lettering,
        room: f64,
    ) -> f64 {
        let mut text: String = characters(text).take(MOST_FITTED_CHARACTERS).collect();
        let share_that_fits = room / self.width_of(&text, lettering);
        if share_that_fits < 1.0 {
            lettering.size *= (share_that_fits * 0.97).max(SMALLEST_SHARE);
        }
        while self.width_of(&text, lettering) > room && text.chars().count() > 2 {
            text.pop();
            text.pop();
            text.push('…');
        }
        self.write(&text, at, lettering);
        self.width_of(&text, lettering)
    }

    pub(super) fn write(&mut self, text: &str, at: Point, lettering: Lettering) {
        let along = vec2(1.0, -lettering.slope as f32);
        let width = (self.width_of(text, lettering) * self.scale()) as f32;
        let before = match lettering.align {
            Align::Left => 0.0,
            Align::Centre => width / 2.0,
            Align::Right => width,
        };
        let start = (self.viewport.to_pixel(at) - along * before + 0.51).floor();
        #[cfg(test)]
        if lettering.written > 0.0 {
            let middle = start + vec2(width, -0.6 * f32::from(self.em(lettering))) / 2.0;
            self.list.writing.push((text.into(), middle));
        }
        let mut distance = 0.0;
        for (index, character) in characters(text).enumerate() {
            let pen = start + (along * distance).round();
            let share = lettering.written - index as f64;
            if share <= 0.0 || pen.x > self.window.x as f32 + 20.0 {
                break;
            }
            let variant = variant_at(index, character);
            match handwritten(character, lettering.face) {
                Some(letter) if share < 1.0 => {
                    let at = self.viewport.to_plane([pen.x, pen.y].map(f64::from).into());
                    letter.draw(self, variant, at, lettering, share);
                }
                _ => {
                    let sprite = self.letter_sprite(character, variant, lettering);
                    self.sprite(sprite, pen, lettering.colour);
                }
            }
            distance += self.advance(character, lettering);
        }
    }

    fn letter_sprite(&mut self, character: char, variant: u8, lettering: Lettering) -> Sprite {
        let em = self.em(lettering);
        if handwritten(character, lettering.face).is_none() {
            return self.atlas.printed(character, lettering.face, em);
        }
        let width = pen_width(self.paper, lettering) * f64::from(em);
        self.atlas.handwritten(character, variant, em, width as f32)
    }
}
