//! The window's canvas: alpha-feathered meshes, which are smooth with no multisampling.

mod fonts;
mod glyphs;
mod gpu;
mod stroke;

use macroquad::math::{Vec2, Vec4, vec2};
use macroquad::models::Vertex;

pub use fonts::Fonts;
pub use gpu::Gpu;

use crate::geometry::{Bounds, Point, Vector, point, vector};
use crate::sketch::colour::{Colour, HATCHES_A_TILE, Tint};
use crate::sketch::{Align, Canvas, Lettering, Pen};
use glyphs::Glyphs;

/// The most vertices in one draw call.
pub const BATCH_VERTICES: usize = 20_000;
/// Menus are laid out on a page of at least this many squares, with the origin in its middle.
pub const PAGE: Vector = vector(32.0, 18.0);

/// What triangles are drawn with.
#[derive(Clone, Copy, PartialEq)]
enum Medium {
    /// Strokes and letters, which share the atlas and so a draw call.
    Ink,
    /// Large boxes, which a software renderer fills faster with no texture.
    Wash,
    Ground,
}

/// Triangles of one draw call.
#[derive(Clone)]
struct Batch {
    medium: Medium,
    vertices: Vec<Vertex>,
    indices: Vec<u16>,
}

/// All that was painted in one frame, in pixels.
#[derive(Clone, Default)]
pub struct Picture(Vec<Batch>);

/// Which part of a plane shows where in the window.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    /// The point at the window's top left.
    corner: Point,
    /// Pixels to a tile.
    pub scale: f64,
    /// The pixels that are worth painting, where panels cover the rest.
    room: Option<Bounds>,
}

impl Lens {
    /// Puts `centre` at the pixel `at`, to the nearest pixel so that text and lines do not shimmer.
    pub fn new(centre: Point, at: Vector, scale: f64) -> Self {
        let corner =
            vector(centre.x * scale - at.x, centre.y * scale + at.y).map(f64::round) / scale;
        Self { corner: corner.into(), scale, room: None }
    }

    /// Puts `centre` in the middle of `room`, which is in pixels, and shows no more than that.
    pub fn within(room: Bounds, centre: Point, scale: f64) -> Self {
        Self { room: Some(room.padded(2.0)), ..Self::new(centre, room.centre().coords, scale) }
    }

    pub fn page(window: Vector) -> Self {
        Self::new(Point::origin(), window / 2.0, window.component_div(&PAGE).min().max(1.0))
    }

    pub fn to_plane(self, pixel: Vector) -> Point {
        self.corner + vector(pixel.x, -pixel.y) / self.scale
    }

    /// What a window of this size shows.
    pub fn view(self, window: Vector) -> Bounds {
        let room = self.room.unwrap_or(Bounds::between(Point::origin(), window.into()));
        Bounds::between(self.to_plane(room.min.coords), self.to_plane(room.max.coords))
    }

    fn to_pixel(self, at: Point) -> Vec2 {
        vec2(
            ((at.x - self.corner.x) * self.scale) as f32,
            ((self.corner.y - at.y) * self.scale) as f32,
        )
    }
}

pub struct Painter {
    picture: Picture,
    glyphs: Glyphs,
    lens: Lens,
    tint: Tint,
    /// The window's size in pixels.
    pub window: Vector,
}

impl Painter {
    pub fn new(tint: Tint) -> Self {
        Self {
            picture: Picture::default(),
            glyphs: Glyphs::new(),
            lens: Lens::page(PAGE),
            tint,
            window: PAGE,
        }
    }

    /// Starts a frame, and hands back the picture of the one before.
    pub fn begin(&mut self, window: Vector) -> Picture {
        self.window = window;
        self.glyphs.begin_frame();
        std::mem::take(&mut self.picture)
    }

    pub fn fonts(&mut self) -> &mut Fonts {
        &mut self.glyphs.fonts
    }

    /// Starts on a clean sheet.
    pub fn turn_to(&mut self, tint: Tint, lens: Lens) {
        (self.tint, self.lens) = (tint, lens);
        self.picture.0.clear();
    }

    pub fn look_at_page(&mut self) {
        self.lens = Lens::page(self.window);
    }

    pub fn look_through(&mut self, lens: Lens) {
        self.lens = lens;
    }

    pub fn tint(&self) -> Tint {
        self.tint
    }

    pub fn width_of(&mut self, text: &str, lettering: Lettering) -> f64 {
        f64::from(self.glyphs.width(text, lettering.face, self.em(lettering))) / self.lens.scale
    }

    /// Writes `text` no wider than `room`: a little smaller if that is enough, and else cut short.
    pub fn fitted(&mut self, text: &str, at: Point, lettering: Lettering, room: f64) -> f64 {
        let mut text: String =
            text.chars().take(160).map(|c| if c.is_control() { ' ' } else { c }).collect();
        let shrink = (room / self.width_of(&text, lettering)).clamp(0.72, 1.0);
        let lettering = Lettering {
            size: lettering.size * if shrink < 1.0 { shrink * 0.97 } else { 1.0 },
            ..lettering
        };
        while self.width_of(&text, lettering) > room && text.chars().count() > 2 {
            text = text.chars().take(text.chars().count() - 2).chain(['…']).collect();
        }
        self.text(&text, at, lettering);
        self.width_of(&text, lettering)
    }

    /// Paints what of an earlier frame lies left of the pixel column `fold`.
    pub fn replay(&mut self, picture: &Picture, fold: f32) {
        for batch in &picture.0 {
            let mut batch = batch.clone();
            for vertex in batch.vertices.iter_mut().filter(|vertex| vertex.position.x > fold) {
                if batch.medium == Medium::Ground {
                    vertex.uv.x -= (vertex.position.x - fold) / vertex.uv.y;
                }
                vertex.position.x = fold;
            }
            self.picture.0.push(batch);
        }
    }

