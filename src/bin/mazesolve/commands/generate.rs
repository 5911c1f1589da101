//! `mazesolve generate`: writes a random maze.

use super::convert::write_maze;
use crate::cli::exit::ExitStatus;
use crate::cli::message::{Message, MessageKind, Result, ensure_usage, is_stderr_interactive};
use crate::cli::{GenerateArgs, MazeSize};
use crate::output::Output;
use mazesolve::write::Scene;
use mazesolve::{Generator, Puzzle, Style};
use std::hash::{BuildHasher, RandomState};

/// The total number of rooms (the product of `ROWSxCOLS`) that `--min-length` may generate over all
/// attempts.
///
/// The limit is on work and not on time, so that the result depends only on the seed.
const RETRY_BUDGET_ROOMS: usize = 20_000_000;
/// The minimum charge against [`RETRY_BUDGET_ROOMS`] for one generated maze, which covers the
/// attempt's fixed overhead.
const MIN_ATTEMPT_COST_ROOMS: usize = 200;
/// The number of mazes that `--min-length` may generate regardless of [`RETRY_BUDGET_ROOMS`]. A
/// maze of `--style scatter` often has no route.
const MIN_ATTEMPT_COUNT: usize = 16;
/// The exclusive upper bound of a random seed, which keeps the seed short enough to retype.
const RANDOM_SEED_BOUND: u64 = 1_000_000_000;

/// Generates a maze and writes it. Without `--seed`, prints the seed if standard error is a
/// terminal.
///
/// # Errors
///
/// Fails if the flags are invalid, `--min-length` cannot be met, or the output cannot be written.
pub fn run(args: &GenerateArgs) -> Result<ExitStatus> {
    let has_thin_walls = args.maze_output.thin;
    if args.style == Style::Scatter {
        ensure_usage(
            args.loops.is_none() && !has_thin_walls,
            "--loops and --thin require a maze of rooms, but --style scatter has none",
            "use --style backtracker, kruskal or wilson",
        )?;
    } else {
        ensure_usage(
            args.walls.is_none(),
            format_args!("--walls requires --style scatter, found --style {}", args.style),
            "use --style scatter, or --loops to remove walls",
        )?;
    }
    let format = args.maze_output.resolve_format()?;
    let mut output = Output::open(&args.maze_output.output, &[])?;

    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % RANDOM_SEED_BOUND);
    let progress = output.start_progress(&[], false);
    progress.begin_stage("generating", None);
    let puzzle = match args.min_length {
        Some(min_length) => generate_with_min_length(args, seed, min_length)?,
        None => generate_puzzle(args, seed)?,
    };

    progress.begin_stage("writing", None);
    let maze_scene = Scene::bare(&puzzle.maze);
    let puzzle_scene = Some(Scene::unsolved(&puzzle));
    write_maze(maze_scene, puzzle_scene, format, has_thin_walls, &mut output)?;
    output.finish()?;
    if args.seed.is_none() && is_stderr_interactive() {
        Message::new(MessageKind::Summary, format_args!("--seed {seed} reproduces this maze"))
            .print();
    }
    Ok(ExitStatus::Success)
}

/// Returns the puzzle for `seed` with the size and the style of `args`.
fn generate_puzzle(args: &GenerateArgs, seed: u64) -> Result<Puzzle> {
    let MazeSize { rows, cols } = args.size;
    let result = match args.walls {
        Some(wall_percent) => Generator::scatter(rows, cols, wall_percent, seed),
        None => Generator { style: args.style, loops: args.loops.unwrap_or(0.0), seed }
            .generate(rows, cols),
    };
    result.map_err(|error| Message::new(MessageKind::Usage, format_args!("{rows}x{cols}: {error}")))
}

/// Returns the first puzzle whose shortest route has at least `min_length` moves, by rejection
/// sampling over seeds derived from `seed`.
fn generate_with_min_length(args: &GenerateArgs, seed: u64, min_length: usize) -> Result<Puzzle> {
    let attempt_cost = args.size.rows.saturating_mul(args.size.cols).max(MIN_ATTEMPT_COST_ROOMS);
    let attempt_count = (RETRY_BUDGET_ROOMS / attempt_cost).max(MIN_ATTEMPT_COUNT);
    let mut max_length = None;
    for attempt in 0..attempt_count as u64 {
        let puzzle = generate_puzzle(args, seed.wrapping_add(attempt << 32))?;
        max_length = max_length.max(puzzle.solve().map(|route| route.len()));
        if max_length >= Some(min_length) {
            return Ok(puzzle);
        }
    }
    let (best_result, help) = match max_length {
        Some(length) => (
            format!("the longest shortest path has {length} moves"),
            "decrease --min-length, or increase the size",
        ),
        None => ("none has a route".into(), "decrease --walls"),
    };
    let text = format!(
        "no maze satisfies --min-length {min_length}: of {attempt_count} generated, {best_result}"
    );
    Err(Message::new(MessageKind::MinLengthNotReached, text).with_help(help))
}
