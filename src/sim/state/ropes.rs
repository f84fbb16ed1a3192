//! The ropes that are swinging.

use arrayvec::ArrayVec;

use crate::level::machines::rope::Chain;

/// The ropes lately held, oldest first. All others hang straight.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ropes(pub(in crate::sim) ArrayVec<Swinging, 2>);

#[derive(Clone, Debug, PartialEq)]
pub struct Swinging {
    pub rope: u16,
    pub chain: Chain,
    /// The tick that the chain has been moved up to. It lags under `Simulation::with_lazy_ropes`.
    pub clock: u32,
}

impl Ropes {
    pub fn get(&self, rope: u16) -> Option<&Chain> {
        self.0
            .iter()
            .find(|swinging| swinging.rope == rope)
            .map(|swinging| &swinging.chain)
    }

    pub fn iter(&self) -> impl Iterator<Item = (u16, &Chain)> {
        self.0
            .iter()
            .map(|swinging| (swinging.rope, &swinging.chain))
    }

    pub fn highest_index(&self) -> Option<u16> {
        self.0.iter().map(|swinging| swinging.rope).max()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Hangs every rope straight again, except for `rope`.
    pub fn keep_only(&mut self, rope: Option<u16>) {
        self.0.retain(|swinging| Some(swinging.rope) == rope);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn are_the_same_ropes(&self, other: &Self) -> bool {
        self.0
            .iter()
            .map(|swinging| swinging.rope)
            .eq(other.0.iter().map(|swinging| swinging.rope))
    }
}
