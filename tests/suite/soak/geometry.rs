//! Plane geometry that shares no code with the game's.

pub type Point = [f64; 2];

/// The body's half width and half height.
pub const RADII: Point = [0.35, 0.45];

/// The cosine of 50°. A normal that points up by more than this is of ground.
pub const GROUND_NORMAL: f64 = 0.6428;
/// The game joins shapes on a grid, which turns a short side by up to this much.
pub const NORMAL_ERROR: f64 = 0.005;

pub fn centre([x, y]: Point) -> Point {
    [x, y + RADII[1] * 1.001]
}

pub fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

pub fn lerp(a: Point, b: Point, share: f64) -> Point {
    [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * share)
}

pub fn length([x, y]: Point) -> f64 {
    (x * x + y * y).sqrt()
}

/// In this space the body is a circle of radius 1.
fn round(at: Point) -> Point {
    [at[0] / RADII[0], at[1] / RADII[1]]
}

fn cross(origin: Point, a: Point, b: Point) -> f64 {
    let [a, b] = [minus(a, origin), minus(b, origin)];
    a[0] * b[1] - a[1] * b[0]
}

/// The point of a segment that is nearest to `at`, in round space.
fn nearest_on([a, b]: [Point; 2], at: Point) -> Point {
    let [along, to] = [round(minus(b, a)), round(minus(at, a))];
    let share = (to[0] * along[0] + to[1] * along[1]) / (along[0].powi(2) + along[1].powi(2));
    lerp(a, b, if share > 0.0 { share.min(1.0) } else { 0.0 })
}

/// The distance from a point to a segment, in the body's radii.
pub fn distance_to(segment: [Point; 2], at: Point) -> f64 {
    length(round(minus(at, nearest_on(segment, at))))
}

fn distance_between([a, b]: [Point; 2], [c, d]: [Point; 2]) -> f64 {
    if cross(a, b, c) * cross(a, b, d) < 0.0 && cross(c, d, a) * cross(c, d, b) < 0.0 {
        return 0.0;
    }
    let from_first = distance_to([c, d], a).min(distance_to([c, d], b));
    from_first
        .min(distance_to([a, b], c))
        .min(distance_to([a, b], d))
}

#[derive(Clone, Debug)]
pub struct Polygon {
    pub corners: Vec<Point>,
    min: Point,
    max: Point,
}

impl Polygon {
    pub fn new(corners: Vec<Point>) -> Self {
        let along = |axis: usize| corners.iter().map(move |corner| corner[axis]);
        Self {
            min: [0, 1].map(|axis| along(axis).fold(f64::MAX, f64::min)),
            max: [0, 1].map(|axis| along(axis).fold(f64::MIN, f64::max)),
            corners,
        }
    }

    pub fn rectangle([left, bottom]: Point, [right, top]: Point) -> Self {
        Self::new(vec![
            [left, bottom],
            [right, bottom],
            [right, top],
            [left, top],
        ])
    }

    fn sides(&self) -> impl Iterator<Item = [Point; 2]> {
        let next = self.corners.iter().cycle().skip(1);
        self.corners.iter().zip(next).map(|(&from, &to)| [from, to])
    }

    /// Whether its box comes within a tile of the box between two points.
    pub fn is_near(&self, [from, to]: [Point; 2]) -> bool {
        (0..2).all(|axis| {
            self.max[axis] >= from[axis].min(to[axis]) - 1.0
                && self.min[axis] <= from[axis].max(to[axis]) + 1.0
        })
    }

    pub fn encloses(&self, at: Point) -> bool {
        let is_to_the_right = |&[a, b]: &[Point; 2]| {
            (a[1] > at[1]) != (b[1] > at[1]) && (cross(at, a, b) > 0.0) == (b[1] > a[1])
        };
        self.sides().filter(is_to_the_right).count() % 2 == 1
    }

    /// How near a centre that moves along `leg` comes, in the body's radii. Below 1 is overlap.
    pub fn clearance_along(&self, leg: [Point; 2]) -> f64 {
        if !self.is_near(leg) {
            return f64::MAX;
        }
        if self.encloses(leg[0]) {
            return 0.0;
        }
        self.sides()
            .map(|side| distance_between(side, leg))
            .fold(f64::MAX, f64::min)
    }

    pub fn clearance(&self, centre: Point) -> f64 {
        self.clearance_along([centre; 2])
    }

    /// For each side too steep to be ground that a body centred there touches, if only at its end:
    /// a point just outside that side, beside the touch. The corners must run anticlockwise.
    pub fn steep_sides_touched(&self, centre: Point) -> impl Iterator<Item = Point> {
        let sides = self.is_near([centre; 2]).then(|| self.sides());
        sides.into_iter().flatten().filter_map(move |[from, to]| {
            let along = minus(to, from);
            let normal = [along[1], -along[0]].map(|part| part / length(along));
            let is_touched = distance_to([from, to], centre) < 1.002;
            let touch = nearest_on([from, to], centre);
            let middle = lerp(from, to, 0.5);
            let beside = lerp(
                touch,
                middle,
                (0.002 / length(minus(middle, touch))).min(1.0),
            );
            let outside = [0, 1].map(|axis| beside[axis] + normal[axis] * 1e-4);
            (is_touched && normal[1] < GROUND_NORMAL + NORMAL_ERROR).then_some(outside)
        })
    }

    /// The unit normal of each side or corner that a body centred there is touching.
    pub fn contact_normals(&self, centre: Point) -> impl Iterator<Item = Point> {
        let sides = self.is_near([centre; 2]).then(|| self.sides());
        sides.into_iter().flatten().filter_map(move |side| {
            let away = round(minus(centre, nearest_on(side, centre)));
            let normal = round(away);
            (length(away) < 1.002).then(|| normal.map(|part| part / length(normal)))
        })
    }
}
