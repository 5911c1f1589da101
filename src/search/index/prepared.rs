//! A maze that is preprocessed once and then queried many times.

use super::query_engine::QueryEngine;
use super::size_estimate::SizeEstimate;
use crate::geometry::{Diagonal, Length, Loc};
use crate::model::{Maze, Route};
use crate::search::solver::Solver;
use crate::search::subgoal::grid::SubgoalGrid;
use std::borrow::Borrow;
use std::fmt;
use std::sync::Arc;

/// The memory limit of the query index of a [`Prepared`] maze, per cell of the maze.
const MAX_INDEX_BYTES_PER_CELL: u64 = 40;
/// The memory that a query index may always use, even if [`MAX_INDEX_BYTES_PER_CELL`] allows less.
const MIN_MEMORY_LIMIT_BYTES: u64 = 64 << 20;
/// The largest maze that gets a query index, in cells.
const MAX_INDEXED_CELLS: usize = 200_000_000;
/// Without diagonals, a maze with fewer cells than this per [uncontracted
/// node](SizeEstimate::core_node_count) gets no query index. Scattered walls leave so many nodes,
/// and a search without an index is then equally fast.
const MIN_CELLS_PER_CORE_NODE: u64 = 32;
/// Without diagonals, a route at most this many moves longer than the Manhattan distance is found
/// without the query index. Very many routes of its length exist and the index would compare them
/// all, so `astar` is faster.
const MAX_UNINDEXED_DETOUR_MOVES: usize = 2;

/// A maze with an index that answers queries in microseconds, from any number of threads.
///
/// Building the index takes as long as many individual searches, and up to 40 bytes per cell or
/// 64 MiB. A maze whose index would be larger, or would not be faster, gets none and is searched
/// for each query. Clones share the index.
///
/// `M` is how the maze is held: a `Maze`, a `&Maze` or an `Arc<Maze>`. To change a cell, take the
/// maze back with [`Self::into_maze`], and prepare it again.
///
/// ```
/// use mazesolve::{Diagonal, Loc, Maze, Prepared};
///
/// let maze = Maze::from_fn(3, 3, |loc| loc != Loc::new(1, 1))?;
/// let prepared = Prepared::new(maze, Diagonal::None);
/// let length = prepared.length(Loc::new(0, 1), Loc::new(2, 1));
/// assert_eq!(length.unwrap().moves(), 4);
/// # Ok::<(), mazesolve::TooLarge>(())
/// ```
#[doc(alias("index", "preprocess", "subgoal graph", "contraction hierarchy"))]
#[derive(Clone)]
pub struct Prepared<M = Maze> {
    maze: M,
    diagonal: Diagonal,
    /// The query index, or `None` if the maze has none.
    engine: Option<Arc<QueryEngine>>,
}

impl<M: Borrow<Maze>> Prepared<M> {
    /// Builds the index of `maze` for the moves that `diagonal` allows.
    pub fn new(maze: M, diagonal: Diagonal) -> Self {
        let indexed = Prepared::try_with_index(maze.borrow(), diagonal, |_| true);
        Self { engine: indexed.and_then(|indexed| indexed.engine), maze, diagonal }
    }

    /// Builds the index, or returns `None` if it would exceed the memory limit, would not speed up
    /// queries, or has a size estimate that `is_worth_building` rejects.
    pub(super) fn try_with_index(
        maze: M,
        diagonal: Diagonal,
        is_worth_building: impl FnOnce(SizeEstimate) -> bool,
    ) -> Option<Self> {
        let floor = &maze.borrow().floor;
        if floor.area() > MAX_INDEXED_CELLS {
            return None;
        }
        let grid = SubgoalGrid::new(floor.clone(), diagonal, []);
        let size = SizeEstimate::new(&grid);
        let cell_count = floor.area() as u64;
        let memory_limit_bytes = MIN_MEMORY_LIMIT_BYTES.max(MAX_INDEX_BYTES_PER_CELL * cell_count);
        let is_core_too_dense = diagonal == Diagonal::None
            && MIN_CELLS_PER_CORE_NODE * size.core_node_count > cell_count;
        if size.peak_bytes > memory_limit_bytes || is_core_too_dense || !is_worth_building(size) {
            return None;
        }
        Some(Self { maze, diagonal, engine: Some(Arc::new(QueryEngine::new(grid))) })
    }

    /// Returns the maze that was prepared.
    pub fn maze(&self) -> &Maze {
        self.maze.borrow()
    }

    /// Drops the index, and returns the maze.
    pub fn into_maze(self) -> M {
        self.maze
    }

    /// Returns the length of a shortest route from `start` to `goal`, or `None` if there is none.
    pub fn length(&self, start: Loc, goal: Loc) -> Option<Length> {
        match &self.engine {
            Some(engine) => Some(Length::new(engine.find_cost(start, goal)?, self.diagonal)),
            None => Some(self.route(start, goal)?.length()),
        }
    }

    /// Returns a shortest route from `start` to `goal`, or `None` if there is none. Without
    /// diagonals, it is the route of [`Maze::solve`].
    pub fn route(&self, start: Loc, goal: Loc) -> Option<Route> {
        let solve_without_index =
            || Solver::fastest(self.diagonal).solve(self.maze(), start, &[goal]);
        let Some(engine) = &self.engine else { return solve_without_index() };
        if self.diagonal == Diagonal::None {
            let move_count = self.length(start, goal)?.moves();
            if move_count <= start.manhattan_distance(goal) + MAX_UNINDEXED_DETOUR_MOVES {
                return solve_without_index();
            }
        }
        Some(engine.find_route(start, goal)?.with_diagonal(self.diagonal))
    }
}

impl<M: Borrow<Maze>> fmt::Debug for Prepared<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let index_status = if self.engine.is_some() { "indexed" } else { "no index" };
        write!(f, "Prepared({:?}, {}, {index_status})", self.maze(), self.diagonal)
    }
}
