use super::*;
use crate::host::Modifiers;
use crate::host::fake::PLAIN;
use crate::host::{Click, Event, MouseButton};

fn level_with(rows: [&str; 4]) -> String {
    format!("# Mine.\nmap = '''\n{}\n'''\n", rows.join("\n"))
}

fn open() -> (Home, Window) {
    let home = Home::with(&[("a.toml", LEVEL)]);
    let window = home.editor("a.toml");
    (home, window)
}

#[test]
fn a_stroke_is_painted_undone_redone_and_saved() {
    let (home, mut window) = open();
    window.drag_cells(&[(6, 2), (8, 2)]);
    window.press(Key::Key9);
    window.drag_cells(&[(7, 3)]);
    window.assert_shows("unsaved changes");
    window.ctrl(Key::Z);
    window.ctrl(Key::Z);
    window.find("saved");
    window.ctrl(Key::Y);
    window.save_level();
    let painted = [
        "............",
        "......###...",
        ".P.^^.....G.",
        "############",
    ];
    assert_eq!(home.read("a.toml"), level_with(painted));
    window.wait_for("Route found");
}

#[test]
fn a_try_out_plays_the_unsaved_level_and_comes_back() {
    let (_home, mut window) = open();
    window.press(Key::E);
    window.drag_cells(&[(3, 1), (4, 1)]);
    window.press_with(
        Modifiers {
            shift: true,
            ..PLAIN
        },
        Key::Enter,
    );
    window.wait_for("goes back to the editor");
    window.hold(Key::Right, 2.5);
    window.assert_shows("not one blot");
    window.click_on("Back to the editor");
    window.assert_shows("unsaved changes");
}

/// Copies the spikes, and pastes them over the ground below the goal.
fn paste_over_ground(window: &mut Window) {
    window.press(Key::V);
    window.drag_cells(&[(3, 0), (4, 1)]);
    window.ctrl(Key::C);
    let corner = window.pixels_of(&[(9, 0)])[0];
    window.point_at(corner);
    window.ctrl(Key::V);
}

#[test]
fn a_paste_floats_and_what_it_covered_comes_back() {
    let (home, mut window) = open();
    paste_over_ground(&mut window);
    window.drag_cells(&[(9, 0), (7, 0)]);
    window.drag_cells(&[(7, 0), (7, 2)]);
    window.save_level();
    let moved = [
        ".......^^...",
        ".......##...",
        ".P.^^.....G.",
        "############",
    ];
    assert_eq!(home.read("a.toml"), level_with(moved));
    window.press(Key::Delete);
    window.save_level();
    assert_eq!(home.read("a.toml"), LEVEL);
}

#[test]
fn a_paste_that_has_been_put_down_is_part_of_the_map() {
    let (home, mut window) = open();
    paste_over_ground(&mut window);
    window.press(Key::Escape);
    window.drag_cells(&[(9, 0), (10, 1)]);
    window.press(Key::Delete);
    window.save_level();
    let cut = [
        "............",
        "............",
        ".P.^^.......",
        "#########..#",
    ];
    assert_eq!(home.read("a.toml"), level_with(cut));
}

#[test]
fn a_selection_dragged_off_the_map_and_back_is_whole() {
    let (home, mut window) = open();
    window.press(Key::V);
    window.drag_cells(&[(0, 0), (4, 1)]);
    window.drag_cells(&[(4, 1), (0, -1)]);
    window.drag_cells(&[(0, -1), (4, 3)]);
    window.save_level();
    let lifted = [
        ".P.^^.......",
        "#####.......",
        "..........G.",
        ".....#######",
    ];
    assert_eq!(home.read("a.toml"), level_with(lifted));

    window.drag_cells(&[(4, 3), (2, 3)]);
    window.press(Key::Escape);
    window.assert_shows("Tiles left off the map: 3");
    window.ctrl(Key::Z);
    window.find("saved");
}

#[test]
fn text_fields_paste_and_copy_and_a_save_takes_in_what_is_being_typed() {
    let (home, mut window) = open();
    window.click_on("a");
    window.ctrl(Key::A);
    window.clipboard = "B \"é\"".into();
    window.ctrl(Key::V);
    window.press(Key::E);
    window.ctrl(Key::A);
    window.ctrl(Key::C);
    assert_eq!(window.clipboard, "B \"é\"e");

    window.click_on("12");
    window.retype("13");
    window.save_level();
    let saved = home.read("a.toml");
    assert!(
        saved.contains("name = \"B \\\"é\\\"e\"") && saved.contains("#.\n"),
        "{saved}"
    );
}

