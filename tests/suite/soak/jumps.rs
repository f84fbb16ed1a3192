//! Guarantees 4 and 9: each jump has a press and something to push off, and no press is lost.

use jumpnote::{Buttons, Event};

use super::judge::{Fault, Verdict, require};
use super::surfaces::goes_through_a_thin_floor;
use super::world::{FloorKind, World};

/// The slowest spring throws, or comes to rest, within this many ticks.
const LONGEST_BOUNCE: u32 = 130;

#[derive(Clone, Default)]
pub struct JumpJudge {
    /// Ticks since a press that has not been used. They do not count on a pad.
    press: Option<u32>,
    /// How long that press has waited on pads.
    waited_on_pads: u32,
    /// Ticks since the body left the ground or a rope without a jump.
    since_support: Option<u32>,
    air_jumps: u32,
}

impl JumpJudge {
    fn is_press(world: &World) -> bool {
        world.tick.held.holds(Buttons::JUMP) && !world.tick.held_before.holds(Buttons::JUMP)
    }

    /// Whether the player asks to drop through a floor, and the game has made no jump of it.
    pub fn may_drop_through(&self, world: &World) -> bool {
        let tick = world.tick;
        (Self::is_press(world) || self.press.is_some())
            && tick.held.holds(Buttons::DOWN)
            && (tick.before.is_grounded || tick.events.contains(Event::Land))
            && !tick.events.contains(Event::Jump)
    }

    pub fn judge(&mut self, world: &World) -> Verdict {
        let tick = world.tick;
        let (before, events) = (&tick.before, tick.events);
        self.age_press(world);
        let is_supported = before.is_grounded || before.is_on_rope;
        self.since_support = match is_supported {
            true => Some(0),
            false => self
                .since_support
                .map(|ticks| ticks + 1)
                .filter(|&ticks| ticks <= before.coyote_ticks),
        };
        if is_supported {
            self.air_jumps = 0;
        }

        if events.contains(Event::Jump) {
            self.judge_jump(world)?;
            self.press = None;
            self.since_support = None;
        } else if self.may_drop_through(world) && goes_through_a_thin_floor(world) {
            self.press = None;
            self.since_support = None;
        } else if self.press.is_some() && self.since_support.is_some() {
            // Only a pad that is about to throw the body may keep a press waiting.
            self.waited_on_pads += 1;
            // A platform can press a thrown body back onto its pad before the press is looked at.
            let has_left = events.contains(Event::Spring) && !events.contains(Event::Land);
            let may_wait = world.began_on(FloorKind::Pad) && !has_left;
            require(
                may_wait && self.waited_on_pads <= LONGEST_BOUNCE,
                Fault::LostJump,
            )?;
        }
        // At a wall, a press in the air may go to finish a jump that was cut short.
        let goes_up = tick.after.feet[1] > before.feet[1] || events.contains(Event::Bump);
        if before.can_kick && goes_up && !is_supported && !tick.after.holds_a_press {
            self.press = None;
        }
        // A platform can land the body, which may then jump or walk off, all in one tick.
        if events.contains(Event::Land) {
            self.air_jumps = 0;
            self.since_support = (!events.contains(Event::Jump)).then_some(0);
        }
        if events.contains(Event::Rope) {
            self.press = None;
        }
        Ok(())
    }

    fn age_press(&mut self, world: &World) {
        if Self::is_press(world) {
            self.press = Some(0);
            self.waited_on_pads = 0;
        } else if !world.began_on(FloorKind::Pad) {
            let aged = self.press.map(|ticks| ticks + 1);
            self.press = aged.filter(|&ticks| ticks <= world.tick.before.buffer_ticks);
        }
    }

    fn judge_jump(&mut self, world: &World) -> Verdict {
        let tick = world.tick;
        let is_held_on_a_spring =
            tick.events.contains(Event::Spring) && tick.held.holds(Buttons::JUMP);
        require(
            self.press.is_some() || is_held_on_a_spring,
            Fault::JumpWithoutAPress,
        )?;
        let has_a_footing = if tick.events.contains(Event::WallJump) {
            tick.before.can_kick
        } else if tick.events.contains(Event::AirJump) {
            self.air_jumps += 1;
            self.air_jumps <= tick.before.air_jumps
        } else {
            // A rising platform can land the body before the press is looked at.
            self.since_support.is_some() || tick.events.contains(Event::Land)
        };
        require(has_a_footing, Fault::JumpFromNothing)
    }
}
