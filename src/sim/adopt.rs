//! States that come from another level.

use super::Simulation;
#[cfg(feature = "window")]
use super::state::{Core, Life, Player, Rise};
use super::state::{Home, Phase, State};
use crate::collision::Owner;
#[cfg(feature = "window")]
use crate::level::Level;

impl Simulation<'_> {
    /// Makes a state from another level safe to step in this one. If it refers to a piece that this
    /// level lacks, it is reset, and keeps only its position, life, stars and time.
    #[inline]
    pub(crate) fn reset_if_foreign(&self, state: &mut State) {
        if !self.has_every_piece_named_in(state) {
            let mut fitted = self.start_from(state.feet());
            fitted.core.home = Home {
                feet: self.level.start,
                pen: None,
            };
            fitted.core.elapsed = state.core.elapsed;
            fitted.core.life = state.core.life;
            *state = State {
                stars: state.stars,
                ..fitted
            };
        }
    }

    fn has_every_piece_named_in(&self, state: &State) -> bool {
        let level = self.level;
        let core = &state.core;
        let player = &core.player;
        let within =
            |index: Option<u16>, count: usize| index.is_none_or(|index| usize::from(index) < count);
        let has_owner = |owner| match owner {
            Owner::Terrain => true,
            Owner::Platform(index) => within(Some(index), level.platforms.len()),
            Owner::Spring(index) => within(Some(index), level.springs.len()),
            Owner::Pencil(index) => within(Some(index), level.pencil.len()),
        };
        let has_support = match player.phase {
            Phase::Grounded(footing) => has_owner(footing.owner),
            Phase::Rising(rise) => within(rise.pen, level.pens.len()),
            Phase::OnRope(grip) => within(Some(grip.rope), level.ropes.len()),
            Phase::Falling(_) | Phase::Launched(_) => true,
        };
        has_support
            && player.wall.is_none_or(|wall| has_owner(wall.owner))
            && within(core.pen.max(core.home.pen), level.pens.len())
            && within(
                core.checkpoint.max(core.chase.respawned_at),
                level.checkpoints.len(),
            )
            && within(state.ropes.highest_index(), level.ropes.len())
            && core
                .pads
                .iter()
                .all(|pad| has_owner(Owner::Spring(pad.spring)))
            && state
                .crumbling_blocks
                .iter()
                .all(|block| has_owner(Owner::Pencil(block.block)))
    }

    /// Brings a state over from an earlier version of the level. The player stays where they are
    /// if that spot is still free, and keeps the stars and the checkpoint that have not moved.
    #[cfg(feature = "window")]
    pub(crate) fn adopt(&self, old: &State, old_level: &Level) -> State {
        let home = old
            .core
            .checkpoint
            .map(|index| old_level.checkpoints[usize::from(index)]);
        let checkpoint = self
            .level
            .checkpoints
            .iter()
            .position(|&feet| Some(feet) == home);
        let same_pen = |pen: Option<u16>| {
            let jump = &old_level.pens[usize::from(pen?)].jump;
            self.level
                .pens
                .iter()
                .position(|pen| pen.jump == *jump)
                .map(|index| index as u16)
        };
        let mut state = checkpoint.map_or_else(
            || self.start(),
            |index| self.start_at_checkpoint(index as u16, same_pen(old.core.home.pen)),
        );
        state.core.elapsed = old.core.elapsed;
        for (index, star) in self.level.stars.iter().enumerate() {
            let old_index = old_level.stars.iter().position(|old| old == star);
            if old_index.is_some_and(|at| old.stars.contains(at)) {
                state.stars.add(index);
            }
        }
        let Core { player, clock, .. } = old.core;
        if old.core.life == Life::Alive && self.level.room_at(player.feet, clock).is_some() {
            let placed = self.put_down(player.feet, clock);
            let phase = match player.phase {
                Phase::Grounded(_) | Phase::OnRope(_) => placed.phase,
                Phase::Rising(rise) => Phase::Rising(Rise {
                    pen: same_pen(rise.pen),
                    ..rise
                }),
                phase => phase,
            };
            let core = &mut state.core;
            core.player = Player {
                feet: placed.feet,
                phase,
                released_rope: None,
                wall: None,
                ..player
            };
            core.clock = clock;
            core.pen = same_pen(old.core.pen);
            core.chase.respawned_at = core
                .checkpoint
                .filter(|_| old.core.chase.respawned_at == old.core.checkpoint);
            core.chase.ticks_gained = old.core.chase.ticks_gained;
        }
        state
    }
}

#[cfg(all(test, feature = "window"))]
mod tests {
    use crate::{Buttons, Level, Profile, Simulation};

    #[test]
    fn an_eraser_on_a_leash_stays_where_it_is_when_the_level_is_reloaded() {
        let floor = "#".repeat(60);
        let eraser = "path = [[-9, 0], [60, 0]], speed = 1, leash = 10";
        let text = format!("map = '''\nP\n{floor}'''\neraser = {{ {eraser} }}");
        let level = Level::parse("", &text).unwrap();
        let profile = Profile::default();
        let rules = Simulation::new(&level, &profile);
        let mut state = rules.start();
        for _ in 0..200 {
            rules.step(&mut state, Buttons::RIGHT);
        }
        assert!(state.core.chase.ticks_gained > 100.0);
        assert_eq!(rules.adopt(&state, &level).core.chase, state.core.chase);
    }
}
