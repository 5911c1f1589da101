//! Branch and bound: prune every move that cannot improve on the best route so far.
//!
//! The pruned search finds the same sequence of improvements as trying every path would. On a small
//! maze the lower bound is the one that a student's program has: the distance to a goal if there
//! were no walls. On a large maze that would be too slow, so the bound is the exact distance.

use super::PruningRule;
use crate::geometry::Loc;
use crate::model::Maze;
use crate::search::distance::for_each_distance;
use crate::search::observer::Cut;
use crate::search::problem::SearchProblem;

/// The largest maze, in cells, whose lower bound ignores walls. With that bound, the running time
/// can be quadratic in the number of cells.
const MAX_HEURISTIC_BOUND_CELLS: usize = 2500;
/// The distance or depth of a cell that has not been reached.
const INFINITY: u32 = u32::MAX;

/// The two bounds that are stored for each cell.
#[derive(Clone, Copy)]
struct CellBounds {
    /// A lower bound on the number of moves from the cell to a goal. It is 0 only for a goal.
    min_goal_distance: u32,
    /// The length of the shortest path that has entered the cell. It is 0 for the start and for a
    /// wall, so no path can enter them.
    min_depth: u32,
}

/// The pruning rule that admits only ever shorter routes. It takes eight bytes per cell.
pub struct BranchAndBound {
    /// In row-major order, padded with one wall between rows and a row of wall above and below.
    bounds: Vec<CellBounds>,
    /// The index distance between vertically adjacent cells.
    stride: usize,
}

impl BranchAndBound {
    /// Returns true if `maze` is small enough for the lower bound that ignores walls.
    pub fn uses_heuristic_bound(maze: &Maze) -> bool {
        maze.floor.area() <= MAX_HEURISTIC_BOUND_CELLS
    }

    /// Creates the rule, and computes the lower bound of every cell by BFS from the goals.
    pub fn new(maze: &Maze, problem: SearchProblem) -> Self {
        let stride = maze.cols() + 1;
        let wall_bounds = CellBounds { min_goal_distance: INFINITY, min_depth: 0 };
        let mut rule = Self { bounds: vec![wall_bounds; (maze.rows() + 2) * stride + 1], stride };
        for loc in maze.floor.iter_set_cells().filter(|&loc| loc != problem.start) {
            rule.bounds_mut(loc).min_depth = INFINITY;
        }
        let relaxed_maze = Self::uses_heuristic_bound(maze).then(|| maze.without_walls());
        let floor = &relaxed_maze.as_ref().unwrap_or(maze).floor;
        let reversed_directions = problem.directions.reversed();
        for_each_distance(
            floor,
            problem.goals,
            problem.diagonal,
            reversed_directions,
            |loc, distance| rule.bounds_mut(loc).min_goal_distance = distance,
        );
        rule
    }

    /// Returns the bounds of `loc`, which must be in the maze or adjacent to it.
    #[inline(always)]
    fn bounds_mut(&mut self, loc: Loc) -> &mut CellBounds {
        &mut self.bounds[loc.row.wrapping_add(1) * self.stride + loc.col.wrapping_add(1)]
    }
}

impl PruningRule for BranchAndBound {
    #[inline(always)]
    fn try_enter(&mut self, loc: Loc, depth: usize, best_length: Option<usize>) -> bool {
        let CellBounds { min_goal_distance, min_depth } = self.bounds_mut(loc);
        let can_improve = match best_length {
            // Before the first route is found, a cell that was left is a proven dead end.
            None => *min_depth == INFINITY,
            Some(best_length) => {
                let min_route_length = depth.saturating_add(*min_goal_distance as usize);
                min_route_length < best_length && depth < *min_depth as usize
            }
        };
        if can_improve {
            *min_depth = depth as u32;
        }
        can_improve
    }

    fn explain_rejection(
        &mut self,
        loc: Loc,
        depth: usize,
        best_length: Option<usize>,
    ) -> Option<Cut> {
        match self.bounds_mut(loc).min_depth as usize {
            // A wall, or the start.
            0 => None,
            min_depth if min_depth <= depth => Some(Cut::NoShorter),
            _ if best_length.is_none() => Some(Cut::DeadEnd),
            _ => Some(Cut::TooLong),
        }
    }

    #[inline(always)]
    fn is_goal(&mut self, loc: Loc, _depth: usize) -> bool {
        self.bounds_mut(loc).min_goal_distance == 0
    }
}
