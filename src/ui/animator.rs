//! The hero's animation: picks and blends the clips of `assets/clips.toml` from the simulation's
//! state. Nothing here affects play.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::collision::{EXTENT, Owner, STEP_HEIGHT};
use crate::geometry::{Point, Vector, approach, vector};
use crate::sim::state::Phase;
use crate::sim::{Buttons, Event, Events, Simulation, State};
use crate::sketch::pose::{AT_REST, Expression, Figure, NECK, Pose, SCARF_LINK, SCARF_POINTS};
use crate::tick::DT;

/// Tiles run in one cycle of the run clip.
const RUN_CYCLE_TILES: f64 = 2.6;
const LANDING_SECONDS: f64 = 0.2;
/// An air jump is a somersault that takes this long.
const FLIP_SECONDS: f64 = 0.32;
/// Steering against a run faster than this, in tiles a second, is a skid.
const SLOWEST_SKID: f64 = 3.0;
/// At the goal the hero drops to the ground, if that is nearer than this.
const FINISH_DROP_TILES: f64 = 6.0;
/// In tiles a second squared.
const FINISH_GRAVITY: f64 = 45.0;
/// A landing at this speed, in tiles a second, gets the deepest squash.
const FULL_SQUASH_SPEED: f64 = 18.0;

/// The share of the way to its target that the pose goes in a tick, and that the tilt does.
const POSE_EASE: f64 = 0.45;
const TILT_EASE: f64 = 0.3;
/// The most that these fields of the [`Figure`] change in a tick.
const FACING_PER_TICK: f64 = 0.45;
const SIZE_PER_TICK: f64 = 0.17;
const CANOPY_PER_TICK: f64 = 0.2;
/// The share of `Animator::step_lag` that is left after a tick.
const STEP_LAG_DECAY: f64 = 0.6;

/// Indices into a [`Pose`]. Each foot's y follows its x.
const STRETCH: usize = 0;
const BOB: usize = 2;
const FEET_X: [usize; 2] = [3, 5];

/// Keyframes, each a time from 0 to 1 followed by a [`Pose`].
#[derive(Deserialize)]
struct Clip(Vec<[f64; 10]>);

#[derive(Deserialize)]
struct Clips {
    idle: Clip,
    run: Clip,
    jump: Clip,
    fall: Clip,
    glide: Clip,
    dive: Clip,
    slide: Clip,
    sprint: Clip,
    skid: Clip,
    land: Clip,
    swing: Clip,
    cheer: Clip,
    struck: Clip,
}

static CLIPS: LazyLock<Clips> = LazyLock::new(|| {
    toml_edit::de::from_str(include_str!("../../assets/clips.toml"))
        .expect("the clips are tested to be valid")
});

impl Clip {
    fn at(&self, time: f64) -> Pose {
        let Self(keys) = self;
        let next = keys
            .partition_point(|key| key[0] <= time)
            .clamp(1, keys.len() - 1);
        let (from, to) = (keys[next - 1], keys[next]);
        let share = ((time - from[0]) / (to[0] - from[0])).clamp(0.0, 1.0);
        Pose::from_column_slice(&from[1..]).lerp(&Pose::from_column_slice(&to[1..]), share)
    }
}

/// Follows a run tick by tick, and gives the figure between the last two.
#[derive(Clone)]
pub struct Animator {
    before: Figure,
    now: Figure,
    seconds: f64,
    /// How far through the run clip it is, from 0 to 1.
    stride: f64,
    /// In seconds, and infinite if there has been none.
    since_jump: f64,
    since_flip: f64,
    since_landing: f64,
    /// How hard the last landing was, from 0 to 1.
    landing_force: f64,
    /// How far above the body the hero is drawn, in tiles. The body climbs a step in one tick, and
    /// this smooths that over a few.
    step_lag: f64,
    /// The side set by [`Self::face`], until the body steers.
    first_facing: Option<f64>,
    last_feet: Point,
    was_grounded: bool,
    is_skidding: bool,
    finish: Option<Finish>,
}

