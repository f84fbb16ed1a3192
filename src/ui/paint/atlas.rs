//! The texture that holds the letters, each rasterised when it is first needed and at exactly
//! the size that it shows.

use ab_glyph::{Font, ScaleFont};
use rustc_hash::FxHashMap;

use super::tile_cache::TILE;
use crate::host::draw_list::{ATLAS, Upload, Vec2, vec2};
use crate::sketch::Face;
use crate::sketch::handwriting::Letter;
use crate::ui::fonts::Fonts;

/// The side, in pixels, of the white patch at the atlas's top left. Untextured shapes sample it.
const WHITE_PATCH: usize = 4;
/// The paper's grain lies beside that patch, and is the size of a tile of the cache.
pub const GRAIN: Sprite = Sprite {
    advance: 0.0,
    offset: Vec2::ZERO,
    size: Vec2::splat(TILE as f32),
    in_atlas: vec2(WHITE_PATCH as f32, 0.0),
};
/// A pen's width is rounded to a quarter of a pixel, so that near widths share a sprite.
const WIDTH_STEPS_PER_PIXEL: f32 = 4.0;
/// A printed letter's coverage is raised to this power, which darkens its thin strokes a little.
const PRINT_GAMMA: f32 = 0.85;

#[derive(Clone, Copy, Default)]
pub struct Sprite {
    /// For a printed letter, how far it moves the pen on.
    pub advance: f32,
    /// From the pen to the picture's top left.
    pub offset: Vec2,
    pub size: Vec2,
    pub in_atlas: Vec2,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Printed {
        character: char,
        face: Face,
        em: u16,
    },
    Handwritten {
        character: char,
        variant: u8,
        em: u16,
        width: u16,
    },
}

/// How much ink each pixel of a small picture has, from 0 to 1.
#[derive(Default)]
struct Coverage {
    offset: Vec2,
    size: [usize; 2],
    pixels: Vec<f32>,
}

pub struct Atlas {
    pub fonts: Fonts,
    /// What the texture has yet to be given.
    pub uploads: Vec<Upload>,
    known: FxHashMap<Key, Sprite>,
    /// Sprites are packed left to right in rows (shelf packing). This is where the next one goes.
    cursor: [usize; 2],
    /// The bottom of the tallest sprite so far, where the next row starts.
    shelf_bottom: usize,
}

impl Atlas {
    pub fn new() -> Self {
        let white = Coverage {
            size: [WHITE_PATCH; 2],
            pixels: vec![1.0; WHITE_PATCH * WHITE_PATCH],
            ..Coverage::default()
        };
        Self {
            fonts: Fonts::new(),
            uploads: vec![
                white.upload_to([0, 0]),
                Coverage::grain().upload_to([WHITE_PATCH, 0]),
            ],
            known: FxHashMap::default(),
            cursor: [0, TILE as usize],
            shelf_bottom: TILE as usize,
        }
    }

    /// Starts afresh when it is nearly full, or when letters that were missing can be drawn.
    pub fn begin_frame(&mut self) {
        let has_new_fonts = self.fonts.update();
        if has_new_fonts || self.shelf_bottom > ATLAS * 3 / 4 {
            self.known.clear();
            self.cursor = [0, TILE as usize];
            self.shelf_bottom = TILE as usize;
        }
    }

    pub fn printed(&mut self, character: char, face: Face, em: u16) -> Sprite {
        self.get(
            Key::Printed {
                character,
                face,
                em,
            },
            |fonts| {
                let font = fonts.for_letter(character, face);
                let units = font.units_per_em().unwrap_or(1000.0);
                let scaled = font.as_scaled(f32::from(em) * font.height_unscaled() / units);
                let outline = font.outline_glyph(scaled.scaled_glyph(character));
                let advance = scaled.h_advance(scaled.glyph_id(character));
                (
                    outline.map(Coverage::of_outline).unwrap_or_default(),
                    advance,
                )
            },
        )
    }

    /// `width` is the pen's, in pixels.
    pub fn handwritten(&mut self, character: char, variant: u8, em: u16, width: f32) -> Sprite {
        let width = (width * WIDTH_STEPS_PER_PIXEL).round() as u16;
        self.get(
            Key::Handwritten {
                character,
                variant,
                em,
                width,
            },
            |_| {
                let strokes = Letter::of(character)
                    .map(|letter| letter.strokes(variant))
                    .unwrap_or_default();
                let segments = strokes.iter().flat_map(|stroke| stroke.array_windows());
                let segments: Vec<_> = segments
                    .map(|segment| {
                        segment.map(|at| vec2(at.x as f32, -at.y as f32) * f32::from(em))
                    })
                    .collect();
                (
                    Coverage::of_segments(
                        &segments,
                        f32::from(width) / WIDTH_STEPS_PER_PIXEL / 2.0,
                    ),
                    0.0,
                )
            },
        )
    }

