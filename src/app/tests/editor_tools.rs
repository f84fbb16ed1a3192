//! The editor's palette, handles, findings and time, and the page that it opens on.

use super::*;
use crate::geometry::point;
use crate::level::Level;
use crate::level::piece::Kind;
use crate::search::{Search, Verdict};
use crate::sim::Simulation;

const ROOM: &str = "map = '''\n................\n................\n................\n................\n\
                    .......o........\n................\n.P............G.\n################\n'''\n";

fn room_with(tables: &str) -> (Home, Window) {
    let home = Home::with(&[("a.toml", &format!("{ROOM}{tables}"))]);
    let window = home.editor("a.toml");
    (home, window)
}

fn saved(home: &Home, window: &mut Window) -> Level {
    window.save_level();
    Level::load(home.path("a.toml")).unwrap()
}

impl Window {
    /// Drags through points of the level.
    fn drag_points(&mut self, points: &[(f64, f64)]) {
        let [origin, across] = self.pixels_of(&[(0, 0), (1, 0)])[..] else {
            unreachable!()
        };
        let scale = across.x - origin.x;
        let pixel = |&(x, y): &(f64, f64)| origin + vector(x - 0.5, 0.5 - y) * scale;
        self.drag(&points.iter().map(pixel).collect::<Vec<_>>());
    }
}

#[test]
fn a_picture_says_its_name_and_its_key_and_a_click_takes_it_up() {
    let (home, mut window) = room_with("");
    let second_machine = vector(75.0, window.find("Machines").y + 33.0);
    window.point_at(second_machine);
    window.wait(1.0);
    window.find("Spring  (S)");
    window.drag(&[second_machine]);
    window.drag_points(&[(5.0, 1.0)]);
    assert_eq!(saved(&home, &mut window).springs[0].base, point(5.0, 1.0));
}

#[test]
fn a_star_the_start_and_a_flag_are_dragged_and_nothing_else_goes_with_them() {
    let (home, mut window) = room_with("note = { at = [7.1, 3.1], text = '.' }");
    window.press(Key::V);
    window.drag_cells(&[(7, 3), (9, 4)]);
    window.drag_cells(&[(1, 1), (3, 1)]);
    window.drag_cells(&[(14, 2), (12, 2)]);
    let level = saved(&home, &mut window).blueprint;
    assert_eq!(level.tiles.row_text(4), ".........o......");
    assert_eq!(level.tiles.row_text(1), "...P........G...");
    assert_eq!(level.pieces[0].points, [point(7.1, 3.1)]);
}

