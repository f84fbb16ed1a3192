//! From the plane of a level or a menu to the window's pixels.

use crate::geometry::{Bounds, Point, Vector, vector};
use crate::host::draw_list::{Vec2, vec2};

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

    /// The page, enlarged about its middle for a player who wants larger text.
    pub fn zoomed_page(window: Vector, zoom: f64) -> Self {
        Self::new(
            Point::origin(),
            window / 2.0,
            Self::page(window).scale * zoom,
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

    pub(super) fn to_pixel(self, at: Point) -> Vec2 {
        let pixel = self.pixel_of(at);
        vec2(pixel.x as f32, pixel.y as f32)
    }
}
