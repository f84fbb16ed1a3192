//! A host with no window, for tests: it types, clicks, lets time pass, and reads what is written.

use std::time::{Duration, Instant};

use super::keyboard::{Keyboard, RawEvent};
use super::{Click, Event, FrameInput, Key, Modifiers, MouseButton, Program};
use crate::geometry::{Vector, vector};

/// A test that has waited this long for a worker has failed.
const TIMEOUT: Duration = Duration::from_secs(300);
/// The radius, in points, of the circle by which a handle in the lab's charts is recognised.
const HANDLE_RADIUS: f32 = 4.5;
pub const CTRL: Modifiers = Modifiers {
    ctrl: true,
    alt: false,
    shift: false,
    logo: false,
};
pub const PLAIN: Modifiers = Modifiers {
    ctrl: false,
    ..CTRL
};

/// What the keys of the four main rows type, in each layout.
const US: &str = "1234567890-=qwertyuiop[]asdfghjkl;'zxcvbnm,./";
pub const FRENCH: &str = "&é\"'(-è_çà)=azertyuiop^$qsdfghjklmùwxcvbn,;:!";
pub const GERMAN: &str = "1234567890ß´qwertzuiopü+asdfghjklöäyxcvbnm,.-";
pub const RUSSIAN: &str = "1234567890-=йцукенгшщзхъфывапролджэячсмитьбю.";

/// The system whose way of reporting keys is imitated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    X11,
    Windows,
    MacOs,
}

pub struct FakeHost<P> {
    program: P,
    pub frame_seconds: f64,
    pub clipboard: String,
    pub is_closed: bool,
    /// How often the gamepad has been shaken.
    pub rumbles: u32,
    system: System,
    layout: &'static str,
    keyboard: Keyboard,
    held: Vec<Key>,
    events: Vec<Event>,
    /// Each piece of writing in the last frame, and its middle.
    writing: Vec<(String, Vector)>,
    /// The middle of each of the panels' handles to drag.
    pub handles: Vec<Vector>,
}

impl<P: Program> FakeHost<P> {
    pub fn new(program: P) -> Self {
        Self::with_keyboard(program, System::X11, US)
    }

    pub fn with_keyboard(program: P, system: System, layout: &'static str) -> Self {
        let mut keyboard = Keyboard::default();
        let mut events = Vec::new();
        if system == System::X11 {
            let rows = US
                .chars()
                .filter_map(Key::typing)
                .zip(layout.chars().map(|letter| vec![letter]));
            events.push(keyboard.set_x11_layout(rows.collect()));
        }
        let mut host = Self {
            program,
            frame_seconds: 1.0 / 60.0,
            clipboard: String::new(),
            is_closed: false,
            rumbles: 0,
            system,
            layout,
            keyboard,
            held: Vec::new(),
            events,
            writing: Vec::new(),
            handles: Vec::new(),
        };
        host.frames(3);
        host
    }

