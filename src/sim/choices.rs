//! Which buttons do something in a state, and so are worth the route search's while to try.

use arrayvec::ArrayVec;

use super::state::{Phase, Player};
use super::take_off::Launch;
use super::{Buttons, Simulation};
use crate::profile::Profile;

/// Each is a set of buttons to hold from now on.
#[derive(Default)]
pub struct Choices {
    pub all: ArrayVec<Buttons, 16>,
    /// Whether those that only shift the timing a little are wanted too.
    pub is_thorough: bool,
}

impl Choices {
    pub fn of(rules: &Simulation, player: &Player, is_thorough: bool) -> Self {
        let mut choices = Self {
            all: ArrayVec::new(),
            is_thorough,
        };
        choices.add_steered(Buttons::NONE);
        let is_held = player.held.holds(Buttons::JUMP);
        if if is_held {
            player.heeds_held_jump()
        } else {
            Launch::of(player, rules.profile).is_some()
        } {
            choices.add_steered(Buttons::JUMP);
        }
        match player.phase {
            Phase::Grounded(_) if is_held => {}
            Phase::Grounded(footing) => choices.add_dropping_through(rules, player.feet, footing),
            Phase::Rising(_) | Phase::Launched(_) => {}
            Phase::Falling(_) => choices.add_diving(rules, player.feet),
            Phase::OnRope(_) => choices.add_climbing(),
        }
        choices.add_passing_ropes(rules, player);
        choices
    }

    pub fn add(&mut self, buttons: Buttons) {
        if !self.all.contains(&buttons) {
            self.all.push(buttons);
        }
    }

    /// Adds `buttons` with each way of steering.
    pub fn add_steered(&mut self, buttons: Buttons) {
        for steering in [Buttons::RIGHT, Buttons::LEFT, Buttons::NONE] {
            self.add(buttons | steering);
        }
    }
}

impl Player {
    /// Whether it could jump now, but for having to let the button go first.
    pub fn must_let_go(&self, profile: &Profile) -> bool {
        self.held.holds(Buttons::JUMP) && Launch::of(self, profile).is_some()
    }

    /// Whether a jump that is meant to be a full one still has to be held.
    pub fn wants_jump_held(&self) -> bool {
        self.press.is_some() || self.heeds_held_jump()
    }

    /// Whether it makes a difference that jump stays held.
    pub fn heeds_held_jump(&self) -> bool {
        match self.phase {
            Phase::Rising(rise) => rise.strength == 1.0,
            Phase::Falling(fall) => fall.hang > 0,
            Phase::Launched(_) => true,
            // A press on a spring waits for the rebound.
            Phase::Grounded(_) => self.press.is_some(),
            Phase::OnRope(_) => false,
        }
    }
}
