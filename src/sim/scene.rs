//! Everything that the body can run into during one tick.

use std::cell::RefCell;

use super::state::{CrumblingBlocks, Pads};
use crate::collision::{Edge, Hit, Obstacles, Owner, Sweep, Waypoint};
use crate::geometry::Bounds;
use crate::level::solids::Solids;

/// What collision did during a tick, for the view that shows it and for the soak's judge.
#[derive(Default)]
pub struct TickLog {
    /// Each sweep, and what it met.
    pub sweeps: RefCell<Vec<(Sweep, Option<Hit>)>>,
    pub path: RefCell<Vec<Waypoint>>,
}

/// The level's solids, together with the obstacles that depend on the state: pads and crumbling
/// blocks.
pub struct Scene<'a> {
    pub solids: Solids<'a>,
    pub pads: &'a mut Pads,
    /// While the body bounces on this pad, no other holds it up.
    pub only_pad: Option<u16>,
    pub crumbling_blocks: &'a mut CrumblingBlocks,
    pub log: Option<&'a TickLog>,
}

impl Obstacles for Scene<'_> {
    #[inline]
    fn each_edge(&self, area: &Bounds, mut visit: impl FnMut(&Edge, Owner)) {
        self.solids.each_edge_except_gone(
            area,
            |block| self.crumbling_blocks.is_gone(block),
            &mut visit,
        );
        self.solids
            .meter
            .each_near(&self.solids.level.springs, area, |index, spring| {
                let owner = Owner::Spring(index as u16);
                let pad = self.pads.get(index as u16);
                if self.solids.except != Some(owner)
                    && self.only_pad.is_none_or(|only| only == pad.spring)
                    && self
                        .solids
                        .is_pad_solid(spring.top(pad.offset_before).y, spring.top(pad.offset).y)
                {
                    visit(&spring.edge(pad.offset), owner);
                }
            });
    }

    fn time(&self) -> f64 {
        self.solids.time
    }

    fn log_sweep(&self, sweep: &Sweep, hit: Option<&Hit>) {
        if let Some(log) = self.log {
            log.sweeps.borrow_mut().push((*sweep, hit.copied()));
        }
    }
}
