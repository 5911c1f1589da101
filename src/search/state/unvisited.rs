//! The set of unvisited floor cells, with all neighbours of a cell read and cleared at once.

use super::frontier::FrontierEntry;
use super::layout::{CellIndex, StripLayout};
use super::neighbours::{NeighbourMask, Neighbours, OffsetTable};
use crate::geometry::{Direction, DirectionSet};
use std::ops::Range;

/// A bitset of the floor cells that a search has not marked yet. `MOVES` is 4, or 8 with diagonals.
pub struct UnvisitedSet<'a, const MOVES: usize> {
    words: &'a mut [u64],
    layout: StripLayout,
    /// The adjacent cells that do not count as neighbours, because their direction is not allowed.
    excluded: NeighbourMask,
}

impl<'a, const MOVES: usize> UnvisitedSet<'a, MOVES> {
    /// For each row of the 3x3 block around a cell, the columns that are neighbours of the cell.
    const ROW_MASKS: [u64; 3] =
        if MOVES == 4 { [0b010, 0b101, 0b010] } else { [0b111, 0b101, 0b111] };

    /// Wraps `words`, a bitset from [`StripLayout::copy_grid`].
    #[inline(always)]
    pub fn new(words: &'a mut [u64], layout: StripLayout) -> Self {
        Self { words, layout, excluded: NeighbourMask(0) }
    }

    /// Returns this set with no neighbours in the directions that `directions` excludes.
    #[inline(always)]
    pub fn with_directions(self, directions: DirectionSet) -> Self {
        let excluded =
            Direction::STRAIGHT.into_iter().filter(|&direction| directions.excludes(direction));
        Self { excluded: NeighbourMask(excluded.map(NeighbourMask::direction_bit).sum()), ..self }
    }

    #[inline(always)]
    pub fn layout(&self) -> StripLayout {
        self.layout
    }

    #[inline(always)]
    pub fn contains(&self, CellIndex(cell): CellIndex) -> bool {
        self.words[cell / 64] >> (cell % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn remove(&mut self, CellIndex(cell): CellIndex) {
        self.words[cell / 64] &= !(1 << (cell % 64));
    }

    /// Removes and returns the first neighbour of `centre` that is in the set, in the move order of
    /// `table`.
    #[inline(always)]
    pub fn remove_first_neighbour(
        &mut self,
        centre: CellIndex,
        table: &OffsetTable,
    ) -> Option<FrontierEntry> {
        let Self { layout, excluded, .. } = *self;
        let mut moves =
            table.moves[..MOVES].iter().filter(|step| !excluded.contains(step.direction));
        if centre.is_at_strip_edge() {
            std::hint::cold_path();
            return moves.find_map(|step| self.take(layout.make_entry(centre, step.direction)));
        }
        // Half of all calls find no neighbour, which one test of the whole block shows soonest.
        let (word_range, left_col) = locate_block(centre);
        let rows = self.words[word_range].iter().zip(Self::ROW_MASKS);
        if rows.fold(0, |bits, (word, row_mask)| bits | word >> left_col & row_mask) == 0 {
            return None;
        }
        moves.find_map(|step| self.take(step.apply_within_strip(centre)))
    }

    /// Removes the cell of `entry`, and returns `entry` if that cell was in the set.
    #[inline(always)]
    fn take(&mut self, entry: FrontierEntry) -> Option<FrontierEntry> {
        self.contains(entry.cell()).then(|| {
            self.remove(entry.cell());
            entry
        })
    }

    /// Removes all neighbours of `centre`, and returns those that were in the set.
    #[inline(always)]
    pub fn remove_neighbours(&mut self, centre: CellIndex) -> Neighbours<MOVES> {
        let mask = if centre.is_at_strip_edge() {
            std::hint::cold_path();
            self.remove_neighbours_at_edge(centre)
        } else {
            self.remove_neighbours_within_strip(centre)
        };
        Neighbours { centre, mask, layout: self.layout }
    }

    /// The slow path of [`Self::remove_neighbours`], which tests one neighbour at a time.
    #[inline(always)]
    fn remove_neighbours_at_edge(&mut self, centre: CellIndex) -> NeighbourMask {
        let mut removed_bits = 0;
        for direction in (0..MOVES).map(Direction::from_bits) {
            if self.excluded.contains(direction) {
                continue;
            }
            let neighbour = self.layout.step(centre, direction);
            removed_bits |=
                usize::from(self.contains(neighbour)) * NeighbourMask::direction_bit(direction);
            self.remove(neighbour);
        }
        NeighbourMask(removed_bits | NeighbourMask::STRIP_EDGE_FLAG)
    }

    /// The fast path of [`Self::remove_neighbours`], which masks three consecutive words.
    #[inline(always)]
    fn remove_neighbours_within_strip(&mut self, centre: CellIndex) -> NeighbourMask {
        let (word_range, left_col) = locate_block(centre);
        let mut removed_bits = 0;
        for (row, word) in self.words[word_range].iter_mut().enumerate() {
            let row_mask = Self::ROW_MASKS[row] & !(self.excluded.0 as u64 >> (3 * row));
            removed_bits |= ((*word >> left_col & row_mask) as usize) << (3 * row);
            *word &= !(row_mask << left_col);
        }
        NeighbourMask(removed_bits)
    }
}

/// Returns the three words that hold the 3x3 block around `centre`, and the bit index of the block's
/// left column. `centre` must not be at the edge of its strip.
#[inline(always)]
fn locate_block(CellIndex(centre): CellIndex) -> (Range<usize>, usize) {
    let top_word = centre.wrapping_sub(64) / 64;
    (top_word..top_word + 3, centre.wrapping_sub(1) % 64)
}
