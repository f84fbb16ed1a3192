//! Proof that the soak's judge can fail: for each guarantee in `docs/physics.md`, a true tick that
//! passes is broken on purpose, and must be caught.

use jumpnote::internals::PathPoint;
use jumpnote::{Buttons, Events, Inputs, Level, Profile, Simulation};

use crate::soak::geometry::Point;
use crate::soak::judge::{Fault, Judge};
use crate::soak::play_tick;
use crate::soak::scenario::{Platform, Scenario};
use crate::soak::world::TickRecord;

fn scene(rows: &str) -> Scenario {
    Scenario::with_map(&rows.split(' ').map(String::from).collect::<Vec<_>>())
}

fn flat() -> Scenario {
    scene("############")
}

fn ferry(one_way: bool) -> Scenario {
    let mut scene = flat();
    scene.add_platform(Platform {
        path: vec![[4.0, 5.0], [8.0, 6.0]],
        speed: 3.0,
        width: 3.0,
        one_way,
        ..Platform::default()
    });
    scene
}

fn spring() -> Scenario {
    let mut scene = flat();
    scene.add_spring([4.0, 1.0], "");
    scene
}

fn play(scene: &Scenario, start: Point, inputs: &str) -> Vec<TickRecord> {
    let level = Level::parse("planted.toml", &scene.level()).unwrap();
    let profile = Profile::default();
    let rules = Simulation::new(&level, &profile);
    let mut state = rules.start_at(start).unwrap();
    let mut held_before = Buttons::NONE;
    let inputs = Inputs::parse("", &inputs.replace(' ', "\n")).unwrap();
    let ticks = inputs.iter().map(|held| {
        play_tick(
            &rules,
            &mut state,
            std::mem::replace(&mut held_before, held),
            held,
        )
    });
    ticks.collect()
}

fn first_fault(scene: &Scenario, ticks: &[TickRecord]) -> Option<Fault> {
    let mut judge = Judge::default();
    ticks.iter().find_map(|tick| judge.judge(scene, tick).err())
}

/// What the judge says once `plant` has broken the last tick. Unbroken, the run must pass.
#[track_caller]
fn planted(
    scene: Scenario,
    start: Point,
    inputs: &str,
    plant: impl Fn(&mut TickRecord),
) -> Option<Fault> {
    let mut ticks = play(&scene, start, inputs);
    assert_eq!(first_fault(&scene, &ticks), None);
    plant(ticks.last_mut().unwrap());
    first_fault(&scene, &ticks)
}

/// Has the feet go on by each of these offsets in turn.
fn going_on(offsets: &[Point]) -> impl Fn(&mut TickRecord) {
    move |tick| {
        for [x, y] in offsets {
            let feet = [tick.after.feet[0] + x, tick.after.feet[1] + y];
            tick.path.push(PathPoint {
                feet,
                time: tick.after.clock.into(),
            });
            tick.after.feet = feet;
        }
    }
}

fn staying_put(tick: &mut TickRecord) {
    tick.path.truncate(1);
    tick.after.feet = tick.before.feet;
}

fn a_jump() -> Events {
    play(&flat(), [4.0, 1.0], "1,J")[0].events
}

#[test]
fn guarantee_1_nothing_is_entered_or_passed_through() {
    let by_a_block = |offsets| {
        planted(
            scene("....#... ########"),
            [3.5, 1.0],
            "1",
            going_on(offsets),
        )
    };
    assert_eq!(by_a_block(&[[0.2, 0.0]]), Some(Fault::InsideASolid));
    assert_eq!(by_a_block(&[[2.0, 0.0]]), Some(Fault::ThroughASolid));
    assert_eq!(
        by_a_block(&[[0.2, 0.0], [-0.2, 0.0]]),
        Some(Fault::ThroughASolid)
    );
    assert_eq!(
        by_a_block(&[[0.0, 1.0], [2.0, 0.0], [0.0, -1.0]]),
        Some(Fault::Creeping)
    );

    let pencil = planted(
        scene("....%... ########"),
        [3.5, 1.0],
        "1,R",
        going_on(&[[2.0, 0.0]]),
    );
    assert_eq!(pencil, Some(Fault::ThroughASolid));
    let platform = planted(ferry(false), [4.0, 7.0], "1", going_on(&[[0.0, -4.0]]));
    assert_eq!(platform, Some(Fault::ThroughASolid));
    let off_the_path = planted(flat(), [4.0, 1.0], "1,R", |tick| tick.after.feet[0] += 1.0);
    assert_eq!(off_the_path, Some(Fault::Teleported));
    let lost = planted(flat(), [4.0, 1.0], "1", |tick| {
        tick.after.feet[1] = f64::NAN
    });
    assert_eq!(lost, Some(Fault::NotANumber));
}

