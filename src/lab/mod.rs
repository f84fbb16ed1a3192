//! The jump lab: play while you tune, see the arcs, compare two jumps, and wind time back.
//!
//! The current jump is the one being tuned, which the panels call the jump "in hand". The pinned
//! jump is a second one to compare it with, and is played by a ghost.

mod charts;
mod clock;
mod feel;
mod figures;
mod from_engine;
mod handles;
mod level_trials;
mod levels;
mod panel;
mod presses;
mod profile_file;
mod recorder;
mod shape;
mod sliders;
mod timeline;
mod to_engine;
mod tuning;

use std::path::PathBuf;

use clock::Clock;
use figures::Figures;
use from_engine::EngineFigures;
use handles::Handles;
use levels::Levels;
use recorder::Recorder;
use to_engine::Exporter;
use tuning::Tuning;

use crate::analysis::flight::Press;
use crate::file::Error;
use crate::geometry::{Vector, vector};
use crate::host::Key;
use crate::save::Store;
use crate::save::bindings::Control;
use crate::sim::{Buttons, Event, Simulation, State};
use crate::sketch::Canvas;
use crate::sketch::colour::Colour;
use crate::sketch::hero::Costume;
use crate::sketch::marks;
use crate::ui::arcs::arc;
use crate::ui::ghost::Ghost;
use crate::ui::paint::Painter;
use crate::ui::panels;
use crate::ui::playfield::Playfield;
use crate::ui::screen::{Context, Go, LabLevel, Screen};

/// At least this many tiles show beside the panels.
const LEAST_VIEW: Vector = vector(20.0, 14.0);
/// The trails show the jumps of this many ticks.
const TRAIL_TICKS: usize = 420;

/// The arcs are drawn for at most this many ticks after the hero has left the ground.
const ARC_TICKS: usize = 600;
/// The lab's own course is rated from this checkpoint on, as nothing before it can kill.
const FIRST_RATED_CHECKPOINT: u16 = 5;

pub struct Lab {
    field: Playfield,
    tuning: Tuning,
    /// The pinned profile's ghost.
    ghost: Ghost,
    clock: Clock,
    recorder: Recorder,
    level: LabLevel,
    current_figures: Figures,
    pinned_figures: Figures,
    levels: Levels,
    /// The level that gets the current jump once that has been saved.
    giving_to: Option<PathBuf>,
    handles: Handles,
    engine_figures: EngineFigures,
    exporter: Exporter,
    tab: panel::Tab,
    /// What a button in the panel has asked for.
    go: Option<Go>,
}

impl Lab {
    /// `profile_file` is where the field's profile came from, unless it is a preset.
    pub fn open(
        field: Playfield,
        profile_file: Option<PathBuf>,
        level: LabLevel,
        store: &Store,
    ) -> Result<Self, Error> {
        let in_editor = match &level {
            LabLevel::InEditor(path, _) => Some(path.clone()),
            _ => None,
        };
        Ok(Self {
            tuning: Tuning::open(&field.profile, profile_file, in_editor, store)?,
            ghost: Ghost::new(field.state().clone()),
            clock: Clock::default(),
            recorder: Recorder::new(store),
            current_figures: Figures::default(),
            pinned_figures: Figures::default(),
            levels: Levels::new(&level, store),
            level,
            giving_to: None,
            handles: Handles::default(),
            engine_figures: EngineFigures::default(),
            exporter: Exporter::default(),
            tab: panel::Tab::Feel,
            go: None,
            field,
        })
    }

    fn update_figures(&mut self, seconds: f64) {
        let page = &self.field.level_page;
        let profile = self.tuning.profile();
        let from = matches!(self.level, LabLevel::Course).then_some(FIRST_RATED_CHECKPOINT);
        self.current_figures.update(profile, page, from, seconds);
        match &self.tuning.pinned {
            Some(pinned) => self.pinned_figures.update(pinned, page, from, seconds),
            None => self.pinned_figures = Figures::default(),
        }
        let is_shown = self.tab == panel::Tab::Levels;
        let is_busy = self.current_figures.is_rating() || self.pinned_figures.is_rating();
        self.levels.update(profile, is_shown, is_busy, seconds);
    }

    /// Writes the current jump's name into the level that is to have it, once the jump has been
    /// saved.
    fn finish_giving(&mut self, cx: &mut Context) {
        if !self.tuning.document.is_busy()
            && let Some(level) = self.giving_to.take()
            && let Some(jump) = self.tuning.as_offered_jump()
        {
            let name = level.file_name().unwrap_or_default().display();
            match jump.give_to(&level) {
                Ok(key) => cx.toast(format!("{name} now has the jump {key}.")),
                Err(error) => cx.toast(error.summary()),
            }
            self.levels.forget_own_levels();
        }
    }

    fn start_from(&mut self, state: State) {
        self.ghost = Ghost::new(state.clone());
        self.field.resume(state);
        self.recorder.playback.clear();
    }

    fn restart(&mut self) {
        self.start_from(self.field.rules().start());
        self.clock.is_paused = false;
    }