/// The simulation stops at the goal, so the drawn hero comes down to the ground by itself.
#[derive(Clone, Copy)]
struct Finish {
    /// How far it has come down, how far it has to, and how fast it is falling.
    dropped: f64,
    height: f64,
    speed: f64,
}

impl Figure {
    /// As it looks at the moment of a death.
    pub fn struck(self) -> Self {
        Self {
            pose: CLIPS.struck.at(0.0),
            expression: Expression::Struck,
            size: 1.15,
            ..self
        }
    }

    /// Without squash and stretch, for those who want less motion.
    pub fn calmed(mut self) -> Self {
        self.pose[STRETCH] = 1.0;
        self
    }
}

impl Animator {
    pub fn new(state: &State) -> Self {
        let figure = Figure::standing(
            state.feet(),
            if state.core.player.faces_left {
                -1.0
            } else {
                1.0
            },
        );
        Self {
            before: figure,
            now: figure,
            seconds: 0.0,
            stride: 0.0,
            since_jump: f64::INFINITY,
            since_flip: f64::INFINITY,
            since_landing: f64::INFINITY,
            landing_force: 0.0,
            step_lag: 0.0,
            first_facing: None,
            last_feet: state.feet(),
            was_grounded: state.is_grounded(),
            is_skidding: false,
            finish: None,
        }
    }

    /// Turns to one side, -1 or 1, until the body first steers. The simulation knows nothing of it.
    pub fn face(&mut self, side: f64) {
        self.now = Figure {
            size: self.now.size,
            ..Figure::standing(self.now.feet, side)
        };
        self.before = self.now;
        self.first_facing = Some(side);
    }

    pub fn figure(&self, blend: f64) -> Figure {
        let (before, now) = (&self.before, &self.now);
        let flipped =
            1.0 - (1.0 - ((self.since_flip + blend * DT) / FLIP_SECONDS).min(1.0)).powi(2);
        let mix = |a: f64, b: f64| a + (b - a) * blend;
        Figure {
            feet: before.feet.lerp(&now.feet, blend),
            pose: before.pose.lerp(&now.pose, blend),
            facing: mix(before.facing, now.facing),
            tilt: mix(before.tilt, now.tilt) - flipped * TAU * now.facing.signum(),
            canopy: mix(before.canopy, now.canopy),
            expression: now.expression,
            size: mix(before.size, now.size),
            scarf: std::array::from_fn(|index| before.scarf[index].lerp(&now.scarf[index], blend)),
        }
    }

    pub fn tick(&mut self, rules: &Simulation, state: &State, events: Events) {
        if events.contains(Event::Respawn) {
            *self = Self::new(state);
            self.now.size = 0.0;
        }
        let player = &state.core.player;
        let rules = &rules.with_pen(state.core.pen);
        let is_gliding = player.is_gliding(rules.profile) && state.core.is_alive();
        self.advance_timers(state, events);
        self.smooth_steps(state);
        self.is_skidding = state.is_grounded()
            && state.core.is_alive()
            && player.run * player.held.steering() < -SLOWEST_SKID;
        if state.is_finished() {
            self.drop_to_ground(rules, state);
        }
        let (target, tilt) = self.pose_for(rules, state);
        if player.held.steering() != 0.0 || player.run != 0.0 {
            self.first_facing = None;
        }
        let facing = self
            .first_facing
            .unwrap_or(if player.faces_left { -1.0 } else { 1.0 });
        let older = std::mem::replace(&mut self.before, self.now);
        // A take-off and a landing snap to their pose. Everything else eases.
        let ease = if events.contains(Event::Jump) || events.contains(Event::Land) {
            1.0
        } else {
            POSE_EASE
        };
        self.now = Figure {
            feet: player.feet
                + vector(
                    0.0,
                    self.step_lag - self.finish.map_or(0.0, |finish| finish.dropped),
                ),
            pose: self.now.pose.lerp(&target, ease),
            facing: approach(self.now.facing, facing, FACING_PER_TICK),
            tilt: self.now.tilt + (tilt - self.now.tilt) * TILT_EASE,
            expression: self.expression_for(rules, state),
            size: if state.is_dead() {
                0.0
            } else {
                approach(self.now.size, 1.0, SIZE_PER_TICK)
            },
            canopy: approach(
                self.now.canopy,
                if is_gliding { 1.0 } else { 0.0 },
                CANOPY_PER_TICK,
            ),
            scarf: self.now.scarf,
        };
        self.trail_scarf(&older.scarf);
    }

