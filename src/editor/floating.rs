//! A floating selection, as in a paint program: what it covers comes back when it moves on.
//!
//! The document always holds the level as it is shown, so saving and playing need not know that a
//! region floats. Each move is applied afresh to the level as it was before the first.

use std::rc::Rc;

use super::draft::{Clipping, Draft, Region};
use crate::file::Error;
use crate::level::tiles::Cell;

#[derive(Clone)]
pub struct Floating {
    /// The level before the region was lifted or pasted.
    before: Rc<Draft>,
    /// Where it was lifted from, unless it was pasted.
    lifted_from: Option<Region>,
    pub clipping: Clipping,
    /// Where it is now.
    pub region: Region,
    /// The document's revision when it was last moved.
    pub revision: u64,
}

impl Floating {
    pub fn pasted(level: &Draft, clipping: Clipping, corner: Cell) -> Self {
        Self {
            before: level.clone().into(),
            lifted_from: None,
            region: clipping.region_at(corner),
            clipping,
            revision: 0,
        }
    }

    pub fn lifted(level: &Draft, region: Region) -> Self {
        Self {
            lifted_from: Some(region),
            region,
            ..Self::pasted(level, region.copy(&level.blueprint), region.min)
        }
    }

    pub fn level_with_region(&self) -> Result<Draft, Error> {
        let blueprint = &self.before.blueprint;
        self.before.edited(match self.lifted_from {
            Some(from) => from.move_edits(blueprint, &self.clipping, self.region.min),
            None => self.clipping.paste_edits(blueprint, self.region.min),
        })
    }

    pub fn level_without_region(&self) -> Result<Draft, Error> {
        self.before.edited(match self.lifted_from {
            Some(from) => from.clear_edits(&self.before.blueprint),
            None => Vec::new(),
        })
    }

    pub fn tiles_off_the_map(&self) -> usize {
        self.clipping
            .tiles_off_the_map(&self.before.blueprint, self.region.min)
    }
}
