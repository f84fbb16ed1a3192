//! The jump lab: play while you tune, see the arcs, compare two jumps, and wind time back.

mod charts;
mod clock;
mod figures;
mod handles;
mod levels;
mod panel;
mod profile_file;
mod rating;
mod shape;
mod sliders;
mod timeline;
mod tuning;

use std::path::PathBuf;

use clock::Clock;
use figures::Figures;
use handles::Handles;
use levels::Levels;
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
use crate::stage::StageFile;
use crate::ui::arcs::arc;
use crate::ui::ghost::Ghost;
use crate::ui::paint::Painter;
use crate::ui::panels;
use crate::ui::playfield::Playfield;
use crate::ui::screen::{Context, Go, Screen};

/// At least this many tiles show beside the panels.
const LEAST_VIEW: Vector = vector(20.0, 14.0);
/// The trails show the jumps of this many ticks.
const TRAIL_TICKS: usize = 420;

/// The course is rated only from this checkpoint, where its exam begins. The rest cannot kill.
const COURSE_NAME: &str = "The course";
const EXAM_CHECKPOINT: u16 = 5;

pub struct Lab {
    field: Playfield,
    tuning: Tuning,
    /// The pinned profile's ghost.
    ghost: Ghost,
    clock: Clock,
    figures: Figures,
    levels: Levels,
    handles: Handles,
    tab: panel::Tab,
    /// What a button in the panel has asked for.
    go: Option<Go>,
}

impl Lab {
    /// `profile_file` is where the field's profile came from, unless it is a preset.
    pub fn open(
        field: Playfield,
        profile_file: Option<PathBuf>,
        level_file: Option<StageFile>,
        store: &Store,
    ) -> Result<Self, Error> {
        let is_course = level_file.is_none() && field.level().name() == COURSE_NAME;
        Ok(Self {
            tuning: Tuning::open(&field.profile, profile_file, store)?,
            ghost: Ghost::new(field.state().clone()),
            clock: Clock::new(store),
            figures: Figures {
                rated_from: is_course.then_some(EXAM_CHECKPOINT),
                ..Figures::default()
            },
            levels: Levels::new(level_file, store),
            handles: Handles::default(),
            tab: panel::Tab::Tune,
            go: None,
            field,
        })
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
        if let Some(station) = station.filter(|it| *it < self.field.level().checkpoints.len()) {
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
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.follow_keys(cx);
        if self.tuning.update(cx) {
            self.levels.forget_own_jumps();
        }
        self.field.profile.clone_from(self.tuning.profile());
        self.figures
            .update(&self.tuning, &self.field.level_page, cx.clock);
        let is_rating = self.figures.rated.iter().any(rating::Rated::is_busy);
        let may_search = self.tab == panel::Tab::Levels || !is_rating;
        self.levels.update(
            self.tuning.profile(),
            (self.tab == panel::Tab::Levels, may_search),
            cx.clock,
        );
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
        self.tuning.may_close(&cx.store) & self.stop_recording()
    }
}
