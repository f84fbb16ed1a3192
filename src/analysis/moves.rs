//! The figures of the moves that a profile may have off: momentum, walls and air jumps.

use super::measure::{Bench, FLOOR, ROOM, blocks, highest, largest, polygons};
use crate::geometry::{Point, point};
use crate::sim::{Buttons, Event, Simulation, State};

/// The test hill drops this many tiles, at 45°.
const HILL: f64 = 12.0;

impl Bench<'_> {
    pub fn hill_speed(&self) -> Option<f64> {
        let (top, foot) = (FLOOR + HILL, 2.0 + HILL);
        let corners = [
            (0.0, 0.0),
            (ROOM, 0.0),
            (ROOM, FLOOR),
            (foot, FLOOR),
            (2.0, top),
            (0.0, top),
        ];
        let level = polygons(vec![corners.map(|(x, y)| point(x, y)).into()]);
        let (rules, mut state) = self.enter(&level, point(1.0, top));
        (0..self.patience())
            .filter(|_| self.profile.run.has_momentum())
            .find_map(|_| {
                rules.step(&mut state, Buttons::RIGHT);
                (state.feet().x > foot).then_some(state.velocity()[0])
            })
    }

    /// Each jump is made as the last one peaks.
    pub fn air_jump_apex(&self) -> Option<f64> {
        let level = blocks(&[[0.0, 4.0, 0.0]]);
        let (rules, state) = self.enter(&level, point(2.0, FLOOR));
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
        for _ in 0..self.patience() {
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
        self.charge(path.len());
        Some(path)
    }

    /// The widest in which a kick from one wall meets the other no lower than it began.
    pub fn widest_shaft(&self) -> Option<f64> {
        let climbs = |width: f64| {
            let level = blocks(&[[0.0, 1.0, ROOM], [1.0 + width, ROOM, ROOM]]);
            let (rules, mut state) = self.enter(&level, point(1.36, ROOM / 2.0));
            let kicks = rules
                .step(&mut state, Buttons::JUMP)
                .contains(Event::WallJump);
            let flight = (0..self.patience()).map_while(|_| {
                rules.step(&mut state, Buttons::JUMP | Buttons::RIGHT);
                (state.feet().y > ROOM / 2.0).then_some(state.core.player.wall)
            });
            kicks
                && flight
                    .inspect(|_| self.charge(1))
                    .flatten()
                    .any(|wall| !wall.is_on_left)
        };
        largest(1000.0, |width| width < 1.0 || climbs(width))
            .filter(|_| self.profile.wall.kick_speed > 0.0)
    }
}
