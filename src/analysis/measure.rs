//! A profile's numbers, found by jumping in small test levels.

use std::cell::Cell;

use serde::Serialize;

use super::flight::{Press, flight};
use crate::file::{Error, six_decimals};
use crate::geometry::{Bounds, Point, point};
use crate::level::Level;
use crate::level::blueprint::Blueprint;
use crate::level::piece::{Kind, Piece};
use crate::level::tiles::{LONGEST_SIDE, Tiles};
use crate::profile::Profile;
use crate::sim::{Buttons, Simulation, State};
use crate::tick::TICK_RATE;

/// Anything that takes longer than this many seconds is not measured.
const LONGEST_TRIAL_SECONDS: f64 = 600.0;
/// The most ticks for all of a profile's trials together. Only a high `--hz` can reach it.
const TICK_BUDGET: usize = 10_000_000;
/// The test levels are this many tiles wide and high.
pub(super) const LEVEL_SIZE: f64 = LONGEST_SIDE as f64;
const LONGEST_RUN_UP: f64 = 1000.0;

/// What a profile does. Lengths are in tiles. A figure is `None` if it is too large to measure.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Measurements {
    /// The profile's name.
    pub name: String,
    /// The tick rate that was measured at.
    pub hz: f64,
    /// The height of a standing jump with the button held.
    pub apex: f64,
    /// The tick on which that jump first reaches its apex.
    pub rise_ticks: u32,
    /// The ticks from there until it lands.
    pub fall_ticks: u32,
    /// The tick on which it lands.
    pub air_ticks: u32,
    /// The height of a jump whose button is held for one tick.
    pub tap_height: f64,
    /// The speed on the held jump's last whole tick of falling, in tiles a second.
    pub landing_speed: f64,
    /// The acceleration of a fall from rest, in tiles a second squared.
    pub true_gravity: f64,
    /// The widest gap in a level floor that a running jump crosses, with its assists and air jumps.
    pub widest_gap: Option<f64>,
    /// The highest ledge that a jump from its foot gets onto, with its assists and air jumps.
    pub highest_ledge: Option<f64>,
    /// Seconds from rest to top speed.
    pub time_to_full_speed: Option<f64>,
    /// How far the body slides from top speed once the key is let go.
    pub stopping_distance: Option<f64>,
    /// With momentum, the speed at the foot of a 45° hill 12 tiles high.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hill_speed: Option<f64>,
    /// With wall jumps, the widest gap between two walls that can be climbed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub widest_shaft: Option<f64>,
    /// With air jumps, the height of them all, each made as the last one peaks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub air_jump_apex: Option<f64>,
    /// The held jump's height on each tick, from 0 to `air_ticks`.
    #[serde(skip)]
    pub heights: Vec<f64>,
    /// The same for the tapped jump.
    #[serde(skip)]
    pub tap_heights: Vec<f64>,
}

impl Measurements {
    /// Measures `profile` as the game plays it. It is an error if the jump lasts over ten minutes.
    pub fn of(profile: &Profile) -> Result<Self, Error> {
        Self::at_rate(profile, f64::from(TICK_RATE))
    }

    pub(crate) fn at_rate(profile: &Profile, hz: f64) -> Result<Self, Error> {
        let rig = TestRig::new(profile, hz);
        let heights = rig.standing_jump(Press::Held);
        let tap_heights = rig.standing_jump(Press::Tap);
        rig.check_budget()?;
        if heights.len() > rig.tick_limit() {
            let message = format!(
                "the jump of `{}` is still in the air after ten minutes",
                profile.name
            );
            return Err(Error::new(
                message,
                "raise `gravity` or `max_fall_speed`, or lower the jump",
            ));
        }
        let apex = highest(&heights);
        let air_ticks = heights.len() - 1;
        let rise_ticks = heights
            .iter()
            .position(|&height| height == apex)
            .unwrap_or(0);
        // The landing cuts the last tick's fall short, so the tick before it gives the speed.
        let last_whole_fall = match heights[..] {
            [.., before, last, _] if before > last => before - last,
            _ => heights[air_ticks - 1],
        };
        let run = rig.run_up();
        let air_jump_apex = rig.air_jump_apex();
        let measured = Self {
            name: profile.name.clone(),
            hz,
            apex: six_decimals(apex),
            rise_ticks: rise_ticks as u32,
            fall_ticks: (air_ticks - rise_ticks) as u32,
            air_ticks: air_ticks as u32,
            tap_height: six_decimals(highest(&tap_heights)),
            landing_speed: six_decimals(last_whole_fall * hz),
            true_gravity: six_decimals(rig.first_fall_speed() * hz),
            widest_gap: rig.widest_gap(run.as_ref().map_or(LONGEST_RUN_UP, |run| run.distance)),
            highest_ledge: rig.highest_ledge(air_jump_apex.unwrap_or(apex)),
            time_to_full_speed: run
                .as_ref()
                .map(|run| six_decimals(f64::from(run.ticks) / hz)),
            stopping_distance: run.and_then(|run| run.stopping_distance).map(six_decimals),
            hill_speed: rig.hill_speed().map(six_decimals),
            widest_shaft: rig.widest_shaft(),
            air_jump_apex: air_jump_apex.map(six_decimals),
            heights,
            tap_heights,
        };
        rig.check_budget()?;
        Ok(measured)
    }
}

