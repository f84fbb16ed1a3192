//! Which states the route search takes to be alike: its discretisation of the state.
//!
//! The patterns here name every field, so a new one does not compile until it has been considered.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use crate::collision::Owner;
use crate::geometry::{Bounds, Point, vector};
use crate::sim::Simulation;
use crate::sim::state::Grip;
use crate::sim::state::{CRUMBLE_TICKS, CrumblingBlock};
use crate::sim::state::{Core, Fall, Phase, Player, Rise};
use crate::sim::state::{Pad, WEAKEST_THROW};
use crate::tick::DT;

/// A spring's throw counts as better than another of its class if it is this many tiles a second
/// faster.
pub const THROW_MARGIN: f64 = 0.25;
/// In the air, it counts as better if it will peak this share of a cell higher.
const PEAK_MARGIN: f64 = 0.25;

/// How finely states are told apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Resolution {
    /// The side of a cell, in tiles.
    pub cell: f64,
    /// The ticks from one choice of buttons to the next.
    pub ticks: u32,
}

impl Resolution {
    /// The speed that crosses a cell from one choice to the next.
    fn speed(self) -> f64 {
        self.cell / (f64::from(self.ticks) * DT)
    }

    /// The step for speeds that take a while to build up: on a rope, on a pad or down a hill.
    fn fine_speed(self) -> f64 {
        4.0 * self.cell
    }
}

/// A hash of a state's features, each rounded to the resolution.
pub struct Class<'a> {
    rules: Simulation<'a>,
    resolution: Resolution,
    /// What the state has built up, such as speed or a spring's throw. It is scaled so that a state
    /// with 1 more than the best of its class is worth keeping too.
    pub energy: f64,
    hasher: FxHasher,
}

/// Rounds to a whole number, more cheaply than `round`.
pub fn nearest(value: f64) -> i32 {
    ((value + 1_000_000.5) as i64 - 1_000_000) as i32
}

/// A pad nearby that was left without a throw. It swings on, and a landing as it dips throws
/// highest.
pub fn swinging_pad(rules: &Simulation, core: &Core) -> Option<Pad> {
    let is_swinging = |pad: &Pad| {
        let spring = &rules.level.springs[usize::from(pad.spring)];
        let is_near = (core.player.feet - spring.top(0.0)).amax() < spring.width / 2.0 + 3.0;
        is_near && pad.top_speed(spring) > 2.0 * WEAKEST_THROW
    };
    let is_flying = !core.player.is_supported();
    core.pads
        .iter()
        .copied()
        .find(|pad| is_flying && is_swinging(pad))
}

impl<'a> Class<'a> {
    /// The cells are shifted by this share of their size, so that floors, which lie at whole
    /// heights, do not fall on their borders.
    pub const OFFSET: f64 = 0.13;

    pub fn of(rules: &Simulation<'a>, resolution: Resolution, core: &Core) -> Self {
        // The search ends a way at a death, so where the body would respawn has no effect.
        let Core {
            player,
            pads,
            clock,
            pen,
            last_crumbling,
            life: _,
            elapsed: _,
            chase: _,
            checkpoint: _,
            home: _,
        } = core;
        let Player {
            feet,
            velocity,
            phase,
            air_jumps,
            ramp,
            wall,
            kick,
            buffered_jump,
            coyote,
            run: _,
            drift: _,
            is_flung: _,
            held: _,
            down: _,
            last_jump: _,
            ground_velocity: _,
            faces_left: _,
            released_rope: _,
        } = player;
        let mut class = Self {
            rules: rules.with_pen(*pen),
            resolution,
            energy: 0.0,
            hasher: FxHasher::default(),
        };
        class.note((resolution.ticks, resolution.cell.to_bits()));
        class.note(rules.jump_name(*pen));

        let mut place = *feet;
        class.note(std::mem::discriminant(phase));
        match phase {
            Phase::Grounded(footing) => {
                class.note(footing.owner);
                match footing.owner {
                    Owner::Terrain | Owner::Pencil(_) => {}
                    Owner::Platform(index) => {
                        let platform = &rules.level.platforms[usize::from(index)];
                        class.note(platform.track.stretch_at(*clock));
                        place -= platform.top_at(f64::from(*clock)).coords;
                    }
                    Owner::Spring(index) => class.note_pad(pads.get(index)),
                }
            }
            Phase::Rising(rise) => class.note_rise(rise, velocity.y, feet.y),
            Phase::Launched(speed) => class.note_launch(*speed),
            Phase::Falling(fall) => class.note_fall(fall, *feet),
            Phase::OnRope(grip) => class.note_grip(grip),
        }
        if let Some(pad) = swinging_pad(rules, core) {
            class.note((pad.spring, pad.speed > 0.0, pad.offset > 0.0));
        }
        class.note_run(player);
        if class.rules.profile.run.has_momentum() {
            class.note_spare_speed(player);
            class.note(ramp.is_some());
        }
        class.note(wall.map(|wall| wall.is_on_left));
        class.note(kick.map(|kick| kick.is_from_left));
        if let Some(crumbling) = last_crumbling {
            class.note_pencil(*crumbling, player);
        }
        let must_let_go = player.must_let_go(class.rules.profile);
        class.note((
            coyote.is_some(),
            buffered_jump.is_some(),
            must_let_go,
            air_jumps,
        ));
        for along in [place.x, place.y] {
            class.note(nearest(along / resolution.cell + Self::OFFSET));
        }
        class
    }

