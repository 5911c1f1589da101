//! The open list and the per-node state of A* and of Dijkstra's algorithm on a subgoal graph.

use super::grid::NodeId;
use super::heading::Heading;
use crate::geometry::Cost;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A priority queue entry. From the most significant bits: the f-cost (64 bits), the upper half of
/// the h-cost (32 bits), so that ties go to the node nearer the target, and the node id (32 bits).
type QueueEntry = u128;

/// The value of [`OpenList::buffered_entry`] when no entry is buffered.
const NO_ENTRY: QueueEntry = QueueEntry::MAX;

/// A node that has been removed from the open list, so that its cost is final.
#[derive(Clone, Copy)]
pub struct ClosedNode {
    pub node: NodeId,
    /// The cost of a shortest path from the source.
    pub g_cost: Cost,
    /// The heading toward the node's predecessor.
    pub back_heading: Heading,
    /// `g_cost` plus the heuristic. No route through a node that is closed later costs less.
    pub f_cost: Cost,
}

/// The best known cost of each node, and a priority queue of the nodes that are still to be closed.
pub struct OpenList {
    /// The bitwise complement of each g-cost, so that zero-initialized memory means "not reached".
    inverted_costs: Vec<Cost>,
    /// For each node, the heading toward its predecessor and whether it is closed. A tuple of
    /// primitives, unlike a struct, lets `vec!` allocate zeroed pages without writing to them.
    node_states: Vec<(u8, bool)>,
    reached_nodes: Vec<NodeId>,
    heap: BinaryHeap<Reverse<QueueEntry>>,
    /// The least entry pushed since the last pop, or [`NO_ENTRY`]. It stays out of `heap` because
    /// the best successor of a node is often the next node to be closed.
    buffered_entry: QueueEntry,
}

impl OpenList {
    /// Returns an empty list for a graph of `node_count` nodes.
    pub fn new(node_count: usize) -> Self {
        Self {
            inverted_costs: vec![0; node_count],
            node_states: vec![(0, false); node_count],
            reached_nodes: vec![],
            heap: BinaryHeap::new(),
            buffered_entry: NO_ENTRY,
        }
    }

    /// Resets the list, in time proportional to the number of reached nodes.
    pub fn clear(&mut self) {
        for node in self.reached_nodes.drain(..) {
            self.inverted_costs[node as usize] = 0;
            self.node_states[node as usize].1 = false;
        }
        self.heap.clear();
        self.buffered_entry = NO_ENTRY;
    }

    /// Returns the nodes that have a cost, in the order in which they were first reached.
    pub fn reached_nodes(&self) -> &[NodeId] {
        &self.reached_nodes
    }

    /// Returns the best known cost of `node`, or `Cost::MAX` if it has not been reached.
    #[inline(always)]
    pub fn g_cost(&self, node: NodeId) -> Cost {
        !self.inverted_costs[node as usize]
    }

    /// Returns the heading from `node` toward its predecessor on the best known path.
    #[inline(always)]
    pub fn back_heading(&self, node: NodeId) -> Heading {
        Heading(self.node_states[node as usize].0)
    }

    /// Stores `g_cost` and `back_heading` for `node` if `g_cost` is less than its best known cost,
    /// and returns whether they were stored.
    #[inline(always)]
    pub fn relax(&mut self, node: NodeId, g_cost: Cost, back_heading: Heading) -> bool {
        let previous_cost = self.g_cost(node);
        if g_cost < previous_cost {
            if previous_cost == Cost::MAX {
                self.reached_nodes.push(node);
            }
            self.inverted_costs[node as usize] = !g_cost;
            self.node_states[node as usize].0 = back_heading.0;
        }
        g_cost < previous_cost
    }

    /// Adds the reached `node` to the queue. `h_cost` must come from a consistent heuristic.
    #[inline(always)]
    pub fn push(&mut self, node: NodeId, h_cost: Cost) {
        let f_cost = self.g_cost(node) + h_cost;
        let tie_breaker = h_cost & !Cost::from(NodeId::MAX) | Cost::from(node);
        let entry = QueueEntry::from(f_cost) << 64 | QueueEntry::from(tie_breaker);
        if self.buffered_entry != NO_ENTRY {
            self.heap.push(Reverse(entry.max(self.buffered_entry)));
        }
        self.buffered_entry = self.buffered_entry.min(entry);
    }

    /// Marks the cost of `node` as final. Returns true if the node was not closed before.
    #[inline(always)]
    pub fn close(&mut self, node: NodeId) -> bool {
        !std::mem::replace(&mut self.node_states[node as usize].1, true)
    }

    /// Closes and returns the open node with the least f-cost, or returns `None` if there is none.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<ClosedNode> {
        loop {
            let entry = match std::mem::replace(&mut self.buffered_entry, NO_ENTRY) {
                NO_ENTRY => self.heap.pop()?.0,
                buffered => match self.heap.peek_mut() {
                    Some(mut top) if top.0 < buffered => std::mem::replace(&mut top.0, buffered),
                    _ => buffered,
                },
            };
            let node = entry as NodeId;
            if self.close(node) {
                return Some(ClosedNode {
                    node,
                    g_cost: self.g_cost(node),
                    back_heading: self.back_heading(node),
                    f_cost: (entry >> 64) as Cost,
                });
            }
        }
    }
}
