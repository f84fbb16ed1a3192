//! Keys and gamepad buttons.

use macroquad::input::KeyCode;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Modifiers {
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
    /// The Windows key, or on a Mac Command.
    pub logo: bool,
}

impl Modifiers {
    /// Ctrl, or on a Mac Command. Windows reports AltGr as Ctrl and Alt, which is no shortcut.
    pub fn is_command(self) -> bool {
        (self.ctrl && !self.alt) || self.logo
    }
}

/// The name, in labels, of the modifier for shortcuts.
pub const COMMAND: &str = if cfg!(target_os = "macos") {
    "Cmd"
} else {
    "Ctrl"
};

/// Declares [`Key`]. The keyboard's keys have the names of macroquad's `KeyCode`.
macro_rules! keys {
    (keyboard: $($key:ident)*, gamepad: $($button:ident $name:literal)*) => {
        /// A gamepad's button, or a key by its place: `Q` is left of `W`, whatever it types.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Key { $($key,)* $($button,)* }

        impl Key {
            const ALL: &[Self] = &[$(Self::$key,)* $(Self::$button,)*];

            /// What the settings file calls it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$key => stringify!($key),)*
                    $(Self::$button => concat!("Pad ", $name),)*
                }
            }

            pub fn is_pad(self) -> bool {
                matches!(self, $(Self::$button)|*)
            }

            pub(super) fn of_code(code: KeyCode) -> Option<Self> {
                match code {
                    $(KeyCode::$key => Some(Self::$key),)*
                    KeyCode::Unknown => None,
                }
            }
        }
    };
}

keys! {
    keyboard:
        Key0 Key1 Key2 Key3 Key4 Key5 Key6 Key7 Key8 Key9
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
        Apostrophe Comma Minus Period Slash Semicolon Equal LeftBracket Backslash RightBracket
        GraveAccent World1 World2 Space Escape Enter Tab Backspace Insert Delete
        Right Left Down Up PageUp PageDown Home End CapsLock ScrollLock NumLock PrintScreen Pause
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24 F25
        Kp0 Kp1 Kp2 Kp3 Kp4 Kp5 Kp6 Kp7 Kp8 Kp9
        KpDecimal KpDivide KpMultiply KpSubtract KpAdd KpEnter KpEqual
        LeftShift LeftControl LeftAlt LeftSuper RightShift RightControl RightAlt RightSuper Menu Back,
    gamepad:
        PadLeft "Left" PadRight "Right" PadUp "Up" PadDown "Down"
        PadSouth "South" PadEast "East" PadWest "West" PadNorth "North"
        PadLeftTrigger "LeftTrigger" PadRightTrigger "RightTrigger"
        PadLeftTrigger2 "LeftTrigger2" PadRightTrigger2 "RightTrigger2"
        PadSelect "Select" PadStart "Start"
}

/// What the keys from `Key0` to `World1` type on a US keyboard, in the order of the list above.
const CHARACTERS: &str = "0123456789abcdefghijklmnopqrstuvwxyz',-./;=[\\]`<";

impl Key {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|key| key.name() == name)
    }

    /// The key that types this on a US keyboard, without Shift.
    pub fn typing(character: char) -> Option<Self> {
        CHARACTERS.find(character).map(|index| Self::ALL[index])
    }

    /// What it types on a US keyboard, if it is a key that layouts move.
    pub fn character(self) -> Option<char> {
        CHARACTERS
            .as_bytes()
            .get(self as usize)
            .copied()
            .map(char::from)
    }

    /// The number on it, if it is in the row of digits. Those keys come first in the list.
    pub fn digit(self) -> Option<usize> {
        Some(self as usize).filter(|digit| *digit < 10)
    }
}
