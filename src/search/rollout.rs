//! Holding one set of buttons for as long as it leads to states that are new.

use super::budget::step;

use super::class::{Resolution, THROW_MARGIN};
use super::closed::{Arrival, Tier, WaitSlack, riding};
use super::expand::Expander;
use super::graph::{NodeId, Wait};
use super::heuristic::Visit;
use super::packed::Packed;
use super::timing::ride_key;
use crate::geometry::Point;
use crate::level::machines::Step;
use crate::sim::state::{Phase, Player, Stars};
use crate::sim::{Buttons, Event, Events, Simulation};

/// A rollout is cut off after this many ticks. Its last state carries it on.
const LONGEST_LINE: u32 = 1200;
/// A glide that is this many tiles higher than another is worth following too.
const GLIDE_MARGIN: f64 = 0.04;
/// The work of rounding a state to its class and looking that up.
const CLASS_WORK: u64 = 16;

pub struct Rollout {
    pub origin: NodeId,
    pub wait: Option<Wait>,
    pub buttons: Buttons,
    pub stops: Vec<Waypoint>,
    /// Where it went that the frontier has not been.
    pub visits: Vec<(Point, Visit)>,
    pub has_died: bool,
    /// Where its plain arc was the best yet.
    pub arcs: Vec<Arrival>,
    /// Its ticks that went by the clock.
    pub timed_steps: Vec<Step>,
    /// The keys of the stretches of platforms that it rode, and when.
    pub rides: Vec<(u64, u32)>,
}

/// A state along a rollout that is worth a node.
pub struct Waypoint {
    pub state: Packed,
    /// Since the stop before.
    pub ticks: u32,
    pub jump_ticks: u32,
    pub is_timed: bool,
    pub slack: WaitSlack,
    pub went_on_with: Option<Buttons>,
    pub ending: Ending,
    /// The finest tier that it was judged at.
    pub finest: usize,
}

pub enum Ending {
    Choice,
    /// The last moment to jump from a ledge, which no neighbour can stand in for.
    LastChance,
    /// The end of a stretch of given inputs, which is kept whether or not it is new.
    Given,
    /// It has reached the goal, a new checkpoint, or new stars and so holds these.
    News(Option<Box<Stars>>),
}

impl Ending {
    /// Last chances have classes of their own within a frontier's, and so have arcs.
    pub fn salted(&self, frontier: u64) -> u64 {
        frontier << 8 | u64::from(matches!(self, Self::LastChance))
    }
}

/// A rollout being played.
struct Roller<'s, 'a> {
    expander: &'s mut Expander<'a>,
    rollout: Rollout,
    /// The last state that was packed, and what has happened since.
    last: Packed,
    ticks: u32,
    jump_ticks: u32,
    is_timed: bool,
    /// Whether the latest tick went by the clock.
    is_exposed: bool,
    holds_jump: bool,
    slack: WaitSlack,
    tier: usize,
}

impl<'a> Expander<'a> {
    fn set_out(&mut self, origin: NodeId, from: &Packed, buttons: Buttons) -> Roller<'_, 'a> {
        from.unpack_into(&mut self.state);
        self.state.stars = self.frontier.known;
        let node = self.graph.node(origin);
        Roller {
            rollout: Rollout {
                origin,
                wait: None,
                buttons,
                stops: Vec::new(),
                visits: Vec::new(),
                has_died: false,
                arcs: Vec::new(),
                timed_steps: Vec::new(),
                rides: Vec::new(),
            },
            last: from.clone(),
            ticks: 0,
            jump_ticks: 0,
            is_timed: false,
            is_exposed: false,
            holds_jump: buttons.holds(Buttons::JUMP),
            slack: node.slack,

            tier: self.tier,
            expander: self,
        }
    }

    /// `from` is the state of `origin`, or what that becomes at a later time.
    pub fn play(
        &mut self,
        rules: &Simulation,
        origin: NodeId,
        from: &Packed,
        buttons: Buttons,
    ) -> Rollout {
        let mut run = self.set_out(origin, from, buttons);
        run.play(rules);
        run.rollout
    }

    /// Holds exactly `buttons`, for `ticks` or until there is news.
    pub fn play_given(&mut self, origin: NodeId, buttons: Buttons, ticks: u32) -> Rollout {
        let (graph, rules) = (self.graph, self.graph.problem.rules);
        let mut run = self.set_out(origin, &graph.node(origin).state, buttons);
        if (0..ticks).all(|_| run.tick(&rules).is_some()) {
            run.keep(Ending::Given, 0);
        }
        run.rollout
    }
}

