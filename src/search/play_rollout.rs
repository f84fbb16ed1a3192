//! Playing a rollout: holding one set of buttons for as long as it leads to states that are new.

use std::ops::ControlFlow;

use super::boarding::ride_key;
use super::budget::step;
use super::class::{Resolution, THROW_MARGIN};
use super::closed::{Arrival, Tier, WaitSlack, riding};
use super::expand::Expander;
use super::graph::Graph;
use super::heuristic::Visit;
use super::node::NodeId;
use super::packed::Packed;
use super::rollout::{Rollout, Waypoint, WaypointKind};
use crate::level::machines::Step;
use crate::sim::state::{Phase, Player};
use crate::sim::{Buttons, Event, Events, Simulation, State};

/// A rollout is cut off after this many ticks. Its last state carries it on.
const LONGEST_ROLLOUT: u32 = 1200;
/// A glide that is this many tiles higher than the best of its class is followed too.
const GLIDE_MARGIN: f64 = 0.04;
/// The work of rounding a state to its class and looking that up.
const CLASS_WORK: u64 = 16;
/// Sets the classes of plain arcs apart from those of nodes. The buttons go in the bits below it.
const ARC_SALT: u64 = 128;

/// A rollout being played.
struct RolloutBuilder<'s, 'a> {
    expander: &'s mut Expander<'a>,
    rollout: Rollout,
    /// The state at the last waypoint. The next three fields count from there.
    last: Packed,
    ticks: u32,
    jump_ticks: u32,
    is_timed: bool,
    /// Whether the latest tick was within the range of a machine.
    is_exposed: bool,
    holds_jump: bool,
    slack: WaitSlack,
    tier: usize,
}

