//! The frontier: the cells that are marked but not yet expanded.

use super::layout::CellIndex;
use super::neighbours::{Neighbours, OffsetTable};
use crate::geometry::{Direction, Order};

/// The minimum number of free slots after the frontier's buffer is compacted.
const MIN_SPARE_SLOTS: usize = 256;

/// A cell and the direction of the move from its predecessor, packed into one word.
#[derive(Clone, Copy, Default)]
pub struct FrontierEntry(u64);

impl FrontierEntry {
    /// The number of low bits that hold the direction. The cell index is above them.
    pub const DIRECTION_BITS: u32 = 3;
    /// The number of distinct values of [`Self::low_bits`].
    pub const LOW_BITS_RANGE: usize = 4 << Self::DIRECTION_BITS;

    #[inline(always)]
    pub fn new(CellIndex(cell): CellIndex, direction: Direction) -> Self {
        Self((cell as u64) << Self::DIRECTION_BITS | direction as u64)
    }

    /// Returns the entry for a `cell` at which a search starts. It has no predecessor, so its
    /// direction bits are zero and are never read.
    #[inline(always)]
    pub fn from_source(cell: CellIndex) -> Self {
        Self::new(cell, Direction::Up)
    }

    #[inline(always)]
    pub fn cell(self) -> CellIndex {
        CellIndex((self.0 >> Self::DIRECTION_BITS) as usize)
    }

    /// Returns the direction of the move from the predecessor into the cell.
    #[inline(always)]
    pub fn direction(self) -> Direction {
        Direction::from_bits(self.0 as usize)
    }

    /// Returns the direction bits and, above them, the two lowest bits of the cell index.
    #[inline(always)]
    pub fn low_bits(self) -> usize {
        self.0 as usize % Self::LOW_BITS_RANGE
    }

    /// Adds `offset`, an element of the [`OffsetTable`], to the packed word.
    #[inline(always)]
    pub(super) fn add_offset(self, offset: i16) -> Self {
        Self(self.0.wrapping_add_signed(offset.into()))
    }

    /// Returns the offset that [`Self::add_offset`] needs to reach `other`, if it fits in 16 bits.
    #[inline(always)]
    pub(super) fn compute_offset_to(self, other: Self) -> Option<i16> {
        other.0.wrapping_sub(self.0).cast_signed().try_into().ok()
    }
}

/// The queue of BFS. It pushes all neighbours of a cell in a single copy.
pub struct Frontier {
    /// The buffer, of which `head..tail` holds the entries.
    slots: Vec<FrontierEntry>,
    head: usize,
    tail: usize,
    offset_table: &'static OffsetTable,
}

impl Frontier {
    /// Creates a frontier that contains `entries`, and that pushes neighbours in `order`.
    #[inline(always)]
    pub fn new(entries: impl IntoIterator<Item = FrontierEntry>, order: Order) -> Self {
        let slots: Vec<_> = entries.into_iter().collect();
        Self { head: 0, tail: slots.len(), slots, offset_table: OffsetTable::get_cached(order) }
    }

    /// Returns the entries, from front to back.
    #[inline(always)]
    pub fn entries(&self) -> &[FrontierEntry] {
        &self.slots[self.head..self.tail]
    }

    /// Removes and returns the oldest entry.
    #[inline(always)]
    pub fn pop_front(&mut self) -> Option<FrontierEntry> {
        if self.head == self.tail {
            return None;
        }
        self.head += 1;
        Some(self.slots[self.head - 1])
    }

    /// Appends an entry for each of `neighbours`, in move order.
    #[inline(always)]
    pub fn push_back<const MOVES: usize>(&mut self, neighbours: Neighbours<MOVES>) {
        let free_slots = loop {
            // The cast proves that `tail + MOVES` cannot overflow, which saves one bounds check.
            let tail = self.tail as u32 as usize;
            let free_slots = self.slots.get_mut(tail..tail + MOVES);
            if let Some(Ok(free_slots)) = free_slots.map(<&mut _>::try_from) {
                break free_slots;
            }
            self.slots = compact_and_grow(std::mem::take(&mut self.slots), self.head, self.tail);
            (self.head, self.tail) = (0, self.tail - self.head);
        };
        // An empty frontier means that the search is following a single corridor.
        self.tail +=
            neighbours.write_entries(free_slots, self.offset_table, self.head == self.tail);
    }
}

/// Moves `slots[head..tail]` to the front, and ensures that there are free slots after them.
///
/// Compaction keeps the queue in the CPU cache. The arguments are passed by value so that the caller
/// can keep the frontier's fields in registers.
#[cold]
fn compact_and_grow(mut slots: Vec<FrontierEntry>, head: usize, tail: usize) -> Vec<FrontierEntry> {
    slots.copy_within(head..tail, 0);
    let entry_count = tail - head;
    let spare_slots = MIN_SPARE_SLOTS + 3 * entry_count;
    slots.resize(slots.len().max(entry_count + spare_slots), FrontierEntry::default());
    slots
}
