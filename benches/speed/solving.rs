//! The time and memory to find one route through each kind of maze.

use crate::mazes::{DEFAULT_SIDE, MAZE_KINDS, cache_maze_file, format_endpoint_flags};
use crate::measure::{
    MAZESOLVE, Table, build_command, capture_stdout, compute_geometric_means, measure_peak_mb,
    time_process_ms, time_processes_ms,
};
use crate::peers::{assert_same_lengths, build_baseline, build_rust_peer, run_python_peer};
use std::path::Path;
use std::process::Command;

/// Returns the command that solves `maze_path`, of `side` cells, corner to corner with `flags`.
fn build_solve_command(flags: &str, side: usize, maze_path: &Path) -> Command {
    let flags = format!("--wall 1 {} {flags}", format_endpoint_flags(side));
    build_command(MAZESOLVE, &flags, &[maze_path])
}

/// Each algorithm, and the algorithm of the C++ baseline that returns the same route.
const BASELINE_ALGORITHMS: [(&str, &str); 5] = [
    ("astar", "bfs"),
    ("backtrack", "backtrack"),
    ("bfs", "bfs"),
    ("dfs", "dfs"),
    ("recursive", "recursive"),
];

/// Returns the speedup of each of [`BASELINE_ALGORITHMS`] over the program `baseline` on one maze.
fn measure_speedups(baseline: &Path, kind: &str, side: usize, seed: u64) -> Vec<f64> {
    let maze_path = cache_maze_file(kind, side, seed);
    let measure_speedup = |(algorithm, baseline_algorithm)| {
        let baseline_command = &mut build_command(baseline, baseline_algorithm, &[&maze_path]);
        let command = &mut build_solve_command(&format!("-a {algorithm}"), side, &maze_path);
        let is_same_route = capture_stdout(command) == capture_stdout(baseline_command);
        assert!(is_same_route, "{algorithm} differs from the baseline on {kind}");
        let [baseline_ms, mazesolve_ms] = time_processes_ms([baseline_command, command]);
        baseline_ms / mazesolve_ms
    };
    BASELINE_ALGORITHMS.map(measure_speedup).to_vec()
}

/// Prints the speedup of each algorithm over the same algorithm in C++, at two sizes. A row is the
/// mean of three seeds, and the minimum is that of any one maze.
pub fn compare_with_baseline() {
    let baseline = build_baseline();
    for side in [DEFAULT_SIDE, 2501] {
        let heading = format!("Maze, {side}²");
        let algorithms = BASELINE_ALGORITHMS.map(|(algorithm, _)| algorithm);
        let mut table = Table::new(&[&[&*heading][..], &algorithms].concat());
        let mut min_speedups = [f64::MAX; BASELINE_ALGORITHMS.len()];
        for kind in MAZE_KINDS {
            let speedups = [1, 2, 3].map(|seed| measure_speedups(&baseline, kind, side, seed));
            for (column, min_speedup) in min_speedups.iter_mut().enumerate() {
                *min_speedup = speedups.iter().map(|row| row[column]).fold(*min_speedup, f64::min);
            }
            table.print_row(kind, &compute_geometric_means(&speedups));
        }
        table.print_mean_row();
        table.print_row("**minimum**", &min_speedups);
    }

    // Up to this size, backtracking does not precompute distances.
    let side = 49;
    let mut table = Table::new(&["Maze, 49²", "`backtrack` ms"]);
    for kind in ["empty", "scatter", "braided"] {
        let mut command =
            build_solve_command("-a backtrack", side, &cache_maze_file(kind, side, 1));
        table.print_row(kind, &[time_process_ms(&mut command)]);
    }
}

