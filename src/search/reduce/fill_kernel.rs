//! The SIMD kernel of [dead-end filling](super::dead_end_fill), which works on batches of tiles.

use crate::bitgrid::lanes::{self, BATCH_SIZE, Lanes, Vector, Worklist, group_offsets};
use crate::bitgrid::tile::{self, TileOps};
use crate::bitgrid::{EdgeMask, SparseSet, TileBatch};
use crate::geometry::Direction;
use fearless_simd::{Level, dispatch, prelude::*};
use std::ops::Range;

/// The number of cells by which one visit to a tile shortens each of its dead ends.
const FILL_STEPS_PER_VISIT: usize = 8;
/// The number of cells by which one [sweep](DeadEndFiller::sweep) shortens each dead end.
const FILL_STEPS_PER_SWEEP: usize = 5;
/// With fewer tiles in the worklist than this, it is faster to follow each dead end on its own.
const MIN_BATCH_TILES: usize = 5;
/// The number of tiles that a sweep processes in the time of one visit from the worklist.
const TILES_SWEPT_PER_VISIT: usize = 3;

/// Returns `cells` without the last cell of each dead end. `neighbour_tiles` and `open_edges` are
/// in the order up, down, left, right, and no cell of `protected` is removed.
#[inline(always)]
fn shorten_dead_ends<S: Simd>(
    cells: Vector<S>,
    neighbour_tiles: [Vector<S>; 4],
    open_edges: [Vector<S>; 4],
    protected: Vector<S>,
) -> Vector<S> {
    let [up, down, left, right] =
        tile::intersect_masks(cells.neighbour_masks(neighbour_tiles), open_edges);
    let has_two_exits = (up & down) | (left & right) | ((up | down) & (left | right));
    cells & (protected | has_two_exits)
}

/// A worklist algorithm that fills dead ends in a slice of a maze's tiles.
pub struct DeadEndFiller<'a> {
    tiles: &'a mut [u64],
    /// The doors, indexed like `tiles`.
    edge_mask: EdgeMask<'a>,
    stride: usize,
    /// The index of `tiles[0]` in the whole maze.
    base_index: usize,
    /// The indices of the `tiles` that may be modified.
    writable_range: Range<usize>,
    /// The cells that are never filled, indexed like the whole maze.
    endpoints: &'a SparseSet,
    /// The indices of the tiles that may contain a dead end.
    worklist: Worklist,
    /// The index of each tile in the current batch.
    batch_indices: Lanes,
    /// The tiles of the current batch before filling, with their neighbours and doors.
    batch: TileBatch,
    /// The cells of each tile in the current batch that must not be filled.
    batch_protected: Lanes,
    /// The tiles of the current batch after filling.
    batch_results: Lanes,
}

impl<'a> DeadEndFiller<'a> {
    /// Returns a filler for `tiles`, which begin at `base_index` in the maze that `edge_mask` and
    /// `endpoints` describe. It modifies only `tiles[writable_range]`.
    pub fn new(
        tiles: &'a mut [u64],
        edge_mask: EdgeMask<'a>,
        stride: usize,
        base_index: usize,
        writable_range: Range<usize>,
        endpoints: &'a SparseSet,
    ) -> Self {
        Self {
            tiles,
            edge_mask: edge_mask.offset_by(base_index),
            stride,
            base_index,
            writable_range,
            endpoints,
            worklist: Worklist::default(),
            batch_indices: Lanes::default(),
            batch: TileBatch::default(),
            batch_protected: Lanes::default(),
            batch_results: Lanes::default(),
        }
    }

    /// Fills the dead ends whose last cell lies in a tile of `scan_range`, until too few remain to
    /// occupy the SIMD lanes. Returns the indices in the maze of the tiles in which those end.
    pub fn run(mut self, simd_level: Level, scan_range: Range<usize>) -> Vec<usize> {
        dispatch!(simd_level, simd => self.scan_and_fill(simd, scan_range));
        self.worklist.items().iter().map(|&index| self.base_index + index as usize).collect()
    }

