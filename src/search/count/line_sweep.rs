//! Counts the simple routes when a cardinal direction is excluded, by dynamic programming.
//!
//! The *lines* are the rows if up or down is excluded, and otherwise the columns. A route can then
//! cross the lines in one direction only, so it never returns to a line. Within a line, a simple
//! route is one straight run. The counts of a line therefore depend only on the previous line.

use super::Count;
use crate::bitgrid::{BitGrid, SparseSet};
use crate::geometry::{Direction, Loc};
use crate::search::problem::SearchProblem;

/// Returns the number of routes of `problem` that repeat no cell. `problem.directions` must exclude
/// the direction `backward`.
pub fn count_routes(floor: &BitGrid, problem: SearchProblem, backward: Direction) -> Count {
    let SearchProblem { start, directions, .. } = problem;
    let forward = backward.opposite();
    // The first cell of the start's line, the direction along it, and its number of cells.
    let (mut line_origin, along, line_len) = match forward {
        Direction::Up | Direction::Down => (Loc::new(start.row, 0), Direction::Right, floor.cols()),
        _ => (Loc::new(0, start.col), Direction::Down, floor.rows()),
    };
    let goals = SparseSet::new(floor, problem.goals.iter().copied());
    let zero = Count::from(0);
    let mut route_count = zero.clone();
    // For each cell of the line, the number of paths that enter the line at that cell.
    let mut entry_counts = vec![zero.clone(); line_len];
    entry_counts[start.manhattan_distance(line_origin)] = Count::from(1);
    while floor.contains(line_origin) {
        let to_loc = |index| line_origin.step_by(along, index);
        // For each cell of the line, the number of paths that end at that cell.
        let mut path_counts = entry_counts.clone();
        for direction in directions.iter().filter(|&direction| direction != forward) {
            let mut run_count = zero.clone();
            for step in 0..line_len {
                let index = if direction == along { step } else { line_len - 1 - step };
                path_counts[index] += &run_count;
                if floor.get(to_loc(index)) && !goals.contains(floor, to_loc(index)) {
                    run_count += &entry_counts[index];
                } else {
                    run_count = zero.clone();
                }
            }
        }
        for (index, path_count) in path_counts.iter_mut().enumerate() {
            let is_goal = goals.contains(floor, to_loc(index));
            if is_goal {
                route_count += path_count;
            }
            // No path continues from a goal or from a wall.
            if is_goal || !floor.get(to_loc(index)) {
                *path_count = zero.clone();
            }
        }
        if directions.excludes(forward) {
            break;
        }
        entry_counts = path_counts;
        line_origin = line_origin.step(forward);
    }
    route_count
}
