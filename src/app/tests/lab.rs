use super::*;
use crate::host::Event;

const JUMP: &str = "# Mine.\nunits_per_tile = 16\n[jump]\nheight = 48 # pixels\n";

fn height_in(home: &Home, name: &str) -> f64 {
    Profile::load(home.path(name)).unwrap().jump.height
}

#[test]
fn a_jump_is_pinned_tuned_compared_and_saved() {
    let home = Home::with(&[]);
    let mut window = home.lab(None);
    window.press(Key::C);
    window.type_over("3.35", "5");
    window.find("standard*");
    window.click_on("Numbers");
    window.wait_until(|window| window.shows("5.000") && window.shows("3.350"));
    window.press(Key::X);
    window.ctrl(Key::Z);
    window.ctrl(Key::S);
    window.wait_for("Saved");
    window.find("my-jump");
    assert_eq!(height_in(&home, "jumps/my-jump.toml"), 5.0);
    window.press(Key::Escape);
    assert!(window.is_closed && home.recovery_copies().is_empty());
}

#[test]
fn the_pin_button_unpins_as_its_key_does() {
    let home = Home::with(&[]);
    let mut window = home.lab(None);
    window.click_on("Pin");
    window.frames(2);
    assert!(!window.shows("compare with"));
    window.click_on("Pin");
    window.wait_for("compare with");
}

#[test]
fn a_sliders_drag_is_one_step_even_if_it_leaves_the_window() {
    let home = Home::with(&[]);
    let mut window = home.lab(None);
    window.click_on("More");
    let slider = window.find("height") + vector(60.0, 22.0);
    window.drag(&[
        slider,
        slider + vector(50.0, 0.0),
        vector(2000.0, -50.0),
        vector(1279.0, 300.0),
    ]);
    window.find("10");
    window.ctrl(Key::Z);
    window.find("3.35");
}

#[test]
fn a_notch_of_the_wheel_scrolls_a_few_lines() {
    let home = Home::with(&[]);
    let mut window = home.lab(None);
    window.click_on("More");
    let before = window.find("gravity");
    window.point_at(before);
    window.send(Event::Wheel(-2.0));
    window.wait(1.0);
    assert!((60.0..120.0).contains(&(before.y - window.find("gravity").y)));
}

#[test]
fn a_file_keeps_its_comments_and_an_outside_edit_does_not_replace_unsaved_tuning() {
    let home = Home::with(&[("j.toml", JUMP)]);
    let mut window = home.lab(Some("j.toml"));
    home.write("j.toml", JUMP.replace("48", "52"));
    window.wait_for("Reloaded");
    window.click_on("More");
    window.type_over("3.25", "4");
    home.write("j.toml", JUMP.replace("48", "20"));
    window.wait_for("there are unsaved changes here too");
    window.click_on("Keep mine");
    window.ctrl(Key::S);
    window.wait_for("Saved");
    assert_eq!(home.read("j.toml"), JUMP.replace("48", "64"));
}

#[test]
fn tuning_is_recovered_after_a_crash() {
    let home = Home::with(&[]);
    home.lab(None).type_over("3.35", "4.75");
    let mut window = home.lab(None);
    window.click_on("Recover them");
    window.find("4.75");
}

#[test]
fn leaving_asks_about_each_unsaved_jump() {
    let home = Home::with(&[]);
    let mut window = home.lab(None);
    window.type_over("3.35", "4.25");
    window.press(Key::C);
    window.type_over("4.25", "5.25");
    window.press(Key::Tab);
    window.press(Key::Tab);
    window.click_on("More");
    window.type_over("0.6", "0.75");
    window.press(Key::Escape);
    for question in ["This jump", "The pinned jump", "Your earlier jump"] {
        window.wait_for(question);
        window.click_on("Save");
    }
    window.wait_to_close();
    let files = ["my-jump", "pinned-jump", "my-jump-2"];
    assert_eq!(
        files.map(|name| height_in(&home, &format!("jumps/{name}.toml"))),
        [3.0, 4.25, 5.25]
    );
    assert!(home.recovery_copies().is_empty());
}

#[test]
fn going_through_the_presets_is_no_work_to_lose() {
    let home = Home::with(&[("j.toml", JUMP)]);
    let mut window = home.lab(Some("j.toml"));
    (0..3).for_each(|_| window.press(Key::Tab));
    (0..3).for_each(|_| window.ctrl(Key::Z));
    window.find("j");
    window.press(Key::Escape);
    assert!(window.is_closed && home.read("j.toml") == JUMP);
}

