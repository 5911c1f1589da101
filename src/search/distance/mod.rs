//! Distance maps: the distance of every cell from the nearest of several sources.

mod bfs;
pub mod dijkstra;

pub use bfs::{DistancesMod3, find_reachable_cells, find_reachable_cells_with, for_each_distance};

use crate::bitgrid::BitGrid;
use crate::geometry::{Diagonal, DirectionSet, Length, Loc};
use crate::model::Maze;
use crate::util::word_buffer::WordBuffer;
use dijkstra::OctileCosts;
use std::fmt;

/// The length of a shortest route to each cell from the nearest start. It takes four bytes per
/// cell, or eight with octile moves.
///
/// ```
/// use mazesolve::{Diagonal, Distances, Loc, Maze};
///
/// let maze = Maze::from_fn(2, 3, |loc| loc != Loc::new(0, 1))?;
/// let distances = Distances::new(&maze, &[Loc::new(0, 0)], Diagonal::None);
/// assert_eq!(distances.get(Loc::new(0, 2)).unwrap().moves(), 4);
/// assert_eq!(distances.get(Loc::new(0, 1)), None);
/// # Ok::<(), mazesolve::TooLarge>(())
/// ```
#[derive(Clone)]
pub struct Distances {
    rows: usize,
    cols: usize,
    table: DistanceTable,
}

/// The storage of [`Distances`], which depends on whether all moves have length 1.
#[derive(Clone)]
enum DistanceTable {
    /// One `u32` label per cell, in row-major order: the number of moves plus 1, so that zeroed
    /// memory means unreachable.
    MoveCounts(WordBuffer),
    Octile(OctileCosts),
}

impl Distances {
    /// Computes the distance of each cell of `maze` from the nearest of `starts`, with the moves
    /// that `diagonal` allows. A start that is not a floor cell is ignored.
    pub fn new(maze: &Maze, starts: &[Loc], diagonal: Diagonal) -> Self {
        let starts = &maze.filter_floor(starts);
        if diagonal != Diagonal::Octile {
            return Self::from_bfs(&maze.floor, starts, diagonal, DirectionSet::ALL);
        }
        let table = DistanceTable::Octile(OctileCosts::new(&maze.floor, starts, None));
        Self { rows: maze.rows(), cols: maze.cols(), table }
    }

    /// Like [`Self::new`], with only the moves in `directions`. For the distances *to* `starts`,
    /// pass [`DirectionSet::reversed`].
    pub fn with_directions(maze: &Maze, starts: &[Loc], directions: DirectionSet) -> Self {
        Self::from_bfs(&maze.floor, &maze.filter_floor(starts), Diagonal::None, directions)
    }

    /// Computes the distances in moves from `sources`, which must be distinct floor cells.
    pub(super) fn from_bfs(
        floor: &BitGrid,
        sources: &[Loc],
        diagonal: Diagonal,
        directions: DirectionSet,
    ) -> Self {
        let mut words = WordBuffer::zeroed(floor.area().div_ceil(2));
        let labels: &mut [u32] = bytemuck::cast_slice_mut(&mut words);
        let (rows, cols) = (floor.rows(), floor.cols());
        for_each_distance(floor, sources, diagonal, directions, |loc, distance| {
            labels[loc.row * cols + loc.col] = distance + 1
        });
        Self { rows, cols, table: DistanceTable::MoveCounts(words) }
    }

    /// Returns the number of rows of the maze.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Returns the number of columns of the maze.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Returns the distance of `loc`, or `None` if it is a wall, unreachable or outside the maze.
    #[inline]
    pub fn get(&self, loc: Loc) -> Option<Length> {
        if loc.row >= self.rows || loc.col >= self.cols {
            return None;
        }
        match &self.table {
            DistanceTable::MoveCounts(_) => decode_length(self.get_row_labels(loc.row)?[loc.col]),
            DistanceTable::Octile(costs) => Some(Length::new(costs.get(loc)?, Diagonal::Octile)),
        }
    }

    /// Returns the maximum distance of any reachable cell, or `None` if no start is a floor cell.
    #[doc(alias = "max")]
    pub fn farthest(&self) -> Option<Length> {
        match &self.table {
            DistanceTable::MoveCounts(words) => {
                let labels: &[u32] = bytemuck::cast_slice(words);
                decode_length(*labels.iter().max()?)
            }
            DistanceTable::Octile(costs) => {
                Some(Length::new(costs.find_max_cost()?, Diagonal::Octile))
            }
        }
    }

    /// Returns the label of each cell in `row`: its number of moves plus 1, or 0 if it is
    /// unreachable. Returns `None` for octile distances, which have no such labels.
    pub(crate) fn get_row_labels(&self, row: usize) -> Option<&[u32]> {
        let DistanceTable::MoveCounts(words) = &self.table else { return None };
        Some(&bytemuck::cast_slice(words)[row * self.cols..][..self.cols])
    }
}

/// Returns the length that a `label` of [`DistanceTable::MoveCounts`] encodes, or `None` for 0.
fn decode_length(label: u32) -> Option<Length> {
    Some(Length::from_move_count(label.checked_sub(1)? as usize))
}

impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Distances({}x{})", self.rows, self.cols)
    }
}
