//! Sets of cells, stored as one bit per cell in 8x8 tiles, and operations on whole tiles.

mod batch;
mod bounds;
mod components;
mod edge_mask;
mod grid;
pub mod lanes;
mod row;
mod runs;
mod sparse;
#[cfg(test)]
mod test_support;
pub mod tile;
mod transform;

pub use batch::TileBatch;
pub use edge_mask::EdgeMask;
pub use grid::BitGrid;
pub use row::BitRow;
pub use sparse::SparseSet;