#[test]
fn guarantee_2_a_joint_cannot_be_felt() {
    for (rows, start) in [
        ("########", [3.9, 1.0]),
        ("%%%%%%%%", [3.9, 1.0]),
        ("..../### .../#### ########", [3.8, 1.92]),
    ] {
        let start = play(&scene(rows), start, "30")[29].after.feet;
        for ticks in 1..6 {
            let snag = planted(scene(rows), start, &format!("{ticks},R"), |tick| {
                tick.after.run = 0.0
            });
            assert_eq!(snag, Some(Fault::StoppedByNothing), "{rows} {ticks}");
        }
    }
}

#[test]
fn guarantee_3_only_ground_is_stood_on_and_without_creeping() {
    let slope = scene(".../# #####");
    let creep = planted(slope, [3.5, 2.0], "30", going_on(&[[-0.0001, -0.0001]]));
    assert_eq!(creep, Some(Fault::Creeping));

    let mut steep = flat();
    steep.add_solid(vec![[2.0, 1.0], [8.0, 1.0], [8.0, 9.0]]);
    let on_a_wall = planted(steep, [6.0, 7.0], "12", |tick| {
        tick.after.is_grounded = true
    });
    assert_eq!(on_a_wall, Some(Fault::StandingOnNothing));
}

#[test]
fn guarantee_4_a_wall_gives_no_jump() {
    let wall = scene("....# ....# ....# ....# #####");
    let kick = planted(wall, [3.6, 4.0], "10,R 1,R,J", |tick| {
        tick.events = a_jump()
    });
    assert_eq!(kick, Some(Fault::JumpFromNothing));
}

#[test]
fn guarantee_5_a_body_between_two_walls_has_landed() {
    let mut notch = flat();
    notch.add_solid(vec![[2.0, 1.0], [4.0, 1.0], [2.0, 6.0]]);
    notch.add_solid(vec![[4.0, 1.0], [6.0, 1.0], [6.0, 6.0]]);
    let mut ticks = play(&notch, [4.0, 5.0], "90");
    assert_eq!(first_fault(&notch, &ticks), None);
    for tick in &mut ticks {
        tick.before.is_grounded = false;
        tick.after.is_grounded = false;
    }
    assert_eq!(first_fault(&notch, &ticks), Some(Fault::HangingInTheAir));
}

#[test]
fn guarantee_6_a_ledge_holds_the_body_level() {
    let slip = planted(
        scene("####.... ####.... ########"),
        [4.2, 3.0],
        "1,R",
        |tick| {
            going_on(&[[0.0, -0.05]])(tick);
            tick.after.is_grounded = false;
        },
    );
    assert_eq!(slip, Some(Fault::LedgeLetGo));
}

#[test]
fn guarantee_7_a_one_way_floor_holds_from_above_and_not_from_below() {
    let shelf = || scene("..====.. ........ ########");
    let sinks = going_on(&[[0.0, -0.1]]);
    assert_eq!(
        planted(shelf(), [4.0, 3.0], "5,D", &sinks),
        Some(Fault::ThroughAFloor)
    );
    assert_eq!(
        planted(ferry(true), [4.0, 5.0], "5", &sinks),
        Some(Fault::ThroughAFloor)
    );
    let pad = planted(spring(), [4.0, 2.5], "1,D,J", |tick| {
        staying_put(tick);
        sinks(tick);
        tick.events = Events::default();
    });
    assert_eq!(pad, Some(Fault::ThroughAFloor));
    // The deck rises through a body that it should have lifted.
    assert_eq!(
        planted(ferry(true), [4.0, 5.0], "5", staying_put),
        Some(Fault::ThroughAFloor)
    );

    let half_lifted = planted(ferry(true), [4.0, 5.0], "5", |tick| {
        staying_put(tick);
        going_on(&[[0.0, 0.005]])(tick);
    });
    assert_eq!(half_lifted, Some(Fault::ThroughAFloor));

    let bump = play(
        &scene("######## ........ ........ ########"),
        [4.0, 1.0],
        "5,J",
    )[4]
    .events;
    let from_below = planted(shelf(), [4.0, 1.0], "5,J", |tick| tick.events = bump);
    assert_eq!(from_below, Some(Fault::BumpedOnNothing));
}

