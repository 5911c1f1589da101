//! Measures the distance to the next obstacle along a row or a column, in nearly constant time.
//!
//! An *obstacle* is a wall or a subgoal. All other cells are *clear*.

use crate::bitgrid::{BitGrid, tile};
use crate::geometry::Direction::{self, Down, Right, Up};
use crate::geometry::Loc;
use crate::util::word_buffer::WordBuffer;

/// The number of set bits before and after the cells of an [`ObstacleBitmap`], so that a whole word
/// can be loaded on either side of any cell.
const PADDING_BITS: usize = 128;

/// The obstacles (walls and subgoals) of a maze, stored once for horizontal and once for vertical
/// rays.
pub struct Raycaster {
    row_major: ObstacleBitmap,
    column_major: ObstacleBitmap,
}

impl Raycaster {
    /// Returns a raycaster whose rays cross `floor` and stop at `subgoals`, a subset of `floor`.
    pub fn new(floor: &BitGrid, subgoals: &BitGrid) -> Self {
        let mut row_major = ObstacleBitmap::new(floor.rows(), floor.cols());
        let mut column_major = ObstacleBitmap::new(floor.cols(), floor.rows());
        for tile_row in 0..floor.rows().div_ceil(8) {
            let tiles = floor.tile_row(tile_row).iter().zip(subgoals.tile_row(tile_row));
            for (tile_col, (&floor_tile, &subgoal_tile)) in tiles.enumerate() {
                if floor_tile != 0 {
                    let clear_cells = floor_tile ^ subgoal_tile;
                    row_major.write_tile(tile_row, tile_col, clear_cells);
                    column_major.write_tile(tile_col, tile_row, tile::transpose(clear_cells));
                }
            }
        }
        Self { row_major: row_major.with_summary(), column_major: column_major.with_summary() }
    }

    /// Returns the ray from `origin` in the cardinal `direction`. Each call of
    /// [`Ray::advance_origin`] moves its origin one cell in `sweep_direction`.
    #[inline(always)]
    pub fn create_ray(
        &self,
        origin: Loc,
        direction: Direction,
        sweep_direction: Direction,
    ) -> Ray<'_> {
        let (row_step, col_step) = sweep_direction.offset();
        let (bitmap, line, offset, line_step, offset_step) = match direction {
            Up | Down => (&self.column_major, origin.col, origin.row, col_step, row_step),
            _ => (&self.row_major, origin.row, origin.col, row_step, col_step),
        };
        Ray {
            bytes: bytemuck::cast_slice(&bitmap.words),
            bitmap,
            origin_bit: PADDING_BITS + (line + 1) * bitmap.stride_bits + offset,
            sweep_step_bits: line_step * bitmap.stride_bits as isize + offset_step,
            is_ascending: matches!(direction, Down | Right),
        }
    }
}

/// A ray in a fixed cardinal direction, whose origin can be moved along a straight line.
#[derive(Clone, Copy)]
pub struct Ray<'a> {
    /// The words of `bitmap`, for unaligned loads.
    bytes: &'a [u8],
    bitmap: &'a ObstacleBitmap,
    /// The index of the origin's bit in `bitmap`.
    origin_bit: usize,
    /// The amount that one move of the origin adds to `origin_bit`.
    sweep_step_bits: isize,
    /// Whether the ray points toward higher bit indices.
    is_ascending: bool,
}

