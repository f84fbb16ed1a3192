//! A region that floats over the level: what it covers comes back when it moves on.
//!
//! The document always holds the level as it shows, so saving and playing need know nothing of
//! this. Each move is made afresh from the level as it was before.

use super::Editor;
use super::draft::{Clipping, Draft, Flip, Region};
use super::selection::Selection;
use crate::file::Error;
use crate::host::COMMAND;
use crate::level::tiles::Cell;
use crate::ui::screen::Context;

pub struct Floating {
    /// The level before the region was lifted or pasted.
    before: Draft,
    /// Where it was lifted from, unless it was pasted.
    lifted_from: Option<Region>,
    pub clipping: Clipping,
    region: Region,
    /// The document's revision when it was last moved. Any other edit puts it down.
    revision: u64,
}

impl Floating {
    fn laid_at(&self, corner: Cell) -> Result<Draft, Error> {
        let blueprint = &self.before.blueprint;
        self.before.edited(match self.lifted_from {
            Some(from) => from.relaid(blueprint, &self.clipping, corner),
            None => self.clipping.pasted(blueprint, corner),
        })
    }

    /// The level without it.
    pub fn removed(&self) -> Result<Draft, Error> {
        self.before.edited(
            self.lifted_from
                .iter()
                .flat_map(|it| it.cleared(&self.before.blueprint)),
        )
    }
}

impl Editor {
    pub(super) fn paste(&mut self, clipping: Clipping, corner: Cell, cx: &mut Context) {
        self.put_down(cx);
        let (before, region) = (self.document.content().clone(), clipping.region_at(corner));
        let floating = Floating {
            before,
            lifted_from: None,
            clipping,
            region,
            revision: 0,
        };
        self.float(floating, corner, cx);
    }

    pub(super) fn move_region(&mut self, region: Region, by: Cell, cx: &mut Context) {
        let floating = self.lifted(region);
        self.float(floating, region.moved(by).min, cx);
    }

    pub(super) fn flip_region(&mut self, region: Region, flip: Flip, cx: &mut Context) {
        let floating = self.lifted(region);
        self.float(
            Floating {
                clipping: floating.clipping.flipped(flip),
                ..floating
            },
            region.min,
            cx,
        );
    }

    /// The selected `region`, which may float already.
    fn lifted(&mut self, region: Region) -> Floating {
        self.floating.take().unwrap_or_else(|| Floating {
            before: self.document.content().clone(),
            lifted_from: Some(region),
            clipping: region.copy(self.blueprint()),
            region,
            revision: self.document.history.revision(),
        })
    }

    fn float(&mut self, mut floating: Floating, corner: Cell, cx: &mut Context) {
        if self.show(floating.laid_at(corner), cx) {
            floating.region = floating.clipping.region_at(corner);
            floating.revision = self.document.history.revision();
            self.selection = Selection::Region(floating.region);
        }
        self.floating = Some(floating);
    }

    /// Puts it down once the selection has moved on, or something else has changed the level.
    pub(super) fn settle_floating(&mut self, cx: &mut Context) {
        let revision = self.document.history.revision();
        self.floating
            .take_if(|floating| floating.revision != revision);
        if self
            .floating
            .as_ref()
            .is_some_and(|it| self.selection != Selection::Region(it.region))
        {
            self.put_down(cx);
        }
    }

    fn put_down(&mut self, cx: &mut Context) {
        let Some(Floating {
            clipping, region, ..
        }) = self.floating.take()
        else {
            return;
        };
        let lost = clipping.tiles_off_the_map(self.blueprint(), region.min);
        if lost > 0 {
            cx.toast(format!(
                "Tiles left off the map: {lost}. {COMMAND}+Z takes the move back."
            ));
        }
    }
}
