//! Caches what does not move: it is drawn once, a square tile at a time, and then only copied.
//!
//! These tiles are not a level's. They are squares of pixels, on a grid that is fixed to the level.
//! They are kept in one texture a little larger than the window, indexed modulo its size, so that a
//! tile that scrolls in takes the slot of one that has scrolled out.

use std::hash::Hasher;

use super::atlas::GRAIN;
use super::{Painter, Viewport, vertex};
use crate::geometry::{Point, Vector, point, vector};
use crate::host::draw_list::{
    DrawList, IVec2, Material, Offscreen, Target, Vec2, Vertex, ivec2, vec2,
};
use crate::sketch::Canvas;
use crate::sketch::colour::{BLACK, WHITE};
use crate::sketch::paper::Paper;

/// A tile's side, in pixels.
pub const TILE: i32 = 256;
/// How strongly the grain darkens bare paper.
const MOTTLE: f64 = 0.03;

#[derive(Default)]
pub struct TileCache {
    /// The columns and rows of its texture.
    grid: IVec2,
    slots: Vec<Slot>,
}

#[derive(Clone, Default)]
struct Slot {
    holds: Option<Content>,
    /// A hash of the triangles that it was drawn with. After an edit most tiles have the same hash,
    /// and need not go to the GPU again.
    fingerprint: u64,
}

#[derive(Clone, Copy, PartialEq)]
struct Content {
    page: u64,
    scale: f64,
    tile: IVec2,
}

fn tiles_between(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..=last.y).flat_map(move |row| (first.x..=last.x).map(move |column| ivec2(column, row)))
}

impl TileCache {
    fn place_of(&self, tile: IVec2) -> IVec2 {
        tile.rem_euclid(self.grid)
    }

    fn slot(&mut self, tile: IVec2) -> &mut Slot {
        let place = self.place_of(tile);
        &mut self.slots[(place.y * self.grid.x + place.x) as usize]
    }
}

impl Painter {
    /// Starts the frame with a sheet of `paper` and what `draw` paints on it. `page` is the cache
    /// key: the same number must always mean the same drawing. `draw` is called once for each tile
    /// not cached.
    pub fn start_page(
        &mut self,
        paper: &'static Paper,
        viewport: Viewport,
        page: u64,
        draw: &dyn Fn(&mut Self),
    ) {
        self.paper = paper;
        self.viewport = viewport;
        self.list = DrawList::default();
        // The window can straddle one more tile than it is wide, and one is kept ready on each side.
        let grid = ivec2(self.window.x as i32, self.window.y as i32) / TILE + 4;
        if grid != self.cache.grid {
            let slots = vec![Slot::default(); grid.element_product() as usize];
            self.cache = TileCache { grid, slots };
        }

        let view = self.view();
        let scale = viewport.scale;
        let tile_at = |x: f64, y: f64| {
            ivec2((x * scale).round() as i32, (-y * scale).round() as i32)
                .div_euclid(IVec2::splat(TILE))
        };
        let first = tile_at(view.min.x, view.max.y);
        let last = tile_at(view.max.x, view.min.y).min(first + grid - 3);
        let content = |tile| Content { page, scale, tile };
        let mut has_drawn = false;
        for tile in tiles_between(first, last) {
            has_drawn |= self.refresh(content(tile), draw);
        }
        // The tiles are copied in at most four blocks, which meet where the texture wraps round.
        let wrap = ((first.div_euclid(grid) + 1) * grid).min(last + 1);
        for columns in [[first.x, wrap.x], [wrap.x, last.x + 1]] {
            for rows in [[first.y, wrap.y], [wrap.y, last.y + 1]] {
                self.copy_tiles(
                    ivec2(columns[0], rows[0]),
                    ivec2(columns[1] - columns[0], rows[1] - rows[0]),
                );
            }
        }
        // One tile a frame is drawn ahead of need, so that a whole column never falls due at once.
        if !has_drawn {
            for tile in tiles_between(first - 1, last + 1) {
                if self.refresh(content(tile), draw) {
                    break;
                }
            }
        }
    }

    /// The point of the plane at a tile's top left.
    fn corner_of(&self, tile: IVec2) -> Point {
        point(f64::from(tile.x * TILE), f64::from(-tile.y * TILE)) / self.scale()
    }

