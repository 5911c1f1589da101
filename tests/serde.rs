//! The `serde` feature: serialized forms, round trips and validation. It is a separate target, so
//! that testing the feature does not rebuild the command.

use mazesolve::{
    Algorithm, Diagonal, Direction, Length, Loc, Maze, Order, Puzzle, Query, Route, Solver,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::fmt::Debug;

/// Asserts that `value` deserializes to itself, and returns its serialized form.
#[track_caller]
fn assert_round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) -> Value {
    let text = serde_json::to_string(value).unwrap();
    assert_eq!(&serde_json::from_str::<T>(&text).unwrap(), value);
    text.parse().unwrap()
}

#[track_caller]
fn assert_rejected<T: DeserializeOwned + Debug>(input: Value, expected_message: &str) {
    let message = serde_json::from_value::<T>(input).unwrap_err().to_string();
    assert!(message.contains(expected_message), "{message}");
}

#[test]
fn serialized_forms_match_documentation() {
    let maze: Maze = "#..\n.#.".parse().unwrap();
    assert_eq!(
        assert_round_trip(&maze),
        json!({"cols": 3, "rows": ["#..", ".#."], "unit": "cell"})
    );
    let moves = [Direction::Right, Direction::Down, Direction::DownLeft];
    let route = Route::from_moves(Loc::new(0, 1), moves, Diagonal::Octile).unwrap();
    assert_eq!(
        assert_round_trip(&route),
        json!({"start": {"row": 0, "col": 1}, "moves": ["R", "D", "DL"], "diagonal": "octile"})
    );
    assert_eq!(
        assert_round_trip(&route.length()),
        json!({"unit_moves": 2, "sqrt_2_moves": 1, "is_octile": true})
    );
    assert_eq!(assert_round_trip(&(Order::DURL, Algorithm::Bfs)), json!(["DURL", "bfs"]));
}

#[test]
fn puzzles_and_their_results_round_trip() {
    for text in [include_str!("../mazes/textbook.txt"), include_str!("../mazes/sealed.txt")] {
        let puzzle: Puzzle = text.parse().unwrap();
        assert_round_trip(&puzzle);
        assert_round_trip(&(puzzle.access(), puzzle.maze.census()));
        assert_round_trip(&Query { start: puzzle.start, goal: puzzle.goals[0] });
        for diagonal in [Diagonal::None, Diagonal::King, Diagonal::Octile] {
            let solver = Solver::new(Algorithm::Astar, diagonal).unwrap();
            let route = solver.solve(&puzzle.maze, puzzle.start, &puzzle.goals);
            assert_round_trip(&(route.as_ref().map(Route::length), route));
        }
    }
}

#[test]
fn maze_without_cells_keeps_its_size() {
    for (rows, cols) in [(0, 0), (0, 3), (3, 0)] {
        assert_round_trip(&Maze::from_fn(rows, cols, |_| true).unwrap());
    }
}

#[test]
fn values_that_violate_invariants_are_rejected() {
    assert_rejected::<Maze>(json!({"cols": 2, "rows": ["..", "."]}), "2 cells in row 1, found 1");
    assert_rejected::<Maze>(json!({"cols": 2, "rows": ["é"]}), "in row 0, found 'é'");
    assert_rejected::<Maze>(json!({"cols": 1, "rows": ["."], "unit": "room"}), "found 1x1");
    assert_rejected::<Maze>(json!({"cols": u32::MAX, "rows": []}), "at most");

    let start = Loc::new(0, 0);
    assert_rejected::<Route>(
        json!({"start": start, "moves": ["U"], "diagonal": "none"}),
        "outside",
    );
    assert_rejected::<Route>(json!({"start": start, "moves": ["DR"], "diagonal": "none"}), "(1,1)");

    let length = json!({"unit_moves": 0, "sqrt_2_moves": 1, "is_octile": false});
    assert_rejected::<Length>(length, "sqrt_2_moves = 0");
    let length = json!({"unit_moves": u64::MAX, "sqrt_2_moves": 1, "is_octile": true});
    assert_rejected::<Length>(length, "at most 4000000000");

    assert_rejected::<Order>(json!("UULR"), r#"invalid Order "UULR""#);
    assert_rejected::<Diagonal>(json!("bishop"), "none, king, octile");
}
