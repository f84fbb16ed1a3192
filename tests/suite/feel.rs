//! The assists, each on and off; and hazards, stars and checkpoints.

use jumpnote::{Buttons, Event, Profile, Simulation};

use crate::scene::{Scene, assert_close, close, floor, map, void};

#[test]
fn coyote_time_allows_six_ticks_and_one_jump() {
    let jumps = |late: u32, profile: &str| {
        let scene = floor(30)
            .block([0.0, 1.0], [3.0, 20.0])
            .at(3.24, 20.0)
            .tuned(profile);
        scene
            .play(&format!("{late},R 2,R,J 1,R 5,R,J"))
            .count(Event::Jump)
    };
    assert_eq!([1, 6, 7].map(|late| jumps(late, "")), [1, 1, 0]);
    assert_eq!(jumps(1, "assist.coyote = 0"), 0);
}

#[test]
fn the_buffer_keeps_a_press_for_six_ticks() {
    // The fall lands on tick 13.
    let jumps = |wait: u32, profile: &str| {
        floor(9)
            .at(4.0, 3.0)
            .tuned(profile)
            .play(&format!("{wait} 1,J 90"))
            .ticks_of(Event::Jump)
    };
    assert_eq!(
        [6, 7, 12].map(|wait| jumps(wait, "")),
        [vec![], vec![14], vec![14]]
    );
    assert_eq!(
        [12, 13].map(|wait| jumps(wait, "assist.buffer = 0")),
        [vec![], vec![14]]
    );
}

#[test]
fn one_press_gives_one_jump_even_under_a_roof() {
    let trace = floor(9)
        .block([0.0, 1.905], [9.0, 3.0])
        .at(4.0, 1.0)
        .play("100,J");
    assert_eq!(
        trace[1].events.iter().collect::<Vec<_>>(),
        [Event::Jump, Event::Bump]
    );
    assert_eq!(trace.count(Event::Jump), 1);
}

#[test]
fn every_curve_jumps_higher_the_longer_it_is_held() {
    for base in ["standard", "feather", "celeste-like"] {
        let height = |held: u32, cut: &str| {
            floor(9)
                .at(4.0, 1.0)
                .tuned(&format!("base = '{base}'; {cut}"))
                .play(&format!("{held},J 60"))
                .highest()
                - 1.0
        };
        let heights: Vec<_> = (1..25).map(|held| height(held, "")).collect();
        assert!(
            heights.is_sorted() && (0.2..0.31).contains(&(heights[0] / heights[23])),
            "{base}: {heights:?}"
        );
        assert_eq!(height(1, "assist.release_cut = 0"), heights[23]);
    }
}

#[test]
fn holding_jump_hangs_at_the_apex() {
    let landing = |inputs, profile| {
        floor(9)
            .at(4.0, 1.0)
            .tuned(profile)
            .play(inputs)
            .ticks_of(Event::Land)
    };
    assert_eq!(landing("60,J", ""), [39]);
    assert_eq!(landing("20,J 40", ""), [38]);
    assert_eq!(landing("60,J", "assist.apex_hang = 0"), [38]);
}

#[test]
fn a_fall_is_capped_and_down_makes_it_faster() {
    let speed = |inputs, profile| void(9).at(4.0, 900.0).tuned(profile).play(inputs).end().vy;
    assert_close(speed("60", ""), -20.0);
    assert_close(speed("60,D", ""), -28.0);
    assert_close(speed("60,D", "assist.fast_fall_speed = 0"), -20.0);
    assert_close(speed("60", "jump.max_fall_speed = inf"), -80.0);
}

#[test]
fn a_ceilings_corner_is_dodged() {
    let bumps = |x: f64, keys: &str, profile: &str| {
        floor(12)
            .block([0.0, 3.0], [5.0, 9.0])
            .at(x, 1.0)
            .tuned(profile)
            .play(&format!("30,J{keys}"))
            .count(Event::Bump)
    };
    assert_eq!(
        [
            bumps(5.1, "", ""),
            bumps(4.9, "", ""),
            bumps(5.1, "", "assist.corner_nudge = 0")
        ],
        [0, 1, 1]
    );
}

#[test]
fn a_ledge_just_missed_is_caught_but_four_tiles_are_out_of_reach() {
    let ends_on = |height: f64, profile: &str| {
        close(
            floor(30)
                .block([5.0, 1.0], [30.0, 1.0 + height])
                .at(2.0, 1.0)
                .tuned(profile)
                .play("5,R 130,R,J")
                .end()
                .y,
            1.0 + height,
        )
    };
    for base in ["base = 'standard'", "base = 'feather'"] {
        assert_eq!(
            [3.0, 3.6, 3.8, 4.0].map(|height| ends_on(height, base)),
            [true, true, false, false]
        );
    }
    assert_eq!(
        [3.3, 3.4].map(|height| ends_on(height, "assist.ledge_nudge = 0")),
        [true, false]
    );
}

