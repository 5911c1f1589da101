//! The rules by which [backtracking](super::backtrack) prunes moves.
//!
//! | Rule | Routes that backtracking then finds |
//! |---|---|
//! | [`BranchAndBound`] | each route that is shorter than all earlier ones |
//! | [`ExactDistance`] | every shortest route |
//! | [`JohnsonBlocking`] | every route that repeats no cell |

mod branch_and_bound;
mod exact_distance;
mod johnson_blocking;

pub use branch_and_bound::BranchAndBound;
pub use exact_distance::ExactDistance;
pub use johnson_blocking::JohnsonBlocking;

use super::observer::Cut;
use crate::geometry::Loc;

/// A policy that decides which cells backtracking may enter.
///
/// In every method, `loc` is in the maze or adjacent to it, and `depth` is the number of moves in
/// the path up to `loc`. `best_length` is the number of moves in the shortest route found so far.
pub trait PruningRule {
    /// Returns true if the path may be extended to `loc`, and then records that it is.
    fn try_enter(&mut self, loc: Loc, depth: usize, best_length: Option<usize>) -> bool;

    /// Returns the reason why [`Self::try_enter`] just rejected the same arguments, or `None` if the
    /// rejection is not reported to an observer.
    fn explain_rejection(
        &mut self,
        _loc: Loc,
        _depth: usize,
        _best_length: Option<usize>,
    ) -> Option<Cut> {
        None
    }

    /// Records that `loc` is removed from the end of the path.
    fn on_leave(&mut self, _loc: Loc, _depth: usize) {}

    /// Returns true if `loc`, the cell that was just entered, is a goal.
    fn is_goal(&mut self, loc: Loc, depth: usize) -> bool;
}
