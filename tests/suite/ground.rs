//! The body on ground that does not move: floors, slopes, steps, ledges, walls and corners.

use jumpnote::{Event, Simulation};

use crate::scene::{Scene, assert_close, close, floor, map, void};

const INSTANT: &str =
    "[run]; acceleration = inf; braking = inf; turning = inf; air_acceleration = inf";

/// A ramp that rises to the right at `degrees` from (5, 1) to a plateau at height 13.
fn ramp(degrees: f64) -> Scene {
    let top = 5.0 + 12.0 / degrees.to_radians().tan();
    floor(120).polygon(&[[5.0, 1.0], [120.0, 1.0], [120.0, 13.0], [top, 13.0]])
}

#[test]
fn a_floor_2000_tiles_long_is_level_and_smooth() {
    let trace = floor(2000)
        .at(1000.3, 3.0)
        .tuned(INSTANT)
        .play("120 300,R 600,L 300,R");
    trace.always(30, |row| row.grounded && (row.y - 1.0).abs() < 1e-9);
    trace.always(121, |row| close(row.vx.abs(), 9.0));
}

#[test]
fn two_hundred_squares_are_one_floor() {
    let squares = (0..200)
        .map(f64::from)
        .fold(void(200), |scene, x| scene.block([x, 0.0], [x + 1.0, 1.0]));
    let inputs = "200,R 30,R,J 500,R 100,L 9,J 400,R";
    assert_eq!(
        squares.at(2.0, 1.0).play(inputs).0,
        floor(200).at(2.0, 1.0).play(inputs).0
    );
}

#[test]
fn a_slope_in_overlapping_pieces_is_one_slope() {
    let height = |x: f64| 1.0 + (x - 2.0) * 0.371_137;
    let piece = |scene: Scene, x: f64| {
        scene.polygon(&[
            [x, 0.0],
            [x + 1.7, 0.0],
            [x + 1.7, height(x + 1.7)],
            [x, height(x)],
        ])
    };
    let scene = (0..40)
        .map(|n| 2.0 + f64::from(n) * 0.913_71)
        .fold(floor(60), piece);
    let trace = scene.at(6.0, 2.6).tuned(INSTANT).play("20 180,R");
    trace.always(21, |row| {
        row.grounded && close(row.vx, 9.0) && (row.vy - 3.34).abs() < 0.01
    });
}

#[test]
fn the_distance_from_the_origin_cannot_be_felt() {
    let course = |x: f64, y: f64| {
        let scene = void(4096).block([x, y - 1.0], [x + 30.0, y]).polygon(&[
            [x + 4.0, y],
            [x + 9.0, y + 2.3],
            [x + 11.0, y],
        ]);
        scene.at(x + 1.0, y).play("50,R 20,R,J 50,R 70,L 30,L,J")
    };
    for (near, far) in course(3.0, 2.0).0.iter().zip(&course(4003.0, 3002.0).0) {
        assert!((far.x - near.x - 4000.0).abs() < 1e-7 && (far.y - near.y - 3000.0).abs() < 1e-7);
        assert_eq!((near.grounded, near.events), (far.grounded, far.events));
    }
}

#[test]
fn a_crawl_is_grounded_on_every_tick() {
    let trace = map(".....\nP/\\..\n#####")
        .tuned("run.speed = 0.2")
        .play("1100,R");
    trace.always(1, |row| row.grounded && close(row.vx, 0.2));
}

#[test]
fn touching_a_floor_and_a_wall_it_moves_along_either() {
    let scene = floor(20)
        .block([2.0, 1.0], [3.0, 9.0])
        .at(3.35, 1.0)
        .tuned(INSTANT);
    assert_close(scene.play("10,R").end().x, 4.85);
    assert_close(scene.play("40,L,J").highest(), 4.35);
}

#[test]
fn a_wall_met_at_one_degree_does_not_slow_a_fall() {
    let lean = 30.0 * 1_f64.to_radians().tan();
    let by_wall = floor(20)
        .polygon(&[[2.0, 1.0], [5.0 + lean, 1.0], [5.0, 31.0], [2.0, 31.0]])
        .at(5.4, 30.0)
        .play("90");
    let free = floor(20).at(5.4, 30.0).play("90");
    (0..=90).for_each(|tick| assert_close(by_wall[tick].y, free[tick].y));
    assert!(by_wall.end().x > 5.8);
}

#[test]
fn it_lands_on_the_very_tick_that_it_stops() {
    for profile in ["", "jump.safe_height = 0", "base = 'memo-sine'"] {
        for height in (0..100).map(|step| 3.0 + f64::from(step) * 0.01) {
            let trace = floor(4).at(2.0, height).tuned(profile).play("60");
            let stop = (0..60)
                .find(|&tick| (trace[tick].y - 1.0).abs() < 1e-7)
                .unwrap();
            assert_eq!(trace.ticks_of(Event::Land), [stop], "{height}");
        }
    }
}

