//! Validates another program's answer to a puzzle.
//!
//! 1. [`parser`] extracts what the answer asserts, without looking at the maze.
//! 2. [`candidate`] and [`grid_answer`] turn that into candidate routes, and [`validate`] follows
//!    each of them through the maze.
//! 3. [`judge`] combines the candidates, the declared lengths and any no-route claim into one
//!    [`Verdict`], or into an [`AnswerErrorKind`] if the answer is ambiguous.

mod candidate;
mod error;
mod explain;
mod grid_answer;
mod judge;
mod length;
mod parser;
mod validate;
mod verdict;

pub use error::AnswerErrorKind;
pub use judge::{Judge, check};
pub use verdict::{Explanation, Reading, Verdict, Violation};
