//! Reads grid mazes from common text and image formats, and finds routes through them.
//!
//! ```
//! let puzzle: mazesolve::Puzzle = "1 1 0\n0 1 1".parse()?;
//! let route = puzzle.solve().expect("this maze has a route");
//! assert_eq!(route.to_string(), "(0,0)(0,1)(1,1)(1,2)");
//! # Ok::<(), mazesolve::ReadError>(())
//! ```
//!
//! A [`Maze`] is a grid of wall and floor cells, a [`Loc`] is the row and column of one cell, and a
//! [`Route`] is a sequence of adjacent floor cells.
//!
//! # The three classic searches
//!
//! | Algorithm | Data structure | Result | Source |
//! |---|---|---|---|
//! | [`Algorithm::Bfs`], breadth-first search | Queue | A shortest route | [`src/search/bfs.rs`] |
//! | [`Algorithm::Dfs`], depth-first search | Stack | Some route | [`src/search/dfs.rs`] |
//! | [`Algorithm::Backtrack`], backtracking | The current route | A shortest route | [`src/search/backtrack.rs`] |
//!
//! BFS and DFS record a `pre` link for each visited cell: its predecessor, the cell from which the
//! search reached it. They reconstruct the route by following the `pre` links from the goal back to
//! the start. Backtracking needs no links, because its stack is the route.
//!
//! Select one with [`Solver::new`]. The default is [`Algorithm::Astar`], the fastest exact search.
//!
//! [`src/search/bfs.rs`]: ../src/mazesolve/search/bfs.rs.html
//! [`src/search/dfs.rs`]: ../src/mazesolve/search/dfs.rs.html
//! [`src/search/backtrack.rs`]: ../src/mazesolve/search/backtrack.rs.html
//!
//! # API by task
//!
//! | Task | API |
//! |---|---|
//! | Read a maze and its endpoints | [`Puzzle::read`] or [`Document`], with [`ReadOptions`] |
//! | Build or modify a maze in code | [`Maze::from_fn`], [`Maze::set_floor`], [`Puzzle::new`] |
//! | Select the algorithm or the moves; observe a search; list or count routes | [`Solver`] |
//! | Run many queries on one maze | [`Prepared`], or [`QuerySolver`] and [`QueryList`] |
//! | Compute distances and statistics | [`Distances`], [`Maze::census`], [`Puzzle::access`] |
//! | Format or render a maze or a route | [`write`](mod@write) |
//! | Validate the answer of another program | [`Judge`] |
//! | Generate a maze | [`Generator`] |
//!
//! # Serde
//!
//! The optional feature `serde` implements `Serialize` and `Deserialize` for the value types.
//! Deserialization validates as the constructors do.
//!
//! | Type | As JSON |
//! |---|---|
//! | [`Loc`] | `{"row":0,"col":1}` |
//! | [`Maze`] | `{"cols":3,"rows":["#..",".#."]}` |
//! | [`Route`] | `{"start":{"row":0,"col":1},"moves":["R","D"],"diagonal":"none"}` |
//! | [`Length`] | `{"unit_moves":2,"sqrt_2_moves":1,"is_octile":true}` |
//! | [`Order`], [`DirectionSet`], and each enum that has `NAMES`, such as [`Direction`] and [`Algorithm`] | The string that `Display` prints |
//! | [`Puzzle`], [`Query`], [`Wall`], [`Census`], [`Access`], [`Breach`] | The public fields. A puzzle omits the image that it was read from. |
//!
//! # In a game
//!
//! With `default-features = false` the library reads only text, starts no thread, and builds for
//! WebAssembly. The features `pictures` and `threads` enable images and parallelism, and `cli`
//! builds the command.
//!
//! Index construction and query lists run in the caller's rayon pool, or else in rayon's global
//! pool. As with any use of rayon, do not hold a lock during those calls that other tasks of the
//! pool acquire. A single solve is safe under a lock.
//!
//! ```
//! use mazesolve::{Diagonal, Loc, Maze, Prepared};
//!
//! struct Level {
//!     map: Prepared,
//! }
//!
//! let (player, door, monster) = (Loc::new(0, 0), Loc::new(2, 2), Loc::new(4, 4));
//! let maze = Maze::from_fn(5, 5, |loc| loc.col != door.col)?;
//! let mut level = Level { map: Prepared::new(maze, Diagonal::King) };
//! assert_eq!(level.map.route(monster, player), None);
//!
//! let mut maze = level.map.into_maze();
//! maze.set_floor(door, true);
//! level.map = Prepared::new(maze, Diagonal::King);
//! let chase = level.map.route(monster, player).expect("the door is open");
//! assert_eq!(chase.locs().nth(1), Some(Loc::new(3, 3)));
//! # Ok::<(), mazesolve::TooLarge>(())
//! ```

// Each module imports only those before it in this list.
mod util;

mod geometry;

mod bitgrid;

mod imaging;

mod model;

mod search;

mod analysis;

mod generate;

mod syntax;

mod read;

mod check;

pub mod write;

pub use analysis::{Access, Breach, Census};
pub use check::{AnswerErrorKind, Explanation, Judge, Reading, Verdict, Violation, check};
pub use generate::{BadSize, Generator, Style};
pub use geometry::{
    Base, Diagonal, Direction, DirectionSet, InvalidDirectionSetError, InvalidOrderError, Length,
    Loc, Order, TooLarge, Unit,
};
pub use model::{BadRoute, Locs, Maze, Puzzle, Query, Reason, Role, Route, Wall};
pub use read::{
    AxisOrder, CellWidth, Contents, Document, End, Hint, ImageAmbiguity, ParseEndError, QueryError,
    QueryErrorKind, QueryList, ReadError, ReadErrorKind, ReadOptions, Starts, Symbol,
    UnsupportedFormat, WallAmbiguity,
};
pub use search::{
    Algorithm, Count, CountError, Cut, Distances, Event, Listing, ListingError, Prepared,
    QueryAnswers, QuerySolver, RestrictedDiagonalError, Routes, Solver, UnsupportedDiagonalError,
};
pub use syntax::{Diagnostic, ParseError, Position, TextError};
pub use util::enum_names::UnknownNameError;
pub use util::escape::printable;

/// Items that only the `mazesolve` command uses. They may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::util::parallel;
    pub use crate::write::private::{Minimap, PaletteIndex, format_json_string};
}
