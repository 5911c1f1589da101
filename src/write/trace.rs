//! Groups the events of a search into numbered steps, and reconstructs its queue, stack or path.

use super::text::route::RouteWriter;
use crate::geometry::{Base, Diagonal, Length, Loc};
use crate::model::{Puzzle, Route};
use crate::search::{Algorithm, Cut, Event, Listing, Solver};
use std::collections::VecDeque;
use std::fmt;
use std::io::{self, Write};
use std::ops::ControlFlow;

/// The maximum number of cells of a queue, stack or path that a line of the trace lists.
const MAX_LISTED_CELLS: usize = 40;

/// A search that can be replayed step by step. It stores no steps: each replay runs the search.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "Replay", alias = "SearchTrace")]
pub struct Show<'a> {
    pub(super) puzzle: &'a Puzzle,
    solver: Solver,
    /// The routes to enumerate, or `None` to search for one route.
    pub(super) listing: Option<Listing>,
}

/// One step of a search and the state after that step. A step is displayed as a line of the
/// [`trace`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The 1-based number of the step.
    pub number: usize,
    /// The event that starts the step. It is never [`Event::Queued`] or [`Event::Estimate`].
    pub event: Event,
    /// The cell to which `event` applies.
    pub loc: Loc,
    /// The cells that this step adds to the frontier.
    pub queued: Vec<Loc>,
    /// The queue from its front, the stack from its bottom, or the path from the start.
    pub cells: VecDeque<Loc>,
    /// The number of moves in the shortest route so far, if the search can find several routes.
    pub best: Option<usize>,
    /// The f-cost of `loc`, if the algorithm is A*.
    f_cost: Option<Length>,
    /// The data structure that `cells` represents. `None` for A*, whose open list is not shown.
    container: Option<Container>,
    /// The index base of the displayed coordinates.
    base: Base,
}

/// The data structure in which a search keeps its pending cells.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Container {
    Path,
    Stack,
    Queue,
}

impl<'a> Show<'a> {
    /// Creates a replay of `solver` on `puzzle`. It searches for one route, or enumerates the
    /// routes that `listing` selects.
    ///
    /// Octile routes cannot be enumerated, so `listing` is ignored for an octile solver.
    pub fn new(puzzle: &'a Puzzle, solver: Solver, listing: Option<Listing>) -> Self {
        let listing = listing.filter(|_| solver.diagonal() != Diagonal::Octile);
        Self { puzzle, solver, listing }
    }

    /// Runs the search, and calls `on_step` after each step until `on_step` returns
    /// [`ControlFlow::Break`]. Returns the last route that was found.
    #[doc(alias = "run")]
    pub fn play(&self, on_step: &mut dyn FnMut(&Step) -> ControlFlow<()>) -> Option<Route> {
        let Puzzle { maze, start, goals, base, .. } = self.puzzle;
        let container = match self.solver.algorithm() {
            _ if self.listing.is_some() => Some(Container::Path),
            Algorithm::Backtrack | Algorithm::Recursive => Some(Container::Path),
            Algorithm::Dfs => Some(Container::Stack),
            Algorithm::Bfs => Some(Container::Queue),
            Algorithm::Astar => None,
        };
        let step = Step {
            number: 0,
            event: Event::Visited,
            loc: *start,
            queued: vec![],
            cells: VecDeque::from_iter((container == Some(Container::Path)).then_some(*start)),
            best: None,
            f_cost: None,
            container,
            base: *base,
        };
        let tracks_best_route =
            self.listing.is_some() || self.solver.algorithm() == Algorithm::Backtrack;
        let mut builder =
            StepBuilder { step, on_step, is_stopped: false, tracks_best_route, next_f_cost: None };
        let mut last_route = None;
        if let Some(listing) = self.listing {
            let mut routes = self.solver.routes(maze, *start, goals, listing).ok()?;
            // Only the last improving route is the answer, so that search continues after a break.
            while (!builder.is_stopped || listing == Listing::Improving)
                && let Some(route) = routes.watch(&mut |event, loc| builder.on_event(event, loc))
            {
                last_route = Some(route.clone());
            }
        } else {
            last_route = self
                .solver
                .watch(maze, *start, goals, &mut |event, loc| builder.on_event(event, loc));
        }
        builder.emit_step();
        last_route
    }

    /// Runs the search, and returns its number of steps.
    pub fn step_count(&self) -> usize {
        self.count_steps(usize::MAX)
    }

