//! The window's icon: the hero's face.

use macroquad::miniquad::conf::Icon;

use crate::sketch::colour::{Colour, INK, SCARF, WHITE};

pub fn icon() -> Icon {
    Icon {
        small: pixels(16),
        medium: pixels(32),
        big: pixels(64),
    }
}

/// The icon as RGBA, row by row from the top. It is `side` pixels square.
fn pixels<const BYTES: usize>(side: usize) -> [u8; BYTES] {
    let radius = side as f64 / 2.0;
    let from_centre = |pixel: usize| (pixel as f64 + 0.5) / radius - 1.0;
    let mut rgba = [0; BYTES];
    for (index, pixel) in rgba.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let x = from_centre(index % side);
        let y = -from_centre(index / side);
        *pixel = colour_at(x, y, radius).0;
    }
    rgba
}

/// `x` and `y` run from -1 to 1. Each shape is a signed distance, which is positive inside it.
fn colour_at(x: f64, y: f64, pixels_per_unit: f64) -> Colour {
    let coverage = |distance: f64| (distance * pixels_per_unit + 0.5).clamp(0.0, 1.0);
    let eye_at = |eye_x: f64| 0.09 - (x - eye_x).hypot(((y - 0.25).abs() - 0.1).max(0.0));
    let eyes = eye_at(0.08).max(eye_at(0.42));
    let head = 0.97 - (x / 0.86).hypot(y);
    let outline = 0.16 - head;
    let scarf = 0.15 - (y + 0.42 - 0.2 * x * x).abs();
    WHITE
        .mixed(SCARF, coverage(scarf))
        .mixed(INK, coverage(eyes.max(outline)))
        .faded(coverage(head))
}
