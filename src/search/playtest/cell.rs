//! Where a state lies in the players' table: a cell, and an offset within it.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use crate::collision::Owner;
use crate::geometry::{Bounds, vector};
use crate::sim::state::{CRUMBLE_TICKS, Phase, Player};
use crate::sim::{Buttons, Simulation, State};
use crate::tick::DT;

/// A cell is as wide as a run of this many ticks, within these bounds in tiles.
const CELL_TICKS: f64 = 10.5;
const CELL_SIZES: (f64, f64) = (0.6, 1.7);
/// On the ground, where jumps are aimed from, cells are this many times narrower.
const GROUND_DETAIL: f64 = 1.5;
/// A cell's size along each kind of speed, in cell widths a second.
const RUN_STEP: f64 = 4.5;
const FALL_STEP: f64 = 6.0;
const SWING_STEP: f64 = 3.5;
const RAMP_STEP: f64 = 3.0;
/// A cell's size along a platform's trip and along the age of pencil ground, in ticks.
const TIME_STEP: f64 = 10.0;
/// Within this many tiles of where a platform goes, its place in its trip is part of the cell.
const PLATFORM_REACH: [f64; 2] = [8.0, 5.0];
/// Pencil ground is below the body within this many tiles to either side, and a jump away within
/// this many.
const BELOW_REACH: f64 = 1.0;
const PENCIL_REACH: f64 = 7.0;

/// Along each of four axes, in 256ths of the cell.
#[derive(Clone, Copy, Default)]
pub struct Offset([u8; 4]);

impl Offset {
    pub fn squared_distance_to(self, other: Self) -> u32 {
        let gaps = self
            .0
            .iter()
            .zip(other.0)
            .map(|(a, b)| u32::from(a.abs_diff(b)));
        gaps.map(|gap| gap * gap).sum()
    }
}

#[derive(Clone, Copy)]
pub struct Location {
    /// A hash of the cell.
    pub cell: u64,
    pub offset: Offset,
}

impl Location {
    pub fn of(rules: &Simulation, state: &State) -> Self {
        let core = &state.core;
        let player = &core.player;
        let run_speed = rules.jump_of(core.pen).run.speed;
        let size = (run_speed * CELL_TICKS * DT).clamp(CELL_SIZES.0, CELL_SIZES.1);
        let mut cell = FxHasher::default();
        rules.jump_name(core.pen).hash(&mut cell);
        note_abilities(player, size, &mut cell);
        note_pencil(rules, state, &mut cell);
        rope_in_play(rules, state).hash(&mut cell);

        let [x, y] = [player.feet.x / size, player.feet.y / size];
        let across = (player.run + player.drift) / (RUN_STEP * size);
        let flying = |speed: f64| [x, y, across, speed / (FALL_STEP * size)];
        let trip = note_platforms(rules, state, &mut cell);
        let axes = match player.phase {
            Phase::Rising(rise) => {
                let extra = (rise.boost + rise.lift) / (FALL_STEP * size);
                (rise.strength < 1.0, extra.round() as i32).hash(&mut cell);
                flying(player.velocity.y)
            }
            Phase::Launched(speed) => flying(speed),
            Phase::Falling(fall) => flying(-fall.drop / DT),
            Phase::OnRope(grip) => {
                let swing = (grip.velocity + vector(0.0, grip.slide)) / (SWING_STEP * size);
                [x, y, swing.x, swing.y]
            }
            Phase::Grounded(footing) => match footing.owner {
                Owner::Terrain => [GROUND_DETAIL * x, y, across, trip],
                Owner::Pencil(block) => {
                    let age = state.crumbling_blocks.age_of(block).unwrap_or(0);
                    block.hash(&mut cell);
                    [GROUND_DETAIL * x, y, across, f64::from(age) / TIME_STEP]
                }
                Owner::Platform(index) => {
                    let top = rules.level.platforms[usize::from(index)].top_at(core.clock.into());
                    index.hash(&mut cell);
                    [GROUND_DETAIL * (x - top.x / size), 0.0, across, trip]
                }
                Owner::Spring(index) => {
                    let pad = core.pads.get(index);
                    let bounce = pad.top_speed(&rules.level.springs[usize::from(index)]);
                    let step = FALL_STEP * size;
                    (index, player.buffered_jump.is_some()).hash(&mut cell);
                    [x, bounce / step, across, pad.speed / (2.0 * step)]
                }
            },
        };
        let offset = axes.map(|along| {
            // The whole part goes into the cell, and the fraction is the offset. Adding a half puts
            // a speed of 0 in the middle of a cell.
            let in_256ths = ((along + 0.5) * 256.0).floor() as i64;
            (in_256ths >> 8).hash(&mut cell);
            in_256ths as u8
        });
        Self {
            cell: cell.finish(),
            offset: Offset(offset),
        }
    }
}

/// Hashes into `cell` what the body can do next, apart from its place and speed.
///
/// Practice cannot mend an error that comes from something left out here, as it takes the two
/// states for one. So the pattern names every field, and a new one has to be considered.
fn note_abilities(player: &Player, size: f64, cell: &mut FxHasher) {
    let Player {
        phase,
        held,
        coyote,
        air_jumps,
        is_flung,
        wall,
        kick,
        ramp,
        // These are the axes.
        feet: _,
        velocity: _,
        run: _,
        drift: _,
        // These last a few ticks, or seldom differ between two bodies at one place and speed.
        buffered_jump: _,
        down: _,
        faces_left: _,
        ground_velocity: _,
        last_jump: _,
        released_rope: _,
    } = player;
    let ramp_lift = ramp.map_or(0.0, |ramp| ramp.lift);
    (
        std::mem::discriminant(phase),
        held.holds(Buttons::JUMP),
        coyote.is_some(),
        air_jumps,
        is_flung,
        wall.map(|wall| wall.is_on_left),
        kick.map(|kick| kick.is_from_left),
        (ramp_lift / (RAMP_STEP * size)).round() as i32,
    )
        .hash(cell);
}

