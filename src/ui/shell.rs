//! The stack of screens, and one frame of the one on top.

use super::menu::{card, wrapped};
use super::page_turn::PageTurn;
use super::paint::Painter;
use super::panels::Panels;
use super::screen::{Closing, Context, Destination, Go, Screen};
use crate::file::Error;
use crate::geometry::{Bounds, point};
use crate::host::job::take_panic;
use crate::host::sound::Sound;
use crate::host::{Event, FrameInput, FrameOutput, Key, Program};
use crate::save::Store;
use crate::sketch::Canvas;
use crate::sketch::colour::{INK, WHITE};

/// The clock advances by at most this in a frame, so that a stall skips no toast or animation.
const LONGEST_CLOCK_STEP_SECONDS: f64 = 0.1;
/// A screen that opens this soon after the start has no page before it to turn.
const STARTUP_SECONDS: f64 = 0.1;

/// Builds the screen that a destination describes.
pub type Router = fn(Destination, &Store) -> Result<Box<dyn Screen>, Error>;

pub struct Shell {
    screens: Vec<Box<dyn Screen>>,
    /// The top screen has changed since the last frame.
    is_new: bool,
    router: Router,
    cx: Context,
    painter: Painter,
    panels: Panels,
    turn: Option<PageTurn>,
}

impl Shell {
    pub fn new(
        first: Destination,
        router: Router,
        store: Store,
        sound: Sound,
    ) -> Result<Self, Error> {
        let cx = Context::new(store, sound);
        cx.apply_volumes();
        let mut painter = Painter::new();
        let panels = Panels::new(painter.fonts());
        Ok(Self {
            screens: vec![router(first, &cx.store)?],
            is_new: true,
            router,
            cx,
            painter,
            panels,
            turn: None,
        })
    }

    fn begin_frame(&mut self, input: &FrameInput) {
        let cx = &mut self.cx;
        cx.seconds = input.seconds;
        cx.window = input.window;
        cx.clock += cx.seconds.min(LONGEST_CLOCK_STEP_SECONDS);
        cx.gamepad_status.clone_from(&input.gamepad_status);
        // Bindings saved by the first release are upgraded once the keyboard's layout is known.
        if !cx.store.settings.controls_by_place {
            cx.store.settings.change(|settings| {
                if let Some(Event::Layout(legends)) = input.events.first() {
                    settings.controls.move_to_places(legends);
                }
                settings.controls_by_place = true;
            });
        }
        cx.input
            .begin_frame(&input.events, &cx.store.settings.controls);
        if cx.input.shortcut(Key::F11) {
            cx.toggle_fullscreen();
        }
        cx.toast.take_if(|(_, until)| *until < cx.clock);
        if cx.toast.is_none()
            && let Ok(report) = cx.store.reports.try_recv()
        {
            cx.toast(report);
        }
        if let Some(panic) = take_panic() {
            cx.toast(format!(
                "A task in the background has failed, which is a fault in Jumpnote: {panic}"
            ));
        }
    }

    fn go(&mut self, go: Go) {
        let next = match go {
            Go::Stay => return,
            Go::Back => {
                self.cx.closing.get_or_insert(Closing::TopScreen);
                return;
            }
            Go::Open(next) => next,
            Go::Replace(next) => {
                self.screens.pop();
                next
            }
            Go::Home(next) => {
                self.screens.truncate(1);
                next
            }
            Go::Visit(destination) => match (self.router)(*destination, &self.cx.store) {
                Ok(next) => next,
                Err(error) => return self.cx.toast(error.summary()),
            },
        };
        self.screens.push(next);
        self.is_new = true;
    }

    /// Closes the top screen or, if the window is closing, each in turn. It stops at one that has
    /// unsaved work to ask about.
    fn close_screens(&mut self) {
        while self.cx.closing.is_some()
            && let Some(screen) = self.screens.last_mut()
        {
            if !screen.try_close(&mut self.cx) {
                break;
            }
            self.screens.pop();
            if self.cx.closing == Some(Closing::TopScreen) {
                self.cx.closing = None;
            }
            self.is_new = true;
        }
    }
}

impl Program for Shell {
    fn frame(&mut self, input: FrameInput) -> Option<FrameOutput<'_>> {
        self.begin_frame(&input);
        let screen = self.screens.last_mut()?;
        let cx = &mut self.cx;
        let painter = &mut self.painter;
        let wants_to_quit =
            input.events.contains(&Event::CloseRequested) || cx.input.command(Key::Q).is_some();
        let is_new = std::mem::take(&mut self.is_new);
        let turns = is_new && cx.clock > STARTUP_SECONDS && !cx.store.settings.reduced_motion;
        // A turn copies the last frame to a texture. If a turn is under way, that frame itself
        // reads the texture, so no new turn can start.
        let starts_to_turn = turns && self.turn.is_none();
        painter.begin(cx.window, starts_to_turn);
        painter.text_zoom = cx.text_zoom();
        if starts_to_turn {
            self.turn = Some(PageTurn {
                back: painter.inks().paper.mixed(WHITE, 0.25),
                started: cx.clock,
            });
        }
        if is_new {
            cx.input.forget_jump();
            screen.enter(cx);
        }

        let panels = self.panels.lay_out(screen.as_mut(), &input.events, cx);
        let go = screen.update(cx);
        screen.draw(painter, cx);
        painter.use_page_viewport();
        self.panels.draw_paper(painter);
        self.turn.take_if(|turn| turn.is_over(cx.clock));
        if let Some(turn) = &self.turn {
            turn.draw(painter, cx.clock);
        }
        painter.use_overlay_viewport();
        draw_toast(painter, cx);

        if wants_to_quit {
            cx.closing = Some(Closing::Window);
        }
        self.go(go);
        self.close_screens();
        if self.is_new && !self.screens.is_empty() {
            self.cx.sound.effect("page");
        }
        Some(FrameOutput {
            picture: self.painter.finish(),
            rumble: std::mem::take(&mut self.cx.rumble),
            panels: (self.panels.egui(), panels),
            is_fullscreen: self.cx.store.settings.fullscreen,
        })
    }
}

fn draw_toast(painter: &mut Painter, cx: &Context) {
    let Some((message, _)) = &cx.toast else {
        return;
    };
    let lettering = INK.letters(0.55).centred();
    let lines = wrapped(painter, message, lettering, 14.0);
    let widest = lines
        .iter()
        .map(|line| painter.width_of(line, lettering))
        .fold(0.0, f64::max);
    let half = widest / 2.0 + 0.5;
    let top = painter.view().max.y - 0.5;
    card(
        painter,
        Bounds::between(
            point(-half, top),
            point(half, top - 0.45 - lines.len() as f64 * 0.75),
        ),
    );
    for (index, line) in lines.iter().enumerate() {
        painter.text(
            line,
            point(0.0, top - 0.72 - index as f64 * 0.75),
            lettering,
        );
    }
}
