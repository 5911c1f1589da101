//! The grid of floor and wall cells.

use crate::bitgrid::BitGrid;
use crate::geometry::{self, Diagonal, Direction, Loc, TooLarge, Unit};
use rustc_hash::FxHashSet;
use std::fmt;
use std::hash::{Hash, Hasher};

/// A grid of floor and wall cells, stored as one bit per cell.
///
/// No search modifies it, so any number of searches and threads can share it.
#[derive(Clone, PartialEq, Eq)]
pub struct Maze {
    /// The set of floor cells.
    pub(crate) floor: BitGrid,
    /// Whether coordinates and lengths in input and output count cells or rooms. No search reads
    /// this field.
    pub(crate) unit: Unit,
}

impl Maze {
    /// The maximum number of rows, and of columns.
    pub const MAX_SIDE: usize = geometry::MAX_SIDE;
    /// The maximum number of cells.
    pub const MAX_CELLS: usize = geometry::MAX_CELLS;

    /// Returns the maze of the cells in `floor`.
    pub(crate) fn from_floor(floor: BitGrid) -> Self {
        Self { floor, unit: Unit::Cell }
    }

    /// Builds a maze of `rows` by `cols` cells by calling `is_floor` for each cell, in row-major
    /// order.
    ///
    /// ```
    /// # use mazesolve::{Loc, Maze};
    /// let cells = [[0, 1], [0, 0]];
    /// let maze = Maze::from_fn(2, 2, |loc| cells[loc.row][loc.col] == 0)?;
    /// assert!(!maze.is_floor(Loc::new(0, 1)));
    /// # Ok::<(), mazesolve::TooLarge>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns [`TooLarge`] if the size exceeds [`Self::MAX_SIDE`] or [`Self::MAX_CELLS`].
    pub fn from_fn(
        rows: usize,
        cols: usize,
        is_floor: impl FnMut(Loc) -> bool,
    ) -> Result<Self, TooLarge> {
        geometry::check_size(rows, cols)?;
        Ok(Self::from_floor(BitGrid::from_fn(rows, cols, is_floor)))
    }

    /// Returns the number of rows.
    pub fn rows(&self) -> usize {
        self.floor.rows()
    }

    /// Returns the number of columns.
    pub fn cols(&self) -> usize {
        self.floor.cols()
    }

    /// Returns true if `loc` is within the bounds of the maze.
    #[inline]
    pub fn contains(&self, loc: Loc) -> bool {
        self.floor.contains(loc)
    }

    /// Returns true if `loc` is within bounds and is not a wall.
    #[inline]
    pub fn is_floor(&self, loc: Loc) -> bool {
        self.contains(loc) && self.floor.get(loc)
    }

    /// Returns true if the move from `from` in `direction` ends on floor and obeys the rule
    /// `diagonal`. The cell `from` itself is not checked.
    #[inline(always)]
    pub fn allows(&self, from: Loc, direction: Direction, diagonal: Diagonal) -> bool {
        let to = from.step(direction);
        self.is_floor(to)
            && match diagonal {
                _ if !direction.is_diagonal() => true,
                Diagonal::None => false,
                Diagonal::King => true,
                Diagonal::Octile => {
                    self.is_floor(Loc::new(from.row, to.col))
                        && self.is_floor(Loc::new(to.row, from.col))
                }
            }
    }

    /// Returns the cells that are one allowed move from `from`, in the order of [`Direction::ALL`].
    pub fn neighbours(&self, from: Loc, diagonal: Diagonal) -> impl Iterator<Item = Loc> {
        let allowed_directions = Direction::ALL
            .into_iter()
            .filter(move |&direction| self.allows(from, direction, diagonal));
        allowed_directions.map(move |direction| from.step(direction))
    }

    /// Makes `loc` a floor cell if `is_floor` is true, and a wall otherwise.
    ///
    /// Returns whether `loc` was floor before, or `None` if `loc` is out of bounds.
    pub fn set_floor(&mut self, loc: Loc, is_floor: bool) -> Option<bool> {
        let was_floor = self.contains(loc).then(|| self.floor.get(loc))?;
        self.floor.set(loc, is_floor);
        Some(was_floor)
    }

    /// Returns a maze of the same size in which every cell is floor.
    pub(crate) fn without_walls(&self) -> Self {
        Self::from_floor(BitGrid::filled(self.rows(), self.cols()))
    }

    /// Returns the floor cells among `locs`, in their original order and without duplicates.
    pub(crate) fn filter_floor(&self, locs: &[Loc]) -> Vec<Loc> {
        let mut seen = FxHashSet::default();
        // A single cell bypasses `seen`, so that the common case allocates no hash table.
        let is_new_floor_cell =
            |&loc: &Loc| self.is_floor(loc) && (locs.len() == 1 || seen.insert(loc));
        locs.iter().copied().filter(is_new_floor_cell).collect()
    }
}

impl Hash for Maze {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.rows(), self.cols(), self.floor.tiles()).hash(state);
    }
}

/// Prints a line for each row, with `#` for wall and `.` for floor.
///
/// ```
/// let maze = mazesolve::Maze::from_fn(2, 3, |loc| loc.row != loc.col)?;
/// assert_eq!(maze.to_string(), "#..\n.#.");
/// # Ok::<(), mazesolve::TooLarge>(())
/// ```
impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.rows() {
            if row > 0 {
                f.write_str("\n")?;
            }
            for col in 0..self.cols() {
                f.write_str(if self.is_floor(Loc::new(row, col)) { "." } else { "#" })?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Maze({}x{})", self.rows(), self.cols())
    }
}
