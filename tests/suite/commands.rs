//! The commands: their output, their files and their exit codes.

use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::desk::Desk;

const HOP: &str = "name = '<b> & \"c\"'\nmap = '''\n.P..o.^...G\n###########'''\nnote = { at = [1, 3], text = \"</text>\\u0001\" }";
const WIDE: &str = "map = '''\nP..............G\n####.......#####'''";
const WALLED: &str = "map = '''\n...#...\n...#...\n...#...\n.P.#.oG\n#######'''";

fn desk() -> Desk {
    Desk::with(&[
        ("hop.toml", HOP),
        ("wide.toml", WIDE),
        ("walled.toml", WALLED),
        ("bad.toml", "map = 'P?'"),
        ("jump.inputs", "1\n2,R,J\n"),
    ])
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn run_prints_the_trace() {
    let expected = "tick,x,y,vx,vy,grounded,events
0,2.000000,1.000000,0.000000,0.000000,1,
1,2.000000,1.000000,0.000000,0.000000,1,
2,2.030556,1.237750,1.833333,14.264992,0,jump
3,2.083333,1.474004,3.166667,14.175259,0,
";
    assert_eq!(
        desk().output("run hop.toml --inputs jump.inputs --jump memo-sine --at 2,1"),
        expected
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::with(&[("hop.toml", HOP), ("long.inputs", "100000")]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_jumpnote"));
    command
        .args(["run", "hop.toml", "--inputs", "long.inputs"])
        .current_dir(&desk.0);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn check_writes_a_route_that_run_replays_to_the_goal() {
    let desk = desk();
    assert!(
        desk.output("check hop.toml --route hop.inputs")
            .starts_with("hop.toml: route found")
    );
    assert!(
        desk.output("run hop.toml --inputs hop.inputs")
            .ends_with("goal\n")
    );
}

#[test]
fn checks_exit_code_is_that_of_its_worst_level() {
    let desk = desk();
    let arguments = [
        "hop.toml wide.toml",
        "hop.toml walled.toml",
        "walled.toml bad.toml",
        "walled.toml --no-search",
        "wide.toml --margin 10",
    ];
    assert_eq!(
        arguments.map(|arguments| desk.run(&format!("check {arguments}")).code),
        [0, 1, 2, 0, 1]
    );
    let said = desk.run("check walled.toml").out;
    assert!(
        said.contains("no route found: the search ran out of states\n  the way is blocked at 2.")
            && said.contains("the star at 5.5, 1.5")
    );
    assert!(
        desk.run("check walled.toml --budget 0.0001")
            .out
            .contains("ran out of budget")
    );
}

#[test]
fn check_reports_as_json() {
    let report = parsed(&desk().run("check --json hop.toml walled.toml bad.toml").out);
    assert_eq!(
        [0, 1, 2].map(|index| report[index]["outcome"].clone()),
        ["found", "out_of_states", "invalid"]
    );
    assert_eq!(
        report[0]["stars"],
        json!([{ "x": 4.5, "y": 1.5, "reached": true }])
    );
    assert_eq!(
        [
            &report[2]["diagnostics"][0]["line"],
            &report[2]["diagnostics"][0]["column"]
        ],
        [1, 9]
    );
}

#[test]
fn users_text_stays_text_in_a_picture() {
    let desk = desk();
    desk.output("check hop.toml --svg hop.svg");
    let svg = desk.read("hop.svg");
    assert!(
        svg.contains(">&lt;b&gt; &amp; \"c\"</text>") && svg.contains(">&lt;/text&gt; </text>")
    );
    assert!(svg.contains("#ffd43b"), "the star is drawn");
}

#[test]
fn a_levels_jump_is_beside_it_and_can_be_overridden() {
    let desk = Desk::with(&[
        ("a/walled.toml", &format!("jump = 'high.toml'\n{WALLED}")),
        ("a/high.toml", "jump.height = 5"),
    ]);
    assert_eq!(
        ["", "--jump standard"].map(|flag| desk.run(&format!("check a/walled.toml {flag}")).code),
        [0, 1]
    );
}

#[test]
fn measure_shows_that_the_impulse_jump_depends_on_the_frame_rate() {
    let apexes = [30, 60, 144].map(|hz| {
        let jumps =
            parsed(&desk().output(&format!("measure memo-impulse memo-sine --json --hz {hz}")));
        (
            (jumps[0]["apex"].as_f64().unwrap() * 1200.0).round() / 2.0,
            jumps[1]["apex"].as_f64().unwrap(),
        )
    });
    assert_eq!(apexes, [(845.0, 3.0), (1786.5, 3.0), (4426.0, 3.0)]);
}

#[test]
fn measure_prints_a_table_and_draws_the_arcs() {
    let desk = desk();
    let table = desk.output("measure standard memo-sine --svg arcs.svg");
    let row = |label: &str| {
        table
            .lines()
            .find(|line| line.starts_with(label))
            .unwrap()
            .split_whitespace()
            .rev()
            .take(2)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [
            row("true gravity"),
            row("highest ledge"),
            row("landing speed")
        ],
        [["200.00", "80.00"], ["3.00", "3.65"], ["30.00", "20.00"]]
    );
    assert!(
        desk.read("arcs.svg")
            .contains("memo-sine: 3.00 tiles, 20 ticks up, 30 in the air")
    );
}

#[test]
fn unpack_gives_files_that_work_and_spares_changed_ones() {
    let desk = Desk::with(&[]);
    desk.output("unpack out");
    let trace = desk.output("run out/levels/1-1-first-steps.toml --jump out/presets/inertia.toml --inputs out/levels/routes/1-1-first-steps.inputs");
    assert!(trace.ends_with("goal\n"));
    desk.write("out/presets/feather.toml", "# mine");
    desk.assert_refuses("unpack out", "--force");
    assert_eq!(desk.read("out/presets/feather.toml"), "# mine");
}

#[test]
fn medals_come_with_the_three_routes_that_set_them() {
    let desk = Desk::with(&[]);
    desk.write(
        "a.toml",
        "jump = 'inertia'\nmap = '''\n.P................G\n######^^^##^^^#####'''",
    );
    let report = desk.output("check a.toml --medals --route a.inputs --json");
    let report = &serde_json::from_str::<serde_json::Value>(&report).unwrap()[0];
    let seconds = ["a", "a.gold", "a.steady"].map(|name| {
        let trace = desk.output(&format!("run a.toml --inputs {name}.inputs"));
        assert!(trace.ends_with("goal\n"));
        (trace.lines().count() - 2) as f64 / 60.0
    });
    let times = ["gold", "silver", "bronze"].map(|medal| report["medals"][medal].as_f64().unwrap());
    assert!(
        seconds.is_sorted() && times.is_sorted() && seconds[1] <= times[0],
        "{report}"
    );
}

#[test]
fn bad_input_gives_one_message_and_exit_code_2() {
    let desk = desk();
    for (arguments, saying) in [
        (
            "run nowhere.toml --inputs jump.inputs",
            "there is no such file",
        ),
        ("run hop.toml --inputs .", "this is a folder"),
        (
            "run hop.toml --inputs jump.inputs --at 3,0.1",
            "inside rock",
        ),
        (
            "run hop.toml --inputs jump.inputs --at -4,2",
            "outside the map",
        ),
        (
            "run hop.toml --inputs jump.inputs --at nan,2",
            "give two numbers",
        ),
        ("measure standrad", "did you mean the preset `standard`?"),
        ("measure standard --hz 0", "use a number from 1 to 10000"),
        ("measure standard --export hop.toml", "would overwrite"),
        ("check hop.toml --margin 100", "use a number from 0 to 99"),
        (
            "check hop.toml wide.toml --route one.inputs",
            "cannot share one file",
        ),
        (
            "check hop.toml --svg no/where.svg",
            "its folder does not exist",
        ),
        // With no route to write, only a check before the search can notice.
        (
            "check walled.toml --route no/where.inputs",
            "its folder does not exist",
        ),
    ] {
        desk.assert_refuses(arguments, saying);
    }
    assert_eq!(desk.read("hop.toml"), HOP);
}

#[test]
#[cfg(all(target_os = "linux", feature = "window"))]
fn the_window_needs_a_display_and_good_files() {
    let desk = desk();
    ["", "play hop.toml", "edit new.toml", "lab"]
        .into_iter()
        .for_each(|arguments| desk.assert_refuses(arguments, "there is no display"));
    ["play", "edit", "lab"].into_iter().for_each(|command| {
        desk.assert_refuses(&format!("{command} bad.toml"), "unknown glyph `?`")
    });
}

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let desk = desk();
    desk.write("mine", "jump.height = 4");
    desk.write("own.toml", &format!("jump = 'mine'\n{WIDE}"));
    for (arguments, saying) in [
        (
            "check hop.toml --jump mine --route mine",
            "would overwrite mine",
        ),
        ("check own.toml --svg ./mine", "would overwrite mine"),
        ("measure mine --export mine", "would overwrite mine"),
        ("check hop.toml --route x --svg ./x", "share this file"),
        ("check hop.toml hop.toml --route .", "share this file"),
        ("measure standard --svg x --export x", "share this file"),
        ("check hop.toml --route - --svg -", "share standard output"),
        ("measure standard --svg - --export", "share standard output"),
    ] {
        desk.assert_refuses(arguments, saying);
    }
    assert!(desk.read("mine") == "jump.height = 4" && !desk.0.path().join("x").exists());
}

#[test]
fn a_file_on_standard_output_has_it_to_itself() {
    let desk = desk();
    let route = desk.run("check hop.toml --route -");
    assert!(jumpnote::Inputs::parse("", &route.out).is_ok() && route.err.contains("route found"));
    let picture = desk.run("check hop.toml --svg - --json");
    assert!(picture.out.ends_with("</svg>\n") && parsed(&picture.err)[0]["outcome"] == "found");
}

#[test]
#[cfg(unix)]
fn links_are_followed_but_never_to_what_is_being_read() {
    let map = include_str!("../maps/convention.tmx");
    let desk = Desk::with(&[("m.tmx", map), ("hop.toml", HOP), ("a/keep", "")]);
    for (link, to) in [
        ("to-map", "m.tmx"),
        ("to-level", "hop.toml"),
        ("a/new", "../made"),
        ("loop", "loop"),
    ] {
        std::os::unix::fs::symlink(to, desk.0.path().join(link)).unwrap();
    }
    desk.assert_refuses("import m.tmx -o to-map --force", "not a map");
    desk.assert_refuses("measure standard --svg to-level", "would overwrite");
    desk.assert_refuses("check hop.toml --route a/new --svg made", "share this file");
    desk.assert_refuses("check hop.toml --route loop", "cannot write");
    desk.output("check hop.toml --route a/new");
    assert!(desk.read("made").starts_with("# format") && desk.0.path().join("a/new").is_symlink());
    assert_eq!([desk.read("m.tmx"), desk.read("hop.toml")], [map, HOP]);
}

#[test]
#[cfg(unix)]
fn a_redirected_stream_is_added_to_and_not_replaced() {
    let desk = desk();
    for redirected in [
        "/dev/stdout >> log",
        "log >> log",
        "/dev/stderr 2>> log",
        "/dev/fd/3 3>> log",
    ] {
        desk.write("log", "# before\n");
        let line = format!("\"$0\" check hop.toml --route {redirected}");
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &line, env!("CARGO_BIN_EXE_jumpnote")])
            .current_dir(&desk.0);
        assert!(shell.output().unwrap().status.success());
        assert!(
            desk.read("log").starts_with("# before\n# format = 2\n"),
            "{redirected}"
        );
    }
}

#[test]
fn a_profile_is_known_for_one_by_any_section_and_with_an_error() {
    let desk = Desk::with(&[("level.toml", "map = '''\nP..G\n####'''")]);
    for text in [
        "[jump]\nheight = 4",
        "[wall]\nkick_speed = 4",
        "run.speed = 4",
    ] {
        desk.write("jump.toml", text);
        desk.assert_refuses("check jump.toml", "a jump profile, not a level");
        desk.output("check level.toml jump.toml");
        desk.write("jump.toml", &text.replace('4', "-4"));
        let outcome = desk.run("check level.toml jump.toml");
        assert!(
            outcome.code == 2 && outcome.err.contains("out of range"),
            "{text}"
        );
    }
}
