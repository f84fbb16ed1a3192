//! The whole exported controller: on a real character body in Godot, and in C#.

use std::fmt::Write;
use std::process::Command;

use jumpnote::{Buttons, Inputs, Level, Profile, Simulation};

use crate::desk::Desk;
use crate::engines::presets;

struct Scene {
    name: &'static str,
    /// Each as x, y, x, y... The body starts at 5, 2.
    outlines: &'static [&'static [f64]],
    inputs: &'static str,
    /// How many tiles from ours the body may be on any tick.
    tolerance: f64,
}

const FLOOR: &[f64] = &[0.0, 0.0, 300.0, 0.0, 300.0, 2.0, 0.0, 2.0];

#[rustfmt::skip]
const SCENES: [Scene; 4] = [
    Scene {
        name: "flat ground",
        outlines: &[FLOOR],
        inputs: "40,R 30,R,J 10,L,J 45 3,J 40,R 25,J 20,D 20,L 8,R,J 6,R 20,R,J 60",
        tolerance: 0.03,
    },
    Scene {
        name: "slopes",
        outlines: &[FLOOR, &[8.0, 2.0, 40.0, 2.0, 24.0, 6.0, 16.0, 6.0]],
        inputs: "50,R 25,R,J 190,R 40 60,L",
        tolerance: 0.15,
    },
    Scene {
        name: "a ceiling",
        outlines: &[FLOOR, &[1.0, 4.0, 90.0, 4.0, 90.0, 5.0, 1.0, 5.0]],
        inputs: "40,J 20,R 30,R,J 10,R 2,J 50",
        tolerance: 0.03,
    },
    Scene {
        name: "a shaft",
        outlines: &[FLOOR, &[2.0, 2.0, 3.0, 2.0, 3.0, 60.0, 2.0, 60.0], &[6.0, 2.0, 7.0, 2.0, 7.0, 60.0, 6.0, 60.0]],
        inputs: "24,R,J 2,R 24,L,J 2,L 24,R,J 2,R 24,L,J 25,L 2 30,L,J 15,L,D 60",
        tolerance: 0.15,
    },
];

/// It puts the exported course's own body in each scene, and prints where that is on each tick.
const TRIAL: &str = "extends SceneTree
var scenes = SCENES
var course = null
func _iteration(_delta):
	if course:
		course.player.position = course.to_pixels(Vector2(5, 2.003))
		var line = 'trace'
		for keys in scenes.pop_front()[1]:
			course.player.play(int('R' in keys) - int('L' in keys), 'J' in keys, 'D' in keys)
			var feet = course.player.position / course.player.TILE
			line += ' %f %f' % [feet.x, -feet.y]
		print(line)
		course.free()
	if scenes.empty():
		quit()
		return
	course = load('res://course.tscn').instance()
	course.outlines = scenes[0][0]
	root.add_child(course)
	course.player.set_physics_process(false)
";

/// It plays the project as it is, with its own keys.
const PLAY: &str = "extends SceneTree
var ticks = 0
var course = load(ProjectSettings.get_setting('application/run/main_scene')).instance()
func _initialize():
	root.add_child(course)
	Input.action_press('ui_right')
func _iteration(_delta):
	ticks += 1
	if ticks == 45:
		Input.action_press('ui_accept')
	if ticks == 65:
		Input.action_release('ui_right')
	if ticks == 120:
		print('feet ', (course.player.position / course.player.TILE).round())
		quit()
";

fn run(desk: &Desk, command: &str) -> String {
    let mut words = command.split(' ');
    let mut process = Command::new(words.next().unwrap());
    let output = process
        .args(words)
        .current_dir(desk.0.path())
        .output()
        .unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(
        output.status.success() && !printed.contains("SCRIPT ERROR"),
        "{command}: {printed}"
    );
    printed
}

impl Scene {
    fn buttons(&self) -> Vec<Buttons> {
        Inputs::parse("", &self.inputs.replace(' ', "\n"))
            .unwrap()
            .iter()
            .collect()
    }

    /// The letters of the keys that are held on each tick.
    fn keys(&self) -> Vec<String> {
        let stretches = self
            .inputs
            .split(' ')
            .map(|stretch| stretch.split_once(',').unwrap_or((stretch, "")));
        stretches
            .flat_map(|(ticks, keys)| vec![keys.to_owned(); ticks.parse().unwrap()])
            .collect()
    }

    fn our_trace(&self, profile: &Profile) -> Vec<[f64; 2]> {
        let mut text = format!("map = '''\n.....P\n.\n{}'''\n", ".".repeat(300));
        for outline in self.outlines {
            writeln!(
                text,
                "[[polygon]]\npoints = {:?}",
                outline.as_chunks::<2>().0
            )
            .unwrap();
        }
        let level = Level::parse(self.name, &text).unwrap();
        let rules = Simulation::new(&level, profile);
        let mut state = rules.start_at([5.0, 2.0]).unwrap();
        let step = |buttons| {
            rules.step(&mut state, buttons);
            state.position()
        };
        self.buttons().into_iter().map(step).collect()
    }

