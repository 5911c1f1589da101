//! The rooms of a maze during generation, stored as one byte each.

use crate::bitgrid::BitGrid;
use crate::geometry::Direction::{self, Down, Right};

/// The flag of a room whose lower wall is open.
const OPEN_DOWN: u8 = 1;
/// The flag of a room whose right wall is open.
const OPEN_RIGHT: u8 = 2;
/// The flag of a room in the spanning tree. The sentinel rooms around the grid have this flag too,
/// so that they are never added to the tree.
const IN_TREE: u8 = 4;
/// The flag of a sentinel room: one of the ring of extra rooms around a [`RoomGrid`].
const SENTINEL: u8 = 8;
/// The position of the two bits that store the direction of the parent room.
const PARENT_DIRECTION_SHIFT: u8 = 4;

/// The index of a room in a [`RoomGrid`].
pub type RoomIndex = usize;

/// A grid of rooms separated by walls. A ring of sentinel rooms surrounds it, so every room has
/// four neighbours.
pub struct RoomGrid {
    /// The flags of each room, including the sentinels, in row-major order.
    flags: Vec<u8>,
    rows: usize,
    cols: usize,
}

impl RoomGrid {
    /// Returns `rows` by `cols` rooms with every wall closed.
    pub fn new(rows: usize, cols: usize) -> Self {
        let mut flags = vec![IN_TREE | SENTINEL; (rows + 2) * (cols + 2)];
        flags.chunks_mut(cols + 2).skip(1).take(rows).for_each(|row| row[1..=cols].fill(0));
        Self { flags, rows, cols }
    }

    /// Returns an exclusive upper bound on room indices.
    pub fn index_bound(&self) -> usize {
        self.flags.len()
    }

    /// Returns the index of the room at `row` and `col`, which do not count the ring of sentinel
    /// rooms around the grid.
    fn room_index(&self, row: usize, col: usize) -> RoomIndex {
        (row + 1) * (self.cols + 2) + col + 1
    }

    /// Returns the index of the top left room.
    pub fn top_left(&self) -> RoomIndex {
        self.room_index(0, 0)
    }

    /// Returns true if there are at least as many rows as columns.
    pub fn is_tall(&self) -> bool {
        self.rows >= self.cols
    }

    /// Returns the smaller of the row count and the column count.
    pub fn shorter_side(&self) -> usize {
        self.rows.min(self.cols)
    }

    /// Returns every room, in row-major order if [`Self::is_tall`] and in column-major order if
    /// not.
    pub fn iter_along_major_axis(&self) -> impl Iterator<Item = RoomIndex> + use<> {
        let top_left = self.top_left();
        // Each axis is its number of rooms and its index stride.
        let (vertical, horizontal) = ((self.rows, self.cols + 2), (self.cols, 1));
        let ((major_len, major_stride), (minor_len, minor_stride)) =
            if self.is_tall() { (vertical, horizontal) } else { (horizontal, vertical) };
        (0..major_len).flat_map(move |major| {
            (0..minor_len).map(move |minor| top_left + major * major_stride + minor * minor_stride)
        })
    }

    /// Returns each wall between two rooms, as a room and its lower or right side.
    pub fn inner_walls(&self) -> impl Iterator<Item = (RoomIndex, Direction)> + use<> {
        let (rows, cols, top_left) = (self.rows, self.cols, self.top_left());
        (0..rows).flat_map(move |row| {
            let row_start = top_left + row * (cols + 2);
            let rooms = row_start..row_start + cols;
            let lower_walls =
                rooms.clone().filter(move |_| row + 1 < rows).map(|room| (room, Down));
            rooms.take(cols - 1).map(|room| (room, Right)).chain(lower_walls)
        })
    }

    /// Returns the room on `side` of `room`. At the edge of the grid, the result is one of the
    /// sentinel rooms that surround the grid.
    #[inline(always)]
    pub fn neighbour(&self, room: RoomIndex, side: Direction) -> RoomIndex {
        let (row_delta, col_delta) = side.offset();
        room.wrapping_add_signed(row_delta * (self.cols as isize + 2) + col_delta)
    }

    /// Returns true if `room` is one of the sentinel rooms that surround the grid.
    #[inline(always)]
    pub fn is_sentinel(&self, room: RoomIndex) -> bool {
        self.flags[room] & SENTINEL != 0
    }

    /// Returns true if `room` is in the spanning tree or [is outside the grid](Self::is_outside).
    #[inline(always)]
    pub fn is_in_tree(&self, room: RoomIndex) -> bool {
        self.flags[room] & IN_TREE != 0
    }

    /// Marks `room` as part of the spanning tree.
    #[inline(always)]
    pub fn mark_in_tree(&mut self, room: RoomIndex) {
        self.flags[room] |= IN_TREE;
    }

    /// Returns the direction last stored for `room`, which leads toward the root of the tree.
    #[inline(always)]
    pub fn parent_direction(&self, room: RoomIndex) -> Direction {
        Direction::from_bits(usize::from(self.flags[room] >> PARENT_DIRECTION_SHIFT) % 4)
    }

    /// Stores the cardinal `direction` as the direction from `room` to its parent in the spanning
    /// tree.
    #[inline(always)]
    pub fn set_parent_direction(&mut self, room: RoomIndex, direction: Direction) {
        let other_flags = self.flags[room] % (1 << PARENT_DIRECTION_SHIFT);
        self.flags[room] = other_flags | (direction as u8) << PARENT_DIRECTION_SHIFT;
    }

    /// Returns the room that stores the wall on `side` of `room`, and the flag of that wall.
    #[inline(always)]
    fn locate_wall(&self, room: RoomIndex, side: Direction) -> (RoomIndex, u8) {
        (room.min(self.neighbour(room, side)), [OPEN_DOWN, OPEN_RIGHT][side as usize / 2 % 2])
    }

    /// Returns true if the wall on `side` of `room` is open.
    pub fn is_wall_open(&self, room: RoomIndex, side: Direction) -> bool {
        let (owner, flag) = self.locate_wall(room, side);
        self.flags[owner] & flag != 0
    }

    /// Opens the wall on `side` of `room`.
    #[inline(always)]
    pub fn open_wall(&mut self, room: RoomIndex, side: Direction) {
        let (owner, flag) = self.locate_wall(room, side);
        self.flags[owner] |= flag;
    }

    /// Returns the floor cells: the rooms and their open walls, inside a closed frame.
    pub fn to_floor_grid(&self) -> BitGrid {
        BitGrid::from_rows(2 * self.rows + 1, 2 * self.cols + 1, |cell_row, cells| {
            // The top row and the left column are the frame.
            let Some(inner_row) = cell_row.checked_sub(1) else { return };
            cells.push(false);
            // Each room contributes a pair of cells: itself and its right wall to one row, and its
            // lower wall and a corner post to the next. `OPEN_DOWN` is the first bit of a pair, and
            // `OPEN_RIGHT` the second, so the flags need no shift.
            let (room_bit, wall_flag) = [(1, OPEN_RIGHT), (0, OPEN_DOWN)][inner_row % 2];
            let row_flags = &self.flags[self.room_index(inner_row / 2, 0)..][..self.cols];
            for chunk in row_flags.chunks(32) {
                let pairs = chunk
                    .iter()
                    .rfold(0, |bits, flags| bits << 2 | u64::from(room_bit | flags & wall_flag));
                cells.push_bits(pairs, 2 * chunk.len());
            }
        })
    }
}
