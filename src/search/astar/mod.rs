//! A* for the four cardinal moves. `docs/astar.md` explains it with a diagram.
//!
//! [`hadlock`] is A* on whole tiles, and the last stage of the default [pipeline](super::pipeline).
//! It expands [`layers`] from the goals, also from the start if that takes long ([`meeting`]), and
//! falls back to BFS when it exceeds its [`budget`].
//!
//! It does not visit cells one by one, so a search with an observer runs [`per_cell`].

mod budget;
pub mod hadlock;
mod labels;
mod layers;
mod meeting;
pub mod per_cell;
mod wavefront;
