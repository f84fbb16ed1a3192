//! Springs, ropes and pendulums, as the player meets them.

use jumpnote::Event;

use crate::scene::{Scene, assert_close, close, floor};

fn over_spring(keys: &str) -> Scene {
    floor(12)
        .with(&format!("[[spring]]; at = [6, 1]; {keys}"))
        .at(6.0, 8.0)
}

#[test]
fn a_spring_sinks_under_a_landing_and_throws_it_back() {
    let trace = over_spring("").play("3000");
    let landing = trace.ticks_of(Event::Land)[0];
    let throw = trace.ticks_of(Event::Spring)[0];
    // Half a period of k = 400 is 9.4 ticks, and a strike at 20 tiles a second sinks it nearly 1.
    assert_eq!(throw - landing, 10);
    assert!((trace[landing + 5].y - 1.56).abs() < 0.02);
    trace.always(throw, |row| row.y < 4.8);
    assert!(trace[throw + 15].y > 4.65 && trace.end().grounded && close(trace.end().y, 2.5));
}

#[test]
fn a_jump_on_the_rebound_goes_higher_whenever_it_is_pressed() {
    let landing = over_spring("").play("60").ticks_of(Event::Land)[0];
    for press in landing - 4..=landing + 14 {
        let trace = over_spring("").play(&format!("{press} 50,J"));
        let highest = trace.0[landing..]
            .iter()
            .map(|row| row.y)
            .fold(0.0, f64::max);
        assert!(
            (highest - (2.5 + 3.35 + 2.2)).abs() < 0.05 && trace.count(Event::Jump) == 1,
            "{press}: {highest}"
        );
    }
}

#[test]
fn no_spring_is_pressed_past_flat() {
    for keys in [
        "stiffness = 10; damping = 0",
        "stiffness = 3000; damping = 0",
        "stiffness = 10; damping = 100",
        "height = 0.5",
    ] {
        over_spring(keys)
            .play("900,D")
            .always(0, |row| row.y > 1.149);
    }
}

/// A rope 8 long from (15, 14), and a body that runs off a ledge into it.
fn by_rope() -> Scene {
    floor(40)
        .block([0.0, 1.0], [13.0, 8.0])
        .with("[[rope]]; at = [15, 14]; length = 8")
        .at(9.0, 8.0)
}

#[test]
fn a_swing_gains_no_energy_without_input() {
    let trace = floor(40)
        .with("[[rope]]; at = [15, 14]; length = 8")
        .at(13.5, 9.0)
        .play("16,R 2000");
    let caught = trace.ticks_of(Event::Rope)[0].max(17);
    let peaks: Vec<_> = (caught + 1..2000)
        .filter(|&tick| trace[tick].y > trace[tick - 1].y && trace[tick].y >= trace[tick + 1].y)
        .map(|tick| trace[tick].y)
        .collect();
    assert!(
        peaks.len() > 20 && peaks.is_sorted_by(|a, b| a >= b),
        "{peaks:?}"
    );
}

#[test]
fn it_climbs_a_rope_and_slides_off_its_end() {
    let trace = floor(40)
        .with("[[rope]]; at = [15, 14]; length = 8")
        .at(15.0, 7.0)
        .play("30 45,U 200,D");
    assert_close(trace[75].y - trace[30].y, 3.0);
    assert!(trace.count(Event::Rope) == 1 && close(trace.end().y, 1.0));
}

#[test]
fn a_leap_keeps_the_swings_speed() {
    let swing = by_rope().play("50,R");
    let leap = by_rope().play("50,R 20,J");
    assert!(swing.count(Event::Rope) == 1 && swing.end().vx > 5.0);
    leap.always(51, |row| close(row.vx, swing.end().vx));
}

#[test]
fn a_rope_does_not_carry_it_through_a_wall() {
    let trace = by_rope()
        .block([16.0, 1.0], [16.05, 20.0])
        .play(&"70,R 50,L 30,R,U ".repeat(8));
    assert!(trace.count(Event::Rope) > 0);
    trace.always(0, |row| row.x < 15.651);
}

#[test]
fn a_pendulums_tip_kills_and_restarts_at_each_respawn() {
    let trace = floor(12)
        .with("[[pendulum]]; at = [6, 4.3]")
        .at(6.0, 1.0)
        .play("3000");
    let deaths = trace.ticks_of(Event::Die);
    assert!(deaths.len() > 2, "{deaths:?}");
    assert_eq!(
        [deaths[1] - deaths[0], deaths[2] - deaths[1]],
        [deaths[0] + 24; 2]
    );
}

#[test]
fn pads_that_touch_or_overlap_throw_as_one_does() {
    let throw = |springs: &[f64], x: f64, inputs| {
        let row = springs.iter().fold(floor(40), |row, x| {
            row.with(&format!("[[spring]]; at = [{x}, 1]"))
        });
        let trace = row.at(x, 8.0).play(inputs);
        trace.0[trace.ticks_of(Event::Spring)[0]..]
            .iter()
            .map(|row| row.y)
            .fold(0.0, f64::max)
    };
    let alone = throw(&[9.0], 9.0, "70");
    for springs in [
        &[9.0, 11.0][..],
        &[9.5, 10.0, 10.3],
        &[5.0, 7.0, 9.0, 11.0, 13.0, 15.0, 17.0],
    ] {
        for x in (0..20).map(|step| 9.0 + f64::from(step) / 10.0) {
            assert!(
                (throw(springs, x, "70") - alone).abs() < 1e-6,
                "{springs:?}, {x}"
            );
        }
    }
    // And so they do under a body that runs along them.
    let row = [5.0, 7.0, 9.0, 11.0, 13.0, 15.0, 17.0];
    assert!(
        (0..20)
            .all(|step| (throw(&row, 5.0 + f64::from(step) / 10.0, "70,R") - alone).abs() < 0.01)
    );
}

#[test]
fn a_platform_presses_a_pad_flat_before_it_crushes() {
    let press = |lowest: f64| {
        let tables = format!(
            "[[spring]]; at = [4.5, 1]; [[platform]]; path = [[4.5, 6], [4.5, {lowest}]]; speed = 1"
        );
        floor(9).with(&tables).at(4.5, 2.5).play("400")
    };
    for (lowest, sunk) in [(3.8, 2.4), (2.7, 1.3)] {
        let trace = press(lowest);
        let deepest = trace.0.iter().map(|row| row.y).fold(9.0, f64::min);
        assert!(
            trace.count(Event::Die) == 0 && (deepest - sunk).abs() < 0.02,
            "{lowest}: {deepest}"
        );
        assert!((trace.end().y - 2.5).abs() < 0.1);
    }
    assert!(press(2.4).count(Event::Die) > 0);
}

#[test]
fn under_a_sloping_roof_the_body_holds_a_pad_down() {
    let roofed = over_spring("stiffness = 100").polygon(&[[5.5, 3.6], [9.0, 2.0], [9.0, 3.6]]);
    for wait in 18..34 {
        let trace = roofed.clone().at(5.1, 8.0).play(&format!("{wait} 10,R 60"));
        assert!(trace.end().y > 1.14, "{wait}");
    }
}
