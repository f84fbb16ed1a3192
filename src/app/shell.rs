//! The frame loop, and the stack of screens.

use std::time::{Duration, Instant};

use egui_macroquad::egui;
use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::miniquad::window::screen_size;
use macroquad::window::{next_frame, set_fullscreen};

use super::frame_log::FrameLog;
use super::input::{Devices, Input};
use super::menu::{card, wrapped};
use super::page_turn::PageTurn;
use super::paint::{Gpu, Painter};
use super::panels;
use super::sound::{Cue, Sound};
use super::store::Store;
use crate::geometry::{Bounds, Vector, point, vector};
use crate::sketch::Canvas;
use crate::sketch::colour::{INK, TINTS};

/// Where the display does not pace the frames, they are still no shorter than this.
const SHORTEST_FRAME: Duration = Duration::from_millis(3);

/// What every screen has to hand.
pub struct Context {
    pub input: Input,
    pub store: Store,
    pub sound: Sound,
    pub devices: Devices,
    /// The window's size in pixels.
    pub window: Vector,
    /// Seconds since the last frame, and since the first.
    pub seconds: f64,
    pub clock: f64,
    /// The window has been told to close. A screen that asks first and is refused clears this.
    pub is_closing: bool,
    toast: Option<(String, f64)>,
}

impl Context {
    /// Shows a message for as long as it takes to read.
    pub fn say(&mut self, message: impl Into<String>) {
        let message = message.into();
        let until = self.clock + 1.6 + message.len() as f64 * 0.05;
        self.toast = Some((message, until));
    }

    /// The time for things that sway only to look alive.
    pub fn sway(&self) -> f64 {
        if self.store.settings.reduced_motion { 0.0 } else { self.clock }
    }

    /// Makes the sound follow the settings.
    pub fn apply_volumes(&self) {
        let settings = &self.store.settings;
        self.sound.cue(Cue::Volumes(
            [settings.effects_volume, settings.music_volume]
                .map(|volume| f32::from(volume) / 100.0),
        ));
    }

    pub fn toggle_fullscreen(&mut self) {
        self.store.settings.change(|settings| settings.fullscreen ^= true);
        set_fullscreen(self.store.settings.fullscreen);
    }
}

pub enum Go {
    Stay,
    Open(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    /// Closes all but the title page, and opens this over it.
    Home(Box<dyn Screen>),
    Back,
}

impl Go {
    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }

    pub fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }
}

pub trait Screen {
    fn update(&mut self, cx: &mut Context) -> Go;

    fn draw(&self, painter: &mut Painter, cx: &Context);

    /// Lays out its egui panels, if it has any. This comes before `update`.
    fn panels(&mut self, _egui: &egui::Context, _cx: &mut Context) {}

    /// It has come to the top of the stack, for the first time or again.
    fn enter(&mut self, _cx: &mut Context) {}

    /// False if it has unsaved work, which it then asks about.
    fn may_close(&mut self) -> bool {
        true
    }
}

pub async fn run(first: Box<dyn Screen>, store: Store, mut log: FrameLog) {
    prevent_quit();
    let (gpu, mut painter) = (Gpu::new(), Painter::new(TINTS[0]));
    let mut cx = Context {
        input: Input::default(),
        store,
        sound: Sound::start(),
        devices: Devices::new(),
        window: Vector::zeros(),
        seconds: 0.0,
        clock: 0.0,
        is_closing: false,
        toast: None,
    };
    let (mut screens, mut is_new, mut turn) = (vec![first], true, None);
    let mut panels = panels::Panels::new();
    cx.apply_volumes();

    let mut frame_start = Instant::now();
    loop {
        begin_frame(&mut cx, &mut frame_start);
        while cx.is_closing && screens.last_mut().is_some_and(|screen| screen.may_close()) {
            screens.pop();
        }
        let Some(screen) = screens.last_mut() else { break };
        let last_picture = painter.begin(cx.window);
        if std::mem::take(&mut is_new) {
            cx.input.forget_jump();
            screen.enter(&mut cx);
            let turns = cx.clock > 0.1 && !cx.store.settings.reduced_motion;
            turn = turns.then(|| PageTurn {
                picture: last_picture,
                tint: painter.tint(),
                started: cx.clock,
            });
        }

        panels.lay_out(screen.as_mut(), &mut cx, painter.fonts());
        let go = screen.update(&mut cx);
        screen.draw(&mut painter, &cx);
        painter.look_at_page();
        turn = turn.filter(|turn| turn.draw(&mut painter, cx.clock));
        draw_toast(&mut painter, &cx);
        panels.draw_paper(&mut painter);
        gpu.show(&mut painter);
        let work = frame_start.elapsed();
        panels.show();

        is_new = !matches!(go, Go::Stay);
        match go {
            Go::Back | Go::Replace(_) => _ = screens.pop(),
            Go::Home(_) => screens.truncate(1),
            Go::Stay | Go::Open(_) => {}
        }
        if let Go::Open(next) | Go::Replace(next) | Go::Home(next) = go {
            screens.push(next);
        }
        if is_new {
            cx.sound.effect("page");
        }
        next_frame().await;
        log.note(work);
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(frame_start.elapsed()));
    }
    cx.store.close();
}

fn begin_frame(cx: &mut Context, frame_start: &mut Instant) {
    let now = Instant::now();
    cx.seconds = (now - std::mem::replace(frame_start, now)).as_secs_f64();
    cx.clock += cx.seconds.min(0.1);
    let (width, height) = screen_size();
    cx.window = vector(width.into(), height.into()).map(|side| side.max(1.0));
    cx.devices.read_into(&mut cx.input, &cx.store.settings.controls);
    cx.is_closing |= is_quit_requested() || cx.input.command("Q").is_some();
    if cx.input.shortcut("F11") {
        cx.toggle_fullscreen();
    }
    cx.toast.take_if(|(_, until)| *until < cx.clock);
    if cx.toast.is_none()
        && let Ok(report) = cx.store.reports.try_recv()
    {
        cx.say(report);
    }
}

fn draw_toast(painter: &mut Painter, cx: &Context) {
    let Some((message, _)) = &cx.toast else { return };
    let lettering = INK.letters(0.48).italic().centred();
    let lines = wrapped(painter, message, lettering, 14.0);
    let half =
        lines.iter().map(|line| painter.width_of(line, lettering)).fold(0.0, f64::max) / 2.0 + 0.5;
    let top = painter.view().max.y - 0.5;
    card(
        painter,
        Bounds::between(point(-half, top), point(half, top - 0.45 - lines.len() as f64 * 0.65)),
    );
    for (index, line) in lines.iter().enumerate() {
        painter.text(line, point(0.0, top - 0.72 - index as f64 * 0.65), lettering);
    }
}
