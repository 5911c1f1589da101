//! The ALT heuristic (A*, landmarks, triangle inequality) for searching the core.
//!
//! If one cell is at distance 90 from a landmark and another at 20, they are at least 70 apart.
//! Unlike the freespace distance, this lower bound accounts for walls.

use super::taut_graph::TautGraph;
use crate::geometry::{Cost, Direction};
use crate::search::subgoal::grid::{NodeId, NodeLocs};
use crate::search::subgoal::heading::Heading;
use crate::search::subgoal::open_list::OpenList;
use crate::util::parallel;

/// The number of landmarks, the reference nodes of the ALT heuristic: one per direction.
const LANDMARK_COUNT: usize = Direction::ALL.len();

/// The distance of one cell from each landmark (a reference node of the ALT heuristic). The value
/// fills exactly one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct LandmarkDistances([Cost; LANDMARK_COUNT]);

impl LandmarkDistances {
    /// Returns a lower bound on the distance between the cells of `self` and `target`.
    #[inline(always)]
    pub fn lower_bound(&self, target: &Self) -> Cost {
        // Signed SIMD comparisons are cheaper than unsigned ones.
        let pairs = self.0.iter().zip(target.0);
        let differences = pairs.map(|(source, target)| source.wrapping_sub(target) as i64);
        differences.fold(0, |bound, difference| difference.wrapping_abs().max(bound)) as Cost
    }
}

/// The [`LandmarkDistances`] of every core node, which is a node that contraction did not remove.
pub struct Landmarks {
    /// For each node, its index in `distances`, or `u32::MAX` if the node was contracted.
    core_indices: Vec<u32>,
    /// The distances of each uncontracted node. They are all zero for a node outside the connected
    /// component that contains the landmarks.
    distances: Vec<LandmarkDistances>,
}

impl Landmarks {
    /// Selects the landmarks (the reference nodes of the ALT heuristic), and computes their
    /// distances to the uncontracted `core_nodes`.
    ///
    /// The landmarks are the outermost core nodes, in eight directions, of the connected component
    /// with the most core nodes. `component_ids` is indexed by node id.
    pub fn new(
        graph: &TautGraph,
        core_nodes: &[NodeId],
        locs: &NodeLocs,
        component_ids: &[NodeId],
    ) -> Self {
        let mut core_indices = vec![u32::MAX; graph.node_count()];
        let mut component_sizes = vec![0_u32; graph.node_count()];
        for (core_index, &node) in core_nodes.iter().enumerate() {
            core_indices[node as usize] = core_index as u32;
            component_sizes[component_ids[node as usize] as usize] += 1;
        }
        let work_cells = 200 * core_nodes.len();
        let distances_by_landmark =
            parallel::map_if_large(work_cells, Direction::ALL, |direction| {
                let (row_step, col_step) = direction.offset();
                let landmark = core_nodes.iter().max_by_key(|&&node| {
                    let (component_id, loc) = (component_ids[node as usize], locs.get(node));
                    let projection = row_step * loc.row as isize + col_step * loc.col as isize;
                    (component_sizes[component_id as usize], component_id, projection)
                });
                landmark
                    .map_or_else(Vec::new, |&landmark| run_dijkstra(graph, landmark, core_nodes))
            });
        let gather_distances = |core_index| {
            LandmarkDistances(std::array::from_fn(|landmark| {
                distances_by_landmark[landmark][core_index]
            }))
        };
        Self { core_indices, distances: (0..core_nodes.len()).map(gather_distances).collect() }
    }

    /// Returns the landmark distances of `node`, or `None` if `node` was contracted.
    #[inline(always)]
    pub fn get_distances(&self, node: NodeId) -> Option<&LandmarkDistances> {
        self.distances.get(self.core_indices[node as usize] as usize)
    }

    /// Returns the landmark distances of the endpoint from which `upward_search` ran, or `None` if
    /// that search reached no uncontracted node.
    #[inline(always)]
    pub fn compute_endpoint_distances(
        &self,
        upward_search: &OpenList,
    ) -> Option<LandmarkDistances> {
        let mut min_distances = [Cost::MAX; LANDMARK_COUNT];
        for &node in upward_search.reached_nodes() {
            if let Some(LandmarkDistances(distances)) = self.get_distances(node) {
                min_distances = std::array::from_fn(|landmark| {
                    min_distances[landmark].min(distances[landmark] + upward_search.g_cost(node))
                });
            }
        }
        (min_distances[0] < Cost::MAX).then_some(LandmarkDistances(min_distances))
    }
}

/// Returns the distance from `landmark` to each of `core_nodes`, or 0 for an unreachable node.
fn run_dijkstra(graph: &TautGraph, landmark: NodeId, core_nodes: &[NodeId]) -> Vec<Cost> {
    let mut open_list = OpenList::new(graph.node_count());
    open_list.relax(landmark, 0, Heading::NONE);
    open_list.push(landmark, 0);
    let include_last_edges = true;
    while let Some(current) = open_list.pop() {
        graph.for_each_taut_edge(current, include_last_edges, |edge| {
            if open_list.relax(edge.target, current.g_cost + edge.cost(), edge.back_heading())
                && graph.get_taut_headings(edge.target, edge.back_heading()) != 0
            {
                open_list.push(edge.target, 0);
            }
        });
    }
    let costs = core_nodes.iter().map(|&node| open_list.g_cost(node));
    costs.map(|cost| if cost == Cost::MAX { 0 } else { cost }).collect()
}
