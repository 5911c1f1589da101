//! The SIMD kernel of [Hadlock's algorithm](super::hadlock): expands one layer, in batches of tiles.
//!
//! A *seed* is a set of cells within one tile. A *round* flood-fills each seed toward the pivot
//! within its tile, and makes new seeds of the unvisited cells next to the fill: for this layer if
//! they lie toward the pivot, and otherwise for the next. A cell is labelled with the first layer
//! that reaches it, which is its lowest.
//!
//! With [`Flow::AwayFromPivot`], "toward" and "away from" change roles throughout.

use super::labels::LayerLabels;
use crate::bitgrid::TileBatch;
use crate::bitgrid::lanes::{BATCH_SIZE, Lanes, Mask, Vector, Worklist, group_offsets};
use crate::bitgrid::tile::{self, TileOps};
use crate::geometry::Direction::{Down, Left, Right, Up};
use crate::geometry::Loc;
use fearless_simd::prelude::*;

/// The number of flood-fill steps between two steps that are tested for convergence.
const UNCHECKED_FILL_STEPS: usize = 7;

/// A *tile id* has the tile's column above this bit position, and its index in the grid below.
const TILE_COL_SHIFT: u32 = 32;
/// The bits of a tile id that hold the tile's index in the grid.
const TILE_INDEX_MASK: u64 = (1 << TILE_COL_SHIFT) - 1;

/// The moves that keep a cell's layer. Every other move enters the next layer.
#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    /// The search from the goals.
    TowardPivot,
    /// The search from the start, which follows the same edges in reverse.
    AwayFromPivot,
}

/// A stack of seeds, stored as two parallel arrays.
#[derive(Default)]
struct SeedList {
    /// The id of each seed's tile.
    tile_ids: Worklist,
    /// The bit mask of each seed's cells within its tile.
    cells: Worklist,
}

impl SeedList {
    /// Pushes a seed for each lane that is set in `lane_mask`.
    #[inline(always)]
    fn push_masked<S: Simd>(&mut self, lane_mask: Mask<S>, tile_ids: Vector<S>, cells: Vector<S>) {
        self.tile_ids.push_masked::<S>(lane_mask, tile_ids);
        self.cells.push_masked::<S>(lane_mask, cells);
    }
}

/// A flood fill in progress, in one tile per SIMD lane.
struct TileFill<S: Simd> {
    filled: Vector<S>,
    /// The cells that may be entered by a move up, down, left and right.
    entry_masks: [Vector<S>; 4],
}

impl<S: Simd> TileFill<S> {
    /// Extends the fill by one vertical and one horizontal move, and returns the added cells.
    #[inline(always)]
    fn step(&mut self) -> Vector<S> {
        let previous = self.filled;
        let [up, down, left, right] = self.entry_masks;
        self.filled |= (self.filled.shift(Up) & up) | (self.filled.shift(Down) & down);
        self.filled |= (self.filled.shift(Left) & left) | (self.filled.shift(Right) & right);
        previous ^ self.filled
    }
}

/// The state of Hadlock's algorithm: the labels of the visited cells, and the seeds to expand.
pub struct Wavefront<'a> {
    pub labels: LayerLabels<'a>,
    flow: Flow,
    /// The f-cost of the current layer. The layer number is `f_cost / 2`.
    pub f_cost: usize,
    current_round: SeedList,
    /// The seeds for the next round of the current layer.
    next_round: SeedList,
    next_layer: SeedList,
    /// The tile id of each seed in the current batch.
    batch_tile_ids: Lanes,
    /// The tile index of each seed in the current batch.
    batch_tile_indices: Lanes,
    /// The cells of each seed in the current batch, which are replaced by the result of its fill.
    batch_cells: Lanes,
    /// The tiles of `unvisited` for the current batch, with their neighbours and doors.
    batch: TileBatch,
}

impl<'a> Wavefront<'a> {
    /// Returns a wavefront that has no seed, and stores its layers in the empty `labels`.
    pub fn new(labels: LayerLabels<'a>, flow: Flow) -> Self {
        Self {
            labels,
            flow,
            f_cost: 0,
            current_round: SeedList::default(),
            next_round: SeedList::default(),
            next_layer: SeedList::default(),
            batch_tile_ids: Lanes::default(),
            batch_tile_indices: Lanes::default(),
            batch_cells: Lanes::default(),
            batch: TileBatch::default(),
        }
    }

    /// Returns the number of seeds of the next layer.
    pub fn next_layer_seed_count(&self) -> usize {
        self.next_layer.tile_ids.len()
    }

    /// Returns the cells at which the next layer begins, as pairs of a tile index and a mask.
    pub fn iter_next_layer_seeds(&self) -> impl Iterator<Item = (usize, u64)> {
        let SeedList { tile_ids, cells } = &self.next_layer;
        let tile_indices = tile_ids.items().iter().map(|id| (id & TILE_INDEX_MASK) as usize);
        let unvisited = self.labels.unvisited.tiles();
        let seeds = tile_indices.zip(cells.items());
        seeds.map(|(index, cells)| (index, cells & unvisited[index])).filter(|seed| seed.1 != 0)
    }

