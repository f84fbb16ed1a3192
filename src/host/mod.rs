//! The machine: keys, mouse, pads, clock, GPU, sound device, folders and workers.
//!
//! A [`Program`] takes a [`FrameInput`] and gives a [`FrameOutput`], and knows no more of the
//! window than that. So the tests can run it with the host in `fake.rs`.

mod clipboard;
pub mod desktop;
pub mod draw_list;
#[cfg(test)]
pub mod fake;
pub mod folders;
mod frame_log;
mod fullscreen;
mod gamepad;
mod gpu;
mod icon;
pub mod job;
mod key;
mod keyboard;
pub mod latest;
mod mouse;
pub mod reload;
pub mod sound;
pub mod window;
#[cfg(target_os = "linux")]
mod x11;

use draw_list::Picture;
pub use key::{COMMAND, Key, Modifiers};
pub use mouse::{Click, MouseButton};

use crate::geometry::Vector;

pub trait Program {
    /// `None` once it has closed.
    fn frame(&mut self, input: FrameInput) -> Option<FrameOutput<'_>>;
}

pub struct FrameInput {
    /// Since the last frame.
    pub seconds: f64,
    /// The window's size in pixels.
    pub window: Vector,
    pub events: Vec<Event>,
    /// A line on which gamepad is plugged in.
    pub gamepad_status: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// `key` is the place that was pressed, and `symbol` what the layout has written there.
    KeyDown {
        key: Key,
        symbol: Option<Key>,
        modifiers: Modifiers,
    },
    KeyUp(Key),
    Text(String),
    Paste(String),
    /// What each key types, from a system that names keys by that.
    Layout(Vec<(Key, char)>),
    /// What one key turned out to type, on a system that does not say in advance.
    Legend(Key, char),
    /// In pixels from the window's top left.
    PointerMoved(Vector),
    Click(Click),
    /// In notches, away from the user.
    Wheel(f64),
    FocusLost,
    CloseRequested,
}

impl Event {
    /// Whether the clipboard's text should follow it.
    fn is_paste_key(&self) -> bool {
        matches!(self, Self::KeyDown { symbol: Some(Key::V), modifiers, .. } if modifiers.is_command())
    }
}

pub struct FrameOutput<'a> {
    pub picture: Picture<'a>,
    /// The panels, which go over the picture.
    pub panels: (&'a egui::Context, egui::FullOutput),
    pub is_fullscreen: bool,
    /// How hard the gamepad should give a short shake, from 0 to 1.
    pub rumble: f64,
}
