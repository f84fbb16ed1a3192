//! The jump lab: play while you tune, see the arcs, compare two jumps, and wind time back.

mod charts;
mod clock;
mod feel;
mod figures;
mod from_engine;
mod handles;
mod levels;
mod panel;
mod profile_file;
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

/// The course is rated only from this checkpoint, where its exam begins. The rest cannot kill.
const EXAM_CHECKPOINT: u16 = 5;

pub struct Lab {
    field: Playfield,
    tuning: Tuning,
    /// The pinned profile's ghost.
    ghost: Ghost,
    clock: Clock,
    level: LabLevel,
    own_figures: Figures,
    pinned_figures: Figures,
    levels: Levels,
    /// The level that gets the jump in hand once that has been saved.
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
            clock: Clock::new(store),
            own_figures: Figures::default(),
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
        let (page, tuning) = (&self.field.level_page, &self.tuning);
        let from = matches!(self.level, LabLevel::Course).then_some(EXAM_CHECKPOINT);
        self.own_figures
            .update(Some(tuning.profile()), page, from, seconds);
        self.pinned_figures
            .update(tuning.pinned.as_ref(), page, from, seconds);
        let is_busy = self.own_figures.is_rating() || self.pinned_figures.is_rating();
        self.levels.update(
            tuning.profile(),
            self.tab == panel::Tab::Levels,
            is_busy,
            seconds,
        );
    }

    fn finish_giving(&mut self, cx: &mut Context) {
        let level = self.giving_to.take_if(|_| !self.tuning.document.is_busy());
        let Some((level, jump)) = level.zip(self.tuning.on_offer()) else {
            return;
        };
        let name = level.file_name().unwrap_or_default().display();
        match jump.give_to(&level) {
            Ok(key) => cx.toast(format!("{name} now has the jump {key}.")),
            Err(error) => cx.toast(error.summary()),
        }
        self.levels.forget_own_levels();
    }

    fn start_from(&mut self, state: State) {
        self.ghost = Ghost::new(state.clone());
        self.field.resume(state);
        self.clock.interrupt();
    }

    fn tick(&mut self, buttons: Buttons, cx: &mut Context) {
        // The two take off from the same spot, at each jump from the ground.
        let state = self.field.state();
        if state.is_grounded()
            && buttons.holds(Buttons::JUMP)
            && !state.core.player.held.holds(Buttons::JUMP)
        {
            self.ghost.move_to(state);
        }
        let events = self.field.tick(buttons);
        self.field.give_feedback(cx);
        match &self.tuning.pinned {
            Some(pinned) if !events.contains(Event::Respawn) => self
                .ghost
                .tick(&Simulation::new(self.field.level(), pinned), buttons),
            _ => self.ghost = Ghost::new(self.field.state().clone()),
        }
        if events.contains(Event::Goal) {
            self.clock.pause();
        }
    }

    fn follow_keys(&mut self, cx: &mut Context) {
        if cx.input.pressed(Control::Restart) {
            self.start_from(self.field.rules().start());
            self.clock.resume();
        }
        // The number keys go to the checkpoints, which on the course are its stations.
        let station = cx
            .input
            .shortcuts()
            .find_map(|key| key.digit()?.checked_sub(1));
        if let Some(station) = station.filter(|index| *index < self.field.level().checkpoints.len())
        {
            self.stop_recording();
            self.start_from(self.field.rules().start_at_checkpoint(station as u16, None));
        }
        self.field.shows_sweeps ^= cx.input.shortcut(Key::F3);
        self.tuning.follow_keys(cx);
    }

    /// The arcs start from where the hero stands, and stay there while it flies along one.
    fn draw_arcs(&self, painter: &mut Painter) {
        let Some(from) = self
            .field
            .rewind
            .past()
            .rev()
            .take(600)
            .find(|frame| frame.state.is_grounded())
        else {
            return;
        };
        let steering = if from.state.core.player.faces_left {
            Buttons::LEFT
        } else {
            Buttons::RIGHT
        };
        let inks = painter.inks();
        for (profile, colour) in self
            .tuning
            .pinned
            .iter()
            .map(|pinned| (pinned, inks.compare))
            .chain([(&self.field.profile, inks.line)])
        {
            let rules = Simulation::new(self.field.level(), profile);
            for (press, radius, opacity) in [(Press::Tap, 0.04, 0.5), (Press::Held, 0.05, 0.8)] {
                marks::dots(
                    painter,
                    arc(&rules, &from.state, press, steering),
                    radius,
                    colour.faded(opacity),
                );
            }
        }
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
        if self.tuning.update(cx) {
            self.levels.forget_own_levels();
        }
        self.field.profile.clone_from(self.tuning.profile());
        self.update_figures(cx.seconds);
        self.finish_giving(cx);
        self.run_clock(cx);
        let wants_out = cx.input.pressed(Control::Pause)
            || [Key::Escape, Key::F4, Key::PadEast]
                .into_iter()
                .any(|key| cx.input.shortcut(key));
        if wants_out {
            return Go::Back;
        }
        self.go.take().unwrap_or(Go::Stay)
    }

    fn draw(&self, painter: &mut Painter, cx: &Context) {
        let blend = if self.clock.is_paused() {
            1.0
        } else {
            self.field.pacer.blend()
        };
        self.field
            .draw_level(painter, self.field.viewport(blend, cx), blend, cx);
        let inks = painter.inks();
        let flown = self
            .field
            .rewind
            .past()
            .rev()
            .take(TRAIL_TICKS)
            .filter(|frame| !frame.state.is_grounded());
        marks::dots(
            painter,
            flown.map(|frame| frame.state.feet()),
            0.04,
            inks.pencil.faded(0.35),
        );
        self.draw_arcs(painter);
        if self.tuning.pinned.is_some() {
            self.ghost
                .draw(painter, blend, Costume::ghost(inks, inks.compare));
        }
        self.field.draw_player(painter, blend, cx);
    }

    fn may_close(&mut self, cx: &mut Context) -> bool {
        if let LabLevel::InEditor(_, shared) = &self.level {
            shared.set(self.tuning.on_offer());
        }
        self.tuning.may_close(&cx.store) & self.stop_recording()
    }
}
