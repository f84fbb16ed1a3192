//! One pass of the search, at one grain.

use std::sync::atomic::Ordering;

use rustc_hash::FxHashSet;

use super::field::{Field, Guide};
use super::frontier::{Frontier, Node, Packed};
use super::grain::{Class, Grain};
use super::moves::{Moves, carrying_on};
use super::{Findings, Monitor, Scope};
use crate::collision::centre_of;
use crate::geometry::Point;
use crate::level::tiles::cell_at;
use crate::sim::{Buttons, Event, Simulation, State};
use crate::tick::DT;

/// How much more the way still to go counts than the way come. More is quicker, and less direct.
const GREED: f64 = 2.0;
/// A button going down or up costs as much as this many ticks, so that calm routes come first.
const CHANGE_COST: u32 = 5;
/// Each state already queued in a cell holds the next back by this many ticks. So where the guide
/// misleads, the search spreads out instead of trying every speed and timing on the spot.
const CROWD_COST: u32 = 12;
/// The longest that one move is held while it waits to get out of its class.
const LONGEST_MOVE: u32 = 1200;

pub struct Pass<'a> {
    rules: &'a Simulation<'a>,
    grain: &'a Grain,
    guide: &'a Guide,
    moves: Moves,
    findings: &'a mut Findings,
    frontier: Frontier,
    seen: FxHashSet<u64>,
    /// How many states have been queued in each cell.
    crowds: Vec<u16>,
    field: Option<Field<'a>>,
    /// Something has been found since the field was made.
    has_news: bool,
    /// Where moves are played out.
    state: State,
}

/// Why a move ended.
#[derive(PartialEq)]
enum End {
    /// It is time to choose buttons again.
    Choice,
    /// This is the last moment to jump from a ledge, which no neighbour can stand in for.
    LastChance,
    Nothing,
}

impl<'a> Pass<'a> {
    pub fn new(
        rules: &'a Simulation<'a>,
        grain: &'a Grain,
        guide: &'a Guide,
        findings: &'a mut Findings,
    ) -> Self {
        let (state, mut frontier) = (rules.start(), Frontier::default());
        frontier.push(
            Node {
                state: Packed::of(&state),
                link: None,
                cost: 0,
                crowd: 0,
                is_on_plain_arc: false,
                is_repeat: false,
            },
            0,
        );
        let moves = Moves::new(rules);
        let seen = FxHashSet::default();
        let crowds = vec![0; guide.cell_count() as usize];
        Self {
            rules,
            grain,
            guide,
            moves,
            findings,
            frontier,
            seen,
            crowds,
            field: None,
            has_news: true,
            state,
        }
    }

    /// Returns false if it was stopped by the budget or cancelled.
    pub fn run(mut self, scope: Scope, budget: u64, monitor: &Monitor) -> bool {
        let mut next_aim = 0;
        loop {
            if self.has_news {
                let wanted = self.findings.wanted(self.rules.level, scope);
                if wanted.is_empty() && scope != Scope::Everywhere {
                    return true;
                }
                // Rebuilding the field takes time in step with the level's size, so a like amount
                // of searching is done between two rebuilds.
                if self.findings.spent >= next_aim {
                    self.aim(&wanted);
                    next_aim = self.findings.spent
                        + (self.guide.cell_count() + self.frontier.len() as u64) / 4;
                }
            }
            monitor.spent.store(self.findings.spent, Ordering::Relaxed);
            if self.findings.spent >= budget || monitor.is_cancelled() {
                return false;
            }
            let Some(node) = self.frontier.pop() else { return true };
            self.expand(&node);
        }
    }

    fn aim(&mut self, targets: &[Point]) {
        self.field = (!targets.is_empty()).then(|| self.guide.towards(targets));
        let mut frontier = std::mem::take(&mut self.frontier);
        frontier.reorder(|node| self.priority(node));
        (self.frontier, self.has_news) = (frontier, false);
    }

    fn priority(&self, node: &Node) -> u32 {
        let (cost, feet) = (node.cost, node.state.core.player.feet);
        let tiles = self.field.as_ref().map_or(0.0, |field| field.distance(feet));
        // Only the route to the goal is kept, so for anything else any way will do.
        let cost =
            if self.findings.route.is_some() && self.field.is_some() { cost / 8 } else { cost };
        (f64::from(cost)
            + f64::from(u32::from(node.crowd) * CROWD_COST)
            + GREED * tiles / (self.rules.profile.run.speed * DT)) as u32
    }

    fn class(&self) -> Class {
        self.grain.class_of(self.rules, self.guide.apex, &self.state)
    }

