//! The levels that the menus list, and the player's progress in each: stars, times and locks.

use std::sync::{Arc, LazyLock, OnceLock};

use super::medal::Medal;
use crate::analysis::trace::replay;
use crate::file::Error;
use crate::level::Level;
use crate::level::campaign::{CAMPAIGN, Entry, PROOFS};
use crate::level::piece::Kind;
use crate::pack::Pack;
use crate::profile::Profile;
use crate::save::Store;
use crate::save::progress::{Mark, Run, key_for, version_of};
use crate::save::user_files::LevelSource;
use crate::search::MedalRoutes;
use crate::sim::{Inputs, Simulation};
use crate::stage::{Stage, StageFile};

/// A level unlocks while at most this many before it are neither finished nor skipped.
const SKIPS_ALLOWED: usize = 1;
/// A chapter's first proof unlocks at this many of the chapter's stars, and its second at twice as
/// many.
const STARS_PER_PROOF: usize = 4;

/// What the contents page and the records need to know of a level.
#[derive(Clone)]
pub struct Listing {
    pub home: LevelSource,
    /// What the saves call it.
    pub id: String,
    pub title: String,
    pub stars: usize,
    pub has_a_secret: bool,
    /// A hash of all that affects play. See [`version_of`].
    pub version: String,
    /// The routes that set the medal times. For a file it is unset until `par::find` has searched,
    /// and then holds `None` if no route was found.
    pub routes: Arc<OnceLock<Option<MedalRoutes>>>,
    /// Whether the best run that an earlier release stored still finishes, once that is known.
    pub old_best_replays: Arc<OnceLock<bool>>,
}

/// Levels that follow one another.
pub type Series = Arc<[Listing]>;

pub static LEVELS: LazyLock<Series> = LazyLock::new(|| CAMPAIGN.iter().map(built_in).collect());
/// The proofs: short challenge rooms that a chapter's stars unlock. A death restarts one.
pub static PROOF_ROOMS: LazyLock<Series> = LazyLock::new(|| PROOFS.iter().map(built_in).collect());

fn built_in(entry: &'static Entry) -> Listing {
    let level = entry.level();
    let routes = entry
        .routes()
        .map(|text| Inputs::parse(entry.id, text).unwrap_or_default());
    Listing {
        home: LevelSource::BuiltIn(entry),
        id: entry.id.into(),
        title: entry.title().into(),
        stars: level.stars.len(),
        has_a_secret: level.blueprint.pieces_of(Kind::Secret).next().is_some(),
        version: version_of(&level, &level.profile().unwrap_or_default()),
        routes: Arc::new(Some(MedalRoutes::from(routes)).into()),
        old_best_replays: Arc::default(),
    }
}

impl Listing {
    pub fn of_file(id: String, file: &StageFile, level: &Level, profile: &Profile) -> Self {
        Self {
            home: LevelSource::File(file.clone()),
            id,
            title: level.name().into(),
            stars: level.stars.len(),
            has_a_secret: level.blueprint.pieces_of(Kind::Secret).next().is_some(),
            version: version_of(level, profile),
            routes: Arc::default(),
            old_best_replays: Arc::default(),
        }
    }

    pub fn own_id(file: &StageFile) -> String {
        format!(
            "own/{}",
            file.path.file_name().unwrap_or_default().to_string_lossy()
        )
    }

    /// The id of a level in a pack. It is the same wherever the pack is, and whether or not it is
    /// zipped.
    pub fn id_in(pack: &Pack, name: &str) -> String {
        format!(
            "pack/{}/{}/{name}",
            pack.author.as_deref().unwrap_or_default(),
            pack.name
        )
    }

    /// The listing of the same file after it has been read again as `level` and `profile`.
    pub fn updated(&self, level: &Level, profile: &Profile) -> Self {
        let LevelSource::File(file) = &self.home else {
            return self.clone();
        };
        let now = Self::of_file(self.id.clone(), file, level, profile);
        if now.version == self.version {
            Self {
                routes: Arc::clone(&self.routes),
                ..now
            }
        } else {
            now
        }
    }

    pub fn medal_routes(&self) -> Option<&MedalRoutes> {
        self.routes.get()?.as_ref()
    }

