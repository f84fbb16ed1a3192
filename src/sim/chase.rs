//! Erasers on a leash, which keep up with a quick player and leave a slow one room.

use super::tick::Tick;
use crate::collision::centre_of;
use crate::level::solids::Clockwork;

impl Tick<'_> {
    /// They all gain the same, and only while none of them is near enough.
    pub fn hurry_erasers(&mut self) {
        let level = self.rules.level;
        if level.leashed_erasers.is_empty() || self.rules.clockwork != Clockwork::All {
            return;
        }
        self.meter().note_clock();
        self.meter().charge(3 * level.leashed_erasers.len() as u32);
        let (now, body) = (f64::from(self.clock) + 1.0, centre_of(self.body.feet()));
        let gains = level
            .leashed_erasers
            .iter()
            .map(|index| level.erasers[*index].hurry(now, *self.chase, body));
        self.chase.hurried += gains.fold(f64::INFINITY, f64::min) as f32;
    }
}
