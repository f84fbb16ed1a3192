//! The turn of a page from one screen to the next.

use super::paint::Painter;
use crate::geometry::{Bounds, point, vector};
use crate::host::draw_list::DrawList;
use crate::sketch::Canvas;
use crate::sketch::colour::{INK, PENCIL, Tint, WHITE};

const PAGE_TURN_SECONDS: f64 = 0.42;

/// The last picture of the screen before, as it is turned over.
pub struct PageTurn {
    pub last_frame: DrawList,
    pub tint: Tint,
    pub started: f64,
}

impl PageTurn {
    /// Returns false once the page has gone over.
    pub fn draw(&self, painter: &mut Painter, clock: f64) -> bool {
        let share = (clock - self.started) / PAGE_TURN_SECONDS;
        if share >= 1.0 {
            return false;
        }
        let view = painter.view().padded(0.1);
        let eased = share * share * (3.0 - 2.0 * share);
        let fold = view.max.x - view.size().x * eased;
        let strip =
            |from: f64, to: f64| Bounds::between(point(from, view.min.y), point(to, view.max.y));
        for depth in [0.15, 0.35, 0.6, 0.95] {
            painter.wash(strip(fold, fold + depth), INK.faded(0.045));
        }
        painter.wash(strip(view.min.x, fold), self.tint.paper);
        painter.replay(
            &self.last_frame,
            ((fold - view.min.x - 0.1) * painter.scale()) as f32,
        );

        // The back of the sheet, lifted by its lower corner.
        let lifted = (view.max.x - fold).min(9.0);
        let flap = [
            point(fold, view.min.y),
            point(fold, view.max.y),
            point(fold - lifted * 0.45, view.max.y),
            point(fold - lifted, view.min.y),
        ];
        painter.fill(
            &flap.map(|corner| corner - vector(if corner.x < fold { 0.25 } else { 0.0 }, 0.0)),
            INK.faded(0.1),
        );
        painter.shape(
            &flap,
            self.tint.paper.mixed(WHITE, 0.5),
            PENCIL.faded(0.6).pen(0.035),
        );
        for depth in [0.05, 0.12, 0.22, 0.35] {
            painter.wash(strip(fold - lifted * depth, fold), INK.faded(0.025));
        }
        true
    }
}
