//! Holding one set of buttons for as long as it leads to states that are new.

use super::budget::step;
use super::contact::Hop;
use super::graph::{NodeId, Place, Wait};
use super::guide::Visit;
use super::packed::Packed;
use super::scout::Scout;
use super::seen::{Arrival, Leeway, Tier, riding};
use super::timing::ride_key;
use crate::geometry::Point;
use crate::level::machines::Step;
use crate::sim::class::Grain;
use crate::sim::state::{Phase, Player, Stars};
use crate::sim::{Buttons, Event, Events, Simulation};

/// A line is cut off after this many ticks. Its last state carries it on.
const LONGEST_LINE: u32 = 1200;
/// A glide that is this many tiles higher than another is worth following too.
const GLIDE_MARGIN: f64 = 0.04;
/// The work of rounding a state to its class and looking that up.
const CLASS_WORK: u64 = 16;

pub struct Line {
    pub origin: NodeId,
    pub wait: Option<Wait>,
    pub buttons: Buttons,
    pub stops: Vec<Stop>,
    /// Where it went that the frontier has not been.
    pub visits: Vec<(Point, Visit)>,
    pub hops: Vec<(Place, Place)>,
    /// Where its plain arc was the best yet.
    pub arcs: Vec<Arrival>,
    /// Its ticks that went by the clock.
    pub timed_steps: Vec<Step>,
    /// The keys of the stretches of platforms that it rode, and when.
    pub rides: Vec<(u64, u32)>,
}

