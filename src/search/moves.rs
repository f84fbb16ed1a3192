//! The buttons that are worth trying from a state.

use arrayvec::ArrayVec;

use crate::level::tiles::Tile;
use crate::sim::state::{Phase, Player};
use crate::sim::{Buttons, Simulation};

const STEERING: [Buttons; 3] = [Buttons::RIGHT, Buttons::LEFT, Buttons::NONE];

/// What a level and a profile make the Down key good for.
#[derive(Clone, Copy)]
pub struct Moves {
    drops_through: bool,
    dives: bool,
}

impl Moves {
    pub fn new(rules: &Simulation) -> Self {
        let (level, profile) = (rules.level, rules.profile);
        let has_one_way_tiles = !level.blueprint.tiles.find(Tile::OneWay).is_empty();
        let glides = profile.assist.fast_fall_speed
            > 1.5 * profile.jump.max_fall_speed.min(profile.jump.gravity / 4.0);
        Self {
            drops_through: has_one_way_tiles
                || !level.springs.is_empty()
                || level.platforms.iter().any(|platform| platform.one_way),
            dives: glides || !level.springs.is_empty() || !level.ropes.is_empty(),
        }
    }

    /// The first is to carry on as before.
    pub fn from(&self, player: &Player) -> ArrayVec<Buttons, 12> {
        let is_held = player.held.holds(Buttons::JUMP);
        let mut moves = ArrayVec::new();
        let mut add = |buttons: Buttons| {
            if !moves.contains(&buttons) {
                moves.push(buttons);
            }
        };
        add(carrying_on(player));
        STEERING.into_iter().for_each(&mut add);

        let can_press = !is_held && (player.is_supported() || player.coyote.is_some());
        if can_press || (is_held && holding_matters(player)) {
            STEERING.into_iter().for_each(|steering| add(steering | Buttons::JUMP));
        }
        match player.phase {
            Phase::Grounded(_) if self.drops_through && !is_held => {
                add(Buttons::DOWN | Buttons::JUMP)
            }
            Phase::Falling(_) if self.dives => {
                STEERING.into_iter().for_each(|steering| add(steering | Buttons::DOWN))
            }
            Phase::OnRope(_) => [Buttons::UP, Buttons::DOWN].into_iter().for_each(add),
            _ => {}
        }
        moves
    }
}

/// The buttons held now, less those that have stopped doing anything.
pub fn carrying_on(player: &Player) -> Buttons {
    let held =
        if holding_matters(player) { player.held } else { player.held.without(Buttons::JUMP) };
    match player.phase {
        Phase::OnRope(_) => held,
        Phase::Falling(_) => held.without(Buttons::UP),
        _ => held.without(Buttons::UP | Buttons::DOWN),
    }
}

fn holding_matters(player: &Player) -> bool {
    match player.phase {
        Phase::Rising(rise) => rise.strength == 1.0,
        Phase::Falling(fall) => fall.hang > 0,
        Phase::Launched(_) => true,
        // A press on a spring waits for the rebound.
        Phase::Grounded(_) => player.press.is_some(),
        Phase::OnRope(_) => false,
    }
}
