//! Which goals are reachable from the start, under 4-connectivity.

use crate::analysis::wall_removal::find_min_wall_removal;
use crate::bitgrid::{BitGrid, BitRow};
use crate::geometry::Loc;
use crate::model::{Puzzle, Route};

/// The reachability of the floor and of the goals from the start.
#[doc(alias = "Reachability")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Access {
    /// The number of floor cells, or of rooms, that are reachable from the start, including the
    /// start.
    pub reachable: usize,
    /// The route that [`Puzzle::solve`] returns.
    pub route: Option<Route>,
    /// The unreachable goals, in row-major order.
    pub unreached: Vec<Loc>,
    /// The walls that block the first unreachable goal, or `None` if there is no such goal, if that
    /// goal is out of bounds, or if the start is not floor.
    pub breach: Option<Breach>,
}

/// The walls to remove in order to make a goal reachable.
#[doc(alias = "WallRemoval")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Breach {
    /// The reachable cell with the least Manhattan distance to the goal. Ties are broken in
    /// row-major order.
    pub nearest: Loc,
    /// A minimum set of walls whose removal opens a route, in row-major order.
    pub walls: Vec<Loc>,
}

impl Puzzle {
    /// Returns which goals are reachable from the start, and which walls block the first
    /// unreachable goal.
    ///
    /// ```
    /// use mazesolve::{Loc, Puzzle};
    ///
    /// let access = "G.S#G".parse::<Puzzle>()?.access();
    /// assert_eq!(access.unreached, [Loc::new(0, 4)]);
    /// assert_eq!(access.breach.unwrap().walls, [Loc::new(0, 3)]);
    /// # Ok::<(), mazesolve::ReadError>(())
    /// ```
    #[doc(alias = "reachability")]
    pub fn access(&self) -> Access {
        let floor = &self.maze.floor;
        let reached = floor.flood_fill(&self.maze.filter_floor(&[self.start]));
        let is_reached = |goal: Loc| reached.contains(goal) && reached.get(goal);
        let mut unreached: Vec<_> =
            self.goals.iter().copied().filter(|&goal| !is_reached(goal)).collect();
        let is_solvable = unreached.len() < self.goals.len();
        let route = if is_solvable { self.solve() } else { None };
        unreached.sort_unstable();
        unreached.dedup();
        let breach = unreached.first().filter(|&&goal| floor.contains(goal)).and_then(|&goal| {
            Some(Breach {
                nearest: find_nearest_cell(&reached, goal)?,
                walls: find_min_wall_removal(&self.maze, goal, &reached)?,
            })
        });
        Access { reachable: self.maze.count_units(&reached), route, unreached, breach }
    }
}

/// Returns the set cell of `cells` with the least Manhattan distance to `goal`, or `None` if no
/// cell is set. Ties are broken in row-major order.
fn find_nearest_cell(cells: &BitGrid, goal: Loc) -> Option<Loc> {
    let mut rows_by_distance: Vec<_> = (0..cells.rows()).collect();
    rows_by_distance.sort_by_key(|row| row.abs_diff(goal.row));
    let mut bits = BitRow::default();
    let mut nearest = None;
    for row in rows_by_distance {
        if nearest.is_some_and(|(distance, _)| row.abs_diff(goal.row) > distance) {
            break;
        }
        cells.read_row(row, &mut bits);
        let candidates =
            bits.runs().map(|run| Loc::new(row, goal.col.clamp(run.start, run.end - 1)));
        nearest = candidates.map(|loc| (loc.manhattan_distance(goal), loc)).chain(nearest).min();
    }
    nearest.map(|(_, loc)| loc)
}
