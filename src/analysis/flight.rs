//! Where a jump would go.

use crate::geometry::Point;
use crate::sim::{Buttons, Simulation, State};

/// How long the jump button is held.
#[derive(Clone, Copy, PartialEq)]
pub enum Press {
    /// For one tick.
    Tap,
    /// Until the body lands.
    Held,
}

impl Press {
    /// The buttons on each tick of such a jump, with `steering` held throughout.
    pub fn buttons(self, steering: Buttons) -> impl Iterator<Item = Buttons> {
        (0..).map(move |tick: u32| {
            if tick == 0 || self == Self::Held {
                steering | Buttons::JUMP
            } else {
                steering
            }
        })
    }
}

/// The feet at the start and on each tick of a jump made now, until the body is supported, dies or
/// finishes.
pub fn flight(
    rules: &Simulation,
    from: &State,
    press: Press,
    steering: Buttons,
    most_ticks: usize,
) -> Vec<Point> {
    let mut state = from.clone();
    // So that the jump counts as a new press.
    state.core.player.held = Buttons::NONE;
    let mut path = vec![state.feet()];
    for buttons in press.buttons(steering).take(most_ticks) {
        rules.step(&mut state, buttons);
        path.push(state.feet());
        if state.core.player.is_supported() || state.is_dead() || state.is_finished() {
            break;
        }
    }
    path
}