#[test]
fn saving_to_a_typed_path_spares_a_level_and_asks_about_a_profile() {
    let home = Home::with(&[("j.toml", JUMP), ("a.toml", LEVEL)]);
    let mut window = home.lab(None);
    let shown = |name| home.path(name).display().to_string();
    window.click_on("Files");
    window.type_over(
        &home
            .path("jumps")
            .join("my-jump.toml")
            .display()
            .to_string(),
        &shown("a.toml"),
    );
    window.ctrl(Key::S);
    window.assert_shows("Not saved");
    window.type_over(&shown("a.toml"), &shown("j.toml"));
    window.ctrl(Key::S);
    window.wait_for("exists already");
    window.click_on("Save over it");
    window.wait_for("Saved");
    assert_eq!(
        (home.read("a.toml"), home.read("j.toml")),
        (LEVEL.into(), JUMP.replace("48", "53.6"))
    );
}

#[test]
fn a_recording_is_saved_on_leaving() {
    let home = Home::with(&[]);
    let mut window = home.lab(None);
    window.click_on("Files");
    window.click_on("● Record");
    window.hold(Key::Right, 0.5);
    window.press(Key::Escape);
    window.wait_to_close();
    assert!(home.read("runs/my-run.inputs").contains("\n30,R\n"));
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn turning_coyote_time_off_shows_its_cost_beside_the_pinned_jump() {
    let home = Home::with(&[("my.toml", "assist.coyote = 0.1")]);
    let mut window = home.lab(Some("my.toml"));
    window.wait_for("167 ms");
    window.press(Key::C);
    home.write("my.toml", "assist.coyote = 0");
    window
        .wait_until(|window| window.line_with("67 ms") == Some("67 ms") && window.shows("167 ms"));
}

#[test]
fn gravity_is_shown_and_typed_as_the_true_one() {
    let home = Home::with(&[]);
    let mut window = home.lab(None);
    window.click_on("More");
    window.type_over("80", "50");
    window.ctrl(Key::S);
    window.wait_for("Saved");
    let saved = Profile::load(home.path("jumps/my-jump.toml")).unwrap();
    assert_eq!(crate::Measurements::of(&saved).unwrap().true_gravity, 50.0);
}

#[test]
fn godots_starter_is_brought_in_tuned_and_exported_over_nobodys_file() {
    let home = Home::with(&[
        ("exports/game/jump.gd", "# mine"),
        ("exports/game/player.gd", "# mine"),
    ]);
    let mut window = home.lab(None);
    window.click_on("Engine");
    window.type_over("400", "-500");
    window.click_on("Use this jump");
    window.find("my-jump*");
    window.click_on("Engine");
    window.wait_for("jump speed 500 and run speed 300 px/s, gravity 980 going up and 980");
    window.click_on("Feel");
    window.type_over("4.12", "4.5");
    window.click_on("Engine");
    window.click_on("Godot 4 project…");
    window.choose_file("Name the project's folder", "game");
    window.assert_shows("exists already");
    assert_eq!(home.read("exports/game/jump.gd"), "# mine");
    window.click_on("Save over it");
    assert!(
        home.read("exports/game/jump.gd")
            .contains("const HEIGHT = 4.5\n")
    );
    assert!(
        home.read("exports/game/project.godot")
            .starts_with("config_version=5")
    );
    assert_eq!(home.read("exports/game/player.gd"), "# mine");
    window.press(Key::Escape);
    window.assert_shows("unsaved changes");
}

#[test]
fn a_level_with_unsaved_changes_and_the_lab_share_one_jump() {
    let home = Home::with(&[("levels/a.toml", LEVEL)]);
    let mut window = home.editor("levels/a.toml");
    window.drag_cells(&[(6, 2)]);
    for (old, new) in [("3.35", "4.25"), ("4.25", "5.25")] {
        window.press(Key::F4);
        window.wait_for("Time up");
        window.type_over(old, new);
        window.press(Key::Escape);
        window.click_on("Save");
        window.wait_for("Findings");
        window.find("a-jump.toml");
        assert_eq!(home.read("levels/a.toml"), LEVEL);
    }
    window.save_level();
    let level = crate::Level::load(home.path("levels/a.toml")).unwrap();
    assert_eq!(level.profile().unwrap().jump.height, 5.25);
    assert_eq!(level.blueprint.tiles.row_text(2), "......#.....");
    assert_eq!(crate::file::files_in(&home.path("levels/jumps")).len(), 1);
    assert!(!home.path("jumps").exists());
}
