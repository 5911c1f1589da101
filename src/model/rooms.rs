//! A maze and its routes in [`Unit`]s, for output and for the answers that `check` reads.

use super::{Maze, Puzzle, Route};
use crate::bitgrid::BitGrid;
use crate::geometry::{Loc, Unit};
use std::borrow::Cow;

impl Maze {
    /// Returns whether coordinates and lengths in the input and the output of this maze count cells
    /// or rooms.
    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// Returns the number of rows and the number of columns in the maze's [`unit`](Self::unit).
    pub fn size_in_units(&self) -> (usize, usize) {
        (self.unit.convert_side(self.rows()), self.unit.convert_side(self.cols()))
    }

    /// Returns the number of cells or of rooms, according to [`Self::unit`], among `cells`, a
    /// subset of the cells of this maze.
    pub(crate) fn count_units(&self, cells: &BitGrid) -> usize {
        match self.unit {
            Unit::Cell => cells.count_ones(),
            Unit::Room => cells.iter_set_cells().filter(|&cell| self.unit.includes(cell)).count(),
        }
    }
}

impl Puzzle {
    /// Returns the coordinates that the user sees for `cell`: in the maze's [`Unit`] (cells or
    /// rooms), and counted from [`Self::base`].
    pub fn to_external(&self, cell: Loc) -> Loc {
        self.base.to_external(self.maze.unit.locate_cell(cell))
    }
}

impl Route {
    /// Converts this route through cells to a route in `unit`. For [`Unit::Room`], this route must
    /// start and end in a room, and the result has one move per room.
    pub fn to_unit(&self, unit: Unit) -> Cow<'_, Self> {
        if unit == Unit::Cell {
            return Cow::Borrowed(self);
        }
        let mut route = Self::new(unit.locate_cell(self.start()));
        for (direction, move_count) in self.legs() {
            route.push_run(direction, move_count / unit.pitch());
        }
        Cow::Owned(route)
    }

    /// Converts this route, whose coordinates and moves are in `unit`, to a route through cells.
    /// This inverts [`Self::to_unit`].
    pub(crate) fn to_cells(&self, unit: Unit) -> Cow<'_, Self> {
        if unit == Unit::Cell {
            return Cow::Borrowed(self);
        }
        let mut route = Self::new(unit.to_cell(self.start()));
        route.append_doubled(self);
        Cow::Owned(route)
    }
}

/// Returns why `floor` is not a grid of rooms, or `None` if it is one: both sides are odd, every
/// cell with two odd coordinates is floor, and every cell with two even coordinates is a wall.
pub fn find_lattice_defect(floor: &BitGrid) -> Option<String> {
    let (rows, cols) = (floor.rows(), floor.cols());
    if rows.is_multiple_of(2) || cols.is_multiple_of(2) || rows.min(cols) < 3 {
        return Some(format!("expected odd sides of at least 3 cells, found {rows}x{cols}"));
    }
    let mut rooms_and_posts =
        (0..rows).flat_map(|row| (row % 2..cols).step_by(2).map(move |col| Loc::new(row, col)));
    let cell = rooms_and_posts.find(|&cell| floor.get(cell) != Unit::Room.includes(cell))?;
    let [expected, actual] = if floor.get(cell) { ["post", "floor"] } else { ["room", "a wall"] };
    Some(format!("expected a {expected} in the cell {cell}, found {actual}"))
}