    pub fn is_skidding(&self) -> bool {
        self.is_skidding
    }

    fn drop_to_ground(&mut self, rules: &Simulation, state: &State) {
        let finish = self.finish.get_or_insert_with(|| {
            let ground = rules.level.ground_below(state.feet(), state.core.clock);
            let height = ground.map(|ground| ground.time * (state.feet().y.max(0.0) + 1.0));
            let height = height
                .filter(|height| *height < FINISH_DROP_TILES)
                .unwrap_or(0.0);
            Finish {
                dropped: 0.0,
                height,
                speed: 0.0,
            }
        });
        finish.speed += FINISH_GRAVITY * DT;
        finish.dropped = (finish.dropped + finish.speed * DT).min(finish.height);
    }

    fn expression_for(&self, rules: &Simulation, state: &State) -> Expression {
        let player = &state.core.player;
        let is_diving = !player.is_supported() && player.held.holds(Buttons::DOWN);
        if state.is_finished() {
            Expression::Happy
        } else if is_diving || player.excess_speed(rules.profile) > 0.25 {
            Expression::Eager
        } else if self.seconds % 3.7 > 3.58 {
            Expression::Blinking
        } else {
            Expression::Calm
        }
    }

    fn advance_timers(&mut self, state: &State, events: Events) {
        let player = &state.core.player;
        self.seconds += DT;
        self.stride = (self.stride + (player.run.abs() * DT / RUN_CYCLE_TILES).min(0.12)).fract();
        let takes_off = events.contains(Event::Jump) || events.contains(Event::Spring);
        self.since_jump = match player.phase {
            _ if takes_off => DT,
            Phase::Grounded(_) | Phase::OnRope(_) => f64::INFINITY,
            _ => self.since_jump + DT,
        };
        self.since_flip = if events.contains(Event::AirJump) {
            0.0
        } else {
            self.since_flip + DT
        };
        self.since_landing += DT;
        if events.contains(Event::Land) {
            let fall_speed = (self.before.feet.y - self.now.feet.y) / DT;
            self.since_landing = 0.0;
            self.landing_force = (fall_speed / FULL_SQUASH_SPEED).clamp(0.3, 1.0);
        }
    }

    fn smooth_steps(&mut self, state: &State) {
        let player = &state.core.player;
        let moved = player.feet - self.last_feet;
        let is_on_terrain = player
            .footing()
            .is_some_and(|footing| footing.owner == Owner::Terrain);
        let is_steeper_than_a_slope = moved.y.abs() > moved.x.abs() * 1.3 + 0.02;
        if self.was_grounded && is_on_terrain && is_steeper_than_a_slope {
            self.step_lag = (self.step_lag - moved.y).clamp(-STEP_HEIGHT, STEP_HEIGHT);
        }
        self.step_lag *= STEP_LAG_DECAY;
        self.last_feet = player.feet;
        self.was_grounded = state.is_grounded();
    }

