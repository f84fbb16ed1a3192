//! The "Watch every try" screen.

use std::sync::Arc;

use super::tries::{Life, Tries, draw_blots};
use crate::game::hud;
use crate::geometry::Point;
use crate::sim::{Buttons, Event, Simulation};
use crate::sketch::Canvas;
use crate::sketch::colour::INK;
use crate::sketch::hero::Costume;
use crate::sketch::paper::PAPERS;
use crate::tick::TICK_RATE;
use crate::ui::ghost::Ghost;
use crate::ui::paint::Painter;
use crate::ui::playfield::Playfield;
use crate::ui::screen::{Context, Go, Screen};

/// The screen stays open for this long after the leader has finished.
const END_PAUSE_TICKS: u32 = 2 * TICK_RATE;

/// A life that is being replayed as a ghost.
struct Runner {
    life: Life,
    buttons: std::vec::IntoIter<Buttons>,
    ghost: Ghost,
}

/// Plays all the lives at once, as ghosts. Those that began at a checkpoint start when the leader
/// gets there.
///
/// The leader is the last life of the winning attempt that began at the current checkpoint. It is
/// drawn as the hero, and the camera and the machines follow its state.
pub struct TriesReplay {
    field: Playfield,
    leader_buttons: std::vec::IntoIter<Buttons>,
    waiting: Vec<Life>,
    runners: Vec<Runner>,
    deaths: Vec<Point>,
    ticks_since_end: u32,
    count: usize,
}

impl TriesReplay {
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
        replay.start_next_group();
        replay
    }

    /// Starts the lives of the next checkpoint from which the winning attempt has one waiting.
    fn start_next_group(&mut self) {
        if let Some(life) = self.waiting.iter().find(|life| !life.is_abandoned) {
            self.start_lives_at(life.start.core.checkpoint);
        }
    }

    /// Starts every waiting life that began at `checkpoint`. `None` is the level's start.
    fn start_lives_at(&mut self, checkpoint: Option<u16>) {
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

impl Screen for TriesReplay {
    fn update(&mut self, cx: &mut Context) -> Go {
        for _ in 0..self.field.pacer.advance(cx.seconds) {
            self.tick_runners(cx);
            let Some(buttons) = self.leader_buttons.next() else {
                self.start_next_group();
                self.field.idle();
                self.ticks_since_end += u32::from(self.leader_buttons.len() == 0);
                continue;
            };
            if self.field.tick(buttons).contains(Event::Checkpoint) {
                self.start_lives_at(self.field.state().core.checkpoint);
            }
            self.field.give_feedback(cx);
        }
        self.field.fill(cx.window);
        if self.ticks_since_end >= END_PAUSE_TICKS || cx.input.any_pressed() {
            return Go::Back;
        }
        Go::Stay
    }

    fn draw(&self, painter: &mut Painter, cx: &Context) {
        let blend = self.field.pacer.blend();
        self.field
            .draw_level(painter, self.field.viewport(blend, cx), blend, cx);
        draw_blots(painter, &self.deaths);
        let view = painter.view().padded(1.0);
        let inks = painter.inks();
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