    /// Sweeps the tiles while many of them change. Then scans `scan_range` in order, and fills each
    /// full batch while its tiles are still cached.
    #[inline(always)]
    fn scan_and_fill<S: Simd>(&mut self, simd: S, scan_range: Range<usize>) {
        // A sweep pushes no tile, so the scan must cover all that it can affect.
        if scan_range == self.writable_range {
            while TILES_SWEPT_PER_VISIT * self.sweep(simd) > scan_range.len() {}
        }
        for tile_index in scan_range.step_by(Vector::<S>::LEN) {
            self.push_tiles_with_dead_ends(simd, tile_index);
            while self.worklist.len() >= BATCH_SIZE {
                self.fill_batch(simd);
            }
        }
        while self.worklist.len() >= MIN_BATCH_TILES {
            self.fill_batch(simd);
        }
    }

    /// Shortens the dead ends of every writable tile, and of those that share its vector. Returns
    /// the number of changed tiles.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S) -> usize {
        let range = self.writable_range.clone();
        let mut changed_count = 0;
        // A vector would wait for the store of its left neighbour, so alternate vectors go first.
        for first_index in [range.start, range.start + Vector::<S>::LEN] {
            for tile_index in (first_index..range.end).step_by(2 * Vector::<S>::LEN) {
                let (old_cells, neighbour_tiles) = self.load_with_neighbours(simd, tile_index);
                let open_edges = self.edge_mask.load_vector(simd, tile_index, self.stride);
                let protected = Vector::<S>::from_fn(simd, |lane| {
                    self.endpoints.get_tile(self.base_index + tile_index + lane)
                });
                let mut cells = old_cells;
                for _ in 0..FILL_STEPS_PER_SWEEP {
                    cells = shorten_dead_ends::<S>(cells, neighbour_tiles, open_edges, protected);
                }
                cells.store_slice(&mut self.tiles[tile_index..][..Vector::<S>::LEN]);
                changed_count += cells.simd_ne(old_cells).to_bitmask().count_ones() as usize;
            }
        }
        changed_count
    }

    /// Returns the vector of tiles from `tile_index`, and their neighbours up, down, left and right.
    #[inline(always)]
    fn load_with_neighbours<S: Simd>(
        &self,
        simd: S,
        tile_index: usize,
    ) -> (Vector<S>, [Vector<S>; 4]) {
        let (tiles, stride) = (&*self.tiles, self.stride);
        let neighbour_tiles = [
            lanes::load(simd, tiles, tile_index - stride),
            lanes::load(simd, tiles, tile_index + stride),
            lanes::load(simd, tiles, tile_index - 1),
            lanes::load(simd, tiles, tile_index + 1),
        ];
        (lanes::load(simd, tiles, tile_index), neighbour_tiles)
    }

    /// Scans one vector of tiles from `tile_index`, and pushes those that contain a dead end.
    #[inline(always)]
    fn push_tiles_with_dead_ends<S: Simd>(&mut self, simd: S, tile_index: usize) {
        let (cells, neighbour_tiles) = self.load_with_neighbours(simd, tile_index);
        let open_edges = self.edge_mask.load_vector(simd, tile_index, self.stride);
        let protected = Vector::<S>::splat(simd, 0);
        let mut has_dead_end =
            shorten_dead_ends::<S>(cells, neighbour_tiles, open_edges, protected).simd_ne(cells);
        if self.edge_mask.is_all_open() {
            // An open 2x2 square indicates an open area, where dead ends are too short to matter.
            has_dead_end &= cells.find_2x2_blocks().simd_eq(0);
        }
        let tile_indices = lanes::load(simd, &[0, 1, 2, 3, 4, 5, 6, 7], 0) + tile_index as u64;
        self.worklist.push_masked::<S>(has_dead_end, tile_indices);
    }

    /// Pops up to [`BATCH_SIZE`] tiles, shortens their dead ends, and pushes the affected tiles.
    #[inline(always)]
    fn fill_batch<S: Simd>(&mut self, simd: S) {
        let lane_count = self.worklist.pop_batch(simd, &mut self.batch_indices);
        let tile_indices = &self.batch_indices.0[..lane_count];
        self.batch.gather(simd, self.tiles, self.edge_mask, self.stride, tile_indices);
        for (protected, &tile_index) in self.batch_protected.0.iter_mut().zip(tile_indices) {
            *protected = if self.writable_range.contains(&(tile_index as usize)) {
                self.endpoints.get_tile(self.base_index + tile_index as usize)
            } else {
                u64::MAX
            };
        }
        self.fill_lanes(simd, lane_count);
        // If two lanes hold the same tile, the second sees no change, and so pushes no tile again.
        for (lane, &tile_index) in self.batch_indices.0[..lane_count].iter().enumerate() {
            let tile = &mut self.tiles[tile_index as usize];
            self.batch.tiles.0[lane] = std::mem::replace(tile, self.batch_results.0[lane]);
        }
        for lane_offset in group_offsets::<S>(lane_count, 1) {
            self.push_affected_tiles(simd, lane_offset);
        }
    }

    /// Computes `batch_results` for the first `lane_count` lanes.
    #[inline(always)]
    fn fill_lanes<S: Simd>(&mut self, simd: S, lane_count: usize) {
        for first_offset in group_offsets::<S>(lane_count, 2) {
            let second_offset = first_offset + Vector::<S>::LEN;
            let mut first_cells = self.batch.tiles.load(simd, first_offset);
            let mut second_cells = self.batch.tiles.load(simd, second_offset);
            // Interleaving two independent vectors hides the latency of each instruction.
            for _ in 0..FILL_STEPS_PER_VISIT {
                first_cells = self.shorten_in_batch(simd, first_offset, first_cells);
                second_cells = self.shorten_in_batch(simd, second_offset, second_cells);
            }
            self.batch_results.store::<S>(first_offset, first_cells);
            self.batch_results.store::<S>(second_offset, second_cells);
        }
    }

    /// Returns `cells`, the tiles of the vector at `lane_offset`, without the last cell of each
    /// dead end.
    #[inline(always)]
    fn shorten_in_batch<S: Simd>(
        &self,
        simd: S,
        lane_offset: usize,
        cells: Vector<S>,
    ) -> Vector<S> {
        shorten_dead_ends::<S>(
            cells,
            self.batch.load_neighbours(simd, lane_offset),
            self.batch.load_edges(simd, lane_offset),
            self.batch_protected.load(simd, lane_offset),
        )
    }

    /// For the vector at `lane_offset`, pushes each adjacent tile in which a cell has lost an exit,
    /// and each changed tile that still contains a dead end.
    #[inline(always)]
    fn push_affected_tiles<S: Simd>(&mut self, simd: S, lane_offset: usize) {
        let indices = self.batch_indices.load(simd, lane_offset);
        let cells = self.batch_results.load(simd, lane_offset);
        let removed_cells = self.batch.tiles.load(simd, lane_offset) ^ cells;
        let stride = self.stride as u64;
        let neighbour_tiles = self.batch.load_neighbours(simd, lane_offset);
        let neighbour_indices = [indices - stride, indices + stride, indices - 1, indices + 1];
        let removed_exits =
            tile::intersect_masks([removed_cells; 4], self.batch.load_edges(simd, lane_offset));
        for (side, direction) in Direction::STRAIGHT.into_iter().enumerate() {
            let affected_cells = removed_exits[side].shift_carry(direction) & neighbour_tiles[side];
            self.worklist.push_masked::<S>(affected_cells.simd_ne(0), neighbour_indices[side]);
        }
        let has_dead_end = self.shorten_in_batch(simd, lane_offset, cells).simd_ne(cells);
        self.worklist.push_masked::<S>(removed_cells.simd_ne(0) & has_dead_end, indices);
    }
}
