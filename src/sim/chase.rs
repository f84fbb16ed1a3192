//! Rubber-banding: an eraser with a `leash` speeds up when the player gets too far ahead of it.

use super::tick::Tick;
use crate::collision::centre_of;
use crate::level::solids::ActiveMachines;

impl Tick<'_> {
    /// Moves all leashed erasers further along their paths by the same number of ticks: the least
    /// that any of them asks for. So none hurries while one is within its leash.
    pub fn hurry_erasers(&mut self) {
        let level = self.rules.level;
        if level.leashed_erasers.is_empty() || self.rules.active_machines != ActiveMachines::All {
            return;
        }
        self.meter().note_clock();
        self.meter().charge(3 * level.leashed_erasers.len() as u32);
        let now = f64::from(self.clock) + 1.0;
        let body = centre_of(self.body.feet());
        let gains = level
            .leashed_erasers
            .iter()
            .map(|index| level.erasers[*index].hurry(now, *self.chase, body));
        self.chase.ticks_gained += gains.fold(f64::INFINITY, f64::min) as f32;
    }
}
