//! The tools: what the mouse does to the level.

mod chase;
mod handles;
mod hill;
mod paint;
mod place;
mod select;

pub use chase::chase;
pub use handles::{Handle, handles_of};
pub use hill::Hill;
pub use paint::{Brush, Erase, Fill};
pub use place::{Outline, Stamp};
pub use select::Select;

use super::workspace::Workspace;
use crate::geometry::Point;
use crate::level::tiles::{Cell, cell_at};
use crate::ui::paint::Painter;

/// Points and lengths snap to steps of this many tiles.
const GRID_STEP: f64 = 0.5;

pub trait Tool {
    fn press(&mut self, pointer: &Pointer, work: &mut Workspace);

    /// Returns false if the tool has no use for the right button, which then pans.
    fn press_right(&mut self, _pointer: &Pointer, _work: &mut Workspace) -> bool {
        false
    }

    /// On every frame between a press and its release.
    fn drag(&mut self, _pointer: &Pointer, _work: &mut Workspace) {}

    fn release(&mut self, _pointer: &Pointer, _work: &mut Workspace) {}

    /// Draws what a press or a release would do.
    fn preview(&self, painter: &mut Painter, pointer: &Pointer, work: &Workspace);

    /// Whether it has begun something that Esc would drop.
    fn is_busy(&self) -> bool;

    /// Enter has been pressed while it was busy.
    fn finish(&mut self, _work: &mut Workspace) {}
}

/// The mouse, in the level's coordinates.
#[derive(Clone, Copy)]
pub struct Pointer {
    pub at: Point,
    /// How near a handle it has to be, in tiles.
    pub pick_radius: f64,
    /// Whether Shift is held, which makes snapping finer.
    pub is_fine: bool,
    /// The height of the ground below it, or its own if it is in the ground.
    pub floor: f64,
}

impl Pointer {
    pub fn cell(&self) -> Cell {
        cell_at(self.at)
    }

    /// To the nearest `step`, or with Shift to the nearest tenth of that.
    pub fn round(&self, value: f64, step: f64) -> f64 {
        let steps_in_one = if self.is_fine {
            10.0 / step
        } else {
            1.0 / step
        };
        // Adding zero turns -0 into 0, which would otherwise be written to the file.
        (value * steps_in_one).round() / steps_in_one + 0.0
    }

    pub fn snap(&self, at: Point) -> Point {
        at.map(|side| self.round(side, GRID_STEP))
    }

    pub fn snapped(&self) -> Point {
        self.snap(self.at)
    }

    pub fn is_near(&self, handle: Point) -> bool {
        (handle - self.at).norm() < self.pick_radius
    }
}
