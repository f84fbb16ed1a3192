//! From a sketch to a friend's hands, and from the lab to a level and to another engine.

use super::*;
use crate::host::Modifiers;
use crate::host::fake::CTRL;
use crate::level::Level;
use crate::pack::Pack;

const WALK: &str = "name = 'Walk'\nmap = '''\n.P....G.\n########'''\n";
const PIT: &str =
    "map = '''\n.P.....G\n###..###\n###..###\n###..###\n###..###\n###..###\n########'''\n";
const LEDGE: &str = "map = '''\n.....G\n....##\n....##\n....##\n.P..##\n######'''\n";
const HIGH: &str = "jump.height = 5";

impl Window {
    fn file_menu(&mut self, entry: &str) {
        self.click_on("File ▾");
        self.click_on(entry);
    }
}

#[test]
fn a_pack_is_made_in_the_editor_and_played_by_a_friend() {
    let home = Home::with(&[
        ("levels/walk.toml", WALK),
        ("levels/pit.toml", PIT),
        ("jumps/high.toml", HIGH),
    ]);
    let mut window = home.editor("levels/walk.toml");
    window.click_on("standard");
    window.click_on("high.toml");
    window.file_menu("Pack…");
    window.retype("Rainy days");
    window.press(Key::Enter);
    window.wait_for("1. Walk");
    window.click_on("its author");
    window.retype("Mina \"M\" 김");
    window.click_on("Add a level…");
    window.wait_for("Add levels");
    window.click_on("pit");
    window.click_on("Done");
    window.wait_for("2. pit");
    window.click_on("New level");
    window.wait_for("level.toml");
    window.ctrl(Key::P);
    window.wait_for("3. level");
    let [from, to] = ["3. level", "2. pit"].map(|row| window.find(row));
    window.drag(&[from, from.lerp(&to, 0.5), to]);
    window.find("2. level");
    window.click_on("Export zip…");
    window.choose_file("Export the pack", "gift");
    window.wait_for("3 of 3 levels");
    window.assert_shows("pit.toml: a player can be trapped");
    window.click_on("Export anyway");
    assert_eq!(home.read("levels/walk.toml"), WALK);

    let friend = Home::with(&[
        ("levels/broken.zip", "PK"),
        ("levels/bad.toml", "map = 'P?'"),
    ]);
    friend.write(
        "levels/gift.zip",
        fs::read(home.path("exports/gift.zip")).unwrap(),
    );
    let pack = Pack::open(&friend.path("levels/gift.zip")).unwrap();
    assert_eq!(pack.levels, ["walk.toml", "level.toml", "pit.toml"]);
    assert_eq!(
        pack.level("walk.toml")
            .unwrap()
            .profile()
            .unwrap()
            .jump
            .height,
        5.0
    );
    let mut window = friend.game();
    window.click_on("Contents");
    window.wait_for("a pack: 0 of 3 finished");
    for (name, reason) in [
        ("broken.zip", "cannot read the zip"),
        ("bad.toml", "line 1"),
    ] {
        window.point_at(window.find(name));
        window.assert_shows(reason);
    }
    window.click_on("Rainy days");
    window.wait_for("par 0:00.");
    window.assert_shows("by Mina \"M\" 김");
    window.click_on("1. Walk");
    window.hold(Key::Right, 2.0);
    window.find("gold");
    window.click_on("Turn the page");
    window.find("level");
    window.press(Key::Escape);
    window.click_on("Contents");
    window.press(Key::Escape);
    window.wait_for("a pack: 1 of 3 finished");
    drop(window);

    let mut window = Window::new(friend.shell(Destination::Pack(pack.into())));
    window.wait_for("1. Walk");
    window.click_on("1. Walk");
    window.hold(Key::Right, 2.0);
    window.assert_shows("on your best");
    window.press(Key::F2);
    window.assert_shows("rainy-days-copy");
    assert_eq!(friend.read("levels/rainy-days-copy/jumps/high.toml"), HIGH);
}

