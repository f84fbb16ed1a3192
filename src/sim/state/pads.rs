//! The springs' pads that are moving.

use std::ops::Deref;

use arrayvec::ArrayVec;

use crate::collision::EPSILON;
use crate::level::machines::Spring;

/// A pad that passes its rest slower than this, in tiles a second, does not throw.
pub const WEAKEST_THROW: f64 = 5.0;

/// The top of a spring, which the body stands on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pad {
    /// Its index in the level's springs.
    pub spring: u16,
    /// How far it is above its rest, now and on the tick before.
    pub offset: f64,
    pub offset_before: f64,
    pub speed: f64,
}

/// The pads lately struck, oldest first. All others are at rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pads(pub(in crate::sim) ArrayVec<Pad, 2>);

impl Pad {
    /// The speed at which it would pass its rest if nothing damped it.
    pub fn top_speed(&self, spring: &Spring) -> f64 {
        (self.speed * self.speed + spring.stiffness * self.offset * self.offset).sqrt()
    }

    /// The speed at which it will throw a body that stays on it, or 0 if it is too slow to.
    pub fn coming_throw(mut self, spring: &Spring) -> f64 {
        while self.top_speed(spring) > WEAKEST_THROW {
            let was_down = self.offset < 0.0;
            (self.offset, self.speed) = spring.advance(self.offset, self.speed);
            if was_down && self.offset >= 0.0 {
                return self.top_speed(spring);
            }
        }
        0.0
    }

    /// Whether it will throw a body that stands on it. One that a roof holds down never does.
    pub fn will_throw(&self, spring: &Spring) -> bool {
        let is_pinned = self.speed == 0.0 && (self.offset - self.offset_before).abs() < EPSILON;
        self.top_speed(spring) > WEAKEST_THROW && !is_pinned
    }
}

impl Pads {
    pub fn get(&self, spring: u16) -> Pad {
        self.iter()
            .find(|pad| pad.spring == spring)
            .copied()
            .unwrap_or(Pad {
                spring,
                ..Pad::default()
            })
    }

    /// Stores `pad` as the newest. If there is no room, the oldest snaps back to rest.
    pub fn put(&mut self, pad: Pad) {
        self.0.retain(|other| other.spring != pad.spring);
        if self.0.is_full() {
            self.0.remove(0);
        }
        self.0.push(pad);
    }
}

impl Deref for Pads {
    type Target = [Pad];

    fn deref(&self) -> &[Pad] {
        &self.0
    }
}
