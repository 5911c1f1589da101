//! The symbol of the input that was interpreted as wall.

use crate::util::escape::printable;
use std::fmt;

/// The symbol of the input that was interpreted as wall, and the rule that selected it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Wall {
    /// The wall symbol. It is `#` for a maze drawn with characters such as `+--+`, and `dark` for
    /// an image.
    pub symbol: String,
    /// The rule that selected the symbol.
    pub reason: Reason,
}

/// A rule that selects the wall symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Reason {
    /// The options specify the symbol.
    #[doc(alias = "Explicit")]
    Named,
    /// A line of the input, such as `1 = wall`, declares the symbol.
    #[doc(alias = "Declared")]
    Stated,
    /// The symbol is the default for the input format.
    #[doc(alias = "Default")]
    Usual,
    /// The input is in the goal layout (a size header, a grid of digits and the coordinates of a
    /// goal), in which `1` is always the wall.
    GoalLayout,
    /// The digit forms a frame around the grid.
    Frame,
    /// The start and the goal are on one of the digits `0` and `1`, so the opposite digit is the
    /// wall.
    #[doc(alias = "Endpoints")]
    Ends,
}

/// Prints the symbol and the reason, as in `the wall is '1', because it frames the grid`.
impl fmt::Display for Wall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let explanation = match self.reason {
            Reason::Named => "as specified by the options",
            Reason::Stated => "as declared in the file",
            Reason::Usual => "by default in this format",
            Reason::GoalLayout => "as always in the goal layout",
            Reason::Frame => "because it frames the grid",
            Reason::Ends => "because the endpoints hold the other digit",
        };
        write!(f, "the wall is '{}', {explanation}", printable(&self.symbol, 40))
    }
}

impl Wall {
    pub(crate) fn new(symbol: &str, reason: Reason) -> Self {
        Self { symbol: symbol.into(), reason }
    }
}
