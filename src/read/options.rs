//! The options for reading a maze, and the types of their values.

use crate::geometry::{Base, Diagonal, Loc, Unit};
use crate::syntax;
use crate::util::enum_names::impl_enum_names;
use std::str::FromStr;

/// Options that override or complete what a maze file specifies. By default, all is inferred.
///
/// Fields may be added, so end a struct literal with `..ReadOptions::default()`:
///
/// ```
/// use mazesolve::{Puzzle, ReadOptions, Symbol};
///
/// let options =
///     ReadOptions { open: vec!["0".into()], walls: vec![Symbol::Other], ..ReadOptions::default() };
/// let puzzle = Puzzle::read("0,0,17\n23,0,0".as_bytes(), &options)?;
/// assert_eq!(puzzle.solve().unwrap().len(), 3);
/// # Ok::<(), mazesolve::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The symbols to treat as wall.
    pub walls: Vec<Symbol>,
    /// The symbols to treat as floor.
    pub open: Vec<Symbol>,
    /// The start of the route.
    pub start: Option<End>,
    /// The goals, at any of which the route may end.
    pub goals: Vec<End>,
    /// The index base of the coordinates in these options and in the file.
    pub base: Option<Base>,
    /// The movement rule. With `King`, the digit in the corners is weaker evidence for which of `0`
    /// and `1` is the floor.
    pub diagonal: Diagonal,
    /// The number of lines to ignore at the beginning of a text.
    pub skip: usize,
    /// Whether an empty line or a comment between rows separates two mazes. `Some(false)` reads the
    /// whole text as one maze.
    pub split: Option<bool>,
    /// The number of characters per cell, in rows that have no delimiter other than whitespace.
    pub cell_width: Option<CellWidth>,
    /// The order of the two numbers in each endpoint that the file declares without axis names.
    pub axes: Option<AxisOrder>,
    /// Whether coordinates count cells or rooms, in a text that draws every cell. A format that
    /// lists the closed sides of each room always counts rooms.
    pub unit: Unit,
    /// Whether to read an image whose walls lie on a regular lattice as cells instead of pixels.
    #[doc(alias = "detect_cells")]
    pub wants_cells: bool,
    /// Whether [`Maze::read`](crate::Maze::read) accepts an image whose walls are ambiguous.
    #[doc(alias = "allow_ambiguity")]
    pub allows_doubt: bool,
    #[doc(hidden)]
    pub non_exhaustive: NonExhaustive,
}

/// An unexported field type that prevents exhaustive [`ReadOptions`] literals in other crates.
/// Unlike `#[non_exhaustive]`, it still allows struct update syntax.
#[derive(Clone, Copy, Debug, Default)]
pub struct NonExhaustive;

impl ReadOptions {
    /// Returns true if `character` is listed as wall or floor, and so is a cell and not syntax.
    pub(super) fn is_terrain_character(&self, character: u8) -> bool {
        self.terrain_symbols().any(|symbol| symbol.name().as_bytes() == [character])
    }

    /// Returns the wall symbols, followed by the floor symbols.
    pub(super) fn terrain_symbols(&self) -> impl Iterator<Item = &Symbol> {
        self.walls.iter().chain(&self.open)
    }

    /// Returns true if a start or a goal is specified.
    pub(super) fn has_endpoints(&self) -> bool {
        self.start.is_some() || !self.goals.is_empty()
    }
}

/// The value of a wall or floor option. It converts from a string, in which `other`, `dark` and
/// `light` are keywords for the corresponding variants.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symbol {
    /// The cells that hold this text.
    Text(String),
    /// Every symbol that has no other meaning.
    Other,
    /// The dark pixels of an image.
    Dark,
    /// The light pixels of an image.
    Light,
}

impl Symbol {
    /// Returns the text or the keyword that denotes this symbol.
    pub fn name(&self) -> &str {
        match self {
            Self::Text(text) => text,
            Self::Other => "other",
            Self::Dark => "dark",
            Self::Light => "light",
        }
    }
}

impl From<&str> for Symbol {
    fn from(name: &str) -> Self {
        let mut keywords = [Self::Other, Self::Dark, Self::Light].into_iter();
        keywords.find(|symbol| symbol.name() == name).unwrap_or_else(|| Self::Text(name.into()))
    }
}

impl From<String> for Symbol {
    fn from(name: String) -> Self {
        name.as_str().into()
    }
}

/// The number of characters per cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CellWidth {
    /// `# #` is three cells.
    One,
    /// `# #` is two cells.
    Two,
}

impl_enum_names!(CellWidth { One = "1", Two = "2" });

/// The order of the two numbers of a coordinate pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AxisOrder {
    /// The row comes first.
    RowCol,
    /// The column comes first.
    XY,
}

impl_enum_names!(AxisOrder { RowCol = "row,col", XY = "x,y" });

/// The value of a start or goal option. It parses from `3,4`, `(3,4)`, `edge`, `corner` or a
/// symbol.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "endpoint")]
pub enum End {
    /// The cell with these coordinates, in the maze's index [`Base`].
    Cell(Loc),
    /// Every cell that holds this symbol.
    Symbol(String),
    /// Every floor cell of the border except the start.
    Edge,
    /// The top left cell as a start, or the bottom right cell as a goal, with no fallback to the
    /// gaps in the frame.
    Corner,
}

/// The error for an [`End`] that is empty, or contains a comma but is not valid coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected ROW,COL with whole numbers from 0 to 10000000, or a symbol")]
pub struct ParseEndError;

impl FromStr for End {
    type Err = ParseEndError;

    fn from_str(text: &str) -> Result<Self, ParseEndError> {
        match syntax::lexer::parse_loc(text.as_bytes()) {
            Some(loc) if loc.row.max(loc.col) < usize::MAX => Ok(Self::Cell(loc)),
            _ if text.is_empty() || (text.len() > 1 && text.contains(',')) => Err(ParseEndError),
            _ if text == "edge" => Ok(Self::Edge),
            _ if text == "corner" => Ok(Self::Corner),
            _ => Ok(Self::Symbol(text.to_owned())),
        }
    }
}
