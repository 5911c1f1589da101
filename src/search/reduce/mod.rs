//! Reductions that shrink a maze before it is searched, and change no route of cardinal moves.
//! The [pipeline](super::pipeline) applies them in order.
//!
//! An octile diagonal needs an open 2x2 square, so the same dead ends and separating walls apply to
//! octile routes. [`window`] crops the maze, and is valid for all kinds of move.

pub mod coordinate_compression;
mod corridor;
mod dead_end_fill;
mod fill_kernel;
pub mod greedy;
pub mod lattice;
mod wall_follower;
pub mod window;

pub use dead_end_fill::{MIN_PARALLEL_FILL_CELLS, are_endpoints_far_apart, is_worth_filling};

use super::problem::SearchProblem;
use crate::bitgrid::{BitGrid, EdgeMask, SparseSet};
use crate::geometry::{Diagonal, Loc};
use crate::model::Route;
use fearless_simd::Level;
use std::borrow::Cow;

/// The result of reducing a search problem.
pub enum Reduction<'a> {
    /// This route is the only one: it passes no junction.
    Solved(Route),
    /// A wall separates the start from the goal, so there is no route.
    WalledOff,
    /// A search is still needed.
    Unsolved {
        /// The floor without the dead ends that were filled.
        floor: Cow<'a, BitGrid>,
        /// The moves with which every route begins; possibly none.
        prefix: Route,
        /// The last cell of `prefix`.
        prefix_end: Loc,
    },
}

/// Returns the route that `find_shortest_route` would return for `problem` on the whole `floor`. It
/// is called on windows of the reduced maze, which contain every shortest route, or not at all.
pub fn search_reduced(
    floor: &BitGrid,
    problem: SearchProblem,
    find_shortest_route: impl Fn(&BitGrid, SearchProblem) -> Option<Route>,
) -> Option<Route> {
    let floor = match problem.diagonal {
        // A king move can pass between two walls, so no dead end or separating wall is certain.
        Diagonal::King => Cow::Borrowed(floor),
        _ => match reduce_problem(Level::new(), floor, EdgeMask::AllOpen, problem) {
            Reduction::Solved(route) => return Some(route),
            Reduction::WalledOff => return None,
            Reduction::Unsolved { floor, .. } => floor,
        },
    };
    window::search_in_windows(&floor, problem, find_shortest_route)
}

/// Fills the dead ends of `floor` if that is worth the time, follows the corridor from the start of
/// `problem`, and tests whether a wall separates the end of that corridor from the goal.
pub fn reduce_problem<'a>(
    simd_level: Level,
    floor: &'a BitGrid,
    edge_mask: EdgeMask,
    problem: SearchProblem,
) -> Reduction<'a> {
    reduce_with_threshold(simd_level, floor, edge_mask, problem, MIN_PARALLEL_FILL_CELLS)
}

/// Applies the same reductions, but uses two threads if `floor` has at least `min_parallel_cells`
/// cells rather than [`MIN_PARALLEL_FILL_CELLS`].
pub fn reduce_with_threshold<'a>(
    simd_level: Level,
    floor: &'a BitGrid,
    edge_mask: EdgeMask,
    problem: SearchProblem,
    min_parallel_cells: usize,
) -> Reduction<'a> {
    let SearchProblem { start, goals, .. } = problem;
    let endpoints = SparseSet::new(floor, goals.iter().copied().chain([start]));
    let has_walls_between_cells = !edge_mask.is_all_open();
    let floor = if has_walls_between_cells || is_worth_filling(floor, problem) {
        Cow::Owned(dead_end_fill::fill_dead_ends(
            simd_level,
            floor,
            edge_mask,
            &endpoints,
            min_parallel_cells,
        ))
    } else {
        Cow::Borrowed(floor)
    };
    let (prefix, prefix_end) =
        corridor::follow_corridor(simd_level, &floor, edge_mask, start, &endpoints);
    if goals.contains(&prefix_end) {
        return Reduction::Solved(prefix);
    }
    if let &[goal] = goals
        && !has_walls_between_cells
        && wall_follower::is_provably_unreachable(&floor, prefix_end, goal)
    {
        return Reduction::WalledOff;
    }
    Reduction::Unsolved { floor, prefix, prefix_end }
}
