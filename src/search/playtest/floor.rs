//! Whether two places are on one floor.

use crate::search::budget::step;
use crate::sim::{Buttons, Simulation, State};

/// Two places are on one floor if a walk of at most this many ticks joins them.
const LONGEST_WALK: usize = 180;
/// A jump in coyote time is no more than this many tiles from its ledge.
const COYOTE_REACH: f64 = 2.0;

/// Whether walking from `state` gets to `to`, which may be a few ticks past a ledge, in coyote
/// time.
pub fn can_walk(rules: &Simulation, mut state: State, to: &State, work: &mut u64) -> bool {
    // A body that has just landed could slide off a brink before it turned round, or jump again.
    state.core.player.run = 0.0;
    state.core.player.buffered_jump = None;
    let side = (to.feet().x - state.feet().x).signum();
    let onward = if side < 0.0 {
        Buttons::LEFT
    } else {
        Buttons::RIGHT
    };
    for _ in 0..LONGEST_WALK {
        let way = to.feet() - state.feet();
        if way.x * side <= 0.0 && !to.is_finished() {
            return way.y.abs() < 0.5;
        }
        if state.is_finished() {
            return true;
        }
        if !state.is_grounded() {
            return to.core.player.coyote.is_some() && way.amax() < COYOTE_REACH;
        }
        step(rules, &mut state, onward, work);
    }
    false
}
