//! The cardinal directions in which a route may move.

use super::Direction;
use crate::util::enum_names::impl_serde_as_string;
use std::fmt;
use std::str::FromStr;

/// A non-empty set of allowed cardinal directions. It parses from and prints as letters, such as
/// `DR`. The default is [`Self::ALL`].
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct DirectionSet {
    /// Bit `direction as u8` is set for each cardinal direction that is not allowed.
    excluded_bits: u8,
}

/// The error for a set of directions that is empty, repeats a direction or has a diagonal one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one or more of the letters U, D, L and R, each at most once")]
pub struct InvalidDirectionSetError;

impl DirectionSet {
    /// Up, down, left and right: no restriction.
    pub const ALL: Self = Self { excluded_bits: 0 };

    /// Returns the set of `directions`.
    ///
    /// # Errors
    ///
    /// Fails unless `directions` are one or more distinct cardinal directions.
    pub fn new(directions: &[Direction]) -> Result<Self, InvalidDirectionSetError> {
        let set = Self::from_predicate(|direction| directions.contains(&direction));
        let is_valid = !directions.is_empty() && set.iter().count() == directions.len();
        is_valid.then_some(set).ok_or(InvalidDirectionSetError)
    }

    /// Returns the set of the cardinal directions for which `is_allowed` returns true.
    fn from_predicate(is_allowed: impl Fn(Direction) -> bool) -> Self {
        let excluded = Direction::STRAIGHT.into_iter().filter(|&direction| !is_allowed(direction));
        Self { excluded_bits: excluded.map(|direction| 1 << direction as u8).sum() }
    }

    /// Returns true if `direction` is a cardinal direction outside this set. Diagonal moves are
    /// governed by [`Diagonal`](super::Diagonal) instead.
    #[inline(always)]
    pub const fn excludes(self, direction: Direction) -> bool {
        self.excluded_bits >> direction as u8 & 1 != 0
    }

    /// Returns true if this set is not [`Self::ALL`].
    #[inline(always)]
    pub const fn is_restricted(self) -> bool {
        self.excluded_bits != 0
    }

    /// Returns the directions of this set, in up, down, left, right order.
    pub fn iter(self) -> impl Iterator<Item = Direction> {
        Direction::STRAIGHT.into_iter().filter(move |&direction| !self.excludes(direction))
    }

    /// Returns the opposite of each direction: the moves of a search from the goal.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self::from_predicate(|direction| !self.excludes(direction.opposite()))
    }
}

impl FromStr for DirectionSet {
    type Err = InvalidDirectionSetError;

    fn from_str(letters: &str) -> Result<Self, InvalidDirectionSetError> {
        Self::new(&Direction::parse_letters(letters).ok_or(InvalidDirectionSetError)?)
    }
}

impl fmt::Display for DirectionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|direction| f.write_str(direction.letters()))
    }
}

impl fmt::Debug for DirectionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DirectionSet({self})")
    }
}

impl_serde_as_string!(DirectionSet);
