//! Choosing a time to pass a machine, or to land on one.
//!
//! Classes know nothing of the clock. Instead, a rollout that comes where a machine goes is tested
//! against the machine's timetable at every delay, which is cheap. If one would lead somewhere new,
//! the body waits that long where it last stood still, and the way from there is played again.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::approach::Approach;
use super::class::nearest;
use super::closed::riding;
use super::expand::Expander;
use super::frontier::Order;
use super::graph::Wait;
use super::packed::Packed;
use super::rollout::Rollout;
use crate::geometry::Bounds;
use crate::level::machines::{Machine, Platform, Step, Timetable};
use crate::level::solids::Clockwork;
use crate::sim::Simulation;
use crate::sim::state::Core;

/// The longest wait for a machine that never repeats itself, in ticks.
pub const LOOK_AHEAD: u32 = 900;
/// The most delays that one rollout is tested at, and the most round trips that a rider waits.
const MOST_DELAYS: f64 = 400.0;
const MOST_TRIPS: u32 = 32;
/// A boarding that has failed this often is given up.
const MOST_FAILURES: u8 = 3;
/// Along a wide platform, places this many tiles apart are boarded each on its own.
const DECK_LENGTH: f64 = 6.0;
/// The work of one look at a timetable.
const LOOK_WORK: u64 = 5;

/// What has come of getting onto one platform in one stretch of its trip.
#[derive(Clone, Copy, Default)]
pub struct Boarding {
    earliest: Option<u32>,
    failures: u8,
}

impl Boarding {
    pub fn made_at(clock: u32) -> Self {
        Self {
            earliest: Some(clock),
            failures: 0,
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.earliest = self.earliest.into_iter().chain(other.earliest).min();
        self.failures = self.failures.saturating_add(other.failures);
    }
}

fn boarding_key(index: u16, platform: &Platform, clock: u32, offset: f64, salt: u64) -> u64 {
    FxBuildHasher.hash_one((
        index,
        platform.track.stretch_at(clock),
        nearest(offset / DECK_LENGTH),
        salt,
    ))
}

/// The boarding that a riding body stands for.
pub fn ride_key(rules: &Simulation, core: &Core, salt: u64) -> Option<u64> {
    let index = riding(rules, core)?;
    let platform = &rules.level.platforms[usize::from(index)];
    let offset = core.player.feet.x - platform.top_at(core.clock.into()).x;
    Some(boarding_key(index, platform, core.clock, offset, salt))
}

/// A tick spent where a machine goes.
#[derive(Clone, Copy)]
pub struct Exposure<'a> {
    step: Step,
    machine: &'a dyn Timetable,
}

impl<'a> Expander<'a> {
    /// Adds what `rollout` would come to at other times.
    pub fn try_other_times(&mut self, rollout: &Rollout) {
        let (graph, origin) = (self.graph, self.graph.node(rollout.origin));
        let ridden = origin.slack.ridden;
        let mut exposures = self.exposures(&rollout.timed_steps, ridden);
        if exposures.is_empty() || !self.can_afford_more() {
            return;
        }
        // Where a machine has got in the way, see where the rollout would have gone without it.
        let mut wanted_until = None;
        if let Some(met) = self
            .first_meeting(&exposures, 0)
            .map(|exposure| exposure.step.clock)
        {
            let rules = graph.problem.rules.with_clockwork(Clockwork::Only(ridden));
            let free = self.play(&rules, rollout.origin, &origin.state, rollout.buttons);
            exposures = self.exposures(&free.timed_steps, ridden);
            wanted_until = free
                .stops
                .iter()
                .map(|stop| stop.state.core.clock)
                .find(|at| *at > met);
        }

        for mut approach in self.approaches(rollout.origin) {
            if wanted_until
                .is_some_and(|until| self.pass(&mut approach, rollout, &exposures, until))
            {
                wanted_until = None;
            }
            let has_boarded = self.board(&mut approach, rollout, &exposures);
            if self.frontier.wants_death {
                self.meet(&mut approach, rollout, &exposures);
            }
            if has_boarded && wanted_until.is_none() {
                break;
            }
        }
    }

