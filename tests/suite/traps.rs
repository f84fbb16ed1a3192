//! Places where a player is stuck, stars that lead nowhere, and spawns that kill.

use std::path::Path;

use jumpnote::{Measurements, Profile, Search, Simulation, TrapReport};
use serde_json::{Value, json};

use crate::desk::{Desk, run_in};
use crate::scene::{Scene, map};
use crate::search::search_file;

fn report(scene: &Scene) -> TrapReport {
    let (level, profile) = scene.load();
    let findings = Search::default()
        .with_traps()
        .run(&Simulation::new(&level, &profile));
    let report = findings.trap_report().unwrap().clone();
    assert!(report.is_complete());
    report
}

fn check(arguments: &str) -> (i32, Value) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/search");
    let outcome = run_in(&folder, &format!("check --json {arguments}"));
    (
        outcome.code,
        serde_json::from_str::<Value>(&outcome.out).unwrap()[0].take(),
    )
}

/// A pit four tiles wide, between the start and the goal.
fn pit(depth: f64) -> Scene {
    let bank = format!("\n{0}....{0}", "#".repeat(6));
    map(&format!("P..............G{}", bank.repeat(9))).block([5.0, 0.0], [11.0, 9.0 - depth])
}

#[test]
fn a_pit_is_a_trap_only_if_it_is_too_deep_to_jump_out_of() {
    for base in ["standard", "memo-sine", "celeste-like"] {
        let ledge = Measurements::of(&Profile::preset(base).unwrap())
            .unwrap()
            .highest_ledge
            .unwrap();
        let traps = |depth| {
            report(&pit(depth).tuned(&format!("base = '{base}'")))
                .traps()
                .len()
        };
        assert_eq!([ledge - 0.05, ledge + 0.05].map(traps), [0, 1], "{base}");
    }
}

