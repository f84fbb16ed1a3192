//! A node of the search's graph: a state, and the way that it was reached.

use super::closed::WaitSlack;
use super::packed::Packed;
use crate::sim::Buttons;

pub type NodeId = u32;

pub struct Node {
    pub state: Packed,
    /// `None` at a root.
    pub link: Option<Link>,
    /// The ticks that the way to it takes, and a penalty for each change of buttons.
    pub cost: u32,
    pub slack: WaitSlack,
    /// The buttons that the rollout which made this node went on holding. They need not be tried
    /// from here again.
    pub already_tried: Option<Buttons>,
}

/// The last stretch of the way to a node.
#[derive(Clone, Copy)]
pub struct Link {
    pub parent: NodeId,
    pub hold: Hold,
    /// A wait to insert at an earlier node, which delays everything from there to here.
    pub wait: Option<Wait>,
    /// Whether any of its ticks could have gone otherwise at another time.
    pub is_timed: bool,
}

/// Some buttons, held for some ticks.
#[derive(Clone, Copy)]
pub struct Hold {
    pub buttons: Buttons,
    pub ticks: u32,
    /// For how many of the `ticks` jump is held. It is let go once it no longer does anything.
    pub jump_ticks: u32,
}

impl Hold {
    pub fn stretches(self) -> [(Buttons, u32); 2] {
        let rest = self.buttons.without(Buttons::JUMP);
        [
            (self.buttons, self.jump_ticks),
            (rest, self.ticks - self.jump_ticks),
        ]
    }
}

/// Standing still at the node `at` for so many `ticks`.
#[derive(Clone, Copy)]
pub struct Wait {
    pub at: NodeId,
    pub ticks: u32,
}
