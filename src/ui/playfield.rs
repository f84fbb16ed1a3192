//! A level being played and shown: what the game, the lab and the title page share.

use std::sync::Arc;

use super::ambience::{ambience, scratch_speed};
use super::animator::Animator;
use super::effects::{Effects, speed_lines};
use super::impact::{Impact, hit_stop};
use super::level_page::LevelPage;
use super::notes::NoteWriter;
use super::pacer::Pacer;
use super::paint::{Painter, Viewport};
use super::reveal::Reveal;
use super::rewind::RewindBuffer;
use super::screen::Context;
use super::sweeps::draw_sweeps;
use crate::analysis::camera::{Camera, VIEW_HEIGHT};
use crate::collision::centre_of;
use crate::geometry::{Bounds, Point, Vector, vector};
use crate::host::sound::Cue;
use crate::level::Level;
use crate::level::campaign::lab_course;
use crate::profile::Profile;
use crate::search::headings;
use crate::sim::scene::TickLog;
use crate::sim::{Assists, Buttons, Event, Events, Simulation, State};
use crate::sketch::hero::{Costume, draw_hero};
use crate::sketch::page::Snapshot;
use crate::sketch::{Canvas, traces};

/// At least this many tiles show.
const LEAST_VIEW: Vector = vector(26.0, VIEW_HEIGHT);
const LEAST_PIXELS_PER_TILE: f64 = 4.0;
/// After a seek, the animation is rebuilt from this many of the ticks before the new present.
const ANIMATION_HISTORY_TICKS: usize = 60;
/// The ticks between two scratches of the pen while a note is being written.
const WRITING_SOUND_TICKS: u32 = 7;

pub struct Playfield {
    pub level_page: Arc<LevelPage>,
    pub profile: Profile,
    pub assists: Assists,
    pub rewind: RewindBuffer,
    pub pacer: Pacer,
    pub shows_sweeps: bool,
    animator: Animator,
    effects: Effects,
    impact: Impact,
    notes: NoteWriter,
    pub reveal: Reveal,
    camera: Camera,
    /// The part of the window that it has, in pixels.
    room: Bounds,
    /// The fewest tiles to show there, across and down.
    least_view: Vector,
}

impl Playfield {
    pub fn new(level: Level, profile: Profile) -> Self {
        Self::of(LevelPage::new(level), profile)
    }

    /// The lab's ruled course.
    pub fn course(profile: Profile) -> Self {
        Self::new(
            Level::read(&lab_course()).expect("the course is tested to be valid"),
            profile,
        )
    }

    pub fn of(level_page: Arc<LevelPage>, profile: Profile) -> Self {
        let state = Simulation::new(&level_page.level, &profile).start();
        Self {
            animator: Animator::new(&state),
            rewind: RewindBuffer::new(state),
            level_page,
            profile,
            assists: Assists::default(),
            pacer: Pacer::default(),
            shows_sweeps: false,
            effects: Effects::default(),
            impact: Impact::default(),
            notes: NoteWriter::default(),
            reveal: Reveal::default(),
            camera: Camera::default(),
            room: Bounds::between(Point::origin(), LEAST_VIEW.into()),
            least_view: LEAST_VIEW,
        }
    }

    pub fn level(&self) -> &Level {
        &self.level_page.level
    }

