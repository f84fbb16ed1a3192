//! Getting past pendulums and erasers, of which the table knows nothing.
//!
//! This is model-predictive shielding. Before each move the player imagines the next second, both
//! going on and stopping short, and takes the best plan that keeps clear.

use super::hands::{LONGEST_AIM, LONGEST_HOLD, Move, SHORTEST_AIM};
use super::policy::{Outlook, Plan, Policy};
use crate::collision::{Owner, centre_of};
use crate::geometry::{Bounds, Vector};
use crate::level::Level;
use crate::search::budget::step;
use crate::search::closed::riding;
use crate::sim::{Buttons, State};

/// A player looks this many ticks ahead, and further until they could stand still, up to a limit.
const FORESIGHT: usize = 50;
const LONGEST_FORESIGHT: usize = 160;
/// Hazards that stay further away than this many tiles are not thought about.
const NOTICE_TILES: f64 = 10.0;
/// They allow for being early or late by these many standard deviations, with these odds.
const SHIFTS: [(f64, f32); 5] = [
    (-2.0, 0.06),
    (-1.0, 0.24),
    (0.0, 0.4),
    (1.0, 0.24),
    (2.0, 0.06),
];
/// A forecast that is struck keeps up to this share of its value. The later the strike, the more it
/// keeps, as there is time to do something about it.
const LATE_STRIKE_SHARE: f32 = 0.6;
/// Stopping keeps this share of a plan's value...
const STOP_SHARE: f32 = 0.98;
/// ...and half of that once the player has got no further for this many ticks.
const PATIENCE_TICKS: f32 = 900.0;
/// After trying this many other plans, a player settles for one that is nearly as good as a safe
/// wait.
const FEW_PLANS: usize = 2;
/// "Nearly" is this share of its value.
const GOOD_ENOUGH_SHARE: f32 = 0.95;
/// Another plan is imagined only if it could be worth more than this many times the best so far.
const LEAST_GAIN: f32 = 1.01;
/// The work of asking the table for a rough plan.
const PLAN_WORK: u64 = 100;

/// The hazards that move.
pub struct Hazards<'a> {
    pub level: &'a Level,
    /// The radii of the body as hazards see it.
    pub hurt_radii: Vector,
}

/// Where the hazards near a player will be.
pub struct Danger {
    /// For each, where the body's centre must not be on each tick.
    hazards: Vec<Vec<Bounds>>,
    /// For each of the `SHIFTS`, the index in those lists of the present tick, shifted by that
    /// much.
    now: [usize; SHIFTS.len()],
    /// The ticks by which the player allows for stopping late.
    overrun: usize,
}

impl Hazards<'_> {
    /// `error` is the standard deviation of the player's timing, in ticks.
    pub fn near(&self, state: &State, error: f64) -> Option<Danger> {
        let around = Bounds::around(state.feet(), Vector::repeat(NOTICE_TILES));
        let lead = (2.0 * error).round() as u32;
        let clocks = || {
            let count = 2 * lead + (LONGEST_FORESIGHT + FORESIGHT + LONGEST_HOLD) as u32;
            (0..count).map(move |tick| state.core.clock.saturating_add(tick).saturating_sub(lead))
        };
        let mut hazards = Vec::<Vec<_>>::new();
        self.level.pendulums.each_near(&around, |_, pendulum| {
            // A box of this size has about the area of the true, round shape.
            let half = self.hurt_radii.add_scalar(pendulum.radius) * 0.92;
            hazards.push(
                clocks()
                    .map(|clock| Bounds::around(pendulum.tip_at(clock), half))
                    .collect(),
            );
        });
        self.level.erasers.each_near(&around, |_, eraser| {
            let half = self
                .hurt_radii
                .add_scalar(eraser.track.tiles_per_tick / 2.0);
            let block = |clock: u32| eraser.block_at(clock.into(), state.core.chase).grown(half);
            hazards.push(clocks().map(block).collect());
        });
        hazards.retain(|boxes| boxes.iter().any(|bounds| bounds.overlaps(&around)));
        let now =
            SHIFTS.map(|(deviations, _)| (f64::from(lead) + (deviations * error).round()) as usize);
        (!hazards.is_empty()).then_some(Danger {
            hazards,
            now,
            overrun: lead as usize,
        })
    }
}

/// The play that a player imagines before choosing a plan.
#[derive(Clone)]
struct Forecast {
    state: State,
    held: Move,
    ticks: usize,
    /// For each of the `SHIFTS`, the tick on which it is first struck.
    struck: [Option<usize>; SHIFTS.len()],
}

pub struct Dodger<'a> {
    pub policy: &'a Policy<'a>,
    pub danger: Danger,
    pub outlook: &'a Outlook,
    /// The ticks since the player last got further.
    pub waited: u32,
    pub work: &'a mut u64,
}

