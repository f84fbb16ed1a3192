//! The levels that are built into the game, each with the routes that set its medals.

use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, File};

use super::{BUILT_IN, Level};
use crate::file::Source;

pub struct Chapter {
    pub name: &'static str,
    pub formula: &'static str,
}

pub const CHAPTERS: [Chapter; 5] = [
    Chapter {
        name: "Sine",
        formula: "h = H sin(πt / 2T)",
    },
    Chapter {
        name: "Hooke",
        formula: "F = −kx − cv",
    },
    Chapter {
        name: "Euler",
        formula: "y′ = y + v Δt",
    },
    Chapter {
        name: "Verlet",
        formula: "x′ = 2x − x₀ + a Δt²",
    },
    Chapter {
        name: "Chaos",
        formula: "δ(t) ≈ δ₀ exp(λt)",
    },
];

/// One level, from a file such as `2-3-elastic-limit.toml`.
#[derive(Debug, PartialEq)]
pub struct Entry {
    /// The file's path without its ending. Saves know the level by this.
    pub id: &'static str,
    /// These two are counted from 0.
    pub chapter: usize,
    pub number: usize,
    text: &'static str,
    title: OnceLock<String>,
}

pub static CAMPAIGN: LazyLock<Vec<Entry>> = LazyLock::new(|| entries(&BUILT_IN));
/// Hard rooms of one screen, two for each chapter.
pub static PROOFS: LazyLock<Vec<Entry>> =
    LazyLock::new(|| BUILT_IN.get_dir("proofs").map_or_else(Vec::new, entries));

fn entries(folder: &'static Dir) -> Vec<Entry> {
    let entry = |file: &'static File| {
        let id = file.path().to_str()?.strip_suffix(".toml")?;
        let mut numbers = file
            .path()
            .file_name()?
            .to_str()?
            .split('-')
            .map(str::parse::<usize>);
        let chapter = numbers.next()?.ok()? - 1;
        let number = numbers.next()?.ok()? - 1;
        Some(Entry {
            id,
            chapter,
            number,
            title: OnceLock::new(),
            text: file.contents_utf8()?,
        })
    };
    let mut entries: Vec<_> = folder.files().filter_map(entry).collect();
    entries.sort_by_key(|entry| entry.id);
    entries
}

fn embedded(path: &str) -> &'static str {
    BUILT_IN
        .get_file(path)
        .and_then(|file| file.contents_utf8())
        .unwrap_or_default()
}

/// The lab's ruled course.
pub fn lab_course() -> Source {
    Source::new("course.toml", embedded("lab/course.toml"))
}

/// The page that is played after the last level.
pub fn epilogue() -> Source {
    Source::new("epilogue.toml", include_str!("../../assets/epilogue.toml"))
}

impl Entry {
    pub fn source(&self) -> Source {
        Source::new(format!("{}.toml", self.stem()), self.text)
    }

    fn stem(&self) -> &'static str {
        self.id.trim_start_matches("proofs/")
    }

    pub fn is_proof(&self) -> bool {
        self.stem() != self.id
    }

    /// The input files of its par, gold and steady routes.
    pub fn routes(&self) -> [&'static str; 3] {
        ["", ".gold", ".steady"]
            .map(|kind| embedded(&format!("routes/{}{kind}.inputs", self.stem())))
    }

    /// `2.3` for a level, and `2a` for a proof.
    pub fn label(&self) -> String {
        let chapter = self.chapter + 1;
        if self.is_proof() {
            format!("{chapter}{}", char::from(b'a' + self.number as u8))
        } else {
            format!("{chapter}.{}", self.number + 1)
        }
    }

    pub fn level(&self) -> Level {
        Level::read(&self.source()).expect("the campaign is tested to be valid")
    }

    /// As the contents page lists it: `2.3 Elastic limit`.
    pub fn title(&self) -> &str {
        self.title
            .get_or_init(|| format!("{} {}", self.label(), self.level().name()))
    }
}