    /// Covers all of the window but `room`, which is in pixels.
    pub fn mask(&mut self, room: Bounds, colour: Colour) {
        let (min, max, window) = (room.min, room.max, self.window);
        let strips = [
            [point(0.0, 0.0), point(window.x, min.y)],
            [point(0.0, min.y), point(min.x, max.y)],
            [point(max.x, min.y), point(window.x, max.y)],
            [point(0.0, max.y), window.into()],
        ];
        for [from, to] in strips.into_iter().filter(|[from, to]| (to - from).min() > 0.0) {
            let corners = Bounds::between(from, to).corners();
            self.wash_pixels(corners.map(|at| vec2(at.x as f32, at.y as f32)), colour);
        }
    }

    fn wash_pixels(&mut self, corners: [Vec2; 4], colour: Colour) {
        self.fan(Medium::Wash, corners.into_iter().map(|at| vertex(at, colour)));
    }

    fn em(&self, lettering: Lettering) -> u16 {
        (lettering.size * self.lens.scale).round().clamp(1.0, 400.0) as u16
    }

    /// The batch to add so many more vertices to, and the index of the first of them.
    fn batch(&mut self, medium: Medium, vertices: usize) -> (&mut Batch, u16) {
        let batches = &mut self.picture.0;
        let fits = |batch: &Batch| {
            batch.medium == medium && batch.vertices.len() + vertices < BATCH_VERTICES
        };
        if !batches.last().is_some_and(fits) {
            batches.push(Batch {
                medium,
                vertices: Vec::with_capacity(4096),
                indices: Vec::with_capacity(16_384),
            });
        }
        let last = batches.len() - 1;
        let first = batches[last].vertices.len() as u16;
        (&mut batches[last], first)
    }

    fn fan(&mut self, medium: Medium, vertices: impl ExactSizeIterator<Item = Vertex>) {
        let count = vertices.len() as u16;
        let (batch, first) = self.batch(medium, vertices.len());
        batch.vertices.extend(vertices);
        batch
            .indices
            .extend((2..count).flat_map(|index| [first, first + index - 1, first + index]));
    }
}

/// The atlas's first pixels are white, for whatever is not a letter.
fn vertex(at: Vec2, colour: Colour) -> Vertex {
    Vertex { position: at.extend(0.0), uv: Vec2::ZERO, color: colour.0, normal: Vec4::ZERO }
}

impl Canvas for Painter {
    fn view(&self) -> Bounds {
        self.lens.view(self.window)
    }

    fn scale(&self) -> f64 {
        self.lens.scale
    }

    fn line(&mut self, points: &[Point], pen: Pen) {
        let pixels: Vec<_> = points.iter().map(|at| self.lens.to_pixel(*at)).collect();
        self.stroke(&pixels, (pen.width * self.lens.scale) as f32, pen.colour);
    }

    fn fill(&mut self, points: &[Point], colour: Colour) {
        let pixels: Vec<_> = points.iter().map(|at| self.lens.to_pixel(*at)).collect();
        self.feathered_fill(&pixels, colour);
    }

    /// One box of whole pixels costs a software renderer far less than a feathered stroke.
    fn rule(&mut self, ends: [Point; 2], pen: Pen) {
        let [from, to] = ends.map(|at| self.lens.to_pixel(at));
        let width = pen.width * self.lens.scale;
        let pixels = width.ceil().max(1.0);
        let across = (to - from).normalize_or_zero().perp() * pixels as f32;
        let [from, to] = [from, to].map(|end| (end - across / 2.0).round());
        let colour = pen.colour.faded(width / pixels);
        self.wash_pixels([from, to, to + across, from + across], colour);
    }

    fn wash(&mut self, area: Bounds, colour: Colour) {
        self.wash_pixels(area.corners().map(|at| self.lens.to_pixel(at)), colour);
    }

    fn ground(&mut self, points: &[Point]) {
        let (lens, tint) = (self.lens, self.tint);
        // Counting stripes from near the window keeps them exact in f32, however far out the view
        // is.
        let origin = point(lens.corner.x.floor(), lens.corner.y.floor());
        let hatched = |at: &Point| Vertex {
            uv: vec2(
                (((at.x - origin.x) - (at.y - origin.y)) * HATCHES_A_TILE) as f32,
                (lens.scale / HATCHES_A_TILE) as f32,
            ),
            normal: Vec4::from(tint.hatch.0.map(|channel| f32::from(channel) / 255.0)),
            ..vertex(lens.to_pixel(*at), tint.ground)
        };
        self.fan(Medium::Ground, points.iter().map(hatched));
    }

    fn text(&mut self, text: &str, at: Point, lettering: Lettering) {
        let (em, mut pen) = (self.em(lettering), self.lens.to_pixel(at));
        pen.x -= match lettering.align {
            Align::Left => 0.0,
            Align::Centre => self.glyphs.width(text, lettering.face, em) / 2.0,
            Align::Right => self.glyphs.width(text, lettering.face, em),
        };
        pen = pen.round();
        for letter in text.chars() {
            if pen.x > self.window.x as f32 {
                break;
            }
            let glyph = self.glyphs.get(letter, lettering.face, em);
            let corner = |unit: Vec2| Vertex {
                uv: (glyph.in_atlas + glyph.size * unit) / glyphs::ATLAS as f32,
                ..vertex(pen.round() + glyph.offset + glyph.size * unit, lettering.colour)
            };
            self.fan(
                Medium::Ink,
                [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(corner).into_iter(),
            );
            pen.x += glyph.advance;
        }
    }
}
