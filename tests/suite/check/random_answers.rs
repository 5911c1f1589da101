//! Routes in random notations among random log lines. A valid route is never reported as invalid,
//! and an invalid route never as valid.

use crate::common::random::Random;
use crate::common::{format_rows, iter_cells};
use mazesolve::{
    Algorithm, Base, Diagonal, Direction, Explanation, Judge, Loc, Puzzle, Route, Solver, Verdict,
    check,
};

/// Free text that the answer parser must ignore. `START` and `GOAL` are placeholders.
const LOG_LINES: [&str; 12] = [
    "Loaded maze2.txt in 3ms",
    "Explored 1,024 of 2,000 cells (51%)",
    "31 nodes expanded, max queue size: 17",
    "Enter the maze file: maze.txt",
    "=== BFS ===",
    "",
    "Path found!",
    "Time: 0.003 s",
    "Nodes visited: 27",
    "Run on 2027-01-04 at 12:30:05",
    "All right then",
    "Solving from START to GOAL",
];

/// Free text with coordinates, moves or numbers, which may make an answer unreadable.
const DEBUG_LINES: [&str; 14] = [
    "Visiting (1,2)",
    "Queue: [(0, 1), (1, 0), (2, 3)]",
    "Current cell: 2 3",
    "START",
    "GOAL",
    "Moves: U D L R",
    "Order: down, right, up, left",
    "Trying to move left",
    "Dead end at (3,1), going back",
    "Walls: (1,1) (1,2) (3,1)",
    "99",
    "Took 57 steps",
    "None",
    "7 9",
];

/// A puzzle with a valid route of at least three moves, and a corrupted copy of that route.
struct RouteSample {
    puzzle: Puzzle,
    valid_route: Vec<Loc>,
    /// `valid_route` with one cell removed or replaced by a wall.
    invalid_route: Vec<Loc>,
}

/// Returns a random sample, or `None` if its maze has no long enough route or too few walls.
fn generate_sample(random: &mut Random) -> Option<RouteSample> {
    let [rows, cols] = [(); 2].map(|()| 4 + random.next_below(9));
    let maze = random.generate_scatter(rows, cols, 25);
    let (start, goal) = (random.choose_floor_cell(&maze), random.choose_floor_cell(&maze));
    let walls: Vec<_> = iter_cells(&maze).filter(|&loc| !maze.is_floor(loc)).collect();
    let mut puzzle = Puzzle::new(maze, start, [goal]);
    puzzle.base = random.choose(&[Base::Zero, Base::One]);
    let solver = Solver::new(random.choose(&[Algorithm::Bfs, Algorithm::Dfs]), Diagonal::None);
    let valid_route: Vec<_> = puzzle.solve_with(solver.unwrap())?.locs().collect();
    if valid_route.len() < 4 || walls.len() < 2 {
        return None;
    }
    let mut invalid_route = valid_route.clone();
    let index = 1 + random.next_below(valid_route.len() - 2);
    // Replacing a turn by its opposite corner keeps the cells adjacent, so moves can express it.
    let (previous, next) = (valid_route[index - 1], valid_route[index + 1]);
    let corners = [Loc::new(previous.row, next.col), Loc::new(next.row, previous.col)];
    match corners.into_iter().find(|corner| walls.contains(corner)) {
        Some(corner) => invalid_route[index] = corner,
        None if random.next_bool(50) => invalid_route[index] = random.choose(&walls),
        None => _ = invalid_route.remove(index),
    }
    Some(RouteSample { puzzle, valid_route, invalid_route })
}

/// Returns `template` for each of `locs`, with `R` replaced by the row, `C` by the column and `N`
/// by the 1-based position in `locs`.
fn format_cells(puzzle: &Puzzle, template: &str, locs: &[Loc]) -> Vec<String> {
    let format_cell = |(index, &loc): (usize, &Loc)| {
        let Loc { row, col } = puzzle.base.to_external(loc);
        template
            .replace('N', &(index + 1).to_string())
            .replace('R', &row.to_string())
            .replace('C', &col.to_string())
    };
    locs.iter().enumerate().map(format_cell).collect()
}

