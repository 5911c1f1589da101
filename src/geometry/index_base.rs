//! Conversion between 0-based coordinates and those that the user reads and writes.

use super::Loc;
use crate::util::enum_names::impl_enum_names;

/// The index of the first row and column in input and output. Inside the library it is always 0.
#[doc(alias = "IndexBase")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Base {
    /// The top left cell is `(0,0)`.
    #[default]
    Zero,
    /// The top left cell is `(1,1)`.
    One,
}

impl Base {
    /// Returns the index of the first row and column: 0 or 1.
    pub const fn first(self) -> usize {
        self as usize
    }

    /// Converts the 0-based `loc` to coordinates in this base.
    pub const fn to_external(self, loc: Loc) -> Loc {
        Loc::new(loc.row.wrapping_add(self.first()), loc.col.wrapping_add(self.first()))
    }

    /// Converts `external`, which is in this base, to 0-based coordinates. The result may be
    /// outside the maze, because 0 wraps around in base 1.
    pub const fn to_internal(self, external: Loc) -> Loc {
        Loc::new(external.row.wrapping_sub(self.first()), external.col.wrapping_sub(self.first()))
    }
}

impl_enum_names!(Base { Zero = "0", One = "1" });