#[test]
fn guarantee_8_a_platform_carries_exactly_and_kills_only_with_no_room() {
    let slips = planted(ferry(false), [4.0, 5.0], "5", going_on(&[[-0.001, 0.0]]));
    assert_eq!(slips, Some(Fault::NotCarried));

    // Its end shoves the body along open ground.
    let mut plough = flat();
    plough.add_platform(Platform {
        path: vec![[2.0, 1.7], [8.0, 1.7]],
        speed: 3.0,
        width: 2.0,
        ..Platform::default()
    });
    let crushed = planted(plough, [3.5, 1.0], "20", |tick| {
        staying_put(tick);
        tick.after.is_dead = true;
    });
    assert_eq!(crushed, Some(Fault::KilledByNothing));

    // It comes down on a body whose pad can still give way.
    let mut press = spring();
    press.add_platform(Platform {
        path: vec![[4.0, 4.0], [4.0, 1.0]],
        speed: 1.0,
        width: 2.0,
        ..Platform::default()
    });
    let pressed = planted(press, [4.0, 2.5], "20", |tick| {
        staying_put(tick);
        tick.after.is_dead = true;
    });
    assert_eq!(pressed, Some(Fault::KilledByNothing));
}

#[test]
fn guarantee_9_a_press_gives_one_jump() {
    let forgets = |tick: &mut TickRecord| {
        staying_put(tick);
        tick.events = Events::default();
    };
    assert_eq!(
        planted(flat(), [4.0, 1.0], "1,J", forgets),
        Some(Fault::LostJump)
    );
    assert_eq!(
        planted(flat(), [4.0, 1.0], "1,D,J", forgets),
        Some(Fault::LostJump)
    );
    // The fall lands on tick 13.
    assert_eq!(
        planted(flat(), [4.0, 3.0], "10 4,J", forgets),
        Some(Fault::LostJump)
    );

    let bounce = play(&spring(), [4.0, 8.0], "40");
    let throw = bounce
        .iter()
        .position(|tick| tick.events.contains(jumpnote::Event::Spring))
        .unwrap();
    let press = format!("{} 1,J 5", throw - 5);
    let on_a_spring = planted(spring(), [4.0, 8.0], &press, |tick| {
        tick.events = bounce[throw].events
    });
    assert_eq!(on_a_spring, Some(Fault::LostJump));

    let again = planted(flat(), [4.0, 1.0], "60,J", |tick| tick.events = a_jump());
    assert_eq!(again, Some(Fault::JumpWithoutAPress));
}

#[test]
fn guarantee_10_hazards_are_swept_and_pencil_keeps_its_times() {
    let mut blade = flat();
    blade.add_hazard(vec![[6.0, 1.0], [6.01, 1.0], [6.0, 4.0]]);
    let through = going_on(&[[4.0, 0.0]]);
    assert_eq!(
        planted(blade, [4.0, 1.0], "1,R", &through),
        Some(Fault::AliveInAHazard)
    );
    let mut eraser = flat();
    eraser.add_eraser([[6.0, 1.0], [6.0, 9.0]], 2.0);
    assert_eq!(
        planted(eraser, [4.0, 1.0], "1,R", &through),
        Some(Fault::AliveInAHazard)
    );

    let hole = || scene("#%# ###");
    let early = planted(hole(), [1.5, 2.0], "20", |tick| {
        tick.after.rubbed_out.push([1.0, 1.0])
    });
    assert_eq!(early, Some(Fault::PencilGoneEarly));
    let redrawn = planted(hole(), [1.5, 2.0], "200", |tick| {
        tick.after.rubbed_out.clear()
    });
    assert_eq!(redrawn, Some(Fault::InsideASolid));
}
