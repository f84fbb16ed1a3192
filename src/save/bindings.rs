//! Which keys and gamepad buttons do what.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::host::Key;
use crate::sim::Buttons;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Back,
    Restart,
    NextJump,
    Pause,
}

impl Control {
    /// Each control, its label and its default keys, in the order of the variants.
    pub const ALL: [(Self, &str, &[Key]); 9] = [
        (Self::Left, "Left", &[Key::Left, Key::A, Key::PadLeft]),
        (Self::Right, "Right", &[Key::Right, Key::D, Key::PadRight]),
        (Self::Up, "Up", &[Key::Up, Key::W, Key::PadUp]),
        (Self::Down, "Down", &[Key::Down, Key::S, Key::PadDown]),
        (Self::Jump, "Jump", &[Key::Space, Key::Z, Key::PadSouth]),
        (Self::Back, "Back to checkpoint", &[Key::Q, Key::PadWest]),
        (Self::Restart, "Restart", &[Key::R, Key::PadNorth]),
        (Self::NextJump, "Next jump", &[Key::Tab, Key::PadSelect]),
        (Self::Pause, "Pause", &[Key::Escape, Key::PadStart]),
    ];

    fn button(self) -> Buttons {
        match self {
            Self::Left => Buttons::LEFT,
            Self::Right => Buttons::RIGHT,
            Self::Up => Buttons::UP,
            Self::Down => Buttons::DOWN,
            Self::Jump => Buttons::JUMP,
            Self::Back => Buttons::BACK,
            Self::Restart | Self::NextJump | Self::Pause => Buttons::NONE,
        }
    }
}

/// Only what differs from the defaults is held.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Names", into = "Names")]
pub struct Bindings(BTreeMap<Control, Vec<Key>>);

/// The bindings as they are saved, with keys by name. Unknown names are dropped on loading.
type Names = BTreeMap<Control, Vec<String>>;

impl From<Names> for Bindings {
    fn from(names: Names) -> Self {
        let keys = |names: Vec<String>| names.iter().filter_map(|name| Key::named(name)).collect();
        Self(
            names
                .into_iter()
                .map(|(control, names)| (control, keys(names)))
                .collect(),
        )
    }
}

impl From<Bindings> for Names {
    fn from(bindings: Bindings) -> Self {
        let names = |keys: Vec<Key>| keys.iter().map(|key| key.name().to_owned()).collect();
        bindings
            .0
            .into_iter()
            .map(|(control, keys)| (control, names(keys)))
            .collect()
    }
}

impl Bindings {
    /// The control's keys: those that the player bound, or else its defaults that no other has
    /// taken.
    pub fn of(&self, control: Control) -> Vec<Key> {
        self.0.get(&control).cloned().unwrap_or_else(|| {
            let is_free = |key: &Key| !self.0.values().flatten().any(|bound| bound == key);
            let (_, _, defaults) = Control::ALL[control as usize];
            defaults.iter().copied().filter(is_free).collect()
        })
    }

    pub fn control_for(&self, key: Key) -> Option<Control> {
        Control::ALL
            .into_iter()
            .map(|(control, ..)| control)
            .find(|action| self.of(*action).contains(&key))
    }

    pub fn buttons(&self, held: impl Iterator<Item = Key>) -> Buttons {
        held.filter_map(|key| self.control_for(key))
            .fold(Buttons::NONE, |all, control| all | control.button())
    }

    /// Makes `key` the control's first key. On the keyboard the control also keeps one of its old
    /// keys; on the gamepad it keeps none.
    ///
    /// If `key` was another control's only key on that device, the two swap, so that no control is
    /// left unbound. Binding R to Jump, for example, gives Space to Restart.
    pub fn bind(&mut self, control: Control, key: Key) {
        let is_same_device = |other: &Key| other.is_pad() == key.is_pad();
        let others = |control| self.of(control).into_iter().filter(|other| *other != key);
        let (mut same_device, other_device): (Vec<_>, Vec<_>) =
            others(control).partition(is_same_device);
        if let Some(other) = self.control_for(key).filter(|other| *other != control) {
            let mut left: Vec<_> = others(other).collect();
            if !left.iter().any(is_same_device) && !same_device.is_empty() {
                left.insert(0, same_device.remove(0));
            }
            self.0.insert(other, left);
        }
        same_device.truncate(if key.is_pad() { 0 } else { 1 });
        self.0
            .insert(control, [vec![key], same_device, other_device].concat());
    }

    /// Upgrades bindings that name keys by the character they type to name them by physical
    /// position. `legends` gives the character on each position of the player's layout.
    pub fn move_to_places(&mut self, legends: &[(Key, char)]) {
        for key in self.0.values_mut().flatten() {
            let place = legends
                .iter()
                .find(|(_, legend)| Some(*legend) == key.character());
            *key = place.map_or(*key, |(place, _)| *place);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taking_another_controls_only_key_swaps_the_two() {
        let mut bindings = Bindings::default();
        bindings.bind(Control::Jump, Key::R);
        assert_eq!(bindings.of(Control::Jump), [Key::R, Key::Z, Key::PadSouth]);
        assert_eq!(bindings.of(Control::Restart), [Key::Space, Key::PadNorth]);
        bindings.bind(Control::Jump, Key::PadEast);
        assert_eq!(bindings.of(Control::Jump), [Key::PadEast, Key::R, Key::Z]);
    }
}
