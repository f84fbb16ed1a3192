//! What every question about one level shares.

use super::budget::{Budget, step};

use super::heuristic::Heuristic;
use crate::collision::Placed;
use crate::geometry::Vector;
use crate::level::machines::Timetable;
use crate::sim::{Inputs, Simulation, State};

const SOONER_IN_A_CHASE: f32 = 20.0;

pub struct Problem<'a> {
    pub rules: Simulation<'a>,
    pub heuristic: Heuristic,
    /// The machines that move by the clock.
    pub timetables: Placed<&'a dyn Timetable>,
    /// The work of following all of them a tick further.
    pub work_ahead: u64,
    /// A state that is reached this many ticks sooner is worth trying afresh. Mostly none is.
    pub sooner: f32,
    /// The body to a hazard, with whichever of the level's jumps makes it largest.
    pub hurt_radii: Vector,
}

impl<'a> Problem<'a> {
    pub fn new(rules: &Simulation<'a>, budget: Budget) -> Self {
        let machines = rules.level.machines().into_iter();
        let timed = machines.filter_map(|machine| Some((machine.timetable()?, machine.range())));
        let timetables = Placed::with_boxes(timed, rules.level.blueprint.tiles.size());
        Self {
            rules: rules.unwatched(),
            heuristic: Heuristic::new(rules, budget),
            work_ahead: timetables.iter().map(|machine| machine.work_ahead()).sum(),
            sooner: if rules.level.is_a_chase() {
                SOONER_IN_A_CHASE
            } else {
                f32::INFINITY
            },
            hurt_radii: (rules.level.pens.iter().enumerate())
                .map(|(index, _)| rules.with_pen(Some(index as u16)).hurt_radii())
                .fold(rules.hurt_radii(), |largest, radii| largest.sup(&radii)),
            timetables,
        }
    }

    /// Where `inputs` really lead. Nothing that the search finds is believed without this.
    pub fn end_of(&self, start: &State, inputs: &Inputs, budget: Budget) -> State {
        let (mut state, mut work) = (start.clone(), 0);
        for buttons in inputs.iter() {
            step(&self.rules, &mut state, buttons, &mut work);
            if !state.core.is_alive() {
                break;
            }
        }
        budget.charge(work);
        state
    }
}
