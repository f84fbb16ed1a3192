//! Pencil ground: a block crumbles soon after it is stood on or kicked, and comes back later.

use super::Event;
use super::state::{CRUMBLE_TICKS, CrumblingBlock, RESTORE_TICKS};
use super::tick::Tick;
use crate::collision::{EXTENT, Owner, centre_of};
use crate::geometry::Bounds;

impl Tick<'_> {
    /// Starts `owner` crumbling, if it is a pencil block that is still whole.
    pub fn start_crumbling(&mut self, owner: Owner) {
        let Owner::Pencil(block) = owner else { return };
        let blocks = &self.body.world.crumbling_blocks;
        if blocks.age_of(block).is_some() {
            return;
        }
        if blocks.0.is_full() {
            // Make room by restoring a block early.
            let oldest = blocks
                .iter()
                .position(|crumbling| self.can_restore(crumbling.block));
            self.body
                .world
                .crumbling_blocks
                .0
                .remove(oldest.unwrap_or(0));
        }
        let crumbling = CrumblingBlock { block, age: 0 };
        self.body.world.crumbling_blocks.0.push(crumbling);
    }

    /// A block never comes back through the body.
    fn can_restore(&self, block: u16) -> bool {
        let body = Bounds::around(centre_of(self.body.feet()), EXTENT);
        !self.rules.level.pencil[usize::from(block)].overlaps(&body)
    }

    pub fn age_crumbling_blocks(&mut self) {
        let blocks = &mut self.body.world.crumbling_blocks.0;
        if blocks.is_empty() {
            return;
        }
        for crumbling in blocks.iter_mut() {
            crumbling.age = RESTORE_TICKS.min(crumbling.age + 1);
            if crumbling.age == CRUMBLE_TICKS {
                self.events.add(Event::RubOut);
            }
        }
        self.body.world.solids.meter.charge(blocks.len() as u32);
        while let Some(index) = self.next_to_restore() {
            self.body.world.crumbling_blocks.0.remove(index);
        }
    }

    /// The place in the list of the first block that is due to come back, and has room to.
    fn next_to_restore(&self) -> Option<usize> {
        let blocks = &self.body.world.crumbling_blocks;
        blocks.iter().position(|crumbling| {
            crumbling.age == RESTORE_TICKS && self.can_restore(crumbling.block)
        })
    }
}
