//! `--queries`: solves one maze for many pairs of start and goal.

use super::config::SolveConfig;
use super::route_lines::RouteLineWriter;
use super::stats::{PhaseTimes, describe_wall_symbol, get_search_name, measure_time};
use crate::cli::LineFormat;
use crate::cli::exit::ExitStatus;
use crate::cli::input::Input;
use crate::cli::message::{Message, MessageKind, Result};
use crate::output::{BufferedSink, Output, Progress};
use mazesolve::{
    Diagonal, Query, QueryAnswers, QueryError, QueryList, QuerySolver, ReadError, Solver, Unit,
};
use std::io::{self, Write};
use std::time::Instant;

/// Writes one line in `format` for each query in `query_input`. Returns [`ExitStatus::Negative`]
/// if any query has no route.
///
/// # Errors
///
/// Fails if the maze, the queries or the solver flags are invalid, or `output` cannot be written.
pub fn run(
    config: &SolveConfig,
    query_input: Input,
    format: LineFormat,
    mut output: Output,
) -> Result<ExitStatus> {
    let maze_input = config.maze_inputs[0];
    let progress = &output.start_progress(&[maze_input, query_input], config.is_quiet);
    let read_start = Instant::now();
    let query_list = query_input.read_with(progress, QueryList::read)?;
    let default_diagonal = if query_list.is_scenario() { Diagonal::Octile } else { Diagonal::None };
    let solver = config.solver_flags.build_solver(default_diagonal)?;
    // The maze is only opened here, because parsing it can also reveal an error in the queries.
    let maze_reader = maze_input.read_with(progress, Ok::<_, ReadError>)?;
    let (puzzle, queries) =
        query_list.read_maze(maze_reader, &config.read_options).map_err(|error| match error {
            QueryError::Maze(error) => maze_input.convert_error(&error),
            QueryError::Query(error) => query_input.convert_error(&error),
        })?;
    let unit = puzzle.maze.unit();
    if unit == Unit::Room && solver.diagonal() != Diagonal::None {
        return Err(Message::from_usage_error(
            "a .scen file implies octile moves, but there are no diagonal moves between rooms",
            "use --diagonal none",
        ));
    }
    let times = PhaseTimes { read: read_start.elapsed(), ..PhaseTimes::default() };

    let query_count = queries.len();
    progress.begin_stage("answering", Some(query_count as u64));
    let query_solver = QuerySolver::new(&puzzle.maze, solver, &queries);
    let mut printer = AnswerPrinter {
        output: &mut output,
        progress,
        times_each_query: config.prints_stats,
        times,
        no_route_count: 0,
    };
    let prefix = &config.format_line_prefix(maze_input);
    let solver_used = if format == LineFormat::Length {
        printer.print_answers(
            &queries,
            || query_solver.lengths(),
            |_, length, writer| match length {
                Some(&length) => writeln!(writer, "{prefix}{}", unit.convert_length(length)),
                None => writeln!(writer, "{prefix}none"),
            },
        )?
    } else {
        let mut line_writer = RouteLineWriter::new(format, maze_input, prefix, &puzzle, solver);
        printer.print_answers(
            &queries,
            || query_solver.routes(),
            |query, route, writer| {
                line_writer.write_route(query.start, &[query.goal], route, writer)
            },
        )?
    };

    let AnswerPrinter { times, no_route_count, .. } = printer;
    if no_route_count > 0 && !config.is_quiet && !output.is_closed() {
        let summary = format!(
            "no route for {no_route_count} of {query_count} queries; {}",
            describe_wall_symbol(&puzzle)
        );
        progress
            .suspend(|| Message::new(MessageKind::NoRoute, summary).with_input(maze_input).print());
    }
    if config.prints_stats {
        let search_name = solver_used.map_or("index", get_search_name);
        let search_description = format!("{search_name}: {query_count} queries");
        let report = times.build_report(maze_input, &puzzle, &search_description);
        progress.suspend(|| report.print());
    }
    output.finish()?;
    Ok(ExitStatus::from_success(no_route_count == 0))
}

/// Writes the answers to queries, and accumulates their times and failures.
struct AnswerPrinter<'a> {
    output: &'a mut Output,
    progress: &'a Progress,
    /// Whether the search time of each query is measured. It is true only for `--stats`, because
    /// reading the clock costs as much as printing a length.
    times_each_query: bool,
    times: PhaseTimes,
    /// The number of queries so far that have no route.
    no_route_count: usize,
}

impl AnswerPrinter<'_> {
    /// Calls `write_answer` for each of `queries` and its answer from `prepare_answers`. Returns
    /// [`QueryAnswers::solver`].
    ///
    /// After the output is closed, it continues until a query without a route determines the exit
    /// status.
    fn print_answers<T, I: Iterator<Item = Option<T>>>(
        &mut self,
        queries: &[Query],
        prepare_answers: impl FnOnce() -> QueryAnswers<I>,
        mut write_answer: impl FnMut(&Query, Option<&T>, &mut BufferedSink) -> io::Result<()>,
    ) -> Result<Option<Solver>> {
        let start_time = Instant::now();
        let mut answers = measure_time(&mut self.times.search, prepare_answers);
        for query in queries {
            let answer = if self.times_each_query {
                measure_time(&mut self.times.search, || answers.next()).flatten()
            } else {
                answers.next().flatten()
            };
            self.no_route_count += usize::from(answer.is_none());
            if !self.output.is_closed() {
                self.output.write_with(|writer| write_answer(query, answer.as_ref(), writer))?;
            } else if self.no_route_count > 0 {
                break;
            }
            self.progress.increment();
        }
        self.times.write = start_time.elapsed() - self.times.search;
        Ok(answers.solver())
    }
}
