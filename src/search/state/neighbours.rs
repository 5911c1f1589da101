//! A subset of one cell's neighbours as a bit mask, and its conversion to frontier entries.

use super::frontier::FrontierEntry;
use super::layout::{CellIndex, StripLayout};
use crate::geometry::{Direction, Order};
use std::sync::OnceLock;

/// A subset of the 3x3 block around a cell: one bit per cell, in row-major order.
#[derive(Clone, Copy)]
pub struct NeighbourMask(pub usize);

impl NeighbourMask {
    /// The number of distinct 9-bit masks.
    const PATTERN_COUNT: usize = 1 << 9;
    /// A tenth bit, which is set if the centre cell is at the edge of its strip.
    pub const STRIP_EDGE_FLAG: usize = Self::PATTERN_COUNT;

    /// Returns the mask bit of the neighbour in `direction`.
    #[inline(always)]
    pub const fn direction_bit(direction: Direction) -> usize {
        const CENTRE_BIT_INDEX: isize = 4;
        let (row_offset, col_offset) = direction.offset();
        1 << (CENTRE_BIT_INDEX + 3 * row_offset + col_offset)
    }

    #[inline(always)]
    pub const fn contains(self, direction: Direction) -> bool {
        self.0 & Self::direction_bit(direction) != 0
    }

    /// Returns true if [`Self::STRIP_EDGE_FLAG`] is clear.
    ///
    /// This is a comparison, not a bit test, so it also removes the bounds check of the
    /// [`OffsetTable`] lookup.
    #[inline(always)]
    pub const fn is_within_strip(self) -> bool {
        self.0 < Self::STRIP_EDGE_FLAG
    }
}

/// A direction, with the values that a search loop would otherwise compute for each cell.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub direction: Direction,
    /// The bit of `direction` in a [`NeighbourMask`].
    mask_bit: u16,
    /// The value to add to the centre's [`FrontierEntry`] to get the neighbour's.
    entry_offset: i16,
}

impl Move {
    fn new(direction: Direction) -> Self {
        let cell_offset = StripLayout::offset_within_strip(direction) as i16;
        Self {
            direction,
            mask_bit: NeighbourMask::direction_bit(direction) as u16,
            entry_offset: (cell_offset << FrontierEntry::DIRECTION_BITS) + direction as i16,
        }
    }

    /// Returns the entry for this move from `centre`, which must not be at the edge of its strip.
    #[inline(always)]
    pub fn apply_within_strip(self, centre: CellIndex) -> FrontierEntry {
        FrontierEntry::from_source(centre).add_offset(self.entry_offset)
    }
}

/// A lookup table that expands a [`NeighbourMask`] into frontier entries, for one move order.
pub struct OffsetTable {
    order: Order,
    /// The moves in `order`.
    pub(super) moves: [Move; 8],
    /// For each mask, the values to add to the centre's [`FrontierEntry`] to get the entry of each
    /// neighbour, in `order`. Unused elements are 0.
    offsets: [[i16; 8]; NeighbourMask::PATTERN_COUNT],
}

impl OffsetTable {
    /// Returns the process-wide table for `order`, which is built on first use.
    pub fn get_cached(order: Order) -> &'static Self {
        static TABLES: [OnceLock<Box<OffsetTable>>; 64] = [const { OnceLock::new() }; 64];
        // The first three cardinal moves determine the fourth; they are the key's base-4 digits.
        let key = order.moves()[..3].iter().fold(0, |key, &direction| 4 * key + direction as usize);
        TABLES[key].get_or_init(|| Self::build(order))
    }

    fn build(order: Order) -> Box<Self> {
        let moves = order.moves().map(Move::new);
        let mut table =
            Box::new(Self { order, moves, offsets: [[0; 8]; NeighbourMask::PATTERN_COUNT] });
        let mut neighbour_counts = [0_u8; NeighbourMask::PATTERN_COUNT];
        for Move { direction, entry_offset, .. } in moves {
            let masks = 0..NeighbourMask::PATTERN_COUNT;
            for mask in masks.filter(|&mask| NeighbourMask(mask).contains(direction)) {
                table.offsets[mask][usize::from(neighbour_counts[mask])] = entry_offset;
                neighbour_counts[mask] += 1;
            }
        }
        table
    }
}

