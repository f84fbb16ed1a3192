//! Which keys and gamepad buttons do what.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::sim::Buttons;

/// Gamepad buttons are named with this in front: `Pad South`. Keys are named as macroquad does.
pub const PAD: &str = "Pad ";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Restart,
    NextJump,
    Pause,
}

impl Control {
    /// Each control, its label, and what it is bound to at first.
    pub const ALL: [(Self, &str, &[&str]); 8] = [
        (Self::Left, "Left", &["Left", "A", "Pad Left"]),
        (Self::Right, "Right", &["Right", "D", "Pad Right"]),
        (Self::Up, "Up", &["Up", "W", "Pad Up"]),
        (Self::Down, "Down", &["Down", "S", "Pad Down"]),
        (Self::Jump, "Jump", &["Space", "Z", "Pad South"]),
        (Self::Restart, "Restart", &["R", "Pad North"]),
        (Self::NextJump, "Next jump", &["Tab", "Pad Select"]),
        (Self::Pause, "Pause", &["Escape", "Pad Start"]),
    ];

    fn button(self) -> Buttons {
        match self {
            Self::Left => Buttons::LEFT,
            Self::Right => Buttons::RIGHT,
            Self::Up => Buttons::UP,
            Self::Down => Buttons::DOWN,
            Self::Jump => Buttons::JUMP,
            Self::Restart | Self::NextJump | Self::Pause => Buttons::NONE,
        }
    }
}

/// Only what differs from the defaults is held.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<Control, Vec<String>>);

impl Bindings {
    pub fn of(&self, control: Control) -> Vec<&str> {
        match self.0.get(&control) {
            Some(switches) => switches.iter().map(String::as_str).collect(),
            None => Control::ALL[control as usize].2.to_vec(),
        }
    }

    pub fn control_for(&self, switch: &str) -> Option<Control> {
        Control::ALL
            .into_iter()
            .map(|(control, ..)| control)
            .find(|control| self.of(*control).contains(&switch))
    }

    pub fn buttons<'a>(&self, held: impl Iterator<Item = &'a String>) -> Buttons {
        held.filter_map(|switch| self.control_for(switch))
            .fold(Buttons::NONE, |all, control| all | control.button())
    }

    /// Makes `switch` the control's first, keeping one more key. If that leaves another control
    /// with nothing on the same device, it gets what this one had first, so none is ever lost.
    pub fn bind(&mut self, control: Control, switch: &str) {
        let is_alike = |other: &str| other.starts_with(PAD) == switch.starts_with(PAD);
        let owned = |control| -> Vec<String> {
            self.of(control)
                .into_iter()
                .filter(|other| *other != switch)
                .map(str::to_owned)
                .collect()
        };
        let (mut alike, unlike): (Vec<_>, Vec<_>) =
            owned(control).into_iter().partition(|other| is_alike(other));
        if let Some(other) = self.control_for(switch).filter(|other| *other != control) {
            let mut left = owned(other);
            if !left.iter().any(|other| is_alike(other)) && !alike.is_empty() {
                left.insert(0, alike.remove(0));
            }
            self.0.insert(other, left);
        }
        alike.truncate(usize::from(!switch.starts_with(PAD)));
        self.0.insert(control, [vec![switch.to_owned()], alike, unlike].concat());
    }

    /// What a hint calls the control, on the device last used.
    pub fn hint(&self, control: Control, uses_pad: bool) -> String {
        let switches = self.of(control);
        switches
            .iter()
            .find(|switch| switch.starts_with(PAD) == uses_pad)
            .or(switches.first())
            .map_or("nothing".into(), |switch| label(switch))
    }
}

pub fn label(switch: &str) -> String {
    match switch.strip_prefix(PAD).unwrap_or(switch) {
        "Left" => "←",
        "Right" => "→",
        "Up" => "↑",
        "Down" => "↓",
        "Escape" => "Esc",
        "South" => "(A)",
        "East" => "(B)",
        "West" => "(X)",
        "North" => "(Y)",
        name => name.strip_prefix("Key").unwrap_or(name),
    }
    .to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taking_another_controls_only_key_swaps_the_two() {
        let mut bindings = Bindings::default();
        bindings.bind(Control::Jump, "R");
        assert_eq!(bindings.of(Control::Jump), ["R", "Z", "Pad South"]);
        assert_eq!(bindings.of(Control::Restart), ["Space", "Pad North"]);
        bindings.bind(Control::Jump, "Pad West");
        assert_eq!(
            (bindings.hint(Control::Jump, true), bindings.hint(Control::Jump, false)),
            ("(X)".into(), "R".into())
        );
    }
}
