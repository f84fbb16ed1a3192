//! Choosing a time to pass a machine, or to land on one.
//!
//! Classes know nothing of the clock. Instead, a rollout that comes where a machine goes is tested
//! against the machine's timetable at every delay, which is cheap. If one would lead somewhere new,
//! the body waits that long where it last stood still, and the way from there is played again.

use super::approach::{Approach, Exposure};
use super::boarding::{Boarding, boarding_key};
use super::expand::Expander;
use super::frontier::Order;
use super::node::Wait;
use super::packed::Packed;
use super::problem::LOOK_AHEAD;
use super::rollout::Rollout;
use crate::geometry::Bounds;
use crate::level::machines::{Machine, Platform, Step};
use crate::level::solids::ActiveMachines;

/// The most delays that one rollout is tested at.
const MOST_DELAYS: f64 = 400.0;
/// To pass or to meet a machine, they are at least this many ticks apart.
const DELAY_STEP: f64 = 3.0;
/// The most round trips that a body waits on a platform.
const MOST_TRIPS: u32 = 32;
/// The work of one look at a timetable.
const LOOK_WORK: u64 = 5;

impl<'a> Expander<'a> {
    /// Retries `rollout` after a wait: to get past a machine that stopped it, to land on a
    /// platform, or, in a search for a way out of a trap, to be killed.
    pub fn try_other_times(&mut self, rollout: &Rollout) {
        let graph = self.graph;
        let origin = graph.node(rollout.origin);
        let ridden = origin.slack.ridden;
        let mut exposures = self.exposures(&rollout.timed_steps, ridden);
        if exposures.is_empty() || !self.can_afford_more() {
            return;
        }
        // Where a machine has got in the way, see where the rollout would have gone without it.
        // A delay is of use if it keeps the body clear until the first waypoint past that meeting.
        let mut wanted_until = None;
        if let Some(met) = self
            .first_meeting(&exposures, 0)
            .map(|exposure| exposure.step.clock)
        {
            let rules = graph
                .problem
                .rules
                .with_clockwork(ActiveMachines::Only(ridden));
            let free = self.play(&rules, rollout.origin, &origin.state, rollout.buttons);
            exposures = self.exposures(&free.timed_steps, ridden);
            wanted_until = free
                .waypoints
                .iter()
                .map(|waypoint| waypoint.state.core.clock)
                .find(|at| *at > met);
        }

        for mut approach in self.approaches(rollout.origin) {
            if let Some(until) = wanted_until
                && self.try_to_pass(&mut approach, rollout, &exposures, until)
            {
                wanted_until = None;
            }
            let has_boarded = self.try_to_board_all(&mut approach, rollout, &exposures);
            if self.frontier.wants_death {
                self.try_to_die(&mut approach, rollout, &exposures);
            }
            if has_boarded && wanted_until.is_none() {
                break;
            }
        }
    }

    /// Pairs each of `steps` with each machine whose range it is in, other than the `ridden`
    /// platform.
    fn exposures(&mut self, steps: &[Step], ridden: Option<u16>) -> Vec<Exposure<'a>> {
        let problem = self.graph.problem;
        let mut all = Vec::new();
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

