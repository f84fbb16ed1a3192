//! How a player chooses: they simulate the move that they have already chosen, and ask the table
//! when best to change to which next one.

use rustc_hash::FxHashMap;

use super::cell::Location;
use super::hands::{Hands, HoldOdds, LONGEST_AIM, LONGEST_HOLD, Move, SHORTEST_AIM, SHORTEST_TAP};
use super::table::{DEATH, GOAL, LOOKUP_WORK, Table};
use super::values::{LEAST_ODDS, ValueFunction, Values, WORTHLESS, best_of, weighted};
use crate::search::budget::step;
use crate::sim::State;

/// A state that the table does not know is taken to be worth this share of the one a tick before.
const UNKNOWN_SHARE: f32 = 0.9;
/// Each time that a move is made to no gain, its value in that cell is multiplied by this.
const BELIEF_KEPT: f32 = 0.95;
/// After this many such moves, the doubts about each are forgotten. By then they outweigh the
/// table's advice, and the player is only flailing. Each time, they are then kept for twice as long,
/// as there can be dozens of ways to hop on the spot, and all have to lose their appeal.
const DOUBTS_REMEMBERED: usize = 25;
/// Each move to no gain multiplies `Doubts::belief_in_best` by this, down to the least.
const PATIENCE_KEPT: f32 = 0.5;
const LEAST_PATIENCE: f32 = 0.1;

/// How long to hold the present move, and which to make next.
#[derive(Clone, Copy)]
pub struct Plan {
    pub aim: usize,
    pub next: Move,
    pub value: f32,
}

impl Plan {
    /// The first of the best, or a worthless wait if none is worth anything.
    fn best_of(plans: impl Iterator<Item = Self>) -> Self {
        let wait = Self {
            aim: LONGEST_AIM,
            next: Move::IDLE,
            value: 0.0,
        };
        let better = |best: Self, plan: Self| if plan.value > best.value { plan } else { best };
        plans.fold(wait, better)
    }
}

pub struct Policy<'a> {
    pub table: &'a Table<'a>,
    pub values: &'a ValueFunction,
    /// For each aim, the discounted odds of each length of hold.
    weights: [HoldOdds; LONGEST_AIM + 1],
}

/// The values after each tick of holding one move.
pub struct Outlook {
    held: Move,
    shortest_aim: usize,
    along: [Values; LONGEST_HOLD],
}

/// A player's own experience since they last got further.
///
/// The table can promise a better chance than there really is, just round the corner, and a player
/// who believed it would pace before a hard jump for ever. As in learning real-time A*, a move
/// loses its appeal each time that it is made to no gain. So does every place that is no further
/// on.
pub struct Doubts {
    /// The share of its value that they still believe each move to have, in each cell.
    belief_in_moves: FxHashMap<u64, Values>,
    /// How many moves have been made to no gain.
    wasted_moves: usize,
    /// The count of those at which the doubts are next forgotten.
    forgotten_at: usize,
    /// The best value that they have reached.
    best_value: f32,
    /// Any value up to that is multiplied by this, so that only further progress keeps its appeal.
    belief_in_best: f32,
}

impl Doubts {
    pub fn none() -> Self {
        Self::on_reaching(0.0)
    }

    pub fn on_reaching(best_value: f32) -> Self {
        Self {
            belief_in_moves: FxHashMap::default(),
            wasted_moves: 0,
            forgotten_at: DOUBTS_REMEMBERED,
            best_value,
            belief_in_best: 1.0,
        }
    }

    pub fn is_progress(&self, value: f32) -> bool {
        value > self.best_value
    }

    /// Notes that `held` was made at `location` to no gain.
    pub fn add(&mut self, location: Location, held: Move) {
        self.wasted_moves += 1;
        if self.wasted_moves == self.forgotten_at {
            self.belief_in_moves.clear();
            self.forgotten_at = 2 * self.forgotten_at + DOUBTS_REMEMBERED;
        }
        let beliefs = self.belief_in_moves.entry(location.cell);
        beliefs.or_insert([1.0; 12])[held.index()] *= BELIEF_KEPT;
        self.belief_in_best = (self.belief_in_best * PATIENCE_KEPT).max(LEAST_PATIENCE);
    }

    fn apply(&self, location: Location, values: Values) -> Values {
        let doubted = 1.0 - self.belief_in_best;
        let mut values = values.map(|value| value - doubted * value.min(self.best_value));
        if let Some(beliefs) = self.belief_in_moves.get(&location.cell) {
            for (value, belief) in values.iter_mut().zip(beliefs) {
                *value *= belief;
            }
        }
        values
    }
}

impl<'a> Policy<'a> {
    /// Every player plans for the hands that the values are for. One who planned for surer hands
    /// would aim at the table's narrow errors, and so could die more often than a worse player.
    pub fn new(table: &'a Table<'a>, values: &'a ValueFunction) -> Self {
        let hands = Hands::of(values.skill);
        let weights = std::array::from_fn(|aim| {
            std::array::from_fn(|index| match hands.odds(aim)[index] {
                ..LEAST_ODDS => 0.0,
                chance => chance * values.pace.discount(index as f64 + 1.0),
            })
        });
        Self {
            table,
            values,
            weights,
        }
    }

