//! Moving platforms.

use super::track::{LOOP, PHASE, SPEED, Track, WAIT};
use super::{Foothold, Machine, Step, Timetable};
use crate::collision::{EXTENT, Edge, LEDGE_GRIP, centre_of};
use crate::geometry::{Bounds, Point, Vector, point, vector};
use crate::level::piece::{Description, Key, Piece, Placing, Purpose};

pub const THICKNESS: f64 = 0.5;

pub const WIDTH: Key = Key::number("width", 3.0, (0.1, 4096.0), "Its width, in tiles.");
pub const ONE_WAY: Key = Key::flag("one_way", "Let the player jump up through it.");

pub const PIECE: Description = Description {
    name: "platform",
    placing: Placing::List("path", 1),
    keys: &[WIDTH, SPEED, WAIT, PHASE, LOOP, ONE_WAY],
    purpose: Purpose::Machine,
    extent: |piece| {
        let half_width = piece.number(&WIDTH) / 2.0;
        Bounds::between(point(-half_width, -THICKNESS), point(half_width, 0.0))
    },
};

#[derive(Clone)]
pub struct Platform {
    pub width: f64,
    pub one_way: bool,
    /// Its edges, with the middle of its top as the origin.
    pub edges: Vec<Edge>,
    /// The path of the middle of its top.
    pub track: Track,
}

impl Machine for Platform {
    fn new(piece: &Piece) -> Self {
        let width = piece.number(&WIDTH);
        let one_way = piece.flag(&ONE_WAY);
        let slab = Bounds {
            min: point(-width / 2.0, -THICKNESS),
            max: point(width / 2.0, 0.0),
        };
        Self {
            width,
            one_way,
            edges: if one_way {
                vec![Edge::one_way(point(-width / 2.0, 0.0), width)]
            } else {
                Edge::around(&slab.corners())
            },
            track: Track::new(piece),
        }
    }

    fn range(&self) -> Bounds {
        Bounds::of(
            self.track
                .stops
                .iter()
                .flat_map(|&top| self.extent(top).corners()),
        )
    }

    fn footholds(&self) -> Vec<Foothold> {
        let half = vector(self.width / 2.0, 0.0);
        let decks = self.track.stops.iter().map(|top| [top - half, top + half]);
        let legs = self.track.stops.windows(2).map(|leg| [leg[0], leg[1]]);
        decks
            .chain(legs)
            .map(|ends| Foothold { ends, boost: 0.0 })
            .collect()
    }

    fn timetable(&self) -> Option<&dyn Timetable> {
        (self.track.moves()).then_some(self)
    }
}

impl Timetable for Platform {
    fn period(&self) -> Option<f64> {
        Some(self.track.round_trip())
    }

    fn meets(&self, step: Step, _: Vector) -> bool {
        if self.one_way {
            return self.catches(step, -LEDGE_GRIP - 0.05).is_some();
        }
        let tops = [0.0, 1.0].map(|later| self.top_at(f64::from(step.clock) + later));
        let swept = Bounds::of(tops.into_iter().flat_map(|top| self.slab(top).corners()));
        let body = Bounds::between(centre_of(step.from), centre_of(step.to)).grown(EXTENT);
        swept.overlaps(&body.padded(0.03))
    }

    fn work_per_tick(&self) -> u64 {
        0
    }
}

impl Platform {
    /// The middle of its top face, `time` ticks after a respawn.
    pub fn top_at(&self, time: f64) -> Point {
        self.track.at(time)
    }

    /// If a body that made `step` would land on it at least `inset` from its ends, how far to the
    /// right of its middle that is.
    pub fn catches(&self, step: Step, inset: f64) -> Option<f64> {
        let [before, now] = [0.0, 1.0].map(|later| self.top_at(f64::from(step.clock) + later));
        let offset = step.to.x - now.x;
        let comes_down = step.from.y >= before.y - 0.01 && step.to.y <= now.y + 0.01;
        (comes_down && offset.abs() <= self.width / 2.0 - inset).then_some(offset)
    }

    pub fn slab(&self, top: Point) -> Bounds {
        Bounds::between(
            top - vector(self.width / 2.0, THICKNESS),
            top + vector(self.width / 2.0, 0.0),
        )
    }

    /// A box round its edges, lips and all.
    pub fn extent(&self, top: Point) -> Bounds {
        self.slab(top).grown(vector(2.0 * LEDGE_GRIP, 0.0))
    }
}
