//! A tick as plain numbers, for the soak test (`tests/suite/soak`). Its judge checks random play
//! against the guarantees of `docs/physics.md`, with geometry of its own.

use super::scene::TickLog;
use super::state::Phase;
use super::{Buttons, Events, Simulation, State};

/// What the judge may know of a state.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the rest are as in `State`")]
pub struct Observation {
    pub feet: [f64; 2],
    pub is_grounded: bool,
    pub is_on_rope: bool,
    pub is_dead: bool,
    /// Whether a press of jump is in the buffer.
    pub holds_a_press: bool,
    /// The body's own speed along x, and what a platform or a wind adds to it.
    pub run: f64,
    pub drift: f64,
    /// Ticks since the last respawn.
    pub clock: u32,
    /// The height of each spring's pad, in the order of the file.
    pub pad_heights: Vec<f64>,
    /// The bottom left corner of each block of pencil ground that is gone.
    pub rubbed_out: Vec<[f64; 2]>,
    pub pendulum_tips: Vec<[f64; 2]>,
    /// These are of the jump in force.
    pub coyote_ticks: u32,
    pub buffer_ticks: u32,
    pub air_jumps: u32,
    pub can_kick: bool,
    pub hazard_margin: f64,
}

/// One corner of the way that the feet went during a tick.
#[derive(Clone, Copy, Debug)]
pub struct PathPoint {
    /// Where the feet were.
    pub feet: [f64; 2],
    /// How far the platforms had moved when the body went there, in ticks since the last respawn.
    pub time: f64,
}

/// Describes `state`.
pub fn observe(rules: &Simulation, state: &State) -> Observation {
    let level = rules.level;
    let core = &state.core;
    let profile = rules.jump_of(core.pen);
    let pads = (0..).zip(level.springs.iter());
    let gone = state
        .crumbling_blocks
        .iter()
        .filter(|crumbling| state.crumbling_blocks.is_gone(crumbling.block));
    Observation {
        feet: state.position(),
        is_grounded: state.is_grounded(),
        is_on_rope: matches!(core.player.phase, Phase::OnRope(_)),
        is_dead: state.is_dead(),
        holds_a_press: core.player.buffered_jump.is_some(),
        run: core.player.run,
        drift: core.player.drift,
        clock: core.clock,
        pad_heights: pads
            .map(|(index, spring)| spring.top(core.pads.get(index).offset).y)
            .collect(),
        rubbed_out: gone
            .map(|crumbling| level.pencil[usize::from(crumbling.block)].min.into())
            .collect(),
        pendulum_tips: level
            .pendulums
            .iter()
            .map(|pendulum| pendulum.tip_at(core.clock).into())
            .collect(),
        coyote_ticks: rules.ticks(profile.assist.coyote).into(),
        buffer_ticks: rules.ticks(profile.assist.buffer).into(),
        air_jumps: profile.jump.air_jumps as u32,
        can_kick: profile.wall.kick_speed > 0.0,
        hazard_margin: profile.assist.hazard_margin,
    }
}

/// [`Simulation::step`], which also gives the path of the feet. That is empty for a dead body.
pub fn step_with_path(
    rules: &Simulation,
    state: &mut State,
    buttons: Buttons,
) -> (Events, Vec<PathPoint>) {
    let log = TickLog::default();
    let (events, _) = rules.step_metered(state, buttons, Some(&log));
    let path = log.path.into_inner().into_iter().map(|corner| PathPoint {
        feet: corner.feet.into(),
        time: corner.time,
    });
    (events, path.collect())
}
