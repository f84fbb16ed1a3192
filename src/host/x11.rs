//! Asks the X server, over a connection of our own, for what miniquad does not pass on: the
//! keyboard's layout, and which keys and buttons are held.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt, KeyButMask};
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

use super::Key;
use super::keyboard::Layout;

/// X11's keycodes start at 8, and a hundred of them cover all of [`ROWS`].
const FIRST_KEYCODE: u8 = 8;
const KEYCODE_COUNT: u8 = 100;
/// The keycode of each row's first key, and what the row types on a US keyboard.
const ROWS: [(u8, &str); 5] = [
    (10, "1234567890-="),
    (24, "qwertyuiop[]"),
    (38, "asdfghjkl;'`"),
    (51, "\\zxcvbnm,./"),
    (94, "<"),
];

/// Each key that layouts move, with its keycode.
fn places() -> impl Iterator<Item = (u8, Key)> {
    ROWS.into_iter()
        .flat_map(|(first, row)| (first..).zip(row.chars().filter_map(Key::typing)))
}

pub struct X11 {
    /// `None` if the server refused it.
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

    /// Returns the layout at the first call, and after each change. It is empty if the server does
    /// not answer.
    pub fn poll_layout(&mut self) -> Option<Layout> {
        while let Some(connection) = &self.connection
            && let Ok(Some(event)) = connection.poll_for_event()
        {
            if matches!(event, Event::MappingNotify(_)) {
                self.is_layout_known = false;
            }
        }
        if self.is_layout_known {
            return None;
        }
        self.is_layout_known = true;
        Some(self.query_layout().unwrap_or_default())
    }

    /// It says yes if it cannot tell.
    pub fn is_any_button_down(&self) -> bool {
        let buttons = KeyButMask::BUTTON1 | KeyButMask::BUTTON2 | KeyButMask::BUTTON3;
        self.query_buttons()
            .is_none_or(|held| held.intersects(buttons))
    }

    /// It says no if it cannot tell.
    pub fn is_held(&self, key: Key) -> bool {
        let Some((keycode, _)) = places().find(|(_, place)| *place == key) else {
            return false;
        };
        let byte = usize::from(keycode / 8);
        let bit = 1 << (keycode % 8);
        self.query_keys().is_some_and(|held| held[byte] & bit != 0)
    }

    fn query_layout(&self) -> Option<Layout> {
        let connection = self.connection.as_ref()?;
        let request = connection.get_keyboard_mapping(FIRST_KEYCODE, KEYCODE_COUNT);
        let mapping = request.ok()?.reply().ok()?;
        let per_key = usize::from(mapping.keysyms_per_keycode);
        let mut layout = Layout::new();
        for (keycode, key) in places() {
            let first = usize::from(keycode - FIRST_KEYCODE) * per_key;
            let keysyms = mapping.keysyms.iter().skip(first).take(per_key);
            let typed = keysyms.map(|keysym| Keysym::new(*keysym).key_char().unwrap_or_default());
            layout.push((key, typed.collect()));
        }
        Some(layout)
    }

    fn query_buttons(&self) -> Option<KeyButMask> {
        let connection = self.connection.as_ref()?;
        let root = connection.setup().roots.first()?.root;
        let pointer = connection.query_pointer(root).ok()?.reply().ok()?;
        Some(pointer.mask)
    }

    /// A bit for each keycode, which is set if that key is down.
    fn query_keys(&self) -> Option<[u8; 32]> {
        let connection = self.connection.as_ref()?;
        let keymap = connection.query_keymap().ok()?.reply().ok()?;
        Some(keymap.keys)
    }
}