    /// `None` if the table has no node in the state's cell.
    fn values_at(&self, state: &State, doubts: &Doubts) -> Option<Values> {
        if !state.core.is_alive() {
            return Some(
                *self
                    .values
                    .of(if state.is_finished() { GOAL } else { DEATH }),
            );
        }
        let location = Location::of(&self.table.rules, state);
        let (node, _) = self.table.nearest(location)?;
        Some(doubts.apply(location, *self.values.of(node)))
    }

    /// For a player who is free to make any move.
    pub fn value_at(&self, state: &State) -> f32 {
        best_of(&self.values_at(state, &Doubts::none()).unwrap_or(WORTHLESS))
    }

    /// A quick and rough plan, from the nearest node and with no looking ahead.
    pub fn rough_plan(&self, state: &State, held: Move) -> Plan {
        let node = self.table.nearest(Location::of(&self.table.rules, state));
        let advice = node.and_then(|(node, _)| self.values.advice(self.table, node, held));
        let (aim, next) = advice.unwrap_or((LONGEST_AIM, held));
        Plan {
            aim,
            next,
            value: 0.0,
        }
    }

    /// The move to start a life with.
    pub fn first_move(&self, state: &State) -> Move {
        let values = self.values_at(state, &Doubts::none()).unwrap_or(WORTHLESS);
        let better = |best: Move, other: Move| {
            if values[other.index()] > values[best.index()] {
                other
            } else {
                best
            }
        };
        Move::all().fold(Move::IDLE, better)
    }

    pub fn look_ahead(&self, from: &State, held: Move, doubts: &Doubts, work: &mut u64) -> Outlook {
        let mut state = from.clone();
        let mut last = self.values_at(from, doubts).unwrap_or(WORTHLESS);
        let along = std::array::from_fn(|_| {
            if state.core.is_alive() {
                step(&self.table.rules, &mut state, held.buttons(), work);
                *work += LOOKUP_WORK;
                last = self
                    .values_at(&state, doubts)
                    .unwrap_or_else(|| last.map(|value| value * UNKNOWN_SHARE));
            }
            last
        });
        let can_tap = held.presses_jump(from.core.player.held);
        Outlook {
            held,
            shortest_aim: if can_tap { SHORTEST_TAP } else { SHORTEST_AIM },
            along,
        }
    }

    /// Every plan that holds for `aim` ticks.
    pub fn plans(&self, outlook: &Outlook, aim: usize) -> impl Iterator<Item = Plan> + use<> {
        let values = weighted(&self.weights[aim], &outlook.along);
        let factors = self.values.change_factors[outlook.held.index()];
        Move::all().map(move |next| Plan {
            aim,
            next,
            value: values[next.index()] * factors[next.index()],
        })
    }

    pub fn best_plan(&self, outlook: &Outlook) -> Plan {
        let aims = outlook.shortest_aim..=LONGEST_AIM;
        let plans = aims.flat_map(|aim| self.plans(outlook, aim));
        Plan::best_of(plans.filter(|plan| plan.next.can_follow(plan.aim)))
    }

    /// The same for hands that can make any hold as short as a tap, as no player can.
    pub fn best_nimble_plan(&self, outlook: &Outlook) -> Plan {
        let aims = SHORTEST_TAP..=LONGEST_AIM;
        Plan::best_of(aims.flat_map(|aim| self.plans(outlook, aim)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::CancelToken;
    use crate::search::budget::Budget;
    use crate::search::packed::Packed;
    use crate::search::playtest::hands::Skill;
    use crate::search::playtest::values::Pace;
    use crate::sim::Buttons;
    use crate::{Level, Profile, Simulation};

    #[test]
    fn holding_jump_does_not_let_a_player_react_sooner() {
        // A full jump would reach the spikes, so letting go early is worth much.
        let map = "##########\n^^^^^^^^^^\n..........\n..........\nP........G\n###..#####";
        let level = Level::parse("", &format!("map = '''\n{map}'''")).unwrap();
        let profile = Profile::default();
        let rules = Simulation::new(&level, &profile);
        let token = CancelToken::default();
        let budget = Budget::new(&token, u64::MAX);
        let mut table = Table::new(rules, &rules.start());
        table.add_states(&[Packed::of(&rules.start())], budget);
        table.explore_to(3000, budget);
        table.link();
        let mut values = ValueFunction::new(Skill::Novice, Pace::Careful);
        values.solve(&table, budget);
        let policy = Policy::new(&table, &values);

        let mut state = rules.start_at([2.9, 1.0]).unwrap();
        let leap = Move::like(Buttons::RIGHT | Buttons::JUMP);
        let mut would_react_sooner = false;
        for tick in 0..6 {
            let outlook = policy.look_ahead(&state, leap, &Doubts::none(), &mut 0);
            let plan = policy.best_plan(&outlook);
            let nimble = policy.best_nimble_plan(&outlook);
            would_react_sooner |= tick > 0 && nimble.aim < SHORTEST_AIM && nimble.value > 0.0;
            for plan in [plan, policy.rough_plan(&state, leap)] {
                let is_a_tap = tick == 0 && !plan.next.buttons().holds(Buttons::JUMP);
                assert!(plan.aim >= SHORTEST_AIM || is_a_tap, "{tick}: {}", plan.aim);
            }
            rules.step(&mut state, leap.buttons());
        }
        assert!(would_react_sooner);
    }
}