/// Returns `locs` as a grid in which a random symbol marks the route.
fn format_as_grid(puzzle: &Puzzle, locs: &[Loc], random: &mut Random) -> String {
    let ([wall, floor, route_symbol], delimiter) = random.choose(&[
        (["#", ".", "*"], ""),
        (["#", " ", "o"], ""),
        (["1", "0", "2"], " "),
        (["0", "1", "*"], ","),
        (["#", " ", "."], " "),
    ]);
    let get_symbol = |loc| {
        let is_goal = loc == puzzle.goals[0];
        // In the notation with `o`, the goal keeps its marker.
        if locs.contains(&loc) && !(is_goal && route_symbol == "o") {
            route_symbol
        } else if is_goal {
            "E"
        } else if puzzle.maze.is_floor(loc) {
            floor
        } else {
            wall
        }
    };
    format_rows(&puzzle.maze, delimiter, get_symbol).join("\n")
}

/// Returns `locs` in a random notation. Moves are used only if all consecutive cells are adjacent.
fn format_route(puzzle: &Puzzle, locs: &[Loc], random: &mut Random) -> String {
    let moves: Option<Vec<_>> = locs
        .windows(2)
        .map(|pair| {
            Direction::between(pair[0], pair[1]).filter(|direction| !direction.is_diagonal())
        })
        .collect();
    let label = random.choose(&["", "Path: ", "Shortest path = ", "The route is:\n"]);
    match (random.next_below(8), moves) {
        (0, Some(moves)) => {
            let (names, separator) = random.choose(&[
                (["U", "D", "L", "R"], ""),
                (["N", "S", "W", "E"], " "),
                (["up", "down", "left", "right"], ", "),
                (["North", "South", "West", "East"], "\n"),
            ]);
            let move_names: Vec<_> =
                moves.iter().map(|&direction| names[direction as usize]).collect();
            format!("{label}{}", move_names.join(separator))
        }
        (1, _) => format_as_grid(puzzle, locs, random),
        (2, _) => {
            let mut cells = format_cells(puzzle, "(R,C)", locs);
            cells.reverse();
            format!("{label}{}", cells.join(" <- "))
        }
        (3, _) => {
            let templates =
                ["R C", "R,C", "Step N: (R, C)", "N. R C", "row R, col C", "Move to (R, C)"];
            format_cells(puzzle, random.choose(&templates), locs).join("\n")
        }
        (4, _) => {
            let template = random.choose(&["[R,C]", "[\nR,\nC\n]", "{\"row\":R,\"col\":C}"]);
            format!("{{\"path\": [{}]}}", format_cells(puzzle, template, locs).join(","))
        }
        _ => {
            let template = random.choose(&["(R, C)", "[R,C]", "[R][C]", "R,C", "Point(x=R, y=C)"]);
            let separator = random.choose(&[" -> ", " ", ", ", "→"]);
            format!("{label}{}", format_cells(puzzle, template, locs).join(separator))
        }
    }
}

/// Returns `answer` with up to three of `candidate_lines` before it and up to three after it.
fn surround_with_lines(
    candidate_lines: &[&str],
    puzzle: &Puzzle,
    answer: &str,
    random: &mut Random,
) -> String {
    let [start, goal] =
        [puzzle.start, puzzle.goals[0]].map(|endpoint| puzzle.base.to_external(endpoint));
    let [before, after] = [(); 2].map(|()| {
        let mut lines: Vec<_> =
            (0..random.next_below(4)).map(|_| random.choose(candidate_lines)).collect();
        lines.dedup();
        let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
        text.replace("START", &start.to_string()).replace("GOAL", &goal.to_string())
    });
    format!("{before}{answer}\n{after}")
}

#[test]
fn route_among_log_lines_is_valid_and_corrupted_route_is_not() {
    let mut invalid_count = 0;
    for seed in 0..6000 {
        let random = &mut Random::new(seed);
        let Some(RouteSample { puzzle, valid_route, invalid_route }) = generate_sample(random)
        else {
            continue;
        };
        let mut judge = Judge::new(&puzzle, Diagonal::None);
        let text = surround_with_lines(
            &LOG_LINES,
            &puzzle,
            &format_route(&puzzle, &valid_route, random),
            random,
        );
        let result = judge.check_text(text.as_bytes());
        let valid_verdict = result.as_ref().ok().filter(|verdict| verdict.is_valid());
        let length = valid_verdict.and_then(|verdict| verdict.length);
        assert_eq!(
            length.map(|length| length.moves()),
            Some(valid_route.len() - 1),
            "seed {seed}: {result:?}\n{text}"
        );

        let text = surround_with_lines(
            &LOG_LINES,
            &puzzle,
            &format_route(&puzzle, &invalid_route, random),
            random,
        );
        // Lenient mode also tries x,y order, in which a corrupted route may happen to be valid.
        let is_floor_when_transposed = |loc: &Loc| puzzle.maze.is_floor(Loc::new(loc.col, loc.row));
        judge.is_lenient =
            random.next_bool(50) && !invalid_route.iter().all(is_floor_when_transposed);
        let result = judge.check_text(text.as_bytes());
        assert!(!result.as_ref().is_ok_and(Verdict::is_valid), "seed {seed}: {result:?}\n{text}");
        invalid_count += usize::from(result.is_ok());
    }
    assert!(invalid_count > 2500, "{invalid_count}");
}

