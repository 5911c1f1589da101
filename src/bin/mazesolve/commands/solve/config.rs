//! Validates the flags of the default command, and resolves them to a [`SolveConfig`].

use crate::cli::input::{self, Input};
use crate::cli::message::{Message, Result, ensure_usage};
use crate::cli::{LineFormat, RenderFormat, SolveArgs, SolveFormat};
use crate::output::{Output, is_stdout_colored};
use mazesolve::{Algorithm, Diagonal, DirectionSet, Listing, Order, ReadOptions, Solver};
use std::io::{self, IsTerminal};

/// The validated settings of the default command.
pub struct SolveConfig<'a> {
    /// The maze files. There is at least one.
    pub maze_inputs: Vec<Input<'a>>,
    /// Whether the output can show only one maze.
    pub requires_single_maze: bool,
    pub mode: Mode<'a>,
    pub read_options: ReadOptions,
    pub solver_flags: SolverFlags,
    /// Whether `--animate` is set.
    pub is_animated: bool,
    /// Whether the animation uses color.
    pub is_animation_colored: bool,
    /// Whether `--stats` is set.
    pub prints_stats: bool,
    pub is_quiet: bool,
    /// Whether stdout is a terminal, and neither `-f` nor `-o` is set.
    pub is_default_terminal_output: bool,
    /// Whether each line of output begins with the name of its maze, even if the file has only one
    /// maze.
    prints_file_names: bool,
}

impl SolveConfig<'_> {
    /// Returns the text before each line of output for `maze_input`.
    pub fn format_line_prefix(&self, maze_input: Input) -> String {
        if self.prints_file_names || maze_input.maze_index.is_some() {
            maze_input.display_name() + ": "
        } else {
            String::new()
        }
    }
}

/// The source of the start and the goal of each search.
#[derive(Clone, Copy)]
pub enum Mode<'a> {
    /// Solve each maze between its own endpoints.
    Mazes(OutputKind),
    /// Solve one maze for each start and goal pair in the file of `--queries`.
    Queries { query_input: Input<'a>, format: LineFormat },
}

/// The result that is written for each maze.
#[derive(Clone, Copy)]
pub enum OutputKind {
    /// One route.
    Route(LineFormat),
    /// Every route that the [`Listing`] selects, one per line.
    RouteList(Listing, LineFormat),
    /// The number of routes that the [`Listing`] selects.
    Count(Listing),
    /// The maze with its route, as a grid or an image.
    Rendered { format: RenderFormat, shows_visited_cells: bool, has_thin_walls: bool },
    /// The steps of the search for the routes of the [`Listing`], or for one route if that is
    /// `None`, as text.
    Trace(Option<Listing>),
    /// The steps of the search for the routes of the [`Listing`], or for one route if that is
    /// `None`, as an animation.
    Gif(Option<Listing>),
}

/// The flags that select a [`Solver`].
///
/// The solver is built only after the query file is read, since a `.scen` file implies octile
/// moves.
#[derive(Clone, Copy)]
pub struct SolverFlags {
    algorithm: Algorithm,
    diagonal: Option<Diagonal>,
    directions: Option<DirectionSet>,
    order: Option<Order>,
    /// Whether `--straight` is set.
    minimizes_turns: bool,
}

impl SolverFlags {
    /// Returns the solver for these flags. `default_diagonal` applies if `--diagonal` and
    /// `--directions` are absent.
    ///
    /// # Errors
    ///
    /// Fails if octile moves are combined with `--order` or with an algorithm that lacks them.
    pub fn build_solver(self, default_diagonal: Diagonal) -> Result<Solver> {
        let default_diagonal =
            if self.directions.is_some() { Diagonal::None } else { default_diagonal };
        let diagonal = self.diagonal.unwrap_or(default_diagonal);
        ensure_usage(
            self.order.is_none() || diagonal != Diagonal::Octile,
            "--order cannot be used with --diagonal octile",
            "use --diagonal none or king",
        )?;
        let mut solver = Solver::new(self.algorithm, diagonal).map_err(|error| {
            Message::from_usage_error(error, "use --algo astar, or --diagonal none or king")
        })?;
        solver = solver
            .with_directions(self.directions.unwrap_or_default())
            .map_err(|error| Message::from_usage_error(error, "use --diagonal none"))?;
        if self.minimizes_turns {
            solver = solver.straight();
        }
        if let Some(order) = self.order {
            solver = solver.with_order(order);
        }
        Ok(solver)
    }
}

