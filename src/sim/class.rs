//! Which states the route search takes to be alike.
//!
//! Each part of the state says for itself, beside its own code. The patterns here name every
//! field and every phase, so a new one does not compile until it has been given a say.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::Simulation;
use super::state::{Core, Phase, Player};
use crate::collision::Owner;
use crate::tick::DT;

/// How finely states are told apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grain {
    /// The side of a cell, in tiles.
    pub cell: f64,
    /// The ticks from one choice of buttons to the next.
    pub ticks: u32,
}

impl Grain {
    /// The speed that crosses a cell from one choice to the next.
    pub fn speed(self) -> f64 {
        self.cell / (f64::from(self.ticks) * DT)
    }
}

/// A hash of a state's features, each rounded to the grain.
pub struct Class<'a> {
    pub rules: Simulation<'a>,
    pub grain: Grain,
    /// Speed built up. Of two states in a class, one with a whole unit more can do more.
    pub vigour: f64,
    hasher: FxHasher,
}

/// Rounds to a whole number, more cheaply than `round`.
pub fn nearest(value: f64) -> i32 {
    ((value + 1_000_000.5) as i64 - 1_000_000) as i32
}

impl<'a> Class<'a> {
    /// Floors lie at whole heights, which this share of a cell keeps off the cells' borders.
    pub const OFFSET: f64 = 0.13;

    pub fn of(rules: &Simulation<'a>, grain: Grain, core: &Core) -> Self {
        // The search ends a way at a death, so where the body would respawn has no effect.
        let Core {
            player,
            pads,
            clock,
            pen,
            last_rubbing,
            life: _,
            elapsed: _,
            respawned_at: _,
            checkpoint: _,
            home: _,
        } = core;
        let mut class = Self {
            rules: rules.with_pen(*pen),
            grain,
            vigour: 0.0,
            hasher: FxHasher::default(),
        };
        class.note((grain.ticks, grain.cell.to_bits()));
        class.note_pen(*pen);
        let Player {
            feet,
            velocity,
            phase,
            run,
            drift,
            is_flung,
            air_jumps,
            ramp,
            wall,
            kick,
            held: _,
            down: _,
            last_jump: _,
            ground_velocity: _,
            press,
            coyote,
            faces_left: _,
            released_rope: _,
        } = player;

        let mut place = *feet;
        class.note(std::mem::discriminant(phase));
        match phase {
            Phase::Grounded(footing) => {
                class.note(footing.owner);
                match footing.owner {
                    Owner::Terrain | Owner::Pencil(_) => {}
                    Owner::Platform(index) => place = class.note_ride(index, *clock, place),
                    Owner::Spring(index) => pads.get(index).classify(&mut class),
                }
            }
            Phase::Rising(rise) => rise.classify(velocity.y, &mut class),
            Phase::Launched(speed) => class.note_launch(*speed),
            Phase::Falling(fall) => fall.classify(*feet, &mut class),
            Phase::OnRope(grip) => grip.classify(&mut class),
        }
        class.note_run(phase, *run, *drift, *is_flung);
        class.note_spare_speed(*run, *ramp, player.footing().is_some());
        class.note_walls(*wall, *kick);
        last_rubbing.inspect(|rubbing| rubbing.classify(player, &mut class));
        let must_let_go = player.must_let_go(class.rules.profile);
        class.note((coyote.is_some(), press.is_some(), must_let_go, air_jumps));
        for along in [place.x, place.y] {
            class.note(nearest(along / grain.cell + Self::OFFSET));
        }
        class
    }

    pub fn note(&mut self, feature: impl Hash) {
        feature.hash(&mut self.hasher);
    }

    /// Notes `value` to the nearest `step`.
    pub fn measure(&mut self, value: f64, step: f64) {
        self.note(nearest(value / step));
    }

    pub fn key(&self) -> u64 {
        self.hasher.finish()
    }
}
