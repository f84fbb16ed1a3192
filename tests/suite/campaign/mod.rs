//! The twenty levels and the ten proofs, held to what they were designed to be.

mod ideas;
mod pages;
mod routes;

use std::path::{Path, PathBuf};

use jumpnote::internals::medal_times;
use jumpnote::{Buttons, Inputs, Level, Profile, Simulation, State};
use rayon::prelude::*;
use toml_edit::{DocumentMut, Item, Table};

struct Entry {
    id: String,
    text: String,
    level: Level,
    profile: Profile,
    par: Inputs,
    gold: Inputs,
    steady: Inputs,
}

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn entries(name: &str, count: usize) -> Vec<Entry> {
    let files = folder(name)
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().path());
    let mut paths: Vec<_> = files.filter(|path| path.is_file()).collect();
    paths.sort();
    let entry = |path: &PathBuf| {
        let id = path.file_stem().unwrap().to_string_lossy().into_owned();
        let [par, gold, steady] = ["", ".gold", ".steady"]
            .map(|kind| Inputs::load(folder(&format!("levels/routes/{id}{kind}.inputs"))).unwrap());
        let (text, level) = (
            std::fs::read_to_string(path).unwrap(),
            Level::load(path).unwrap(),
        );
        Entry {
            profile: level.profile().unwrap(),
            id,
            text,
            level,
            par,
            gold,
            steady,
        }
    };
    assert_eq!(paths.len(), count);
    paths.iter().map(entry).collect()
}

fn campaign() -> Vec<Entry> {
    entries("levels", 20)
}

fn proofs() -> Vec<Entry> {
    entries("levels/proofs", 10)
}

fn everything() -> Vec<Entry> {
    campaign().into_iter().chain(proofs()).collect()
}

/// Runs `faults_of` on each, and fails with all that it finds.
fn assert_none(entries: &[Entry], faults_of: impl Fn(&Entry) -> Vec<String> + Sync) {
    let named = |entry: &Entry| {
        faults_of(entry)
            .iter()
            .map(|fault| format!("{}: {fault}", entry.id))
            .collect::<Vec<_>>()
    };
    let faults: Vec<_> = entries.par_iter().with_max_len(1).flat_map(named).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

fn fault(is_so: bool, what: impl std::fmt::Debug) -> Vec<String> {
    Vec::from_iter(is_so.then(|| format!("{what:?}")))
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

/// Each state that the buttons lead through, until they reach the goal.
fn play(rules: &Simulation, buttons: impl IntoIterator<Item = Buttons>) -> Vec<State> {
    let mut state = rules.start();
    let step =
        |held| (!state.is_finished()).then(|| (rules.step(&mut state, held), state.clone()).1);
    buttons.into_iter().map_while(step).collect()
}

impl Entry {
    fn rules(&self) -> Simulation<'_> {
        Simulation::new(&self.level, &self.profile)
    }

    fn gold_time(&self) -> u32 {
        medal_times([&self.par, &self.gold, &self.steady])[0]
    }

    fn document(&self) -> DocumentMut {
        self.text.parse().unwrap()
    }

    fn tables(&self, kind: &str) -> Vec<Table> {
        let document = self.document();
        let tables = document.get(kind).and_then(Item::as_array_of_tables);
        tables.into_iter().flatten().cloned().collect()
    }

    fn level_from(&self, document: &DocumentMut) -> Level {
        Level::parse(&self.id, &document.to_string()).unwrap()
    }
}

fn point(item: &Item) -> [f64; 2] {
    [0, 1].map(|axis| item[axis].to_string().trim().parse().unwrap())
}

fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn map_of(document: &DocumentMut) -> &str {
    document["map"].as_str().unwrap()
}
