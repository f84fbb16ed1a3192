//! All that the palette offers. A new piece needs a row here, with a key of its own.

use super::pictures::{self, Picture};
use crate::editor::tools::Handle;
use crate::host::Key;
use crate::level::machines::{eraser, field, pendulum, platform, rope, spring};
use crate::level::piece::Kind;
use crate::level::tiles::Tile;

/// What an entry of the palette stands for: a tool, or a thing to place.
#[derive(Clone, Copy, PartialEq)]
pub enum PaletteItem {
    Select,
    Brush,
    Fill,
    Erase,
    Tile(Tile),
    Piece(Kind),
    Hill,
    Chase,
}

pub struct Entry {
    pub name: &'static str,
    pub key: Key,
    pub item: PaletteItem,
    pub picture: Picture,
    /// What it is, and how it is used.
    pub hint: &'static str,
    pub handles: &'static [Handle],
}

const fn entry(
    name: &'static str,
    key: Key,
    item: PaletteItem,
    picture: Picture,
    hint: &'static str,
) -> Entry {
    Entry {
        name,
        key,
        item,
        picture,
        hint,
        handles: &[],
    }
}

const fn tile(name: &'static str, key: Key, tile: Tile, hint: &'static str) -> Entry {
    entry(
        name,
        key,
        PaletteItem::Tile(tile),
        Picture::Tile(tile),
        hint,
    )
}

impl Entry {
    const fn with(self, handles: &'static [Handle]) -> Self {
        Self { handles, ..self }
    }
}

const UPPER_ROD: Handle = Handle::Rod {
    length: &pendulum::UPPER,
    angle: &pendulum::UPPER_ANGLE,
    hangs_from: None,
};
const LOWER_ROD: Handle = Handle::Rod {
    length: &pendulum::LOWER,
    angle: &pendulum::LOWER_ANGLE,
    hangs_from: Some(&UPPER_ROD),
};

use Picture::{Drawn, Sample};

