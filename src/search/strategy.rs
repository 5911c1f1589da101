//! The concrete search implementations among which a [`Solver`] selects.

use super::astar::per_cell;
use super::backtrack::Backtracker;
use super::observer::Observer;
use super::problem::SearchProblem;
use super::pruning::{BranchAndBound, ExactDistance};
use super::solver::{Algorithm, Solver};
use super::{bfs, dfs, min_turns, pipeline, recursive, reduce, subgoal};
use crate::bitgrid::BitGrid;
use crate::geometry::Diagonal;
use crate::model::{Maze, Route};
use std::borrow::Cow;

/// A search implementation. One [`Algorithm`] can have several, which return the
/// same route but differ in speed, in the moves that they support, or in the events that they report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// The [`pipeline`] of reductions, followed by the algorithm. It reports no events.
    Pipeline(Algorithm),
    /// The loop of BFS, DFS or recursive DFS on the whole maze.
    CellSearch(Algorithm),
    /// Backtracking through ever shorter routes, of which the last is the result.
    BranchAndBound,
    /// Backtracking that is guided by exact distances, so that its first route is a shortest one.
    ExactDistanceBacktracking,
    /// A* on individual cells, for moves of length 1. It returns the route of BFS.
    FringeSearch,
    /// A* between wall corners, for diagonal moves. An observer receives a cell-by-cell replay.
    SubgoalAstar,
    /// The search for a shortest route with the fewest turns.
    MinTurns,
}

impl Strategy {
    /// Returns the strategy that implements `solver` on `maze`, for an observer of type `O`.
    #[inline(always)]
    pub fn select<O: Observer>(solver: Solver, maze: &Maze) -> Self {
        if solver.is_straight() {
            return Self::MinTurns;
        }
        let is_subgoal_search = match solver.diagonal() {
            Diagonal::None => false,
            // An explicit order requests the route of BFS, which subgoal search does not return.
            Diagonal::King => solver.order().is_none(),
            Diagonal::Octile => true,
        };
        match solver.algorithm() {
            Algorithm::Astar if is_subgoal_search => Self::SubgoalAstar,
            Algorithm::Backtrack if BranchAndBound::uses_heuristic_bound(maze) => {
                Self::BranchAndBound
            }
            // The reductions assume that every move is reversible.
            algorithm if !O::IS_ENABLED && solver.directions().is_restricted() => {
                Self::CellSearch(algorithm)
            }
            algorithm if !O::IS_ENABLED => Self::Pipeline(algorithm),
            Algorithm::Astar => Self::FringeSearch,
            Algorithm::Backtrack => Self::ExactDistanceBacktracking,
            algorithm => Self::CellSearch(algorithm),
        }
    }

    /// Returns the route that this strategy finds for `problem`, or `None` if there is no route.
    ///
    /// It is inlined, so that strategies which the caller never selects for `O` are not compiled.
    #[inline(always)]
    pub fn find_route<O: Observer>(
        self,
        maze: &Maze,
        problem: SearchProblem,
        observer: &mut O,
    ) -> Option<Route> {
        let floor = &maze.floor;
        match self {
            Self::Pipeline(algorithm) => pipeline::find_route(algorithm, floor, problem),
            Self::CellSearch(algorithm) => {
                run_cell_search(algorithm, Cow::Borrowed(floor), problem, observer)
            }
            Self::BranchAndBound => {
                let rule = BranchAndBound::new(maze, problem);
                Backtracker::new(problem, rule).into_last_route(observer)
            }
            Self::ExactDistanceBacktracking => {
                let rule = ExactDistance::new(floor, problem, observer)?;
                Backtracker::new(problem, rule).into_first_route(observer)
            }
            Self::FringeSearch => per_cell::run_fringe_search(maze, problem, observer),
            Self::SubgoalAstar => {
                let route = subgoal::find_route(maze, problem);
                if O::IS_ENABLED {
                    per_cell::replay_search(maze, problem, route.as_ref(), observer);
                }
                route
            }
            Self::MinTurns if O::IS_ENABLED || problem.directions.is_restricted() => {
                min_turns::find_route(floor, problem, observer)
            }
            Self::MinTurns => reduce::search_reduced(floor, problem, |floor, problem| {
                min_turns::find_route(floor, problem, &mut ())
            }),
        }
    }
}

/// Runs the loop of `algorithm` on all of `floor`, with the directions that `problem` allows. BFS
/// finds the route of every shortest-route algorithm.
pub fn run_cell_search(
    algorithm: Algorithm,
    floor: Cow<BitGrid>,
    problem: SearchProblem,
    observer: &mut impl Observer,
) -> Option<Route> {
    match problem.diagonal {
        Diagonal::None if problem.directions.is_restricted() => {
            run_loop::<4, true>(algorithm, floor, problem, observer)
        }
        Diagonal::None => run_loop::<4, false>(algorithm, floor, problem, observer),
        _ => run_loop::<8, false>(algorithm, floor, problem, observer),
    }
}

/// Runs the loop of `algorithm` that is compiled for `MOVES` and `IS_RESTRICTED`.
fn run_loop<const MOVES: usize, const IS_RESTRICTED: bool>(
    algorithm: Algorithm,
    floor: Cow<BitGrid>,
    problem: SearchProblem,
    observer: &mut impl Observer,
) -> Option<Route> {
    match algorithm {
        Algorithm::Recursive => {
            recursive::find_route::<MOVES, IS_RESTRICTED>(floor, problem, observer)
        }
        Algorithm::Dfs => dfs::find_route::<MOVES, IS_RESTRICTED>(floor, problem, observer),
        _ => bfs::find_route::<MOVES, IS_RESTRICTED>(floor, problem, observer),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Loc, Order};
    use crate::search::Event;

    type Callback<'a> = &'a mut dyn FnMut(Event, Loc);

    #[test]
    fn astar_strategy_depends_on_diagonal_order_and_observer() {
        use Strategy::{FringeSearch, Pipeline, SubgoalAstar};
        let maze = Maze::from_fn(2, 2, |_| true).unwrap();
        let [cardinal, king, octile] =
            [Diagonal::None, Diagonal::King, Diagonal::Octile].map(Solver::fastest);
        for (solver, expected_unobserved, expected_observed) in [
            (cardinal, Pipeline(Algorithm::Astar), FringeSearch),
            (king, SubgoalAstar, SubgoalAstar),
            (king.with_order(Order::UDLR), Pipeline(Algorithm::Astar), FringeSearch),
            (octile.with_order(Order::UDLR), SubgoalAstar, SubgoalAstar),
        ] {
            assert_eq!(Strategy::select::<()>(solver, &maze), expected_unobserved);
            assert_eq!(Strategy::select::<Callback>(solver, &maze), expected_observed);
        }
    }

    #[test]
    fn backtracking_uses_exact_distances_above_2500_cells() {
        let solver = Solver::new(Algorithm::Backtrack, Diagonal::None).unwrap();
        for (cols, expected_unobserved, expected_observed) in [
            (2500, Strategy::BranchAndBound, Strategy::BranchAndBound),
            (2501, Strategy::Pipeline(Algorithm::Backtrack), Strategy::ExactDistanceBacktracking),
        ] {
            let maze = Maze::from_fn(1, cols, |_| true).unwrap();
            assert_eq!(Strategy::select::<()>(solver, &maze), expected_unobserved);
            assert_eq!(Strategy::select::<Callback>(solver, &maze), expected_observed);
        }
    }
}
