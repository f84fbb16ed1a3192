//! What the player has done: levels finished, stars taken, and the best run of each.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hasher;

use serde::{Deserialize, Serialize};

use super::file::Stored;
use crate::level::Level;
use crate::level::blueprint::Blueprint;
use crate::level::piece::Purpose;
use crate::profile::{Profile, SETTINGS};
use crate::sim::RULES_REVISION;

/// The key that a time on this `version` of a level is saved under: the version and the revision of
/// the rules, as in `b57d91f5b616f416-2`. Saves from before there were revisions use the bare
/// version.
pub fn key_for(version: &str) -> String {
    format!("{version}-{RULES_REVISION}")
}

/// A hash of all that affects play in a level with this profile. A run counts only for the version
/// that it was on. Saves hold these hashes, so the bytes that are hashed must never change.
pub fn version_of(level: &Level, profile: &Profile) -> String {
    let Blueprint { tiles, pieces, .. } = &level.blueprint;
    let mut hasher = fnv::FnvHasher::default();
    for y in 0..tiles.height {
        hasher.write((tiles.row_text(y) + "\n").as_bytes());
    }
    for piece in pieces
        .iter()
        .filter(|piece| piece.kind.purpose() != Purpose::Decoration)
    {
        hasher.write((piece.kind.name().to_owned() + &piece.entries().concat()).as_bytes());
    }
    for profile in [profile]
        .into_iter()
        .chain(level.pens.iter().map(|pen| &pen.profile))
    {
        hasher.write(profile.jump.curve.name().as_bytes());
        let versioned = SETTINGS.iter().filter(|setting| {
            setting.unversioned != Some((setting.get)(profile)) && (setting.applies)(profile)
        });
        let sorted_by_key: BTreeMap<_, _> = versioned
            .map(|setting| (setting.key, (setting.get)(profile)))
            .collect();
        for (key, value) in sorted_by_key {
            hasher.write(&[key.as_bytes(), &value.to_le_bytes()].concat());
        }
    }
    format!("{:016x}", hasher.finish())
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    /// The level that was last opened.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    pub levels: BTreeMap<String, Record>,
    /// The levels that the player has asked to pass over. They hold back no later one.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub skipped: BTreeSet<String>,
    /// The levels whose secret has been found.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub secrets: BTreeSet<String>,
    /// For each level of the campaign.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub deaths: BTreeMap<String, Deaths>,
    /// For each version of the campaign, the ticks at the end of each level in the best run of it all.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub book_runs: BTreeMap<String, Vec<u32>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Deaths {
    pub count: u32,
    /// The cells of the last few.
    pub cells: Vec<(i32, i32)>,
}

impl Deaths {
    const MOST_CELLS: usize = 24;

    pub fn add(&mut self, cell: (i32, i32)) {
        self.count = self.count.saturating_add(1);
        self.cells.push(cell);
        self.cells
            .drain(..self.cells.len().saturating_sub(Self::MOST_CELLS));
    }
}

/// A level has a record once it has been finished.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    /// Format 1 kept the stars here, with no version. They move to the runs, if there are any.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub stars: BTreeSet<u16>,
    /// The best run on each version of the level, keyed by [`key_for`]. Runs on different versions
    /// are never compared.
    pub best: BTreeMap<String, Run>,
    /// The stars taken with assists, under the same keys. Such runs leave no time.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub assisted_stars: BTreeMap<String, BTreeSet<u16>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub ticks: u32,
    /// The stars that any run on this version has taken, counted from the left.
    #[serde(default)]
    pub stars: BTreeSet<u16>,
    /// The marks that any run on this version has earned.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub marks: BTreeSet<Mark>,
    /// An input file.
    pub inputs: String,
}

/// An achievement on one level, besides the medal for its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    NoDeaths,
    /// In one run.
    AllStars,
}

impl Progress {
    pub fn best(&self, level: &str, version: &str) -> Option<&Run> {
        self.levels.get(level)?.best.get(version)
    }

