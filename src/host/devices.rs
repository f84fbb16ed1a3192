//! Collects a frame's events from the keyboard, the mouse, the clipboard and the gamepads.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{self, KeyCode};
use macroquad::miniquad::{CursorIcon, EventHandler, KeyMods, window};

use super::clipboard::Clipboard;
use super::display::is_x11;
use super::gamepad::Gamepads;
use super::keyboard::{Keyboard, RawEvent};
use super::mouse::{HeldButtons, drop_false_releases};
use super::{Click, Event, Key, Modifiers, MouseButton};
use crate::geometry::{Vector, vector};

pub struct Devices {
    /// Our number in macroquad's list of those who want every event, in order.
    subscriber: usize,
    keyboard: Keyboard,
    buttons: HeldButtons,
    pub gamepads: Gamepads,
    clipboard: Clipboard,
    /// Where the input method was last told that the caret is, while it is on.
    caret: Option<egui::Pos2>,
    #[cfg(target_os = "linux")]
    x11: Option<super::x11::X11>,
}

impl Devices {
    pub fn new() -> Self {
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

    /// Does what egui has asked for: copies text, places the input method and sets the cursor.
    pub fn apply_panel_requests(&mut self, requests: &egui::PlatformOutput, zoom: f32) {
        for command in &requests.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard.copy(text);
            }
        }
        // An input method is on only in a text field, as elsewhere it would swallow the controls.
        let caret = requests
            .ime
            .map(|field| field.cursor_rect.left_bottom() * zoom);
        if caret != self.caret {
            window::set_ime_enabled(caret.is_some());
            if let Some(at) = caret {
                window::set_ime_position(at.x as i32, at.y as i32);
            }
            self.caret = caret;
        }
        window::set_mouse_cursor(match requests.cursor_icon {
            egui::CursorIcon::Text => CursorIcon::Text,
            egui::CursorIcon::ResizeHorizontal => CursorIcon::EWResize,
            egui::CursorIcon::Crosshair => CursorIcon::Crosshair,
            _ => CursorIcon::Default,
        });
    }

    /// All that has happened since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        let mut queue = Queue::default();
        repeat_all_miniquad_input(&mut queue, self.subscriber);
        let mut events = self.translate_keys(&queue.events);
        self.correct_releases(&mut events);
        self.clipboard.add_pasted_text(&mut events);
        self.gamepads.poll(&mut events);
        if input::is_quit_requested() {
            events.push(Event::CloseRequested);
        }
        events
    }

    fn translate_keys(&mut self, raw: &[RawEvent]) -> Vec<Event> {
        let mut events = Vec::new();
        #[cfg(target_os = "linux")]
        if let Some(x11) = &mut self.x11
            && let Some(layout) = x11.poll_layout()
        {
            events.push(self.keyboard.set_x11_layout(layout));
        }
        #[cfg(target_os = "linux")]
        let is_held = |key| self.x11.as_ref().is_some_and(|x11| x11.is_held(key));
        #[cfg(not(target_os = "linux"))]
        let is_held = |_| false;
        events.extend(self.keyboard.translate(raw, is_held));
        events
    }

    /// macroquad gets the mouse's releases wrong when a drag leaves the window.
    fn correct_releases(&mut self, events: &mut Vec<Event>) {
        for button in [MouseButton::Left, MouseButton::Middle, MouseButton::Right] {
            let was_pressed = input::is_mouse_button_pressed(button);
            let is_held = input::is_mouse_button_down(button);
            drop_false_releases(events, button, was_pressed, is_held);
        }
        #[cfg(target_os = "linux")]
        let is_any_down = || self.x11.as_ref().is_none_or(|x11| x11.is_any_button_down());
        #[cfg(not(target_os = "linux"))]
        let is_any_down = super::desktop::is_any_button_down;
        self.buttons.add_missed_releases(events, is_any_down);
    }
}

fn pixels(x: f32, y: f32) -> Vector {
    vector(x.into(), y.into())
}

fn modifiers(held: KeyMods) -> Modifiers {
    Modifiers {
        ctrl: held.ctrl,
        alt: held.alt,
        shift: held.shift,
        logo: held.logo,
    }
}

/// What miniquad reports for one notch of the mouse's wheel.
fn wheel_units_per_notch() -> f64 {
    if cfg!(windows) {
        120.0
    } else if is_x11() {
        1.0
    } else {
        10.0
    }
}

/// Receives a frame's events from miniquad, in order.
#[derive(Default)]
struct Queue {
    events: Vec<RawEvent>,
}

impl Queue {
    fn other(&mut self, event: Event) {
        self.events.push(RawEvent::Other(event));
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
        self.events
            .push(RawEvent::KeyDown(Key::of_code(code), modifiers(mods)));
    }

    fn key_up_event(&mut self, code: KeyCode, _mods: KeyMods) {
        self.events.push(RawEvent::KeyUp(Key::of_code(code)));
    }

    fn char_event(&mut self, character: char, mods: KeyMods, _repeat: bool) {
        self.events
            .push(RawEvent::Character(character, modifiers(mods)));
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
        self.other(Event::Wheel(f64::from(along) / wheel_units_per_notch()));
    }

    /// miniquad calls this when the window loses the focus, too.
    fn window_minimized_event(&mut self) {
        self.other(Event::FocusLost);
    }
}
