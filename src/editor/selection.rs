//! What is selected, what lies under the mouse, and how both are marked on the page.

use super::draft::Region;
use super::tools::handles_of;
use crate::geometry::{Bounds, Point, distance_to_segment, encloses, sides};
use crate::level::blueprint::Blueprint;
use crate::level::piece::{Kind, Piece, Placing};
use crate::level::tiles::{Cell, Tile, cell_at};
use crate::sketch::Canvas;
use crate::sketch::colour::{Colour, WHITE, YELLOW};
use crate::ui::paint::Painter;

#[derive(Clone, Copy, PartialEq)]
pub enum Selection {
    None,
    /// A piece's index, and perhaps that of one of its points.
    Piece(usize, Option<usize>),
    Region(Region),
}

impl Kind {
    /// Whether points can be added to it and taken away.
    pub fn has_many_points(self) -> bool {
        matches!(self.placing(), Placing::List(..))
    }

    pub fn fewest_points(self) -> usize {
        match self.placing() {
            Placing::Points(keys) => keys.len(),
            Placing::List(_, fewest) => fewest,
        }
    }
}

/// The lines between the points of a path or an outline. A polygon's come back to the first.
pub fn legs(piece: &Piece) -> impl Iterator<Item = [Point; 2]> + '_ {
    let count = match piece.kind {
        kind if kind.is_closed() => piece.points.len(),
        kind if kind.has_many_points() => piece.points.len() - 1,
        _ => 0,
    };
    sides(&piece.points).take(count)
}

fn is_under(piece: &Piece, at: Point, reach: f64) -> bool {
    if !piece.bounds().padded(reach).contains(at) {
        return false;
    }
    let is_on = |line: &[Point]| {
        line.windows(2)
            .any(|leg| distance_to_segment([leg[0], leg[1]], at) < reach)
    };
    let outline = piece.outline();
    match piece.kind {
        // Most of what it can reach is empty air.
        Kind::Pendulum => {
            let joints = handles_of(piece.kind)
                .iter()
                .map(|handle| handle.position(piece));
            is_on(&outline.into_iter().chain(joints).collect::<Vec<_>>())
        }
        kind if kind.is_closed() => is_on(&outline) || encloses(&outline, at),
        kind if kind.has_many_points() => {
            let body = piece.extent().padded(reach);
            is_on(&outline)
                || piece
                    .points
                    .iter()
                    .any(|point| body.contains(at - point.coords))
        }
        _ => true,
    }
}

/// The smallest piece that is within `reach` of `at`.
pub fn piece_at(blueprint: &Blueprint, at: Point, reach: f64) -> Option<usize> {
    let area = |index: &usize| blueprint.pieces[*index].bounds().size().product();
    (0..blueprint.pieces.len())
        .filter(|index| is_under(&blueprint.pieces[*index], at, reach))
        .min_by(|a, b| area(a).total_cmp(&area(b)))
}

/// In cells, over the goal's own.
const POLE_HEIGHT: i32 = 4;

/// The cell of the star, flag, start or marker that is drawn at `at`.
pub fn thing_at(blueprint: &Blueprint, at: Point) -> Option<Cell> {
    let (x, y) = cell_at(at);
    let tiles = &blueprint.tiles;
    match tiles.get((x, y)) {
        Tile::Star | Tile::Start | Tile::Goal | Tile::Checkpoint | Tile::Marker(_) => {
            return Some((x, y));
        }
        Tile::Empty if tiles.get((x, y - 1)) == Tile::Checkpoint => return Some((x, y - 1)),
        Tile::Empty => {}
        _ => return None,
    }
    // The goal's pole rises through the empty cells over it, and its cloth flies to the right.
    let foot_of_pole = |x: i32| {
        let foot = (y - POLE_HEIGHT..y).rfind(|below| tiles.get((x, *below)) != Tile::Empty)?;
        (tiles.get((x, foot)) == Tile::Goal).then_some((x, foot))
    };
    let is_at_top =
        |&(x, foot): &Cell| y - foot == POLE_HEIGHT || tiles.get((x, y + 1)) != Tile::Empty;
    foot_of_pole(x).or_else(|| foot_of_pole(x - 1).filter(is_at_top))
}

/// A dashed box with a wash of `colour` in it.
pub fn draw_frame(painter: &mut Painter, area: Bounds, colour: Colour) {
    let dash = 6.0 / painter.scale();
    let pen = painter.inks().line.pen(dash / 4.0);
    painter.wash(area, colour.faded(0.2));
    for side in sides(&area.corners()) {
        painter.dashed(side, dash, pen);
    }
}

/// A point that can be dragged.
pub fn draw_knob(painter: &mut Painter, at: Point, radius: f64, fill: Colour) {
    let pen = painter.inks().compare.pen(radius * 0.35);
    painter.outlined_circle(at, radius, fill, pen);
}

impl Selection {
    /// `reach` is how near a handle a click has to be.
    pub fn draw(self, painter: &mut Painter, blueprint: &Blueprint, reach: f64) {
        let (piece, chosen) = match self {
            Self::None => return,
            Self::Region(region) => return draw_frame(painter, region.bounds(), YELLOW),
            Self::Piece(index, point) => (&blueprint.pieces[index], point),
        };
        let radius = reach * 0.55;
        if !piece.kind.has_many_points() && piece.kind != Kind::Pendulum {
            draw_frame(painter, piece.bounds().padded(0.1), YELLOW);
        }
        for [from, to] in legs(piece) {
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
