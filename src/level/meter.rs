//! What a tick cost, and whether the clock had a say in it. The route search goes by both.

use std::cell::Cell;

use crate::collision::Placed;
use crate::geometry::Bounds;

/// The work of an ordinary tick. One unit is about the test of one box.
pub const TICK_WORK: u64 = 48;
/// What a thing costs once its box has been found to overlap.
const VISIT_WORK: u32 = 3;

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

    pub fn note_clock(&self) {
        self.is_timed.set(true);
    }

    /// If not, the tick would have gone the same way at any other time.
    pub fn is_timed(&self) -> bool {
        self.is_timed.get()
    }

    /// [`Placed::each_near`], charged for.
    #[inline]
    pub fn each_near<'a, T>(
        &self,
        things: &'a Placed<T>,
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
        self.charge(2 + tested + visits * VISIT_WORK);
    }
}

#[cfg(test)]
mod tests {
    use super::TICK_WORK;
    use crate::{Buttons, Level, Profile, Simulation};

    #[test]
    fn a_tick_among_fast_platforms_is_charged_as_many() {
        let work = |text| {
            let (level, profile) = (Level::parse("", text).unwrap(), Profile::default());
            let rules = Simulation::new(&level, &profile);
            rules
                .step_metered(
                    &mut rules.start_at([12.0, 4.2]).unwrap(),
                    Buttons::RIGHT,
                    None,
                )
                .1
                .work()
        };
        assert!(work(include_str!("../../tests/search/gap-3.toml")) < TICK_WORK);
        assert!(work(include_str!("../../tests/search/fast-platforms.toml")) > 20 * TICK_WORK);
    }
}
