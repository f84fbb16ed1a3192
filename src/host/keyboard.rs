//! From what each system says of a key to its place and its symbol.
//!
//! Windows and macOS name the place, and then send the character. X11 sends the character, and
//! then names the key by what it types, or not at all if that is not ASCII. Wayland names keys as
//! X11 does and keeps its layout to itself, so there the name has to stand for the place.

use super::{Event, Key, Modifiers};

/// As the system sends it.
#[derive(Clone, Copy)]
pub enum RawKey {
    Down(Option<Key>, Modifiers),
    Up(Option<Key>),
    Character(char, Modifiers),
}

/// For each place, all that it types. The first is what it types with no modifier.
pub type Layout = Vec<(Key, Vec<char>)>;

#[derive(Default)]
pub struct Keyboard {
    /// X11's, and `None` on other systems.
    layout: Option<Layout>,
    /// The held keys that X11 had no name for.
    unnamed: Vec<Key>,
}

impl Keyboard {
    #[cfg_attr(not(any(target_os = "linux", test)), expect(dead_code))]
    pub fn set_x11_layout(&mut self, layout: Layout) -> Event {
        let legends = layout
            .iter()
            .filter_map(|(key, typed)| Some((*key, *typed.first()?)));
        let event = Event::Layout(legends.collect());
        self.layout = Some(layout);
        event
    }

    /// The events for `raw[index]`. `is_held` asks the system whether a place is still down.
    pub fn translate(
        &mut self,
        raw: &[Option<RawKey>],
        index: usize,
        is_held: impl Fn(Key) -> bool,
        events: &mut Vec<Event>,
    ) {
        match raw[index] {
            Some(RawKey::Down(name, modifiers)) => {
                let beside = if self.layout.is_some() {
                    index.wrapping_sub(1)
                } else {
                    index + 1
                };
                let typed = match raw.get(beside) {
                    Some(Some(RawKey::Character(typed, _))) => Some(*typed),
                    _ => None,
                };
                let Some(key) = self.place(name, typed) else {
                    return;
                };
                if name.is_none() && !self.unnamed.contains(&key) {
                    self.unnamed.push(key);
                }
                if self.layout.is_none() && modifiers == Modifiers::default() {
                    events.extend(
                        key.character()
                            .and(typed)
                            .map(|legend| Event::Legend(key, legend)),
                    );
                }
                events.push(Event::KeyDown {
                    key,
                    symbol: symbol(key, typed),
                    modifiers,
                });
            }
            Some(RawKey::Up(None)) => {
                let released = self.unnamed.iter().position(|key| !is_held(*key));
                let released = released.or(self.unnamed.len().checked_sub(1));
                events.extend(released.map(|index| Event::KeyUp(self.unnamed.remove(index))));
            }
            Some(RawKey::Up(name)) => events.extend(self.place(name, None).map(Event::KeyUp)),
            Some(RawKey::Character(typed, modifiers)) => {
                // macOS gives its function keys private characters.
                let is_private = ('\u{e000}'..='\u{f8ff}').contains(&typed);
                if !modifiers.is_command() && !typed.is_control() && !is_private {
                    events.push(Event::Text(typed.into()));
                }
            }
            None => {}
        }
    }

    fn place(&self, name: Option<Key>, typed: Option<char>) -> Option<Key> {
        let is_match = |all: &[char]| {
            all.first().and_then(|first| Key::typing(*first)) == name
                && (name.is_some() || typed.is_some_and(|typed| all.contains(&typed)))
        };
        let row = self.layout.iter().flatten().find(|(_, all)| is_match(all));
        row.map(|(key, _)| *key).or(name)
    }
}

/// The key as a shortcut knows it: by its letter, or by its place if that letter is not Latin.
fn symbol(key: Key, typed: Option<char>) -> Option<Key> {
    // The digits stay where they are, though some layouts need Shift for them.
    if key.character().is_none() || key.digit().is_some() {
        return Some(key);
    }
    match typed {
        // Ctrl and a letter give a control character on Windows.
        Some(control @ '\u{1}'..='\u{1a}') => Key::typing(char::from(control as u8 + 0x60)),
        Some('+') => Some(Key::Equal),
        Some(typed) if typed.is_ascii() => Key::typing(typed.to_ascii_lowercase()),
        Some(_) => Some(key),
        None => None,
    }
}
