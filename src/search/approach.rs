//! Taking the way to a node again, later, by waiting where the body stood still.

use super::budget::step;
use super::closed::riding;
use super::expand::Expander;
use super::graph::NodeId;
use super::timing::Exposure;
use crate::level::machines::Step;
use crate::sim::Buttons;

/// The way to a node from where the body stood still.
pub struct Approach<'a> {
    pub rest: NodeId,
    /// The nodes after that.
    nodes: Vec<NodeId>,
    /// The platform that it rides, and so has to keep in step with.
    pub ridden: Option<u16>,
    /// Found when they are first needed.
    pub exposures: Option<Vec<Exposure<'a>>>,
}

impl<'a> Expander<'a> {
    /// From the last rest, and if machines come there, also from the last where none does.
    pub fn approaches(&mut self, last: NodeId) -> Vec<Approach<'a>> {
        let (graph, rules) = (self.graph, &self.graph.problem.rules);
        let (mut all, mut nodes, mut ridden) = (Vec::new(), Vec::new(), None);
        // A node that was reached by waiting further back has to be reached so again.
        let mut latest = last;
        for id in graph.way_back(last) {
            let node = graph.node(id);
            self.work += 4;
            ridden = ridden.or(riding(rules, &node.state.core));
            let is_exposed = node.slack.rigidity() > 0;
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
            latest = node
                .link
                .and_then(|link| link.wait)
                .map_or(latest, |wait| wait.at.min(latest));
            nodes.push(id);
        }
        all
    }

    /// Plays `approach` after waiting `delay` ticks more, and says whether the body is alive.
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
                .filter(|arrival| arrival.at == id)
                .map(|arrival| arrival.ticks)
                .sum::<u32>()
        };

        graph.node(approach.rest).state.unpack_into(&mut self.state);
        let mut is_alive = self.idle(delay.saturating_add(wait_at(approach.rest)));
        for (id, link) in links() {
            self.work += 12;
            let is_plain = !link.is_timed && link.wait.is_none();
            if !(is_plain
                && graph
                    .node(link.parent)
                    .state
                    .skip(&mut self.state, &graph.node(id).state))
            {
                for (buttons, ticks) in link.hold.stretches() {
                    is_alive = is_alive && (0..ticks).all(|_| self.tick(buttons, timed_steps));
                }
            }
            let waited =
                (0..wait_at(id)).all(|_| is_alive && self.tick(Buttons::NONE, timed_steps));
            if !(is_alive && waited) {
                return false;
            }
        }
        is_alive
    }

    fn tick(&mut self, buttons: Buttons, timed_steps: &mut Vec<Step>) -> bool {
        let (clock, from) = (self.state.core.clock, self.state.feet());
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

    /// Once nothing changes but the clock, only the clock is moved on.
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
