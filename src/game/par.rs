//! Finds par (the fastest known route) and the medal times for the player's own levels. The search
//! runs on a worker, and its results are cached on disk.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::listing::Listing;
use crate::host::job::Job;
use crate::save::file::{self, Stored};
use crate::save::progress::key_for;
use crate::save::{Folder, Store};
use crate::search::{CancelToken, MedalRoutes, Search};
use crate::sim::{Inputs, Simulation};

/// The par, gold and steady routes of one version of a level, each as the text of an input file.
#[derive(Clone, Default, Serialize, Deserialize)]
struct CachedRoutes {
    /// `None` if nothing is cached, and empty if the search found no route.
    routes: Option<Vec<String>>,
}

impl Stored for CachedRoutes {
    const FORMAT: i64 = 1;

    fn normalise(&mut self) {}

    fn merge_into(&self, on_disk: &mut Self, _before: &Self) {
        on_disk.clone_from(self);
    }
}

/// Fills in the `routes` of each listing: first all that are cached, then the rest by searching.
pub fn find(listings: Vec<Listing>, store: &Store) -> Job<()> {
    let folder = store.folder(Folder::Par);
    Job::spawn(move |token| {
        let path = |listing: &Listing| folder.join(format!("{}.toml", key_for(&listing.version)));
        let unknown = || {
            listings
                .iter()
                .filter(|listing| listing.routes.get().is_none())
        };
        for listing in unknown() {
            if let Some(routes) = cached(&path(listing)) {
                _ = listing.routes.set(routes);
            }
        }
        for listing in unknown().take_while(|_| !token.is_cancelled()) {
            let Some(routes) = search(listing, token) else {
                if !token.is_cancelled() {
                    _ = listing.routes.set(None);
                }
                continue;
            };
            let texts = routes
                .iter()
                .flat_map(|routes| [&routes.par, &routes.gold, &routes.steady]);
            let cache = CachedRoutes {
                routes: Some(texts.map(Inputs::to_string).collect()),
            };
            file::save(&path(listing), &cache, &cache, &mut |_| ());
            _ = listing.routes.set(routes);
        }
    })
}

/// `None` if nothing is cached, and `Some(None)` if the cache says that there is no route.
fn cached(path: &Path) -> Option<Option<MedalRoutes>> {
    let texts = file::load::<CachedRoutes>(path, &mut |_| ())?.routes?;
    let routes: Vec<_> = texts
        .iter()
        .map(|text| Inputs::parse("", text).ok())
        .collect::<Option<_>>()?;
    Some(<[_; 3]>::try_from(routes).ok().map(Into::into))
}

/// `None` if it was cancelled or the file has changed, and `Some(None)` if it found no route.
fn search(listing: &Listing, token: &CancelToken) -> Option<Option<MedalRoutes>> {
    let (stage, _) = listing
        .load()
        .ok()
        .filter(|(_, now)| now.version == listing.version)?;
    let rules = Simulation::new(&stage.level, &stage.profile);
    let search = Search::default().for_the_goal_alone().with_medals();
    let findings = search.run_watched(&rules, &rules.start(), token);
    (!token.is_cancelled()).then_some(findings.medals)
}
