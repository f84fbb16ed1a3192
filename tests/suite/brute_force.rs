//! Windows and deaths, against trying every tick and against attempts with random errors. Nothing
//! here uses the search: each obstacle has a way to play it, with a few ticks left open.

use jumpnote::{Event, Inputs, Simulation, Skill};

use crate::difficulty::gap;
use crate::scene::{Scene, map};

/// Ticks, and the keys held for them.
pub type Play = Vec<(u32, &'static str)>;

/// `None` if it neither finishes nor dies.
fn outcome(rules: &Simulation, play: &[(u32, &str)]) -> Option<bool> {
    let lines = play
        .iter()
        .filter(|it| it.0 > 0)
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
pub fn window(
    scene: &Scene,
    open: [std::ops::Range<u32>; 2],
    play: impl Fn(u32, u32) -> Play,
) -> u32 {
    let ((level, profile), [first, second]) = (scene.load(), open);
    let rules = Simulation::new(&level, &profile);
    let (from, to) = longest_run(first, |a| second.clone().any(|b| wins(&rules, &play(a, b))));
    to - from + 1
}

/// The widest window that the first can have, while leaving the second one as wide.
pub fn joint_window(
    scene: &Scene,
    open: [std::ops::Range<u32>; 2],
    play: impl Fn(u32, u32) -> Play,
) -> u32 {
    let ((level, profile), [first, second]) = (scene.load(), open);
    let rules = Simulation::new(&level, &profile);
    let left: Vec<_> = first
        .map(|a| {
            second
                .clone()
                .filter(|b| wins(&rules, &play(a, *b)))
                .count()
        })
        .collect();
    let fits = |width: &usize| {
        left.windows(*width)
            .any(|run| run.iter().all(|it| it >= width))
    };
    (1..).take_while(fits).count() as u32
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

fn low_roof(spikes: usize) -> Scene {
    map(&format!(
        "{}\n....^^^^^^^^^^^^^^^^\n.\n.\n.P........{:.<12}G\n{0}",
        "#".repeat(24),
        "^".repeat(spikes)
    ))
}

#[test]
fn gaps_and_ledges() {
    for scene in (2..=7)
        .map(gap)
        .chain([ledge(3, 3), ledge(4, 3), ledge(4, 2), ledge(5, 1)])
    {
        agrees(&scene, window(&scene, [0..120, 30..31], running_jump));
    }
}

#[test]
fn low_roofs() {
    for scene in (1..=3).map(low_roof) {
        let (level, profile) = scene.load();
        let rules = Simulation::new(&level, &profile);
        let holds = |press| {
            (1..20)
                .filter(|hold| wins(&rules, &running_jump(press, *hold)))
                .count()
        };
        let release = (0..90).map(holds).max().unwrap() as u32;
        agrees(
            &scene,
            release.min(window(&scene, [0..90, 1..20], running_jump)),
        );
    }
}

#[test]
fn ferries() {
    for speed in [6, 10] {
        let scene = map(&format!("P\n#{}\n{:.>32}", "\n.".repeat(9), "G")).with(&format!(
            "[[platform]]; path = [[7, 0], [33, 0]]; width = 6; speed = {speed}"
        ));
        let walk_off = |wait, steer| vec![(wait, ""), (steer, "R"), (400, "")];
        let leaving = scene.rated().0.moments()[0].window();
        assert!(
            leaving.abs_diff(window(&scene, [100..700, 6..70], walk_off)) <= 2,
            "{leaving}"
        );
    }
}

#[test]
fn springs() {
    for width in [4, 6] {
        let scene = map(&format!("{}G\n.P\n.\n.\n.\n.", ".".repeat(34)))
            .block([0.0, 0.0], [10.0, 4.0])
            .block([23.0, 0.0], [35.0, 5.0])
            .with(&format!("[[spring]]; at = [18, 0]; width = {width}"));
        let bounce = |press, again| vec![(press, "R"), (30, "R,J"), (again, "R"), (200, "R,J")];
        agrees(&scene, joint_window(&scene, [0..90, 1..40], bounce));
    }
}

#[test]
fn ropes() {
    for x in [19.0, 20.0] {
        let scene = gap(11).with(&format!("[[rope]]; at = [{x}, 8]; length = 6"));
        // If the first swing is too weak, it swings back for a second.
        let swing = |press, leap: u32| {
            let back = if leap < 70 {
                vec![]
            } else {
                vec![(45, "R"), (50, "L"), (50, "R"), (50, "L")]
            };
            [
                vec![(press, "R"), (25, "R,J")],
                back,
                vec![(leap % 70, "R"), (200, "R,J")],
            ]
            .concat()
        };
        agrees(&scene, window(&scene, [50..110, 1..140], swing));
    }
}

#[test]
fn walls() {
    // The way on is back over the run-up, by a kick off the far side of a pit.
    for width in [4, 5] {
        let rows = [
            "G",
            &"=".repeat(10 + width),
            ".",
            ".",
            ".",
            ".P",
            "############",
        ];
        let scene = map(&rows
            .map(|row| format!("{row:.<0$}#", 12 + width))
            .join("\n"))
        .tuned("base = 'inertia'");
        let kick = |press, again| {
            vec![
                (press, "R"),
                (again, "R,J"),
                (1, "R"),
                (1, "R,J"),
                (200, "L,J"),
            ]
        };
        agrees(&scene, window(&scene, [0..100, 10..70], kick));
    }
}

#[test]
fn pendulums() {
    // There is no jumping in this tunnel, so all that there is to choose is when to set off.
    for angle in [70, 100, 110] {
        let roof = "#".repeat(16);
        let scene = map(&format!("{roof}\n.P............G\n{roof}")).with(&format!(
            "[[pendulum]]; at = [8, 2.2]; upper = 1; lower = 1; upper_angle = {angle}; radius = 0.6"
        ));
        let ((level, profile), (difficulty, _)) = (scene.load(), scene.rated());
        let rules = Simulation::new(&level, &profile);
        let works = |wait: &u32| wins(&rules, &[(*wait, ""), (200, "R")]);
        let moment = difficulty.tightest().unwrap();
        let openings: Vec<_> = (0..900).filter(works).collect();
        let widths = || {
            openings
                .chunk_by(|a, b| a + 1 == *b)
                .map(|run| run.len() as u32)
        };
        assert!(
            widths().any(|width| width.abs_diff(moment.window()) <= 2),
            "{difficulty:?} {:?}",
            widths().collect::<Vec<_>>()
        );
        assert!(
            moment.window() + 2 >= widths().take(4).max().unwrap().min(40),
            "{difficulty:?}"
        );
    }
}

#[test]
fn attempts_with_random_errors_die_as_often_as_is_expected() {
    let mut random = fastrand::Rng::with_seed(1);
    for scene in [
        gap(5),
        gap(6),
        gap(7),
        ledge(4, 3),
        low_roof(2),
        low_roof(3),
    ] {
        let ((level, profile), (difficulty, _)) = (scene.load(), scene.rated());
        let rules = Simulation::new(&level, &profile);
        let table: Vec<Vec<_>> = (0..130)
            .map(|press| {
                (0..45)
                    .map(|hold| outcome(&rules, &running_jump(press, hold.max(1))))
                    .collect()
            })
            .collect();
        let middle = |(first, last): (u32, u32)| f64::from(first + last) / 2.0;
        let press = middle(longest_run(0..130, |press| {
            table[press as usize].contains(&Some(true))
        }));
        let (first, last) = longest_run(1..45, |hold| {
            table[press as usize][hold as usize] == Some(true)
        });
        let hold = if last == 44 {
            44.0
        } else {
            middle((first, last))
        };
        for skill in [Skill::Novice, Skill::Regular] {
            let mut erring = |aim: f64| {
                let normal = (-2.0 * (1.0 - random.f64()).ln()).sqrt()
                    * (std::f64::consts::TAU * random.f64()).cos();
                (aim + normal * skill.timing_error() * 60.0).round() as usize
            };
            let tries: Vec<_> = (0..200_000)
                .map(|_| table[erring(press)][erring(hold).min(44)])
                .collect();
            let [deaths, wins] =
                [false, true].map(|it| tries.iter().filter(|end| **end == Some(it)).count() as f64);
            let (simulated, expected) = (deaths / wins, difficulty.deaths(skill));
            assert!(
                (simulated - expected).abs() <= 0.2 * simulated + 0.002,
                "{skill:?}: {simulated}, {difficulty:?}"
            );
        }
    }
}
