//! The public entry point of all searches: an algorithm, a diagonal rule and a move order.

use super::count::{self, Count, CountError};
use super::observer::{Event, Observer};
use super::problem::SearchProblem;
use super::routes::{Listing, ListingError, Routes};
use super::strategy::Strategy;
use crate::geometry::{Diagonal, DirectionSet, Loc, Order};
use crate::model::{Maze, Puzzle, Route};
use crate::util::enum_names::impl_enum_names;

/// A search algorithm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// A*, the fastest search for a shortest route. Without diagonals, it returns the same route as
    /// [`Self::Bfs`].
    #[default]
    Astar,
    /// Breadth-first search, with a queue: the first shortest route in up, down, left, right order.
    Bfs,
    /// Depth-first search, with a stack: a route that is not necessarily a shortest one.
    Dfs,
    /// Backtracking: the first shortest route in down, up, right, left order.
    Backtrack,
    /// Recursive depth-first search, which marks a cell on entry and never unmarks it.
    Recursive,
}

impl_enum_names!(Algorithm { Astar = "astar", Bfs = "bfs", Dfs = "dfs", Backtrack = "backtrack", Recursive = "recursive" });

impl Algorithm {
    /// Returns true if every route that this algorithm finds is a shortest one.
    pub(super) fn is_optimal(self) -> bool {
        !matches!(self, Self::Dfs | Self::Recursive)
    }
}

/// The error for combining [`Diagonal::Octile`] with an algorithm that gives every move length 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("octile moves require astar, because {} gives every move length 1", algorithm.name())]
pub struct UnsupportedDiagonalError {
    /// The algorithm that was requested.
    pub algorithm: Algorithm,
}

/// The error for combining a restricted [`DirectionSet`] with diagonal moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the directions {directions} require the diagonal rule none, found {diagonal}")]
pub struct RestrictedDiagonalError {
    /// The directions that were requested.
    pub directions: DirectionSet,
    /// The diagonal rule of the solver.
    pub diagonal: Diagonal,
}

/// A search configuration: an algorithm and its allowed moves. The default is A* without diagonals.
///
/// ```
/// use mazesolve::{Algorithm, Diagonal, Loc, Maze, Solver};
///
/// let maze = Maze::from_fn(3, 3, |_| true)?;
/// let solver = Solver::new(Algorithm::Bfs, Diagonal::King)?;
/// let route = solver.solve(&maze, Loc::new(0, 0), &[Loc::new(2, 2)]);
/// assert_eq!(route.unwrap().to_string(), "(0,0)(1,1)(2,2)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Solver {
    algorithm: Algorithm,
    diagonal: Diagonal,
    directions: DirectionSet,
    /// The move order, or `None` for the algorithm's default.
    order: Option<Order>,
    /// True if the minimum-turn search replaces `algorithm`.
    is_straight: bool,
}

impl Solver {
    /// Creates a solver that runs `algorithm` with the moves that `diagonal` allows.
    ///
    /// # Errors
    ///
    /// Fails if `diagonal` is [`Diagonal::Octile`] and `algorithm` is not [`Algorithm::Astar`].
    pub fn new(algorithm: Algorithm, diagonal: Diagonal) -> Result<Self, UnsupportedDiagonalError> {
        if diagonal == Diagonal::Octile && algorithm != Algorithm::Astar {
            return Err(UnsupportedDiagonalError { algorithm });
        }
        Ok(Self { algorithm, diagonal, ..Self::default() })
    }

    /// Creates a solver that runs [`Algorithm::Astar`] with the moves that `diagonal` allows.
    pub fn fastest(diagonal: Diagonal) -> Self {
        Self { diagonal, ..Self::default() }
    }

    /// Sets the `order` in which moves are tried; for [`Algorithm::Dfs`], in which they are pushed.
    ///
    /// [`Algorithm::Astar`] then returns the same route as [`Algorithm::Bfs`], also with
    /// [`Diagonal::King`]. Octile routes have no move order.
    #[must_use]
    pub fn with_order(self, order: Order) -> Self {
        Self { order: Some(order), ..self }
    }

