//! What earlier releases' windows stored, in `tests/format-1/home` and `tests/format-2/home`.

use super::*;
use crate::save::progress::{Record, Run, key_for, version_of};
use crate::sim::Inputs;
use crate::ui::document::recovery::copy_name;

const FILES: [&str; 5] = [
    "progress.toml",
    "settings.toml",
    "levels/drawn.toml",
    "levels/three-stars.toml",
    "jumps/my-jump.toml",
];

fn stored(name: &str) -> String {
    fs::read_to_string(format!(
        "{}/tests/format-1/home/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

fn home() -> Home {
    let home = Home::with(&[]);
    FILES.iter().for_each(|name| home.write(name, stored(name)));
    home
}

#[test]
fn its_times_stars_and_keys_are_there_and_outlive_a_new_save() {
    let home = home();
    let mut window = home.game();
    window.click_on("Options");
    ["70%", "40%", "par"]
        .into_iter()
        .for_each(|value| _ = window.find(value));
    window.click_on("Controls…");
    [",  or  ←", "X  or  Space", "5  or  R"]
        .into_iter()
        .for_each(|keys| _ = window.find(keys));
    window.press(Key::Escape);
    window.press(Key::Escape);
    window.click_on("Contents");
    window.wait_for("Three stars");
    window.find("once 0:37.97");
    window.click_on("Three stars");
    window.hold(Key::Comma, 0.1);
    window.hold(Key::Right, 2.5);
    window.assert_shows("on your best");
    drop(window);

    assert!(home.read("progress.toml").starts_with("format = 3"));
    let progress = home.progress();
    let own = progress
        .best("own/three-stars.toml", "8850f1cb3bd781e4")
        .unwrap();
    assert_eq!((own.ticks, &own.stars), (58, &[0, 2].into()));
    let first = progress
        .best("1-1-first-steps", "1c7708b8f9e45671")
        .unwrap();
    assert!(first.ticks == 2278 && stored("progress.toml").contains(&first.inputs));
}

#[test]
fn its_recovery_copy_is_offered() {
    assert_eq!(
        copy_name("/tmp/home1/levels/drawn.toml".as_ref()),
        "drawn-5ff3867f"
    );
    let (home, copy) = (home(), stored("recovery/drawn-5ff3867f.toml"));
    home.write(
        &format!(
            "recovery/{}.toml",
            copy_name(&home.path("levels/drawn.toml"))
        ),
        &copy,
    );
    let mut window = home.editor("levels/drawn.toml");
    window.click_on("Recover them");
    window.save_level();
    drop(window);
    assert_eq!(
        (home.read("levels/drawn.toml"), home.recovery_copies().len()),
        (copy, 0)
    );
}

#[test]
fn its_profile_opens_in_the_lab_and_a_save_changes_one_value() {
    let home = home();
    let mut window = home.lab(Some("jumps/my-jump.toml"));
    window.click_on("More");
    window.type_over("1.66", "1.55");
    window.ctrl(Key::S);
    window.wait_for("Saved");
    assert_eq!(
        home.read(FILES[4]),
        stored(FILES[4]).replace("1.66", "1.55")
    );
}

fn format_2_home() -> Home {
    let home = Home::with(&[]);
    let stored = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/format-2/home");
    for folder in ["", "levels", "par", "runs", "jumps"] {
        for file in fs::read_dir(stored.join(folder)).unwrap().flatten() {
            if let Ok(bytes) = fs::read(file.path()) {
                home.write(&format!("./{folder}/{}", file.file_name().display()), bytes);
            }
        }
    }
    home
}

#[test]
fn a_best_run_of_format_2_that_still_replays_is_still_the_best() {
    let home = format_2_home();
    let mut window = home.game();
    window.click_on("Contents");
    window.wait_for("a pack: 1 of 1 finished");
    assert!(window.shows("0:01.08") && !window.shows("once 0:01.08"));
    window.click_on("Stroll");
    window.play(&Inputs::parse("", "5,L\n120,R").unwrap());
    window.assert_shows("on your best");
}

#[test]
fn one_that_does_not_is_from_another_version_and_outlives_a_slower_run() {
    let home = format_2_home();
    let before = home.progress().levels["own/trapdoor.toml"].clone();
    let level = fs::read_to_string(home.path("levels/trapdoor.toml")).unwrap();
    let level = crate::Level::parse("", &level).unwrap();
    assert!(
        before
            .best
            .contains_key(&version_of(&level, &level.profile().unwrap()))
    );

    let mut window = home.game();
    window.click_on("Contents");
    window.wait_for("once 0:00.73");
    window.click_on("Trapdoor");
    window.press(Key::Escape);
    assert!(!window.shows("0:00.73"));
    drop(window);

    let mut progress = home.progress();
    let (version, old) = before.best.first_key_value().unwrap();
    let slower = Run {
        ticks: 500,
        ..old.clone()
    };
    let mut record = Record::default();
    record.best.insert(key_for(version), slower.clone());
    progress.add("own/trapdoor.toml", &record);
    assert_eq!(progress.best("own/trapdoor.toml", version), Some(old));
    assert_eq!(
        progress.best("own/trapdoor.toml", &key_for(version)),
        Some(&slower)
    );
}
