//! The route search.

use jumpnote::{Buttons, Findings, Level, Measurements, Profile, Search, Simulation, Verdict};
use rayon::prelude::*;

use crate::families::{Family, Puzzle};
use crate::scene::{Scene, map};
use crate::variants::Form;

fn search(scene: &Scene) -> Findings {
    let (level, profile) = scene.load();
    Search::default().run(&Simulation::new(&level, &profile))
}

/// Searches one of the levels in `tests/search`.
pub fn search_file(name: &str, search: Search) -> Findings {
    let level = Level::load(format!(
        "{}/tests/search/{name}.toml",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap();
    search.run(&Simulation::new(&level, &level.profile().unwrap()))
}

fn gap(width: f64) -> Scene {
    map(&format!(
        "P{}G\n{}",
        ".".repeat(28),
        "###.......................####"
    ))
    .block([0.0, 0.0], [26.0 - width, 1.0])
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn a_gap_just_inside_the_jumps_reach_has_a_route_and_one_just_outside_has_none() {
    for base in ["standard", "memo-sine", "feather"] {
        let widest = Measurements::of(&Profile::preset(base).unwrap())
            .unwrap()
            .widest_gap
            .unwrap();
        let verdict = |width| search(&gap(width).tuned(&format!("base = '{base}'"))).verdict();
        assert_eq!(
            [widest - 0.16, widest + 0.3].map(verdict),
            [Verdict::Found, Verdict::OutOfStates],
            "{base}"
        );
    }
}

#[test]
fn the_widest_gap_and_the_highest_ledge_count_an_air_jump() {
    let double_jump = |scene: Scene| scene.tuned("jump.air_jumps = 1");
    let measured = Measurements::of(&double_jump(gap(1.0)).load().1).unwrap();
    let (widest, highest) = (
        measured.widest_gap.unwrap(),
        measured.highest_ledge.unwrap(),
    );
    assert!(widest > 11.0 && highest > 6.7, "{widest} {highest}");
    let verdict = |scene| search(&double_jump(scene)).verdict();
    assert_eq!(verdict(gap(widest - 0.16)), Verdict::Found);
    let ledge = |height: f64| {
        map(&format!("......G{}P......\n#######", "\n".repeat(8)))
            .block([3.0, 1.0], [7.0, 1.0 + height])
            .block([3.0, 10.0], [7.0, 99.0])
    };
    assert_eq!(
        [highest - 0.1, highest + 0.2].map(|height| verdict(ledge(height))),
        [Verdict::Found, Verdict::OutOfStates]
    );
}

#[test]
fn the_same_goes_for_a_ledge() {
    let ledge = |height: f64| {
        map("......G\n\n\n\nP......\n#######")
            .block([3.0, 1.0], [7.0, 1.0 + height])
            .block([3.0, 6.0], [7.0, 99.0])
    };
    assert_eq!(
        [3.64, 3.67].map(|height| search(&ledge(height)).verdict()),
        [Verdict::Found, Verdict::OutOfStates]
    );
}

#[test]
fn it_goes_the_long_way_round_and_drops_through_floors() {
    let scene = map("\
.P....................
####################==
......................
==####################
.................G....
######################");
    assert_eq!(search(&scene).verdict(), Verdict::Found);
}

#[test]
fn it_waits_for_a_platform() {
    let ferry = "[[platform]]; path = [[24, 1], [5, 1]]; speed = 1.5; wait = 4";
    let route = search(&gap(23.0).with(ferry)).route().unwrap().ticks();
    assert!((1500..2200).contains(&route), "{route}");
}

#[test]
fn it_says_which_stars_and_checkpoints_it_reached() {
    let findings = search(&map(
        ".....o\n\n\n...........###\n.o.P...o..G#C#\n##############",
    ));
    assert_eq!(
        (findings.stars_reached(), findings.checkpoints_reached()),
        (&[true, true, true][..], &[false][..])
    );
    let findings = search(&map(".....o.\n\n\n\n\n.o.P..G\n#######"));
    assert_eq!(findings.stars_reached(), [true, false]);
}

#[test]
fn a_route_has_no_needless_taps() {
    let plain = search(&map("P..................G\n####################"));
    assert!(
        plain
            .route()
            .unwrap()
            .iter()
            .all(|held| held == Buttons::RIGHT)
    );
    let hurdles = search(&map(
        "P......^.........^^......G\n##########################",
    ));
    let jumps = hurdles.route().unwrap().to_string().matches('J').count();
    assert!(
        jumps == 2
            && hurdles
                .route()
                .unwrap()
                .iter()
                .all(|held| held.holds(Buttons::RIGHT))
    );
}

#[test]
fn the_budget_bounds_it_and_the_result_is_the_same_every_time() {
    let (level, profile) = gap(20.0).load();
    assert_eq!(
        Search::default()
            .with_budget(500)
            .run(&Simulation::new(&level, &profile))
            .verdict(),
        Verdict::OutOfBudget
    );
    assert_eq!(
        search(&gap(6.0)).route().unwrap(),
        search(&gap(6.0)).route().unwrap()
    );
}

#[test]
fn it_waits_for_a_far_ferry_and_backs_up_for_a_run() {
    for name in ["drop-to-ferry", "run-up"] {
        assert_eq!(
            search_file(name, Search::default()).verdict(),
            Verdict::Found,
            "{name}"
        );
    }
}

#[test]
fn it_misses_none_of_a_sample_of_levels_that_plain_play_wins() {
    Family::ALL.par_iter().for_each(|&family| {
        for seed in 3..6 {
            let (level, profile) = Puzzle::new(family, seed).load();
            let verdict = Search::default()
                .run(&Simulation::new(&level, &profile))
                .verdict();
            assert_eq!(verdict, Verdict::Found, "{family:?}, seed {seed}");
        }
    });
}

#[test]
fn it_waits_for_the_trip_on_which_a_pendulum_spares_the_ferry() {
    let ferry = gap(23.0)
        .with("[[platform]]; path = [[4.5, 1], [24.5, 1]]; speed = 4; width = 1")
        .block([0.0, 2.05], [30.0, 2.5])
        .with("[[pendulum]]; at = [14, 4]; radius = 0.9; upper_angle = 150; lower_angle = 175");
    let ticks = search(&ferry).route().unwrap().ticks();
    assert!(ticks > 600, "the first trip was not deadly: {ticks}");
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn the_way_is_blocked_where_it_stops_along_the_level() {
    let [x, y] = search_file("u-turn", Search::default()).blocked().unwrap();
    assert!((53.0..57.0).contains(&x) && y < 4.5, "{x}, {y}");
    let [x, _] = search_file("walled-off", Search::default())
        .blocked()
        .unwrap();
    assert!((48.0..50.0).contains(&x), "{x}");
    let [x, _] = search(&gap(15.0)).blocked().unwrap();
    assert!((10.0..11.5).contains(&x), "{x}");
    assert_eq!(search(&gap(3.0)).blocked(), None);
}

/// The third star takes a dive onto a pad as it dips, which throws a little higher than any other.
#[test]
#[ignore = "searches long levels; run it with --release"]
fn each_copy_of_a_level_has_all_its_stars_reached() {
    let once = Form::of(include_str!("../format-2/campaign/2-1-stored-energy.toml"));
    let level = Level::parse("thrice.toml", &once.repeated(3).text()).unwrap();
    let findings = Search::default().run(&Simulation::new(&level, &level.profile().unwrap()));
    assert_eq!(findings.stars_reached(), [true; 9]);
}

/// Whether `copies` of a level, end to end, are checked in full within a budget of `ticks`.
fn are_checked_within(level: &str, copies: usize, ticks: u64) -> bool {
    let joined = Form::of(level).with_way_onward().repeated(copies);
    let level = Level::parse("joined.toml", &joined.text()).unwrap();
    let search = jumpnote::internals::plain_check().with_budget(ticks);
    let findings = search.run(&Simulation::new(&level, &level.profile().unwrap()));
    let has_every_star = !findings.stars_reached().contains(&false);
    findings.route().is_some() && has_every_star && findings.trap_report().unwrap().is_complete()
}

#[test]
#[ignore = "searches long levels; run it with --release"]
fn a_winding_level_is_not_searched_again_at_each_turn() {
    let level = include_str!("../../levels/2-2-spring-tide.toml");
    assert!(are_checked_within(level, 4, 10_000_000));
}

#[test]
#[ignore = "searches long levels; run it with --release"]
fn a_long_chase_past_pendulums_costs_in_step_with_its_length() {
    let level = include_str!("../../levels/5-4-quod-erat.toml");
    assert!(are_checked_within(level, 2, 25_000_000));
}

#[test]
fn it_searches_from_anywhere() {
    let (level, profile) = gap(15.0).load();
    let rules = Simulation::new(&level, &profile);
    let mut state = rules.start_at([26.5, 3.0]).unwrap();
    let findings = Search::default().run_from(&rules, &state);
    findings
        .route()
        .unwrap()
        .iter()
        .for_each(|held| _ = rules.step(&mut state, held));
    assert!(state.is_finished());
}

#[test]
fn the_fastest_route_dives_where_the_first_does_not() {
    let (level, profile) = map(&format!("P..\n#..{}\nG..\n###", "\n.".repeat(24))).load();
    let rules = Simulation::new(&level, &profile);
    let ticks = |search: Search| search.run(&rules).route().unwrap().ticks();
    let (first, fastest) = (
        ticks(Search::default()),
        ticks(Search::default().with_fastest()),
    );
    assert!(fastest + 15 < first, "{fastest}, {first}");
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn the_answers_are_the_same_on_any_number_of_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        let search = Search::default()
            .with_traps()
            .with_fastest()
            .with_budget(1_500_000);
        pool.install(|| {
            ["drop-to-ferry", "pit"].map(|name| format!("{:?}", search_file(name, search)))
        })
    };
    assert!(on(1) == on(3));
}