    /// Makes `feature` part of the class.
    pub fn note(&mut self, feature: impl Hash) {
        feature.hash(&mut self.hasher);
    }

    pub fn key(&self) -> u64 {
        self.hasher.finish()
    }

    /// Notes `value` to the nearest `step`.
    fn note_rounded(&mut self, value: f64, step: f64) {
        self.note(nearest(value / step));
    }

    /// The upward `speed` is used in place of the rise's progress, whose meaning depends on the
    /// jump's curve.
    fn note_rise(&mut self, rise: &Rise, speed: f64, height: f64) {
        let Rise {
            strength,
            boost,
            lift,
            pen: _,
            progress: _,
        } = rise;
        self.note(*strength < 1.0);
        self.note_rounded(speed, self.resolution.speed());
        self.note_launch(boost + lift.max(0.0));
        if *boost > 0.0 && *strength == 1.0 {
            // Of two throws that are alike, the one that will peak higher can do more.
            let peak = height + rise.height_left(&self.rules);
            self.energy += peak / (PEAK_MARGIN * self.resolution.cell);
        }
    }

    /// Notes how high an upward `speed` will carry the body.
    fn note_launch(&mut self, speed: f64) {
        let gravity = self.rules.profile.jump.launch_gravity;
        self.note_rounded(speed * speed / (2.0 * gravity), self.resolution.cell);
    }

    fn note_fall(&mut self, fall: &Fall, feet: Point) {
        let Fall {
            drop,
            lost_to_wall,
            hang: _,
            walked_off: _,
        } = fall;
        let step = self.resolution.speed();
        self.note_rounded((drop / DT).min(5.0 * step), step);
        if *lost_to_wall > 0.0 {
            // Speed lost by sliding down a wall matters only over a spring, which gives it back.
            let below = Bounds::between(feet - vector(1.0, 6.0), feet + vector(1.0, 0.0));
            if self.rules.level.springs.any_near(&below) {
                let fastest = self.rules.profile.jump.max_fall_speed;
                self.note_rounded(lost_to_wall.sqrt().min(fastest), step);
            }
        }
    }

    fn note_grip(&mut self, grip: &Grip) {
        let Grip {
            rope,
            velocity,
            slide,
            along: _,
        } = grip;
        self.note(rope);
        self.note_launch(*slide);
        self.note_rounded(velocity.x, self.resolution.fine_speed());
        self.note_rounded(velocity.y, self.resolution.fine_speed());
    }

    fn note_pad(&mut self, pad: Pad) {
        let throw = pad.coming_throw(&self.rules.level.springs[usize::from(pad.spring)]);
        self.note((throw > 0.0).then_some(pad.speed > 0.0));
        self.note_rounded(throw, self.resolution.fine_speed());
        self.energy += throw / (THROW_MARGIN * self.resolution.cell);
    }

    /// Speeds are told apart as finely as they can change from one choice to the next, so that a
    /// slow starter is seen to gain by a run-up.
    fn note_run(&mut self, player: &Player) {
        let settings = &self.rules.profile.run;
        let weakest = settings.acceleration.min(settings.air_acceleration);
        let change = weakest * f64::from(self.resolution.ticks) * DT;
        let mut step = change.clamp(settings.speed * self.resolution.cell / 5.0, settings.speed);
        self.note((player.is_flung, player.drift != 0.0));
        self.note_rounded(player.drift, self.resolution.speed() / 2.0);
        match player.phase {
            Phase::OnRope(_) => return,
            Phase::Grounded(_) => {
                self.note(player.run == 0.0);
                if step < settings.speed / 2.0 {
                    self.energy += player.run.abs() / (0.03 * settings.speed);
                }
            }
            _ if player.is_flung => step = step.min(self.resolution.speed() / 2.0),
            _ => {}
        }
        self.note_rounded(player.run, step);
    }

    /// Speed above a run, from a hill.
    fn note_spare_speed(&mut self, player: &Player) {
        let spare = (player.run.abs() - self.rules.profile.run.speed).max(0.0);
        self.note_rounded(spare, self.resolution.fine_speed());
        if player.footing().is_some() {
            self.energy += spare / self.resolution.cell;
        }
    }

    /// Only the last block to crumble is noted, and only near it. Otherwise each set of blocks
    /// rubbed out along a row would be a class of its own. Any crumbling costs energy instead, so
    /// that a state with all its ground whole is still kept.
    fn note_pencil(&mut self, CrumblingBlock { block, age }: CrumblingBlock, player: &Player) {
        let near = self.rules.level.pencil[usize::from(block)].padded(4.0);
        self.energy -= 1.0;
        match player.footing() {
            Some(footing) if footing.owner == Owner::Pencil(block) => {
                self.note(u32::from(age) / (2 * self.resolution.ticks));
            }
            _ if self.resolution.cell < 1.0 && near.contains(player.feet) => {
                self.note((block, age >= CRUMBLE_TICKS))
            }
            // Waiting for it to be redrawn leads to another class.
            Some(_) if player.run == 0.0 => self.note(true),
            _ => {}
        }
    }
}
