//! The classes of state that have been reached, and how well.

use rustc_hash::FxHashMap;

use super::class::{Class, Resolution, nearest};
use crate::collision::Owner;
use crate::sim::Simulation;
use crate::sim::state::Core;
use crate::tick::DT;

/// One fineness of search. A state belongs to the coarsest tier at which it is new.
#[derive(Clone, Copy)]
pub struct Tier {
    pub resolution: Resolution,
    /// Whether the time tells apart states that cannot freely have come at another.
    pub is_timed: bool,
}

impl Tier {
    pub const fn new(cell: f64, ticks: u32, is_timed: bool) -> Self {
        Self {
            resolution: Resolution { cell, ticks },
            is_timed,
        }
    }
}

pub static TIERS: [Tier; 4] = [
    Tier::new(1.0, 8, false),
    Tier::new(1.0, 8, true),
    Tier::new(0.5, 4, false),
    Tier::new(0.3, 3, false),
];

/// A timed tier tells apart this many stretches of time, of this many ticks.
const STRETCHES: (u32, u32) = (12, 10);
const MOST_EXPOSURE: u16 = 240;
/// A way that is exposed for this many ticks fewer is worth having as well.
const FRESHER: u16 = 45;

/// How freely the way to a state could be taken later, by waiting where it last stood still.
#[derive(Clone, Copy, Default)]
pub struct WaitSlack {
    /// The ticks since then that were spent where machines go by the clock.
    exposure: u16,
    /// The platform last ridden since then, which has to be waited for by whole round trips.
    pub ridden: Option<u16>,
}

impl WaitSlack {
    /// Before the first rest there is none.
    pub const NONE: Self = Self {
        exposure: MOST_EXPOSURE,
        ridden: None,
    };

    pub fn pass_timed_tick(&mut self, rules: &Simulation, core: &Core) {
        self.exposure = MOST_EXPOSURE.min(self.exposure + 1);
        self.ridden = riding(rules, core).or(self.ridden);
    }

    pub fn at_rest(self, rules: &Simulation, core: &Core, is_exposed: bool) -> Self {
        let exposure = if is_exposed {
            self.exposure.min(FRESHER - 1)
        } else {
            0
        };
        Self {
            exposure,
            ridden: riding(rules, core),
        }
    }

    /// 0 if it is quite free.
    pub fn rigidity(self) -> u16 {
        self.exposure
            + if self.ridden.is_some() {
                MOST_EXPOSURE
            } else {
                0
            }
    }
}

/// The moving platform underfoot.
pub fn riding(rules: &Simulation, core: &Core) -> Option<u16> {
    let Owner::Platform(index) = core.player.footing()?.owner else {
        return None;
    };
    (rules.level.platforms[usize::from(index)].track.pace > 0.0).then_some(index)
}

/// A state's class at one tier, and how it compares with others of the class.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub key: u64,
    pub merit: Merit,
}

#[derive(Clone, Copy)]
pub struct Merit {
    energy: f32,
    rigidity: u16,
    /// When it passed the middle of its cell.
    time: f32,
}

impl Arrival {
    /// `salt` sets apart states that the caller knows to differ.
    pub fn of(rules: &Simulation, tier: Tier, core: &Core, slack: WaitSlack, salt: u64) -> Self {
        let mut class = Class::of(rules, tier.resolution, core);
        class.note(salt);

        if tier.is_timed && slack.rigidity() > 0 {
            class.note(match slack.ridden {
                Some(index) => rules.level.platforms[usize::from(index)]
                    .track
                    .stretch_at(core.clock),
                None => core.clock / STRETCHES.1 % STRETCHES.0,
            });
        }
        let (cell, pace) = (tier.resolution.cell, core.player.velocity * DT);
        let offset = core.player.feet.coords.map(|along| {
            along - (f64::from(nearest(along / cell + Class::OFFSET)) - Class::OFFSET) * cell
        });
        let lead = offset.dot(&pace) / pace.norm_squared().max(0.01);
        let time = (f64::from(core.clock) - lead) as f32;
        let merit = Merit {
            energy: class.energy as f32,
            rigidity: slack.rigidity(),
            time,
        };
        Self {
            key: class.key(),
            merit,
        }
    }
}

impl Arrival {
    /// Ranks it by `energy` alone.
    pub fn ranked(self, energy: f64) -> Self {
        Self {
            merit: Merit {
                energy: energy as f32,
                rigidity: 0,
                time: 0.0,
            },
            ..self
        }
    }
}

pub struct ClosedSet {
    best: FxHashMap<u64, Merit>,
    /// An arrival this many ticks before the first so far is worth having.
    pub sooner: f32,
}

impl ClosedSet {
    pub fn new(sooner: f32) -> Self {
        Self {
            best: FxHashMap::default(),
            sooner,
        }
    }

    /// Whether it is the first of its class, or better in some way than all before it.
    pub fn admits(&self, Arrival { key, merit }: Arrival) -> bool {
        self.best.get(&key).is_none_or(|best| {
            merit.energy >= best.energy + 1.0
                || merit.rigidity + FRESHER <= best.rigidity
                || merit.time + self.sooner <= best.time
        })
    }

    /// Whether a sooner arrival has made it needless.
    pub fn is_overtaken(&self, Arrival { key, merit }: Arrival) -> bool {
        self.best.get(&key).is_some_and(|best| {
            best.time + self.sooner <= merit.time
                && best.energy > merit.energy - 1.0
                && merit.rigidity == 0
        })
    }

    pub fn add(&mut self, Arrival { key, merit }: Arrival) {
        let best = self.best.entry(key).or_insert(merit);
        *best = Merit {
            energy: best.energy.max(merit.energy),
            rigidity: best.rigidity.min(merit.rigidity),
            time: best.time.min(merit.time),
        };
    }
}
