//! A*'s closed set: the classes of state that have been reached, and the best merits of each.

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
    /// Whether the clock is part of the class, for states that cannot be retimed just by waiting.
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

/// A timed tier cuts time into slots of this many ticks, and tells apart this many in a cycle.
const TIME_SLOT_TICKS: u32 = 10;
const TIME_SLOTS: u32 = 12;
/// Timed ticks since the last rest are counted up to this many.
const MOST_TIMED_TICKS: u16 = 240;
/// A class is reopened for a state whose retiming cost is this much lower than the best so far.
const RETIMING_MARGIN: u16 = 45;

/// How freely a state could be reached later instead, by waiting where the body last stood still.
/// It is quite free if the way from there passes no machine, as a wait then changes nothing but the
/// clock.
#[derive(Clone, Copy, Default)]
pub struct WaitSlack {
    /// The ticks since that rest that were spent within the range of a machine.
    timed_ticks: u16,
    /// The platform last ridden since then, which has to be waited for by whole round trips.
    pub ridden: Option<u16>,
}

impl WaitSlack {
    /// For a start that is not at rest, and so has nowhere to wait.
    pub const NONE: Self = Self {
        timed_ticks: MOST_TIMED_TICKS,
        ridden: None,
    };

    pub fn pass_timed_tick(&mut self, rules: &Simulation, core: &Core) {
        self.timed_ticks = MOST_TIMED_TICKS.min(self.timed_ticks + 1);
        self.ridden = riding(rules, core).or(self.ridden);
    }

    /// The slack once the body has come to rest. `is_exposed` is whether a machine can reach it
    /// there.
    pub fn at_rest(self, rules: &Simulation, core: &Core, is_exposed: bool) -> Self {
        let timed_ticks = if is_exposed {
            self.timed_ticks.min(RETIMING_MARGIN - 1)
        } else {
            0
        };
        Self {
            timed_ticks,
            ridden: riding(rules, core),
        }
    }

    /// How hard it is to reach the state at another time, in timed ticks. At 0, any wait will do.
    pub fn retiming_cost(self) -> u16 {
        match self.ridden {
            Some(_) => self.timed_ticks + MOST_TIMED_TICKS,
            None => self.timed_ticks,
        }
    }
}

/// The moving platform underfoot.
pub fn riding(rules: &Simulation, core: &Core) -> Option<u16> {
    let Owner::Platform(index) = core.player.footing()?.owner else {
        return None;
    };
    (rules.level.platforms[usize::from(index)].track.moves()).then_some(index)
}

/// A state's class at one tier, and how it compares with others of the class.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub key: u64,
    pub merit: Merit,
}

/// The ways in which one state can be better than another of its class.
#[derive(Clone, Copy)]
pub struct Merit {
    /// See [`Class::energy`]. More is better; for the other two, less is.
    energy: f32,
    retiming_cost: u16,
    /// When it passed the middle of its cell.
    time: f32,
}

impl Arrival {
    /// `salt` sets apart states that the caller knows to differ.
    pub fn of(rules: &Simulation, tier: Tier, core: &Core, slack: WaitSlack, salt: u64) -> Self {
        let mut class = Class::of(rules, tier.resolution, core);
        class.note(salt);

        if tier.is_timed && slack.retiming_cost() > 0 {
            class.note(match slack.ridden {
                Some(index) => rules.level.platforms[usize::from(index)]
                    .track
                    .stretch_at(core.clock),
                None => core.clock / TIME_SLOT_TICKS % TIME_SLOTS,
            });
        }
        // States are sampled anywhere in a cell. To compare their times fairly, take off the ticks
        // by which this one is past the cell's middle.
        let cell = tier.resolution.cell;
        let per_tick = core.player.velocity * DT;
        let offset = core.player.feet.coords.map(|along| {
            along - (f64::from(nearest(along / cell + Class::OFFSET)) - Class::OFFSET) * cell
        });
        let ticks_past_middle = offset.dot(&per_tick) / per_tick.norm_squared().max(0.01);
        let time = (f64::from(core.clock) - ticks_past_middle) as f32;
        let merit = Merit {
            energy: class.energy as f32,
            retiming_cost: slack.retiming_cost(),
            time,
        };
        Self {
            key: class.key(),
            merit,
        }
    }

    /// The same class, with `energy` as its only merit.
    pub fn ranked(self, energy: f64) -> Self {
        Self {
            merit: Merit {
                energy: energy as f32,
                retiming_cost: 0,
                time: 0.0,
            },
            ..self
        }
    }
}

pub struct ClosedSet {
    best: FxHashMap<u64, Merit>,
    /// A class is reopened for a state that comes this many ticks before its earliest so far.
    pub reopen_ticks: f32,
}

impl ClosedSet {
    pub fn new(reopen_ticks: f32) -> Self {
        Self {
            best: FxHashMap::default(),
            reopen_ticks,
        }
    }

    /// Whether it is the first of its class, or better in some way than all before it.
    pub fn is_improved_by(&self, Arrival { key, merit }: Arrival) -> bool {
        self.best.get(&key).is_none_or(|best| {
            merit.energy >= best.energy + 1.0
                || merit.retiming_cost + RETIMING_MARGIN <= best.retiming_cost
                || merit.time + self.reopen_ticks <= best.time
        })
    }

    /// Whether a state of its class has since come earlier with as much energy, so that it need not
    /// be expanded.
    pub fn is_overtaken(&self, Arrival { key, merit }: Arrival) -> bool {
        self.best.get(&key).is_some_and(|best| {
            best.time + self.reopen_ticks <= merit.time
                && best.energy > merit.energy - 1.0
                && merit.retiming_cost == 0
        })
    }

    pub fn add(&mut self, Arrival { key, merit }: Arrival) {
        let best = self.best.entry(key).or_insert(merit);
        *best = Merit {
            energy: best.energy.max(merit.energy),
            retiming_cost: best.retiming_cost.min(merit.retiming_cost),
            time: best.time.min(merit.time),
        };
    }
}
