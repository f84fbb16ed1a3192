//! A state as the search keeps it, by the hundred thousand.

use std::sync::Arc;

use crate::geometry::Point;
use crate::sim::State;
use crate::sim::pencil::CrumblingBlocks;
use crate::sim::ropes::Ropes;
use crate::sim::state::{Core, Player};

/// It has no stars, and shares its ropes with the state before if they have not been moved.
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

    /// Packs a state that has come of this one.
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

    /// If `state` is this one at another time, moves it on to `next` at that other time. The ticks
    /// between the two must not have gone by the clock.
    pub fn skip(&self, state: &mut State, next: &Self) -> bool {
        let ropes_had_no_say = match (&self.ropes, &next.ropes) {
            (None, None) => state.ropes.is_empty(),
            (Some(a), Some(b)) => Arc::ptr_eq(a, b) && a.are_the_same_ropes(&state.ropes),
            _ => false,
        };
        let delay = state.core.clock.wrapping_sub(self.core.clock);
        let is_whole = self.crumbling_blocks.is_none() && next.crumbling_blocks.is_none();
        let skips = ropes_had_no_say && is_whole && self.core.delayed(delay) == state.core;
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