    fn exposures(&mut self, steps: &[Step], ridden: Option<u16>) -> Vec<Exposure<'a>> {
        let (problem, mut all) = (self.graph.problem, Vec::new());
        let ridden = ridden.map(|index| &problem.rules.level.platforms[usize::from(index)]);
        for &step in steps {
            let tested = problem.timetables.count_near(&step.area(), |_, &machine| {
                if ridden.is_none_or(|ridden| !std::ptr::addr_eq(ridden, machine)) {
                    all.push(Exposure { step, machine });
                }
            });
            self.work += 2 + u64::from(tested);
        }
        all
    }

    fn first_meeting(&mut self, exposures: &[Exposure<'a>], delay: u32) -> Option<Exposure<'a>> {
        let radii = self.graph.problem.hurt_radii;
        exposures.iter().copied().find(|exposure| {
            self.work += LOOK_WORK;
            exposure.machine.meets(exposure.step.later(delay), radii)
        })
    }

    /// The delays worth trying against a machine with that `period`, about `every` ticks apart.
    fn delays(
        &self,
        approach: &Approach,
        period: f64,
        every: f64,
    ) -> impl Iterator<Item = u32> + use<> {
        let platforms = &self.graph.problem.rules.level.platforms;
        let (every, count) = match approach.ridden {
            Some(index) => (platforms[usize::from(index)].track.round_trip(), MOST_TRIPS),
            None => {
                let every = every.max(period / MOST_DELAYS);
                (every, (period / every).ceil() as u32)
            }
        };
        (1..=count).map(move |count| (f64::from(count) * every).round().min(1e6) as u32)
    }

    /// How long it takes for the machines of `exposures` to have done all that they do.
    fn period_of(exposures: &[Exposure]) -> f64 {
        let periods = exposures
            .iter()
            .map(|mover| mover.machine.period().unwrap_or(0.0));
        periods.fold(LOOK_AHEAD.into(), f64::max)
    }

    fn is_clear(&mut self, approach: &mut Approach<'a>, delay: u32) -> bool {
        let exposures = approach.exposures.take().unwrap_or_else(|| {
            let mut steps = Vec::new();
            self.replay(approach, 0, &mut steps);
            self.exposures(&steps, approach.ridden)
        });
        let is_clear = self.first_meeting(&exposures, delay).is_none();
        approach.exposures = Some(exposures);
        is_clear
    }

    /// Looks for a time at which the rollout is clear: to its end, or else until the tick `until`.
    fn pass(
        &mut self,
        approach: &mut Approach<'a>,
        rollout: &Rollout,
        exposures: &[Exposure<'a>],
        until: u32,
    ) -> bool {
        let mut will_do = None;
        for delay in self.delays(approach, Self::period_of(exposures), 3.0) {
            let met = self
                .first_meeting(exposures, delay)
                .map(|exposure| exposure.step.clock);
            let is_better = met.is_none_or(|met| met >= until && will_do.is_none());
            if is_better && self.is_clear(approach, delay) {
                will_do = Some(delay);
                if met.is_none() {
                    break;
                }
            }
            if !self.can_afford_more() {
                break;
            }
        }
        will_do.is_some_and(|delay| {
            self.play_later(approach, rollout, delay)
                .is_some_and(|platform| !platform.stops.is_empty())
        })
    }

    /// Looks for a time at which a machine meets the rollout, in case it kills.
    fn meet(&mut self, approach: &mut Approach<'a>, rollout: &Rollout, exposures: &[Exposure<'a>]) {
        let delays = self.delays(approach, Self::period_of(exposures), 3.0);
        let meetings: Vec<_> = delays
            .filter(|delay| self.first_meeting(exposures, *delay).is_some())
            .collect();
        for delay in meetings.first().into_iter().chain(meetings.last()) {
            self.play_later(approach, rollout, *delay);
        }
    }

    /// Lands on each platform that the rollout could, at the first time that has not been done yet.
    /// Returns false if the way to the rollout was not clear for one.
    fn board(
        &mut self,
        approach: &mut Approach<'a>,
        rollout: &Rollout,
        exposures: &[Exposure<'a>],
    ) -> bool {
        let (level, mut all_went_well) = (self.graph.problem.rules.level, true);
        let area = Bounds::of(
            exposures
                .iter()
                .flat_map(|exposure| [exposure.step.from, exposure.step.to]),
        );
        level
            .platforms
            .each_near(&area.padded(0.05), |index, platform| {
                let tops = Bounds {
                    max: platform.range().max,
                    ..Bounds::of(platform.track.stops.iter().copied())
                };
                let may_land = |exposure: &&Exposure| {
                    std::ptr::addr_eq(platform, exposure.machine)
                        && exposure.step.from.y >= tops.min.y - 0.01
                        && exposure.step.to.y <= tops.max.y + 0.01
                        && exposure.step.to.y <= exposure.step.from.y + platform.track.pace
                };
                self.work += exposures.len() as u64;
                let steps: Vec<_> = exposures
                    .iter()
                    .filter(may_land)
                    .map(|exposure| exposure.step)
                    .collect();
                if !steps.is_empty() && self.can_afford_more() {
                    all_went_well &= self.board_one(
                        approach,
                        rollout,
                        exposures,
                        (index as u16, platform),
                        &steps,
                    );
                }
            });
        all_went_well
    }

    fn board_one(
        &mut self,
        approach: &mut Approach<'a>,
        rollout: &Rollout,
        exposures: &[Exposure<'a>],
        (index, platform): (u16, &Platform),
        steps: &[Step],
    ) -> bool {
        let is_racing = matches!(self.frontier.order, Order::Racing { .. });
        let (boardings, salt) = (&self.graph.boardings, self.frontier.salt);
        let key_at = |step: Step| {
            let clock = step.clock.saturating_add(1);
            let offset = (step.to.x - platform.top_at(clock.into()).x)
                .clamp(-platform.width / 2.0, platform.width / 2.0);
            let key = boarding_key(index, platform, clock, offset, salt);
            let is_wanted = boardings.get(&key).is_none_or(|best| {
                best.failures < MOST_FAILURES
                    && best
                        .earliest
                        .is_none_or(|earliest| is_racing && clock + 30 < earliest)
            });
            is_wanted.then_some(key)
        };
        let every = (platform.width.min(2.0) / 3.0 / platform.track.pace).clamp(1.0, 8.0);
        let (inset, mut was_clear) = ((platform.width / 6.0).min(0.3), true);
        for delay in self.delays(approach, platform.track.round_trip(), every) {
            self.work += 2 * LOOK_WORK;
            if [steps[0], steps[steps.len() - 1]]
                .iter()
                .all(|step| key_at(step.later(delay)).is_none())
            {
                continue;
            }
            self.work += LOOK_WORK * steps.len() as u64;
            let lands = steps
                .iter()
                .find(|step| platform.catches(step.later(delay), inset).is_some());
            let Some((lands, key)) =
                lands.and_then(|step| Some((step.clock, key_at(step.later(delay))?)))
            else {
                continue;
            };
            let before = exposures.partition_point(|exposure| exposure.step.clock + 3 < lands);
            if self.first_meeting(&exposures[..before], delay).is_some() {
                continue;
            }
            if !self.is_clear(approach, delay) {
                was_clear = false;
                continue;
            }
            let has_landed = self
                .play_later(approach, rollout, delay)
                .is_some_and(|platform| !platform.rides.is_empty());
            if !has_landed {
                self.report.boardings.push((
                    key,
                    Boarding {
                        earliest: None,
                        failures: 1,
                    },
                ));
            }
            return has_landed;
        }
        was_clear
    }

    /// Keeps the rollout that comes of waiting `delay` ticks. `None` if the body dies before it.
    fn play_later(
        &mut self,
        approach: &Approach,
        rollout: &Rollout,
        delay: u32,
    ) -> Option<&Rollout> {
        let graph = self.graph;
        if !self.replay(approach, delay, &mut Vec::new()) {
            self.report.has_died |= self.state.is_dead();
            return None;
        }
        let from = Packed::of(&self.state);
        let mut later = self.play(&graph.problem.rules, rollout.origin, &from, rollout.buttons);
        later.wait = Some(Wait {
            at: approach.rest,
            ticks: delay,
        });
        self.keep_rollout(later);
        self.report.rollouts.last()
    }
}
