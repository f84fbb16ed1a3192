//! All that changes while a level is played.

use super::Buttons;
use super::dive::DownKey;
use super::jump::Progress;
use super::momentum::Ramp;
use super::pencil::{CrumblingBlock, CrumblingBlocks};
use super::ropes::{Grip, Ropes};
use super::springs::Pads;
use super::walls::{Kick, WallTouch};
use crate::collision::Footing;
use crate::geometry::{Point, Vector};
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

/// The part of a state that every level needs, which the route search keeps by the million.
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
    /// The last of the state's crumbling_blocks, which is all of them that the search tells apart.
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Player {
    pub feet: Point,
    /// How it moved over the last tick, whatever moved it, in tiles a second.
    pub velocity: Vector,
    pub phase: Phase,
    /// Its own speed along x.
    pub run: f64,
    /// Speed along x from a platform or a wind. It adds to `run`, so steering does not cancel it.
    pub drift: f64,
    /// Whether `run` came from a rope, and so is not braked before the body lands or meets a wall.
    pub is_flung: bool,
    pub faces_left: bool,
    /// The last tick's buttons.
    pub held: Buttons,
    pub down: DownKey,
    /// Ticks since a press of jump that has not been used yet.
    pub press: Option<u16>,
    /// Ticks since it left the ground without jumping.
    pub coyote: Option<u16>,
    /// The velocity of what it last stood on. A jump takes this with it, in coyote time too.
    pub ground_velocity: Vector,
    /// The rope that it last let go of, and the ticks until it can catch that one again.
    pub released_rope: Option<(u16, u8)>,
    /// The jump that it is in the air from.
    pub last_jump: Option<JumpStart>,
    /// How many air jumps it has made since anything held it.
    pub air_jumps: u8,
    pub ramp: Option<Ramp>,
    pub wall: Option<WallTouch>,
    pub kick: Option<Kick>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JumpStart {
    /// Where the feet were.
    pub height: f64,
    /// Ticks since then.
    pub age: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Grounded(Footing),
    Rising(Rise),
    Falling(Fall),
    /// Going up at this speed, which a spring, a rope or a lift gave it.
    Launched(f64),
    OnRope(Grip),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rise {
    pub progress: Progress,
    /// The share of the curve's gain that counts: 1 until the button is let go.
    pub strength: f64,
    /// Upward speed on top of the curve, from what it jumped off.
    pub boost: f64,
    /// The same from a ramp or a field, which gravity leaves alone until the curve ends.
    pub lift: f64,
    /// The pen that it began under. A jump is finished on the curve that it started on.
    pub pen: Option<u16>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fall {
    /// The memo's name for how far it falls in a tick.
    pub drop: f64,
    /// Ticks of weak gravity left.
    pub hang: u16,
    /// What sliding on a wall has taken off the square of its speed. A spring gets it back.
    pub lost_to_wall: f64,
    /// The height of the ledge that it walked off, if it did.
    pub walked_off: Option<f64>,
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
            && player.press.is_none()
            && !self.is_bouncing(level)
    }
}

impl Player {
    pub fn new(feet: Point, phase: Phase) -> Self {
        Self {
            feet,
            velocity: Vector::zeros(),
            phase,
            run: 0.0,
            drift: 0.0,
            is_flung: false,
            faces_left: false,
            held: Buttons::NONE,
            down: DownKey::Released,
            press: None,
            coyote: None,
            ground_velocity: Vector::zeros(),
            released_rope: None,
            last_jump: None,
            air_jumps: 0,
            ramp: None,
            wall: None,
            kick: None,
        }
    }

    /// Replaces all of its sideways speed, whatever that came from.
    pub fn set_run(&mut self, speed: f64) {
        self.run = speed;
        self.drift = 0.0;
        self.is_flung = false;
    }

    /// The ground or a rope has taken hold of it.
    pub fn end_flight(&mut self, phase: Phase) {
        self.phase = phase;
        self.set_run(self.run);
        self.last_jump = None;
        self.air_jumps = 0;
        self.coyote = None;
        self.ground_velocity = Vector::zeros();
        self.ramp = None;
        self.wall = None;
        self.kick = None;
    }

    pub fn footing(&self) -> Option<Footing> {
        if let Phase::Grounded(footing) = self.phase {
            Some(footing)
        } else {
            None
        }
    }

    /// Whether the ground or a rope holds it.
    pub fn is_supported(&self) -> bool {
        matches!(self.phase, Phase::Grounded(_) | Phase::OnRope(_))
    }
}

/// Which stars have been taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stars([u64; MOST_OF_A_TILE / 64]);

impl Stars {
    pub const ALL: Self = Self([u64::MAX; MOST_OF_A_TILE / 64]);

    pub fn without(mut self, stars: &[usize]) -> Self {
        stars
            .iter()
            .for_each(|index| self.0[index / 64] &= !(1 << (index % 64)));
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
