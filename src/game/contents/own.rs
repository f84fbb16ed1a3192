//! The cards of the player's own levels and packs, or of the levels in one pack.

use std::path::Path;
use std::sync::Arc;

use crate::file::Error;
use crate::game::listing::{Listing, Series};
use crate::pack::Pack;
use crate::save::user_files::{FolderEntry, levels_in};
use crate::stage::StageFile;

#[derive(Clone)]
pub enum Card {
    Level(Series, usize),
    Pack(Arc<Pack>),
    Unreadable(String, Error),
}

pub fn of_folder(folder: &Path) -> Vec<Card> {
    let unreadable = |path: &Path, error| {
        Card::Unreadable(
            path.file_name().unwrap_or_default().display().to_string(),
            error,
        )
    };
    in_series(levels_in(folder).into_iter().map(|entry| {
        match entry {
            FolderEntry::Level(file) => file
                .load()
                .map(|stage| {
                    Listing::of_file(Listing::own_id(&file), &file, &stage.level, &stage.profile)
                })
                .map_err(|error| unreadable(&file.path, error)),
            FolderEntry::Pack(pack) => Err(Card::Pack(pack)),
            FolderEntry::Unreadable(path, error) => Err(unreadable(&path, error)),
        }
    }))
}

pub fn of_pack(pack: &Pack) -> Vec<Card> {
    let listed = |name: &String| {
        let level = pack.level(name)?;
        let file = StageFile::of_pack(pack, name);
        let listing =
            Listing::of_file(Listing::id_in(pack, name), &file, &level, &level.profile()?);
        let number = pack
            .levels
            .iter()
            .take_while(|other| *other != name)
            .count()
            + 1;
        Ok(Listing {
            title: format!("{number}. {}", listing.title),
            ..listing
        })
    };
    in_series(
        pack.levels
            .iter()
            .map(|level| listed(level).map_err(|error| Card::Unreadable(level.clone(), error))),
    )
}

/// Joins the `Ok` entries into one series, so that each level leads to the next. An `Err` is a card
/// that is not a level, and keeps its position among them.
fn in_series(entries: impl Iterator<Item = Result<Listing, Card>>) -> Vec<Card> {
    let entries: Vec<_> = entries.collect();
    let series: Series = entries.iter().flatten().cloned().collect();
    let mut cards = Vec::new();
    let mut index = 0;
    for entry in entries {
        match entry {
            Ok(_) => {
                cards.push(Card::Level(series.clone(), index));
                index += 1;
            }
            Err(other) => cards.push(other),
        }
    }
    cards
}

impl Card {
    pub fn listing(&self) -> Option<&Listing> {
        if let Self::Level(series, index) = self {
            Some(&series[*index])
        } else {
            None
        }
    }

    /// Whether it is, or holds, the level with that id.
    pub fn has(&self, id: &str) -> bool {
        match self {
            Self::Level(series, index) => series[*index].id == id,
            Self::Pack(pack) => pack
                .levels
                .iter()
                .any(|name| Listing::id_in(pack, name) == id),
            Self::Unreadable(..) => false,
        }
    }
}
