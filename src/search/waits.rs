//! Shortening the waits in a route, so that it catches an earlier lift.
//!
//! A race does not find this on a long level: one wait cut short only makes the next one longer, and
//! the gain comes several machines later. So each wait is tried at every length, the moves between
//! the waits are kept as they are, and a beam search keeps the earliest runs that still work.

use super::budget::Budget;
use super::problem::Problem;
use crate::sim::{Buttons, Inputs, State};

/// With no steering and no jump for this many ticks, the route is waiting for something.
const SHORTEST_WAIT: u32 = 20;
/// In tiles: moves have worked if they end this near to where they did.
const SAME_PLACE: f64 = 0.5;
const BEAM_WIDTH: usize = 8;

/// A wait, and the moves that follow it up to the next one.
#[derive(Default)]
struct Leg {
    wait_ticks: u32,
    wait_buttons: Buttons,
    moves: Inputs,
}

fn legs_of(route: &Inputs) -> Vec<Leg> {
    let mut legs = Vec::new();
    let mut leg = Leg::default();
    for (ticks, buttons) in route.stretches() {
        let is_idle = buttons.steering() == 0.0 && !buttons.holds(Buttons::JUMP);
        if is_idle && ticks >= SHORTEST_WAIT {
            legs.push(std::mem::take(&mut leg));
            leg.wait_ticks = ticks;
            leg.wait_buttons = buttons;
        } else {
            leg.moves.hold(buttons, ticks);
        }
    }
    legs.push(leg);
    legs
}

#[derive(Clone)]
struct Run {
    inputs: Inputs,
    end: State,
}

impl Run {
    fn then(&self, leg: &Leg, wait_ticks: u32, problem: &Problem, budget: Budget) -> Self {
        let wait = std::iter::repeat_n(leg.wait_buttons, wait_ticks as usize);
        let more: Inputs = wait.chain(leg.moves.iter()).collect();
        Self {
            end: problem.end_of(&self.end, &more, budget),
            inputs: self.inputs.iter().chain(more.iter()).collect(),
        }
    }

    fn does_as_well_as(&self, other: &Self) -> bool {
        if other.end.is_finished() {
            return self.end.is_finished();
        }
        self.end.core.is_alive() && (self.end.feet() - other.end.feet()).norm() < SAME_PLACE
    }
}

/// `route` reaches the goal, and so does the result.
pub fn with_shorter_waits(
    problem: &Problem,
    start: &State,
    route: Inputs,
    budget: Budget,
) -> Inputs {
    let mut original = Run {
        inputs: Inputs::default(),
        end: start.clone(),
    };
    // The runs that are not behind the original, the earliest first. Of two that tie, the one that
    // had been further ahead is kept: its spare time lies in a later wait, where a race can use it.
    let mut beam: Vec<Run> = Vec::new();
    for leg in legs_of(&route) {
        let wait_ends = original.inputs.ticks() + leg.wait_ticks;
        let next_original = original.then(&leg, leg.wait_ticks, problem, budget);
        let mut next_beam = Vec::new();
        for run in beam.iter().chain([&original]) {
            for wait_ticks in 0..=wait_ends - run.inputs.ticks() {
                if budget.is_spent() {
                    return route;
                }
                let next = run.then(&leg, wait_ticks, problem, budget);
                if next.does_as_well_as(&next_original) {
                    next_beam.push(next);
                }
            }
        }
        next_beam.sort_by_key(|run| run.inputs.ticks());
        next_beam.dedup_by_key(|run| run.inputs.ticks());
        next_beam.truncate(BEAM_WIDTH);
        beam = next_beam;
        original = next_original;
    }
    let Some(best) = beam.first() else {
        return route;
    };
    // It may have met the goal before the last of its moves.
    let ticks = best.end.ticks() - start.ticks();
    best.inputs.iter().take(ticks as usize).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::CancelToken;
    use crate::{Level, Simulation};

    #[test]
    #[ignore = "takes seconds; .ci/run runs it"]
    fn a_route_that_lets_a_lift_go_by_catches_the_earlier_one() {
        let map = ".P..................G\n###..............####";
        let lift = "path = [[5, 1], [15, 1]], width = 4, speed = 5, wait = 1";
        let text = format!("map = '''\n{map}'''\nplatform = {{ {lift} }}");
        let level = Level::parse("", &text).unwrap();
        let late = Inputs::from_words("360 25,R 165 45,R").unwrap();
        let profile = level.profile().unwrap();
        let rules = Simulation::new(&level, &profile);
        let token = CancelToken::default();
        let budget = Budget::new(&token, 9_000_000);
        let problem = Problem::new(&rules, budget);
        let quicker = with_shorter_waits(&problem, &rules.start(), late.clone(), budget);
        assert!(
            problem
                .end_of(&rules.start(), &quicker, budget)
                .is_finished()
        );
        // The lift comes back every 360 ticks.
        assert!(quicker.ticks() + 360 <= late.ticks(), "{}", quicker.ticks());
    }
}
