//! What earlier releases stored and printed, in `tests/format-1` and `tests/format-2`. The window's own files are opened by the
//! tests in `src/app/tests`.

use std::hash::Hasher;
use std::path::{Path, PathBuf};

use jumpnote::{Inputs, Level, Search, Simulation, State, Verdict};
use rayon::prelude::*;
use serde_json::Value;

use crate::desk::{Outcome, run_in};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1");
const PRESETS: &str = "standard feather memo-sine memo-impulse celeste-like mario-like sonic-like";

fn run(arguments: &str) -> Outcome {
    run_in(Path::new(FOLDER), arguments)
}

fn stored(name: &str) -> String {
    std::fs::read_to_string(Path::new(FOLDER).join(name)).unwrap()
}

/// The changelog has its upgrade step.
const WITHDRAWN_KEY: &str = "closest";

/// Keys may be added. `may_differ` lists those whose values no release promises.
#[track_caller]
fn assert_extends(new: &Value, old: &Value, may_differ: &[&str]) {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            for (key, old) in old.iter().filter(|(key, _)| *key != WITHDRAWN_KEY) {
                let new = new.get(key).unwrap_or_else(|| panic!("`{key}` is gone"));
                if may_differ.contains(&key.as_str()) {
                    assert_eq!(
                        std::mem::discriminant(new),
                        std::mem::discriminant(old),
                        "{key}"
                    );
                } else {
                    assert_extends(new, old, may_differ);
                }
            }
        }
        (Value::Array(new), Value::Array(old)) => {
            assert_eq!(new.len(), old.len());
            new.iter()
                .zip(old)
                .for_each(|(new, old)| assert_extends(new, old, may_differ));
        }
        _ => assert_eq!(new, old),
    }
}

#[track_caller]
fn assert_prints(arguments: &str, file: &str, may_differ: &[&str]) {
    let [new, old] = [run(arguments).out, stored(file)].map(|text| serde_json::from_str(&text));
    assert_extends(&new.unwrap(), &old.unwrap(), may_differ);
}

/// The first tick on which two traces differ by more than a position's last printed decimal.
fn first_difference(new: &str, old: &str) -> Option<usize> {
    // A speed is a tick's move times sixty. The other columns must be equal.
    let tolerances = [0.0, 1.5e-6, 1.5e-6, 6e-5, 6e-5, 0.0, 0.0];
    let is_same_row = |new: &str, old: &str| {
        let mut cells = new.split(',').zip(old.split(',')).zip(tolerances);
        cells.all(
            |((new, old), tolerance)| match (new.parse::<f64>(), old.parse::<f64>()) {
                (Ok(new), Ok(old)) => (new - old).abs() <= tolerance,
                _ => new == old,
            },
        )
    };
    let [new, old] = [new, old].map(|trace| trace.lines().skip(1).collect::<Vec<_>>());
    (0..new.len().max(old.len())).find(|&tick| match (new.get(tick), old.get(tick)) {
        (Some(new), Some(old)) => !is_same_row(new, old),
        _ => true,
    })
}

#[test]
fn the_comparison_of_traces_sees_a_moved_body_a_lost_event_and_a_lost_tick() {
    let last_row = "1,1.150000,1.2,9.0,12.0,0,jump\n";
    let trace = format!("heading\n0,1.0,1.0,0.0,0.0,1,\n{last_row}");
    let changed = |from, to| first_difference(&trace.replace(from, to), &trace);
    assert_eq!(changed("1.150000", "1.150001"), None);
    assert_eq!(changed("1.150000", "1.150002"), Some(1));
    assert_eq!(changed("9.0", "9.0001"), Some(1));
    assert_eq!(changed("jump", ""), Some(1));
    assert_eq!(changed(last_row, ""), Some(1));
}

