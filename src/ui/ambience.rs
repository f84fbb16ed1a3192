//! The sounds that go on for as long as something does: each is a short one, over and over.

use crate::collision::centre_of;
use crate::geometry::Bounds;
use crate::sim::{Simulation, State};

/// An eraser is heard from this many tiles away.
const EARSHOT: f64 = 6.0;

/// How fast the body is being drawn over the paper, along the ground or down a wall, in tiles a second.
pub fn scratch_speed(rules: &Simulation, state: &State) -> f64 {
    let player = &state.core.player;
    match state.core.is_alive() {
        true if state.is_grounded() => player.run.abs(),
        true if player.is_sliding(rules.jump_of(state.core.pen)) => player.velocity.y.abs(),
        _ => 0.0,
    }
}

/// The effects to start on this tick.
pub fn ambience(rules: &Simulation, state: &State) -> impl Iterator<Item = &'static str> + use<> {
    let (core, level, centre) = (&state.core, rules.level, centre_of(state.feet()));
    let (profile, here) = (rules.jump_of(core.pen), Bounds::of([centre]));
    let (mut is_in_a_field, mut is_near_an_eraser) = (false, false);
    level.fields.each_near(&here, |_, _| is_in_a_field = true);
    level.erasers.each_near(&here.padded(EARSHOT), |_, eraser| {
        let block = eraser.block_at(core.clock.into(), core.chase);
        is_near_an_eraser |= eraser.track.pace > 0.0 && block.padded(EARSHOT).contains(centre);
    });
    let sounds = [
        ("glide", 16, core.player.is_gliding(profile)),
        ("rush", 9, core.player.spare_speed(profile) > 0.4),
        ("wind", 14, is_in_a_field),
        ("eraser", 20, is_near_an_eraser),
    ];
    let (tick, is_alive) = (state.ticks(), core.is_alive());
    let due = sounds
        .into_iter()
        .filter(move |(_, every, is_on)| is_alive && *is_on && tick % every == 0);
    due.map(|(name, ..)| name)
}
