//! How often a person dies, if each press errs by a normal distribution.
//!
//! The model is that of Isaksen, Gopstein and Nealen, "Exploring Game Space Using Survival
//! Analysis" (2015). The widths are assumed, and not fitted to anyone.

use super::rehearsal::Outcome;
use super::window::Window;
use crate::tick::DT;

/// How well a person times a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Skill {
    /// Errs by 70 ms.
    Novice,
    /// Errs by 40 ms.
    Regular,
    /// Errs by 20 ms.
    Expert,
}

impl Skill {
    pub(crate) const ALL: [Self; 3] = [Self::Novice, Self::Regular, Self::Expert];

    pub(crate) fn name(self) -> &'static str {
        ["novice", "regular", "expert"][self as usize]
    }

    /// The standard deviation of its timing, in seconds.
    pub fn timing_error(self) -> f64 {
        [0.07, 0.04, 0.02][self as usize]
    }

    /// That it errs by between these many ticks.
    pub(super) fn chance(self, from: f64, to: f64) -> f64 {
        let scale = self.timing_error() / DT * std::f64::consts::SQRT_2;
        (libm::erf(to / scale) - libm::erf(from / scale)) / 2.0
    }
}

/// The chances that one try at something ends in a death, and in no more than another try.
#[derive(Clone, Copy, Debug)]
pub struct Odds {
    death: f64,
    retry: f64,
}

impl Odds {
    pub const CERTAIN: Self = Self {
        death: 0.0,
        retry: 0.0,
    };

    pub fn of(window: Window, aim: f64, skill: Skill) -> Self {
        let (first, last) = (
            f64::from(window.first) - 0.5 - aim,
            f64::from(window.last) + 0.5 - aim,
        );
        let mut odds = Self::CERTAIN;
        window
            .early
            .inspect(|it| odds.add(*it, skill.chance(f64::NEG_INFINITY, first)));
        window
            .late
            .inspect(|it| odds.add(*it, skill.chance(last, f64::INFINITY)));
        odds
    }

    pub fn add(&mut self, outcome: Outcome, chance: f64) {
        match outcome {
            Outcome::Onward => {}
            Outcome::Death => self.death += chance,
            Outcome::AnotherTry => self.retry += chance,
        }
    }

    /// With that `chance`, a later step has the odds `then` in place of those that it is `rated` at.
    pub fn add_difference(&mut self, then: Self, rated: Self, chance: f64) {
        let kept = then.success() / rated.success();
        self.death += chance * (then.death - rated.death * kept);
        self.retry += chance * (then.retry - rated.retry * kept);
    }

    fn success(self) -> f64 {
        (1.0 - self.death - self.retry).max(1e-6)
    }

    /// Of this and then the `next`, where missing either means trying both again.
    pub fn then(self, next: Self) -> Self {
        let onward = self.success();
        Self {
            death: self.death + onward * next.death,
            retry: self.retry + onward * next.retry,
        }
    }

    /// That it is made before it kills, however many tries that takes.
    pub fn survival(self) -> f64 {
        self.success() / (self.success() + self.death.max(0.0))
    }
}
