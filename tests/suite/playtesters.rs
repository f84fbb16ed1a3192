//! The simulated players. `brute_force` checks their figures another way.

use jumpnote::{Difficulty, Event, Inputs, Search, Simulation, Skill};
use serde_json::Value;

use crate::desk::Desk;
use crate::scene::{Scene, map};
use crate::variants::{Form, disagreements};

pub fn gap(width: usize) -> Scene {
    let (run_up, landing) = ("#".repeat(14), "#".repeat(14));
    map(&format!(
        ".P{}G\n{run_up}{}{landing}",
        ".".repeat(24 + width),
        ".".repeat(width)
    ))
}

impl Scene {
    /// With the ticks of the route, which has been replayed.
    pub fn rated(&self) -> (Difficulty, u32) {
        let (level, profile) = self.load();
        let rules = Simulation::new(&level, &profile);
        let findings = Search::default().with_difficulty().run(&rules);
        let (route, mut state) = (findings.route().unwrap(), rules.start());
        assert!(
            route
                .iter()
                .all(|buttons| { !rules.step(&mut state, buttons).contains(Event::Die) })
        );
        assert!(state.is_finished());
        (
            findings.difficulty().expect("it gets a figure").clone(),
            route.ticks(),
        )
    }
}

/// Whether the players die no less in `harder`, beyond what their luck explains.
#[track_caller]
fn assert_no_easier(easier: &Difficulty, harder: &Difficulty) {
    let luck = 3.0
        * easier
            .deaths_error(Skill::Novice)
            .hypot(harder.deaths_error(Skill::Novice));
    let [less, more] = [easier, harder].map(|rated| rated.deaths(Skill::Novice));
    assert!(more + luck >= less, "{less} deaths, and then {more}");
}

/// Gaps, steps and spikes, with a slope and a spring as pieces.
fn generated(seed: u64) -> Form {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut heights = vec![2; 10];
    for _ in 0..3 {
        let height = (heights[heights.len() - 1] + random.usize(0..3) - 1).clamp(2, 4);
        heights.extend(vec![0; random.usize(3..=5)]);
        heights.extend(vec![height; random.usize(3..7)]);
    }
    let glyph = |x: usize, y: usize| match heights[x] {
        0 if y == 0 && seed.is_multiple_of(2) => '^',
        top if y < top => '#',
        top if y == top && x == 1 => 'P',
        top if y == top && x == heights.len() - 1 => 'G',
        _ => '.',
    };
    let rows: Vec<String> = (0..6)
        .rev()
        .map(|y| (0..heights.len()).map(|x| glyph(x, y)).collect())
        .collect();
    let bumps = [3.0, 6.0].map(|x| {
        format!(
            "[[polygon]]; points = [[{x}, 1.5], [{}, 2.4], [{}, 1.5]]",
            x + 1.5,
            x + 3.0
        )
    });
    Form::of(map(&rows.join("\n")).with(&bumps.join(";")).text())
}

fn rate(form: &Form, seed: u64) -> Difficulty {
    let level = jumpnote::Level::parse("form.toml", &form.text()).unwrap();
    let findings = Search::default()
        .with_difficulty()
        .with_seed(seed)
        .run(&Simulation::new(&level, &level.profile().unwrap()));
    findings.difficulty().expect("it gets a figure").clone()
}

