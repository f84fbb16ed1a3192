//! The game's unit of time.

/// Ticks in a second. The simulation takes no other step, so it is the same at any frame rate.
pub const TICK_RATE: u32 = 60;

/// The length of a tick, in seconds.
pub const DT: f64 = 1.0 / TICK_RATE as f64;

pub fn seconds(ticks: u32) -> f64 {
    f64::from(ticks) / f64::from(TICK_RATE)
}

/// A time as a stopwatch shows it: `1:02.50`.
pub fn stopwatch(ticks: u32) -> String {
    let hundredths = (u64::from(ticks) * 100 + 30) / u64::from(TICK_RATE);
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}
