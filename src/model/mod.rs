//! The maze, its endpoints and a route through it.

mod locs;
mod maze;
mod packed_moves;
mod puzzle;
mod rooms;
mod route;
#[cfg(feature = "serde")]
mod serialization;
mod wall;

pub use locs::Locs;
pub use maze::Maze;
pub use packed_moves::PackedMoves;
pub use puzzle::{Puzzle, Query, Role};
pub use rooms::find_lattice_defect;
pub use route::{BadRoute, Route};
pub use wall::{Reason, Wall};
