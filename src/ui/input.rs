//! One frame's keys, buttons and mouse.
//!
//! Controls follow a key's physical position, so WASD keeps its shape on any layout. Shortcuts
//! follow the symbol that the key types, so Ctrl+Z is wherever Z is.

use std::collections::HashMap;

use super::pacer::Latch;
use crate::geometry::Vector;
use crate::host::{Click, Event, Key, Modifiers, MouseButton};
use crate::save::bindings::{Bindings, Control};
use crate::sim::Buttons;

#[derive(Clone, Copy)]
pub struct Press {
    /// The physical position.
    pub key: Key,
    /// What it types in the player's layout.
    pub symbol: Option<Key>,
    /// With Ctrl, or on a Mac with Command.
    pub is_command: bool,
    pub is_shifted: bool,
    /// The system repeating a key that is held.
    pub is_repeat: bool,
}

#[derive(Default)]
pub struct Mouse {
    /// In pixels from the window's top left.
    pub at: Vector,
    pub has_moved: bool,
    pub is_left_held: bool,
    pub clicks: Vec<Click>,
    pub wheel: f64,
}

#[derive(Default)]
pub struct Input {
    pub presses: Vec<Press>,
    pub mouse: Mouse,
    pub latch: Latch,
    pub has_lost_focus: bool,
    /// The clipboard, if the key to paste has just been pressed.
    pub pasted: Option<String>,
    /// While text is typed into a panel, keys are not controls.
    pub is_typing: bool,
    /// Whether the last press came from a gamepad.
    pub uses_pad: bool,
    bindings: Bindings,
    /// What is written on the keys, as far as that is known.
    legends: HashMap<Key, char>,
    held: Vec<Key>,
    /// Those that are held but do nothing until they are pressed again.
    consumed: Vec<Key>,
}

impl Input {
    pub fn begin_frame(&mut self, events: &[Event], bindings: &Bindings) {
        self.presses.clear();
        let Mouse {
            at, is_left_held, ..
        } = self.mouse;
        self.mouse = Mouse {
            at,
            is_left_held,
            ..Mouse::default()
        };
        self.has_lost_focus = false;
        self.pasted = None;
        self.bindings.clone_from(bindings);
        for event in events {
            self.handle(event);
        }
    }

    fn handle(&mut self, event: &Event) {
        match *event {
            Event::KeyDown {
                key,
                symbol,
                modifiers,
            } => self.press(key, symbol, modifiers),
            Event::KeyUp(key) => {
                self.held.retain(|other| *other != key);
                self.consumed.retain(|other| *other != key);
            }
            Event::Layout(ref legends) => self.legends = legends.iter().copied().collect(),
            Event::Legend(key, legend) => _ = self.legends.insert(key, legend),
            Event::PointerMoved(at) => {
                self.mouse.at = at;
                self.mouse.has_moved = true;
            }
            Event::Click(click) => {
                if click.button == MouseButton::Left {
                    self.mouse.is_left_held = click.is_down;
                }
                self.mouse.clicks.push(click);
            }
            Event::Wheel(notches) => self.mouse.wheel += notches,
            Event::FocusLost => {
                self.has_lost_focus = true;
                self.mouse.is_left_held = false;
                self.held = Default::default();
                self.consumed = Default::default();
                self.latch = Default::default();
            }
            Event::Paste(ref text) => self.pasted = Some(text.clone()),
            Event::Text(_) | Event::CloseRequested => {}
        }
        self.latch.set(self.buttons());
    }

    fn press(&mut self, key: Key, symbol: Option<Key>, modifiers: Modifiers) {
        let is_command = modifiers.is_command();
        let is_repeat = self.is_held(key);
        // Saving and quitting end the typing, so that they take in what was typed.
        if is_command && matches!(symbol, Some(Key::S | Key::Q)) {
            self.is_typing = false;
        }
        if self.is_typing {
            return;
        }
        self.uses_pad = key.is_pad();
        // The S of Ctrl+S must not count as Down, unless Ctrl is itself bound to a control.
        let is_ctrl_bound = [Key::LeftControl, Key::RightControl]
            .into_iter()
            .any(|key| self.bindings.control_for(key).is_some());
        if !is_repeat && (!is_command || is_ctrl_bound) {
            self.held.push(key);
        }
        self.presses.push(Press {
            key,
            symbol,
            is_command,
            is_shifted: modifiers.shift,
            is_repeat,
        });
    }

