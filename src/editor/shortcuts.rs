//! The editor's keys. The toolbox shows these same lists.

use super::draft::Flip;
use super::selection::Selection;
use super::tools::{Gesture, Tool};
use super::{Command, Editor};
use crate::geometry::vector;
use crate::host::Key;
use crate::level::piece::Kind;
use crate::level::tiles::Tile;
use crate::ui::input::Press;
use crate::ui::screen::Context;

/// Each tool, its name, its key, and how it is used.
pub const TOOLS: [(Tool, &str, Key, &str); 19] = [
    (
        Tool::Select,
        "Select",
        Key::V,
        "Drag a piece, a corner, or a box round tiles. Delete removes.",
    ),
    (
        Tool::Brush,
        "Brush",
        Key::B,
        "Drag to paint. The right button erases.",
    ),
    (
        Tool::Rectangle,
        "Fill",
        Key::R,
        "Drag a rectangle to fill. The right button empties it.",
    ),
    (Tool::Erase, "Erase", Key::E, "Drag to erase tiles."),
    (
        Tool::Place(Kind::Polygon),
        "Polygon",
        Key::P,
        "Click each corner, then the first again. Shift snaps finely.",
    ),
    (
        Tool::Place(Kind::Hazard),
        "Hazard",
        Key::H,
        "Click each corner, then the first again.",
    ),
    (
        Tool::Place(Kind::OneWay),
        "One-way",
        Key::U,
        "Click along the floor, then its last point again.",
    ),
    (
        Tool::Place(Kind::Platform),
        "Platform",
        Key::M,
        "Click where it starts, then drag its points.",
    ),
    (
        Tool::Place(Kind::Spring),
        "Spring",
        Key::S,
        "Click where its base goes.",
    ),
    (
        Tool::Place(Kind::Rope),
        "Rope",
        Key::O,
        "Click where it hangs from.",
    ),
    (
        Tool::Place(Kind::Pendulum),
        "Pendulum",
        Key::D,
        "Click where its pivot goes.",
    ),
    (
        Tool::Place(Kind::Pen),
        "Pen",
        Key::N,
        "Click where its nib goes, then choose its jump.",
    ),
    (
        Tool::Place(Kind::Field),
        "Field",
        Key::I,
        "Click its bottom left, then drag its corners.",
    ),
    (
        Tool::Place(Kind::Eraser),
        "Eraser",
        Key::X,
        "Click where it starts, then drag its points.",
    ),
    (
        Tool::Place(Kind::Note),
        "Note",
        Key::T,
        "Click where its first line starts.",
    ),
    (
        Tool::Place(Kind::Line),
        "Line",
        Key::J,
        "Click along it, then its last point again. It is only a drawing.",
    ),
    (
        Tool::Place(Kind::Demo),
        "Demo",
        Key::G,
        "Click where the ghost starts, then type its inputs.",
    ),
    (
        Tool::Place(Kind::Secret),
        "Secret",
        Key::K,
        "Click its bottom left. It looks like ground until it is entered.",
    ),
    (
        Tool::Place(Kind::Unwritten),
        "Unwritten",
        Key::Q,
        "Click its bottom left. It is drawn as the player comes.",
    ),
];

/// Each tile, its name and its key. The marker's key goes through the digits.
pub const PALETTE: [(Tile, &str, Key); 11] = [
    (Tile::Solid, "ground", Key::Key1),
    (Tile::SlopeUp, "slope", Key::Key2),
    (Tile::SlopeDown, "slope", Key::Key3),
    (Tile::OneWay, "one-way", Key::Key4),
    (Tile::Spikes, "spikes", Key::Key5),
    (Tile::Start, "start", Key::Key6),
    (Tile::Goal, "goal", Key::Key7),
    (Tile::Checkpoint, "check", Key::Key8),
    (Tile::Star, "star", Key::Key9),
    (Tile::Marker(1), "marker", Key::Key0),
    (Tile::Pencil, "pencil", Key::L),
];