#[test]
fn valid_route_with_false_number_is_never_valid() {
    /// `@` is a label and `#` is the number.
    #[rustfmt::skip]
    const LINE_TEMPLATES: [&str; 14] = [
        "#", "\n\n\n\n\n\n\n\n\n\n\n\n#", "@: #", "@=#", "@#", "# @", "#@", "(@ #)", "The @ is #.",
        "Time: 3 ms @: #", "@: # Visited nodes: 8", "8 nodes visited, @ #", "Reached GOAL with @ #",
        "{\"@\": #}",
    ];
    /// `$` is the route on one line.
    #[rustfmt::skip]
    const INLINE_TEMPLATES: [&str; 9] = [
        "$ #", "# $", "$ (# @)", "@ #: $", "Path: $, @ = #", "{\"path\": \"$\", \"@\": #}",
        "{\"@\": \"#\", \"route\": \"$\"}", "{\"path\": \"$\", \"stats\": {\"@\": [#]}}",
        "{'moves': '$', '@': #}",
    ];
    #[rustfmt::skip]
    const LABELS: [&str; 14] = [
        "Length", "routeLength", "path_len", "steps", "moves", "Hops", "Answer", "cost", "nodes",
        "Path size", "Search result", "longueur", "长度", "n",
    ];
    let mut readable_count = 0;
    for seed in 0..12_000 {
        let random = &mut Random::new(seed);
        let Some(RouteSample { puzzle, valid_route, .. }) = generate_sample(random) else {
            continue;
        };
        let random_word: String =
            (0..6).map(|_| char::from(b'a' + random.next_below(26) as u8)).collect();
        let label = if random.next_bool(70) { random.choose(&LABELS) } else { &random_word };
        let excess = valid_route.len() + 2 + random.next_below(200);
        let number = match random.next_below(4) {
            0 => format!("-{excess}"),
            1 => format!("{}.5", valid_route.len()),
            2 => (valid_route.len() - 2).to_string(),
            _ => excess.to_string(),
        };
        let expand = |template: &str| template.replace('@', label).replace('#', &number);
        let answer = if random.next_bool(50) {
            let route = Route::from_locs(valid_route.clone(), Diagonal::None).unwrap();
            let moves: String = route.moves().map(Direction::letters).collect();
            let cells = format_cells(&puzzle, "(R,C)", &valid_route).join(" ");
            expand(random.choose(&INLINE_TEMPLATES)).replace('$', random.choose(&[&moves, &cells]))
        } else {
            let goal = puzzle.base.to_external(puzzle.goals[0]).to_string();
            let line = expand(random.choose(&LINE_TEMPLATES)).replace("GOAL", &goal);
            let mut parts = [format_route(&puzzle, &valid_route, random), line];
            parts.rotate_left(random.next_below(2));
            parts.join("\n")
        };
        let text = surround_with_lines(&LOG_LINES, &puzzle, &answer, random);
        let result = check(&puzzle, Diagonal::None, text.as_bytes());
        assert!(!result.as_ref().is_ok_and(Verdict::is_valid), "seed {seed}: {result:?}\n{text}");
        readable_count += usize::from(result.is_ok());
    }
    assert!(readable_count > 300, "only {readable_count} answers were invalid");
}

