//! Every life that the player has had in this level, and the ink blots that mark their deaths.

use std::collections::VecDeque;

use crate::geometry::Point;
use crate::profile::Profile;
use crate::sim::{Assists, Buttons, Event, Inputs, State};
use crate::sketch::Canvas;
use crate::sketch::marks::blot;
use crate::ui::effects::blot_place;
use crate::ui::paint::Painter;
use crate::ui::playfield::Playfield;

/// Older lives and deaths are forgotten.
const MOST_LIVES: usize = 150;

/// From a start or a respawn to a death, a restart, a change of the rules, or the goal.
#[derive(Clone)]
pub struct Life {
    pub start: State,
    pub profile: Profile,
    pub assists: Assists,
    pub inputs: Inputs,
    /// Whether a restart has come after it.
    pub is_abandoned: bool,
}

#[derive(Default)]
pub struct Tries {
    pub lives: VecDeque<Life>,
    is_life_over: bool,
    /// Where the feet were at each death.
    pub deaths: VecDeque<Point>,
}

impl Tries {
    /// Records the tick that `field` has just played.
    pub fn record_tick(&mut self, field: &Playfield) {
        let mut past = field.rewind.past().rev();
        let (Some(now), Some(before)) = (past.next(), past.next()) else {
            return;
        };
        if !before.state.core.is_alive() {
            return;
        }
        if before.state.is_grounded() {
            self.forget_waiting();
        }
        let goes_on = |life: &Life| life.profile == field.profile && life.assists == field.assists;
        if self.is_life_over || !self.lives.back().is_some_and(goes_on) {
            if self.lives.len() == MOST_LIVES {
                self.lives.pop_front();
            }
            self.lives.push_back(Life {
                start: before.state.clone(),
                profile: field.profile.clone(),
                assists: field.assists,
                inputs: Inputs::default(),
                is_abandoned: false,
            });
        }
        if let Some(life) = self.lives.back_mut() {
            life.inputs.hold(now.buttons, 1);
        }
        self.is_life_over = !now.state.core.is_alive();
        if now.events.contains(Event::Die) {
            if self.deaths.len() == MOST_LIVES {
                self.deaths.pop_front();
            }
            self.deaths.push_back(now.state.feet());
        }
    }

    /// Drops the current life if no button has been pressed in it, so that the replay does not
    /// begin with the hero standing still.
    fn forget_waiting(&mut self) {
        let has_only_waited =
            |life: &mut Life| life.inputs.iter().all(|held| held == Buttons::NONE);
        if !self.is_life_over {
            self.is_life_over = self.lives.pop_back_if(has_only_waited).is_some();
        }
    }

    pub fn note_restart(&mut self) {
        self.forget_waiting();
        self.is_life_over = true;
        for life in &mut self.lives {
            life.is_abandoned = true;
        }
    }
}

/// The blot that each death has left.
pub fn draw_blots<'a>(painter: &mut Painter, deaths: impl IntoIterator<Item = &'a Point>) {
    let view = painter.view().padded(1.0);
    let colour = painter.inks().line.faded(0.3);
    for at in deaths
        .into_iter()
        .copied()
        .map(blot_place)
        .filter(|at| view.contains(*at))
    {
        blot(painter, at, 0.36, colour);
    }
}