    /// Runs `count` frames, or fewer if the program closes.
    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            let input = FrameInput {
                seconds: self.frame_seconds,
                window: vector(1280.0, 720.0),
                events: std::mem::take(&mut self.events),
                gamepad_status: String::new(),
            };
            let Some(output) = self.program.frame(input) else {
                self.is_closed = true;
                return;
            };
            if output.rumble > 0.0 {
                self.rumbles += 1;
            }
            let on_page = output.picture.list.writing.iter();
            self.writing = on_page
                .map(|(text, at)| (text.clone(), vector(at.x.into(), at.y.into())))
                .collect();
            let (_, panels) = output.panels;
            self.read_panels(panels);
        }
    }

    /// Notes the panels' writing and handles, and any text that they have copied.
    fn read_panels(&mut self, mut panels: egui::FullOutput) {
        // There is no GPU to give the textures to.
        panels.textures_delta.clear();
        self.handles.clear();
        let pixels = |at: egui::Pos2| vector(at.x.into(), at.y.into());
        for clipped in panels.shapes {
            match clipped.shape {
                egui::Shape::Circle(circle) if circle.radius == HANDLE_RADIUS => {
                    self.handles.push(pixels(circle.center));
                }
                egui::Shape::Text(text) => {
                    let middle = text.visual_bounding_rect().center();
                    if clipped.clip_rect.contains(middle) {
                        self.writing
                            .push((text.galley.text().to_owned(), pixels(middle)));
                    }
                }
                _ => {}
            }
        }
        for command in panels.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard = text;
            }
        }
    }

    /// Lets so many of the program's seconds pass.
    pub fn wait(&mut self, seconds: f64) {
        self.frames((seconds / self.frame_seconds).round() as usize);
    }

    /// Runs frames, and lets the workers run, until `is_done`.
    #[track_caller]
    pub fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !is_done(self) {
            assert!(
                started.elapsed() < TIMEOUT,
                "still showing {}",
                self.all_writing()
            );
            std::thread::sleep(Duration::from_millis(4));
            self.frames(1);
        }
        // egui takes a frame or two to size and centre a new dialog.
        self.frames(2);
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(|host| host.shows(text));
    }

    fn all_writing(&self) -> String {
        self.writing
            .iter()
            .map(|(line, _)| format!("{line} | "))
            .collect()
    }

    /// The first piece of writing that holds `text`.
    pub fn line_with(&self, text: &str) -> Option<&str> {
        self.writing
            .iter()
            .map(|(line, _)| line.as_str())
            .find(|line| line.contains(text))
    }

    pub fn shows(&self, text: &str) -> bool {
        self.line_with(text).is_some()
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        assert!(self.shows(text), "no {text:?} in {}", self.all_writing());
    }

    /// The middle of the writing that is exactly `text`. If there are two, it is the later drawn.
    #[track_caller]
    pub fn find(&self, text: &str) -> Vector {
        let found = self.writing.iter().rfind(|(line, _)| line == text);
        found
            .unwrap_or_else(|| panic!("no {text:?} in {}", self.all_writing()))
            .1
    }

    /// Queues an event for the next frame.
    pub fn send(&mut self, event: Event) {
        self.events.push(event);
    }

    /// Sends the key at that place going down, or with no `modifiers` coming up.
    pub fn send_key(&mut self, key: Key, modifiers: Option<Modifiers>) {
        self.held.retain(|other| *other != key);
        if key.is_pad() {
            return self.send(match modifiers {
                Some(modifiers) => Event::KeyDown {
                    key,
                    symbol: Some(key),
                    modifiers,
                },
                None => Event::KeyUp(key),
            });
        }
        let raw = match modifiers {
            Some(modifiers) => {
                self.held.push(key);
                self.raw_press(key, modifiers)
            }
            None => vec![RawEvent::KeyUp(self.name_of(key))],
        };
        let events = self
            .keyboard
            .translate(&raw, |key| self.held.contains(&key));
        self.events.extend(events);
        if self.events.last().is_some_and(Event::is_paste_key) {
            self.send(Event::Paste(self.clipboard.clone()));
        }
    }

    /// What the key at that place types in this layout.
    fn typed_by(&self, key: Key) -> Option<char> {
        let index = US.find(key.character()?)?;
        self.layout.chars().nth(index)
    }

    /// What the system calls the key at that place. X11 names it by what it types.
    fn name_of(&self, key: Key) -> Option<Key> {
        match self.typed_by(key) {
            Some(typed) if self.system == System::X11 => Key::typing(typed),
            _ => Some(key),
        }
    }

    /// What the system sends when the key at that place goes down.
    fn raw_press(&self, key: Key, modifiers: Modifiers) -> Vec<RawEvent> {
        let mut typed = self.typed_by(key);
        if self.system == System::Windows && modifiers.ctrl && !modifiers.alt {
            // Ctrl+A to Ctrl+Z type the control characters 1 to 26.
            let latin = typed.filter(char::is_ascii).or(key.character());
            typed = latin
                .filter(char::is_ascii_lowercase)
                .map(|letter| char::from(letter as u8 - b'a' + 1));
        }
        let mut raw = vec![RawEvent::KeyDown(self.name_of(key), modifiers)];
        if let Some(typed) = typed {
            let index = if self.system == System::X11 { 0 } else { 1 };
            raw.insert(index, RawEvent::Character(typed, modifiers));
        }
        raw
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.send_key(key, Some(modifiers));
        self.frames(1);
        self.send_key(key, None);
        self.frames(3);
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(PLAIN, key);
    }

    pub fn ctrl(&mut self, key: Key) {
        self.press_with(CTRL, key);
    }

    pub fn hold(&mut self, key: Key, seconds: f64) {
        self.send_key(key, Some(PLAIN));
        self.wait(seconds);
        self.send_key(key, None);
    }

    /// Replaces the text of the field that has the focus.
    pub fn retype(&mut self, text: &str) {
        self.ctrl(Key::A);
        self.send(Event::Text(text.into()));
        self.frames(1);
    }

    pub fn point_at(&mut self, at: Vector) {
        self.send(Event::PointerMoved(at));
        self.frames(2);
    }

    pub fn drag(&mut self, path: &[Vector]) {
        let click = |is_down, at| {
            Event::Click(Click {
                button: MouseButton::Left,
                is_down,
                at,
            })
        };
        self.point_at(path[0]);
        self.send(click(true, path[0]));
        self.frames(1);
        for at in &path[1..] {
            self.point_at(*at);
        }
        self.send(click(false, path[path.len() - 1]));
        self.frames(4);
    }

    #[track_caller]
    pub fn click_on(&mut self, text: &str) {
        self.drag(&[self.find(text)]);
    }
}