    pub fn entry(&self) -> Option<&'static Entry> {
        match self.home {
            LevelSource::BuiltIn(entry) => Some(entry),
            LevelSource::File(_) => None,
        }
    }

    pub fn is_proof(&self) -> bool {
        self.entry().is_some_and(Entry::is_proof)
    }

    /// The level, and its listing as it is now, since a file may have changed.
    pub fn load(&self) -> Result<(Stage, Self), Error> {
        let stage = self.home.load()?;
        let listing = self.updated(&stage.level, &stage.profile);
        Ok((stage, listing))
    }

    pub fn is_finished(&self, store: &Store) -> bool {
        store.progress.levels.contains_key(&self.id)
    }

    /// Finished or skipped.
    fn is_passed(&self, store: &Store) -> bool {
        self.is_finished(store) || store.progress.skipped.contains(&self.id)
    }

    /// A campaign star counts on any version of its level, since the player did not change the
    /// level. A star in a file counts only on the version where it was taken.
    pub fn has_star(&self, store: &Store, star: usize) -> bool {
        let version = self.entry().is_none().then_some(self.version.as_str());
        store.progress.has_star(&self.id, version, star as u16)
    }

    pub fn stars_had(&self, store: &Store) -> usize {
        (0..self.stars)
            .filter(|&star| self.has_star(store, star))
            .count()
    }

    /// The quickest run on this version of the level that is valid under the current rules.
    pub fn best<'a>(&self, store: &'a Store) -> Option<&'a Run> {
        let new = store.progress.best(&self.id, &key_for(&self.version));
        new.into_iter()
            .chain(self.old_best(store))
            .min_by_key(|run| run.ticks)
    }

    /// The best run saved by a release from before `RULES_REVISION`, if its inputs still finish.
    fn old_best<'a>(&self, store: &'a Store) -> Option<&'a Run> {
        let run = store.progress.best(&self.id, &self.version)?;
        self.old_best_replays
            .get_or_init(|| self.replays(run))
            .then_some(run)
    }

    /// Whether the run's inputs reach the goal under the current rules.
    fn replays(&self, run: &Run) -> bool {
        let (Ok(stage), Ok(inputs)) = (self.home.load(), Inputs::parse("", &run.inputs)) else {
            return false;
        };
        let rules = Simulation::new(&stage.level, &stage.profile);
        replay(&rules, rules.start(), &inputs, |_, _| {}).is_finished()
    }

    pub fn best_ticks(&self, store: &Store) -> Option<u32> {
        self.best(store).map(|run| run.ticks)
    }

    /// The best time that no longer counts, as it was set on another version of the level or the
    /// rules.
    pub fn earlier_ticks(&self, store: &Store) -> Option<u32> {
        let counts = |key: &String| {
            *key == key_for(&self.version)
                || (*key == self.version && self.old_best(store).is_some())
        };
        let runs = store.progress.levels.get(&self.id)?.best.iter();
        runs.filter(|(key, _)| !counts(key))
            .map(|(_, run)| run.ticks)
            .min()
    }

    pub fn has_mark(&self, store: &Store, mark: Mark) -> bool {
        let mut runs = store.progress.runs_on(&self.id, Some(&self.version));
        runs.any(|run| run.marks.contains(&mark))
    }

    pub fn medal(&self, store: &Store) -> Option<Medal> {
        Medal::earned(self.best_ticks(store)?, self.medal_routes()?)
    }

    /// What has to be done before it opens, if anything.
    pub fn why_locked(&self, store: &Store) -> Option<String> {
        let entry = self.entry()?;
        if store.settings.unlock_all || self.is_finished(store) {
            return None;
        }
        if entry.is_proof() {
            let is_of_chapter = |listing: &&Listing| {
                listing
                    .entry()
                    .is_some_and(|other| other.chapter == entry.chapter)
            };
            let had: usize = LEVELS
                .iter()
                .filter(is_of_chapter)
                .map(|listing| listing.stars_had(store))
                .sum();
            let needed = STARS_PER_PROOF * (entry.number + 1);
            return (had < needed)
                .then(|| format!("It opens at {needed} of this chapter's stars. You have {had}."));
        }
        let before = LEVELS.iter().take_while(|listing| listing.id != self.id);
        let still_to_do = before.filter(|listing| !listing.is_passed(store)).count();
        (still_to_do > SKIPS_ALLOWED)
            .then(|| "Finish the levels before it, or unlock all levels in Options.".into())
    }
}

/// The built-in level with that label, as `2.3` or `2a`.
pub fn named(name: &str) -> Option<(Series, usize)> {
    let is_named = |listing: &Listing| listing.entry().is_some_and(|entry| entry.label() == name);
    [&LEVELS, &PROOF_ROOMS]
        .into_iter()
        .find_map(|series| Some((Arc::clone(series), series.iter().position(is_named)?)))
}

/// The campaign's stars, as in "12 of 60".
pub fn star_tally(store: &Store) -> String {
    let had: usize = LEVELS.iter().map(|listing| listing.stars_had(store)).sum();
    let all: usize = LEVELS.iter().map(|listing| listing.stars).sum();
    format!("{had} of {all}")
}

/// The level after the furthest one finished or skipped; or else the first that is not finished.
pub fn next_level(store: &Store) -> usize {
    let furthest = LEVELS.iter().rposition(|listing| listing.is_passed(store));
    let after_furthest = furthest
        .map(|last| last + 1)
        .filter(|next| *next < LEVELS.len());
    let unfinished = || {
        LEVELS
            .iter()
            .position(|listing| !listing.is_finished(store))
    };
    after_furthest.or_else(unfinished).unwrap_or(0)
}
