//! The route search.

use jumpnote::{Buttons, Findings, Measurements, Profile, Search, Simulation, Verdict};

use crate::scene::{Scene, map};

fn search(scene: &Scene) -> Findings {
    let (level, profile) = scene.load();
    Search::default().run(&Simulation::new(&level, &profile))
}

fn gap(width: f64) -> Scene {
    map(&format!("P{}G\n{}", ".".repeat(28), "###.......................####"))
        .block([0.0, 0.0], [26.0 - width, 1.0])
}

#[test]
fn a_gap_just_inside_the_jumps_reach_has_a_route_and_one_just_outside_has_none() {
    for base in ["standard", "memo-sine", "feather"] {
        let widest = Measurements::of(&Profile::preset(base).unwrap()).unwrap().widest_gap.unwrap();
        let verdict = |width| search(&gap(width).tuned(&format!("base = '{base}'"))).verdict();
        assert_eq!(
            [widest - 0.16, widest + 0.3].map(verdict),
            [Verdict::Found, Verdict::OutOfStates],
            "{base}"
        );
    }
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
    let findings = search(&map(".....o\n\n\n...........###\n.o.P...G..o#C#\n##############"));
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
    assert!(plain.route().unwrap().iter().all(|held| held == Buttons::RIGHT));
    let hurdles = search(&map("P......^.........^^......G\n##########################"));
    let jumps = hurdles.route().unwrap().to_string().matches('J').count();
    assert!(jumps == 2 && hurdles.route().unwrap().iter().all(|held| held.holds(Buttons::RIGHT)));
}

#[test]
fn the_budget_bounds_it_and_the_result_is_the_same_every_time() {
    let (level, profile) = gap(20.0).load();
    assert_eq!(
        Search::default().with_budget(500).run(&Simulation::new(&level, &profile)).verdict(),
        Verdict::OutOfBudget
    );
    assert_eq!(search(&gap(6.0)).route().unwrap(), search(&gap(6.0)).route().unwrap());
}
