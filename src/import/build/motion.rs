//! Where a moving thing goes, as far as its map says. Lengths here are in the map's pixels.

use std::ops::RangeInclusive;

use super::scaled_map::ScaledMap;
use crate::geometry::{Bounds, Point, Vector, heading, point, vector};
use crate::import::drawing::Part;
use crate::import::role::Measure::{self, *};
use crate::import::shape::{Shape, bounds_of};

/// In tiles a second. A speed outside these is in some other unit than pixels a second.
const LIKELY_SPEEDS: RangeInclusive<f64> = 0.2..=30.0;
/// Of the game that the map was made for.
const FRAMES_A_SECOND: f64 = 60.0;
/// In tiles: how far a thing goes when its map does not say.
const USUAL_DISTANCE: f64 = 3.0;
/// In tiles. A box that is thinner and longer than these is a path, and not the thing itself.
const PATH_THICKNESS: f64 = 0.4;
const PATH_LENGTH: f64 = 3.5;
const DEGREES_BETWEEN_STOPS: usize = 30;
/// In pixels. A move that is less than this out of line is straight across or up.
const STRAIGHT_TOLERANCE: f64 = 0.5;

#[derive(Default)]
pub struct Motion {
    /// Where its middle goes.
    pub stops: Vec<Point>,
    pub loops: bool,
    pub size: Vector,
    /// In pixels a second.
    pub speed: Option<f64>,
    /// What had to be guessed of its path.
    pub guess: Option<&'static str>,
    /// The properties that went into it.
    pub measures: Vec<Measure>,
}

/// A thing that is to move.
pub struct Mover<'a> {
    map: &'a ScaledMap<'a>,
    part: &'a Part,
    shapes: &'a [Shape],
    middle: Point,
    size: Vector,
    /// The size of one that is drawn with none, or as its path.
    usual_size: Vector,
}

/// A length that is less than a tile's pixels would be too short to matter, so it is in tiles.
pub fn length_in_pixels(length: f64, tile: f64) -> f64 {
    if length.abs() < tile {
        length * tile
    } else {
        length
    }
}

impl<'a> Mover<'a> {
    pub fn new(
        map: &'a ScaledMap,
        part: &'a Part,
        shapes: &'a [Shape],
        usual_tiles: Vector,
    ) -> Self {
        let bounds = bounds_of(shapes);
        let usual_size = usual_tiles.component_mul(&map.scale);
        let size = if bounds.size().amin() > 0.0 {
            bounds.size()
        } else {
            usual_size
        };
        Self {
            map,
            part,
            shapes,
            middle: bounds.centre(),
            size,
            usual_size,
        }
    }

    pub fn motion(&self) -> Motion {
        let mut motion = self
            .along_path()
            .or_else(|| self.along_own_line())
            .or_else(|| self.between_boundaries())
            .or_else(|| self.by_distance())
            .or_else(|| self.along_thin_box())
            .or_else(|| self.in_a_circle())
            .unwrap_or_else(|| self.to_the_right());
        // The speed round a circle has been worked out already.
        let round_circle = motion.speed.take();
        for measure in [Speed, ChangeX, ChangeY] {
            let Some(number) = self.number(measure) else {
                continue;
            };
            let speed = match measure {
                Speed => round_circle.unwrap_or(number.abs()),
                _ => number.abs() * FRAMES_A_SECOND,
            };
            if LIKELY_SPEEDS.contains(&(speed / self.map.scale.x)) {
                motion.speed = Some(speed);
                motion.measures.push(measure);
                break;
            }
        }
        motion
    }

    fn number(&self, measure: Measure) -> Option<f64> {
        self.map.drawing.measures.number(self.part, measure)
    }

    fn guessed(
        &self,
        stops: impl Into<Vec<Point>>,
        guess: &'static str,
        measures: &[Measure],
    ) -> Motion {
        Motion {
            stops: stops.into(),
            size: self.size,
            guess: Some(guess),
            measures: measures.into(),
            ..Motion::default()
        }
    }

    fn along_path(&self) -> Option<Motion> {
        let path = self.part.path.as_deref()?;
        let stops = match path {
            Shape::Line(points) | Shape::Polygon(points) => points.clone(),
            target => vec![
                self.middle,
                self.middle + way_to(bounds_of(self.shapes), target.bounds().centre()),
            ],
        };
        Some(Motion {
            stops,
            loops: matches!(path, Shape::Polygon(_)),
            size: self.size,
            measures: vec![Path],
            ..Motion::default()
        })
    }

