//! The memory layout of [`BitGrid`], its constructors, and access to its cells, rows and tiles.

use super::BitRow;
use super::tile::{self, FIRST_COL, FIRST_ROW};
use crate::geometry::{Direction, Loc};
use crate::util::word_buffer::WordBuffer;
use fearless_simd::{Level, dispatch};

/// The number of empty 8x8 tiles at the end of the buffer, so that a SIMD vector can be loaded at
/// any tile.
const TRAILING_PADDING_TILES: usize = 16;
/// The width from which [`BitGrid::push_row`] expects a large grid, and reserves memory for a
/// square of this side at once. The reservation gets huge pages from the start, and avoids repeated
/// reallocation.
const MIN_PREALLOCATED_COLS: usize = 2048;

/// A two-dimensional bit set, stored in [tiles](super::tile) of 8x8 cells.
///
/// Tiles are in row-major order. There is an empty tile row above and below the grid, and an empty
/// tile before each tile row. Every tile that holds a cell therefore has all eight neighbours, and
/// a step needs no bounds check. All bits outside the grid are clear.
#[derive(Clone)]
pub struct BitGrid {
    tiles: WordBuffer,
    rows: usize,
    cols: usize,
}

impl BitGrid {
    /// Returns a grid of `rows` by `cols` cells with every cell clear.
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { tiles: WordBuffer::zeroed(Self::tile_count(rows, cols)), rows, cols }
    }

    /// Returns a grid of `rows` by `cols` cells with every cell set.
    pub fn filled(rows: usize, cols: usize) -> Self {
        Self::new(rows, cols).into_inverted()
    }

    /// Builds a grid by calling `fill_row` for each row index, top to bottom.
    ///
    /// `fill_row` receives an empty [`BitRow`] and appends at most `cols` bits to it. Cells beyond
    /// those bits are clear.
    #[inline]
    pub fn from_rows(
        rows: usize,
        cols: usize,
        mut fill_row: impl FnMut(usize, &mut BitRow),
    ) -> Self {
        let mut grid = Self::new(rows, cols);
        let mut bits = BitRow::default();
        for row in 0..rows {
            bits.clear();
            fill_row(row, &mut bits);
            grid.write_row(row, &bits);
        }
        grid
    }

    /// Builds a grid by calling `is_set` for each cell, in row-major order.
    #[inline]
    pub fn from_fn(rows: usize, cols: usize, mut is_set: impl FnMut(Loc) -> bool) -> Self {
        Self::from_rows(rows, cols, |row, bits| {
            (0..cols).for_each(|col| bits.push(is_set(Loc::new(row, col))));
        })
    }

    /// Returns the complement of the grid, reusing its memory.
    pub fn into_inverted(mut self) -> Self {
        self.invert();
        self
    }

    /// Returns the number of 8x8 tiles, including padding, in a grid of `rows` by `cols` cells.
    fn tile_count(rows: usize, cols: usize) -> usize {
        (rows.div_ceil(8) + 2) * (cols.div_ceil(8) + 1) + TRAILING_PADDING_TILES
    }

    /// Returns the height in cells.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Returns the width in cells.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Returns the number of cells, set or clear.
    pub fn area(&self) -> usize {
        self.rows * self.cols
    }

    /// Estimates the number of cells that BFS visits before it reaches a goal `distance` moves
    /// away.
    pub fn estimate_bfs_area(&self, distance: usize) -> usize {
        distance.min(self.rows) * distance.min(self.cols)
    }

    /// Returns the difference between the index of an 8x8 tile in [`Self::tiles`] and the index of
    /// the tile below it.
    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.cols.div_ceil(8) + 1
    }

    /// Returns all 8x8 tiles, including the empty ones around the grid.
    #[inline(always)]
    pub fn tiles(&self) -> &[u64] {
        &self.tiles
    }

    /// Returns all 8x8 tiles, including the empty ones around the grid. The caller must not set a
    /// bit outside the grid.
    #[inline(always)]
    pub fn tiles_mut(&mut self) -> &mut [u64] {
        &mut self.tiles
    }

    /// Returns the tiles that hold rows `8 * tile_row..8 * tile_row + 8`, without padding.
    pub fn tile_row(&self, tile_row: usize) -> &[u64] {
        &self.tiles[(tile_row + 1) * self.stride()..][1..self.stride()]
    }

    /// Like [`Self::tile_row`], but mutable. The caller must not set a bit outside the grid.
    pub fn tile_row_mut(&mut self, tile_row: usize) -> &mut [u64] {
        let stride = self.stride();
        &mut self.tiles[(tile_row + 1) * stride..][1..stride]
    }

    /// Returns the index of the 8x8 tile that holds `loc`. `loc` must be in the grid or adjacent to
    /// the grid.
    #[inline(always)]
    pub fn tile_index(&self, loc: Loc) -> usize {
        loc.row.wrapping_add(8) / 8 * self.stride() + loc.col.wrapping_add(8) / 8
    }

    /// Returns the cell stored in bit `bit_index` of the tile at `tile_index`.
    #[inline(always)]
    pub fn loc_from_tile_bit(&self, tile_index: usize, bit_index: usize) -> Loc {
        let tile_row = tile_index / self.stride() - 1;
        let tile_col = tile_index % self.stride() - 1;
        Loc::new(tile_row * 8 + bit_index / 8, tile_col * 8 + bit_index % 8)
    }

    /// Returns the cells that the set bits of `bits` represent in the tile at `tile_index`.
    #[inline(always)]
    pub fn locs_in_tile(&self, tile_index: usize, bits: u64) -> impl Iterator<Item = Loc> {
        tile::iter_set_bits(bits)
            .map(move |bit_index| self.loc_from_tile_bit(tile_index, bit_index))
    }

    /// Returns the wrapping offset from the index of a tile to that of its neighbour in
    /// `direction`.
    #[inline(always)]
    pub fn tile_offset(&self, direction: Direction) -> usize {
        let (row_delta, col_delta) = direction.offset();
        (row_delta * self.stride() as isize + col_delta) as usize
    }

    /// Returns true if `loc` is within bounds, whether or not it is set.
    #[inline(always)]
    pub fn contains(&self, loc: Loc) -> bool {
        loc.row < self.rows && loc.col < self.cols
    }

    /// Returns true if `loc` is set. `loc` must be in the grid or adjacent to the grid.
    #[inline(always)]
    pub fn get(&self, loc: Loc) -> bool {
        self.tiles[self.tile_index(loc)] & tile::bit_mask(loc) != 0
    }

    /// Sets `loc`, which must be within bounds, to `value`.
    #[inline]
    pub fn set(&mut self, loc: Loc, value: bool) {
        debug_assert!(self.contains(loc));
        let index = self.tile_index(loc);
        let tile = &mut self.tiles[index];
        *tile = if value { *tile | tile::bit_mask(loc) } else { *tile & !tile::bit_mask(loc) };
    }

    /// Returns the set cells one 8x8 tile at a time, which is not row-major order.
    pub fn iter_set_cells(&self) -> impl Iterator<Item = Loc> {
        self.tiles.iter().enumerate().flat_map(|(index, &bits)| self.locs_in_tile(index, bits))
    }

    /// Returns the number of set cells.
    pub fn count_ones(&self) -> usize {
        dispatch!(Level::new(), _ => self.tiles.iter().map(|tile| tile.count_ones() as usize).sum())
    }

    /// Appends `bits` as a new bottom row. `bits` must not be longer than the grid is wide.
    pub fn push_row(&mut self, bits: &BitRow) {
        let row = self.rows;
        self.rows += 1;
        if self.rows == 1 && self.cols >= MIN_PREALLOCATED_COLS {
            // The second `resize` restores the length, and keeps the memory.
            let reserved_len = Self::tile_count(MIN_PREALLOCATED_COLS, MIN_PREALLOCATED_COLS);
            self.tiles.resize(reserved_len.max(self.tiles.len()));
        }
        if row.is_multiple_of(8) {
            self.tiles.resize(Self::tile_count(self.rows, self.cols));
        }
        self.write_row(row, bits);
    }

    /// Copies `bits` into `row`, which must be clear.
    fn write_row(&mut self, row: usize, bits: &BitRow) {
        let tiles = self.tile_row_mut(row / 8);
        dispatch!(Level::new(), _ => scatter_bytes(bits.words(), tiles, row % 8 * 8));
    }

    /// Replaces the contents of `output` with the cells of `row`.
    pub fn read_row(&self, row: usize, output: &mut BitRow) {
        let bytes = self.tile_row(row / 8).iter().map(|tile| (tile >> (row % 8 * 8)) as u8);
        output.assign_from_bytes(bytes, self.cols);
    }

    /// Flips every cell. The padding stays clear.
    pub fn invert(&mut self) {
        let padding_cols = self.cols.wrapping_neg() % 8;
        let last_tile_mask = FIRST_COL * (FIRST_ROW >> padding_cols);
        for tile_row in 0..self.rows.div_ceil(8) {
            let padding_rows = (8 * tile_row + 8).saturating_sub(self.rows);
            let row_mask = u64::MAX >> (8 * padding_rows);
            let tiles = self.tile_row_mut(tile_row);
            tiles.iter_mut().for_each(|tile| *tile ^= row_mask);
            if let Some(last_tile) = tiles.last_mut() {
                *last_tile &= last_tile_mask;
            }
        }
    }

    /// Changes the width to `cols`. New columns are clear, and removed columns must already be
    /// clear.
    pub fn set_cols(&mut self, cols: usize) {
        if cols.div_ceil(8) != self.cols.div_ceil(8) {
            let mut resized = Self::new(self.rows, cols);
            for tile_row in 0..self.rows.div_ceil(8) {
                let pairs = resized.tile_row_mut(tile_row).iter_mut().zip(self.tile_row(tile_row));
                pairs.for_each(|(target, source)| *target = *source);
            }
            *self = resized;
        }
        self.cols = cols;
    }
}

