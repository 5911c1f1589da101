//! Gathering of non-contiguous tiles into contiguous lanes for SIMD processing.

use super::edge_mask::{EdgeMask, compute_open_edges};
use super::lanes::{BATCH_SIZE, Lanes, Vector, group_offsets};
use super::tile;
use fearless_simd::prelude::*;

/// Copies of up to [`BATCH_SIZE`] 8x8 tiles, one per SIMD lane, with their adjacent tiles and their
/// [`EdgeMask`] bits.
pub struct TileBatch {
    /// The gathered tiles.
    pub tiles: Lanes,
    /// The adjacent tiles up, down, left and right.
    neighbours: [Lanes; 4],
    /// The cells that are connected to their neighbour above, below, on the left and on the right.
    open_edges: [Lanes; 4],
}

impl Default for TileBatch {
    fn default() -> Self {
        Self {
            tiles: Lanes::default(),
            neighbours: Default::default(),
            open_edges: [Lanes([u64::MAX; BATCH_SIZE]); 4],
        }
    }
}

impl TileBatch {
    /// Copies the tiles at `indices` into the batch, with their neighbours and their edges in
    /// `edge_mask`. Unused lanes are cleared, so that they produce no work.
    #[inline(always)]
    pub fn gather<S: Simd>(
        &mut self,
        simd: S,
        tiles: &[u64],
        edge_mask: EdgeMask,
        stride: usize,
        indices: &[u64],
    ) {
        if indices.len() < BATCH_SIZE {
            self.tiles = Lanes::default();
        }
        for (lane, &index) in (0..BATCH_SIZE).zip(indices) {
            let (centre, [up, down, left, right]) =
                tile::load_with_neighbours(tiles, stride, index as usize);
            let [up_lanes, down_lanes, left_lanes, right_lanes] = &mut self.neighbours;
            (self.tiles.0[lane], up_lanes.0[lane], down_lanes.0[lane]) = (centre, up, down);
            (left_lanes.0[lane], right_lanes.0[lane]) = (left, right);
        }
        let EdgeMask::Explicit { down, right } = edge_mask else { return };
        let (down, right) = (&down[..tiles.len()], &right[..tiles.len()]);
        let [up_lanes, down_lanes, left_lanes, right_lanes] = &mut self.open_edges;
        for (lane, index) in (0..BATCH_SIZE).zip(indices.iter().map(|&index| index as usize)) {
            (up_lanes.0[lane], down_lanes.0[lane]) = (down[index - stride], down[index]);
            (left_lanes.0[lane], right_lanes.0[lane]) = (right[index - 1], right[index]);
        }
        // The up and left lanes still hold the edges of the adjacent tiles.
        for first_lane in group_offsets::<S>(indices.len(), 1) {
            let [up, _, left, _] = compute_open_edges(self.load_edges(simd, first_lane));
            self.open_edges[0].store::<S>(first_lane, up);
            self.open_edges[2].store::<S>(first_lane, left);
        }
    }

    /// Returns the cells that are connected to their neighbour above, below, on the left and on the
    /// right, for the vector that starts at `first_lane`.
    #[inline(always)]
    pub fn load_edges<S: Simd>(&self, simd: S, first_lane: usize) -> [Vector<S>; 4] {
        let [up, down, left, right] = &self.open_edges;
        [
            up.load(simd, first_lane),
            down.load(simd, first_lane),
            left.load(simd, first_lane),
            right.load(simd, first_lane),
        ]
    }

    /// Returns the tiles up, down, left and right of the vector that starts at `first_lane`.
    #[inline(always)]
    pub fn load_neighbours<S: Simd>(&self, simd: S, first_lane: usize) -> [Vector<S>; 4] {
        let [up, down, left, right] = &self.neighbours;
        [
            up.load(simd, first_lane),
            down.load(simd, first_lane),
            left.load(simd, first_lane),
            right.load(simd, first_lane),
        ]
    }
}
