//! Entering and leaving fullscreen.

use macroquad::miniquad::window;

/// The width and height that the window opens with.
pub const WINDOW_SIZE: (u32, u32) = (1280, 720);

/// On leaving fullscreen, miniquad leaves the window as large as the screen, except on macOS. So the
/// size and position to go back to are kept here.
pub struct Fullscreen {
    is_on: bool,
    windowed_size: (u32, u32),
    windowed_position: Option<(u32, u32)>,
}

impl Fullscreen {
    pub fn new(is_on: bool) -> Self {
        Self {
            is_on,
            windowed_size: WINDOW_SIZE,
            windowed_position: None,
        }
    }

    pub fn set(&mut self, is_on: bool) {
        if is_on == self.is_on {
            return;
        }
        self.is_on = is_on;
        if is_on {
            let (width, height) = window::screen_size();
            self.windowed_size = (width as u32, height as u32);
            // An X11 window manager restores the position by itself.
            #[cfg(windows)]
            self.windowed_position
                .replace(window::get_window_position());
        }
        window::set_fullscreen(is_on);
        if !is_on && !cfg!(target_os = "macos") {
            window::set_window_size(self.windowed_size.0, self.windowed_size.1);
            if let Some((x, y)) = self.windowed_position {
                window::set_window_position(x, y);
            }
        }
    }
}
