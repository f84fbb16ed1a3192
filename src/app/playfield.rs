//! A level being played and shown: what the game, the lab and the title page share.

use std::sync::Arc;

use super::camera::Camera;
use super::controls::Control;
use super::pacer::Pacer;
use super::paint::{Lens, Painter};
use super::shell::Context;
use crate::analysis::tape::Tape;
use crate::collision::centre_of;
use crate::geometry::{Bounds, Point, Vector, vector};
use crate::level::Level;
use crate::profile::Profile;
use crate::sim::scene::SweepLog;
use crate::sim::{Buttons, Event, Events, Simulation, State};
use crate::sketch::colour::PENCIL;
use crate::sketch::effects::Effects;
use crate::sketch::figures::with_keys;
use crate::sketch::hero::{Costume, draw_hero};
use crate::sketch::page::{Moment, Page};
use crate::sketch::pose::Animator;
use crate::sketch::{Canvas, marks};

/// At least this many tiles show.
const LEAST_VIEW: Vector = vector(26.0, 18.0);
const TRAIL_TICKS: usize = 26;

/// A level, with what is needed to draw it. It is shared with workers.
pub struct Scenery {
    pub level: Level,
    pub page: Page,
    pub bounds: Bounds,
}

impl Scenery {
    pub fn new(level: Level, chapter: Option<usize>) -> Arc<Self> {
        Arc::new(Self { page: Page::new(&level, chapter), bounds: level.bounds(), level })
    }

    /// Starts the frame with the level on it, its notes naming the player's own keys.
    pub fn draw(&self, painter: &mut Painter, lens: Lens, moment: &Moment, cx: &Context) {
        let key_for = |name: &str| {
            let control =
                Control::ALL.into_iter().find(|(_, label, _)| label.eq_ignore_ascii_case(name));
            control.map_or(String::new(), |(control, ..)| cx.input.hint(control))
        };
        painter.turn_to(self.page.tint(), lens);
        self.page.draw(painter, &self.level, moment, &|text| with_keys(text, key_for));
    }
}

pub struct Playfield {
    pub scenery: Arc<Scenery>,
    pub profile: Profile,
    pub hazards_kill: bool,
    pub tape: Tape,
    pub pacer: Pacer,
    pub shows_sweeps: bool,
    animator: Animator,
    effects: Effects,
    camera: Camera,
    /// The part of the window that it has, in pixels, and the fewest tiles to show there.
    room: (Bounds, Vector),
}

impl Playfield {
    pub fn new(level: Level, profile: Profile, chapter: Option<usize>) -> Self {
        Self::of(Scenery::new(level, chapter), profile)
    }

    pub fn of(scenery: Arc<Scenery>, profile: Profile) -> Self {
        let state = Simulation::new(&scenery.level, &profile).start();
        Self {
            animator: Animator::new(&state),
            tape: Tape::new(state),
            scenery,
            profile,
            hazards_kill: true,
            pacer: Pacer::default(),
            shows_sweeps: false,
            effects: Effects::default(),
            camera: Camera::default(),
            room: (Bounds::between(Point::origin(), LEAST_VIEW.into()), LEAST_VIEW),
        }
    }

    pub fn level(&self) -> &Level {
        &self.scenery.level
    }

