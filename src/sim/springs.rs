//! The body on a sprung pad: it sinks with the pad, and is thrown as the pad comes back to rest.

use std::ops::Deref;

use arrayvec::ArrayVec;

use super::Event;
use super::class::Class;
use super::state::{Core, Phase};
use super::tick::Tick;
use crate::collision::Owner;
use crate::geometry::vector;
use crate::level::Level;
use crate::level::machines::Spring;

/// A pad that passes its rest slower than this, in tiles a second, does not throw.
const WEAKEST_THROW: f64 = 5.0;
/// The share of a throw's speed that stays in the pad. The body was nearly all of the mass.
const LEFT_IN_PAD: f64 = 0.15;
/// A pad that swings less than this, in tiles, is at rest.
const STILLNESS: f64 = 0.004;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pad {
    pub spring: u16,
    /// How far it is above its rest, now and on the tick before.
    pub offset: f64,
    pub offset_before: f64,
    pub speed: f64,
}

/// The pads lately struck, oldest first. All others are at rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pads(ArrayVec<Pad, 2>);

impl Pad {
    /// The speed at which it would pass its rest if nothing damped it.
    pub fn top_speed(&self, spring: &Spring) -> f64 {
        (self.speed * self.speed + spring.stiffness * self.offset * self.offset).sqrt()
    }

    pub fn classify(&self, class: &mut Class) {
        let top_speed = self.top_speed(&class.rules.level.springs[usize::from(self.spring)]);
        let Self { speed, offset: _, offset_before: _, spring: _ } = self;
        class.note((top_speed > WEAKEST_THROW).then_some(*speed > 0.0));
        class.measure(top_speed, 4.0 * class.grain.cell);
        class.vigour += top_speed / (0.5 * class.grain.cell);
    }
}

impl Pads {
    pub fn get(&self, spring: u16) -> Pad {
        self.iter()
            .find(|pad| pad.spring == spring)
            .copied()
            .unwrap_or(Pad { spring, ..Pad::default() })
    }

    fn put(&mut self, pad: Pad) {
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

impl Core {
    /// Whether the body is on a pad that is about to throw it.
    pub fn is_bouncing(&self, level: &Level) -> bool {
        let Some(Owner::Spring(index)) = self.player.footing().map(|it| it.owner) else {
            return false;
        };
        self.pads.get(index).top_speed(&level.springs[usize::from(index)]) > WEAKEST_THROW
    }
}

impl Tick<'_> {
    fn pad_underfoot(&self) -> Option<(Pad, &Spring)> {
        let Owner::Spring(index) = self.player.footing()?.owner else { return None };
        Some((self.body.world.pads.get(index), &self.rules.level.springs[usize::from(index)]))
    }

    /// While a pad is about to throw the body, a press waits for it, and so gains its full speed.
    pub fn awaits_rebound(&self) -> bool {
        self.pad_underfoot().is_some_and(|(pad, spring)| pad.top_speed(spring) > WEAKEST_THROW)
    }

    /// The pad takes the speed of the body that lands on it, less what would press it past flat.
    pub fn strike_spring(&mut self, index: u16, speed: f64) {
        let spring = &self.rules.level.springs[usize::from(index)];
        let pad = self.body.world.pads.get(index);
        let room = (spring.travel() * spring.travel() - pad.offset * pad.offset).max(0.0);
        self.body
            .world
            .pads
            .put(Pad { speed: speed.max(-(spring.stiffness * room).sqrt()), ..pad });
    }

    pub fn move_springs(&mut self) {
        if self.body.world.pads.is_empty() {
            return;
        }
        let springs = &self.rules.level.springs;
        self.body.world.pads.0.retain(|pad| {
            let spring = &springs[usize::from(pad.spring)];
            let was_moving = pad.offset != 0.0 || pad.speed != 0.0;
            pad.offset_before = pad.offset;
            (pad.offset, pad.speed) = spring.advance(pad.offset, pad.speed);
            if pad.offset.abs() < STILLNESS
                && pad.top_speed(spring) < STILLNESS * spring.stiffness.sqrt()
            {
                (pad.offset, pad.speed) = (0.0, 0.0);
            }
            was_moving
        });

        let Some((mut pad, spring)) = self.pad_underfoot() else { return };
        let speed = pad.top_speed(spring);
        if pad.offset_before < 0.0 && pad.offset >= 0.0 && speed > WEAKEST_THROW {
            (pad.offset, pad.speed) = (0.0, speed * LEFT_IN_PAD);
            self.body.world.pads.put(pad);
            self.player.phase = Phase::Launched(speed);
            self.player.coyote = Some(0);
            self.events.add(Event::Spring);
        }
        self.carry(Owner::Spring(pad.spring), vector(0.0, pad.offset - pad.offset_before));
    }
}
