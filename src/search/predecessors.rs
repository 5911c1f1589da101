//! Predecessor maps: the `pre` links from which a search reconstructs its route.
//!
//! A link is stored as the direction of the move into a cell. The cell's predecessor is one step in
//! the opposite direction, so a link takes a few bits instead of a pair of coordinates.

use super::state::{CellIndex, FrontierEntry, StripLayout};
use crate::bitgrid::BitGrid;
use crate::geometry::{Direction, Loc};
use crate::model::Route;
use crate::util::word_buffer::WordBuffer;
use std::ops::DerefMut;

/// The `pre` link of each cell that BFS or DFS has visited, keyed by [`CellIndex`].
///
/// A link takes 2 bits if `MOVES` is 4, and 4 bits if `MOVES` is 8. `Storage` is the owned buffer,
/// or the slice that [`Self::as_view`] borrows from it.
pub struct PredecessorMap<const MOVES: usize, Storage = WordBuffer> {
    words: Storage,
    layout: StripLayout,
}

impl<const MOVES: usize, Storage: DerefMut<Target = [u64]>> PredecessorMap<MOVES, Storage> {
    const BITS_PER_CELL: usize = MOVES / 2;
    const CELLS_PER_BYTE: usize = 8 / Self::BITS_PER_CELL;
    /// Maps [`FrontierEntry::low_bits`] to the entry's direction, shifted to the position of the
    /// entry's cell within its byte.
    const SHIFTED_DIRECTIONS: &'static [u8; FrontierEntry::LOW_BITS_RANGE] = &{
        let mut table = [0; FrontierEntry::LOW_BITS_RANGE];
        let mut low_bits = 0;
        while low_bits < table.len() {
            let direction = low_bits % MOVES;
            let cell_in_byte = (low_bits >> FrontierEntry::DIRECTION_BITS) % Self::CELLS_PER_BYTE;
            table[low_bits] = (direction << (cell_in_byte * Self::BITS_PER_CELL)) as u8;
            low_bits += 1;
        }
        table
    };

    /// Stores the link from the cell of `entry` to its predecessor.
    ///
    /// A cell must be inserted at most once, because the link is ORed into zeroed memory.
    #[inline(always)]
    pub fn insert(&mut self, entry: FrontierEntry) {
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.words);
        bytes[entry.cell().0 / Self::CELLS_PER_BYTE] |= Self::SHIFTED_DIRECTIONS[entry.low_bits()];
    }

    /// Returns the direction of the move from the predecessor of `cell` to `cell`.
    #[inline(always)]
    fn get_incoming_direction(&self, CellIndex(cell): CellIndex) -> Direction {
        let bytes: &[u8] = bytemuck::cast_slice(&self.words);
        let byte = usize::from(bytes[cell / Self::CELLS_PER_BYTE]);
        let shift = cell % Self::CELLS_PER_BYTE * Self::BITS_PER_CELL;
        Direction::from_bits((byte >> shift) % MOVES)
    }

    /// Follows the links from `goal` to `start`, and returns the route in that direction.
    fn trace_backward(&self, goal: CellIndex, start: CellIndex) -> Route {
        let mut backward_route = Route::new(self.layout.to_loc(goal));
        let mut cell = goal;
        while cell != start {
            // Within a straight run, the next address does not depend on the link being loaded, so
            // the CPU can overlap the loads.
            let direction = self.get_incoming_direction(cell);
            let mut run_length = 0;
            while cell != start && self.get_incoming_direction(cell) == direction {
                cell = self.layout.step(cell, direction.opposite());
                run_length += 1;
            }
            backward_route.push_run(direction.opposite(), run_length);
        }
        backward_route
    }
}

impl<const MOVES: usize> PredecessorMap<MOVES> {
    /// Creates an empty map for all cells of `layout`.
    pub fn new(layout: StripLayout) -> Self {
        Self { words: WordBuffer::zeroed(layout.word_count() * Self::BITS_PER_CELL), layout }
    }

