//! A level being played and shown: what the game, the lab and the title page share.

use std::sync::{Arc, OnceLock};

use super::ambience::ambience;
use super::animator::Animator;
use super::pacer::Pacer;
use super::paint::{Painter, Viewport};
use super::screen::Context;
use super::sweeps::draw_sweeps;
use crate::analysis::camera::{Camera, VIEW_HEIGHT};
use crate::collision::centre_of;
use crate::geometry::{Bounds, Point, Vector, vector};
use crate::host::sound::Sound;
use crate::level::Level;
use crate::level::campaign::lab_course;
use crate::profile::Profile;
use crate::save::bindings::Control;
use crate::search::headings;
use crate::sim::scene::TickLog;
use crate::sim::{Buttons, Event, Events, Simulation, State};
use crate::sketch::Canvas;
use crate::sketch::colour::PENCIL;
use crate::sketch::hero::{Costume, draw_hero};
use crate::sketch::page::{Page, Snapshot, with_keys};
use crate::ui::effects::{Effects, speed_lines};
use crate::ui::rewind::RewindBuffer;

/// At least this many tiles show.
const LEAST_VIEW: Vector = vector(26.0, VIEW_HEIGHT);
const TRAIL_TICKS: usize = 26;

/// A level, with what is needed to draw it. It is shared with workers.
pub struct LevelPage {
    pub level: Level,
    pub page: Page,
    pub bounds: Bounds,
    /// Which way the goal lies from each checkpoint, and last from the start.
    headings: OnceLock<Vec<f64>>,
}

impl LevelPage {
    pub fn new(level: Level, chapter: Option<usize>) -> Arc<Self> {
        let (page, headings) = (Page::new(&level, chapter), OnceLock::new());
        Arc::new(Self {
            page,
            bounds: level.bounds(),
            level,
            headings,
        })
    }

    /// Starts the frame with the level on it, its notes naming the player's own keys.
    pub fn draw(
        &self,
        painter: &mut Painter,
        viewport: Viewport,
        snapshot: &Snapshot,
        cx: &Context,
    ) {
        let key_for = |name: &str| {
            let control = Control::ALL
                .into_iter()
                .find(|(_, label, _)| label.to_lowercase().starts_with(name));
            control.map_or(String::new(), |(control, ..)| cx.input.hint(control))
        };
        painter.start_page(self.page.tint(), viewport);
        self.page.draw(painter, &self.level, snapshot, &|text| {
            with_keys(text, key_for)
        });
    }
}

