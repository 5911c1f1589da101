//! The pipeline that reduces a maze before any algorithm searches it, if there is no observer.
//!
//! Every stage returns the route that the algorithm would return on the whole maze, or passes the
//! next stage a smaller problem that has the same route. `docs/astar.md` describes each one.
//!
//! | Stage | Effect | Algorithms |
//! |---|---|---|
//! | [`greedy`] | Tries the route that makes no detour | shortest-route |
//! | [`window`] | Crops the maze to the neighbourhood of the endpoints | shortest-route |
//! | [`reduce::coordinate_compression`] | Narrows wide corridors | shortest-route |
//! | [`reduce::lattice`] | Halves a carved maze | all |
//! | [`reduce`] | Fills dead ends, follows the first corridor, tests for a separating wall | all |
//! | [`hadlock`] | Runs A* on whole tiles | `astar`, `backtrack` |
//!
//! The algorithm's own loop then searches the remaining cells; for A*, that is BFS.
//! King moves use only [`window`], and `dfs` uses no stage in corridors with many loops.
//!
//! # Why the shortest-route algorithms keep their route
//!
//! `astar`, `bfs` and `backtrack` all return the shortest route that is lexicographically first in
//! the move order. That depends only on the set of shortest routes, which each stage preserves.
//!
//! # Why `dfs` and `recursive` keep their route
//!
//! Their routes depend on which cells are marked at each step, so preserving the set of routes is
//! not enough.
//!
//! - **Dead ends.** A cell is filled only when it has at most one open neighbour. So each connected
//!   set of filled cells is a tree that contains no endpoint, and that at most one edge joins to the
//!   remaining floor. A search that crosses that edge marks only cells of the tree and finds no
//!   goal. `recursive` then backs up across the same edge, and `dfs` has popped all that it pushed.
//!   Outside the tree, the marks, the `pre` links and the order of the stack are as if the tree
//!   were wall. To fill only the cell that joins such a tree to the floor has the same effect.
//! - **The lattice** only finds such trees faster. The search runs on the original cells.
//! - **The corridor and the separating wall.** Both algorithms return a route that repeats no cell
//!   if there is one. If there is exactly one such route, or none, that is therefore their result.
//!
//! The first three stages do not apply: a depth-first route makes detours, can leave any window, and
//! can enter a wide dead end by one cell and leave it by another.

#[cfg(test)]
mod tests;

use super::astar::hadlock;
use super::problem::SearchProblem;
use super::reduce::coordinate_compression::CompressedMaze;
use super::reduce::lattice::RoomGrid;
use super::reduce::{self, Reduction, greedy, window};
use super::solver::Algorithm;
use super::strategy::run_cell_search;
use crate::bitgrid::{BitGrid, EdgeMask};
use crate::geometry::Diagonal;
use crate::model::Route;
use fearless_simd::Level;
use std::borrow::Cow;

/// The largest maze that is searched without reductions, because that takes less time than they do.
const MAX_TINY_MAZE_CELLS: usize = 1024;
/// Before `dfs`, dead ends are not filled in a maze with a loop for each this many cells.
const MAX_CELLS_PER_DFS_LOOP: usize = 256;
/// The smallest maze that is compressed or halved. A smaller one gains too little.
const MIN_COMPRESSION_CELLS: usize = 1 << 16;
/// The smallest maze that is halved on two threads. A smaller one is done before a thread starts.
const MIN_PARALLEL_LATTICE_CELLS: usize = 1 << 23;

/// Returns the route that `algorithm` finds for `problem` on `floor`, or `None` if there is none.
/// Every move of `problem` must have length 1.
pub fn find_route(algorithm: Algorithm, floor: &BitGrid, problem: SearchProblem) -> Option<Route> {
    Pipeline::new(algorithm).find_route(floor, problem)
}

/// A stage of the [`Pipeline`] that can produce the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    /// The algorithm's own loop, on a maze that is not worth reducing or with king moves.
    UnreducedSearch,
    CoordinateCompression,
    Corridor,
    WallFollower,
    Hadlock,
    /// The algorithm's own loop on the remaining cells, or BFS if Hadlock's algorithm has exceeded
    /// its budget.
    ReducedSearch,
}

