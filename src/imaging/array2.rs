//! A two-dimensional array, which holds one value for each pixel of an image.

use crate::bitgrid::BitGrid;
use crate::geometry::Loc;

/// A two-dimensional array in row-major order.
pub struct Array2<T> {
    /// The elements. Their count is a multiple of `cols`.
    pub values: Vec<T>,
    /// The number of columns, which must be positive.
    pub cols: usize,
}

impl<T: Copy> Array2<T> {
    /// Creates an array that has no rows yet, with capacity for `rows` rows of `cols` elements.
    pub fn with_capacity(rows: usize, cols: usize) -> Self {
        Self { values: Vec::with_capacity(rows * cols), cols }
    }

    /// Returns the number of rows.
    pub fn rows(&self) -> usize {
        self.values.len() / self.cols
    }

    /// Returns the elements of `row`.
    pub fn row(&self, row: usize) -> &[T] {
        &self.values[row * self.cols..][..self.cols]
    }

    /// Returns the element at `loc`, or `None` if `loc` is out of bounds.
    #[inline]
    pub fn get(&self, loc: Loc) -> Option<T> {
        // The loose bound on the row rejects a wrapped index without the division in `rows`.
        if loc.col < self.cols && loc.row < self.values.len() {
            self.values.get(loc.row * self.cols + loc.col).copied()
        } else {
            None
        }
    }

    /// Returns a binary image in which a pixel is set if its element satisfies `predicate`.
    pub fn to_mask(&self, predicate: impl Fn(T) -> bool) -> BitGrid {
        BitGrid::from_rows(self.rows(), self.cols, |row, bits| {
            bits.set_from_predicate(self.row(row), &predicate)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn get_returns_none_out_of_bounds() {
        let array = Array2 { values: vec![1, 2, 3, 4, 5, 6], cols: 3 };
        assert_eq!(array.get(Loc::new(1, 2)), Some(6));
        for loc in [Loc::new(0, 3), Loc::new(2, 0), Loc::new(usize::MAX, 0)] {
            assert_eq!(array.get(loc), None);
        }
    }
}