pub struct Playfield {
    pub level_page: Arc<LevelPage>,
    pub profile: Profile,
    pub hazards_kill: bool,
    pub rewind: RewindBuffer,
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
        Self::of(LevelPage::new(level, chapter), profile)
    }

    /// The lab's ruled course.
    pub fn course(profile: Profile) -> Self {
        Self::new(
            Level::read(&lab_course()).expect("the course is tested to be valid"),
            profile,
            None,
        )
    }

    pub fn of(level_page: Arc<LevelPage>, profile: Profile) -> Self {
        let state = Simulation::new(&level_page.level, &profile).start();
        Self {
            animator: Animator::new(&state),
            rewind: RewindBuffer::new(state),
            level_page,
            profile,
            hazards_kill: true,
            pacer: Pacer::default(),
            shows_sweeps: false,
            effects: Effects::default(),
            camera: Camera::default(),
            room: (
                Bounds::between(Point::origin(), LEAST_VIEW.into()),
                LEAST_VIEW,
            ),
        }
    }

    pub fn level(&self) -> &Level {
        &self.level_page.level
    }

    pub fn rules(&self) -> Simulation<'_> {
        Simulation::new(&self.level_page.level, &self.profile).with_hazards(self.hazards_kill)
    }

    pub fn state(&self) -> &State {
        &self.rewind.now().state
    }

    /// Carries on from `state`, with no past.
    pub fn resume(&mut self, state: State) {
        if (state.feet() - self.state().feet()).amax() > 1.0 {
            (self.animator, self.camera) = (Animator::new(&state), Camera::default());
        }
        (self.rewind, self.effects) = (RewindBuffer::new(state), Effects::default());
    }

    /// Turns the hero and the camera to the way on, if the body has just been put at a spawn.
    pub fn face_the_way_on(&mut self) {
        let (level, core) = (self.level(), &self.state().core);
        let spawns: Vec<_> = level
            .checkpoints
            .iter()
            .copied()
            .chain([level.start])
            .collect();
        let index = core.checkpoint.map_or(level.checkpoints.len(), usize::from);
        if core.home.feet == spawns[index] {
            let side = self
                .level_page
                .headings
                .get_or_init(|| headings(&self.rules(), &spawns))[index];
            self.animator.face(side);
            self.camera.look_to(side);
        }
    }

    /// Gives it the whole window.
    pub fn fill(&mut self, window: Vector) {
        self.fit(Bounds::between(Point::origin(), window.into()), LEAST_VIEW);
    }

    pub fn fit(&mut self, pixels: Bounds, least_view: Vector) {
        if std::mem::replace(&mut self.room, (pixels, least_view)).0 != pixels
            || !self.camera.is_aimed()
        {
            self.camera.cut();
            self.aim();
        }
    }

    fn scale(&self) -> f64 {
        self.room
            .0
            .size()
            .component_div(&self.room.1)
            .min()
            .max(4.0)
    }

    fn aim(&mut self) {
        let view = self.room.0.size().map(|side| side.max(1.0)) / self.scale();
        self.camera
            .follow(&self.rewind.now().state, view, &self.level_page.bounds);
    }

    pub fn tick(&mut self, buttons: Buttons) -> Events {
        let (level_page, before) = (Arc::clone(&self.level_page), self.state().feet());
        let rules =
            Simulation::new(&level_page.level, &self.profile).with_hazards(self.hazards_kill);
        let events = self.rewind.step(&rules, buttons);
        self.animate(before, events);
        if events.contains(Event::Respawn) {
            self.face_the_way_on();
        }
        events
    }

    /// Plays what is heard of the tick that has just been played.
    pub fn sound(&self, sound: &Sound) {
        let names = self
            .rewind
            .now()
            .events
            .names()
            .chain(ambience(&self.rules(), self.state()));
        names.for_each(|name| sound.effect(name));
    }

    /// A tick of animation alone, while the level waits.
    pub fn idle(&mut self) {
        self.animate(self.state().feet(), Events::default());
    }

    fn animate(&mut self, before: Point, events: Events) {
        let state = &self.rewind.now().state;
        self.animator.tick(
            &Simulation::new(&self.level_page.level, &self.profile),
            state,
            events,
        );
        self.effects.tick(events, before, state.feet());
        self.aim();
    }

    /// Moves through the rewind buffer. The animation is played up to the new present, so it looks as it
    /// did.
    pub fn seek(&mut self, ticks: isize) {
        self.rewind.seek(ticks);
        let rules = Simulation::new(&self.level_page.level, &self.profile);
        let mut recent = self
            .rewind
            .past()
            .skip(self.rewind.past().len().saturating_sub(60))
            .peekable();
        self.animator = Animator::new(
            recent
                .peek()
                .map_or(&self.rewind.now().state, |frame| &frame.state),
        );
        recent.for_each(|frame| self.animator.tick(&rules, &frame.state, frame.events));
        self.effects = Effects::default();
        self.aim();
    }

    pub fn viewport(&self, blend: f64) -> Viewport {
        Viewport::within(self.room.0, self.camera.centre(blend), self.scale())
    }

    /// Whether a note or the hero lies in that `area` of the window's page.
    pub fn has_writing_in(&self, area: Bounds, window: Vector) -> bool {
        let (page, level) = (Viewport::page(window), self.viewport(1.0));
        let area = Bounds::of([area.min, area.max].map(|at| level.to_plane(page.pixel_of(at))));
        area.padded(0.6).contains(centre_of(self.state().feet()))
            || self.level_page.page.has_note_in(&area)
    }

    pub fn draw_level(&self, painter: &mut Painter, viewport: Viewport, blend: f64, cx: &Context) {
        let blend = if self.state().is_finished() {
            1.0
        } else {
            blend
        };
        self.level_page.draw(
            painter,
            viewport,
            &Snapshot {
                now: self.state(),
                starting_jump: &self.profile,
                blend,
                idle_time: cx.idle_time(),
            },
            cx,
        );
    }

    pub fn draw_player(&self, painter: &mut Painter, blend: f64, cx: &Context) {
        let is_calm = cx.store.settings.reduced_motion;
        let since_respawn = self
            .rewind
            .past()
            .rev()
            .take_while(|frame| !frame.events.contains(Event::Respawn));
        for (age, frame) in since_respawn.take(TRAIL_TICKS).enumerate().skip(3) {
            if !frame.state.is_grounded()
                && !frame.state.is_finished()
                && frame.state.ticks() % 2 == 0
            {
                let freshness = 1.0 - age as f64 / TRAIL_TICKS as f64;
                painter.dot(
                    centre_of(frame.state.feet()),
                    0.055,
                    PENCIL.faded(0.75 * freshness),
                );
            }
        }
        self.effects.draw(painter, blend, is_calm);
        let (figure, core) = (self.animator.figure(blend), &self.state().core);
        let (rules, costume) = (self.rules(), Costume::of(&self.rules(), core.pen));
        if !is_calm && core.is_alive() {
            let spare_speed = core.player.spare_speed(rules.jump_of(core.pen));
            speed_lines(
                painter,
                centre_of(figure.feet),
                core.player.velocity,
                spare_speed,
            );
        }
        draw_hero(
            painter,
            &if is_calm { figure.calmed() } else { figure },
            costume,
        );
        if self.shows_sweeps {
            self.draw_sweeps(painter);
        }
    }

    /// Plays the last tick again, to see what it swept.
    fn draw_sweeps(&self, painter: &mut Painter) {
        let (log, now) = (TickLog::default(), self.rewind.now());
        let before = self.rewind.past().nth_back(1).unwrap_or(now);
        self.rules()
            .step_metered(&mut before.state.clone(), now.buttons, Some(&log));
        let ground = self
            .level()
            .ground_below(now.state.feet(), now.state.core.clock);
        draw_sweeps(painter, now.state.feet(), &log.sweeps.borrow(), ground);
    }
}
