//! Where a moving thing goes, as far as its map says.

use super::drawing::{Part, Shape};
use super::measures::Measures;
use super::role::Measure::{self, *};
use crate::geometry::{Bounds, Point, Vector, heading, point, vector};

/// The numbers that say how far a thing goes.
pub const TRAVEL: [Measure; 7] = [
    Distance,
    DistanceX,
    DistanceY,
    BoundaryLeft,
    BoundaryRight,
    BoundaryBottom,
    BoundaryTop,
];
/// In tiles a second. A speed outside these is in some other unit than pixels a second.
const LIKELY_SPEEDS: std::ops::RangeInclusive<f64> = 0.2..=30.0;

/// In the map's pixels.
pub struct Motion {
    /// Where its middle goes.
    pub stops: Vec<Point>,
    pub loops: bool,
    pub size: Vector,
    pub speed: Option<f64>,
    /// What had to be guessed of its path.
    pub guess: Option<&'static str>,
    /// The properties that went into it.
    pub measures: Vec<Measure>,
}

/// A thing that is to move, in the map's pixels.
pub struct Mover<'a> {
    pub part: &'a Part,
    pub measures: &'a Measures,
    pub shapes: &'a [Shape],
    pub tile: Vector,
    /// The size of one that is drawn with none.
    pub usual_size: Vector,
    /// The y of the map's bottom.
    pub bottom: f64,
}

pub fn has_motion(part: &Part, measures: &Measures) -> bool {
    let mut numbers = TRAVEL
        .iter()
        .filter_map(|measure| measures.number(part, *measure));
    part.path.is_some() || numbers.any(|number| number != 0.0)
}

/// A length that is less than a tile's pixels would be too short to matter, so it is in tiles.
pub fn length_in_pixels(length: f64, tile: f64) -> f64 {
    if length.abs() < tile {
        length * tile
    } else {
        length
    }
}

