//! Measuring the moves that a profile may turn off: momentum, wall jumps and air jumps.

use super::measure::{FLOOR, LEVEL_SIZE, TestRig, blocks, highest, largest, polygons};
use crate::geometry::{Point, point};
use crate::sim::{Buttons, Event, Simulation, State};

/// The test hill drops this many tiles, at 45°.
const HILL: f64 = 12.0;

impl TestRig<'_> {
    /// The horizontal speed at the foot of the test hill, if the profile has momentum.
    pub fn hill_speed(&self) -> Option<f64> {
        if !self.profile.run.has_momentum() {
            return None;
        }
        let top = FLOOR + HILL;
        let foot = 2.0 + HILL;
        let corners = [
            (0.0, 0.0),
            (LEVEL_SIZE, 0.0),
            (LEVEL_SIZE, FLOOR),
            (foot, FLOOR),
            (2.0, top),
            (0.0, top),
        ];
        let level = polygons(vec![corners.map(|(x, y)| point(x, y)).into()]);
        let (rules, mut state) = self.start_in(&level, point(1.0, top));
        for _ in 0..self.tick_limit() {
            rules.step(&mut state, Buttons::RIGHT);
            if state.feet().x > foot {
                return Some(state.velocity()[0]);
            }
        }
        None
    }

    /// The height of a jump and all of its air jumps, each made as the one before peaks.
    pub fn air_jump_apex(&self) -> Option<f64> {
        let level = blocks(&[[0.0, 4.0, 0.0]]);
        let (rules, state) = self.start_in(&level, point(2.0, FLOOR));
        let path = self.air_jump_flight(&rules, &state, Buttons::NONE, f64::INFINITY)?;
        let heights: Vec<_> = path.iter().map(|feet| feet.y - FLOOR).collect();
        Some(highest(&heights))
    }

    /// The feet on each tick of a held jump and all of its air jumps, if the profile has any.
    /// Each is made once the body is falling, and is no higher than `jump_height`.
    pub fn air_jump_flight(
        &self,
        rules: &Simulation,
        from: &State,
        steering: Buttons,
        jump_height: f64,
    ) -> Option<Vec<Point>> {
        if self.profile.jump.air_jumps == 0.0 {
            return None;
        }
        let mut state = from.clone();
        let mut path = vec![state.feet()];
        for _ in 0..self.tick_limit() {
            let player = &state.core.player;
            let has_spare = f64::from(player.air_jumps) < self.profile.jump.air_jumps;
            let is_due = state.velocity()[1] <= 0.0 && state.feet().y <= jump_height;
            // The button has to come up for a tick before it can be pressed again.
            let lets_go = has_spare && is_due && player.held.holds(Buttons::JUMP);
            let buttons = if lets_go {
                steering
            } else {
                steering | Buttons::JUMP
            };
            rules.step(&mut state, buttons);
            path.push(state.feet());
            if state.is_grounded() || state.is_dead() {
                break;
            }
        }
        self.spend_ticks(path.len());
        Some(path)
    }

    /// The widest gap between two walls that wall jumps can climb, if the profile has them.
    pub fn widest_shaft(&self) -> Option<f64> {
        let widest = largest(1000.0, |width| width < 1.0 || self.climbs_shaft(width));
        widest.filter(|_| self.profile.wall.kick_speed > 0.0)
    }

    /// Whether a wall jump from the left wall meets the right one higher than it began.
    fn climbs_shaft(&self, width: f64) -> bool {
        let level = blocks(&[
            [0.0, 1.0, LEVEL_SIZE],
            [1.0 + width, LEVEL_SIZE, LEVEL_SIZE],
        ]);
        let start_height = LEVEL_SIZE / 2.0;
        let (rules, mut state) = self.start_in(&level, point(1.36, start_height));
        let events = rules.step(&mut state, Buttons::JUMP);
        if !events.contains(Event::WallJump) {
            return false;
        }
        for _ in 0..self.tick_limit() {
            rules.step(&mut state, Buttons::JUMP | Buttons::RIGHT);
            if state.feet().y <= start_height {
                return false;
            }
            self.spend_ticks(1);
            if state.core.player.wall.is_some_and(|wall| !wall.is_on_left) {
                return true;
            }
        }
        false
    }
}