    pub fn rules(&self) -> Simulation<'_> {
        Simulation::new(&self.scenery.level, &self.profile).with_hazards(self.hazards_kill)
    }

    pub fn state(&self) -> &State {
        &self.tape.now().state
    }

    /// Carries on from `state`, with no past.
    pub fn resume(&mut self, state: State) {
        if (state.feet() - self.state().feet()).amax() > 1.0 {
            (self.animator, self.camera) = (Animator::new(&state), Camera::default());
        }
        (self.tape, self.effects) = (Tape::new(state), Effects::default());
    }

    /// Gives it the whole window.
    pub fn fill(&mut self, window: Vector) {
        self.fit(Bounds::between(Point::origin(), window.into()), LEAST_VIEW);
    }

    pub fn fit(&mut self, pixels: Bounds, least_view: Vector) {
        if std::mem::replace(&mut self.room, (pixels, least_view)).0 != pixels
            || !self.camera.is_aimed()
        {
            self.camera = Camera::default();
            self.aim();
        }
    }

    fn scale(&self) -> f64 {
        self.room.0.size().component_div(&self.room.1).min().max(4.0)
    }

    fn aim(&mut self) {
        let view = self.room.0.size().map(|side| side.max(1.0)) / self.scale();
        self.camera.follow(&self.tape.now().state, view, &self.scenery.bounds);
    }

    pub fn tick(&mut self, buttons: Buttons) -> Events {
        let (scenery, before) = (Arc::clone(&self.scenery), self.state().feet());
        let rules = Simulation::new(&scenery.level, &self.profile).with_hazards(self.hazards_kill);
        let events = self.tape.step(&rules, buttons);
        self.animate(before, events);
        events
    }

    /// A tick of animation alone, while the level waits.
    pub fn idle(&mut self) {
        self.animate(self.state().feet(), Events::default());
    }

    fn animate(&mut self, before: Point, events: Events) {
        let state = &self.tape.now().state;
        self.animator.tick(&Simulation::new(&self.scenery.level, &self.profile), state, events);
        self.effects.tick(events, before, state.feet());
        self.aim();
    }

    /// Moves through the tape. The animation is played up to the new present, so it looks as it
    /// did.
    pub fn wind(&mut self, ticks: isize) {
        self.tape.wind(ticks);
        let rules = Simulation::new(&self.scenery.level, &self.profile);
        let mut recent =
            self.tape.past().skip(self.tape.past().len().saturating_sub(60)).peekable();
        self.animator =
            Animator::new(recent.peek().map_or(&self.tape.now().state, |frame| &frame.state));
        recent.for_each(|frame| self.animator.tick(&rules, &frame.state, frame.events));
        self.effects = Effects::default();
        self.aim();
    }

    pub fn lens(&self, blend: f64) -> Lens {
        Lens::within(self.room.0, self.camera.centre(blend), self.scale())
    }

    pub fn draw_level(&self, painter: &mut Painter, lens: Lens, blend: f64, cx: &Context) {
        let blend = if self.state().is_finished() { 1.0 } else { blend };
        self.scenery.draw(painter, lens, &Moment { now: self.state(), blend, sway: cx.sway() }, cx);
    }

    pub fn draw_player(&self, painter: &mut Painter, blend: f64, cx: &Context) {
        let is_calm = cx.store.settings.reduced_motion;
        let since_respawn =
            self.tape.past().rev().take_while(|frame| !frame.events.contains(Event::Respawn));
        for (age, frame) in since_respawn.take(TRAIL_TICKS).enumerate().skip(3) {
            if !frame.state.is_grounded()
                && !frame.state.is_finished()
                && frame.state.ticks() % 2 == 0
            {
                let freshness = 1.0 - age as f64 / TRAIL_TICKS as f64;
                painter.dot(centre_of(frame.state.feet()), 0.055, PENCIL.faded(0.75 * freshness));
            }
        }
        self.effects.draw(painter, blend, is_calm);
        let figure = self.animator.figure(blend);
        draw_hero(painter, &if is_calm { figure.calmed() } else { figure }, Costume::HERO);
        if self.shows_sweeps {
            self.draw_sweeps(painter);
        }
    }

    /// Plays the last tick again, to see what it swept.
    fn draw_sweeps(&self, painter: &mut Painter) {
        let (log, now) = (SweepLog::default(), self.tape.now());
        let before = self.tape.past().nth_back(1).unwrap_or(now);
        self.rules().step_logging(&mut before.state.clone(), now.buttons, Some(&log));
        let ground = self.level().ground_below(now.state.feet(), now.state.core.clock);
        marks::sweeps(painter, now.state.feet(), &log.borrow(), ground);
    }
}
