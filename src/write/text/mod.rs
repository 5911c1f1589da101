//! The text formats for routes, mazes and distances.

pub mod digits;
pub mod distances;
pub mod grid;
pub mod json;
pub mod route;
