//! Wall slides, wall jumps and air jumps.

use jumpnote::{Event, Profile, Verdict};

use crate::scene::{Scene, assert_close, floor, map};

const WALLS: &str = "wall.slide_speed = 5; wall.kick_speed = 10";

/// Its face is at x = 20.
fn wall() -> Scene {
    floor(60).block([20.0, 0.0], [60.0, 200.0]).tuned(WALLS)
}

/// A block `height` high, with the goal on it.
fn cliff(height: usize) -> Scene {
    map(&format!(
        "..............G{}\n.......P\n{}",
        "\n............####".repeat(height - 1),
        "#".repeat(16)
    ))
    .block([12.0, 0.0], [16.0, 3.0])
}

#[test]
fn pushing_at_a_wall_caps_the_fall() {
    let fall = |inputs| wall().at(19.5, 30.0).play(inputs).end().vy;
    [
        ("60,R", -5.0),
        ("60", -20.0),
        ("40,R 20", -20.0),
        ("60,R,D", -28.0),
    ]
    .into_iter()
    .for_each(|(inputs, speed)| assert_close(fall(inputs), speed));
}

#[test]
fn a_kick_is_the_profiles_own_jump_with_speed_away() {
    let kick = wall().at(19.5, 30.0).play("20,R 40,J");
    assert_eq!(kick[21].events.to_string(), "jump;wall_jump");
    assert_close(kick[21].vx, -10.0);
    assert_close(
        kick.0[21..].iter().map(|row| row.y).fold(0.0, f64::max) - kick[20].y,
        3.35,
    );
}

#[test]
fn a_kick_has_coyote_time_and_the_buffer() {
    let kicks = |x, inputs: String| wall().at(x, 30.0).play(&inputs).count(Event::WallJump);
    assert_eq!(
        [4, 9].map(|late| kicks(19.5, format!("20,R {late},L 5,L,J"))),
        [1, 0]
    );
    let meets = wall()
        .at(17.0, 30.0)
        .play("40,R")
        .0
        .iter()
        .position(|row| row.x > 19.6)
        .unwrap();
    assert_eq!(
        [5, 10].map(|early| kicks(17.0, format!("{},R 20,R,J", meets - early))),
        [1, 0]
    );
}

#[test]
fn the_maps_sides_are_no_walls() {
    let trace = wall().at(0.5, 30.0).play("40,L 5,L,J");
    assert!(trace.count(Event::Jump) == 0 && trace.end().vy < -19.0);
}

#[test]
fn one_wall_cannot_be_climbed_with_any_preset_or_rhythm() {
    for base in ["inertia", "inertia-feather", "celeste-walls"] {
        let apex = jumpnote::Measurements::of(&Profile::preset(base).unwrap())
            .unwrap()
            .apex;
        for period in [2, 5, 12, 21, 33, 60] {
            let mash = format!("{},R,J 1,R ", period - 1).repeat(900 / period);
            let top = wall()
                .tuned(&format!("base = '{base}'"))
                .at(19.5, 1.0)
                .play(&mash)
                .highest();
            assert!(top < 1.0 + 2.0 * apex + 0.01, "{base}, {period}: {top}");
        }
    }
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn the_search_climbs_two_walls_and_not_one() {
    let shaft = || cliff(14).block([7.0, 4.0], [8.0, 14.0]);
    assert_eq!(
        [WALLS, ""].map(|tuning| shaft().tuned(tuning).verdict()),
        [Verdict::Found, Verdict::OutOfStates]
    );
    for base in ["inertia", "inertia-feather"] {
        assert_eq!(
            cliff(6).tuned(&format!("base = '{base}'")).verdict(),
            Verdict::OutOfStates,
            "{base}"
        );
    }
}

#[test]
fn air_jumps_are_counted_and_the_ground_gives_them_back() {
    let hops = "10,J 2 ".repeat(5) + "90 ";
    let trace = floor(9)
        .at(4.0, 1.0)
        .tuned("jump.air_jumps = 2")
        .play(&hops.repeat(2));
    assert_eq!(
        [Event::Jump, Event::AirJump].map(|event| trace.count(event)),
        [6, 4]
    );
    assert_eq!(trace[13].events.to_string(), "jump;air_jump");
    let error = Profile::parse("j.toml", "jump.air_jumps = 1.5")
        .unwrap_err()
        .to_string();
    assert!(error.contains("whole number"), "{error}");
}

#[test]
fn a_press_just_before_landing_is_kept_for_the_ground_unless_that_kills() {
    let drop = |ground: &str, early: usize| {
        let scene = map(&format!("P{}\n{ground}\n###", "\n.".repeat(8)))
            .at(1.5, 8.0)
            .tuned("jump.air_jumps = 1");
        let lands = floor(3).at(1.5, 8.0).play("60").ticks_of(Event::Land)[0];
        let trace = scene.play(&format!("{} 12,J", lands - early));
        [Event::Jump, Event::AirJump].map(|event| trace.count(event))
    };
    assert_eq!(
        [1, 4, 6, 7, 12].map(|early| drop("...", early)),
        [[1, 0], [1, 0], [1, 0], [1, 1], [1, 1]]
    );
    assert_eq!(drop("^^^", 5), [1, 1]);
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn the_search_uses_air_jumps() {
    let verdicts = [0, 1, 2].map(|count| {
        cliff(9)
            .tuned(&format!("jump.air_jumps = {count}"))
            .verdict()
    });
    assert_eq!(
        verdicts,
        [Verdict::OutOfStates, Verdict::OutOfStates, Verdict::Found]
    );
}
