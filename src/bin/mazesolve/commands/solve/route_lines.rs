//! Writes the routes of one maze, one per line, in a [`LineFormat`].

use super::stats::measure_time;
use crate::cli::LineFormat;
use crate::cli::input::Input;
use mazesolve::write::{self, Report, RouteWriter};
use mazesolve::{Loc, Puzzle, Route, Routes, Solver};
use std::io::{self, Write};
use std::time::{Duration, Instant};

/// The time after which the output of `--routes` or `--improvements` is flushed, so that routes
/// appear while a slow search continues.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);
/// A maze of up to this many cells has no periodic flush. Its routes are found so quickly that
/// reading the clock for each one would be a significant cost.
const MAX_CELLS_WITHOUT_FLUSH: usize = 10_000;

/// Writes routes through one puzzle, one per line.
pub struct RouteLineWriter<'a> {
    puzzle: &'a Puzzle,
    /// The text before each line: the file name, or nothing.
    line_prefix: &'a str,
    formatter: RouteFormatter<'a>,
}

/// A [`LineFormat`] with the state that it reuses from one route to the next.
enum RouteFormatter<'a> {
    Cells(RouteWriter),
    Moves,
    Length,
    Json(Report<'a>),
}

impl<'a> RouteLineWriter<'a> {
    /// Returns a writer for `format`. JSON ignores `line_prefix`, and has fields for the path of
    /// `maze_input` and for `solver`.
    pub fn new(
        format: LineFormat,
        maze_input: Input,
        line_prefix: &'a str,
        puzzle: &'a Puzzle,
        solver: Solver,
    ) -> Self {
        let formatter = match format {
            LineFormat::Cells => RouteFormatter::Cells(RouteWriter::new(puzzle.base)),
            LineFormat::Moves => RouteFormatter::Moves,
            LineFormat::Length => RouteFormatter::Length,
            LineFormat::Json => {
                let path = maze_input.path().to_string_lossy();
                RouteFormatter::Json(
                    Report::new(&path, puzzle, solver).with_index(maze_input.maze_index),
                )
            }
        };
        let line_prefix = if format == LineFormat::Json { "" } else { line_prefix };
        Self { puzzle, line_prefix, formatter }
    }

    /// Writes one line for the `route` from `start` to one of `goals`. Except in JSON, a missing
    /// route is written as `none`.
    ///
    /// # Errors
    ///
    /// Returns any error of `writer`.
    pub fn write_route(
        &mut self,
        start: Loc,
        goals: &[Loc],
        route: Option<&Route>,
        writer: &mut impl Write,
    ) -> io::Result<()> {
        writer.write_all(self.line_prefix.as_bytes())?;
        let unit = self.puzzle.maze.unit();
        match (&mut self.formatter, route) {
            (RouteFormatter::Json(report), _) => report.write(start, goals, route, writer),
            (_, None) => writer.write_all(b"none"),
            (RouteFormatter::Cells(route_writer), Some(route)) => {
                route_writer.write(&self.puzzle.maze, &route.to_unit(unit), writer)
            }
            (RouteFormatter::Moves, Some(route)) => write::moves(&route.to_unit(unit), writer),
            (RouteFormatter::Length, Some(route)) => {
                write!(writer, "{}", unit.convert_length(route.length()))
            }
        }?;
        writer.write_all(b"\n")
    }

    /// Writes one line for each of `routes`. If `search_time` is present, the time spent finding
    /// the routes is added to `search_time`.
    ///
    /// # Errors
    ///
    /// Returns any error of `writer`.
    pub fn write_routes(
        &mut self,
        mut routes: Routes,
        mut search_time: Option<&mut Duration>,
        writer: &mut impl Write,
    ) -> io::Result<()> {
        let Puzzle { maze, start, goals, .. } = self.puzzle;
        let flushes_periodically = maze.rows() * maze.cols() > MAX_CELLS_WITHOUT_FLUSH;
        let mut last_flush_time: Option<Instant> = None;
        loop {
            // The closure moves this reborrow, which lets it return a route that borrows `routes`.
            let routes = &mut routes;
            let route = match search_time.as_deref_mut() {
                Some(total_time) => measure_time(total_time, || routes.advance()),
                None => routes.advance(),
            };
            let Some(route) = route else { return Ok(()) };
            self.write_route(*start, goals, Some(route), writer)?;
            if flushes_periodically
                && last_flush_time.is_none_or(|time| time.elapsed() > FLUSH_INTERVAL)
            {
                writer.flush()?;
                last_flush_time = Some(Instant::now());
            }
        }
    }
}