#[test]
fn levels_are_opened_and_saved_anew_with_a_question_before_work_is_lost() {
    let own = format!("jump = 'high.toml'\n{LEVEL}");
    let home = Home::with(&[
        ("a/a.toml", &own),
        ("a/high.toml", HIGH),
        ("a/b.toml", WALK),
    ]);
    let mut window = home.editor("a/a.toml");
    window.drag_cells(&[(6, 2)]);
    window.ctrl(Key::O);
    window.wait_for("Open a level");
    window.click_on("b.toml");
    window.click_on("Open");
    window.click_on("Cancel");
    window.file_menu("Save as…");
    window.choose_file("Save the level as", "b");
    window.assert_shows("exists already");
    window.press(Key::Escape);
    window.find("unsaved changes");
    assert!(!window.shows("b.toml") && home.read("a/b.toml") == WALK);

    window.press_with(
        Modifiers {
            shift: true,
            ..CTRL
        },
        Key::S,
    );
    window.choose_file("Save the level as", "../c/copy");
    window.wait_for("Saved");
    assert_eq!(
        Level::load(home.path("c/copy.toml"))
            .unwrap()
            .profile()
            .unwrap()
            .jump
            .height,
        5.0
    );
    assert_eq!(home.read("a/a.toml"), own);

    window.ctrl(Key::N);
    window.drag_cells(&[(6, 8)]);
    window.file_menu("a/a.toml");
    window.click_on("Don't save");
    window.assert_shows("a.toml");
    window.press(Key::Escape);
    assert!(window.is_closed && home.recovery_copies().is_empty());
}