impl<'a> Expander<'a> {
    fn begin_rollout(
        &mut self,
        origin: NodeId,
        from: &Packed,
        buttons: Buttons,
    ) -> RolloutBuilder<'_, 'a> {
        from.unpack_into(&mut self.state);
        self.state.stars = self.frontier.known_stars;
        let node = self.graph.node(origin);
        RolloutBuilder {
            rollout: Rollout {
                origin,
                wait: None,
                buttons,
                waypoints: Vec::new(),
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

    /// Plays a rollout of `buttons`. `from` is the state of `origin`, or that state after a wait.
    pub fn play(
        &mut self,
        rules: &Simulation,
        origin: NodeId,
        from: &Packed,
        buttons: Buttons,
    ) -> Rollout {
        let mut run = self.begin_rollout(origin, from, buttons);
        run.play(rules);
        run.rollout
    }

    /// Holds exactly `buttons` for `ticks`, or until a death or a discovery.
    pub fn play_given(&mut self, origin: NodeId, buttons: Buttons, ticks: u32) -> Rollout {
        let graph = self.graph;
        let mut run = self.begin_rollout(origin, &graph.node(origin).state, buttons);
        for _ in 0..ticks {
            if run.tick(&graph.problem.rules).is_none() {
                return run.rollout;
            }
        }
        run.add_waypoint(WaypointKind::Given, 0);
        run.rollout
    }
}

impl RolloutBuilder<'_, '_> {
    fn play(&mut self, rules: &Simulation) {
        let player = *self.last.player();
        let choice_ticks = self.expander.graph.tiers[self.tier].resolution.ticks;
        let profile = rules.jump_of(self.last.core.pen);
        let coyote = rules.ticks(profile.assist.coyote);
        // Letting go of jump frees it for a new press, so there is a choice after the first tick.
        let lets_go = player.must_let_go(profile) && !self.holds_jump;
        // The first flight to cross a class closes it, but may not be the one that goes furthest.
        // So a plain arc, with no change of buttons since the take-off, is followed through closed
        // classes too, until it proves no better than another plain arc.
        let mut is_plain = player.is_supported();
        let mut class = self.class();
        let mut last_grounded = self.expander.state.clone();

        for tick in 1..=LONGEST_ROLLOUT {
            let was_grounded = self.expander.state.is_grounded();
            let ticks_before = self.ticks;
            let jump_ticks_before = self.jump_ticks;
            if was_grounded {
                last_grounded.clone_from(&self.expander.state);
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
                is_plain = self.record_arc_if_best(0.5, throw / THROW_MARGIN);
            } else if events.contains(Event::Jump) {
                is_plain = true;
            } else if is_plain && tick % choice_ticks == 0 {
                is_plain = self.record_glide_if_best(velocity.y);
            }
            let player = &self.expander.state.core.player;
            self.holds_jump &= player.heeds_held_jump();
            let meets_wall = player.wall.is_some() && wall_before.is_none();
            let coyote_age = player
                .coyote
                .filter(|_| matches!(player.phase, Phase::Falling(_)));

            if was_grounded && coyote_age.is_some() && ticks_before > 0 {
                self.offer_ledge(&mut last_grounded, ticks_before, jump_ticks_before);
            }
            if events.contains(Event::Land) || events.contains(Event::Rope) {
                self.offer(WaypointKind::Choice);
                return self.end();
            }
            let is_choice_due = tick % choice_ticks == 0
                || meets_wall
                || events.contains(Event::Spring)
                || (lets_go && tick == 1);
            if coyote_age.is_some_and(|age| age + 1 == coyote) {
                self.offer(WaypointKind::LastChance);
            } else if is_choice_due && self.offer_choice(&mut class, is_plain).is_break() {
                return self.end();
            }
        }
        self.offer(WaypointKind::Choice);
        self.end();
    }

    /// The body has just run off a ledge. Offers `on_ledge`, its state a tick ago, when the counts
    /// of ticks since the last waypoint were those given.
    fn offer_ledge(&mut self, on_ledge: &mut State, ticks: u32, jump_ticks: u32) {
        let ticks_now = std::mem::replace(&mut self.ticks, ticks);
        let jump_ticks_now = std::mem::replace(&mut self.jump_ticks, jump_ticks);
        std::mem::swap(&mut self.expander.state, on_ledge);
        if self.offer(WaypointKind::LastChance) {
            self.ticks = ticks_now - ticks;
            self.jump_ticks = jump_ticks_now - jump_ticks;
            self.is_timed = self.is_exposed;
        } else {
            self.ticks = ticks_now;
            self.jump_ticks = jump_ticks_now;
        }
        std::mem::swap(&mut self.expander.state, on_ledge);
    }

    /// Records the plain arc if it has more `merit` than any other with these buttons in this
    /// class, and says whether it has. `cell_scale` scales the tier's cells for the comparison.
    fn record_arc_if_best(&mut self, cell_scale: f64, merit: f64) -> bool {
        let graph = self.expander.graph;
        let core = &self.expander.state.core;
        let Resolution { cell, ticks } = graph.tiers[self.tier].resolution;
        let salt = self.expander.frontier.salt << 8 | ARC_SALT | u64::from(self.held().bits());
        let tier = Tier::new(cell * cell_scale, ticks, false);
        let arc = Arrival::of(&graph.problem.rules, tier, core, self.slack, salt).ranked(merit);
        self.expander.work += CLASS_WORK;
        let is_best = graph.closed.is_improved_by(arc);
        if is_best {
            self.rollout.arcs.push(arc);
        }
        is_best
    }

    /// The same for a fall at a steady speed. Such falls are parallel lines, so the highest goes
    /// furthest. Any other flight gives `true`.
    fn record_glide_if_best(&mut self, fall_before: f64) -> bool {
        let Player {
            feet,
            velocity,
            phase,
            ..
        } = self.expander.state.core.player;
        let is_steady =
            matches!(phase, Phase::Falling(_)) && (velocity.y - fall_before).abs() < 1e-6;
        // Compare heights where the lines cross the nearest whole x.
        let along = if velocity.x.abs() > 1.0 {
            feet.x.round() - feet.x
        } else {
            0.0
        };
        let height = feet.y + along * velocity.y / velocity.x.abs().max(1.0).copysign(velocity.x);
        !is_steady || self.record_arc_if_best(1.0, height / GLIDE_MARGIN)
    }

    /// Offers the state if it has left `class`, which it updates. The rollout breaks off if the new
    /// class is closed (unless it is on a plain arc), if nothing more will happen, or at the
    /// budget.
    fn offer_choice(&mut self, class: &mut u64, is_plain: bool) -> ControlFlow<()> {
        let Graph { problem, tiers, .. } = self.expander.graph;
        let core = &self.expander.state.core;
        let waiting_matters = riding(&problem.rules, core).is_some()
            || (self.is_exposed && tiers[self.tier].is_timed);
        let is_stuck = !waiting_matters && core.is_at_rest(problem.rules.level);
        let is_flying = !core.player.is_supported();
        let before = std::mem::replace(class, self.class());
        let is_promising =
            before == *class || self.offer(WaypointKind::Choice) || (is_plain && is_flying);
        if is_promising && !is_stuck && self.expander.can_afford_more() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    fn class(&mut self) -> u64 {
        let graph = self.expander.graph;
        let core = &self.expander.state.core;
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

    /// If the rollout ends on a waypoint, these buttons are still to be tried from there.
    fn end(&mut self) {
        if self.ticks == 0
            && let Some(last) = self.rollout.waypoints.last_mut()
        {
            last.already_tried = None;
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
        let held = self.held();
        let frontier = self.expander.frontier;
        let Expander { state, work, .. } = &mut *self.expander;
        let clock = state.core.clock;
        let from = state.feet();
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
            if let Some(key) = ride_key(rules, &state.core, frontier.salt)
                && self
                    .rollout
                    .rides
                    .last()
                    .is_none_or(|&(last_key, _)| last_key != key)
            {
                self.rollout.rides.push((key, clock));
            }
        }
        let visit = Visit::of(&state.core.player);
        if *frontier.visits.at(state.feet()) < visit && !state.is_dead() {
            self.rollout.visits.push((state.feet(), visit));
        }
        if frontier.is_out_of_bounds(state.feet(), state.core.clock) {
            return None;
        }
        let goes_on = events.is_empty() || self.handle_events(events);
        goes_on.then_some(events)
    }

    /// Records any discovery or death among `events`, and says whether the rollout goes on.
    fn handle_events(&mut self, events: Events) -> bool {
        let Expander {
            graph, frontier, ..
        } = *self.expander;
        let state = &self.expander.state;
        let stars = events.contains(Event::Star).then(|| Box::new(state.stars));
        let is_discovery = stars.is_some()
            || (events.contains(Event::Checkpoint) && graph.is_new_respawn(&state.core))
            || (state.is_finished() && frontier.wants_goal);
        let is_over = !state.core.is_alive();
        self.rollout.has_died = state.is_dead();
        if is_discovery {
            self.add_waypoint(WaypointKind::Discovery(stars), 0);
            self.end();
        } else if is_over
            && self.is_timed
            && let Some(last) = self.rollout.waypoints.last_mut()
        {
            // A machine may be to blame, so let these buttons be tried again from the last
            // waypoint, where another time may be found for them.
            last.already_tried = None;
        }
        !is_discovery && !is_over
    }

    /// Makes the state a waypoint if it improves on the closed set, and says whether it did.
    fn offer(&mut self, kind: WaypointKind) -> bool {
        let Expander {
            graph, frontier, ..
        } = *self.expander;
        let core = &self.expander.state.core;
        let finest = if frontier.is_in_focus(core.player.feet) {
            self.tier
        } else {
            0
        };
        let salt = kind.salted(frontier.salt);
        let is_new = graph
            .coarsest_new_tier(core, self.slack_here(), salt, finest)
            .is_some();
        self.expander.work += CLASS_WORK;
        if is_new {
            self.add_waypoint(kind, finest);
        }
        is_new
    }

    fn slack_here(&self) -> WaitSlack {
        let rules = &self.expander.graph.problem.rules;
        let core = &self.expander.state.core;
        if core.is_at_rest(rules.level) {
            self.slack.at_rest(rules, core, self.is_exposed)
        } else {
            self.slack
        }
    }

    fn add_waypoint(&mut self, kind: WaypointKind, finest: usize) {
        self.slack = self.slack_here();
        self.last = self.last.next(&self.expander.state);
        let already_tried =
            matches!(kind, WaypointKind::Choice | WaypointKind::LastChance).then(|| self.held());
        self.rollout.waypoints.push(Waypoint {
            state: self.last.clone(),
            ticks: std::mem::take(&mut self.ticks),
            jump_ticks: std::mem::take(&mut self.jump_ticks),
            is_timed: std::mem::take(&mut self.is_timed),
            slack: self.slack,
            already_tried,
            kind,
            finest,
        });
    }
}
