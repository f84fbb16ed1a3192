//! What `check` refuses, what it leaves behind, and its gates.

use crate::desk::Desk;

const WALK: &str = "map = '''\nP..G\n####'''";
const WALLED: &str = "map = '''\n..#.\n..#.\n..#.\n..#.\n..#.\nP.#G\n^###'''";
const PIT: &str = include_str!("../search/pit.toml");

fn exists(desk: &Desk, name: &str) -> bool {
    desk.0.path().join(name).exists()
}

#[test]
fn among_several_files_none_is_passed_in_silence() {
    let desk = Desk::with(&[
        ("a.toml", WALK),
        ("no-map.toml", "format = 1\nname = 'Two'"),
        ("pack.toml", "name = ["),
        ("pack/a.toml", WALK),
        ("pack/no-map.toml", "name = 'Two'"),
    ]);
    desk.assert_refuses("check a.toml no-map.toml", "a level that lacks its map");
    desk.assert_refuses("check pack", "a level that lacks its map");
    desk.assert_refuses("check a.toml pack.toml", "pack.toml");
    assert!(
        desk.run("check a.toml no-map.toml --json")
            .out
            .contains("no-map.toml")
    );
}

#[test]
fn only_an_empty_file_or_one_of_its_own_is_replaced_without_force() {
    let commands = [
        "check a.toml --svg out",
        "check a.toml --route out",
        "measure standard --svg out",
        "measure standard --export out",
        "measure standard --engine godot --export out",
        "measure standard --engine csharp --export out",
    ];
    for command in commands {
        let desk = Desk::with(&[("a.toml", WALK), ("out", "extends Node # by hand")]);
        desk.assert_refuses(command, "add --force");
        assert_eq!(desk.read("out"), "extends Node # by hand");
        desk.output(&format!("{command} --force"));
        let written = desk.read("out");
        desk.output(command);
        desk.write("out", "");
        desk.output(command);
        assert_eq!(desk.read("out"), written);

        desk.write("out", &written.replace('\n', "\r\n"));
        desk.output(command);
        desk.write("out", &written.replacen('1', "2", 1));
        desk.assert_refuses(command, "has been changed");
    }
    let desk = Desk::with(&[("a.toml", WALK), ("a.gold.inputs", "# format = 1\n30,R\n")]);
    desk.assert_refuses("check a.toml --medals --route a.inputs", "a.gold.inputs");
}

#[test]
fn a_route_names_its_jump_and_does_not_outlive_it() {
    let desk = Desk::with(&[("a.toml", PIT)]);
    desk.run("check a.toml --route a.inputs --jump celeste-like --no-traps");
    assert!(desk.read("a.inputs").contains("--jump celeste-like"));
    desk.run("check a.toml --route a.inputs --ways-in ways");
    assert!(exists(&desk, "ways/a.trap-1.inputs"));

    desk.write("a.toml", WALLED);
    let outcome = desk.run("check a.toml --route a.inputs --ways-in ways");
    assert!(outcome.code == 1 && outcome.err.contains("out of date"));
    assert!(!exists(&desk, "a.inputs") && !exists(&desk, "ways/a.trap-1.inputs"));
}

#[test]
fn each_gate_fails_only_a_level_that_does_not_meet_it() {
    let desk = Desk::with(&[
        ("sound.toml", "map = '''\nP.oG\n####'''"),
        ("either.toml", include_str!("../search/either-star.toml")),
        (
            "warned.toml",
            include_str!("../search/checkpoint-loop.toml"),
        ),
    ]);
    desk.output("check sound.toml --all-stars --deny-warnings --min-window 30");
    for (level, gate) in [
        ("either.toml", "--all-stars"),
        ("warned.toml --no-traps", "--deny-warnings"),
    ] {
        let codes = ["", gate].map(|gate| desk.run(&format!("check {level} {gate}")).code);
        assert_eq!(codes, [0, 1], "{gate}");
    }
}
