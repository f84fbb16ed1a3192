//! One tick's input.

use std::fmt;
use std::ops::BitOr;

/// The buttons held during one tick. Join them with `|`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Buttons(u8);

impl Buttons {
    /// Nothing held.
    pub const NONE: Self = Self(0);
    /// Runs left; `L` in an input file.
    pub const LEFT: Self = Self(1);
    /// Runs right; `R`.
    pub const RIGHT: Self = Self(2);
    /// Climbs a rope; `U`.
    pub const UP: Self = Self(4);
    /// Falls fast, or climbs down a rope; `D`.
    pub const DOWN: Self = Self(8);
    /// Jumps, on the tick that it goes down; `J`.
    pub const JUMP: Self = Self(16);
    /// Gives up and goes back to the last checkpoint, which counts as a death; `B`.
    pub const BACK: Self = Self(32);

    pub(crate) const LETTERS: [(char, Self); 6] = [
        ('L', Self::LEFT),
        ('R', Self::RIGHT),
        ('U', Self::UP),
        ('D', Self::DOWN),
        ('J', Self::JUMP),
        ('B', Self::BACK),
    ];

    /// Whether any of `buttons` is held.
    pub fn holds(self, buttons: Self) -> bool {
        self.0 & buttons.0 != 0
    }

    pub(crate) fn bits(self) -> u8 {
        self.0
    }

    pub(crate) fn without(self, buttons: Self) -> Self {
        Self(self.0 & !buttons.0)
    }

    /// How many buttons go down or come up between the two.
    pub(crate) fn changes_to(self, next: Self) -> u32 {
        (self.0 ^ next.0).count_ones()
    }

    /// 1 for right, -1 for left, and 0 for neither or both.
    pub(crate) fn steering(self) -> f64 {
        self.axis(Self::RIGHT, Self::LEFT)
    }

    /// 1 for up, -1 for down.
    pub(crate) fn climbing(self) -> f64 {
        self.axis(Self::UP, Self::DOWN)
    }

    fn axis(self, plus: Self, minus: Self) -> f64 {
        f64::from(i8::from(self.holds(plus)) - i8::from(self.holds(minus)))
    }

    pub(crate) fn letters(self) -> impl Iterator<Item = char> {
        Self::LETTERS
            .into_iter()
            .filter(move |(_, button)| self.holds(*button))
            .map(|(letter, _)| letter)
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl fmt::Debug for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Buttons({})", self.letters().collect::<String>())
    }
}
