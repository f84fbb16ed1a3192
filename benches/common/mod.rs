//! What the benchmarks share: the campaign, larger levels, and an allocator that keeps count.

#![allow(dead_code, reason = "each benchmark uses a part of this")]

#[path = "../../tests/suite/variants.rs"]
pub mod variants;

use std::alloc::{GlobalAlloc, Layout, System};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use jumpnote::{Findings, Level, Search, Simulation};
use variants::Form;

pub static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

fn count(bytes: usize) {
    ALLOCATIONS.fetch_add(1, Relaxed);
    PEAK.fetch_max(HELD.fetch_add(bytes, Relaxed) + bytes, Relaxed);
}

// SAFETY: every call is passed on unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size());
        unsafe { System.alloc(layout) }
    }

    /// The default would copy each list that grows, and hold both copies meanwhile. The game
    /// itself does neither for a large one.
    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        HELD.fetch_sub(layout.size(), Relaxed);
        count(new_size);
        unsafe { System.realloc(pointer, layout, new_size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The result, the seconds that it took, and the most megabytes that it held at once.
pub fn measured<T>(work: impl FnOnce() -> T) -> (T, f64, f64) {
    let before = HELD.load(Relaxed);
    PEAK.store(before, Relaxed);
    let started = Instant::now();
    let result = work();
    (
        result,
        started.elapsed().as_secs_f64(),
        (PEAK.load(Relaxed) - before) as f64 / 1e6,
    )
}

pub fn quantile(values: &mut [f64], share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}

/// Each campaign level's file, and its route's.
pub fn campaign() -> Vec<(PathBuf, PathBuf)> {
    levels_in("levels")
}

/// The same for version 1.1.0. Its levels never change, and are small enough to copy a hundred times.
pub fn released_campaign() -> Vec<(PathBuf, PathBuf)> {
    levels_in("tests/format-2/campaign")
}

pub fn levels_in(folder: &str) -> Vec<(PathBuf, PathBuf)> {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(folder);
    let mut files: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().path())
        .filter(|path| path.is_file())
        .collect();
    files.sort();
    let route = |level: &PathBuf| {
        folder
            .join("routes")
            .join(level.file_name().unwrap())
            .with_extension("inputs")
    };
    files
        .iter()
        .map(|level| (level.clone(), route(level)))
        .collect()
}

/// Today's twenty levels and then the ten proofs, each with its file's name.
pub fn forms() -> Vec<(String, Form)> {
    let files = campaign().into_iter().chain(levels_in("levels/proofs"));
    let form = |(path, _): (PathBuf, _)| {
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        (name, Form::of(&std::fs::read_to_string(path).unwrap()))
    };
    files.map(form).collect()
}

/// The findings, with the seconds and the megabytes that they took.
pub fn run_on(form: &Form, search: Search) -> (Findings, f64, f64) {
    let level = Level::parse("form.toml", &form.text()).unwrap();
    let profile = level.profile().unwrap();
    measured(|| search.run(&Simulation::new(&level, &profile)))
}

/// The level with 99 copies of itself, tables and all, to its right and above it.
pub fn hundredfold(level: &str) -> String {
    let document: toml_edit::DocumentMut = level.parse().unwrap();
    let rows: Vec<_> = document["map"].as_str().unwrap().lines().collect();
    let (width, height) = (rows[0].len(), rows.len() + 20);
    let mut text = String::from("map = '''\n");
    for floor in (0..5).rev() {
        for row in std::iter::repeat_n(&*".".repeat(width), 20).chain(rows.iter().copied()) {
            let copy = row.replace(['P', 'C'], ".");
            text += &format!(
                "{}{}\n",
                if floor == 0 { row } else { &copy },
                copy.repeat(19)
            );
        }
    }
    text += "'''\n";
    for (kind, tables) in document
        .iter()
        .filter_map(|(kind, item)| Some((kind, item.as_array_of_tables()?)))
    {
        for (copy, table) in (0..100).flat_map(|copy| tables.iter().map(move |table| (copy, table)))
        {
            text += &format!("[[{kind}]]\n");
            for (key, item) in table {
                let value = shifted(
                    item.as_value().unwrap(),
                    [copy % 20 * width, copy / 20 * height],
                );
                text += &format!("{key} = {value}\n");
            }
        }
    }
    text
}

fn shifted(value: &toml_edit::Value, by: [usize; 2]) -> String {
    let number = |value: &toml_edit::Value| {
        value
            .as_float()
            .or(value.as_integer().map(|whole| whole as f64))
    };
    let Some(list) = value.as_array() else {
        return value.to_string();
    };
    let item = |(axis, value)| {
        number(value).map_or_else(
            || shifted(value, by),
            |number| (number + by[axis % 2] as f64).to_string(),
        )
    };
    format!(
        "[{}]",
        list.iter()
            .enumerate()
            .map(item)
            .collect::<Vec<_>>()
            .join(", ")
    )
}
