//! Geometry that shares no code with the game's: is the body in something, or has it gone through?

use super::scenario::Point;

const RADII: Point = [0.35, 0.45];
/// The spacing of the grid on which a way round an obstacle is looked for.
const GRID: f64 = 0.04;

pub fn centre([x, y]: Point) -> Point {
    [x, y + RADII[1]]
}

fn sides(polygon: &[Point]) -> impl Iterator<Item = (Point, Point)> + '_ {
    polygon
        .iter()
        .copied()
        .zip(polygon.iter().copied().cycle().skip(1))
}

fn cross(origin: Point, a: Point, b: Point) -> f64 {
    (a[0] - origin[0]) * (b[1] - origin[1]) - (a[1] - origin[1]) * (b[0] - origin[0])
}

/// The distance from `at` to the polygon in the body's radii, and 0 inside it. Below 1 is overlap.
pub fn clearance(polygon: &[Point], at: Point) -> f64 {
    let (mut winding, mut nearest) = (0, f64::MAX);
    for (a, b) in sides(polygon) {
        let [a, b] = [a, b].map(|end| [(end[0] - at[0]) / RADII[0], (end[1] - at[1]) / RADII[1]]);
        if (a[1] <= 0.0) != (b[1] <= 0.0) && (cross([0.0; 2], a, b) > 0.0) == (b[1] > a[1]) {
            winding += if b[1] > a[1] { 1 } else { -1 };
        }
        let along = [b[0] - a[0], b[1] - a[1]];
        let share = (-(a[0] * along[0] + a[1] * along[1])
            / (along[0] * along[0] + along[1] * along[1]))
            .clamp(0.0, 1.0);
        nearest =
            nearest.min((a[0] + along[0] * share).powi(2) + (a[1] + along[1] * share).powi(2));
    }
    if winding == 0 { nearest.sqrt() } else { 0.0 }
}

/// The polygons that come within `margin` of the box between two points.
pub fn near(
    solids: &[Vec<Point>],
    from: Point,
    to: Point,
    margin: Point,
) -> impl Iterator<Item = &[Point]> + Clone {
    let reaches = move |polygon: &[Point], axis: usize| {
        polygon
            .iter()
            .any(|at| at[axis] >= from[axis].min(to[axis]) - margin[axis])
            && polygon
                .iter()
                .any(|at| at[axis] <= from[axis].max(to[axis]) + margin[axis])
    };
    solids
        .iter()
        .map(Vec::as_slice)
        .filter(move |polygon| reaches(polygon, 0) && reaches(polygon, 1))
}

pub fn least_clearance(solids: &[Vec<Point>], at: Point) -> f64 {
    near(solids, at, at, [1.0; 2])
        .map(|polygon| clearance(polygon, at))
        .fold(f64::MAX, f64::min)
}

/// Whether the centre can only have got from `from` to `to` through something.
///
/// A tick's way is not straight, so where the straight line is cut, this looks for any way that
/// the body fits and that strays no more than `stray` from the box between the two.
pub fn has_tunnelled(solids: &[Vec<Point>], from: Point, to: Point, stray: Point) -> bool {
    let is_cut = |(a, b): (Point, Point)| {
        cross(from, to, a) * cross(from, to, b) <= 0.0 && cross(a, b, from) * cross(a, b, to) < 0.0
    };
    if !near(solids, from, to, [0.0; 2]).any(|polygon| sides(polygon).any(is_cut)) {
        return false;
    }
    let nearby: Vec<_> = near(solids, from, to, stray.map(|side| side + 1.0))
        .map(<[_]>::to_vec)
        .collect();
    let place = |cell: [i32; 2]| [0, 1].map(|axis| from[axis] + f64::from(cell[axis]) * GRID);
    let is_open = |at: Point| {
        let is_within = |axis: usize| {
            (from[axis].min(to[axis]) - stray[axis]..=from[axis].max(to[axis]) + stray[axis])
                .contains(&at[axis])
        };
        // The grid cannot follow an exact fit, so it allows the body to be a little smaller.
        is_within(0) && is_within(1) && least_clearance(&nearby, at) > 0.85
    };
    let left =
        |cell: [i32; 2]| ((place(cell)[0] - to[0]).hypot(place(cell)[1] - to[1]) / GRID) as i64;
    let mut seen = std::collections::HashSet::from([[0, 0]]);
    let mut queue = std::collections::BinaryHeap::from([(-left([0, 0]), [0, 0])]);
    while let Some((nearness, [x, y])) = queue.pop() {
        if nearness >= -1 {
            return false;
        }
        let next = [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]].into_iter();
        queue.extend(
            next.filter(|&cell| seen.insert(cell) && is_open(place(cell)))
                .map(|cell| (-left(cell), cell)),
        );
    }
    true
}
