//! What a late, early, doubled or still-held key does to each move.

use jumpnote::Event;

use crate::momentum;
use crate::scene::{Scene, Trace, assert_close, floor, map};

const INERTIA: &str = "base = 'inertia'";

/// A run from (2, 17) reaches its foot, at (20, 1), on tick 88.
fn hill() -> Scene {
    momentum::hill().at(2.0, 17.0)
}

#[test]
fn speed_above_a_run_coasts_through_a_lifted_key() {
    let speed_after = |inputs| hill().play(inputs).end().vx;
    assert!(speed_after("94,R") > 17.0);
    assert!(speed_after("90,R 4") > 0.95 * speed_after("94,R"));
    assert!(speed_after("90,R 5,R,J 4,J") > 0.95 * speed_after("90,R 9,R,J"));
    // Both keys at once, as a finger rolls from one to the other, are the same as none.
    assert_eq!(speed_after("90,R 4,L,R"), speed_after("90,R 4"));
}

#[test]
fn a_coast_ends_and_a_turn_or_a_plain_run_stops_at_once() {
    assert_eq!(hill().play("90,R 60").end().vx, 0.0);
    assert!(hill().play("90,R 7,L").end().vx < 0.0);
    assert_eq!(hill().at(30.0, 1.0).play("30,R 5").end().vx, 0.0);
    let old_feel = hill().tuned("base = 'inertia'; run.coast_braking = inf");
    assert!(old_feel.play("90,R 4").end().vx < 11.0);
}

#[test]
fn letting_go_is_never_faster_than_holding_on() {
    let ramp = hill().polygon(&[[23.0, 1.0], [33.0, 11.0], [33.0, 1.0]]);
    for held in (60..130).step_by(5) {
        let [lifted, kept] = ["", ",R"].map(|key| ramp.play(&format!("{held},R 4{key}")).end().vx);
        assert!(lifted <= kept + 1e-9, "{held}: {lifted} for {kept}");
    }
}

#[test]
fn a_coasting_dive_still_gains_from_a_downhill() {
    let second_hill = floor(200)
        .polygon(&[
            [0.0, 0.0],
            [20.0, 0.0],
            [20.0, 21.0],
            [4.0, 37.0],
            [0.0, 37.0],
        ])
        .polygon(&[[20.0, 0.0], [36.0, 0.0], [20.0, 16.0]])
        .tuned(INERTIA);
    let dive = second_hill.at(2.0, 37.0).play("90,R 40,D");
    let landing = dive.ticks_of(Event::Land)[0];
    assert!(dive[landing + 1].vx > dive[landing - 1].vx + 3.0);
}

fn spring() -> Scene {
    floor(12).with("[[spring]]; at = [6, 1]").tuned(INERTIA)
}

/// How high the first throw goes.
fn throw_height(trace: &Trace) -> f64 {
    let thrown = &trace.0[trace.ticks_of(Event::Spring)[0]..];
    let rising = thrown.iter().take_while(|row| row.vy > 0.0);
    rising.last().unwrap().y
}

#[test]
fn a_slide_down_a_wall_strikes_a_spring_as_a_fall_does() {
    for height in [3.5, 5.0, 12.0] {
        let beside_a_wall = spring().block([7.0, 1.0], [12.0, 30.0]).at(6.6, height);
        let [slid, fell] = ["200,R", "200"].map(|inputs| throw_height(&beside_a_wall.play(inputs)));
        assert!((slid - fell).abs() < 0.2, "{height}: {slid} for {fell}");
    }
}

#[test]
fn a_held_jump_adds_to_a_throw_as_a_timed_press_does() {
    let [held, timed] = ["90,J", "22 68,J"].map(|inputs| spring().at(6.0, 8.0).play(inputs));
    assert_close(throw_height(&held), throw_height(&timed));
    assert!(throw_height(&held) > throw_height(&spring().at(6.0, 8.0).play("90")) + 3.0);
    assert_eq!(held.count(Event::Jump), held.count(Event::Spring));
}

