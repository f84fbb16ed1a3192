//! The editor's keys. The toolbox shows these same lists.

use super::selection::Selection;
use super::tools::{Gesture, Tool};
use super::{Command, Editor};
use crate::app::shell::Context;
use crate::geometry::vector;
use crate::level::piece::Kind;
use crate::level::tiles::Tile;

/// Each tool, its name, its key, and how it is used.
pub const TOOLS: [(Tool, &str, &str, &str); 10] = [
    (Tool::Select, "Select", "V", "Drag a piece, a corner, or a box round tiles. Delete removes."),
    (Tool::Brush, "Brush", "B", "Drag to paint. The right button erases."),
    (Tool::Rectangle, "Fill", "R", "Drag a rectangle to fill. The right button empties it."),
    (Tool::Eraser, "Eraser", "E", "Drag to erase tiles."),
    (
        Tool::Place(Kind::Polygon),
        "Polygon",
        "P",
        "Click each corner, then the first again. Shift snaps finely.",
    ),
    (Tool::Place(Kind::Platform), "Platform", "M", "Click where it starts, then drag its points."),
    (Tool::Place(Kind::Spring), "Spring", "S", "Click where its base goes."),
    (Tool::Place(Kind::Rope), "Rope", "O", "Click where it hangs from."),
    (Tool::Place(Kind::Pendulum), "Pendulum", "D", "Click where its pivot goes."),
    (Tool::Place(Kind::Note), "Note", "T", "Click where its first line starts."),
];

/// The tiles under the keys 1 to 9. The key 0 goes through the markers.
pub const PALETTE: [(Tile, &str); 9] = [
    (Tile::Solid, "ground"),
    (Tile::SlopeUp, "slope"),
    (Tile::SlopeDown, "slope"),
    (Tile::OneWay, "one-way"),
    (Tile::Spikes, "spikes"),
    (Tile::Start, "start"),
    (Tile::Goal, "goal"),
    (Tile::Checkpoint, "check"),
    (Tile::Star, "star"),
];

/// Each command that is given with Ctrl, its name and its key.
pub const WITH_CTRL: [(Command, &str, &str); 7] = [
    (Command::Save, "Save", "S"),
    (Command::Undo, "Undo", "Z"),
    (Command::Redo, "Redo", "Y"),
    (Command::Cut, "Cut", "X"),
    (Command::Copy, "Copy", "C"),
    (Command::Paste, "Paste", "V"),
    (Command::SelectAll, "Select all", "A"),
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
        self.choose_tool(if self.tool == Tool::Rectangle { Tool::Rectangle } else { Tool::Brush });
    }

    pub(super) fn next_marker(&self) -> Tile {
        Tile::Marker(if let Tile::Marker(digit) = self.tile { digit % 9 + 1 } else { 1 })
    }

    pub(super) fn follow_keys(&mut self, cx: &mut Context) {
        let presses: Vec<_> = cx
            .input
            .presses
            .iter()
            .map(|it| (it.switch.clone(), it.is_command, it.is_shifted, it.is_repeat))
            .collect();
        for (key, is_command, is_shifted, is_repeat) in presses {
            let command = match key.as_str() {
                "Z" if is_command && is_shifted => Some(Command::Redo),
                key if is_command => {
                    WITH_CTRL.iter().find(|entry| entry.2 == key).map(|entry| entry.0)
                }
                "Equal" | "KpAdd" | "Minus" | "KpSubtract" => {
                    self.zoom_by(
                        if matches!(key.as_str(), "Equal" | "KpAdd") { 1.25 } else { 0.8 },
                        self.room.centre().coords,
                    );
                    None
                }
                _ if is_repeat => None,
                "Enter" | "KpEnter" if self.close_outline(cx) => None,
                "Enter" | "KpEnter" => {
                    Some(if is_shifted { Command::PlayFromStart } else { Command::PlayFromCursor })
                }
                "Delete" | "Backspace" => Some(Command::Delete),
                "F" | "Home" => Some(Command::Fit),
                "Escape" if self.gesture != Gesture::None || self.selection != Selection::None => {
                    self.draft.roll_back();
                    (self.gesture, self.selection) = (Gesture::None, Selection::None);
                    None
                }
                "Escape" | "F2" | "Pad East" => Some(Command::Leave),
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
        let pan = vector(axis("Right", "Left"), axis("Up", "Down"))
            * PAN_SPEED
            * cx.seconds.min(0.1)
            * self.room.size().y
            / self.lens().scale;
        self.centre = self.centre.map(|centre| centre + pan);
    }

    fn choose_by_key(&mut self, key: &str) {
        self.shows_arc ^= key == "A";
        self.shows_reach ^= key == "F5";
        if let Some((tool, ..)) = TOOLS.iter().find(|entry| entry.2 == key) {
            self.choose_tool(*tool);
        }
        match key.strip_prefix("Key").and_then(|digit| digit.parse::<usize>().ok()) {
            Some(0) => self.choose_tile(self.next_marker()),
            Some(digit) => self.choose_tile(PALETTE[digit - 1].0),
            None => {}
        }
    }
}