    /// The keys that have just gone down, without Ctrl.
    fn taps(&self) -> impl Iterator<Item = &Press> {
        self.presses
            .iter()
            .filter(|press| !press.is_repeat && !press.is_command)
    }

    pub fn tapped(&self, symbol: Key) -> bool {
        self.taps().any(|press| press.symbol == Some(symbol))
    }

    /// The symbols that were tapped, but for those on a key that a control is bound to.
    pub fn shortcuts(&self) -> impl Iterator<Item = Key> {
        self.taps()
            .filter(|press| self.control_for(press).is_none())
            .filter_map(|press| press.symbol)
    }

    pub fn shortcut(&self, symbol: Key) -> bool {
        self.shortcuts().any(|tapped| tapped == symbol)
    }

    /// The press of that symbol with Ctrl, if there was one.
    pub fn command(&self, symbol: Key) -> Option<&Press> {
        self.presses
            .iter()
            .find(|press| press.symbol == Some(symbol) && press.is_command)
    }

    /// Call on leaving a menu. It drops the taps that the menu used, and ignores the jump key until
    /// it is pressed again, so that choosing "Resume" does not also jump.
    pub fn forget_jump(&mut self) {
        let is_jump = |key: &Key| self.bindings.control_for(*key) == Some(Control::Jump);
        self.consumed = self.held.iter().copied().filter(is_jump).collect();
        self.latch.set(self.buttons());
        self.latch.settle();
    }

    fn buttons(&self) -> Buttons {
        self.bindings.buttons(
            self.held
                .iter()
                .copied()
                .filter(|key| !self.consumed.contains(key)),
        )
    }

    pub fn any_pressed(&self) -> bool {
        !self.presses.is_empty() || self.mouse.clicks.iter().any(|click| click.is_down)
    }

    pub fn is_held(&self, key: Key) -> bool {
        self.held.contains(&key)
    }

    pub fn is_shift_held(&self) -> bool {
        self.is_held(Key::LeftShift) || self.is_held(Key::RightShift)
    }

    pub fn pressed(&self, control: Control) -> bool {
        self.taps()
            .any(|press| self.control_for(press) == Some(control))
    }

    pub fn control_for(&self, press: &Press) -> Option<Control> {
        self.bindings.control_for(press.key)
    }

    /// What a hint calls the control, on the device last used.
    pub fn hint(&self, control: Control) -> String {
        let keys = self.bindings.of(control);
        let key = keys
            .iter()
            .find(|key| key.is_pad() == self.uses_pad)
            .or(keys.first());
        key.map_or("nothing".into(), |key| self.label(*key))
    }

    /// What the player's keyboard or gamepad has written on it.
    pub fn label(&self, key: Key) -> String {
        // Keyboards for other scripts have the US letters on them too.
        let is_latin = |legend: &char| ('!'..'\u{250}').contains(legend) && key.digit().is_none();
        if let Some(legend) = self
            .legends
            .get(&key)
            .copied()
            .filter(is_latin)
            .or(key.character())
        {
            // In upper case it would be "SS".
            return if legend == 'ß' {
                legend.into()
            } else {
                legend.to_uppercase().collect()
            };
        }
        match key {
            Key::Left | Key::PadLeft => "←",
            Key::Right | Key::PadRight => "→",
            Key::Up | Key::PadUp => "↑",
            Key::Down | Key::PadDown => "↓",
            Key::Escape => "Esc",
            Key::PadSouth => "(A)",
            Key::PadEast => "(B)",
            Key::PadWest => "(X)",
            Key::PadNorth => "(Y)",
            _ => key.name().trim_start_matches("Pad "),
        }
        .into()
    }
}
