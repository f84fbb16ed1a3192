//! Which part of the level the editor shows.

use crate::geometry::{Bounds, Point, Vector, vector};
use crate::host::Key;
use crate::ui::input::Input;
use crate::ui::paint::Viewport;

/// How near a handle a click has to be, as a share of the room's height.
const REACH: f64 = 0.016;
/// How fast the arrow keys pan, in heights of the room a second.
const PAN_SPEED: f64 = 1.1;
/// The view's centre stays within so many tiles of the map.
const MOST_STRAY: f64 = 20.0;
/// A level is worked on with at most so many tiles from the room's top to its bottom.
const WORKING_HEIGHT: f64 = 36.0;

pub struct View {
    centre: Point,
    /// Pixels to a tile. It waits for the first layout.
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
            let hidden = map.size().add_scalar(2.0) - room.size() / scale;
            self.keep_within(Bounds::around(
                map.centre(),
                hidden.sup(&Vector::zeros()) / 2.0,
            ));
            self.scale = Some(scale);
        }
        self.keep_within(map.padded(MOST_STRAY));
    }

    fn keep_within(&mut self, area: Bounds) {
        self.centre = self.centre.sup(&area.min).inf(&area.max);
    }

    fn scale(&self) -> f64 {
        self.scale.unwrap_or(1.0)
    }

    fn working_scale(&self) -> f64 {
        (self.room.size().y / WORKING_HEIGHT).max(1.0)
    }

    fn scale_to_fit(&self) -> f64 {
        let with_border = self.map.size().add_scalar(2.0);
        let largest = self.room.size().y.max(16.0) / 16.0;
        self.room
            .size()
            .component_div(&with_border)
            .min()
            .clamp(0.15, largest)
    }

    pub fn viewport(&self) -> Viewport {
        Viewport::within(self.room, self.centre, self.scale())
    }

    pub fn centre(&self) -> Point {
        self.centre
    }

    pub fn has_pixel(&self, pixel: Vector) -> bool {
        self.room.contains(pixel.into())
    }

    /// How near a handle a click has to be, in tiles.
    pub fn reach(&self) -> f64 {
        self.room.size().y * REACH / self.scale()
    }

    pub fn fit(&mut self) {
        self.centre = self.map.centre();
        self.scale = Some(self.scale_to_fit());
    }

    /// Goes there, and near enough to see it.
    pub fn show(&mut self, at: Point) {
        self.centre = at;
        self.scale = Some(self.scale().max(self.working_scale()));
    }

    pub fn pan(&mut self, by: Vector) {
        self.centre += by;
    }

    pub fn pan_with_keys(&mut self, input: &Input, seconds: f64) {
        let axis =
            |plus, minus| f64::from(i8::from(input.is_held(plus)) - i8::from(input.is_held(minus)));
        let way = vector(axis(Key::Right, Key::Left), axis(Key::Up, Key::Down));
        self.pan(way * PAN_SPEED * seconds.min(0.1) * self.room.size().y / self.scale());
    }

    /// Puts the level's point `held` under that pixel.
    pub fn hold_under(&mut self, held: Point, pixel: Vector) {
        let offset = (pixel - self.room.centre().coords) / self.scale();
        self.centre = held - vector(offset.x, -offset.y);
    }

    /// Zooms, keeping the point under `pixel` where it is.
    pub fn zoom(&mut self, factor: f64, pixel: Vector) {
        let held = self.viewport().to_plane(pixel);
        self.scale = Some((self.scale() * factor).clamp(self.scale_to_fit().min(8.0), 240.0));
        self.hold_under(held, pixel);
    }

    pub fn zoom_about_centre(&mut self, factor: f64) {
        self.zoom(factor, self.room.centre().coords);
    }

    /// Glides after a runner who nears the edge of the room.
    pub fn keep_in_sight(&mut self, runner: Point, seconds: f64) {
        let near = Bounds::around(runner, self.room.size() / self.scale() * 0.42);
        let wanted = self.centre.sup(&near.min).inf(&near.max);
        self.centre = self.centre.lerp(&wanted, (12.0 * seconds).min(1.0));
    }
}
