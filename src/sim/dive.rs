//! Which job the Down key is doing.
//!
//! Down dives, but it also refuses a rope, climbs down one, and drops through a thin floor. A player
//! who dives is often still holding it on arrival, so a Down that began as a dive does none of those.

use super::Buttons;
use super::state::{DownKey, Phase};
use super::tick::Tick;
use crate::collision::Owner;

/// On firm ground a dive is remembered for as long as it lasted, up to this many seconds. After
/// that, a Down that is still held is held on purpose.
const DIVE_MEMORY: f64 = 0.25;

impl Tick<'_> {
    pub fn update_down_key(&mut self) {
        use DownKey::{Deliberate, Dive, Early, Released};

        let can_dive = self.rules.profile.assist.fast_fall_speed > 0.0;
        let longest = || self.rules.ticks(DIVE_MEMORY);
        self.player.down = match (self.player.down, self.player.phase) {
            _ if !self.buttons.holds(Buttons::DOWN) => Released,
            _ if !can_dive => Deliberate,
            // On a pad, Down can only be a dive that came a little late or is still held.
            (_, Phase::Grounded(footing)) if matches!(footing.owner, Owner::Spring(_)) => {
                Dive { memory: longest() }
            }
            (Dive { memory: 0 | 1 }, Phase::Grounded(_)) => Deliberate,
            (Dive { memory }, Phase::Grounded(_)) => Dive { memory: memory - 1 },
            (Dive { memory }, _) => Dive {
                memory: longest().min(memory + 1),
            },
            (Released | Early, Phase::Falling(_)) => Dive { memory: 0 },
            (Released | Early, Phase::Rising(_) | Phase::Launched(_)) => Early,
            _ => Deliberate,
        };
    }
}
