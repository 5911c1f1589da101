//! Searches only a window around nearby endpoints, so that the time is independent of the maze size.
//!
//! The cost of a route bounds its distance from its endpoints. If the window contains every cell
//! that a route no more expensive than the one found could visit, the rest of the maze has no
//! better route.

use crate::bitgrid::BitGrid;
use crate::geometry::{Cost, Loc, Rect};
use crate::model::Route;
use crate::search::distance::find_reachable_cells;
use crate::search::problem::SearchProblem;

/// The detour that the first window allows, in addition to a fraction of the endpoints' distance.
const INITIAL_DETOUR_MOVES: usize = 4;
/// The first window allows one more move of detour per this many moves between the endpoints.
const DISTANCE_PER_DETOUR_MOVE: Cost = 8;
/// The factor by which the allowed detour grows after a window that contains no route.
const DETOUR_GROWTH_FACTOR: Cost = 4;
/// The least ratio of the maze's area to a window's. Instead of a larger window, the whole maze is
/// searched, so windows that fail waste little time.
const MIN_MAZE_TO_WINDOW_RATIO: usize = 8;

/// Returns the route that `find_shortest_route` would return for `problem` on the whole `floor`,
/// by calling it on windows of increasing size.
pub fn search_in_windows(
    floor: &BitGrid,
    problem: SearchProblem,
    find_shortest_route: impl Fn(&BitGrid, SearchProblem) -> Option<Route>,
) -> Option<Route> {
    let SearchProblem { start, goals, diagonal, .. } = problem;
    let min_cost = goals.iter().map(|&goal| diagonal.free_space_cost(start, goal)).min()?;
    let mut detour_cost =
        diagonal.compute_cost(INITIAL_DETOUR_MOVES, 0) + min_cost / DISTANCE_PER_DETOUR_MOVE;
    loop {
        let window = compute_window(floor, problem, min_cost.saturating_add(detour_cost));
        if window.rows() * window.cols() > floor.area() / MIN_MAZE_TO_WINDOW_RATIO {
            return find_shortest_route(floor, problem);
        }
        let to_window_loc =
            |loc: Loc| Loc::new(loc.row - window.top_left.row, loc.col - window.top_left.col);
        let goals_in_window = goals.iter().copied().filter(|&goal| window.contains(goal));
        let window_problem = SearchProblem {
            start: to_window_loc(start),
            goals: &Vec::from_iter(goals_in_window.map(to_window_loc)),
            ..problem
        };
        let window_floor = floor.crop_aligned(window);
        let Some(route) = find_shortest_route(&window_floor, window_problem) else {
            let are_enclosed = |sources: &[Loc]| {
                is_enclosed(&find_reachable_cells(&window_floor, sources, diagonal), window, floor)
            };
            let contains_all_goals = window_problem.goals.len() == goals.len();
            if are_enclosed(&[window_problem.start])
                || (contains_all_goals && are_enclosed(window_problem.goals))
            {
                return None;
            }
            detour_cost = detour_cost.saturating_mul(DETOUR_GROWTH_FACTOR);
            continue;
        };
        let route_cost = route.length_with(diagonal).cost();
        let required_window = compute_window(floor, problem, route_cost);
        if window.contains(required_window.top_left)
            && window.contains(required_window.bottom_right)
        {
            return Some(route.with_start(start));
        }
        detour_cost = route_cost - min_cost;
    }
}

/// Returns a tile-aligned rectangle of `floor` that contains every route for `problem` that costs
/// at most `max_cost`, and the cells next to such routes.
fn compute_window(floor: &BitGrid, problem: SearchProblem, max_cost: Cost) -> Rect {
    let SearchProblem { start, goals, diagonal, .. } = problem;
    let (mut top_left, mut bottom_right) = (start, start);
    for &goal in goals.iter().filter(|&&goal| diagonal.free_space_cost(start, goal) <= max_cost) {
        let row_distance = start.row.abs_diff(goal.row);
        let col_distance = start.col.abs_diff(goal.col);
        // A route that leaves the bounding box of its endpoints must also return, hence the half.
        let row_margin = (diagonal.max_extent(max_cost, col_distance) - row_distance) / 2 + 1;
        let col_margin = (diagonal.max_extent(max_cost, row_distance) - col_distance) / 2 + 1;
        top_left.row = top_left.row.min(start.row.min(goal.row).saturating_sub(row_margin));
        top_left.col = top_left.col.min(start.col.min(goal.col).saturating_sub(col_margin));
        bottom_right.row = bottom_right.row.max(start.row.max(goal.row) + row_margin);
        bottom_right.col = bottom_right.col.max(start.col.max(goal.col) + col_margin);
    }
    Rect {
        top_left: Loc::new(top_left.row / 8 * 8, top_left.col / 8 * 8),
        bottom_right: Loc::new(
            (bottom_right.row | 7).min(floor.rows() - 1),
            (bottom_right.col | 7).min(floor.cols() - 1),
        ),
    }
}

/// Returns true if `region`, a grid of the size of `window`, touches no side of `window` that lies
/// in the interior of `floor`. No route can then leave `window` from `region`.
fn is_enclosed(region: &BitGrid, window: Rect, floor: &BitGrid) -> bool {
    let Some(Rect { top_left, bottom_right }) = Rect::bounding_box(region) else { return true };
    let window_last = Rect::from_grid(region).bottom_right;
    let maze_last = Rect::from_grid(floor).bottom_right;
    (top_left.row > 0 || window.top_left.row == 0)
        && (top_left.col > 0 || window.top_left.col == 0)
        && (bottom_right.row < window_last.row || window.bottom_right.row == maze_last.row)
        && (bottom_right.col < window_last.col || window.bottom_right.col == maze_last.col)
}
