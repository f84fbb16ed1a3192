//! When the steps of a script are taken, in one rehearsal of it.

use arrayvec::ArrayVec;

/// The time of a step that is put off for as long as it takes, and of one that is left out.
pub const POSTPONED: u32 = u32::MAX;
pub const LEFT_OUT: u32 = u32::MAX - 1;

/// Any step that has no time here goes by its cue.
#[derive(Clone)]
pub struct Times<'a> {
    /// Of the first steps. The next is the one on trial.
    pub settled: &'a [u32],
    tried: ArrayVec<(usize, u32), 4>,
    rest: Rest<'a>,
}

#[derive(Clone, Copy)]
enum Rest<'a> {
    ByCue,
    Postponed,
    Shifted(&'a [u32], i32),
}

impl<'a> Times<'a> {
    pub fn new(settled: &'a [u32]) -> Self {
        Self {
            settled,
            tried: ArrayVec::new(),
            rest: Rest::ByCue,
        }
    }

    pub fn with_the_rest_postponed(self) -> Self {
        Self {
            rest: Rest::Postponed,
            ..self
        }
    }

    /// The other steps come as in a recording with those `times`, but so many ticks late.
    pub fn with_the_rest_shifted(self, times: &'a [u32], by: i32) -> Self {
        Self {
            rest: Rest::Shifted(times, by),
            ..self
        }
    }

    pub fn with(&self, index: usize, time: u32) -> Self {
        let mut times = self.clone();
        times.tried.push((index, time));
        times
    }

    /// If it has been settled, or is being tried.
    pub fn given(&self, index: usize) -> Option<u32> {
        let tried = || self.tried.iter().find(|it| it.0 == index).map(|it| it.1);
        self.settled.get(index).copied().or_else(tried)
    }

    pub fn of(&self, index: usize) -> Option<u32> {
        self.given(index).or_else(|| match self.rest {
            Rest::ByCue => None,
            Rest::Postponed => Some(POSTPONED),
            Rest::Shifted(times, by) => Some(times[index].saturating_add_signed(by)),
        })
    }
}
