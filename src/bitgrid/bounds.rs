//! The bounding box of a [`BitGrid`], and its coverage of the border of a [`Rect`].

use super::{BitGrid, tile};
use crate::geometry::{Loc, Rect};

impl Rect {
    /// Returns the rectangle that covers all of `grid`.
    pub fn from_grid(grid: &BitGrid) -> Self {
        Self::from_size(Loc::new(0, 0), grid.rows(), grid.cols())
    }

    /// Returns the smallest rectangle that contains every set cell, or `None` if no cell is set.
    pub fn bounding_box(grid: &BitGrid) -> Option<Self> {
        let tile_rows = (0..grid.rows().div_ceil(8)).map(|index| (index, grid.tile_row(index)));
        // In a tile row, the extreme columns are in the first and last non-empty tiles, and the
        // extreme rows are those of the union of all tiles.
        let extreme_cells = tile_rows.flat_map(|(tile_row, tiles)| {
            let outer_tile_cols = [
                tiles.iter().position(|&tile| tile != 0),
                tiles.iter().rposition(|&tile| tile != 0),
            ];
            let union = tiles.iter().fold(0, |union, tile| union | tile);
            outer_tile_cols.into_iter().flatten().flat_map(move |tile_col| {
                let extreme_rows = [union.trailing_zeros(), union.ilog2()]
                    .map(|bit_index| 8 * tile_row + bit_index as usize / 8);
                tile::iter_set_bits(tiles[tile_col]).flat_map(move |bit_index| {
                    extreme_rows.map(|row| Loc::new(row, 8 * tile_col + bit_index % 8))
                })
            })
        });
        Self::enclosing(extreme_cells)
    }

    /// Returns the number of border cells that are set in `cells`.
    pub fn count_border_cells(self, cells: &BitGrid) -> usize {
        self.border_cells().filter(|&loc| cells.get(loc)).count()
    }

    /// Returns true if at least `min_percent` percent of the border cells are set in `walls`.
    pub fn is_border_covered(self, min_percent: usize, walls: &BitGrid) -> bool {
        100 * self.count_border_cells(walls) >= min_percent * self.border_cell_count()
    }
}

#[cfg(test)]
mod tests {
    use super::super::test_support::generate_grids;
    use super::*;

    #[test]
    fn bounding_box_matches_box_of_all_set_cells() {
        let to_corners = |rect: Option<Rect>| rect.map(Rect::corners);
        for grid in generate_grids(1) {
            let expected = Rect::enclosing(grid.iter_set_cells());
            assert_eq!(to_corners(Rect::bounding_box(&grid)), to_corners(expected));
        }
    }
}
