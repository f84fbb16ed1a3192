//! The fixed time step: `Pacer` turns frames at any rate into ticks, and `Latch` keeps a tap that
//! falls between two ticks from being lost.

use crate::sim::Buttons;
use crate::tick::DT;

/// After a stall, at most this many seconds are caught up on.
const LONGEST_FRAME_SECONDS: f64 = 0.25;
/// The most changes of one button that wait for a tick, so that mashing cannot build up a lag.
const MOST_WAITING: u8 = 4;

#[derive(Default)]
pub struct Pacer {
    /// Time that has passed and not yet been played, in ticks.
    owed: f64,
}

impl Pacer {
    /// How many ticks to play now that another `seconds` have passed.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        self.owed += seconds.min(LONGEST_FRAME_SECONDS) / DT;
        // Without the epsilon, rounding could make frames of exactly one tick play none and then
        // two.
        let ticks = (self.owed + 1e-9).floor();
        self.owed -= ticks;
        ticks as u32
    }

    /// How far to draw things between the last two ticks.
    pub fn blend(&self) -> f64 {
        self.owed.clamp(0.0, 1.0)
    }
}

/// Holds each press and release until a tick has seen it.
#[derive(Default)]
pub struct Latch {
    /// As the last tick saw them, and as they are now.
    seen: Buttons,
    now: Buttons,
    /// For each button, how many presses and releases no tick has seen yet.
    waiting: [u8; Buttons::LETTERS.len()],
}

impl Latch {
    pub fn set(&mut self, held: Buttons) {
        for ((_, button), waiting) in Buttons::LETTERS.into_iter().zip(&mut self.waiting) {
            if held.holds(button) != self.now.holds(button) {
                // When the queue is full, this change cancels the last one, so the button still
                // ends up right.
                *waiting = if *waiting == MOST_WAITING {
                    *waiting - 1
                } else {
                    *waiting + 1
                };
            }
        }
        self.now = held;
    }

    /// The buttons for the next tick.
    pub fn take(&mut self) -> Buttons {
        for ((_, button), waiting) in Buttons::LETTERS
            .into_iter()
            .zip(&mut self.waiting)
            .filter(|(_, waiting)| **waiting > 0)
        {
            *waiting -= 1;
            self.seen = if self.seen.holds(button) {
                self.seen.without(button)
            } else {
                self.seen | button
            };
        }
        self.seen
    }

    pub fn is_idle(&self) -> bool {
        self.now == Buttons::NONE && self.waiting.iter().all(|waiting| *waiting == 0)
    }

    /// Forgets what was tapped while no ticks were played.
    pub fn settle(&mut self) {
        *self = Self {
            seen: self.now,
            now: self.now,
            ..Self::default()
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_taps_within_one_frame_are_two_presses() {
        let mut latch = Latch::default();
        for held in [Buttons::JUMP, Buttons::NONE, Buttons::JUMP, Buttons::NONE] {
            latch.set(held);
        }
        assert_eq!(
            [(); 5].map(|()| latch.take().holds(Buttons::JUMP)),
            [true, false, true, false, false]
        );
    }
}
