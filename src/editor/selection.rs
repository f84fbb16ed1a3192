//! What is selected, and the frames and knobs that mark it on the page.

use super::draft::Region;
use super::tools::handles_of;
use crate::geometry::{Bounds, Point, sides};
use crate::level::blueprint::Blueprint;
use crate::level::piece::Kind;
use crate::sketch::colour::{Colour, WHITE, YELLOW};
use crate::sketch::{Canvas, Pen};
use crate::ui::paint::Painter;

#[derive(Clone, Copy, PartialEq)]
pub enum Selection {
    None,
    /// A piece's index, and perhaps that of one of its points.
    Piece(usize, Option<usize>),
    Region(Region),
}

pub fn draw_dashed_box(canvas: &mut dyn Canvas, area: Bounds, dash: f64, pen: Pen) {
    for side in sides(&area.corners()) {
        canvas.dashed(side, dash, pen);
    }
}

/// A dashed box, tinted with `colour`.
pub fn draw_frame(painter: &mut Painter, area: Bounds, colour: Colour) {
    let dash = 6.0 / painter.scale();
    let pen = painter.inks().line.pen(dash / 4.0);
    painter.fill_box(area, colour.faded(0.2));
    draw_dashed_box(painter, area, dash, pen);
}

/// A point that can be dragged.
pub fn draw_knob(painter: &mut Painter, at: Point, radius: f64, fill: Colour) {
    let pen = painter.inks().compare.pen(radius * 0.35);
    painter.outlined_circle(at, radius, fill, pen);
}

impl Selection {
    pub fn draw(self, painter: &mut Painter, blueprint: &Blueprint, pick_radius: f64) {
        let (piece, chosen) = match self {
            Self::None => return,
            Self::Region(region) => return draw_frame(painter, region.bounds(), YELLOW),
            Self::Piece(index, point) => (&blueprint.pieces[index], point),
        };
        let radius = pick_radius * 0.55;
        if !piece.kind.has_many_points() && piece.kind != Kind::Pendulum {
            draw_frame(painter, piece.bounds().padded(0.1), YELLOW);
        }
        for [from, to] in piece.segments() {
            painter.line(&[from, to], painter.inks().compare.pen(radius * 0.3));
            draw_knob(painter, from.lerp(&to, 0.5), radius * 0.55, WHITE);
        }
        for (index, at) in piece.points.iter().enumerate() {
            let fill = if chosen == Some(index) { YELLOW } else { WHITE };
            draw_knob(painter, *at, radius, fill);
        }
        for handle in handles_of(piece.kind) {
            handle.draw(painter, piece, radius);
        }
    }
}
