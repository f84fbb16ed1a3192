//! The window's canvas: alpha-feathered meshes, which are smooth with no multisampling.

mod fonts;
mod glyphs;
mod stroke;

pub use fonts::Fonts;

use crate::geometry::{Bounds, Point, Vector, point, vector};
use crate::host::draw_list::{
    ATLAS, BATCH_VERTICES, Batch, DrawList, Material, Upload, Vec2, Vec4, Vertex, vec2,
};
use crate::sketch::colour::{Colour, HATCHES_A_TILE, Tint};
use crate::sketch::{Align, Canvas, Lettering, Pen};
use glyphs::Glyphs;

/// Menus are laid out on a page of at least this many squares, with the origin in its middle.
const PAGE: Vector = vector(32.0, 18.0);

/// Which part of a plane shows where in the window.
#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    /// The point at the window's top left.
    corner: Point,
    /// Pixels to a tile.
    pub scale: f64,
    /// The pixels that are worth painting, where panels cover the rest.
    room: Option<Bounds>,
}

impl Viewport {
    /// Puts `centre` at the pixel `at`, to the nearest pixel so that text and lines do not shimmer.
    pub fn new(centre: Point, at: Vector, scale: f64) -> Self {
        let corner =
            vector(centre.x * scale - at.x, centre.y * scale + at.y).map(f64::round) / scale;
        Self {
            corner: corner.into(),
            scale,
            room: None,
        }
    }

    /// Puts `centre` in the middle of `room`, which is in pixels, and shows no more than that.
    pub fn within(room: Bounds, centre: Point, scale: f64) -> Self {
        Self {
            room: Some(room.padded(2.0)),
            ..Self::new(centre, room.centre().coords, scale)
        }
    }

    pub fn page(window: Vector) -> Self {
        Self::new(
            Point::origin(),
            window / 2.0,
            window.component_div(&PAGE).min().max(1.0),
        )
    }

    pub fn to_plane(self, pixel: Vector) -> Point {
        self.corner + vector(pixel.x, -pixel.y) / self.scale
    }

    /// What a window of this size shows.
    pub fn view(self, window: Vector) -> Bounds {
        let room = self
            .room
            .unwrap_or(Bounds::between(Point::origin(), window.into()));
        Bounds::between(
            self.to_plane(room.min.coords),
            self.to_plane(room.max.coords),
        )
    }

    pub fn pixel_of(self, at: Point) -> Vector {
        vector(at.x - self.corner.x, self.corner.y - at.y) * self.scale
    }

    fn to_pixel(self, at: Point) -> Vec2 {
        let pixel = self.pixel_of(at);
        vec2(pixel.x as f32, pixel.y as f32)
    }
}

pub struct Painter {
    list: DrawList,
    glyphs: Glyphs,
    viewport: Viewport,
    tint: Tint,
    /// The window's size in pixels.
    pub window: Vector,
}

impl Painter {
    pub fn new(tint: Tint) -> Self {
        Self {
            list: DrawList::default(),
            glyphs: Glyphs::new(),
            viewport: Viewport::page(PAGE),
            tint,
            window: PAGE,
        }
    }

    /// Starts a frame, and hands back the picture of the one before.
    pub fn begin(&mut self, window: Vector) -> DrawList {
        self.window = window;
        self.glyphs.begin_frame();
        std::mem::take(&mut self.list)
    }

    /// The frame, and the letters that it is the first to use.
    pub fn finish(&mut self) -> (&mut DrawList, Vec<Upload>) {
        (&mut self.list, std::mem::take(&mut self.glyphs.uploads))
    }

    pub fn fonts(&mut self) -> &mut Fonts {
        &mut self.glyphs.fonts
    }

    /// Starts on a clean sheet.
    pub fn start_page(&mut self, tint: Tint, viewport: Viewport) {
        (self.tint, self.viewport) = (tint, viewport);
        self.list = DrawList::default();
    }

    pub fn use_page_viewport(&mut self) {
        self.viewport = Viewport::page(self.window);
    }

