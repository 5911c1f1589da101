//! The open edges between adjacent cells, for grids whose walls lie between cells.

use super::BitGrid;
use super::lanes::{Vector, load};
use super::tile::{self, TileOps};
use crate::geometry::Direction::{self, Left, Up};
use crate::geometry::Loc;
use fearless_simd::prelude::*;

/// Records which adjacent cells are connected, in the tile layout of their [`BitGrid`].
#[derive(Clone, Copy)]
pub enum EdgeMask<'a> {
    /// Every pair of adjacent cells is connected.
    AllOpen,
    /// `down` holds the cells that are connected to the cell below, and `right` those that are
    /// connected to the cell on their right.
    Explicit { down: &'a [u64], right: &'a [u64] },
}

impl EdgeMask<'_> {
    /// Returns true if this is [`Self::AllOpen`].
    #[inline(always)]
    pub fn is_all_open(self) -> bool {
        matches!(self, Self::AllOpen)
    }

    /// Returns the mask for the slice of 8x8 tiles that starts at `first_index`.
    pub fn offset_by(self, first_index: usize) -> Self {
        match self {
            Self::AllOpen => self,
            Self::Explicit { down, right } => {
                Self::Explicit { down: &down[first_index..], right: &right[first_index..] }
            }
        }
    }

    /// Returns the cells of the tile at `index` that are connected to their neighbour above, below,
    /// on the left and on the right.
    #[inline(always)]
    pub fn load_tile(self, index: usize, stride: usize) -> [u64; 4] {
        let Self::Explicit { down, right } = self else { return [u64::MAX; 4] };
        compute_open_edges([down[index - stride], down[index], right[index - 1], right[index]])
    }

    /// Like [`Self::load_tile`], for a vector of consecutive tiles that starts at `index`.
    #[inline(always)]
    pub fn load_vector<S: Simd>(self, simd: S, index: usize, stride: usize) -> [Vector<S>; 4] {
        let Self::Explicit { down, right } = self else {
            return [Vector::<S>::splat(simd, u64::MAX); 4];
        };
        compute_open_edges([
            load(simd, down, index - stride),
            load(simd, down, index),
            load(simd, right, index - 1),
            load(simd, right, index),
        ])
    }

    /// Like [`tile::load_neighbour_masks`], but only for neighbours across an open edge.
    #[inline(always)]
    pub fn load_open_neighbours(self, tiles: &[u64], stride: usize, index: usize) -> [u64; 4] {
        tile::intersect_masks(
            tile::load_neighbour_masks(tiles, stride, index),
            self.load_tile(index, stride),
        )
    }

    /// Returns true if the edge on the cardinal `side` of `loc`, a cell of `grid`, is open.
    #[inline(always)]
    pub fn is_open(self, grid: &BitGrid, loc: Loc, side: Direction) -> bool {
        self.is_all_open()
            || self.load_tile(grid.tile_index(loc), grid.stride())[side as usize % 4]
                & tile::bit_mask(loc)
                != 0
    }
}

/// Returns the cells of a tile that are connected to their neighbour above, below, on the left and
/// on the right.
///
/// Only the down and right edges are stored, so the up and left edges are read from the adjacent
/// cells.
#[inline(always)]
pub(super) fn compute_open_edges<T: TileOps>(
    [down_of_tile_above, down, right_of_tile_to_left, right]: [T; 4],
) -> [T; 4] {
    [
        down.neighbour_mask(Up, down_of_tile_above),
        down,
        right.neighbour_mask(Left, right_of_tile_to_left),
        right,
    ]
}
