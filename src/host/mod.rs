//! All that touches the operating system: keys, mouse, pads, clock, GPU, sound device, folders and workers.
//!
//! A [`Program`] takes a [`FrameInput`] and gives a [`FrameOutput`], and knows no more of the
//! window than that. So the tests can run it with the host in `fake.rs`.

mod clipboard;
pub mod desktop;
mod devices;
pub mod display;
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
mod shaders;
pub mod sound;
pub mod window;
#[cfg(target_os = "linux")]
mod x11;

use draw_list::Picture;
pub use key::{COMMAND, Key, Modifiers};
pub use mouse::{Click, MouseButton};

use crate::geometry::Vector;

pub trait Program {
    /// Runs one frame. Returns `None` once the program has closed.
    fn frame(&mut self, input: FrameInput) -> Option<FrameOutput<'_>>;
}

pub struct FrameInput {
    /// The time since the last frame.
    pub seconds: f64,
    /// The window's size in pixels.
    pub window: Vector,
    pub events: Vec<Event>,
    /// A sentence for the controls screen that says which gamepad is plugged in.
    pub gamepad_status: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// `key` is the physical key, which movement follows. `symbol` is what the layout prints on it,
    /// which shortcuts follow. On a French keyboard, `Key::Q` has the symbol `Key::A`.
    KeyDown {
        key: Key,
        symbol: Option<Key>,
        modifiers: Modifiers,
    },
    KeyUp(Key),
    Text(String),
    Paste(String),
    /// What each physical key types. X11 gives this at the start, and when the layout changes.
    Layout(Vec<(Key, char)>),
    /// What one physical key has just typed, on the systems that give no [`Event::Layout`].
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
    /// Whether it is Ctrl+V, which the host follows with an [`Event::Paste`].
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