fn assert_stable(form: &Form) {
    let plain = rate(form, 0);
    let others = [
        ("mirrored", rate(&form.clone().mirrored(), 0)),
        (
            "raised and nudged",
            rate(&form.clone().raised().nudged(), 0),
        ),
        (
            "reordered, with another seed",
            rate(&form.clone().reordered(), 1),
        ),
    ];
    for (name, other) in others {
        assert_eq!(
            disagreements(&plain, &other),
            [""; 0],
            "{name}\n{}",
            form.text()
        );
    }
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn a_gap_leaves_as_many_ticks_as_a_jump_has_to_spare_and_a_wider_one_kills_more() {
    let mut narrower = None;
    for (width, window) in [(3, 30), (5, 17), (6, 10), (7, 4)] {
        let (rated, _) = gap(width).rated();
        let moment = rated.tightest().unwrap();
        assert_eq!(moment.window(), window, "{width}: {moment:?}");
        assert!(
            (9.0..15.5).contains(&moment.position()[0]),
            "{width}: {moment:?}"
        );
        if let Some(narrower) = narrower.replace(rated.clone()) {
            assert_no_easier(&narrower, &rated);
        }
    }
    let widest = narrower.unwrap();
    let [novice, regular, expert] =
        [Skill::Novice, Skill::Regular, Skill::Expert].map(|skill| widest.deaths(skill));
    assert!(
        novice > 0.5 && novice > regular && regular > expert && expert > 0.0,
        "{widest:?}"
    );
    let (easy, _) = gap(3).rated();
    let [slow, quick] = [&widest, &easy].map(|rated| rated.seconds(Skill::Novice).unwrap());
    assert!(slow > quick + 1.0, "{slow} {quick}");
    assert_eq!(widest.finished(Skill::Expert), 1.0);
}

#[test]
fn walking_and_climbing_steps_need_no_timing() {
    let stairs =
        "..............G.\n...........#####\n...........#####\n.P.....#########\n################";
    for scene in [map(".P.........G\n############"), map(stairs)] {
        let (difficulty, _) = scene.rated();
        assert!(difficulty.tightest().is_none(), "{difficulty:?}");
        assert_eq!(difficulty.deaths(Skill::Novice), 0.0);
    }
}

#[test]
fn a_landing_that_the_camera_has_not_shown_is_blind() {
    let drop = |depth: usize| {
        map(&format!(
            ".P\n####{}\n.......G\n^^^^^####^^^^^^",
            "\n.".repeat(depth)
        ))
    };
    let blind = |scene: Scene| scene.rated().0.blind_moments().collect::<Vec<_>>();
    let [[x, y]] = blind(drop(25))[..] else {
        panic!("{:?}", blind(drop(25)))
    };
    assert!(x < 5.0 && y > 27.0);
    assert!(blind(drop(4)).is_empty());
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn check_reports_the_players_and_writes_their_real_attempts() {
    let desk = Desk::with(&[("a.toml", include_str!("../search/gap-7.toml"))]);
    let line = "check a.toml --difficulty --json --route a.inputs --svg a.svg --attempts tries --min-window 5";
    let outcome = desk.run(line);
    assert_eq!(outcome.code, 1, "{}", outcome.err);
    let rated = &serde_json::from_str::<Value>(&outcome.out).unwrap()[0]["difficulty"];
    assert_eq!(rated["tightest"], 4);
    assert_eq!(rated["timing_error"]["novice"], 0.07);
    assert!(desk.read("a.svg").contains(">67 ms<") && desk.read("a.svg").contains(" deaths each<"));

    let places = rated["death_map"].as_array().unwrap();
    let in_all: f64 = places
        .iter()
        .map(|place| place["deaths"].as_f64().unwrap())
        .sum();
    assert!((in_all - rated["deaths"]["novice"].as_f64().unwrap()).abs() < 1e-3);
    assert!(places.iter().all(|place| place["cause"] == "fall"));

    let trace = desk.output("run a.toml --inputs a.inputs");
    let row = trace
        .lines()
        .nth(rated["moments"][0]["tick"].as_u64().unwrap() as usize + 1)
        .unwrap();
    assert!(row.ends_with(",jump"), "{row}");
    let worst = desk.output("run a.toml --inputs tries/a.novice-worst.inputs");
    assert!(worst.matches("die").count() >= 2 && worst.trim_end().ends_with("goal"));
}

#[test]
#[ignore = "plays many levels; run it with --release"]
fn the_windows_of_an_authors_own_run_do_not_depend_on_the_form_or_the_seed() {
    // The author waits a while, as no simulated player does, and goes on past the goal.
    let form = Form::of(gap(6).text());
    let desk = Desk::with(&[
        ("a.toml", &form.text()),
        ("b.toml", &form.clone().mirrored().raised().nudged().text()),
        ("a.inputs", "60\n86,R\n40,R,J\n900,R"),
        ("b.inputs", "60\n86,L\n40,L,J\n900,L"),
    ]);
    let report = |command: &str| {
        let output = desk.output(&format!("check {command} --json"));
        serde_json::from_str::<Value>(&output).unwrap()[0].take()
    };
    let own = report("a.toml --inputs a.inputs");
    let mirrored = report("b.toml --inputs b.inputs --seed 1");
    for report in [&own, &mirrored] {
        let moments = report["difficulty"]["moments"].as_array().unwrap();
        let [moment] = &moments[..] else {
            panic!("{report}")
        };
        assert_eq!([&moment["tick"], &moment["window"]], [147, 10]);
        assert!(report["route"]["ticks"].as_u64().unwrap() < 400);
    }
}

#[test]
fn an_own_run_has_to_finish_with_no_death_and_is_never_replaced() {
    let desk = Desk::with(&[
        ("a.toml", gap(6).text()),
        ("falls.inputs", "200,R"),
        ("stops.inputs", "20,R"),
    ]);
    for (flags, said) in [
        ("falls.inputs", "this run dies on tick"),
        ("stops.inputs", "this run has not finished by tick 20"),
        (
            "stops.inputs --route stops.inputs --force",
            "which is being read",
        ),
    ] {
        desk.assert_refuses(&format!("check a.toml --inputs {flags}"), said);
    }
    assert_eq!(desk.read("stops.inputs"), "20,R");
}

#[test]
fn a_budget_that_is_too_small_gives_no_figure() {
    let desk = Desk::with(&[("a.toml", include_str!("../search/gap-7.toml"))]);
    let outcome = desk.run("check a.toml --no-traps --budget 1 --min-window 5 --json");
    let report = &serde_json::from_str::<Value>(&outcome.out).unwrap()[0];
    assert_eq!(
        (outcome.code, &report["not_rated"]),
        (3, &"out_of_budget".into())
    );
    assert!(report["difficulty"].is_null() && report["ticks_searched"].as_u64() < Some(1_300_000));
    assert!(
        desk.output("check a.toml --no-traps --budget 1 --difficulty")
            .contains("not rated: the budget ran out")
    );
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn it_is_the_same_on_any_number_of_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        format!("{:?}", pool.install(|| gap(6).rated()))
    };
    assert_eq!(on(1), on(3));
}

#[test]
#[ignore = "plays many levels; run it with --release"]
fn the_form_of_a_level_does_not_change_its_rating() {
    (0..4).for_each(|seed| assert_stable(&generated(seed)));
    assert_stable(&Form::of(include_str!(
        "../../levels/proofs/2-2-by-exhaustion.toml"
    )));
}

#[test]
#[ignore = "plays many levels; run it with --release"]
fn less_coyote_time_or_fewer_checkpoints_never_rate_easier() {
    let coyote = |ticks: u32| {
        gap(6)
            .tuned(&format!("assist.coyote = {}", f64::from(ticks) / 60.0))
            .rated()
            .0
    };
    let ratings = [9, 6, 3, 0].map(coyote);
    for pair in ratings.windows(2) {
        assert_no_easier(&pair[0], &pair[1]);
        assert!(pair[0].tightest().unwrap().window() > pair[1].tightest().unwrap().window());
    }

    let thrice = |flag: &str| {
        let floor = "###########......".repeat(3);
        map(&format!(
            ".P{0}{flag}.{0}{flag}.{0}.....G\n{floor}########",
            ".".repeat(15)
        ))
        .rated()
        .0
    };
    let [with, without] = ["C", "."].map(thrice);
    assert!(with.deaths(Skill::Novice) > 0.2);
    assert_no_easier(&with, &without);
}

#[test]
#[ignore = "plays many levels; run it with --release"]
fn an_easy_way_round_a_hard_jump_makes_a_level_easy() {
    let bridge = gap(7)
        .block([2.0, 3.5], [24.0, 4.0])
        .block([0.0, 1.0], [1.0, 2.0]);
    let stone = gap(7).block([16.0, -1.0], [19.0, 0.5]);
    // It has to go the wrong way first, for longer than the whole of the short way takes.
    let far = map("...................................\n\
                   .....##########################....\n\
                   ...................................\n\
                   ##..................P............G.\n\
                   ########################.......####");
    for scene in [bridge, stone, far] {
        let (rated, _) = scene.rated();
        assert!(rated.deaths(Skill::Novice) < 0.15, "{rated:?}");
        assert!(
            rated.tightest().is_none_or(|moment| moment.window() >= 18),
            "{rated:?}"
        );
    }
}

#[test]
#[ignore = "plays many levels; run it with --release"]
fn a_miss_costs_a_death_only_where_it_kills() {
    let ledge = |pit: &str| {
        let bank = "##########.......####\n";
        map(&format!(
            ".P..................G\n{bank}{bank}##########=......####\n{bank}{pit}"
        ))
        .rated()
        .0
    };
    let [safe, deadly] = ["#####################", "##########^^^^^^^####"].map(ledge);
    assert!(safe.deaths(Skill::Novice) == 0.0 && deadly.deaths(Skill::Novice) > 0.1);
    assert!(safe.tightest().unwrap().window() < 10);
}

#[test]
#[ignore = "plays many levels; run it with --release"]
fn they_do_not_jump_back_to_pencil_ground_that_has_gone() {
    let (rated, _) = map(".P........................G.\n\
                          ####....%.....%......%..####\n\
                          ####^^^^^^^^^^^^^^^^^^^^####")
    .rated();
    let [novice, expert] = [Skill::Novice, Skill::Expert].map(|skill| rated.deaths(skill));
    assert!(expert < 0.25 && expert < novice / 2.0, "{rated:?}");
}

/// Down slides down a rope, and then, if it is still held, refuses the next one.
#[test]
#[ignore = "plays many levels; run it with --release"]
fn they_do_not_count_on_a_catch_that_their_own_keys_refuse() {
    let ropes = Form::of(include_str!("../search/three-ropes.toml"));
    let other_form = ropes.clone().mirrored().raised().nudged().reordered();
    for rated in [rate(&ropes, 0), rate(&other_form, 1)] {
        assert!(rated.deaths(Skill::Expert) < 0.2, "{rated:?}");
    }
}

#[test]
#[ignore = "plays many levels; run it with --release"]
fn they_ride_a_ferry_whatever_its_phase_and_wait_for_an_eraser() {
    for phase in [0.0, 0.5] {
        let ferry = format!(
            "[[platform]]; path = [[15.5, 1], [26.5, 1]]; speed = 4; wait = 1; phase = {phase}"
        );
        let (rated, _) = gap(14).with(&ferry).rated();
        assert!(
            rated.deaths(Skill::Regular) < 0.3 && rated.finished(Skill::Novice) > 0.95,
            "{rated:?}"
        );
    }
    // One who just runs is struck.
    let guarded = gap(0).with(
        "[[eraser]]; path = [[12, 9], [12, 1]]; size = [2, 6]; speed = 8; wait = 0.5; phase = 0.1",
    );
    assert_eq!(guarded.play("120,R").count(Event::Die), 1);
    assert!(guarded.rated().0.deaths(Skill::Regular) < 0.3);
}

#[test]
#[ignore = "plays many levels; run it with --release"]
fn medals_do_not_change_the_rating_and_their_runs_finish() {
    let desk = Desk::with(&[("a.toml", gap(6).text())]);
    let rating = |flags: &str| {
        let report = desk.output(&format!("check a.toml --difficulty --json {flags}"));
        serde_json::from_str::<Value>(&report).unwrap()[0]["difficulty"].take()
    };
    assert_eq!(rating("--medals --route a.inputs"), rating(""));
    let ticks = ["a.inputs", "a.gold.inputs", "a.steady.inputs"].map(|name| {
        let trace = desk.output(&format!("run a.toml --inputs {name}"));
        assert!(trace.trim_end().ends_with("goal") && !trace.contains("die"));
        Inputs::parse(name, &desk.read(name)).unwrap().ticks()
    });
    assert!(ticks.is_sorted(), "{ticks:?}");
}