#[test]
fn a_pad_is_never_dropped_through() {
    let at_rest = spring().at(6.0, 2.5).play("5,D 20,D,J");
    assert!(at_rest.count(Event::Jump) == 1 && at_rest.end().y > 5.0);
    let flush_with_a_floor = spring().with("[[one_way]]; points = [[4, 2.51], [9, 2.51]]");
    flush_with_a_floor
        .at(6.0, 2.51)
        .play("5,D 20,D,J")
        .always(0, |row| row.y >= 2.5);
}

/// A rope from (15, 14) down to a height of 3.
fn rope() -> Scene {
    floor(40)
        .with("[[rope]]; at = [15, 14]; length = 11")
        .tuned(INERTIA)
}

#[test]
fn only_a_press_that_is_made_on_the_rope_lets_go() {
    let flight = rope().at(12.0, 10.0);
    let caught = flight.play("40,R").ticks_of(Event::Rope)[0];
    for early in 1..=6 {
        let trace = flight.play(&format!("{},R 20,R,J", caught - early));
        assert_eq!(
            [Event::Rope, Event::Jump].map(|event| trace.count(event)),
            [1, 0]
        );
    }
    assert_eq!(
        flight
            .play(&format!("{caught},R 5,R,J"))
            .ticks_of(Event::Jump),
        [caught + 1]
    );
}

#[test]
fn a_rise_slides_on_up_a_rope() {
    let trace = rope().at(15.0, 1.0).play("60,J");
    let caught = trace.ticks_of(Event::Rope)[0];
    assert!(trace[caught].vy > 10.0 && (trace[caught + 1].vy - trace[caught].vy).abs() < 1.5);
    let slid = trace.end().y - trace[caught].y;
    assert!(
        (slid - trace[caught].vy.powi(2) / 140.0).abs() < 0.15,
        "{slid}"
    );
}

#[test]
fn a_dive_catches_a_rope_and_does_not_climb_down_it() {
    let straight_at_it = rope().at(15.0, 18.0).play("200,D");
    let by_a_spring = floor(40).with("[[spring]]; at = [6, 1]; [[rope]]; at = [6, 14]; length = 9");
    for trace in [straight_at_it, by_a_spring.at(6.0, 4.4).play("200,D")] {
        let caught = trace.ticks_of(Event::Rope)[0];
        trace.always(caught + 30, |row| {
            (row.y - trace.end().y).abs() < 0.01 && !row.grounded
        });
    }
}

#[test]
fn any_other_down_passes_a_rope_by_or_climbs_down_it() {
    for inputs in ["5,D 50,D,J", "2,J 15,D,J"] {
        assert_eq!(
            rope().at(15.0, 1.0).play(inputs).count(Event::Rope),
            0,
            "{inputs}"
        );
    }
    assert_close(rope().at(15.0, 18.0).play("60,D 1 200,D").end().y, 1.0);
}

#[test]
fn slipping_off_a_ropes_end_has_coyote_time() {
    let slip = rope().at(15.0, 3.0).play("5 30,D");
    let off = (7..).find(|&tick| slip[tick].vy < -4.5).unwrap();
    let late = rope().at(15.0, 3.0).play(&format!("5 {},D 5,J", off - 3));
    assert_eq!(late.count(Event::Jump), 1);
}

#[test]
fn a_dive_onto_a_thin_floor_does_not_drop_through_it_until_it_has_stood_there() {
    let shelf = map("P\n.\n===\n.\n.\n###").at(1.5, 12.0);
    let landing = shelf.play("60,D").ticks_of(Event::Land)[0];
    let jumps = |wait: usize| shelf.play(&format!("{wait},D 10,D,J")).count(Event::Jump);
    assert_eq!(
        [landing - 3, landing + 8, landing + 20].map(jumps),
        [1, 1, 0]
    );

    let ladder = map("P\n===\n.\n===\n.\n###").play("5,D 5,D,J 15,D 5,D,J 30,D");
    assert_close(ladder.end().y, 1.0);
}