#[test]
fn it_is_never_airborne_over_crests_and_down_slopes() {
    for speed in [0.7, 9.0, 25.0, 90.0] {
        let scene = map(
            "..../\\........../#\\.......\n.../##\\../\\..../###\\......\nP./####\\/##\\../#####\\.....\n##########################",
        );
        let trace = scene
            .tuned(&format!("{INSTANT}; speed = {speed}"))
            .play(&format!("{},R", (23.0 * 60.0 / speed) as u32));
        trace.always(1, |row| row.grounded && close(row.vx, speed));
    }
}

#[test]
fn ground_up_to_fifty_degrees_holds_it_still_and_keeps_its_speed() {
    for degrees in [10.0, 30.0, 45.0, 50.0] {
        let stand = ramp(degrees).at(8.0, 9.0).play("700");
        stand.always(0, |row| row.x == 8.0);
        stand.always(100, |row| row.grounded && row.y == stand[100].y);
        let run = ramp(degrees)
            .at(2.0, 1.0)
            .tuned(INSTANT)
            .play("520,R 520,L");
        run.always(1, |row| row.grounded && close(row.vx.abs(), 9.0));
        assert_close(run.highest(), 13.0);
    }
}

#[test]
fn a_steeper_face_is_a_wall() {
    for degrees in [51.0, 60.0, 80.0] {
        ramp(degrees)
            .at(2.0, 1.0)
            .play("200,R")
            .always(0, |row| close(row.y, 1.0));
        let hopping = ramp(degrees).at(2.0, 1.0).play(&"25,R,J 2,R ".repeat(30));
        assert_close(hopping.highest(), 4.35);
        let x = 5.0 + 10.0 / degrees.to_radians().tan();
        let sliding = ramp(degrees).at(x - 0.2, 14.0).play("44");
        let free = floor(20).at(x, 14.0).play("44");
        (0..=44).for_each(|tick| assert_close(sliding[tick].y, free[tick].y));
    }
}

#[test]
fn it_slides_off_the_very_tip_of_a_peak() {
    let trace = floor(10)
        .polygon(&[[4.0, 1.0], [6.0, 1.0], [5.0, 5.0]])
        .at(5.0, 6.0)
        .play("90");
    assert_eq!(trace.count(Event::Land), 1);
    assert_close(trace.end().y, 1.0);
}

#[test]
fn it_walks_up_and_down_steps_of_half_a_tile_at_any_speed() {
    for (rise, tread) in [
        (0.5, 0.5),
        (0.5, 2.0),
        (0.25, 0.25),
        (0.1, 0.1),
        (0.02, 1.0),
        (0.37, 0.41),
    ] {
        let step = |scene: Scene, n: f64| {
            scene.block([3.0 + n * tread, 1.0], [30.0, 1.0 + (n + 1.0) * rise])
        };
        for speed in [0.3, 2.0, 9.0, 40.0] {
            let ticks = ((4.0 + 6.0 * tread) * 60.0 / speed) as u32;
            let scene = (0..6)
                .map(f64::from)
                .fold(floor(30), step)
                .at(1.0, 1.0)
                .tuned(&format!("{INSTANT}; speed = {speed}"));
            let trace = scene.play(&format!("{ticks},R {ticks},L"));
            trace.always(1, |row| row.grounded && close(row.vx.abs(), speed));
            assert_close(trace.highest(), 1.0 + 6.0 * rise);
            assert_close(trace.end().y, 1.0);
        }
    }
}

#[test]
fn it_steps_into_a_low_tunnel_and_off_a_slope() {
    let tunnel = floor(20)
        .block([5.0, 1.0], [20.0, 1.3])
        .block([5.0, 2.3], [20.0, 5.0])
        .at(2.0, 1.0)
        .play("60,R");
    assert!(tunnel.end().x > 10.0);
    let slope = floor(20)
        .polygon(&[[3.0, 1.0], [20.0, 1.0], [20.0, 3.5], [5.0, 3.5], [5.0, 3.0]])
        .at(2.0, 1.0)
        .play("60,R 70,L");
    slope.always(0, |row| row.grounded);
    assert_close(slope.highest(), 3.5);
}

#[test]
fn a_taller_step_stops_it_and_is_fallen_from() {
    let scene = |x, y| floor(20).block([5.0, 1.0], [20.0, 1.52]).at(x, y);
    assert_close(scene(2.0, 1.0).play("60,R").end().x, 4.65);
    assert_eq!(scene(7.0, 1.52).play("40,L").count(Event::Land), 1);
}