    fn along_own_line(&self) -> Option<Motion> {
        let [Shape::Line(points)] = self.shapes else {
            return None;
        };
        let mut motion = self.guessed(&points[..], "its line is guessed to be its path", &[]);
        motion.size = self.usual_size;
        Some(motion)
    }

    /// As the Arcade library has them, with y up from the map's bottom.
    fn between_boundaries(&self) -> Option<Motion> {
        let guess = "its boundaries are guessed to be in the map's pixels";
        let half = self.size / 2.0;
        let change = |measure| self.number(measure).unwrap_or(0.0).abs();
        let upright = self.number(BoundaryBottom).zip(self.number(BoundaryTop));
        if let Some(left) = self.number(BoundaryLeft)
            && let Some(right) = self.number(BoundaryRight)
            && (upright.is_none() || change(ChangeX) >= change(ChangeY))
        {
            let stops = [left + half.x, right - half.x].map(|x| point(x, self.middle.y));
            return Some(self.guessed(stops, guess, &[BoundaryLeft, BoundaryRight]));
        }
        let (bottom, top) = upright?;
        let map_bottom = self
            .map
            .drawing
            .frame
            .map_or(self.map.origin.y, |frame| frame.max.y);
        let stops = [bottom + half.y, top - half.y].map(|y| point(self.middle.x, map_bottom - y));
        Some(self.guessed(stops, guess, &[BoundaryBottom, BoundaryTop]))
    }

    fn by_distance(&self) -> Option<Motion> {
        let direction = self.map.drawing.measures.direction(self.part);
        let along = |axis| self.number(axis).unwrap_or(0.0);
        let (shift, measures): (_, &[_]) = match (self.number(Distance), direction) {
            (Some(distance), Some(direction)) => (direction * distance, &[Distance, Direction]),
            (Some(distance), None) => (vector(distance, 0.0), &[Distance]),
            (None, _) => (
                vector(along(DistanceX), along(DistanceY)),
                &[DistanceX, DistanceY],
            ),
        };
        let shift = shift.zip_map(&self.map.scale, length_in_pixels);
        if shift == Vector::zeros() {
            return None;
        }
        let guess = "a distance is guessed to be pixels, or tiles if under a tile, and to the right if it has no direction";
        Some(self.guessed([self.middle, self.middle + shift], guess, measures))
    }

    fn along_thin_box(&self) -> Option<Motion> {
        let [Shape::Box(bounds)] = self.shapes else {
            return None;
        };
        let in_tiles = bounds.size().component_div(&self.map.scale);
        let long = bounds.size().imax();
        if in_tiles.amin() >= PATH_THICKNESS || in_tiles[long] <= PATH_LENGTH {
            return None;
        }
        let reach = Vector::ith(long, (bounds.size() - self.usual_size)[long] / 2.0);
        let stops = [self.middle - reach, self.middle + reach];
        let mut motion = self.guessed(stops, "its thin box is guessed to be its path", &[]);
        motion.size = self.usual_size;
        Some(motion)
    }

    /// Its speed is then given in degrees a second.
    fn in_a_circle(&self) -> Option<Motion> {
        let radius = self.number(Radius).filter(|radius| *radius > 0.0)?;
        let stop = |degrees| self.middle + heading(f64::from(degrees).to_radians()) * radius;
        let stops: Vec<_> = (0..360).step_by(DEGREES_BETWEEN_STOPS).map(stop).collect();
        let mut motion = self.guessed(stops, "it is guessed to circle at its radius", &[Radius]);
        motion.loops = true;
        motion.speed = self
            .number(Speed)
            .map(|degrees| degrees.abs().to_radians() * radius);
        Some(motion)
    }

    fn to_the_right(&self) -> Motion {
        let end = self.middle + vector(USUAL_DISTANCE * self.map.scale.x, 0.0);
        let guess = "the map gives no path, so 3 tiles to the right is a guess";
        self.guessed([self.middle, end], guess, &[])
    }
}

/// Engines differ on which of a thing's points goes to the target, so it is one that then goes
/// straight across or up, or else its middle.
fn way_to(thing: Bounds, target: Point) -> Vector {
    let anchors = [thing.centre(), thing.min, point(thing.min.x, thing.max.y)];
    let ways = anchors.map(|anchor| target - anchor);
    let straight = ways.into_iter().find(|way| way.amin() < STRAIGHT_TOLERANCE);
    straight.unwrap_or(ways[0])
}
