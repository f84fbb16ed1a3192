//! Which display there is, and what the user is told if no window can be opened on it.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use super::desktop::show_failure;
use crate::file::Error;

const HEADLESS_COMMANDS: &str =
    "run it from a desktop; `run`, `check`, `measure` and `import` need no display";

static HAS_WINDOW_OPENED: AtomicBool = AtomicBool::new(false);

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

pub(super) fn is_x11() -> bool {
    cfg!(target_os = "linux") && is_set("DISPLAY")
}

pub fn require_display() -> Result<(), Error> {
    if cfg!(target_os = "linux") && !is_x11() && !is_set("WAYLAND_DISPLAY") {
        let message = "there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set";
        return Err(Error::new(message, HEADLESS_COMMANDS));
    }
    Ok(())
}

/// Sets the panic hook. macroquad panics if the display or OpenGL turns out not to be there, so a
/// panic before the window has opened is reported as that. A later one is reported as usual and, if
/// it ends the program, in a message box too.
pub(super) fn explain_panics() {
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !HAS_WINDOW_OPENED.load(Ordering::Relaxed) {
            exit_for_lack_of_window();
        }
        usual_hook(panic);
        if std::thread::current().name() == Some("main") {
            show_failure(&panic.to_string());
        }
    }));
}

pub(super) fn note_window_opened() {
    HAS_WINDOW_OPENED.store(true, Ordering::Relaxed);
}

fn exit_for_lack_of_window() -> ! {
    let cure = if cfg!(target_os = "linux") {
        "check DISPLAY, and that OpenGL, X11 and xkbcommon are installed"
    } else {
        "update the graphics driver, as the game needs OpenGL 2"
    };
    let help = format!("{cure}; or {HEADLESS_COMMANDS}");
    let error = Error::new("cannot open a window on this display", help);
    let _ = writeln!(std::io::stderr(), "{error}");
    show_failure(&error.to_string());
    std::process::exit(2);
}