/// The height of a held standing jump, without the cost of the other measurements.
pub(crate) fn apex_of(profile: &Profile) -> f64 {
    highest(&standing_jump(profile))
}

/// The height of a held standing jump on each tick.
pub(crate) fn standing_jump(profile: &Profile) -> Vec<f64> {
    TestRig::new(profile, f64::from(TICK_RATE)).standing_jump(Press::Held)
}

pub(super) fn highest(heights: &[f64]) -> f64 {
    heights.iter().copied().fold(0.0, f64::max)
}

/// Bisection: the highest value that `passes`, to within `tolerance`. All lower values must pass too.
pub(crate) fn bisect(
    mut low: f64,
    mut high: f64,
    tolerance: f64,
    passes: impl Fn(f64) -> bool,
) -> f64 {
    while high - low > tolerance {
        let middle = (low + high) / 2.0;
        if passes(middle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}

/// Runs trials of one profile at one tick rate, and counts their ticks against `TICK_BUDGET`.
pub(super) struct TestRig<'a> {
    pub profile: &'a Profile,
    hz: f64,
    spent: Cell<usize>,
}

/// A run from rest to top speed, and the slide after the key is let go.
struct RunUp {
    ticks: u32,
    distance: f64,
    stopping_distance: Option<f64>,
}

/// The height of the test levels' floor. It is low, so that a missed jump soon ends in a death.
pub(super) const FLOOR: f64 = 1.0;

/// A level of blocks, each given as its left side, its right side and its height over the floor.
pub(super) fn blocks(blocks: &[[f64; 3]]) -> Level {
    let corners = |&[left, right, top]: &[f64; 3]| {
        Bounds::between(point(left, -5.0), point(right, FLOOR + top))
            .corners()
            .into()
    };
    polygons(blocks.iter().map(corners).collect())
}

pub(super) fn polygons(outlines: Vec<Vec<Point>>) -> Level {
    let tiles = Tiles::new(LONGEST_SIDE, 1);
    let pieces = outlines
        .into_iter()
        .map(|outline| Piece::new(Kind::Polygon, outline))
        .collect();
    Level::build(Blueprint {
        tiles,
        pieces,
        ..Blueprint::default()
    })
}

impl<'p> TestRig<'p> {
    fn new(profile: &'p Profile, hz: f64) -> Self {
        Self {
            profile,
            hz,
            spent: Cell::new(0),
        }
    }

    /// The most ticks that one trial may take: none, once the budget is spent.
    pub fn tick_limit(&self) -> usize {
        if self.spent.get() > TICK_BUDGET {
            0
        } else {
            (LONGEST_TRIAL_SECONDS * self.hz) as usize
        }
    }

    pub fn spend_ticks(&self, ticks: usize) {
        self.spent.set(self.spent.get() + ticks);
    }

    fn check_budget(&self) -> Result<(), Error> {
        if self.spent.get() <= TICK_BUDGET {
            return Ok(());
        }
        let message = format!(
            "measuring `{}` at {} Hz takes too many ticks",
            self.profile.name, self.hz
        );
        Err(Error::new(
            message,
            "lower --hz, or raise `gravity` or `max_fall_speed`",
        ))
    }

    fn flight(
        &self,
        rules: &Simulation,
        from: &State,
        press: Press,
        steering: Buttons,
    ) -> Vec<Point> {
        let path = flight(rules, from, press, steering, self.tick_limit());
        self.spend_ticks(path.len());
        path
    }

    pub fn start_in<'a>(&'a self, level: &'a Level, feet: Point) -> (Simulation<'a>, State) {
        let rules = Simulation::new(level, self.profile).at_rate(self.hz);
        (rules, rules.start_from(feet))
    }

    fn standing_jump(&self, press: Press) -> Vec<f64> {
        let level = blocks(&[[0.0, 4.0, 0.0]]);
        let (rules, state) = self.start_in(&level, point(2.0, FLOOR));
        let path = self.flight(&rules, &state, press, Buttons::NONE);
        path.iter().map(|feet| feet.y - FLOOR).collect()
    }

    fn first_fall_speed(&self) -> f64 {
        let level = blocks(&[]);
        let (rules, mut state) = self.start_in(&level, point(2.0, LEVEL_SIZE));
        rules.step(&mut state, Buttons::NONE);
        -state.velocity()[1]
    }

    fn run_up(&self) -> Option<RunUp> {
        let level = blocks(&[[0.0, LEVEL_SIZE, 0.0]]);
        let (rules, mut state) = self.start_in(&level, point(1.0, FLOOR));
        // Gives the ticks and the distance until the speed `is_done`.
        let hold_until = |state: &mut State, buttons, is_done: &dyn Fn(f64) -> bool| {
            let start = state.feet().x;
            for tick in 1..=self.tick_limit() as u32 {
                rules.step(state, buttons);
                if is_done(state.velocity()[0]) {
                    let is_on_floor = state.feet().x < LEVEL_SIZE - 1.0;
                    return is_on_floor.then_some((tick, state.feet().x - start));
                }
            }
            None
        };
        let top_speed = self.profile.run.speed * (1.0 - 1e-6);
        let (ticks, distance) =
            hold_until(&mut state, Buttons::RIGHT, &|speed| speed >= top_speed)?;
        let stop = hold_until(&mut state, Buttons::NONE, &|speed| speed == 0.0);
        Some(RunUp {
            ticks,
            distance,
            stopping_distance: stop.map(|(_, distance)| distance),
        })
    }

    fn widest_gap(&self, run_up: f64) -> Option<f64> {
        let edge = (run_up.min(LONGEST_RUN_UP) + 2.0).ceil();
        let runway = blocks(&[[0.0, edge, 0.0]]);
        let (rules, mut state) = self.start_in(&runway, point(1.0, FLOOR));
        // A jump may start on the last tick on the ground, or on any tick of coyote time.
        let mut take_offs = vec![state.clone()];
        for _ in 0..self.tick_limit() {
            rules.step(&mut state, Buttons::RIGHT);
            if state.is_grounded() {
                take_offs[0] = state.clone();
            } else if state.core.player.coyote.is_some() && !state.is_dead() {
                take_offs.push(state.clone());
            } else {
                break;
            }
        }
        // At a high tick rate there are many, so at most eight are tried.
        let spacing = take_offs.len() / 8 + 1;
        largest(LEVEL_SIZE - edge - 1.0, |gap| {
            let level = blocks(&[[0.0, edge, 0.0], [edge + gap, LEVEL_SIZE, 0.0]]);
            let (rules, _) = self.start_in(&level, point(1.0, FLOOR));
            let corner = point(edge + gap, FLOOR);
            let mut tried = take_offs.iter().step_by(spacing);
            // Air jumps go furthest from the latest take-off. The last two are tried, as coyote time
            // may run out before a jump from the very last one begins.
            let mut latest = take_offs.iter().rev().take(2);
            tried.any(|from| self.lands_on(&rules, from, corner))
                || latest.any(|from| self.air_jumps_onto(&rules, from, corner, FLOOR))
        })
    }

    fn highest_ledge(&self, apex: f64) -> Option<f64> {
        largest((apex + 2.0).min(LEVEL_SIZE), |height| {
            let level = blocks(&[[0.0, 4.0, 0.0], [4.0, LEVEL_SIZE, height]]);
            let (rules, state) = self.start_in(&level, point(3.6, FLOOR));
            let corner = point(4.0, FLOOR + height);
            self.lands_on(&rules, &state, corner)
                || self.air_jumps_onto(&rules, &state, corner, f64::INFINITY)
        })
    }

    /// Whether a held jump to the right ends on the block whose top left is `corner`.
    fn lands_on(&self, rules: &Simulation, from: &State, corner: Point) -> bool {
        let path = self.flight(rules, from, Press::Held, Buttons::RIGHT);
        ends_on_block(&path, corner)
    }

    /// The same with air jumps, each made once the body has fallen to `jump_height`.
    fn air_jumps_onto(
        &self,
        rules: &Simulation,
        from: &State,
        corner: Point,
        jump_height: f64,
    ) -> bool {
        let path = self.air_jump_flight(rules, from, Buttons::RIGHT, jump_height);
        path.is_some_and(|path| ends_on_block(&path, corner))
    }
}

fn ends_on_block(path: &[Point], corner: Point) -> bool {
    path.last()
        .is_some_and(|feet| feet.x > corner.x - 0.5 && (feet.y - corner.y).abs() < 1e-3)
}

/// The largest size that `passes`, rounded down to a hundredth; `None` if even `limit` does.
pub(super) fn largest(limit: f64, passes: impl Fn(f64) -> bool) -> Option<f64> {
    if passes(limit) {
        return None;
    }
    let size = bisect(0.0, limit, 0.001, passes);
    // The bisection may be short by its tolerance, which is added back before rounding down.
    Some((size * 100.0 + 0.1).floor() / 100.0)
}