    pub fn use_viewport(&mut self, viewport: Viewport) {
        self.viewport = viewport;
    }

    pub fn tint(&self) -> Tint {
        self.tint
    }

    pub fn width_of(&mut self, text: &str, lettering: Lettering) -> f64 {
        f64::from(self.glyphs.width(text, lettering.face, self.em(lettering))) / self.viewport.scale
    }

    /// Writes `text` no wider than `room`: a little smaller if that is enough, and else cut short.
    pub fn fitted(&mut self, text: &str, at: Point, lettering: Lettering, room: f64) -> f64 {
        let mut text: String = text
            .chars()
            .take(160)
            .map(|c| if c.is_control() { ' ' } else { c })
            .collect();
        let shrink = (room / self.width_of(&text, lettering)).clamp(0.72, 1.0);
        let lettering = Lettering {
            size: lettering.size * if shrink < 1.0 { shrink * 0.97 } else { 1.0 },
            ..lettering
        };
        while self.width_of(&text, lettering) > room && text.chars().count() > 2 {
            text = text
                .chars()
                .take(text.chars().count() - 2)
                .chain(['…'])
                .collect();
        }
        self.text(&text, at, lettering);
        self.width_of(&text, lettering)
    }

    /// Whatever `draw` paints has only this share of its opacity.
    pub fn faded(&mut self, share: f64, draw: impl FnOnce(&mut Self)) {
        let first = self.list.batches.len().saturating_sub(1);
        let old = self
            .list
            .batches
            .last()
            .map_or(0, |batch| batch.vertices.len());
        if share > 0.0 {
            draw(self);
        }
        let vertices = self.list.batches[first..]
            .iter_mut()
            .flat_map(|it| &mut it.vertices);
        vertices
            .skip(old)
            .for_each(|it| it.color = Colour(it.color).faded(share).0);
    }

    /// Paints what of an earlier frame lies left of the pixel column `fold`.
    pub fn replay(&mut self, list: &DrawList, fold: f32) {
        for batch in &list.batches {
            let mut batch = batch.clone();
            for vertex in batch
                .vertices
                .iter_mut()
                .filter(|vertex| vertex.position.x > fold)
            {
                if batch.material == Material::Ground {
                    vertex.uv.x -= (vertex.position.x - fold) / vertex.uv.y;
                }
                vertex.position.x = fold;
            }
            self.list.batches.push(batch);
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
        for [from, to] in strips
            .into_iter()
            .filter(|[from, to]| (to - from).min() > 0.0)
        {
            let corners = Bounds::between(from, to).corners();
            self.wash_pixels(corners.map(|at| vec2(at.x as f32, at.y as f32)), colour);
        }
    }

    fn wash_pixels(&mut self, corners: [Vec2; 4], colour: Colour) {
        self.fan(
            Material::Wash,
            corners.into_iter().map(|at| vertex(at, colour)),
        );
    }

    fn em(&self, lettering: Lettering) -> u16 {
        (lettering.size * self.viewport.scale)
            .round()
            .clamp(1.0, 400.0) as u16
    }

    /// The batch to add so many more vertices to, and the index of the first of them.
    fn batch(&mut self, material: Material, vertices: usize) -> (&mut Batch, u16) {
        let batches = &mut self.list.batches;
        let fits = |batch: &Batch| {
            batch.material == material && batch.vertices.len() + vertices < BATCH_VERTICES
        };
        if !batches.last().is_some_and(fits) {
            batches.push(Batch {
                material,
                vertices: Vec::with_capacity(4096),
                indices: Vec::with_capacity(16_384),
            });
        }
        let last = batches.len() - 1;
        let first = batches[last].vertices.len() as u16;
        (&mut batches[last], first)
    }

    fn fan(&mut self, material: Material, vertices: impl ExactSizeIterator<Item = Vertex>) {
        let count = vertices.len() as u16;
        let (batch, first) = self.batch(material, vertices.len());
        batch.vertices.extend(vertices);
        batch
            .indices
            .extend((2..count).flat_map(|index| [first, first + index - 1, first + index]));
    }
}

/// The atlas's first pixels are white, for whatever is not a letter.
fn vertex(at: Vec2, colour: Colour) -> Vertex {
    Vertex {
        position: at.extend(0.0),
        uv: Vec2::ZERO,
        color: colour.0,
        normal: Vec4::ZERO,
    }
}

impl Canvas for Painter {
    fn view(&self) -> Bounds {
        self.viewport.view(self.window)
    }

