//! A* for one route with diagonal moves, on a subgoal graph whose edges are computed on demand.

use super::freespace_path::FreespacePath;
use super::grid::{NodeId, SubgoalGrid};
use super::heading::Heading;
use super::open_list::OpenList;
use super::visibility::{ScanMode, VisibilityScanner};
use crate::bitgrid::BitGrid;
use crate::geometry::{Cost, Diagonal, Loc};
use crate::model::{Maze, Route};
use crate::search::bfs;
use crate::search::distance::dijkstra::OctileCosts;
use crate::search::problem::SearchProblem;
use crate::search::reduce;
use std::borrow::Cow;

/// The number of node expansions that A* is allowed even on the smallest maze.
const MIN_EXPANSION_LIMIT: usize = 64;
/// With king moves, A* is allowed one more expansion per this many cells, which takes little time
/// compared with a whole BFS. BFS can then take over, because all king moves have the same length.
const CELLS_PER_KING_EXPANSION: usize = 128;
/// With octile moves, A* is allowed one more expansion per this many cells before
/// [`find_octile_route`] considers switching to Dijkstra's algorithm.
const CELLS_PER_OCTILE_EXPANSION: usize = 256;
/// The number of cells that Dijkstra's algorithm visits in the time of one A* expansion.
const DIJKSTRA_CELLS_PER_EXPANSION: usize = 16;
/// The largest maze on which Dijkstra's algorithm is used, since it needs 8 bytes per cell.
const MAX_DIJKSTRA_CELLS: usize = 200_000_000;

/// Returns a shortest route to a nearest goal of `problem`, whose moves must include diagonals, or
/// `None` if there is no route.
pub fn find_route(maze: &Maze, problem: SearchProblem) -> Option<Route> {
    let SearchProblem { start, goals, diagonal, .. } = problem;
    let direct_paths = goals.iter().map(|&goal| FreespacePath::new(diagonal, start, goal));
    if let Some(route) = direct_paths.min_by_key(FreespacePath::cost)?.to_route(maze) {
        return Some(route);
    }
    // The limit depends on the whole maze, so that no route depends on the size of a window.
    let max_king_expansions = MIN_EXPANSION_LIMIT + maze.floor.area() / CELLS_PER_KING_EXPANSION;
    reduce::search_reduced(&maze.floor, problem, |floor, problem| match diagonal {
        Diagonal::King => find_king_route(floor, problem, max_king_expansions),
        _ => find_octile_route(floor, problem),
    })
}

/// Returns the cost of a shortest octile route of `problem` if A* finds it in a small fraction of
/// the time of Dijkstra's algorithm, as it does on open ground.
pub fn try_find_octile_cost(floor: &BitGrid, problem: SearchProblem) -> Option<Cost> {
    let mut astar = SubgoalSearch::new(floor, problem);
    if astar.has_dense_subgoals() {
        return None;
    }
    let max_expansions = floor.area() / CELLS_PER_OCTILE_EXPANSION;
    let route = astar.run(max_expansions, &mut |_, _| true).ok()??;
    Some(route.length_with(Diagonal::Octile).cost())
}

/// Returns a shortest route of king moves. Falls back to BFS if A* needs more than `max_expansions`
/// expansions, as it does where the cells at which a route may turn are dense.
fn find_king_route(
    floor: &BitGrid,
    problem: SearchProblem,
    max_expansions: usize,
) -> Option<Route> {
    let result = SubgoalSearch::new(floor, problem).run(max_expansions, &mut |_, _| true);
    result.unwrap_or_else(|ExpansionLimitReached| {
        bfs::find_route::<8, false>(Cow::Borrowed(floor), problem, &mut ())
    })
}

/// Returns a shortest route of octile moves.
///
/// Where subgoals (cells at which a shortest route may turn) are dense, A* may expand most of them.
/// It is then faster to compute every cell's cost from the start with Dijkstra's algorithm, and let
/// A* skip the subgoals that lie on no shortest route. Skipping them does not affect which route A*
/// returns.
fn find_octile_route(floor: &BitGrid, problem: SearchProblem) -> Option<Route> {
    let SearchProblem { start, goals, diagonal, .. } = problem;
    let area = floor.area();
    let mut astar = SubgoalSearch::new(floor, problem);
    let initial_h_cost = goals.iter().map(|&goal| diagonal.free_space_cost(goal, start)).min()?;
    let mut min_h_cost = initial_h_cost;
    let record_progress = &mut |loc, _| {
        min_h_cost = min_h_cost.min(diagonal.free_space_cost(loc, start));
        true
    };
    let max_expansions = MIN_EXPANSION_LIMIT + area / CELLS_PER_OCTILE_EXPANSION;
    if let Ok(route) = astar.run(max_expansions, record_progress) {
        return route;
    }

    // If A* has covered under a quarter of the distance, all of it would take over 16 times as long.
    let is_progress_slow = min_h_cost >= initial_h_cost / 4 * 3;
    if !is_progress_slow || !astar.has_dense_subgoals() || area > MAX_DIJKSTRA_CELLS {
        return astar.run(usize::MAX, &mut |_, _| true).ok()?;
    }
    let costs_from_start = OctileCosts::new(floor, &[start], goals.first().copied());
    let route_cost = goals.iter().filter_map(|&goal| costs_from_start.get(goal)).min()?;
    let is_on_shortest_route = &mut |loc, g_cost| {
        costs_from_start
            .get(loc)
            .is_some_and(|remaining_cost| g_cost + remaining_cost == route_cost)
    };
    astar.run(usize::MAX, is_on_shortest_route).ok()?
}