#[test]
fn steps_are_climbed_only_from_the_ground() {
    let trace = floor(20)
        .block([5.0, 1.0], [20.0, 4.75])
        .at(4.6, 1.0)
        .play("80,R,J");
    assert_close(trace.end().y, 1.0);
}

#[test]
fn it_comes_to_rest_in_a_corner_of_any_angle() {
    for degrees in [3.0, 15.0, 40.0, 60.0, 89.0, 91.0, 120.0_f64] {
        // A ceiling or a wall that meets the floor at (30, 1).
        let (sin, cos) = degrees.to_radians().sin_cos();
        let scene = floor(60).polygon(&[
            [30.0, 1.0],
            [30.0 - 25.0 * cos, 1.0 + 25.0 * sin],
            [59.0, 30.0],
            [59.0, 1.0],
        ]);
        let trace = scene.at(3.0, 1.0).play("400,R");
        trace.always(300, |row| {
            row.grounded && row.vx.abs() < 1e-6 && close(row.y, 1.0)
        });
    }
}

/// A V with its point at (10, 2), `depth` deep, in a plateau.
fn notch(degrees: f64, depth: f64) -> Scene {
    let (half, top) = (depth / degrees.to_radians().tan(), 2.0 + depth);
    floor(20).polygon(&[
        [0.0, 1.0],
        [20.0, 1.0],
        [20.0, top],
        [10.0 + half, top],
        [10.0, 2.0],
        [10.0 - half, top],
        [0.0, top],
    ])
}

#[test]
fn held_up_by_two_walls_it_has_landed_once_and_can_jump() {
    for (degrees, x) in [(55.0, 10.0), (55.0, 11.3), (70.0, 9.6), (85.0, 10.1)] {
        let trace = notch(degrees, 9.0).at(x, 11.0).play("90 30,R 30,L");
        assert_eq!(trace.count(Event::Land), 1);
        trace.always(80, |row| row.grounded && close(row.x, 10.0));
        let jump = notch(degrees, 9.0).at(x, 11.0).play("90 20,J");
        assert_close(jump.end().y - jump[90].y, 3.35);
    }
}

#[test]
fn it_walks_out_of_a_notch_less_than_a_step_deep() {
    for (degrees, depth) in [(52.0, 0.62), (60.0, 0.75), (75.0, 1.3)] {
        for key in ["L", "R"] {
            let trace = notch(degrees, depth)
                .at(10.0, 4.0)
                .play(&format!("60 40,{key}"));
            assert!(
                (0.3..0.5).contains(&(2.0 + depth - trace[60].y)),
                "{}",
                trace[60].y
            );
            assert_close(trace.end().y, 2.0 + depth);
        }
    }
}

#[test]
fn it_walks_out_of_a_wedge_over_a_sharp_peak() {
    let scene = floor(20)
        .polygon(&[[0.05, 1.0], [1.0, 1.0], [0.55, 5.0]])
        .at(0.4, 6.0);
    let trace = scene.play("40 60,R");
    assert!(trace[40].grounded && (4.8..5.0).contains(&trace[40].y));
    assert_close(trace.end().y, 1.0);
}

#[test]
fn a_sharp_pebble_stops_no_run_on_the_flat_or_down_a_slope() {
    let flat = floor(20)
        .polygon(&[[5.0, 1.0], [5.1, 1.0], [5.05, 1.2]])
        .at(2.0, 1.0)
        .play("60,R");
    flat.always(1, |row| row.grounded && row.vx > 0.0);
    let slope = ramp(45.0)
        .polygon(&[[7.9, 3.0], [8.1, 3.0], [8.0, 4.03]])
        .at(10.0, 6.2)
        .play("9 60,L");
    slope.always(10, |row| row.grounded && row.vx < 0.0);
}

#[test]
fn it_steps_over_a_low_point_with_a_higher_one_close_behind() {
    let points = [
        [5.0, 1.0],
        [5.2, 1.0],
        [5.12, 1.13],
        [5.1, 1.01],
        [5.0, 1.09],
    ];
    let trace = floor(20).polygon(&points).at(2.0, 1.0).play("60,R");
    trace.always(1, |row| row.grounded && row.vx > 0.0);
}

#[test]
fn it_keeps_on_top_of_a_face_that_is_all_but_level() {
    for (rise, start) in (1..40).flat_map(|rise| (0..8).map(move |start| (rise, start))) {
        let slope = f64::from(rise) * 1e-4;
        let slab = [
            [5.0, 3.0],
            [15.0, 3.0],
            [15.0, 4.0 + slope * 10.0],
            [5.0, 4.0],
        ];
        let trace = floor(20)
            .polygon(&slab)
            .at(4.8 + f64::from(start) * 0.02, 4.0)
            .play("30,R");
        trace.always(1, |row| {
            (row.y - 4.0 - slope * (row.x - 5.0).max(0.0)).abs() < 1e-5
        });
    }
}

