//! The arguments of the subcommands other than `solve`. The doc comments of the fields are help text.

use super::formats::{DistanceFormat, build_enum_parser, build_format_parser};
use super::shared_args::{MazeOutputArgs, MoveArgs, OutputArgs, ReadArgs, ReportArgs, SymbolArgs};
use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use mazesolve::{End, Style};
use std::path::PathBuf;

// The arguments of `mazesolve check`.
#[derive(Args)]
pub struct CheckArgs {
    /// Maze file; - reads stdin
    pub maze: PathBuf,
    /// Files with the output of each solver; - or no file reads stdin
    #[arg(value_name = "ANSWER")]
    pub answers: Vec<PathBuf>,
    /// Require a shortest path
    #[arg(long)]
    pub shortest: bool,
    /// Parse only the text after the last occurrence of TEXT
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    pub after: Option<String>,
    /// Name the algorithm behind a route, or its first suboptimal move
    #[arg(long)]
    pub explain: bool,
    /// Accept a reversed route, the other index base, or x,y order
    #[arg(long)]
    pub lenient: bool,
    /// Prefix each verdict with the file name, even for one answer
    #[arg(short = 'H', long)]
    pub with_filename: bool,
    #[command(flatten)]
    pub report: ReportArgs,
    #[command(flatten)]
    pub moves: MoveArgs,
    #[command(flatten)]
    pub read: ReadArgs,
}

// The arguments of `mazesolve inspect`.
#[derive(Args)]
pub struct InspectArgs {
    /// Input files; - or no file reads stdin
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub report: ReportArgs,
    #[command(flatten)]
    pub read: ReadArgs,
}

// The arguments of `mazesolve distances`.
#[derive(Args)]
pub struct DistancesArgs {
    /// Input file; - or no file reads stdin
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub moves: MoveArgs,
    /// Start: ROW,COL, a symbol, corner or edge (repeatable)
    ///
    /// Each distance is measured from the nearest start. The keyword corner selects the top left
    /// cell, and edge selects every floor cell of the border.
    #[arg(short, long, help_heading = "Input", value_name = "CELL", allow_hyphen_values = true)]
    pub start: Vec<End>,
    #[command(flatten)]
    pub symbols: SymbolArgs,
    /// text (default), json, or a heat map as grid, svg or png
    ///
    /// text: one line per row, with -1 for a wall or an unreachable cell.
    ///
    /// json: one object with rows, cols and distances, with null instead of -1.
    #[arg(short, long, help_heading = "Output", value_name = "NAME", hide_possible_values = true)]
    #[arg(ignore_case = true, value_parser = build_format_parser::<DistanceFormat>())]
    pub format: Option<DistanceFormat>,
    #[command(flatten)]
    pub output: OutputArgs,
}

// The arguments of `mazesolve generate`.
#[derive(Args)]
pub struct GenerateArgs {
    /// Size in rooms, or in cells for scatter; at least 3x3
    #[arg(value_name = "ROWSxCOLS", value_parser = parse_size)]
    pub size: MazeSize,
    /// Generation algorithm
    ///
    /// backtracker: randomized depth-first search, which gives long corridors.
    ///
    /// kruskal: randomized Kruskal's algorithm, which gives many short dead ends.
    ///
    /// wilson: Wilson's algorithm, which gives a uniform spanning tree.
    ///
    /// scatter: random obstacles without rooms or a frame. The maze may have no route.
    #[arg(long, default_value = "backtracker", ignore_case = true, value_parser = build_enum_parser::<Style>(Style::NAMES))]
    pub style: Style,
    /// Remove this percentage of the inner walls, which adds cycles
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    pub loops: Option<f64>,
    /// Percentage of wall cells for --style scatter (default: 30)
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    pub walls: Option<f64>,
    /// Retry until the shortest path has at least N moves
    #[arg(long, value_name = "N")]
    pub min_length: Option<usize>,
    /// Random seed; equal seeds give equal mazes
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub maze_output: MazeOutputArgs,
}

// The arguments of `mazesolve convert`.
#[derive(Args)]
pub struct ConvertArgs {
    /// Input file; - or no file reads stdin
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub read: ReadArgs,
    #[command(flatten)]
    pub maze_output: MazeOutputArgs,
}

/// The `ROWSxCOLS` argument of `generate`, in rooms, or in cells for `--style scatter`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MazeSize {
    pub rows: usize,
    pub cols: usize,
}

/// Parses `text` as `ROWSxCOLS`.
fn parse_size(text: &str) -> Result<MazeSize, &'static str> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or_default();
    match (rows.parse(), cols.parse()) {
        (Ok(rows), Ok(cols)) => Ok(MazeSize { rows, cols }),
        _ => Err("expected ROWSxCOLS, such as 10x18"),
    }
}

/// Parses `text` as a number from 0 to 100, with an optional `%` suffix.
fn parse_percent(text: &str) -> Result<f64, &'static str> {
    match text.trim_end_matches('%').parse() {
        Ok(percent) if (0.0..=100.0).contains(&percent) => Ok(percent),
        _ => Err("expected a number from 0 to 100"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn size_requires_two_numbers_and_a_separator() {
        for text in ["10x18", "10X18", "10×18"] {
            assert_eq!(parse_size(text), Ok(MazeSize { rows: 10, cols: 18 }), "{text}");
        }
        for text in ["10", "10x", "x18", "10x18x2", "-1x3"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn percent_outside_0_to_100_is_rejected() {
        assert_eq!(parse_percent("12.5%"), Ok(12.5));
        assert_eq!(parse_percent("100"), Ok(100.0));
        for text in ["-1", "100.1", "NaN", "%"] {
            assert!(parse_percent(text).is_err(), "{text}");
        }
    }
}