    /// Allows only the moves in `directions`, in every search, listing and count.
    ///
    /// ```
    /// use mazesolve::{Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "S#G\n...".parse()?;
    /// assert!(puzzle.solve_with(Solver::default().with_directions("DR".parse()?)?).is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if `directions` is restricted and the solver has diagonal moves.
    pub fn with_directions(
        self,
        directions: DirectionSet,
    ) -> Result<Self, RestrictedDiagonalError> {
        if directions.is_restricted() && self.diagonal != Diagonal::None {
            return Err(RestrictedDiagonalError { directions, diagonal: self.diagonal });
        }
        Ok(Self { directions, ..self })
    }

    /// Returns a solver that runs [`Algorithm::Astar`] with the same allowed moves as this one.
    pub(crate) fn to_fastest(self) -> Self {
        Self { directions: self.directions, ..Self::fastest(self.diagonal) }
    }

    /// Returns a solver that runs `algorithm` with the same allowed moves as this one, or `None` if
    /// `algorithm` does not support them.
    pub(crate) fn with_algorithm(self, algorithm: Algorithm) -> Option<Self> {
        Some(Self { directions: self.directions, ..Self::new(algorithm, self.diagonal).ok()? })
    }

    /// Makes the solver return a shortest route with the fewest turns, regardless of its algorithm.
    #[doc(alias = "min_turns", alias = "minimize_turns")]
    #[must_use]
    pub fn straight(self) -> Self {
        Self { is_straight: true, ..self }
    }

    /// Returns true if [`Self::straight`] has replaced the algorithm with the minimum-turn search.
    #[doc(alias = "minimizes_turns")]
    pub fn is_straight(self) -> bool {
        self.is_straight
    }

    /// Returns the move order that [`Self::with_order`] set, if any.
    pub fn order(self) -> Option<Order> {
        self.order
    }

    /// Returns the search algorithm.
    pub fn algorithm(self) -> Algorithm {
        self.algorithm
    }

    /// Returns the rule for diagonal moves.
    pub fn diagonal(self) -> Diagonal {
        self.diagonal
    }

    /// Returns the allowed cardinal directions.
    pub fn directions(self) -> DirectionSet {
        self.directions
    }

    /// Returns a route from `start` to one of `goals`, or `None` if there is none.
    ///
    /// The goal is a nearest one, except in a depth-first search. No route starts or ends on a wall
    /// or outside `maze`.
    pub fn solve(self, maze: &Maze, start: Loc, goals: &[Loc]) -> Option<Route> {
        self.find_route(maze, start, goals, &mut ())
    }

    /// Like [`Self::solve`], and calls `observer` with each [`Event`] and the cell that it concerns.
    #[doc(alias = "observe", alias = "solve_with_observer")]
    pub fn watch(
        self,
        maze: &Maze,
        start: Loc,
        goals: &[Loc],
        mut observer: &mut dyn FnMut(Event, Loc),
    ) -> Option<Route> {
        self.find_route(maze, start, goals, &mut observer)
    }

    /// Returns the routes from `start` to `goals` that `listing` selects, in the order in which
    /// backtracking finds them, regardless of the algorithm. Each ends at the first goal it reaches.
    ///
    /// # Errors
    ///
    /// Fails if the solver uses [`Diagonal::Octile`].
    pub fn routes(
        self,
        maze: &Maze,
        start: Loc,
        goals: &[Loc],
        listing: Listing,
    ) -> Result<Routes, ListingError> {
        self.start_listing(maze, start, goals, listing, &mut ())
    }

    /// Like [`Self::routes`], and reports to `observer` the breadth-first search from `goals` that
    /// precedes [`Listing::Shortest`]. [`Routes::watch`] reports the backtracking.
    ///
    /// # Errors
    ///
    /// Fails if the solver uses [`Diagonal::Octile`].
    #[doc(alias = "routes_with_observer")]
    pub fn watch_routes(
        self,
        maze: &Maze,
        start: Loc,
        goals: &[Loc],
        listing: Listing,
        mut observer: &mut dyn FnMut(Event, Loc),
    ) -> Result<Routes, ListingError> {
        self.start_listing(maze, start, goals, listing, &mut observer)
    }

    /// Returns the ever shorter routes that backtracking finds: [`Self::routes`] with
    /// [`Listing::Improving`].
    ///
    /// # Errors
    ///
    /// Fails if the solver uses [`Diagonal::Octile`].
    pub fn improvements(
        self,
        maze: &Maze,
        start: Loc,
        goals: &[Loc],
    ) -> Result<Routes, ListingError> {
        self.routes(maze, start, goals, Listing::Improving)
    }

