//! What hills give and take, and how speed lasts.

use jumpnote::{Event, Verdict};

use crate::scene::{Scene, assert_close, floor, map};

const INERTIA: &str = "base = 'inertia'";

/// It drops at 45° from (4, 17) to (20, 1).
pub fn hill() -> Scene {
    floor(200)
        .polygon(&[
            [0.0, 0.0],
            [20.0, 0.0],
            [20.0, 1.0],
            [4.0, 17.0],
            [0.0, 17.0],
        ])
        .tuned(INERTIA)
}

#[test]
fn on_level_ground_it_changes_nothing() {
    let play = |profile| {
        floor(99)
            .at(9.0, 1.0)
            .tuned(profile)
            .play("40,R 25,R,J 30,R 9,L 4,L,J 50")
            .0
    };
    assert_eq!(play(INERTIA), play(""));
}

#[test]
fn a_hill_gives_speed_that_fades_gently_on_the_ground_and_in_the_air() {
    let run = hill().at(2.0, 17.0).play("100,R 40,R,J 600,R");
    let foot = (0..).find(|tick| run[*tick].x > 20.5).unwrap();
    assert!(run[foot].vx > 1.5 * 9.0, "{}", run[foot].vx);
    run.always(1, |row| row.vx <= run[foot - 4].vx + 1.0);
    assert!(
        (foot..300).all(|tick| (0.0..0.12).contains(&(run[tick].vx - run[tick + 1].vx + 1e-9)))
    );
    assert!(!run[120].grounded && run[120].vx > 14.0);
    assert_close(run.end().vx, 9.0);
}

#[test]
fn on_a_hill_it_comes_to_rest_and_does_not_creep() {
    let let_go = hill().at(2.0, 17.0).play("30,R 30").end();
    assert!(let_go.vx == 0.0 && let_go.y > 5.0);
    let still = hill().at(12.0, 9.3).play("200");
    assert_eq!(still[30].x, still.end().x);
}

#[test]
fn the_steepest_hill_can_be_walked_up_under_any_pull() {
    for pull in [1.0, 24.0, 1e5] {
        let steep = floor(99).polygon(&[[5.0, 1.0], [15.0, 12.9], [99.0, 12.9], [99.0, 1.0]]);
        let climb = steep
            .tuned(&format!("run.slope_pull = {pull}"))
            .at(4.0, 1.0)
            .play("150,R");
        assert!(climb.end().y > 12.8 && climb[40].vx < 9.0, "{pull}");
    }
}

#[test]
fn a_dive_onto_a_downhill_turns_fall_into_run() {
    let speed_after = |inputs| {
        let trace = hill().at(4.0, 22.0).play(inputs);
        trace[trace.ticks_of(Event::Land)[0] + 1].vx
    };
    assert!(speed_after("90,R,D") > 17.0 && speed_after("90,R,D") > speed_after("90,R") + 3.0);
    assert_eq!(speed_after("90,D"), 0.0);
}

#[test]
fn a_jump_off_an_uphill_goes_higher_even_a_moment_late() {
    let ramp = || {
        hill()
            .polygon(&[[26.0, 1.0], [29.0, 4.0], [29.0, 1.0]])
            .at(2.0, 17.0)
    };
    let rolled = ramp().play("200,R");
    let lip = (0..).find(|tick| rolled[*tick].x > 29.0).unwrap();
    assert!(rolled.0[lip..].iter().any(|row| row.y > 5.0));
    for late in [-2, 0, 4] {
        let leap = ramp().play(&format!("{},R 90,R,J", lip as i32 + late));
        assert!(
            leap.0[lip..].iter().any(|row| row.y > 4.0 + 3.35 + 2.0),
            "{late}"
        );
    }
}

#[test]
fn a_platforms_speed_survives_the_landing() {
    let ride = |profile| {
        let ferry =
            floor(200).with("[[platform]]; path = [[10, 3], [150, 3]]; speed = 8; width = 2");
        ferry
            .tuned(profile)
            .at(10.0, 3.0)
            .play("5 4,R 25,R,J 40,R")
            .end()
            .vx
    };
    assert!(ride(INERTIA) > 15.0 && ride("") < 9.01, "{}", ride(INERTIA));
}

#[test]
fn no_hill_gives_speed_without_limit() {
    let endless = floor(400)
        .polygon(&[[2.0, 0.0], [399.0, 0.0], [2.0, 397.0]])
        .at(4.0, 396.0);
    let dives = endless.tuned("run.slope_pull = 500; run.fade = 0; jump.max_fall_speed = inf");
    dives
        .play(&"30,R,J 40,R,D ".repeat(12))
        .always(0, |row| row.vx <= 27.001);
}

#[test]
fn the_search_takes_a_run_down_a_hill_to_a_gap_that_needs_it() {
    let rows = format!(
        "P{}{}\n{}G",
        ".".repeat(49),
        "\n.".repeat(15),
        ".".repeat(47)
    );
    let gap = map(&format!(
        "{rows}\n{}{}{}",
        "#".repeat(24),
        ".".repeat(11),
        "#".repeat(15)
    ))
    .polygon(&[
        [0.0, 0.0],
        [20.0, 0.0],
        [20.0, 1.0],
        [4.0, 17.0],
        [0.0, 17.0],
    ]);
    let verdicts = [INERTIA, ""].map(|profile| gap.clone().tuned(profile).verdict());
    assert_eq!(verdicts, [Verdict::Found, Verdict::OutOfStates]);
}