    pub fn rules(&self) -> Simulation<'_> {
        Simulation::new(&self.level_page.level, &self.profile).with_assists(self.assists)
    }

    pub fn state(&self) -> &State {
        &self.rewind.now().state
    }

    /// Lets the frame's time pass at the player's game speed, and returns how many ticks are due.
    pub fn advance_at_game_speed(&mut self, cx: &Context) -> u32 {
        // A slower game is no reason to wait longer for a respawn.
        let percent = if self.state().core.is_alive() {
            cx.store.settings.game_speed
        } else {
            100
        };
        let speed = f64::from(percent) / 100.0;
        self.pacer.advance(cx.seconds * speed)
    }

    /// Carries on from `state`, and clears the rewind buffer.
    pub fn resume(&mut self, state: State) {
        if (state.feet() - self.state().feet()).amax() > 1.0 {
            self.animator = Animator::new(&state);
            self.camera = Camera::default();
        }
        self.rewind = RewindBuffer::new(state);
        self.effects = Effects::default();
    }

    /// Turns the hero and the camera towards the goal. Call it just after a spawn. It does nothing
    /// if the run was started somewhere other than the level's start or a checkpoint.
    pub fn face_the_way_on(&mut self) {
        let level = self.level();
        let core = &self.state().core;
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

    /// Gives it that part of the window, zoomed so that at least `least_view` tiles show.
    pub fn fit(&mut self, pixels: Bounds, least_view: Vector) {
        let has_moved = self.room != pixels;
        self.room = pixels;
        self.least_view = least_view;
        if has_moved || !self.camera.is_aimed() {
            self.camera.cut();
            self.aim_camera();
            self.tick_reveal_and_notes();
        }
    }

    fn scale(&self) -> f64 {
        self.room
            .size()
            .component_div(&self.least_view)
            .min()
            .max(LEAST_PIXELS_PER_TILE)
    }

    fn aim_camera(&mut self) {
        let view = self.room.size().map(|side| side.max(1.0)) / self.scale();
        self.camera
            .follow(&self.rewind.now().state, view, &self.level_page.bounds);
    }

    pub fn tick(&mut self, buttons: Buttons) -> Events {
        let level_page = Arc::clone(&self.level_page);
        let before = self.state().feet();
        let rules = Simulation::new(&level_page.level, &self.profile).with_assists(self.assists);
        let fall_speed = -self.state().core.player.velocity.y;
        let events = self.rewind.step(&rules, buttons);
        self.impact.tick(events, fall_speed);
        self.animate(before, events);
        if events.contains(Event::Respawn) {
            self.face_the_way_on();
        }
        events
    }

    /// Plays what is heard and felt of the tick that has just been played.
    pub fn give_feedback(&self, cx: &mut Context) {
        let rules = self.rules();
        let now = self.rewind.now();
        for name in now.events.names().chain(ambience(&rules, &now.state)) {
            cx.sound.effect(name);
        }
        if self.reveal.has_just_opened {
            cx.sound.effect("secret");
        }
        cx.sound
            .cue(Cue::Scratch(scratch_speed(&rules, &now.state) as f32));
        if !cx.store.settings.reduced_motion {
            cx.rumble = cx.rumble.max(self.impact.blow);
            if self.notes.is_writing() && now.state.ticks().is_multiple_of(WRITING_SOUND_TICKS) {
                cx.sound.effect("write");
            }
        }
    }

    /// A tick of animation alone, while the level waits.
    pub fn idle(&mut self) {
        self.animate(self.state().feet(), Events::default());
    }

    fn tick_reveal_and_notes(&mut self) {
        let state = &self.rewind.now().state;
        self.reveal.tick(&self.level_page, state);
        self.notes.tick(
            &self.reveal.page_to_show(&self.level_page).page,
            state.feet(),
        );
    }

    fn animate(&mut self, before: Point, events: Events) {
        let state = &self.rewind.now().state;
        self.animator.tick(
            &Simulation::new(&self.level_page.level, &self.profile),
            state,
            events,
        );
        self.effects
            .tick(events, before, state, self.animator.is_skidding());
        self.tick_reveal_and_notes();
        self.aim_camera();
    }

    /// Moves through the rewind buffer. The animation is played up to the new present, so it looks as it
    /// did.
    pub fn seek(&mut self, ticks: isize) {
        self.rewind.seek(ticks);
        let rules = Simulation::new(&self.level_page.level, &self.profile);
        let past = self.rewind.past();
        let too_old = past.len().saturating_sub(ANIMATION_HISTORY_TICKS);
        let mut recent = past.skip(too_old).peekable();
        self.animator = Animator::new(
            recent
                .peek()
                .map_or(&self.rewind.now().state, |frame| &frame.state),
        );
        for frame in recent {
            self.animator.tick(&rules, &frame.state, frame.events);
        }
        self.effects = Effects::default();
        self.aim_camera();
    }

    pub fn viewport(&self, blend: f64, cx: &Context) -> Viewport {
        let shake = if cx.store.settings.reduced_motion {
            Vector::zeros()
        } else {
            self.impact.shake()
        };
        Viewport::within(self.room, self.camera.centre(blend) + shake, self.scale())
    }

    /// Whether the hero, a hazard or a note lies in that `area` of the level.
    pub fn has_something_to_see_in(&self, area: Bounds) -> bool {
        let level = self.level();
        let core = &self.state().core;
        let near = area.padded(0.8);
        let mut has_one = near.contains(centre_of(core.player.feet)) || level.is_deadly(&area);
        level.pendulums.each_near(&near, |_, pendulum| {
            has_one |= near
                .padded(pendulum.radius)
                .contains(pendulum.tip_at(core.clock));
        });
        level.erasers.each_near(&near, |_, eraser| {
            has_one |= eraser
                .block_at(core.clock.into(), core.chase)
                .overlaps(&near);
        });
        self.level_page
            .page
            .notes
            .each_near(&area, |_, note| has_one |= note.bounds().overlaps(&area));
        has_one
    }

    /// The state to draw, and the blend to draw it with. During hit-stop that is the moment of
    /// death.
    fn shown(&self, blend: f64, cx: &Context) -> (&State, f64) {
        let held = hit_stop(self.state()).filter(|_| !cx.store.settings.reduced_motion);
        match held.and_then(|ticks_ago| self.rewind.past().nth_back(ticks_ago)) {
            Some(death) => (&death.state, 1.0),
            None if self.state().is_finished() => (self.state(), 1.0),
            None => (self.state(), blend),
        }
    }

    pub fn draw_level(&self, painter: &mut Painter, viewport: Viewport, blend: f64, cx: &Context) {
        let page = self.reveal.page_to_show(&self.level_page);
        page.draw_still(painter, viewport);
        let (now, blend) = self.shown(blend, cx);
        let rules = self.rules();
        let mut past = Vec::new();
        for frame in self.rewind.past().rev().take(traces::TICKS) {
            past.push(&frame.state);
            if frame.events.contains(Event::Respawn) {
                break;
            }
        }
        traces::draw(painter, self.level(), &past, &|state| {
            state.core.player.is_gliding(rules.jump_of(state.core.pen))
        });
        let snapshot = Snapshot {
            now,
            chase_before: past.get(1).unwrap_or(&now).core.chase,
            starting_jump: &self.profile,
            blend,
            idle_time: cx.idle_time(),
        };
        let written = if cx.store.settings.reduced_motion {
            &[][..]
        } else {
            &self.notes.written
        };
        page.draw_moving(painter, &snapshot, written, cx);
        self.reveal
            .draw_unwritten(painter, self.level(), blend, cx.idle_time());
    }

    pub fn draw_player(&self, painter: &mut Painter, blend: f64, cx: &Context) {
        let rules = self.rules();
        let core = &self.state().core;
        let costume = Costume::of(&rules, core.pen, painter.inks());
        let reduced_motion = cx.store.settings.reduced_motion;
        let figure = self.animator.figure(blend);
        if reduced_motion {
            self.effects.draw_still(painter);
            draw_hero(painter, &figure.calmed(), costume);
        } else if hit_stop(self.state()).is_some() {
            draw_hero(painter, &figure.struck(), costume);
        } else {
            self.effects.draw(painter, blend);
            if core.is_alive() {
                let excess_speed = core.player.excess_speed(rules.jump_of(core.pen));
                speed_lines(
                    painter,
                    centre_of(figure.feet),
                    core.player.velocity,
                    excess_speed,
                );
            }
            draw_hero(painter, &figure, costume);
        }
        if self.shows_sweeps {
            self.draw_sweeps(painter);
        }
    }

    /// Plays the last tick again, to see what it swept.
    fn draw_sweeps(&self, painter: &mut Painter) {
        let log = TickLog::default();
        let now = self.rewind.now();
        let before = self.rewind.past().nth_back(1).unwrap_or(now);
        self.rules()
            .step_metered(&mut before.state.clone(), now.buttons, Some(&log));
        let ground = self
            .level()
            .ground_below(now.state.feet(), now.state.core.clock);
        draw_sweeps(painter, now.state.feet(), &log.sweeps.borrow(), ground);
    }
}
