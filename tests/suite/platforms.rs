//! One-way floors and moving platforms.

use jumpnote::Event;

use crate::scene::{assert_close, close, floor, map, void};

#[test]
fn the_end_of_a_one_way_floor_never_stops_it() {
    for height in (0..40).map(|step| 1.05 + f64::from(step) * 0.1) {
        let scene = floor(30)
            .with(&format!(
                "[[platform]]; path = [[8, {height}]]; width = 4; one_way = true"
            ))
            .at(2.0, 1.0);
        for inputs in ["90,R", "10,R 80,R,J", "22,R 68,R,J"] {
            scene.play(inputs).always(9, |row| close(row.vx, 9.0));
        }
        scene.play("90,R").always(0, |row| close(row.y, 1.0));
    }
}

#[test]
fn it_jumps_up_through_a_one_way_floor_and_drops_back_with_down_and_jump() {
    let trace = map("===\n\n.P.\n###").play("50,J 5,D 40,D,J 5 1,D,J");
    assert_close(trace[55].y, 4.0);
    assert_close(trace[95].y, 1.0);
    assert_eq!(
        (trace.ticks_of(Event::Jump), trace.count(Event::Bump)),
        (vec![1, 101], 0)
    );
}

#[test]
fn a_one_way_floor_does_not_catch_a_jump_that_falls_short_of_it() {
    let trace = floor(9)
        .with("[[platform]]; path = [[4, 4.4]]; one_way = true")
        .at(4.0, 1.0)
        .play("60,J");
    assert_close(trace.end().y, 1.0);
}

#[test]
fn it_runs_off_a_slope_onto_a_one_way_floor_at_any_speed() {
    for (speed, start) in [2, 9, 21, 40, 200]
        .into_iter()
        .flat_map(|speed| (0..20).map(move |step| (speed, 1.0 + f64::from(step) * 0.03)))
    {
        let scene = map("P..../=========\n..../#\n###############").at(start, 1.0);
        let trace = scene
            .tuned(&format!("[run]; speed = {speed}; acceleration = inf"))
            .play("300,R");
        trace.always(0, |row| row.grounded);
        assert_close(trace.end().y, 3.0);
    }
}

#[test]
fn a_lift_at_12_tiles_a_second_keeps_a_constant_gap() {
    for one_way in [false, true] {
        let lift =
            format!("[[platform]]; path = [[5, 3], [5, 15]]; speed = 12; one_way = {one_way}");
        let trace = void(10).with(&lift).at(5.0, 3.0).play("600");
        for (tick, row) in trace.0.iter().enumerate() {
            let expected = 15.0 - (12.0 - (tick % 120) as f64 * 0.2).abs();
            assert!(
                row.grounded && (row.y - expected).abs() < 1e-9 && row.events.is_empty(),
                "{tick}: {row:?}"
            );
        }
    }
}

#[test]
fn a_platform_at_15_tiles_a_second_carries_it_with_no_drift() {
    for x in [5.4, 6.7] {
        let trace = void(40)
            .with("[[platform]]; path = [[5, 3], [20, 3]]; speed = 15")
            .at(x, 3.0)
            .play("1200");
        trace.always(0, |row| row.grounded);
        assert!((trace.end().x - x).abs() < 1e-9 && close(trace[60].x, x + 15.0));
    }
}

#[test]
fn a_path_has_waits_a_phase_and_a_loop() {
    let ride = |keys: &str, at: [f64; 2]| {
        let platform = format!("[[platform]]; path = [[5, 3], [9, 3], [9, 6]]; speed = 6; {keys}");
        let trace = void(20).with(&platform).at(at[0], at[1]).play("300");
        move |tick: usize| [trace[tick].x, trace[tick].y].map(|value| (value * 1e6).round() / 1e6)
    };
    assert_eq!(
        [40, 70, 100, 140].map(ride("", [5.0, 3.0])),
        [[9.0, 3.0], [9.0, 6.0], [9.0, 3.0], [5.0, 3.0]]
    );
    assert_eq!(
        [70, 95, 120].map(ride("loop = true", [5.0, 3.0])),
        [[9.0, 6.0], [7.0, 4.5], [5.0, 3.0]]
    );
    assert_eq!(
        [30, 70, 100, 130].map(ride("wait = 0.5", [5.0, 3.0])),
        [[5.0, 3.0], [9.0, 3.0], [9.0, 3.0], [9.0, 6.0]]
    );
    assert_eq!(
        [0, 30].map(ride("phase = 0.5", [9.0, 6.0])),
        [[9.0, 6.0], [9.0, 3.0]]
    );
}

