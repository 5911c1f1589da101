//! Seeded random grids for the unit tests of this module.

use super::BitGrid;
use crate::geometry::Loc;
use rand_pcg::{Pcg64Mcg, rand_core::Rng};

/// Side lengths below, at and above the size of a tile and of a word.
const SIDES: [usize; 7] = [1, 7, 8, 9, 17, 64, 65];

/// Returns a grid for each pair of [`SIDES`], with each cell set with a probability of
/// `set_percent` percent.
pub fn generate_grids(set_percent: u64) -> impl Iterator<Item = BitGrid> {
    let mut random = Pcg64Mcg::new(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
    let sizes = SIDES.into_iter().flat_map(|rows| SIDES.map(|cols| (rows, cols)));
    sizes.map(move |(rows, cols)| {
        BitGrid::from_fn(rows, cols, |_| random.next_u64() % 100 < set_percent)
    })
}

/// Returns every cell of `grid`, set or clear, in row-major order.
pub fn iter_cells(grid: &BitGrid) -> impl Iterator<Item = Loc> {
    (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| Loc::new(row, col)))
}

/// Asserts that the grids are equal, including the padding around their cells.
#[track_caller]
pub fn assert_same_grid(actual: &BitGrid, expected: &BitGrid) {
    assert_eq!((actual.rows(), actual.cols()), (expected.rows(), expected.cols()));
    assert_eq!(actual.tiles(), expected.tiles(), "size {}x{}", actual.rows(), actual.cols());
}
