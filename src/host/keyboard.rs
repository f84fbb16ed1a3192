//! Works out, from what each system reports of a key, its place (the physical key) and its symbol
//! (what the layout prints on it).
//!
//! Windows and macOS name the place, and then send the character. X11 sends the character, and
//! then names the key by what it types, or not at all if that is not ASCII. Wayland names keys as
//! X11 does but gives us no layout, so there the name has to stand for the place.

use std::ops::RangeInclusive;

use super::{Event, Key, Modifiers};

/// macOS sends characters from this range of Unicode for its arrows and function keys.
const PRIVATE_USE: RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';

/// An event as the system sends it. A key is `None` if the system has no name for it.
pub enum RawEvent {
    KeyDown(Option<Key>, Modifiers),
    KeyUp(Option<Key>),
    Character(char, Modifiers),
    /// Not from the keyboard, so it needs no translating.
    Other(Event),
}

/// For each place, all that it types. The first is what it types with no modifier.
pub type Layout = Vec<(Key, Vec<char>)>;

#[derive(Default)]
pub struct Keyboard {
    /// `None` on other systems.
    x11_layout: Option<Layout>,
    /// The places of the held keys that X11 had no name for, in the order that they were pressed.
    unnamed: Vec<Key>,
}

impl Keyboard {
    /// Returns the event that tells the program of the layout.
    #[cfg_attr(not(any(target_os = "linux", test)), expect(dead_code))]
    pub fn set_x11_layout(&mut self, layout: Layout) -> Event {
        let legends = layout
            .iter()
            .filter_map(|(key, typed)| Some((*key, *typed.first()?)));
        let event = Event::Layout(legends.collect());
        self.x11_layout = Some(layout);
        event
    }

    /// Translates a frame's events, in order. `is_held` asks the system whether a place is still
    /// down.
    pub fn translate(&mut self, raw: &[RawEvent], is_held: impl Fn(Key) -> bool) -> Vec<Event> {
        let mut events = Vec::new();
        for (index, event) in raw.iter().enumerate() {
            match *event {
                RawEvent::KeyDown(name, modifiers) => {
                    let typed = self.character_sent_with(raw, index);
                    self.press(name, typed, modifiers, &mut events);
                }
                RawEvent::KeyUp(None) => {
                    events.extend(self.release_unnamed(&is_held).map(Event::KeyUp));
                }
                RawEvent::KeyUp(name) => events.extend(self.place(name, None).map(Event::KeyUp)),
                RawEvent::Character(typed, modifiers) => {
                    let is_printable = !typed.is_control() && !PRIVATE_USE.contains(&typed);
                    if is_printable && !modifiers.is_command() {
                        events.push(Event::Text(typed.into()));
                    }
                }
                RawEvent::Other(ref event) => events.push(event.clone()),
            }
        }
        events
    }

    /// The character that the press at `raw[index]` typed. X11 sends it just before the press, and
    /// the other systems just after.
    fn character_sent_with(&self, raw: &[RawEvent], index: usize) -> Option<char> {
        let beside = if self.x11_layout.is_some() {
            index.checked_sub(1)?
        } else {
            index + 1
        };
        match raw.get(beside)? {
            RawEvent::Character(typed, _) => Some(*typed),
            _ => None,
        }
    }

    fn press(
        &mut self,
        name: Option<Key>,
        typed: Option<char>,
        modifiers: Modifiers,
        events: &mut Vec<Event>,
    ) {
        let Some(key) = self.place(name, typed) else {
            return;
        };
        if name.is_none() && !self.unnamed.contains(&key) {
            self.unnamed.push(key);
        }
        // With no layout to read, what a key types is learnt when it is pressed by itself.
        if self.x11_layout.is_none()
            && modifiers == Modifiers::default()
            && key.character().is_some()
            && let Some(legend) = typed
        {
            events.push(Event::Legend(key, legend));
        }
        events.push(Event::KeyDown {
            key,
            symbol: symbol(key, typed),
            modifiers,
        });
    }

    /// A key with no name has come up, and nothing says which. It is taken to be the first that is
    /// no longer held or, failing that, the last that was pressed.
    fn release_unnamed(&mut self, is_held: impl Fn(Key) -> bool) -> Option<Key> {
        match self.unnamed.iter().position(|key| !is_held(*key)) {
            Some(index) => Some(self.unnamed.remove(index)),
            None => self.unnamed.pop(),
        }
    }

    /// The place of the key that the system calls `name`. On X11 that is looked up in the layout:
    /// by the name or, if there is none, by the character that was `typed`.
    fn place(&self, name: Option<Key>, typed: Option<char>) -> Option<Key> {
        for (place, characters) in self.x11_layout.iter().flatten() {
            let name_here = characters.first().copied().and_then(Key::typing);
            let is_typed_here = typed.is_some_and(|typed| characters.contains(&typed));
            if name_here == name && (name.is_some() || is_typed_here) {
                return Some(*place);
            }
        }
        name
    }
}

/// The key as a shortcut knows it: by its letter, or by its place if that letter is not Latin.
fn symbol(key: Key, typed: Option<char>) -> Option<Key> {
    // The digits stay where they are, though some layouts need Shift for them.
    if key.character().is_none() || key.digit().is_some() {
        return Some(key);
    }
    match typed {
        // On Windows, Ctrl+A to Ctrl+Z type the control characters 1 to 26.
        Some(control @ '\u{1}'..='\u{1a}') => Key::typing(char::from(control as u8 - 1 + b'a')),
        // Zooming in is on the = key of a US keyboard, and on the + key of a German one.
        Some('+') => Some(Key::Equal),
        Some(typed) if typed.is_ascii() => Key::typing(typed.to_ascii_lowercase()),
        Some(_) => Some(key),
        None => None,
    }
}
