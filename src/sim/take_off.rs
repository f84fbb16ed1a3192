//! From a press to a jump: the buffer, coyote time, and what the body takes with it.

use super::jump::drop_growth;
use super::state::{Fall, Grip, JumpStart, Phase, Player, Rise, WallTouch};
use super::tick::Tick;
use super::{Buttons, Event, Simulation};
use crate::collision::{EdgeKind, Owner, Surface};
use crate::geometry::{Bounds, vector};
use crate::level::solids::DROP_THROUGH;
use crate::profile::Profile;

/// A landing counts as safe only if no hazard is within this many tiles of the way down to it.
const HAZARD_CLEARANCE: f64 = 0.3;

/// What a jump sets out from.
enum JumpSource {
    Ground,
    Rope(Grip),
    Coyote,
    Wall(WallTouch),
    Air,
}

impl JumpSource {
    /// `None` if a press would do nothing now.
    fn of(player: &Player, profile: &Profile, extra_air_jumps: u8) -> Option<Self> {
        let wall = player
            .wall
            .filter(|wall| profile.wall.kick_speed > 0.0 && wall.allows_kick(player.kick));
        let has_air_jump =
            f64::from(player.air_jumps) < profile.jump.air_jumps + f64::from(extra_air_jumps);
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

impl Player {
    /// Whether a press would start a jump now.
    pub fn can_jump(&self, profile: &Profile) -> bool {
        JumpSource::of(self, profile, 0).is_some()
    }

    /// Whether it could jump now, but for having to let the button go first.
    pub fn must_let_go(&self, profile: &Profile) -> bool {
        self.held.holds(Buttons::JUMP) && self.can_jump(profile)
    }

    /// Whether it makes a difference that jump stays held.
    pub fn heeds_held_jump(&self) -> bool {
        match self.phase {
            Phase::Rising(rise) => rise.strength == 1.0,
            Phase::Falling(fall) => fall.hang > 0,
            Phase::Launched(_) => true,
            // A press on a spring waits for the rebound.
            Phase::Grounded(_) => self.buffered_jump.is_some(),
            Phase::OnRope(_) => false,
        }
    }
}

impl Simulation<'_> {
    /// Whether the body stands on a floor that Down and jump would drop it through.
    pub(crate) fn is_on_thin_floor(&self, player: &Player) -> bool {
        match player.footing().map(|footing| footing.owner) {
            Some(Owner::Terrain) => {
                let underfoot = Bounds::of([player.feet]).padded(0.01);
                let mut is_one_way = false;
                self.level.terrain.each_near(&underfoot, |edge| {
                    is_one_way |= edge.kind == EdgeKind::OneWay;
                });
                is_one_way
            }
            Some(Owner::Platform(index)) => self.level.platforms[usize::from(index)].one_way,
            Some(Owner::Spring(_) | Owner::Pencil(_)) | None => false,
        }
    }
}

impl Tick<'_> {
    /// Ages the waiting press and the time off the ground, and forgets each when its assist ends.
    pub fn update_jump_timers(&mut self) {
        let assist = &self.rules.profile.assist;
        let aged = |age: Option<u16>, seconds| {
            age.map(|age| age + 1)
                .filter(|&age| age <= self.rules.ticks(seconds))
        };
        if let Some(jump) = &mut self.player.last_jump {
            jump.age = jump.age.saturating_add(1);
        }
        self.player.coyote = aged(self.player.coyote, assist.coyote);
        if self.buttons.holds(Buttons::JUMP) && !self.player.held.holds(Buttons::JUMP) {
            self.player.buffered_jump = Some(0);
        } else if self.player.buffered_jump.is_some() && !self.awaits_rebound() {
            self.player.buffered_jump = aged(self.player.buffered_jump, assist.buffer);
        }
    }

    /// Turns a waiting press into a jump, or into a drop through a one-way floor, if either is
    /// possible now.
    pub fn take_off(&mut self) {
        let is_grounded = self.player.footing().is_some();
        if is_grounded {
            self.player.ground_velocity = self.carrier_velocity.unwrap_or_default();
        }
        if self.player.buffered_jump.is_none() || self.awaits_rebound() {
            return;
        }
        if is_grounded && self.player.down.is_deliberate() && self.drop_through() {
            return;
        }
        self.find_wall_to_kick();
        // Cancelling an accidental kick may have used the press up.
        if self.player.buffered_jump.is_none() {
            return;
        }
        let extra_air_jumps = self.rules.assists.extra_air_jumps;
        let Some(source) = JumpSource::of(self.player, self.rules.profile, extra_air_jumps) else {
            return;
        };
        let lift = self.player.ramp.map_or(0.0, |ramp| ramp.lift);
        // A jump in the air keeps what a spring or a ramp has given.
        let launch_speed = match self.player.phase {
            Phase::Launched(speed) => speed,
            Phase::Rising(rise) => rise.boost + rise.lift.max(0.0),
            _ => 0.0,
        };
        let carried = self.player.ground_velocity * self.rules.profile.assist.platform_carry;
        let boost = match source {
            JumpSource::Ground => {
                self.player.drift += carried.x;
                carried.y
            }
            JumpSource::Rope(grip) => self.let_go(grip).y,
            JumpSource::Coyote => {
                // The body has left the platform, so its speed is given only where that helps.
                if carried.x * self.player.run > 0.0 {
                    self.player.drift += carried.x;
                }
                // A ramp's speed is in `lift` already.
                let thrown = if lift > 0.0 { 0.0 } else { launch_speed };
                thrown.max(carried.y)
            }
            JumpSource::Wall(_) | JumpSource::Air if self.lands_in_time() => return,
            JumpSource::Wall(wall) => {
                self.kick_off(wall);
                launch_speed
            }
            JumpSource::Air => {
                self.player.air_jumps += 1;
                self.events.add(Event::AirJump);
                launch_speed
            }
        };
        self.player.phase = Phase::Rising(Rise {
            boost: boost.max(0.0),
            lift,
            ..Rise::new(self.rules.profile, *self.pen)
        });
        self.player.last_jump = Some(JumpStart {
            height: self.body.feet().y,
            age: 0,
        });
        self.player.buffered_jump = None;
        self.player.coyote = None;
        self.player.ramp = None;
        self.events.add(Event::Jump);
    }

    /// Whether the body will land on safe ground while the buffer still holds the press. If so, the
    /// player meant a jump from that ground, so the press is not spent on a wall or an air jump.
    fn lands_in_time(&self) -> bool {
        let (Phase::Falling(fall), Some(age)) = (self.player.phase, self.player.buffered_jump)
        else {
            return false;
        };
        let profile = self.rules.profile;
        let dt = self.rules.dt;
        // Estimate the rest of the fall as one straight sweep.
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
        !self.rules.level.is_deadly(&way.padded(HAZARD_CLEARANCE))
    }

    /// Drops through the floor underfoot, if nothing but one-way floors holds the body.
    fn drop_through(&mut self) -> bool {
        let down = vector(0.0, -DROP_THROUGH);
        let is_held = self.body.probe(down).is_some();
        self.body.world.solids.is_dropping_through = true;
        if !is_held || self.body.probe(down).is_some() {
            self.body.world.solids.is_dropping_through = false;
            return false;
        }
        self.body.advance(down);
        self.player.phase = Phase::Falling(Fall {
            // A lift on its way down would otherwise leave the body behind, and catch it again.
            drop: (-self.player.ground_velocity.y * self.rules.dt).max(0.0),
            walked_off: Some(self.player.feet.y),
            ..Fall::default()
        });
        self.player.buffered_jump = None;
        true
    }
}