impl Ray<'_> {
    /// Moves the origin one cell in the `sweep_direction` given to [`Raycaster::create_ray`].
    #[inline(always)]
    pub fn advance_origin(&mut self) {
        self.origin_bit = self.origin_bit.wrapping_add_signed(self.sweep_step_bits);
    }

    /// Returns true if the origin and its two neighbours on the ray's axis are neither walls nor
    /// subgoals.
    #[inline(always)]
    pub fn is_clear_around_origin(&self) -> bool {
        let first_bit = self.origin_bit - 1;
        self.load_word(first_bit / 8) >> (first_bit % 8) & 0b111 == 0
    }

    /// Returns the number of cells between the origin and the first wall or subgoal along the ray.
    #[inline(always)]
    pub fn measure_clearance(&self) -> usize {
        if self.is_ascending {
            let first_bit = self.origin_bit + 1;
            match self.load_word(first_bit / 8) >> (first_bit % 8) {
                0 => self.bitmap.find_next_obstacle(first_bit) - first_bit,
                obstacles => obstacles.trailing_zeros() as usize,
            }
        } else {
            let first_bit = self.origin_bit - 1;
            match self.load_word(first_bit / 8 - 7) << (7 - first_bit % 8) {
                0 => first_bit - self.bitmap.find_previous_obstacle(first_bit),
                obstacles => obstacles.leading_zeros() as usize,
            }
        }
    }

    /// Returns the 64 bits of the bitmap that begin at `byte_offset`.
    #[inline(always)]
    fn load_word(&self, byte_offset: usize) -> u64 {
        let bytes = &self.bytes[byte_offset..byte_offset + 8];
        u64::from_le_bytes(bytes.try_into().expect("the slice has 8 bytes"))
    }
}

/// One bit per cell, set for an obstacle (a wall or a subgoal), with the *lines* (rows or columns)
/// stored consecutively.
///
/// A byte of obstacles follows each line, so every scan terminates.
struct ObstacleBitmap {
    /// The bits, in little-endian words.
    words: WordBuffer,
    /// One bit per element of `words`, set if that word contains an obstacle.
    summary: Vec<u64>,
    /// The distance between the starts of consecutive rows, or columns if the bitmap is
    /// column-major.
    stride_bits: usize,
}

impl ObstacleBitmap {
    /// Returns `line_count` rows or columns of `line_length` cells that are all obstacles, without
    /// a summary.
    fn new(line_count: usize, line_length: usize) -> Self {
        let stride_bits = line_length.next_multiple_of(8) + 8;
        let bit_count = (line_count.next_multiple_of(8) + 2) * stride_bits + 2 * PADDING_BITS;
        let mut words = WordBuffer::zeroed(bit_count.div_ceil(64));
        words.fill(u64::MAX);
        Self { words, summary: Vec::new(), stride_bits }
    }

    /// Overwrites the 8x8 tile at `tile_row` and `tile_col`, so that only `clear_cells` are not
    /// obstacles.
    #[inline(always)]
    fn write_tile(&mut self, tile_row: usize, tile_col: usize, clear_cells: u64) {
        let stride_bytes = self.stride_bits / 8;
        let first_byte = PADDING_BITS / 8 + (8 * tile_row + 1) * stride_bytes + tile_col;
        let bytes =
            &mut bytemuck::cast_slice_mut(&mut self.words)[first_byte..][..7 * stride_bytes + 1];
        (0..8).for_each(|line| bytes[line * stride_bytes] = !(clear_cells >> (8 * line)) as u8);
    }

    /// Computes `summary`. All tiles must have been written.
    fn with_summary(self) -> Self {
        let summarize_words =
            |words: &[u64]| words.iter().rfold(0, |bits, &word| bits << 1 | u64::from(word != 0));
        Self { summary: self.words.chunks(64).map(summarize_words).collect(), ..self }
    }

    /// Returns the bit index of the first obstacle in the words after the word that contains
    /// `bit_index`.
    #[inline(always)]
    fn find_next_obstacle(&self, bit_index: usize) -> usize {
        let mut word_index = bit_index / 64 + 1;
        while self.summary[word_index / 64] >> (word_index % 64) == 0 {
            word_index = (word_index / 64 + 1) * 64;
        }
        word_index +=
            (self.summary[word_index / 64] >> (word_index % 64)).trailing_zeros() as usize;
        64 * word_index + u64::from_le(self.words[word_index]).trailing_zeros() as usize
    }

    /// Returns the bit index of the last obstacle in the words before the word that contains
    /// `bit_index`.
    #[inline(always)]
    fn find_previous_obstacle(&self, bit_index: usize) -> usize {
        let mut word_index = bit_index / 64 - 1;
        while self.summary[word_index / 64] << (63 - word_index % 64) == 0 {
            word_index = word_index / 64 * 64 - 1;
        }
        word_index -=
            (self.summary[word_index / 64] << (63 - word_index % 64)).leading_zeros() as usize;
        64 * word_index + u64::from_le(self.words[word_index]).ilog2() as usize
    }
}
