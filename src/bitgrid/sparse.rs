//! A small set of cells, such as the goals of a search, that is queried by tile.

use super::{BitGrid, tile};
use crate::geometry::Loc;

/// An immutable set of cells that stores only its non-empty 8x8 tiles. A one-hash Bloom filter
/// rejects nearly every empty tile with a single bit test.
pub struct SparseSet {
    /// The index and the cells of each non-empty tile, sorted by index.
    tiles: Vec<(usize, u64)>,
    /// The Bloom filter: a set bit for each index in `tiles`, modulo the number of bits, which is a
    /// power of two.
    filter: Vec<u64>,
}

impl SparseSet {
    /// Returns the set of `locs`, in the tile layout of `grid`.
    pub fn new(grid: &BitGrid, locs: impl IntoIterator<Item = Loc>) -> Self {
        Self::from_words(
            locs.into_iter().map(|loc| (grid.tile_index(loc), tile::bit_mask(loc))).collect(),
        )
    }

    /// Returns the union of `tiles`, which are pairs of an index and a mask. Indices may repeat.
    pub fn from_words(mut tiles: Vec<(usize, u64)>) -> Self {
        tiles.sort_unstable();
        tiles.dedup_by(|(index, bits), (previous_index, previous_bits)| {
            *previous_bits |= if index == previous_index { *bits } else { 0 };
            index == previous_index
        });
        let mut filter = vec![0; (tiles.len() + 63).next_power_of_two()];
        let filter_mask = filter.len() - 1;
        tiles.iter().for_each(|(index, _)| filter[(index / 64) & filter_mask] |= 1 << (index % 64));
        Self { tiles, filter }
    }

    /// Returns the smallest range that contains the index of every non-empty tile.
    pub fn tile_index_range(&self) -> std::ops::Range<usize> {
        self.tiles.first().zip(self.tiles.last()).map_or(0..0, |(first, last)| first.0..last.0 + 1)
    }

    /// Returns the cells of the set that are in the tile at `index`.
    #[inline(always)]
    pub fn get_tile(&self, index: usize) -> u64 {
        let may_contain =
            self.filter[(index / 64) & (self.filter.len() - 1)] >> (index % 64) & 1 != 0;
        if may_contain { self.find_tile(index) } else { 0 }
    }

    /// Returns the tile at `index` by binary search, or 0 if it is not stored.
    #[cold]
    fn find_tile(&self, index: usize) -> u64 {
        self.tiles
            .binary_search_by_key(&index, |tile| tile.0)
            .map_or(0, |position| self.tiles[position].1)
    }

    /// Returns true if `loc` is in the set. `grid` must have the layout that the set was built for.
    #[inline(always)]
    pub fn contains(&self, grid: &BitGrid, loc: Loc) -> bool {
        self.get_tile(grid.tile_index(loc)) & tile::bit_mask(loc) != 0
    }
}