    fn expand(&mut self, node: &Node) {
        let player = &node.state.core.player;
        node.state.unpack_into(&mut self.state);
        let class = self.class();
        let moves = self.moves.from(player);
        for (index, &buttons) in
            moves.iter().enumerate().take(if node.is_repeat { 1 } else { moves.len() })
        {
            node.state.unpack_into(&mut self.state);
            let (ticks, end) = self.play(node, buttons, class);
            if end == End::Nothing {
                continue;
            }
            // A cell keeps only the first arc to cross it, which may not be the one that goes
            // furthest. So the plain arc from each take-off is followed to its end regardless.
            let takes_off = buttons.holds(Buttons::JUMP) && !player.held.holds(Buttons::JUMP);
            let is_on_plain_arc = !self.state.core.player.is_supported()
                && (takes_off || player.is_supported() || (node.is_on_plain_arc && index == 0));
            self.offer(node, buttons, ticks, end == End::LastChance, is_on_plain_arc);
        }
    }

    /// Queues the state in hand, which holding `buttons` for `ticks` led to from `node`.
    fn offer(
        &mut self,
        node: &Node,
        buttons: Buttons,
        ticks: u32,
        is_last_chance: bool,
        is_on_plain_arc: bool,
    ) {
        let is_repeat = !self.seen.insert(self.class().key ^ u64::from(is_last_chance));
        if is_repeat && !is_on_plain_arc {
            return;
        }
        let feet = self.state.feet();
        if self.findings.route.is_none() {
            self.findings.note_distance(feet, &self.rules.level.goals);
        }
        let changes = carrying_on(&node.state.core.player).changes_to(buttons);
        let cost = node.cost.saturating_add(ticks + changes * CHANGE_COST);
        let link = Some(self.frontier.link(node.link, buttons, ticks));
        let crowd = self.findings.reach.index(cell_at(centre_of(feet))).map_or(0, |cell| {
            self.crowds[cell] = self.crowds[cell].saturating_add(u16::from(!is_repeat));
            // An arc is not held back in mid-air, or a jump through a busy place would never land.
            if node.is_on_plain_arc && is_on_plain_arc { node.crowd } else { self.crowds[cell] }
        });
        let next =
            Node { state: Packed::of(&self.state), link, cost, crowd, is_on_plain_arc, is_repeat };
        let priority = self.priority(&next);
        self.frontier.push(next, priority);
    }

    /// Holds `buttons` from `node` until there is a new choice to make.
    fn play(&mut self, node: &Node, buttons: Buttons, from: Class) -> (u32, End) {
        let coyote = self.rules.ticks(self.rules.profile.assist.coyote);
        let must_release = node.state.core.player.is_supported()
            && node.state.core.player.held.holds(Buttons::JUMP);
        for ticks in 1..=LONGEST_MOVE {
            let was_grounded = self.state.is_grounded();
            let events = self.rules.step(&mut self.state, buttons);
            self.findings.spent += 1;
            if events.contains(Event::Star) || events.contains(Event::Checkpoint) {
                self.has_news |= self.findings.note_pickups(&self.state);
            }
            if events.contains(Event::Die) {
                break;
            }
            self.findings.reach.add(self.state.feet());
            if events.contains(Event::Goal) {
                self.arrive(node, buttons, ticks);
                break;
            }

            if !self.grain.reacts && ticks % self.grain.ticks != 0 {
                continue;
            }

            let off_ground =
                self.state.core.player.coyote.filter(|_| !events.contains(Event::Spring));
            if was_grounded && off_ground.is_some() && ticks > 1 && self.grain.reacts {
                self.offer_brink(node, buttons, ticks - 1);
            }
            if off_ground.is_some_and(|age| age + 1 == coyote) {
                return (ticks, End::LastChance);
            }
            let has_arrived = [Event::Land, Event::Rope, Event::Spring]
                .into_iter()
                .any(|event| events.contains(event));
            if has_arrived || (must_release && !buttons.holds(Buttons::JUMP)) {
                return (ticks, End::Choice);
            }
            if ticks % self.grain.ticks == 0 {
                if self.class() != from {
                    return (ticks, End::Choice);
                }
                if !from.is_timed
                    && self.state.core.player.velocity.amax() < 1e-9
                    && self.state.is_grounded()
                {
                    break;
                }
            }
        }
        (0, End::Nothing)
    }

    /// Queues the last tick on the ground before a ledge, and keeps the state in hand.
    fn offer_brink(&mut self, node: &Node, buttons: Buttons, ticks: u32) {
        let in_hand = Packed::of(&self.state);
        node.state.unpack_into(&mut self.state);
        (0..ticks).for_each(|_| _ = self.rules.step(&mut self.state, buttons));
        self.findings.spent += u64::from(ticks);
        self.offer(node, buttons, ticks, true, false);
        in_hand.unpack_into(&mut self.state);
    }

    fn arrive(&mut self, node: &Node, buttons: Buttons, ticks: u32) {
        if self.findings.route.is_none() {
            let link = self.frontier.link(node.link, buttons, ticks);
            self.findings.route = Some(self.frontier.inputs_to(link));
            self.has_news = true;
        }
    }
}
