//! Measurement of time and memory, cached input files, and Markdown tables.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// The path of the `mazesolve` executable.
pub const MAZESOLVE: &str = env!("CARGO_BIN_EXE_mazesolve");

/// The maximum number of runs in one measurement.
const MAX_RUN_COUNT: usize = 9;
/// The time after which a measurement starts no further run.
const TIME_BUDGET: Duration = Duration::from_secs(1);

/// Returns the path of `name` in Cargo's temporary directory for benchmarks.
pub fn get_cache_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// Returns the path of the cached file `name`. If it does not exist, it is first created with the
/// result of `build_contents`.
pub fn cache_file(name: &str, build_contents: impl FnOnce() -> Vec<u8>) -> PathBuf {
    let path = get_cache_path(name);
    if !path.exists() {
        // Renaming ensures that an interrupted run leaves no truncated file in the cache.
        let temporary_path = get_cache_path("unfinished");
        std::fs::write(&temporary_path, build_contents()).unwrap();
        std::fs::rename(&temporary_path, &path).unwrap();
    }
    path
}

/// Returns the command that runs `program` with the whitespace-separated `flags`, then `files`.
pub fn build_command(program: impl AsRef<Path>, flags: &str, files: &[&Path]) -> Command {
    let mut command = Command::new(program.as_ref());
    command.args(flags.split_whitespace()).args(files);
    command
}

/// Runs `command` and returns its stdout.
///
/// # Panics
///
/// Panics unless the exit status is 0, or 1 for a negative result such as no route.
pub fn capture_stdout(command: &mut Command) -> String {
    let output = command.stdout(Stdio::piped()).stderr(Stdio::piped()).output().unwrap();
    assert!(
        matches!(output.status.code(), Some(0 | 1)),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// Returns the minimum time of each of `calls` in milliseconds, over up to [`MAX_RUN_COUNT`] runs.
/// The calls alternate, so that a change in the machine's speed affects them all.
fn time_calls_ms<T, const N: usize>(mut calls: [impl FnMut() -> T; N]) -> [f64; N] {
    let measurement_start = Instant::now();
    let mut min_times_ms = [f64::MAX; N];
    for _ in 0..MAX_RUN_COUNT {
        for (call, min_ms) in calls.iter_mut().zip(&mut min_times_ms) {
            let run_start = Instant::now();
            std::hint::black_box(call());
            *min_ms = min_ms.min(run_start.elapsed().as_secs_f64() * 1e3);
        }
        if measurement_start.elapsed() >= TIME_BUDGET {
            break;
        }
    }
    min_times_ms
}

/// Returns the minimum time of `call` in milliseconds.
pub fn time_call_ms<T>(call: impl FnMut() -> T) -> f64 {
    time_calls_ms([call])[0]
}

/// Returns the minimum wall-clock time of each of `commands` in milliseconds. They run alternately,
/// and their output is discarded.
pub fn time_processes_ms<const N: usize>(commands: [&mut Command; N]) -> [f64; N] {
    time_calls_ms(commands.map(|command| {
        command.stdout(Stdio::null()).stderr(Stdio::null());
        move || assert!(matches!(command.status().unwrap().code(), Some(0 | 1)), "{command:?}")
    }))
}

/// Returns the minimum wall-clock time of `command` in milliseconds. Its output is discarded.
pub fn time_process_ms(command: &mut Command) -> f64 {
    time_processes_ms([command])[0]
}

/// Returns the peak resident memory of `command` in megabytes, or NaN if GNU time is unavailable.
pub fn measure_peak_mb(command: &Command) -> f64 {
    measure_peak_kib(command).map_or(f64::NAN, |kibibytes| kibibytes * 1024.0 / 1e6)
}

/// Runs `command` under GNU time, and returns its peak resident memory in kibibytes.
fn measure_peak_kib(command: &Command) -> Option<f64> {
    let output = Command::new("/usr/bin/time")
        .args(["-f", "%M"])
        .arg(command.get_program())
        .args(command.get_args())
        .stdout(Stdio::null())
        .output()
        .ok()?;
    String::from_utf8(output.stderr).ok()?.lines().last()?.parse().ok()
}

/// A Markdown table that prints each row as soon as it is measured.
pub struct Table {
    /// The values printed so far, kept for the geometric mean.
    rows: Vec<Vec<f64>>,
}

impl Table {
    /// Prints the header of a table with the columns `headings`. The first column holds labels.
    pub fn new(headings: &[&str]) -> Self {
        println!("\n| {} |\n|---|{}", headings.join(" | "), "--:|".repeat(headings.len() - 1));
        Self { rows: Vec::new() }
    }

    /// Prints `label` followed by `values`. NaN, which marks a missing value, prints as `-`.
    pub fn print_row(&mut self, label: &str, values: &[f64]) {
        let format_value = |&value: &f64| match value {
            100.0.. => format!("{value:.0}"),
            10.0.. => format!("{value:.1}"),
            0.1.. => format!("{value:.2}"),
            0.0.. => format!("{value:.4}"),
            _ => "-".into(),
        };
        let cells: Vec<_> = values.iter().map(format_value).collect();
        println!("| {label} | {} |", cells.join(" | "));
        self.rows.push(values.to_vec());
    }

    /// Prints a row with the geometric mean of each column.
    pub fn print_mean_row(&mut self) {
        let means = compute_geometric_means(&self.rows);
        self.print_row("**geometric mean**", &means);
    }
}

/// Returns the geometric mean of each column of `rows`.
pub fn compute_geometric_means(rows: &[Vec<f64>]) -> Vec<f64> {
    let compute_mean = |column: usize| {
        let log_sum: f64 = rows.iter().map(|row| row[column].ln()).sum();
        (log_sum / rows.len() as f64).exp()
    };
    (0..rows[0].len()).map(compute_mean).collect()
}
