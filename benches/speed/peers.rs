//! Building and running the peers: the programs in `benches/peers/` that mazesolve is compared with.

use crate::measure::{build_command, capture_stdout, get_cache_path};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The result of one run of a peer.
pub struct PeerResult {
    /// The number that the peer computed, such as a route length.
    pub value: f64,
    pub elapsed_ms: f64,
}

/// Returns the path of the file `name` in `benches/peers/`.
fn get_source_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers").join(name)
}

/// Runs `command`, and panics unless it succeeds.
fn run_compiler(command: &mut Command) {
    assert!(command.status().is_ok_and(|status| status.success()), "cannot run {command:?}");
}

/// Compiles the C++ BFS baseline, and returns the path of its executable.
pub fn build_baseline() -> PathBuf {
    let executable = get_cache_path("baseline");
    let files: [&Path; 2] = [&executable, &get_source_path("baseline.cpp")];
    run_compiler(&mut build_command("c++", "-O3 -march=native -std=c++17 -o", &files));
    executable
}

/// Compiles the adapter for `pathfinding` and `knossos`, and returns the path of its executable.
pub fn build_rust_peer() -> PathBuf {
    let mut cargo = build_command(
        env!("CARGO"),
        "build --quiet --release --examples --manifest-path",
        &[&get_source_path("Cargo.toml")],
    );
    run_compiler(cargo.env("CARGO_TARGET_DIR", get_cache_path("peers")));
    get_cache_path("peers/release/examples/peer")
}

/// Runs the entry `peer_name` of `peer.py` on `maze_path`. Returns `None` if the environment
/// variable `PYTHON` is unset, or if the output cannot be parsed.
pub fn run_python_peer(peer_name: &str, maze_path: &Path) -> Option<PeerResult> {
    let mut python = Command::new(std::env::var_os("PYTHON")?);
    let stdout =
        capture_stdout(python.arg(get_source_path("peer.py")).arg(peer_name).arg(maze_path));
    let (value, seconds) = stdout.trim().split_once(' ')?;
    Some(PeerResult { value: value.parse().ok()?, elapsed_ms: seconds.parse::<f64>().ok()? * 1e3 })
}

/// Asserts that two outputs list the same lengths, one per line, to a relative tolerance of 1e-5.
/// A line that is `none`, empty or -1 means no route.
pub fn assert_same_lengths(mazesolve_output: &str, peer_output: &str) {
    let parse_lengths = |text: &str| -> Vec<f64> {
        text.trim().split('\n').map(|line| line.parse().unwrap_or(-1.0)).collect()
    };
    let (lengths, peer_lengths) = (parse_lengths(mazesolve_output), parse_lengths(peer_output));
    assert_eq!(lengths.len(), peer_lengths.len());
    for (length, peer_length) in lengths.iter().zip(&peer_lengths) {
        assert!(
            (length - peer_length).abs() <= 1e-5 * length.abs(),
            "mazesolve found length {length}, but the peer found {peer_length}"
        );
    }
}
