//! A run played back, with its state on every tick, and where its jumps begin and end.

use crate::level::Level;
use crate::search::budget::{Budget, step};
use crate::search::packed::Packed;
use crate::sim::{Buttons, Event, Inputs, Simulation, State};

/// A run with no death, tick by tick.
pub struct Recording {
    pub buttons: Vec<Buttons>,
    /// The state before each tick, and after the last.
    pub states: Vec<Packed>,
    /// Whether a jump began on each tick.
    jumps: Vec<bool>,
}

impl Recording {
    pub fn new(rules: &Simulation, start: &State, inputs: &Inputs, budget: Budget) -> Self {
        let mut work = 0;
        let mut recording = Self {
            buttons: inputs.iter().collect(),
            states: vec![Packed::of(start)],
            jumps: Vec::new(),
        };
        let mut state = start.clone();
        for (tick, held) in inputs.iter().enumerate() {
            let (events, _) = step(rules, &mut state, held, &mut work);
            recording.jumps.push(events.contains(Event::Jump));
            recording.states.push(recording.states[tick].next(&state));
        }
        budget.charge(work);
        recording
    }

    fn is_press(&self, tick: usize) -> bool {
        self.buttons[tick].holds(Buttons::JUMP)
            && !self.states[tick].player().held.holds(Buttons::JUMP)
    }

    /// If the press made a jump, the indices of the states just before it and just after its
    /// landing.
    pub fn jump_and_landing(&self, press: usize) -> Option<(usize, usize)> {
        let mut until_next_press =
            (press..self.buttons.len()).take_while(|&tick| tick == press || !self.is_press(tick));
        let jump = until_next_press.find(|&tick| self.jumps[tick])?;
        let landing = (jump + 1..self.states.len()).find(|&tick| {
            let core = &self.states[tick].core;
            core.player.is_supported() || core.is_finished()
        })?;
        Some((jump, landing))
    }

    /// Whether the body ran with the press held and unused, as one does on the way to a spring.
    pub fn is_held_in_advance(&self, press: usize, jump: usize, level: &Level) -> bool {
        self.states[press..=jump].iter().skip(1).any(|state| {
            let player = state.player();
            player.is_supported()
                && player.buffered_jump.is_none()
                && !state.core.is_bouncing(level)
        })
    }

    pub fn presses(&self) -> impl Iterator<Item = usize> {
        (0..self.buttons.len()).filter(|&tick| self.is_press(tick))
    }
}
