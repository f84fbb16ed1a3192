//! The real window, and its frame loop.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{self, KeyCode};
use macroquad::miniquad::conf::{LinuxBackend, Platform};
use macroquad::miniquad::{CursorIcon, EventHandler, KeyMods, window};

use super::clipboard::Clipboard;
use super::desktop::{refuse_dropped_files, show_failure};
use super::draw_list::BATCH_VERTICES;
use super::frame_log::FrameLog;
use super::fullscreen::{Fullscreen, WINDOW_SIZE};
use super::gamepad::Gamepads;
use super::gpu::Gpu;
use super::keyboard::{Keyboard, RawKey};
use super::mouse::{HeldButtons, drop_false_releases};
use super::{Click, Event, FrameInput, Key, Modifiers, MouseButton, Program};
use crate::file::Error;
use crate::geometry::{Vector, vector};

/// Where the display does not pace the frames, they are still no shorter than this.
const SHORTEST_FRAME: Duration = Duration::from_millis(2);
const HEADLESS_COMMANDS: &str =
    "run it from a desktop; `run`, `check`, `measure` and `import` need no display";

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

fn is_x11() -> bool {
    cfg!(target_os = "linux") && is_set("DISPLAY")
}

pub fn require_display() -> Result<(), Error> {
    if cfg!(target_os = "linux") && !is_x11() && !is_set("WAYLAND_DISPLAY") {
        let message = "there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set";
        return Err(Error::new(message, HEADLESS_COMMANDS));
    }
    Ok(())
}

/// Returns when the program has closed.
pub fn run(program: impl Program + 'static, fullscreen: bool) {
    // macroquad can only panic when the display or OpenGL turns out not to be there.
    static IS_OPEN: AtomicBool = AtomicBool::new(false);
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if IS_OPEN.load(Ordering::Relaxed) {
            report_panic(panic);
            if std::thread::current().name() == Some("main") {
                show_failure(&panic.to_string());
            }
            return;
        }
        let cure = match cfg!(target_os = "linux") {
            true => "check DISPLAY, and that OpenGL, X11 and xkbcommon are installed",
            false => "update the graphics driver, as the game needs OpenGL 2",
        };
        let help = format!("{cure}; or {HEADLESS_COMMANDS}");
        let error = Error::new("cannot open a window on this display", help);
        let _ = writeln!(std::io::stderr(), "{error}");
        show_failure(&error.to_string());
        std::process::exit(2);
    }));

    let log = FrameLog::start();
    let window = macroquad::window::Conf {
        window_title: "Jumpnote".into(),
        window_width: WINDOW_SIZE.0 as i32,
        window_height: WINDOW_SIZE.1 as i32,
        high_dpi: true,
        sample_count: 1,
        fullscreen,
        icon: Some(super::icon::icon()),
        platform: Platform {
            linux_backend: if is_x11() {
                LinuxBackend::X11Only
            } else {
                LinuxBackend::WaylandOnly
            },
            linux_wm_class: "jumpnote",
            ..Platform::default()
        },
        ..Default::default()
    };
    let config = macroquad::conf::Conf {
        miniquad_conf: window,
        draw_call_vertex_capacity: BATCH_VERTICES,
        draw_call_index_capacity: BATCH_VERTICES * 5,
        ..Default::default()
    };
    macroquad::Window::from_config(config, async move {
        IS_OPEN.store(true, Ordering::Relaxed);
        frame_loop(program, fullscreen, log).await;
    });
}

async fn frame_loop(mut program: impl Program, is_fullscreen: bool, mut log: FrameLog) {
    input::prevent_quit();
    refuse_dropped_files();
    let mut fullscreen = Fullscreen::new(is_fullscreen);
    let (mut devices, mut gpu) = (Devices::new(), Gpu::new());
    let mut frame_start = Instant::now();
    loop {
        let last_start = std::mem::replace(&mut frame_start, Instant::now());
        let (width, height) = window::screen_size();
        let size = pixels(width, height).map(|side| side.max(1.0));
        let Some(output) = program.frame(FrameInput {
            seconds: (frame_start - last_start).as_secs_f64(),
            window: size,
            events: devices.events(),
            gamepad_status: devices.gamepads.status(),
        }) else {
            return;
        };
        fullscreen.set(output.is_fullscreen);
        if output.rumble > 0.0 {
            devices.gamepads.rumble(output.rumble);
        }
        gpu.draw_page(size, output.picture);
        let work = frame_start.elapsed();

        let (egui, panels) = output.panels;
        devices.serve_panels(&panels.platform_output, egui.pixels_per_point());
        gpu.draw_panels(egui, panels);
        macroquad::window::next_frame().await;
        log.note(work);
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(frame_start.elapsed()));
    }
}

struct Devices {
    subscriber: usize,
    keyboard: Keyboard,
    buttons: HeldButtons,
    gamepads: Gamepads,
    clipboard: Clipboard,
    /// Where the input method was last told that the caret is, while it is on.
    caret: Option<egui::Pos2>,
    #[cfg(target_os = "linux")]
    x11: Option<super::x11::X11>,
}

