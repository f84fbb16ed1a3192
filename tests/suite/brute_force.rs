//! Windows and deaths, against trying every tick and against attempts with random errors. Nothing
//! here uses the search: each obstacle has a way to play it, with a few ticks left open.

use jumpnote::{Event, Inputs, Simulation, Skill};

use crate::playtesters::gap;
use crate::scene::{Scene, map};

/// Ticks, and the keys held for them.
type Play = Vec<(u32, &'static str)>;

/// `None` if it neither finishes nor dies.
fn outcome(rules: &Simulation, play: &[(u32, &str)]) -> Option<bool> {
    let lines = play
        .iter()
        .filter(|step| step.0 > 0)
        .map(|(ticks, keys)| format!("{ticks},{keys}"));
    let lines: Vec<_> = lines
        .map(|line| line.trim_end_matches(',').to_owned())
        .collect();
    let mut state = rules.start();
    Inputs::parse("play", &lines.join("\n"))
        .unwrap()
        .iter()
        .find_map(|buttons| {
            let events = rules.step(&mut state, buttons);
            (events.contains(Event::Goal) || events.contains(Event::Die))
                .then(|| state.is_finished())
        })
}

fn wins(rules: &Simulation, play: &[(u32, &str)]) -> bool {
    outcome(rules, play) == Some(true)
}

/// The first and last of the longest run of ticks that work.
fn longest_run(ticks: std::ops::Range<u32>, works: impl Fn(u32) -> bool) -> (u32, u32) {
    let worked: Vec<_> = ticks.filter(|tick| works(*tick)).collect();
    let run = worked
        .chunk_by(|a, b| a + 1 == *b)
        .max_by_key(|run| run.len())
        .expect("none works");
    (run[0], run[run.len() - 1])
}

/// The window of the first tick that is left open, if any value of the second may be chosen.
fn window(scene: &Scene, open: [std::ops::Range<u32>; 2], play: impl Fn(u32, u32) -> Play) -> u32 {
    let ((level, profile), [first, second]) = (scene.load(), open);
    let rules = Simulation::new(&level, &profile);
    let (from, to) = longest_run(first, |a| second.clone().any(|b| wins(&rules, &play(a, b))));
    to - from + 1
}

#[track_caller]
fn agrees(scene: &Scene, expected: u32) {
    let (difficulty, _) = scene.rated();
    let tightest = difficulty.tightest().expect("it needs timing").window();
    assert!(
        tightest.abs_diff(expected) <= 2,
        "{expected} by brute force: {difficulty:?}"
    );
}

fn running_jump(press: u32, hold: u32) -> Play {
    vec![(press, "R"), (hold, "R,J"), (300, "R")]
}

fn ledge(across: usize, up: usize) -> Scene {
    let high = format!("{}########\n", ".".repeat(12 + across));
    map(&format!(
        "{}G\n{}.P{}########\n############",
        ".".repeat(19 + across),
        high.repeat(up - 1),
        ".".repeat(10 + across)
    ))
}

#[test]
#[ignore = "plays many levels; run it with --release"]
fn gaps_and_ledges() {
    for scene in [
        gap(2),
        gap(4),
        ledge(3, 3),
        ledge(4, 3),
        ledge(4, 2),
        ledge(5, 1),
    ] {
        agrees(&scene, window(&scene, [0..120, 30..31], running_jump));
    }
}

/// Beside one who only aims a press at the middle of its window, the players gain by lining a jump
/// up, and lose by lapses and by the table's errors. This jump cannot be steered, as otherwise they
/// would aim early and turn back from most misses.
#[test]
#[ignore = "plays many levels; run it with --release"]
fn they_die_about_as_often_as_a_press_with_their_error_misses() {
    let scene = gap(7).tuned("[run]\nair_acceleration = 0\nair_braking = 0\nair_turning = 0");
    let (rated, _) = scene.rated();
    let window = f64::from(window(&scene, [0..120, 30..31], running_jump));
    for skill in [Skill::Novice, Skill::Regular, Skill::Expert] {
        let deviation = skill.timing_error() * 60.0;
        let hit = libm::erf(window / 2.0 / deviation / std::f64::consts::SQRT_2);
        let ratio = rated.deaths(skill) / (1.0 / hit - 1.0);
        assert!((0.4..2.0).contains(&ratio), "{skill:?}: {ratio}");
    }
    assert!(rated.seconds(Skill::Novice) > rated.seconds(Skill::Expert));
}