impl Dodger<'_> {
    /// `unshielded` is the best plan if there were no hazards.
    pub fn safest_plan(&mut self, state: &State, held: Move, unshielded: Plan) -> Plan {
        *self.work += self
            .danger
            .hazards
            .iter()
            .map(|boxes| 6 * boxes.len() as u64)
            .sum::<u64>();
        let now = Forecast {
            state: state.clone(),
            held,
            ticks: 0,
            struck: [None; SHIFTS.len()],
        };
        let mut best = Plan {
            value: self.imagine(&now, unshielded, 0.0),
            ..unshielded
        };
        if best.value == unshielded.value {
            return unshielded;
        }
        let plans = [SHORTEST_AIM, LONGEST_AIM].map(|aim| self.policy.plans(self.outlook, aim));
        let mut others: Vec<_> = plans.into_iter().flatten().collect();
        others.sort_by(|a, b| b.value.total_cmp(&a.value));
        // Doing nothing goes first, as it is so often the answer.
        others.sort_by_key(|plan| (plan.next, plan.aim) != (Move::IDLE, SHORTEST_AIM));
        let safe_wait = GOOD_ENOUGH_SHARE * unshielded.value * self.stop_share();
        for (tried, plan) in others.into_iter().enumerate() {
            if tried >= FEW_PLANS && best.value >= safe_wait {
                break;
            }
            // Hazards only ever take value away.
            if plan.value <= best.value * LEAST_GAIN {
                continue;
            }
            let value = self.imagine(&now, plan, best.value);
            if value > best.value {
                best = Plan { value, ..plan };
            }
        }
        best
    }

    /// What `plan` is worth among the hazards: the better of going on after it, and stopping as
    /// soon as possible. Stopping is not imagined if it could not be worth more than `to_beat`.
    fn imagine(&mut self, now: &Forecast, plan: Plan, to_beat: f32) -> f32 {
        let mut way = now.clone();
        self.follow(&mut way, plan);
        let mut stopping = way.clone();
        while way.goes_on(FORESIGHT) {
            self.follow_table(&mut way);
        }
        let going_on = plan.value * way.safety();
        let stop_share = self.stop_share();
        if plan.value * stop_share <= going_on.max(to_beat) {
            return going_on;
        }

        // The next move is made whatever happens, and a jump has to be finished.
        if stopping.state.is_grounded() && !stopping.held.buttons().holds(Buttons::JUMP) {
            self.hold(&mut stopping, SHORTEST_AIM + self.danger.overrun);
        } else {
            self.follow_table(&mut stopping);
        }
        while stopping.goes_on(0) && !stopping.state.core.player.is_supported() {
            self.follow_table(&mut stopping);
        }
        stopping.held = Move::IDLE;
        // On a rope, a pad or pencil ground they can only pause briefly before going on.
        let pause = if stopping.goes_on(0) {
            SHORTEST_AIM
        } else {
            FORESIGHT
        };
        self.hold(&mut stopping, pause);
        let value = self.policy.value_at(&stopping.state);
        while stopping.goes_on(0) {
            self.follow_table(&mut stopping);
        }
        let stopped = value.min(plan.value);
        going_on.max(stopped * stop_share * stopping.safety())
    }

    fn stop_share(&self) -> f32 {
        STOP_SHARE * PATIENCE_TICKS / (PATIENCE_TICKS + self.waited as f32)
    }

    fn follow_table(&mut self, way: &mut Forecast) {
        *self.work += PLAN_WORK;
        self.follow(way, self.policy.rough_plan(&way.state, way.held));
    }

    fn follow(&mut self, way: &mut Forecast, plan: Plan) {
        self.hold(way, plan.aim);
        way.held = plan.next;
    }

    fn hold(&mut self, way: &mut Forecast, ticks: usize) {
        let rules = &self.policy.table.rules;
        let mut is_still = false;
        for _ in 0..ticks {
            if !way.state.core.is_alive() {
                return;
            }
            if !is_still {
                step(rules, &mut way.state, way.held.buttons(), self.work);
                let core = &way.state.core;
                is_still = way.held == Move::IDLE
                    && core.is_at_rest(rules.level)
                    && riding(rules, core).is_none();
            }
            way.ticks += 1;
            *self.work += 3 * self.danger.hazards.len() as u64;
            let centre = centre_of(way.state.feet());
            for (struck, now) in way.struck.iter_mut().zip(self.danger.now) {
                let strikes = |boxes: &Vec<Bounds>| {
                    boxes
                        .get(now + way.ticks)
                        .is_some_and(|bounds| bounds.contains(centre))
                };
                if struck.is_none() && self.danger.hazards.iter().any(strikes) {
                    *struck = Some(way.ticks);
                }
            }
        }
    }
}

impl Forecast {
    /// Whether to imagine further: until it is `least` ticks long and on ground where the body
    /// could stay, or is over.
    fn goes_on(&self, least: usize) -> bool {
        let footing = self
            .state
            .core
            .player
            .footing()
            .map(|footing| footing.owner);
        let can_stand = matches!(footing, Some(Owner::Terrain | Owner::Platform(_)));
        let is_long_enough = self.ticks >= least && can_stand;
        let is_over = !self.state.core.is_alive() || self.struck.iter().all(Option::is_some);
        !is_over && !is_long_enough && self.ticks < LONGEST_FORESIGHT
    }

    /// About the chance that no hazard strikes it.
    fn safety(&self) -> f32 {
        let risk = |(struck, (_, odds)): (&Option<usize>, (f64, f32))| match struck {
            Some(tick) => {
                odds * (1.0
                    - LATE_STRIKE_SHARE * (*tick as f32 / LONGEST_FORESIGHT as f32).min(1.0))
            }
            None => 0.0,
        };
        1.0 - self.struck.iter().zip(SHIFTS).map(risk).sum::<f32>()
    }
}
