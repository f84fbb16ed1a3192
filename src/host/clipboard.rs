//! The system's clipboard. The program that holds its text may be slow to answer, so a worker reads it.

use macroquad::miniquad::window;

use super::Event;
use super::job::Job;

pub struct Clipboard {
    /// `None` on Wayland, where only the window's own connection may use the clipboard.
    system: Option<arboard::Clipboard>,
    /// The press of the paste key, which is held back until there is text to send with it.
    paste_key: Option<Event>,
    reading: Option<Job<String>>,
}

impl Clipboard {
    pub fn new() -> Self {
        Self {
            system: arboard::Clipboard::new().ok(),
            paste_key: None,
            reading: None,
        }
    }

    pub fn copy(&mut self, text: &str) {
        match &mut self.system {
            Some(system) => _ = system.set_text(text),
            None => window::clipboard_set(text),
        }
    }

    /// Follows each press of the paste key with the clipboard's text, in this frame or a later one.
    pub fn add_pasted_text(&mut self, events: &mut Vec<Event>) {
        let mut text = Job::take_if_done(&mut self.reading);
        if let Some(index) = events.iter().position(Event::is_paste_key) {
            self.paste_key = Some(events.remove(index));
            match self.system {
                Some(_) => self.reading = Some(Job::spawn(|_| read_text())),
                None => text = Some(window::clipboard_get().unwrap_or_default()),
            }
        }
        if let Some(text) = text
            && let Some(press @ Event::KeyDown { key, .. }) = self.paste_key.take()
        {
            events.extend([press, Event::Paste(text), Event::KeyUp(key)]);
        }
    }
}

fn read_text() -> String {
    let text = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text());
    text.unwrap_or_default()
}
