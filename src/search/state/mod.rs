//! The working memory of BFS and DFS: the marks, the `pre` links and the frontier.
//!
//! A textbook stores the mark and the link inside each cell, so a maze can be searched only once.
//! Here each search owns its [`SearchBuffers`], of 3 bits per cell (5 with diagonals), and accesses
//! them through a [`SearchState`], whose methods hide the bit manipulation.

mod frontier;
mod layout;
mod neighbours;
mod stack;
mod unvisited;

pub use frontier::{Frontier, FrontierEntry};
pub use layout::{CellIndex, StripLayout};
pub use stack::Stack;
pub use unvisited::UnvisitedSet;

use super::predecessors::PredecessorMap;
use super::problem::SearchProblem;
use crate::bitgrid::{BitGrid, SparseSet};
use crate::geometry::{Direction, DirectionSet, Loc, Order};
use crate::util::word_buffer::WordBuffer;
use neighbours::{Neighbours, OffsetTable};
use std::borrow::Cow;

/// The allocations of one BFS or DFS. `MOVES` is 4, or 8 with diagonals.
///
/// Unless `IS_RESTRICTED` is true, the allowed directions are a constant, so the search loop is
/// compiled without a test for them.
pub struct SearchBuffers<const MOVES: usize, const IS_RESTRICTED: bool = false> {
    /// The storage of the [`UnvisitedSet`].
    unvisited: WordBuffer,
    pre: PredecessorMap<MOVES>,
    goals: SparseSet,
    /// The cells that are one move away from a goal.
    goal_neighbours: SparseSet,
    layout: StripLayout,
    start: CellIndex,
    order: Order,
    directions: DirectionSet,
}

impl<const MOVES: usize, const IS_RESTRICTED: bool> SearchBuffers<MOVES, IS_RESTRICTED> {
    /// Allocates the buffers for solving `problem` on `floor`.
    ///
    /// An owned `floor` is freed before the predecessor map is allocated, which lowers peak memory.
    #[inline(always)]
    pub fn new(floor: Cow<BitGrid>, problem: SearchProblem) -> Self {
        let layout = StripLayout::from_grid(&floor);
        let unvisited = layout.copy_grid(&floor);
        drop(floor);
        let goals = problem.goals.iter().map(|&goal| layout.to_index(goal));
        let goal_neighbours = goals.clone().flat_map(|goal| {
            Direction::ALL[..MOVES].iter().map(move |&direction| layout.step(goal, direction))
        });
        Self {
            unvisited,
            pre: PredecessorMap::new(layout),
            goals: collect_sparse_set(goals),
            goal_neighbours: collect_sparse_set(goal_neighbours),
            layout,
            start: layout.to_index(problem.start),
            order: problem.order,
            directions: problem.directions,
        }
    }

    /// Marks the start cell, and returns the state on which the search loop runs.
    #[inline(always)]
    pub fn start_search(&mut self) -> SearchState<'_, MOVES> {
        let mut unvisited = UnvisitedSet::new(&mut self.unvisited, self.layout);
        if IS_RESTRICTED {
            unvisited = unvisited.with_directions(self.directions);
        }
        unvisited.remove(self.start);
        SearchState {
            unvisited,
            pre: self.pre.as_view(),
            goals: CellSet::new(&self.goals),
            goal_neighbours: CellSet::new(&self.goal_neighbours),
            start: self.start,
            order: self.order,
            offset_table: OffsetTable::get_cached(self.order),
        }
    }

    /// Returns the predecessor map, and frees the other buffers.
    #[inline(always)]
    pub fn into_predecessors(self) -> PredecessorMap<MOVES> {
        self.pre
    }
}

