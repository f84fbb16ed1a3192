//! A rollout is the result of holding one set of buttons from a node. `play_rollout` makes them.

use super::closed::{Arrival, WaitSlack};
use super::heuristic::Visit;
use super::node::{NodeId, Wait};
use super::packed::Packed;
use crate::geometry::Point;
use crate::level::machines::Step;
use crate::sim::Buttons;
use crate::sim::state::Stars;

/// What came of holding `buttons` from the node `origin`.
pub struct Rollout {
    pub origin: NodeId,
    pub wait: Option<Wait>,
    pub buttons: Buttons,
    pub waypoints: Vec<Waypoint>,
    /// Where it went, or stood, for the first time in this frontier.
    pub visits: Vec<(Point, Visit)>,
    pub has_died: bool,
    /// The classes in which its plain arc (a flight with no change of buttons) was the best so far.
    pub arcs: Vec<Arrival>,
    /// Its ticks within the range of a machine.
    pub timed_steps: Vec<Step>,
    /// The `boarding_key` of each part of a platform's trip that it rode, and the clock as that
    /// began.
    pub rides: Vec<(u64, u32)>,
}

/// A state along a rollout that is worth a node.
pub struct Waypoint {
    pub state: Packed,
    /// The ticks since the waypoint before. This and the next two go into the node's `Link`.
    pub ticks: u32,
    pub jump_ticks: u32,
    pub is_timed: bool,
    pub slack: WaitSlack,
    pub already_tried: Option<Buttons>,
    pub kind: WaypointKind,
    /// The finest tier that it was judged at.
    pub finest: usize,
}

/// Why a state is a waypoint.
pub enum WaypointKind {
    /// An ordinary chance to change buttons.
    Choice,
    /// The last tick on a ledge, or of coyote time. It is classed apart, as a jump from an earlier
    /// state in the same cell would not go as far.
    LastChance,
    /// The end of a stretch of given inputs, which is kept whether or not it is new.
    Given,
    /// It has reached the goal, a new checkpoint or a new star. With a star, these are all that it
    /// holds.
    Discovery(Option<Box<Stars>>),
}

impl WaypointKind {
    /// The salt for this kind of waypoint's class. The frontier's own salt is in the high bits.
    pub fn salted(&self, frontier: u64) -> u64 {
        frontier << 8 | u64::from(matches!(self, Self::LastChance))
    }
}
