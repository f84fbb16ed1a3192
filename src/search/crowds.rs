//! What has been queued in each cell so far, so that a search can favour what is new there.

use super::class::swinging_pad;
use super::grid::Grid;
use super::node::Node;
use crate::collision::Owner;
use crate::sim::Simulation;
use crate::sim::state::Core;

pub struct Crowds(Grid<Crowd>);

#[derive(Clone, Copy)]
struct Crowd {
    /// How many nodes. The second count is for those near a swinging pad, which are rare and would
    /// be lost among the others.
    counts: [u16; 2],
    /// The greatest speed in each direction of [`speeds_of`].
    top_speeds: [u8; 4],
    least_cost: u32,
}

impl Crowds {
    pub fn over<T>(cells: &Grid<T>) -> Self {
        Self(cells.map(|_| Crowd {
            counts: [0; 2],
            top_speeds: [0; 4],
            least_cost: u32::MAX,
        }))
    }

    /// Adds the node to its cell's crowd, and gives how many were there before it. One that sets a
    /// speed record for its cell is novel, so it counts as the first.
    pub fn join(&mut self, rules: &Simulation, node: &Node) -> u16 {
        let core = &node.state.core;
        let cell = self.0.cell_of(core.player.feet);
        let crowd = &mut self.0[cell];
        let count = &mut crowd.counts[usize::from(swinging_pad(rules, core).is_some())];
        let mut before = std::mem::replace(count, count.saturating_add(1));
        for (record, speed) in crowd.top_speeds.iter_mut().zip(speeds_of(rules, core)) {
            if speed > *record {
                *record = speed;
                before = 0;
            }
        }
        crowd.least_cost = crowd.least_cost.min(node.cost);
        before
    }

    /// How much more a node that has joined costs than the cheapest in its cell.
    pub fn detour_of(&self, node: &Node) -> u32 {
        node.cost - self.0.at(node.state.feet()).least_cost
    }
}

/// Leftward, rightward, upward and downward, in whole tiles a second. A pad's bounce counts as
/// upward.
fn speeds_of(rules: &Simulation, core: &Core) -> [u8; 4] {
    let velocity = core.player.velocity;
    let upward = match core.player.footing().map(|footing| footing.owner) {
        Some(Owner::Spring(index)) => core
            .pads
            .get(index)
            .top_speed(&rules.level.springs[usize::from(index)]),
        _ => velocity.y,
    };
    [-velocity.x, velocity.x, upward, -velocity.y].map(|speed| speed as u8)
}
