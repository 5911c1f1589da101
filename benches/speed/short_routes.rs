//! The time of one library call for nearby endpoints, as in a game, against `pathfinding`'s A*.

use crate::mazes::hash_coordinates;
use crate::measure::{Table, time_call_ms};
use mazesolve::{Diagonal, Loc, Maze, Solver};
use std::hint::black_box;

/// The cost of a cardinal move. `pathfinding` requires integer costs.
const CARDINAL_COST: u32 = 70_000;
/// The cost of an octile diagonal move: [`CARDINAL_COST`] times √2, rounded.
const OCTILE_DIAGONAL_COST: u32 = 98_995;

/// Returns a map of `side` by `side` cells, and a start and a goal near its centre that are about
/// `move_count` cardinal moves apart. `kind` is `one wall` or `20% scatter`.
fn generate_map(kind: &str, side: usize, move_count: usize) -> (Maze, Loc, Loc) {
    let centre = side / 2;
    let radius = move_count.div_ceil(4).min(side / 2 - 2);
    let [start, goal] = [centre - radius, centre + radius].map(|index| match kind {
        "one wall" => Loc::new(centre, index),
        _ => Loc::new(index, index),
    });
    let is_central_wall = |loc: Loc| loc.col == centre && loc.row.abs_diff(centre) < radius;
    let is_within_one_move = |loc: Loc, endpoint: Loc| {
        loc.row.abs_diff(endpoint.row) + loc.col.abs_diff(endpoint.col) < 2
    };
    let is_floor = |loc: Loc| match kind {
        "one wall" => !is_central_wall(loc),
        _ if is_within_one_move(loc, start) || is_within_one_move(loc, goal) => true,
        _ => loc != Loc::new(centre, centre) && hash_coordinates(1, loc.row, loc.col) % 100 >= 20,
    };
    (Maze::from_fn(side, side, is_floor).unwrap(), start, goal)
}

/// Returns the length of the route that `pathfinding`'s A* finds from `start` to `goal`.
fn solve_with_pathfinding(floor: &[Vec<bool>], start: Loc, goal: Loc, diagonal: Diagonal) -> f64 {
    let diagonal_cost = match diagonal {
        Diagonal::None => 2 * CARDINAL_COST,
        Diagonal::King => CARDINAL_COST,
        Diagonal::Octile => OCTILE_DIAGONAL_COST,
    };
    let offsets = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];
    let offsets = &offsets[..if diagonal == Diagonal::None { 4 } else { 8 }];
    let is_floor = |row: i32, col: i32| {
        floor.get(row as usize).and_then(|cells| cells.get(col as usize)) == Some(&true)
    };
    let successors = |&(row, col): &(i32, i32)| {
        offsets.iter().filter_map(move |&(row_delta, col_delta)| {
            let (next_row, next_col) = (row + row_delta, col + col_delta);
            let is_allowed = is_floor(next_row, next_col)
                && (diagonal != Diagonal::Octile
                    || is_floor(next_row, col) && is_floor(row, next_col));
            let cost = if row_delta == 0 || col_delta == 0 { CARDINAL_COST } else { diagonal_cost };
            is_allowed.then_some(((next_row, next_col), cost))
        })
    };
    let [start, goal] = [start, goal].map(|loc| (loc.row as i32, loc.col as i32));
    let heuristic = |&(row, col): &(i32, i32)| {
        let (row_distance, col_distance) = (row.abs_diff(goal.0), col.abs_diff(goal.1));
        row_distance.max(col_distance) * CARDINAL_COST
            + row_distance.min(col_distance) * (diagonal_cost - CARDINAL_COST)
    };
    let (_, cost) =
        pathfinding::prelude::astar(&start, successors, heuristic, |&cell| cell == goal).unwrap();
    f64::from(cost) / f64::from(CARDINAL_COST)
}

/// Returns the time of `call` in microseconds, averaged over a batch of about one millisecond.
fn time_call_us(mut call: impl FnMut() -> f64) -> f64 {
    let batch_size = (1.0 / time_call_ms(&mut call)).ceil();
    let batch_ms =
        time_call_ms(|| (0..batch_size as usize).map(|_| black_box(call())).sum::<f64>());
    1e3 * batch_ms / batch_size
}

/// Prints the time per call and the speedup over `pathfinding`, for each map and diagonal rule.
pub fn measure_short_routes() {
    let mut table = Table::new(&[
        "Map and moves",
        "`none` µs",
        "Ratio",
        "`king` µs",
        "Ratio",
        "`octile` µs",
        "Ratio",
    ]);
    for kind in ["one wall", "20% scatter"] {
        for side in [256, 4096] {
            for target_move_count in [5, 50, 500] {
                let (maze, start, goal) = generate_map(kind, side, target_move_count);
                let copy_row =
                    |row| (0..side).map(|col| maze.is_floor(Loc::new(row, col))).collect();
                let floor: Vec<_> = (0..side).map(copy_row).collect();
                let measure_rule = |diagonal| {
                    let solver = Solver::fastest(diagonal);
                    let solve = || solver.solve(&maze, start, &[goal]).unwrap().length().to_f64();
                    let solve_with_peer = || solve_with_pathfinding(&floor, start, goal, diagonal);
                    assert!((solve() - solve_with_peer()).abs() < 0.01);
                    let mazesolve_us = time_call_us(solve);
                    [mazesolve_us, time_call_us(solve_with_peer) / mazesolve_us]
                };
                let values = [Diagonal::None, Diagonal::King, Diagonal::Octile].map(measure_rule);
                let move_count = maze.solve(start, goal).unwrap().len();
                table.print_row(&format!("{kind}, {side}², {move_count}"), values.as_flattened());
            }
        }
    }
}
