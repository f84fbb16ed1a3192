//! The blocks of pencil ground that are crumbling or gone.

use std::ops::Deref;

use arrayvec::ArrayVec;

/// The ticks from a touch until the block is gone.
pub const CRUMBLE_TICKS: u8 = 30;
/// The ticks from a touch until the block comes back.
pub const RESTORE_TICKS: u8 = 160;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CrumblingBlock {
    /// Its index in the level's `pencil`.
    pub block: u16,
    /// Ticks since it was touched.
    pub age: u8,
}

/// The blocks that are not whole, oldest first. There is room for a run at top speed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CrumblingBlocks(pub(in crate::sim) ArrayVec<CrumblingBlock, 72>);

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
        self.age_of(block).is_some_and(|age| age >= CRUMBLE_TICKS)
    }

    pub fn retain(&mut self, is_kept: impl Fn(&CrumblingBlock) -> bool) {
        self.0.retain(|crumbling| is_kept(crumbling));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