/// The neighbours of the cell `centre` that `mask` selects.
#[derive(Clone, Copy)]
pub struct Neighbours<const MOVES: usize> {
    pub(super) centre: CellIndex,
    pub(super) mask: NeighbourMask,
    pub(super) layout: StripLayout,
}

impl<const MOVES: usize> Neighbours<MOVES> {
    /// Returns the frontier entry of each neighbour, in `order`.
    pub fn iter(self, order: Order) -> impl Iterator<Item = FrontierEntry> {
        let directions =
            order.moves().into_iter().filter(move |&direction| self.mask.contains(direction));
        directions.map(move |direction| self.layout.make_entry(self.centre, direction))
    }

    /// Returns the entry of the last neighbour in the move order of `table`. Returns `None` if there
    /// is no neighbour, or if the centre is at the edge of its strip.
    #[inline(always)]
    pub(super) fn find_last_within_strip(self, table: &OffsetTable) -> Option<FrontierEntry> {
        if !self.mask.is_within_strip() {
            return None;
        }
        let mut moves = table.moves[..MOVES].iter();
        let last_move = moves.rfind(|step| self.mask.0 & usize::from(step.mask_bit) != 0)?;
        Some(last_move.apply_within_strip(self.centre))
    }

    /// Writes the neighbours' entries to the front of `slots`, and returns their number.
    ///
    /// `prefer_branches` changes only the speed. It is for a queue that follows a single corridor.
    #[inline(always)]
    pub(super) fn write_entries(
        self,
        slots: &mut [FrontierEntry; MOVES],
        table: &OffsetTable,
        prefer_branches: bool,
    ) -> usize {
        if self.mask.is_within_strip() && !prefer_branches {
            self.write_entries_branchless(slots, table)
        } else {
            std::hint::cold_path();
            self.write_entries_branching(slots, table)
        }
    }

    /// Writes the neighbours' entries to the front of `slots`, and returns their number. The centre
    /// must not be at the edge of its strip.
    ///
    /// This version is branch-free, because branches on the walls of a maze are unpredictable.
    #[inline(always)]
    fn write_entries_branchless(
        self,
        slots: &mut [FrontierEntry; MOVES],
        table: &OffsetTable,
    ) -> usize {
        let centre_entry = FrontierEntry::from_source(self.centre);
        let offsets = table.offsets[self.mask.0];
        *slots = std::array::from_fn(|index| centre_entry.add_offset(offsets[index]));
        self.mask.0.count_ones() as usize
    }

    /// Writes the neighbours' entries to the front of `slots`, and returns their number.
    ///
    /// This version branches on each direction. In a corridor, branch prediction then lets the CPU
    /// run ahead, where the table lookup would make each cell wait for the previous one.
    #[inline(always)]
    fn write_entries_branching(
        self,
        slots: &mut [FrontierEntry; MOVES],
        table: &OffsetTable,
    ) -> usize {
        let mut entry_count = 0;
        for direction_index in 0..MOVES {
            let direction = Direction::from_bits(direction_index);
            if self.mask.contains(direction) {
                slots[entry_count] = self.layout.make_entry(self.centre, direction);
                entry_count += 1;
            }
        }
        if entry_count > 1 && table.order != Order::UDLR {
            sort_by_move_order(&mut slots[..entry_count], table.order);
        }
        entry_count
    }
}

/// Sorts `entries` by the rank of their direction in `order`.
#[inline(never)]
fn sort_by_move_order(entries: &mut [FrontierEntry], order: Order) {
    entries.sort_unstable_by_key(|entry| order.rank(entry.direction()));
}