    fn scale(&self) -> f64 {
        self.viewport.scale
    }

    fn line(&mut self, points: &[Point], pen: Pen) {
        let pixels: Vec<_> = points
            .iter()
            .map(|at| self.viewport.to_pixel(*at))
            .collect();
        self.stroke(
            &pixels,
            (pen.width * self.viewport.scale) as f32,
            pen.colour,
        );
    }

    fn fill(&mut self, points: &[Point], colour: Colour) {
        let pixels: Vec<_> = points
            .iter()
            .map(|at| self.viewport.to_pixel(*at))
            .collect();
        self.feathered_fill(&pixels, colour);
    }

    /// One box of whole pixels costs a software renderer far less than a feathered stroke.
    fn rule(&mut self, ends: [Point; 2], pen: Pen) {
        let [from, to] = ends.map(|at| self.viewport.to_pixel(at));
        let width = pen.width * self.viewport.scale;
        let pixels = width.ceil().max(1.0);
        let across = (to - from).normalize_or_zero().perp() * pixels as f32;
        let [from, to] = [from, to].map(|end| (end - across / 2.0).round());
        let colour = pen.colour.faded(width / pixels);
        self.wash_pixels([from, to, to + across, from + across], colour);
    }

    fn wash(&mut self, area: Bounds, colour: Colour) {
        self.wash_pixels(area.corners().map(|at| self.viewport.to_pixel(at)), colour);
    }

    fn ground(&mut self, points: &[Point]) {
        let (viewport, tint) = (self.viewport, self.tint);
        // Counting stripes from near the window keeps them exact in f32, however far out the view
        // is.
        let origin = point(viewport.corner.x.floor(), viewport.corner.y.floor());
        let hatched = |at: &Point| Vertex {
            uv: vec2(
                (((at.x - origin.x) - (at.y - origin.y)) * HATCHES_A_TILE) as f32,
                (viewport.scale / HATCHES_A_TILE) as f32,
            ),
            normal: Vec4::from(tint.hatch.0.map(|channel| f32::from(channel) / 255.0)),
            ..vertex(viewport.to_pixel(*at), tint.ground)
        };
        self.fan(Material::Ground, points.iter().map(hatched));
    }

    fn text(&mut self, text: &str, at: Point, lettering: Lettering) {
        let (em, mut pen) = (self.em(lettering), self.viewport.to_pixel(at));
        pen.x -= match lettering.align {
            Align::Left => 0.0,
            Align::Centre => self.glyphs.width(text, lettering.face, em) / 2.0,
            Align::Right => self.glyphs.width(text, lettering.face, em),
        };
        pen = pen.round();
        #[cfg(test)]
        self.list.writing.push((
            text.into(),
            pen + vec2(
                self.glyphs.width(text, lettering.face, em),
                -f32::from(em) * 0.6,
            ) / 2.0,
        ));
        for letter in text.chars() {
            if pen.x > self.window.x as f32 {
                break;
            }
            let glyph = self.glyphs.get(letter, lettering.face, em);
            let corner = |unit: Vec2| Vertex {
                uv: (glyph.in_atlas + glyph.size * unit) / ATLAS as f32,
                ..vertex(
                    pen.round() + glyph.offset + glyph.size * unit,
                    lettering.colour,
                )
            };
            self.fan(
                Material::Ink,
                [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]
                    .map(corner)
                    .into_iter(),
            );
            pen.x += glyph.advance;
        }
    }
}
