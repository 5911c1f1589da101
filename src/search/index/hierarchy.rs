//! The contraction hierarchy of a maze's subgoal graph, and the search for the cost of one query.
//!
//! A query searches upward from both endpoints, and then runs A* through the core from the goal's
//! side. The two sides meet at a contracted node or in the core.

use super::contraction::{CORE_LEVEL, Contraction, contract_graph};
use super::graph::SubgoalGraph;
use super::landmarks::{LandmarkDistances, Landmarks};
use super::taut_graph::TautGraph;
use crate::geometry::{Cost, Loc};
use crate::search::subgoal::freespace_path::FreespacePath;
use crate::search::subgoal::grid::{NodeId, NodeLocs, SubgoalGrid};
use crate::search::subgoal::heading::Heading;
use crate::search::subgoal::open_list::OpenList;
use crate::search::subgoal::visibility::VisibilityScanner;
use fearless_simd::{Level, dispatch};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A min-heap of contracted nodes. Each entry has the round in which the node was contracted in its
/// upper 32 bits, and the node id in its lower 32 bits.
type LevelQueue = BinaryHeap<Reverse<u64>>;

/// The costs that one query has computed, and its reusable buffers.
pub struct QueryState {
    pub from_start: OpenList,
    pub from_goal: OpenList,
    pub scanner: VisibilityScanner,
    /// The reached nodes whose edges to later-contracted nodes are still to be relaxed.
    upward_queue: LevelQueue,
}

impl QueryState {
    /// Returns an empty state for a hierarchy of `node_count` nodes.
    pub fn new(node_count: usize) -> Self {
        Self {
            from_start: OpenList::new(node_count),
            from_goal: OpenList::new(node_count),
            scanner: VisibilityScanner::default(),
            upward_queue: LevelQueue::new(),
        }
    }

    /// Discards the costs, so that the state can be used for another query.
    pub fn clear(&mut self) {
        self.from_start.clear();
        self.from_goal.clear();
    }
}

/// Selects whether a query computes exact costs along one shortest route or along all of them.
#[derive(Clone, Copy, PartialEq)]
pub enum RouteCoverage {
    OneShortest,
    /// Every shortest route, as needed to select the first shortest route in a move order.
    AllShortest,
}

/// The immutable data of a query index: the [subgoal graph](crate::search::subgoal) of a maze after
/// [`contract_graph`], and its [`Landmarks`].
pub struct ContractionHierarchy {
    pub grid: SubgoalGrid,
    pub locs: NodeLocs,
    pub graph: TautGraph,
    landmarks: Landmarks,
    /// For each node, the round in which it was contracted, or [`CORE_LEVEL`].
    node_levels: Vec<u8>,
    /// For each node, the id of its connected component.
    component_ids: Vec<NodeId>,
}

impl ContractionHierarchy {
    /// Builds the subgoal graph of `grid`, contracts it, and computes the [`Landmarks`] among the
    /// nodes that remain.
    pub fn new(grid: SubgoalGrid) -> Self {
        let locs = NodeLocs::new(&grid);
        let mut graph = SubgoalGraph::new(&grid, &locs);
        let component_ids = graph.label_components();
        let Contraction { core_nodes, node_levels } = contract_graph(&mut graph);
        let graph = TautGraph::new(graph, &core_nodes, &grid, &locs);
        let landmarks = Landmarks::new(&graph, &core_nodes, &locs, &component_ids);
        Self { grid, locs, graph, landmarks, node_levels, component_ids }
    }

    /// Returns true if `node` was not contracted.
    #[inline(always)]
    pub fn is_core(&self, node: NodeId) -> bool {
        self.node_levels[node as usize] == CORE_LEVEL
    }

    /// Returns the cost of a shortest route from `start` to `goal`, or `None` if there is no route.
    ///
    /// `state` must be empty. It receives the costs needed to reconstruct the shortest routes that
    /// `coverage` selects.
    pub fn find_cost(
        &self,
        start: Loc,
        goal: Loc,
        coverage: RouteCoverage,
        state: &mut QueryState,
    ) -> Option<Cost> {
        let maze = &self.grid.maze;
        if !maze.is_floor(start) || !maze.is_floor(goal) {
            return None;
        }
        let direct_path = FreespacePath::new(self.grid.diagonal, start, goal);
        if direct_path.is_open(maze) {
            return Some(direct_path.cost());
        }
        let QueryState { from_start, from_goal, scanner, upward_queue } = state;
        let start_component = self.search_upward(start, from_start, scanner, upward_queue)?;
        let goal_component = self.search_upward(goal, from_goal, scanner, upward_queue)?;
        if start_component != goal_component {
            return None;
        }
        dispatch!(Level::new(), _ => self.search_core(start, coverage, from_start, from_goal))
    }

