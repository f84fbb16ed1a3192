//! Which part of the level the editor shows.

use crate::geometry::{Bounds, Point, Vector, vector};
use crate::host::Key;
use crate::ui::input::Input;
use crate::ui::paint::Viewport;

/// How near a handle a click has to be, as a share of the room's height.
const PICK_RADIUS: f64 = 0.016;
/// How fast the arrow keys pan, in heights of the room a second.
const PAN_SPEED: f64 = 1.1;
/// A slow frame pans by no more than this many seconds' worth.
const LONGEST_PAN_SECONDS: f64 = 0.1;
/// How far outside the map the view's centre may go, in tiles.
const PAN_MARGIN: f64 = 20.0;
/// The most tiles from the room's top to its bottom at which a level is still easy to work on.
const WORKING_HEIGHT: f64 = 36.0;
/// Fitting a small level to the room still shows this many tiles from top to bottom.
const LEAST_FITTED_HEIGHT: f64 = 16.0;
/// Fitting a huge level to the room stops at this many pixels to a tile.
const LEAST_FITTED_SCALE: f64 = 0.15;
/// The limits of zooming, in pixels to a tile. A large level can be zoomed out until it fits.
const LEAST_SCALE: f64 = 8.0;
const MOST_SCALE: f64 = 240.0;
/// How far a followed runner may be from the centre, as a share of the room's size.
const FOLLOW_DEAD_ZONE: f64 = 0.42;
/// How fast the view closes on a runner outside that zone, in shares of the gap a second.
const FOLLOW_RATE: f64 = 12.0;

pub struct View {
    pub centre: Point,
    /// Pixels to a tile. It is `None` until the first layout.
    scale: Option<f64>,
    /// The part of the window that the panels leave, in pixels.
    room: Bounds,
    map: Bounds,
}

impl View {
    /// A level that is too large to work on whole opens near `centre`.
    pub fn new(centre: Point) -> Self {
        let nothing = Bounds::of([Point::origin()]);
        Self {
            centre,
            scale: None,
            room: nothing,
            map: nothing,
        }
    }

    pub fn lay_out(&mut self, room: Bounds, map: Bounds) {
        self.room = room;
        self.map = map;
        if self.scale.is_none() {
            let scale = self.scale_to_fit().max(self.working_scale());
            // Go as near to `centre` as shows no more than the map and its border.
            let hidden = self.map_size_with_border() - room.size() / scale;
            let slack = hidden.sup(&Vector::zeros()) / 2.0;
            self.centre = clamped(self.centre, Bounds::around(map.centre(), slack));
            self.scale = Some(scale);
        }
        self.centre = clamped(self.centre, map.padded(PAN_MARGIN));
    }

    /// The border is a tile wide.
    fn map_size_with_border(&self) -> Vector {
        self.map.size().add_scalar(2.0)
    }

    fn scale(&self) -> f64 {
        self.scale.unwrap_or(1.0)
    }

    fn working_scale(&self) -> f64 {
        (self.room.size().y / WORKING_HEIGHT).max(1.0)
    }

    fn scale_to_fit(&self) -> f64 {
        let room = self.room.size();
        let scale = room.component_div(&self.map_size_with_border()).min();
        scale.clamp(LEAST_FITTED_SCALE, (room.y / LEAST_FITTED_HEIGHT).max(1.0))
    }

    pub fn viewport(&self) -> Viewport {
        Viewport::within(self.room, self.centre, self.scale())
    }

    pub fn has_pixel(&self, pixel: Vector) -> bool {
        self.room.contains(pixel.into())
    }

    /// How near a handle a click has to be, in tiles.
    pub fn pick_radius(&self) -> f64 {
        self.room.size().y * PICK_RADIUS / self.scale()
    }

    pub fn fit(&mut self) {
        self.centre = self.map.centre();
        self.scale = Some(self.scale_to_fit());
    }

    /// Centres on `at`, and zooms in if the view is too far out to work in.
    pub fn show(&mut self, at: Point) {
        self.centre = at;
        self.scale = Some(self.scale().max(self.working_scale()));
    }

    pub fn pan_with_keys(&mut self, input: &Input, seconds: f64) {
        let axis =
            |plus, minus| f64::from(i8::from(input.is_held(plus)) - i8::from(input.is_held(minus)));
        let direction = vector(axis(Key::Right, Key::Left), axis(Key::Up, Key::Down));
        let seconds = seconds.min(LONGEST_PAN_SECONDS);
        self.centre += direction * PAN_SPEED * seconds * self.room.size().y / self.scale();
    }

    /// Puts the level's point `held` under that pixel.
    pub fn put_under_pixel(&mut self, held: Point, pixel: Vector) {
        let offset = (pixel - self.room.centre().coords) / self.scale();
        self.centre = held - vector(offset.x, -offset.y);
    }

    /// Zooms, keeping the point under `pixel` where it is.
    pub fn zoom(&mut self, factor: f64, pixel: Vector) {
        let held = self.viewport().to_plane(pixel);
        let least = self.scale_to_fit().min(LEAST_SCALE);
        self.scale = Some((self.scale() * factor).clamp(least, MOST_SCALE));
        self.put_under_pixel(held, pixel);
    }

    pub fn zoom_about_centre(&mut self, factor: f64) {
        self.zoom(factor, self.room.centre().coords);
    }

    /// Glides after a runner who nears the edge of the room.
    pub fn follow(&mut self, runner: Point, seconds: f64) {
        let dead_zone = self.room.size() / self.scale() * FOLLOW_DEAD_ZONE;
        let wanted = clamped(self.centre, Bounds::around(runner, dead_zone));
        self.centre = self.centre.lerp(&wanted, (FOLLOW_RATE * seconds).min(1.0));
    }
}

fn clamped(at: Point, area: Bounds) -> Point {
    at.sup(&area.min).inf(&area.max)
}
