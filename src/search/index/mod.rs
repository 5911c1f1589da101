//! The query index: a stored, contracted [subgoal graph](super::subgoal) that answers many
//! shortest-route queries on one maze. `docs/queries.md` explains the method.
//!
//! | File | Contents |
//! |---|---|
//! | [`query_solver`] | [`QuerySolver`], which decides whether a list of queries repays an index |
//! | [`prepared`] | [`Prepared`], a maze with an index if [`size_estimate`] is within the limits |
//! | [`query_engine`] | An index with the per-thread buffers that its queries need |
//! | [`hierarchy`] | The index itself, and the search for the cost of one query |
//! | [`graph`], [`contraction`], [`taut_graph`], [`landmarks`] | The steps that build it, in order |
//! | [`unpack`] | The conversion of a query's costs to a route |

mod contraction;
mod graph;
mod hierarchy;
mod landmarks;
mod prepared;
mod query_engine;
mod query_solver;
mod size_estimate;
mod taut_graph;
mod unpack;

pub use prepared::Prepared;
pub use query_solver::{QueryAnswers, QuerySolver};
