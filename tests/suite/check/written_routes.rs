//! `check` accepts every route that the library writes, and locates the first error in a corrupted
//! one.

use crate::common::random::Random;
use mazesolve::write::{self, Report, RouteWriter};
use mazesolve::{
    Algorithm, Base, Diagonal, Direction, Loc, Maze, Puzzle, Route, Solver, Violation, check,
};
use std::assert_matches;

/// Returns a puzzle with a random index base, and a random solver for it.
fn generate_puzzle_and_solver(random: &mut Random) -> (Puzzle, Solver) {
    let maze = random.generate_maze();
    let (start, goals) = random.choose_endpoints(&maze);
    let mut puzzle = Puzzle::new(maze, start, goals);
    puzzle.base = random.choose(&[Base::Zero, Base::One]);
    let diagonal = random.choose(&[Diagonal::None, Diagonal::King, Diagonal::Octile]);
    let solver =
        Solver::new(random.choose(&[Algorithm::Bfs, Algorithm::Dfs, Algorithm::Astar]), diagonal);
    (puzzle, solver.unwrap_or(Solver::fastest(diagonal)))
}

/// Returns `route` as coordinates, as moves and as JSON. Without a route, the first two are empty.
fn write_all_formats(puzzle: &Puzzle, solver: Solver, route: Option<&Route>) -> [Vec<u8>; 3] {
    let [mut cells, mut moves, mut json] = Default::default();
    if let Some(route) = route {
        RouteWriter::new(puzzle.base).write(&puzzle.maze, route, &mut cells).unwrap();
        write::moves(route, &mut moves).unwrap();
    }
    Report::new("a \"route\": [\u{9b}", puzzle, solver)
        .write(puzzle.start, &puzzle.goals, route, &mut json)
        .unwrap();
    [cells, moves, json]
}

/// Returns `locs` as concatenated `(row,col)` pairs in the index base of `puzzle`.
fn format_locs(puzzle: &Puzzle, locs: impl IntoIterator<Item = Loc>) -> String {
    locs.into_iter().map(|loc| puzzle.base.to_external(loc).to_string()).collect()
}

#[test]
fn written_route_is_correct_and_valid_in_each_format() {
    for seed in 0..1500 {
        let (puzzle, solver) = generate_puzzle_and_solver(&mut Random::new(seed));
        let (route, diagonal) = (puzzle.solve_with(solver), solver.diagonal());
        let answers = write_all_formats(&puzzle, solver, route.as_ref());
        let length = route.as_ref().map(Route::length);
        let shortest_length =
            puzzle.solve_with(Solver::fastest(diagonal)).map(|route| route.length());
        for answer in answers.iter().filter(|answer| !answer.is_empty()) {
            let verdict = check(&puzzle, diagonal, &answer[..])
                .unwrap_or_else(|error| panic!("seed {seed}: {error}"));
            assert_eq!(
                (verdict.violation, verdict.length, verdict.shortest),
                (None, length, shortest_length),
                "seed {seed}"
            );
        }
        let locs: Vec<_> = route.iter().flat_map(Route::locs).collect();
        assert_eq!(answers[0], format_locs(&puzzle, locs.clone()).as_bytes(), "seed {seed}");
        let pairs: Vec<_> = locs
            .iter()
            .map(|&loc| puzzle.base.to_external(loc))
            .map(|loc| [loc.row, loc.col])
            .collect();
        let json: serde_json::Value = serde_json::from_slice(&answers[2]).unwrap();
        assert_eq!(json["route"], serde_json::json!(route.map(|_| pairs)), "seed {seed}");
    }
}

#[test]
fn route_longer_than_buffers_and_lookup_tables_is_valid() {
    for (rows, cols, diagonal) in [(1, 140_000, Diagonal::None), (140_000, 2, Diagonal::King)] {
        let maze = Maze::from_fn(rows, cols, |_| true).unwrap();
        let mut puzzle = Puzzle::new(maze, Loc::new(0, 0), [Loc::new(rows - 1, cols - 1)]);
        puzzle.base = Base::One;
        let route = puzzle.solve_with(Solver::fastest(diagonal)).unwrap();
        let answers = write_all_formats(&puzzle, Solver::fastest(diagonal), Some(&route));
        assert!(answers[0] == format_locs(&puzzle, route.locs()).as_bytes());
        for answer in answers {
            assert_eq!(
                check(&puzzle, diagonal, &answer[..]).unwrap().to_string(),
                "valid: 139999 moves, shortest"
            );
        }
    }
}

#[test]
fn corrupted_route_is_rejected_at_first_illegal_move() {
    for seed in 0..1500 {
        let mut random = Random::new(seed);
        let (puzzle, solver) = generate_puzzle_and_solver(&mut random);
        let Some(route) = puzzle.solve_with(solver).filter(|route| route.len() > 2) else {
            continue;
        };
        let find_violation = |locs: &[Loc]| {
            let answer = format_locs(&puzzle, locs.to_vec());
            check(&puzzle, solver.diagonal(), answer.as_bytes()).unwrap().violation
        };
        let mut locs: Vec<_> = route.locs().collect();
        let index = 1 + random.next_below(route.len() - 1);
        assert_matches!(
            find_violation(&locs[..=index]),
            Some(Violation::WrongEnd { .. }),
            "seed {seed}"
        );

        let previous = locs[index - 1];
        let neighbours = Direction::ALL.map(|direction| previous.step(direction));
        let adjacent_wall = neighbours
            .into_iter()
            .find(|&loc| puzzle.maze.contains(loc) && !puzzle.maze.is_floor(loc));
        locs[index] = adjacent_wall.unwrap_or(Loc::new(previous.row + 2, previous.col));
        let violation =
            find_violation(&locs).unwrap_or_else(|| panic!("seed {seed}: no violation"));
        assert_matches!(violation, Violation::BadMove { .. }, "seed {seed}");
        let message = violation.to_string();
        let expected_reason = if adjacent_wall.is_some() { "hits a wall" } else { "is a jump" };
        assert!(
            message.starts_with(&format!("move {index},")) && message.ends_with(expected_reason),
            "seed {seed}: {message}"
        );
    }
}