impl Roller<'_, '_> {
    fn play(&mut self, rules: &Simulation) {
        let (player, every) = (
            *self.last.player(),
            self.expander.graph.tiers[self.tier].resolution.ticks,
        );
        let profile = rules.jump_of(self.last.core.pen);
        let coyote = rules.ticks(profile.assist.coyote);
        let lets_go = player.must_let_go(profile) && !self.holds_jump;
        // A class keeps the first arc to cross it, which may not be the one that goes furthest. So
        // the plain arc from a take-off is followed regardless, until it proves no better than another.
        let mut is_plain = player.is_supported();
        let (mut class, mut brink) = (self.class(), self.expander.state.clone());

        for tick in 1..=LONGEST_LINE {
            let (was_grounded, before) = (self.expander.state.is_grounded(), self.counts());
            if was_grounded {
                brink.clone_from(&self.expander.state);
            }
            let Player {
                velocity,
                wall: wall_before,
                ..
            } = self.expander.state.core.player;
            let Some(events) = self.tick(rules) else {
                return;
            };
            if events.contains(Event::Spring) {
                let throw = match self.expander.state.core.player.phase {
                    Phase::Rising(rise) => rise.boost,
                    Phase::Launched(speed) => speed,
                    _ => 0.0,
                };
                is_plain = self.is_best_arc(0.5, throw / THROW_MARGIN);
            } else if events.contains(Event::Jump) {
                is_plain = true;
            } else if is_plain && tick % every == 0 {
                is_plain = self.is_best_glide(velocity.y);
            }
            let player = &self.expander.state.core.player;
            self.holds_jump &= player.heeds_held_jump();
            let meets_wall = player.wall.is_some() && wall_before.is_none();
            let off_ledge = player
                .coyote
                .filter(|_| matches!(player.phase, Phase::Falling(_)));

            if was_grounded && off_ledge.is_some() && before.0 > 0 {
                let after = self.counts();
                std::mem::swap(&mut self.expander.state, &mut brink);
                (self.ticks, self.jump_ticks) = before;
                if self.offer(Ending::LastChance) {
                    self.ticks = after.0 - before.0;
                    self.jump_ticks = after.1 - before.1;
                    self.is_timed = self.is_exposed;
                } else {
                    (self.ticks, self.jump_ticks) = after;
                }
                std::mem::swap(&mut self.expander.state, &mut brink);
            }
            if events.contains(Event::Land) || events.contains(Event::Rope) {
                self.offer(Ending::Choice);
                return self.end();
            }
            if off_ledge.is_some_and(|age| age + 1 == coyote) {
                self.offer(Ending::LastChance);
            } else if (tick % every == 0
                || meets_wall
                || events.contains(Event::Spring)
                || (lets_go && tick == 1))
                && !self.goes_on(&mut class, is_plain)
            {
                return self.end();
            }
        }
        self.offer(Ending::Choice);
        self.end();
    }

    /// Whether no plain arc with these buttons has had this class with as much `merit`.
    fn is_best_arc(&mut self, fineness: f64, merit: f64) -> bool {
        let (graph, core) = (self.expander.graph, &self.expander.state.core);
        let Resolution { cell, ticks } = graph.tiers[self.tier].resolution;
        let salt = self.expander.frontier.salt << 8 | 128 | u64::from(self.held().bits());
        let tier = Tier::new(cell * fineness, ticks, false);
        let arc = Arrival::of(&graph.problem.rules, tier, core, self.slack, salt).ranked(merit);
        self.expander.work += CLASS_WORK;
        let is_best = graph.closed.admits(arc);
        self.rollout.arcs.extend(is_best.then_some(arc));
        is_best
    }

    /// Steady falls are parallel lines, of which the highest goes furthest. Any other arc passes.
    fn is_best_glide(&mut self, fall_before: f64) -> bool {
        let Player {
            feet,
            velocity,
            phase,
            ..
        } = self.expander.state.core.player;
        let is_steady =
            matches!(phase, Phase::Falling(_)) && (velocity.y - fall_before).abs() < 1e-6;
        let along = if velocity.x.abs() > 1.0 {
            feet.x.round() - feet.x
        } else {
            0.0
        };
        let height = feet.y + along * velocity.y / velocity.x.abs().max(1.0).copysign(velocity.x);
        !is_steady || self.is_best_arc(1.0, height / GLIDE_MARGIN)
    }

    fn counts(&self) -> (u32, u32) {
        (self.ticks, self.jump_ticks)
    }

    /// Offers the state if it has left `class`, and says whether the rollout is worth holding on to.
    fn goes_on(&mut self, class: &mut u64, is_plain: bool) -> bool {
        let (problem, tiers) = (self.expander.graph.problem, self.expander.graph.tiers);
        let core = &self.expander.state.core;
        let waits = riding(&problem.rules, core).is_some()
            || (self.is_exposed && tiers[self.tier].is_timed);
        let is_stuck = !waits && core.is_at_rest(problem.rules.level);
        let is_flying = !core.player.is_supported();
        let before = std::mem::replace(class, self.class());
        let is_alive = before == *class || self.offer(Ending::Choice) || (is_plain && is_flying);
        is_alive && !is_stuck && self.expander.can_afford_more()
    }

