//! The maximum size of a maze.

/// The maximum number of rows, and of columns.
pub const MAX_SIDE: usize = 10_000_000;
/// The maximum number of cells.
pub const MAX_CELLS: usize = 2_000_000_000;

/// The error returned when a size exceeds [`Maze::MAX_SIDE`](crate::Maze::MAX_SIDE) or
/// [`Maze::MAX_CELLS`](crate::Maze::MAX_CELLS).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("too large: a maze has at most 2,000,000,000 cells, and 10,000,000 on a side")]
pub struct TooLarge;

/// Validates the size of a maze of `rows` by `cols` cells.
///
/// # Errors
///
/// Returns [`TooLarge`] if the size exceeds [`MAX_SIDE`] or [`MAX_CELLS`].
pub fn check_size(rows: usize, cols: usize) -> Result<(), TooLarge> {
    let is_within_limits = rows.max(cols) <= MAX_SIDE && rows.saturating_mul(cols) <= MAX_CELLS;
    if is_within_limits { Ok(()) } else { Err(TooLarge) }
}
