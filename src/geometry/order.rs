//! The order in which a search tries the cardinal moves.

use super::Direction::{self, Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
use super::DirectionSet;
use crate::util::enum_names::impl_serde_as_string;
use std::fmt;
use std::str::FromStr;

/// A permutation of the four cardinal directions. It parses from and prints as letters, such as
/// `DLRU`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Order([Direction; 4]);

/// The error returned when a move order is not a permutation of the four cardinal directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected the letters U, D, L and R, each once")]
pub struct InvalidOrderError;

impl Order {
    /// Up, down, left, right: the default for every algorithm except `backtrack`.
    pub const UDLR: Self = Self([Up, Down, Left, Right]);
    /// Down, up, right, left: the default for `backtrack`.
    pub const DURL: Self = Self([Down, Up, Right, Left]);

    /// Returns all 24 orders, starting with [`Self::UDLR`].
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        // Each byte encodes four cardinal directions, two bits each.
        let decode =
            |bits: usize| [6, 4, 2, 0].map(|shift| Direction::from_bits(bits >> shift & 3));
        (0..256).filter_map(move |bits| Self::new(decode(bits)).ok())
    }

    /// Returns the order that tries `moves` from first to last.
    ///
    /// # Errors
    ///
    /// Returns [`InvalidOrderError`] unless `moves` contains each cardinal direction.
    pub fn new(moves: [Direction; 4]) -> Result<Self, InvalidOrderError> {
        let is_permutation = Direction::STRAIGHT.iter().all(|cardinal| moves.contains(cardinal));
        if is_permutation { Ok(Self(moves)) } else { Err(InvalidOrderError) }
    }

    /// Returns the cardinal directions in this order, followed by the four diagonals.
    #[inline(always)]
    pub const fn moves(self) -> [Direction; 8] {
        let [first, second, third, fourth] = self.0;
        [first, second, third, fourth, UpLeft, UpRight, DownLeft, DownRight]
    }

    /// Returns this order with the directions that `directions` excludes moved to the end.
    pub(crate) fn with_excluded_last(mut self, directions: DirectionSet) -> Self {
        self.0.sort_by_key(|&direction| directions.excludes(direction));
        self
    }

    /// Returns the index of `direction` in [`Self::moves`].
    #[inline(always)]
    pub(crate) fn rank(self, direction: Direction) -> usize {
        self.0.iter().position(|&cardinal| cardinal == direction).unwrap_or(direction as usize)
    }
}

impl FromStr for Order {
    type Err = InvalidOrderError;

    fn from_str(letters: &str) -> Result<Self, InvalidOrderError> {
        let moves = Direction::parse_letters(letters).ok_or(InvalidOrderError)?;
        Self::new(moves.try_into().map_err(|_| InvalidOrderError)?)
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|direction| f.write_str(direction.letters()))
    }
}

impl_serde_as_string!(Order);