/// Validates `args`, and returns the configuration and the opened output.
///
/// # Errors
///
/// Fails if flags conflict or the output cannot be opened.
pub fn resolve_args(args: &SolveArgs) -> Result<(SolveConfig<'_>, Output)> {
    let maze_inputs = input::resolve_inputs(&args.files, input::NO_MAZE_HELP)?;
    let query_input = args.queries.as_deref().map(Input::new);
    let all_inputs: Vec<_> = maze_inputs.iter().copied().chain(query_input).collect();
    input::ensure_single_stdin(&all_inputs)?;

    let output_kind = resolve_output_kind(args)?;
    let is_image_file = matches!(
        output_kind,
        OutputKind::Gif(_)
            | OutputKind::Rendered { format: RenderFormat::Svg | RenderFormat::Png, .. }
    );
    let requires_single_maze = is_image_file || args.animate || query_input.is_some();
    ensure_usage(
        maze_inputs.len() == 1 || !requires_single_maze,
        format_args!(
            "--animate, --queries, svg, png and gif require one maze, found {} files",
            maze_inputs.len()
        ),
        "run the command once for each file",
    )?;
    ensure_usage(
        !args.animate || io::stdout().is_terminal(),
        "--animate requires stdout to be a terminal",
        "use -o search.gif to save the search, or -f trace to print it",
    )?;

    let discards_output = args.quiet && args.output.path().is_none();
    let mode = match (query_input, output_kind) {
        (None, _) if discards_output => Mode::Mazes(select_quiet_kind(output_kind, args.stats)),
        (None, _) => Mode::Mazes(output_kind),
        (Some(query_input), OutputKind::Route(format)) => {
            let format = if discards_output { LineFormat::Length } else { format };
            Mode::Queries { query_input, format }
        }
        (Some(_), _) => {
            return Err(Message::from_usage_error(
                "--queries requires a format with one line per query",
                "use -f route, moves, length or json",
            ));
        }
    };
    let algorithm =
        if args.routes.is_some() { Algorithm::Backtrack } else { args.algo.unwrap_or_default() };
    let config = SolveConfig {
        prints_file_names: args.with_filename || maze_inputs.len() > 1,
        maze_inputs,
        requires_single_maze,
        mode,
        read_options: args.read.to_read_options(args.moves.diagonal)?,
        solver_flags: SolverFlags {
            algorithm,
            diagonal: args.moves.diagonal,
            directions: args.moves.resolve_directions()?,
            order: args.order,
            minimizes_turns: args.straight,
        },
        is_animated: args.animate,
        is_animation_colored: args.animate && is_stdout_colored(args.output.color),
        prints_stats: args.stats,
        is_quiet: args.quiet,
        is_default_terminal_output: args.format.is_none()
            && args.output.path().is_none()
            && io::stdout().is_terminal(),
    };
    let output =
        if discards_output { Output::null() } else { Output::open(&args.output, &all_inputs)? };
    Ok((config, output))
}

/// Returns the cheapest substitute for `requested_kind` when `--quiet` discards the output.
///
/// The exit status needs only one route, but `--stats` reports on the whole search that lists or
/// counts the routes.
fn select_quiet_kind(requested_kind: OutputKind, prints_stats: bool) -> OutputKind {
    match requested_kind {
        OutputKind::RouteList(listing, _)
        | OutputKind::Trace(Some(listing))
        | OutputKind::Gif(Some(listing))
            if prints_stats =>
        {
            OutputKind::RouteList(listing, LineFormat::Length)
        }
        OutputKind::Count(_) if prints_stats => requested_kind,
        _ => OutputKind::Route(LineFormat::Length),
    }
}

/// Returns the output kind that `args` requests, or an error if another flag conflicts with it.
fn resolve_output_kind(args: &SolveArgs) -> Result<OutputKind> {
    let algorithm = args.algo.unwrap_or_default();
    ensure_usage(
        !args.improvements || args.algo == Some(Algorithm::Backtrack),
        format_args!("--improvements requires --algo backtrack, found {algorithm}"),
        "use --algo backtrack",
    )?;
    ensure_usage(
        args.routes.is_none() || matches!(args.algo, None | Some(Algorithm::Backtrack)),
        format_args!("--routes requires --algo backtrack, found {algorithm}"),
        "remove --algo",
    )?;
    let listing = args.routes.or(args.improvements.then_some(Listing::Improving));
    let output_kind = match (args.output.resolve_format(args.format)?, listing) {
        (SolveFormat::Line(format), None) => OutputKind::Route(format),
        (SolveFormat::Line(format), Some(listing)) => OutputKind::RouteList(listing, format),
        (SolveFormat::Count, Some(Listing::Improving)) => {
            return Err(Message::from_usage_error(
                "-f count cannot be used with --improvements",
                "use --routes shortest or --routes all",
            ));
        }
        (SolveFormat::Count, listing) => OutputKind::Count(listing.unwrap_or(Listing::Shortest)),
        (SolveFormat::Rendered(format), None) => OutputKind::Rendered {
            format,
            shows_visited_cells: args.visited,
            has_thin_walls: args.thin,
        },
        (SolveFormat::Rendered(_), Some(_)) => {
            return Err(Message::from_usage_error(
                "--routes and --improvements cannot be used with the format grid, svg or png",
                "use -f route, moves, length or json",
            ));
        }
        (SolveFormat::Trace, listing) => OutputKind::Trace(listing),
        (SolveFormat::Gif, listing) => OutputKind::Gif(listing),
    };

    let enumerates_routes = listing.is_some() || matches!(output_kind, OutputKind::Count(_));
    let is_rendered = matches!(output_kind, OutputKind::Rendered { .. });
    ensure_usage(
        !enumerates_routes || args.moves.diagonal != Some(Diagonal::Octile),
        "routes cannot be listed or counted with --diagonal octile",
        "use --diagonal none or king",
    )?;
    ensure_usage(
        !args.visited || is_rendered,
        "--visited requires the format grid, svg or png",
        "use -f grid, -o maze.svg or -o maze.png",
    )?;
    ensure_usage(
        !args.thin || is_rendered,
        "--thin requires the format grid, svg or png",
        "use -f grid, -o maze.svg or -o maze.png",
    )?;
    if args.straight {
        ensure_usage(
            !matches!(args.algo, Some(Algorithm::Dfs | Algorithm::Recursive)),
            format_args!("--straight requires a shortest-path algorithm, found --algo {algorithm}"),
            "remove --algo",
        )?;
        ensure_usage(
            is_rendered || matches!(output_kind, OutputKind::Route(_)),
            "--straight cannot be used with the format count, trace or gif",
            "remove --straight, or select another format",
        )?;
    }
    Ok(output_kind)
}
