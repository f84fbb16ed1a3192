//! The states that wait to be tried, and the way back from each to the start.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::sim::ropes::Ropes;
use crate::sim::state::Core;
use crate::sim::{Buttons, Inputs, State};

/// A state without its stars, and with no room for ropes unless one is swinging.
#[derive(Clone, PartialEq)]
pub struct Packed {
    pub core: Core,
    ropes: Option<Box<Ropes>>,
}

impl Packed {
    pub fn of(state: &State) -> Self {
        Self {
            core: state.core.clone(),
            ropes: (!state.ropes.is_empty()).then(|| Box::new(state.ropes.clone())),
        }
    }

    pub fn unpack_into(&self, state: &mut State) {
        state.core.clone_from(&self.core);
        state.stars = Default::default();
        match &self.ropes {
            Some(ropes) => state.ropes.clone_from(ropes),
            None => state.ropes.clear(),
        }
    }
}

/// A state that has been reached.
pub struct Node {
    pub state: Packed,
    /// The last link of the way to it.
    pub link: Option<u32>,
    /// The ticks that way takes, and a penalty for each change of buttons.
    pub cost: u32,
    /// How many states had been queued in its cell.
    pub crowd: u16,
    /// It is on the arc of a jump whose buttons have not changed since take-off.
    pub is_on_plain_arc: bool,
    /// Its class had been seen, so it is kept only to carry that arc on.
    pub is_repeat: bool,
}

struct Link {
    before: Option<u32>,
    buttons: Buttons,
    ticks: u16,
}

#[derive(Default)]
pub struct Frontier {
    /// Each waiting node's priority, its age for breaking ties, and its slot.
    queue: BinaryHeap<Reverse<(u32, u32, u32)>>,
    slots: Vec<Option<Node>>,
    free_slots: Vec<u32>,
    links: Vec<Link>,
}

impl Frontier {
    pub fn link(&mut self, before: Option<u32>, buttons: Buttons, ticks: u32) -> u32 {
        self.links.push(Link { before, buttons, ticks: ticks as u16 });
        self.links.len() as u32 - 1
    }

    pub fn inputs_to(&self, last: u32) -> Inputs {
        let link = |index: u32| &self.links[index as usize];
        let way_back: Vec<_> =
            std::iter::successors(Some(link(last)), |next| next.before.map(link)).collect();
        way_back
            .iter()
            .rev()
            .flat_map(|link| std::iter::repeat_n(link.buttons, link.ticks.into()))
            .collect()
    }

    pub fn push(&mut self, node: Node, priority: u32) {
        let age = node.link.unwrap_or(0);
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize] = Some(node);
        self.queue.push(Reverse((priority, age, slot)));
    }

    pub fn pop(&mut self) -> Option<Node> {
        let Reverse((.., slot)) = self.queue.pop()?;
        self.free_slots.push(slot);
        self.slots[slot as usize].take()
    }

    pub fn len(&self) -> usize {
        self.queue.len()
    }

    /// Gives every waiting node a new priority.
    pub fn reorder(&mut self, priority: impl Fn(&Node) -> u32) {
        let reranked = self.queue.drain().filter_map(|Reverse((_, age, slot))| {
            let node = self.slots[slot as usize].as_ref()?;
            Some(Reverse((priority(node), age, slot)))
        });
        self.queue = reranked.collect::<Vec<_>>().into();
    }
}
