//! Moving platforms. Where one is depends only on the time.

use super::{Foothold, Machine, Step, Timetable};
use crate::collision::{EXTENT, Edge, LEDGE_GRIP, centre_of};
use crate::geometry::{Bounds, Point, Vector, point, vector};
use crate::level::piece::{Key, Piece};
use crate::tick::DT;

pub const THICKNESS: f64 = 0.5;

pub const WIDTH: Key = Key::number("width", 3.0, (0.1, 4096.0), "Its width, in tiles.");
const SPEED: Key = Key::number("speed", 2.0, (0.01, 240.0), "Its speed, in tiles a second.");
const WAIT: Key =
    Key::number("wait", 0.0, (0.0, 600.0), "How long it stops at each point, in seconds.");
const PHASE: Key =
    Key::number("phase", 0.0, (0.0, 1.0), "How far through its round trip it starts.");
const LOOP: Key =
    Key::flag("loop", "Go from the last point to the first, instead of back along the path.");
pub const ONE_WAY: Key = Key::flag("one_way", "Let the player jump up through it.");
pub const KEYS: &[Key] = &[WIDTH, SPEED, WAIT, PHASE, LOOP, ONE_WAY];

#[derive(Clone)]
pub struct Platform {
    pub width: f64,
    pub one_way: bool,
    /// In tiles a tick; zero if it has nowhere to go.
    pub pace: f64,
    /// Its edges, about the middle of its top.
    pub edges: Vec<Edge>,
    /// The round trip, which ends where it starts.
    pub stops: Vec<Point>,
    /// The tick of the round trip on which it arrives at each stop.
    arrivals: Vec<f64>,
    wait: f64,
    head_start: f64,
}

impl Machine for Platform {
    fn new(piece: &Piece) -> Self {
        let mut stops = piece.points.clone();
        if piece.flag(&LOOP) {
            stops.push(stops[0]);
        } else {
            stops.extend(piece.points.iter().rev().skip(1));
        }
        stops.dedup_by(|a, b| (*a - *b).norm() < 1e-9);

        let (pace, wait) = (piece.number(&SPEED) * DT, piece.number(&WAIT) / DT);
        let mut arrivals = vec![0.0];
        for leg in stops.windows(2) {
            arrivals.push(arrivals[arrivals.len() - 1] + wait + (leg[1] - leg[0]).norm() / pace);
        }
        let (width, one_way) = (piece.number(&WIDTH), piece.flag(&ONE_WAY));
        let slab = Bounds { min: point(-width / 2.0, -THICKNESS), max: point(width / 2.0, 0.0) };
        Self {
            width,
            one_way,
            pace: if stops.len() > 1 { pace } else { 0.0 },
            edges: if one_way {
                vec![Edge::one_way(point(-width / 2.0, 0.0), width)]
            } else {
                Edge::around(&slab.corners())
            },
            head_start: piece.number(&PHASE) * arrivals[arrivals.len() - 1],
            stops,
            arrivals,
            wait,
        }
    }

    fn range(&self) -> Bounds {
        Bounds::of(self.stops.iter().flat_map(|&top| self.extent(top).corners()))
    }

    fn footholds(&self) -> Vec<Foothold> {
        let half = vector(self.width / 2.0, 0.0);
        let decks = self.stops.iter().map(|top| [top - half, top + half]);
        let legs = self.stops.windows(2).map(|leg| [leg[0], leg[1]]);
        decks.chain(legs).map(|ends| Foothold { ends, boost: 0.0 }).collect()
    }

    fn timetable(&self) -> Option<&dyn Timetable> {
        (self.pace > 0.0).then_some(self)
    }
}

impl Timetable for Platform {
    fn period(&self) -> Option<f64> {
        Some(self.round_trip())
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

    fn work_ahead(&self) -> u64 {
        0
    }
}

impl Platform {
    /// The length of a round trip, in ticks.
    pub fn round_trip(&self) -> f64 {
        self.arrivals[self.arrivals.len() - 1]
    }

    /// How many ticks into its round trip it is, `time` ticks after a respawn.
    pub fn trip_time(&self, time: f64) -> f64 {
        let time = time + self.head_start;
        time - (time / self.round_trip()) as i64 as f64 * self.round_trip()
    }

    /// The middle of its top face, `time` ticks after a respawn.
    pub fn top_at(&self, time: f64) -> Point {
        if self.pace == 0.0 {
            return self.stops[0];
        }
        let time = self.trip_time(time);
        let next = self
            .arrivals
            .partition_point(|&arrival| arrival <= time)
            .clamp(1, self.stops.len() - 1);
        let departure = self.arrivals[next - 1] + self.wait;
        let share = ((time - departure) / (self.arrivals[next] - departure)).clamp(0.0, 1.0);
        self.stops[next - 1] + (self.stops[next] - self.stops[next - 1]) * share
    }

    /// Its round trip is cut into stretches in which it moves about a tile. This many ticks long.
    pub fn stretch(&self) -> f64 {
        (1.0 / self.pace).clamp(4.0, 30.0).max(self.round_trip() / 2048.0)
    }

    pub fn stretch_at(&self, clock: u32) -> u32 {
        if self.pace == 0.0 { 0 } else { (self.trip_time(clock.into()) / self.stretch()) as u32 }
    }

    /// Where a body that made `step` would come down on it, from its middle, if that is at least
    /// `inset` from its ends.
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
