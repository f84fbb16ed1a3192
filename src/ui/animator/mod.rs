//! The hero's animation: picks and blends the clips of `assets/clips.toml` from the simulation's
//! state. Nothing here affects play.

mod clips;
mod finish_drop;
mod scarf;

use std::f64::consts::TAU;

use clips::{CLIPS, FEET_X, STRETCH};
use finish_drop::FinishDrop;
use scarf::trail_scarf;

use crate::collision::{EXTENT, Owner, STEP_HEIGHT};
use crate::geometry::{Point, approach, vector};
use crate::sim::state::Phase;
use crate::sim::{Buttons, Event, Events, Simulation, State};
use crate::sketch::pose::{AT_REST, Expression, Figure, Pose};
use crate::tick::DT;

/// Tiles run in one cycle of the run clip.
const RUN_CYCLE_TILES: f64 = 2.6;
/// However fast the run, its clip goes no further than this share of a cycle in a tick.
const MOST_STRIDE_PER_TICK: f64 = 0.12;
const IDLE_CYCLE_SECONDS: f64 = 2.4;
/// The other looping clips' cycles a second.
const CHEER_HZ: f64 = 1.7;
const SLIDE_HZ: f64 = 7.0;
const GLIDE_HZ: f64 = 1.4;
const FALL_HZ: f64 = 3.5;
const LANDING_SECONDS: f64 = 0.2;
/// An air jump is a somersault that takes this long.
const FLIP_SECONDS: f64 = 0.32;

/// From this speed on, in tiles a second, the run clip has wholly replaced the idle one.
const FULL_RUN_SPEED: f64 = 3.0;
/// Steering against a run faster than this, in tiles a second, is a skid.
const SLOWEST_SKID: f64 = 3.0;
/// The swing clip's ends are for this speed on a rope, backwards and forwards, in tiles a second.
const FULL_SWING_SPEED: f64 = 8.0;
/// A landing at this speed, in tiles a second, gets the deepest squash.
const FULL_SQUASH_SPEED: f64 = 18.0;
/// The share of the deepest squash that even the softest landing gets.
const LEAST_SQUASH: f64 = 0.3;
/// The sprint pose is added in proportion to `Player::excess_speed`, up to this.
const MOST_SPRINT: f64 = 1.2;
/// The hero looks eager above this `Player::excess_speed`.
const EAGER_EXCESS_SPEED: f64 = 0.25;
/// The eyes are open for the first part of each cycle, and shut for the rest.
const BLINK_CYCLE_SECONDS: f64 = 3.7;
const EYES_OPEN_SECONDS: f64 = 3.58;
/// The hero's scale at the moment of a death.
const STRUCK_SIZE: f64 = 1.15;

/// A tick's move along the ground is a step, and not a slope, if it rises or drops by more than
/// this gradient allows, plus the tolerance.
const STEEPEST_SLOPE: f64 = 1.3;
const SLOPE_TOLERANCE_TILES: f64 = 0.02;

/// The share of the way to its target that the pose goes in a tick, and that the tilt does.
const POSE_EASE: f64 = 0.45;
const TILT_EASE: f64 = 0.3;
/// The most that these fields of the [`Figure`] change in a tick.
const FACING_PER_TICK: f64 = 0.45;
const SIZE_PER_TICK: f64 = 0.17;
const CANOPY_PER_TICK: f64 = 0.2;
/// The share of `Animator::step_lag` that is left after a tick.
const STEP_LAG_DECAY: f64 = 0.6;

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
    finish_drop: Option<FinishDrop>,
}

impl Figure {
    /// As it looks at the moment of a death.
    pub fn struck(self) -> Self {
        Self {
            pose: CLIPS.struck.at(0.0),
            expression: Expression::Struck,
            size: STRUCK_SIZE,
            ..self
        }
    }

    /// Without squash and stretch, for those who want less motion.
    pub fn calmed(mut self) -> Self {
        self.pose[STRETCH] = 1.0;
        self
    }
}

/// -1 for left, or 1 for right.
fn side_faced(state: &State) -> f64 {
    if state.core.player.faces_left {
        -1.0
    } else {
        1.0
    }
}

