//! A state as the search keeps it, by the hundred thousand.

use std::sync::Arc;

use crate::geometry::Point;
use crate::sim::State;
use crate::sim::state::CrumblingBlocks;
use crate::sim::state::Ropes;
use crate::sim::state::{Core, Player};

/// A [`State`] in less memory. It leaves out the stars, and shares its ropes with the state before
/// if they have not moved.
#[derive(Clone, PartialEq)]
pub struct Packed {
    pub core: Core,
    ropes: Option<Arc<Ropes>>,
    crumbling_blocks: Option<Box<CrumblingBlocks>>,
}

impl Packed {
    pub fn of(state: &State) -> Self {
        Self::sharing(state, None)
    }

    /// Packs a later `state` of the same run, sharing this one's ropes if it can.
    pub fn next(&self, state: &State) -> Self {
        Self::sharing(state, self.ropes.as_ref())
    }

    fn sharing(state: &State, old_ropes: Option<&Arc<Ropes>>) -> Self {
        let State {
            core,
            ropes,
            crumbling_blocks,
            stars: _,
        } = state;
        let same = || old_ropes.filter(|old| ***old == *ropes).cloned();
        Self {
            core: core.clone(),
            ropes: (!ropes.is_empty()).then(|| same().unwrap_or_else(|| Arc::new(ropes.clone()))),
            crumbling_blocks: (!crumbling_blocks.is_empty())
                .then(|| Box::new(crumbling_blocks.clone())),
        }
    }

    /// Leaves the stars of `state` as they are.
    pub fn unpack_into(&self, state: &mut State) {
        state.core.clone_from(&self.core);
        match &self.ropes {
            Some(ropes) => state.ropes.clone_from(ropes),
            None => state.ropes.clear(),
        }
        match &self.crumbling_blocks {
            Some(crumbling_blocks) => state.crumbling_blocks.clone_from(crumbling_blocks),
            None => state.crumbling_blocks.clear(),
        }
    }

    /// With no stars.
    pub fn unpacked(&self) -> State {
        let mut state = State::of(self.core.clone());
        self.unpack_into(&mut state);
        state
    }

    pub fn player(&self) -> &Player {
        &self.core.player
    }

    pub fn feet(&self) -> Point {
        self.core.player.feet
    }

    /// A short cut for a replay, where this state is known to lead to `next` with no timed tick. If
    /// `state` is this one but for its clock, sets it to `next` with the same delay. Says whether
    /// it did.
    pub fn try_skip(&self, state: &mut State, next: &Self) -> bool {
        let ropes_are_unchanged = match (&self.ropes, &next.ropes) {
            (None, None) => state.ropes.is_empty(),
            (Some(a), Some(b)) => Arc::ptr_eq(a, b) && a.are_the_same_ropes(&state.ropes),
            _ => false,
        };
        let delay = state.core.clock.wrapping_sub(self.core.clock);
        let nothing_crumbles = self.crumbling_blocks.is_none() && next.crumbling_blocks.is_none();
        let skips =
            ropes_are_unchanged && nothing_crumbles && self.core.delayed(delay) == state.core;
        if skips {
            state.core = next.core.delayed(delay);
        }
        skips
    }
}

impl Core {
    /// The same, so many ticks later.
    pub fn delayed(&self, ticks: u32) -> Self {
        let [clock, elapsed] = [self.clock, self.elapsed].map(|time| time.wrapping_add(ticks));
        Self {
            clock,
            elapsed,
            ..self.clone()
        }
    }
}