#[test]
fn a_start_squeezed_out_at_a_corner_can_walk_onto_its_top() {
    let scene = floor(30).block([18.0, 1.0], [30.0, 11.0]);
    let end = scene
        .at(17.999763587616975, 10.82061319580611)
        .play("30,R")
        .end();
    assert!(end.x > 21.0 && close(end.y, 11.0), "{end:?}");
}

#[test]
fn it_walks_off_a_needle_that_pins_it_under_a_corner() {
    let needle = floor(9).polygon(&[[3.0, 1.0], [3.36, 1.0], [3.298, 3.3]]);
    let trace = needle
        .block([2.0, 4.0], [3.0, 5.0])
        .at(3.294, 3.3)
        .play("30 40,R");
    assert!(trace[30].grounded && trace[30].y > 3.29, "{:?}", trace[30]);
    assert_close(trace.end().y, 1.0);
}

#[test]
fn a_ledge_holds_it_level_to_a_quarter_past_the_edge() {
    let ledge = |x| floor(20).block([0.0, 1.0], [5.0, 4.0]).at(x, 4.0);
    ledge(5.2)
        .play("120")
        .always(0, |row| row.grounded && (row.x, row.y) == (5.2, 4.0));
    assert_close(ledge(5.2).play("40,J").highest(), 7.35);
    assert_close(ledge(5.2).play("60,J").end().y, 4.0);
    assert_close(ledge(5.27).play("60").end().y, 1.0);
}

#[test]
fn a_ceiling_gives_one_bump_and_then_a_fall() {
    for ceiling in (0..100).map(|step| 1.91 + f64::from(step) * 0.033) {
        let trace = floor(9)
            .block([0.0, ceiling], [9.0, 9.0])
            .at(4.0, 1.0)
            .play("70,J");
        let [bump] = trace.ticks_of(Event::Bump)[..] else {
            panic!("{ceiling}")
        };
        assert_close(trace[bump].y, ceiling - 0.9);
        assert!(trace[bump + 1].y < trace[bump].y && trace.end().grounded);
    }
}

#[test]
fn a_start_in_the_floor_is_lifted_out_and_one_in_rock_is_refused() {
    let trace = floor(9).at(4.0, 0.8).play("1");
    assert!(trace[0].grounded && close(trace[0].y, 1.0) && trace[0].x == 4.0);
    let (level, profile) = floor(9).block([2.0, 1.0], [8.0, 9.0]).load();
    let error = Simulation::new(&level, &profile)
        .start_at([5.0, 4.0])
        .unwrap_err();
    assert_eq!(
        error.diagnostics()[0].message(),
        "cannot start at 5,4: it is inside rock"
    );
}

#[test]
fn it_runs_across_a_crack_and_drops_into_a_shaft() {
    let gap = |width: f64, offset: f64| {
        floor(20)
            .block([0.0, 1.0], [8.0, 6.0])
            .block([8.0 + width, 1.0], [20.0, 6.0])
            .at(6.0 + offset, 6.0)
    };
    for offset in (0..15).map(|step| f64::from(step) * 0.01) {
        for base in ["standard", "feather", "memo-sine", "memo-impulse"] {
            let profile = format!("base = '{base}'; {INSTANT}; speed = 9");
            gap(0.69, offset)
                .tuned(&profile)
                .play("40,R")
                .always(1, |row| {
                    row.grounded && close(row.vx, 9.0) && close(row.y, 6.0)
                });
            assert_close(gap(1.0, offset).tuned(&profile).play("300,R").end().y, 1.0);
        }
    }
}

#[test]
fn a_fall_at_5000_tiles_a_second_lands_on_a_sliver() {
    let scene = void(9)
        .block([2.0, 3.0], [7.0, 3.01])
        .at(4.0, 900.0)
        .tuned("[jump]; gravity = 1e6; max_fall_speed = 5000");
    let trace = scene.play("30");
    assert_close(trace[5].vy, -5000.0);
    assert!(trace.end().grounded && (trace.end().y - 3.01).abs() < 1e-9);
}

#[test]
fn a_jump_up_a_slope_leaves_it_and_lands_on_it_again() {
    let trace = ramp(45.0).at(2.0, 1.0).play("40,R 40,R,J");
    assert_eq!(
        (trace.ticks_of(Event::Jump), trace.count(Event::Land)),
        (vec![41], 1)
    );
    assert_close(
        trace[50].y - trace[40].y,
        3.35 * (std::f64::consts::FRAC_PI_2 * 10.0 / 19.8).sin(),
    );
}

#[test]
fn the_maps_sides_are_walls_of_endless_height() {
    let trace = map("P..\n###").tuned("jump.height = 900").play("300,R,J");
    trace.always(30, |row| close(row.x, 2.65));
}
