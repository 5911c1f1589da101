//! Lazy enumeration of routes, by backtracking.

use super::backtrack::Backtracker;
use super::observer::{Event, Observer};
use super::problem::SearchProblem;
use super::pruning::{BranchAndBound, ExactDistance, JohnsonBlocking};
use crate::geometry::Loc;
use crate::model::{Maze, Route};
use crate::util::enum_names::impl_enum_names;
use std::fmt;

/// The set of routes to list or count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Listing {
    /// Every shortest route.
    Shortest,
    /// Every simple route: every route that repeats no cell.
    All,
    /// Each route of [`Self::All`] that is shorter than all earlier ones. The search takes eight
    /// bytes per cell.
    Improving,
}

impl_enum_names!(Listing { Shortest = "shortest", All = "all", Improving = "improving" });

/// The error for listing routes with octile diagonals. Backtracking measures a route by its number
/// of moves, so it does not support them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("octile routes cannot be listed")]
pub struct ListingError;

/// An iterator that finds each route on demand. [`crate::Solver::routes`] creates it.
pub struct Routes {
    /// `None` if it is known in advance that there is no route.
    search: Option<ListingSearch>,
}

/// The backtracking search for each [`Listing`], with its pruning rule.
enum ListingSearch {
    Shortest(Backtracker<ExactDistance>),
    All(Backtracker<JohnsonBlocking>),
    Improving(Backtracker<BranchAndBound>),
}

impl Routes {
    /// Prepares the search for `listing`. The start of `problem` may be a wall, which gives no route.
    ///
    /// `observer` receives the events of the BFS that precedes [`Listing::Shortest`].
    pub(super) fn new(
        maze: &Maze,
        problem: SearchProblem,
        listing: Listing,
        observer: &mut impl Observer,
    ) -> Self {
        if !maze.is_floor(problem.start) {
            return Self { search: None };
        }
        let search = match listing {
            Listing::Shortest => ExactDistance::new(&maze.floor, problem, observer)
                .map(|rule| ListingSearch::Shortest(Backtracker::new(problem, rule))),
            Listing::All => {
                let rule = JohnsonBlocking::new(&maze.floor, problem);
                Some(ListingSearch::All(Backtracker::new(problem, rule)))
            }
            Listing::Improving => {
                let rule = BranchAndBound::new(maze, problem);
                Some(ListingSearch::Improving(Backtracker::new(problem, rule)))
            }
        };
        Self { search }
    }

    /// Returns the next route by reference, which avoids the copy that [`Iterator::next`] makes.
    pub fn advance(&mut self) -> Option<&Route> {
        self.find_next_route(&mut ())
    }

    /// Like [`Self::advance`], and calls `observer` for each move that is made, pruned or undone.
    #[doc(alias = "observe", alias = "advance_with_observer")]
    pub fn watch(&mut self, mut observer: &mut dyn FnMut(Event, Loc)) -> Option<&Route> {
        self.find_next_route(&mut observer)
    }

    fn find_next_route(&mut self, observer: &mut impl Observer) -> Option<&Route> {
        match self.search.as_mut()? {
            ListingSearch::Shortest(backtracker) => backtracker.find_next_route(observer),
            ListingSearch::All(backtracker) => backtracker.find_next_route(observer),
            ListingSearch::Improving(backtracker) => backtracker.find_next_route(observer),
        }
    }
}

impl Iterator for Routes {
    type Item = Route;

    fn next(&mut self) -> Option<Route> {
        self.advance().cloned()
    }
}

impl fmt::Debug for Routes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Routes").finish_non_exhaustive()
    }
}
