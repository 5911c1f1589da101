//! Each rule of the answer parser, on examples of the output that solvers print.

use mazesolve::{Diagonal, Judge, Puzzle};

/// A ring around one wall, with two shortest routes.
const RING_MAZE: &str = "S..\n.#.\n..G";
const UNSOLVABLE_MAZE: &str = "S.#\n.#.\n#.G";
const EMPTY_MAZE: &str = "S..\n...\n..G";
/// A shortest route in [`RING_MAZE`], which replaces `$RIGHT` in an answer.
const VALID_ROUTE: &str = "(0,0)(1,0)(2,0)(2,1)(2,2)";
/// A route through the wall of [`RING_MAZE`], which replaces `$WRONG` in an answer.
const INVALID_ROUTE: &str = "(0,0)(1,0)(1,1)(2,1)(2,2)";

/// Asserts that the verdict for each of `answers` begins with `expected_prefix`. A parse error is
/// formatted as `unreadable: ` and its message.
#[track_caller]
fn assert_verdicts_with_diagonal(
    maze: &str,
    diagonal: Diagonal,
    expected_prefix: &str,
    answers: &[&str],
) {
    let puzzle: Puzzle = maze.parse().unwrap();
    let judge = Judge::new(&puzzle, diagonal);
    let mut failures = Vec::new();
    for answer in answers {
        let text = answer.replace("$RIGHT", VALID_ROUTE).replace("$WRONG", INVALID_ROUTE);
        let verdict = match judge.check_text(text.as_bytes()) {
            Ok(verdict) => verdict.to_string(),
            Err(error) => format!("unreadable: {}", error.kind),
        };
        if !verdict.starts_with(expected_prefix) {
            failures.push(format!("{answer:?}: {verdict}"));
        }
    }
    assert!(failures.is_empty(), "expected {expected_prefix}\n{}", failures.join("\n"));
}

/// Calls [`assert_verdicts_with_diagonal`] with cardinal moves only.
#[track_caller]
fn assert_verdicts(maze: &str, expected_prefix: &str, answers: &[&str]) {
    assert_verdicts_with_diagonal(maze, Diagonal::None, expected_prefix, answers);
}

#[test]
fn coordinates_are_parsed_with_or_without_brackets() {
    let answers = [
        "[(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]",
        "[0][0] [1][0] [2][0] [2][1] [2][2]",
        "{0,0} {1,0} {2,0} {2,1} {2,2}",
        "{0,0}\n{1,0}\n{2,0}\n{2,1}\n{2,2}",
        "[[0 0] [1 0] [2 0] [2 1] [2 2]]",
        "0,0-1,0-2,0-2,1-2,2",
        "0 0 1 0 2 0 2 1 2 2",
        "Path: 0,0 -> 1,0 -> 2,0 -> 2,1 -> 2,2 (4 steps)",
        "['0,0', '1,0', '2,0', '2,1', '2,2']",
        "[Cell(col=0, row=1), Cell(col=0, row=2), Cell(col=1, row=2), Cell(col=2, row=2)]",
        "[Loc { row: 1, col: 0 }, Loc { row: 2, col: 0 }, Loc { row: 2, col: 1 }, Loc { row: 2, col: 2 }]",
        "(0,0) -> (1,0) -> (2,0) ->\n(2,1) -> (2,2) -> END",
        "Path: (0,0) (1,0)\n      (2,0) (2,1)\n      (2,2)",
        "2,2 <- 2,1 <- 2,0 <- 1,0 <- 0,0",
        "(2,2) <-\n(2,1) <-\n(2,0) <-\n(1,0) <-\n(0,0)",
        "Start (0,0) -> (1,0) -> (2,0) -> (2,1) -> (2,2) Goal",
        "Start (0,0) -> (1,0) -> (2,0) -> (2,1) -> Goal (2,2)",
        "(0,0) down (1,0) down (2,0) right (2,1) right (2,2)",
        "Move from (0,0) to (1,0)\nMove from (1,0) to (2,0)\nMove from (2,0) to (2,1)\nMove from (2,1) to (2,2)",
        "From (0,0) go down to (1,0)\nFrom (1,0) go down to (2,0)\nFrom (2,0) go right to (2,1)\nFrom (2,1) go right to (2,2)",
        "(0,0) -> (1,0)\n(1,0) -> (2,0)\n(2,0) -> (2,1)\n(2,1) -> (2,2)",
        "Start at (0,0)\nMove down to (1,0)\nMove down to (2,0)\nMove right to (2,1)\nGoal reached at (2,2)",
        "(0,0), distance 0\n(1,0), distance 1\n(2,0), distance 2\n(2,1), distance 3\n(2,2), distance 4",
    ];
    assert_verdicts(RING_MAZE, "valid: 4 moves, shortest", &answers);
}