    /// Returns the f-cost of the next layer, or `None` if that layer has no seed.
    pub fn next_f_cost(&self) -> Option<usize> {
        (self.next_layer_seed_count() > 0).then_some(self.f_cost + 2)
    }

    /// Makes the next layer the current one, at `f_cost`. The current layer must be complete.
    pub fn begin_layer(&mut self, f_cost: usize) {
        self.f_cost = f_cost;
        std::mem::swap(&mut self.current_round, &mut self.next_layer);
    }

    /// Adds the cell `loc` as a seed of the current round.
    pub fn push_seed(&mut self, loc: Loc) {
        let tile_col = (loc.col / 8) as u64;
        let tile_id = tile_col << TILE_COL_SHIFT | self.labels.floor.tile_index(loc) as u64;
        self.current_round.tile_ids.push(tile_id);
        self.current_round.cells.push(tile::bit_mask(loc));
    }

    /// Returns the number of seeds in the current round, which is 0 once the layer is complete.
    #[inline(always)]
    pub fn seed_count(&self) -> usize {
        self.current_round.tile_ids.len()
    }

    /// Expands every seed of the current round, and returns the number of labelled cells.
    #[inline(always)]
    pub fn expand_round<S: Simd>(&mut self, simd: S) -> usize {
        let mut cell_count = 0;
        while self.seed_count() > 0 {
            cell_count += self.expand_batch(simd);
        }
        std::mem::swap(&mut self.current_round, &mut self.next_round);
        cell_count
    }

    /// Pops and expands up to [`BATCH_SIZE`] seeds, and returns the number of labelled cells.
    #[inline(always)]
    fn expand_batch<S: Simd>(&mut self, simd: S) -> usize {
        let seed_count = self.current_round.tile_ids.pop_batch(simd, &mut self.batch_tile_ids);
        self.current_round.cells.pop_batch(simd, &mut self.batch_cells);
        for lane_offset in group_offsets::<S>(seed_count, 1) {
            let tile_indices = self.batch_tile_ids.load(simd, lane_offset) & TILE_INDEX_MASK;
            self.batch_tile_indices.store::<S>(lane_offset, tile_indices);
        }
        self.batch.gather(
            simd,
            self.labels.unvisited.tiles(),
            self.labels.edge_mask,
            self.labels.floor.stride(),
            &self.batch_tile_indices.0[..seed_count],
        );
        for lane_offset in group_offsets::<S>(seed_count, 2) {
            self.fill_vector_pair(simd, lane_offset);
        }
        let cell_count = self.label_filled_cells(seed_count.min(BATCH_SIZE));
        for lane_offset in group_offsets::<S>(seed_count, 1) {
            self.push_neighbour_seeds(simd, lane_offset);
        }
        cell_count
    }

    /// Returns, for up, down, left and right, the lanes of the vector at `lane_offset` in which a
    /// move to the adjacent tile follows the [`Flow`].
    #[inline(always)]
    fn compare_with_pivot<S: Simd>(&self, simd: S, lane_offset: usize) -> [Mask<S>; 4] {
        // Signed SIMD comparisons are cheaper than unsigned ones.
        let tile_indices = self.batch_tile_indices.load(simd, lane_offset).cast_signed();
        let tile_cols =
            (self.batch_tile_ids.load(simd, lane_offset) >> TILE_COL_SHIFT).cast_signed();
        let stride = self.labels.floor.stride() as i64;
        let pivot_tile_col = (self.labels.pivot.col / 8) as i64;
        let pivot_row_start = (self.labels.pivot.row / 8 + 1) as i64 * stride;
        let is_reversed = Mask::<S>::splat(simd, self.flow == Flow::AwayFromPivot);
        [
            tile_indices.simd_gt(pivot_row_start + stride) ^ is_reversed,
            tile_indices.simd_lt(pivot_row_start) ^ is_reversed,
            tile_cols.simd_gt(pivot_tile_col) ^ is_reversed,
            tile_cols.simd_lt(pivot_tile_col) ^ is_reversed,
        ]
    }

    /// Flood-fills the seeds of the two vectors at `lane_offset` toward the pivot, each in its tile.
    #[inline(always)]
    fn fill_vector_pair<S: Simd>(&mut self, simd: S, lane_offset: usize) {
        let zero = Vector::<S>::splat(simd, 0);
        let second_offset = lane_offset + Vector::<S>::LEN;
        let mut first_fill = self.begin_fill(simd, lane_offset);
        let mut second_fill = self.begin_fill(simd, second_offset);
        // Interleaving two independent vectors hides the latency of each instruction.
        loop {
            for _ in 0..UNCHECKED_FILL_STEPS {
                first_fill.step();
                second_fill.step();
            }
            if (first_fill.step() | second_fill.step()).simd_eq(zero).all_true() {
                break;
            }
        }
        self.batch_cells.store::<S>(lane_offset, first_fill.filled);
        self.batch_cells.store::<S>(second_offset, second_fill.filled);
    }

