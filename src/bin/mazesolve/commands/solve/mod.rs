//! The default command: solves each maze, or answers the queries of `--queries`.

mod config;
mod queries;
mod route_lines;
mod stats;

use crate::cli::batch::{self, MazeJob};
use crate::cli::exit::{self, ExitStatus};
use crate::cli::input::Input;
use crate::cli::message::{Message, MessageKind, Result, is_stderr_interactive};
use crate::cli::{LineFormat, SolveArgs};
use crate::output::{LinePrefixWriter, Output, Progress, animation, apply_thin_walls};
use config::{Mode, OutputKind, SolveConfig};
use mazesolve::write::{self, Scene, Show};
use mazesolve::{Count, Diagonal, Puzzle, Route, Solver, Unit};
use route_lines::RouteLineWriter;
use stats::{PhaseTimes, measure_time};
use std::io::Write;
use std::time::{Duration, Instant};

/// Writes a result for each maze or query, and returns the maximum of their exit statuses.
///
/// # Errors
///
/// Fails if the flags are invalid or the output cannot be written. Without `--queries`, an
/// unreadable maze is reported and yields [`ExitStatus::Error`], but does not stop the command.
pub fn run(args: &SolveArgs) -> Result<ExitStatus> {
    let (config, mut output) = config::resolve_args(args)?;
    match config.mode {
        Mode::Queries { query_input, format } => queries::run(&config, query_input, format, output),
        Mode::Mazes(output_kind) => {
            let solver = config.solver_flags.build_solver(Diagonal::None)?;
            let hides_progress = config.is_quiet || config.is_animated;
            let progress = output.start_progress(&config.maze_inputs, hides_progress);
            let is_stderr_interactive = is_stderr_interactive();
            SolveCommand { config, output_kind, solver, progress, is_stderr_interactive }
                .solve_all_mazes(output)
        }
    }
}

/// The state that all mazes share in [`Mode::Mazes`].
struct SolveCommand<'a> {
    config: SolveConfig<'a>,
    output_kind: OutputKind,
    solver: Solver,
    progress: Progress,
    /// Whether stderr is a terminal with human-readable messages. If so, every maze gets a summary
    /// line. Otherwise only a maze without a route does.
    is_stderr_interactive: bool,
}

/// A maze that has been read and searched, but whose result has not been written.
struct Solution {
    puzzle: Puzzle,
    route: Option<Route>,
    /// The number of routes. It is present only for [`OutputKind::Count`].
    route_count: Option<Count>,
    times: PhaseTimes,
}

