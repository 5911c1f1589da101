//! Proves that there is no route without searching the start's whole connected component.
//!
//! This is the Bug2 algorithm from robotics: move along the *m-line*, the straight line from the
//! start to the goal, and follow each wall that blocks it until the m-line is met again nearer the
//! goal. A wall that leads back to the hit point first separates the start from the goal.

use crate::bitgrid::BitGrid;
use crate::geometry::Direction::{self, Down, Left, Right, Up};
use crate::geometry::Loc;

/// The step limit is this constant, plus one step per [`BFS_CELLS_PER_STEP`].
const BASE_STEP_LIMIT: usize = 64;
/// The number of cells that BFS would visit for each further step that Bug2 is allowed.
const BFS_CELLS_PER_STEP: usize = 128;

/// Returns true if Bug2 proves, within its step limit, that `floor` has no route from `start` to
/// `goal`. A result of false proves nothing.
pub fn is_provably_unreachable(floor: &BitGrid, start: Loc, goal: Loc) -> bool {
    let m_line = MLine { start, goal };
    let bfs_cell_count = floor.estimate_bfs_area(start.manhattan_distance(goal));
    let mut remaining_steps = 0..BASE_STEP_LIMIT + bfs_cell_count / BFS_CELLS_PER_STEP;
    let mut loc = start;
    while loc != goal && remaining_steps.next().is_some() {
        let hit_distance = loc.manhattan_distance(goal);
        let direction = m_line.next_direction(loc);
        if floor.get(loc.step(direction)) {
            loc = loc.step(direction);
            continue;
        }
        let hit_point = WallFollower { loc, wall_side: direction };
        let mut follower = hit_point;
        while follower.loc.manhattan_distance(goal) >= hit_distance
            || !m_line.contains(follower.loc)
        {
            follower = follower.step(floor);
            if follower == hit_point || remaining_steps.next().is_none() {
                return follower == hit_point;
            }
        }
        loc = follower.loc;
    }
    false
}

/// The m-line of Bug2: the path of cardinal moves nearest to the straight line between two cells.
struct MLine {
    start: Loc,
    goal: Loc,
}

impl MLine {
    fn vertical_direction(&self) -> Direction {
        if self.start.row < self.goal.row { Down } else { Up }
    }

    fn horizontal_direction(&self) -> Direction {
        if self.start.col < self.goal.col { Right } else { Left }
    }

    /// Returns the cell of the line whose Manhattan distance from the goal is `distance`.
    fn interpolate_cell(&self, distance: usize) -> Loc {
        let total_rows = self.start.row.abs_diff(self.goal.row) as u64;
        let total_distance = self.start.manhattan_distance(self.goal) as u64;
        let row_distance = (distance as u64 * total_rows / total_distance) as usize;
        self.goal
            .step_by(self.vertical_direction().opposite(), row_distance)
            .step_by(self.horizontal_direction().opposite(), distance - row_distance)
    }

    fn contains(&self, loc: Loc) -> bool {
        loc == self.interpolate_cell(loc.manhattan_distance(self.goal))
    }

    /// Returns the move toward the goal from `loc`, which must be on the line and not the goal.
    fn next_direction(&self, loc: Loc) -> Direction {
        let next = self.interpolate_cell(loc.manhattan_distance(self.goal) - 1);
        if next.row == loc.row { self.horizontal_direction() } else { self.vertical_direction() }
    }
}

/// The state of a traversal that follows a wall by the left-hand rule.
#[derive(Clone, Copy, PartialEq)]
struct WallFollower {
    loc: Loc,
    /// The side of `loc` on which the followed wall lies.
    wall_side: Direction,
}

impl WallFollower {
    /// Returns the state at the next unit segment of the same wall.
    #[inline(always)]
    fn step(self, floor: &BitGrid) -> Self {
        // The forward direction is `wall_side` turned clockwise.
        let forward = [Right, Left, Up, Down][self.wall_side as usize % 4];
        let forward_cell = self.loc.step(forward);
        let diagonal_cell = forward_cell.step(self.wall_side);
        match (floor.get(forward_cell), floor.get(diagonal_cell)) {
            // A concave corner, a straight wall, and a convex corner.
            (false, _) => Self { loc: self.loc, wall_side: forward },
            (true, false) => Self { loc: forward_cell, wall_side: self.wall_side },
            (true, true) => Self { loc: diagonal_cell, wall_side: forward.opposite() },
        }
    }
}
