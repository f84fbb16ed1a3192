//! Sliding down a wall, and kicking off it.

use super::state::{Phase, Player};
use super::tick::Tick;
use super::{Buttons, Event};
use crate::collision::{EPSILON, EXTENT, Owner, Surface, centre_of};
use crate::geometry::{Bounds, Point, vector};

/// A press finds a wall that is this many tiles from the body's side.
const REACH: f64 = 0.12;
/// A face counts only if its normal is at least this level, so within 37° of upright.
const LEAST_UPRIGHT: f64 = 0.8;
/// For this many seconds a kick cannot be steered against.
pub const KICK_TIME: f64 = 0.13;
/// Until the body is back down to where it kicked, it is held this many tiles off that wall. That
/// is why one wall cannot be climbed.
pub const STAND_OFF: f64 = 0.25;
/// It slows to a stop there over about this many seconds.
pub const STAND_OFF_TIME: f64 = 0.06;

/// The wall that the body has last been against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WallTouch {
    pub is_on_left: bool,
    /// Ticks since then.
    pub age: u16,
    pub owner: Owner,
    /// Where the feet are when the body touches it.
    x: f64,
    /// How high up the wall the touch was.
    contact_height: f64,
}

/// A wall jump that the body has not yet come down from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kick {
    pub is_from_left: bool,
    pub age: u16,
    from: Point,
}

fn side(is_left: bool) -> f64 {
    if is_left { -1.0 } else { 1.0 }
}

impl WallTouch {
    /// Not if it would take a second kick on one side to get any higher.
    pub fn allows_kick(self, last: Option<Kick>) -> bool {
        last.is_none_or(|last| last.is_from_left != self.is_on_left)
    }
}