/// A state along a line that is worth a node.
pub struct Stop {
    pub state: Packed,
    /// Since the stop before.
    pub ticks: u32,
    pub jump_ticks: u32,
    pub is_timed: bool,
    pub leeway: Leeway,
    pub ground: Place,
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

/// A line being played.
struct Run<'s, 'a> {
    scout: &'s mut Scout<'a>,
    line: Line,
    /// The last state that was packed, and what has happened since.
    last: Packed,
    ticks: u32,
    jump_ticks: u32,
    is_timed: bool,
    /// Whether the latest tick went by the clock.
    is_exposed: bool,
    holds_jump: bool,
    leeway: Leeway,
    ground: Place,
    tier: usize,
}

impl<'a> Scout<'a> {
    fn set_out(&mut self, origin: NodeId, from: &Packed, buttons: Buttons) -> Run<'_, 'a> {
        from.unpack_into(&mut self.state);
        self.state.stars = self.frontier.known;
        let node = self.graph.node(origin);
        Run {
            line: Line {
                origin,
                wait: None,
                buttons,
                stops: Vec::new(),
                visits: Vec::new(),
                hops: Vec::new(),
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
            leeway: node.leeway,
            ground: node.ground,
            tier: self.tier,
            scout: self,
        }
    }

    /// `from` is the state of `origin`, or what that becomes at a later time.
    pub fn play(
        &mut self,
        rules: &Simulation,
        origin: NodeId,
        from: &Packed,
        buttons: Buttons,
    ) -> Line {
        let mut run = self.set_out(origin, from, buttons);
        run.play(rules);
        run.line
    }

    /// Holds exactly `buttons`, for `ticks` or until there is news.
    pub fn play_given(&mut self, origin: NodeId, buttons: Buttons, ticks: u32) -> Line {
        let (graph, rules) = (self.graph, self.graph.survey.rules);
        let mut run = self.set_out(origin, &graph.node(origin).state, buttons);
        if (0..ticks).all(|_| run.tick(&rules).is_some()) {
            run.keep(Ending::Given, 0);
        }
        run.line
    }
}

impl Run<'_, '_> {
    fn play(&mut self, rules: &Simulation) {
        let (player, every) = (
            *self.last.player(),
            self.scout.graph.tiers[self.tier].grain.ticks,
        );
        let profile = rules.jump_of(self.last.core.pen);
        let coyote = rules.ticks(profile.assist.coyote);
        let lets_go = player.must_let_go(profile) && !self.holds_jump;
        // A class keeps the first arc to cross it, which may not be the one that goes furthest. So
        // the plain arc from a take-off is followed regardless, until it proves no better than another.
        let mut is_plain = player.is_supported();
        let (mut class, mut brink) = (self.class(), self.scout.state.clone());

        for tick in 1..=LONGEST_LINE {
            let (was_grounded, before) = (self.scout.state.is_grounded(), self.counts());
            if was_grounded {
                brink.clone_from(&self.scout.state);
            }
            let Player {
                velocity,
                wall: wall_before,
                ..
            } = self.scout.state.core.player;
            let Some(events) = self.tick(rules) else {
                return;
            };
            if events.contains(Event::Spring) {
                is_plain = self.is_best_arc(0.5, 0.0);
            } else if events.contains(Event::Jump) {
                is_plain = true;
            } else if is_plain && tick % every == 0 {
                is_plain = self.is_best_glide(velocity.y);
            }
            let player = &self.scout.state.core.player;
            self.holds_jump &= player.heeds_held_jump();
            let meets_wall = player.wall.is_some() && wall_before.is_none();
            let off_ledge = player
                .coyote
                .filter(|_| matches!(player.phase, Phase::Falling(_)));

            if was_grounded && off_ledge.is_some() && before.0 > 0 {
                let after = self.counts();
                std::mem::swap(&mut self.scout.state, &mut brink);
                (self.ticks, self.jump_ticks) = before;
                if self.offer(Ending::LastChance) {
                    (self.ticks, self.jump_ticks) = (after.0 - before.0, after.1 - before.1);
                    self.is_timed = self.is_exposed;
                } else {
                    (self.ticks, self.jump_ticks) = after;
                }
                std::mem::swap(&mut self.scout.state, &mut brink);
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
        let (graph, core) = (self.scout.graph, &self.scout.state.core);
        let Grain { cell, ticks } = graph.tiers[self.tier].grain;
        let salt = self.scout.frontier.salt << 8 | 128 | u64::from(self.held().bits());
        let tier = Tier::new(cell * fineness, ticks, false);
        let arc = Arrival::of(&graph.survey.rules, tier, core, self.leeway, salt).ranked(merit);
        self.scout.work += CLASS_WORK;
        let is_best = graph.seen.admits(arc);
        self.line.arcs.extend(is_best.then_some(arc));
        is_best
    }

    /// Steady falls are parallel lines, of which the highest goes furthest. Any other arc passes.
    fn is_best_glide(&mut self, fall_before: f64) -> bool {
        let Player {
            feet,
            velocity,
            phase,
            ..
        } = self.scout.state.core.player;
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

    /// Offers the state if it has left `class`, and says whether the line is worth holding on to.
    fn goes_on(&mut self, class: &mut u64, is_plain: bool) -> bool {
        let (survey, tiers) = (self.scout.graph.survey, self.scout.graph.tiers);
        let core = &self.scout.state.core;
        let waits =
            riding(&survey.rules, core).is_some() || (self.is_exposed && tiers[self.tier].is_timed);
        let is_stuck = !waits && core.is_at_rest(survey.rules.level);
        let is_flying = !core.player.is_supported();
        let before = std::mem::replace(class, self.class());
        let is_alive = before == *class || self.offer(Ending::Choice) || (is_plain && is_flying);
        is_alive && !is_stuck && self.scout.can_afford_more()
    }

    fn class(&mut self) -> u64 {
        let (graph, core) = (self.scout.graph, &self.scout.state.core);
        self.scout.work += CLASS_WORK / 2;
        Arrival::of(
            &graph.survey.rules,
            graph.tiers[self.tier],
            core,
            self.leeway,
            0,
        )
        .key
    }

    /// A stop where the line ends has yet to try going on.
    fn end(&mut self) {
        if let Some(last) = self.line.stops.last_mut().filter(|_| self.ticks == 0) {
            last.went_on_with = None;
        }
    }

    fn held(&self) -> Buttons {
        if self.holds_jump {
            self.line.buttons
        } else {
            self.line.buttons.without(Buttons::JUMP)
        }
    }

    /// Plays a tick, and gives its events unless they end the line.
    #[inline]
    fn tick(&mut self, rules: &Simulation) -> Option<Events> {
        let (held, frontier) = (self.held(), self.scout.frontier);
        let Scout { state, work, .. } = &mut *self.scout;
        let (clock, from) = (state.core.clock, state.feet());
        let (events, meter) = step(rules, state, held, work);
        self.ticks += 1;
        self.jump_ticks += u32::from(self.holds_jump);
        self.is_exposed = meter.is_timed();
        if self.is_exposed {
            self.is_timed = true;
            self.leeway.pass_timed_tick(rules, &state.core);
            self.line.timed_steps.push(Step {
                clock,
                respawned_at: state.core.respawned_at,
                from,
                to: state.feet(),
            });
            let ride = ride_key(rules, &state.core, frontier.salt);
            if let Some(key) =
                ride.filter(|key| self.line.rides.last().is_none_or(|last| last.0 != *key))
            {
                self.line.rides.push((key, clock));
            }
        }
        let visit = if state.core.player.is_supported() || state.core.player.wall.is_some() {
            Visit::Stood
        } else {
            Visit::Passed
        };
        if *frontier.visits.at(state.feet()) < visit && !state.is_dead() {
            self.line.visits.push((state.feet(), visit));
        }
        let is_out = frontier.is_out_of_bounds(state.feet(), state.core.clock);
        let is_open = self.scout.graph.closed.is_empty() || self.is_open(rules, events);
        (!is_out && is_open && (events.is_empty() || self.heed(events))).then_some(events)
    }

    /// False if the tick has ended a hop that is closed.
    fn is_open(&mut self, rules: &Simulation, events: Events) -> bool {
        let (graph, core) = (self.scout.graph, &self.scout.state.core);
        let Some(now) = graph.survey.floors().departure(rules, core, events) else {
            return true;
        };
        let first = graph
            .closed
            .iter()
            .position(|hop| hop.from == now)
            .map(|it| it as u8);
        let from = std::mem::replace(&mut self.leeway.closed_hop, first);
        let hop = from.map(|it| Hop {
            from: graph.closed[usize::from(it)].from,
            to: now.contact,
        });
        hop.is_none_or(|hop| !graph.closed.contains(&hop))
    }

    /// Notes what `events` bring, and says whether the line goes on.
    fn heed(&mut self, events: Events) -> bool {
        let (graph, frontier, state) = (self.scout.graph, self.scout.frontier, &self.scout.state);
        let stars = events.contains(Event::Star).then(|| Box::new(state.stars));
        let is_news = stars.is_some()
            || (events.contains(Event::Checkpoint) && graph.is_new_home(&state.core))
            || (state.is_finished() && frontier.wants_goal);
        let is_over = !state.core.is_alive();
        if is_over && graph.hops.is_some() {
            let end = if state.is_dead() {
                Place::Death
            } else {
                Place::Goal
            };
            self.line.hops.push((self.ground, end));
        }
        if is_news {
            self.keep(Ending::News(stars), 0);
            self.end();
        } else if let Some(last) = self
            .line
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
            self.scout.graph,
            self.scout.frontier,
            &self.scout.state.core,
        );
        if graph.hops.is_some()
            && let Some(place) = graph.place_of(core).filter(|place| *place != self.ground)
        {
            self.line
                .hops
                .push((std::mem::replace(&mut self.ground, place), place));
        }
        let finest = if frontier.is_in_focus(core.player.feet) {
            self.tier
        } else {
            0
        };
        let salt = ending.salted(frontier.salt);
        let is_new = graph
            .novelty(core, self.leeway_here(), salt, finest)
            .is_some();
        self.scout.work += CLASS_WORK;
        if is_new {
            self.keep(ending, finest);
        }
        is_new
    }

    fn leeway_here(&self) -> Leeway {
        let (rules, core) = (&self.scout.graph.survey.rules, &self.scout.state.core);
        match core.is_at_rest(rules.level) {
            true => self.leeway.at_rest(rules, core, self.is_exposed),
            false => self.leeway,
        }
    }

    fn keep(&mut self, ending: Ending, finest: usize) {
        self.leeway = self.leeway_here();
        self.last = self.last.next(&self.scout.state);
        let went_on_with =
            matches!(ending, Ending::Choice | Ending::LastChance).then(|| self.held());
        self.line.stops.push(Stop {
            state: self.last.clone(),
            ticks: std::mem::take(&mut self.ticks),
            jump_ticks: std::mem::take(&mut self.jump_ticks),
            is_timed: std::mem::take(&mut self.is_timed),
            leeway: self.leeway,
            ground: self.ground,
            went_on_with,
            ending,
            finest,
        });
    }
}
