//! Cropping, row selection and transposition of a [`BitGrid`].

use super::tile::{self, FIRST_ROW, TileOps};
use super::{BitGrid, BitRow};
use crate::geometry::Direction::Up;
use crate::geometry::{Loc, Rect};

impl BitGrid {
    /// Returns the subgrid of `rows` by `cols` cells that starts at `top_left`. Cells beyond the
    /// bounds of this grid are clear.
    pub fn crop(&self, top_left: Loc, rows: usize, cols: usize) -> Self {
        let mut source_bits = BitRow::default();
        Self::from_rows(rows, cols, |row, bits| {
            let source_row = top_left.row + row;
            if source_row < self.rows() {
                self.read_row(source_row, &mut source_bits);
                bits.push_range(&source_bits, top_left.col..top_left.col + cols);
            }
        })
    }

    /// Returns the subgrid in `rect` by copying whole tiles. Each side of `rect` must lie on a tile
    /// boundary or on the edge of the grid.
    pub fn crop_aligned(&self, rect: Rect) -> Self {
        let mut cropped = Self::new(rect.rows(), rect.cols());
        let tile_rows = rect.top_left.row / 8..=rect.bottom_right.row / 8;
        let tile_cols = rect.top_left.col / 8..=rect.bottom_right.col / 8;
        for (target_tile_row, source_tile_row) in tile_rows.enumerate() {
            let source_tiles = &self.tile_row(source_tile_row)[tile_cols.clone()];
            cropped.tile_row_mut(target_tile_row).copy_from_slice(source_tiles);
        }
        cropped
    }

    /// Returns the indices of row 0 and of every row that differs from the row above it.
    pub fn find_distinct_rows(&self) -> Vec<usize> {
        let mut distinct_rows = Vec::new();
        for tile_row in 0..self.rows().div_ceil(8) {
            let tiles_above = &self.tiles()[tile_row * self.stride() + 1..];
            let tile_pairs = self.tile_row(tile_row).iter().zip(tiles_above);
            let changes = tile_pairs.fold(0, |changes, (&tile, &tile_above)| {
                changes | (tile ^ tile.neighbour_mask(Up, tile_above))
            });
            let is_distinct = |&row: &usize| row == 0 || changes >> (row % 8 * 8) & FIRST_ROW != 0;
            let rows = 8 * tile_row..self.rows().min(8 * tile_row + 8);
            distinct_rows.extend(rows.filter(is_distinct));
        }
        distinct_rows
    }

    /// Returns the grid whose row `i` is row `rows[i]` of this grid.
    pub fn select_rows(&self, rows: &[usize]) -> Self {
        let mut selected = Self::new(rows.len(), self.cols());
        for (target_row, &source_row) in rows.iter().enumerate() {
            let target_tiles = selected.tile_row_mut(target_row / 8);
            for (target, source) in target_tiles.iter_mut().zip(self.tile_row(source_row / 8)) {
                let row_bits = source >> (source_row % 8 * 8) & FIRST_ROW;
                *target |= row_bits << (target_row % 8 * 8);
            }
        }
        selected
    }

    /// Returns the grid with rows and columns swapped.
    pub fn transpose(&self) -> Self {
        let mut transposed = Self::new(self.cols(), self.rows());
        let stride = transposed.stride();
        for tile_row in 0..self.rows().div_ceil(8) {
            let column_start = stride + 1 + tile_row;
            let target_tiles = transposed.tiles_mut()[column_start..].iter_mut().step_by(stride);
            target_tiles
                .zip(self.tile_row(tile_row))
                .for_each(|(target, &source)| *target = tile::transpose(source));
        }
        transposed
    }
}

#[cfg(test)]
mod tests {
    use super::super::test_support::{assert_same_grid, generate_grids};
    use super::*;

    #[test]
    fn crop_copies_cells_and_clears_those_out_of_bounds() {
        for grid in generate_grids(50) {
            for top_left in [(0, 0), (3, 5), (8, 63)].map(Loc::from) {
                let expected = BitGrid::from_fn(10, 70, |loc| {
                    let source = Loc::new(top_left.row + loc.row, top_left.col + loc.col);
                    grid.contains(source) && grid.get(source)
                });
                assert_same_grid(&grid.crop(top_left, 10, 70), &expected);
            }
        }
    }

    #[test]
    fn crop_aligned_matches_crop() {
        let top_left = Loc::new(8, 8);
        for grid in generate_grids(50).filter(|grid| grid.contains(top_left)) {
            let (rows, cols) = (grid.rows() - 8, grid.cols() - 8);
            let actual = grid.crop_aligned(Rect::from_size(top_left, rows, cols));
            assert_same_grid(&actual, &grid.crop(top_left, rows, cols));
        }
    }

    #[test]
    fn transpose_swaps_rows_and_columns() {
        for grid in generate_grids(50) {
            let is_set = |loc: Loc| grid.get(Loc::new(loc.col, loc.row));
            let expected = BitGrid::from_fn(grid.cols(), grid.rows(), is_set);
            assert_same_grid(&grid.transpose(), &expected);
        }
    }

    #[test]
    fn selecting_distinct_rows_removes_repeats() {
        let grid = BitGrid::from_fn(20, 12, |loc| loc.col == 7 + loc.row / 6);
        let distinct_rows = grid.find_distinct_rows();
        assert_eq!(distinct_rows, [0, 6, 12, 18]);
        let expected = BitGrid::from_fn(4, 12, |loc| loc.col == 7 + loc.row);
        assert_same_grid(&grid.select_rows(&distinct_rows), &expected);
    }
}