#[test]
fn each_preset_gives_its_trace_until_it_meets_a_corrected_move() {
    let a_rise_at_a_rope = Some;
    let jump_held_on_a_spring = Some;
    for (preset, parts_on) in [
        ("standard", a_rise_at_a_rope(191)),
        ("feather", None),
        ("memo-sine", jump_held_on_a_spring(174)),
        ("memo-impulse", None),
        ("celeste-like", None),
        ("mario-like", a_rise_at_a_rope(518)),
        ("sonic-like", jump_held_on_a_spring(83)),
    ] {
        let trace = run(&format!(
            "run traces/works.toml --jump {preset} --inputs traces/{preset}.inputs"
        ));
        let released = stored(&format!("traces/{preset}.csv"));
        assert_eq!(
            first_difference(&trace.out, &released),
            parts_on,
            "{preset}"
        );
    }
}

#[test]
fn the_editors_level_gives_its_trace_with_the_labs_profile() {
    let files = "home/levels/drawn.toml --jump home/jumps/my-jump.toml";
    let trace = run(&format!("run {files} --inputs traces/standard.inputs"));
    assert!(trace.out == stored("output/drawn.csv"));
}

/// The files in a folder of each release's campaign, in order.
fn campaign_files(folder: &str) -> Vec<PathBuf> {
    let tests = Path::new(FOLDER).parent().unwrap();
    let folders =
        ["format-1", "format-2"].map(|format| tests.join(format).join("campaign").join(folder));
    let entries = folders.iter().flat_map(|folder| folder.read_dir().unwrap());
    let mut files: Vec<_> = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
        .collect();
    files.sort();
    files
}

/// Plays a released route on its level, showing `see` each tick.
fn replay(route: &Path, mut see: impl FnMut(&State, jumpnote::Events)) -> State {
    let name = route.file_name().unwrap().to_str().unwrap();
    let level = format!("../{}.toml", name.split('.').next().unwrap());
    let level = Level::load(route.with_file_name(level)).unwrap();
    let profile = level.profile().unwrap();
    let rules = Simulation::new(&level, &profile);
    let mut state = rules.start();
    for buttons in Inputs::load(route).unwrap().iter() {
        let events = rules.step(&mut state, buttons);
        see(&state, events);
    }
    state
}

/// The same in debug and release builds, and on every machine. Only a change to the physics may
/// change the hash.
#[test]
fn the_campaigns_routes_give_the_same_bits() {
    let mut hasher = fnv::FnvHasher::default();
    for route in campaign_files("routes") {
        replay(&route, |state, events| {
            hasher.write(events.to_string().as_bytes());
            for value in [state.position(), state.velocity()].as_flattened() {
                hasher.write(&value.to_le_bytes());
            }
        });
    }
    assert_eq!(format!("{:016x}", hasher.finish()), "9689e8bad7afb392");
}

#[test]
fn a_route_that_meets_no_corrected_move_still_finishes() {
    let mut lost = Vec::new();
    for route in campaign_files("routes") {
        if !replay(&route, |_, _| {}).is_finished() {
            let format = route.iter().nth_back(3).unwrap().display();
            lost.push(format!("{format}/{}", route.file_stem().unwrap().display()));
        }
    }
    let listed = include_str!("../routes-with-corrected-moves.txt").lines();
    assert_eq!(
        lost,
        Vec::from_iter(listed.filter(|line| !line.starts_with('#')))
    );
}

#[test]
#[ignore = "searches fifty levels; run it with --release"]
fn every_released_level_still_has_a_route() {
    let files = campaign_files("");
    assert_eq!(files.len(), 50);
    files.par_iter().for_each(|file| {
        let level = Level::load(file).unwrap();
        let findings = Search::default().run(&Simulation::new(&level, &level.profile().unwrap()));
        assert_eq!(findings.verdict(), Verdict::Found, "{}", file.display());
    });
}

#[test]
fn the_json_keeps_its_keys_and_their_values() {
    let measure = format!("measure {PRESETS} home/jumps/my-jump.toml");
    assert_prints(&format!("{measure} --export"), "output/export.json", &[]);
    assert_prints(&format!("{measure} --json"), "output/measure.json", &[]);
    assert_prints(
        "check --json home/levels/three-stars.toml output/walled.toml output/bad.toml",
        "output/check.json",
        &["ticks_searched", "ticks", "seconds", "help"],
    );
}