#[test]
fn moves_are_parsed_as_letters_words_or_arrows() {
    let answers = [
        "ddrr",
        "['D', 'D', 'R', 'R']",
        "S -> S -> E -> E",
        "S\nS\nE\nE",
        "down → down → right → right",
        "Go down, then down, then right and right.",
        "Path: down, down, right, right in 4 steps",
        "The path DDRR leads out",
        "We took SSEE to get there",
        "Path from S to E: DDRR",
        "↓↓→→",
        "v v > >",
        ">>> DDRR",
        "DD\nRR",
        "Moved down\nStill looking\nMoved down\nMoved right\nMoved right",
    ];
    assert_verdicts(RING_MAZE, "valid: 4 moves, shortest", &answers);
    let diagonal_answers =
        ["DR DR", "SE, SE", "down-right, down-right", "DOWN_RIGHT southeast", "↘↘"];
    assert_verdicts_with_diagonal(
        EMPTY_MAZE,
        Diagonal::King,
        "valid: 2 moves, shortest",
        &diagonal_answers,
    );
}

#[test]
fn json_objects_are_parsed_by_key() {
    let answers = [
        r#"{"path": "DDRR", "walls": [[1,1]], "error": null, "time": 12, "file": "{\"path\": \"U\""}"#,
        r#"{"bfs": {"path": "DDRR", "length": 4}, "dfs": {"path": "RRDD"}}"#,
        r#"[{"algorithm": "bfs", "moves": ["D", "D", "R", "R"], "found": true}]"#,
        r#"{"cells": [[0,0],[1,0],[2,0],[2,1],[2,2]], "length": 4}"#,
        "{'path': [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)], 'steps': 4}",
        "{\n  \"solution\": [\n    [1, 0, 0],\n    [1, 0, 0],\n    [1, 1, 1]\n  ]\n}",
        "Result: {'path': 'DDRR', 'length': 4}",
        r#"{"found": true, "length": 4}"#,
    ];
    assert_verdicts(RING_MAZE, "valid: 4 moves, shortest", &answers);
    let invalid_answers =
        [r#"{"bfs_path": "DDRR", "dfs_path": "DRDR"}"#, "{\"path\": \"DDRR\"}\nDRDR"];
    assert_verdicts(RING_MAZE, "invalid: line ", &invalid_answers);
    assert_verdicts(
        RING_MAZE,
        "unreadable: invalid JSON",
        &["{\"path\": \"DDRR\"", "{\"path\": \"DDRR}"],
    );
}

#[test]
fn free_text_around_route_is_ignored() {
    let answers = [
        "=== NEW MAZE ===\n>>>>>>>>\n$RIGHT\n^^^^\nSee you",
        "Maze: 3 x 3\nStart: (0,0), Goal: (2,2)\n$RIGHT\nReached (2,2)",
        "Start: 0,0 Goal: 2,2\nSize: 3 3\n$RIGHT",
        "Start: S\nEnd: E\n$RIGHT",
        "2027-01-04 12:30:05 took 3 ms\nBFS | 4 | 0.12 ms\n$RIGHT",
        "Visiting (0,0)\nVisiting (0,1)\nVisiting (1,0)\n$RIGHT",
        "Explored cells:\n(0,0) (0,1) (1,0) (2,2)\nPath:\n$RIGHT",
        "$RIGHT\nErrors: none\nNo other path found",
        "$RIGHT\nNodes visited: 8\nQueue length: 3\nSteps: 4",
        "Distances\n0 1 2\n1 -1 3\n2 3 4\n$RIGHT",
        "#####\n#o  #\n#o# #\n#ooo#\n#####\n$RIGHT",
        "* * *\n0 1 0\n0 0 *\n\n↓↓→→",
        "$RIGHT\nTraceback (most recent call last):\n  print(\"No path\", [(9, 9)])",
        "[[0, 0, 0], [0, 1, 0], [0, 0, 0]]\n$RIGHT",
    ];
    assert_verdicts(RING_MAZE, "valid: 4 moves, shortest", &answers);
}

#[test]
fn every_route_in_answer_is_validated() {
    let valid_answers = [
        "DFS: DUDDRR\nLength: 6\nBFS: RRDD\nLength: 4",
        "DFS: $RIGHT BFS: $RIGHT",
        "$RIGHT $RIGHT",
        "1 0\n2 0\n2 1\n2 2\n0 1\n0 2\n1 2\n2 2",
        "* 0 0\n* 1 0\n* * *\n\n* * *\n0 1 *\n0 0 *",
    ];
    assert_verdicts(RING_MAZE, "valid: 4 moves, shortest", &valid_answers);
    let invalid_second_routes = [
        "DDRR\nDRDR",
        "BFS: DDRR\nDFS: DDR",
        "$RIGHT\n$WRONG",
        "DDRR\nPath: (0,0)(1,0)(2,1)(2,2)",
        "$RIGHT\nDFS explored 9 cells and found $WRONG",
        "$RIGHT\nWe also found DRDR today",
    ];
    assert_verdicts(RING_MAZE, "invalid: line 2: ", &invalid_second_routes);
    assert_verdicts(
        RING_MAZE,
        "invalid: line 5: the mark",
        &["* 0 0\n* 1 0\n* * *\n\n* 0 0\n* * 0\n0 * *"],
    );
    assert_verdicts(
        RING_MAZE,
        "invalid: move 2",
        &["$WRONG\n", "0 0\n1 0\n2 1\n2 2", "0,0 1,0 -1,0 2,2"],
    );
    assert_verdicts(RING_MAZE, "invalid: line 1: move 2", &["$WRONG\n* 0 0\n* 1 0\n* * *"]);
}

#[test]
fn ambiguous_route_candidate_is_unreadable_not_invalid() {
    let answers = [
        "Queue: (0,1) (1,0)\n$RIGHT",
        "(0,0)(1,0)\n$RIGHT",
        "Moves: up, down, left, right\n$RIGHT",
        "Moving right\nMoving right\nMoving left\nMoving left\n$RIGHT",
        "Backtrace: (2,2) (2,1) (2,0) (1,0) (0,0)\n$RIGHT",
        "Now at (1,0)\n* 0 0\n* 1 0\n* * *",
        "A wall stands at (1,1)\nabajo abajo derecha",
        "0 -> 3 -> 6 -> 7 -> 8 -> 9",
        "First down, next down, right, right",
        "(0,0) -> (1,0) -> ... -> (2,2)",
        "$RIGHT\n17 steps",
        "$RIGHT\nThe path has 17 cells",
        "Maze length: 3\n$RIGHT",
        "$RIGHT\nThe path visits 17 cells",
        "Case 1: 17\n$RIGHT",
        "(0,0) -> (2,2): 4 steps",
        "At (0,0)\nAt (1,0)\nAt (2,0)\nAt (2,1)\nAt (2,2)\nPath: [(2,2)]",
        "DFS: DUDDRR\nBFS length: 4",
    ];
    assert_verdicts(RING_MAZE, "unreadable: ", &answers);
}

#[test]
fn valid_route_with_unparsed_route_candidate_is_unreadable() {
    let answers = [
        "DDRR\nA1 A2 B2 B3 C3",
        "DDRR\nRuta: abajo, derecha, abajo, derecha, abajo",
        "DDRR\nPath: down 1, right 2, down 1",
        "DDRR\na -> d -> e -> h -> i",
        "DDRR\nFila 0 Columna 0\nFila 1 Columna 0\nFila 1 Columna 1",
        "DDRR\nWalking south\nWalking east\nWalking south",
        "DDRR\n[(np.int64(0), np.int64(0)), (np.int64(1), np.int64(1))]",
        "DDRR\n(0, 0, 'D') (1, 0, 'R') (1, 1, 'D')",
        "(0,0) 5,5 (1,0)(2,0)(2,1)(2,2)",
    ];
    assert_verdicts(RING_MAZE, "unreadable: cannot parse", &answers);
}

#[test]
fn declared_length_is_validated_alone_or_with_route() {
    let length_only_answers =
        ["4", "Minimum number of steps: 4", "Dijkstra: 4 moves", "Path length 4, time 3 ms"];
    assert_verdicts(RING_MAZE, "valid: 4 moves, shortest", &length_only_answers);
    let lengths_in_free_text =
        ["Solving\nLength: 4", "Path: abajo derecha in 4 steps", "0 0 0\n0 1 0\n0 0 0\nLength: 4"];
    assert_verdicts(
        RING_MAZE,
        "unreadable: expected a route or only a length",
        &lengths_in_free_text,
    );
    let invalid_answers = [
        "DDRR\nShortest path length: 7",
        "Length 0\nDDRR",
        "$RIGHT, length = 7",
        "DDRR\nPath length (moves): 7",
    ];
    assert_verdicts(RING_MAZE, "invalid: the length is given as ", &invalid_answers);
    assert_verdicts_with_diagonal(
        EMPTY_MAZE,
        Diagonal::Octile,
        "valid: 2 moves",
        &["2.83", "2.8", "DR DR\nLength: 2.828"],
    );
    assert_verdicts_with_diagonal(
        EMPTY_MAZE,
        Diagonal::Octile,
        "invalid: ",
        &["3", "DR DR\nLength: 2.9", "DR DR\nLength: 2.80", "DR DR\nLength: 3.0"],
    );
}

#[test]
fn no_route_claim_must_be_whole_line() {
    let claims = [
        "Solving\nSorry, there is no valid path from the start to the goal.\nTime: 3 ms",
        "No path from (0,0) to (2,2)",
        "BFS: the exit cannot be reached\nSteps: 3",
        "The maze is unsolvable",
        "Failed to find the Destination Cell",
        "Rows: Columns: No solution found using breadth-first search :(",
        "Error: no solution",
        "Solving\nPath: None",
        "Solving\nPath found: False, Length: 0",
        "Solving\nShortest distance = -1",
        "Case 1: NO",
        "Visiting (0,0)\nVisiting (1,0)\nVisiting (0,1)\nNo path",
        "* * 1\n* 1 0\n1 0 0\nNo path",
    ];
    assert_verdicts(UNSOLVABLE_MAZE, "valid: no route exists", &claims);
    let unreadable_answers = [
        "Solving\nNone",
        "Solving\nWalls: none",
        "Error: null",
        "Error: path not found",
        "sh: 1: python: not found",
        "maze.txt: not found",
        "No such path",
        "If no path exists, this prints -1",
        "ValueError: no path",
        "No path\nLength: 4",
        "No path\n$WRONG",
    ];
    assert_verdicts(UNSOLVABLE_MAZE, "unreadable: ", &unreadable_answers);
    assert_verdicts(RING_MAZE, "unreadable: no-route claim", &["No path\nDDRR"]);
}

#[test]
fn declared_length_is_distinguished_from_other_numbers() {
    let invalid_answers = [
        "DDRR\nPath length: 7  Nodes visited: 8",
        "DDRR\nLength: 7 Time: 3 ms",
        "DDRR\nLength: 3.5",
    ];
    assert_verdicts(RING_MAZE, "invalid: the length is given as ", &invalid_answers);
    assert_verdicts(
        RING_MAZE,
        "valid: 4 moves",
        &["DDRR\nLength: 4 Time: 3 ms", "DDRR\nQueue length: 9", "DDRR\nLength of path 1: 4"],
    );
    assert_verdicts(
        RING_MAZE,
        "unreadable: ",
        &["DDRR\nLength of path 7: 4", "DDRR\nSearch length: 9"],
    );
    let unreadable_answers =
        ["Path: abajo derecha, Length: 4", "Length: 4 Path: abajo derecha Time: 3"];
    assert_verdicts(
        RING_MAZE,
        "unreadable: expected a route or only a length",
        &unreadable_answers,
    );
}

#[test]
fn declared_length_is_parsed_after_long_route() {
    for move_count in 490..1030 {
        let corridor = format!("S{}G", ".".repeat(move_count - 1));
        let format_answer = |length| format!("Path: {}, Length: {length}", "R".repeat(move_count));
        assert_verdicts(&corridor, "valid", &[&format_answer(move_count.to_string())]);
        assert_verdicts(
            &corridor,
            "invalid: the length",
            &[&format_answer((move_count + 2).to_string())],
        );
        if move_count > 999 {
            let with_separator = format!("1,{:03}", move_count - 1000);
            assert_verdicts(&corridor, "valid", &[&format_answer(with_separator)]);
        }
    }
}

#[test]
fn grid_answer_with_many_visited_marks_is_valid() {
    let format_grid = |left_column: &str, interior: &str, bottom_row: &str| {
        let mut lines = vec![format!("{left_column}{}", interior.repeat(9)); 9];
        lines[4].replace_range(5..6, "#");
        lines.join("\n") + "\n" + &bottom_row.repeat(10)
    };
    assert_verdicts(&format_grid(".", ".", "."), "valid: 18 moves", &[&format_grid("*", "x", "*")]);
}

#[test]
fn null_result_beside_route_is_unreadable() {
    let answers = [
        "DDRR\nNone",
        "DDRR\nreturned null",
        "ok=False, path=DDRR",
        "DDRR\nGot: []",
        r#"{"path": "DDRR", "meta": {"ok": false}}"#,
        r#"{"path": "DDRR", "message": "No path found"}"#,
    ];
    assert_verdicts(RING_MAZE, "unreadable: ", &answers);
    assert_verdicts(RING_MAZE, "valid", &["DDRR\nQueue: []", r#"{"path": "DDRR", "error": null}"#]);
}

#[test]
fn direction_word_must_agree_with_its_cell() {
    let valid_answers = [
        "(0,0) down\n(1,0) down\n(2,0) right\n(2,1) right\n(2,2)",
        "(1,0) D\n(2,0) D\n(2,1) R\n(2,2) R",
        "Down from (0,0)\nDown from (1,0)\nRight from (2,0)\nRight from (2,1) to (2,2)",
        "From the top left: $RIGHT at the bottom right",
    ];
    assert_verdicts(RING_MAZE, "valid: 4 moves", &valid_answers);
    let contradictory_answers = [
        "Down to (1,0)\nDown to (2,0)\nLeft to (2,1)\nRight to (2,2)",
        "(0,0) right (1,0) right (2,0) down (2,1) down (2,2)",
    ];
    assert_verdicts(RING_MAZE, "unreadable: ", &contradictory_answers);
}

#[test]
fn grid_answer_may_have_empty_lines_between_rows() {
    let valid_answers = ["* 0 0\n\n* 1 0\n\n* * *\n\n", "Solved\n\n*..\n\n\n*#.\n\n\n***"];
    assert_verdicts(RING_MAZE, "valid: 4 moves", &valid_answers);
    assert_verdicts(RING_MAZE, "invalid: the mark at (1,1)", &["* 0 0\n\n* * 0\n\n0 * *"]);
}

#[test]
fn marked_wall_or_visited_cells_are_unreadable() {
    let answers = ["DDRR\n* * 0\n0 * 0\n0 * *", "Explored: $RIGHT", "Visited:\n$RIGHT"];
    assert_verdicts(RING_MAZE, "unreadable: ", &answers);
}

#[test]
fn no_route_claim_with_coordinates_is_rejected() {
    assert_verdicts(UNSOLVABLE_MAZE, "unreadable: no-route claim", &["none (0,0)(1,1)(2,2)"]);
}

#[test]
fn reversed_route_between_nearby_endpoints_is_invalid() {
    let expected = "invalid: the route begins at (1,1), which is not the start; it would be right";
    assert_verdicts("S#\n.G", expected, &["(1,1)(1,0)(0,0)"]);
}
