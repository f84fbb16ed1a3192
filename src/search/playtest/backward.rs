//! The table seen from the goal: which nodes lead to each, and how many moves each is from the
//! goal.

use rayon::prelude::*;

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
        let links = links_of(table);
        // A counting sort of the links by where they lead.
        let mut starts = vec![0; table.nodes.len() + 1];
        for link in links.iter().flatten() {
            starts[link.to as usize] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut predecessors = vec![0; total as usize];
        for &Link { from, to } in links.iter().flatten() {
            starts[to as usize] -= 1;
            predecessors[starts[to as usize] as usize] = from;
        }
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

struct Link {
    from: NodeId,
    to: NodeId,
}

/// Each pair of nodes that a move joins, once. They come in one list for each share of the work.
fn links_of(table: &Table) -> Vec<Vec<Link>> {
    let count = table.nodes.len();
    let nodes = (0..count as NodeId).into_par_iter();
    let empty = || (Vec::new(), vec![DEATH; count]);
    let shares = nodes.fold(empty, |(mut links, mut last_from), from| {
        for to in table.edges_of(from).iter().flat_map(|edge| edge.targets) {
            if to != DEATH && last_from[to as usize] != from {
                last_from[to as usize] = from;
                links.push(Link { from, to });
            }
        }
        (links, last_from)
    });
    shares.map(|(links, _)| links).collect()
}