    /// Draws a tile unless the cache has it. Returns whether it had to.
    fn refresh(&mut self, content: Content, draw: &dyn Fn(&mut Self)) -> bool {
        if self.cache.slot(content.tile).holds == Some(content) {
            return false;
        }
        let viewport = Viewport::new(self.corner_of(content.tile), Vector::zeros(), content.scale);
        let frame_viewport = std::mem::replace(&mut self.viewport, viewport);
        let frame_window = std::mem::replace(&mut self.window, vector(TILE.into(), TILE.into()));
        let frame_list = std::mem::take(&mut self.list);
        self.fill_box(self.view(), self.inks().paper);
        draw(self);
        // Specks of bare paper show through the ink.
        self.sprite(
            GRAIN,
            Vec2::ZERO,
            self.inks().paper.faded(self.paper.medium.tooth),
        );
        self.sprite(GRAIN, Vec2::ZERO, BLACK.faded(MOTTLE));
        let list = std::mem::replace(&mut self.list, frame_list);
        self.window = frame_window;
        self.viewport = frame_viewport;

        let fingerprint = fingerprint_of(&list);
        let slot = self.cache.slot(content.tile);
        slot.holds = Some(content);
        if slot.fingerprint != fingerprint {
            slot.fingerprint = fingerprint;
            self.offscreen.push(Offscreen {
                target: Target::TileCache,
                target_size: self.cache.grid * TILE,
                at: self.cache.place_of(content.tile) * TILE,
                size: IVec2::splat(TILE),
                list,
            });
        }
        true
    }

    /// Copies a block of cached tiles to the window: `count` columns and rows, from `first` on.
    fn copy_tiles(&mut self, first: IVec2, count: IVec2) {
        let origin = self.viewport.to_pixel(self.corner_of(first)).round();
        let place = self.cache.place_of(first).as_vec2();
        let grid = self.cache.grid.as_vec2();
        let window = vec2(self.window.x as f32, self.window.y as f32);
        let lamp = self.paper.lamp.sqrt() as f32;
        let corner = |unit: Vec2| {
            let at = origin + unit * (count * TILE).as_vec2();
            Vertex {
                uv: (place + unit * count.as_vec2()) / grid,
                normal: ((at / window * 2.0 - 1.0) * lamp).extend(0.0).extend(0.0),
                ..vertex(at, WHITE)
            }
        };
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(corner);
        self.fan(Material::Copy(Target::TileCache), corners.into_iter());
    }
}

fn fingerprint_of(list: &DrawList) -> u64 {
    let mut hasher = rustc_hash::FxHasher::default();
    for vertex in list.batches.iter().flat_map(|batch| &batch.vertices) {
        for number in [
            vertex.position.x,
            vertex.position.y,
            vertex.uv.x,
            vertex.uv.y,
            vertex.normal.z,
        ] {
            hasher.write_u32(number.to_bits());
        }
        hasher.write_u32(u32::from_ne_bytes(vertex.color));
    }
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sketch::paper::PAPERS;

    /// How many tiles go to the GPU in a frame of that page, which has one dot.
    fn tiles_drawn(painter: &mut Painter, page: u64, camera_x: f64, dot: Point) -> usize {
        painter.begin(painter.window, false);
        let viewport = Viewport::new(point(camera_x, 0.0), painter.window / 2.0, 40.0);
        painter.start_page(&PAPERS[0], viewport, page, &|painter| {
            if painter.view().contains(dot) {
                painter.dot(dot, 0.1, BLACK);
            }
        });
        painter.finish().offscreen.len()
    }

    #[test]
    fn a_still_page_is_drawn_once_and_an_edit_redraws_only_its_tile() {
        let painter = &mut Painter::new();
        let dot = point(2.0, 2.0);
        assert_eq!(tiles_drawn(painter, 1, 0.0, dot), 6 * 4);
        let later: Vec<_> = (0..40).map(|_| tiles_drawn(painter, 1, 0.0, dot)).collect();
        assert_eq!(later, [[1; 24].as_slice(), &[0; 16]].concat());
        assert_eq!(tiles_drawn(painter, 2, 0.0, dot + vector(1.0, 0.0)), 1);
    }

    #[test]
    fn a_run_never_needs_more_than_one_tile_in_a_frame() {
        let painter = &mut Painter::new();
        for frame in 0..300 {
            let camera_x = f64::from(frame - 40).max(0.0) * 0.4;
            let drawn = tiles_drawn(painter, 1, camera_x, point(camera_x, 0.0));
            assert!(frame == 0 || drawn <= 1, "{frame}");
        }
    }
}
