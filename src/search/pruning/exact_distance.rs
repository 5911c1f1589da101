//! Pruning by exact distance: reject every move that is on no shortest route.
//!
//! A BFS from the goals gives the distance of each cell. Along a shortest route that distance
//! decreases by 1 with each move, so every move that this rule allows leads to a route.

use super::PruningRule;
use crate::bitgrid::BitGrid;
use crate::geometry::Loc;
use crate::search::distance::{Distances, DistancesMod3};
use crate::search::observer::Observer;
use crate::search::problem::SearchProblem;

/// The pruning rule that admits exactly the shortest routes.
pub struct ExactDistance {
    goal_distances: DistancesMod3,
    /// Present only if the directions are restricted. An irreversible move can increase the
    /// distance by any amount, so the remainder modulo 3 is not enough.
    full_distances: Option<Distances>,
    /// The number of moves in a shortest route.
    route_length: usize,
}

impl ExactDistance {
    /// Runs the BFS from the goals, which is reported to `observer`, and creates the rule. Returns
    /// `None` if there is no route.
    pub fn new(
        floor: &BitGrid,
        problem: SearchProblem,
        observer: &mut impl Observer,
    ) -> Option<Self> {
        let SearchProblem { start, goals, diagonal, .. } = problem;
        let directions = problem.directions.reversed();
        let (goal_distances, route_length) =
            DistancesMod3::compute_until(floor, goals, start, diagonal, directions, observer)?;
        let full_distances = directions
            .is_restricted()
            .then(|| Distances::from_bfs(floor, goals, diagonal, directions));
        Some(Self { goal_distances, full_distances, route_length })
    }

    /// Returns the number of moves in a shortest route.
    pub fn route_length(&self) -> usize {
        self.route_length
    }

    /// Returns true if `loc` is `distance` moves from the nearest goal. An allowed move must lead
    /// to `loc` from a cell at `distance + 1`.
    #[inline(always)]
    pub fn is_at_distance(&self, loc: Loc, distance: usize) -> bool {
        self.goal_distances.is_at_distance(loc, distance)
            && self.full_distances.as_ref().is_none_or(|distances| {
                distances.get(loc).is_some_and(|length| length.moves() == distance)
            })
    }
}

impl PruningRule for ExactDistance {
    #[inline(always)]
    fn try_enter(&mut self, loc: Loc, depth: usize, _best_length: Option<usize>) -> bool {
        self.is_at_distance(loc, self.route_length - depth)
    }

    #[inline(always)]
    fn is_goal(&mut self, _loc: Loc, depth: usize) -> bool {
        depth == self.route_length
    }
}
