//! Maps from Tiled and LDtk.

use crate::desk::Desk;

const CONVENTION: &str = include_str!("../maps/convention.tmx");
const HABITS: &str = include_str!("../maps/habits.tmx");

fn desk() -> Desk {
    Desk::with(&[
        ("convention.tmx", CONVENTION),
        ("habits.tmx", HABITS),
        ("habits.tsx", include_str!("../maps/habits.tsx")),
        ("hero.tx", include_str!("../maps/hero.tx")),
        ("caves.ldtk", include_str!("../maps/caves.ldtk")),
        ("annex.ldtkl", include_str!("../maps/annex.ldtkl")),
    ])
}

/// What was said, and the level from its first row on.
fn import(arguments: &str) -> (String, String) {
    let desk = desk();
    let said = desk.output(&format!("import {arguments} -o out.toml"));
    (
        said,
        desk.read("out.toml")
            .split_once("map = '''\n")
            .unwrap()
            .1
            .to_owned(),
    )
}

#[track_caller]
fn assert_starts(text: &str, expected: &str) {
    assert!(text.starts_with(expected), "{text}");
}

#[test]
fn a_tiled_map_in_our_convention_comes_in_whole() {
    let (said, level) = import("convention.tmx");
    assert_starts(
        &level,
        "......o.....\n..==........\n............\n.P./#\\.^C..G\n############\n'''\n\n[[polygon]]\n",
    );
    assert!(
        ["[8, 3.5]", "[9.5, 4]"]
            .iter()
            .all(|corner| level.contains(corner)),
        "{level}"
    );
    assert!(
        said.contains("skipped         layer \"Things/Marks\": \"Lamp\" objects (1)"),
        "{said}"
    );
}

#[test]
fn the_habits_of_real_tiled_maps_are_understood() {
    let (said, level) = import("habits.tmx");
    assert_starts(
        &level,
        "........\n........\n..==....\n........\nP....^.G\n########\n'''\n\n[[one_way]]\npoints = [[4.5, 3.5], [6, 3.5]]\n",
    );
    assert!(
        said.contains("hazard     from layer \"World\": tiles with isDeadly = true (1)"),
        "{said}"
    );
}

#[test]
fn an_ldtk_project_gives_the_level_with_the_player_unless_told_otherwise() {
    let (said, level) = import("caves.ldtk");
    assert_starts(&level, "#.....\n.P.^.G\n######\n");
    assert!(
        said.contains("Main_cave; --level chooses among Annex, Main_cave")
            && said.contains("skipped         layer \"Collisions\": IntGrid value 2 \"water\"")
    );
    let (said, level) = import("caves.ldtk --level annex");
    assert_starts(&level, ".P.\n.##\n");
    assert!(
        said.contains("a guess") && said.contains("no goal"),
        "{said}"
    );
}

#[test]
fn flags_choose_the_ground_the_start_and_the_scale() {
    assert_starts(
        &import("caves.ldtk --role Collisions/1=ground --role water=ground --role Collisions/4=ignore --start 4,1").1,
        "......\n..#^PG\n######\n",
    );
    assert_starts(
        &import("caves.ldtk --start Bat --role Collisions/4=ignore").1,
        "......\nP..^.G\n######\n",
    );
    assert_starts(
        &import("caves.ldtk --scale 8").1,
        "##..........\n##..........\n......^^....\n...P..^^...G\n############\n############\n",
    );
}

#[test]
fn the_other_commands_take_maps_directly() {
    let desk = desk();
    desk.output("check convention.tmx --route a.inputs");
    assert!(
        desk.output("run convention.tmx --inputs a.inputs")
            .ends_with("goal\n")
    );
    assert!(desk.run("check caves.ldtk").err.contains("skipped"));
}

#[test]
fn what_cannot_be_imported_is_refused_with_its_cause() {
    let desk = desk();
    desk.write("out.toml", "# mine");
    desk.assert_refuses("import caves.ldtk -o out.toml", "--force");
    desk.assert_refuses("import caves.ldtk --level 9 -o new.toml", "no level `9`");
    desk.assert_refuses(
        "import caves.ldtk --role Walls=ground -o new.toml",
        "the layers are \"Entities\", \"Collisions\"",
    );
    desk.write(
        "loop.tx",
        "<template><object template=\"loop.tx\"/></template>",
    );
    for (name, text, saying) in [
        (
            "a.tmx",
            HABITS.replace("habits.tsx", "gone.tsx"),
            "gone.tsx, which is missing",
        ),
        ("a.tmx", HABITS.replace("hero.tx", "loop.tx"), "without end"),
        (
            "a.tmx",
            CONVENTION.replace("orthogonal", "isometric"),
            "the map is isometric",
        ),
        (
            "a.tmx",
            CONVENTION.replace("width=\"12\"", "width=\"90000\""),
            "the map is too large",
        ),
        (
            "a.tmx",
            CONVENTION.replace("1,1,1,1,1,1,1,1,1,1,1,1", "1"),
            "cut short",
        ),
        ("a.tmj", "{\"layers\": [3]}".into(), "a.tmj:1:13"),
        ("a.ldtk", "{\"defs\":\n 3}".into(), "a.ldtk:2:2"),
    ] {
        desk.write(name, &text);
        desk.assert_refuses(&format!("import {name} -o out.toml --force"), saying);
    }
    assert_eq!(desk.read("out.toml"), "# mine");
}

#[test]
fn a_level_sent_to_standard_output_is_the_one_that_a_file_gets() {
    let desk = desk();
    desk.output("import caves.ldtk -o out.toml");
    assert_eq!(desk.output("import caves.ldtk -o -"), desk.read("out.toml"));
}
