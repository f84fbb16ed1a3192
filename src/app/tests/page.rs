//! How the page answers to the hero: notes, secrets, the HUD, and what reduced motion stops.

use super::*;
use crate::sim::Inputs;

/// A screen and a half of flat ground, with `high` in its top row but one.
fn playing(high: &str, tables: &str, settings: &str) -> (Home, Window) {
    let map = format!(
        ".\n{high}\n{}.P{}^.G\n{}",
        ".\n".repeat(14),
        ".".repeat(42),
        "#".repeat(48)
    );
    let level = format!("name = 'Mine'\nmap = '''\n{map}'''\n{tables}");
    let home = Home::with(&[
        ("levels/mine.toml", &level),
        ("settings.toml", &format!("format = 3\n{settings}")),
    ]);
    let mut window = home.game();
    window.open_own_level("Mine");
    window.wait(1.0);
    (home, window)
}

#[test]
fn the_title_gives_way_to_a_note_or_a_hazard_under_it() {
    let shows_title = |high, tables| playing(high, tables, "").1.shows("Mine");
    assert!(shows_title(".", "note = { at = [2, 4], text = 'Psst' }"));
    assert!(!shows_title(".", "note = { at = [2, 16], text = 'Psst' }"));
    assert!(!shows_title("..^", ""));
    assert!(!shows_title(".", "eraser = { path = [[3, 15.5]] }"));
}

#[test]
fn a_note_is_written_when_the_hero_comes_near_or_at_once_with_reduced_motion() {
    let note = "note = { at = [22, 4], text = 'Psst' }";
    assert!(playing(".", note, "reduced_motion = true").1.shows("Psst"));
    let (_home, mut window) = playing(".", note, "");
    assert!(!window.shows("Psst"));
    window.hold(Key::Right, 1.5);
    window.assert_shows("Psst");
}

#[test]
fn a_secret_hides_its_note_until_it_is_entered_and_is_then_remembered() {
    let tables = "secret = { from = [6, 1], to = [12, 5] }\nnote = { at = [7, 3], text = 'Psst' }";
    let (home, mut window) = playing(".", tables, "");
    assert!(!window.shows("Psst"));
    window.hold(Key::Right, 1.0);
    window.assert_shows("Psst");
    drop(window);
    assert!(home.progress().secrets.contains("own/mine.toml"));
}

#[test]
fn reduced_motion_stops_the_rumble_and_changes_no_tick_of_a_run() {
    let outcome = |settings| {
        let (home, mut window) = playing(".", "", settings);
        window.play(&Inputs::from_words("320,R 60 262,R 25,R,J 40,R").unwrap());
        let rumbles = window.rumbles;
        drop(window);
        (
            rumbles,
            home.progress().levels.remove("own/mine.toml").unwrap(),
        )
    };
    let [lively, calm] = ["", "reduced_motion = true"].map(outcome);
    assert_eq!((lively.0, calm.0), (1, 0));
    assert_eq!(lively.1, calm.1);
}