/// A command, its name, and the key that gives it with Ctrl. Save as takes Shift too.
type Entry = (Command, &'static str, Key);

pub const MENUS: [(&str, &[Entry]); 2] = [("File", &FILE), ("Edit", &EDIT)];
const FILE: [Entry; 5] = [
    (Command::New, "New", Key::N),
    (Command::Open, "Open…", Key::O),
    (Command::Save, "Save", Key::S),
    (Command::SaveAs, "Save as…", Key::S),
    (Command::Pack, "Pack…", Key::P),
];
const EDIT: [Entry; 8] = [
    (Command::Undo, "Undo", Key::Z),
    (Command::Redo, "Redo", Key::Y),
    (Command::Cut, "Cut", Key::X),
    (Command::Copy, "Copy", Key::C),
    (Command::Paste, "Paste", Key::V),
    (Command::SelectAll, "Select all", Key::A),
    (Command::Flip(Flip::LeftRight), "Flip left-right", Key::F),
    (Command::Flip(Flip::UpDown), "Flip up-down", Key::U),
];

/// How fast the arrow keys pan, in heights of the room a second.
const PAN_SPEED: f64 = 1.1;

impl Editor {
    pub(super) fn choose_tool(&mut self, tool: Tool) {
        (self.tool, self.gesture) = (tool, Gesture::None);
        if tool != Tool::Select {
            self.selection = Selection::None;
        }
    }

    pub(super) fn choose_tile(&mut self, tile: Tile) {
        self.tile = tile;
        self.choose_tool(if self.tool == Tool::Rectangle {
            Tool::Rectangle
        } else {
            Tool::Brush
        });
    }

    pub(super) fn next_marker(&self) -> Tile {
        Tile::Marker(if let Tile::Marker(digit) = self.tile {
            digit % 9 + 1
        } else {
            1
        })
    }

    pub(super) fn follow_keys(&mut self, cx: &mut Context) {
        for Press {
            symbol,
            is_command,
            is_shifted,
            is_repeat,
            ..
        } in cx.input.presses.clone()
        {
            let Some(key) = symbol else { continue };
            let command = match key {
                Key::Z if is_command && is_shifted => Some(Command::Redo),
                Key::S if is_command && is_shifted => Some(Command::SaveAs),
                key if is_command => FILE
                    .iter()
                    .chain(&EDIT)
                    .find(|entry| entry.2 == key)
                    .map(|entry| entry.0),
                Key::Equal | Key::KpAdd | Key::Minus | Key::KpSubtract => {
                    self.zoom_by(
                        if matches!(key, Key::Equal | Key::KpAdd) {
                            1.25
                        } else {
                            0.8
                        },
                        self.room.centre().coords,
                    );
                    None
                }
                _ if is_repeat => None,
                Key::Enter | Key::KpEnter if self.close_outline(cx) => None,
                Key::Enter | Key::KpEnter => Some(if is_shifted {
                    Command::PlayFromStart
                } else {
                    Command::PlayFromCursor
                }),
                Key::Delete | Key::Backspace => Some(Command::Delete),
                Key::W => Some(Command::Watch),
                Key::F7 => Some(Command::WatchCrowd),
                Key::F4 => Some(Command::Lab),
                Key::F | Key::Home => Some(Command::Fit),
                Key::Escape
                    if self.gesture != Gesture::None || self.selection != Selection::None =>
                {
                    self.document.history.roll_back();
                    (self.gesture, self.selection) = (Gesture::None, Selection::None);
                    None
                }
                Key::Escape | Key::F2 | Key::PadEast => Some(Command::Leave),
                key => {
                    self.choose_by_key(key);
                    None
                }
            };
            self.commands.extend(command);
        }
        let axis = |plus, minus| {
            f64::from(i8::from(cx.input.is_held(plus)) - i8::from(cx.input.is_held(minus)))
        };
        let pan = vector(axis(Key::Right, Key::Left), axis(Key::Up, Key::Down))
            * PAN_SPEED
            * cx.seconds.min(0.1)
            * self.room.size().y
            / self.viewport().scale;
        self.centre = self.centre.map(|centre| centre + pan);
    }

    fn choose_by_key(&mut self, key: Key) {
        self.shows_arc ^= key == Key::A;
        self.shows_reach ^= key == Key::F5;
        if let Some((tool, ..)) = TOOLS.iter().find(|entry| entry.2 == key) {
            self.choose_tool(*tool);
        }
        match PALETTE.iter().find(|entry| entry.2 == key) {
            Some((Tile::Marker(_), ..)) => self.choose_tile(self.next_marker()),
            Some((tile, ..)) => self.choose_tile(*tile),
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_piece_and_tile_has_a_key() {
        for kind in Kind::ALL {
            assert!(TOOLS.iter().any(|it| it.0 == Tool::Place(kind)), "{kind:?}");
        }
        for tile in Tile::PLAIN.into_iter().filter(|it| *it != Tile::Empty) {
            assert!(PALETTE.iter().any(|it| it.0 == tile), "{tile:?}");
        }
    }
}