impl Devices {
    fn new() -> Self {
        window::set_ime_enabled(false);
        Self {
            subscriber: register_input_subscriber(),
            keyboard: Keyboard::default(),
            buttons: HeldButtons::default(),
            gamepads: Gamepads::new(),
            clipboard: Clipboard::new(),
            caret: None,
            #[cfg(target_os = "linux")]
            x11: is_x11().then(super::x11::X11::connect),
        }
    }

    fn serve_panels(&mut self, wants: &egui::PlatformOutput, zoom: f32) {
        for command in &wants.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard.copy(text);
            }
        }
        // An input method is on only in a text field, as elsewhere it would swallow the controls.
        let caret = wants
            .ime
            .map(|field| field.cursor_rect.left_bottom() * zoom);
        if caret != self.caret {
            window::set_ime_enabled(caret.is_some());
            if let Some(at) = caret {
                window::set_ime_position(at.x as i32, at.y as i32);
            }
            self.caret = caret;
        }
        window::set_mouse_cursor(match wants.cursor_icon {
            egui::CursorIcon::Text => CursorIcon::Text,
            egui::CursorIcon::ResizeHorizontal => CursorIcon::EWResize,
            egui::CursorIcon::Crosshair => CursorIcon::Crosshair,
            _ => CursorIcon::Default,
        });
    }

    fn events(&mut self) -> Vec<Event> {
        let (mut events, mut queue) = (Vec::new(), Queue::default());
        repeat_all_miniquad_input(&mut queue, self.subscriber);
        #[cfg(target_os = "linux")]
        let is_held = {
            let layout = self.x11.as_mut().and_then(|x11| x11.new_layout());
            events.extend(layout.map(|layout| self.keyboard.set_x11_layout(layout)));
            |key| self.x11.as_ref().is_some_and(|x11| x11.is_held(key))
        };
        #[cfg(not(target_os = "linux"))]
        let is_held = |_| false;
        for (index, other) in queue.others.into_iter().enumerate() {
            self.keyboard
                .translate(&queue.keys, index, is_held, &mut events);
            events.extend(other);
        }
        for button in [MouseButton::Left, MouseButton::Middle, MouseButton::Right] {
            let was_pressed = input::is_mouse_button_pressed(button);
            drop_false_releases(
                &mut events,
                button,
                was_pressed,
                input::is_mouse_button_down(button),
            );
        }
        #[cfg(target_os = "linux")]
        let is_any_down = || self.x11.as_ref().is_none_or(|x11| x11.is_any_button_down());
        #[cfg(not(target_os = "linux"))]
        let is_any_down = super::desktop::is_any_button_down;
        self.buttons.follow(&mut events, is_any_down);
        self.clipboard.serve_pastes(&mut events);
        self.gamepads.poll(&mut events);
        events.extend(input::is_quit_requested().then_some(Event::CloseRequested));
        events
    }
}

fn pixels(x: f32, y: f32) -> Vector {
    vector(x.into(), y.into())
}

fn modifiers(
    KeyMods {
        ctrl,
        alt,
        shift,
        logo,
    }: KeyMods,
) -> Modifiers {
    Modifiers {
        ctrl,
        alt,
        shift,
        logo,
    }
}

/// A frame's events in order. At each index, one of the two lists has one.
#[derive(Default)]
struct Queue {
    keys: Vec<Option<RawKey>>,
    others: Vec<Option<Event>>,
}

impl Queue {
    fn key(&mut self, key: RawKey) {
        self.keys.push(Some(key));
        self.others.push(None);
    }

    fn other(&mut self, event: Event) {
        self.keys.push(None);
        self.others.push(Some(event));
    }

    fn click(&mut self, button: MouseButton, is_down: bool, at: Vector) {
        if button != MouseButton::Unknown {
            self.other(Event::Click(Click {
                button,
                is_down,
                at,
            }));
        }
    }
}

impl EventHandler for Queue {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, _repeat: bool) {
        self.key(RawKey::Down(Key::of_code(code), modifiers(mods)));
    }

    fn key_up_event(&mut self, code: KeyCode, _mods: KeyMods) {
        self.key(RawKey::Up(Key::of_code(code)));
    }

    fn char_event(&mut self, character: char, mods: KeyMods, _repeat: bool) {
        self.key(RawKey::Character(character, modifiers(mods)));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.other(Event::PointerMoved(pixels(x, y)));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.click(button, true, pixels(x, y));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.click(button, false, pixels(x, y));
    }

    fn mouse_wheel_event(&mut self, _across: f32, along: f32) {
        let notch = match () {
            _ if cfg!(windows) => 120.0,
            _ if is_x11() => 1.0,
            _ => 10.0,
        };
        self.other(Event::Wheel(f64::from(along) / notch));
    }

    fn window_minimized_event(&mut self) {
        self.other(Event::FocusLost);
    }
}
