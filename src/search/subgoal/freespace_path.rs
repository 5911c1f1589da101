//! The canonical shortest path between two cells of a grid without walls.

use crate::geometry::Direction::{
    self, Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight,
};
use crate::geometry::{Cost, Diagonal, Loc};
use crate::model::{Maze, Route};

/// A shortest path between two cells that ignores walls, and has at most two straight legs.
///
/// It makes all diagonal moves first or, without diagonals, all vertical moves first.
pub struct FreespacePath {
    diagonal: Diagonal,
    from: Loc,
    to: Loc,
}

impl FreespacePath {
    #[inline(always)]
    pub fn new(diagonal: Diagonal, from: Loc, to: Loc) -> Self {
        Self { diagonal, from, to }
    }

    #[inline(always)]
    pub fn cost(&self) -> Cost {
        self.diagonal.free_space_cost(self.from, self.to)
    }

    /// Returns the direction and the move count of each of the path's two straight parts. Either
    /// count may be 0.
    #[inline(always)]
    pub fn legs(&self) -> [(Direction, usize); 2] {
        let Self { from, to, .. } = *self;
        let (is_down, is_right) = (usize::from(to.row > from.row), usize::from(to.col > from.col));
        let (row_distance, col_distance) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
        let (vertical, horizontal) = ([Up, Down][is_down], [Left, Right][is_right]);
        if self.diagonal == Diagonal::None {
            return [(vertical, row_distance), (horizontal, col_distance)];
        }
        let diagonal = [[UpLeft, UpRight], [DownLeft, DownRight]][is_down][is_right];
        let cardinal = if row_distance > col_distance { vertical } else { horizontal };
        [
            (diagonal, row_distance.min(col_distance)),
            (cardinal, row_distance.abs_diff(col_distance)),
        ]
    }

    /// Returns true if no wall of `maze` blocks the path.
    pub fn is_open(&self, maze: &Maze) -> bool {
        let [(first_direction, first_count), (second_direction, second_count)] = self.legs();
        let first_leg_cell = |step| self.from.step_by(first_direction, step);
        (0..first_count)
            .all(|step| maze.allows(first_leg_cell(step), first_direction, self.diagonal))
            && maze.floor.run_length(first_leg_cell(first_count), second_direction, second_count)
                == second_count
    }

    /// Appends the path's moves to `route`.
    #[inline(always)]
    pub fn append_to(&self, route: &mut Route) {
        self.legs().into_iter().for_each(|(direction, count)| route.push_run(direction, count));
    }

    /// Returns the path as a route, or `None` if a wall of `maze` blocks it.
    pub fn to_route(&self, maze: &Maze) -> Option<Route> {
        self.is_open(maze).then(|| {
            let mut route = Route::new(self.from);
            self.append_to(&mut route);
            route
        })
    }
}
