//! What every question about one level shares.

use std::sync::OnceLock;

use super::budget::{Budget, step};
use super::distance_field::DistanceField;
use super::grid::Grid;
use super::heuristic::{Heuristic, Visit};
use crate::collision::SpatialIndex;
use crate::geometry::Vector;
use crate::level::machines::Timetable;
use crate::sim::{Inputs, Simulation, State};

/// The longest wait for a machine that never repeats itself, in ticks.
pub const LOOK_AHEAD: u32 = 900;
/// In a chase, being early matters: a class is reopened for a state this many ticks earlier.
const CHASE_REOPEN_TICKS: f32 = 20.0;

pub struct Problem<'a> {
    pub rules: Simulation<'a>,
    pub heuristic: Heuristic,
    /// The machines that move by the clock.
    pub timetables: SpatialIndex<&'a dyn Timetable>,
    /// The work of simulating all of them one tick further.
    pub work_per_tick: u64,
    /// A class is reopened for a state that comes this many ticks earlier. It is infinite but in a
    /// chase.
    pub reopen_ticks: f32,
    /// The radii of the body as hazards see it: the largest among the level's jumps.
    pub hurt_radii: Vector,
    to_goal: OnceLock<DistanceField>,
}

impl<'a> Problem<'a> {
    pub fn new(rules: &Simulation<'a>, budget: Budget) -> Self {
        let machines = rules.level.machines().into_iter();
        let timed = machines.filter_map(|machine| Some((machine.timetable()?, machine.range())));
        let timetables = SpatialIndex::with_boxes(timed, rules.level.blueprint.tiles.size());
        Self {
            rules: rules.with_lazy_ropes(),
            heuristic: Heuristic::new(rules, budget),
            work_per_tick: timetables
                .iter()
                .map(|machine| machine.work_per_tick())
                .sum(),
            reopen_ticks: if rules.level.is_a_chase() {
                CHASE_REOPEN_TICKS
            } else {
                f32::INFINITY
            },
            hurt_radii: (rules.level.pens.iter().enumerate())
                .map(|(index, _)| rules.with_pen(Some(index as u16)).hurt_radii())
                .fold(rules.hurt_radii(), |largest, radii| largest.sup(&radii)),
            timetables,
            to_goal: OnceLock::new(),
        }
    }

    /// The heuristic's distances to the goal, before anything has been searched. They are wanted
    /// again from every checkpoint, so they are found only once.
    pub fn to_goal(&self, budget: Budget) -> &DistanceField {
        self.to_goal.get_or_init(|| {
            let level = self.rules.level;
            let unvisited = Grid::over(level, Visit::Never);
            self.heuristic.towards(&level.goals, &unvisited, budget)
        })
    }

    /// The state that `inputs` lead to, or the first in which the body is dead or finished. Every
    /// route is checked by this before it is reported.
    pub fn end_of(&self, start: &State, inputs: &Inputs, budget: Budget) -> State {
        let mut state = start.clone();
        let mut work = 0;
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