#[test]
fn a_platform_flush_with_the_floor_cannot_be_felt() {
    let scene = map("..............\nP.............\n####....######")
        .with("[[platform]]; path = [[6, 1]]; width = 4");
    scene.play("70,R").always(6, |row| {
        row.grounded && close(row.vx, 9.0) && close(row.y, 1.0)
    });
}

#[test]
fn a_platforms_side_pushes_a_falling_body_along() {
    let scene = void(30)
        .with("[[platform]]; path = [[3, 20], [25, 20]]; speed = 10")
        .at(5.0, 19.5)
        .tuned("base = 'memo-impulse'");
    let trace = scene.play("20");
    assert_close(trace[20].x, 4.5 + 20.0 / 6.0 + 0.35);
    trace.always(1, |row| !row.grounded && row.vy < 0.0);
}

#[test]
fn a_platform_that_presses_it_against_something_kills() {
    for speed in [0.5, 4.0, 30.0, 240.0] {
        let down = format!("[[platform]]; path = [[5, 3], [5, -2]]; speed = {speed}");
        for ground in ["#########", "========="] {
            let trace = map(&format!("P\n\n\n\n{ground}"))
                .with(&down)
                .at(5.0, 1.0)
                .play("120");
            let death = trace.ticks_of(Event::Die)[0];
            assert!(
                close(trace[death].y, 1.0) && 2.5 - speed * death as f64 / 60.0 < 1.901,
                "{speed}"
            );
        }
        let sideways = format!("[[platform]]; path = [[5, 1.7], [12, 1.7]]; speed = {speed}");
        let trace = floor(20)
            .block([8.0, 1.0], [8.1, 4.0])
            .with(&sideways)
            .at(7.0, 1.0)
            .play("120");
        assert!((7.54..7.651).contains(&trace[trace.ticks_of(Event::Die)[0]].x));
    }
}

#[test]
fn a_platform_kills_only_when_there_is_no_room() {
    let press = |bottom: f64, x: f64| {
        floor(12)
            .with(&format!(
                "[[platform]]; path = [[5, 4], [5, {}]]",
                bottom + 0.5
            ))
            .at(x, 1.0)
            .play("200")
    };
    assert_eq!(press(1.91, 5.0).count(Event::Die), 0);
    // Its corner comes down beside the head, and squeezes the body out.
    let squeezed = press(1.0, 6.6);
    assert!(squeezed.count(Event::Die) == 0 && close(squeezed.end().x, 6.85));
    let on_slope = floor(30)
        .polygon(&[[2.0, 1.0], [20.0, 1.0], [2.0, 6.0]])
        .with("[[platform]]; path = [[8, 8], [8, 4.5]]");
    assert_eq!(on_slope.at(8.0, 4.4).play("200").count(Event::Die), 0);
}

#[test]
fn a_one_way_lift_leaves_it_behind_at_a_ceiling() {
    let lift = "[[platform]]; path = [[5, 2], [5, 12]]; speed = 4; one_way = true";
    let trace = floor(10)
        .block([0.0, 6.0], [10.0, 7.0])
        .with(lift)
        .at(5.0, 2.0)
        .play("120");
    assert!(trace.count(Event::Die) == 0 && close(trace.end().y, 1.0));
}

