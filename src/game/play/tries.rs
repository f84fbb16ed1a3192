//! Every life that the player has had on this page: the blots that they left, and their replay.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::game::hud;
use crate::geometry::Point;
use crate::profile::Profile;
use crate::sim::{Assists, Buttons, Event, Inputs, Simulation, State};
use crate::sketch::Canvas;
use crate::sketch::colour::INK;
use crate::sketch::hero::Costume;
use crate::sketch::marks::blot;
use crate::sketch::paper::PAPERS;
use crate::tick::TICK_RATE;
use crate::ui::effects::blot_place;
use crate::ui::ghost::Ghost;
use crate::ui::paint::Painter;
use crate::ui::playfield::Playfield;
use crate::ui::screen::{Context, Go, Screen};

/// Only the last so many are kept.
const MOST_LIVES: usize = 150;
/// The replay stays on its last picture for this many ticks.
const CURTAIN_TICKS: u32 = 2 * TICK_RATE;

/// From a start or a respawn to a death, a restart, a change of the rules, or the goal.
#[derive(Clone)]
struct Life {
    start: State,
    profile: Profile,
    assists: Assists,
    inputs: Inputs,
    /// Whether a restart has come after it.
    is_abandoned: bool,
}

#[derive(Default)]
pub struct Tries {
    lives: VecDeque<Life>,
    is_life_over: bool,
    /// Where the feet were at each death.
    pub deaths: VecDeque<Point>,
}

impl Tries {
    /// Takes note of the tick that `field` has just played.
    pub fn note(&mut self, field: &Playfield) {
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

    /// A wait before the first press is no part of a life: the replay would only stand there.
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
        self.lives
            .iter_mut()
            .for_each(|life| life.is_abandoned = true);
    }
}

/// The blot that each death has left.
pub fn draw_blots<'a>(painter: &mut Painter, deaths: impl IntoIterator<Item = &'a Point>) {
    let (view, colour) = (painter.view().padded(1.0), painter.inks().line.faded(0.3));
    for at in deaths
        .into_iter()
        .copied()
        .map(blot_place)
        .filter(|at| view.contains(*at))
    {
        blot(painter, at, 0.36, colour);
    }
}

struct Runner {
    life: Life,
    buttons: std::vec::IntoIter<Buttons>,
    ghost: Ghost,
}

/// All the lives at once. Those that began at a checkpoint set off when the leader gets there.
///
/// The leader is the life that got furthest from the last checkpoint, and the camera and the
/// machines are its own.
pub struct Replay {
    field: Playfield,
    leader_buttons: std::vec::IntoIter<Buttons>,
    waiting: Vec<Life>,
    runners: Vec<Runner>,
    deaths: Vec<Point>,
    ticks_since_end: u32,
    count: usize,
}

impl Replay {
    pub fn new(tries: &Tries, field: &Playfield) -> Self {
        let mut replay = Self {
            field: Playfield::of(Arc::clone(&field.level_page), field.profile.clone()),
            leader_buttons: Vec::new().into_iter(),
            waiting: tries.lives.iter().cloned().collect(),
            runners: Vec::new(),
            deaths: Vec::new(),
            ticks_since_end: 0,
            count: tries.lives.len(),
        };
        replay.set_off_next();
        replay
    }

    /// Starts the lives of the next place where the winning go began one.
    fn set_off_next(&mut self) {
        if let Some(life) = self.waiting.iter().find(|life| !life.is_abandoned) {
            self.set_off(life.start.core.checkpoint);
        }
    }

    fn set_off(&mut self, checkpoint: Option<u16>) {
        let began_there = |life: &mut Life| life.start.core.checkpoint == checkpoint;
        let mut lives: Vec<_> = self.waiting.extract_if(.., began_there).collect();
        if let Some(leader) = lives.pop_if(|life| !life.is_abandoned) {
            self.leader_buttons = leader.inputs.iter().collect::<Vec<_>>().into_iter();
            self.field.profile = leader.profile;
            self.field.assists = leader.assists;
            self.field.resume(leader.start);
        }
        self.runners.extend(lives.into_iter().map(|life| Runner {
            buttons: life.inputs.iter().collect::<Vec<_>>().into_iter(),
            ghost: Ghost::new(life.start.clone()),
            life,
        }));
    }

    fn tick_runners(&mut self, cx: &Context) {
        self.runners.retain_mut(|runner| {
            let Some(buttons) = runner.buttons.next() else {
                return false;
            };
            let rules = Simulation::new(self.field.level(), &runner.life.profile);
            runner
                .ghost
                .tick(&rules.with_assists(runner.life.assists), buttons);
            if runner.ghost.state.is_dead() {
                self.deaths.push(runner.ghost.state.feet());
                cx.sound.effect("blot");
            }
            true
        });
    }
}

impl Screen for Replay {
    fn update(&mut self, cx: &mut Context) -> Go {
        for _ in 0..self.field.pacer.advance(cx.seconds) {
            self.tick_runners(cx);
            let Some(buttons) = self.leader_buttons.next() else {
                self.set_off_next();
                self.field.idle();
                self.ticks_since_end += u32::from(self.leader_buttons.len() == 0);
                continue;
            };
            if self.field.tick(buttons).contains(Event::Checkpoint) {
                self.set_off(self.field.state().core.checkpoint);
            }
            self.field.give_feedback(cx);
        }
        self.field.fill(cx.window);
        if self.ticks_since_end >= CURTAIN_TICKS || cx.input.any_pressed() {
            return Go::Back;
        }
        Go::Stay
    }

    fn draw(&self, painter: &mut Painter, cx: &Context) {
        let blend = self.field.pacer.blend();
        self.field
            .draw_level(painter, self.field.viewport(blend, cx), blend, cx);
        draw_blots(painter, &self.deaths);
        let (view, inks) = (painter.view().padded(1.0), painter.inks());
        for runner in self
            .runners
            .iter()
            .filter(|runner| view.contains(runner.ghost.state.feet()))
        {
            runner
                .ghost
                .draw(painter, blend, Costume::ghost(inks, inks.line));
        }
        self.field.draw_player(painter, blend, cx);

        let tries = match self.count {
            1 => "Your one try".into(),
            count => format!("All {count} tries at once"),
        };
        let remark = (format!("{tries}. Any key goes back."), INK);
        painter.use_overlay_viewport();
        painter.on_paper(&PAPERS[0], |painter| hud::draw_remarks(painter, &[remark]));
    }
}