    /// Stores in `costs` the cost from `endpoint` to each node that edges toward later-contracted
    /// nodes reach, including the first uncontracted nodes. Returns the component id of `endpoint`,
    /// or `None` if its connected component has no subgoal.
    fn search_upward(
        &self,
        endpoint: Loc,
        costs: &mut OpenList,
        scanner: &mut VisibilityScanner,
        queue: &mut LevelQueue,
    ) -> Option<NodeId> {
        let relax_node =
            |costs: &mut OpenList, queue: &mut LevelQueue, node: NodeId, cost, back_heading| {
                let level = self.node_levels[node as usize];
                if (costs.g_cost(node) == Cost::MAX) & (level != CORE_LEVEL) {
                    queue.push(Reverse(u64::from(level) << 32 | u64::from(node)));
                }
                costs.relax(node, cost, back_heading);
            };
        match self.grid.find_node(endpoint) {
            Some(node) => relax_node(costs, queue, node, 0, Heading::NONE),
            None => scanner.find_edges(&self.grid, endpoint).for_each(|edge| {
                relax_node(costs, queue, edge.target, edge.cost(), edge.back_heading());
            }),
        }
        // Edges lead to higher levels, so the cost of a queued node of the lowest level is final.
        while let Some(Reverse(entry)) = queue.pop() {
            let node = entry as NodeId;
            let cost = costs.g_cost(node);
            for edge in self.graph.upward_edges(node) {
                relax_node(costs, queue, edge.target, cost + edge.cost(), edge.back_heading());
            }
        }
        costs.reached_nodes().first().map(|&node| self.component_ids[node as usize])
    }

    /// Continues `from_goal` with A* through the uncontracted nodes toward `start`, until no route
    /// can be cheaper than the best one through a node of `from_start`. Returns the cost of that
    /// route.
    #[inline(always)]
    fn search_core(
        &self,
        start: Loc,
        coverage: RouteCoverage,
        from_start: &OpenList,
        from_goal: &mut OpenList,
    ) -> Option<Cost> {
        let cost_via_node = |from_goal: &OpenList, node| {
            from_start.g_cost(node).saturating_add(from_goal.g_cost(node))
        };
        let start_nodes = from_start.reached_nodes();
        let mut best_cost = start_nodes.iter().map(|&node| cost_via_node(from_goal, node)).min()?;
        let Some(start_distances) = self.landmarks.compute_endpoint_distances(from_start) else {
            return Some(best_cost);
        };
        for index in 0..from_goal.reached_nodes().len() {
            let node = from_goal.reached_nodes()[index];
            let has_taut_edge =
                self.graph.get_taut_headings(node, from_goal.back_heading(node)) != 0;
            let is_meeting_node = from_start.g_cost(node) < Cost::MAX;
            if has_taut_edge | is_meeting_node {
                self.push_core_node(from_goal, node, start, &start_distances);
            }
        }
        // A route can end with a terminal edge only if its reverse can begin with one.
        let include_last_edges = start_nodes
            .iter()
            .any(|&node| self.graph.has_taut_terminal_edge(node, from_start.back_heading(node)));
        let include_ties = coverage == RouteCoverage::AllShortest;
        while let Some(current) = from_goal.pop()
            && (current.f_cost < best_cost || current.f_cost == best_cost && include_ties)
        {
            best_cost = best_cost.min(cost_via_node(from_goal, current.node));
            self.graph.for_each_taut_edge(
                current,
                include_last_edges,
                #[inline(always)]
                |edge| {
                    let g_cost = current.g_cost + edge.cost();
                    if from_goal.relax(edge.target, g_cost, edge.back_heading()) {
                        self.push_core_node(from_goal, edge.target, start, &start_distances);
                    }
                },
            );
        }
        Some(best_cost)
    }

    /// Pushes `node` on `open_list` if it was not contracted. Its h-cost is the greater of the
    /// distance to `start` without walls and the [`LandmarkDistances::lower_bound`] to
    /// `start_distances`.
    #[inline(always)]
    fn push_core_node(
        &self,
        open_list: &mut OpenList,
        node: NodeId,
        start: Loc,
        start_distances: &LandmarkDistances,
    ) {
        if let Some(node_distances) = self.landmarks.get_distances(node) {
            let freespace_cost = self.grid.diagonal.free_space_cost(self.locs.get(node), start);
            open_list.push(node, freespace_cost.max(node_distances.lower_bound(start_distances)));
        }
    }
}