/// The result of a [`Pipeline`].
struct Outcome {
    route: Option<Route>,
    /// The stage that found the route, or proved that there is none. Only tests examine it.
    stage: Stage,
}

/// The stages for one algorithm, with their tuning parameters. No such parameter changes a route.
#[derive(Clone, Copy)]
struct Pipeline {
    algorithm: Algorithm,
    simd_level: Level,
    /// The smallest maze that is compressed or halved.
    min_compression_cells: usize,
    /// The smallest maze that is halved on two threads.
    min_parallel_lattice_cells: usize,
    /// The smallest maze whose dead ends are filled on two threads.
    min_parallel_fill_cells: usize,
    /// The least cost of one phase of Hadlock's algorithm from both endpoints.
    min_phase_cost: usize,
}

impl Pipeline {
    /// Returns the pipeline for `algorithm`, with this CPU's SIMD level and the default thresholds.
    fn new(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            simd_level: Level::new(),
            min_compression_cells: MIN_COMPRESSION_CELLS,
            min_parallel_lattice_cells: MIN_PARALLEL_LATTICE_CELLS,
            min_parallel_fill_cells: reduce::MIN_PARALLEL_FILL_CELLS,
            min_phase_cost: hadlock::MIN_PHASE_COST,
        }
    }

    /// Runs all stages that apply to the algorithm, and returns its route for `problem` on `floor`.
    fn find_route(self, floor: &BitGrid, problem: SearchProblem) -> Option<Route> {
        if !self.algorithm.is_optimal() {
            return self.run(floor, problem).route;
        }
        if problem.diagonal == Diagonal::None
            && let Some(route) = greedy::find_route(floor, problem)
        {
            return Some(route);
        }
        window::search_in_windows(floor, problem, |floor, problem| self.run(floor, problem).route)
    }

    /// Runs the stages after [`window`] in order, until one of them solves `problem` on `floor`.
    fn run(self, floor: &BitGrid, problem: SearchProblem) -> Outcome {
        if floor.area() <= MAX_TINY_MAZE_CELLS
            || problem.diagonal != Diagonal::None
            || self.is_faster_than_filling(floor, problem)
        {
            let route = run_cell_search(self.algorithm, Cow::Borrowed(floor), problem, &mut ());
            return Outcome { route, stage: Stage::UnreducedSearch };
        }
        if let Some(route) = self.search_compressed(floor, problem) {
            return Outcome { route: Some(route), stage: Stage::CoordinateCompression };
        }
        match self.build_room_grid(floor, problem) {
            Some(rooms) => self.search_lattice(&rooms, problem),
            None => self.search_tiles(floor, EdgeMask::AllOpen, problem).unwrap_or_else(|floor| {
                let route = run_cell_search(self.algorithm, floor, problem, &mut ());
                Outcome { route, stage: Stage::ReducedSearch }
            }),
        }
    }

    /// Solves `problem`, which is in the coordinates of the original maze, on its halved `rooms`.
    fn search_lattice(self, rooms: &RoomGrid, problem: SearchProblem) -> Outcome {
        match self.search_tiles(&rooms.floor, rooms.edge_mask(), rooms.to_room_problem(problem)) {
            Ok(Outcome { route, stage }) => {
                Outcome { route: route.map(|route| rooms.expand_route(&route, problem)), stage }
            }
            Err(remaining_rooms) => {
                let route = rooms.search_cells(&remaining_rooms, problem, |floor, problem| {
                    run_cell_search(self.algorithm, Cow::Owned(floor), problem, &mut ())
                });
                Outcome { route, stage: Stage::ReducedSearch }
            }
        }
    }

    /// Returns true if the algorithm is likely to finish before dead-end filling would. In corridors
    /// with many loops, `dfs` seldom has to back up far.
    fn is_faster_than_filling(self, floor: &BitGrid, problem: SearchProblem) -> bool {
        // A tree has fewer edges than cells, and each further edge closes a loop.
        let count_loops = || floor.count_adjacent_pairs().saturating_sub(floor.count_ones() as u64);
        self.algorithm == Algorithm::Dfs
            && reduce::is_worth_filling(floor, problem)
            && count_loops() > (floor.area() / MAX_CELLS_PER_DFS_LOOP) as u64
    }

    /// Returns true if A* finds the route. Backtracking on a large maze is guided by exact
    /// distances, so it has no search of its own to run.
    fn uses_astar(self) -> bool {
        matches!(self.algorithm, Algorithm::Astar | Algorithm::Backtrack)
    }

    /// Returns the route through a maze of wide corridors if exactly one path of blocks leads to
    /// the goal. `None` means that this stage does not apply, not that there is no route.
    fn search_compressed(self, floor: &BitGrid, problem: SearchProblem) -> Option<Route> {
        let &[goal] = problem.goals else { return None };
        if !self.algorithm.is_optimal()
            || floor.area() < self.min_compression_cells
            || !reduce::are_endpoints_far_apart(floor, problem)
        {
            return None;
        }
        let compressed = CompressedMaze::new(floor)?;
        let block_problem = SearchProblem {
            start: compressed.find_block(problem.start),
            goals: &[compressed.find_block(goal)],
            ..problem
        };
        let find_unique_route =
            |floor, edge_mask, problem| match self.reduce(floor, edge_mask, problem) {
                Reduction::Solved(route) => Some(route),
                _ => None,
            };
        let rooms = self.build_room_grid(&compressed.floor, block_problem);
        let block_route = match &rooms {
            Some(rooms) => {
                let room_problem = rooms.to_room_problem(block_problem);
                let room_route = find_unique_route(&rooms.floor, rooms.edge_mask(), room_problem)?;
                rooms.expand_route(&room_route, block_problem)
            }
            None => find_unique_route(&compressed.floor, EdgeMask::AllOpen, block_problem)?,
        };
        Some(compressed.expand_route(&block_route, problem, goal))
    }

    /// Returns `floor` with one cell per room, or `None` if it has no lattice or halving it would
    /// cost more than it saves.
    fn build_room_grid<'a>(
        self,
        floor: &'a BitGrid,
        problem: SearchProblem,
    ) -> Option<RoomGrid<'a>> {
        if floor.area() < self.min_compression_cells || !reduce::is_worth_filling(floor, problem) {
            return None;
        }
        RoomGrid::new(self.simd_level, floor, problem, self.min_parallel_lattice_cells)
    }

    /// Applies the reductions of the [`reduce`] module with this pipeline's parameters.
    fn reduce<'a>(
        self,
        floor: &'a BitGrid,
        edge_mask: EdgeMask,
        problem: SearchProblem,
    ) -> Reduction<'a> {
        let min_parallel_cells = self.min_parallel_fill_cells;
        reduce::reduce_with_threshold(
            self.simd_level,
            floor,
            edge_mask,
            problem,
            min_parallel_cells,
        )
    }

    /// Runs the stages that work on whole tiles: the reductions, and then Hadlock's algorithm if
    /// [`Self::uses_astar`].
    ///
    /// # Errors
    ///
    /// Returns the remaining floor if it still has to be searched cell by cell.
    fn search_tiles<'a>(
        self,
        floor: &'a BitGrid,
        edge_mask: EdgeMask,
        problem: SearchProblem,
    ) -> Result<Outcome, Cow<'a, BitGrid>> {
        let (floor, prefix, prefix_end) = match self.reduce(floor, edge_mask, problem) {
            Reduction::Solved(route) => {
                return Ok(Outcome { route: Some(route), stage: Stage::Corridor });
            }
            Reduction::WalledOff => return Ok(Outcome { route: None, stage: Stage::WallFollower }),
            Reduction::Unsolved { floor, prefix, prefix_end } => (floor, prefix, prefix_end),
        };
        let suffix_problem = SearchProblem { start: prefix_end, ..problem };
        if self.uses_astar()
            && let Ok(suffixes) = hadlock::find_shortest_routes(
                self.simd_level,
                &floor,
                edge_mask,
                suffix_problem,
                self.min_phase_cost,
            )
        {
            let route =
                suffixes.map(|suffixes| prefix.concat(suffixes.find_first_route(problem.order)));
            return Ok(Outcome { route, stage: Stage::Hadlock });
        }
        Err(floor)
    }
}