    /// Returns the exact number of [`Self::routes`]. [`Listing::Shortest`] and [`Listing::All`] are
    /// counted without enumerating the routes.
    ///
    /// ```
    /// use mazesolve::{Listing, Loc, Maze, Solver};
    ///
    /// let maze = Maze::from_fn(3, 3, |_| true)?;
    /// let count = Solver::default().count(&maze, Loc::new(0, 0), &[Loc::new(2, 2)], Listing::All)?;
    /// assert_eq!(count.to_string(), "12");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the solver uses [`Diagonal::Octile`], or if counting [`Listing::All`] exceeds a time
    /// or memory limit.
    pub fn count(
        self,
        maze: &Maze,
        start: Loc,
        goals: &[Loc],
        listing: Listing,
    ) -> Result<Count, CountError> {
        if self.diagonal == Diagonal::Octile {
            return Err(CountError::UnsupportedDiagonal);
        }
        let goals = &maze.filter_floor(goals);
        if !maze.is_floor(start) || goals.is_empty() {
            return Ok(Count::from(0));
        }
        if goals.contains(&start) {
            return Ok(Count::from(1));
        }
        let problem = self.build_problem(start, goals, Order::DURL);
        match listing {
            Listing::Shortest => Ok(count::count_shortest_routes(&maze.floor, problem)),
            Listing::All => count::count_simple_routes(&maze.floor, problem),
            Listing::Improving => {
                let route_count = Routes::new(maze, problem, listing, &mut ()).count();
                Ok(Count::from(route_count as u128))
            }
        }
    }

    /// Returns true if the index of a [`crate::Prepared`] maze can answer this solver's queries.
    pub(super) fn can_use_index(self) -> bool {
        self.algorithm == Algorithm::Astar && self.order.is_none() && !self.is_straight
    }

    /// Returns true if every route from [`Self::solve`] is a shortest one.
    pub(super) fn is_optimal(self) -> bool {
        self.is_straight || self.algorithm.is_optimal()
    }

    /// Returns the problem for these endpoints, with `default_order` unless an order was set.
    fn build_problem(self, start: Loc, goals: &[Loc], default_order: Order) -> SearchProblem<'_> {
        let Self { diagonal, directions, .. } = self;
        let order = self.order.unwrap_or(default_order).with_excluded_last(directions);
        SearchProblem { start, goals, order, diagonal, directions }
    }

    /// The implementation of [`Self::routes`] and [`Self::watch_routes`].
    fn start_listing(
        self,
        maze: &Maze,
        start: Loc,
        goals: &[Loc],
        listing: Listing,
        observer: &mut impl Observer,
    ) -> Result<Routes, ListingError> {
        if self.diagonal == Diagonal::Octile {
            return Err(ListingError);
        }
        let goals = &maze.filter_floor(goals);
        Ok(Routes::new(maze, self.build_problem(start, goals, Order::DURL), listing, observer))
    }

    /// The implementation of [`Self::solve`] and [`Self::watch`].
    fn find_route<O: Observer>(
        self,
        maze: &Maze,
        start: Loc,
        goals: &[Loc],
        observer: &mut O,
    ) -> Option<Route> {
        let goals = &maze.filter_floor(goals);
        if !maze.is_floor(start) || goals.is_empty() {
            return None;
        }
        let route = if goals.contains(&start) {
            Route::new(start)
        } else {
            let is_backtracking = self.algorithm == Algorithm::Backtrack && !self.is_straight;
            let default_order = if is_backtracking { Order::DURL } else { Order::UDLR };
            let problem = self.build_problem(start, goals, default_order);
            Strategy::select::<O>(self, maze).find_route(maze, problem, observer)?
        };
        Some(route.with_diagonal(self.diagonal))
    }
}

impl Maze {
    /// Returns a shortest route from `start` to `goal` without diagonals, or `None` if there is
    /// none. It uses A*; [`Solver`] offers the other algorithms and moves.
    pub fn solve(&self, start: Loc, goal: Loc) -> Option<Route> {
        Solver::default().solve(self, start, &[goal])
    }
}

impl Puzzle {
    /// Returns a shortest route without diagonals, found by A*, or `None` if there is none.
    pub fn solve(&self) -> Option<Route> {
        self.solve_with(Solver::default())
    }

    /// Returns the route that `solver` finds, or `None` if there is none.
    pub fn solve_with(&self, solver: Solver) -> Option<Route> {
        solver.solve(&self.maze, self.start, &self.goals)
    }
}