/// The state of a running BFS or DFS: a view of its [`SearchBuffers`] that fits in registers.
///
/// The allowed moves are the first `MOVES` of [`Direction::ALL`], 4 or 8, except those that
/// [`SearchProblem::directions`] excludes.
pub struct SearchState<'a, const MOVES: usize> {
    /// The floor cells that are not marked yet.
    unvisited: UnvisitedSet<'a, MOVES>,
    /// The link from each visited cell to its predecessor.
    pub pre: PredecessorMap<MOVES, &'a mut [u64]>,
    goals: CellSet<'a>,
    /// The cells that are one move away from a goal.
    goal_neighbours: CellSet<'a>,
    pub start: CellIndex,
    /// The order in which the neighbours of a cell are listed.
    pub order: Order,
    offset_table: &'static OffsetTable,
}

impl<const MOVES: usize> SearchState<'_, MOVES> {
    /// Marks the neighbours of `cell` that are floor and not marked yet, and returns them.
    #[inline(always)]
    pub fn mark_unvisited_neighbours(&mut self, cell: CellIndex) -> Neighbours<MOVES> {
        self.unvisited.remove_neighbours(cell)
    }

    /// Marks the first neighbour of `cell`, in move order, that is floor and not marked yet, and
    /// returns it.
    #[inline(always)]
    pub fn mark_first_unvisited_neighbour(&mut self, cell: CellIndex) -> Option<FrontierEntry> {
        self.unvisited.remove_first_neighbour(cell, self.offset_table)
    }

    #[inline(always)]
    pub fn is_goal(&self, cell: CellIndex) -> bool {
        self.goals.contains(cell)
    }

    /// Returns the first of `neighbours`, in move order, that is a goal.
    #[inline(always)]
    pub fn find_goal_among(&self, neighbours: Neighbours<MOVES>) -> Option<FrontierEntry> {
        if !self.goal_neighbours.contains(neighbours.centre) {
            return None;
        }
        std::hint::cold_path();
        // A reference to `self` would force its fields out of registers in the whole search loop.
        let goals = self.goals;
        neighbours.iter(self.order).find(move |entry| goals.contains(entry.cell()))
    }

    /// Returns the neighbour of `cell` in `direction`.
    #[inline(always)]
    pub fn step(&self, cell: CellIndex, direction: Direction) -> CellIndex {
        self.unvisited.layout().step(cell, direction)
    }

    /// Returns the row and column of `cell`.
    #[inline(always)]
    pub fn to_loc(&self, cell: CellIndex) -> Loc {
        self.unvisited.layout().to_loc(cell)
    }

    /// Returns the row and column of each of `neighbours`, in move order.
    #[inline(always)]
    pub fn to_locs(&self, neighbours: Neighbours<MOVES>) -> impl Iterator<Item = Loc> {
        neighbours.iter(self.order).map(|entry| self.to_loc(entry.cell()))
    }
}

/// Returns the set in which the bit index of each of `cells` is its [`CellIndex`].
fn collect_sparse_set(cells: impl Iterator<Item = CellIndex>) -> SparseSet {
    SparseSet::from_words(cells.map(|CellIndex(cell)| (cell / 64, 1 << (cell % 64))).collect())
}

/// A small set of cells whose membership test starts with a range check.
///
/// With a single goal, the range check alone rejects nearly every cell.
#[derive(Clone, Copy)]
struct CellSet<'a> {
    /// All members have an index in `range_start..range_start + range_len`.
    range_start: usize,
    range_len: usize,
    members: &'a SparseSet,
}

impl<'a> CellSet<'a> {
    #[inline(always)]
    fn new(members: &'a SparseSet) -> Self {
        let word_range = members.tile_index_range();
        Self { range_start: 64 * word_range.start, range_len: 64 * word_range.len(), members }
    }

    #[inline(always)]
    fn contains(self, CellIndex(cell): CellIndex) -> bool {
        if cell.wrapping_sub(self.range_start) >= self.range_len {
            return false;
        }
        std::hint::cold_path();
        self.members.get_tile(cell / 64) >> (cell % 64) & 1 != 0
    }
}