    /// Borrows the map as a plain slice, whose address and length a loop can keep in registers.
    #[inline(always)]
    pub fn as_view(&mut self) -> PredecessorMap<MOVES, &mut [u64]> {
        PredecessorMap { words: &mut self.words, layout: self.layout }
    }

    /// Returns the route from `start` to `goal`, by following the links backward from `goal`.
    ///
    /// The map is freed before the route is reversed, which lowers peak memory.
    pub fn reconstruct_route(mut self, start: Loc, goal: CellIndex) -> Route {
        let start_cell = self.layout.to_index(start);
        let backward_route = self.as_view().trace_backward(goal, start_cell);
        drop(self);
        backward_route.reversed(start)
    }
}

/// The `pre` links of a search that works on [`BitGrid`]s, keyed by [`Loc`].
///
/// `BITS` is 2 for cardinal moves, or 3 with diagonals. Unlike [`PredecessorMap`], this map does not
/// pad a narrow maze to 64 columns, nor a link to 4 bits.
pub struct GridPredecessorMap<const BITS: usize> {
    /// Grid `i` holds bit `i` of the direction of the move into each cell.
    bit_planes: [BitGrid; BITS],
}

impl<const BITS: usize> GridPredecessorMap<BITS> {
    /// Creates an empty map for a maze of `rows` by `cols` cells.
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { bit_planes: std::array::from_fn(|_| BitGrid::new(rows, cols)) }
    }

    /// Records that `loc` was entered by a move in `direction`.
    #[inline]
    pub fn insert(&mut self, loc: Loc, direction: Direction) {
        for (bit_index, plane) in self.bit_planes.iter_mut().enumerate() {
            plane.set(loc, direction as usize >> bit_index & 1 == 1);
        }
    }

    /// Returns the direction of the move from the predecessor of `loc` to `loc`.
    fn get_incoming_direction(&self, loc: Loc) -> Direction {
        let planes = self.bit_planes.iter();
        Direction::from_bits(planes.rfold(0, |bits, plane| 2 * bits + usize::from(plane.get(loc))))
    }

    /// Returns the cells from `goal` back to `start`, both included, by following the links.
    pub fn iter_backward(&self, goal: Loc, start: Loc) -> impl Iterator<Item = Loc> {
        std::iter::successors(Some(goal), move |&loc| {
            (loc != start).then(|| loc.step(self.get_incoming_direction(loc).opposite()))
        })
    }

    /// Returns the route from `start` to `goal`, by following the links backward from `goal`.
    pub fn reconstruct_route(&self, start: Loc, goal: Loc) -> Route {
        let mut backward_route = Route::new(goal);
        for loc in self.iter_backward(goal, start).take_while(|&loc| loc != start) {
            backward_route.push(self.get_incoming_direction(loc).opposite());
        }
        backward_route.reversed(start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Direction::{DownRight, Right, UpRight};

    /// A route from `(0,0)`, as each later cell and the move into it.
    const LINKS: [(Loc, Direction); 3] =
        [(Loc::new(1, 1), DownRight), (Loc::new(1, 2), Right), (Loc::new(0, 3), UpRight)];

    #[test]
    fn predecessor_map_reconstructs_route_from_start_to_goal() {
        let layout = StripLayout::from_grid(&BitGrid::new(2, 4));
        let mut pre = PredecessorMap::<8>::new(layout);
        for (loc, direction) in LINKS {
            pre.insert(FrontierEntry::new(layout.to_index(loc), direction));
        }
        let route = pre.reconstruct_route(Loc::new(0, 0), layout.to_index(Loc::new(0, 3)));
        assert_eq!(route.to_string(), "(0,0)(1,1)(1,2)(0,3)");
    }

    #[test]
    fn grid_predecessor_map_reconstructs_route_from_start_to_goal() {
        let mut pre = GridPredecessorMap::<3>::new(2, 4);
        for (loc, direction) in LINKS {
            pre.insert(loc, direction);
        }
        let route = pre.reconstruct_route(Loc::new(0, 0), Loc::new(0, 3));
        assert_eq!(route.to_string(), "(0,0)(1,1)(1,2)(0,3)");
    }
}
