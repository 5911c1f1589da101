//! Converts rows of wall flags to a grid with one cell for each room, wall and post.

use super::{EAST, NORTH, SOUTH, WEST, WallFlags};
use crate::geometry::Direction;
use crate::read::error::{ReadErrorKind, Result};
use crate::read::symbol_grid::{SymbolGrid, SymbolGridBuilder};
use crate::syntax::{CellDelimiter, Position};
use fearless_simd::{Level, dispatch, prelude::*, u8x64};

/// The number of rooms whose [`WallFlags`] are tested at once.
const WINDOW_ROOMS: usize = 64;
/// The cells in the even columns of a word, which are the corners at which walls meet, in a row of
/// horizontal walls.
const EVEN_CELLS: u64 = 0x5555_5555_5555_5555;

/// Accumulates rows of rooms from top to bottom, and checks that adjacent rooms agree.
pub struct LatticeBuilder {
    grid: SymbolGridBuilder,
    /// The last row of rooms. Its south walls are not in `grid` yet.
    previous_row: Vec<WallFlags>,
}

impl LatticeBuilder {
    pub fn new() -> Self {
        let mut grid = SymbolGridBuilder::with_blank_floor(CellDelimiter::Packed);
        grid.reserve_primary_symbol("#");
        Self { grid, previous_row: Vec::new() }
    }

    /// Returns the number of cells so far.
    pub fn cell_count(&self) -> usize {
        self.grid.cell_count()
    }

    /// Appends the non-empty `row`. `locate_room` maps the row and column of a room in this row or
    /// the previous one to its position in the input.
    ///
    /// # Errors
    ///
    /// Fails if `row` differs in length from the previous row, if a room disagrees with its west or
    /// north neighbour, or if the grid exceeds the size limit.
    pub fn push_row(
        &mut self,
        row: &[WallFlags],
        locate_room: impl Fn(usize, usize) -> Position,
    ) -> Result<()> {
        let row_index = self.grid.rows() / 2;
        let position = Position { column: None, ..locate_room(row_index, 0) };
        let (actual, expected) = (row.len(), self.previous_row.len());
        if row_index > 0 && actual != expected {
            return Err(
                ReadErrorKind::RowLengthMismatch { actual, expected }.with_position(position)
            );
        }
        let create_error = |col: usize, side, flag: WallFlags, neighbour: Position| {
            let is_closed = row[col] & flag != 0;
            ReadErrorKind::WallMismatch { side, is_closed, neighbour_line: neighbour.line }
                .with_position(locate_room(row_index, col))
        };
        if let Some(col) = find_mismatch(row, &row[1..], disagrees_horizontally) {
            return Err(create_error(col + 1, Direction::Left, WEST, locate_room(row_index, col)));
        }
        if let Some(col) = find_mismatch(&self.previous_row, row, disagrees_vertically) {
            return Err(create_error(col, Direction::Up, NORTH, locate_room(row_index - 1, col)));
        }

        push_cells(&mut self.grid, row, NORTH, position)?;
        push_cells(&mut self.grid, row, WEST, position)?;
        row.clone_into(&mut self.previous_row);
        Ok(())
    }

    /// Appends the south walls of the last row, which is at `position`, and returns the grid.
    ///
    /// # Errors
    ///
    /// Fails if there is no row, or if the grid exceeds the size limit.
    pub fn finish(mut self, position: Position) -> Result<SymbolGrid> {
        if !self.previous_row.is_empty() {
            push_cells(&mut self.grid, &self.previous_row, SOUTH, position)?;
        }
        self.grid.finish()
    }
}

/// Returns true if only one of the adjacent rooms `left` and `right` has their shared wall.
pub fn disagrees_horizontally(left: WallFlags, right: WallFlags) -> bool {
    (left & EAST == 0) != (right & WEST == 0)
}

/// Returns true if only one of the adjacent rooms `upper` and `lower` has their shared wall.
pub fn disagrees_vertically(upper: WallFlags, lower: WallFlags) -> bool {
    (upper & SOUTH == 0) != (lower & NORTH == 0)
}

/// Returns the first index at which the rooms of `first` and `second` satisfy `disagrees`.
fn find_mismatch(
    first: &[WallFlags],
    second: &[WallFlags],
    disagrees: impl Fn(WallFlags, WallFlags) -> bool,
) -> Option<usize> {
    let mismatches = || first.iter().zip(second).map(|(&room, &other)| disagrees(room, other));
    // Unlike a search, a fold is vectorized.
    let has_mismatch = mismatches().fold(false, |found, is_mismatch| found | is_mismatch);
    if has_mismatch { mismatches().position(|is_mismatch| is_mismatch) } else { None }
}

/// Appends to `grid` the row of cells that contains the walls on one `side` of the rooms in `row`.
/// For [`WEST`] the walls alternate with the rooms, and otherwise with the corner cells at which
/// walls meet.
fn push_cells(
    grid: &mut SymbolGridBuilder,
    row: &[WallFlags],
    side: WallFlags,
    position: Position,
) -> Result<()> {
    let has_posts = side != WEST;
    let posts = if has_posts { EVEN_CELLS } else { 0 };
    dispatch!(Level::new(), simd => {
        for rooms in row.chunks(WINDOW_ROOMS) {
            let walls = find_walls(simd, rooms, side);
            let cell_count = 2 * rooms.len();
            for first_cell in (0..cell_count).step_by(64) {
                let cells = spread_bits((walls >> (first_cell / 2)) as u32) << u8::from(has_posts);
                let count = (cell_count - first_cell).min(64);
                grid.current_row.push_bits((cells | posts) & u64::MAX >> (64 - count), count);
            }
        }
    });
    grid.current_row.push(has_posts || row[row.len() - 1] & EAST != 0);
    grid.end_row(position)
}

/// Returns one bit for each of up to [`WINDOW_ROOMS`] `rooms`, which is set if its `side` is
/// closed.
#[inline(always)]
fn find_walls<S: Simd>(simd: S, rooms: &[WallFlags], side: WallFlags) -> u64 {
    let mut padded_window = [0; WINDOW_ROOMS];
    let window = rooms.first_chunk().unwrap_or_else(|| {
        padded_window[..rooms.len()].copy_from_slice(rooms);
        &padded_window
    });
    let flag = u8x64::splat(simd, side);
    (u8x64::from_slice(simd, window) & flag).simd_eq(flag).to_bitmask()
}

/// Returns `bits` with bit `i` moved to bit `2i`.
#[inline(always)]
fn spread_bits(bits: u32) -> u64 {
    let mut word = u64::from(bits);
    word = (word | word << 16) & 0x0000_ffff_0000_ffff;
    word = (word | word << 8) & 0x00ff_00ff_00ff_00ff;
    word = (word | word << 4) & 0x0f0f_0f0f_0f0f_0f0f;
    word = (word | word << 2) & 0x3333_3333_3333_3333;
    (word | word << 1) & EVEN_CELLS
}
