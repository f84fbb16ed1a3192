//! The levels on offer, and how the player stands with each.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::medal::Medal;
use crate::import::stage::{StageFile, is_level_or_profile};
use crate::level::Level;
use crate::level::campaign::{CAMPAIGN, Entry};
use crate::profile::Profile;
use crate::save::Store;
use crate::save::progress::version_of;
use crate::sim::Inputs;

/// A level that is too hard may be left for later, but only one at a time.
const SKIPS_ALLOWED: usize = 1;

/// What the contents page and the records need to know of a level.
#[derive(Clone)]
pub struct Listing {
    /// What the saves call it.
    pub id: String,
    pub title: String,
    pub stars: usize,
    pub version: String,
    pub par: Option<Inputs>,
}

pub static LISTINGS: LazyLock<Vec<Listing>> = LazyLock::new(|| {
    let listings = CAMPAIGN.iter().map(|entry| {
        let level = entry.level();
        let listing = Listing::of(entry.id.into(), &level, &level.profile().unwrap_or_default());
        Listing {
            title: entry.title().into(),
            par: Inputs::parse(entry.id, entry.route).ok(),
            ..listing
        }
    });
    listings.collect()
});

impl Listing {
    fn of(id: String, level: &Level, profile: &Profile) -> Self {
        Self {
            id,
            title: level.name().into(),
            stars: level.stars.len(),
            version: version_of(level, profile),
            par: None,
        }
    }

    pub fn of_file(path: &Path, level: &Level, profile: &Profile) -> Self {
        Self::of(
            format!("own/{}", path.file_name().unwrap_or_default().to_string_lossy()),
            level,
            profile,
        )
    }

    pub fn is_finished(&self, store: &Store) -> bool {
        store.progress.levels.contains_key(&self.id)
    }

    pub fn has_star(&self, store: &Store, star: usize) -> bool {
        store.progress.has_star(&self.id, &self.version, star as u16)
    }

    pub fn stars_had(&self, store: &Store) -> usize {
        (0..self.stars).filter(|&star| self.has_star(store, star)).count()
    }

    pub fn best_ticks(&self, store: &Store) -> Option<u32> {
        store.progress.best(&self.id, &self.version).map(|run| run.ticks)
    }

    pub fn medal(&self, store: &Store) -> Option<Medal> {
        Medal::earned(self.best_ticks(store)?, self.par.as_ref()?.ticks())
    }
}

/// The campaign's stars, as in "12 of 60".
pub fn star_tally(store: &Store) -> String {
    let had: usize = LISTINGS.iter().map(|listing| listing.stars_had(store)).sum();
    let all: usize = LISTINGS.iter().map(|listing| listing.stars).sum();
    format!("{had} of {all}")
}

pub fn is_unlocked(store: &Store, index: usize) -> bool {
    let skipped = LISTINGS[..index].iter().filter(|listing| !listing.is_finished(store)).count();
    store.settings.unlock_all || skipped <= SKIPS_ALLOWED || LISTINGS[index].is_finished(store)
}

/// The level after the furthest one finished; or else the first that is left.
pub fn next_level(store: &Store) -> usize {
    let is_finished = |entry: &Entry| store.progress.levels.contains_key(entry.id);
    let after_furthest = CAMPAIGN
        .iter()
        .rposition(is_finished)
        .map(|last| last + 1)
        .filter(|next| *next < CAMPAIGN.len());
    after_furthest.or_else(|| CAMPAIGN.iter().position(|entry| !is_finished(entry))).unwrap_or(0)
}

/// The level files in a folder. One that does not load has no listing.
pub fn own_levels(folder: &Path) -> Vec<(PathBuf, Option<Listing>)> {
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
    // A level's own jump may lie beside it.
    let is_level = |path: &PathBuf| {
        is_level_or_profile(path) && path.is_file() && Profile::load(path).is_err()
    };
    let mut paths: Vec<_> = files.filter(is_level).collect();
    paths.sort();
    let listed = |path: PathBuf| {
        let listing = StageFile::new(&path)
            .load()
            .ok()
            .map(|stage| Listing::of_file(&path, &stage.level, &stage.profile));
        (path, listing)
    };
    paths.into_iter().map(listed).collect()
}