#[test]
fn a_selection_is_flipped_and_copied_to_another_level() {
    let pieces = "pen = { at = [1, 2], jump = 'high.toml' }\nfield = { from = [0, 1], to = [2, 3], push = [5, 1] }";
    let level = format!("map = '''\n......\n......\nP./#..\n######'''\n{pieces}\n");
    let home = Home::with(&[
        ("a/a.toml", &level),
        ("a/high.toml", HIGH),
        ("b/b.toml", LEVEL),
    ]);
    let mut window = home.editor("a/a.toml");
    window.ctrl(Key::A);
    window.ctrl(Key::F);
    window.save_level();
    let flipped = level
        .replace("P./#..", "..#\\.P")
        .replace("[1, 2]", "[5, 2]");
    let flipped = flipped.replace(
        "[0, 1], to = [2, 3], push = [5,",
        "[6, 1], to = [4, 3], push = [-5,",
    );
    assert_eq!(home.read("a/a.toml"), flipped);
    [Key::U, Key::U, Key::F]
        .into_iter()
        .for_each(|key| window.ctrl(key));
    window.save_level();
    assert_eq!(home.read("a/a.toml"), level);
    window.ctrl(Key::C);

    let mut other = home.editor("b/b.toml");
    other.clipboard = window.clipboard.clone();
    let corner = other.pixels_of(&[(5, 0)])[0];
    other.point_at(corner);
    other.ctrl(Key::V);
    other.save_level();
    let pasted = Level::load(home.path("b/b.toml")).unwrap();
    assert_eq!(pasted.blueprint.tiles.row_text(1), ".P.^^../#.G.");
    assert_eq!(
        (&pasted.pens[0].jump[..], pasted.pens[0].profile.jump.height),
        ("jumps/high.toml", 5.0)
    );
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn a_jump_is_typed_tried_on_a_level_given_to_it_and_exported() {
    let home = Home::with(&[("levels/ledge.toml", LEDGE)]);
    let mut window = home.lab(None);
    window.click_on("More");
    window.click_on("parabola");
    window.click_on("Feel");
    for (old, new) in [("3.35", "4.5"), ("0.33", "0.35"), ("0.32", "0.219")] {
        window.type_over(old, new);
    }
    window.click_on(window.line_with("Levels ").unwrap().to_owned().as_str());
    window.wait_for("none found");
    window.wait_for(" ms");
    window.click_on("Give it this jump");
    window.wait_for("ledge.toml now has the jump jumps/ledge-jump.toml");
    let given = Level::load(home.path("levels/ledge.toml"))
        .unwrap()
        .profile()
        .unwrap();
    let measured = crate::Measurements::of(&given).unwrap();
    assert_eq!(
        (measured.apex, given.jump.time_to_apex, measured.fall_ticks),
        (4.5, 0.35, 14)
    );

    window.wait_for("It has this jump");

    window.click_on("Feel");
    window.type_over("4.5", "4.75");
    window.ctrl(Key::S);
    let height = || {
        Level::load(home.path("levels/ledge.toml"))
            .unwrap()
            .profile()
            .unwrap()
            .jump
            .height
    };
    window.wait_until(|_| height() == 4.75);
    assert!(!home.path("jumps").exists());

    window.click_on("Engine");
    window.click_on("GDScript class…");
    window.choose_file("Write the class", "hero");
    assert!(
        home.read("exports/hero.gd")
            .contains("const RISE_TIME = 0.35\n")
    );
}

#[test]
fn giving_a_jump_to_one_level_leaves_the_file_that_others_share() {
    let shared = "jump.height = 4.75";
    let home = Home::with(&[("levels/p/a.toml", WALK), ("levels/p/high.toml", shared)]);
    let mut window = home.lab(Some("levels/p/high.toml"));
    window.type_over("4.75", "2");
    window.click_on(window.line_with("Levels ").unwrap().to_owned().as_str());
    window.click_on("Give it this jump");
    window.wait_for("now has the jump");
    let given = Level::load(home.path("levels/p/a.toml"))
        .unwrap()
        .profile()
        .unwrap();
    assert_eq!(
        (given.jump.height, &home.read("levels/p/high.toml")[..]),
        (2.0, shared)
    );
}

#[test]
fn the_plots_dots_are_dragged() {
    let home = Home::with(&[]);
    let mut window = home.lab(None);
    let [apex, landing] = [0, 1].map(|index| window.handles[index]);
    let saved = |window: &mut Window| {
        window.ctrl(Key::S);
        window.wait(0.3);
        window.wait_until(|window| !window.shows("*"));
        crate::Measurements::of(&Profile::load(home.path("jumps/my-jump.toml")).unwrap()).unwrap()
    };
    window.drag(&[
        landing,
        landing - vector(20.0, 0.0),
        vector(apex.x.midpoint(landing.x), landing.y),
    ]);
    let quicker = saved(&mut window);
    assert_eq!(
        (quicker.apex, quicker.rise_ticks, quicker.fall_ticks),
        (3.35, 20, 10)
    );
    window.wait(0.5);
    let [apex, landing] = [0, 1].map(|index| window.handles[index]);
    window.drag(&[
        apex,
        apex + vector(0.0, 15.0),
        vector(apex.x, apex.y.midpoint(landing.y)),
    ]);
    let lower = saved(&mut window);
    assert!(
        (lower.apex - 1.675).abs() < 0.05 && lower.rise_ticks == 20,
        "{lower:?}"
    );
}

#[test]
fn a_jump_of_ones_own_is_offered_in_options_and_by_tab() {
    let home = Home::with(&[("jumps/high.toml", HIGH), ("levels/ledge.toml", LEDGE)]);
    let mut window = home.game();
    window.click_on("Options");
    window.point_at(window.find("Jump"));
    window.press(Key::Left);
    window.find("high.toml");
    drop(window);
    let mut window = home.game();
    window.open_own_level("ledge");
    window.find("jump: high");
    window.hold(Key::Right, 0.1);
    window.press(Key::Tab);
    assert!(!window.shows("jump: high"));
    Profile::presets()
        .iter()
        .for_each(|_| window.press(Key::Tab));
    window.find("jump: high");
}

const PEN: &str = "[[pen]]\nat = [2.5, 1]\njump = 'pen.toml'\n";

#[test]
fn the_editors_verdict_follows_a_pens_file() {
    let home = Home::with(&[
        ("a.toml", &[LEDGE, PEN].concat()),
        ("pen.toml", "jump.height = 1"),
    ]);
    let mut window = home.editor("a.toml");
    window.wait_for("No route");
    home.write("pen.toml", HIGH);
    window.wait_for("Route found");
}

#[test]
fn play_follows_a_pens_file_through_a_mistake() {
    let level = ["name = 'Penned'\n", LEDGE, PEN].concat();
    let home = Home::with(&[
        ("levels/a.toml", &level),
        ("levels/pen.toml", "jump.height = 1"),
    ]);
    let mut window = home.game();
    window.open_own_level("Penned");
    window.hold(Key::Right, 1.0);
    home.write("levels/pen.toml", "jump.height = -1");
    window.wait_for("out of range");
    home.write("levels/pen.toml", HIGH);
    window.wait_for("the level changed");
    assert!(!window.shows("out of range"));
}
