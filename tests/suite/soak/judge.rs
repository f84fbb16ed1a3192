//! Judges a tick by the ten guarantees of `docs/physics.md`.
//!
//! Never loosen a check to make a run pass. `planted.rs` proves that each can fail.

use jumpnote::Event;

use super::jumps::JumpJudge;
use super::scenario::Scenario;
use super::world::{TickRecord, World};
use super::{deaths, ground, surfaces};

/// A broken guarantee. Each has its number in `docs/physics.md`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// 1
    NotANumber,
    Teleported,
    InsideASolid,
    ThroughASolid,
    /// 2
    StoppedByNothing,
    /// 3
    StandingOnNothing,
    Creeping,
    /// 4
    JumpFromNothing,
    /// 5
    HangingInTheAir,
    /// 6
    LedgeLetGo,
    /// 7
    ThroughAFloor,
    BumpedOnNothing,
    /// 8
    NotCarried,
    KilledByNothing,
    /// 9
    LostJump,
    JumpWithoutAPress,
    /// 10
    AliveInAHazard,
    PencilGoneEarly,
}

pub type Verdict = Result<(), Fault>;

pub fn require(holds: bool, fault: Fault) -> Verdict {
    if holds { Ok(()) } else { Err(fault) }
}

/// Follows one life after another, from a start.
#[derive(Clone, Default)]
pub struct Judge {
    jumps: JumpJudge,
    hanging: ground::HangingJudge,
    pencil: surfaces::PencilJudge,
}

impl Judge {
    pub fn judge(&mut self, scenario: &Scenario, tick: &TickRecord) -> Verdict {
        let is_finite = tick
            .after
            .feet
            .iter()
            .chain([&tick.after.run])
            .all(|value| value.is_finite());
        require(is_finite, Fault::NotANumber)?;
        if tick.before.is_dead {
            *self = Self::default();
            let stays = tick.after.feet == tick.before.feet;
            return require(
                stays || tick.events.contains(Event::Respawn),
                Fault::Teleported,
            );
        }
        let world = &World::new(scenario, tick);
        surfaces::judge_solids(world)?;
        surfaces::judge_floors(world, self.jumps.may_drop_through(world))?;
        deaths::judge(world)?;
        if tick.after.is_dead {
            return Ok(());
        }
        self.pencil.judge(world)?;
        ground::judge(world)?;
        self.hanging.judge(world)?;
        self.jumps.judge(world)
    }
}