#[test]
fn a_rising_floor_picks_it_up_at_any_speed() {
    for (speed, one_way) in [
        (1, true),
        (40, true),
        (240, true),
        (1, false),
        (40, false),
        (240, false),
    ] {
        let lift = format!(
            "[[platform]]; path = [[5, 2], [5, 38]]; speed = {speed}; one_way = {one_way}; wait = 0"
        );
        let trace = void(10).with(&lift).at(5.0, 6.0).play("200");
        assert_eq!(trace.count(Event::Land), 1, "{speed} {one_way}");
        trace.always(40, |row| row.grounded);
    }
}

#[test]
fn a_one_way_floor_that_sinks_past_it_does_not_catch_it() {
    let trace = floor(10)
        .with("[[platform]]; path = [[5, 2], [5, -9]]; one_way = true")
        .at(5.0, 1.0)
        .play("100");
    trace.always(0, |row| row.grounded && close(row.y, 1.0));
}

#[test]
fn it_drops_through_a_lift_on_its_way_down() {
    let lift = "[[platform]]; path = [[5, 35], [5, 4]]; speed = 12; one_way = true";
    let trace = floor(10).with(lift).at(5.0, 35.0).play("5 150,D,J");
    assert!(trace.count(Event::Land) == 1 && close(trace.end().y, 1.0));
}

#[test]
fn a_jump_takes_the_platforms_speed_with_it() {
    let ferry = |profile| {
        void(60)
            .with("[[platform]]; path = [[5, 3], [55, 3]]; speed = 6")
            .at(5.0, 3.0)
            .tuned(profile)
            .play("10 50,J")
    };
    assert_close(ferry("").end().x, 11.0);
    assert_close(ferry("assist.platform_carry = 0").end().x, 6.1);
    let lift = |profile| {
        void(9)
            .with("[[platform]]; path = [[5, 3], [5, 5]]; speed = 12")
            .at(5.0, 3.0)
            .tuned(profile)
            .play("4 60,J")
    };
    assert_close(lift("assist.platform_carry = 0").highest(), 4.0 + 3.35);
    assert!((lift("").highest() - (4.0 + 3.35 + 12.0 * 12.0 / 140.0)).abs() < 0.01);
}

#[test]
fn a_roof_holds_a_rider_back_and_does_not_press_it_through_the_deck() {
    let sloping = map(".........####\n......P..\\###\n.\n.\n.");
    let square = (80..90)
        .map(|headroom| void(20).block([9.0, 2.5 + f64::from(headroom) / 100.0], [13.0, 5.0]));
    for roof in square.chain([sloping]) {
        for end in [2.5, 2.9] {
            let ride = |one_way: bool| {
                let ferry = format!(
                    "[[platform]]; path = [[6.5, 2.5], [11, {end}]]; width = 12; speed = 3; one_way = {one_way}"
                );
                roof.clone().with(&ferry).at(6.5, 2.5).play("200")
            };
            let [solid, one_way] = [false, true].map(ride);
            one_way.always(0, |row| row.grounded && row.y > 2.499);
            assert_close(one_way.end().x, solid.end().x);
        }
    }
}

#[test]
fn a_one_way_lift_that_turns_at_the_floor_picks_it_up() {
    for speed in [2.3, 7.1, 31.0] {
        let lift =
            format!("[[platform]]; path = [[5, 6], [5, 1]]; speed = {speed}; one_way = true");
        assert!(
            floor(10).with(&lift).at(5.0, 1.0).play("300").highest() > 5.5,
            "{speed}"
        );
    }
}

#[test]
fn a_fall_onto_a_rising_one_way_lift_touches_nothing_under_it() {
    let lift = "[[platform]]; path = [[5, 2], [5, 30]]; speed = 1; one_way = true";
    for height in (0..20).map(|step| 8.0 + f64::from(step) * 0.02) {
        let landing = void(10).with(lift).at(5.0, height).play("40,D");
        let deck = landing[landing.ticks_of(Event::Land)[0]].y;
        let blade = format!("[[hazard]]; points = [[4, 0], [6, 0], [5, {}]]", deck + 0.1);
        let over_a_blade = void(10)
            .with(lift)
            .with(&blade)
            .at(5.0, height)
            .play("40,D");
        assert_eq!(over_a_blade.count(Event::Die), 0, "{height}");
    }
}
