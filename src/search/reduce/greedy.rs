//! The greedy route, which makes no detour.
//!
//! If always taking the first open move toward the nearest goal reaches that goal, then no route is
//! shorter, and none of the same length is earlier in the move order.

use crate::bitgrid::BitGrid;
use crate::geometry::{Direction, Loc};
use crate::model::Route;
use crate::search::problem::SearchProblem;

/// Returns the greedy route for `problem`, or `None` if a wall of `floor` blocks it or two goals
/// are equally near. `None` does not imply that there is no route.
pub fn find_route(floor: &BitGrid, problem: SearchProblem) -> Option<Route> {
    let SearchProblem { start, goals, order, .. } = problem;
    let goal = find_unique_nearest_goal(start, goals)?;
    let vertical = if goal.row < start.row { Direction::Up } else { Direction::Down };
    let horizontal = if goal.col < start.col { Direction::Left } else { Direction::Right };
    let count_remaining_moves = |loc: Loc, direction| {
        if direction == vertical { loc.row.abs_diff(goal.row) } else { loc.col.abs_diff(goal.col) }
    };
    let mut directions = [vertical, horizontal];
    directions.sort_unstable_by_key(|&direction| order.rank(direction));
    let [primary, secondary] = directions;

    let mut route = Route::new(start);
    let mut loc = start;
    while loc != goal {
        let primary_moves = floor.run_length(loc, primary, count_remaining_moves(loc, primary));
        loc = loc.step_by(primary, primary_moves);
        route.push_run(primary, primary_moves);

        // While primary moves remain, any one secondary move may unblock them.
        let mut max_secondary_moves = count_remaining_moves(loc, secondary);
        if count_remaining_moves(loc, primary) > 0 {
            max_secondary_moves = max_secondary_moves.min(1);
        }
        let secondary_moves = floor.run_length(loc, secondary, max_secondary_moves);
        if secondary_moves == 0 && loc != goal {
            return None;
        }
        loc = loc.step_by(secondary, secondary_moves);
        route.push_run(secondary, secondary_moves);
    }
    Some(route)
}

/// Returns the goal with the least Manhattan distance from `start`, or `None` if there is a tie.
fn find_unique_nearest_goal(start: Loc, goals: &[Loc]) -> Option<Loc> {
    let nearest = *goals.iter().min_by_key(|goal| goal.manhattan_distance(start))?;
    let min_distance = nearest.manhattan_distance(start);
    let is_tied =
        goals.iter().any(|&goal| goal != nearest && goal.manhattan_distance(start) == min_distance);
    (!is_tied).then_some(nearest)
}
