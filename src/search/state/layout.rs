//! The memory layout of BFS and DFS: the mapping between a [`Loc`] and a bit index.

use super::frontier::FrontierEntry;
use crate::bitgrid::BitGrid;
use crate::geometry::{Direction, Loc};
use crate::util::word_buffer::WordBuffer;

/// The width of a strip: one row of a strip is one `u64`.
const STRIP_COLS: usize = 64;
/// The wall columns left of column 0. They are the padding tile of each [`BitGrid`] tile row.
const LEFT_PADDING_COLS: usize = 8;

/// The index of a cell in a [`StripLayout`], which is also its bit index in a bitset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellIndex(pub(in crate::search) usize);

impl CellIndex {
    /// Returns true if the cell is in the first or last column of its strip, so that some of its
    /// neighbours are in another strip.
    #[inline(always)]
    pub(super) fn is_at_strip_edge(self) -> bool {
        self.0.wrapping_sub(1) % STRIP_COLS >= STRIP_COLS - 2
    }
}

/// A numbering of cells that divides the maze into vertical strips of 64 columns.
///
/// A strip is stored top to bottom, one word per row, with a row of wall above and below. The
/// neighbours of a cell are then in three consecutive words, except at the edge of a strip.
#[derive(Clone, Copy)]
pub struct StripLayout {
    /// The number of maze rows, plus the two padding rows.
    words_per_strip: usize,
    strip_count: usize,
}

impl StripLayout {
    /// Returns the layout for a maze of the size of `grid`.
    pub fn from_grid(grid: &BitGrid) -> Self {
        let padded_cols = LEFT_PADDING_COLS + grid.cols() + 1;
        Self { words_per_strip: grid.rows() + 2, strip_count: padded_cols.div_ceil(STRIP_COLS) }
    }

    /// Returns the length in words of a bitset with one bit per cell.
    pub fn word_count(self) -> usize {
        self.words_per_strip * self.strip_count
    }

    /// Returns the index of `loc`, which must be in the maze or adjacent to it.
    #[inline(always)]
    pub fn to_index(self, loc: Loc) -> CellIndex {
        let padded_col = loc.col.wrapping_add(LEFT_PADDING_COLS);
        let word_index = padded_col / STRIP_COLS * self.words_per_strip + loc.row.wrapping_add(1);
        CellIndex(word_index * STRIP_COLS + padded_col % STRIP_COLS)
    }

    /// Returns the row and column of `cell`, which must be in the maze.
    #[inline(always)]
    pub fn to_loc(self, CellIndex(cell): CellIndex) -> Loc {
        // 32-bit division is faster than 64-bit division.
        let word_index = (cell / STRIP_COLS) as u32;
        let words_per_strip = self.words_per_strip as u32;
        let row = (word_index % words_per_strip - 1) as usize;
        let strip_index = (word_index / words_per_strip) as usize;
        Loc::new(row, strip_index * STRIP_COLS + cell % STRIP_COLS - LEFT_PADDING_COLS)
    }

    /// Returns the amount that a move in `direction` adds to a cell index, within one strip.
    #[inline(always)]
    pub const fn offset_within_strip(direction: Direction) -> isize {
        let (row_offset, col_offset) = direction.offset();
        STRIP_COLS as isize * row_offset + col_offset
    }

    /// Returns the neighbour of `cell` in `direction`, which may be in an adjacent strip.
    #[inline(always)]
    pub fn step(self, CellIndex(cell): CellIndex, direction: Direction) -> CellIndex {
        let mut offset = Self::offset_within_strip(direction);
        let col_in_strip = (cell % STRIP_COLS) as isize + direction.offset().1;
        if !(0..STRIP_COLS as isize).contains(&col_in_strip) {
            std::hint::cold_path();
            // The column has already carried into the adjacent word, hence one word less.
            let words_to_skip = self.words_per_strip as isize - 1;
            offset += col_in_strip.signum() * STRIP_COLS as isize * words_to_skip;
        }
        CellIndex(cell.wrapping_add_signed(offset))
    }

    /// Returns the frontier entry for the move from `cell` in `direction`.
    #[inline(always)]
    pub fn make_entry(self, cell: CellIndex, direction: Direction) -> FrontierEntry {
        FrontierEntry::new(self.step(cell, direction), direction)
    }

    /// Returns the cells of `grid` as a bitset in this layout.
    pub fn copy_grid(self, grid: &BitGrid) -> WordBuffer {
        let mut bitset = WordBuffer::zeroed(self.word_count());
        for tile_row in 0..grid.rows().div_ceil(8) {
            let padded_tiles = &grid.tiles()[(tile_row + 1) * grid.stride()..][..grid.stride()];
            let first_row = 8 * tile_row;
            let remaining_rows = grid.rows() - first_row;
            let strips = bitset.chunks_exact_mut(self.words_per_strip);
            for (strip, tiles) in strips.zip(padded_tiles.chunks(8)) {
                let tiles = std::array::from_fn(|index| *tiles.get(index).unwrap_or(&0));
                let rows = transpose_bytes(tiles);
                let words = strip[first_row + 1..].iter_mut();
                words.zip(rows).take(remaining_rows).for_each(|(word, row)| *word = row);
            }
        }
        bitset
    }
}

/// Transposes `words` as an 8x8 matrix of bytes, by swapping blocks of 4x4, 2x2 and 1x1 bytes.
///
/// This converts eight horizontally adjacent tiles into their eight rows of 64 cells.
#[inline(always)]
fn transpose_bytes(mut words: [u64; 8]) -> [u64; 8] {
    for (block_size, mask) in [(4, 0xffff_ffff), (2, 0xffff_0000_ffff), (1, 0x00ff_00ff_00ff_00ff)]
    {
        for upper in (0..8).filter(|index| index & block_size == 0) {
            let lower = upper + block_size;
            let delta = (words[upper] >> (8 * block_size) ^ words[lower]) & mask;
            words[upper] ^= delta << (8 * block_size);
            words[lower] ^= delta;
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn step_matches_loc_step_across_strip_edges() {
        let layout = StripLayout::from_grid(&BitGrid::new(3, 130));
        for loc in (0..3).flat_map(|row| (0..130).map(move |col| Loc::new(row, col))) {
            let cell = layout.to_index(loc);
            assert_eq!(layout.to_loc(cell), loc);
            for direction in Direction::ALL {
                assert_eq!(layout.step(cell, direction), layout.to_index(loc.step(direction)));
            }
        }
    }
}
