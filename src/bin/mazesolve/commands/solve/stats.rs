//! The report of `--stats`: the time of each phase, and the work that the search did.
//!
//! The work is counted in a second run with an observer, so that counting does not affect the
//! times.

use crate::cli::input::Input;
use crate::cli::message::{Message, MessageKind};
use mazesolve::{Diagonal, Event, Listing, Loc, Maze, Puzzle, Solver, Unit};
use std::time::{Duration, Instant};

/// Returns the result of `operation`, and adds its elapsed time to `total_time`.
pub fn measure_time<T>(total_time: &mut Duration, operation: impl FnOnce() -> T) -> T {
    let start_time = Instant::now();
    let result = operation();
    *total_time += start_time.elapsed();
    result
}

/// The elapsed time of each phase of solving one maze.
#[derive(Default)]
pub struct PhaseTimes {
    pub read: Duration,
    pub search: Duration,
    pub write: Duration,
}

impl PhaseTimes {
    /// Returns three lines: the size and wall symbol of `puzzle`, `search_description`, and the
    /// times.
    pub fn build_report(&self, input: Input, puzzle: &Puzzle, search_description: &str) -> Message {
        let [read_ms, search_ms, write_ms] =
            [self.read, self.search, self.write].map(|time| time.as_secs_f64() * 1e3);
        let (rows, cols) = puzzle.maze.size_in_units();
        let wall_symbol = describe_wall_symbol(puzzle);
        let text = format!(
            "{rows}x{cols}; {wall_symbol}\n  {search_description}\n  \
            read {read_ms:.2} ms, search {search_ms:.2} ms, write {write_ms:.2} ms"
        );
        Message::new(MessageKind::Stats, text).with_input(input)
    }
}

/// Returns the wall symbol of `puzzle` and the reason for it, or an empty string if it has none. If
/// the maze's unit is [`Unit::Room`], its walls are evident, so the result is `counted in rooms`
/// instead.
pub fn describe_wall_symbol(puzzle: &Puzzle) -> String {
    if puzzle.maze.unit() == Unit::Room {
        return "counted in rooms".into();
    }
    puzzle.wall.as_ref().map_or(String::new(), ToString::to_string)
}

/// Returns the name of the search that `solver` runs for one route.
pub fn get_search_name(solver: Solver) -> &'static str {
    match (solver.is_straight(), solver.diagonal()) {
        (false, _) => solver.algorithm().name(),
        (true, Diagonal::Octile) => "dijkstra from the goal, fewest turns",
        (true, _) => "bfs from the goal, fewest turns",
    }
}

/// Repeats the search of `solver` for one route, and returns its name and its event counts.
pub fn describe_route_search(puzzle: &Puzzle, solver: Solver) -> String {
    let Puzzle { maze, start, goals, .. } = puzzle;
    let mut counts = EventCounts::new(puzzle);
    solver.watch(maze, *start, goals, &mut |event, loc| counts.record_event(event, loc));
    format!("{}: {}", get_search_name(solver), counts.into_summary())
}

/// Repeats the search for all routes of `listing`, and returns a line with the number of routes and
/// the [`EventCounts`].
pub fn describe_listing(puzzle: &Puzzle, solver: Solver, listing: Listing) -> String {
    let Puzzle { maze, start, goals, .. } = puzzle;
    let mut counts = EventCounts::new(puzzle);
    let mut observer = |event, loc| counts.record_event(event, loc);
    let mut route_count = 0_u64;
    if let Ok(mut routes) = solver.watch_routes(maze, *start, goals, listing, &mut observer) {
        while routes.watch(&mut observer).is_some() {
            route_count += 1;
        }
    }
    format!("backtrack, {listing} routes: {route_count} found, {}", counts.into_summary())
}

/// Returns the name and the event counts of the search that `-f count` runs for `listing`.
pub fn describe_count(puzzle: &Puzzle, solver: Solver, listing: Listing) -> String {
    if listing == Listing::All && solver.directions().is_restricted() {
        return "line sweep, count of all routes".into();
    }
    if listing == Listing::All {
        // Simpath runs on a graph of junctions, so it has no count of visited cells.
        return "simpath, count of all routes".into();
    }
    // Counting and listing the shortest routes begin with the same breadth-first search.
    let Puzzle { maze, start, goals, .. } = puzzle;
    let mut counts = EventCounts::new(puzzle);
    let mut observer = |event, loc| counts.record_event(event, loc);
    _ = solver.watch_routes(maze, *start, goals, listing, &mut observer);
    format!("bfs from the goal, count of {listing} routes: {}", counts.into_summary())
}

/// The number of events of each kind in one search.
struct EventCounts {
    start: Loc,
    /// A copy of the maze in which each visited cell is turned into a wall.
    unvisited: Maze,
    /// The number of distinct cells visited.
    visited_count: u64,
    /// The number of times that a cell was appended to the current path.
    step_count: u64,
    /// The number of times that a cell was removed from the current path.
    undo_count: u64,
    /// The number of moves that a pruning rule rejected.
    prune_count: u64,
}

impl EventCounts {
    fn new(puzzle: &Puzzle) -> Self {
        Self {
            start: puzzle.start,
            unvisited: puzzle.maze.clone(),
            visited_count: 0,
            step_count: 0,
            undo_count: 0,
            prune_count: 0,
        }
    }

    /// Counts `event`, which occurred at `loc`.
    fn record_event(&mut self, event: Event, loc: Loc) {
        match event {
            Event::Cut(_) => self.prune_count += 1,
            // A passage between two rooms is part of one step.
            _ if !self.unvisited.unit().includes(loc) => {}
            Event::Visited => self.mark_visited(loc),
            Event::Entered => {
                self.mark_visited(loc);
                self.step_count += 1;
            }
            Event::Undone => self.undo_count += 1,
            _ => {}
        }
    }

    /// Counts `loc` as visited, unless it has been visited before.
    fn mark_visited(&mut self, loc: Loc) {
        let is_first_visit = self.unvisited.set_floor(loc, false) == Some(true);
        self.visited_count += u64::from(is_first_visit);
    }

    /// Returns the number of visited cells and each other nonzero count, separated by commas.
    fn into_summary(mut self) -> String {
        // Backtracking has no event for the start. A search from the goal may never reach it.
        if self.step_count > 0 || self.visited_count == 0 {
            self.mark_visited(self.start);
        }
        let mut line = format!("{} {}s visited", self.visited_count, self.unvisited.unit());
        for (count, label) in [
            (self.step_count, "steps taken"),
            (self.undo_count, "undone"),
            (self.prune_count, "cut"),
        ] {
            if count > 0 {
                line += &format!(", {count} {label}");
            }
        }
        line
    }
}
