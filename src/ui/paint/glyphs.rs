//! Letters, each rasterised when it is first needed and at exactly the size that it shows.

use ab_glyph::{Font, ScaleFont};
use rustc_hash::FxHashMap;

use super::Fonts;
use crate::host::draw_list::{ATLAS, Upload, Vec2, vec2};
use crate::sketch::Face;

/// The side of the white patch at the atlas's top left.
const WHITE: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Glyph {
    pub advance: f32,
    /// From the pen to the picture's top left.
    pub offset: Vec2,
    pub size: Vec2,
    pub in_atlas: Vec2,
}

pub struct Glyphs {
    pub fonts: Fonts,
    /// What the atlas has yet to be given.
    pub uploads: Vec<Upload>,
    known: FxHashMap<(char, Face, u16), Glyph>,
    /// Where the next one goes, and the bottom of the shelf that it goes on.
    cursor: (usize, usize),
    shelf_bottom: usize,
}

impl Glyphs {
    pub fn new() -> Self {
        let white = Upload {
            at: [0, 0],
            size: [WHITE; 2],
            rgba: vec![255; WHITE * WHITE * 4],
        };
        Self {
            fonts: Fonts::new(),
            uploads: vec![white],
            known: FxHashMap::default(),
            cursor: (WHITE, 0),
            shelf_bottom: WHITE,
        }
    }

    /// Starts afresh when the atlas is nearly full, or when letters that were missing can be drawn.
    pub fn begin_frame(&mut self) {
        if self.fonts.poll() || self.shelf_bottom > ATLAS * 7 / 8 {
            self.known.clear();
            (self.cursor, self.shelf_bottom) = ((WHITE, 0), WHITE);
        }
    }

    pub fn width(&mut self, text: &str, face: Face, em: u16) -> f32 {
        text.chars()
            .map(|letter| self.get(letter, face, em).advance)
            .sum()
    }

    pub fn get(&mut self, letter: char, face: Face, em: u16) -> Glyph {
        let key = (if letter.is_control() { ' ' } else { letter }, face, em);
        self.known.get(&key).copied().unwrap_or_else(|| {
            let glyph = self.rasterise(key.0, face, em);
            self.known.insert(key, glyph);
            glyph
        })
    }

    fn rasterise(&mut self, letter: char, face: Face, em: u16) -> Glyph {
        let font = self.fonts.for_letter(letter, face);
        let scaled = font.as_scaled(
            f32::from(em) * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0),
        );
        let blank = Glyph {
            advance: scaled.h_advance(scaled.glyph_id(letter)),
            ..Glyph::default()
        };
        let Some(outline) = font.outline_glyph(scaled.scaled_glyph(letter)) else {
            return blank;
        };
        let bounds = outline.px_bounds();
        let (width, height) = (bounds.width() as usize, bounds.height() as usize);
        if self.cursor.0 + width > ATLAS {
            self.cursor = (0, self.shelf_bottom);
        }
        let (x, y) = self.cursor;
        self.shelf_bottom = self.shelf_bottom.max(y + height);
        if width * height == 0 || width > ATLAS || y + height > ATLAS {
            return blank;
        }
        self.cursor.0 += width;

        let mut bytes = vec![255; width * height * 4];
        outline.draw(|x, y, cover| {
            bytes[(y as usize * width + x as usize) * 4 + 3] = (cover.powf(0.85) * 255.0) as u8
        });
        self.uploads.push(Upload {
            at: [x, y],
            size: [width, height],
            rgba: bytes,
        });
        Glyph {
            offset: vec2(bounds.min.x, bounds.min.y),
            size: vec2(width as f32, height as f32),
            in_atlas: vec2(x as f32, y as f32),
            ..blank
        }
    }
}