#[test]
fn the_way_in_leads_to_the_trap() {
    let scene = pit(6.0);
    let trap = &report(&scene).traps().to_vec()[0];
    let end = scene
        .play(&trap.way_in().to_string().replace("# format = 2", ""))
        .end();
    let [x, y] = trap.position();
    assert!(
        end.grounded && (end.x - x).abs() < 0.5 && (end.y - y).abs() < 0.01 && y < 3.01,
        "{end:?}"
    );
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn a_pit_is_no_trap_if_something_there_kills_or_lifts() {
    for way_out in [
        "[[spring]]; at = [8, 3]; height = 1.2",
        "[[rope]]; at = [8, 12]; length = 7",
        "[[platform]]; path = [[8, 30], [8, 3.5]]; one_way = true; wait = 5",
        // These can be jumped into, or stood under, at the right time.
        "[[pendulum]]; at = [8, 9.5]; upper_angle = 170; lower_angle = 175",
        "[[platform]]; path = [[8, 30], [8, 3.2]]; width = 4; wait = 5",
    ] {
        assert_eq!(
            report(&pit(6.0).with(way_out)).traps().len(),
            0,
            "{way_out}"
        );
    }
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn a_trap_need_not_let_the_body_rest_on_firm_ground() {
    let pencil = map(&format!(
        "P..............G{}\n######%%%%######\n{}",
        "\n######....######".repeat(7),
        "#".repeat(16)
    ));
    let wedge = pit(8.0)
        .polygon(&[[6.0, 0.0], [8.0, 0.0], [6.0, 6.0]])
        .polygon(&[[8.0, 0.0], [10.0, 0.0], [10.0, 6.0]]);
    let deep = |floor: &str| {
        map(&format!(
            "P..............G{}\n{}",
            "\n######....######".repeat(16),
            "#".repeat(16)
        ))
        .with(floor)
    };
    for (name, scene) in [
        ("pencil", pencil),
        ("a wedge", wedge),
        ("a pad", deep("[[spring]]; at = [8, 1]; width = 4")),
        (
            "a lift",
            deep("[[platform]]; path = [[8, 2], [8, 4]]; width = 4; one_way = true"),
        ),
        (
            "a draught",
            deep("[[field]]; from = [6, 1]; to = [10, 4]; push = [0, 120]"),
        ),
    ] {
        let report = report(&scene);
        let [trap] = report.traps() else {
            panic!("{name}: {:?}", report.traps())
        };
        let end = scene
            .play(&trap.way_in().to_string().replace("# format = 2", ""))
            .end();
        assert!(
            (6.0..10.0).contains(&end.x) && (end.y - trap.position()[1]).abs() < 1.0,
            "{name}: {end:?}"
        );
    }
}

#[test]
fn a_pit_that_nobody_can_get_into_is_no_trap() {
    let behind_a_wall = map(&format!(
        "{0}P..G#......\n#####..####\n{1}###########",
        "....#......\n".repeat(6),
        "#####..####\n".repeat(6)
    ));
    assert_eq!(report(&behind_a_wall).traps().len(), 0);
}

#[test]
fn each_pit_is_one_trap_whatever_is_in_it() {
    let bank = "\n###.....####...###";
    let scene = map(&format!(
        "P................G{}\n###==..#####...###{bank}\n{}",
        bank.repeat(6),
        "#".repeat(18)
    ));
    let found: Vec<_> = report(&scene)
        .traps()
        .iter()
        .map(|trap| trap.position()[0] < 10.0)
        .collect();
    assert_eq!(found, [true, false]);
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn a_star_and_a_checkpoint_in_a_trap_lead_nowhere() {
    let (code, pit) = check("--traps pit.toml");
    assert_eq!(
        (code, &pit["outcome"], &pit["traps_complete"]),
        (1, &json!("found"), &json!(true))
    );
    let [trap] = &pit["traps"].as_array().unwrap()[..] else {
        panic!("{pit}")
    };
    assert!(
        (10.0..14.0).contains(&trap["x"].as_f64().unwrap()) && trap["y"] == 1.0,
        "{trap}"
    );
    for pickup in [&pit["stars"][0], &pit["checkpoints"][0]] {
        assert_eq!([&pickup["reached"], &pickup["then_goal"]], [true, false]);
    }
    let (code, plain) = check("pit.toml");
    assert_eq!((code, &plain["traps"]), (1, &pit["traps"]));
    let (code, unasked) = check("--no-traps pit.toml");
    assert!(code == 0 && unasked["traps"].is_null() && unasked["stars"][0]["then_goal"].is_null());
}

#[test]
fn stars_may_each_lead_to_a_goal_and_yet_not_go_together() {
    let findings = search_file("either-star", Search::default().with_traps());
    let either = findings.trap_report().unwrap();
    assert_eq!(
        (either.stars_then_goal(), either.all_stars()),
        (&[Some(true); 2][..], Some(false))
    );
}

#[test]
fn stars_are_taken_in_the_order_that_works() {
    // The near star is past a drop, so the far one has to come first.
    let rows = format!(
        "o.............P...\n################..{}\n............G..o..\n{}",
        "\n.".repeat(5),
        "#".repeat(18)
    );
    assert_eq!(report(&map(&rows)).all_stars(), Some(true));
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn a_star_over_the_void_is_reached_and_leads_nowhere() {
    let void = report(&map("P.o......G\n####...###\n####...###\n####.o.###"));
    assert_eq!(
        (void.stars_then_goal(), void.traps().len()),
        (&[Some(true), Some(false)][..], 0)
    );
}

#[test]
fn a_checkpoint_that_kills_is_a_warning_and_a_trap() {
    let (code, unsearched) = check("--no-search checkpoint-loop.toml");
    let warning = &unsearched["diagnostics"][0];
    assert!(
        code == 0
            && warning["message"]
                .as_str()
                .unwrap()
                .contains("idle at this checkpoint")
    );
    assert_eq!([&warning["line"], &warning["column"]], [6, 6]);
    assert_eq!(
        check("--traps checkpoint-loop.toml").1["traps"],
        json!([{ "x": 5.5, "y": 1.0 }])
    );
}

#[test]
fn the_advice_for_a_start_that_kills_names_what_kills() {
    let on_ground = |table| map("..P.G\n#####").with(table);
    for (scene, cause) in [
        (map("P.G\n.##"), "falls"),
        (map("P.G\n...\n^..\n###"), "spikes"),
        (on_ground("[[eraser]]\npath = [[0, 1], [4, 1]]"), "eraser"),
        (
            on_ground("[[platform]]\npath = [[2.5, 4], [2.5, 1]]"),
            "crushes",
        ),
        (
            on_ground("[[pendulum]]\nat = [2.5, 4.5]\nupper_angle = 40\nlower_angle = 40"),
            "pendulum",
        ),
    ] {
        let (level, profile) = scene.load();
        let warnings = Simulation::new(&level, &profile).warnings();
        let advice = warnings.last().expect(cause).help();
        assert!(advice.contains(cause), "{cause}: {advice}");
    }
}

#[test]
fn a_start_is_warned_of_only_if_it_kills_at_once() {
    let warnings = |scene: Scene| {
        let (level, profile) = scene.load();
        Simulation::new(&level, &profile).warnings().len()
    };
    let drop = |floor: &str| map(&format!("P.G{}\n{floor}", "\n.".repeat(60)));
    let crusher = |wait| {
        map("P.G\n###").with(&format!(
            "[[platform]]; path = [[1, 4], [1, 1]]; wait = {wait}"
        ))
    };
    let counts = [
        drop("^##"),
        drop(".##"),
        drop("###"),
        crusher(0),
        crusher(9),
    ]
    .map(warnings);
    assert_eq!(counts, [1, 1, 0, 1, 0]);
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    let desk = Desk::with(&[("a.toml", include_str!("../search/pit.toml"))]);
    let cut = desk.run("check a.toml --budget 0.03");
    assert!(
        cut.code == 3 && cut.out.contains("route found"),
        "{}",
        cut.out
    );
    assert!(cut.out.contains("before the search for traps was done"));
    assert_eq!(check("--budget 0.03 pit.toml").1["traps_complete"], false);
    desk.write("a.toml", include_str!("../search/gap-3.toml"));
    assert!(desk.output("check a.toml --traps").ends_with("no traps\n"));
}

#[test]
fn heavy_ticks_do_not_overrun_the_budget() {
    let (_, heavy) = check("--budget 0.1 fast-platforms.toml");
    let (ticks, outcome) = (heavy["ticks_searched"].as_u64().unwrap(), &heavy["outcome"]);
    assert!(outcome == "out_of_budget" && ticks < 150_000, "{ticks}");
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn the_ways_in_are_written_and_the_picture_marks_what_was_found() {
    let desk = Desk::with(&[("pit.toml", include_str!("../search/pit.toml"))]);
    assert_eq!(
        desk.run("check pit.toml --traps --ways-in ways --svg pit.svg")
            .code,
        1
    );
    let trace = desk.output("run pit.toml --inputs ways/pit.trap-1.inputs");
    assert_eq!(
        trace.lines().last().unwrap().split(',').nth(2),
        Some("1.000000")
    );
    assert!(
        desk.read("pit.svg").contains(">trap<") && desk.read("pit.svg").contains(">no way on<")
    );

    assert_eq!(desk.run("check pit.toml --at 11,1 --svg pit.svg").code, 1);
    assert!(desk.read("pit.svg").contains(">blocked<") && desk.read("pit.svg").contains("#27875a"));
    desk.assert_refuses("check pit.toml --at 3,3", "inside rock");
}
