//! Points, vectors and boxes. Lengths are in tiles, and y points up.

pub type Point = nalgebra::Point2<f64>;
pub type Vector = nalgebra::Vector2<f64>;

pub const fn point(x: f64, y: f64) -> Point {
    Point::new(x, y)
}

pub const fn vector(x: f64, y: f64) -> Vector {
    Vector::new(x, y)
}

/// The unit vector `angle` radians anticlockwise from the x axis.
pub fn heading(angle: f64) -> Vector {
    let (sin, cos) = libm::sincos(angle);
    vector(cos, sin)
}

/// Moves `value` towards `target` by at most `step`.
pub fn approach(value: f64, target: f64, step: f64) -> f64 {
    if (target - value).abs() <= step {
        target
    } else {
        value + step.copysign(target - value)
    }
}

/// How far along the segment its nearest point to `to` lies, from 0 to 1.
fn nearest_share([a, b]: [Point; 2], to: Point) -> f64 {
    let length_squared = (b - a).norm_squared();
    if length_squared == 0.0 {
        return 0.0;
    }
    ((to - a).dot(&(b - a)) / length_squared).clamp(0.0, 1.0)
}

pub fn distance_to_segment([a, b]: [Point; 2], to: Point) -> f64 {
    (a.lerp(&b, nearest_share([a, b], to)) - to).norm()
}

/// The sides of a closed outline, the last one leading back to the first point.
pub fn sides(outline: &[Point]) -> impl Iterator<Item = [Point; 2]> + '_ {
    (0..outline.len()).map(|i| [outline[i], outline[(i + 1) % outline.len()]])
}

/// The area by the shoelace formula. It is positive for an outline that runs anticlockwise.
pub fn signed_area(outline: &[Point]) -> f64 {
    sides(outline)
        .map(|[a, b]| (a - outline[0]).perp(&(b - outline[0])))
        .sum::<f64>()
        / 2.0
}

/// Whether `at` is inside the polygon, by the even-odd rule.
pub fn encloses(outline: &[Point], at: Point) -> bool {
    let passes_on_the_right = |[a, b]: &[Point; 2]| {
        (a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y)
    };
    sides(outline).filter(passes_on_the_right).count() % 2 == 1
}

pub fn triangulate(outline: &[Point]) -> Vec<[Point; 3]> {
    let mut corners: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(outline.iter().map(|at| [at.x, at.y]), &[], &mut corners);
    corners
        .as_chunks()
        .0
        .iter()
        .map(|triangle| triangle.map(|corner| outline[corner as usize]))
        .collect()
}

// Plain comparisons are one instruction each, where `min` and `max` also look for NaN.
fn lower(a: Point, b: Point) -> Point {
    point(
        if a.x < b.x { a.x } else { b.x },
        if a.y < b.y { a.y } else { b.y },
    )
}

fn upper(a: Point, b: Point) -> Point {
    point(
        if a.x > b.x { a.x } else { b.x },
        if a.y > b.y { a.y } else { b.y },
    )
}

/// An axis-aligned bounding box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub const EVERYWHERE: Self = Self {
        min: point(f64::MIN, f64::MIN),
        max: point(f64::MAX, f64::MAX),
    };

    pub fn between(a: Point, b: Point) -> Self {
        Self {
            min: lower(a, b),
            max: upper(a, b),
        }
    }

    pub fn around(centre: Point, half: Vector) -> Self {
        Self {
            min: centre - half,
            max: centre + half,
        }
    }

    /// The smallest box that holds the points. With none, it overlaps nothing.
    pub fn of(points: impl IntoIterator<Item = Point>) -> Self {
        let nothing = Self {
            min: point(f64::MAX, f64::MAX),
            max: point(f64::MIN, f64::MIN),
        };
        points.into_iter().fold(nothing, |bounds, at| Self {
            min: lower(at, bounds.min),
            max: upper(at, bounds.max),
        })
    }

    pub fn grown(self, by: Vector) -> Self {
        Self {
            min: self.min - by,
            max: self.max + by,
        }
    }

    pub fn padded(self, by: f64) -> Self {
        self.grown(vector(by, by))
    }

    pub fn size(&self) -> Vector {
        self.max - self.min
    }

    pub fn centre(&self) -> Point {
        self.min + self.size() / 2.0
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// The part of it that lies in `other`, if any does.
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        self.overlaps(other).then(|| Self {
            min: upper(self.min, other.min),
            max: lower(self.max, other.max),
        })
    }

    pub fn contains(&self, at: Point) -> bool {
        self.overlaps(&Self { min: at, max: at })
    }

    /// Clips the move from `from` by `motion` to the box, by the slab method. Returns the shares of
    /// the move, from 0 to 1, at which it enters and leaves.
    pub fn clip_segment(&self, from: Point, motion: Vector) -> Option<(f64, f64)> {
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            let near = self.min[axis] - from[axis];
            let far = self.max[axis] - from[axis];
            if motion[axis] != 0.0 {
                let (near, far) = (near / motion[axis], far / motion[axis]);
                enter = enter.max(near.min(far));
                leave = leave.min(near.max(far));
            } else if near > 0.0 || far < 0.0 {
                return None;
            }
        }
        (enter <= leave).then_some((enter, leave))
    }

    /// Anticlockwise from the bottom left.
    pub fn corners(&self) -> [Point; 4] {
        [
            self.min,
            point(self.max.x, self.min.y),
            self.max,
            point(self.min.x, self.max.y),
        ]
    }
}
