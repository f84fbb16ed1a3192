//! Pens, and whose jump is in force.

use super::tick::Tick;
use super::touches::LastTouch;
use super::{Event, Simulation};
use crate::collision::RADII;
use crate::geometry::Bounds;
use crate::level::machines::pen::RADIUS;
use crate::profile::Profile;

impl<'a> Simulation<'a> {
    /// The jump of a body that last touched `pen`.
    pub(crate) fn jump_of(&self, pen: Option<u16>) -> &'a Profile {
        pen.map_or(self.starting_jump, |index| {
            &self.level.pens[usize::from(index)].profile
        })
    }

    /// The rules for a body that last touched `pen`.
    pub(crate) fn with_pen(&self, pen: Option<u16>) -> Self {
        Self {
            profile: self.jump_of(pen),
            ..*self
        }
    }

    /// The name of the jump that `pen` gives, or `None` if it moves like the starting jump.
    pub(crate) fn jump_name(&self, pen: Option<u16>) -> Option<&'a str> {
        let pen = &self.level.pens[usize::from(pen?)];
        (!pen.profile.moves_like(self.starting_jump)).then_some(&pen.jump)
    }

    /// The starting jump, and each other one that a pen gives.
    pub(crate) fn jumps(&self) -> Vec<&'a Profile> {
        let mut jumps = vec![self.starting_jump];
        for pen in self.level.pens.iter() {
            if !jumps.iter().any(|other| other.moves_like(&pen.profile)) {
                jumps.push(&pen.profile);
            }
        }
        jumps
    }
}

impl Tick<'_> {
    /// Takes the last pen that was touched no later than `until`. See [`Self::first_touch`].
    pub fn take_pen(&mut self, area: &Bounds, until: f64) {
        let mut last = LastTouch::new(*self.pen);
        self.meter()
            .each_near(&self.rules.level.pens, area, |index, pen| {
                let when =
                    self.first_touch(RADII, |sensor| sensor.touches_disc(pen.centre, RADIUS));
                if let Some(when) = when.filter(|when| *when <= until) {
                    last.add(index as u16, when);
                }
            });
        let Some(index) = last.index().filter(|index| *self.pen != Some(*index)) else {
            return;
        };
        // Ropes swing under the jump's gravity, so bring them up to date before it changes.
        self.swing_free_ropes();
        *self.pen = Some(index);
        if !self.rules.jump_of(*self.pen).moves_like(self.rules.profile) {
            self.events.add(Event::Pen);
        }
    }
}