    /// Plays a tick with the playback's next buttons, or with the `live` ones if there is no
    /// playback.
    fn tick(&mut self, live: Buttons, cx: &mut Context) {
        let buttons = self.recorder.playback.pop_front().unwrap_or(live);
        let state = self.field.state();
        self.recorder.record(state.ticks(), buttons);
        // The ghost rejoins the hero at each jump from the ground, so that the two arcs can be
        // compared.
        if state.is_grounded()
            && buttons.holds(Buttons::JUMP)
            && !state.core.player.held.holds(Buttons::JUMP)
        {
            self.ghost.move_to(state);
        }
        let events = self.field.tick(buttons);
        self.field.give_feedback(cx);
        match &self.tuning.pinned {
            Some(pinned) if !events.contains(Event::Respawn) => {
                let rules = Simulation::new(self.field.level(), pinned);
                self.ghost.tick(&rules, buttons);
            }
            _ => self.ghost = Ghost::new(self.field.state().clone()),
        }
        self.clock.is_paused |= events.contains(Event::Goal);
    }

    fn follow_keys(&mut self, cx: &mut Context) {
        if cx.input.pressed(Control::Restart) {
            self.restart();
        }
        // The number keys go to the checkpoints.
        let checkpoint = cx
            .input
            .shortcuts()
            .find_map(|key| key.digit()?.checked_sub(1));
        if let Some(index) = checkpoint
            && index < self.field.level().checkpoints.len()
        {
            self.recorder.stop(self.field.state().ticks());
            self.start_from(self.field.rules().start_at_checkpoint(index as u16, None));
        }
        self.field.shows_sweeps ^= cx.input.shortcut(Key::F3);
        self.tuning.follow_keys(cx);
    }

    /// The arcs start from where the hero stands, and stay there while it flies along one.
    fn draw_arcs(&self, painter: &mut Painter) {
        let mut recent = self.field.rewind.past().rev().take(ARC_TICKS);
        let Some(from) = recent.find(|frame| frame.state.is_grounded()) else {
            return;
        };
        let steering = if from.state.core.player.faces_left {
            Buttons::LEFT
        } else {
            Buttons::RIGHT
        };
        let inks = painter.inks();
        let mut draw = |profile, colour: Colour| {
            let rules = Simulation::new(self.field.level(), profile);
            for (press, radius, opacity) in [(Press::Tap, 0.04, 0.5), (Press::Held, 0.05, 0.8)] {
                let points = arc(&rules, &from.state, press, steering);
                marks::dots(painter, points, radius, colour.faded(opacity));
            }
        };
        if let Some(pinned) = &self.tuning.pinned {
            draw(pinned, inks.compare);
        }
        draw(&self.field.profile, inks.line);
    }
}

impl Screen for Lab {
    fn panels(&mut self, egui: &mut egui::Ui, cx: &mut Context) {
        self.side_panel(egui, cx);
        self.chart_panel(egui, cx);
        self.field.fit(panels::room_left(egui), LEAST_VIEW);
        self.tuning.ask(egui, cx);
        let pixels_per_tile = self.engine_figures.pixels_per_tile();
        self.exporter
            .show_dialog(egui, self.tuning.profile(), pixels_per_tile, cx);
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.follow_keys(cx);
        let has_saved = self.tuning.update(cx);
        if has_saved {
            self.levels.forget_own_levels();
        }
        self.field.profile.clone_from(self.tuning.profile());
        self.update_figures(cx.seconds);
        self.finish_giving(cx);
        self.run_clock(cx);
        self.recorder.finish_saving(cx);
        let leaves = |key| matches!(key, Key::Escape | Key::F4 | Key::PadEast);
        if cx.input.pressed(Control::Pause) || cx.input.shortcuts().any(leaves) {
            return Go::Back;
        }
        self.go.take().unwrap_or(Go::Stay)
    }

    fn draw(&self, painter: &mut Painter, cx: &Context) {
        let blend = if self.clock.is_paused {
            1.0
        } else {
            self.field.pacer.blend()
        };
        self.field
            .draw_level(painter, self.field.viewport(blend, cx), blend, cx);
        let inks = painter.inks();
        let recent = self.field.rewind.past().rev().take(TRAIL_TICKS);
        let trail = recent
            .filter(|frame| !frame.state.is_grounded())
            .map(|frame| frame.state.feet());
        marks::dots(painter, trail, 0.04, inks.pencil.faded(0.35));
        self.draw_arcs(painter);
        if self.tuning.pinned.is_some() {
            self.ghost
                .draw(painter, blend, Costume::ghost(inks, inks.compare));
        }
        self.field.draw_player(painter, blend, cx);
    }

    fn try_close(&mut self, cx: &mut Context) -> bool {
        if let LabLevel::InEditor(_, shared) = &self.level {
            shared.set(self.tuning.as_offered_jump());
        }
        let has_closed = self.tuning.try_close(&cx.store);
        self.recorder.stop(self.field.state().ticks());
        has_closed && !self.recorder.is_saving()
    }
}
