//! A faint ghost that does one move over and over, with its keys lighting up.

use super::ghost::Ghost;
use super::paint::Painter;
use super::screen::Context;
use crate::collision::centre_of;
use crate::geometry::{Bounds, Point, vector};
use crate::level::piece::{DEMO_INPUTS, Kind};
use crate::save::bindings::Control;
use crate::sim::{Buttons, Inputs, Simulation, State};
use crate::sketch::Canvas;
use crate::sketch::colour::INK;
use crate::sketch::hero::Costume;
use crate::sketch::machines::draw_movers;
use crate::sketch::page::Snapshot;

/// It fades in before its move and out after it, for this many ticks each.
const FADE_TICKS: usize = 24;
const LONGEST_TICKS: usize = 1200;
const KEYS: [(Buttons, Control); 5] = [
    (Buttons::LEFT, Control::Left),
    (Buttons::RIGHT, Control::Right),
    (Buttons::UP, Control::Up),
    (Buttons::DOWN, Control::Down),
    (Buttons::JUMP, Control::Jump),
];
const KEY_HEIGHT: f64 = 0.66;

pub struct Demo {
    start: State,
    buttons: Vec<Buttons>,
    ghost: Ghost,
    /// Ticks since this time round began.
    age: usize,
    /// The box round its whole path.
    pub area: Bounds,
    /// Where the feet finish.
    pub end: Point,
}

impl Demo {
    pub fn new(rules: &Simulation, start: State, buttons: Vec<Buttons>) -> Self {
        let mut state = start.clone();
        let mut way = vec![state.feet()];
        for held in &buttons {
            rules.step(&mut state, *held);
            way.push(state.feet());
        }
        Self {
            ghost: Ghost::new(start.clone()),
            start,
            buttons,
            age: 0,
            area: Bounds::of(way),
            end: state.feet(),
        }
    }

    /// The demos that are placed in the level. Any that has no room to start is left out.
    pub fn all_in(rules: &Simulation) -> Vec<Self> {
        let pieces = rules.level.blueprint.pieces_of(Kind::Demo);
        let demos = pieces.filter_map(|piece| {
            let inputs = Inputs::from_words(piece.text(&DEMO_INPUTS)).ok()?;
            let start = rules.start_at(piece.points[0].into()).ok()?;
            Some(Self::new(
                rules,
                start,
                inputs.iter().take(LONGEST_TICKS).collect(),
            ))
        });
        demos.collect()
    }

    /// What it holds on this tick, if it is in the middle of its move.
    fn held(&self) -> Option<Buttons> {
        self.buttons
            .get(self.age.checked_sub(FADE_TICKS + 1)?)
            .copied()
    }

    fn length(&self) -> usize {
        self.buttons.len() + 2 * FADE_TICKS
    }

    pub fn tick(&mut self, rules: &Simulation) {
        self.age = (self.age + 1) % self.length();
        if self.age == 0 {
            self.ghost = Ghost::new(self.start.clone());
        } else if self.age > FADE_TICKS {
            self.ghost.tick(rules, self.held().unwrap_or_default());
        }
    }

    pub fn draw(&self, painter: &mut Painter, rules: &Simulation, blend: f64, cx: &Context) {
        let state = &self.ghost.state;
        if !painter.view().padded(2.0).contains(state.feet()) {
            return;
        }
        let blend = if self.age > FADE_TICKS { blend } else { 1.0 };
        let from_an_end = self.age.min(self.length() - self.age);
        let opacity = (1.6 * from_an_end as f64 / FADE_TICKS as f64).min(1.0);
        let inks = painter.inks();
        // The demo has its own clock, so its platforms and the like are not where the player's are.
        // Draw faint copies of those next to it.
        painter.faded(0.3 * opacity, |painter| {
            let near = Bounds::of([centre_of(state.feet())]).padded(1.0);
            let snapshot = Snapshot {
                blend,
                ..Snapshot::still(state, rules.profile)
            };
            draw_movers(painter, rules.level, &snapshot, &near);
        });
        painter.faded(opacity, |painter| {
            self.ghost
                .draw(painter, blend, Costume::ghost(inks, inks.pencil));
            self.draw_keys(painter, self.ghost.feet(blend) + vector(0.0, 1.75), cx);
        });
    }

    /// A cap for each key that the move uses, in a row about `middle`.
    fn draw_keys(&self, painter: &mut Painter, middle: Point, cx: &Context) {
        let inks = painter.inks();
        let lettering = inks.pencil.letters(0.48).centred();
        let mut caps = Vec::new();
        for (button, control) in KEYS
            .into_iter()
            .filter(|(button, _)| self.buttons.iter().any(|held| held.holds(*button)))
        {
            let label = cx.input.hint(control);
            let width = (painter.width_of(&label, lettering) + 0.3).max(KEY_HEIGHT);
            caps.push((
                label,
                width,
                self.held().is_some_and(|held| held.holds(button)),
            ));
        }
        let mut left = middle.x - caps.iter().map(|(_, width, _)| width + 0.12).sum::<f64>() / 2.0;
        for (label, width, is_down) in caps {
            let centre = Point::new(
                left + width / 2.0,
                middle.y - if is_down { 0.07 } else { 0.0 },
            );
            let cap = Bounds::around(centre, vector(width, KEY_HEIGHT) / 2.0);
            let (fill, colour) = if is_down {
                (inks.prize, INK)
            } else {
                (inks.paper, inks.pencil)
            };
            painter.shape(&cap.corners(), fill, colour.pen(0.035));
            if !is_down {
                painter.line(&cap.corners()[..2], colour.pen(0.09));
            }
            painter.text(
                &label,
                centre - vector(0.0, 0.15),
                colour.letters(lettering.size).centred(),
            );
            left += width + 0.12;
        }
    }
}
