//! The memo's two jumps, a parabola to compare them with, and the fall that they share.
//!
//! The memo is the 2004 article that `docs/physics.md` describes.
//! These are the bare curves, in tiles a tick. They know nothing of walls, buttons or assists.

use std::f64::consts::FRAC_PI_2;

use crate::profile::{Curve, Jump};

/// The share of the jump clip that the memo's sine rise takes.
pub const SINE_RISE_SHARE: f64 = 1.1 * 0.5;

/// How far a rise has got along its curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    Sine { tick: u32, height: f64 },
    Impulse { lift: f64, drop: f64 },
    Parabola { tick: u32, height: f64 },
}

/// One tick of a rise.
pub struct Gain {
    pub height: f64,
    /// The fall starts on the next tick.
    pub is_last: bool,
}

impl Progress {
    pub fn start(jump: &Jump) -> Self {
        match jump.curve {
            Curve::Sine => Self::Sine {
                tick: 0,
                height: 0.0,
            },
            Curve::Impulse => Self::Impulse {
                lift: jump.impulse,
                drop: 0.0,
            },
            Curve::Parabola => Self::Parabola {
                tick: 0,
                height: 0.0,
            },
        }
    }

    pub fn advance(&mut self, jump: &Jump, dt: f64) -> Gain {
        let (tick, height, curve): (_, _, fn(&Jump, f64) -> Option<f64>) = match self {
            Self::Sine { tick, height } => (tick, height, sine),
            Self::Parabola { tick, height } => (tick, height, parabola),
            Self::Impulse { lift, drop } => return impulse(jump, dt, lift, drop),
        };
        *tick += 1;
        let on_curve = curve(jump, f64::from(*tick) * dt);
        let before = std::mem::replace(height, on_curve.unwrap_or(jump.height));
        // A profile that is lowered in mid-rise must not pull the body down.
        Gain {
            height: (*height - before).max(0.0),
            is_last: on_curve.is_none(),
        }
    }
}

/// The memo's second listing: the height after `time`, until the rise is over.
fn sine(jump: &Jump, time: f64) -> Option<f64> {
    let rise_time = jump.animation * SINE_RISE_SHARE;
    (time < rise_time).then(|| jump.height * libm::sin(FRAC_PI_2 * time / rise_time))
}

/// The memo's first listing. Its lift is a distance a tick, so it depends on the tick rate.
fn impulse(jump: &Jump, dt: f64, lift: &mut f64, drop: &mut f64) -> Gain {
    *drop += drop_growth(jump, dt);
    *lift -= *drop;
    Gain {
        height: lift.max(0.0),
        is_last: *lift < 0.0,
    }
}

/// The textbook jump, under constant gravity.
fn parabola(jump: &Jump, time: f64) -> Option<f64> {
    let left = 1.0 - time / jump.time_to_apex;
    (left > 1e-9).then_some(jump.height * (1.0 - left * left))
}

/// The seconds to the peak, unless the curve goes by ticks.
pub fn rise_time(jump: &Jump) -> Option<f64> {
    match jump.curve {
        Curve::Sine => Some(jump.animation * SINE_RISE_SHARE),
        Curve::Parabola => Some(jump.time_to_apex),
        Curve::Impulse => None,
    }
}

/// What `drop` grows by on each tick of a fall.
pub fn drop_growth(jump: &Jump, dt: f64) -> f64 {
    jump.gravity * dt * dt / 2.0
}
