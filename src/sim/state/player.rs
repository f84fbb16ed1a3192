//! The body's own state: where it is, what it is doing, and what it remembers of the last few ticks.

use crate::collision::{Footing, Owner};
use crate::geometry::{Point, Vector};
use crate::inputs::Buttons;
use crate::sim::jump::Progress;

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
    pub buffered_jump: Option<u16>,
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
    /// What each tick's gain on the curve is multiplied by. It is 1 while jump is held, and falls
    /// to 0 once it is let go, which gives a variable jump height.
    pub strength: f64,
    /// Upward speed on top of the curve, from what it jumped off.
    pub boost: f64,
    /// Upward speed from a ramp or a field. Unlike `boost`, gravity does not wear it down during
    /// the curve.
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
    /// How much a wall slide has taken off the square of the fall's speed. It is added back on
    /// landing on a spring, so that brushing a wall does not weaken the bounce.
    pub lost_to_wall: f64,
    /// The height of the ledge that it walked off, if it did.
    pub walked_off: Option<f64>,
}

/// What the Down key is being held for. `sim/dive.rs` says why that matters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DownKey {
    Released,
    /// Pressed on the ground or on a rope.
    Deliberate,
    /// Pressed on the way up. It refuses ropes until the fall makes it a dive.
    Early,
    /// Pressed or held in a fall. `memory` counts up for each tick in the air and down for each on
    /// the ground, and when it runs out the key becomes `Deliberate`.
    Dive {
        memory: u16,
    },
}

impl DownKey {
    /// Whether it is held for anything other than a dive.
    pub fn is_deliberate(self) -> bool {
        matches!(self, Self::Deliberate | Self::Early)
    }
}

/// How fast a hill was lately lifting the body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ramp {
    /// Upward, in tiles a second.
    pub speed: f64,
    /// The part of that speed that a jump off it keeps.
    pub lift: f64,
    /// Ticks since then.
    pub age: u16,
}

/// The wall that the body has last been against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WallTouch {
    pub is_on_left: bool,
    /// Ticks since then.
    pub age: u16,
    pub owner: Owner,
    /// Where the feet are when the body touches it.
    pub x: f64,
    /// The y of the point of contact.
    pub contact_height: f64,
}

/// A wall jump that the body has not yet come down from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kick {
    pub is_from_left: bool,
    /// Ticks since the kick.
    pub age: u16,
    /// Where the feet were, against the wall.
    pub from: Point,
}

impl WallTouch {
    /// Whether the body may kick off this wall. It may not while its `last` kick, which it has not
    /// yet come down from, was on the same side.
    pub fn allows_kick(self, last: Option<Kick>) -> bool {
        last.is_none_or(|last| last.is_from_left != self.is_on_left)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grip {
    pub rope: u16,
    /// The distance along the rope from its anchor.
    pub along: f64,
    /// The swing's velocity.
    pub velocity: Vector,
    /// How fast the hands slide up the rope: what is left of a rise that caught it.
    pub slide: f64,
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
            buffered_jump: None,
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

    /// Enters `phase`, on the ground or a rope, and forgets all that belongs to being in the air.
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
