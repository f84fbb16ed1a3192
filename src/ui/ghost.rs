//! A second hero, who takes other buttons or has another jump.

use super::animator::Animator;
use super::paint::Painter;
use crate::analysis::trace::replay;
use crate::collision::centre_of;
use crate::geometry::Point;
use crate::sim::{Buttons, Event, Inputs, Simulation, State};
use crate::sketch::hero::{Costume, draw_hero};

pub struct Ghost {
    pub state: State,
    animator: Animator,
}

impl Ghost {
    pub fn new(state: State) -> Self {
        Self {
            animator: Animator::new(&state),
            state,
        }
    }

    pub fn move_to(&mut self, state: &State) {
        if self.state.feet() != state.feet() {
            self.animator = Animator::new(state);
        }
        self.state.clone_from(state);
    }

    pub fn tick(&mut self, rules: &Simulation, buttons: Buttons) {
        let events = rules.step(&mut self.state, buttons);
        self.animator.tick(rules, &self.state, events);
    }

    pub fn feet(&self, blend: f64) -> Point {
        self.animator.figure(blend).feet
    }

    pub fn draw(&self, painter: &mut Painter, blend: f64, costume: Costume) {
        draw_hero(painter, &self.animator.figure(blend), costume);
    }
}

/// A run to race against.
pub struct ReplayGhost {
    pub ghost: Ghost,
    /// Where its middle is on each tick.
    pub path: Vec<Point>,
    buttons: Vec<Buttons>,
    /// The tick on which it first touched each checkpoint.
    splits: Vec<Option<u32>>,
}

impl ReplayGhost {
    /// `None` unless the inputs really do finish this level, so that no ghost is replayed wrongly.
    pub fn new(rules: &Simulation, inputs: &Inputs) -> Option<Self> {
        let mut splits = vec![None; rules.level.checkpoints.len()];
        let mut path = Vec::new();
        let end = replay(rules, rules.start(), inputs, |state, events| {
            path.push(centre_of(state.feet()));
            if events.contains(Event::Checkpoint)
                && let Some(index) = state.core.checkpoint
            {
                splits[usize::from(index)].get_or_insert(state.ticks());
            }
        });
        let buttons = inputs.iter().take(end.ticks() as usize).collect();
        end.is_finished().then(|| Self {
            ghost: Ghost::new(rules.start()),
            path,
            buttons,
            splits,
        })
    }

    pub fn tick(&mut self, rules: &Simulation) {
        let buttons = self.buttons.get(self.ghost.state.ticks() as usize).copied();
        self.ghost.tick(rules, buttons.unwrap_or_default());
    }

    /// How many ticks behind the ghost `state` is, at the checkpoint or the goal that it is at.
    pub fn ticks_behind(&self, state: &State) -> Option<i64> {
        let own = if state.is_finished() {
            self.buttons.len() as u32
        } else {
            self.splits[usize::from(state.core.checkpoint?)]?
        };
        Some(i64::from(state.ticks()) - i64::from(own))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Level, Profile};

    #[test]
    fn a_ghost_gives_splits_and_is_refused_by_a_level_that_it_does_not_finish() {
        let profile = Profile::default();
        let run = Inputs::parse("", "90,R").unwrap();
        let [level, changed] = ["P..C..G", "P..C^.G"]
            .map(|row| Level::parse("", &format!("map = '''\n{row}\n#######'''")).unwrap());
        assert!(ReplayGhost::new(&Simulation::new(&changed, &profile), &run).is_none());

        let rules = Simulation::new(&level, &profile);
        let ghost = ReplayGhost::new(&rules, &run).unwrap();
        let mut leads = Vec::new();
        replay(
            &rules,
            rules.start(),
            &Inputs::parse("", "7\n90,R").unwrap(),
            |state, events| {
                leads.extend(ghost.ticks_behind(state).filter(|_| !events.is_empty()));
            },
        );
        assert_eq!(leads, [7, 7]);
    }
}
