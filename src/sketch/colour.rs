//! Colours, and the inks of the menus, cards and panels. A level is drawn in its paper's own inks.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub [u8; 4]);

pub const fn hex(rgb: u32) -> Colour {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Colour([red, green, blue, 255])
}

pub const INK: Colour = hex(0x1c2d6e);
pub const RED: Colour = hex(0xcf352e);
pub const GREEN: Colour = hex(0x27875a);
pub const YELLOW: Colour = hex(0xffd43b);
/// Yellow that is dark enough to write in.
pub const OCHRE: Colour = hex(0xa88a00);
pub const PENCIL: Colour = hex(0x62656e);
pub const SCARF: Colour = hex(0xf08a24);
pub const WHITE: Colour = hex(0xffffff);
pub const BLACK: Colour = hex(0x000000);
pub const VIOLET: Colour = hex(0x8a4fbf);

impl TryFrom<String> for Colour {
    type Error = std::num::ParseIntError;

    /// From `#rrggbb` or `#rrggbbaa`.
    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = format!("{:f<8}", text.trim_start_matches('#'));
        Ok(Self(u32::from_str_radix(&digits, 16)?.to_be_bytes()))
    }
}

impl Colour {
    /// The same colour with its opacity multiplied by `share`.
    pub fn faded(self, share: f64) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([
            red,
            green,
            blue,
            (f64::from(alpha) * share.clamp(0.0, 1.0)) as u8,
        ])
    }

    pub fn mixed(self, other: Self, share: f64) -> Self {
        let mix = |channel: usize| {
            f64::from(self.0[channel]) * (1.0 - share) + f64::from(other.0[channel]) * share
        };
        Self(std::array::from_fn(|channel| mix(channel).round() as u8))
    }
}
