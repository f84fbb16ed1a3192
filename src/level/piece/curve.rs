//! The curve through the points of a piece that is `smooth`.
//!
//! It is a Catmull-Rom spline with Hyman's monotone filter on each axis. So between two points it
//! stays inside their box: a hill's top is where its author put it, and level sides stay level.

use crate::geometry::{Point, Vector};

/// The straight pieces stray from the true curve by about this many tiles at most.
const TOLERANCE: f64 = 0.003;
const MOST_PIECES_A_SIDE: f64 = 32.0;

/// The corners of the straight pieces that stand for the curve, each with the index of the given
/// point that it follows. With `is_closed`, the last point leads back to the first.
pub fn through(points: &[Point], is_closed: bool) -> Vec<(Point, usize)> {
    let count = points.len();
    let side = |index: usize| points[(index + 1) % count] - points[index];
    let tangent_at = |index: usize| match index {
        0 if !is_closed => direction(side(0)),
        _ if !is_closed && index == count - 1 => direction(side(index - 1)),
        _ => tangent(side((index + count - 1) % count), side(index)),
    };
    let mut curve = Vec::new();
    for (index, &from) in points.iter().enumerate() {
        curve.push((from, index));
        if !is_closed && index == count - 1 {
            break;
        }
        let chord = side(index);
        // How far the tangents at its ends lead away from the straight side.
        let [leaving, arriving] =
            [index, (index + 1) % count].map(|end| tangent_at(end) * chord.norm() - chord);
        let bend = direction(chord).perp(&leaving).abs() + direction(chord).perp(&arriving).abs();
        let pieces = (bend / TOLERANCE / 2.0)
            .sqrt()
            .ceil()
            .min(MOST_PIECES_A_SIDE);
        // A cubic Hermite curve, written as the straight side plus a bulge.
        for piece in 1..pieces as u32 {
            let t = f64::from(piece) / pieces;
            let bulge = (leaving * (1.0 - t) - arriving * t) * t * (1.0 - t);
            curve.push((from + chord * t + bulge, index));
        }
    }
    curve
}

fn direction(side: Vector) -> Vector {
    side.try_normalize(0.0).unwrap_or_default()
}

/// The tangent at the point between two sides. It is zero along any axis on which they do not both
/// go the same way, which is what keeps a sharp corner sharp.
fn tangent(before: Vector, after: Vector) -> Vector {
    let share = after.norm() / (before.norm() + after.norm());
    direction(before).zip_map(&direction(after), |before, after| {
        if before * after <= 0.0 {
            return 0.0;
        }
        let mean = before * share + after * (1.0 - share);
        let limit = 3.0 * before.abs().min(after.abs());
        mean.clamp(-limit, limit)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Bounds, point};

    #[test]
    fn the_curve_keeps_to_the_box_of_each_side() {
        let random = &mut fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut coordinate = || f64::from(random.u8(..6));
            let points: Vec<_> = (0..6).map(|_| point(coordinate(), coordinate())).collect();
            for (at, index) in through(&points, true) {
                let side = Bounds::between(points[index], points[(index + 1) % 6]);
                assert!(side.padded(1e-9).contains(at), "{points:?}");
            }
        }
    }

    #[test]
    fn a_box_keeps_its_corners() {
        let corners = Bounds::between(point(1.0, 1.0), point(5.0, 3.0)).corners();
        assert_eq!(through(&corners, true).len(), 4);
    }
}