/// ORs byte `i` of `words` into row `shift / 8` of `tiles[i]`, for each tile.
#[inline(always)]
fn scatter_bytes(words: &[u64], tiles: &mut [u64], shift: usize) {
    #[cfg(target_endian = "big")]
    let words = &words.iter().map(|word| word.to_le()).collect::<Vec<_>>();
    for (tile, &byte) in tiles.iter_mut().zip(bytemuck::cast_slice::<u64, u8>(words)) {
        *tile |= u64::from(byte) << shift;
    }
}

impl PartialEq for BitGrid {
    fn eq(&self, other: &Self) -> bool {
        (self.rows, self.cols) == (other.rows, other.cols) && self.tiles() == other.tiles()
    }
}

impl Eq for BitGrid {}

#[cfg(test)]
mod tests {
    use super::super::test_support::{assert_same_grid, generate_grids, iter_cells};
    use super::*;

    #[test]
    fn from_fn_sets_exactly_the_selected_cells() {
        let expected = [(0, 0), (7, 7), (7, 8), (8, 64)].map(Loc::from);
        let grid = BitGrid::from_fn(9, 65, |loc| expected.contains(&loc));
        assert_eq!(grid.iter_set_cells().collect::<Vec<_>>(), expected);
    }

    #[test]
    fn invert_flips_cells_and_leaves_padding_clear() {
        for grid in generate_grids(50) {
            let expected = BitGrid::from_fn(grid.rows(), grid.cols(), |loc| !grid.get(loc));
            assert_same_grid(&grid.into_inverted(), &expected);
        }
    }

    #[test]
    fn filled_sets_every_cell() {
        for (rows, cols) in [(0, 3), (3, 0), (7, 9), (8, 8), (9, 7)] {
            assert_eq!(BitGrid::filled(rows, cols).count_ones(), rows * cols);
        }
    }

    #[test]
    fn read_row_and_push_row_copy_a_grid() {
        for grid in generate_grids(50).chain([BitGrid::filled(9, MIN_PREALLOCATED_COLS)]) {
            let mut copy = BitGrid::new(0, grid.cols());
            let mut bits = BitRow::default();
            for row in 0..grid.rows() {
                grid.read_row(row, &mut bits);
                copy.push_row(&bits);
            }
            assert_same_grid(&copy, &grid);
        }
    }

    #[test]
    fn set_cols_preserves_cells() {
        for grid in generate_grids(50) {
            let mut widened = grid.clone();
            widened.set_cols(grid.cols() + 7);
            assert!(iter_cells(&grid).all(|loc| widened.get(loc) == grid.get(loc)));
            widened.set_cols(grid.cols());
            assert_same_grid(&widened, &grid);
        }
    }
}
