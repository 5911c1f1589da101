//! Statistics and reachability of a maze. Only the four cardinal moves are considered.

mod reachability;
mod statistics;
mod wall_removal;

pub use reachability::{Access, Breach};
pub use statistics::Census;
