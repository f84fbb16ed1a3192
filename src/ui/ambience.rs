//! Continuous sounds, such as wind and gliding. Each is a short effect that is started again every
//! few ticks.

use crate::collision::centre_of;
use crate::geometry::Bounds;
use crate::sim::{Simulation, State};

/// An eraser is heard from this many tiles away.
const EARSHOT_TILES: f64 = 6.0;

/// How fast the body is being drawn over the paper, along the ground or down a wall, in tiles a second.
pub fn scratch_speed(rules: &Simulation, state: &State) -> f64 {
    let player = &state.core.player;
    if !state.core.is_alive() {
        0.0
    } else if state.is_grounded() {
        player.run.abs()
    } else if player.is_sliding(rules.jump_of(state.core.pen)) {
        player.velocity.y.abs()
    } else {
        0.0
    }
}

/// The effects to start on this tick.
pub fn ambience(rules: &Simulation, state: &State) -> impl Iterator<Item = &'static str> + use<> {
    let core = &state.core;
    let level = rules.level;
    let centre = centre_of(state.feet());
    let profile = rules.jump_of(core.pen);
    let here = Bounds::of([centre]);
    let mut is_in_a_field = false;
    let mut is_near_an_eraser = false;
    level.fields.each_near(&here, |_, _| is_in_a_field = true);
    level
        .erasers
        .each_near(&here.padded(EARSHOT_TILES), |_, eraser| {
            let block = eraser.block_at(core.clock.into(), core.chase);
            is_near_an_eraser |=
                eraser.track.moves() && block.padded(EARSHOT_TILES).contains(centre);
        });
    // The effect, the ticks between its repeats, and whether it is playing.
    let sounds = [
        ("glide", 16, core.player.is_gliding(profile)),
        ("rush", 9, core.player.excess_speed(profile) > 0.4),
        ("wind", 14, is_in_a_field),
        ("eraser", 20, is_near_an_eraser),
    ];
    let tick = state.ticks();
    let is_alive = core.is_alive();
    let due = sounds
        .into_iter()
        .filter(move |(_, every, is_on)| is_alive && *is_on && tick.is_multiple_of(*every));
    due.map(|(name, ..)| name)
}
