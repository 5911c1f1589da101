//! The subgoal graph of a maze, and A* on it for one route with diagonal moves.
//!
//! A shortest route only needs to turn at the corner of a wall. Those cells are the *subgoals*, and
//! a search can skip all cells between them. This module stores no edges: it computes those of a
//! subgoal on demand. The [`index`](super::index) module stores them, to answer many queries.
//! `docs/queries.md` explains the method.
//!
//! | File | Contents |
//! |---|---|
//! | [`grid`] | Which cells are subgoals, and their node numbers |
//! | [`freespace_path`] | The shortest path between two cells if there were no walls |
//! | [`raycast`], [`visibility`] | Which subgoals such a path reaches from a cell |
//! | [`heading`], [`edge`] | The edges, and the turns between them that a shortest route can make |
//! | [`open_list`] | The costs and the priority queue of A* |
//! | [`astar`] | The search for one route |

mod astar;
pub(super) mod edge;
pub(super) mod freespace_path;
pub(super) mod grid;
pub(super) mod heading;
pub(super) mod open_list;
mod raycast;
pub(super) mod visibility;

pub use astar::{find_route, try_find_octile_cost};
