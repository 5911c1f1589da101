//! The time of each output format, of `check`, of many files in one process, and of `generate`.

use crate::mazes::{DEFAULT_SIDE, cache_maze_file, format_endpoint_flags};
use crate::measure::{
    MAZESOLVE, Table, build_command, cache_file, capture_stdout, time_process_ms,
};
use crate::peers::build_rust_peer;
use std::path::PathBuf;

/// Prints the tables of the `writing` section.
pub fn measure_writing_and_checking() {
    measure_output_formats();
    measure_batches();
    measure_check_scaling();
}

/// Prints the time to solve and write each output format, and to check an answer in three of them.
fn measure_output_formats() {
    let mazes = [
        ("kruskal", 21),
        ("backtracker", DEFAULT_SIDE),
        ("empty", DEFAULT_SIDE),
        ("serpentine", DEFAULT_SIDE),
    ];
    // With an `answer_format`, the command also receives a file with the route in that format.
    let time_each_maze = |flags: &str, answer_format: Option<&str>| {
        mazes.map(|(kind, side)| {
            let maze_path = cache_maze_file(kind, side, 1);
            let endpoint_flags = format_endpoint_flags(side);
            let answer_path = answer_format.map(|format| {
                let solve_flags = format!("{endpoint_flags} -f {format}");
                cache_file(&format!("{kind}-{side}.{format}"), || {
                    capture_stdout(&mut build_command(MAZESOLVE, &solve_flags, &[&maze_path]))
                        .into()
                })
            });
            let flags = format!("{flags} --wall 1 {endpoint_flags}");
            time_process_ms(build_command(MAZESOLVE, &flags, &[&maze_path]).args(answer_path))
        })
    };
    let mut table = Table::new(&["Command, ms", "21²", "backtracker", "empty", "serpentine"]);
    for format in ["route", "moves", "length", "json", "grid", "svg", "png", "gif"] {
        table.print_row(&format!("`-f {format}`"), &time_each_maze(&format!("-f {format}"), None));
    }
    table.print_row("`-a bfs`", &time_each_maze("-a bfs", None));
    for format in ["route", "moves", "json"] {
        table.print_row(&format!("`check` of `{format}`"), &time_each_maze("check", Some(format)));
    }
    table.print_row("`check --explain`", &time_each_maze("check --explain", Some("route")));
}

/// Prints the time for one process to solve many small mazes, and to check many answers.
fn measure_batches() {
    let side = 21;
    let endpoint_flags = format_endpoint_flags(side);
    let maze_paths: Vec<_> =
        (0..10_000).map(|seed| cache_maze_file("kruskal", side, seed)).collect();
    let maze_paths: Vec<_> = maze_paths.iter().map(PathBuf::as_path).collect();
    let mut table = Table::new(&["One call", "ms"]);
    let solve_ms = time_process_ms(&mut build_command(MAZESOLVE, &endpoint_flags, &maze_paths));
    table.print_row("10,000 files of 21²", &[solve_ms]);
    let cases_path = cache_file("cases", || {
        let mut text = format!("{}\n", maze_paths.len());
        for maze_path in &maze_paths {
            let rows = std::fs::read_to_string(maze_path).expect("the maze file is cached");
            text += &format!("{side} {side}\n{rows}");
        }
        text.into()
    });
    let solve_ms = time_process_ms(&mut build_command(MAZESOLVE, &endpoint_flags, &[&cases_path]));
    table.print_row("10,000 mazes of 21² in one file", &[solve_ms]);

    let first_maze = &maze_paths[..1];
    let route = capture_stdout(&mut build_command(MAZESOLVE, &endpoint_flags, first_maze));
    let answer_paths = (0..1000).map(|index| {
        cache_file(&format!("answer-{index}"), || format!("Seed: {index}\nPath: {route}").into())
    });
    let mut command = build_command(MAZESOLVE, &format!("check {endpoint_flags}"), first_maze);
    table.print_row("`check` of 1,000 answers", &[time_process_ms(command.args(answer_paths))]);
}

/// Prints the time of `check` at two input sizes. It should be linear in the number of answer
/// lines and in the number of goals.
fn measure_check_scaling() {
    let mut table = Table::new(&["`check`, ms", "20,000", "200,000"]);
    let sizes = [20_000, 200_000];
    let ring_path = cache_file("ring", || "S..\n.#.\n..G\n".into());
    for (label, line) in [("Lines of prose", "Still looking\n"), ("Routes", "Path: DDRR\n")] {
        let times_ms = sizes.map(|line_count| {
            let build_answer = || (line.repeat(line_count) + "RRDD").into();
            let answer_path = cache_file(&format!("{label}-{line_count}"), build_answer);
            time_process_ms(&mut build_command(MAZESOLVE, "check", &[&ring_path, &answer_path]))
        });
        table.print_row(label, &times_ms);
    }
    let times_ms = sizes.map(|goal_count| {
        let build_maze =
            || format!("S{}{}\n", ".".repeat(goal_count), "c".repeat(goal_count)).into();
        let maze_path = cache_file(&format!("coins-{goal_count}"), build_maze);
        let answer_path =
            cache_file(&format!("moves-{goal_count}"), || "R ".repeat(goal_count + 1).into());
        time_process_ms(&mut build_command(
            MAZESOLVE,
            "check --goal c",
            &[&maze_path, &answer_path],
        ))
    });
    table.print_row("Goals, and moves", &times_ms);
}

/// Prints the time of `generate` against `knossos`, which builds its maze but does not print it.
pub fn measure_generation() {
    let rust_peer = build_rust_peer();
    let mut table = Table::new(&["Rooms", "mazesolve ms", "`knossos` ms", "Ratio"]);
    // knossos has no Wilson's algorithm, and its Kruskal would take minutes at the larger size.
    let cases = [
        ("backtracker", 10, Some(&rust_peer)),
        ("backtracker", 2000, Some(&rust_peer)),
        ("kruskal", 300, Some(&rust_peer)),
        ("kruskal", 2000, None),
        ("wilson", 2000, None),
    ];
    for (style, side, peer) in cases {
        let flags = format!("generate {side}x{side} --style {style} --seed 1");
        let mazesolve_ms = time_process_ms(&mut build_command(MAZESOLVE, &flags, &[]));
        let peer_ms = peer.map_or(f64::NAN, |peer| {
            time_process_ms(&mut build_command(peer, &format!("generate {style} {side}"), &[]))
        });
        let label = format!("{style}, {side}²");
        table.print_row(&label, &[mazesolve_ms, peer_ms, peer_ms / mazesolve_ms]);
    }
}
