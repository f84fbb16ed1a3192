//! A jump in another engine: the exported figures, and the classes run by Godot and Mono.

use std::process::Command;

use jumpnote::{Buttons, Level, Profile, Simulation};
use serde_json::Value;

use crate::desk::Desk;

/// The body stands on pencil ground, which goes, over a floor this far below.
const DROP: usize = 4;
const TICKS: usize = 158;

/// Each plays every line of `presses.txt`, and prints its heights. The pencil goes on tick `GONE`.
const GODOT: &str = "extends SceneTree
func _init():
	var file = File.new()
	file.open('res://presses.txt', File.READ)
	for line in file.get_as_text().split('\\n', false):
		var jump = load('res://jump.gd').new()
		var y = 0.0
		var heights = 'y'
		for tick in line.length():
			var ground = 0.0 if tick < GONE else -DROP
			y += jump.step(line[tick] == 'J', y - ground < 1e-9, y - ground)
			heights += ' %.8f' % y
		print(heights)
	quit()
";
const CSHARP: &str = "using System;
class Trial { static void Main() {
    foreach (string line in System.IO.File.ReadAllLines(\"presses.txt\")) {
        var jump = new Jump();
        double y = 0;
        Console.Write(\"y\");
        for (int tick = 0; tick < line.Length; tick++) {
            double ground = tick < GONE ? 0 : -DROP;
            y += jump.Step(line[tick] == 'J', y - ground < 1e-9, y - ground);
            Console.Write(\" \" + y.ToString(\"R\", System.Globalization.CultureInfo.InvariantCulture));
        }
        Console.WriteLine();
    }
} }";

pub fn presets(desk: &Desk) -> Vec<String> {
    desk.output("unpack");
    let files = desk.0.path().join("presets").read_dir().unwrap();
    files
        .map(|entry| {
            entry
                .unwrap()
                .path()
                .file_stem()
                .unwrap()
                .display()
                .to_string()
        })
        .collect()
}

fn our_heights(profile: &Profile, presses: &str) -> Vec<f64> {
    let level = Level::parse(
        "",
        &format!("map = '''\n.P.\n.%.\n{}###'''", "...\n".repeat(DROP - 1)),
    );
    let level = level.unwrap();
    let rules = Simulation::new(&level, profile);
    let mut state = rules.start();
    let step = |press| {
        rules.step(
            &mut state,
            if press == 'J' {
                Buttons::JUMP
            } else {
                Buttons::NONE
            },
        );
        state.position()[1] - (DROP + 1) as f64
    };
    presses.chars().map(step).collect()
}

/// Taps and holds, a press on each tick of coyote time and after, and hammering at many speeds.
fn press_patterns(gone: usize) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(1);
    let once = |wait: usize, held: usize| ".".repeat(wait) + &"J".repeat(held);
    let mut patterns: Vec<_> = [0, 1, 2, 5, 9, 20, TICKS].map(|held| once(1, held)).into();
    patterns.extend((gone - 1..gone + 30).map(|wait| once(wait, 40)));
    for longest in (3..43).map(|index| 2 + index / 2) {
        let presses = (0..TICKS).map(|_| once(random.usize(1..longest), random.usize(1..longest)));
        patterns.push(presses.collect());
    }
    patterns
        .iter()
        .map(|pattern| format!("{pattern:.<TICKS$.TICKS$}"))
        .collect()
}

fn assert_class_matches(engine: &str, [class, trial]: [&str; 2], code: &str, commands: &[&str]) {
    let desk = Desk::with(&[(
        "odd.toml",
        "name = \"a\\nquit()\\u2028}\"\nbase = 'feather'\njump.air_jumps = 2",
    )]);
    let idle = our_heights(&Profile::default(), &".".repeat(TICKS));
    let gone = idle.iter().position(|height| *height < 0.0).unwrap();
    let patterns = press_patterns(gone);
    desk.write("presses.txt", &patterns.join("\n"));
    desk.write(
        trial,
        &code
            .replace("GONE", &gone.to_string())
            .replace("DROP", &format!("{DROP}.0")),
    );
    for name in presets(&desk)
        .into_iter()
        .map(|name| format!("presets/{name}.toml"))
        .chain(["odd.toml".into()])
    {
        desk.output(&format!(
            "measure {name} --engine {engine} --export {class}"
        ));
        let run = |command: &&str| {
            let mut words = command.split(' ');
            let mut command = Command::new(words.next().unwrap());
            let output = command
                .args(words)
                .current_dir(desk.0.path())
                .output()
                .unwrap();
            assert!(output.status.success(), "{output:?}");
            String::from_utf8(output.stdout).unwrap()
        };
        let printed: String = commands.iter().map(run).collect();
        let lines: Vec<_> = printed
            .lines()
            .filter_map(|line| line.strip_prefix("y "))
            .collect();
        assert_eq!(lines.len(), patterns.len(), "{name}: {printed}");
        let profile = Profile::load(desk.0.path().join(&name)).unwrap();
        for (line, presses) in lines.iter().zip(&patterns) {
            let theirs: Vec<f64> = line
                .split(' ')
                .map(|number| number.parse().unwrap())
                .collect();
            let ours = our_heights(&profile, presses);
            // Godot 3's `min` is in single precision.
            let apart = (0..TICKS).find(|tick| (ours[*tick] - theirs[*tick]).abs() > 1e-5);
            assert_eq!(
                apart.map(|tick| (tick, ours[tick], theirs[tick])),
                None,
                "{name} with {presses}"
            );
        }
    }
}

#[test]
#[ignore = "needs godot3-server"]
fn godot_plays_every_preset_as_we_do() {
    assert_class_matches(
        "godot",
        ["jump.gd", "trial.gd"],
        GODOT,
        &["godot3-server -s trial.gd"],
    );
}

#[test]
#[ignore = "needs mono-mcs"]
fn mono_plays_every_preset_as_we_do() {
    let commands = [
        "mcs -warnaserror Jump.cs Trial.cs -out:trial.exe",
        "mono trial.exe",
    ];
    assert_class_matches("csharp", ["Jump.cs", "Trial.cs"], CSHARP, &commands);
}

#[test]
fn the_true_figures_give_the_rise_in_an_ordinary_loop() {
    let desk = Desk::with(&[]);
    let exported = desk.output(&format!("measure {} --export", presets(&desk).join(" ")));
    for jump in serde_json::from_str::<Vec<Value>>(&exported).unwrap() {
        let figure = |key: &str| jump["physics"][key].as_f64().unwrap();
        let heights: Vec<f64> = serde_json::from_value(jump["heights"].clone()).unwrap();
        let (mut speed, mut height, mut tick) = (figure("stepped_launch_speed"), 0.0, 0);
        while speed > figure("rise_gravity") / 60.0 {
            speed -= figure("rise_gravity") / 60.0;
            (height, tick) = (height + speed / 60.0, tick + 1);
            assert!(
                (height - heights[tick]).abs() < figure("rise_error") + 0.005,
                "{}",
                jump["name"]
            );
        }
        assert!((height - heights.into_iter().fold(0.0, f64::max)).abs() < 0.005);
        assert_eq!(
            figure("rise_error") < 1e-5,
            jump["jump"]["curve"] == "parabola"
        );
    }
}

#[test]
fn a_class_is_of_one_jump_and_its_name_stays_in_a_comment() {
    let desk = Desk::with(&[("odd.toml", "name = \"a\\r\\nquit() {hz}\"")]);
    let class = desk.output("measure odd.toml --engine godot");
    assert!(class.starts_with("# The controller \"a  quit() {hz}\"") && !class.contains('@'));
    desk.assert_refuses("measure standard feather --engine csharp", "one jump");
}

#[test]
#[ignore = "takes seconds; .ci/run runs it"]
fn a_jump_too_slow_to_measure_is_refused() {
    let desk = Desk::with(&[("slow.toml", "jump.max_fall_speed = 0.01")]);
    desk.assert_refuses("measure slow.toml --hz 10000", "lower --hz");
}
