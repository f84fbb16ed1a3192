//! What miniquad does not pass on, from a connection of our own: the keyboard's layout, and what is held.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt, KeyButMask};
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

use super::Key;
use super::keyboard::Layout;

/// The code of each row's first key, and what the row types on a US keyboard.
const ROWS: [(u8, &str); 5] = [
    (10, "1234567890-="),
    (24, "qwertyuiop[]"),
    (38, "asdfghjkl;'`"),
    (51, "\\zxcvbnm,./"),
    (94, "<"),
];

fn places() -> impl Iterator<Item = (u8, Key)> {
    ROWS.into_iter()
        .flat_map(|(first, row)| (first..).zip(row.chars().filter_map(Key::typing)))
}

pub struct X11 {
    connection: Option<RustConnection>,
    is_layout_known: bool,
}

impl X11 {
    pub fn connect() -> Self {
        let connection = x11rb::connect(None).ok().map(|(connection, _)| connection);
        Self {
            connection,
            is_layout_known: false,
        }
    }

    /// The layout at the first call, and after each change.
    pub fn new_layout(&mut self) -> Option<Layout> {
        while let Some(Ok(Some(event))) = self.connection.as_ref().map(Connection::poll_for_event) {
            self.is_layout_known &= !matches!(event, Event::MappingNotify(_));
        }
        (!std::mem::replace(&mut self.is_layout_known, true))
            .then(|| self.layout().unwrap_or_default())
    }

    fn layout(&self) -> Option<Layout> {
        let map = self
            .connection
            .as_ref()?
            .get_keyboard_mapping(8, 100)
            .ok()?
            .reply()
            .ok()?;
        let width = usize::from(map.keysyms_per_keycode);
        let row = |(code, key): (u8, Key)| {
            let symbols = map
                .keysyms
                .iter()
                .skip(usize::from(code - 8) * width)
                .take(width);
            let typed = symbols.map(|symbol| Keysym::new(*symbol).key_char().unwrap_or_default());
            (key, typed.collect())
        };
        Some(places().map(row).collect())
    }

    /// It says yes if it cannot tell.
    pub fn is_any_button_down(&self) -> bool {
        let buttons = KeyButMask::BUTTON1 | KeyButMask::BUTTON2 | KeyButMask::BUTTON3;
        let ask = |connection: &RustConnection| {
            let root = connection.setup().roots.first()?.root;
            let pointer = connection.query_pointer(root).ok()?.reply().ok()?;
            Some(pointer.mask.intersects(buttons))
        };
        self.connection.as_ref().and_then(ask).unwrap_or(true)
    }

    pub fn is_held(&self, key: Key) -> bool {
        let held = || {
            let (code, _) = places().find(|(_, place)| *place == key)?;
            let keys = self
                .connection
                .as_ref()?
                .query_keymap()
                .ok()?
                .reply()
                .ok()?
                .keys;
            Some(keys[usize::from(code / 8)] >> (code % 8) & 1 == 1)
        };
        held().unwrap_or(false)
    }
}
