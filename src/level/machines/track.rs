//! The round trip of a platform or an eraser. Where it is depends only on the time.

use crate::geometry::{Bounds, Point};
use crate::level::piece::{Key, Piece};
use crate::tick::DT;

pub const SPEED: Key = Key::number("speed", 2.0, (0.01, 240.0), "Its speed, in tiles a second.");
pub const WAIT: Key = Key::number(
    "wait",
    0.0,
    (0.0, 600.0),
    "How long it stops at each point, in seconds.",
);
pub const PHASE: Key = Key::number(
    "phase",
    0.0,
    (0.0, 1.0),
    "How far through its round trip it starts.",
);
pub const LOOP: Key = Key::flag(
    "loop",
    "Go from the last point to the first, instead of back along the path.",
);

#[derive(Clone)]
pub struct Track {
    /// Zero if it has nowhere to go.
    pub tiles_per_tick: f64,
    /// The round trip, which ends where it starts.
    pub stops: Vec<Point>,
    /// The tick of the round trip on which it arrives at each stop.
    arrivals: Vec<f64>,
    /// The ticks that it waits at each stop.
    wait: f64,
    /// How many ticks into its round trip it starts.
    head_start: f64,
}

impl Track {
    pub fn moves(&self) -> bool {
        self.tiles_per_tick > 0.0
    }

    pub fn new(piece: &Piece) -> Self {
        let mut stops = piece.points.clone();
        if piece.flag(&LOOP) {
            stops.push(stops[0]);
        } else {
            stops.extend(piece.points.iter().rev().skip(1));
        }
        stops.dedup_by(|a, b| (*a - *b).norm() < 1e-9);

        let tiles_per_tick = piece.number(&SPEED) * DT;
        let wait = piece.number(&WAIT) / DT;
        let mut arrivals = vec![0.0];
        for leg in stops.windows(2) {
            arrivals.push(
                arrivals[arrivals.len() - 1] + wait + (leg[1] - leg[0]).norm() / tiles_per_tick,
            );
        }
        Self {
            tiles_per_tick: if stops.len() > 1 { tiles_per_tick } else { 0.0 },
            head_start: piece.number(&PHASE) * arrivals[arrivals.len() - 1],
            stops,
            arrivals,
            wait,
        }
    }

    /// The length of a round trip, in ticks.
    pub fn round_trip(&self) -> f64 {
        self.arrivals[self.arrivals.len() - 1]
    }

    /// How many ticks into its round trip it is at `time`.
    pub fn trip_time(&self, time: f64) -> f64 {
        let time = time + self.head_start;
        time - (time / self.round_trip()) as i64 as f64 * self.round_trip()
    }

    /// Where it is `time` ticks after it sets out.
    pub fn at(&self, time: f64) -> Point {
        if !self.moves() {
            return self.stops[0];
        }
        let time = self.trip_time(time);
        let next = self.next_stop(time);
        let departure = self.arrivals[next - 1] + self.wait;
        let share = ((time - departure) / (self.arrivals[next] - departure)).clamp(0.0, 1.0);
        self.stops[next - 1] + (self.stops[next] - self.stops[next - 1]) * share
    }

    /// The ticks from `time` until it next stops, sets off or turns. Till then it goes straight.
    pub fn ticks_to_next_turn(&self, time: f64) -> f64 {
        if !self.moves() {
            return f64::INFINITY;
        }
        let time = self.trip_time(time);
        let next = self.next_stop(time);
        let departure = self.arrivals[next - 1] + self.wait;
        if time < departure {
            departure - time
        } else {
            self.arrivals[next] - time
        }
    }

    fn next_stop(&self, trip_time: f64) -> usize {
        let reached = self
            .arrivals
            .partition_point(|&arrival| arrival <= trip_time);
        reached.clamp(1, self.stops.len() - 1)
    }

    /// Its path, without the way back if that is the same.
    pub fn legs(&self) -> impl Iterator<Item = [Point; 2]> {
        let is_shuttle = self.stops.iter().eq(self.stops.iter().rev());
        let count = if is_shuttle {
            self.stops.len() / 2
        } else {
            usize::MAX
        };
        self.stops
            .windows(2)
            .take(count)
            .map(|leg| [leg[0], leg[1]])
    }

    /// The first time at which it comes into `area`.
    pub fn first_entry(&self, area: &Bounds) -> Option<f64> {
        let entry = |(leg, arrival): (&[Point], &f64)| {
            let (share, _) = area.clip_segment(leg[0], leg[1] - leg[0])?;
            let time = arrival + self.wait + share * (leg[1] - leg[0]).norm() / self.tiles_per_tick;
            (!area.contains(leg[0])).then(|| (time - self.head_start).rem_euclid(self.round_trip()))
        };
        self.stops
            .windows(2)
            .zip(&self.arrivals)
            .filter_map(entry)
            .min_by(f64::total_cmp)
    }

    /// Which stretch of its round trip it is in. The search treats all times within a stretch as
    /// alike. A stretch is about a tile of travel, but from 4 to 30 ticks, and longer still if there
    /// would otherwise be over 2048 of them.
    pub fn stretch_at(&self, clock: u32) -> u32 {
        if !self.moves() {
            return 0;
        }
        let ticks = (1.0 / self.tiles_per_tick)
            .clamp(4.0, 30.0)
            .max(self.round_trip() / 2048.0);
        (self.trip_time(clock.into()) / ticks) as u32
    }
}