impl Mover<'_> {
    pub fn motion(&self) -> Motion {
        let ways = [
            Self::along_path,
            Self::along_own_line,
            Self::between_boundaries,
            Self::by_distance,
            Self::along_thin_box,
            Self::in_a_circle,
        ];
        let mut motion = ways.iter().find_map(|way| way(self)).unwrap_or_else(|| {
            let stops = vec![
                self.middle(),
                self.middle() + vector(3.0 * self.tile.x, 0.0),
            ];
            self.through(
                stops,
                Some("the map gives no path, so 3 tiles to the right is a guess"),
                &[],
            )
        });
        let per_frame = |measure| Some((self.number(measure)?.abs() * 60.0, measure));
        let speeds = [
            self.number(Speed)
                .map(|speed| (motion.speed.unwrap_or(speed.abs()), Speed)),
            per_frame(StepX),
            per_frame(StepY),
        ];
        let likely = speeds
            .into_iter()
            .flatten()
            .find(|(speed, _)| LIKELY_SPEEDS.contains(&(speed / self.tile.x)));
        motion.speed = likely.map(|(speed, _)| speed);
        motion.measures.extend(likely.map(|(_, measure)| measure));
        motion
    }

    fn number(&self, measure: Measure) -> Option<f64> {
        self.measures.number(self.part, measure)
    }

    fn bounds(&self) -> Bounds {
        Shape::bounds_of(self.shapes)
    }

    fn middle(&self) -> Point {
        self.bounds().centre()
    }

    fn size(&self) -> Vector {
        Some(self.bounds().size())
            .filter(|drawn| drawn.amin() > 0.0)
            .unwrap_or(self.usual_size)
    }

    fn through(
        &self,
        stops: Vec<Point>,
        guess: Option<&'static str>,
        measures: &[Measure],
    ) -> Motion {
        Motion {
            stops,
            loops: false,
            size: self.size(),
            speed: None,
            guess,
            measures: measures.into(),
        }
    }

    fn along_path(&self) -> Option<Motion> {
        let path = self.part.path.as_deref()?;
        let stops = match path {
            Shape::Line(points) | Shape::Polygon(points) => points.clone(),
            target => vec![
                self.middle(),
                self.middle() + way_to(&self.bounds(), &target.bounds()),
            ],
        };
        Some(Motion {
            loops: matches!(path, Shape::Polygon(_)),
            ..self.through(stops, None, &[Path])
        })
    }

    fn along_own_line(&self) -> Option<Motion> {
        let [Shape::Line(points)] = self.shapes else {
            return None;
        };
        let motion = self.through(
            points.clone(),
            Some("its line is guessed to be its path"),
            &[],
        );
        Some(Motion {
            size: self.usual_size,
            ..motion
        })
    }

    /// As the Arcade library has them, with y up from the map's bottom.
    fn between_boundaries(&self) -> Option<Motion> {
        let (middle, half) = (self.middle(), self.size() / 2.0);
        let step = |measure| self.number(measure).unwrap_or(0.0).abs();
        let across = self.number(BoundaryLeft).zip(self.number(BoundaryRight));
        let upright = self.number(BoundaryBottom).zip(self.number(BoundaryTop));
        let (stops, measures) = match (across, upright) {
            (Some((left, right)), _) if upright.is_none() || step(StepX) >= step(StepY) => (
                [left + half.x, right - half.x].map(|x| point(x, middle.y)),
                [BoundaryLeft, BoundaryRight],
            ),
            (_, Some((bottom, top))) => (
                [bottom + half.y, top - half.y].map(|y| point(middle.x, self.bottom - y)),
                [BoundaryBottom, BoundaryTop],
            ),
            _ => return None,
        };
        Some(self.through(
            stops.into(),
            Some("its boundaries are guessed to be in the map's pixels"),
            &measures,
        ))
    }

    fn by_distance(&self) -> Option<Motion> {
        let direction = self.measures.direction(self.part);
        let (shift, measures) = match (self.number(Distance), direction) {
            (Some(distance), Some(direction)) => (direction * distance, &[Distance, Direction][..]),
            (Some(distance), None) => (vector(distance, 0.0), &[Distance][..]),
            (None, _) => (
                Vector::from(
                    [DistanceX, DistanceY].map(|measure| self.number(measure).unwrap_or(0.0)),
                ),
                &[DistanceX, DistanceY][..],
            ),
        };
        let shift = shift.zip_map(&self.tile, length_in_pixels);
        let guess = "a distance is guessed to be pixels, or tiles if under a tile, and to the right if it has no direction";
        (shift != Vector::zeros()).then(|| {
            self.through(
                vec![self.middle(), self.middle() + shift],
                Some(guess),
                measures,
            )
        })
    }

    fn along_thin_box(&self) -> Option<Motion> {
        let [Shape::Box(bounds)] = self.shapes else {
            return None;
        };
        let in_tiles = bounds.size().component_div(&self.tile);
        let long = bounds.size().imax();
        if in_tiles.amin() >= 0.4 || in_tiles[long] <= 3.5 {
            return None;
        }
        let reach = Vector::ith(long, (bounds.size()[long] - self.usual_size[long]) / 2.0);
        let motion = self.through(
            vec![self.middle() - reach, self.middle() + reach],
            Some("its thin box is guessed to be its path"),
            &[],
        );
        Some(Motion {
            size: self.usual_size,
            ..motion
        })
    }

    /// Its speed is then in degrees a second.
    fn in_a_circle(&self) -> Option<Motion> {
        let radius = self.number(Radius).filter(|radius| *radius > 0.0)?;
        let stops =
            (0..12).map(|step| self.middle() + heading(f64::from(step * 30).to_radians()) * radius);
        Some(Motion {
            loops: true,
            speed: self
                .number(Speed)
                .map(|degrees| degrees.abs().to_radians() * radius),
            ..self.through(
                stops.collect(),
                Some("it is guessed to circle at its radius"),
                &[Radius],
            )
        })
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
