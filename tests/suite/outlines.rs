//! Hazards of any outline, sloping one-way floors, and ground too intricate to join at once.

use jumpnote::{Buttons, Event, Level, Profile, Simulation};

use crate::scene::{Scene, floor};

fn dies(scene: &Scene, inputs: &str) -> bool {
    scene
        .play(inputs)
        .0
        .iter()
        .any(|row| row.events.contains(Event::Die))
}

#[test]
fn a_hazard_kills_on_its_outline_and_not_in_its_box() {
    let beam = floor(30)
        .with("[[hazard]]; points = [[4, 9], [4.1, 9], [20.1, 1], [20, 1]]")
        .at(2.0, 1.0);
    assert!(!dies(&beam, "90,R") && dies(&beam, "140,R"));
    let fast = beam
        .clone()
        .tuned("run.speed = 600; run.acceleration = inf");
    assert!(dies(&fast, "5,R"));
}

#[test]
fn a_sloping_floor_is_walked_over_jumped_through_and_dropped_through() {
    let hill = floor(30).with("[[one_way]]; points = [[4, 1], [7, 4], [9, 3], [12, 3], [14, 1]]");
    for (from, inputs) in [(2.0, "100,R"), (16.0, "100,L")] {
        for row in hill.clone().at(from, 1.0).play(inputs).0 {
            let line = (row.x - 3.0)
                .min((7.5 - row.x / 2.0).max(3.0))
                .min(15.0 - row.x)
                .max(1.0);
            assert!(row.grounded && (row.y - line).abs() < 1e-3, "{row:?}");
        }
    }
    let height_after = |x, y, inputs| hill.clone().at(x, y).play(inputs).0.pop().unwrap().y;
    let heights = [
        height_after(6.0, 1.0, "60,J"),
        height_after(6.0, 3.0, "5\n1,D,J\n60"),
    ];
    assert!(
        (heights[0] - 3.0).abs() < 1e-3 && (heights[1] - 1.0).abs() < 1e-3,
        "{heights:?}"
    );
    let steep = Level::parse("", "map = 'P'\none_way = { points = [[0, 0], [1, 2]] }");
    assert!(steep.err().unwrap().to_string().contains("too steep"));
}

/// A checkerboard far overhead makes it so, and changes nothing else.
#[test]
fn intricate_ground_plays_as_plain_ground_does() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut row = |y| -> String {
        (0..400)
            .map(|_| {
                if y == 0 {
                    '#'
                } else {
                    char::from(random.choice(*b"##/\\=..............").unwrap())
                }
            })
            .collect()
    };
    let ground: Vec<_> = (0..70).rev().map(&mut row).collect();
    let level = |rows: usize| {
        let board = (0..rows)
            .map(|y| ["#.", ".#"][y % 2].repeat(200) + "\n")
            .collect::<String>();
        let hill = "polygon = { points = [[20, 0], [150, 60], [160, 0]] }";
        Level::parse(
            "",
            &format!(
                "map = '{0}\nP\n{board}{1}{2}'{0}\n{hill}",
                "''",
                ".\n".repeat(30),
                ground.join("\n")
            ),
        )
        .unwrap()
    };
    let (levels, profile) = ([level(0), level(260)], Profile::load("inertia").unwrap());
    let rules = levels
        .each_ref()
        .map(|level| Simulation::new(level, &profile));
    let buttons = [
        Buttons::LEFT,
        Buttons::RIGHT,
        Buttons::RIGHT | Buttons::JUMP,
        Buttons::LEFT | Buttons::JUMP,
    ];
    for _ in 0..150 {
        let at = [random.f64() * 200.0, random.f64() * 70.0];
        let starts = rules.map(|rules| rules.start_at(at).ok());
        assert_eq!(starts[0].is_some(), starts[1].is_some());
        let [Some(mut plain), Some(mut intricate)] = starts else {
            continue;
        };
        for held in std::iter::repeat_with(|| random.choice(buttons).unwrap())
            .take(20)
            .flat_map(|buttons| [buttons; 12])
        {
            assert_eq!(
                rules[0].step(&mut plain, held),
                rules[1].step(&mut intricate, held)
            );
            assert!(
                (0..2)
                    .all(|axis| (plain.position()[axis] - intricate.position()[axis]).abs() < 1e-6),
                "{at:?}"
            );
        }
    }
}

#[test]
fn a_smooth_hill_passes_through_its_points_and_the_body_runs_on_the_curve() {
    let sharpest_turn = |smooth: bool| {
        let points = "[[2, 1], [4, 1], [10, 4], [16, 1], [18, 1], [18, 0], [2, 0]]";
        let hill = floor(30).with(&format!(
            "[[polygon]]; points = {points}; smooth = {smooth}"
        ));
        let rows = hill.at(1.0, 1.0).play("130,R").0;
        assert!(rows.iter().all(|row| row.grounded));
        let top = rows.iter().map(|row| row.y).fold(0.0, f64::max);
        assert!((top - 4.0).abs() < 0.02, "{top}");
        let turns = rows
            .windows(3)
            .map(|three| (three[0].y - 2.0 * three[1].y + three[2].y).abs());
        turns.fold(0.0, f64::max)
    };
    assert!(sharpest_turn(true) < 0.02 && sharpest_turn(false) > 0.04);
}

#[test]
fn a_curve_that_is_too_steep_or_a_paper_or_a_demo_that_is_wrong_is_named_with_its_cure() {
    for (lines, message) in [
        (
            "one_way = { points = [[0, 0], [1, 0], [4, 3], [5, 3]], smooth = true }",
            "too steep",
        ),
        ("paper = 'papyrus'", "the papers are squared, engineering"),
        (
            "demo = { at = [0, 0], inputs = '20,R 5,X' }",
            "unknown key `X`",
        ),
    ] {
        let error = Level::parse("a.toml", &format!("map = 'P.....'\n{lines}"))
            .err()
            .unwrap()
            .to_string();
        assert!(
            error.contains(message) && error.contains("a.toml:2:"),
            "{error}"
        );
    }
}

#[test]
fn an_eraser_on_a_leash_keeps_up_with_a_runner_and_still_catches_one_who_stops() {
    let gap_after = |leash: u32, ticks: u32| {
        let text = format!(
            "map = '''\n....P\n{}'''\neraser = {{ path = [[0, 0], [200, 0]], size = [2, 9], speed = 3, leash = {leash} }}",
            "#".repeat(200)
        );
        let (level, profile) = (Level::parse("", &text).unwrap(), Profile::default());
        let rules = Simulation::new(&level, &profile);
        let mut state = rules.start();
        (0..ticks).for_each(|_| _ = rules.step(&mut state, Buttons::RIGHT));
        assert!(!state.is_dead());
        // It comes on at 3 tiles a second, so the wait for it measures the gap.
        let wait = (1..).find(|_| rules.step(&mut state, Buttons::NONE).contains(Event::Die));
        wait.map_or(0.0, |ticks: u32| f64::from(ticks) * 3.0 / 60.0)
    };
    assert!(gap_after(0, 600) > 55.0);
    assert!(
        (5.0..6.5).contains(&gap_after(6, 600)),
        "{}",
        gap_after(6, 600)
    );
}
