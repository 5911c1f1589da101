//! Backtracking: extend a path one move at a time, and undo a move when it leads nowhere.
//!
//! 1. If the path ends at a goal, it is a route: report it.
//! 2. Otherwise, make the next allowed move that has not been tried from the end of the path.
//! 3. If there is no such move, undo the last move. If the path is empty, the search is complete.
//!
//! Trying every path takes exponential time, so a [`PruningRule`] rejects the moves that cannot lead
//! to a requested route. The shortest route, the improving routes and the route listings all
//! run this one loop, each with a rule from [`super::pruning`].
//!
//! ```
//! use mazesolve::{Puzzle, Solver};
//!
//! let Puzzle { maze, start, goals, .. } = "S..\n...\n..G".parse()?;
//! let best_so_far = Solver::default().improvements(&maze, start, &goals)?;
//! assert_eq!(best_so_far.map(|route| route.len()).collect::<Vec<_>>(), [8, 6, 4]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use super::observer::{Event, Observer};
use super::problem::SearchProblem;
use super::pruning::PruningRule;
use crate::geometry::{Direction, Loc, Order};
use crate::model::Route;

/// A resumable backtracking search that prunes with the rule `R`.
///
/// `path` replaces the call stack of the recursive formulation.
pub struct Backtracker<R> {
    rule: R,
    order: Order,
    /// The number of allowed directions, which are a prefix of `order`.
    direction_count: usize,
    /// The moves from the start to `current`.
    path: Route,
    /// The last cell of `path`.
    current: Loc,
    /// The number of directions, a prefix of `order`, that have been tried from `current`.
    tried_count: usize,
    /// The number of moves in the shortest route found so far.
    best_length: Option<usize>,
}

impl<R: PruningRule> Backtracker<R> {
    /// Creates a search whose path contains only the start of `problem`.
    pub fn new(problem: SearchProblem, rule: R) -> Self {
        Self {
            rule,
            order: problem.order,
            direction_count: problem.move_count(),
            path: Route::new(problem.start).with_diagonal(problem.diagonal),
            current: problem.start,
            tried_count: 0,
            best_length: None,
        }
    }

    /// Resumes the search, and returns the next route, or `None` once every path has been tried.
    pub fn find_next_route(&mut self, observer: &mut impl Observer) -> Option<&Route> {
        let directions = &self.order.moves()[..self.direction_count];
        loop {
            let depth = self.path.len();
            let is_newly_entered = self.tried_count == 0;
            if is_newly_entered && self.rule.is_goal(self.current, depth) {
                self.record_route(depth, observer);
                return Some(&self.path);
            }
            let mut untried = directions[self.tried_count..].iter();
            match untried.find(|&&direction| self.try_direction(direction, depth, observer)) {
                Some(&direction) => self.make_move(direction, observer),
                None => self.undo_move(depth, observer)?,
            }
        }
    }

    /// Records that the path, of `depth` moves, has reached a goal.
    #[inline(always)]
    fn record_route(&mut self, depth: usize, observer: &mut impl Observer) {
        observer.on_event(Event::Found, [self.current]);
        self.best_length = Some(self.best_length.map_or(depth, |length| length.min(depth)));
        // A route ends at the first goal that it reaches, so no move is tried from a goal.
        self.tried_count = self.direction_count;
    }

    /// Returns true if the rule accepts extending the path, of `depth` moves, in `direction`. The
    /// caller must then make that move.
    #[inline(always)]
    fn try_direction<O: Observer>(
        &mut self,
        direction: Direction,
        depth: usize,
        observer: &mut O,
    ) -> bool {
        let neighbour = self.current.step(direction);
        let is_accepted = self.rule.try_enter(neighbour, depth + 1, self.best_length);
        // The move back to the previous cell is always rejected, so it is not reported.
        if O::IS_ENABLED
            && !is_accepted
            && self.path.moves().next_back() != Some(direction.opposite())
            && let Some(reason) =
                self.rule.explain_rejection(neighbour, depth + 1, self.best_length)
        {
            observer.on_event(Event::Cut(reason), [neighbour]);
        }
        is_accepted
    }

    /// Extends the path by one move in `direction`.
    #[inline(always)]
    fn make_move(&mut self, direction: Direction, observer: &mut impl Observer) {
        self.path.push(direction);
        self.current = self.current.step(direction);
        self.tried_count = 0;
        observer.on_event(Event::Entered, [self.current]);
    }

    /// Removes the last of the path's `depth` moves, so that the search continues with the direction
    /// after it. Returns `None` if the path is empty.
    #[inline(always)]
    fn undo_move(&mut self, depth: usize, observer: &mut impl Observer) -> Option<()> {
        // If the path is empty, later calls must find no direction to try.
        self.tried_count = self.direction_count;
        let direction = self.path.pop()?;
        observer.on_event(Event::Undone, [self.current]);
        self.rule.on_leave(self.current, depth);
        self.current = self.current.step(direction.opposite());
        self.tried_count = self.order.rank(direction) + 1;
        Some(())
    }

    /// Runs the search until it finds a route, and returns that route.
    pub fn into_first_route(mut self, observer: &mut impl Observer) -> Option<Route> {
        self.find_next_route(observer)?;
        Some(self.path)
    }

    /// Runs the search to completion, and returns the last route that it finds.
    pub fn into_last_route(mut self, observer: &mut impl Observer) -> Option<Route> {
        std::iter::from_fn(|| self.find_next_route(observer).cloned()).last()
    }
}
