//! The input that all search algorithms share.

use crate::geometry::{Diagonal, Direction, DirectionSet, Loc, Order};

/// The endpoints and the movement rules of one search.
///
/// `start` and all `goals` must be floor cells. A search for a single route also requires that
/// `goals` is not empty and does not contain `start`.
#[derive(Clone, Copy)]
pub struct SearchProblem<'a> {
    pub start: Loc,
    /// The cells at which a route may end, without duplicates.
    pub goals: &'a [Loc],
    /// The order in which moves are tried, which breaks ties between routes. The directions
    /// that `directions` excludes come last.
    pub order: Order,
    /// The rule for diagonal moves.
    pub diagonal: Diagonal,
    /// The allowed cardinal directions. If they are restricted, there are no diagonal moves, and a
    /// move may be irreversible, so no reduction applies.
    pub directions: DirectionSet,
}

impl SearchProblem<'_> {
    /// Returns the number of allowed directions. They are a prefix of [`Order::moves`].
    pub fn move_count(&self) -> usize {
        if self.diagonal == Diagonal::None {
            self.directions.iter().count()
        } else {
            Direction::ALL.len()
        }
    }
}
