//! One simulated player, playing the real level until they finish or give up.

use fastrand::Rng;

use super::cell::Location;
use super::dodging::{Dodger, Hazards};
use super::hands::{Hands, LONGEST_AIM, Move};
use super::policy::{Doubts, Plan, Policy};
use crate::analysis::death::Cause;
use crate::geometry::Point;
use crate::search::budget::{Budget, step};
use crate::search::packed::Packed;
use crate::sim::{Buttons, Event, Inputs, Simulation, State};

/// A player who has lived this many ticks without getting further is stuck: 40 s.
const STUCK_TICKS: u32 = 2400;
/// After this many ticks in which they get no further, they begin to doubt the table.
const BOREDOM_TICKS: u32 = 150;
/// A state needs a node of its own if the table is wrong about it by more than this share.
const TABLE_ERROR: f32 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Finished,
    /// After too many deaths on one stretch.
    GaveUp,
    Stuck(Point),
}

/// All of one player's play, deaths and respawns included.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub inputs: Inputs,
    pub deaths: Vec<Death>,
    pub ending: Ending,
}

impl Attempt {
    /// Whether they finished with no death.
    pub fn is_clean(&self) -> bool {
        self.ending == Ending::Finished && self.deaths.is_empty()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Death {
    pub feet: Point,
    pub cause: Cause,
}

/// A simulated player. A whole group shares one, and each game has its own seed.
pub struct Bot<'a> {
    pub rules: &'a Simulation<'a>,
    pub policy: &'a Policy<'a>,
    /// The pendulums and erasers. `None` if the `rules` leave them out.
    pub hazards: Option<&'a Hazards<'a>>,
    pub hands: &'a Hands,
    /// They give up at this many deaths between one checkpoint and the next.
    pub most_deaths: usize,
    /// Whether to keep the states that the table misjudges, to refine it with.
    pub keeps_misjudged: bool,
}

pub struct Played {
    pub attempt: Attempt,
    pub misjudged: Vec<Packed>,
    /// How many moves were chosen.
    pub decisions: usize,
    pub work: u64,
}

/// One player's part of a budget.
#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    pub budget: Budget<'a>,
    pub work: u64,
}

/// How far a life has got, by the table's values.
struct Progress {
    /// The clock when it last got further.
    since: u32,
    doubts: Doubts,
}

impl Bot<'_> {
    /// The work is for the caller to charge.
    pub fn play(&self, start: &State, seed: u64, allowance: Allowance) -> Played {
        let mut random = Rng::with_seed(seed);
        let mut state = start.clone();
        let attempt = Attempt {
            inputs: Inputs::default(),
            deaths: Vec::new(),
            ending: Ending::GaveUp,
        };
        let mut played = Played {
            attempt,
            misjudged: Vec::new(),
            decisions: 0,
            work: 0,
        };
        let mut checkpoints_seen = Vec::new();
        let mut deaths_here = 0;
        while deaths_here < self.most_deaths {
            self.play_one_life(&mut state, &mut random, &mut played, allowance);
            if !state.is_dead() {
                played.attempt.ending = if state.is_finished() {
                    Ending::Finished
                } else {
                    Ending::Stuck(state.feet())
                };
                break;
            }
            played.attempt.deaths.push(Death::of(self.rules, &state));
            if !checkpoints_seen.contains(&state.core.checkpoint) {
                checkpoints_seen.push(state.core.checkpoint);
                deaths_here = 0;
            }
            deaths_here += 1;
            loop {
                let (events, _) = step(self.rules, &mut state, Buttons::NONE, &mut played.work);
                played.attempt.inputs.hold(Buttons::NONE, 1);
                if events.contains(Event::Respawn) {
                    break;
                }
            }
        }
        played
    }

    /// Plays until the body dies, finishes or is stuck.
    fn play_one_life(
        &self,
        state: &mut State,
        random: &mut Rng,
        played: &mut Played,
        allowance: Allowance,
    ) {
        let mut held = self.policy.first_move(state);
        let mut progress = Progress {
            since: state.core.clock,
            doubts: Doubts::none(),
        };
        while state.core.is_alive()
            && played.work < allowance.work
            && !allowance.budget.is_cancelled()
        {
            let value = self.policy.value_at(state);
            if progress.doubts.is_progress(value) {
                progress = Progress {
                    since: state.core.clock,
                    doubts: Doubts::on_reaching(value),
                };
            }
            let waited = state.core.clock - progress.since;
            if waited > STUCK_TICKS {
                return;
            }
            played.decisions += 1;
            let outlook = self
                .policy
                .look_ahead(state, held, &progress.doubts, &mut played.work);
            let unshielded = self.policy.best_plan(&outlook);
            if self.keeps_misjudged && self.is_misjudged(state, held, unshielded, waited) {
                played.misjudged.push(Packed::of(state));
            }
            let mut plan = unshielded;
            if let Some(danger) = self
                .hazards
                .and_then(|hazards| hazards.near(state, self.hands.error))
            {
                let mut dodger = Dodger {
                    policy: self.policy,
                    danger,
                    outlook: &outlook,
                    waited,
                    work: &mut played.work,
                };
                plan = dodger.safest_plan(state, held, unshielded);
            }
            // Waiting for a hazard to pass is no fault of the table's.
            if waited > BOREDOM_TICKS && plan.value == unshielded.value {
                progress.doubts.add(Location::of(self.rules, state), held);
            }
            if plan.value == 0.0 {
                // With no idea what to do, they try anything.
                plan.next = Move::all()
                    .nth(random.usize(..Move::COUNT))
                    .unwrap_or(Move::IDLE);
                plan.aim = LONGEST_AIM;
            }
            for _ in 0..self.hands.hold_for(plan.aim, random) {
                if state.core.is_alive() {
                    step(self.rules, state, held.buttons(), &mut played.work);
                    played.attempt.inputs.hold(held.buttons(), 1);
                }
            }
            held = plan.next;
        }
    }

    /// Whether the table's value for this state is far from what looking ahead has just shown.
    fn is_misjudged(&self, state: &State, held: Move, plan: Plan, waited: u32) -> bool {
        let table = self.policy.table;
        match table.nearest(Location::of(&table.rules, state)) {
            None => true,
            Some((_, true)) => false,
            // An error too small to notice can still lead a player round in circles.
            Some(_) if waited > BOREDOM_TICKS => true,
            Some((node, false)) => {
                let promised = self.policy.values.of(node)[held.index()];
                (promised - plan.value).abs() > TABLE_ERROR * promised.max(plan.value)
            }
        }
    }
}

impl Death {
    /// Of a body that has just died.
    fn of(rules: &Simulation, state: &State) -> Self {
        let feet = state.feet();
        // A fall is marked where it left the map, which is in sight.
        Self {
            feet: Point::new(feet.x, feet.y.max(0.0)),
            cause: Cause::of(rules, state),
        }
    }
}
