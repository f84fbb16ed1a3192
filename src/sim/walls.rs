//! Sliding down a wall, and kicking off it.

use super::state::{Kick, Phase, Player, WallTouch};
use super::tick::Tick;
use super::{Buttons, Event};
use crate::collision::{EPSILON, EXTENT, Owner, Surface, centre_of};
use crate::geometry::{Bounds, Point, vector};

/// A press finds a wall that is this many tiles from the body's side.
const KICK_REACH: f64 = 0.12;
/// A body this many tiles from a wall, or fewer, is touching it.
const TOUCH_REACH: f64 = KICK_REACH / 4.0;
/// A face counts as a wall to slide on or kick only if it is within 37° of upright.
const LEAST_NORMAL_X: f64 = 0.8;
/// For this many seconds a kick cannot be steered against.
pub const KICK_TIME: f64 = 0.13;
/// Until the body is back down to where it kicked, it is held this many tiles off that wall. That
/// is why one wall cannot be climbed.
pub const STAND_OFF: f64 = 0.25;
/// A body that steers back at that wall slows to a stop over about this many seconds.
pub const STAND_OFF_TIME: f64 = 0.06;

/// The direction along x.
fn side(is_left: bool) -> f64 {
    if is_left { -1.0 } else { 1.0 }
}

impl Tick<'_> {
    pub fn age_walls(&mut self) {
        let rules = self.rules;
        let player = &mut *self.player;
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

    /// Records the wall on the side `towards`, if there is one within `reach`, and returns whether
    /// there is. The invisible walls at the map's sides do not count.
    fn detect_wall(&mut self, towards: f64, reach: f64) -> bool {
        let width = f64::from(self.rules.level.blueprint.tiles.width);
        let hit = self.body.probe(vector(towards * reach, 0.0)).filter(|hit| {
            hit.surface == Surface::Wall
                && -hit.normal.x * towards >= LEAST_NORMAL_X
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

    /// Looks for a wall after a move through the air: on the side where the move was `blocked`, or
    /// else where the player is still steering into the last wall.
    pub fn update_wall_touch(&mut self, blocked: Option<f64>) {
        if !self.rules.profile.wall.is_used() {
            return;
        }
        let steering = self.buttons.steering();
        let leans_on = self
            .player
            .wall
            .is_some_and(|wall| side(wall.is_on_left) == steering);
        if let Some(towards) = blocked.or(leans_on.then_some(steering)) {
            self.detect_wall(towards, TOUCH_REACH);
        }
    }

    /// Sets `player.wall` to the wall that a press in the air kicks off, if any. The player need
    /// not be steering into it.
    pub fn find_wall_to_kick(&mut self) {
        if self.rules.profile.wall.kick_speed == 0.0 || self.player.is_supported() {
            return;
        }
        let facing = side(self.player.faces_left);
        for towards in [facing, -facing] {
            let is_near = self.detect_wall(towards, KICK_REACH);
            if is_near
                && self
                    .player
                    .wall
                    .is_some_and(|wall| wall.allows_kick(self.player.kick))
            {
                break;
            }
        }
        self.cancel_accidental_kick();
    }

    /// A second press against a wall that the first jump would clear is a slip of the finger. A
    /// kick would throw the player backwards, so the first jump goes on instead.
    fn cancel_accidental_kick(&mut self) {
        let Some(wall) = self.player.wall else {
            return;
        };
        if self.clears(wall, self.rise_left()) {
            self.player.wall = None;
        } else if let Some(rise) = self.rise_left_if_never_let_go()
            && self.clears(wall, rise)
        {
            // Letting go to press again cut the jump short, so give back the height that it lost.
            let gravity = self.rules.profile.jump.launch_gravity;
            self.player.phase = Phase::Launched((2.0 * gravity * rise).sqrt());
            self.player.wall = None;
            self.player.buffered_jump = None;
        }
    }

    /// Whether a body that goes up by `rise` gets safely over the wall's top. False if the player
    /// is steering away from the wall.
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

    /// The most tiles that the body may fall in this tick. It is infinite except in a wall slide.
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

    /// Limits the run back towards the wall last kicked, so that it stops [`STAND_OFF`] short.
    pub fn keep_away_from_kicked_wall(&mut self) {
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
    /// Whether the body touches a wall and steers into it. Holding Down lets go of the wall.
    pub fn leans_on_wall(&self, buttons: Buttons) -> bool {
        self.wall
            .is_some_and(|wall| wall.age == 0 && side(wall.is_on_left) == buttons.steering())
            && !buttons.holds(Buttons::DOWN)
    }
}
