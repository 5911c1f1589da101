//! Coordinate compression: a maze of wide corridors, reduced to one cell per rectangular *block*.
//!
//! Adjacent equal rows are merged, and so are adjacent equal columns. That turns the maze of an
//! image back into the small one that it was rendered from. Distances are lost, but dead ends are
//! preserved: if one path of blocks remains after dead-end filling, the route passes through it.

use crate::bitgrid::BitGrid;
use crate::geometry::{Direction, Loc};
use crate::model::Route;
use crate::search::problem::SearchProblem;
use std::hint::select_unpredictable;

/// Compression saves time only if at most this percentage of the rows, and of the columns, remains.
const MAX_REMAINING_PERCENT: usize = 75;

/// The mapping between the original and the compressed coordinates of one axis.
struct CompressedAxis {
    /// The first original coordinate of each block, followed by the length of the axis.
    boundaries: Vec<usize>,
}

impl CompressedAxis {
    /// Merges the adjacent equal rows of `grid`, and returns the mapping and the merged grid.
    /// Returns `None` if more than [`MAX_REMAINING_PERCENT`] of the rows would remain.
    fn compress_rows(grid: &BitGrid) -> Option<(Self, BitGrid)> {
        let mut boundaries = grid.find_distinct_rows();
        if 100 * boundaries.len() > MAX_REMAINING_PERCENT * grid.rows() {
            return None;
        }
        let merged_grid = grid.select_rows(&boundaries);
        boundaries.push(grid.rows());
        Some((Self { boundaries }, merged_grid))
    }

    /// Returns the index of the block that contains the original `coordinate`.
    fn find_block_index(&self, coordinate: usize) -> usize {
        self.boundaries.partition_point(|&boundary| boundary <= coordinate) - 1
    }
}

/// A maze with one cell per block, and the mapping back to the original cells.
pub struct CompressedMaze {
    /// The blocks that are floor.
    pub floor: BitGrid,
    row_axis: CompressedAxis,
    col_axis: CompressedAxis,
}

impl CompressedMaze {
    /// Compresses `floor`, or returns `None` if either axis would shrink too little.
    pub fn new(floor: &BitGrid) -> Option<Self> {
        let (row_axis, merged_rows) = CompressedAxis::compress_rows(floor)?;
        let (col_axis, transposed) = CompressedAxis::compress_rows(&merged_rows.transpose())?;
        Some(Self { floor: transposed.transpose(), row_axis, col_axis })
    }

    /// Returns the block that contains the original `cell`.
    pub fn find_block(&self, cell: Loc) -> Loc {
        Loc::new(self.row_axis.find_block_index(cell.row), self.col_axis.find_block_index(cell.col))
    }

    /// Returns the route of BFS from the start of `problem` to `goal`, given that `block_route` is
    /// the only path of blocks between them.
    ///
    /// A leg is a straight part of `block_route`. At the start of a leg, both its own direction and
    /// that of the next leg reduce the distance to `goal`. If the latter is earlier in the move
    /// order, the route first crosses the block in that direction.
    pub fn expand_route(&self, block_route: &Route, problem: SearchProblem, goal: Loc) -> Route {
        let SearchProblem { start, order, .. } = problem;
        let mut route = Route::new(start);
        let mut loc = start;
        let mut advance_toward = |target: Loc, direction| {
            let move_count = count_moves_toward(loc, target, direction);
            route.push_run(direction, move_count);
            loc = loc.step_by(direction, move_count);
        };
        let ranks = Direction::ALL.map(|direction| order.rank(direction));
        let mut block = block_route.start();
        let mut legs = block_route.legs().peekable();
        while let Some((direction, block_count)) = legs.next() {
            let leg_end = block.step_by(direction, block_count);
            if let Some(&(next_direction, _)) = legs.peek() {
                // The opposite side of the block is never ahead, so it adds no move.
                let crosses_first = ranks[next_direction as usize] < ranks[direction as usize];
                let side =
                    select_unpredictable(crosses_first, next_direction, next_direction.opposite());
                advance_toward(self.find_border_cell(block, side), next_direction);
                advance_toward(self.find_border_cell(leg_end, direction.opposite()), direction);
            }
            block = leg_end;
        }
        // The loop made no move for the last leg, whose blocks form an open rectangle with the goal.
        for direction in order.moves().into_iter().filter(|direction| !direction.is_diagonal()) {
            advance_toward(goal, direction);
        }
        route
    }

    /// Returns an original cell on the given `side` of `block`.
    fn find_border_cell(&self, block: Loc, side: Direction) -> Loc {
        let (rows, cols) = (&self.row_axis.boundaries, &self.col_axis.boundaries);
        // A branch here would be unpredictable.
        let is_far_side = usize::from(matches!(side, Direction::Down | Direction::Right));
        let get_border =
            |boundaries: &[usize], index: usize| boundaries[index + is_far_side] - is_far_side;
        Loc::new(get_border(rows, block.row), get_border(cols, block.col))
    }
}

/// Returns the number of moves in `direction` that bring `from` to the row or column of `to`, or 0
/// if `direction` leads away from it.
fn count_moves_toward(from: Loc, to: Loc, direction: Direction) -> usize {
    let (row_step, col_step) = direction.offset();
    let row_delta = to.row as isize - from.row as isize;
    let col_delta = to.col as isize - from.col as isize;
    (row_step * row_delta + col_step * col_delta).max(0) as usize
}
