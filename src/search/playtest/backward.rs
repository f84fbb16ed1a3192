//! The table seen from the goal: which nodes lead to each, and how many moves each is from the
//! goal.

use super::table::{DEATH, GOAL, NodeId, Table};

pub struct BackwardGraph {
    /// Where each node's predecessors begin, and after the last, where they all end.
    starts: Vec<u32>,
    predecessors: Vec<NodeId>,
    /// For each node, the fewest moves that can take it to the goal.
    pub layer_of: Vec<u32>,
    pub layer_count: usize,
}

impl BackwardGraph {
    pub fn of(table: &Table) -> Self {
        // A counting sort of the links by where they lead.
        let mut starts = vec![0; table.nodes.len() + 1];
        each_link(table, |_, to| starts[to as usize] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut predecessors = vec![0; total as usize];
        each_link(table, |from, to| {
            starts[to as usize] -= 1;
            predecessors[starts[to as usize] as usize] = from;
        });
        let mut graph = Self {
            starts,
            predecessors,
            layer_count: 0,
            layer_of: Vec::new(),
        };
        graph.find_layers(table.nodes.len());
        graph
    }

    pub fn predecessors(&self, node: NodeId) -> &[NodeId] {
        let node = node as usize;
        &self.predecessors[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// A breadth-first search from the goal.
    fn find_layers(&mut self, node_count: usize) {
        let mut layer_of = vec![u32::MAX; node_count];
        layer_of[GOAL as usize] = 0;
        let mut layer = vec![GOAL];
        while !layer.is_empty() {
            self.layer_count += 1;
            let mut next = Vec::new();
            for &earlier in layer.iter().flat_map(|node| self.predecessors(*node)) {
                if layer_of[earlier as usize] == u32::MAX {
                    layer_of[earlier as usize] = self.layer_count as u32;
                    next.push(earlier);
                }
            }
            layer = next;
        }
        self.layer_of = layer_of;
    }
}

/// Visits each pair of nodes that a move joins, once.
fn each_link(table: &Table, mut visit: impl FnMut(NodeId, NodeId)) {
    let mut last_from = vec![DEATH; table.nodes.len()];
    for (from, node) in (0..).zip(&table.nodes) {
        for to in table.edges_of(node).iter().flat_map(|edge| edge.targets) {
            if to != DEATH && last_from[to as usize] != from {
                last_from[to as usize] = from;
                visit(from, to);
            }
        }
    }
}