    /// The first of `exposures` at which body and machine would touch, were it `delay` ticks later.
    fn first_meeting(&mut self, exposures: &[Exposure<'a>], delay: u32) -> Option<Exposure<'a>> {
        let radii = self.graph.problem.hurt_radii;
        for exposure in exposures {
            self.work += LOOK_WORK;
            if exposure.machine.meets(exposure.step.later(delay), radii) {
                return Some(*exposure);
            }
        }
        None
    }

    /// The delays worth trying against a machine with that `period`, about `every` ticks apart. A
    /// body that rides a platform on the way can only wait for whole round trips of it.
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

    /// The longest period among the machines of `exposures`, and at least [`LOOK_AHEAD`] ticks.
    fn period_of(exposures: &[Exposure]) -> f64 {
        let periods = exposures
            .iter()
            .map(|exposure| exposure.machine.period().unwrap_or(0.0));
        periods.fold(LOOK_AHEAD.into(), f64::max)
    }

    /// Checks that no machine touches the body on `approach`, were it `delay` ticks later. The
    /// first check replays the approach, and caches its exposures.
    fn check_approach(&mut self, approach: &mut Approach<'a>, delay: u32) -> bool {
        let exposures = approach.exposures.take().unwrap_or_else(|| {
            let mut steps = Vec::new();
            self.replay(approach, 0, &mut steps);
            self.exposures(&steps, approach.ridden)
        });
        let is_clear = self.first_meeting(&exposures, delay).is_none();
        approach.exposures = Some(exposures);
        is_clear
    }

    /// Replays the rollout at the first delay that keeps it clear of machines to its end, or
    /// failing that until the clock is at `until`. Says whether that led anywhere new.
    fn try_to_pass(
        &mut self,
        approach: &mut Approach<'a>,
        rollout: &Rollout,
        exposures: &[Exposure<'a>],
        until: u32,
    ) -> bool {
        let mut best_delay = None;
        for delay in self.delays(approach, Self::period_of(exposures), DELAY_STEP) {
            let met = self
                .first_meeting(exposures, delay)
                .map(|exposure| exposure.step.clock);
            let is_better = met.is_none_or(|met| met >= until && best_delay.is_none());
            if is_better && self.check_approach(approach, delay) {
                best_delay = Some(delay);
                if met.is_none() {
                    break;
                }
            }
            if !self.can_afford_more() {
                break;
            }
        }
        let Some(delay) = best_delay else {
            return false;
        };
        let later = self.play_later(approach, rollout, delay);
        later.is_some_and(|later| !later.waypoints.is_empty())
    }

    /// Replays the rollout at the first and the last delay at which a machine touches it, in case
    /// that kills.
    fn try_to_die(
        &mut self,
        approach: &mut Approach<'a>,
        rollout: &Rollout,
        exposures: &[Exposure<'a>],
    ) {
        let delays = self.delays(approach, Self::period_of(exposures), DELAY_STEP);
        let meetings: Vec<_> = delays
            .filter(|delay| self.first_meeting(exposures, *delay).is_some())
            .collect();
        for delay in meetings.first().into_iter().chain(meetings.last()) {
            self.play_later(approach, rollout, *delay);
        }
    }

    /// Tries to land on each platform whose range the rollout comes down through. Returns false if
    /// one of them may be worth trying from another approach.
    fn try_to_board_all(
        &mut self,
        approach: &mut Approach<'a>,
        rollout: &Rollout,
        exposures: &[Exposure<'a>],
    ) -> bool {
        let level = self.graph.problem.rules.level;
        let mut all_went_well = true;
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
                        && exposure.step.to.y
                            <= exposure.step.from.y + platform.track.tiles_per_tick
                };
                self.work += exposures.len() as u64;
                let steps: Vec<_> = exposures
                    .iter()
                    .filter(may_land)
                    .map(|exposure| exposure.step)
                    .collect();
                if !steps.is_empty() && self.can_afford_more() {
                    all_went_well &= self.try_to_board(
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

    /// Replays the rollout at the first delay at which the platform catches one of `steps`, in a
    /// boarding that is still wanted. Returns false if the landing failed, or the approach was in a
    /// machine's way.
    fn try_to_board(
        &mut self,
        approach: &mut Approach<'a>,
        rollout: &Rollout,
        exposures: &[Exposure<'a>],
        (index, platform): (u16, &Platform),
        steps: &[Step],
    ) -> bool {
        let is_racing = matches!(self.frontier.order, Order::EarliestFirst { .. });
        let boardings = &self.graph.boardings;
        let salt = self.frontier.salt;
        let wanted_key = |step: Step| {
            let clock = step.clock.saturating_add(1);
            let offset = (step.to.x - platform.top_at(clock.into()).x)
                .clamp(-platform.width / 2.0, platform.width / 2.0);
            let key = boarding_key(index, platform, clock, offset, salt);
            let is_wanted = boardings
                .get(&key)
                .is_none_or(|known| known.is_wanted_at(clock, is_racing));
            is_wanted.then_some(key)
        };
        // The ticks that it takes to move a third of its width, so that no chance is stepped over.
        let every = (platform.width.min(2.0) / 3.0 / platform.track.tiles_per_tick).clamp(1.0, 8.0);
        // Aim this many tiles inside its ends.
        let inset = (platform.width / 6.0).min(0.3);
        let mut was_clear = true;
        for delay in self.delays(approach, platform.track.round_trip(), every) {
            self.work += 2 * LOOK_WORK;
            if [steps[0], steps[steps.len() - 1]]
                .iter()
                .all(|step| wanted_key(step.later(delay)).is_none())
            {
                continue;
            }
            self.work += LOOK_WORK * steps.len() as u64;
            let Some(landing) = steps
                .iter()
                .find(|step| platform.catches(step.later(delay), inset).is_some())
            else {
                continue;
            };
            let Some(key) = wanted_key(landing.later(delay)) else {
                continue;
            };
            // Nothing may touch the body on its way down, until the last few ticks.
            let before =
                exposures.partition_point(|exposure| exposure.step.clock + 3 < landing.clock);
            if self.first_meeting(&exposures[..before], delay).is_some() {
                continue;
            }
            if !self.check_approach(approach, delay) {
                was_clear = false;
                continue;
            }
            let has_landed = self
                .play_later(approach, rollout, delay)
                .is_some_and(|later| !later.rides.is_empty());
            if !has_landed {
                self.expansion.boardings.push((key, Boarding::FAILED));
            }
            return has_landed;
        }
        was_clear
    }

    /// Plays the rollout again after a wait of `delay` ticks, and keeps the result. `None` if the
    /// body does not get through the approach.
    fn play_later(
        &mut self,
        approach: &Approach,
        rollout: &Rollout,
        delay: u32,
    ) -> Option<&Rollout> {
        let graph = self.graph;
        if !self.replay(approach, delay, &mut Vec::new()) {
            self.expansion.has_died |= self.state.is_dead();
            return None;
        }
        let from = Packed::of(&self.state);
        let mut later = self.play(&graph.problem.rules, rollout.origin, &from, rollout.buttons);
        later.wait = Some(Wait {
            at: approach.rest,
            ticks: delay,
        });
        self.keep_rollout(later);
        self.expansion.rollouts.last()
    }
}