impl Tick<'_> {
    pub fn age_walls(&mut self) {
        let (rules, player) = (self.rules, &mut *self.player);
        if let Some(wall) = player.wall {
            // The next tick's press always finds the wall that this tick ended on.
            let memory = rules.ticks(rules.profile.assist.coyote).max(1);
            player.wall = (wall.age < memory).then_some(WallTouch {
                age: wall.age + 1,
                ..wall
            });
        }
        if let Some(kick) = player.kick {
            let is_over = kick.age >= rules.ticks(KICK_TIME) && player.feet.y < kick.from.y;
            player.kick = (!is_over).then_some(Kick {
                age: kick.age.saturating_add(1),
                ..kick
            });
        }
    }

    /// Notes the wall on that side, if there is one within `reach`. The map's unseen sides are none.
    fn feel_wall(&mut self, towards: f64, reach: f64) -> bool {
        let width = f64::from(self.rules.level.blueprint.tiles.width);
        let hit = self.body.probe(vector(towards * reach, 0.0)).filter(|hit| {
            hit.surface == Surface::Wall
                && -hit.normal.x * towards >= LEAST_UPRIGHT
                && (hit.owner != Owner::Terrain
                    || (EPSILON..width - EPSILON).contains(&hit.contact.x))
        });
        let Some(hit) = hit else { return false };
        let x = self.body.feet().x + towards * reach * hit.time;
        self.player.wall = Some(WallTouch {
            is_on_left: towards < 0.0,
            age: 0,
            owner: hit.owner,
            x,
            contact_height: hit.contact.y,
        });
        true
    }

    /// After a move through the air, which was `blocked` on that side if any.
    pub fn note_wall(&mut self, blocked: Option<f64>) {
        if !self.rules.profile.wall.is_used() {
            return;
        }
        let steering = self.buttons.steering();
        let leans_on = self
            .player
            .wall
            .is_some_and(|wall| side(wall.is_on_left) == steering);
        if let Some(towards) = blocked.or(leans_on.then_some(steering)) {
            self.feel_wall(towards, REACH / 4.0);
        }
    }

    /// Finds the wall that a press in the air kicks off, if any. It needs no push at the wall.
    pub fn reach_for_wall(&mut self) {
        if self.rules.profile.wall.kick_speed == 0.0 || self.player.is_supported() {
            return;
        }
        let facing = side(self.player.faces_left);
        for towards in [facing, -facing] {
            let is_near = self.feel_wall(towards, REACH);
            if is_near
                && self
                    .player
                    .wall
                    .is_some_and(|wall| wall.allows_kick(self.player.kick))
            {
                break;
            }
        }
        // A second press against a wall that the first jump would clear is a slip of the finger. A
        // kick would throw the player backwards, so the first jump goes on instead.
        let Some(wall) = self.player.wall else {
            return;
        };
        if self.clears(wall, self.rise_left()) {
            self.player.wall = None;
        } else if let Some(rise) = self.rise_left_if_never_let_go()
            && self.clears(wall, rise)
        {
            let gravity = self.rules.profile.jump.launch_gravity;
            self.player.phase = Phase::Launched((2.0 * gravity * rise).sqrt());
            self.player.wall = None;
            self.player.press = None;
        }
    }

    /// Whether a body that goes up by `rise` gets safely over the wall's top, and is meant to.
    fn clears(&self, wall: WallTouch, rise: f64) -> bool {
        let towards = side(wall.is_on_left);
        let steering = self.buttons.steering();
        let nudge = if steering == towards {
            self.rules.profile.assist.ledge_nudge
        } else {
            0.0
        };
        let rise = rise + nudge;
        let ceiling = self.body.probe(vector(0.0, rise));
        let top = self.body.feet().y + rise * ceiling.map_or(1.0, |hit| hit.time);
        if steering == -towards || top < wall.contact_height - EPSILON {
            return false;
        }
        let above_wall = Point::new(wall.x + towards * EXTENT.x, top);
        let way_over = Bounds::between(
            Point::new(wall.x, wall.contact_height),
            centre_of(above_wall),
        );
        self.body.can_cross_to(above_wall)
            && !self.rules.level.is_deadly(&way_over.padded(EXTENT.x))
    }

    /// The upward `speed` of a landing, as it would have been had no wall slowed the fall.
    pub fn speed_without_walls(&self, speed: f64) -> f64 {
        match self.player.phase {
            Phase::Falling(fall) if fall.lost_to_wall > 0.0 => {
                let free_fall = (speed * speed + fall.lost_to_wall).sqrt();
                speed.min(-free_fall.min(self.fastest_fall()))
            }
            _ => speed,
        }
    }

    /// The most that the body may fall in this tick.
    pub fn slide_limit(&self) -> f64 {
        let slides = self.player.leans_on_wall(self.buttons);
        let speed = self.rules.profile.wall.slide_speed;
        if slides && speed > 0.0 {
            speed * self.rules.dt
        } else {
            f64::INFINITY
        }
    }

    pub fn kick_off(&mut self, wall: WallTouch) {
        let player = &mut *self.player;
        player.set_run(-side(wall.is_on_left) * self.rules.profile.wall.kick_speed);
        player.faces_left = !wall.is_on_left;
        player.wall = None;
        let from = Point::new(wall.x, self.body.feet().y);
        player.kick = Some(Kick {
            is_from_left: wall.is_on_left,
            age: 0,
            from,
        });
        self.events.add(Event::WallJump);
        self.start_crumbling(wall.owner);
    }

    /// Whether a kick is too fresh for `steering` to slow it.
    pub fn is_kicking(&self, steering: f64) -> bool {
        self.player.kick.is_some_and(|kick| {
            kick.age < self.rules.ticks(KICK_TIME) && steering != -side(kick.is_from_left)
        })
    }

    pub fn stand_off_wall(&mut self) {
        if let Some(Kick {
            is_from_left, from, ..
        }) = self.player.kick
        {
            let towards = side(is_from_left);
            let room = (from.x - self.body.feet().x) * towards - STAND_OFF;
            let fastest = room.max(0.0) / STAND_OFF_TIME.max(self.rules.dt);
            self.player.run = (self.player.run * towards).min(fastest) * towards;
        }
    }
}

impl Player {
    /// Down lets go.
    pub fn leans_on_wall(&self, buttons: Buttons) -> bool {
        self.wall
            .is_some_and(|wall| wall.age == 0 && side(wall.is_on_left) == buttons.steering())
            && !buttons.holds(Buttons::DOWN)
    }
}
