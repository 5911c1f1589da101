//! Distances, regions, route lists and route counts, each against its peers.
//!
//! Every peer prints one number, which is checked against the output of mazesolve.

use crate::mazes::{DEFAULT_SIDE, cache_maze_file, format_endpoint_flags};
use crate::measure::{MAZESOLVE, Table, build_command, capture_stdout, time_process_ms};
use crate::peers::{PeerResult, build_rust_peer, run_python_peer};
use std::path::Path;

/// One mazesolve command, with the peers that compute the same result and the mazes to run it on.
struct Analysis {
    flags: &'static str,
    /// Reduces the output of mazesolve to the number that the peers print.
    summarize_output: fn(&str) -> f64,
    /// `pathfinding-MODE` for a mode of `peer.rs`, or else an entry of `peer.py`.
    peer_names: &'static [&'static str],
    /// The kind and the side of each maze.
    mazes: &'static [(&'static str, usize)],
}

/// The mazes for analyses that take linear time.
const LINEAR_TIME_MAZES: &[(&str, usize)] =
    &[("scatter", 101), ("braided", DEFAULT_SIDE), ("scatter", DEFAULT_SIDE)];

const ANALYSES: [Analysis; 5] = [
    Analysis {
        flags: "distances",
        summarize_output: |text| text.split_whitespace().map(parse_number).fold(0.0, f64::max),
        peer_names: &["pathfinding-farthest", "dijkstra3d-farthest", "scipy-farthest"],
        mazes: LINEAR_TIME_MAZES,
    },
    Analysis {
        flags: "inspect",
        summarize_output: parse_region_count,
        peer_names: &["scipy-regions"],
        mazes: LINEAR_TIME_MAZES,
    },
    Analysis {
        flags: "--routes shortest",
        summarize_output: |text| text.lines().count() as f64,
        peer_names: &["pathfinding-list"],
        mazes: &[("empty", 9), ("empty", 14)],
    },
    Analysis {
        flags: "-f count",
        summarize_output: parse_number,
        peer_names: &["pathfinding-count"],
        mazes: &[("empty", 21), ("empty", 401), ("braided", 2001)],
    },
    Analysis {
        flags: "--routes all -f count",
        summarize_output: parse_number,
        peer_names: &["graphillion"],
        mazes: &[("empty", 9), ("empty", 11)],
    },
];

fn parse_number(text: &str) -> f64 {
    text.trim().parse().unwrap()
}

/// Returns the number that follows `regions` in the output of `inspect`.
fn parse_region_count(inspect_output: &str) -> f64 {
    let (_, after_label) = inspect_output.split_once("regions").unwrap();
    parse_number(after_label.lines().next().unwrap())
}

/// Prints the time of each of [`ANALYSES`] against its fastest peer, then the cost of `inspect`
/// and of `--order` relative to a plain search.
pub fn measure_analyses() {
    let rust_peer = build_rust_peer();
    let run_peer = |peer_name: &str, maze_path: &Path| {
        let Some(mode) = peer_name.strip_prefix("pathfinding-") else {
            return run_python_peer(peer_name, maze_path);
        };
        let mut command = build_command(&rust_peer, mode, &[maze_path]);
        let value = parse_number(&capture_stdout(&mut command));
        Some(PeerResult { value, elapsed_ms: time_process_ms(&mut command) })
    };
    let build_mazesolve_command = |flags: &str, side: usize, maze_path: &Path| {
        build_command(MAZESOLVE, &format!("{flags} {}", format_endpoint_flags(side)), &[maze_path])
    };
    let mut table = Table::new(&["Question", "mazesolve ms", "Best peer, ms", "Ratio"]);
    for Analysis { flags, summarize_output, peer_names, mazes } in ANALYSES {
        for &(kind, side) in mazes {
            let maze_path = cache_maze_file(kind, side, 1);
            let mut command = build_mazesolve_command(flags, side, &maze_path);
            let expected = summarize_output(&capture_stdout(&mut command));
            let peer_times_ms = peer_names.iter().filter_map(|peer_name| {
                let PeerResult { value, elapsed_ms } = run_peer(peer_name, &maze_path)?;
                assert!(
                    (value - expected).abs() <= 1e-9 * expected,
                    "{peer_name}: expected {expected}, found {value}"
                );
                Some(elapsed_ms)
            });
            let peer_ms = peer_times_ms.fold(f64::NAN, f64::min);
            let mazesolve_ms = time_process_ms(&mut command);
            let label = format!("`{flags}`, {kind} {side}²");
            table.print_row(&label, &[mazesolve_ms, peer_ms, peer_ms / mazesolve_ms]);
        }
    }

    let mut table = Table::new(&["Maze", "`inspect` against `bfs`", "`--order DLRU` against none"]);
    for kind in ["kruskal", "braided", "scatter", "rooms"] {
        let maze_path = cache_maze_file(kind, DEFAULT_SIDE, 1);
        let time_flags =
            |flags| time_process_ms(&mut build_mazesolve_command(flags, DEFAULT_SIDE, &maze_path));
        let [inspect_ms, bfs_ms, ordered_ms, default_ms] =
            ["inspect", "-a bfs", "--order DLRU", ""].map(time_flags);
        table.print_row(kind, &[inspect_ms / bfs_ms, ordered_ms / default_ms]);
    }
}
