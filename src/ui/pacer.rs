//! From frames at any rate to ticks at one, without losing a tap.

use crate::sim::Buttons;
use crate::tick::DT;

/// After a stall, at most this many seconds are caught up on.
const LONGEST_FRAME: f64 = 0.25;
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
        // The hair keeps frames of exactly one tick from rounding to none and then two.
        self.owed += seconds.min(LONGEST_FRAME) / DT;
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
    waiting: [u8; Buttons::LETTERS.len()],
}

impl Latch {
    pub fn set(&mut self, held: Buttons) {
        for ((_, button), waiting) in Buttons::LETTERS.into_iter().zip(&mut self.waiting) {
            if held.holds(button) != self.now.holds(button) {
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
        [Buttons::JUMP, Buttons::NONE, Buttons::JUMP, Buttons::NONE]
            .into_iter()
            .for_each(|held| latch.set(held));
        assert_eq!(
            [(); 5].map(|()| latch.take().holds(Buttons::JUMP)),
            [true, false, true, false, false]
        );
    }
}
