//! The importer is modest about what names mean: it says what it guessed, and a user settles it once.

use std::path::{Path, PathBuf};

use crate::desk::Desk;
use crate::import_cases::import_in;

fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/maps/misread")
}

fn desk_with(sample: &str) -> Desk {
    Desk::with(&[(
        sample,
        &std::fs::read_to_string(samples().join(sample)).unwrap(),
    )])
}

const BARE: &str = ".P........G. ############";

#[test]
fn each_map_that_is_easy_to_misread_is_read_rightly_or_says_what_it_did_not_understand() {
    #[rustfmt::skip]
    let cases = [
        ("rope-length-in-a-field.ldtk", "at = [5.5, 10] length = 6", "`length` is a length"),
        ("decoration-named-like-ground.ldtk", BARE, "skipped layer \"Dressing\": IntGrid value 1"),
        ("lift-with-two-point-fields.ldtk", "[[5, 2], [5, 8]] width = 2", "(1): Lever"),
        ("slope-in-a-tile-property.tmx", "/\\..... .P../##\\..G. ############", "`slope` is a slope"),
        ("platform-with-a-distance.tmx", "[[4, 4], [9, 4]] width = 2 speed = 3", "`distance` is"),
        ("marker-tile-with-a-stray-shape.tmx", "]]", "--role Collision=whole_cell gives whole cells"),
        ("marker-tile-with-a-stray-shape.tmx --role Collision=whole_cell", ".P....#...G. ############", ""),
        ("ornament-with-rope-in-its-name.ldtk", "length = 1.5", "(1), a guess"),
        ("collectible-named-stone.ldtk", ".P...o....G. ############", "tag \"collectible\""),
        ("object-overrides-its-tile.tmx", ".P..^.....G. ############", "hazard = true (1)"),
        ("members-of-a-class-property.tmx", ".P..#..^..G. ############", "drops.coin"),
        ("link-inside-a-class-property.tmx", "[[4, 4], [9, 4]] width = 2", "`path.object`"),
        ("link-inside-a-class-property.tmj", "speed = 3", "(1): motion.target = 4"),
        ("link-inside-a-class-property.tmj --role motion.target=path", "[[4, 4], [9, 4]] width = 2 speed = 3", ""),
        ("hints-for-unknown-names.tmx", BARE, "Key=ROLE --role Things/Door=ROLE --role Things/Slime=ROLE"),
        ("role-name-in-one-level-only.ldtk --level Yard --role Urchin=hazard", BARE, ""),
        ("foreground-collider-value.ldtk", ".P........G. ############", "\"ForegroundCollider\" (3), a guess"),
        ("hints-for-unknown-names.tmx --goal 6,1", ".P....G..... ############", ""),
    ];
    for (arguments, ending, saying) in cases {
        let (said, level) = import_in(&samples(), arguments);
        let said = said.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(level.ends_with(ending), "{arguments}: {level}");
        assert!(said.contains(saying), "{arguments}: {said}");
    }
}

#[test]
fn a_name_that_no_level_has_and_a_format_that_is_not_read_are_refused() {
    let world = "role-name-in-one-level-only.ldtk";
    let command = format!("import {world} --role Urchn=hazard -o a.toml");
    desk_with(world).assert_refuses(&command, "Urchn");
    desk_with("ogmo-level.json").assert_refuses("import ogmo-level.json -o a.toml", "from Ogmo");
    for (name, text, saying) in [
        ("a.tscn", "[gd_scene load_steps=2 format=3]\n", "Godot"),
        (
            "a.lua",
            "return {\n  version = \"1.10\",\n  tiledversion = \"1.11\"\n}",
            "Lua",
        ),
        (
            "data.json",
            r#"{"identifier": "L", "uniqueIdentifer": "1", "layers": ["a.png"], "entities": {}}"#,
            "Simple Export",
        ),
    ] {
        Desk::with(&[(name, text)]).assert_refuses(&format!("import {name} -o a.toml"), saying);
    }
}

#[test]
fn the_flags_that_settle_the_guesses_give_the_same_level_and_leave_no_flag_to_give() {
    let mut settled = 0;
    for folder in [samples(), samples().with_file_name("cases")] {
        for file in folder.read_dir().unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            if crate::desk::run_in(&folder, &format!("import {name} -o -")).code != 0 {
                continue;
            }
            let (said, level) = import_in(&folder, &name);
            let flags: Vec<_> = said
                .lines()
                .filter_map(|line| line.split_once(" settles it")?.0.rsplit_once("; "))
                .map(|(_, flag)| flag)
                .collect();
            // The desk splits its arguments at spaces, and knows no quotes.
            if flags.is_empty() || flags.iter().any(|flag| flag.contains(['"', '\''])) {
                continue;
            }
            let (said, again) = import_in(&folder, &format!("{name} {}", flags.join(" ")));
            assert_eq!(again, level, "{name} {flags:?}");
            assert!(!said.contains("settles it"), "{name}: {said}");
            settled += 1;
        }
    }
    assert!(settled > 20, "{settled}");
}

#[test]
fn roles_are_written_beside_the_map_and_then_need_no_flag() {
    let map = "hints-for-unknown-names.tmx";
    let desk = desk_with(map);
    desk.output(&format!("import {map} --role Slime=hazard --write-roles"));
    let written = desk.read("jumpnote.roles");
    assert!(written.contains("\nSlime = \"hazard\"\n"), "{written}");
    let edited = written.replace("# \"Things/Key\" = \"\"", "\"Things/Key\" = \"star\"");
    desk.write("jumpnote.roles", &edited);

    let (said, level) = import_in(desk.0.path(), map);
    assert_eq!(said.matches("by jumpnote.roles").count(), 2, "{said}");
    assert_eq!(level.matches('o').count(), 1, "{level}");
    assert!(desk.output(&format!("check {map}")).contains("star"));
    let (_, overruled) = import_in(desk.0.path(), &format!("{map} --role Things/Key=ignore"));
    assert!(
        !overruled.contains("o.") && !overruled.contains(".o"),
        "{overruled}"
    );

    desk.output(&format!("import {map} --role Door=ignore --write-roles"));
    assert!(
        desk.read("jumpnote.roles")
            .contains("\"Things/Key\" = \"star\"")
    );
    desk.write("jumpnote.roles", "[roles]\nKey = \"stra\"");
    desk.assert_refuses(&format!("check {map}"), "jumpnote.roles:2:");
    desk.write("jumpnote.roles", "format = 2");
    desk.assert_refuses(&format!("check {map}"), "newer than this Jumpnote");
}
