//! The window's canvas. It turns strokes, fills and text into triangles, whose edges fade out over
//! a pixel and so need no multisampling.

mod atlas;
mod stroke;
mod text;
mod tile_cache;
mod viewport;

pub use viewport::Viewport;

use super::fonts::Fonts;
use crate::geometry::{Bounds, Point, Vector, point, vector};
use crate::host::draw_list::{
    ATLAS, BATCH_VERTICES, Batch, DrawList, IVec2, LAMP_LOSS, Material, Offscreen, Picture, Target,
    Vec2, Vec4, Vertex, ivec2, vec2,
};
use crate::sketch::colour::Colour;
use crate::sketch::paper::{PAPERS, Paper};
use crate::sketch::{Canvas, Lettering, Pen};
use atlas::{Atlas, Sprite};
use tile_cache::TileCache;

/// The lamplight (a vignette) is shaded in square patches of at most this side.
const LAMP_PATCH_TILES: f64 = 3.0;
/// A solid shape larger than this is drawn as a wash. A smaller one is not worth the change of
/// material, which costs a draw call, so it goes in the same batch as the ink.
const WASH_SQUARE_PIXELS: f32 = 10_000.0;

pub struct Painter {
    list: DrawList,
    offscreen: Vec<Offscreen>,
    atlas: Atlas,
    cache: TileCache,
    viewport: Viewport,
    paper: &'static Paper,
    /// The window's size in pixels.
    pub window: Vector,
    /// How much larger than usual the player wants text.
    pub text_zoom: f64,
}

impl Painter {
    pub fn new() -> Self {
        let window = vector(1280.0, 720.0);
        Self {
            list: DrawList::default(),
            offscreen: Vec::new(),
            atlas: Atlas::new(),
            cache: TileCache::default(),
            viewport: Viewport::page(window),
            paper: &PAPERS[0],
            window,
            text_zoom: 1.0,
        }
    }

    /// Starts a frame. With `keeps_last`, the one before is kept for a page turn.
    pub fn begin(&mut self, window: Vector, keeps_last: bool) {
        let list = std::mem::take(&mut self.list);
        if keeps_last {
            let size = ivec2(self.window.x as i32, self.window.y as i32);
            self.offscreen.push(Offscreen {
                target: Target::LastPage,
                target_size: size,
                at: IVec2::ZERO,
                size,
                list,
            });
        }
        self.window = window;
        self.atlas.begin_frame();
    }

    pub fn finish(&mut self) -> Picture<'_> {
        Picture {
            letters: std::mem::take(&mut self.atlas.uploads),
            offscreen: std::mem::take(&mut self.offscreen),
            list: &mut self.list,
        }
    }

    pub fn fonts(&mut self) -> &mut Fonts {
        &mut self.atlas.fonts
    }

    pub fn use_page_viewport(&mut self) {
        self.viewport = Viewport::page(self.window);
    }

    /// For the HUD and the cards, which grow with the player's text size.
    pub fn use_overlay_viewport(&mut self) {
        self.viewport = Viewport::zoomed_page(self.window, self.text_zoom);
    }

    pub fn use_viewport(&mut self, viewport: Viewport) {
        self.viewport = viewport;
    }

    /// Whatever `draw` paints is in the inks and the pen of that `paper`.
    pub fn on_paper(&mut self, paper: &'static Paper, draw: impl FnOnce(&mut Self)) {
        let before = std::mem::replace(&mut self.paper, paper);
        draw(self);
        self.paper = before;
    }

    /// Whatever `draw` paints has only this share of its opacity.
    pub fn faded(&mut self, share: f64, draw: impl FnOnce(&mut Self)) {
        let first_batch = self.list.batches.len().saturating_sub(1);
        let first_vertex = self
            .list
            .batches
            .last()
            .map_or(0, |batch| batch.vertices.len());
        if share > 0.0 {
            draw(self);
        }
        let vertices = self.list.batches[first_batch..]
            .iter_mut()
            .flat_map(|batch| &mut batch.vertices);
        for vertex in vertices.skip(first_vertex) {
            vertex.color = Colour(vertex.color).faded(share).0;
        }
    }

    /// Paints a convex shape with the last page. Each corner has the place on that page to take
    /// from, as a share of its size from the top left, and a colour to tint it with.
    pub fn copy_last_page(&mut self, corners: &[(Point, Point, Colour)]) {
        let viewport = self.viewport;
        let vertices = corners.iter().map(|&(at, from, tint)| Vertex {
            uv: vec2(from.x as f32, from.y as f32),
            ..vertex(viewport.to_pixel(at), tint)
        });
        self.fan(Material::Copy(Target::LastPage), vertices);
    }

    /// Fills a convex shape with hard edges, and with a colour of its own at each corner.
    pub fn gradient(&mut self, corners: &[(Point, Colour)]) {
        let viewport = self.viewport;
        let vertices = corners
            .iter()
            .map(|&(at, colour)| vertex(viewport.to_pixel(at), colour));
        self.fan(Material::Wash, vertices);
    }

    /// Covers `area` with blank paper. Like the page round it, it darkens towards the window's
    /// corners.
    pub fn cover_in_lamplight(&mut self, area: Bounds, opacity_at: impl Fn(Point) -> f64) {
        let view = self.view();
        let paper = self.paper;
        let lit = |at: Point| {
            let from_middle = (at - view.centre()).component_div(&view.size()) * 2.0;
            let shade = from_middle.norm_squared() * paper.lamp;
            let mut colour = paper.inks.paper.faded(opacity_at(at));
            for (channel, loss) in colour.0.iter_mut().zip(LAMP_LOSS) {
                *channel = (f64::from(*channel) * (1.0 - shade * loss)).round() as u8;
            }
            (at, colour)
        };
        // Colours are interpolated linearly between vertices, so the curved shading needs small
        // patches.
        let patches = (area.size() / LAMP_PATCH_TILES).map(|count| count.ceil().max(1.0));
        let size = area.size().component_div(&patches);
        for row in 0..patches.y as u32 {
            for column in 0..patches.x as u32 {
                let corner = area.min + size.component_mul(&vector(column.into(), row.into()));
                self.gradient(&Bounds::between(corner, corner + size).corners().map(lit));
            }
        }
    }

    /// Covers all of the window but `room`, which is in pixels.
    pub fn mask(&mut self, room: Bounds, colour: Colour) {
        let (min, max) = (room.min, room.max);
        let window = self.window;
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
            self.solid_pixels(&corners.map(|at| vec2(at.x as f32, at.y as f32)), colour);
        }
    }

    fn solid_pixels(&mut self, corners: &[Vec2], colour: Colour) {
        let size = corners
            .iter()
            .fold(Vec2::ZERO, |size, at| size.max((*at - corners[0]).abs()));
        let material = if size.element_product() > WASH_SQUARE_PIXELS {
            Material::Wash
        } else {
            Material::Ink
        };
        self.fan(material, corners.iter().map(|at| vertex(*at, colour)));
    }

    /// Draws a picture from the atlas, with its origin on the whole pixel `at`.
    fn sprite(&mut self, sprite: Sprite, at: Vec2, colour: Colour) {
        let corner = |unit: Vec2| Vertex {
            uv: (sprite.in_atlas + sprite.size * unit) / ATLAS as f32,
            ..vertex(at + sprite.offset + sprite.size * unit, colour)
        };
        self.fan(
            Material::Ink,
            [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]
                .map(corner)
                .into_iter(),
        );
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
                vertices: Vec::with_capacity(1024),
                indices: Vec::with_capacity(4096),
            });
        }
        let last = batches.len() - 1;
        let first = batches[last].vertices.len() as u16;
        (&mut batches[last], first)
    }

    /// Adds a triangle fan round the first vertex.
    fn fan(&mut self, material: Material, vertices: impl ExactSizeIterator<Item = Vertex>) {
        let count = vertices.len() as u16;
        let (batch, first) = self.batch(material, vertices.len());
        batch.vertices.extend(vertices);
        batch
            .indices
            .extend((2..count).flat_map(|index| [first, first + index - 1, first + index]));
    }

    fn to_pixels(&self, points: &[Point]) -> Vec<Vec2> {
        points
            .iter()
            .map(|at| self.viewport.to_pixel(*at))
            .collect()
    }
}