#[test]
fn each_kind_of_handle_sets_its_keys() {
    for (table, grasp, handle, to, expected) in [
        (
            "rope = { at = [10, 7] }",
            (10.0, 5.0),
            (10.0, 2.0),
            (10.2, 4.0),
            "length = 3",
        ),
        (
            "platform = { path = [[10, 5]] }",
            (10.6, 4.8),
            (11.5, 4.75),
            (12.5, 4.75),
            "width = 5",
        ),
        (
            "spring = { at = [10, 1] }",
            (9.5, 1.8),
            (10.0, 2.5),
            (10.0, 3.5),
            "height = 2.5",
        ),
        (
            "eraser = { path = [[10, 4]] }",
            (9.6, 4.6),
            (10.75, 5.0),
            (11.5, 6.0),
            "size = [3, 2]",
        ),
        (
            "field = { from = [9, 2], to = [13, 6] }",
            (10.0, 3.0),
            (11.0, 5.8),
            (12.2, 4.0),
            "push = [20, 0]",
        ),
        (
            "pendulum = { at = [10, 4] }",
            (10.0, 4.0),
            (11.3, 4.75),
            (8.0, 4.0),
            "upper = 2, upper_angle = -90",
        ),
    ] {
        let (home, mut window) = room_with(table);
        window.press(Key::V);
        window.drag_points(&[grasp]);
        window.drag_points(&[handle, to]);
        window.save_level();
        let text = home.read("a.toml").replace(" ,", ",");
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn erase_takes_pieces_unless_it_begins_on_a_tile() {
    let (home, mut window) =
        room_with("rope = { at = [10, 7] }\nsecret = { from = [4, 0], to = [8, 2] }");
    window.press(Key::E);
    window.drag_cells(&[(5, 0), (6, 0)]);
    window.drag_cells(&[(8, 5), (12, 5)]);
    let level = saved(&home, &mut window).blueprint;
    assert_eq!(level.tiles.row_text(0), "#####..#########");
    assert!(matches!(&level.pieces[..], [only] if only.kind == Kind::Secret));
}

#[test]
fn a_hill_is_one_stroke_and_can_be_walked_over() {
    let (home, mut window) = room_with("");
    window.press(Key::Y);
    let skyline = (0..=20)
        .map(|step| f64::from(step) / 2.0)
        .map(|x| (3.0 + x, 2.2 - (x * 0.628).cos()));
    window.drag_points(&skyline.collect::<Vec<_>>());
    let level = saved(&home, &mut window);
    assert!(level.blueprint.pieces[0].points.len() < 16);
    let profile = Profile::default();
    let rules = Simulation::new(&level, &profile);
    let (mut state, mut highest) = (rules.start(), 0.0_f64);
    for _ in 0..200 {
        rules.step(&mut state, crate::Buttons::RIGHT);
        highest = highest.max(state.feet().y);
    }
    assert!(
        state.is_finished() && (highest - 3.2).abs() < 0.2,
        "{highest}"
    );
}

#[test]
fn painting_past_an_edge_grows_the_map_and_is_one_step_to_undo() {
    let (home, mut window) = room_with("rope = { at = [10, 7] }");
    window.drag_cells(&[(0, 2), (-1, 2), (-2, 2)]);
    window.drag_cells(&[(5, 9)]);
    let level = saved(&home, &mut window).blueprint;
    assert_eq!((level.tiles.width, level.tiles.height), (18, 10));
    assert_eq!(level.tiles.row_text(2), "###...............");
    assert_eq!(level.pieces[0].points, [point(12.0, 7.0)]);
    window.ctrl(Key::Z);
    window.ctrl(Key::Z);
    assert_eq!(saved(&home, &mut window).blueprint.tiles.width, 16);
}

#[test]
fn a_chase_catches_one_who_waits_and_can_be_outrun_whichever_way_the_goal_lies() {
    let tower = format!("map = '''\n.G..\n{}.P..\n####'''", "====\n....\n".repeat(6));
    for map in [
        ROOM,
        &ROOM.replace(".P............G.", ".G............P."),
        &tower,
    ] {
        let home = Home::with(&[("a.toml", map)]);
        let mut window = home.editor("a.toml");
        window.wait_for("Route found");
        window.press(Key::C);
        let (level, profile) = (saved(&home, &mut window), Profile::default());
        let rules = Simulation::new(&level, &profile);
        assert_eq!(Search::default().run(&rules).verdict(), Verdict::Found);
        let mut idler = rules.start();
        assert!((0..600).any(|_| {
            rules
                .step(&mut idler, crate::Buttons::NONE)
                .contains(crate::Event::Die)
        }));
    }
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn findings_come_worst_first_and_a_second_click_shows_one_happen() {
    let home = Home::with(&[("pit.toml", include_str!("../../../tests/search/pit.toml"))]);
    let mut window = home.editor("pit.toml");
    window.wait_for("A star has no way on");
    assert!(window.find("A player can be trapped").y < window.find("A star has no way on").y);
    window.click_on("A player can be trapped");
    let middle_of_room = vector(646.0, 339.0);
    assert!((window.find("trap") - middle_of_room).norm() < 50.0);
    window.click_on("A player can be trapped");
    window.wait_for("Over to you");
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn a_deadly_place_is_watched_and_the_authors_own_deaths_are_listed() {
    let home = Home::with(&[("a.toml", "map = '''\n.P............G\n####......#####\n'''")]);
    let mut window = home.editor("a.toml");
    window.wait_until(|window| {
        window.shows("deaths for each novice") && !window.shows("Still looking")
    });
    let deadly = window
        .line_with("deaths for each novice")
        .unwrap()
        .to_owned();
    window.click_on(&deadly);
    window.click_on("▶ Watch it");
    window.wait_for("Over to you");
    window.press(Key::Escape);
    assert!(!window.shows("You died"));

    window.click_on("▶ Play");
    window.hold(Key::Right, 1.3);
    window.press(Key::Escape);
    window.assert_shows("You died once at");
}

#[test]
fn a_new_name_or_note_leaves_the_verdict_alone() {
    let (_home, mut window) = room_with("");
    window.wait_for("Nothing is wrong");
    let verdict = window.line_with("Route found").unwrap().to_owned();
    window.press(Key::T);
    window.drag_cells(&[(4, 5)]);
    for letter in "Hello".chars() {
        window.send(crate::host::Event::Text(letter.into()));
        window.frames(1);
        window.find(&verdict);
    }
    window.drag(&[vector(900.0, 60.0)]);
    window.click_on("a");
    window.retype("Another");
    window.frames(20);
    window.find("Hello");
    window.find(&verdict);
    window.assert_shows("Nothing is wrong");
}

#[test]
fn the_editor_opens_on_a_crashs_work_and_then_the_last_level() {
    let named = |name: &str| format!("name = '{name}'\n{LEVEL}");
    let home = Home::with(&[
        ("levels/a.toml", &named("Older")),
        ("elsewhere/b.toml", &named("Last")),
    ]);
    drop(home.editor("elsewhere/b.toml"));
    let mut crashed = home.editor("nowhere/lost.toml");
    crashed.drag_cells(&[(6, 8)]);
    drop(crashed);

    let mut window = home.game();
    window.click_on("Editor");
    window.wait_for("Older");
    let places = ["New level", "lost", "Last", "Older"].map(|name| window.find(name).x);
    assert!(places.is_sorted(), "{places:?}");
    window.click_on("unsaved work: recover it");
    window.click_on("Recover them");
    window.save_level();
    assert!(
        home.read("levels/lost.toml").contains("\n......#...")
            && home.read("levels/lost.toml").contains("inertia")
    );
}

#[test]
fn an_imported_maps_names_are_given_roles_from_a_menu_and_kept() {
    let home = Home::with(&[("rows.txt", "P.k..G\n######")]);
    let mut window = home.editor("rows.txt");
    window.wait_for("Imported map");
    window.click_on("left out");
    window.click_on("star");
    window.wait_until(|window| !window.shows("left out"));
    window.ctrl(Key::Z);
    window.wait_for("left out");
    window.ctrl(Key::Y);
    window.wait_until(|window| !window.shows("left out"));
    window.click_on("Keep these roles");
    assert!(home.read("jumpnote.roles").contains("\nk = \"star\"\n"));
    window.ctrl(Key::S);
    window.wait(1.0);
    assert!(home.read("levels/rows-copy.toml").contains("P.o..G"));
}

#[test]
fn a_new_levels_file_takes_its_name_and_a_second_chase_adds_nothing() {
    let home = Home::with(&[("levels/green-hill.toml", "# mine")]);
    let mut window = Window::new(home.shell(Destination::Editor {
        level: LevelToEdit::New,
        centre: None,
    }));
    window.type_over("my level", "Green Hill");
    for _ in 0..2 {
        window.wait_for("Route found");
        window.press(Key::C);
        window.wait_for("An eraser now chases");
    }
    window.save_level();
    assert_eq!(home.read("levels/green-hill.toml"), "# mine");
    let level = home.read("levels/green-hill-2.toml");
    assert_eq!(level.matches("[[eraser]]").count(), 1);
    let level = Level::parse("", &level).unwrap();
    assert_eq!(
        crate::Simulation::new(&level, &level.profile().unwrap()).warnings(),
        []
    );
}
