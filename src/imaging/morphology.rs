//! Construction, measurement and morphological operations for binary images.

use crate::bitgrid::{BitGrid, BitRow, tile};
use crate::geometry::Direction;
use std::ops::Range;

impl BitRow {
    /// Replaces the row with one bit per element of `values`, set if that element satisfies
    /// `predicate`.
    #[inline]
    pub fn set_from_predicate<T: Copy>(&mut self, values: &[T], predicate: impl Fn(T) -> bool) {
        self.clear();
        for chunk in values.chunks(64) {
            let mut flags = [0; 64];
            for (flag, &value) in flags.iter_mut().zip(chunk) {
                *flag = u8::from(predicate(value));
            }
            // Eight flag bytes form an 8x8 tile whose first column holds their low bits.
            let pack_flags = |flags: &[u8; 8]| {
                u64::from(tile::extract_line(u64::from_le_bytes(*flags), Direction::Down, 0))
            };
            let word =
                flags.as_chunks().0.iter().rfold(0, |word, flags| word << 8 | pack_flags(flags));
            self.push_bits(word, chunk.len());
        }
    }

    /// Appends copies of `bit` until the row has at least `len` bits.
    fn pad_to_len(&mut self, len: usize, bit: bool) {
        while let count @ 1.. = len.saturating_sub(self.len()).min(64) {
            self.push_bits(if bit { u64::MAX >> (64 - count) } else { 0 }, count);
        }
    }
}

impl BitGrid {
    /// Returns the length of the boundary of the set pixels, including that of their holes.
    pub fn perimeter(&self) -> u64 {
        4 * self.count_ones() as u64 - 2 * self.count_adjacent_pairs()
    }

    /// Creates a grid of `rows` by `cols` pixels in which `runs` are set.
    ///
    /// Each run is a row and a range of columns, which is clipped to the grid. The runs must be in
    /// row-major order.
    pub fn from_runs(
        rows: usize,
        cols: usize,
        runs: impl Iterator<Item = (usize, Range<usize>)>,
    ) -> Self {
        let mut runs = runs.filter(|(_, run)| !run.is_empty()).peekable();
        Self::from_rows(rows, cols, |row, bits| {
            while let Some((_, run)) = runs.next_if(|&(run_row, _)| run_row == row) {
                bits.pad_to_len(run.start.min(cols), false);
                bits.pad_to_len(run.end.min(cols), true);
            }
        })
    }

    /// Returns the grid enlarged by `factor` with nearest-neighbour sampling, and cropped to `rows`
    /// by `cols` pixels.
    pub fn upscale(&self, factor: usize, rows: usize, cols: usize) -> Self {
        let scale_runs = |row| {
            let source_runs = self.find_row_runs(row / factor).into_iter();
            source_runs.map(move |run| (row, run.start * factor..run.end * factor))
        };
        Self::from_runs(rows, cols, (0..rows).flat_map(scale_runs))
    }

    /// Replaces each 8x8 tile with the bitwise `operation` of that tile and the same tile of
    /// `operand`.
    ///
    /// The grids must have the same size, and `operation` must map two clear bits to a clear bit,
    /// so that the padding stays clear.
    pub fn combine(&mut self, operand: &Self, operation: impl Fn(u64, u64) -> u64) {
        for (tile, &operand_tile) in self.tiles_mut().iter_mut().zip(operand.tiles()) {
            *tile = operation(*tile, operand_tile);
        }
    }

    /// Returns the dilation by one pixel: the set pixels and their four cardinal neighbours.
    pub fn dilate(&self) -> Self {
        // Starting from a full grid masks out the padding.
        let mut dilated = Self::filled(self.rows(), self.cols());
        let tiles = dilated.tiles_mut().iter_mut().enumerate();
        for (index, bits) in tiles.filter(|(_, bits)| **bits != 0) {
            let neighbours = tile::load_neighbour_masks(self.tiles(), self.stride(), index);
            *bits &= neighbours.into_iter().fold(self.tiles()[index], |union, mask| union | mask);
        }
        dilated
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Loc;

    #[test]
    fn dilation_adds_cardinal_neighbours_across_tiles() {
        let dilated = BitGrid::from_fn(9, 9, |loc| loc == Loc::new(7, 8)).dilate();
        assert_eq!(Vec::from_iter(dilated.runs()), [(6, 8..9), (7, 7..9), (8, 8..9)]);
    }

    #[test]
    fn perimeter_includes_holes() {
        assert_eq!(BitGrid::from_fn(3, 3, |loc| loc != Loc::new(1, 1)).perimeter(), 16);
    }
}
