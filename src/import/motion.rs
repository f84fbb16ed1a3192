//! Where a moving thing goes, as far as its map says.

use super::drawing::{Part, Shape};
use crate::geometry::{Bounds, Point, Vector, heading, point, vector};

const SHIFTS: [&[&str]; 2] = [
    &["dx", "movex", "distancex", "rangex", "travelx"],
    &["dy", "movey", "distancey", "rangey", "travely"],
];
const LIMITS: [[&[&str]; 2]; 2] = [
    [&["boundaryleft"], &["boundaryright"]],
    [&["boundarybottom"], &["boundarytop"]],
];

/// In the map's pixels.
pub struct Motion {
    /// Where its middle goes.
    pub stops: Vec<Point>,
    pub loops: bool,
    pub size: Vector,
    pub speed: Option<f64>,
    /// How its path is known.
    pub basis: &'static str,
}

impl Part {
    /// The numbers that say how far it goes.
    pub fn travel(&self) -> [Option<f64>; 6] {
        let ([x, y], [[left, right], [bottom, top]]) = (SHIFTS, LIMITS);
        [x, y, left, right, bottom, top].map(|names| self.number(names))
    }

    pub fn has_motion(&self) -> bool {
        self.path.is_some() || self.travel().iter().flatten().any(|it| *it != 0.0)
    }
}

impl Motion {
    /// `usual` is the size of one that is drawn with none, and `floor` the y of the map's bottom.
    pub fn of(part: &Part, shapes: &[Shape], [tile, usual]: [Vector; 2], floor: f64) -> Self {
        let bounds = Shape::bounds_of(shapes);
        let (middle, drawn) = (bounds.centre(), bounds.size());
        let per_frame =
            [["changex"], ["changey"]].map(|it| part.number(&it).unwrap_or(0.0).abs() * 60.0);
        let speed = part
            .number(&["speed", "velocity", "movespeed"])
            .map(f64::abs)
            .or(Some(per_frame[0].max(per_frame[1])));
        let size = if drawn.amin() > 0.0 { drawn } else { usual };
        let motion = |stops, basis| Self {
            stops,
            loops: false,
            size,
            speed: speed.filter(|it| *it > 0.0),
            basis,
        };
        let shift = Vector::from(SHIFTS.map(|names| part.number(names).unwrap_or(0.0)));
        let limits = LIMITS.map(|[low, high]| part.number(low).zip(part.number(high)));
        let (long, thinness) = (drawn.imax(), drawn.component_div(&tile).amin());

        match (part.path.as_deref(), shapes, limits) {
            (Some(Shape::Line(points)), ..) => motion(points.clone(), ""),
            (Some(Shape::Polygon(points)), ..) => Self {
                loops: true,
                ..motion(points.clone(), "")
            },
            (Some(target), ..) => {
                motion(vec![middle, middle + way_to(&bounds, &target.bounds())], "")
            }
            (_, [Shape::Line(points)], _) => Self {
                size: usual,
                ..motion(points.clone(), "its line is guessed to be its path")
            },
            (_, _, [Some((left, right)), upright])
                if upright.is_none() || per_frame[0] >= per_frame[1] =>
            {
                let stops = [left + size.x / 2.0, right - size.x / 2.0].map(|x| point(x, middle.y));
                motion(
                    stops.into(),
                    "its boundaries are guessed to be in the map's pixels",
                )
            }
            (_, _, [_, Some((bottom, top))]) => {
                let stops =
                    [bottom + size.y / 2.0, top - size.y / 2.0].map(|y| point(middle.x, floor - y));
                motion(
                    stops.into(),
                    "its boundaries are guessed to be in the map's pixels",
                )
            }
            _ if shift != Vector::zeros() => motion(
                vec![middle, middle + shift],
                "its travel is guessed to be in pixels",
            ),
            (_, [Shape::Box(_)], _) if thinness < 0.4 && drawn[long] > 3.5 * tile[long] => {
                let reach = Vector::ith(long, (drawn[long] - usual[long]) / 2.0);
                Self {
                    size: usual,
                    ..motion(
                        vec![middle - reach, middle + reach],
                        "its thin box is guessed to be its path",
                    )
                }
            }
            _ => match part.number(&["radius"]).filter(|it| *it > 0.0) {
                Some(radius) => {
                    let stops = (0..12)
                        .map(|it| middle + heading(f64::from(it * 30).to_radians()) * radius);
                    let speed = speed
                        .filter(|it| *it > 0.0)
                        .map(|it| it.to_radians() * radius);
                    Self {
                        loops: true,
                        speed,
                        ..motion(stops.collect(), "it is guessed to circle at its radius")
                    }
                }
                None => motion(
                    vec![middle, middle + vector(3.0 * tile.x, 0.0)],
                    "the map gives no path, so 3 tiles to the right is a guess",
                ),
            },
        }
    }
}

/// Engines differ on which of a thing's points goes to the target, so it is one that then goes
/// straight across or up, or else its middle.
fn way_to(thing: &Bounds, target: &Bounds) -> Vector {
    let anchors = [thing.centre(), thing.min, point(thing.min.x, thing.max.y)];
    let ways = anchors.map(|anchor| target.centre() - anchor);
    ways.into_iter()
        .find(|way| way.amin() < 0.5)
        .unwrap_or(ways[0])
}