/// A plain vertex. Its `uv` points at the atlas's white patch, and its `normal` tells the shader
/// not to fade it out.
fn vertex(at: Vec2, colour: Colour) -> Vertex {
    Vertex {
        position: at.extend(0.0),
        uv: Vec2::ZERO,
        color: colour.0,
        normal: Vec4::Z,
    }
}

impl Canvas for Painter {
    fn view(&self) -> Bounds {
        self.viewport.view(self.window)
    }

    fn scale(&self) -> f64 {
        self.viewport.scale
    }

    fn paper(&self) -> &'static Paper {
        self.paper
    }

    fn line(&mut self, points: &[Point], pen: Pen) {
        let viewport = self.viewport;
        let width = (pen.width * self.scale()) as f32;
        self.stroke_pixels(
            points.iter().map(|at| (viewport.to_pixel(*at), width)),
            pen.colour,
        );
    }

    fn stroke(&mut self, points: &[(Point, f64)], colour: Colour) {
        let viewport = self.viewport;
        let in_pixels =
            |&(at, width): &(Point, f64)| (viewport.to_pixel(at), (width * viewport.scale) as f32);
        self.stroke_pixels(points.iter().map(in_pixels), colour);
    }

    fn fill(&mut self, points: &[Point], colour: Colour) {
        self.feathered_fill(&self.to_pixels(points), colour);
    }

    fn fill_convex(&mut self, points: &[Point], colour: Colour) {
        self.solid_pixels(&self.to_pixels(points), colour);
    }

    fn cover(&mut self, area: Bounds, opacity: f64) {
        self.cover_in_lamplight(area, |_| opacity);
    }

    /// One box of whole pixels costs a software renderer far less than a feathered stroke.
    fn rule(&mut self, ends: [Point; 2], pen: Pen) {
        let [from, to] = ends.map(|at| self.viewport.to_pixel(at));
        let width = pen.width * self.viewport.scale;
        let pixels = (width - 0.01).ceil().max(1.0);
        let across = (to - from).normalize_or_zero().perp() * pixels as f32;
        // A little off the half, so that each tile of the cache rounds it the same way.
        let [from, to] = [from, to].map(|end| (end - across / 2.0 + 0.51).floor());
        self.solid_pixels(
            &[from, to, to + across, from + across],
            pen.colour.faded(width / pixels),
        );
    }

    fn dot(&mut self, centre: Point, radius: f64, colour: Colour) {
        self.disc(
            self.viewport.to_pixel(centre),
            (radius * self.scale()) as f32,
            colour,
        );
    }

    /// The outline hides the fill's edge, so the fill needs no feathering.
    fn shape(&mut self, points: &[Point], fill: Colour, pen: Pen) {
        let mut pixels = self.to_pixels(points);
        // A closed fan round the centroid.
        pixels.push(pixels[0]);
        pixels.insert(0, pixels[1..].iter().sum::<Vec2>() / points.len() as f32);
        self.fan(Material::Ink, pixels.into_iter().map(|at| vertex(at, fill)));
        self.outline(points, pen);
    }

    fn text(&mut self, text: &str, at: Point, lettering: Lettering) {
        self.write(text, at, lettering);
    }
}