impl Animator {
    pub fn new(state: &State) -> Self {
        let figure = Figure::standing(state.feet(), side_faced(state));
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
            finish_drop: None,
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

    /// The figure at `blend` of the way from the tick before the last to the last.
    pub fn figure(&self, blend: f64) -> Figure {
        let (before, now) = (&self.before, &self.now);
        let flip_time = ((self.since_flip + blend * DT) / FLIP_SECONDS).min(1.0);
        // The somersault starts fast and slows down (a quadratic ease-out).
        let flipped = 1.0 - (1.0 - flip_time).powi(2);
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
            self.finish_drop
                .get_or_insert_with(|| FinishDrop::new(rules.level, state))
                .tick();
        }
        let (target, tilt) = self.pose_for(rules, state);
        if player.held.steering() != 0.0 || player.run != 0.0 {
            self.first_facing = None;
        }
        let facing = self.first_facing.unwrap_or(side_faced(state));
        let older_scarf = self.before.scarf;
        self.before = self.now;
        let dropped = self.finish_drop.map_or(0.0, |fall| fall.dropped);
        // A take-off and a landing snap to their pose. Everything else eases.
        let ease = if events.contains(Event::Jump) || events.contains(Event::Land) {
            1.0
        } else {
            POSE_EASE
        };
        self.now = Figure {
            feet: player.feet + vector(0.0, self.step_lag - dropped),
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
        trail_scarf(&mut self.now, &older_scarf, self.seconds);
    }

    pub fn is_skidding(&self) -> bool {
        self.is_skidding
    }

    fn expression_for(&self, rules: &Simulation, state: &State) -> Expression {
        let player = &state.core.player;
        let is_diving = !player.is_supported() && player.held.holds(Buttons::DOWN);
        if state.is_finished() {
            Expression::Happy
        } else if is_diving || player.excess_speed(rules.profile) > EAGER_EXCESS_SPEED {
            Expression::Eager
        } else if self.seconds % BLINK_CYCLE_SECONDS > EYES_OPEN_SECONDS {
            Expression::Blinking
        } else {
            Expression::Calm
        }
    }

    fn advance_timers(&mut self, state: &State, events: Events) {
        let player = &state.core.player;
        self.seconds += DT;
        let cycles_run = player.run.abs() * DT / RUN_CYCLE_TILES;
        self.stride = (self.stride + cycles_run.min(MOST_STRIDE_PER_TICK)).fract();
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
            self.landing_force = (fall_speed / FULL_SQUASH_SPEED).clamp(LEAST_SQUASH, 1.0);
        }
    }

    fn smooth_steps(&mut self, state: &State) {
        let player = &state.core.player;
        let moved = player.feet - self.last_feet;
        let is_on_terrain = player
            .footing()
            .is_some_and(|footing| footing.owner == Owner::Terrain);
        let is_steeper_than_a_slope =
            moved.y.abs() > moved.x.abs() * STEEPEST_SLOPE + SLOPE_TOLERANCE_TILES;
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
            _ if state.is_finished() => CLIPS.cheer.looped(self.seconds * CHEER_HZ),
            _ if self.is_skidding => CLIPS.skid.at(0.0),
            Phase::OnRope(grip) => {
                let anchor = rules.level.ropes[usize::from(grip.rope)].anchor;
                let to_anchor = anchor - player.feet - vector(0.0, EXTENT.y);
                let tilt = (-to_anchor.x).atan2(to_anchor.y.max(0.1));
                let forward_speed = grip.velocity.x * self.now.facing;
                let time = 0.5 + 0.5 * forward_speed / FULL_SWING_SPEED;
                return (CLIPS.swing.at(time), tilt);
            }
            Phase::Grounded(footing) => {
                let pace = (player.run.abs() / FULL_RUN_SPEED).min(1.0);
                let mut pose = CLIPS
                    .idle
                    .looped(self.seconds / IDLE_CYCLE_SECONDS)
                    .lerp(&CLIPS.run.at(self.stride), pace);
                pose += CLIPS.sprint.at(0.0) * player.excess_speed(rules.profile).min(MOST_SPRINT);
                let squashed = CLIPS.land.at(self.since_landing / LANDING_SECONDS);
                pose += (squashed - Pose::from(AT_REST)) * self.landing_force;
                // The ellipse touches a slope with its side, so the feet reach for the ground.
                let clearance = (footing.slope * EXTENT.x).hypot(EXTENT.y) - EXTENT.y;
                for foot in FEET_X {
                    pose[foot + 1] += pose[foot] * self.now.facing * footing.slope - clearance;
                }
                pose
            }
            _ if player.is_sliding(rules.profile) => CLIPS.slide.looped(self.seconds * SLIDE_HZ),
            _ if player.is_gliding(rules.profile) => CLIPS.glide.looped(self.seconds * GLIDE_HZ),
            Phase::Falling(_) if player.held.holds(Buttons::DOWN) => CLIPS.dive.at(0.0),
            _ if self.since_jump <= rules.profile.jump.animation => CLIPS
                .jump
                .at(self.since_jump / rules.profile.jump.animation),
            _ => CLIPS.fall.looped(self.seconds * FALL_HZ),
        };
        (pose, 0.0)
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
