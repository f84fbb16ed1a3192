//! Joining touching and overlapping shapes into outlines with no joints.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use crate::geometry::{Point, distance_to_segment, point, signed_area};

/// Shapes are joined on a grid of this many points a tile, which holds five decimals exactly.
const GRID: f64 = 1e5;
/// A corner closer than this to the line between its neighbours is only rounding to that grid, and
/// is removed.
const KINK: f64 = 3.0 / GRID;

/// The outlines of the union of `shapes`, each with the solid on its left.
pub fn join<S: AsRef<[Point]>>(shapes: impl IntoIterator<Item = S>) -> Vec<Vec<Point>> {
    let mut overlay = Overlay::<i32>::new(0);
    let mut contour = Vec::new();
    for shape in shapes {
        let snap =
            |at: &Point| IntPoint::new((at.x * GRID).round() as i32, (at.y * GRID).round() as i32);
        contour.clear();
        contour.extend(shape.as_ref().iter().map(snap));
        if signed_area(shape.as_ref()) < 0.0 {
            contour.reverse();
        }
        overlay.add_contour(&contour, ShapeType::Subject);
    }
    let unsnap = |at: &IntPoint<i32>| point(f64::from(at.x) / GRID, f64::from(at.y) / GRID);
    let joined = overlay.overlay(OverlayRule::Subject, FillRule::NonZero);
    joined
        .iter()
        .flatten()
        .map(|contour| without_kinks(contour.iter().map(unsnap)))
        .filter(|outline| outline.len() >= 3)
        .collect()
}

fn without_kinks(outline: impl Iterator<Item = Point>) -> Vec<Point> {
    let is_kink = |before, corner, after| distance_to_segment([before, after], corner) < KINK;
    let mut kept: Vec<Point> = Vec::new();
    for next in outline {
        while matches!(kept[..], [.., before, corner] if is_kink(before, corner, next)) {
            kept.pop();
        }
        kept.push(next);
    }
    // The same for the two corners where the outline closes.
    loop {
        match kept[..] {
            [first, _, .., before, last] if is_kink(before, last, first) => {
                kept.pop();
            }
            [first, second, _, .., last] if is_kink(last, first, second) => {
                kept.remove(0);
            }
            _ => return kept,
        }
    }
}