    /// The sprite for `key`. The first time, `rasterise` gives its picture and its advance.
    fn get(&mut self, key: Key, rasterise: impl FnOnce(&Fonts) -> (Coverage, f32)) -> Sprite {
        if let Some(sprite) = self.known.get(&key) {
            return *sprite;
        }
        let (coverage, advance) = rasterise(&self.fonts);
        let sprite = Sprite {
            advance,
            ..self.place(&coverage).unwrap_or_default()
        };
        self.known.insert(key, sprite);
        sprite
    }

    /// Packs a picture into the atlas. `None` if it is blank, or if there is no room.
    fn place(&mut self, coverage: &Coverage) -> Option<Sprite> {
        let [width, height] = coverage.size;
        if self.cursor[0] + width > ATLAS {
            self.cursor = [0, self.shelf_bottom];
        }
        let at = self.cursor;
        self.shelf_bottom = self.shelf_bottom.max(at[1] + height);
        if coverage.pixels.is_empty() || width > ATLAS || at[1] + height > ATLAS {
            return None;
        }
        self.cursor[0] += width;
        self.uploads.push(coverage.upload_to(at));
        Some(Sprite {
            advance: 0.0,
            offset: coverage.offset,
            size: vec2(width as f32, height as f32),
            in_atlas: vec2(at[0] as f32, at[1] as f32),
        })
    }
}

impl Coverage {
    fn blank(min: Vec2, max: Vec2) -> Self {
        let size = (max - min).to_array().map(|side| side as usize);
        Self {
            offset: min,
            size,
            pixels: vec![0.0; size[0] * size[1]],
        }
    }

    fn of_outline(outline: ab_glyph::OutlinedGlyph) -> Self {
        let ab_glyph::Rect { min, max } = outline.px_bounds();
        let mut coverage = Self::blank(vec2(min.x, min.y), vec2(max.x, max.y));
        let width = coverage.size[0];
        outline.draw(|x, y, cover| {
            coverage.pixels[y as usize * width + x as usize] = cover.powf(PRINT_GAMMA)
        });
        coverage
    }

    /// All that is within `radius` of any of the straight `segments`.
    fn of_segments(segments: &[[Vec2; 2]], radius: f32) -> Self {
        let reach = |[from, to]: [Vec2; 2]| {
            [
                (from.min(to) - radius - 0.5).floor(),
                (from.max(to) + radius + 0.5).ceil(),
            ]
        };
        let boxes = segments.iter().copied().map(reach);
        let Some([min, max]) = boxes.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]) else {
            return Self::default();
        };
        let mut coverage = Self::blank(min, max);
        for &[from, to] in segments {
            let [low, high] = reach([from, to]).map(|corner| (corner - min).as_uvec2());
            let along = to - from;
            for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
                let offset = min + vec2(x as f32, y as f32) + 0.5 - from;
                let share = (offset.dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0);
                let cover = (radius + 0.5 - (offset - along * share).length()).min(1.0);
                let pixel = &mut coverage.pixels[y as usize * coverage.size[0] + x as usize];
                *pixel = pixel.max(cover);
            }
        }
        coverage
    }

    /// Specks in faint slanting streaks, like the tooth of paper. It repeats with no seam.
    fn grain() -> Self {
        let side = TILE as usize;
        let mut random = fastrand::Rng::with_seed(7);
        let noise: Vec<_> = (0..side * side).map(|_| random.f32()).collect();
        let at = |x: usize, y: usize| noise[y % side * side + x % side];
        let speck = |index: usize| {
            let (x, y) = (index % side, index / side);
            let streak =
                (2.0 * at(x + 1, y + 1) + at(x + 2, y) + at(x, y + 2) + at(x + 2, y + 1)) / 5.0;
            ((streak - 0.42) * 3.0).clamp(0.0, 1.0)
        };
        Self {
            offset: Vec2::ZERO,
            size: [side; 2],
            pixels: (0..side * side).map(speck).collect(),
        }
    }

    fn upload_to(&self, at: [usize; 2]) -> Upload {
        let white = |cover: &f32| [255, 255, 255, (cover * 255.0) as u8];
        Upload {
            at,
            size: self.size,
            rgba: self.pixels.iter().flat_map(white).collect(),
        }
    }
}
