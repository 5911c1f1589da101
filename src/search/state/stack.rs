//! The stack of DFS: the cells that are marked but not yet expanded.
//!
//! On open ground it holds half of all cells. Only its top is accessed, so the older entries are
//! delta-encoded, in about two bytes each instead of eight.

use super::frontier::FrontierEntry;
use super::neighbours::{Neighbours, OffsetTable};
use crate::geometry::Order;

/// The number of entries that are encoded or decoded at once.
const BLOCK_LEN: usize = 1024;
/// The number of slots for entries that are not encoded: two blocks, and the neighbours of a cell.
const SLOT_COUNT: usize = 2 * BLOCK_LEN + 8;

/// A stack of frontier entries. It pushes all neighbours of a cell in a single copy.
pub struct Stack {
    /// The newest entries are `slots[..len]`.
    slots: Box<[FrontierEntry; SLOT_COUNT]>,
    len: usize,
    /// A copy of the newest entry, if it is known without reading `slots`. The next cell then
    /// depends only on predicted branches, so the CPU can run ahead.
    cached_top: Option<FrontierEntry>,
    /// The entries below `slots`, in whole blocks. They are boxed so that calling their methods does
    /// not force the other fields out of registers.
    older_entries: Box<DeltaStack>,
    offset_table: &'static OffsetTable,
}

impl Stack {
    /// Creates a stack that contains `entry`, and that pushes neighbours in `order`.
    #[inline(always)]
    pub fn new(entry: FrontierEntry, order: Order) -> Self {
        Self {
            slots: Box::new([entry; SLOT_COUNT]),
            len: 1,
            cached_top: None,
            older_entries: Box::default(),
            offset_table: OffsetTable::get_cached(order),
        }
    }

    /// Removes and returns the newest entry.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<FrontierEntry> {
        if let Some(entry) = self.cached_top.take() {
            self.len -= 1;
            return Some(entry);
        }
        if self.len == 0 {
            self.older_entries.pop_block(&mut self.slots[..BLOCK_LEN])?;
            self.len = BLOCK_LEN;
        }
        self.len -= 1;
        Some(self.slots[self.len])
    }

    /// Pushes an entry for each of `neighbours`, in move order.
    #[inline(always)]
    pub fn push<const MOVES: usize>(&mut self, neighbours: Neighbours<MOVES>) {
        if neighbours.mask.0 == 0 {
            return;
        }
        if self.len > 2 * BLOCK_LEN {
            self.older_entries.push_block(&self.slots[..BLOCK_LEN]);
            self.slots.copy_within(BLOCK_LEN.., 0);
            self.len -= BLOCK_LEN;
        }
        let free_slots = self.slots[self.len..].first_chunk_mut().expect("len <= 2 * BLOCK_LEN");
        self.len += neighbours.write_entries(free_slots, self.offset_table, false);
        self.cached_top = neighbours.find_last_within_strip(self.offset_table);
    }
}

/// A stack that stores each entry as its difference from the entry above it.
#[derive(Default)]
struct DeltaStack {
    /// The newest entry. It is arbitrary if the stack is empty.
    top: FrontierEntry,
    /// For each entry, the offset to the entry below it, or [`Self::ESCAPE`].
    deltas: Vec<i16>,
    /// The entries to which the offset does not fit in `deltas`.
    escaped_entries: Vec<FrontierEntry>,
}

impl DeltaStack {
    /// The delta that refers to `escaped_entries`. No two entries are equal, so it is otherwise unused.
    const ESCAPE: i16 = 0;

    /// Pushes the entries of `block`, from first to last.
    #[cold]
    fn push_block(&mut self, block: &[FrontierEntry]) {
        let mut top = self.top;
        self.deltas.extend(block.iter().map(|&entry| {
            let below = std::mem::replace(&mut top, entry);
            let delta = entry.compute_offset_to(below).unwrap_or(Self::ESCAPE);
            if delta == Self::ESCAPE {
                self.escaped_entries.push(below);
            }
            delta
        }));
        self.top = top;
    }

    /// Pops entries into `block`, from last to first. Returns `None` if there are too few.
    #[cold]
    fn pop_block(&mut self, block: &mut [FrontierEntry]) -> Option<()> {
        let remaining_len = self.deltas.len().checked_sub(block.len())?;
        for (slot, delta) in block.iter_mut().zip(self.deltas.drain(remaining_len..)).rev() {
            *slot = self.top;
            self.top = match delta {
                Self::ESCAPE => self.escaped_entries.pop()?,
                _ => slot.add_offset(delta),
            };
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::state::CellIndex;

    #[test]
    fn delta_stack_returns_blocks_in_reverse_order() {
        let blocks = [[0, 1, 4097, 1], [4096, 0, 1 << 40, 64]]
            .map(|cells| cells.map(|cell| FrontierEntry::from_source(CellIndex(cell))));
        let mut stack = DeltaStack::default();
        blocks.iter().for_each(|block| stack.push_block(block));
        let mut actual = [FrontierEntry::default(); 4];
        for expected in blocks.iter().rev() {
            assert_eq!(stack.pop_block(&mut actual), Some(()));
            assert_eq!(actual.map(FrontierEntry::cell), expected.map(FrontierEntry::cell));
        }
        assert_eq!(stack.pop_block(&mut actual), None);
    }
}
