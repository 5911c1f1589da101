//! Route search: the algorithms, and the [`Solver`] that selects one.
//!
//! Start with the three textbook algorithms: [`bfs`], [`dfs`] and [`backtrack`].

mod astar;
mod backtrack;
mod bfs;
mod count;
mod dfs;
mod distance;
mod index;
mod min_turns;
mod observer;
mod pipeline;
mod predecessors;
mod problem;
mod pruning;
mod recursive;
mod reduce;
mod routes;
mod solver;
mod state;
mod strategy;
mod subgoal;

pub use count::{Count, CountError};
pub use distance::Distances;
pub(crate) use distance::{find_reachable_cells, find_reachable_cells_with};
pub use index::{Prepared, QueryAnswers, QuerySolver};
pub use observer::{Cut, Event};
pub(crate) use predecessors::GridPredecessorMap;
pub use routes::{Listing, ListingError, Routes};
pub use solver::{Algorithm, RestrictedDiagonalError, Solver, UnsupportedDiagonalError};
