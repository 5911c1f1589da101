//! The subgoal graph of a maze, stored as adjacency lists.

use crate::search::subgoal::edge::Edge;
use crate::search::subgoal::grid::{NodeId, NodeLocs, SubgoalGrid};
use crate::search::subgoal::visibility::VisibilityScanner;
use crate::util::parallel;
use std::ops::Range;

/// The number of consecutive nodes whose edges share one allocation and one parallel job.
pub const NODES_PER_CHUNK: usize = 64;

/// Splits the ids of `node_count` nodes into ranges of up to [`NODES_PER_CHUNK`] consecutive ids.
pub fn split_into_chunks(node_count: usize) -> impl Iterator<Item = Range<NodeId>> {
    let first_nodes = (0..node_count).step_by(NODES_PER_CHUNK);
    first_nodes.map(move |first| first as NodeId..node_count.min(first + NODES_PER_CHUNK) as NodeId)
}

/// The adjacency lists of up to [`NODES_PER_CHUNK`] consecutive nodes.
pub struct AdjacencyChunk {
    edges: Vec<Edge>,
    /// The start and the end of each node's list in `edges`.
    spans: [(u32, u32); NODES_PER_CHUNK],
}

impl AdjacencyChunk {
    /// Builds the chunk for `nodes`, a range from [`split_into_chunks`], by calling `append_edges`
    /// for each node. `edge_capacity` is the initial capacity of the edge buffer.
    pub fn new(
        nodes: Range<NodeId>,
        edge_capacity: usize,
        mut append_edges: impl FnMut(NodeId, &mut Vec<Edge>),
    ) -> Self {
        let mut edges = Vec::with_capacity(edge_capacity);
        let mut spans = [(0, 0); NODES_PER_CHUNK];
        for (node, (start, end)) in nodes.zip(&mut spans) {
            *start = edges.len() as u32;
            append_edges(node, &mut edges);
            *end = edges.len() as u32;
        }
        edges.shrink_to_fit();
        Self { edges, spans }
    }

    /// Returns true if no node of the chunk has an edge.
    pub fn is_empty(&self) -> bool {
        self.edges.is_empty()
    }

    /// Returns the edges that leave `node`, which must belong to this chunk.
    #[inline(always)]
    pub fn edges(&self, node: NodeId) -> &[Edge] {
        let (start, end) = self.spans[node as usize % NODES_PER_CHUNK];
        &self.edges[start as usize..end as usize]
    }
}

/// A [subgoal graph](crate::search::subgoal) whose adjacency lists can be replaced.
pub struct SubgoalGraph {
    pub chunks: Vec<AdjacencyChunk>,
    node_count: usize,
}

impl SubgoalGraph {
    /// Computes the edges of every subgoal (a cell where a shortest route may turn) of `grid`. Each
    /// edge has a reverse edge of equal cost.
    pub fn new(grid: &SubgoalGrid, locs: &NodeLocs) -> Self {
        let node_count = grid.node_count();
        let work_cells = 200 * node_count;
        let chunks = parallel::map_if_large(work_cells, split_into_chunks(node_count), |nodes| {
            let mut scanner = VisibilityScanner::default();
            AdjacencyChunk::new(nodes, 8 * NODES_PER_CHUNK, |node, edges| {
                edges.extend(scanner.find_edges(grid, locs.get(node)));
            })
        });
        Self { chunks, node_count }
    }

    pub fn node_count(&self) -> usize {
        self.node_count
    }

    /// Returns the edges that leave `node`.
    #[inline(always)]
    pub fn edges(&self, node: NodeId) -> &[Edge] {
        self.chunks[node as usize / NODES_PER_CHUNK].edges(node)
    }

    /// Replaces the edges of `node`: in place if `edges` is no longer than the current list, and
    /// otherwise at the end of the node's chunk.
    pub fn set_edges(&mut self, node: NodeId, edges: &[Edge]) {
        let chunk = &mut self.chunks[node as usize / NODES_PER_CHUNK];
        let (start, end) = &mut chunk.spans[node as usize % NODES_PER_CHUNK];
        if edges.len() as u32 > *end - *start {
            *start = chunk.edges.len() as u32;
            if chunk.edges.spare_capacity_mut().len() < edges.len() {
                // Grow by a quarter, since doubling would waste too much memory.
                chunk.edges.reserve_exact(edges.len() + chunk.edges.len() / 4);
            }
            chunk.edges.extend_from_slice(edges);
        }
        *end = *start + edges.len() as u32;
        chunk.edges[*start as usize..*end as usize].copy_from_slice(edges);
    }

    /// Returns the id of each node's connected component, which is the least node id in that
    /// component.
    pub fn label_components(&self) -> Vec<NodeId> {
        const UNLABELLED: NodeId = NodeId::MAX;
        let mut component_ids = vec![UNLABELLED; self.node_count];
        let mut stack = Vec::new();
        for root in 0..self.node_count as NodeId {
            if component_ids[root as usize] == UNLABELLED {
                component_ids[root as usize] = root;
                stack.push(root);
            }
            while let Some(node) = stack.pop() {
                for edge in self.edges(node) {
                    if std::mem::replace(&mut component_ids[edge.target as usize], root) != root {
                        stack.push(edge.target);
                    }
                }
            }
        }
        component_ids
    }
}