/// Hashes into `cell` the pencil ground that is crumbling or gone.
///
/// Under the body, the last block counts with its age. Further off, only the side counts: enough to
/// stop a player from jumping back to a block that has gone, without a cell for each set of blocks.
fn note_pencil(rules: &Simulation, state: &State, cell: &mut FxHasher) {
    let mut last_below = None;
    let mut count_below = 0;
    let mut left_and_right = [false; 2];
    for crumbling in state.crumbling_blocks.iter() {
        let block = &rules.level.pencil[usize::from(crumbling.block)];
        if block.overlaps(&ground_within(BELOW_REACH, state)) {
            let age = f64::from(crumbling.age.min(CRUMBLE_TICKS)) / TIME_STEP;
            last_below = Some((crumbling.block, age as u8));
            count_below += 1;
        } else if block.overlaps(&ground_within(PENCIL_REACH, state)) {
            left_and_right[usize::from(block.min.x > state.feet().x)] = true;
        }
    }
    (last_below, count_below > 1, left_and_right).hash(cell);
}

/// The rope that the body holds or, in the air, one that it has left swinging and could catch
/// again. Taking that one to hang straight would promise a catch where there is no rope.
fn rope_in_play(rules: &Simulation, state: &State) -> Option<u16> {
    let is_in_reach = |index: &u16| {
        let rope = &rules.level.ropes[usize::from(*index)];
        (state.feet() - rope.anchor).norm() < rope.length + 1.0
    };
    match state.core.player.phase {
        Phase::OnRope(grip) => Some(grip.rope),
        Phase::Grounded(_) => None,
        _ => state
            .ropes
            .iter()
            .map(|(index, _)| index)
            .filter(is_in_reach)
            .last(),
    }
}

/// Hashes into `cell` how far through its trip each moving platform nearby is. Gives that of the
/// last, in units of [`TIME_STEP`].
fn note_platforms(rules: &Simulation, state: &State, cell: &mut FxHasher) -> f64 {
    let near = Bounds::around(state.feet(), PLATFORM_REACH.into());
    let mut steps = 0.0;
    rules.level.platforms.each_near(&near, |index, platform| {
        if platform.track.moves() {
            steps = platform.track.trip_time(state.core.clock.into()) / TIME_STEP;
            (index, (steps + 0.5) as u32).hash(cell);
        }
    });
    steps
}

/// Where the body could come down, up to `reach` tiles to either side.
fn ground_within(reach: f64, state: &State) -> Bounds {
    let feet = state.feet();
    Bounds::between(feet - vector(reach, 4.0), feet + vector(reach, 1.0))
}

/// Resets what a [`Location`] leaves out: the clock, and the pencil ground and ropes that the body
/// has left behind. A node stands for every state near it, so its moves must not depend on how this
/// one got there.
pub fn forget_history(rules: &Simulation, state: &mut State) {
    let near = Bounds::around(state.feet(), PLATFORM_REACH.into());
    let rope = rope_in_play(rules, state);
    // A rope's state refers to the clock, so that has to stay with it.
    if !rules.level.platforms.any_near(&near) && rope.is_none() {
        state.core.clock = 0;
    }
    let in_reach = ground_within(PENCIL_REACH, state);
    state
        .crumbling_blocks
        .retain(|crumbling| rules.level.pencil[usize::from(crumbling.block)].overlaps(&in_reach));
    state.ropes.keep_only(rope);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::state::Ramp;
    use crate::{Level, Profile};

    #[test]
    fn a_body_that_a_hill_has_just_lifted_does_not_stand_for_one_at_rest() {
        let level = Level::parse("", "map = '''\nP.G\n###'''").unwrap();
        let profile = Profile::default();
        let rules = Simulation::new(&level, &profile);
        let at_rest = rules.start();
        let mut lifted = at_rest.clone();
        lifted.core.player.ramp = Some(Ramp {
            speed: 9.0,
            lift: 4.0,
            age: 2,
        });
        let [a, b] = [at_rest, lifted].map(|state| Location::of(&rules, &state).cell);
        assert_ne!(a, b);
    }

    #[test]
    fn a_node_remembers_a_rope_that_it_has_left_swinging() {
        let text = "map = '''\nP.........G\n###########'''\nrope = { at = [3, 12], length = 10 }";
        let level = Level::parse("", text).unwrap();
        let profile = Profile::default();
        let rules = Simulation::new(&level, &profile);
        let mut state = rules.start();
        let mut hold = |buttons, ticks| {
            for _ in 0..ticks {
                rules.step(&mut state, buttons);
            }
        };
        hold(Buttons::RIGHT | Buttons::JUMP, 25);
        hold(Buttons::RIGHT, 5);
        hold(Buttons::JUMP, 5);
        assert!(state.core.player.released_rope.is_some());

        let mut with_straight_rope = state.clone();
        with_straight_rope.ropes.clear();
        let cell = |state| Location::of(&rules, state).cell;
        assert_ne!(cell(&state), cell(&with_straight_rope));
        let mut node = state.clone();
        forget_history(&rules, &mut node);
        assert_eq!(node.ropes, state.ropes);
    }
}