    /// Returns the initial fill for the seeds of the vector at `lane_offset`.
    #[inline(always)]
    fn begin_fill<S: Simd>(&self, simd: S, lane_offset: usize) -> TileFill<S> {
        let zero = Vector::<S>::splat(simd, 0);
        let unvisited = self.batch.tiles.load(simd, lane_offset);
        // A tile that is not filled downward is filled upward; likewise for columns.
        let [_, flows_down, _, flows_right] = self.compare_with_pivot(simd, lane_offset);
        let downward = flows_down.select(unvisited, zero);
        let rightward = flows_right.select(unvisited, zero);
        // A move enters a cell through the opposite door: a move up through its bottom door.
        let [top_doors, bottom_doors, left_doors, right_doors] =
            self.batch.load_edges(simd, lane_offset);
        TileFill {
            filled: self.batch_cells.load(simd, lane_offset) & unvisited,
            entry_masks: tile::intersect_masks(
                [unvisited ^ downward, downward, unvisited ^ rightward, rightward],
                [bottom_doors, top_doors, right_doors, left_doors],
            ),
        }
    }

    /// Labels the filled cells of the first `lane_count` lanes with the current layer, and returns
    /// their number. If lanes share a tile, only the first lane that filled a cell keeps it.
    #[inline(always)]
    fn label_filled_cells(&mut self, lane_count: usize) -> usize {
        let unvisited = self.labels.unvisited.tiles_mut();
        let odd_layer_cells = self.labels.odd_layer_cells.tiles_mut();
        let is_odd_layer = self.f_cost / 2 % 2 == 1;
        let mut cell_count = 0;
        for lane in 0..lane_count {
            let tile_index = self.batch_tile_indices.0[lane] as usize;
            let new_cells = self.batch_cells.0[lane] & unvisited[tile_index];
            unvisited[tile_index] ^= new_cells;
            (self.batch_cells.0[lane], self.batch.tiles.0[lane]) =
                (new_cells, unvisited[tile_index]);
            if is_odd_layer {
                odd_layer_cells[tile_index] |= new_cells;
            }
            cell_count += new_cells.count_ones() as usize;
        }
        cell_count
    }

    /// Pushes as seeds the unvisited cells next to the filled cells of the vector at `lane_offset`.
    #[inline(always)]
    fn push_neighbour_seeds<S: Simd>(&mut self, simd: S, lane_offset: usize) {
        let tile_ids = self.batch_tile_ids.load(simd, lane_offset);
        let filled = self.batch_cells.load(simd, lane_offset);
        // The filled cells that have a door on each side.
        let [up, down, left, right] =
            tile::intersect_masks([filled; 4], self.batch.load_edges(simd, lane_offset));

        // Within a tile, the fill has made every move toward the pivot, so these lead away from it.
        let adjacent = up.shift(Up) | down.shift(Down) | left.shift(Left) | right.shift(Right);
        let same_tile_seeds = adjacent & self.batch.tiles.load(simd, lane_offset);
        self.next_layer.push_masked::<S>(same_tile_seeds.simd_ne(0), tile_ids, same_tile_seeds);

        let neighbours = self.batch.load_neighbours(simd, lane_offset);
        let toward_pivot = self.compare_with_pivot(simd, lane_offset);
        // The differences in tile id between adjacent tiles.
        let (row_step, col_step) = (self.labels.floor.stride() as u64, 1 << TILE_COL_SHIFT | 1);
        let upper_seeds = up.shift_carry(Up) & neighbours[0];
        self.push_adjacent_tile_seeds::<S>(toward_pivot[0], tile_ids - row_step, upper_seeds);
        let lower_seeds = down.shift_carry(Down) & neighbours[1];
        self.push_adjacent_tile_seeds::<S>(toward_pivot[1], tile_ids + row_step, lower_seeds);
        let left_seeds = left.shift_carry(Left) & neighbours[2];
        self.push_adjacent_tile_seeds::<S>(toward_pivot[2], tile_ids - col_step, left_seeds);
        let right_seeds = right.shift_carry(Right) & neighbours[3];
        self.push_adjacent_tile_seeds::<S>(toward_pivot[3], tile_ids + col_step, right_seeds);
    }

    /// Pushes each non-empty lane of `cells` as a seed: for the next round if the lane is set in
    /// `toward_pivot`, and otherwise for the next layer.
    #[inline(always)]
    fn push_adjacent_tile_seeds<S: Simd>(
        &mut self,
        toward_pivot: Mask<S>,
        tile_ids: Vector<S>,
        cells: Vector<S>,
    ) {
        // Most lanes lie on the same side of the pivot, so these branches are well predicted.
        if toward_pivot.any_true() {
            self.next_round.push_masked::<S>(toward_pivot & cells.simd_ne(0), tile_ids, cells);
        }
        if toward_pivot.any_false() {
            self.next_layer.push_masked::<S>(!toward_pivot & cells.simd_ne(0), tile_ids, cells);
        }
    }
}
