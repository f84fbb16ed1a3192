//! The levels that are built into the game, each with the route that sets its par time.

use std::sync::{LazyLock, OnceLock};

use super::{BUILT_IN, Level};
use crate::file::Source;

pub struct Chapter {
    pub name: &'static str,
    pub formula: &'static str,
}

pub const CHAPTERS: [Chapter; 5] = [
    Chapter { name: "Sine", formula: "h = H sin(πt / 2T)" },
    Chapter { name: "Hooke", formula: "F = −kx − cv" },
    Chapter { name: "Euler", formula: "y′ = y + v Δt" },
    Chapter { name: "Verlet", formula: "x′ = 2x − x₀ + a Δt²" },
    Chapter { name: "Chaos", formula: "δ(t) ≈ δ₀ exp(λt)" },
];

/// One level, from a file such as `2-3-stored-energy.toml`.
#[derive(Debug, PartialEq)]
pub struct Entry {
    /// The file's name without its ending. Saves know the level by this.
    pub id: &'static str,
    /// Counted from 0.
    pub chapter: usize,
    text: &'static str,
    title: OnceLock<String>,
    /// An input file.
    pub route: &'static str,
}

pub static CAMPAIGN: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let entry = |file: &'static include_dir::File| {
        let id = file.path().to_str()?.strip_suffix(".toml")?;
        let chapter = id.split('-').next()?.parse::<usize>().ok()? - 1;
        Some(Entry {
            id,
            chapter,
            title: OnceLock::new(),
            text: file.contents_utf8()?,
            route: embedded(&format!("routes/{id}.inputs")),
        })
    };
    let mut entries: Vec<_> = BUILT_IN.files().filter_map(entry).collect();
    entries.sort_by_key(|entry| entry.id);
    entries
});

fn embedded(path: &str) -> &'static str {
    BUILT_IN.get_file(path).and_then(|file| file.contents_utf8()).unwrap_or_default()
}

/// The lab's ruled course.
pub fn lab_course() -> Source {
    Source::new("course.toml", embedded("lab/course.toml"))
}

impl Entry {
    pub fn source(&self) -> Source {
        Source::new(format!("{}.toml", self.id), self.text)
    }

    pub fn level(&self) -> Level {
        Level::read(&self.source()).expect("the campaign is tested to be valid")
    }

    /// As the contents page lists it: `2.3 Elastic limit`.
    pub fn title(&self) -> &str {
        self.title.get_or_init(|| {
            let number = self.id.splitn(3, '-').take(2).collect::<Vec<_>>().join(".");
            format!("{number} {}", self.level().name())
        })
    }
}
