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
pub struct Rubbing {
    pub block: u16,
    /// Ticks since it was touched.
    pub age: u8,
}

/// The blocks that are not whole, oldest first. There is room for a run at top speed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rubbings(ArrayVec<Rubbing, 72>);

impl Deref for Rubbings {
    type Target = [Rubbing];

    fn deref(&self) -> &[Rubbing] {
        &self.0
    }
}

impl Rubbings {
    pub fn age_of(&self, block: u16) -> Option<u8> {
        self.iter().rfind(|it| it.block == block).map(|it| it.age)
    }

    pub fn is_gone(&self, block: u16) -> bool {
        self.age_of(block).is_some_and(|age| age >= RUBBED_OUT)
    }

    pub fn retain(&mut self, is_kept: impl Fn(&Rubbing) -> bool) {
        self.0.retain(|rubbing| is_kept(rubbing));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl Tick<'_> {
    /// Starts to rub out `owner`, if it is whole pencil ground.
    pub fn start_crumbling(&mut self, owner: Owner) {
        let Owner::Pencil(block) = owner else { return };
        if self.body.world.rubbings.age_of(block).is_some() {
            return;
        }
        if self.body.world.rubbings.0.is_full() {
            let oldest = self
                .body
                .world
                .rubbings
                .iter()
                .position(|it| self.can_redraw(it.block));
            self.body.world.rubbings.0.remove(oldest.unwrap_or(0));
        }
        self.body.world.rubbings.0.push(Rubbing { block, age: 0 });
    }

    fn can_redraw(&self, block: u16) -> bool {
        let body = Bounds::around(centre_of(self.body.feet()), EXTENT);
        !self.rules.level.pencil[usize::from(block)].overlaps(&body)
    }

    pub fn age_pencil(&mut self) {
        if self.body.world.rubbings.is_empty() {
            return;
        }
        for rubbing in &mut self.body.world.rubbings.0 {
            rubbing.age = REDRAWN.min(rubbing.age + 1);
            if rubbing.age == RUBBED_OUT {
                self.events.add(Event::RubOut);
            }
        }
        self.meter().charge(self.body.world.rubbings.len() as u32);
        let is_due = |tick: &Self, it: &Rubbing| it.age == REDRAWN && tick.can_redraw(it.block);
        while let Some(index) = self
            .body
            .world
            .rubbings
            .iter()
            .position(|it| is_due(self, it))
        {
            self.body.world.rubbings.0.remove(index);
        }
    }
}
