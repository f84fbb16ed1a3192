//! Controls follow a key's place, and shortcuts its letter. The tests press places.

use super::*;
use crate::host::Modifiers;
use crate::host::fake::{CTRL, FRENCH, GERMAN, PLAIN, RUSSIAN, System};

const SYSTEMS: [System; 3] = [System::X11, System::Windows, System::MacOs];

#[test]
fn the_editors_shortcuts_work_on_every_layout() {
    // Where each layout has its A, its Z and its Q.
    let layouts = [
        (FRENCH, [Key::Q, Key::W, Key::A]),
        (GERMAN, [Key::A, Key::Y, Key::Q]),
        (RUSSIAN, [Key::A, Key::Z, Key::Q]),
    ];
    for (system, (layout, [a, z, q])) in SYSTEMS
        .into_iter()
        .flat_map(|system| layouts.map(|keys| (system, keys)))
    {
        let home = Home::with(&[("a.toml", LEVEL)]);
        let mut window =
            Window::with_keyboard(home.shell(home.editor_on("a.toml")), system, layout);
        window.press(Key::Key5);
        window.drag_cells(&[(5, 1)]);
        window.ctrl(a);
        window.press(Key::Delete);
        window.ctrl(z);
        window.save_level();
        assert_eq!(
            home.read("a.toml"),
            LEVEL.replace("^^.", "^^^"),
            "{system:?}, {layout}"
        );
        window.ctrl(q);
        assert!(window.is_closed);
    }
}

#[test]
fn the_keys_in_the_places_of_a_and_d_run_on_every_layout() {
    let level = "name = 'Mine'\nmap = '''\nG...P......^\n############'''";
    for (system, layout) in SYSTEMS
        .into_iter()
        .flat_map(|system| [(system, FRENCH), (system, RUSSIAN)])
    {
        let home = Home::with(&[("levels/mine.toml", level)]);
        let mut window = Window::with_keyboard(home.shell(Destination::Title), system, layout);
        window.open_own_level("Mine");
        // The two overlap, so the release has to be matched to the right one.
        window.send_key(Key::D, Some(PLAIN));
        window.wait(0.2);
        window.send_key(Key::A, Some(PLAIN));
        window.send_key(Key::D, None);
        window.wait(2.5);
        window.assert_shows("not one blot");
    }
}

#[test]
fn altgr_is_not_ctrl() {
    let home = Home::with(&[("a.toml", LEVEL)]);
    let shell = home.shell(home.editor_on("a.toml"));
    let mut window = Window::with_keyboard(shell, System::Windows, GERMAN);
    window.click_on("a");
    window.press(Key::End);
    window.press_with(Modifiers { alt: true, ..CTRL }, Key::Q);
    window.find("aq");
    assert!(!window.shows("Don't save"));
}

#[test]
fn keys_bound_by_format_1_stay_under_the_same_fingers() {
    // Under X11 it stored the letter, and elsewhere the place.
    for (system, place) in [(System::X11, "W"), (System::Windows, "Z")] {
        let home = Home::with(&[(
            "settings.toml",
            "format = 1\n[controls]\njump = ['Z', 'Odd']",
        )]);
        for _ in 0..2 {
            let mut window = Window::with_keyboard(home.shell(Destination::Title), system, FRENCH);
            window.click_on("Options");
            window.click_on("Controls…");
            window.find("Z");
            drop(window);
            assert!(
                home.read("settings.toml")
                    .contains(&format!("jump = [\"{place}\"]"))
            );
        }
    }
}
