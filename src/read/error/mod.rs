//! The errors of reading a maze. Each error kind is declared beside its help text.

mod ambiguity;
mod kind;
mod unsupported_format;

pub use ambiguity::{ImageAmbiguity, WallAmbiguity};
pub use kind::ReadErrorKind;
pub(super) use kind::get_wall_help_suffix;
pub use unsupported_format::UnsupportedFormat;

use super::hint::Hint;
use crate::syntax::{Position, TextError};
use std::io;

/// A result whose error type defaults to [`ReadError`].
pub(crate) type Result<T, E = ReadError> = std::result::Result<T, E>;

/// An error in a maze file, with its position and the options that would resolve it.
///
/// Errors in query lists and in answers are [`ParseError`](crate::ParseError)s instead.
#[derive(Debug, thiserror::Error)]
#[error("{}{kind}", position.map_or(String::new(), |position| format!("{position}: ")))]
#[non_exhaustive]
pub struct ReadError {
    /// The position of the error, or `None` if it concerns the whole input.
    pub position: Option<Position>,
    /// The cause.
    pub kind: ReadErrorKind,
    /// Up to four verified sets of options that resolve the error, the most likely first.
    pub hints: Vec<Hint>,
}

impl ReadError {
    /// Creates an error without hints.
    pub(crate) fn new(kind: ReadErrorKind, position: Option<Position>) -> Self {
        Self { position, kind, hints: Vec::new() }
    }
}

impl ReadErrorKind {
    /// Returns true if the file violates its format, so that it should be corrected. Returns false
    /// if the file may be valid, and only needs options, a conversion or more resources.
    pub fn is_malformed(&self) -> bool {
        matches!(
            self,
            Self::InvalidImage { .. }
                | Self::EmptyCell
                | Self::RowLengthMismatch { .. }
                | Self::RowLabelMismatch { .. }
                | Self::InterruptedGrid
                | Self::UnexpectedText { .. }
                | Self::UnclosedBracket
                | Self::MisalignedLineArt
                | Self::InvalidMapHeader
                | Self::CellCountMismatch { .. }
                | Self::CaseCountMismatch { .. }
                | Self::InvalidRoomLine { .. }
                | Self::WallMismatch { .. }
                | Self::DuplicateRoom { .. }
                | Self::MissingRoom { .. }
                | Self::MissingGoalLine
                | Self::SizeHeaderMismatch { .. }
        )
    }

    /// Returns an error of this kind at `position`.
    pub(crate) fn with_position(self, position: Position) -> ReadError {
        ReadError::new(self, Some(position))
    }
}

impl From<ReadErrorKind> for ReadError {
    fn from(kind: ReadErrorKind) -> Self {
        Self::new(kind, None)
    }
}

impl From<TextError> for ReadError {
    fn from(error: TextError) -> Self {
        ReadErrorKind::Text(error).into()
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        TextError::Io(error).into()
    }
}

impl From<ImageAmbiguity> for ReadError {
    fn from(ambiguity: ImageAmbiguity) -> Self {
        ReadErrorKind::AmbiguousImage(ambiguity).into()
    }
}
