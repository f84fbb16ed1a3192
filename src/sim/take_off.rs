//! From a press to a jump: the buffer, coyote time, and what the body takes with it.

use super::choices::Choices;
use super::jump::Progress;
use super::ropes::Grip;
use super::state::{Fall, Momentum, Phase, Player, Rise};
use super::tick::Tick;
use super::{Buttons, Event, Simulation};
use crate::collision::{EdgeKind, Footing, Owner};
use crate::geometry::{Bounds, Point, Vector, vector};

/// A body that drops through a one-way floor starts this far below it.
const DROP_THROUGH: f64 = 0.02;

/// What a jump sets out from.
pub enum Launch {
    Ground,
    Rope(Grip),
    /// Coyote time, while going up at this speed.
    Air(f64),
}

impl Launch {
    /// `None` if a press would do nothing now.
    pub fn of(player: &Player) -> Option<Self> {
        match player.phase {
            Phase::Grounded(_) => Some(Self::Ground),
            Phase::OnRope(grip) => Some(Self::Rope(grip)),
            Phase::Launched(speed) => player.coyote.map(|_| Self::Air(speed)),
            Phase::Falling(_) => player.coyote.map(|_| Self::Air(0.0)),
            Phase::Rising(_) => None,
        }
    }
}

impl Choices {
    pub fn add_dropping_through(&mut self, rules: &Simulation, feet: Point, footing: Footing) {
        let mut is_one_way = false;
        match footing.owner {
            Owner::Terrain => {
                rules.level.terrain.edges.each_near(&Bounds::of([feet]).padded(0.01), |_, edge| {
                    is_one_way |= edge.kind == EdgeKind::OneWay;
                })
            }
            Owner::Platform(index) => {
                is_one_way = rules.level.platforms[usize::from(index)].one_way
            }
            Owner::Spring(_) => is_one_way = true,
        }
        if is_one_way {
            self.add(Buttons::DOWN | Buttons::JUMP);
        }
    }
}

impl Tick<'_> {
    /// Ages the waiting press and the time off the ground, and forgets each when its assist ends.
    pub fn note_press(&mut self) {
        let assist = &self.rules.profile.assist;
        let aged = |age: Option<u16>, seconds| {
            age.map(|age| age + 1).filter(|&age| age <= self.rules.ticks(seconds))
        };
        self.player.coyote = aged(self.player.coyote, assist.coyote);
        if self.buttons.holds(Buttons::JUMP) && !self.player.held.holds(Buttons::JUMP) {
            self.player.press = Some(0);
        } else if self.player.press.is_some() && !self.awaits_rebound() {
            self.player.press = aged(self.player.press, assist.buffer);
        }
    }

    pub fn take_off(&mut self) {
        if self.player.press.is_none() || self.awaits_rebound() {
            return;
        }
        let ground_velocity = self.carried_at.unwrap_or_default();
        if self.player.footing().is_some()
            && self.buttons.holds(Buttons::DOWN)
            && self.drop_through(ground_velocity)
        {
            return;
        }
        let Some(launch) = Launch::of(self.player) else { return };
        let boost = match launch {
            Launch::Ground => {
                let carried = ground_velocity * self.rules.profile.assist.platform_carry;
                if carried.x != 0.0 {
                    self.player.momentum = Momentum::Drift(carried.x);
                }
                carried.y
            }
            Launch::Rope(grip) => self.let_go(grip).y,
            Launch::Air(speed) => speed,
        };
        let progress = Progress::start(&self.rules.profile.jump);
        self.player.phase = Phase::Rising(Rise { progress, strength: 1.0, boost: boost.max(0.0) });
        (self.player.press, self.player.coyote) = (None, None);
        self.events.add(Event::Jump);
    }

    /// Drops through the floor underfoot, if nothing but one-way floors holds the body.
    fn drop_through(&mut self, ground_velocity: Vector) -> bool {
        let down = vector(0.0, -DROP_THROUGH);
        let floors_up_to = self.body.world.solids.floors_up_to;
        let is_held = self.body.probe(down).is_some();
        self.body.world.solids.floors_up_to -= DROP_THROUGH;
        self.body.world.solids.is_dropping_through = true;
        if !is_held || self.body.probe(down).is_some() {
            self.body.world.solids.floors_up_to = floors_up_to;
            self.body.world.solids.is_dropping_through = false;
            return false;
        }
        self.body.advance(down);
        // A lift on its way down would otherwise leave the body behind, and catch it again.
        let drop = (-ground_velocity.y * self.rules.dt).max(0.0);
        self.player.phase =
            Phase::Falling(Fall { drop, hang: 0, walked_off: Some(self.player.feet.y) });
        self.player.press = None;
        true
    }
}
