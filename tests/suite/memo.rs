//! The memo's jumps, against its recurrences written out afresh.

use jumpnote::{Event, Measurements, Profile};

use crate::scene::{assert_close, floor};

const DT: f64 = 1.0 / 60.0;

/// Carries a rise's heights on through the common fall, to the landing.
fn with_fall(mut heights: Vec<f64>, gravity: f64, safe_height: f64) -> Vec<f64> {
    let (mut height, mut drop) = (heights[heights.len() - 1], 0.0);
    while height > 0.0 {
        drop += gravity * DT * DT / 2.0;
        height = if height <= safe_height {
            0.0
        } else {
            (height - drop).max(0.0)
        };
        heights.push(height);
    }
    heights
}

fn sine(height: f64, animation: f64, gravity: f64, safe_height: f64) -> Vec<f64> {
    let rise = animation * 1.1 * 0.5;
    let times = (0..)
        .map(|n| f64::from(n) * DT)
        .take_while(|&time| time < rise);
    let heights = times.map(|time| height * (std::f64::consts::FRAC_PI_2 * time / rise).sin());
    with_fall(heights.chain([height]).collect(), gravity, safe_height)
}

fn impulse(impulse: f64, gravity: f64, safe_height: f64) -> Vec<f64> {
    let (mut heights, mut lift, mut drop) = (vec![0.0], impulse, 0.0);
    while lift >= 0.0 {
        drop += gravity * DT * DT / 2.0;
        lift -= drop;
        heights.push(heights[heights.len() - 1] + lift.max(0.0));
    }
    with_fall(heights, gravity, safe_height)
}

#[track_caller]
fn assert_follows(profile: &str, units_per_tile: f64, expected: &[f64]) {
    // The memo's jumps take no notice of how long the button is held, or of Down.
    for inputs in ["900,J", "1,J 899", "3,J 897,D", "900,R,J"] {
        let trace = floor(200).at(2.0, 1.0).tuned(profile).play(inputs);
        for (tick, height) in expected.iter().enumerate() {
            assert!(
                (trace[tick].y - 1.0 - height / units_per_tile).abs() < 1e-6,
                "{profile}, tick {tick}"
            );
        }
        assert_eq!(
            trace.ticks_of(Event::Land),
            [expected.len() - 1],
            "{profile}"
        );
    }
}

#[test]
fn memo_sine_follows_its_recurrence() {
    let expected = sine(12.0, 0.6, 1600.0, 2.0);
    for (tick, height) in [
        (1, 0.951),
        (10, 8.5523),
        (20, 12.0),
        (25, 8.6667),
        (30, 0.0),
    ] {
        assert_close(expected[tick], height);
    }
    assert_follows("base = 'memo-sine'", 4.0, &expected);
}

#[test]
fn memo_impulse_follows_its_recurrence() {
    let expected = impulse(100.0, 1800.0, 2.0);
    for (tick, height) in [
        (1, 99.75),
        (10, 945.0),
        (27, 1786.5),
        (28, 1786.5),
        (100, 1129.5),
        (148, 0.0),
    ] {
        assert_close(expected[tick], height);
    }
    assert_follows("base = 'memo-impulse'", 600.0, &expected);
}

#[test]
fn other_constants_follow_the_recurrences_too() {
    let mut random = fastrand::Rng::with_seed(2004);
    for _ in 0..25 {
        let [size, time, gravity, safe] = [(4.0, 40.0), (0.1, 1.5), (300.0, 4000.0), (0.0, 3.0)]
            .map(|(low, high)| low + random.f64() * (high - low));
        let common = format!("[jump]; gravity = {gravity}; safe_height = {safe}");
        let profile = format!(
            "base = 'memo-sine'; units_per_tile = 5; {common}; height = {size}; animation = {time}"
        );
        assert_follows(&profile, 5.0, &sine(size, time, gravity, safe));
        let profile = format!(
            "base = 'memo-impulse'; units_per_tile = 300; {common}; impulse = {}",
            size * 3.0
        );
        assert_follows(&profile, 300.0, &impulse(size * 3.0, gravity, safe));
    }
}

#[test]
fn the_euler_chapters_jump_rises_by_the_memos_recurrence() {
    let trace = floor(4)
        .at(2.0, 1.0)
        .tuned("base = 'feather'")
        .play("200,J");
    let expected = impulse(0.26375, 9.0, 0.02);
    // The fall cap takes over on tick 63.
    (0..=62).for_each(|tick| {
        assert!(
            (trace[tick].y - 1.0 - expected[tick]).abs() < 1e-6,
            "{tick}"
        )
    });
}

#[test]
fn the_memos_presets_cannot_jump_after_leaving_a_ledge() {
    let scene = floor(20)
        .block([0.0, 1.0], [3.0, 9.0])
        .at(3.24, 9.0)
        .tuned("base = 'memo-sine'");
    let trace = scene.play("1,R 1,R,J");
    assert!(!trace[1].grounded);
    assert_eq!(trace.count(Event::Jump), 0);
}

#[test]
fn presets_measure_as_documented() {
    for (name, apex, rise_ticks, air_ticks) in [
        ("standard", 3.35, 20, 39),
        ("memo-sine", 3.0, 20, 30),
        ("memo-impulse", 2.9775, 27, 148),
        ("celeste-like", 3.34, 20, 39),
        ("mario-like", 4.1, 32, 54),
        ("sonic-like", 6.1, 30, 60),
    ] {
        let jump = Measurements::of(&Profile::preset(name).unwrap()).unwrap();
        assert_eq!(
            (jump.apex, jump.rise_ticks, jump.air_ticks),
            (apex, rise_ticks, air_ticks),
            "{name}"
        );
    }
}
