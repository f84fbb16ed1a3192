//! Finding what is drawn under the mouse.

use super::tools::handles_of;
use crate::geometry::{Point, distance_to_segment, encloses};
use crate::level::blueprint::Blueprint;
use crate::level::piece::{Kind, Piece};
use crate::level::tiles::{Cell, Tile, cell_at};

/// How many cells the goal's pole rises above the goal's own.
const POLE_HEIGHT: i32 = 4;

/// The index of the smallest piece that is within `radius` of `at`.
pub fn piece_at(blueprint: &Blueprint, at: Point, radius: f64) -> Option<usize> {
    let area = |index: &usize| blueprint.pieces[*index].bounds().size().product();
    (0..blueprint.pieces.len())
        .filter(|index| is_hit(&blueprint.pieces[*index], at, radius))
        .min_by(|a, b| area(a).total_cmp(&area(b)))
}

fn is_hit(piece: &Piece, at: Point, radius: f64) -> bool {
    if !piece.bounds().padded(radius).contains(at) {
        return false;
    }
    let is_on = |line: &[Point]| {
        line.windows(2)
            .any(|ends| distance_to_segment([ends[0], ends[1]], at) < radius)
    };
    let mut outline = piece.outline();
    match piece.kind {
        // Its bounds cover its whole swing, which is mostly empty air, so only its rods count.
        Kind::Pendulum => {
            for joint in handles_of(piece.kind) {
                outline.push(joint.position(piece));
            }
            is_on(&outline)
        }
        kind if kind.is_closed() => is_on(&outline) || encloses(&outline, at),
        kind if kind.has_many_points() => {
            let body = piece.extent().padded(radius);
            let is_in_body = |point: &Point| body.contains(at - point.coords);
            is_on(&outline) || piece.points.iter().any(is_in_body)
        }
        _ => true,
    }
}

/// The cell of the star, flag, start or marker that is drawn at `at`. A flag is taller than its
/// cell.
pub fn object_at(blueprint: &Blueprint, at: Point) -> Option<Cell> {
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
