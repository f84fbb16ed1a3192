//! Counts the work that a tick takes, and notes whether it depended on the clock. The route search
//! budgets by that count, not by real time, so that its results are the same on any machine.

use std::cell::Cell;

use crate::collision::SpatialIndex;
use crate::geometry::Bounds;

/// The work of an ordinary tick. One unit is about the test of one box.
pub const TICK_WORK: u64 = 48;
/// What a thing costs once its box has been found to overlap.
const VISIT_WORK: u32 = 3;
/// What a query of a spatial index costs before it has tested any box.
const QUERY_WORK: u32 = 2;

#[derive(Default)]
pub struct Meter {
    work: Cell<u32>,
    is_timed: Cell<bool>,
}

impl Meter {
    pub fn charge(&self, work: u32) {
        self.work.set(self.work.get().saturating_add(work));
    }

    pub fn work(&self) -> u64 {
        self.work.get().into()
    }

    /// Records that the tick came near something that moves by the clock.
    pub fn note_clock(&self) {
        self.is_timed.set(true);
    }

    /// Whether the tick depended on the clock. If not, it would have gone the same way at any other
    /// time.
    pub fn is_timed(&self) -> bool {
        self.is_timed.get()
    }

    /// [`SpatialIndex::each_near`], charged for.
    #[inline]
    pub fn each_near<'a, T>(
        &self,
        things: &'a SpatialIndex<T>,
        area: &Bounds,
        mut visit: impl FnMut(usize, &'a T),
    ) {
        if things.is_empty() {
            return;
        }
        let mut visits = 0;
        let tested = things.count_near(area, |index, thing| {
            visits += 1;
            visit(index, thing);
        });
        self.charge(QUERY_WORK + tested + visits * VISIT_WORK);
    }
}

#[cfg(test)]
mod tests {
    use super::TICK_WORK;
    use crate::{Buttons, Level, Profile, Simulation};

    #[test]
    fn a_tick_among_fast_platforms_is_charged_as_many() {
        let work = |text| {
            let level = Level::parse("", text).unwrap();
            let profile = Profile::default();
            let rules = Simulation::new(&level, &profile);
            let mut state = rules.start_at([12.0, 4.2]).unwrap();
            let (_, meter) = rules.step_metered(&mut state, Buttons::RIGHT, None);
            meter.work()
        };
        assert!(work(include_str!("../../tests/search/gap-3.toml")) < TICK_WORK);
        assert!(work(include_str!("../../tests/search/fast-platforms.toml")) > 20 * TICK_WORK);
    }
}