/// A* has used its allowed number of expansions without a result. The search can be resumed.
struct ExpansionLimitReached;

/// A resumable A* search. It runs from the goals to the start, so that following the predecessors
/// from the start yields the route in forward order.
struct SubgoalSearch {
    diagonal: Diagonal,
    start: Loc,
    grid: SubgoalGrid,
    open_list: OpenList,
    /// For each reached node: its row, its column and its predecessor, which for a goal is itself.
    /// An integer array, unlike a struct, lets `vec!` allocate zeroed pages without writing them.
    node_records: Vec<[u32; 3]>,
}

impl SubgoalSearch {
    /// Returns a search of `floor` whose open list contains the goals of `problem`.
    fn new(floor: &BitGrid, problem: SearchProblem) -> Self {
        let SearchProblem { start, goals, diagonal, .. } = problem;
        let grid = SubgoalGrid::new(floor.clone(), diagonal, goals.iter().copied().chain([start]));
        let mut open_list = OpenList::new(grid.node_count());
        let mut node_records = vec![[0; 3]; grid.node_count()];
        for (goal, node) in goals.iter().filter_map(|&goal| Some((goal, grid.find_node(goal)?))) {
            open_list.relax(node, 0, Heading::NONE);
            open_list.push(node, diagonal.free_space_cost(goal, start));
            node_records[node as usize] = [goal.row as u32, goal.col as u32, node];
        }
        Self { diagonal, start, grid, open_list, node_records }
    }

    /// Returns true if expanding every subgoal would take longer than Dijkstra's algorithm does.
    fn has_dense_subgoals(&self) -> bool {
        self.grid.node_count() >= self.grid.maze.floor.area() / DIJKSTRA_CELLS_PER_EXPANSION
    }

    /// Returns the cell of `node`, which must have been reached.
    fn get_loc(&self, node: NodeId) -> Loc {
        let [row, col, _] = self.node_records[node as usize];
        Loc::new(row as usize, col as usize)
    }

    /// Returns the predecessor of the reached `node`, or `None` if it is a goal.
    fn get_predecessor(&self, node: NodeId) -> Option<NodeId> {
        let [_, _, predecessor] = self.node_records[node as usize];
        (predecessor != node).then_some(predecessor)
    }

    /// Continues the search, and returns the route, or `None` if there is none. The edges of a node
    /// are relaxed only if `should_expand` returns true for its cell and its g-cost.
    ///
    /// # Errors
    ///
    /// Returns [`ExpansionLimitReached`] after closing `max_expansions` nodes without a result.
    fn run(
        &mut self,
        max_expansions: usize,
        should_expand: &mut dyn FnMut(Loc, Cost) -> bool,
    ) -> Result<Option<Route>, ExpansionLimitReached> {
        let mut scanner = VisibilityScanner::default();
        for _ in 0..max_expansions {
            let Some(current) = self.open_list.pop() else { return Ok(None) };
            let loc = self.get_loc(current.node);
            if loc == self.start {
                return Ok(Some(self.reconstruct_route(current.node)));
            }
            if !should_expand(loc, current.g_cost) {
                continue;
            }
            let headings = self.grid.get_taut_headings(loc, current.back_heading);
            let successors =
                scanner.find_visible_subgoals(&self.grid, loc, ScanMode::DirectOnly, headings);
            for &(successor, edge) in successors {
                let g_cost = current.g_cost + edge.cost();
                if self.open_list.relax(edge.target, g_cost, edge.back_heading()) {
                    self.open_list
                        .push(edge.target, self.diagonal.free_space_cost(successor, self.start));
                    self.node_records[edge.target as usize] =
                        [successor.row as u32, successor.col as u32, current.node];
                }
            }
        }
        Err(ExpansionLimitReached)
    }

    /// Returns the route that follows the predecessors from `start_node` to a goal.
    fn reconstruct_route(&self, start_node: NodeId) -> Route {
        let mut route = Route::new(self.start);
        let mut node = start_node;
        while let Some(predecessor) = self.get_predecessor(node) {
            FreespacePath::new(self.diagonal, self.get_loc(node), self.get_loc(predecessor))
                .append_to(&mut route);
            node = predecessor;
        }
        route
    }
}
