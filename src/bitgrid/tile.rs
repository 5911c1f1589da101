//! Operations on a tile: 8x8 cells in a `u64`, with the cell `(row, col)` in bit `8 * row + col`.
//!
//! One shift moves all 64 cells. Arrays of four masks are in the order up, down, left, right.

use crate::geometry::Direction::{self, Down, Left, Right, Up};
use crate::geometry::Loc;
use std::ops::{BitAnd, BitOr, Shl, Shr};

/// The cells in the top row of an 8x8 tile.
pub const FIRST_ROW: u64 = 0xff;
/// The cells in the leftmost column of an 8x8 tile.
pub const FIRST_COL: u64 = 0x0101_0101_0101_0101;
/// The cells in the rightmost column of an 8x8 tile.
pub const LAST_COL: u64 = FIRST_COL << 7;

/// Returns the index of the bit that holds `loc` in its 8x8 tile.
#[inline(always)]
pub fn bit_index(loc: Loc) -> usize {
    loc.row % 8 * 8 + loc.col % 8
}

/// Returns the 8x8 tile in which only the bit of `loc` is set.
#[inline(always)]
pub fn bit_mask(loc: Loc) -> u64 {
    1 << bit_index(loc)
}

/// Returns column `line_index` of `tile` if `direction` is vertical, and row `line_index`
/// otherwise. The top or leftmost cell is in bit 0.
#[inline(always)]
pub fn extract_line(tile: u64, direction: Direction, line_index: usize) -> u8 {
    match direction {
        // The product gathers one bit from each row into the top byte.
        Up | Down => {
            ((tile >> line_index & FIRST_COL).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
        }
        _ => (tile >> (8 * line_index)) as u8,
    }
}

/// Returns `tile` with each bit selected by `mask` swapped with the bit `delta` positions above it.
#[inline(always)]
pub fn delta_swap(tile: u64, (delta, mask): (u32, u64)) -> u64 {
    let differing_bits = (tile ^ tile >> delta) & mask;
    tile ^ differing_bits ^ differing_bits << delta
}

/// Returns `tile` with its rows and columns swapped.
#[inline(always)]
pub fn transpose(tile: u64) -> u64 {
    // Transpose each 2x2 block, then each 4x4 block, then the whole tile.
    let swaps = [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)];
    swaps.into_iter().fold(tile, delta_swap)
}

/// Returns the indices of the set bits of `bits`, in ascending order.
#[inline(always)]
pub fn iter_set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit_index = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        bit_index
    })
}

/// Returns the cells of the tile at `index` whose neighbour up, down, left and right is set. The
/// cells themselves need not be set.
#[inline(always)]
pub fn load_neighbour_masks(tiles: &[u64], stride: usize, index: usize) -> [u64; 4] {
    let (centre, neighbours) = load_with_neighbours(tiles, stride, index);
    centre.neighbour_masks(neighbours)
}

/// Returns the `passable` cells of one tile that are reachable from `seeds` within that tile. The
/// four masks are the cells from which a move up, down, left and right is allowed.
#[inline(always)]
pub fn flood_fill(seeds: u64, passable: u64, [up, down, left, right]: [u64; 4]) -> u64 {
    let mut cells = seeds & passable;
    loop {
        let previous = cells;
        for _ in 0..2 {
            cells |= ((cells & up).shift(Up) | (cells & down).shift(Down)) & passable;
            cells |= ((cells & left).shift(Left) | (cells & right).shift(Right)) & passable;
        }
        if cells == previous {
            return cells;
        }
    }
}

/// Returns the element-wise intersection of `a` and `b`.
#[inline(always)]
pub fn intersect_masks<T: TileOps>(a: [T; 4], b: [T; 4]) -> [T; 4] {
    [a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]]
}

/// Returns the tile at `index`, and the adjacent tiles up, down, left and right.
#[inline(always)]
pub fn load_with_neighbours(tiles: &[u64], stride: usize, index: usize) -> (u64, [u64; 4]) {
    // The window's length is the same for every `index`, so only the slicing is bounds-checked.
    let window = &tiles[index - stride..][..2 * stride + 1];
    (window[stride], [window[0], window[2 * stride], window[stride - 1], window[stride + 1]])
}

