//! The inks. Each has one meaning, which a shape always carries too.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub [u8; 4]);

pub const fn hex(rgb: u32) -> Colour {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Colour([red, green, blue, 255])
}

/// Ground, and writing.
pub const INK: Colour = hex(0x1e2a52);
/// What kills.
pub const RED: Colour = hex(0xcf352e);
pub const PALE_RED: Colour = hex(0xf4c2ba);
/// What moves you.
pub const GREEN: Colour = hex(0x27875a);
pub const PALE_GREEN: Colour = hex(0xcde7d6);
/// What you want.
pub const YELLOW: Colour = hex(0xffd43b);
/// Yellow that is dark enough to write in.
pub const OCHRE: Colour = hex(0xa88a00);
/// Notes, trails and ghosts.
pub const PENCIL: Colour = hex(0x686b74);
pub const SCARF: Colour = hex(0xf08a24);
pub const WHITE: Colour = hex(0xffffff);
/// A second pen, for whatever is compared with the first.
pub const VIOLET: Colour = hex(0x8a4fbf);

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

    #[cfg(feature = "window")]
    pub fn mixed(self, other: Self, share: f64) -> Self {
        let mix = |channel: usize| {
            f64::from(self.0[channel]) * (1.0 - share) + f64::from(other.0[channel]) * share
        };
        Self(std::array::from_fn(|channel| mix(channel).round() as u8))
    }
}

/// The paper of one chapter, and the wash of its ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tint {
    pub paper: Colour,
    pub grid: Colour,
    pub ground: Colour,
    pub hatch: Colour,
}

const fn tint(paper: u32, grid: u32, ground: u32, hatch: u32) -> Tint {
    Tint {
        paper: hex(paper),
        grid: hex(grid),
        ground: hex(ground),
        hatch: hex(hatch),
    }
}

pub const TINTS: [Tint; 5] = [
    tint(0xfaf6ea, 0x8fa3c0, 0xdfe3ef, 0xa9b1cb),
    tint(0xf7f7e6, 0x8fb394, 0xe4e8d2, 0xb0b994),
    tint(0xf1f7f8, 0x7fb0cb, 0xd5e6f0, 0x9bbad0),
    tint(0xfcf2e2, 0xc9a37c, 0xf0dfc8, 0xcdb08c),
    tint(0xf7f1f5, 0xab93bd, 0xe3daee, 0xb6a6cd),
];

/// Hatching lines, to a tile along x.
pub const HATCHES_A_TILE: f64 = 3.0;
pub const HATCH_WIDTH: f64 = 0.035;
