//! Replaying the way to a node at a later time, by waiting where the body last stood still.

use super::budget::step;
use super::closed::riding;
use super::expand::Expander;
use super::node::NodeId;
use crate::level::machines::{Step, Timetable};
use crate::sim::Buttons;

/// The work of looking at one node on the way back, and of replaying one link besides its ticks.
const WAY_BACK_WORK: u64 = 4;
const LINK_WORK: u64 = 12;
/// A place to wait is looked for at most this many timed ticks back, not counting rides. A chase has
/// no safe one, so each try would otherwise replay the whole level so far.
const LONGEST_APPROACH: u32 = 900;

/// One tick's move within the range of one machine.
#[derive(Clone, Copy)]
pub struct Exposure<'a> {
    pub step: Step,
    pub machine: &'a dyn Timetable,
}

/// The way to a node from where the body stood still.
pub struct Approach<'a> {
    /// Where it stood still, and so can wait.
    pub rest: NodeId,
    /// The nodes after that.
    nodes: Vec<NodeId>,
    /// The platform that it rides, and so has to keep in step with.
    pub ridden: Option<u16>,
    /// Its ticks within the range of machines. `None` until they are first needed.
    pub exposures: Option<Vec<Exposure<'a>>>,
}

impl<'a> Expander<'a> {
    /// The ways to `last` that can be delayed: from the last place of rest and, if a machine can
    /// reach that, also from the last that none can.
    pub fn approaches(&mut self, last: NodeId) -> Vec<Approach<'a>> {
        let graph = self.graph;
        let rules = &graph.problem.rules;
        let mut all = Vec::new();
        let mut nodes = Vec::new();
        let mut ridden = None;
        // If the way already has a wait, a new one must go at the same node or before it: the nodes
        // after it hold their states from before the wait was added.
        let mut latest = last;
        let mut timed_ticks = 0;
        for id in graph.way_back(last) {
            let node = graph.node(id);
            self.work += WAY_BACK_WORK;
            let platform = riding(rules, &node.state.core);
            ridden = ridden.or(platform);
            let is_exposed = node.slack.retiming_cost() > 0;
            if id <= latest
                && node.state.core.is_at_rest(rules.level)
                && (all.is_empty() || !is_exposed)
            {
                let nodes = nodes.iter().rev().copied().collect();
                all.push(Approach {
                    rest: id,
                    nodes,
                    ridden,
                    exposures: None,
                });
                if !is_exposed {
                    break;
                }
            }
            let Some(link) = node.link else { break };
            if let Some(wait) = link.wait {
                latest = latest.min(wait.at);
            }
            if link.is_timed && platform.is_none() {
                timed_ticks += link.hold.ticks;
            }
            if timed_ticks > LONGEST_APPROACH {
                break;
            }
            nodes.push(id);
        }
        all
    }

    /// Plays `approach` in `self.state` after waiting `delay` ticks more, and adds its timed ticks
    /// to `timed_steps`. False if the body dies or finishes, or the allowance runs out.
    pub fn replay(&mut self, approach: &Approach, delay: u32, timed_steps: &mut Vec<Step>) -> bool {
        let graph = self.graph;
        let links = || {
            approach
                .nodes
                .iter()
                .filter_map(|id| Some((*id, graph.node(*id).link?)))
        };
        let waits: Vec<_> = links().filter_map(|(_, link)| link.wait).collect();
        let wait_at = |id| {
            waits
                .iter()
                .filter(|wait| wait.at == id)
                .map(|wait| wait.ticks)
                .sum::<u32>()
        };

        graph.node(approach.rest).state.unpack_into(&mut self.state);
        let mut is_alive = self.idle(delay.saturating_add(wait_at(approach.rest)));
        for (id, link) in links() {
            self.work += LINK_WORK;
            // A link that no machine affects ends in the same state at any time, so it can be
            // skipped.
            let is_timeless = !link.is_timed && link.wait.is_none();
            let from = &graph.node(link.parent).state;
            let is_skipped = is_timeless && from.try_skip(&mut self.state, &graph.node(id).state);
            if !is_skipped {
                for (buttons, ticks) in link.hold.stretches() {
                    is_alive = is_alive && self.hold(buttons, ticks, timed_steps);
                }
            }
            is_alive = is_alive && self.hold(Buttons::NONE, wait_at(id), timed_steps);
            if !is_alive {
                return false;
            }
        }
        is_alive
    }

    /// Stops and returns false as soon as [`Self::tick`] does.
    fn hold(&mut self, buttons: Buttons, ticks: u32, timed_steps: &mut Vec<Step>) -> bool {
        for _ in 0..ticks {
            if !self.tick(buttons, timed_steps) {
                return false;
            }
        }
        true
    }

    /// Plays a tick, and says whether the replay can go on.
    fn tick(&mut self, buttons: Buttons, timed_steps: &mut Vec<Step>) -> bool {
        let clock = self.state.core.clock;
        let from = self.state.feet();
        let (_, meter) = step(
            &self.graph.problem.rules,
            &mut self.state,
            buttons,
            &mut self.work,
        );
        if meter.is_timed() {
            timed_steps.push(Step {
                clock,
                chase: self.state.core.chase,
                from,
                to: self.state.feet(),
            });
        }
        self.state.core.is_alive() && self.can_afford_more()
    }

    /// Holds nothing for `ticks`. Once a tick changes nothing but the clock, the rest are skipped.
    fn idle(&mut self, ticks: u32) -> bool {
        let mut timed_steps = Vec::new();
        for left in (0..ticks).rev() {
            let expected = self.state.core.delayed(1);
            if !self.tick(Buttons::NONE, &mut timed_steps) {
                return false;
            }
            if timed_steps.pop().is_none() && self.state.core == expected {
                self.state.core = expected.delayed(left);
                break;
            }
        }
        true
    }
}
