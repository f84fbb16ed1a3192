//! The game's unit of time.

/// Ticks in a second. The simulation takes no other step, so it is the same at any frame rate.
pub const TICK_RATE: u32 = 60;

/// The length of a tick, in seconds.
pub const DT: f64 = 1.0 / TICK_RATE as f64;

pub fn seconds(ticks: u32) -> f64 {
    f64::from(ticks) / f64::from(TICK_RATE)
}

pub fn milliseconds(ticks: u32) -> u32 {
    (seconds(ticks) * 1000.0).round() as u32
}

/// A time from a profile, to the nearest tick at that rate.
pub fn ticks_at(rate: f64, seconds: f64) -> u16 {
    (seconds * rate + 0.5) as u16
}
