//! What a route is made to be.

use super::window::COMFORTABLE;
use crate::search::grid::Grid;

/// A careful person does not let an opening this wide pass for a better one.
const GOOD_OPENING: u32 = 80;

#[derive(Clone, Copy)]
pub enum Manner<'a> {
    /// As forgiving as can be.
    Careful,
    /// As quick as it can be, with windows that are `ample`, and within the `deadlines`.
    Brisk {
        ample: u32,
        deadlines: &'a Grid<u32>,
    },
}

impl Manner<'_> {
    /// The window that is as good as any, for a step and for setting off past a machine.
    pub fn ample(self) -> (u32, u32) {
        match self {
            Self::Careful => (COMFORTABLE, GOOD_OPENING),
            Self::Brisk { ample, .. } => (ample, 2 * ample),
        }
    }

    /// What a window counts as when routes are compared.
    pub fn worth(self, window: u32) -> u32 {
        if window < self.ample().0 {
            window
        } else {
            window.max(COMFORTABLE)
        }
    }

    pub fn is_brisk(self) -> bool {
        matches!(self, Self::Brisk { .. })
    }
}
