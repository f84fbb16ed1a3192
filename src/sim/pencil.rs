//! Pencil ground: it rubs out soon after it is stood on or kicked, and is redrawn later.

use std::ops::Deref;

use arrayvec::ArrayVec;

use super::Event;
use super::tick::Tick;
use crate::collision::{EXTENT, Owner, centre_of};
use crate::geometry::Bounds;

/// The ticks from a touch until the block is gone, and until it is redrawn.
pub const RUBBED_OUT: u8 = 30;
pub const REDRAWN: u8 = 160;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CrumblingBlock {
    pub block: u16,
    /// Ticks since it was touched.
    pub age: u8,
}

/// The blocks that are not whole, oldest first. There is room for a run at top speed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CrumblingBlocks(ArrayVec<CrumblingBlock, 72>);

impl Deref for CrumblingBlocks {
    type Target = [CrumblingBlock];

    fn deref(&self) -> &[CrumblingBlock] {
        &self.0
    }
}

impl CrumblingBlocks {
    pub fn age_of(&self, block: u16) -> Option<u8> {
        self.iter()
            .rfind(|crumbling| crumbling.block == block)
            .map(|crumbling| crumbling.age)
    }

    pub fn is_gone(&self, block: u16) -> bool {
        self.age_of(block).is_some_and(|age| age >= RUBBED_OUT)
    }

    pub fn retain(&mut self, is_kept: impl Fn(&CrumblingBlock) -> bool) {
        self.0.retain(|crumbling| is_kept(crumbling));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl Tick<'_> {
    /// Starts to rub out `owner`, if it is whole pencil ground.
    pub fn start_crumbling(&mut self, owner: Owner) {
        let Owner::Pencil(block) = owner else { return };
        if self.body.world.crumbling_blocks.age_of(block).is_some() {
            return;
        }
        if self.body.world.crumbling_blocks.0.is_full() {
            let oldest = self
                .body
                .world
                .crumbling_blocks
                .iter()
                .position(|crumbling| self.can_redraw(crumbling.block));
            self.body
                .world
                .crumbling_blocks
                .0
                .remove(oldest.unwrap_or(0));
        }
        self.body
            .world
            .crumbling_blocks
            .0
            .push(CrumblingBlock { block, age: 0 });
    }

    fn can_redraw(&self, block: u16) -> bool {
        let body = Bounds::around(centre_of(self.body.feet()), EXTENT);
        !self.rules.level.pencil[usize::from(block)].overlaps(&body)
    }

    pub fn age_pencil(&mut self) {
        if self.body.world.crumbling_blocks.is_empty() {
            return;
        }
        for crumbling in &mut self.body.world.crumbling_blocks.0 {
            crumbling.age = REDRAWN.min(crumbling.age + 1);
            if crumbling.age == RUBBED_OUT {
                self.events.add(Event::RubOut);
            }
        }
        self.meter()
            .charge(self.body.world.crumbling_blocks.len() as u32);
        let is_due = |tick: &Self, crumbling: &CrumblingBlock| {
            crumbling.age == REDRAWN && tick.can_redraw(crumbling.block)
        };
        while let Some(index) = self
            .body
            .world
            .crumbling_blocks
            .iter()
            .position(|crumbling| is_due(self, crumbling))
        {
            self.body.world.crumbling_blocks.0.remove(index);
        }
    }
}
