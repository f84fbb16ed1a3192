//! Calls straight to the operating system: a terminal or a message box for a program that was
//! started without one, and workarounds for miniquad on Windows.

use std::io::{IsTerminal, stderr};

/// A Windows program with no console of its own has to ask for that of the shell that started it.
pub fn join_terminal() {
    #[cfg(windows)]
    let _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
}

/// On Windows miniquad reads whatever is dropped on the window, and panics if that is a folder.
pub fn refuse_dropped_files() {
    #[cfg(windows)]
    let _ = winsafe::EnumThreadWindows(winsafe::GetCurrentThreadId(), |window| {
        window.DragAcceptFiles(false);
        true
    });
}

#[cfg(windows)]
pub fn is_any_button_down() -> bool {
    use winsafe::co::VK;

    [VK::LBUTTON, VK::MBUTTON, VK::RBUTTON]
        .into_iter()
        .any(winsafe::GetAsyncKeyState)
}

/// macOS sends the window each release, wherever the pointer is, so there is no need to ask.
#[cfg(not(any(windows, target_os = "linux")))]
pub fn is_any_button_down() -> bool {
    true
}

/// Shows a failure in a message box, if there is no terminal for it to be read in.
pub fn show_failure(text: &str) {
    if !stderr().is_terminal() {
        show_message_box(text);
    }
}

#[cfg(windows)]
fn show_message_box(text: &str) {
    use std::os::windows::io::AsRawHandle;

    use winsafe::prelude::Handle;

    // A script that has redirected stderr must not be held up by a box.
    if stderr().as_raw_handle().is_null() {
        let _ = winsafe::HWND::NULL.MessageBox(
            text,
            "Jumpnote cannot go on",
            winsafe::co::MB::ICONERROR,
        );
    }
}

#[cfg(not(windows))]
fn show_message_box(text: &str) {
    use std::process::{Command, Stdio};

    // The desktop entry sets the first of these, and the Finder the second.
    let is_from_desktop = std::env::var_os("JUMPNOTE_DESKTOP").is_some()
        || std::env::var("__CFBundleIdentifier").is_ok_and(|bundle| bundle.ends_with("jumpnote"));
    if !is_from_desktop {
        return;
    }
    let alert =
        "on run argv\ndisplay alert \"Jumpnote cannot go on\" message (item 1 of argv)\nend run";
    let programs: [(&str, &[&str]); 4] = [
        ("osascript", &["-e", alert]),
        ("zenity", &["--error", "--no-markup", "--text"]),
        ("kdialog", &["--error"]),
        ("xmessage", &["-center"]),
    ];
    // The first that is installed shows it.
    for (program, arguments) in programs {
        let status = Command::new(program)
            .args(arguments)
            .arg(text)
            .stderr(Stdio::null())
            .status();
        if status.is_ok() {
            return;
        }
    }
}
