//! Johnson's blocking: reject every move onto the path, or into a region that the path encloses.
//!
//! A cell that led to no route stays blocked until backtracking leaves a neighbour that did lead to
//! one, which reconnects it to a goal. This is the rule of Johnson's algorithm for enumerating
//! cycles. It keeps the time between consecutive routes linear in the size of the maze.

use super::PruningRule;
use crate::bitgrid::{BitGrid, SparseSet};
use crate::geometry::{Direction, Loc};
use crate::search::problem::SearchProblem;

/// The pruning rule that admits every simple route: every route that repeats no cell.
pub struct JohnsonBlocking {
    /// The floor cells that are neither on the path nor blocked.
    available: BitGrid,
    /// The cells from which no goal is reachable without crossing the path.
    blocked: BitGrid,
    goals: SparseSet,
    /// The opposite of each allowed move, which leads to a cell from which that move is made.
    reversed_moves: Vec<Direction>,
    /// The number of leading moves of the path that are part of a route already found.
    route_prefix_length: usize,
    /// The worklist of [`Self::unblock_from`], which is kept to reuse its allocation.
    unblock_stack: Vec<Loc>,
}

impl JohnsonBlocking {
    /// Creates the rule for a path that contains only the start.
    pub fn new(floor: &BitGrid, problem: SearchProblem) -> Self {
        let mut available = floor.clone();
        available.set(problem.start, false);
        let moves = &problem.order.moves()[..problem.move_count()];
        Self {
            available,
            blocked: BitGrid::new(floor.rows(), floor.cols()),
            goals: SparseSet::new(floor, problem.goals.iter().copied()),
            reversed_moves: moves.iter().map(|direction| direction.opposite()).collect(),
            route_prefix_length: 0,
            unblock_stack: Vec::new(),
        }
    }

    /// Makes `origin` available again, and every blocked cell from which it is reachable.
    #[inline]
    fn unblock_from(&mut self, origin: Loc) {
        self.unblock_stack.push(origin);
        while let Some(loc) = self.unblock_stack.pop() {
            self.available.set(loc, true);
            for neighbour in self.reversed_moves.iter().map(|&direction| loc.step(direction)) {
                if self.blocked.get(neighbour) {
                    self.blocked.set(neighbour, false);
                    self.unblock_stack.push(neighbour);
                }
            }
        }
    }
}

impl PruningRule for JohnsonBlocking {
    #[inline(always)]
    fn try_enter(&mut self, loc: Loc, _depth: usize, _best_length: Option<usize>) -> bool {
        let is_available = self.available.get(loc);
        if is_available {
            self.available.set(loc, false);
        }
        is_available
    }

    fn on_leave(&mut self, loc: Loc, depth: usize) {
        if depth > self.route_prefix_length {
            self.blocked.set(loc, true);
        } else {
            self.route_prefix_length = depth - 1;
            self.unblock_from(loc);
        }
    }

    #[inline(always)]
    fn is_goal(&mut self, loc: Loc, depth: usize) -> bool {
        let is_goal = self.goals.contains(&self.available, loc);
        if is_goal {
            self.route_prefix_length = depth;
        }
        is_goal
    }
}