/// Prints the time of the default algorithm against the faster algorithm of each peer library.
pub fn compare_with_peers() {
    let rust_peer = build_rust_peer();
    let mut table = Table::new(&[
        "Maze",
        "mazesolve ms",
        "`pathfinding` ms",
        "pyastar2d ms",
        "dijkstra3d ms",
        "Against the best",
    ]);
    for kind in MAZE_KINDS {
        let maze_path = cache_maze_file(kind, DEFAULT_SIDE, 1);
        let length =
            capture_stdout(&mut build_solve_command("-f length", DEFAULT_SIDE, &maze_path));
        let build_peer_command = |algorithm| build_command(&rust_peer, algorithm, &[&maze_path]);
        assert_same_lengths(&length, &capture_stdout(&mut build_peer_command("astar")));
        let time_rust_peer = |algorithm| time_process_ms(&mut build_peer_command(algorithm));
        let time_python_peer = |peer_name| {
            let Some(result) = run_python_peer(peer_name, &maze_path) else { return f64::NAN };
            assert_same_lengths(&length, &result.value.to_string());
            result.elapsed_ms
        };
        let pathfinding_ms = time_rust_peer("bfs").min(time_rust_peer("astar"));
        let pyastar2d_ms = time_python_peer("pyastar2d");
        let dijkstra3d_ms =
            time_python_peer("dijkstra3d").min(time_python_peer("dijkstra3d-astar"));
        let mazesolve_ms = time_process_ms(&mut build_solve_command("", DEFAULT_SIDE, &maze_path));
        let speedup = pathfinding_ms.min(pyastar2d_ms).min(dijkstra3d_ms) / mazesolve_ms;
        table
            .print_row(kind, &[mazesolve_ms, pathfinding_ms, pyastar2d_ms, dijkstra3d_ms, speedup]);
    }
    table.print_mean_row();
}

/// Prints the time with octile and king moves, and the speedup over `pathfinding`.
pub fn measure_diagonals() {
    let rust_peer = build_rust_peer();
    let mut table = Table::new(&[
        "Maze",
        "`octile` ms",
        "Against `pathfinding`",
        "`king` ms",
        "Against `pathfinding`",
    ]);
    for kind in MAZE_KINDS {
        let maze_path = cache_maze_file(kind, DEFAULT_SIDE, 1);
        let measure_rule = |diagonal| {
            let flags = format!("--diagonal {diagonal} -f length");
            let mut command = build_solve_command(&flags, DEFAULT_SIDE, &maze_path);
            let mut peer_command = build_command(&rust_peer, diagonal, &[&maze_path]);
            assert_same_lengths(&capture_stdout(&mut command), &capture_stdout(&mut peer_command));
            let mazesolve_ms = time_process_ms(&mut command);
            [mazesolve_ms, time_process_ms(&mut peer_command) / mazesolve_ms]
        };
        table.print_row(kind, ["octile", "king"].map(measure_rule).as_flattened());
    }
    table.print_mean_row();
}

/// Prints the time and peak memory of `astar` and `bfs`, from a tiny maze to a billion cells.
pub fn measure_scaling() {
    let mut table =
        Table::new(&["Maze", "`astar` ms", "MB", "Bits a cell", "`bfs` ms", "MB", "Bits a cell"]);
    let large_mazes = ["backtracker", "braided", "scatter", "serpentine"]
        .into_iter()
        .flat_map(|kind| [(kind, DEFAULT_SIDE), (kind, 12_651)]);
    let mazes = [("kruskal", 21)].into_iter().chain(large_mazes).chain([("scatter", 31_623)]);
    for (kind, side) in mazes {
        let maze_path = cache_maze_file(kind, side, 1);
        let measure_algorithm = |algorithm| {
            let mut command = build_solve_command(&format!("-a {algorithm}"), side, &maze_path);
            let peak_mb = measure_peak_mb(&command);
            let bits_per_cell =
                if side > DEFAULT_SIDE { 8e6 * peak_mb / (side * side) as f64 } else { f64::NAN };
            [time_process_ms(&mut command), peak_mb, bits_per_cell]
        };
        let values = ["astar", "bfs"].map(measure_algorithm);
        table.print_row(&format!("{kind}, {side}²"), values.as_flattened());
    }
}
