//! All that changes while a level is played.

mod crumbling;
mod pads;
mod player;
mod ropes;

pub use crumbling::{CRUMBLE_TICKS, CrumblingBlock, CrumblingBlocks, RESTORE_TICKS};
pub use pads::{Pad, Pads, WEAKEST_THROW};
pub use player::{DownKey, Fall, Grip, JumpStart, Kick, Phase, Player, Ramp, Rise, WallTouch};
pub use ropes::{Ropes, Swinging};

use crate::geometry::Point;
use crate::level::machines::Chase;
use crate::level::{Level, MOST_OF_A_TILE};

/// One moment of play. It is a small value apart from the level, so to rewind is to keep a copy.
///
/// Stepped in another level, it goes on from the same place, and lets go of any piece that is not there.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub(crate) core: Core,
    pub(crate) ropes: Ropes,
    pub(crate) crumbling_blocks: CrumblingBlocks,
    pub(crate) stars: Stars,
}

/// The part of a state that every level needs. It is kept small, as the route search stores
/// millions.
#[derive(Clone, Debug, PartialEq)]
pub struct Core {
    pub player: Player,
    pub life: Life,
    /// Ticks since the start.
    pub elapsed: u32,
    /// Ticks since the last respawn, which is the machines' time.
    pub clock: u32,
    pub chase: Chase,
    pub checkpoint: Option<u16>,
    pub home: Home,
    /// The pen last touched, whose jump is in force.
    pub pen: Option<u16>,
    pub pads: Pads,
    /// A copy of the newest of [`State::crumbling_blocks`]. The route search tells states apart by
    /// this block alone.
    pub last_crumbling: Option<CrumblingBlock>,
}

/// Where the feet go at a respawn, and with which pen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Home {
    pub feet: Point,
    pub pen: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Life {
    Alive,
    Dead { ticks: u8 },
    Finished,
}

impl Core {
    /// Neither dead nor at the goal.
    pub fn is_alive(&self) -> bool {
        self.life == Life::Alive
    }

    pub fn is_finished(&self) -> bool {
        self.life == Life::Finished
    }

    /// Whether the body stands still, or rides, and nothing will change if no button is held.
    pub fn is_at_rest(&self, level: &Level) -> bool {
        let player = &self.player;
        player.footing().is_some()
            && self.last_crumbling.is_none()
            && player.drift == 0.0
            && player.run == 0.0
            && player.buffered_jump.is_none()
            && !self.is_bouncing(level)
    }
}

/// Which stars have been taken, as a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stars([u64; MOST_OF_A_TILE / 64]);

impl Stars {
    pub const ALL: Self = Self([u64::MAX; MOST_OF_A_TILE / 64]);

    pub fn without(mut self, stars: &[usize]) -> Self {
        for index in stars {
            self.0[index / 64] &= !(1 << (index % 64));
        }
        self
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        (0..MOST_OF_A_TILE).filter(|index| self.contains(*index))
    }

    pub fn contains(&self, index: usize) -> bool {
        self.0[index / 64] & (1 << (index % 64)) != 0
    }

    pub fn add(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }
}

impl State {
    pub(crate) fn of(core: Core) -> Self {
        Self {
            core,
            ropes: Ropes::default(),
            crumbling_blocks: CrumblingBlocks::default(),
            stars: Stars::default(),
        }
    }

    /// The lowest point of the body, in tiles from the map's bottom left.
    pub fn position(&self) -> [f64; 2] {
        self.feet().into()
    }

    /// How the body moved over the last tick, in tiles a second.
    pub fn velocity(&self) -> [f64; 2] {
        self.core.player.velocity.into()
    }

    /// Whether the body stands on something.
    pub fn is_grounded(&self) -> bool {
        self.core.player.footing().is_some()
    }

    /// Whether the body is waiting to respawn.
    pub fn is_dead(&self) -> bool {
        matches!(self.core.life, Life::Dead { .. })
    }

    /// Whether the goal has been reached. Further steps then change nothing.
    pub fn is_finished(&self) -> bool {
        self.core.is_finished()
    }

    /// Ticks since the start. Deaths do not reset it.
    pub fn ticks(&self) -> u32 {
        self.core.elapsed
    }

    /// How many stars have been taken.
    pub fn stars_taken(&self) -> u32 {
        self.stars.0.iter().map(|word| word.count_ones()).sum()
    }

    pub(crate) fn feet(&self) -> Point {
        self.core.player.feet
    }
}
