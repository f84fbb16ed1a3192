//! The figures of the moves that a profile may have off: momentum, walls and air jumps.

use super::measure::{Bench, FLOOR, ROOM, blocks, largest, polygons};
use crate::geometry::point;
use crate::sim::{Buttons, Event};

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
        let (rules, mut state) = self.enter(&level, point(2.0, FLOOR));
        let mut highest = None;
        for _ in (0..self.patience()).take_while(|_| self.profile.jump.air_jumps > 0.0) {
            let has_peaked = state.ticks() > 0 && state.velocity()[1] <= 0.0;
            if has_peaked && f64::from(state.core.player.air_jumps) == self.profile.jump.air_jumps {
                break;
            }
            let lets_go = has_peaked && state.core.player.held.holds(Buttons::JUMP);
            rules.step(
                &mut state,
                if lets_go {
                    Buttons::NONE
                } else {
                    Buttons::JUMP
                },
            );
            highest = Some((state.feet().y - FLOOR).max(highest.unwrap_or(0.0)));
        }
        highest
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