/// Operations on one 8x8 tile of cells in a `u64`, or on each tile of a SIMD vector. Every
/// direction must be cardinal.
pub trait TileOps:
    Copy
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + BitAnd<u64, Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
{
    /// Moves every cell one step in `direction`, and discards those that leave the tile.
    #[inline(always)]
    fn shift(self, direction: Direction) -> Self {
        match direction {
            Up => self >> 8,
            Down => self << 8,
            Left => (self >> 1) & !LAST_COL,
            _ => (self << 1) & !FIRST_COL,
        }
    }

    /// Returns the cells that [`Self::shift`] discards, at their positions in the adjacent tile.
    #[inline(always)]
    fn shift_carry(self, direction: Direction) -> Self {
        match direction {
            Up => self << 56,
            Down => self >> 56,
            Left => (self << 7) & LAST_COL,
            _ => (self >> 7) & FIRST_COL,
        }
    }

    /// Returns the top left cell of each 2x2 block of set cells within the tile.
    #[inline(always)]
    fn find_2x2_blocks(self) -> Self {
        let vertical_pairs = self & self.shift(Up);
        vertical_pairs & vertical_pairs.shift(Left)
    }

    /// Returns the cells whose neighbour on `side` is set. `adjacent_tile` is the tile on that
    /// side.
    #[inline(always)]
    fn neighbour_mask(self, side: Direction, adjacent_tile: Self) -> Self {
        self.shift(side.opposite()) | adjacent_tile.shift_carry(side.opposite())
    }

    /// Returns [`Self::neighbour_mask`] for each side, given the four adjacent tiles.
    #[inline(always)]
    fn neighbour_masks(self, [up, down, left, right]: [Self; 4]) -> [Self; 4] {
        [
            self.neighbour_mask(Up, up),
            self.neighbour_mask(Down, down),
            self.neighbour_mask(Left, left),
            self.neighbour_mask(Right, right),
        ]
    }
}

impl<T> TileOps for T where
    T: Copy
        + Shl<u32, Output = T>
        + Shr<u32, Output = T>
        + BitAnd<u64, Output = T>
        + BitAnd<Output = T>
        + BitOr<Output = T>
{
}

#[cfg(test)]
mod tests {
    use super::*;

    fn iter_tile_cells() -> impl Iterator<Item = Loc> {
        (0..64).map(|index| Loc::new(index / 8, index % 8))
    }

    #[test]
    fn shift_and_shift_carry_move_each_cell_one_step() {
        for loc in iter_tile_cells() {
            for direction in Direction::STRAIGHT {
                let (tile, target) = (bit_mask(loc), loc.step(direction));
                let stays_in_tile = target.row < 8 && target.col < 8;
                let expected =
                    if stays_in_tile { (bit_mask(target), 0) } else { (0, bit_mask(target)) };
                assert_eq!((tile.shift(direction), tile.shift_carry(direction)), expected);
            }
        }
    }

    #[test]
    fn transpose_mirrors_each_cell() {
        for loc in iter_tile_cells() {
            assert_eq!(transpose(bit_mask(loc)), bit_mask(Loc::new(loc.col, loc.row)));
        }
    }

    #[test]
    fn extract_line_returns_row_or_column() {
        for loc in iter_tile_cells() {
            assert_eq!(extract_line(!bit_mask(loc), Right, loc.row), !(1 << loc.col));
            assert_eq!(extract_line(!bit_mask(loc), Down, loc.col), !(1 << loc.row));
        }
    }

    #[test]
    fn iter_set_bits_is_ascending() {
        assert_eq!(iter_set_bits(1 << 63 | 0b1001).collect::<Vec<_>>(), [0, 3, 63]);
        assert_eq!(iter_set_bits(0).next(), None);
    }

    #[test]
    fn blocks_do_not_wrap_between_rows() {
        assert_eq!(0x0707_u64.find_2x2_blocks(), 0b11);
        assert_eq!((FIRST_COL | LAST_COL).find_2x2_blocks(), 0);
    }

    #[test]
    fn neighbour_masks_include_adjacent_tiles() {
        // A 3x3 arrangement of tiles, in which only the centre is empty.
        let mut tiles = [u64::MAX; 9];
        tiles[4] = 0;
        let expected = [FIRST_ROW, FIRST_ROW << 56, FIRST_COL, LAST_COL];
        assert_eq!(load_neighbour_masks(&tiles, 3, 4), expected);
    }
}
