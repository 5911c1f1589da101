//! The eight directions of a move, and the rules for diagonal moves.

use super::Loc;
use crate::util::enum_names::impl_enum_names;

/// The direction of a move to an adjacent cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// Decreases the row.
    Up,
    /// Increases the row.
    Down,
    /// Decreases the column.
    Left,
    /// Increases the column.
    Right,
    /// Diagonally up and left.
    UpLeft,
    /// Diagonally up and right.
    UpRight,
    /// Diagonally down and left.
    DownLeft,
    /// Diagonally down and right.
    DownRight,
}

use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};

impl Direction {
    /// All directions, in the order that breaks ties between routes.
    pub const ALL: [Self; 8] = [Up, Down, Left, Right, UpLeft, UpRight, DownLeft, DownRight];
    /// The four cardinal directions: up, down, left and right.
    #[doc(alias = "CARDINAL")]
    pub const STRAIGHT: [Self; 4] = [Up, Down, Left, Right];

    /// Returns the direction whose index in [`Self::ALL`] is the lowest three bits of `bits`.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: usize) -> Self {
        // A match compiles to nothing, where indexing would cost a load.
        match bits & 7 {
            0 => Up,
            1 => Down,
            2 => Left,
            3 => Right,
            4 => UpLeft,
            5 => UpRight,
            6 => DownLeft,
            _ => DownRight,
        }
    }

    /// Returns the change of the row and of the column, each -1, 0 or 1.
    #[inline(always)]
    pub const fn offset(self) -> (isize, isize) {
        const OFFSETS: &[(isize, isize); 8] =
            &[(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];
        OFFSETS[self as usize]
    }

    /// Returns the direction of the move from `from` to `to`, or `None` if they are not adjacent.
    #[inline]
    pub fn between(from: Loc, to: Loc) -> Option<Self> {
        const NEIGHBOURHOOD: [[Option<Direction>; 3]; 3] = [
            [Some(UpLeft), Some(Up), Some(UpRight)],
            [Some(Left), None, Some(Right)],
            [Some(DownLeft), Some(Down), Some(DownRight)],
        ];
        let top_left = from.step(UpLeft);
        let row = to.row.wrapping_sub(top_left.row);
        let col = to.col.wrapping_sub(top_left.col);
        *NEIGHBOURHOOD.get(row)?.get(col)?
    }

    /// Returns the direction that reverses this one.
    #[inline(always)]
    #[must_use]
    pub const fn opposite(self) -> Self {
        // Opposite cardinals differ in bit 0 of their index, and opposite diagonals in bits 0 and 1.
        Self::from_bits(self as usize ^ if self.is_diagonal() { 3 } else { 1 })
    }

    /// Returns true if the move changes both the row and the column.
    #[inline(always)]
    pub const fn is_diagonal(self) -> bool {
        self as usize >= 4
    }

    /// Returns the direction of each character of `letters`, such as `DR`, or `None` if a character
    /// is not the letter of a cardinal direction.
    pub(super) fn parse_letters(letters: &str) -> Option<Vec<Self>> {
        letters.chars().map(|letter| letter.to_string().parse().ok()).collect()
    }

    /// Returns `U`, `D`, `L`, `R`, `UL`, `UR`, `DL` or `DR`.
    pub const fn letters(self) -> &'static str {
        self.name()
    }
}

impl_enum_names!(Direction { Up = "U", Down = "D", Left = "L", Right = "R", UpLeft = "UL", UpRight = "UR", DownLeft = "DL", DownRight = "DR" });

/// The rule for diagonal moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Diagonal {
    /// No diagonal moves: only up, down, left and right.
    #[default]
    None,
    /// A diagonal move has length 1 and may pass between two walls that touch at a corner.
    King,
    /// A diagonal move has length √2, and both cells that it passes must be floor.
    Octile,
}

impl_enum_names!(Diagonal { None = "none", King = "king", Octile = "octile" });
