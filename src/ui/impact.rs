//! Hit-stop, shake and rumble. They change only what is shown and felt, never a tick.

use crate::geometry::{Vector, vector};
use crate::sim::state::Life;
use crate::sim::{Event, Events, State};
use crate::sketch::noise;

/// The moment of a death stays in the picture for this many ticks, so that its cause can be seen.
const HIT_STOP_TICKS: u8 = 6;
/// The furthest that the picture is shaken, in tiles, and the share of that left after a tick.
const SHAKE_TILES: f64 = 0.22;
const SHAKE_DECAY: f64 = 0.84;
/// A landing is felt from this speed on, in tiles a second. It takes a dive or a long fall.
const HARD_LANDING_SPEED: f64 = 27.0;
/// The strength of these impacts, as a share of a death's.
const HARD_LANDING_STRENGTH: f64 = 0.45;
const SPRING_STRENGTH: f64 = 0.2;

#[derive(Default)]
pub struct Impact {
    /// From 0 to 1.
    strength: f64,
    ticks: u32,
    /// The strength of the last tick's impact, from 0 to 1. It drives the rumble.
    pub blow: f64,
}

impl Impact {
    /// `fall_speed` is the body's downward speed before the tick.
    pub fn tick(&mut self, events: Events, fall_speed: f64) {
        let blow_of = |event| match event {
            Event::Die => 1.0,
            Event::Land if fall_speed > HARD_LANDING_SPEED => HARD_LANDING_STRENGTH,
            Event::Spring => SPRING_STRENGTH,
            _ => 0.0,
        };
        self.blow = events.iter().map(blow_of).fold(0.0, f64::max);
        self.strength = (self.strength * SHAKE_DECAY).max(self.blow);
        self.ticks += 1;
    }

    /// How far the camera is thrown off.
    pub fn shake(&self) -> Vector {
        let tick = f64::from(self.ticks);
        vector(noise(tick, 1.0), noise(tick, 2.0)) * SHAKE_TILES * self.strength.powi(2)
    }
}

/// If the picture is held at a death, how many ticks ago that was.
pub fn hit_stop(state: &State) -> Option<usize> {
    match state.core.life {
        Life::Dead { ticks } if ticks < HIT_STOP_TICKS => Some(ticks.into()),
        _ => None,
    }
}
