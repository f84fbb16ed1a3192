//! Everything that the body can run into during one tick.

use std::cell::RefCell;

use super::pencil::Rubbings;
use super::springs::Pads;
use crate::collision::{Edge, Hit, Obstacles, Owner, Sweep};
use crate::geometry::Bounds;
use crate::level::solids::Solids;

/// The sweeps of a tick and what each one met, for the view that shows them.
pub type SweepLog = RefCell<Vec<(Sweep, Option<Hit>)>>;

pub struct Scene<'a> {
    pub solids: Solids<'a>,
    pub pads: &'a mut Pads,
    /// While the body bounces on this pad, no other holds it up.
    pub only_pad: Option<u16>,
    pub rubbings: &'a mut Rubbings,
    pub log: Option<&'a SweepLog>,
}

impl Obstacles for Scene<'_> {
    #[inline]
    fn each_edge(&self, area: &Bounds, mut visit: impl FnMut(&Edge, Owner)) {
        self.solids
            .each_edge_but(area, |block| self.rubbings.is_gone(block), &mut visit);
        self.solids
            .meter
            .each_near(&self.solids.level.springs, area, |index, spring| {
                let (owner, pad) = (Owner::Spring(index as u16), self.pads.get(index as u16));
                if self.solids.except != Some(owner)
                    && self.only_pad.is_none_or(|only| only == pad.spring)
                    && self
                        .solids
                        .has_floor(spring.top(pad.offset_before).y, spring.top(pad.offset).y)
                {
                    visit(&spring.edge(pad.offset), owner);
                }
            });
    }

    fn log_sweep(&self, sweep: &Sweep, hit: Option<&Hit>) {
        if let Some(log) = self.log {
            log.borrow_mut().push((*sweep, hit.copied()));
        }
    }
}
