//! Nobody's work is lost: outside edits, closing, crashes, and two windows on one file.

use std::time::{Duration, SystemTime};

use super::*;
use crate::file::resolve;
use crate::host::Event;
use crate::ui::document::recovery::copy_name;

fn painted() -> String {
    LEVEL.replacen("......", "#.....", 1)
}

fn with_unsaved_work(home: &Home, name: &str) -> Window {
    let mut window = home.editor(name);
    window.drag_cells(&[(0, 3)]);
    window.wait_until(|_| home.recovery_copies().contains(&painted()));
    window
}

fn home() -> Home {
    Home::with(&[("a.toml", LEVEL)])
}

#[test]
fn an_outside_edit_is_loaded_and_can_be_undone() {
    let home = home();
    let mut window = home.editor("a.toml");
    home.write("a.toml", format!("name = 'Theirs'\n{LEVEL}"));
    window.wait_for("Theirs");
    window.ctrl(Key::Z);
    window.save_level();
    assert_eq!(home.read("a.toml"), LEVEL);
}

#[test]
fn edits_on_both_sides_are_asked_about() {
    let theirs = format!("name = 'Theirs'\n{LEVEL}");
    for (answer, kept) in [("Keep mine", painted()), ("Load the file", theirs.clone())] {
        let home = home();
        let mut window = with_unsaved_work(&home, "a.toml");
        home.write("a.toml", &theirs);
        window.wait_for("there are unsaved changes here too");
        window.click_on(answer);
        window.save_level();
        assert_eq!(home.read("a.toml"), kept);
    }
}

#[test]
fn a_file_that_cannot_be_loaded_is_not_saved_over_unasked() {
    let too_large = vec![b' '; 17 << 20];
    for theirs in [
        &b"name = 'caf\xe9'"[..],
        b"map = 'P?'",
        b"\0\0\0\0",
        &too_large,
    ] {
        // The editor may or may not have noticed by the time of the save.
        for has_noticed in [true, false] {
            let home = home();
            let mut window = with_unsaved_work(&home, "a.toml");
            home.write("a.toml", theirs);
            if has_noticed {
                window.wait_for("changed outside, with an error");
            }
            window.ctrl(Key::S);
            window.wait_for("Saving would replace");
            window.press(Key::Enter);
            assert!(fs::read(home.path("a.toml")).unwrap() == theirs && !window.shows("has gone"));
            window.ctrl(Key::S);
            window.wait_for("Saving would replace");
            window.click_on("Save over it");
            window.wait_until(|_| home.read("a.toml") == painted());
        }
    }
}

#[test]
fn a_deleted_file_is_unsaved_work() {
    let home = home();
    let mut window = home.editor("a.toml");
    fs::remove_file(home.path("a.toml")).unwrap();
    window.wait_for("The file has gone");
    window.press(Key::Escape);
    window.click_on("Save");
    window.wait_to_close();
    assert_eq!(home.read("a.toml"), LEVEL);
}

#[test]
fn closing_asks_and_leaves_no_recovery_copy() {
    for (answer, kept) in [("Save", painted()), ("Don't save", LEVEL.into())] {
        let home = home();
        let mut window = with_unsaved_work(&home, "a.toml");
        window.ctrl(Key::Q);
        window.click_on("Cancel");
        assert!(!window.is_closed && !window.shows("Cancel"));
        window.send(Event::CloseRequested);
        window.frames(4);
        window.click_on(answer);
        window.wait_to_close();
        assert_eq!(
            (home.read("a.toml"), home.recovery_copies().len()),
            (kept, 0)
        );
    }
}

#[test]
fn a_save_that_fails_keeps_the_editor_open() {
    let home = home();
    let mut window = with_unsaved_work(&home, "a.toml");
    let mut permissions = fs::metadata(home.path("a.toml")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(home.path("a.toml"), permissions).unwrap();
    window.press(Key::Escape);
    window.click_on("Save");
    window.wait_for("Not saved");
    assert!(!window.is_closed && home.recovery_copies() == [painted()]);
}

#[test]
fn work_is_recovered_after_a_crash_however_the_path_is_spelt() {
    let home = Home::with(&[("a.toml", LEVEL), ("other/b.toml", LEVEL)]);
    let mut spellings = vec!["a.toml", "other/../a.toml"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../a.toml", home.path("other/link.toml")).unwrap();
        spellings.push("other/link.toml");
    }
    for spelling in spellings {
        drop(with_unsaved_work(&home, "a.toml"));
        assert!(!home.editor("other/b.toml").shows("Recover them"));
        // Closing with the question open leaves the copy.
        home.editor(spelling).ctrl(Key::Q);

        let mut window = home.editor(spelling);
        window.click_on("Recover them");
        window.save_level();
        drop(window);
        assert_eq!(
            (home.read("a.toml"), home.recovery_copies().len()),
            (painted(), 0)
        );
        home.write("a.toml", LEVEL);
    }
}

#[test]
fn a_recovery_copy_that_cannot_be_loaded_does_not_hide_an_older_one() {
    let home = home();
    drop(with_unsaved_work(&home, "a.toml"));
    let broken = "map = 'P?'";
    let name = copy_name(&resolve(&home.path("a.toml")));
    let newer = format!("recovery/{name}-2.toml");
    home.write(&newer, broken);
    let file = fs::File::options().write(true).open(home.path(&newer));
    let later = SystemTime::now() + Duration::from_secs(60);
    file.unwrap().set_modified(later).unwrap();

    let mut window = home.editor("a.toml");
    window.click_on("Recover them");
    window.save_level();
    drop(window);
    assert_eq!(home.read("a.toml"), painted());
    assert_eq!(home.recovery_copies(), [broken]);
}

#[test]
fn two_editors_on_one_file_each_keep_their_own_recovery_copy() {
    let home = home();
    let first = with_unsaved_work(&home, "a.toml");
    let mut untouched = home.editor("a.toml");
    assert!(!untouched.shows("Recover them"));
    untouched.press(Key::Escape);
    assert!(untouched.is_closed);
    drop(untouched);
    assert_eq!(home.recovery_copies(), [painted()]);

    let mut second = home.editor("a.toml");
    second.drag_cells(&[(5, 3)]);
    drop((first, second));
    for left in [1, 0] {
        home.editor("a.toml").click_on("Throw them away");
        assert_eq!(home.recovery_copies().len(), left);
    }
}
