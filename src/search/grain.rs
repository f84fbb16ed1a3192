//! Which states count as the same.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::collision::Owner;
use crate::geometry::{Bounds, Point, Vector, distance_to_segment, vector};
use crate::level::machines::Platform;
use crate::sim::state::{Momentum, Phase};
use crate::sim::{Buttons, Simulation, State};
use crate::tick::DT;

/// How finely one pass of the search tells states apart.
#[derive(Debug)]
pub struct Grain {
    /// The side of a cell, in tiles.
    pub cell: f64,
    /// The ticks from one choice of buttons to the next.
    pub ticks: u32,
    /// Whether buttons may also change at once on a landing, at a ledge and so on.
    pub reacts: bool,
}

pub static GRAINS: [Grain; 3] = [
    Grain { cell: 1.0, ticks: 8, reacts: true },
    Grain { cell: 0.5, ticks: 5, reacts: true },
    Grain { cell: 0.3, ticks: 3, reacts: true },
];
pub static CLUMSY: [Grain; 1] = [Grain { cell: 0.5, ticks: 6, reacts: false }];

/// A machine's timing matters to a standing body this far from where it goes, in tiles...
const WAITING_DISTANCE: f64 = 6.0;
/// ...and to a flying body only this near to where it is now.
const FLYING_DISTANCE: f64 = 1.5;
/// Pendulums never repeat, so their time is told apart in this many stretches of this many ticks.
const PENDULUM_STRETCHES: (u32, u32) = (40, 12);
/// A platform's wait is told apart in stretches no longer than this many ticks.
const LONGEST_STRETCH: f64 = 30.0;

/// A state's class, and whether that changes with time alone.
#[derive(Clone, Copy, PartialEq)]
pub struct Class {
    pub key: u64,
    pub is_timed: bool,
}

/// Rounds to a whole number, more cheaply than `round`.
fn nearest(value: f64) -> i32 {
    ((value + 1_000_000.5) as i64 - 1_000_000) as i32
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

impl Grain {
    /// `apex` is the height of a jump, which says from how far below a platform can be caught.
    pub fn class_of(&self, rules: &Simulation, apex: f64, state: &State) -> Class {
        let (player, profile) = (&state.core.player, rules.profile);
        let timing = timing(rules, apex, state);
        // Near a machine, time multiplies the states, so space is not divided finely as well.
        let cell = if timing.is_some() { self.cell.max(0.5) } else { self.cell };
        let speed = |speed: f64| nearest(speed / profile.run.speed);
        let climb =
            |speed: f64, gravity: f64| nearest(speed * speed.abs() / (2.0 * gravity * cell));

        let phase = match player.phase {
            Phase::Grounded(footing) => {
                let pad = match footing.owner {
                    Owner::Spring(index) => nearest(state.core.pads.get(index).speed / 3.0),
                    _ => 0,
                };
                (0, i32::from(player.held.holds(Buttons::JUMP)), pad)
            }
            Phase::Rising(rise) => {
                let stage = nearest(player.velocity.y * DT * f64::from(self.ticks) / cell);
                (
                    1 + i32::from(rise.strength < 1.0),
                    stage,
                    climb(rise.boost, profile.jump.launch_gravity),
                )
            }
            Phase::Launched(speed) => (3, climb(speed, profile.jump.launch_gravity), 0),
            Phase::Falling(fall) => (4, nearest((fall.drop * 6.0).min(4.0)), 0),
            Phase::OnRope(grip) => {
                let class = |speed: f64| nearest(speed / (4.0 * cell));
                (5 + i32::from(grip.rope), class(grip.velocity.x), class(grip.velocity.y))
            }
        };
        let run = match (player.phase, player.momentum) {
            (Phase::OnRope(_), _) => (0, 0),
            (_, Momentum::None) => (speed(player.run), 0),
            (_, Momentum::Drift(drift)) => (speed(player.run), speed(drift * 2.0)),
            (_, Momentum::Flung) => (speed(player.run * 2.0), i32::MAX),
        };
        // Cells are offset so that floors, which lie at whole heights, are not on their borders.
        let place = (nearest(player.feet.x / cell + 0.13), nearest(player.feet.y / cell + 0.13));
        let flags = (player.coyote.is_some(), player.press.is_some());
        Class { key: hash((place, phase, run, flags, timing)), is_timed: timing.is_some() }
    }
}

/// The phase of the machines that are near enough to matter, if there are any.
fn timing(rules: &Simulation, apex: f64, state: &State) -> Option<u64> {
    let (level, feet, clock) = (rules.level, state.feet(), state.core.clock);
    let can_wait = state.core.player.is_supported();
    let area = if can_wait {
        Bounds {
            min: feet - vector(WAITING_DISTANCE, 2.0 * WAITING_DISTANCE),
            max: feet + vector(WAITING_DISTANCE, apex + 1.5),
        }
    } else {
        Bounds::around(feet, Vector::repeat(FLYING_DISTANCE))
    };

    // The two nearest are enough: each one more multiplies the states again.
    let mut nearest_two: [Option<(f64, u64)>; 2] = [None; 2];
    let mut consider = |distance: f64, phase: u64| {
        let mut entry = Some((distance, phase));
        for kept in &mut nearest_two {
            if entry.is_some_and(|entry| kept.is_none_or(|kept| entry.0 < kept.0)) {
                std::mem::swap(kept, &mut entry);
            }
        }
    };
    level.platforms.each_near(&area, |index, platform| {
        let time = f64::from(clock);
        if platform.pace > 0.0 && (can_wait || platform.slab(platform.top_at(time)).overlaps(&area))
        {
            consider(
                distance_to_path(platform, feet),
                hash((index, stretch_of_trip(platform, time, can_wait))),
            );
        }
    });
    level.pendulums.each_near(&area, |_, pendulum| {
        let (stretches, ticks) = PENDULUM_STRETCHES;
        if can_wait || area.padded(1.0).contains(pendulum.tip_at(clock)) {
            let stretches = if can_wait { stretches } else { stretches / 10 };
            consider((pendulum.pivot - feet).norm(), u64::from(clock / ticks % stretches));
        }
    });
    let [first, second] = nearest_two.map(|kept| kept.map(|(_, phase)| phase));
    first.map(|first| hash((first, second.filter(|_| can_wait))))
}

fn distance_to_path(platform: &Platform, feet: Point) -> f64 {
    let legs = platform.stops.windows(2).map(|leg| distance_to_segment([leg[0], leg[1]], feet));
    legs.fold(f64::MAX, f64::min) - platform.width / 2.0
}

/// Its round trip is cut into the stretches in which it moves about a tile.
fn stretch_of_trip(platform: &Platform, time: f64, can_wait: bool) -> u32 {
    let stretch =
        (1.0 / platform.pace).clamp(8.0, LONGEST_STRETCH) * if can_wait { 1.0 } else { 2.0 };
    (platform.trip_time(time) / stretch) as u32
}
