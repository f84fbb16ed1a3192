//! Entering and leaving fullscreen.

use macroquad::miniquad::window;

pub const WINDOW_SIZE: (u32, u32) = (1280, 720);

/// miniquad leaves the window as large as the screen, except on macOS, so its place is kept here.
pub struct Fullscreen {
    is_on: bool,
    size: (u32, u32),
    corner: Option<(u32, u32)>,
}

impl Fullscreen {
    pub fn new(is_on: bool) -> Self {
        Self {
            is_on,
            size: WINDOW_SIZE,
            corner: None,
        }
    }

    pub fn set(&mut self, is_on: bool) {
        if is_on == self.is_on {
            return;
        }
        self.is_on = is_on;
        if is_on {
            let (width, height) = window::screen_size();
            self.size = (width as u32, height as u32);
            // An X11 window manager chooses the place by itself.
            #[cfg(windows)]
            self.corner.replace(window::get_window_position());
        }
        window::set_fullscreen(is_on);
        if !is_on && !cfg!(target_os = "macos") {
            window::set_window_size(self.size.0, self.size.1);
            if let Some((x, y)) = self.corner {
                window::set_window_position(x, y);
            }
        }
    }
}
