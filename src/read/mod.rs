//! Reading a maze from a text or an image. `docs/formats.md` is the grammar.
//!
//! [`Document`] runs these stages, none of which calls an earlier one:
//!
//! 1. [`parser`] detects the format of a text, and splits it into a [`symbol_grid`] and the lines
//!    around it. For an image, `image` detects the walls instead.
//! 2. [`resolve`] determines the meaning of each symbol, and the endpoints.
//!
//! If a stage fails, [`suggest`] reruns the stages with other options to find hints.

mod document;
mod error;
mod hint;
#[cfg(feature = "pictures")]
mod image;
mod input;
mod options;
mod parser;
mod queries;
mod resolve;
mod suggest;
mod symbol_grid;

pub use document::{Contents, Document, Starts};
pub use error::{ImageAmbiguity, ReadError, ReadErrorKind, UnsupportedFormat, WallAmbiguity};
pub use hint::Hint;
pub use options::{AxisOrder, CellWidth, End, ParseEndError, ReadOptions, Symbol};
pub use queries::{QueryError, QueryErrorKind, QueryList};

use crate::model::{Maze, Puzzle};
use std::io::Read;
use std::str::FromStr;

impl Puzzle {
    /// Reads a maze and its endpoints from `reader`. The format is detected from the content.
    ///
    /// # Errors
    ///
    /// Returns the errors of [`Document::read`] and [`Document::into_puzzle`].
    pub fn read(reader: impl Read, options: &ReadOptions) -> Result<Self, ReadError> {
        Document::read(reader, options)?.into_puzzle()
    }
}

impl Maze {
    /// Reads a maze, which need not have endpoints, from `reader`.
    ///
    /// # Errors
    ///
    /// Returns the errors of [`Document::read`] and [`Document::into_maze`].
    pub fn read(reader: impl Read, options: &ReadOptions) -> Result<Self, ReadError> {
        Document::read(reader, options)?.into_maze()
    }
}

impl Contents {
    /// Reads a maze from `reader`, with its endpoints if it has any.
    ///
    /// # Errors
    ///
    /// Returns the errors of [`Document::read`] and [`Document::into_contents`].
    pub fn read(reader: impl Read, options: &ReadOptions) -> Result<Self, ReadError> {
        Document::read(reader, options)?.into_contents()
    }
}

impl Starts {
    /// Reads a maze from `reader`, with every cell that `starts` specifies. If `starts` is empty,
    /// the result has the start that a [`Puzzle`] would have.
    ///
    /// # Errors
    ///
    /// Returns the errors of [`Document::read`] and [`Document::into_starts`].
    pub fn read(
        reader: impl Read,
        options: &ReadOptions,
        starts: &[End],
    ) -> Result<Self, ReadError> {
        Document::read(reader, options)?.into_starts(starts)
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes(), &ReadOptions::default())
    }
}

/// Parses any text format with the default options, including the output of `Display`.
///
/// ```
/// let maze: mazesolve::Maze = "#..\n.#.".parse()?;
/// assert_eq!((maze.rows(), maze.cols()), (2, 3));
/// # Ok::<(), mazesolve::ReadError>(())
/// ```
impl FromStr for Maze {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes(), &ReadOptions::default())
    }
}
