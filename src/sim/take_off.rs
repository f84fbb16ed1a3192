//! From a press to a jump: the buffer, coyote time, and what the body takes with it.

use super::choices::Choices;
use super::jump::{Progress, drop_growth};
use super::ropes::Grip;
use super::state::{Fall, Momentum, Phase, Player, Rise};
use super::tick::Tick;
use super::walls::WallTouch;
use super::{Buttons, Event, Simulation};
use crate::collision::{EdgeKind, Footing, Owner, Surface};
use crate::geometry::{Bounds, Point, Vector, vector};
use crate::profile::Profile;

/// A body that drops through a one-way floor starts this far below it.
const DROP_THROUGH: f64 = 0.02;

/// What a jump sets out from.
pub enum Launch {
    Ground,
    Rope(Grip),
    Coyote,
    Wall(WallTouch),
    Air,
}

impl Launch {
    /// `None` if a press would do nothing now.
    pub fn of(player: &Player, profile: &Profile) -> Option<Self> {
        let wall = player
            .wall
            .filter(|wall| profile.wall.kick_speed > 0.0 && wall.allows_kick(player.kick));
        let has_air_jump = f64::from(player.air_jumps) < profile.jump.air_jumps;
        match player.phase {
            Phase::Grounded(_) => Some(Self::Ground),
            Phase::OnRope(grip) => Some(Self::Rope(grip)),
            Phase::Launched(_) | Phase::Falling(_) if player.coyote.is_some() => Some(Self::Coyote),
            Phase::Launched(_) | Phase::Falling(_) | Phase::Rising(_) => {
                wall.map(Self::Wall).or(has_air_jump.then_some(Self::Air))
            }
        }
    }
}

impl Choices {
    pub fn add_dropping_through(&mut self, rules: &Simulation, feet: Point, footing: Footing) {
        let mut is_one_way = false;
        match footing.owner {
            Owner::Terrain => {
                rules
                    .level
                    .terrain
                    .each_near(&Bounds::of([feet]).padded(0.01), |edge| {
                        is_one_way |= edge.kind == EdgeKind::OneWay;
                    })
            }
            Owner::Platform(index) => {
                is_one_way = rules.level.platforms[usize::from(index)].one_way
            }
            Owner::Spring(_) => is_one_way = true,
            Owner::Pencil(_) => {}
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
            age.map(|age| age + 1)
                .filter(|&age| age <= self.rules.ticks(seconds))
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
        self.reach_for_wall();
        let Some(launch) = Launch::of(self.player, self.rules.profile) else {
            return;
        };
        let lift = self.player.ramp.map_or(0.0, |ramp| ramp.lift);
        // A jump in the air keeps what a spring or a ramp has given.
        let given = match self.player.phase {
            Phase::Launched(speed) => speed,
            Phase::Rising(rise) => rise.boost + rise.lift.max(0.0),
            _ => 0.0,
        };
        let boost = match launch {
            Launch::Ground => {
                let carried = ground_velocity * self.rules.profile.assist.platform_carry;
                if carried.x != 0.0 {
                    self.player.momentum = Momentum::Drift(carried.x + self.player.drift());
                }
                carried.y
            }
            Launch::Rope(grip) => self.let_go(grip).y,
            Launch::Coyote if lift > 0.0 => 0.0,
            Launch::Coyote => given,
            Launch::Wall(_) | Launch::Air if self.lands_in_time() => return,
            Launch::Wall(wall) => {
                self.kick_off(wall);
                given
            }
            Launch::Air => {
                self.player.air_jumps += 1;
                self.events.add(Event::AirJump);
                given
            }
        };
        let (progress, boost) = (Progress::start(&self.rules.profile.jump), boost.max(0.0));
        self.player.phase = Phase::Rising(Rise {
            progress,
            strength: 1.0,
            boost,
            lift,
            pen: *self.pen,
        });
        (self.player.press, self.player.coyote, self.player.ramp) = (None, None, None);
        self.events.add(Event::Jump);
    }

    /// Whether the body will be on safe ground while the buffer still holds the press. Then that
    /// is the jump that was meant.
    fn lands_in_time(&self) -> bool {
        let (Phase::Falling(fall), Some(age)) = (self.player.phase, self.player.press) else {
            return false;
        };
        let (profile, dt) = (self.rules.profile, self.rules.dt);
        let ticks = f64::from(self.rules.ticks(profile.assist.buffer).saturating_sub(age));
        let mean_drop = fall.drop + drop_growth(&profile.jump, dt) * (ticks + 1.0) / 2.0;
        let drop = mean_drop.min((profile.jump.max_fall_speed * dt).max(fall.drop));
        let motion = vector(self.player.velocity.x * dt, -drop) * ticks
            - vector(0.0, profile.jump.safe_height * ticks.min(1.0));
        let Some(hit) = self
            .body
            .probe(motion)
            .filter(|hit| hit.surface == Surface::Ground)
        else {
            return false;
        };
        let way = Bounds::between(self.body.feet(), self.body.feet() + motion * hit.time);
        !self.rules.level.is_deadly(&way.padded(0.3))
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
        self.player.phase = Phase::Falling(Fall {
            drop,
            hang: 0,
            walked_off: Some(self.player.feet.y),
        });
        self.player.press = None;
        true
    }
}
