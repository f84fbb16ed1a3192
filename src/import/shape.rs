//! The outline of a thing in a map.

use crate::geometry::{Bounds, Point, Vector};

/// A side that leans by less than this is still upright, whatever rounding has done to it.
const UPRIGHT_TOLERANCE: f64 = 1e-6;

#[derive(Clone)]
pub enum Shape {
    Box(Bounds),
    Polygon(Vec<Point>),
    Line(Vec<Point>),
    Text(Bounds, String),
}

pub fn box_from_origin(size: Vector) -> Bounds {
    Bounds::between(Point::origin(), size.into())
}

pub fn bounds_of(shapes: &[Shape]) -> Bounds {
    Bounds::of(
        shapes
            .iter()
            .map(Shape::bounds)
            .flat_map(|bounds| [bounds.min, bounds.max]),
    )
}

impl Shape {
    /// The lower half of a box, with its top corner at the right if it `rises`.
    pub fn slope(bounds: Bounds, rises: bool) -> Self {
        // With y down, the first two corners are at the top.
        let [top_left, top_right, bottom_right, bottom_left] = bounds.corners();
        let top = if rises { top_right } else { top_left };
        Self::Polygon(vec![bottom_left, bottom_right, top])
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Box(bounds) | Self::Text(bounds, _) => *bounds,
            Self::Polygon(points) | Self::Line(points) => Bounds::of(points.iter().copied()),
        }
    }

    /// A box has none.
    fn points(&self) -> &[Point] {
        match self {
            Self::Polygon(points) | Self::Line(points) => points,
            _ => &[],
        }
    }

    /// What it counts as against a map's limits, where a box is 1.
    pub fn corner_count(&self) -> usize {
        self.points().len().max(1)
    }

    /// Its bounds alone would not show a NaN.
    pub fn is_finite(&self) -> bool {
        let is_finite = |vector: Vector| vector.x.is_finite() && vector.y.is_finite();
        is_finite(self.bounds().size()) && self.points().iter().all(|at| is_finite(at.coords))
    }

    pub fn is_point(&self) -> bool {
        self.bounds().size().amax() == 0.0
    }

    pub fn is_open_line(&self) -> bool {
        matches!(self, Self::Line(points) if points.len() < 4 || points.first() != points.last())
    }

    /// The shape with each point moved. A box stays one if it stays upright.
    pub fn mapped(&self, to: impl Fn(Point) -> Point) -> Self {
        let points = self.points().iter().copied().map(&to);
        match self {
            Self::Box(bounds) => {
                let corners @ [first, next, _, last] = bounds.corners().map(&to);
                if (next - first).amin() < UPRIGHT_TOLERANCE
                    && (last - first).amin() < UPRIGHT_TOLERANCE
                {
                    Self::Box(Bounds::of(corners))
                } else {
                    Self::Polygon(corners.into())
                }
            }
            Self::Polygon(_) => Self::Polygon(points.collect()),
            Self::Line(_) => Self::Line(points.collect()),
            Self::Text(bounds, text) => {
                Self::Text(Bounds::of(bounds.corners().map(&to)), text.clone())
            }
        }
    }
}

pub fn all_mapped(shapes: &[Shape], to: impl Fn(Point) -> Point) -> Vec<Shape> {
    shapes.iter().map(|shape| shape.mapped(&to)).collect()
}
