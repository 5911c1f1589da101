//! Runs of consecutive set cells in a [`BitGrid`].

use super::{BitGrid, BitRow, tile};
use crate::geometry::{Direction, Loc};
use std::ops::Range;

impl BitGrid {
    /// Returns the number of consecutive set cells after `from` in the cardinal `direction`, up to
    /// `limit`. The cell `from` itself is not counted.
    #[inline(always)]
    pub fn run_length(&self, from: Loc, direction: Direction, limit: usize) -> usize {
        let first = from.step(direction);
        let tiles = self.tiles();
        let mut tile_index = self.tile_index(first);
        let mut count = 0;
        // The row or column of the tile that the run follows, and the position of `first` in it.
        let (line_index, position) = match direction {
            Direction::Up | Direction::Down => (first.col % 8, first.row % 8),
            _ => (first.row % 8, first.col % 8),
        };
        let is_backward = matches!(direction, Direction::Up | Direction::Left);
        let mut skipped_count = if is_backward { 7 - position } else { position };
        loop {
            let clear_cells = tile::extract_line(!tiles[tile_index], direction, line_index);
            let length_in_tile = if is_backward {
                (clear_cells << skipped_count).leading_zeros()
            } else {
                (clear_cells >> skipped_count).trailing_zeros()
            };
            if length_in_tile < 8 {
                return limit.min(count + length_in_tile as usize);
            }
            (count, skipped_count) = (count + 8 - skipped_count, 0);
            if count >= limit {
                return limit;
            }
            tile_index = tile_index.wrapping_add(self.tile_offset(direction));
        }
    }

    /// Returns each horizontal run of set cells as its row and its columns, in row-major order.
    pub fn runs(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        (0..self.rows())
            .flat_map(|row| self.find_row_runs(row).into_iter().map(move |run| (row, run)))
    }

    /// Returns the column range of each run of set cells in `row`, from left to right.
    pub(crate) fn find_row_runs(&self, row: usize) -> Vec<Range<usize>> {
        let mut bits = BitRow::default();
        self.read_row(row, &mut bits);
        bits.runs().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::test_support::{generate_grids, iter_cells};
    use super::*;

    #[test]
    fn run_length_matches_cell_by_cell_count() {
        for grid in generate_grids(90).chain([BitGrid::filled(16, 24)]) {
            for from in iter_cells(&grid) {
                for direction in Direction::STRAIGHT {
                    let is_set = |&steps: &usize| grid.get(from.step_by(direction, steps));
                    let expected = (1..).take_while(is_set).count();
                    for limit in [0, 3, 8, usize::MAX] {
                        let actual = grid.run_length(from, direction, limit);
                        assert_eq!(actual, expected.min(limit), "{direction} from {from}");
                    }
                }
            }
        }
    }

    #[test]
    fn runs_are_in_row_major_order() {
        let grid = BitGrid::from_fn(2, 10, |loc| loc.col != 8 * loc.row);
        assert_eq!(grid.runs().collect::<Vec<_>>(), [(0, 1..10), (1, 0..8), (1, 9..10)]);
    }
}
