//! How times and stars are shown.

use crate::geometry::Point;
use crate::sketch::Canvas;
use crate::sketch::colour::{INK, YELLOW};
use crate::sketch::things::star_points;
use crate::tick::TICK_RATE;

/// A count of deaths as the player reads it, such as "3 blots": each death leaves an ink blot.
pub fn blots(count: u32) -> String {
    format!("{count} blot{}", if count == 1 { "" } else { "s" })
}

/// A star as a tally shows it: filled in once it is had.
pub fn star_slot(canvas: &mut dyn Canvas, centre: Point, radius: f64, is_had: bool) {
    let points = star_points(centre, radius, 0.0);
    if is_had {
        canvas.shape(&points, YELLOW, INK.pen(radius * 0.16));
    } else {
        canvas.outline(&points, canvas.inks().pencil.pen(radius * 0.13));
    }
}

/// A time as a stopwatch shows it: `1:02.50`.
pub fn stopwatch(ticks: u32) -> String {
    let rate = u64::from(TICK_RATE);
    let hundredths = (u64::from(ticks) * 100 + rate / 2) / rate;
    format!(
        "{}:{:02}.{:02}",
        hundredths / 6000,
        hundredths / 100 % 60,
        hundredths % 100
    )
}
