//! Estimates the size of an index before it is built, from the edges of a sample of subgoals.

use crate::search::subgoal::grid::SubgoalGrid;
use crate::search::subgoal::visibility::VisibilityScanner;

/// The approximate number of subgoals whose edges are counted to estimate the size of a query
/// index.
const SAMPLE_NODE_COUNT: usize = 128;
/// The peak memory per subgoal (graph node) while a query index is built on two threads.
const PEAK_BYTES_PER_NODE: u64 = 90;
/// The peak memory per directed edge while a query index is built.
const PEAK_BYTES_PER_EDGE: u64 = 16;
/// The additional peak memory per [uncontracted node](SizeEstimate::core_node_count).
const PEAK_BYTES_PER_CORE_NODE: u64 = 160;

/// The predicted size of the query index of a maze.
#[derive(Clone, Copy)]
pub struct SizeEstimate {
    /// The number of nodes that [contraction](super::contraction) would leave in the graph, because
    /// they lie on cycles.
    pub core_node_count: u64,
    /// The peak memory while the index is built.
    pub peak_bytes: u64,
}

impl SizeEstimate {
    /// Estimates the size of the index for `grid`.
    pub fn new(grid: &SubgoalGrid) -> Self {
        let sample_step = (grid.node_count() / SAMPLE_NODE_COUNT) | 1;
        let mut scanner = VisibilityScanner::default();
        let sample = grid.locs().step_by(sample_step);
        let sample_edge_count: usize =
            sample.map(|loc| scanner.find_edges(grid, loc).count()).sum();
        let edge_count = (sample_step * sample_edge_count) as u64;
        let node_count = grid.node_count() as u64;
        // Each edge is stored in both directions. A spanning tree has about one edge per node, and
        // each further edge closes a cycle.
        let cycle_count = (edge_count / 2).saturating_sub(node_count);
        let core_node_count = node_count.min(cycle_count * 3 / 4);
        let peak_bytes = PEAK_BYTES_PER_NODE * node_count
            + PEAK_BYTES_PER_EDGE * edge_count
            + PEAK_BYTES_PER_CORE_NODE * core_node_count;
        Self { core_node_count, peak_bytes }
    }
}
