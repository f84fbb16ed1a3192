//! What every question about one level shares.

use std::sync::OnceLock;

use super::budget::{Budget, step};
use super::contact::Floors;
use super::guide::Guide;
use crate::collision::Placed;
use crate::geometry::Vector;
use crate::level::machines::Timetable;
use crate::sim::{Inputs, Simulation, State};

const SOONER_IN_A_CHASE: f32 = 20.0;

pub struct Survey<'a> {
    pub rules: Simulation<'a>,
    pub guide: Guide,
    /// The machines that move by the clock.
    pub timetables: Placed<&'a dyn Timetable>,
    /// The work of following all of them a tick further.
    pub work_ahead: u64,
    /// A state that is reached this many ticks sooner is worth trying afresh. Mostly none is.
    pub sooner: f32,
    /// The body to a hazard, with whichever of the level's jumps makes it largest.
    pub hurt_radii: Vector,
    floors: OnceLock<Floors>,
}

impl<'a> Survey<'a> {
    pub fn new(rules: &Simulation<'a>, budget: Budget) -> Self {
        let machines = rules.level.machines().into_iter();
        let timed = machines.filter_map(|machine| Some((machine.timetable()?, machine.range())));
        let timetables = Placed::with_boxes(timed, rules.level.blueprint.tiles.size());
        Self {
            rules: rules.unwatched(),
            guide: Guide::new(rules, budget),
            work_ahead: timetables.iter().map(|machine| machine.work_ahead()).sum(),
            sooner: if rules.level.is_a_chase() {
                SOONER_IN_A_CHASE
            } else {
                f32::INFINITY
            },
            hurt_radii: (rules.level.pens.iter().enumerate())
                .map(|(index, _)| rules.with_pen(Some(index as u16)).hurt_radii())
                .fold(rules.hurt_radii(), |largest, it| largest.sup(&it)),
            timetables,
            floors: OnceLock::new(),
        }
    }

    pub fn floors(&self) -> &Floors {
        self.floors.get_or_init(|| Floors::new(self.rules.level))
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
