//! The ways into a level: from the contents page, by name, or from a file.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Origin, Play};
use crate::file::Error;
use crate::game::book_run::BookRun;
use crate::game::listing::{self, LEVELS, Series};
use crate::geometry::Point;
use crate::save::Store;
use crate::sim::{Inputs, Simulation};
use crate::stage::{Stage, StageFile};
use crate::ui::ghost::ReplayGhost;
use crate::ui::playfield::Playfield;

impl Play {
    pub(in crate::game) fn listed(
        series: Series,
        index: usize,
        store: &Store,
    ) -> Result<Self, Error> {
        let (stage, listing) = series[index].load()?;
        let field = Playfield::new(stage.level, stage.profile);
        Ok(Self::new(
            Origin::Listed(series, index),
            field,
            None,
            Some(listing),
            store,
        ))
    }

    pub(in crate::game) fn campaign(index: usize, store: &Store) -> Self {
        Self::listed(Arc::clone(&LEVELS), index, store).expect("the campaign is tested to be valid")
    }

    /// On its own, by its label.
    pub fn built_in(name: &str, store: &Store) -> Result<Self, Error> {
        let unknown = || Error::new("the game has no such level", "name one as 2.3").in_file(name);
        let (series, index) = listing::named(name).ok_or_else(unknown)?;
        Ok(Self {
            has_contents: false,
            ..Self::listed(series, index, store)?
        })
    }

    pub fn file(file: StageFile, stage: Stage, at: Option<Point>, store: &Store) -> Self {
        Self::new(
            Origin::File(file),
            Playfield::new(stage.level, stage.profile),
            at,
            None,
            store,
        )
    }

    pub fn replaying(self, inputs: Option<Inputs>) -> Self {
        Self {
            replay: inputs.map(|inputs| inputs.iter().collect()),
            ..self
        }
    }

    pub fn racing(mut self, ghost: Option<PathBuf>, store: &Store) -> Result<Self, Error> {
        let Some(path) = ghost else { return Ok(self) };
        let inputs = Inputs::load(&path)?;
        if ReplayGhost::new(
            &Simulation::new(self.field.level(), &self.own_profile),
            &inputs,
        )
        .is_none()
        {
            let help = "it has to be a whole run of this version of the level, with the same jump";
            return Err(
                Error::new("this run does not reach the goal", help).in_file(path.display())
            );
        }
        self.friends_run = Some(inputs);
        self.load_ghost(store);
        Ok(self)
    }

    pub(in crate::game) fn in_book_run(self, run: BookRun) -> Self {
        Self {
            book_run: Some(run),
            ..self
        }
    }
}
