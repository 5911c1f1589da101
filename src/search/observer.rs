//! The events that a search reports, for statistics, traces and animation.

use crate::geometry::{Length, Loc};

/// An operation that a search performs on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// The cell is added to the frontier: the queue, stack or heap.
    Queued,
    /// The cell is removed from the frontier and expanded.
    Visited,
    /// Backtracking appends the cell to its path.
    Entered,
    /// Backtracking removes the cell from the end of its path.
    Undone,
    /// Backtracking has reached this goal cell, so its path is a route.
    Found,
    /// Backtracking prunes the move to this floor cell, for the given reason.
    Cut(Cut),
    /// The cells that A* visits next have this f-cost: path length plus heuristic. The cell that
    /// is reported with this event is the start.
    #[doc(alias = "f_cost")]
    Estimate(Length),
}

/// The reason why backtracking prunes a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "PruneReason")]
pub enum Cut {
    /// An earlier path reached the cell in the same number of moves or fewer.
    NoShorter,
    /// No route has been found yet, and the cell has already been explored.
    DeadEnd,
    /// No route through the cell can be shorter than the best route so far.
    TooLong,
}

/// A receiver of search [`Event`]s.
///
/// Cells are passed lazily, so calls to the no-op observer, `()`, compile to nothing.
pub trait Observer {
    /// False if events are discarded, which lets a search skip work that only produces events.
    const IS_ENABLED: bool = false;

    /// Reports `event` once for each of `cells`.
    fn on_event(&mut self, event: Event, cells: impl IntoIterator<Item = Loc>);

    /// Reports `event` for one cell. The no-op observer never calls `compute_loc`.
    #[inline(always)]
    fn on_lazy_event(&mut self, event: Event, compute_loc: impl FnOnce() -> Loc) {
        self.on_event(event, std::iter::once_with(compute_loc));
    }
}

impl Observer for () {
    #[inline(always)]
    fn on_event(&mut self, _: Event, _: impl IntoIterator<Item = Loc>) {}
}

impl Observer for &mut dyn FnMut(Event, Loc) {
    const IS_ENABLED: bool = true;

    fn on_event(&mut self, event: Event, cells: impl IntoIterator<Item = Loc>) {
        cells.into_iter().for_each(|loc| self(event, loc));
    }
}
