//! Conversion between the cells of a grid and the unit in which the user counts.

use super::{Length, Loc, Rect};
use crate::util::enum_names::impl_enum_names;

/// What coordinates, moves, lengths and sizes count in input and output. Inside the library, those
/// values always count cells.
///
/// ```
/// use mazesolve::{Puzzle, Unit};
///
/// let puzzle: Puzzle = "d53\nd56\n\n0,0\n0,1".parse()?;
/// assert_eq!(puzzle.maze.unit(), Unit::Room);
/// let route = puzzle.solve().unwrap();
/// assert_eq!(route.len(), 10);
/// assert_eq!(route.to_unit(Unit::Room).to_string(), "(0,0)(0,1)(0,2)(1,2)(1,1)(1,0)");
/// # Ok::<(), mazesolve::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Unit {
    /// The cells of the grid.
    #[default]
    Cell,
    /// The rooms of a grid with a cell for each room, wall and post (a corner at which walls meet).
    /// Room `(r,c)` is cell `(2r+1,2c+1)`.
    Room,
}

impl_enum_names!(Unit { Cell = "cell", Room = "room" });

impl Unit {
    /// Returns the distance in cells between neighbours in this unit: 1 for cells, and 2 for rooms.
    pub(crate) const fn pitch(self) -> usize {
        self as usize + 1
    }

    /// Returns true if `cell` has coordinates in this unit. Every cell does for [`Self::Cell`]. For
    /// [`Self::Room`], only a cell whose row and column are both odd does.
    #[inline]
    pub const fn includes(self, cell: Loc) -> bool {
        matches!(self, Self::Cell) || cell.row & cell.col & 1 == 1
    }

    /// Returns the coordinates in this unit of a `cell` that it [includes](Self::includes).
    #[inline]
    pub const fn locate_cell(self, cell: Loc) -> Loc {
        Loc::new(self.convert_side(cell.row), self.convert_side(cell.col))
    }

    /// Returns the cell at `loc`, which is in this unit. A location outside a maze stays outside.
    #[inline]
    pub const fn to_cell(self, loc: Loc) -> Loc {
        match self {
            Self::Cell => loc,
            Self::Room => Loc::new(loc.row.saturating_mul(2) | 1, loc.col.saturating_mul(2) | 1),
        }
    }

    /// Returns the number of cells or rooms, according to `self`, along a side of `cell_count`
    /// cells.
    #[inline]
    pub const fn convert_side(self, cell_count: usize) -> usize {
        cell_count >> self as usize
    }

    /// Converts `length`, which counts moves between cells, to this unit. For [`Self::Room`] the
    /// route must run from a room to a room, and the result is half of `length`.
    #[inline]
    pub fn convert_length(self, length: Length) -> Length {
        match self {
            Self::Cell => length,
            Self::Room => Length::from_move_count(length.moves() / 2),
        }
    }

    /// Returns the rectangle, in this unit, that covers a grid of `rows` by `cols` cells. For
    /// [`Self::Room`], the grid must contain at least one room.
    pub(crate) fn convert_bounds(self, (rows, cols): (usize, usize)) -> Rect {
        Rect::from_size(Loc::new(0, 0), self.convert_side(rows), self.convert_side(cols))
    }
}
