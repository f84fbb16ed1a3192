//! What a button or a key asks the editor for.

use super::draft::Flip;
use super::findings::Evidence;
use super::palette::{PaletteItem, entries};
use crate::geometry::Point;
use crate::host::{COMMAND, Key};
use crate::ui::input::Press;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    File(FileCommand),
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    Flip(Flip),
    Choose(PaletteItem),
    Zoom(f64),
    Fit,
    GoTo(Point),
    ToggleArc,
    ToggleMarks,
    ForgetRuns,
    ToggleTime,
    StepTime(i32),
    ToggleCrowd,
    /// Finishes what the tool has begun, or else plays from the cursor.
    Confirm,
    PlayFromStart,
    Watch(Evidence),
    Lab,
    /// Drops what the tool has begun and the selection, or else leaves.
    Cancel,
    Leave,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FileCommand {
    New,
    Open,
    Recent(usize),
    Save,
    SaveAs,
    Pack,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shortcut {
    None,
    Plain(Key),
    Shift(Key),
    Ctrl(Key),
    CtrlShift(Key),
}

use Shortcut::{Ctrl, CtrlShift, Plain, Shift};

/// A label, its command and its key.
pub type MenuItem = (&'static str, Command, Shortcut);

#[rustfmt::skip]
pub const FILE_MENU: &[MenuItem] = &[
    ("New", Command::File(FileCommand::New), Ctrl(Key::N)),
    ("Open…", Command::File(FileCommand::Open), Ctrl(Key::O)),
    ("Save", Command::File(FileCommand::Save), Ctrl(Key::S)),
    ("Save as…", Command::File(FileCommand::SaveAs), CtrlShift(Key::S)),
    ("Pack…", Command::File(FileCommand::Pack), Ctrl(Key::P)),
    ("Leave", Command::Leave, Plain(Key::F2)),
];

pub const EDIT_MENU: &[MenuItem] = &[
    ("Undo", Command::Undo, Ctrl(Key::Z)),
    ("Redo", Command::Redo, Ctrl(Key::Y)),
    ("Cut", Command::Cut, Ctrl(Key::X)),
    ("Copy", Command::Copy, Ctrl(Key::C)),
    ("Paste", Command::Paste, Ctrl(Key::V)),
    ("Delete", Command::Delete, Plain(Key::Delete)),
    ("Select all", Command::SelectAll, Ctrl(Key::A)),
    (
        "Flip left-right",
        Command::Flip(Flip::LeftRight),
        Ctrl(Key::F),
    ),
    ("Flip up-down", Command::Flip(Flip::UpDown), Ctrl(Key::U)),
];

pub const VIEW_MENU: &[MenuItem] = &[
    ("See it all", Command::Fit, Plain(Key::F)),
    ("Zoom in", Command::Zoom(1.25), Plain(Key::Equal)),
    ("Zoom out", Command::Zoom(0.8), Plain(Key::Minus)),
    ("Jump arcs", Command::ToggleArc, Plain(Key::A)),
    (
        "Route, reach and deaths",
        Command::ToggleMarks,
        Plain(Key::F5),
    ),
    ("Rub out my playtests", Command::ForgetRuns, Shortcut::None),
];

pub const BUTTONS: &[MenuItem] = &[
    ("▶ Play", Command::PlayFromStart, Shift(Key::Enter)),
    (
        "Watch",
        Command::Watch(Evidence::TrapOrRoute),
        Plain(Key::W),
    ),
    ("Crowd", Command::ToggleCrowd, Plain(Key::F7)),
    ("Tune its jump", Command::Lab, Plain(Key::F4)),
];

/// The shortcuts that no menu shows.
const OTHER_KEYS: &[(Shortcut, Command)] = &[
    (CtrlShift(Key::Z), Command::Redo),
    (Plain(Key::Enter), Command::Confirm),
    (Plain(Key::Escape), Command::Cancel),
    (Plain(Key::PadEast), Command::Leave),
    (Plain(Key::Backspace), Command::Delete),
    (Plain(Key::Home), Command::Fit),
    (Plain(Key::F6), Command::ToggleTime),
    (Plain(Key::Comma), Command::StepTime(-1)),
    (Plain(Key::Period), Command::StepTime(1)),
];

/// What is written on the key.
pub fn key_label(key: Key) -> String {
    match key.character() {
        Some(character) => character.to_uppercase().to_string(),
        None => key.name().into(),
    }
}

impl Shortcut {
    pub fn label(self) -> String {
        match self {
            Self::None => String::new(),
            Plain(key) => key_label(key),
            Shift(key) => format!("Shift+{}", key_label(key)),
            Ctrl(key) => format!("{COMMAND}+{}", key_label(key)),
            CtrlShift(key) => format!("{COMMAND}+Shift+{}", key_label(key)),
        }
    }

    fn command(self) -> Option<Command> {
        for menu in [FILE_MENU, EDIT_MENU, VIEW_MENU, BUTTONS] {
            if let Some((_, command, _)) = menu.iter().find(|(.., shortcut)| *shortcut == self) {
                return Some(*command);
            }
        }
        for &(shortcut, command) in OTHER_KEYS {
            if shortcut == self {
                return Some(command);
            }
        }
        let entry = entries().find(|entry| Plain(entry.key) == self)?;
        Some(Command::Choose(entry.item))
    }
}

impl Command {
    pub fn of_press(press: &Press) -> Option<Self> {
        let key = match press.symbol? {
            Key::KpEnter => Key::Enter,
            Key::KpAdd => Key::Equal,
            Key::KpSubtract => Key::Minus,
            key => key,
        };
        let (unshifted, shifted) = match press.is_command {
            true => (Ctrl(key), CtrlShift(key)),
            false => (Plain(key), Shift(key)),
        };
        // Some layouts need Shift for a digit, so a key with no shifted meaning keeps its plain
        // one.
        let command = match shifted.command() {
            Some(command) if press.is_shifted => command,
            _ => unshifted.command()?,
        };
        let may_repeat = matches!(
            command,
            Self::Undo | Self::Redo | Self::Zoom(_) | Self::StepTime(_)
        );
        (may_repeat || !press.is_repeat).then_some(command)
    }

    pub fn needs_built_level(self) -> bool {
        matches!(
            self,
            Self::Confirm | Self::PlayFromStart | Self::Lab | Self::Choose(PaletteItem::Chase)
        )
    }
}
