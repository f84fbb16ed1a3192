//! A record of landings on moving platforms, so that the search waits for each only once.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::class::nearest;
use super::closed::riding;
use crate::level::machines::Platform;
use crate::sim::Simulation;
use crate::sim::state::Core;

/// A race boards a platform again if it can do so more than this many ticks earlier.
const EARLIER_BOARDING: u32 = 30;
/// A boarding that has failed this often is given up.
const MOST_FAILURES: u8 = 3;
/// A wide platform is cut into parts this many tiles long, and landing on each is its own boarding.
const DECK_LENGTH: f64 = 6.0;

/// What has come of trying to land on one part of a platform, in one stretch of its trip.
#[derive(Clone, Copy, Default)]
pub struct Boarding {
    /// The clock at the earliest success.
    earliest: Option<u32>,
    failures: u8,
}

impl Boarding {
    pub const FAILED: Self = Self {
        earliest: None,
        failures: 1,
    };

    pub fn made_at(clock: u32) -> Self {
        Self {
            earliest: Some(clock),
            failures: 0,
        }
    }

    /// Whether it is still worth trying at `clock`.
    pub fn is_wanted_at(self, clock: u32, is_racing: bool) -> bool {
        self.failures < MOST_FAILURES
            && self
                .earliest
                .is_none_or(|earliest| is_racing && clock + EARLIER_BOARDING < earliest)
    }

    pub fn merge(&mut self, other: Self) {
        self.earliest = self.earliest.into_iter().chain(other.earliest).min();
        self.failures = self.failures.saturating_add(other.failures);
    }
}

/// Identifies a [`Boarding`]. `offset` is how far the feet are from the platform's middle, in
/// tiles.
pub fn boarding_key(index: u16, platform: &Platform, clock: u32, offset: f64, salt: u64) -> u64 {
    FxBuildHasher.hash_one((
        index,
        platform.track.stretch_at(clock),
        nearest(offset / DECK_LENGTH),
        salt,
    ))
}

/// The [`boarding_key`] of where the body is now, if it rides a moving platform.
pub fn ride_key(rules: &Simulation, core: &Core, salt: u64) -> Option<u64> {
    let index = riding(rules, core)?;
    let platform = &rules.level.platforms[usize::from(index)];
    let offset = core.player.feet.x - platform.top_at(core.clock.into()).x;
    Some(boarding_key(index, platform, core.clock, offset, salt))
}