#[test]
fn a_one_tile_opening_is_entered_from_any_fall() {
    let enters = |height: f64, keys: &str, profile: &str| {
        let scene = floor(20)
            .block([5.0, 1.0], [20.0, 8.0])
            .block([5.0, 9.0], [20.0, 39.0])
            .at(4.6, height)
            .tuned(profile);
        scene.play(&format!("90,R{keys}")).end().x > 6.0
    };
    let heights = || (0..30).map(|step| 20.0 + f64::from(step) * 0.017);
    assert!(heights().all(|height| enters(height, "", "") && enters(height, ",D", "")));
    assert!(!heights().any(|height| enters(height, "", "assist.ledge_nudge = 0")));
}

#[test]
fn running_speeds_up_brakes_and_turns_at_its_own_rates() {
    let rates = "[run]; acceleration = 60; braking = 30; turning = 120; air_acceleration = 6; air_braking = 3; air_turning = 12";
    let speeds = |y| {
        floor(99)
            .at(50.0, y)
            .tuned(rates)
            .play("4,R 2 1,L")
            .0
            .iter()
            .map(|row| (row.vx * 1e6).round() / 1e6)
            .collect::<Vec<_>>()
    };
    assert_eq!(speeds(1.0), [0.0, 1.0, 2.0, 3.0, 4.0, 3.5, 3.0, 1.0]);
    assert_eq!(speeds(30.0), [0.0, 0.1, 0.2, 0.3, 0.4, 0.35, 0.3, 0.1]);
}

#[test]
fn a_jump_that_is_lowered_in_mid_rise_goes_no_higher_and_lands() {
    let (level, high) = map(".==\n\nP..\n###").tuned("base = 'sonic-like'").load();
    let low = Profile::parse("", "jump.height = 0.5").unwrap();
    for switch in 1..30 {
        let mut state = Simulation::new(&level, &high).start_at([2.0, 1.0]).unwrap();
        (0..99).for_each(|tick| {
            _ = Simulation::new(&level, if tick < switch { &high } else { &low })
                .step(&mut state, Buttons::JUMP)
        });
        assert!(state.is_grounded());
    }
}

#[test]
fn hazards_forgive_a_brush() {
    let deaths = |x, profile| {
        map("P....^..\n########")
            .at(x, 1.0)
            .tuned(profile)
            .play("2")
            .count(Event::Die)
    };
    assert_eq!(
        [
            deaths(4.84, ""),
            deaths(4.95, ""),
            deaths(4.84, "assist.hazard_margin = 0")
        ],
        [0, 1, 1]
    );
}

#[test]
fn spikes_grow_from_the_floor_the_ceiling_or_a_wall() {
    let dies_at = |rows: &str, x, y| {
        map(rows)
            .at(x, y)
            .tuned("base = 'memo-impulse'")
            .play("1")
            .count(Event::Die)
            == 1
    };
    let [on_floor, on_ceiling, on_wall] = [
        "P....\n..^..\n..#..",
        "P.#..\n..^..\n.....",
        "P....\n.#^..\n.....",
    ];
    assert_eq!(
        [dies_at(on_floor, 2.5, 1.4), dies_at(on_floor, 2.5, 1.6)],
        [true, false]
    );
    assert_eq!(
        [dies_at(on_ceiling, 2.5, 0.7), dies_at(on_ceiling, 2.5, 0.5)],
        [true, false]
    );
    assert_eq!(
        [dies_at(on_wall, 2.8, 1.0), dies_at(on_wall, 2.9, 1.0)],
        [true, false]
    );
}

fn corridor(things: &str) -> Scene {
    map(&format!(
        "P{}{things}{}\n{}",
        ".".repeat(20),
        ".".repeat(99),
        "#".repeat(140)
    ))
    .tuned("[run]; speed = 6000; acceleration = inf")
}

#[test]
fn speed_skips_nothing_and_reaches_nothing_past_a_death() {
    let events = |things| corridor(things).play("1,R")[1].events.to_string();
    assert_eq!(events("o..C..G"), "checkpoint;star;goal");
    assert_eq!(events("o..^..C..G"), "star;die");
    assert_eq!(events("G..^"), "goal");
}

#[test]
fn a_death_returns_it_to_the_last_checkpoint_within_half_a_second() {
    let trace = map("P.o.C..C...^..\n##############").play("80,R 60");
    let death = trace.ticks_of(Event::Die)[0];
    let respawn = trace.ticks_of(Event::Respawn)[0];
    assert_eq!(
        (
            respawn - death,
            trace.count(Event::Checkpoint),
            trace.count(Event::Star)
        ),
        (24, 2, 1)
    );
    assert!(trace[respawn].x == 7.5 && close(trace[respawn].y, 1.0) && trace[respawn].grounded);
}

#[test]
fn falling_out_of_the_map_is_a_death() {
    assert_eq!(map("P.\n#.").play("30,R 30").count(Event::Die), 1);
}
