//! One frame's keys, buttons and mouse, in the order that they came.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{KeyCode, MouseButton};
use macroquad::miniquad::{EventHandler, KeyMods};

use super::controls::{Bindings, Control, PAD};
use super::gamepad::Gamepads;
use super::pacer::Latch;
use crate::geometry::{Vector, vector};
use crate::sim::Buttons;

pub struct Press {
    /// A key's name, or a gamepad button's.
    pub switch: String,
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
    /// Each button that went down or came up, and where.
    pub clicks: Vec<(MouseButton, bool, Vector)>,
    pub wheel: f64,
}

#[derive(Default)]
pub struct Input {
    pub presses: Vec<Press>,
    pub mouse: Mouse,
    pub latch: Latch,
    pub has_lost_focus: bool,
    /// Whether the last press came from a gamepad.
    pub uses_pad: bool,
    /// While text is typed into a panel, keys are not controls.
    pub is_typing: bool,
    pub typed: String,
    /// Frames until a Ctrl+S from a field is passed on, once the field has given up its value.
    save_in: Option<u8>,
    bindings: Bindings,
    held: Vec<String>,
    /// Those that are held but do nothing until they are pressed again.
    spent: Vec<String>,
}

pub struct Devices {
    subscriber: usize,
    pub gamepads: Gamepads,
}

impl Devices {
    pub fn new() -> Self {
        Self { subscriber: register_input_subscriber(), gamepads: Gamepads::new() }
    }

    pub fn read_into(&mut self, input: &mut Input, bindings: &Bindings) {
        input.presses.clear();
        input.mouse = Mouse { at: input.mouse.at, ..Mouse::default() };
        input.has_lost_focus = false;
        input.typed.clear();
        if input.save_in == Some(0) {
            input.presses.push(Press {
                switch: "S".into(),
                is_command: true,
                is_shifted: false,
                is_repeat: false,
            });
        }
        input.save_in = input.save_in.and_then(|frames| frames.checked_sub(1));
        input.bindings.clone_from(bindings);
        repeat_all_miniquad_input(input, self.subscriber);
        self.gamepads
            .poll(|switch, is_down| input.switch(switch.to_owned(), is_down, KeyMods::default()));
    }
}

impl Input {
    fn switch(&mut self, switch: String, is_down: bool, mods: KeyMods) {
        let is_repeat = self.held.contains(&switch);
        let is_command = mods.ctrl || mods.logo;
        self.held.retain(|other| *other != switch);
        if is_down && self.is_typing && is_command && switch == "S" {
            self.save_in = Some(2);
        } else if is_down && !self.is_typing {
            self.uses_pad = switch.starts_with(PAD);
            // Ctrl+S is no step down, unless Ctrl itself is a control.
            let is_ctrl_bound = ["LeftControl", "RightControl"]
                .iter()
                .any(|key| self.bindings.control_for(key).is_some());
            if !is_command || is_repeat || is_ctrl_bound {
                self.held.push(switch.clone());
            }
            self.presses.push(Press { switch, is_command, is_shifted: mods.shift, is_repeat });
        }
        self.spent.retain(|switch| self.held.contains(switch));
        self.latch.set(self.buttons());
    }

    /// Whether that key or button has just gone down, without Ctrl.
    pub fn tapped(&self, switch: &str) -> bool {
        self.presses
            .iter()
            .any(|press| press.switch == switch && !press.is_repeat && !press.is_command)
    }

    /// The same, for a shortcut that gives way to any control that is bound to its key.
    pub fn shortcut(&self, switch: &str) -> bool {
        self.tapped(switch) && self.bindings.control_for(switch).is_none()
    }

    /// Whether the key has gone down with Ctrl; and if so, whether with Shift too.
    pub fn command(&self, key: &str) -> Option<bool> {
        self.presses
            .iter()
            .find(|press| press.switch == key && press.is_command)
            .map(|press| press.is_shifted)
    }

    /// Drops the taps that a menu has used, and the jump key that chose from it.
    pub fn forget_jump(&mut self) {
        self.spent = self
            .held
            .iter()
            .filter(|switch| self.bindings.control_for(switch) == Some(Control::Jump))
            .cloned()
            .collect();
        self.latch.set(self.buttons());
        self.latch.settle();
    }

    fn buttons(&self) -> Buttons {
        self.bindings.buttons(self.held.iter().filter(|switch| !self.spent.contains(switch)))
    }

    pub fn is_about_to_save(&self) -> bool {
        self.save_in.is_some()
    }

    pub fn has_stirred(&self) -> bool {
        !self.presses.is_empty() || !self.mouse.clicks.is_empty()
    }

    pub fn is_held(&self, switch: &str) -> bool {
        self.held.iter().any(|held| held == switch)
    }

    pub fn is_shift_held(&self) -> bool {
        self.is_held("LeftShift") || self.is_held("RightShift")
    }

    pub fn pressed(&self, control: Control) -> bool {
        self.bindings.of(control).into_iter().any(|switch| self.tapped(switch))
    }

    pub fn control_for(&self, press: &Press) -> Option<Control> {
        self.bindings.control_for(&press.switch)
    }

    /// What a hint calls the control just now.
    pub fn hint(&self, control: Control) -> String {
        self.bindings.hint(control, self.uses_pad)
    }
}

impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, mods: KeyMods, _repeat: bool) {
        self.switch(format!("{key:?}"), true, mods);
    }

    fn key_up_event(&mut self, key: KeyCode, mods: KeyMods) {
        self.switch(format!("{key:?}"), false, mods);
    }

    fn char_event(&mut self, letter: char, mods: KeyMods, _repeat: bool) {
        // Windows reports AltGr as Ctrl and Alt, and macOS gives its function keys private letters.
        let is_shortcut = (mods.ctrl && !mods.alt) || mods.logo;
        if !is_shortcut && !letter.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&letter) {
            self.typed.push(letter);
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        (self.mouse.at, self.mouse.has_moved) = (vector(x.into(), y.into()), true);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse.clicks.push((button, true, vector(x.into(), y.into())));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse.clicks.push((button, false, vector(x.into(), y.into())));
    }

    fn mouse_wheel_event(&mut self, _across: f32, along: f32) {
        // Systems disagree on the size of a notch.
        self.mouse.wheel += f64::from(along).clamp(-1.0, 1.0);
    }

    fn window_minimized_event(&mut self) {
        self.has_lost_focus = true;
        self.held.clear();
        self.latch = Latch::default();
    }
}
