//! The command-line interface: argument definitions, inputs and exit statuses.
//!
//! clap prints the doc comments of the derived types and their fields as help text. The `Args`
//! structs therefore have ordinary comments: a doc comment would replace the command's description.

pub mod batch;
pub mod exit;
mod formats;
pub mod help;
pub mod input;
mod input_error;
pub mod message;
mod parse;
mod shared_args;
mod subcommand_args;
#[cfg(unix)]
pub mod supervisor;

pub use formats::{
    DistanceFormat, LineFormat, MazeFormat, RenderFormat, ReportFormat, SolveFormat,
};
pub use parse::find_error_format;
pub use shared_args::OutputArgs;
pub use subcommand_args::{
    CheckArgs, ConvertArgs, DistancesArgs, GenerateArgs, InspectArgs, MazeSize,
};

use clap::{Args, Parser, Subcommand};
use formats::{build_algorithm_parser, build_enum_parser, build_format_parser};
use mazesolve::{Algorithm, Listing, Order};
use message::ErrorFormat;
use shared_args::{MoveArgs, ReadArgs};
use std::path::PathBuf;

/// Find the shortest path through a maze in a text file or an image
///
/// A maze is a grid of 0 and 1, a grid of characters such as #S.E, an array in source code or JSON,
/// line art, or an image. The format, the wall symbol and the endpoints are inferred. An ambiguous
/// file is rejected, with the flags that would resolve the ambiguity.
///
/// A cell is (ROW,COL), counted from 0 at the top left. A route lists every cell from the start to
/// the goal, and its length is its number of moves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(after_help = help::SHORT_FOOTER, after_long_help = help::format_long_footer())]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: SolveArgs,
    /// Format of the messages on stderr: human (default) or json
    ///
    /// With json, each line of stderr is one object with the keys file, level, code, message, line,
    /// column, help and hints. Stdout does not change.
    #[arg(long, global = true, help_heading = "Output", value_name = "NAME", display_order = 900)]
    #[arg(
        ignore_case = true,
        default_value = "human",
        hide_possible_values = true,
        hide_default_value = true
    )]
    pub error_format: ErrorFormat,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Find a shortest path (the default command)
    #[command(after_help = help::SHORT_FOOTER, after_long_help = help::format_long_footer())]
    Solve(SolveArgs),
    /// Validate the output of other maze solvers
    ///
    /// An answer may contain cells, moves, a marked grid, a length, or a claim that no route
    /// exists. The verdict is valid, invalid or unreadable.
    #[command(
        after_help = "Exit status: 0 if all answers are valid, 1 if one is invalid, 2 if one is unreadable.\n\nExamples:\n  \
        mazesolve check maze.txt answers/*.txt\n  ./my-solver maze.txt | mazesolve check --shortest maze.txt"
    )]
    Check(CheckArgs),
    /// Convert a maze to digits, a text grid or an image
    #[command(
        after_help = "Examples:\n  mazesolve convert level.csv\n  mazesolve convert photo.jpg -o read.png"
    )]
    Convert(ConvertArgs),
    /// Print the distance from the start to every cell
    #[command(
        after_help = "Examples:\n  mazesolve distances maze.txt\n  mazesolve distances --start edge maze.txt -o heat.svg"
    )]
    Distances(DistancesArgs),
    /// Report statistics and unreachable goals
    #[command(
        after_help = "Exit status: 0 if every goal is reachable, 1 if one is not, 2 on an error.\n\nExamples:\n  \
        mazesolve inspect --goal c levels/*.txt"
    )]
    Inspect(InspectArgs),
    /// Generate a random maze
    #[command(after_help = "Examples:\n  mazesolve generate 10x18 -f grid\n  \
        mazesolve generate 20x20 --style wilson --thin --seed 7 -o maze.png")]
    Generate(GenerateArgs),
    /// Print a completion script for a shell
    Completions {
        /// Shell that loads the script
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

// The arguments of the default command, which solves mazes.
#[derive(Args)]
pub struct SolveArgs {
    /// Input files; - or no file reads stdin
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Algorithm: astar (default), bfs, dfs, recursive or backtrack
    ///
    /// astar (or a*): A* search, which a distance heuristic directs toward the goal. It finds a
    /// shortest path, and is the fastest.
    ///
    /// bfs: breadth-first search with a queue. It finds a shortest path.
    ///
    /// dfs: depth-first search with a stack, which marks a cell when it is pushed. Its route may
    /// not be the shortest.
    ///
    /// recursive: recursive depth-first search, which marks a cell when it is entered. Its route
    /// may not be the shortest.
    ///
    /// backtrack: backtracking with branch-and-bound pruning. It finds a shortest path.
    ///
    /// --algorithm is an alias of this flag.
    #[arg(short, long, help_heading = "Search", value_name = "NAME", hide_possible_values = true)]
    #[arg(alias = "algorithm", ignore_case = true, value_parser = build_algorithm_parser())]
    pub algo: Option<Algorithm>,
    #[command(flatten)]
    pub moves: MoveArgs,
    /// Try the moves in this order, such as DLRU
    ///
    /// The order breaks ties between routes. The default is UDLR, or DURL for backtrack. For dfs it
    /// is the order of the pushes.
    #[arg(long, help_heading = "Search", value_name = "UDLR")]
    pub order: Option<Order>,
    /// Select a shortest path with the fewest turns
    #[arg(long, help_heading = "Search")]
    #[arg(conflicts_with_all = ["routes", "improvements", "visited", "animate"])]
    pub straight: bool,
    /// List routes, one per line: shortest or all
    ///
    /// shortest: every shortest path.
    ///
    /// all: every simple path, which repeats no cell. Their number can be exponential; -f count
    /// counts them without listing them.
    #[arg(long, help_heading = "Search", value_name = "WHICH", hide_possible_values = true)]
    #[arg(ignore_case = true, value_parser = build_enum_parser::<Listing>(&["shortest", "all"]), conflicts_with = "improvements")]
    pub routes: Option<Listing>,
    /// List each shorter route that --algo backtrack finds
    #[arg(long, help_heading = "Search")]
    pub improvements: bool,
    /// Solve the maze for each pair of endpoints in FILE
    ///
    /// Each line of FILE is START_ROW START_COL GOAL_ROW GOAL_COL. A Moving AI .scen file is
    /// accepted too, and implies --diagonal octile.
    #[arg(long, help_heading = "Search", value_name = "FILE")]
    #[arg(conflicts_with_all = ["start", "goal", "routes", "improvements", "animate", "visited"])]
    pub queries: Option<PathBuf>,

    #[command(flatten)]
    pub read: ReadArgs,

    /// route, moves, length, json, count, trace, grid, svg, png or gif
    ///
    /// route (or path): every cell, as in (0,0)(0,1)(1,1). This is the default.
    ///
    /// moves: the direction of every move, as in RD.
    ///
    /// length: the number of moves, or the octile length.
    ///
    /// json: one object per line, with the size, the endpoints, the length and the route.
    ///
    /// count: the number of shortest paths, or of simple paths with --routes all.
    ///
    /// trace: one line per step of the search.
    ///
    /// grid: the maze and its route as text.
    ///
    /// svg, png: the maze and its route as an image.
    ///
    /// gif: an animation of the search.
    #[arg(short, long, help_heading = "Output", value_name = "NAME", hide_possible_values = true)]
    #[arg(ignore_case = true, value_parser = build_format_parser::<SolveFormat>())]
    pub format: Option<SolveFormat>,
    #[command(flatten)]
    pub output: OutputArgs,
    /// Shade the visited cells in a grid, svg or png
    #[arg(long, help_heading = "Output", conflicts_with_all = ["routes", "improvements"])]
    pub visited: bool,
    /// Draw thin walls in a grid, svg or png
    #[arg(long, help_heading = "Output")]
    pub thin: bool,
    /// Animate the search in the terminal
    ///
    /// Space pauses, the right arrow advances one step, + and - set the speed, and q quits.
    #[arg(long, help_heading = "Output", conflicts_with_all = ["routes", "improvements", "quiet"])]
    pub animate: bool,
    /// Prefix each line with the file name, even for one file
    #[arg(short = 'H', long, help_heading = "Output")]
    pub with_filename: bool,
    /// Print the visited cell count and timings to stderr
    #[arg(long, help_heading = "Output")]
    pub stats: bool,
    /// Print only errors and --stats
    #[arg(short, long, help_heading = "Output")]
    pub quiet: bool,
}
