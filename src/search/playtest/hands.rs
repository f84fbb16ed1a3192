//! What a simulated player can press, and how well they time it.

use fastrand::Rng;

use crate::sim::Buttons;
use crate::tick::DT;

/// No hold lasts longer than this many ticks, however badly it is timed.
pub const LONGEST_HOLD: usize = 27;
/// An *aim* is how many ticks a player means to hold a move for. They choose the next move before
/// this one begins, so the shortest aim is also their shortest reaction time.
pub const SHORTEST_AIM: usize = 8;
pub const LONGEST_AIM: usize = 16;
/// Only a *tap* may have a shorter aim, down to this: a fresh press of jump that the next move lets
/// go of. Any other short hold would let a player react sooner than a person can.
pub const SHORTEST_TAP: usize = 3;
/// A player who lapses holds on for this many ticks more than they meant to.
const LAPSE_TICKS: f64 = 12.0;

/// How well a simulated player times a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Skill {
    /// Errs by 70 ms, and lapses on one hold in 12.
    Novice,
    /// Errs by 50 ms, and lapses on one hold in 40.
    Regular,
    /// Errs by 35 ms, and lapses on one hold in 150.
    Expert,
}

impl Skill {
    pub(crate) const ALL: [Self; 3] = [Self::Novice, Self::Regular, Self::Expert];

    pub(crate) fn name(self) -> &'static str {
        ["novice", "regular", "expert"][self as usize]
    }

    /// The standard deviation of its timing, in seconds.
    pub fn timing_error(self) -> f64 {
        [0.07, 0.05, 0.035][self as usize]
    }

    fn lapse_rate(self) -> f64 {
        1.0 / [12.0, 40.0, 150.0][self as usize]
    }
}

/// One of the sets of buttons that a player may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(u8);

impl Move {
    pub const COUNT: usize = 11;
    pub const IDLE: Self = Self(0);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The one that holds exactly `buttons`, or else the nearest.
    pub fn like(buttons: Buttons) -> Self {
        let nearest = Self::all().min_by_key(|candidate| candidate.buttons().changes_to(buttons));
        nearest.unwrap_or(Self::IDLE)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn buttons(self) -> Buttons {
        let steering = [Buttons::NONE, Buttons::LEFT, Buttons::RIGHT][self.index() % 3];
        match self.0 {
            0..3 => steering,
            3..6 => steering | Buttons::JUMP,
            6..9 => steering | Buttons::DOWN,
            9 => Buttons::DOWN | Buttons::JUMP,
            _ => Buttons::UP,
        }
    }

    /// Whether it could begin a tap, coming after the buttons `before`.
    pub fn presses_jump(self, before: Buttons) -> bool {
        self.buttons().holds(Buttons::JUMP) && !before.holds(Buttons::JUMP)
    }

    /// Whether it may be the next move after a hold with that aim.
    pub fn can_follow(self, aim: usize) -> bool {
        aim >= SHORTEST_AIM || !self.buttons().holds(Buttons::JUMP)
    }
}

/// The chance that a hold lasts for 1 tick, for 2, and so on.
pub type HoldOdds = [f32; LONGEST_HOLD];

/// For each length that a hold may be meant to have, the odds of the length that it gets.
pub struct Hands {
    /// The standard deviation of a hold, in ticks.
    pub error: f64,
    odds: [HoldOdds; LONGEST_AIM + 1],
}

impl Hands {
    pub fn of(skill: Skill) -> Self {
        Self::new(skill.timing_error() / DT, skill.lapse_rate())
    }

    /// Hands with almost no error, and no lapses.
    pub fn steady() -> Self {
        Self::new(0.7, 0.0)
    }

    fn new(error: f64, lapse_rate: f64) -> Self {
        let odds_of = |aim: usize| {
            // A tap is one gesture, and so is more even than two separate presses.
            let error = error * (aim.clamp(1, SHORTEST_AIM) as f64 / SHORTEST_AIM as f64).sqrt();
            let usual = normal_odds(aim as f64, error);
            let lapsed = normal_odds(aim as f64 + LAPSE_TICKS, error);
            std::array::from_fn(|at| {
                (usual[at] * (1.0 - lapse_rate) + lapsed[at] * lapse_rate) as f32
            })
        };
        Self {
            error,
            odds: std::array::from_fn(odds_of),
        }
    }

    pub fn odds(&self, aim: usize) -> &HoldOdds {
        &self.odds[aim]
    }

    /// How many ticks a hold really lasts that was meant to last `aim`.
    pub fn hold_for(&self, aim: usize, random: &mut Rng) -> usize {
        let mut luck = random.f32();
        for (ticks, chance) in (1..).zip(self.odds(aim)) {
            luck -= chance;
            if luck < 0.0 {
                return ticks;
            }
        }
        aim
    }
}

/// A normal distribution over whole ticks. Its tails count as the shortest and the longest hold.
fn normal_odds(mean: f64, deviation: f64) -> [f64; LONGEST_HOLD] {
    let at_most = |ticks: usize| match ticks {
        0 => 0.0,
        LONGEST_HOLD => 1.0,
        _ => libm::erfc((mean - ticks as f64 - 0.5) / (deviation * std::f64::consts::SQRT_2)) / 2.0,
    };
    std::array::from_fn(|index| at_most(index + 1) - at_most(index))
}