/// A step of that height at x = 10, reached at a run.
fn step(height: f64) -> Scene {
    floor(30)
        .block([10.0, 1.0], [30.0, 1.0 + height])
        .tuned(INERTIA)
        .at(7.0, 1.0)
}

#[test]
fn a_wall_that_the_jump_is_about_to_clear_is_not_kicked_off() {
    for (height, held) in [(1.0, 1), (1.0, 3), (2.0, 3), (2.0, 7), (3.0, 1), (3.0, 9)] {
        for gap in 1..10 {
            let trace = step(height).play(&format!("40,R {held},R,J {gap},R 20,R,J 30,R"));
            assert!(
                trace.count(Event::WallJump) == 0 && trace.end().x > 12.0,
                "{height} {held} {gap}"
            );
        }
    }
}

#[test]
fn it_is_kicked_off_if_it_is_too_high_or_deadly_or_the_player_steers_away() {
    let kicks = |scene: Scene, inputs| scene.play(inputs).count(Event::WallJump);
    assert_eq!(kicks(step(4.0), "40,R 3,R,J 2,R 5,R,J"), 1);
    assert_eq!(kicks(step(1.0), "40,R 1,R,J 1,R 5,L,J"), 1);
    let spiked = step(1.0).with("[[hazard]]; points = [[10.1, 2], [11, 2], [10.5, 2.6]]");
    assert_eq!(kicks(spiked, "40,R 1,R,J 1,R 5,R,J"), 1);
}

#[test]
fn a_second_press_reaches_no_higher_than_one_long_one() {
    for held in 1..6 {
        let trace = step(3.0).play(&format!("40,R {held},R,J 4,R 40,R,J"));
        assert!(
            (trace.highest() - 4.35).abs() < 0.01,
            "{held}: {}",
            trace.highest()
        );
    }
}

#[test]
fn no_jump_sails_over_the_goal_but_a_roof_covers_it() {
    let open = map("P...........G.......\n####################");
    for run_up in 30..80 {
        assert_eq!(
            open.play(&format!("{run_up},R 60,R,J")).count(Event::Goal),
            1,
            "{run_up}"
        );
    }
    let roofed = map("P.......\n########\n....G...\n########");
    assert_eq!(roofed.play("60,R").count(Event::Goal), 0);
}

#[test]
fn a_headwind_costs_a_leap_from_a_rope_what_it_costs_any_jump() {
    let calm = floor(30).with("[[rope]]; at = [10, 5]; length = 3");
    let windy = calm
        .clone()
        .with("[[field]]; from = [0, 0]; to = [30, 9]; push = [-20, 0]");
    let cost = |[x, y]: [f64; 2], inputs| {
        let [calm, windy] = [&calm, &windy].map(|scene| scene.clone().at(x, y).play(inputs));
        calm.end().x - windy.end().x
    };
    let leap = cost([10.0, 3.0], "1 30,R,J");
    let jump = cost([20.0, 1.0], "30,R,J");
    assert!(
        jump > 2.5 && (leap - jump).abs() < 0.25,
        "{leap} for {jump}"
    );
}

#[test]
fn a_late_jump_from_a_platform_keeps_its_speed_where_that_helps() {
    let ferry = floor(90)
        .with("[[platform]]; path = [[20, 9], [80, 9]]; speed = 6")
        .at(20.0, 9.0);
    let speed = |key: &str, late: usize| {
        let walk = ferry.play(&format!("30,{key}"));
        let off = (1..).find(|&tick| !walk[tick].grounded).unwrap();
        ferry
            .play(&format!("{},{key} 5,{key},J", off + late))
            .end()
            .vx
    };
    assert_close(speed("R", 3), 15.0);
    assert_close(speed("L", 3), -9.0);
}