#[test]
fn valid_route_among_debug_lines_is_never_invalid() {
    let mut valid_count = 0;
    for seed in 0..6000 {
        let random = &mut Random::new(seed);
        let Some(RouteSample { puzzle, valid_route, .. }) = generate_sample(random) else {
            continue;
        };
        let route = format_route(&puzzle, &valid_route, random);
        let text =
            surround_with_lines(&DEBUG_LINES, &puzzle, &format!("Done\n{route}\nBye"), random);
        if let Ok(verdict) = check(&puzzle, Diagonal::None, text.as_bytes()) {
            assert!(verdict.is_valid(), "seed {seed}: {verdict}\n{text}");
            valid_count += 1;
        }
    }
    assert!(valid_count > 300, "{valid_count}");
}

#[test]
fn invalid_route_with_other_output_is_never_valid() {
    /// Cell templates and separators that the answer parser does not support.
    const UNSUPPORTED_NOTATIONS: [(&str, &str); 7] = [
        ("R:C", " "),
        ("rRcC", " -> "),
        ("(np.int64(R), np.int64(C))", ", "),
        ("(R, C, N)", ", "),
        ("<R|C>", ""),
        ("Fila R, columna C", "\n"),
        ("A stop at R/C, number N", "\n"),
    ];
    let mut invalid_count = 0;
    for seed in 0..12_000 {
        let random = &mut Random::new(seed);
        let Some(RouteSample { puzzle, valid_route, invalid_route }) = generate_sample(random)
        else {
            continue;
        };
        let is_grid_answer = |text: &str| text.lines().count() == puzzle.maze.rows();
        let mut invalid_text = format_route(&puzzle, &invalid_route, random);
        if random.next_bool(40) && invalid_route.len() > 4 {
            let (template, separator) = random.choose(&UNSUPPORTED_NOTATIONS);
            invalid_text = format_cells(&puzzle, template, &invalid_route).join(separator);
        }
        let other_text = match random.next_below(3) {
            // Next to coordinates or moves, a grid is ignored as free text.
            0 if !is_grid_answer(&invalid_text) => format_route(&puzzle, &valid_route, random),
            1 => format!("Length: {}", Judge::new(&puzzle, Diagonal::None).shortest().unwrap()),
            _ => random.choose(&DEBUG_LINES).into(),
        };
        let separator = random.choose(&["\n", "\n\n", "\nAnother search\n"]);
        let parts = if random.next_bool(50) {
            [invalid_text, other_text]
        } else {
            [other_text, invalid_text]
        };
        let text = surround_with_lines(&LOG_LINES, &puzzle, &parts.join(separator), random);
        let result = check(&puzzle, Diagonal::None, text.as_bytes());
        assert!(!result.as_ref().is_ok_and(Verdict::is_valid), "seed {seed}: {result:?}\n{text}");
        invalid_count += usize::from(result.is_ok());
    }
    assert!(invalid_count > 4500, "only {invalid_count} answers were readable");
}

#[test]
fn explanation_names_matching_solvers_or_first_detour() {
    let mut sample_count = 0;
    for seed in 0..400 {
        let random = &mut Random::new(seed);
        let Some(RouteSample { puzzle, .. }) = generate_sample(random) else { continue };
        let judge = Judge::new(&puzzle, Diagonal::None).explaining();
        let algorithm = random.choose(&[Algorithm::Bfs, Algorithm::Dfs, Algorithm::Recursive]);
        let order = random.choose(&["UDLR", "RDLU", "LURD", "DRUL"]).parse().unwrap();
        let solver = Solver::new(algorithm, Diagonal::None).unwrap().with_order(order);
        let route = puzzle.solve_with(solver).unwrap();
        let Some(Explanation::RouteOf(solvers)) = judge.check_route(&route).explanation else {
            panic!("seed {seed}")
        };
        assert!(solvers.iter().any(|solver| solver.algorithm() == algorithm), "seed {seed}");
        assert!(solvers.iter().all(|&solver| puzzle.solve_with(solver).as_ref() == Some(&route)));

        // A move that returns to the previous cell is in no shortest route and in no search result.
        let mut locs: Vec<_> = puzzle.solve().unwrap().locs().collect();
        let index = 1 + random.next_below(locs.len() - 2);
        let (from, to) = (locs[index], locs[index - 1]);
        locs.splice(index..index, [from, to]);
        let detour = Route::from_locs(locs, Diagonal::None).unwrap();
        let [from, to] = [from, to].map(|loc| puzzle.base.to_external(loc));
        let expected = Explanation::Astray { number: index + 1, from, to };
        assert_eq!(judge.check_route(&detour).explanation, Some(expected), "seed {seed}");
        sample_count += 1;
    }
    assert!(sample_count > 100);
}
