//! Flood fill, connected components and graph statistics of the set cells, computed a tile at a
//! time. Cells are adjacent if they share a side (4-connectivity).

use super::BitGrid;
use super::tile::{self, TileOps};
use crate::geometry::Direction::{self, Down, Right};
use crate::geometry::Loc;
use fearless_simd::{Level, dispatch};

impl BitGrid {
    /// Returns the set cells that are connected to any of `sources`. Clear sources are ignored.
    pub fn flood_fill(&self, sources: &[Loc]) -> Self {
        let mut filled = self.clone();
        let to_seed = |&loc: &Loc| (self.tile_index(loc), tile::bit_mask(loc));
        filled.clear_components(&mut sources.iter().map(to_seed).collect());
        // The cells that were cleared are the result.
        filled
            .tiles_mut()
            .iter_mut()
            .zip(self.tiles())
            .for_each(|(tile, original)| *tile ^= original);
        filled
    }

    /// Returns the number of connected components of the set cells.
    pub fn count_components(&self) -> usize {
        let mut unvisited = self.clone();
        let mut seeds = Vec::new();
        let mut count = 0;
        for (index, [up, down, left, right]) in self.iter_neighbour_masks() {
            let isolated = unvisited.tiles()[index] & !(up | down | left | right);
            count += isolated.count_ones() as usize;
            unvisited.tiles_mut()[index] ^= isolated;
            while let cells @ 1.. = unvisited.tiles()[index] {
                seeds.push((index, cells.isolate_lowest_one()));
                unvisited.clear_components(&mut seeds);
                count += 1;
            }
        }
        count
    }

    /// Returns the number of independent cycles (the circuit rank). `component_count` must be the
    /// result of [`Self::count_components`].
    pub fn count_cycles(&self, component_count: usize) -> usize {
        (self.count_adjacent_pairs() + component_count as u64 - self.count_ones() as u64) as usize
    }

    /// Returns the number of set cells that have exactly one set neighbour.
    pub fn count_dead_ends(&self) -> usize {
        let find_dead_ends = |(index, [up, down, left, right]): (usize, [u64; 4])| {
            // An odd number of neighbours is one or three, and three include an opposite pair.
            self.tiles()[index] & (up ^ down ^ left ^ right) & !(up & down) & !(left & right)
        };
        self.iter_neighbour_masks().map(|tile| find_dead_ends(tile).count_ones() as usize).sum()
    }

    /// Returns the number of pairs of adjacent set cells, which are the edges of the graph.
    pub fn count_adjacent_pairs(&self) -> u64 {
        let tiles = self.tiles();
        let count_pairs = |((&cells, &right_tile), &lower_tile): ((&u64, &u64), &u64)| {
            (cells & cells.neighbour_mask(Right, right_tile)).count_ones()
                + (cells & cells.neighbour_mask(Down, lower_tile)).count_ones()
        };
        let neighbours = tiles.iter().zip(&tiles[1..]).zip(&tiles[self.stride()..]);
        dispatch!(Level::new(), _ => neighbours.map(|tiles| u64::from(count_pairs(tiles))).sum())
    }

    /// Returns the index and the [`tile::load_neighbour_masks`] of each non-empty tile.
    fn iter_neighbour_masks(&self) -> impl Iterator<Item = (usize, [u64; 4])> {
        let (tiles, stride) = (self.tiles(), self.stride());
        (0..tiles.len())
            .filter(|&index| tiles[index] != 0)
            .map(move |index| (index, tile::load_neighbour_masks(tiles, stride, index)))
    }

    /// Clears every component that contains a seed, and leaves `seeds` empty. A seed is a tile
    /// index and a mask of cells in that tile.
    fn clear_components(&mut self, seeds: &mut Vec<(usize, u64)>) {
        let tile_offsets = Direction::STRAIGHT.map(|direction| self.tile_offset(direction));
        let tiles = self.tiles_mut();
        while let Some((index, seed_cells)) = seeds.pop() {
            let passable = tiles[index];
            let cells = tile::flood_fill(seed_cells, passable, [u64::MAX; 4]);
            tiles[index] ^= cells;
            for (direction, tile_offset) in Direction::STRAIGHT.into_iter().zip(tile_offsets) {
                let next_index = index.wrapping_add(tile_offset);
                if let carried @ 1.. = cells.shift_carry(direction) & tiles[next_index] {
                    seeds.push((next_index, carried));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::test_support::{assert_same_grid, generate_grids, iter_cells};
    use super::*;

    /// Returns grids below, near and above the percolation threshold.
    fn generate_test_grids() -> impl Iterator<Item = BitGrid> {
        [30, 60, 90].into_iter().flat_map(generate_grids)
    }

    fn iter_set_neighbours(grid: &BitGrid, loc: Loc) -> impl Iterator<Item = Loc> {
        let neighbours = Direction::STRAIGHT.map(|direction| loc.step(direction));
        neighbours.into_iter().filter(|&neighbour| grid.get(neighbour))
    }

    /// The reference flood fill: sets the component of `source` in `visited`, a cell at a time.
    fn mark_component(grid: &BitGrid, source: Loc, visited: &mut BitGrid) {
        let mut stack = vec![source];
        while let Some(loc) = stack.pop() {
            if grid.get(loc) && !visited.get(loc) {
                visited.set(loc, true);
                stack.extend(iter_set_neighbours(grid, loc));
            }
        }
    }

    #[test]
    fn flood_fill_matches_reference() {
        for grid in generate_test_grids() {
            let sources = [Loc::new(0, 0), Loc::new(grid.rows() / 2, grid.cols() / 2)];
            let mut expected = BitGrid::new(grid.rows(), grid.cols());
            sources.iter().for_each(|&source| mark_component(&grid, source, &mut expected));
            assert_same_grid(&grid.flood_fill(&sources), &expected);
        }
    }

    #[test]
    fn component_count_matches_reference() {
        for grid in generate_test_grids() {
            let mut visited = BitGrid::new(grid.rows(), grid.cols());
            let mut expected = 0;
            for loc in iter_cells(&grid) {
                expected += usize::from(grid.get(loc) && !visited.get(loc));
                mark_component(&grid, loc, &mut visited);
            }
            assert_eq!(grid.count_components(), expected);
        }
    }

    #[test]
    fn dead_end_and_pair_counts_match_cell_degrees() {
        for grid in generate_test_grids() {
            let degrees =
                || grid.iter_set_cells().map(|loc| iter_set_neighbours(&grid, loc).count() as u64);
            assert_eq!(grid.count_dead_ends(), degrees().filter(|&degree| degree == 1).count());
            assert_eq!(2 * grid.count_adjacent_pairs(), degrees().sum::<u64>());
        }
    }

    #[test]
    fn filled_grid_has_one_cycle_per_2x2_block() {
        assert_eq!(BitGrid::filled(9, 10).count_cycles(1), 8 * 9);
    }
}
