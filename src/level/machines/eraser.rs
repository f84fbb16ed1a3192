//! Erasers: deadly blocks that patrol, or chase the player across the page.

use super::track::{LOOP, PHASE, SPEED, Track, WAIT};
use super::{Foothold, Machine, Step, Timetable};
use crate::collision::{EXTENT, Sensor, centre_of};
use crate::geometry::{Bounds, Point, Vector, point, vector};
use crate::level::piece::{Description, Key, Piece, Placing, Purpose};
use crate::tick::DT;

pub const SIZE: Key = Key::pair(
    "size",
    [1.5, 1.0],
    (0.2, 4096.0),
    "Its width and height, in tiles.",
);
const LEAD: Key = Key::number(
    "lead",
    3.0,
    (0.5, 600.0),
    "After a respawn at a checkpoint in its way, how many seconds it takes to get there.",
);
const LEASH: Key = Key::number(
    "leash",
    0.0,
    (0.0, 100.0),
    "It hurries along its path to stay within so many tiles of the player. With 0 it never does.",
);

pub const PIECE: Description = Description {
    name: "eraser",
    placing: Placing::List("path", 1),
    keys: &[SIZE, SPEED, WAIT, PHASE, LOOP, LEAD, LEASH],
    purpose: Purpose::Machine,
    extent: |piece| {
        let size = piece.pair(&SIZE);
        Bounds::between(point(-size.x / 2.0, 0.0), point(size.x / 2.0, size.y))
    },
};

/// An eraser on a leash skips ahead by at most this many ticks in one tick.
const MOST_HURRY: f64 = 4.0;

/// It is swept from one turn of its path to the next, but for no less than this many tiles at a
/// time, so that a tiny path cannot make a tick endless.
const SHORTEST_SWEEP: f64 = 0.005;

/// What the erasers' places depend on, besides the clock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chase {
    /// The checkpoint that this life began at.
    pub respawned_at: Option<u16>,
    /// The ticks that those on a leash have gained since then.
    pub ticks_gained: f32,
}

#[derive(Clone)]
pub struct Eraser {
    /// The path of the middle of its underside.
    pub track: Track,
    pub size: Vector,
    /// The key `lead`, in ticks.
    lead: f64,
    pub leash: Option<f64>,
    /// The checkpoints in its way, and how far on it starts after a respawn at each, in ticks.
    restarts: Vec<(u16, f64)>,
}

impl Machine for Eraser {
    fn new(piece: &Piece) -> Self {
        Self {
            track: Track::new(piece),
            size: piece.pair(&SIZE),
            lead: piece.number(&LEAD) / DT,
            leash: Some(piece.number(&LEASH)).filter(|leash| *leash > 0.0),
            restarts: Vec::new(),
        }
    }

    fn range(&self) -> Bounds {
        Bounds::of(
            self.track
                .stops
                .iter()
                .flat_map(|&foot| self.block(foot).corners()),
        )
    }

    fn footholds(&self) -> Vec<Foothold> {
        Vec::new()
    }

    fn timetable(&self) -> Option<&dyn Timetable> {
        (self.track.moves()).then_some(self)
    }
}

impl Timetable for Eraser {
    fn period(&self) -> Option<f64> {
        Some(self.track.round_trip())
    }

    fn meets(&self, step: Step, hurt_radii: Vector) -> bool {
        self.strikes(step, hurt_radii).is_some()
    }

    fn work_per_tick(&self) -> u64 {
        0
    }
}

impl Eraser {
    /// Works out where it starts after a respawn at each checkpoint in its way: `lead` ticks before
    /// it would get there.
    pub fn plan_restarts(&mut self, checkpoints: &[Point]) {
        let restart = |(index, feet): (u16, &Point)| {
            let middle = centre_of(*feet) - vector(0.0, self.size.y / 2.0);
            let danger = Bounds::around(middle, self.size / 2.0 + EXTENT);
            Some((index, self.track.first_entry(&danger)? - self.lead))
        };
        self.restarts = (0..).zip(checkpoints).filter_map(restart).collect();
    }

    /// Whether it runs over a place where the body is put down, so that there is no time to lose.
    pub fn chases(&self, start: Point) -> bool {
        !self.restarts.is_empty()
            || (self.track.moves() && self.range().padded(0.5).contains(start))
    }

    pub fn block(&self, foot: Point) -> Bounds {
        Bounds::around(foot + vector(0.0, self.size.y / 2.0), self.size / 2.0)
    }

    /// Where it is `time` ticks after a respawn.
    pub fn block_at(&self, time: f64, chase: Chase) -> Bounds {
        self.block(self.track.at((time + self.head_start(chase)).max(0.0)))
    }

    /// The ticks to add to the clock to get its time along its track. While the sum is negative, it
    /// waits where it starts.
    fn head_start(&self, chase: Chase) -> f64 {
        let restart = chase.respawned_at.and_then(|checkpoint| {
            let found = self
                .restarts
                .binary_search_by_key(&checkpoint, |&(checkpoint, _)| checkpoint);
            let (_, ticks) = self.restarts[found.ok()?];
            Some(ticks)
        });
        let ticks_gained = if self.leash.is_some() {
            chase.ticks_gained.into()
        } else {
            0.0
        };
        restart.unwrap_or(0.0) + ticks_gained
    }

    /// How many ticks it should skip ahead to get within its leash of a body whose centre is `at`
    /// that point. It is 0 if it is within it already, or is not moving towards the body.
    pub fn hurry(&self, time: f64, chase: Chase, at: Point) -> f64 {
        let gap_at = |time: f64| {
            let block = self.block_at(time, chase);
            (at - at.sup(&block.min).inf(&block.max)).norm()
        };
        let slack = gap_at(time) - self.leash.unwrap_or(f64::INFINITY);
        let is_closing_in = slack > 0.0 && gap_at(time + 1.0) < gap_at(time);
        if is_closing_in {
            (slack / self.track.tiles_per_tick).min(MOST_HURRY)
        } else {
            0.0
        }
    }

    /// The share of `step` after which it touches the body. Each straight part of its motion is one
    /// sweep of the body relative to the block.
    pub fn strikes(&self, step: Step, radii: Vector) -> Option<f64> {
        let start = f64::from(step.clock) + self.head_start(step.chase);
        let block_after = |share: f64| self.block(self.track.at((start + share).max(0.0)));
        let mut block = block_after(0.0);
        let reach = Bounds::between(step.from, step.to).padded(1.0 + self.track.tiles_per_tick);
        if !reach.overlaps(&block) {
            return None;
        }
        let mut from_share = 0.0;
        while from_share < 1.0 {
            let time = start + from_share;
            let straight = if time < 0.0 {
                -time
            } else {
                self.track.ticks_to_next_turn(time)
            };
            let to_share =
                (from_share + straight.max(SHORTEST_SWEEP / self.track.tiles_per_tick)).min(1.0);
            let next_block = block_after(to_share);
            let sensor = Sensor {
                centre: centre_of(step.from.lerp(&step.to, from_share)),
                motion: (step.to - step.from) * (to_share - from_share)
                    - (next_block.min - block.min),
                radii,
            };
            if let Some(share) = sensor.touches_box(&block) {
                return Some(from_share + share * (to_share - from_share));
            }
            block = next_block;
            from_share = to_share;
        }
        None
    }
}