    /// The furthest that a printed trace is from ours.
    fn greatest_error(&self, profile: &Profile, printed: &str) -> f64 {
        let numbers: Vec<f64> = printed
            .split(' ')
            .map(|number| number.parse().unwrap())
            .collect();
        let (theirs, ours) = (numbers.as_chunks::<2>().0, self.our_trace(profile));
        assert_eq!(theirs.len(), ours.len());
        let errors = ours
            .iter()
            .zip(theirs)
            .map(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1]));
        errors.fold(0.0, f64::max)
    }
}

/// Prints each error, and fails if any is past its scene's tolerance.
fn compare(traces_of: impl Fn(&Desk, &str) -> String, desk: &Desk) {
    let mut strays = Vec::new();
    for name in presets(desk) {
        let printed = traces_of(desk, &name);
        let traces: Vec<_> = printed
            .lines()
            .filter_map(|line| line.strip_prefix("trace "))
            .collect();
        assert_eq!(traces.len(), SCENES.len(), "{printed}");
        for (scene, trace) in SCENES.iter().zip(traces) {
            let error = scene.greatest_error(&Profile::preset(&name).unwrap(), trace);
            let line = format!("{name} on {}: {error:.3}", scene.name);
            println!("{line}");
            strays.extend((error > scene.tolerance).then_some(line));
        }
    }
    assert!(strays.is_empty(), "{strays:#?}");
}

#[test]
#[ignore = "needs godot3-server"]
fn a_character_body_in_godot_follows_our_trace() {
    let desk = Desk::with(&[]);
    let scenes = SCENES.map(|scene| format!("[{:?}, {:?}]", scene.outlines, scene.keys()));
    desk.write(
        "game/trial.gd",
        &TRIAL.replace("SCENES", &format!("[{}]", scenes.join(", "))),
    );
    let traces_of = |desk: &Desk, name: &str| {
        desk.output(&format!(
            "measure {name} --engine godot3-project --export game"
        ));
        run(desk, "timeout 60 godot3-server --path game -s trial.gd")
    };
    compare(traces_of, &desk);
}

#[test]
#[ignore = "needs godot3-server"]
fn the_project_opens_and_its_keys_jump_onto_the_ledge() {
    let desk = Desk::with(&[("game/play.gd", PLAY)]);
    desk.output("measure inertia --engine godot3-project --export game");
    let printed = run(&desk, "timeout 60 godot3-server --path game -s play.gd");
    assert!(
        printed.contains("feet (11, -2)") && !printed.contains("res://"),
        "{printed}"
    );
}

#[test]
#[ignore = "needs gdtoolkit"]
fn the_project_for_godot_4_parses_as_its_gdscript() {
    let desk = Desk::with(&[]);
    for name in ["standard", "memo-impulse", "celeste-like"] {
        desk.output(&format!(
            "measure {name} --engine godot-project --export game"
        ));
        run(&desk, "gdparse game/jump.gd game/player.gd game/course.gd");
    }
}

#[test]
#[ignore = "needs mono-mcs"]
fn the_example_for_unity_compiles_against_floats_and_follows_our_trace() {
    let desk = Desk::with(&[("Unity.cs", include_str!("../engines/Unity.cs"))]);
    let lines = SCENES.map(|scene| {
        let outlines: Vec<_> = scene
            .outlines
            .iter()
            .map(|outline| format!("{outline:?}"))
            .collect();
        format!(
            "{}|{}",
            outlines.join(";").replace(['[', ']'], ""),
            scene.keys().join(";")
        )
    });
    desk.write("scenes.txt", &lines.join("\n"));
    let traces_of = |desk: &Desk, name: &str| {
        desk.output(&format!("measure {name} --export Jump.cs"));
        let class = desk.read("Jump.cs");
        let example: Vec<_> = class
            .lines()
            .filter_map(|line| line.strip_prefix("//     "))
            .collect();
        desk.write("Player.cs", &example.join("\n"));
        run(
            desk,
            "mcs -warnaserror Jump.cs Player.cs Unity.cs -out:trial.exe",
        );
        run(desk, "mono trial.exe")
    };
    compare(traces_of, &desk);
}

#[test]
fn a_project_needs_a_folder_and_exporting_again_replaces_only_its_class() {
    let desk = Desk::with(&[]);
    desk.assert_refuses("measure standard --engine godot-project", "--export FOLDER");
    desk.output("measure standard --engine godot-project --export game");
    assert!(
        desk.read("game/player.gd")
            .contains("\nextends CharacterBody2D\n\n")
    );
    desk.write("game/player.gd", "# mine");
    desk.output("measure feather --engine godot-project --export game");
    assert!(desk.read("game/jump.gd").contains("\"feather\""));
    assert_eq!(desk.read("game/player.gd"), "# mine");
    desk.write("game/jump.gd", "# mine");
    desk.assert_refuses(
        "measure feather --engine godot-project --export game",
        "--force",
    );
}
