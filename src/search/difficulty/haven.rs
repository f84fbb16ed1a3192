//! Havens: ground or a rope on which a person can stop and gather themselves. What went before a haven has
//! no bearing on what comes after, so a route is a chain of legs from one to the next.

use super::course::Course;
use crate::collision::Owner;
use crate::geometry::Point;
use crate::search::budget::step;
use crate::search::contact::Contact;
use crate::search::survey::Survey;
use crate::sim::state::Core;
use crate::sim::{Buttons, Simulation, State};

/// A landing is seen coming, so it takes only this many ticks to let go after it.
const LETTING_GO: u32 = 6;
/// The ticks for which the body then has to be safe there.
const BREATHER: u32 = 45;
/// On a rope it is a whole swing.
const SWING: u32 = 120;

#[derive(Clone, Copy, Debug)]
pub struct Haven {
    pub contact: Contact,
    pen: Option<u16>,
    pub feet: Point,
}

impl Haven {
    pub fn is_like(&self, other: &Self, rules: &Simulation) -> bool {
        self.contact == other.contact
            && rules.jump_of(self.pen).moves_like(rules.jump_of(other.pen))
    }

    pub fn under(survey: &Survey, state: &State) -> Option<Self> {
        let contact = survey.floors().under(&state.core)?;
        Some(Self {
            contact,
            pen: state.core.pen,
            feet: state.feet(),
        })
    }

    /// Whether the body is here, and could stop.
    pub fn holds(&self, survey: &Survey, state: &State, work: &mut u64) -> bool {
        let here = Self::under(survey, state);
        here.is_some_and(|here| here.contact == Contact::Goal || here.is_like(self, &survey.rules))
            && can_stop(survey, state, work)
    }
}

pub fn can_stop(survey: &Survey, state: &State, work: &mut u64) -> bool {
    let (rules, floors, mut state) = (&survey.rules, survey.floors(), state.clone());
    let (contact, steering) = (
        floors.under(&state.core),
        state.core.player.held.only(Buttons::STEERING),
    );
    let is_on_rope = matches!(contact, Some(Contact::Rope(_)));
    for tick in 0..LETTING_GO + if is_on_rope { SWING } else { BREATHER } {
        let buttons = if tick < LETTING_GO {
            steering
        } else {
            Buttons::NONE
        };
        let (_, meter) = step(rules, &mut state, buttons, work);
        if !state.core.is_alive() {
            return state.is_finished();
        }
        if tick >= LETTING_GO && !meter.is_timed() && state.core.is_at_rest(rules.level) {
            break;
        }
    }
    floors.under(&state.core) == contact
}

impl Course {
    /// `None` unless that touch is of a rope or firm ground, and what follows needs no speed from before it.
    pub fn haven(&self, rules: &Simulation, index: usize) -> Option<Haven> {
        let touch = &self.touches[index];
        let end = self
            .touches
            .get(index + 1)
            .map_or(self.frames.len() as u32, |next| next.tick);
        let first = &self.frame(touch.tick).core;
        let on_it = (touch.tick..end).map(|tick| &self.frame(tick).core);
        let last = on_it
            .take_while(|it| it.player.is_supported())
            .last()
            .unwrap_or(first);
        let run = &rules.jump_of(last.pen).run;
        let room = (last.player.feet.x - first.player.feet.x).abs() + 1.0;
        let from_rest = (2.0 * run.acceleration * room).sqrt().min(run.speed) + 1.0;
        let carries_speed = [first, last]
            .iter()
            .all(|it| it.player.run.abs() > from_rest);
        let contact = touch.contact.filter(|it| match it {
            Contact::Floor(_) | Contact::Platform(_) => !carries_speed && !is_on_pencil(last),
            Contact::Goal | Contact::Rope(_) => true,
            Contact::Spring(_) | Contact::Wall { .. } => false,
        })?;
        Some(Haven {
            contact,
            pen: last.pen,
            feet: touch.feet,
        })
    }

    /// Those after the start. Where the route comes back to one, the loop is left out.
    pub fn havens(&self, rules: &Simulation) -> Vec<Haven> {
        let mut all = Vec::from_iter(self.haven(rules, 0));
        let skipped = all.len();
        for haven in (1..self.touches.len()).filter_map(|index| self.haven(rules, index)) {
            match all.iter().position(|it| it.is_like(&haven, rules)) {
                Some(index)
                    if index + 1 == all.len() || matches!(haven.contact, Contact::Floor(_)) =>
                {
                    all.truncate(index + 1)
                }
                _ => all.push(haven),
            }
        }
        all.split_off(skipped)
    }
}

fn is_on_pencil(core: &Core) -> bool {
    core.player
        .footing()
        .is_some_and(|it| matches!(it.owner, Owner::Pencil(_)))
}