#[test]
fn escape_closes_an_open_list_and_nothing_else() {
    let (_home, mut window) = open();
    window.click_on("standard");
    window.assert_shows("feather");
    window.press(Key::Escape);
    assert!(!window.shows("feather") && !window.is_closed);
    window.click_on("Edit ▾");
    window.assert_shows("Select all");
    window.press(Key::Escape);
    assert!(!window.shows("Select all") && !window.is_closed);
    window.press(Key::Escape);
    assert!(window.is_closed);
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn a_trap_is_marked_watched_and_stale_after_an_edit() {
    let home = Home::with(&[("pit.toml", include_str!("../../../tests/search/pit.toml"))]);
    let mut window = home.editor("pit.toml");
    window.wait_for("1 trap. 1 star with no way on.");
    window.find("trap");
    window.find("no way on");

    window.press(Key::W);
    window.wait_for("Over to you");
    window.press(Key::Escape);

    let step = window.pixels_of(&[(13, 3)]);
    window.point_at(step[0]);
    let press = |is_down| {
        Event::Click(Click {
            button: MouseButton::Left,
            is_down,
            at: step[0],
        })
    };
    [true, false]
        .into_iter()
        .for_each(|is_down| window.send(press(is_down)));
    window.frames(1);
    window.find("trap?");
    window.wait_for("No traps.");
    assert!(!window.shows("trap?"));
}

#[test]
fn each_new_piece_is_placed_and_pencil_is_painted() {
    let home = Home::with(&[("a.toml", LEVEL)]);
    let mut window = home.editor("a.toml");
    for (key, cell) in [
        (Key::N, (6, 1)),
        (Key::I, (7, 1)),
        (Key::X, (3, 3)),
        (Key::L, (9, 2)),
    ] {
        window.press(key);
        window.drag_cells(&[cell]);
    }
    window.save_level();
    let level = crate::Level::load(home.path("a.toml")).unwrap();
    let counts = [
        level.pens.len(),
        level.fields.len(),
        level.erasers.len(),
        level.pencil.len(),
    ];
    assert_eq!(counts, [1; 4]);
}

#[test]
fn widening_a_gap_changes_its_milliseconds() {
    let home = Home::with(&[(
        "a.toml",
        "map = '''\n.\n.P.................G\n#########.....######\n'''",
    )]);
    let mut window = home.editor("a.toml");
    window.wait_for("Tightest 283 ms");
    window.find("283 ms");
    window.press(Key::E);
    window.drag_cells(&[(14, 0)]);
    window.wait_for("Tightest 167 ms");
    window.find("167 ms");
}

#[test]
fn a_hazard_and_a_sloping_floor_are_drawn_point_by_point() {
    let home = Home::with(&[("a.toml", LEVEL)]);
    let mut window = home.editor("a.toml");
    let strokes = [
        (Key::H, [(6, 2), (8, 2), (7, 3), (6, 2)]),
        (Key::U, [(1, 2), (3, 3), (4, 3), (4, 3)]),
    ];
    for (key, cells) in strokes {
        window.press(key);
        cells
            .into_iter()
            .for_each(|cell| window.drag_cells(&[cell]));
    }
    window.save_level();
    let tables = "\n[[hazard]]\npoints = [[6.5, 2.5], [8.5, 2.5], [7.5, 3.5]]\n\n\
                  [[one_way]]\npoints = [[1.5, 2.5], [3.5, 3.5], [4.5, 3.5]]\n";
    assert_eq!(home.read("a.toml"), format!("{LEVEL}{tables}"));
}

#[test]
fn the_players_deaths_are_marked_and_they_can_be_watched_until_an_edit() {
    let home = Home::with(&[("a.toml", include_str!("../../../tests/search/gap-7.toml"))]);
    let mut window = home.editor("a.toml");
    window.wait_for(" deaths each");
    assert!(!window.shows("still counting"), "a figure came too soon");
    window.press(Key::F7);
    window.wait_for("novices in violet");
    window.press(Key::E);
    window.drag_cells(&[(3, 0)]);
    window.frames(3);
    assert!(!window.shows("novices in violet"));
}