    /// Keeps the best of `record` and of what is already there.
    pub fn add(&mut self, level: &str, record: &Record) {
        let kept = self.levels.entry(level.to_owned()).or_default();
        kept.stars.extend(&record.stars);
        for (version, stars) in &record.assisted_stars {
            kept.assisted_stars
                .entry(version.clone())
                .or_default()
                .extend(stars);
        }
        for (version, run) in &record.best {
            let best = kept
                .best
                .entry(version.clone())
                .or_insert_with(|| run.clone());
            best.stars.extend(&run.stars);
            best.marks.extend(&run.marks);
            if run.ticks < best.ticks {
                best.ticks = run.ticks;
                best.inputs = run.inputs.clone();
            }
        }
    }

    /// The best runs on that `version` of a level, one for each revision of the rules. With `None`,
    /// those on every version.
    pub fn runs_on(&self, level: &str, version: Option<&str>) -> impl Iterator<Item = &Run> {
        let runs = self
            .levels
            .get(level)
            .into_iter()
            .flat_map(|record| &record.best);
        runs.filter(move |(key, _)| key.starts_with(version.unwrap_or_default()))
            .map(|(_, run)| run)
    }

    pub fn has_star(&self, level: &str, version: Option<&str>, star: u16) -> bool {
        let Some(record) = self.levels.get(level) else {
            return false;
        };
        let is_of_version = |key: &String| key.starts_with(version.unwrap_or_default());
        let mut assisted = record.assisted_stars.iter();
        record.stars.contains(&star)
            || assisted.any(|(key, stars)| is_of_version(key) && stars.contains(&star))
            || self
                .runs_on(level, version)
                .any(|run| run.stars.contains(&star))
    }

    /// Keeps the quicker of `splits` and what is already there.
    pub fn add_book_run(&mut self, version: &str, splits: &[u32]) {
        let best = self.book_runs.entry(version.to_owned()).or_default();
        if best
            .last()
            .is_none_or(|best| splits.last().is_some_and(|total| total < best))
        {
            *best = splits.to_vec();
        }
    }
}

impl Stored for Progress {
    /// Format 3 adds skipped levels, secrets, deaths and the stars of assisted runs.
    const FORMAT: i64 = 3;

    fn normalise(&mut self) {
        for record in self
            .levels
            .values_mut()
            .filter(|record| !record.best.is_empty())
        {
            let stars = std::mem::take(&mut record.stars);
            for run in record.best.values_mut() {
                run.stars.extend(&stars);
            }
        }
    }

    fn merge_into(&self, on_disk: &mut Self, before: &Self) {
        for (level, record) in &self.levels {
            on_disk.add(level, record);
        }
        for (version, splits) in &self.book_runs {
            on_disk.add_book_run(version, splits);
        }
        on_disk.skipped.extend(self.skipped.iter().cloned());
        on_disk.secrets.extend(self.secrets.iter().cloned());
        for (level, deaths) in &self.deaths {
            if on_disk
                .deaths
                .get(level)
                .is_none_or(|kept| kept.count < deaths.count)
            {
                on_disk.deaths.insert(level.clone(), deaths.clone());
            }
        }
        if self.place != before.place {
            on_disk.place.clone_from(&self.place);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Saves hold these, so a change here would hide every player's times.
    #[test]
    fn a_version_is_pinned_and_follows_only_what_affects_play() {
        let version = |tables: &str, jump: &str| {
            let level = Level::parse(
                "",
                &format!("map = 'P.G'\nrope = {{ at = [1, 9], length = 4 }}\n{tables}"),
            )
            .unwrap();
            version_of(&level, &Profile::parse("", jump).unwrap())
        };
        assert_eq!(version("", ""), "b57d91f5b616f416");
        assert_eq!(
            version(
                "name = 'B'\nnote = { at = [0, 0], text = 'c' }",
                "name = 'd'"
            ),
            version("", "")
        );
        assert_ne!(version("spring = { at = [1, 0] }", ""), version("", ""));
        assert_ne!(version("", "assist.coyote = 0"), version("", ""));
    }

    #[test]
    fn a_pens_profile_counts_in_the_version() {
        let version = |height: f64| {
            let text = "map = '''\nP.G\n###'''\npen = { at = [1, 1], jump = 'feather' }";
            let mut level = Level::parse("", text).unwrap();
            level
                .pens
                .iter_mut()
                .for_each(|pen| pen.profile.jump.height = height);
            version_of(&level, &Profile::default())
        };
        assert_ne!(version(3.0), version(4.0));
    }
}