#[rustfmt::skip]
pub static GROUPS: &[(&str, &[Entry])] = &[
    ("Tools", &[
        entry("Select", Key::V, PaletteItem::Select, Drawn(pictures::arrow),
            "Drag a piece, a handle, a star or a flag, or draw a box round tiles."),
        entry("Brush", Key::B, PaletteItem::Brush, Drawn(pictures::brush),
            "Drag to paint the chosen tile. The right button erases."),
        entry("Fill", Key::R, PaletteItem::Fill, Drawn(pictures::rectangle),
            "Drag a rectangle to fill with the chosen tile. The right button empties it."),
        entry("Erase", Key::E, PaletteItem::Erase, Drawn(pictures::cross),
            "Drag over tiles and pieces. A stroke that begins on a tile takes only tiles."),
    ]),
    ("Ground", &[
        tile("Ground", Key::Key1, Tile::Solid,
            "Drag to paint it. The right button erases. Past an edge, the map grows."),
        tile("Slope up", Key::Key2, Tile::SlopeUp, "Paint it. Under ground, it is a ceiling."),
        tile("Slope down", Key::Key3, Tile::SlopeDown, "Paint it. Under ground, it is a ceiling."),
        tile("One-way floor", Key::Key4, Tile::OneWay, "Paint it. It can be jumped up through."),
        tile("Pencil ground", Key::L, Tile::Pencil, "Paint it. It crumbles once it is stood on."),
        entry("Hill", Key::Y, PaletteItem::Hill,
            Sample(2.6, "polygon = { smooth = true, points = [[2, 3.2], [3.7, 4.6], [5, 3.6], [6, 4], [6, 1], [2, 1]] }"),
            "Draw its top with one stroke. It is filled in down to the ground."),
        entry("Polygon", Key::P, PaletteItem::Piece(Kind::Polygon),
            Sample(2.4, "polygon = { points = [[3.1, 3.4], [4.5, 3.1], [4.9, 4.3], [3.8, 4.9], [3.3, 4.3]] }"),
            "Click each corner, then the first again. Shift snaps finely."),
        entry("Sloping one-way floor", Key::U, PaletteItem::Piece(Kind::OneWay),
            Sample(2.0, "one_way = { points = [[3.2, 3.6], [4.2, 4.4], [4.8, 4.4]] }"),
            "Click along the floor, then its last point again."),
    ]),
    ("Flags and stars", &[
        tile("Start", Key::Key6, Tile::Start, "Click where the player starts."),
        tile("Goal", Key::Key7, Tile::Goal, "Click where the level ends."),
        tile("Checkpoint", Key::Key8, Tile::Checkpoint, "Click where a death sends the player back to."),
        tile("Star", Key::Key9, Tile::Star, "Click where it hangs."),
    ]),
    ("Dangers", &[
        tile("Spikes", Key::Key5, Tile::Spikes, "Paint them. They turn to suit their wall."),
        entry("Hazard", Key::H, PaletteItem::Piece(Kind::Hazard),
            Sample(2.4, "hazard = { points = [[3.2, 3.3], [4.8, 3.3], [4.4, 4.7], [3.4, 4.4]] }"),
            "A deadly shape. Click each corner, then the first again."),
        entry("Pendulum", Key::D, PaletteItem::Piece(Kind::Pendulum),
            Sample(2.6, "pendulum = { at = [3.4, 4.9], upper = 1, lower = 0.9, upper_angle = 70, lower_angle = 5 }"),
            "Its tip kills. Click where its pivot goes, then drag its joints.")
            .with(&[UPPER_ROD, LOWER_ROD]),
        entry("Eraser", Key::X, PaletteItem::Piece(Kind::Eraser),
            Sample(2.3, "eraser = { path = [[4, 3.5]] }"),
            "A deadly block that patrols. Drag from one end of its way to the other.")
            .with(&[Handle::Size(&eraser::SIZE)]),
        entry("Chase", Key::C, PaletteItem::Chase, Drawn(pictures::chase),
            "Adds an eraser that sweeps the page from the start to the goal, a little slower than the route."),
    ]),
    ("Machines", &[
        entry("Platform", Key::M, PaletteItem::Piece(Kind::Platform),
            Sample(2.4, "platform = { path = [[4, 3.7], [4, 5.1]], width = 1.9 }"),
            "Drag from one end of its way to the other.")
            .with(&[Handle::Width(&platform::WIDTH)]),
        entry("Spring", Key::S, PaletteItem::Piece(Kind::Spring),
            Sample(2.1, "spring = { at = [4, 3.2], width = 1.5 }"), "Click where its base goes.")
            .with(&[Handle::Width(&spring::WIDTH), Handle::Height(&spring::HEIGHT)]),
        entry("Rope", Key::O, PaletteItem::Piece(Kind::Rope),
            Sample(3.0, "rope = { at = [4, 5.2], length = 4 }"), "Click where it hangs from, then drag its end.")
            .with(&[Handle::Length(&rope::LENGTH)]),
        entry("Wind", Key::I, PaletteItem::Piece(Kind::Field),
            Sample(3.4, "field = { from = [2.5, 2.5], to = [5.5, 5.5] }"),
            "A field that pushes. Drag a box, then drag the handle of its push.")
            .with(&[Handle::Push(&field::PUSH)]),
        entry("Pen", Key::N, PaletteItem::Piece(Kind::Pen),
            Sample(2.0, "pen = { at = [4, 3.3], jump = 'inertia-feather' }"),
            "It gives another jump. Click where its nib goes, then choose the jump."),
    ]),
    ("Writing", &[
        entry("Note", Key::T, PaletteItem::Piece(Kind::Note),
            Sample(2.0, "note = { at = [3.3, 3.7], text = 'Aa', size = 1.15 }"), "Click where its first line starts, and type."),
        entry("Line", Key::J, PaletteItem::Piece(Kind::Line),
            Sample(1.4, "line = { smooth = true, points = [[3.45, 3.7], [3.8, 4.4], [4.2, 3.6], [4.55, 4.3]] }"),
            "It is only a drawing. Click along it, then its last point again."),
        entry("Demo", Key::G, PaletteItem::Piece(Kind::Demo), Drawn(pictures::demo),
            "A ghost that shows a move. Click where it starts, then type its inputs."),
        entry("Secret", Key::K, PaletteItem::Piece(Kind::Secret), Drawn(pictures::secret),
            "Drag a box. It looks like ground until it is entered."),
        entry("Unwritten", Key::Q, PaletteItem::Piece(Kind::Unwritten), Drawn(pictures::unwritten),
            "Drag a box. What is in it is drawn as the player comes."),
        tile("Marker", Key::Key0, Tile::Marker(1),
            "A digit that names a point, for those who edit the text. Choose it again for the next."),
    ]),
];

pub fn entries() -> impl DoubleEndedIterator<Item = &'static Entry> {
    GROUPS.iter().flat_map(|(_, entries)| *entries)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editor::command::Command;
    use crate::ui::input::Press;

    #[test]
    fn every_piece_and_tile_is_offered_under_a_key_of_its_own() {
        let tiles = Tile::PLAIN
            .into_iter()
            .filter(|tile| *tile != Tile::Empty)
            .map(PaletteItem::Tile);
        for wanted in tiles.chain(Kind::ALL.map(PaletteItem::Piece)) {
            assert!(entries().any(|entry| entry.item == wanted));
        }
        for entry in entries() {
            let press = Press {
                key: entry.key,
                symbol: Some(entry.key),
                is_command: false,
                is_shifted: false,
                is_repeat: false,
            };
            assert!(
                Command::of_press(&press) == Some(Command::Choose(entry.item)),
                "{}",
                entry.name
            );
        }
    }
}
