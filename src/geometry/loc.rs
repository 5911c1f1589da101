//! The coordinates of a cell.

use super::Direction;
use std::fmt;

/// The 0-based coordinates of a cell, from the top left. The ordering is row-major.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Loc {
    /// The row index, which increases downward.
    pub row: usize,
    /// The column index, which increases to the right.
    pub col: usize,
}

impl Loc {
    /// Returns the cell at `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// Returns the adjacent cell in `direction`.
    ///
    /// A step over the top or left edge wraps around to `usize::MAX`, which is outside every maze.
    /// [`Self::checked_step`] returns `None` instead.
    #[inline(always)]
    #[must_use]
    pub const fn step(self, direction: Direction) -> Self {
        self.step_by(direction, 1)
    }

    /// Returns the adjacent cell in `direction`, or `None` if a coordinate would overflow, as in a
    /// step over the top or left edge.
    ///
    /// ```
    /// use mazesolve::{Direction, Loc};
    ///
    /// assert_eq!(Loc::new(0, 0).checked_step(Direction::Down), Some(Loc::new(1, 0)));
    /// assert_eq!(Loc::new(0, 0).checked_step(Direction::Up), None);
    /// ```
    #[inline]
    #[must_use]
    pub fn checked_step(self, direction: Direction) -> Option<Self> {
        let (row_delta, col_delta) = direction.offset();
        Some(Self::new(
            self.row.checked_add_signed(row_delta)?,
            self.col.checked_add_signed(col_delta)?,
        ))
    }

    /// Returns the cell `count` steps away in `direction`. It wraps as [`Self::step`] does.
    #[inline(always)]
    pub(crate) const fn step_by(self, direction: Direction, count: usize) -> Self {
        let (row_delta, col_delta) = direction.offset();
        Self {
            row: self.row.wrapping_add_signed(row_delta * count as isize),
            col: self.col.wrapping_add_signed(col_delta * count as isize),
        }
    }

    /// Returns the number of cardinal moves to `other` in a maze without walls.
    #[inline(always)]
    pub(crate) const fn manhattan_distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row).wrapping_add(self.col.abs_diff(other.col))
    }
}

impl From<(usize, usize)> for Loc {
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl From<Loc> for (usize, usize) {
    fn from(loc: Loc) -> Self {
        (loc.row, loc.col)
    }
}

/// Prints `(row,col)`.
impl fmt::Display for Loc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = format_args!("({},{})", self.row, self.col);
        if f.width().is_some() { f.pad(&text.to_string()) } else { f.write_fmt(text) }
    }
}
