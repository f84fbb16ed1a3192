//! How much work a search may do, and its link to the thread that started it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::level::meter::{Meter, TICK_WORK};
use crate::sim::{Buttons, Events, Simulation, State};

/// The part of a tick's work that its meter does not see.
const UNMETERED_WORK: u64 = 24;

/// Lets another thread stop a running search. It also counts the work, for a progress bar.
#[derive(Default)]
pub struct CancelToken {
    work: AtomicU64,
    cancelled: AtomicBool,
}

impl CancelToken {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// The work done so far, in ordinary ticks.
    pub fn ticks(&self) -> u64 {
        self.work.load(Relaxed) / TICK_WORK
    }
}

/// A limit on work, of which an ordinary tick is [`TICK_WORK`] units. Work is counted and never
/// timed, so that a search ends at the same point on every machine. All copies and parts of a
/// budget share one counter.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    token: &'a CancelToken,
    /// The token's count when this runs out.
    end: u64,
}

impl<'a> Budget<'a> {
    pub fn new(token: &'a CancelToken, ticks: u64) -> Self {
        let end = token
            .work
            .load(Relaxed)
            .saturating_add(ticks.saturating_mul(TICK_WORK));
        Self { token, end }
    }

    /// A budget that ends after this `share` of what is left. What it spends is gone from this one
    /// too.
    pub fn part(self, share: f64) -> Self {
        Self {
            end: self
                .spent()
                .saturating_add((self.left() as f64 * share) as u64),
            ..self
        }
    }

    pub fn at_most(self, ticks: u64) -> Self {
        Self {
            end: self
                .end
                .min(self.spent().saturating_add(ticks.saturating_mul(TICK_WORK))),
            ..self
        }
    }

    pub fn is_cancelled(self) -> bool {
        self.token.is_cancelled()
    }

    pub fn charge(self, work: u64) {
        self.token.work.fetch_add(work, Relaxed);
    }

    pub fn spent(self) -> u64 {
        self.token.work.load(Relaxed)
    }

    pub fn left(self) -> u64 {
        if self.token.is_cancelled() {
            0
        } else {
            self.end.saturating_sub(self.spent())
        }
    }

    pub fn is_spent(self) -> bool {
        self.left() == 0
    }
}

/// Plays a tick, and adds its cost to `work`.
#[inline]
pub fn step(
    rules: &Simulation,
    state: &mut State,
    buttons: Buttons,
    work: &mut u64,
) -> (Events, Meter) {
    let (events, meter) = rules.step_metered(state, buttons, None);
    *work += UNMETERED_WORK + meter.work();
    (events, meter)
}