    /// The pose and the tilt to ease towards.
    fn pose_for(&self, rules: &Simulation, state: &State) -> (Pose, f64) {
        let player = &state.core.player;
        let pose = match player.phase {
            _ if state.is_finished() => CLIPS.cheer.at((self.seconds * 1.7).fract()),
            _ if self.is_skidding => CLIPS.skid.at(0.0),
            Phase::OnRope(grip) => {
                let up = rules.level.ropes[usize::from(grip.rope)].anchor
                    - player.feet
                    - vector(0.0, EXTENT.y);
                return (
                    CLIPS
                        .swing
                        .at(0.5 + grip.velocity.x * self.now.facing / 16.0),
                    (-up.x).atan2(up.y.max(0.1)),
                );
            }
            Phase::Grounded(footing) => {
                let pace = (player.run.abs() / 3.0).min(1.0);
                let mut pose = CLIPS
                    .idle
                    .at((self.seconds / 2.4).fract())
                    .lerp(&CLIPS.run.at(self.stride), pace);
                pose += CLIPS.sprint.at(0.0) * player.excess_speed(rules.profile).min(1.2);
                let squashed = CLIPS.land.at(self.since_landing / LANDING_SECONDS);
                pose += (squashed - Pose::from(AT_REST)) * self.landing_force;
                // The ellipse touches a slope with its side, so the feet reach for the ground.
                let clearance = (footing.slope * EXTENT.x).hypot(EXTENT.y) - EXTENT.y;
                for foot in FEET_X {
                    pose[foot + 1] += pose[foot] * self.now.facing * footing.slope - clearance;
                }
                pose
            }
            _ if player.is_sliding(rules.profile) => CLIPS.slide.at((self.seconds * 7.0).fract()),
            _ if player.is_gliding(rules.profile) => CLIPS.glide.at((self.seconds * 1.4).fract()),
            Phase::Falling(_) if player.held.holds(Buttons::DOWN) => CLIPS.dive.at(0.0),
            _ if self.since_jump <= rules.profile.jump.animation => CLIPS
                .jump
                .at(self.since_jump / rules.profile.jump.animation),
            _ => CLIPS.fall.at((self.seconds * 3.5).fract()),
        };
        (pose, 0.0)
    }

    /// The scarf is a short Verlet chain in a breeze.
    fn trail_scarf(&mut self, older: &[Point; SCARF_POINTS]) {
        let Figure {
            feet,
            facing,
            pose,
            scarf,
            ..
        } = &mut self.now;
        scarf[0] = *feet + vector(-0.24 * *facing, NECK * pose[STRETCH] + pose[BOB]);
        for index in 1..SCARF_POINTS {
            let flutter = (self.seconds * 11.0 - index as f64 * 1.1).sin() * 0.012;
            let breeze: Vector = vector(-0.016 * *facing, flutter - 0.008);
            let free = scarf[index] + (scarf[index] - older[index]) * 0.62 + breeze;
            let along = (free - scarf[index - 1])
                .try_normalize(1e-9)
                .unwrap_or(vector(0.0, -1.0));
            scarf[index] = scarf[index - 1] + along * SCARF_LINK;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Level, Profile};

    #[test]
    fn the_jump_clip_tucks_at_the_peak_whatever_its_length() {
        let level = Level::parse("", "map = '''\nP\n#'''").unwrap();
        for (animation, peak_tick) in [(0.6, 20), (1.2, 40)] {
            let profile = Profile::parse("", &format!("jump.animation = {animation}")).unwrap();
            let rules = Simulation::new(&level, &profile);
            let mut state = rules.start();
            let mut animator = Animator::new(&state);
            let stretches = (1..=peak_tick + 10).map(|tick| {
                let events = rules.step(&mut state, Buttons::JUMP);
                animator.tick(&rules, &state, events);
                (animator.figure(1.0).pose[0], tick)
            });
            let (_, most_tucked): (f64, i32) =
                stretches.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
            assert!((most_tucked - peak_tick).abs() <= 2, "{most_tucked}");
        }
    }
}