    /// Returns the number of steps, or `limit + 1` if there are more than `limit`.
    pub(super) fn count_steps(&self, limit: usize) -> usize {
        let mut step_count = 0;
        self.play(&mut |step| {
            step_count = step.number;
            if step_count > limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        step_count
    }
}

/// Accumulates search events into a [`Step`], and passes each completed step to a callback.
struct StepBuilder<'a> {
    /// The current step. Its number is 0 until the first step starts.
    step: Step,
    on_step: &'a mut dyn FnMut(&Step) -> ControlFlow<()>,
    /// Whether `on_step` has returned [`ControlFlow::Break`].
    is_stopped: bool,
    /// Whether the search can find several routes, so that [`Step::best`] is maintained.
    tracks_best_route: bool,
    /// The f-cost of the cells that A* visits next.
    next_f_cost: Option<Length>,
}

impl StepBuilder<'_> {
    /// Passes the current step to the callback. This method is called only when the next step
    /// starts or the search terminates, because until then more cells may be queued.
    fn emit_step(&mut self) {
        if !self.is_stopped && self.step.number > 0 {
            self.is_stopped = (self.on_step)(&self.step).is_break();
        }
    }

    /// Records `event` at `loc`. Any event except `Queued` and `Estimate` starts a new step.
    fn on_event(&mut self, event: Event, loc: Loc) {
        if !matches!(event, Event::Queued | Event::Estimate(_)) {
            self.emit_step();
            self.step.number += 1;
            self.step.event = event;
            self.step.loc = loc;
            self.step.f_cost = self.next_f_cost;
            self.step.queued.clear();
        }
        let Step { queued, cells, best, container, .. } = &mut self.step;
        match event {
            Event::Queued => {
                queued.push(loc);
                if container.is_some() {
                    cells.push_back(loc);
                }
            }
            Event::Entered => cells.push_back(loc),
            Event::Undone => _ = cells.pop_back(),
            Event::Visited if *container == Some(Container::Stack) => _ = cells.pop_back(),
            Event::Visited if *container == Some(Container::Queue) => _ = cells.pop_front(),
            Event::Estimate(f_cost) => self.next_f_cost = Some(f_cost),
            Event::Found if self.tracks_best_route => {
                let move_count = cells.len() - 1;
                *best = Some(best.map_or(move_count, |best| best.min(move_count)));
            }
            _ => {}
        }
    }
}

impl Step {
    /// Returns the current path from the start, or `None` if the algorithm does not keep one.
    pub fn path(&self) -> Option<&VecDeque<Loc>> {
        (self.container == Some(Container::Path)).then_some(&self.cells)
    }

    /// Returns a description of the event, such as `visit (1,2)`.
    pub fn action(&self) -> String {
        let cell = self.base.to_external(self.loc);
        let move_count = self.cells.len().saturating_sub(1);
        match self.event {
            Event::Visited if self.container == Some(Container::Path) => format!("measure {cell}"),
            Event::Visited if let Some(f_cost) = self.f_cost => {
                format!("visit {cell}, whose estimate is {f_cost}")
            }
            Event::Visited | Event::Queued | Event::Estimate(_) => format!("visit {cell}"),
            Event::Cut(Cut::NoShorter) => format!("cut {cell}, reached before in as few moves"),
            Event::Cut(Cut::DeadEnd) => format!("cut {cell}, which led nowhere"),
            Event::Cut(Cut::TooLong) => {
                format!("cut {cell}, which cannot beat {}", self.best.unwrap_or(0))
            }
            Event::Entered => format!("step to {cell}"),
            Event::Undone => format!("undo {cell}"),
            Event::Found if self.best == Some(move_count) => {
                format!("a route of {move_count}, the best so far")
            }
            Event::Found => format!("a route of {move_count}"),
        }
    }

    /// Returns the contents of the queue, stack or path, such as `queue: (1,2) (2,1)`, or an empty
    /// string for A*. The middle is elided so that at most `max_cell_count` cells are listed.
    pub fn state(&self, max_cell_count: usize) -> String {
        let name = match self.container {
            Some(Container::Path) => "path",
            Some(Container::Stack) => "stack",
            Some(Container::Queue) => "queue",
            None => return String::new(),
        };
        let format_cells = |range| -> String {
            self.cells.range(range).map(|&loc| format!(" {}", self.base.to_external(loc))).collect()
        };
        let len = self.cells.len();
        let count_per_side = max_cell_count / 2;
        match len.saturating_sub(2 * count_per_side) {
            _ if len == 0 => format!("{name}: empty"),
            0 => format!("{name}:{}", format_cells(0..len)),
            elided_count => {
                let head = format_cells(0..count_per_side);
                let tail = format_cells(len - count_per_side..len);
                format!("{name}:{head} ..{elided_count} more..{tail}")
            }
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.number, self.action())?;
        if self.container.is_some() {
            write!(f, "; {}", self.state(MAX_LISTED_CELLS))?;
        }
        Ok(())
    }
}

/// Writes one line for each step of `search`, and then a line with the route or `no route`.
///
/// # Errors
///
/// Returns the first error of `out`.
pub fn trace(search: &Show, out: &mut impl Write) -> io::Result<()> {
    let mut write_result = Ok(());
    let route = search.play(&mut |step| {
        write_result = writeln!(out, "{step}");
        if write_result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    write_result?;
    let Some(route) = route else { return writeln!(out, "no route") };
    write!(out, "route: ")?;
    RouteWriter::new(search.puzzle.base).write(&search.puzzle.maze, &route, out)?;
    writeln!(out)
}
