//! The last minute of play, to step back and forth through.

use std::collections::VecDeque;

use crate::sim::{Buttons, Events, Simulation, State};
use crate::tick::TICK_RATE;

const CAPACITY_TICKS: usize = 60 * TICK_RATE as usize;

/// A state, and the tick that led to it.
#[derive(Clone)]
pub struct Frame {
    pub state: State,
    pub buttons: Buttons,
    pub events: Events,
}

pub struct RewindBuffer {
    frames: VecDeque<Frame>,
    /// The frame that is the present. Those after it have been rewound.
    head: usize,
}

impl RewindBuffer {
    pub fn new(state: State) -> Self {
        Self {
            frames: [Frame {
                state,
                buttons: Buttons::NONE,
                events: Events::default(),
            }]
            .into(),
            head: 0,
        }
    }

    pub fn now(&self) -> &Frame {
        &self.frames[self.head]
    }

    /// The frames up to the present, oldest first.
    pub fn past(&self) -> impl DoubleEndedIterator<Item = &Frame> + ExactSizeIterator + Clone {
        self.frames.range(..=self.head)
    }

    /// The buttons of the next rewound tick, if there is one.
    pub fn next_buttons(&self) -> Option<Buttons> {
        self.frames.get(self.head + 1).map(|frame| frame.buttons)
    }

    /// How many ticks lie before the present, and how many have been rewound.
    pub fn extent(&self) -> (usize, usize) {
        (self.head, self.frames.len() - 1 - self.head)
    }

    /// Plays a tick. The rewound ticks are kept for as long as play goes as it did before.
    pub fn step(&mut self, rules: &Simulation, buttons: Buttons) -> Events {
        let mut state = self.now().state.clone();
        let events = rules.step(&mut state, buttons);
        self.head += 1;
        if self
            .frames
            .get(self.head)
            .is_none_or(|old| old.state != state)
        {
            self.frames.truncate(self.head);
            self.frames.push_back(Frame {
                state,
                buttons,
                events,
            });
        }
        if self.frames.len() > CAPACITY_TICKS + 1 {
            self.frames.pop_front();
            self.head -= 1;
        }
        events
    }

    /// Moves the present by so many ticks, as far as the buffer goes.
    pub fn seek(&mut self, ticks: isize) {
        self.head = self
            .head
            .saturating_add_signed(ticks)
            .min(self.frames.len() - 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Inputs, Level, Profile};

    const MACHINES: &str = "map = '''\n.P..........^...........\n########################'''
        spring = { at = [5, 1] }
        rope = { at = [9, 8], length = 6 }
        platform = { path = [[14, 3], [20, 5]] }
        pendulum = { at = [18, 6] }";

    #[test]
    fn rewinding_and_replaying_gives_the_same_bits() {
        let level = Level::parse("", MACHINES).unwrap();
        let profile = Profile::default();
        let rules = Simulation::new(&level, &profile);
        let inputs = Inputs::parse("", &"25,R,J\n30,R\n9,L\n".repeat(12)).unwrap();
        let mut buffer = RewindBuffer::new(rules.start());
        for buttons in inputs.iter() {
            buffer.step(&rules, buttons);
        }
        let first: Vec<_> = buffer
            .past()
            .map(|frame| format!("{:?}", frame.state))
            .collect();
        assert!(buffer.past().any(|frame| !frame.state.ropes.is_empty()));

        buffer.seek(-700);
        buffer.step(&rules, Buttons::DOWN | Buttons::LEFT);
        assert_eq!(buffer.next_buttons(), None);
        buffer.seek(-1);
        for buttons in inputs.iter().skip(68) {
            buffer.step(&rules, buttons);
        }
        assert_eq!(
            buffer
                .past()
                .map(|frame| format!("{:?}", frame.state))
                .collect::<Vec<_>>(),
            first
        );
    }

    #[test]
    fn it_holds_a_minute() {
        let level = Level::parse("", MACHINES).unwrap();
        let profile = Profile::default();
        let rules = Simulation::new(&level, &profile);
        let mut buffer = RewindBuffer::new(rules.start());
        for _ in 0..5000 {
            buffer.step(&rules, Buttons::NONE);
        }
        buffer.seek(isize::MIN);
        assert_eq!(buffer.now().state.ticks(), 1400);
    }
}