    fn class(&mut self) -> u64 {
        let (graph, core) = (self.expander.graph, &self.expander.state.core);
        self.expander.work += CLASS_WORK / 2;
        Arrival::of(
            &graph.problem.rules,
            graph.tiers[self.tier],
            core,
            self.slack,
            0,
        )
        .key
    }

    /// A stop where the rollout ends has yet to try going on.
    fn end(&mut self) {
        if let Some(last) = self.rollout.stops.last_mut().filter(|_| self.ticks == 0) {
            last.went_on_with = None;
        }
    }

    fn held(&self) -> Buttons {
        if self.holds_jump {
            self.rollout.buttons
        } else {
            self.rollout.buttons.without(Buttons::JUMP)
        }
    }

    /// Plays a tick, and gives its events unless they end the rollout.
    #[inline]
    fn tick(&mut self, rules: &Simulation) -> Option<Events> {
        let (held, frontier) = (self.held(), self.expander.frontier);
        let Expander { state, work, .. } = &mut *self.expander;
        let (clock, from) = (state.core.clock, state.feet());
        let (events, meter) = step(rules, state, held, work);
        self.ticks += 1;
        self.jump_ticks += u32::from(self.holds_jump);
        self.is_exposed = meter.is_timed();
        if self.is_exposed {
            self.is_timed = true;
            self.slack.pass_timed_tick(rules, &state.core);
            self.rollout.timed_steps.push(Step {
                clock,
                chase: state.core.chase,
                from,
                to: state.feet(),
            });
            let ride = ride_key(rules, &state.core, frontier.salt);
            if let Some(key) =
                ride.filter(|key| self.rollout.rides.last().is_none_or(|last| last.0 != *key))
            {
                self.rollout.rides.push((key, clock));
            }
        }
        let visit = Visit::of(&state.core.player);
        if *frontier.visits.at(state.feet()) < visit && !state.is_dead() {
            self.rollout.visits.push((state.feet(), visit));
        }
        let is_out = frontier.is_out_of_bounds(state.feet(), state.core.clock);
        (!is_out && (events.is_empty() || self.heed(events))).then_some(events)
    }

    /// Notes what `events` bring, and says whether the rollout goes on.
    fn heed(&mut self, events: Events) -> bool {
        let (graph, frontier, state) = (
            self.expander.graph,
            self.expander.frontier,
            &self.expander.state,
        );
        let stars = events.contains(Event::Star).then(|| Box::new(state.stars));
        let is_news = stars.is_some()
            || (events.contains(Event::Checkpoint) && graph.is_new_home(&state.core))
            || (state.is_finished() && frontier.wants_goal);
        let is_over = !state.core.is_alive();
        self.rollout.has_died = state.is_dead();
        if is_news {
            self.keep(Ending::News(stars), 0);
            self.end();
        } else if let Some(last) = self
            .rollout
            .stops
            .last_mut()
            .filter(|_| is_over && self.is_timed)
        {
            // Tried again from there, it may find a better time.
            last.went_on_with = None;
        }
        !is_news && !is_over
    }

    /// Keeps the state if it is worth a node.
    fn offer(&mut self, ending: Ending) -> bool {
        let (graph, frontier, core) = (
            self.expander.graph,
            self.expander.frontier,
            &self.expander.state.core,
        );
        let finest = if frontier.is_in_focus(core.player.feet) {
            self.tier
        } else {
            0
        };
        let salt = ending.salted(frontier.salt);
        let is_new = graph
            .novelty(core, self.slack_here(), salt, finest)
            .is_some();
        self.expander.work += CLASS_WORK;
        if is_new {
            self.keep(ending, finest);
        }
        is_new
    }

    fn slack_here(&self) -> WaitSlack {
        let (rules, core) = (
            &self.expander.graph.problem.rules,
            &self.expander.state.core,
        );
        match core.is_at_rest(rules.level) {
            true => self.slack.at_rest(rules, core, self.is_exposed),
            false => self.slack,
        }
    }

    fn keep(&mut self, ending: Ending, finest: usize) {
        self.slack = self.slack_here();
        self.last = self.last.next(&self.expander.state);
        let went_on_with =
            matches!(ending, Ending::Choice | Ending::LastChance).then(|| self.held());
        self.rollout.stops.push(Waypoint {
            state: self.last.clone(),
            ticks: std::mem::take(&mut self.ticks),
            jump_ticks: std::mem::take(&mut self.jump_ticks),
            is_timed: std::mem::take(&mut self.is_timed),
            slack: self.slack,

            went_on_with,
            ending,
            finest,
        });
    }
}
