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

fn pixels<const BYTES: usize>(side: usize) -> [u8; BYTES] {
    let unit = |pixel: usize| (pixel as f64 + 0.5) / side as f64 * 2.0 - 1.0;
    std::array::from_fn(|byte| {
        colour_at(
            unit(byte / 4 % side),
            -unit(byte / 4 / side),
            side as f64 / 2.0,
        )
        .0[byte % 4]
    })
}

/// `x` and `y` run from -1 to 1, with `sharpness` pixels to each 1.
fn colour_at(x: f64, y: f64, sharpness: f64) -> Colour {
    let inside = |depth: f64| (depth * sharpness + 0.5).clamp(0.0, 1.0);
    let depth = 0.97 - (x / 0.86).hypot(y);
    let eye = [0.08, 0.42].map(|eye| 0.09 - (x - eye).hypot(((y - 0.25).abs() - 0.1).max(0.0)));
    let face = WHITE.mixed(SCARF, inside(0.15 - (y + 0.42 - 0.2 * x * x).abs()));
    face.mixed(INK, inside(eye[0].max(eye[1]).max(0.16 - depth)))
        .faded(inside(depth))
}