impl SolveCommand<'_> {
    /// Solves the mazes in parallel, and writes their results in input order.
    ///
    /// It continues after `output` is closed, so that the exit status covers every maze.
    fn solve_all_mazes(&self, mut output: Output) -> Result<ExitStatus> {
        let mut status = ExitStatus::Success;
        let mut has_result = false;
        let SolveConfig { maze_inputs, read_options, requires_single_maze, .. } = &self.config;
        let solve_maze = |job, progress: &Progress| self.solve_maze(job, progress);
        let results = batch::process_mazes(
            maze_inputs,
            read_options,
            *requires_single_maze,
            &self.progress,
            &solve_maze,
        );
        for (input, result) in results {
            let result = result.and_then(|solution| {
                self.ensure_output_accepts_kind(&output)?;
                Ok(solution)
            });
            let maze_status = match result {
                Ok(solution) => {
                    has_result = true;
                    self.report_solution(input, solution, &mut output)?
                }
                Err(error) => self.progress.suspend(|| exit::report_error(&error)),
            };
            status = status.max(maze_status);
        }
        // If every maze failed, the file of `-o` keeps its old contents.
        if has_result {
            output.finish()?;
        }
        Ok(status)
    }

    /// Resolves the maze of `job`, searches for a route, and counts the routes if `-f count` is set.
    fn solve_maze(&self, job: MazeJob, progress: &Progress) -> Result<Solution> {
        let MazeJob { input, document, read_time } = job;
        let mut times = PhaseTimes { read: read_time, ..PhaseTimes::default() };
        let puzzle = measure_time(&mut times.read, || document.into_puzzle())
            .map_err(|error| input.convert_error(&error))?;
        if let OutputKind::Rendered { has_thin_walls, .. } = self.output_kind {
            // Validate `--thin` here, because an error during writing would abort the other mazes.
            apply_thin_walls(Scene::bare(&puzzle.maze), has_thin_walls)
                .map_err(|error| error.with_input(input))?;
        }
        self.ensure_output_supports_unit(puzzle.maze.unit())
            .map_err(|error| error.with_input(input))?;
        progress.begin_stage("searching", None);
        let route = measure_time(&mut times.search, || puzzle.solve_with(self.solver));
        let mut route_count = None;
        if let OutputKind::Count(listing) = self.output_kind {
            let count_result = measure_time(&mut times.search, || {
                self.solver.count(&puzzle.maze, puzzle.start, &puzzle.goals, listing)
            });
            route_count = Some(count_result.map_err(|error| {
                Message::new(MessageKind::CountLimitExceeded, error)
                    .with_input(input)
                    .with_help("use --routes shortest, or count a part of the maze")
            })?);
        }
        progress.begin_stage("writing", None);
        Ok(Solution { puzzle, route, route_count, times })
    }

    /// Returns an error if `unit` is rooms and the output shows the steps of a search, which are
    /// always cells.
    fn ensure_output_supports_unit(&self, unit: Unit) -> Result<()> {
        let shows_steps = self.config.is_animated
            || matches!(self.output_kind, OutputKind::Trace(_) | OutputKind::Gif(_));
        if shows_steps && unit == Unit::Room {
            return Err(Message::from_usage_error(
                "-f trace, -f gif and --animate count cells, but this maze counts rooms",
                "use --visited, or solve the cells that mazesolve convert prints",
            ));
        }
        Ok(())
    }

    /// Returns an error if the output kind is binary and `output` is a terminal.
    fn ensure_output_accepts_kind(&self, output: &Output) -> Result<()> {
        match self.output_kind {
            OutputKind::Rendered { format, .. } => output.ensure_accepts_format(format),
            OutputKind::Gif(_) => output.ensure_accepts_binary("gif"),
            OutputKind::Route(_)
            | OutputKind::RouteList(..)
            | OutputKind::Count(_)
            | OutputKind::Trace(_) => Ok(()),
        }
    }

    /// Plays the animation, writes `solution` to `output`, and prints the summary and the
    /// statistics, each as configured. Returns the exit status for this maze.
    fn report_solution(
        &self,
        input: Input,
        mut solution: Solution,
        output: &mut Output,
    ) -> Result<ExitStatus> {
        if self.config.is_animated {
            let has_color = self.config.is_animation_colored;
            animation::play_search(&solution.puzzle, self.solver, has_color)?;
        }

        // A route of thousands of pixels is unreadable as text.
        let omits_route = self.config.is_default_terminal_output
            && self.is_stderr_interactive
            && matches!(self.output_kind, OutputKind::Route(_))
            && solution.route.is_some()
            && solution.puzzle.is_in_pixels();

        // A listing searches while it writes, and that time counts as search time.
        let write_start = Instant::now();
        let mut listing_time = Duration::ZERO;
        if !output.is_closed() && !omits_route {
            self.write_solution(input, &solution, &mut listing_time, output)?;
        }
        solution.times.write = write_start.elapsed() - listing_time;
        solution.times.search += listing_time;

        let Solution { puzzle, route, times, .. } = &solution;
        let needs_summary = route.is_none() || self.is_stderr_interactive;
        if needs_summary && !self.config.is_quiet && !output.is_closed() {
            let mut summary = build_summary(input, puzzle, route.as_ref());
            if omits_route {
                summary = summary.with_help(
                    "use -o solved.png to draw the route, or -f route to print its pixels",
                );
            }
            self.progress.suspend(|| summary.print());
        }
        if self.config.prints_stats {
            let search_description = self.describe_search(&solution, output.is_closed());
            let report = times.build_report(input, puzzle, &search_description);
            self.progress.suspend(|| report.print());
        }
        Ok(ExitStatus::from_success(route.is_some()))
    }

    /// Returns the line of `--stats` that describes the search which produced the output.
    fn describe_search(&self, solution: &Solution, is_output_closed: bool) -> String {
        let puzzle = &solution.puzzle;
        match self.output_kind {
            OutputKind::Count(listing) => stats::describe_count(puzzle, self.solver, listing),
            // Without a route, the listing never starts.
            OutputKind::RouteList(..) if solution.route.is_none() => {
                stats::describe_route_search(puzzle, self.solver)
            }
            OutputKind::RouteList(listing, _)
            | OutputKind::Trace(Some(listing))
            | OutputKind::Gif(Some(listing)) => {
                if is_output_closed {
                    // A second run would list every route, which may take exponential time.
                    format!(
                        "backtrack, {listing} routes: not counted, because the output was closed"
                    )
                } else {
                    stats::describe_listing(puzzle, self.solver, listing)
                }
            }
            _ => stats::describe_route_search(puzzle, self.solver),
        }
    }

    /// Writes `solution` to `output`, and adds any time spent listing routes to `listing_time`.
    fn write_solution(
        &self,
        input: Input,
        solution: &Solution,
        listing_time: &mut Duration,
        output: &mut Output,
    ) -> Result<()> {
        let (puzzle, route) = (&solution.puzzle, solution.route.as_ref());
        let Puzzle { maze, start, goals, .. } = puzzle;
        let prefix = &self.config.format_line_prefix(input);
        let new_line_writer =
            |format| RouteLineWriter::new(format, input, prefix, puzzle, self.solver);
        match self.output_kind {
            OutputKind::RouteList(listing, format) if route.is_some() => {
                let routes =
                    measure_time(listing_time, || self.solver.routes(maze, *start, goals, listing))
                        .map_err(|error| Message::new(MessageKind::Usage, error))?;
                let search_time = self.config.prints_stats.then_some(listing_time);
                output.write_with(|writer| {
                    new_line_writer(format).write_routes(routes, search_time, writer)
                })
            }
            OutputKind::Route(format) | OutputKind::RouteList(_, format) => {
                // Only JSON has a line for a maze without a route.
                if route.is_none() && format != LineFormat::Json {
                    return Ok(());
                }
                output.write_with(|writer| {
                    new_line_writer(format).write_route(*start, goals, route, writer)
                })
            }
            OutputKind::Count(_) => output.write_with(|writer| match &solution.route_count {
                Some(route_count) => writeln!(writer, "{prefix}{route_count}"),
                None => Ok(()),
            }),
            OutputKind::Rendered { format, shows_visited_cells, has_thin_walls } => {
                let scene = if shows_visited_cells {
                    Scene::visited(puzzle, route, self.solver)
                } else {
                    Scene::solved_with(puzzle, route, self.solver)
                };
                output.render_scene(apply_thin_walls(scene, has_thin_walls)?, format, prefix)
            }
            OutputKind::Trace(listing) => output.write_with(|writer| {
                let replay = Show::new(puzzle, self.solver, listing);
                write::trace(&replay, &mut LinePrefixWriter::new(prefix, writer))
            }),
            OutputKind::Gif(listing) => output.render_gif(&Show::new(puzzle, self.solver, listing)),
        }
    }
}

/// Returns a note on `input` with the length of `route`, the endpoints and the wall symbol.
fn build_summary(input: Input, puzzle: &Puzzle, route: Option<&Route>) -> Message {
    let format_loc = |loc| puzzle.to_external(loc).to_string();
    let length = route.map(|route| puzzle.maze.unit().convert_length(route.length()));
    let outcome = length.map_or("no route".into(), |length| length.in_words());
    let goal = match (route, &puzzle.goals[..]) {
        (Some(route), _) => format_loc(route.end()),
        (None, &[goal]) => format_loc(goal),
        (None, []) => "the edge, which is all wall".into(),
        (None, goals) => format!("any of {} goals", goals.len()),
    };
    let (start, wall_symbol) = (format_loc(puzzle.start), stats::describe_wall_symbol(puzzle));
    let kind = if route.is_some() { MessageKind::Summary } else { MessageKind::NoRoute };
    Message::new(kind, format_args!("{outcome} from {start} to {goal}; {wall_symbol}"))
        .with_input(input)
}
